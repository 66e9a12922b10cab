"""A radial basis function network for XOR."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch05.threshold_units import CORNERS, XOR
from melon_proofs.book.ch06.kernel_functions import gaussian
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, slip, step

CENTRES = np.array(CORNERS, dtype=np.float64)


def activations(points: Floats) -> Floats:
    return gaussian(points, CENTRES, width=0.5**0.5)  # which makes beta 1


def fitted_weights() -> Floats:
    return np.linalg.solve(activations(CENTRES), np.array(XOR, dtype=np.float64)).astype(np.float64)


rbf = Claim(
    "ch05.rbf-xor",
    en="An RBF network computes XOR",
    zh="用 RBF 网络解决异或问题",
    question=(
        r"An RBF network adds up bumps: $\varphi(x) = \sum_i w_i e^{-\beta \|x - c_i\|^2}$. With $\beta = 1$ and a "
        "centre at each of 00, 01, 10 and 11, which weights give XOR?",
        r"RBF 网络把若干个“鼓包”加起来：$\varphi(x) = \sum_i w_i e^{-\beta \|x - c_i\|^2}$。"
        r"取 $\beta = 1$，以 00、01、10、11 为中心，什么样的权重能得到异或？",
    ),
    says=(
        "By symmetry, 00 and 11 share a weight $a$, and 01 and 10 share a weight $b$. The equations $\\varphi = 0$ at "
        "00 and $\\varphi = 1$ at 01 give these values. Check them at all four corners.",
        "由对称性，00 与 11 的权重同为 $a$，01 与 10 的权重同为 $b$。由 00 处 $\\varphi = 0$、01 处 $\\varphi = 1$ "
        "解出它们的值，再在四个顶点上验证。",
    ),
    source=Source(section="5.5.1", exercise="5.7"),
    keywords=["RBF", ("radial basis function", "径向基函数"), ("XOR", "异或")],
    opening=[
        definition(
            r"\varphi(x) = \sum_{i=1}^{q} w_i \rho(x, c_i) \tag{5.18}",
            en="The output is linear in the weights. Once the centres $c_i$ are chosen, fitting it is linear "
            r"regression on the $q$ features $\rho(x, c_i)$.",
            zh=r"输出对权重是线性的。中心 $c_i$ 选定之后，训练就是在 $q$ 个特征 $\rho(x, c_i)$ 上做线性回归。",
        ),
        definition(
            r"\rho(x, c_i) = e^{-\beta_i \|x - c_i\|^2} \tag{5.19}",
            en="The usual bump is Gaussian.",
            zh="常用的是高斯径向基函数。",
        ),
    ],
    given=[r"x_1, x_2 \in \{0, 1\}"],
    where=[r"a = -\frac{2 e^{-1}}{(1 - e^{-2})^2}", r"b = \frac{1 + e^{-2}}{(1 - e^{-2})^2}"],
    chain=[
        r"a e^{-x_1^2 - x_2^2} + b e^{-x_1^2 - (x_2 - 1)^2} + b e^{-(x_1 - 1)^2 - x_2^2}"
        r" + a e^{-(x_1 - 1)^2 - (x_2 - 1)^2}",
        step(
            r"= \mathbb{I}(x_1 = x_2) \left(a (1 + e^{-2}) + 2 b e^{-1}\right)"
            r" + \mathbb{I}(x_1 \ne x_2) \left(b (1 + e^{-2}) + 2 a e^{-1}\right)",
            en="A corner is at squared distance 0 from itself, 1 from its two neighbours and 2 from the far corner.",
            zh="一个顶点到自身的距离平方为 0，到两个相邻顶点为 1，到对角顶点为 2。",
        ),
        step(
            r"= \mathbb{I}(x_1 \ne x_2)",
            en="Put in $a$ and $b$. The first bracket is 0, and the second is 1.",
            zh="代入 $a$ 和 $b$：第一个括号为 0，第二个为 1。",
        ),
    ],
    numbers={"x_1": 0, "x_2": 1},
)
rbf.concludes(rbf)


@rbf.by_running(en="Fit the four weights, and feed in each corner.", zh="拟合四个权重，再输入每个顶点。")
def fitted_outputs() -> Iterator[Case]:
    for (x_1, x_2), value in zip(CORNERS, activations(CENTRES) @ fitted_weights(), strict=True):
        yield Case(value, x_1=x_1, x_2=x_2)


low = rbf.formula(
    en="The weight at 00 and 11 is negative, to cancel what spills over from the neighbours.",
    zh="00 和 11 处的权重为负，用来抵消相邻鼓包溢过来的部分。",
    chain=["a", step(r"\approx -0.98410", en="$e^{-1}$ is about 0.367879.", zh="$e^{-1}$ 约为 0.367879。")],
    slips=[
        slip(
            "a = 0",
            en="The targets are taken for the weights, as if the bumps did not overlap.",
            zh="直接把目标值当作权重，仿佛各个鼓包互不重叠。",
        )
    ],
)
high = rbf.formula(
    en="The weight at 01 and 10 exceeds 1, to make up for the negative neighbours.",
    zh="01 和 10 处的权重大于 1，用来弥补相邻的负权重。",
    chain=["b", step(r"\approx 1.51855", en="$e^{-2}$ is about 0.135335.", zh="$e^{-2}$ 约为 0.135335。")],
)


@low.by_running(en="Solve the four equations.", zh="解四元线性方程组。", value="at_00")
@high.by_running(en="Solve the four equations.", zh="解四元线性方程组。", value="at_01")
def solved_weights() -> Case:
    at_00, at_01, _, _ = fitted_weights()
    return Case(at_00=at_00, at_01=at_01)


@rbf.figure(
    en="Level lines of the network's output. Filled corners have the target 1.",
    zh="网络输出的等值线。实心顶点的目标值为 1。",
)
def level_lines(canvas: Canvas) -> None:
    grid = np.stack(np.meshgrid(*[np.linspace(-0.5, 1.5, 25)] * 2), axis=-1)
    heights = (activations(grid.reshape(-1, 2)) @ fitted_weights()).reshape(grid.shape[:2])
    axes = canvas.axes
    axes.clabel(axes.contour(grid[..., 0], grid[..., 1], heights, levels=[0.25, 0.5, 0.75], colors="grey"))
    axes.scatter(CENTRES[:, 0], CENTRES[:, 1], s=70, c=["C0" if y else "white" for y in XOR], edgecolors="C0", zorder=3)
    axes.set(xlabel="x₁", ylabel="x₂", xticks=[0, 1], yticks=[0, 1], aspect="equal")
