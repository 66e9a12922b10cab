"""What the two penalties do to a weight: ridge shrinks it, and the L1 norm cuts it to 0."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch11.penalised import ridge, squared_error
from melon_proofs.book.procedures.searching import lowest_point
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step, sweep

DATA = [r"X \in \mathbb{R}^{m \times d}", r"y \in \mathbb{R}^m"]
SOLUTION = r"(X^T X + \lambda I)^{-1} X^T y"

shrinking = Claim(
    "ch11.ridge-solution",
    en="The solution of ridge regression",
    zh="岭回归的解",
    question=(
        r"Ridge regression adds $\lambda \|w\|^2$ to the squared error, with the samples as the rows of $X$. Which $w$ "
        "is best? The book states the problem, and we add the answer.",
        r"岭回归在平方误差上加上 $\lambda \|w\|^2$，$X$ 的每一行是一个样本。最优的 $w$ 是什么？书中给出了问题，"
        r"解由我们补充。",
    ),
    says=(
        r"The gradient of the cost $J$ is 0 at $\hat w$. The inverse exists even with more features than samples, "
        r"since $\lambda I$ makes the matrix positive definite.",
        r"代价 $J$ 的梯度在 $\hat w$ 处为 0。$\lambda I$ 使矩阵正定，所以即使特征比样本多，逆矩阵也存在。",
    ),
    source=Source(section="11.4", equations="11.6"),
    given=[*DATA, r"w \in \mathbb{R}^d", r"\lambda > 0"],
    where=[r"J(w) = \|y - X w\|^2 + \lambda \|w\|^2", r"\hat w = " + SOLUTION],
    chain=[
        r"\nabla_w J(w)",
        step(
            r"= 2 X^T (X w - y) + 2 \lambda w",
            en="Differentiate each of the two squares.",
            zh="对两个平方项分别求导。",
        ),
        step(
            r"= 2 (X^T X + \lambda I) (w - \hat w)",
            en=r"Collect the terms in $w$, and write $X^T y$ as $(X^T X + \lambda I) \hat w$.",
            zh=r"合并含 $w$ 的项，并把 $X^T y$ 写成 $(X^T X + \lambda I) \hat w$。",
        ),
    ],
    numbers={"X": [[1], [2]], "y": [2, 5], "lambda_": 1, "w": [2]},
)

least = shrinking.formula(
    en="No other $w$ does as well.",
    zh="其他的 $w$ 都不如它。",
    chain=[
        "J(w)",
        step(
            r"= J(\hat w) + \|X (w - \hat w)\|^2 + \lambda \|w - \hat w\|^2",
            en=r"Expand round $\hat w$. The linear term is the gradient there, which is 0.",
            zh=r"在 $\hat w$ 处展开。一次项的系数是该处的梯度，等于 0。",
        ),
        step(r"\ge J(\hat w)", en="Squares are not negative.", zh="平方项非负。"),
    ],
    slips=[
        slip(
            r"\ge J((X^T X - \lambda I)^{-1} X^T y)",
            en="The penalty changes its sign on the way across the equation.",
            zh="移项时弄错了正则化项的符号。",
        )
    ],
    numbers={"X": [[1], [2]], "y": [2, 5], "lambda_": 1, "w": [1]},
)

FITTED: dict[str, Any] = {
    "en": "Solve plain least squares, with made-up samples for the penalty.",
    "zh": "用虚构的样本代替正则化项，解普通的最小二乘。",
}


@least.by_running(value="w", measures=SOLUTION, lambda_=(0.3, 4), m=(2, 6), **FITTED)
@least.by_running(value="cost", lambda_=(0.3, 4), m=(2, 6), **FITTED)
def fitted(lambda_: float, m: int, rng: np.random.Generator) -> Case:
    X, y = rng.normal(size=(m, 3)), rng.normal(size=m)
    w = ridge(X, y, lambda_)
    return Case(tight=True, cost=squared_error(X, y, w) + lambda_ * w @ w, X=X, y=y, w=w)


THRESHOLDED = r"\operatorname{sign}(z) \max\left(|z| - \frac{\lambda}{L}, 0\right)"

threshold = Claim(
    "ch11.soft-threshold",
    en="Soft thresholding",
    zh="软阈值",
    question=(
        r"Each step for the LASSO asks for the $x$ that minimises $\frac{L}{2} \|x - z\|^2 + \lambda \|x\|_1$. "
        "Why is there a closed form, and why are so many of its entries exactly 0?",
        r"求解 LASSO 的每一步都要最小化 $\frac{L}{2} \|x - z\|^2 + \lambda \|x\|_1$。为什么它有闭式解？"
        r"为什么解中有那么多分量恰好为 0？",
    ),
    says=(
        "No term holds two entries, so each entry can be chosen on its own.",
        "没有哪一项同时含有两个分量，所以各分量可以分别求解。",
    ),
    source=Source(section="11.4", equations="11.13, 11.14"),
    given=[r"x, z \in \mathbb{R}^d"],
    chain=[
        r"\frac{L}{2} \|x - z\|^2 + \lambda \|x\|_1",
        step(
            r"= \sum_{i=1}^{d} \left(\frac{L}{2} (x_i - z_i)^2 + \lambda |x_i|\right)",
            en="Write out both norms.",
            zh="把两个范数按分量写出。",
        ),
    ],
    numbers={"x": [2, 0], "z": [3, 1], "L": 2, "lambda_": 2},
)

one_entry = threshold.formula(
    en=r"For one entry, the best $x$ is $s$: move $z$ towards 0 by $\lambda / L$, and stop at 0.",
    zh=r"对单个分量，最优解是 $s$：把 $z$ 朝 0 移动 $\lambda / L$，到 0 就停下。",
    inherit=False,
    given=["L > 0", r"\lambda \ge 0"],
    where=["s = " + THRESHOLDED],
    chain=[
        r"\frac{L}{2} (x - z)^2 + \lambda |x|",
        step(
            r"= \frac{L}{2} (s - z)^2 + \frac{L}{2} (x - s)^2 + \lambda |x| - L (z - s) (x - s)",
            en="Write $x - z$ as $(x - s) + (s - z)$, and expand.",
            zh="把 $x - z$ 写成 $(x - s) + (s - z)$，再展开。",
        ),
        step(
            r"\ge \frac{L}{2} (s - z)^2 + \frac{L}{2} (x - s)^2 + \lambda |s|",
            en=r"In all three cases, $L (z - s)$ is at most $\lambda$ in size, and times $s$ it is $\lambda |s|$. "
            r"Times $x$, it is at most $\lambda |x|$.",
            zh=r"三种情形下 $L (z - s)$ 的绝对值都不超过 $\lambda$，它乘以 $s$ 等于 $\lambda |s|$，"
            r"乘以 $x$ 则不超过 $\lambda |x|$。",
        ),
        step(
            r"\ge \frac{L}{2} (s - z)^2 + \lambda |s|",
            en="Drop the square, which is 0 only at $x = s$.",
            zh="去掉平方项，它只在 $x = s$ 时为 0。",
        ),
    ],
    slips=[
        slip(
            r"z \, \mathbb{I}\left(|z| > \frac{\lambda}{L}\right)",
            instead_of=THRESHOLDED,
            en="Small entries are cut to 0, but large ones are not shrunk. That is hard thresholding.",
            zh="小的分量置为 0，大的却没有收缩。那是硬阈值。",
        )
    ],
    numbers={"x": 1, "z": 3, "L": 2, "lambda_": 2},
)

SEARCHED: dict[str, Any] = {"en": "Search a grid, in each of the three cases.", "zh": "对三种情形分别做网格搜索。"}
PLACES = sweep([-3, -0.2, 0.1, 2.5], most=10)


@one_entry.by_running(value="x", measures=THRESHOLDED, z=PLACES, **SEARCHED)
@one_entry.by_running(value="cost", z=PLACES, **SEARCHED)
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
