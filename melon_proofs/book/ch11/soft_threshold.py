"""One step of proximal gradient descent with the L1 penalty, in closed form."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch11.proximal import CURRENT, GRADIENT_STEP, PARABOLA, PROXIMAL, SQUARE
from melon_proofs.book.procedures.searching import lowest_point
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step, sweep

POSITIVE = ["L > 0", r"\lambda \ge 0"]
COST = r"\frac{L}{2} \|x - z\|^2 + \lambda \|x\|_1"
ONE_ENTRY = r"\frac{L}{2} (x - z)^2 + \lambda |x|"
THRESHOLDED = (
    r"\begin{cases} z - \lambda / L & \lambda / L < z \\ 0 & |z| \le \lambda / L \\ "
    r"z + \lambda / L & z < -\lambda / L \end{cases}"
)
LEAST_ABOVE = r"\lambda z - \frac{\lambda^2}{2 L}"

threshold = Claim(
    "ch11.soft-threshold",
    en="Soft thresholding",
    zh="软阈值",
    question=(
        r"With the penalty $\lambda \|x\|_1$, each step minimises the parabola $\hat f$ plus that penalty. Why is "
        r"there a closed form, and why are so many of its entries exactly 0?",
        r"加上惩罚项 $\lambda \|x\|_1$ 之后，每一步要最小化抛物面 $\hat f$ 与惩罚项之和。为什么它有闭式解？"
        r"为什么解中有那么多分量恰好为 0？",
    ),
    says=("The first line is the next point, $x_{k+1}$.", "第一行就是下一个迭代点 $x_{k+1}$。"),
    source=Source(section="11.4"),
    keywords=[("soft thresholding", "软阈值"), *PROXIMAL, "LASSO", ("L1 regularisation", "L1 正则化")],
    given=[CURRENT, *POSITIVE],
    where=[PARABOLA, "z = " + GRADIENT_STEP],
    chain=[
        r"\arg\min_{x} \left(\hat f(x) + \lambda \|x\|_1\right)",
        step(
            r"= \arg\min_{x} \left(\frac{L}{2} " + SQUARE + r" + \lambda \|x\|_1\right) \tag{11.12}",
            en="Put in 11.10, and drop its constant.",
            zh="代入式 11.10，去掉其中的常数。",
        ),
        step(
            r"= \arg\min_{x} \left(" + COST + r"\right) \tag{11.13}",
            en="So first take a plain gradient step, to $z$.",
            zh="所以可以先做一步普通的梯度下降，得到 $z$。",
        ),
    ],
)
threshold.formula(
    en="No term holds two entries, so each entry can be chosen on its own.",
    zh="没有哪一项同时含有两个分量，所以各分量可以分别求解。",
    inherit=False,
    given=[r"x, z \in \mathbb{R}^d"],
    chain=[
        COST,
        step(
            r"= \sum_{i=1}^{d} \left(\frac{L}{2} (x_i - z_i)^2 + \lambda |x_i|\right)",
            en="Write out both norms.",
            zh="把两个范数按分量写出。",
        ),
    ],
    numbers={"x": [2, 0], "z": [3, 1], "L": 2, "lambda_": 2},
)
threshold.formula(
    en=r"From here on, $x$ and $z$ are one entry. Away from the corner at 0, the cost has this slope. It is 0 at "
    r"$x = z - \lambda / L$ if that is positive, and at $x = z + \lambda / L$ if that is negative. For "
    r"$|z| \le \lambda / L$ neither is so, and only the corner is left.",
    zh=r"以下的 $x$ 和 $z$ 都指单个分量。除了 0 处的尖角，代价的导数如下。若 $z - \lambda / L$ 为正，它就是导数的零点；"
    r"若 $z + \lambda / L$ 为负，它就是零点。$|z| \le \lambda / L$ 时两者都不成立，只剩下尖角可选。",
    inherit=False,
    given=[r"x \ne 0"],
    chain=[
        r"\frac{d}{dx} \left(" + ONE_ENTRY + r"\right)",
        step(
            r"= L (x - z) + \lambda \operatorname{sign}(x)",
            en="$|x|$ has the slope 1 on the right, and −1 on the left.",
            zh="$|x|$ 的导数在正半轴上是 1，在负半轴上是 −1。",
        ),
    ],
    numbers={"x": 2, "z": 3, "L": 2, "lambda_": 2},
)
large = threshold.formula(
    en=r"For $z > \lambda / L$, that point beats every other, the corner included. The case $z < -\lambda / L$ is its "
    r"mirror image.",
    zh=r"$z > \lambda / L$ 时，这个零点优于包括尖角在内的其他所有点。$z < -\lambda / L$ 的情形与它对称。",
    inherit=False,
    given=[*POSITIVE, r"z > \frac{\lambda}{L}"],
    chain=[
        ONE_ENTRY,
        step(
            r"= \frac{L}{2} \left(x - \left(z - \frac{\lambda}{L}\right)\right)^2 + \lambda (|x| - x) + " + LEAST_ABOVE,
            en=r"Add and subtract $\lambda x$, and complete the square.",
            zh=r"加上再减去 $\lambda x$，然后配方。",
        ),
        step(
            r"\ge " + LEAST_ABOVE,
            en=r"The first two terms are not negative, and both are 0 at $x = z - \lambda / L$.",
            zh=r"前两项都非负，且在 $x = z - \lambda / L$ 处同时为 0。",
        ),
    ],
    numbers={"x": 0, "z": 3, "L": 2, "lambda_": 2},
)
small = threshold.formula(
    en="For a small $z$, the corner is best. This is where the exact zeros come from.",
    zh="$z$ 的绝对值较小时，尖角处最优。解中恰好为 0 的分量正是由此而来。",
    inherit=False,
    given=[*POSITIVE, r"|z| \le \frac{\lambda}{L}"],
    chain=[
        ONE_ENTRY,
        step(
            r"= \frac{L}{2} x^2 + (\lambda |x| - L z x) + \frac{L}{2} z^2",
            en="Multiply out the square.",
            zh="把平方展开。",
        ),
        step(
            r"\ge \frac{L}{2} x^2 + \frac{L}{2} z^2",
            en=r"$L z x \le L |z| |x| \le \lambda |x|$, so the bracket is not negative.",
            zh=r"$L z x \le L |z| |x| \le \lambda |x|$，所以括号内非负。",
        ),
        step(r"\ge \frac{L}{2} z^2", en="This is the cost at $x = 0$.", zh="这正是 $x = 0$ 处的代价。"),
    ],
    numbers={"x": 1, "z": 0.5, "L": 2, "lambda_": 2},
)
solution = threshold.formula(
    en=r"So move $z$ towards 0 by $\lambda / L$, and stop at 0.",
    zh=r"所以最优解是把 $z$ 朝 0 移动 $\lambda / L$，到 0 就停下。",
    inherit=False,
    given=POSITIVE,
    chain=[
        r"\arg\min_{x} \left(" + ONE_ENTRY + r"\right)",
        step("= " + THRESHOLDED + r" \tag{11.14}", en="Put the three cases together.", zh="综合以上三种情形。"),
    ],
    slips=[
        slip(
            r"z \, \mathbb{I}\left(|z| > \frac{\lambda}{L}\right)",
            instead_of=THRESHOLDED,
            en="Small entries are cut to 0, but large ones are not shrunk. That is hard thresholding.",
            zh="小的分量置为 0，大的却没有收缩。那是硬阈值。",
        )
    ],
)
threshold.concludes(solution)

SEARCHED: dict[str, Any] = {"en": "Search a grid for the lowest point.", "zh": "用网格搜索求最低点。"}
PLACES = sweep([-3, -0.2, 0.1, 2.5], most=10)


@solution.by_running(value="x", measures=THRESHOLDED, z=PLACES, **SEARCHED)
@large.by_running(value="cost", z=[1.5, 2.5], **SEARCHED)
@small.by_running(value="cost", z=[-0.2, 0.1], **SEARCHED)
def searched(z: float) -> Iterator[Case]:
    def best(L: float, penalty: float) -> Case:
        def cost(x: float) -> float:
            return L / 2 * (x - z) ** 2 + penalty * abs(x)

        x = lowest_point(cost, -abs(z) - 1, abs(z) + 1)
        return Case(tight=True, cost=cost(x), x=x, L=L, lambda_=penalty)

    return (best(L, penalty) for L, penalty in ((3, 2), (0.5, 0.7), (4, 0)))


def best_entry(z: float, power: int) -> float:
    return lowest_point(lambda x: (x - z) ** 2 / 2 + abs(x) ** power, -3, 3)


@threshold.figure(
    en=r"With $\lambda / L = 1$. A squared penalty shrinks every entry, but makes none 0.",
    zh=r"取 $\lambda / L = 1$。平方惩罚会缩小每个分量，却不会使任何一个变成 0。",
)
def two_penalties(canvas: Canvas) -> None:
    z, axes = np.linspace(-3, 3, 13), canvas.axes
    axes.plot(z, z, ":", color="grey", label=canvas.say("no penalty", "无惩罚"))
    axes.plot(z, [best_entry(at, power=1) for at in z], label="λ |x|")
    axes.plot(z, [best_entry(at, power=2) for at in z], "--", label="λ x²")
    axes.set(xlabel="z", ylabel=canvas.say("best x", "最优的 x"))
    axes.legend()
