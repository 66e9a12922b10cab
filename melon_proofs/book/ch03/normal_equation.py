"""Least squares with any number of attributes."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from melon_proofs.book.ch11.penalised import squared_error
from melon_proofs.book.procedures.differences import gradient, hessian
from melon_proofs.claims import Case, Claim, Source, slip, step

SHAPES = [r"X \in \mathbb{R}^{m \times n}", r"y \in \mathbb{R}^m", r"\hat w \in \mathbb{R}^n"]
SQUARED = r"(y - X \hat w)^T (y - X \hat w)"
ERROR = "E = " + SQUARED
GRADIENT = r"\frac{\partial E}{\partial \hat w}"
SOLUTION = r"(X^T X)^{-1} X^T y"
DESIGN = {"X": [[0, 1], [1, 1], [2, 1]], "y": [1, 3, 2], "w_hat": [1, 1]}
SOLVED = DESIGN | {"w_hat": [Fraction(1, 2), Fraction(3, 2)]}


def problems(rng: np.random.Generator) -> Iterator[dict[str, Any]]:
    for m, d in ((3, 1), (4, 2), (6, 3), (3, 3)):
        yield {"X": rng.normal(size=(m, d)) + 3 * np.eye(m, d), "y": rng.normal(size=m)}


normal = Claim(
    "ch03.normal-equation",
    en="The normal equation, and its solution",
    zh="正规方程及其解",
    question=(
        "With $d$ attributes, linear regression fits $f(x) = w^T x + b$. Where does the solution $(X^T X)^{-1} X^T y$ "
        "come from, and when is it the only one?",
        r"样本有 $d$ 个属性时，线性回归拟合的是 $f(x) = w^T x + b$。解 $(X^T X)^{-1} X^T y$ 从何而来？何时是唯一的？",
    ),
    says=(
        r"Put $\hat w = (w; b)$ and $\hat x_i = (x_i; 1)$, each with $n = d + 1$ entries, so that "
        r"$f(x_i) = \hat x_i^T \hat w$. Row $i$ of $X$ is $\hat x_i^T$. The best weights $\hat w^*$ are then these.",
        r"令 $\hat w = (w; b)$，$\hat x_i = (x_i; 1)$，它们各有 $n = d + 1$ 个分量，于是 $f(x_i) = \hat x_i^T \hat w$。"
        r"$X$ 的第 $i$ 行是 $\hat x_i^T$。最优的权重 $\hat w^*$ 如下。",
    ),
    source=Source(section="3.2"),
    keywords=[
        ("normal equation", "正规方程"),
        ("multivariate linear regression", "多元线性回归"),
        ("least squares", "最小二乘法"),
        ("Hessian", "Hessian 矩阵"),
        ("convex function", "凸函数"),
    ],
    given=SHAPES,
    where=[r"\hat x_i = X_{i,:}^T"],
    chain=[
        r"\arg\min_{\hat w} \sum_{i=1}^{m} (y_i - \hat x_i^T \hat w)^2",
        step(
            r"= \arg\min_{\hat w} " + SQUARED + r" \tag{3.9}",
            en=r"Entry $i$ of $y - X \hat w$ is the error on sample $i$. A vector times itself is the sum of the "
            "squares of its entries.",
            zh=r"$y - X \hat w$ 的第 $i$ 个分量就是第 $i$ 个样本的误差，而向量与自身的内积等于各分量的平方和。",
        ),
    ],
)
slopes = normal.formula(
    en=r"Call that error $E$, the book's $E_{\hat w}$, and find its gradient.",
    zh=r"把这个误差记作 $E$（即书中的 $E_{\hat w}$），求它的梯度。",
    inherit=False,
    given=SHAPES,
    where=[ERROR],
    chain=[
        GRADIENT,
        step(
            r"= \frac{\partial}{\partial \hat w} \left(y^T y - y^T X \hat w - \hat w^T X^T y "
            r"+ \hat w^T X^T X \hat w\right)",
            en=r"Multiply out, with $(X \hat w)^T = \hat w^T X^T$.",
            zh=r"展开，注意 $(X \hat w)^T = \hat w^T X^T$。",
        ),
        step(
            r"= -X^T y - X^T y + (X^T X + X^T X) \hat w",
            en=r"The first term is constant. Both $a^T \hat w$ and $\hat w^T a$ have the gradient $a$, and "
            r"$\hat w^T A \hat w$ has $(A + A^T) \hat w$.",
            zh=r"第一项是常数。$a^T \hat w$ 和 $\hat w^T a$ 的梯度都是 $a$，"
            r"$\hat w^T A \hat w$ 的梯度是 $(A + A^T) \hat w$。",
        ),
        step(r"= 2 X^T (X \hat w - y) \tag{3.10}", en="Take out $2 X^T$.", zh="提出 $2 X^T$。"),
    ],
    slips=[slip(r"2 X^T (y - X \hat w)", en="The inner minus sign is lost.", zh="漏掉了内层导数的负号。")],
    numbers=DESIGN,
)
curvature = normal.formula(
    en="The Hessian is positive semidefinite. So the error is convex, and any point with the gradient 0 is a lowest "
    "one.",
    zh="Hessian 矩阵半正定，所以误差是凸函数，梯度为 0 的点就是最小值点。",
    inherit=False,
    given=SHAPES,
    where=[ERROR],
    chain=[
        r"\frac{\partial^2 E}{\partial \hat w \partial \hat w^T}",
        step(
            r"= \frac{\partial}{\partial \hat w^T} \left(2 X^T X \hat w - 2 X^T y\right)",
            en="Differentiate (3.10) once more.",
            zh="对式 (3.10) 再求一次导。",
        ),
        step(
            r"= 2 X^T X",
            en=r"The derivative of $A \hat w$ by $\hat w^T$ is $A$.",
            zh=r"$A \hat w$ 对 $\hat w^T$ 的导数是 $A$。",
        ),
        step(r"\succeq 0", en=r"For any $v$, $v^T X^T X v = \|Xv\|^2$.", zh=r"对任意 $v$，$v^T X^T X v = \|Xv\|^2$。"),
    ],
    numbers=DESIGN,
)


@slopes.by_running(en="Nudge each weight, and watch the error.", zh="逐个微调权重，观察误差的变化。")
def nudged_weights(rng: np.random.Generator) -> Iterator[Case]:
    for data in problems(rng):
        w = rng.normal(size=data["X"].shape[1])
        yield Case(gradient(partial(squared_error, data["X"], data["y"]), w), w_hat=w, **data)


@curvature.by_running(en="Nudge each pair of weights.", zh="成对地微调权重。", measures="2 X^T X")
def nudged_pairs(rng: np.random.Generator) -> Iterator[Case]:
    for data in problems(rng):
        w = rng.normal(size=data["X"].shape[1])
        yield Case(hessian(partial(squared_error, data["X"], data["y"]), w, step=0.01), w_hat=w, **data)


normal.formula(
    en="Set the gradient to 0. That is the normal equation.",
    zh="令梯度为 0，得到正规方程。",
    inherit=False,
    given=[*SHAPES, GRADIENT + " = 0"],
    where=[ERROR],
    chain=[
        r"X^T X \hat w",
        step("= X^T y", en="Halve (3.10), and move $X^T y$ across.", zh="式 (3.10) 除以 2，再把 $X^T y$ 移到右边。"),
    ],
    numbers=SOLVED,
)
solution = normal.formula(
    en="If the columns of $X$ are independent, $X^T X$ is positive definite, and there is just one solution "
    r"$\hat w^*$. If not, as with more attributes than samples, there are many, and all have the same least error.",
    zh=r"若 $X$ 列满秩，则 $X^T X$ 正定，方程有唯一解 $\hat w^*$。否则（例如属性比样本还多）解有无穷多个，"
    "它们的误差同样最小。",
    inherit=False,
    given=[*SHAPES, r"X^T X \hat w = X^T y"],
    chain=[
        r"\hat w",
        step(r"= (X^T X)^{-1} X^T X \hat w", en="A positive definite matrix has an inverse.", zh="正定矩阵可逆。"),
        step("= " + SOLUTION + r" \tag{3.11}", en="Use the normal equation.", zh="代入正规方程。"),
    ],
    slips=[slip(r"X^T y", en="That needs orthonormal columns.", zh="这要求 $X$ 的各列标准正交。")],
    numbers=SOLVED,
)
normal.concludes(solution)


@solution.by_running(en="Solve with NumPy's least squares.", zh="用 NumPy 的最小二乘求解。", value="w_hat")
def solved(rng: np.random.Generator) -> Iterator[Case]:
    return (Case(w_hat=np.linalg.lstsq(data["X"], data["y"])[0], **data) for data in problems(rng))


minimum = normal.formula(
    en="That no other weights do as well can also be seen without calculus. The square that is dropped is 0 only if "
    r"$\hat w = \hat w^*$.",
    zh=r"不用微积分也能看出其他权重都不如它：被舍去的平方仅当 $\hat w = \hat w^*$ 时为 0。",
    inherit=False,
    given=[*SHAPES, r"X^T X \succ 0"],
    where=[r"\hat w^* = " + SOLUTION],
    chain=[
        r"\|y - X \hat w\|^2",
        step(
            r"= \|y - X \hat w^*\|^2 + \|X (\hat w^* - \hat w)\|^2",
            en=r"Add and subtract $X \hat w^*$, and multiply out. The cross term holds $X^T (y - X \hat w^*)$, which "
            "is 0.",
            zh=r"加上再减去 $X \hat w^*$，然后展开。交叉项含有因子 $X^T (y - X \hat w^*)$，它等于 0。",
        ),
        step(r"\ge \|y - X \hat w^*\|^2", en=r"A square is not negative.", zh=r"平方不会是负数。"),
    ],
    numbers=DESIGN,
)


@minimum.by_running(en="Measure the error there, and at random weights.", zh="计算该解处以及随机权重处的误差。")
def errors_of_weights(rng: np.random.Generator) -> Iterator[Case]:
    for data in problems(rng):
        best = np.linalg.lstsq(data["X"], data["y"])[0]
        for w in (best, rng.normal(size=best.shape)):
            yield Case(squared_error(data["X"], data["y"], w), w_hat=w, tight=w is best, **data)
