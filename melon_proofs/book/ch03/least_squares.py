"""Least squares: a line through points, and then any number of attributes."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from melon_proofs.book.ch11.penalised import squared_error
from melon_proofs.book.procedures.differences import Floats, gradient, hessian
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step, sweep

SUM = r"\sum_{i=1}^{m} "
ERROR = SUM + r"(y_i - w x_i - b)^2"
POINTS = {"x": [0, 1, 2, 5], "y": [1, 3, 2, 6], "m": 4}
SIZES = sweep([2, 3, 6], deep=range(2, 30), most=1000)


def line_error(line: Any, x: Floats, y: Floats) -> float:
    return float(((y - np.polyval(line, x)) ** 2).sum())


partials = Claim(
    "ch03.ols-partials",
    en="The slopes of the squared error",
    zh="平方误差对 w 和 b 的偏导数",
    question=(
        "A line $wx + b$ misses the points $(x_i, y_i)$ by a total squared error. How does that change with $w$ and "
        "with $b$?",
        "直线 $wx + b$ 对各点 $(x_i, y_i)$ 有一个总的平方误差。它怎样随 $w$ 和 $b$ 变化？",
    ),
    says=("First hold $b$ fixed.", "先固定 $b$。"),
    source=Source(section="3.2", equations="3.5, 3.6"),
    given=[r"m \in \mathbb{N}^+"],
    chain=[
        r"\frac{\partial}{\partial w} " + ERROR,
        step(
            "= " + SUM + r"2 (y_i - w x_i - b)(-x_i)",
            en="The chain rule, term by term. The bracket has the slope $-x_i$.",
            zh="逐项用链式法则，括号内对 $w$ 的导数是 $-x_i$。",
        ),
        step(
            r"= 2 \left(w " + SUM + "x_i^2 - " + SUM + r"(y_i - b) x_i\right)",
            en="Gather the terms with $w$.",
            zh="把含 $w$ 的项合在一起。",
        ),
    ],
    slips=[slip(SUM + r"2 (y_i - w x_i - b) x_i", en="The inner minus sign is lost.", zh="漏掉了内层导数的负号。")],
    numbers=POINTS | {"w": 2, "b": 1},
)
by_intercept = partials.formula(
    en="Now hold $w$ fixed.",
    zh="再固定 $w$。",
    chain=[
        r"\frac{\partial}{\partial b} " + ERROR,
        step(
            "= " + SUM + r"2 (y_i - w x_i - b)(-1)",
            en="The bracket has the slope $-1$.",
            zh="括号内对 $b$ 的导数是 $-1$。",
        ),
        step(
            r"= 2 \left(m b - " + SUM + r"(y_i - w x_i)\right)",
            en="$b$ stands in each of the $m$ terms.",
            zh="$m$ 项中每一项都含有 $b$。",
        ),
    ],
    slips=[
        slip(
            r"2 \left(b - " + SUM + r"(y_i - w x_i)\right)",
            en="$b$ is taken out of the sum without the factor $m$.",
            zh="把 $b$ 提到求和号外时，漏乘了 $m$。",
        )
    ],
    numbers=POINTS | {"w": 2, "b": 1},
)


@partials.by_running(en="Nudge $w$, and watch the error.", zh="微调 $w$，观察误差的变化。", value="along_w", m=SIZES)
@by_intercept.by_running(
    en="Nudge $b$, and watch the error.", zh="微调 $b$，观察误差的变化。", value="along_b", m=SIZES
)
def nudged_line(m: int, rng: np.random.Generator) -> Case:
    (x, y), (w, b) = rng.normal(size=(2, m)), rng.normal(size=2)
    along_w, along_b = gradient(partial(line_error, x=x, y=y), [w, b])
    return Case(along_w=along_w, along_b=along_b, x=x, y=y, w=w, b=b)


MEANS = [r"\bar x = \frac{1}{m} \sum_{j=1}^{m} x_j", r"\bar y = \frac{1}{m} \sum_{j=1}^{m} y_j"]
MOMENTS = [
    "A = " + SUM + r"(x_i - \bar x)^2",
    "B = " + SUM + r"(x_i - \bar x)(y_i - \bar y)",
    "C = " + SUM + r"(y_i - \bar y)^2",
]
OFFSET = r"m (b - \bar y + w \bar x)^2"

slope = Claim(
    "ch03.ols-slope",
    en="The least-squares line",
    zh="最小二乘直线",
    question=(
        "Which line $wx + b$ has the least squared error on the points $(x_i, y_i)$, and why is it a minimum?",
        "哪条直线 $wx + b$ 在各点 $(x_i, y_i)$ 上的平方误差最小？为什么它确实是最小值点？",
    ),
    says=(
        "Complete the squares. $A$ is positive unless all the $x_i$ are equal. The error is then a constant plus two "
        "squares, and is least exactly when both are 0.",
        "用配方法。只要 $x_i$ 不全相等，$A$ 就是正数。误差可以写成一个常数加两个平方，当且仅当二者都为 0 时最小。",
    ),
    source=Source(section="3.2", equations="3.7, 3.8"),
    given=[r"m \in \mathbb{N}^+", "A > 0"],
    where=[*MEANS, *MOMENTS],
    chain=[
        ERROR,
        step(
            "= " + SUM + r"\left((y_i - \bar y) - w (x_i - \bar x)\right)^2 + " + OFFSET,
            en="Measure from the means. The cross term vanishes, since deviations from a mean add up to 0.",
            zh="改从均值量起。离差之和为 0，所以交叉项消失。",
        ),
        step("= C - 2 w B + w^2 A + " + OFFSET, en="Multiply out the first square.", zh="展开第一个平方。"),
        step(
            r"= C - \frac{B^2}{A} + A \left(w - \frac{B}{A}\right)^2 + " + OFFSET,
            en="Complete the square in $w$.",
            zh="对 $w$ 配方。",
        ),
        step(r"\ge C - \frac{B^2}{A}", en="Squares are not negative.", zh="平方不会是负数。"),
    ],
    numbers=POINTS | {"w": 2, "b": 1},
)


@slope.by_running(
    en="Measure the error of a random line, and of the one that NumPy fits.",
    zh="计算一条随机直线的误差，以及 NumPy 拟合出的直线的误差。",
    m=SIZES,
)
def errors_of_lines(m: int, rng: np.random.Generator) -> Iterator[Case]:
    x, y = rng.normal(size=(2, m))
    for line, tight in ((np.polyfit(x, y, 1), True), (rng.normal(size=2), False)):
        yield Case(line_error(line, x, y), x=x, y=y, w=line[0], b=line[1], tight=tight)


best_w = slope.formula(
    en="The first square is 0 at $w = B/A$. The book writes that in another form.",
    zh="第一个平方在 $w = B/A$ 时为 0。书中把它写成另一种形式。",
    chain=[
        r"\frac{B}{A}",
        step(
            r"= \frac{" + SUM + r"y_i (x_i - \bar x)}{A}",
            en=r"$\bar y$ drops out, since it multiplies deviations that add up to 0.",
            zh=r"$\bar y$ 所乘的离差之和为 0，可以去掉。",
        ),
        step(
            r"= \frac{" + SUM + r"y_i (x_i - \bar x)}{" + SUM + r"x_i^2 - \frac{1}{m} \left(" + SUM + r"x_i\right)^2}",
            en="Multiply out $A$.",
            zh="展开 $A$。",
        ),
    ],
    slips=[
        slip(
            r"\frac{" + SUM + r"x_i y_i}{" + SUM + "x_i^2}",
            en="That is the best line through the origin.",
            zh="这是过原点的最优直线的斜率。",
        ),
        slip(r"\frac{B}{C}", en="That predicts $x$ from $y$.", zh="这是用 $y$ 预测 $x$ 的斜率。"),
    ],
    numbers=POINTS,
)
best_b = slope.formula(
    en="The second is 0 when $b$ has this value, so the line passes through the mean point.",
    zh="$b$ 取下面的值时第二个平方为 0，可见直线经过均值点。",
    chain=[
        r"\bar y - w \bar x",
        step(r"= \frac{1}{m} " + SUM + "(y_i - w x_i)", en="Write out the two means.", zh="把两个均值写开。"),
    ],
    numbers=POINTS | {"w": Fraction(13, 14)},
)


@best_w.by_running(en="Fit a line with NumPy.", zh="用 NumPy 拟合直线。", value="fitted", m=SIZES)
@best_b.by_running(en="Fit a line with NumPy.", zh="用 NumPy 拟合直线。", value="b", m=SIZES)
def fitted_line(m: int, rng: np.random.Generator) -> Case:
    x, y = rng.normal(size=(2, m))
    w, b = np.polyfit(x, y, 1)
    return Case(fitted=w, w=w, b=b, x=x, y=y)


@slope.figure(
    en="The four points of the example. The line makes the squares of the dotted gaps as small as can be in total.",
    zh="例中的四个点。这条直线使各段虚线长度的平方和最小。",
)
def the_line(canvas: Canvas) -> None:
    axes, x, y = canvas.axes, np.array(POINTS["x"]), np.array(POINTS["y"])
    fitted = np.polyval(np.polyfit(x, y, 1), x)
    axes.plot(x, fitted, label=canvas.say("least-squares line", "最小二乘直线"))
    axes.vlines(x, y, fitted, colors="grey", linestyles=":")
    axes.plot(x, y, "ko")
    axes.plot(x.mean(), y.mean(), "C3+", markersize=12, label=canvas.say("mean point", "均值点"))
    axes.set(xlabel="x", ylabel="y")
    axes.legend()


LOSS = r"\|y - X w\|^2"
SHAPES = [r"X \in \mathbb{R}^{m \times d}", r"y \in \mathbb{R}^m", r"w \in \mathbb{R}^d"]
SOLUTION = r"(X^T X)^{-1} X^T y"
DESIGN = {"X": [[0, 1], [1, 1], [2, 1]], "y": [1, 3, 2], "w": [1, 1]}


def problems(rng: np.random.Generator) -> Iterator[dict[str, Any]]:
    for m, d in ((3, 1), (4, 2), (6, 3), (3, 3)):
        yield {"X": rng.normal(size=(m, d)) + 3 * np.eye(m, d), "y": rng.normal(size=m)}


normal = Claim(
    "ch03.normal-equation",
    en="The normal equation",
    zh="正规方程",
    question=(
        "With a row of $X$ for each sample, linear regression minimises $\\|y - Xw\\|^2$. Where does the solution "
        "$(X^T X)^{-1} X^T y$ come from, and when is it the only one?",
        "$X$ 的每一行是一个样本，线性回归要最小化 $\\|y - Xw\\|^2$。解 $(X^T X)^{-1} X^T y$ 从何而来？何时是唯一的？",
    ),
    says=("Start with the gradient.", "先求梯度。"),
    source=Source(section="3.2", equations="3.10, 3.11"),
    given=SHAPES,
    chain=[
        r"\nabla_w " + LOSS,
        step(
            r"= \nabla_w \left(y^T y - 2 w^T X^T y + w^T X^T X w\right)",
            en="Multiply out. The two middle terms are the same number.",
            zh="展开，中间两项是同一个数。",
        ),
        step(
            r"= -2 X^T y + 2 X^T X w",
            en="$w^T a$ has the gradient $a$, and $w^T S w$ has $2Sw$ if $S$ is symmetric.",
            zh="$w^T a$ 的梯度是 $a$；$S$ 对称时，$w^T S w$ 的梯度是 $2Sw$。",
        ),
        step(r"= 2 X^T (X w - y)", en="Take out $2 X^T$.", zh="提出 $2 X^T$。"),
    ],
    slips=[slip(r"2 X^T (y - X w)", en="The inner minus sign is lost.", zh="漏掉了内层导数的负号。")],
    numbers=DESIGN,
)
curvature = normal.formula(
    en="The Hessian is positive semidefinite, so the error is convex.",
    zh="Hessian 矩阵半正定，所以误差是凸函数。",
    chain=[
        r"\nabla^2_w " + LOSS,
        step(r"= 2 X^T X", en="Differentiate the gradient once more.", zh="对梯度再求一次导。"),
        step(r"\succeq 0", en=r"For any $v$, $v^T X^T X v = \|Xv\|^2$.", zh=r"对任意 $v$，$v^T X^T X v = \|Xv\|^2$。"),
    ],
    numbers=DESIGN,
)


@normal.by_running(en="Nudge each weight, and watch the error.", zh="逐个微调权重，观察误差的变化。")
def nudged_weights(rng: np.random.Generator) -> Iterator[Case]:
    for data in problems(rng):
        w = rng.normal(size=data["X"].shape[1])
        yield Case(gradient(partial(squared_error, data["X"], data["y"]), w), w=w, **data)


@curvature.by_running(en="Nudge each pair of weights.", zh="成对地微调权重。", measures="2 X^T X")
def nudged_pairs(rng: np.random.Generator) -> Iterator[Case]:
    for data in problems(rng):
        w = rng.normal(size=data["X"].shape[1])
        yield Case(hessian(partial(squared_error, data["X"], data["y"]), w, step=0.01), w=w, **data)


minimum = normal.formula(
    en=r"If the columns of $X$ are independent, $X^T X$ has an inverse, and the gradient is 0 at $\hat w$. No other "
    r"$w$ does as well: the square that is dropped is 0 only if $w = \hat w$.",
    zh=r"若 $X$ 列满秩，则 $X^T X$ 可逆，梯度在 $\hat w$ 处为 0。其他 $w$ 都不如它："
    r"被舍去的平方仅当 $w = \hat w$ 时为 0。",
    given=[r"X^T X \succ 0"],
    where=[r"\hat w = " + SOLUTION],
    chain=[
        LOSS,
        step(
            r"= \|y - X \hat w\|^2 + 2 (\hat w - w)^T X^T (y - X \hat w) + \|X (\hat w - w)\|^2",
            en=r"Add and subtract $X \hat w$, and multiply out.",
            zh=r"加上再减去 $X \hat w$，然后展开。",
        ),
        step(
            r"= \|y - X \hat w\|^2 + \|X (\hat w - w)\|^2",
            en=r"$X^T X \hat w = X^T y$, so the middle term is 0.",
            zh=r"因为 $X^T X \hat w = X^T y$，中间一项为 0。",
        ),
        step(r"\ge \|y - X \hat w\|^2", en=r"A square is not negative.", zh=r"平方不会是负数。"),
    ],
    slips=[
        slip(r"X^T y", instead_of=SOLUTION, en="That needs orthonormal columns.", zh="这要求 $X$ 的各列标准正交。"),
    ],
    numbers=DESIGN,
)


@minimum.by_running(en="Solve with NumPy's least squares.", zh="用 NumPy 的最小二乘求解。", measures=SOLUTION)
def solved(rng: np.random.Generator) -> Iterator[Case]:
    return (Case(np.linalg.lstsq(data["X"], data["y"])[0], **data) for data in problems(rng))


@minimum.by_running(en="Measure the error there, and at random weights.", zh="计算该解处以及随机权重处的误差。")
def errors_of_weights(rng: np.random.Generator) -> Iterator[Case]:
    for data in problems(rng):
        best = np.linalg.lstsq(data["X"], data["y"])[0]
        for w in (best, rng.normal(size=best.shape)):
            yield Case(squared_error(data["X"], data["y"], w), w=w, tight=w is best, **data)
