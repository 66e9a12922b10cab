"""Ridge regression: a squared penalty shrinks the weights."""

from typing import Any

import numpy as np

from melon_proofs.book.ch11.penalised import ridge, squared_error
from melon_proofs.claims import Case, Claim, Source, definition, slip, step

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
    source=Source(section="11.4"),
    keywords=[
        ("ridge regression", "岭回归"),
        ("L2 regularisation", "L2 正则化"),
        ("Tikhonov regularisation", "Tikhonov 正则化"),
    ],
    opening=[
        definition(
            r"\min_{w} \sum_{i=1}^{m} (y_i - w^T x_i)^2 \tag{11.5}",
            en="Least squares overfits when there are many features and few samples.",
            zh="特征多而样本少时，最小二乘很容易过拟合。",
        ),
        definition(
            r"\min_{w} \sum_{i=1}^{m} (y_i - w^T x_i)^2 + \lambda \|w\|_2^2 \tag{11.6}",
            en=r"Ridge regression also charges for large weights, at the price $\lambda$. In matrices, this cost is "
            r"$J$ below.",
            zh=r"岭回归再对过大的权重加以惩罚，$\lambda$ 控制惩罚的力度。写成矩阵形式，就是下面的 $J$。",
        ),
    ],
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
shrinking.concludes(least)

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
