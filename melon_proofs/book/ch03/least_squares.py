"""Least squares: a line through points."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from melon_proofs.book.procedures.differences import Floats, gradient
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, slip, step, sweep

SUM = r"\sum_{i=1}^{m} "
ERROR = "E_{(w,b)} = " + SUM + r"(y_i - w x_i - b)^2"
ALONG_W, ALONG_B = r"\frac{\partial E_{(w,b)}}{\partial w}", r"\frac{\partial E_{(w,b)}}{\partial b}"
POINTS = {"x": [0, 1, 2, 5], "y": [1, 3, 2, 6], "m": 4}
FITTED = POINTS | {"w": Fraction(13, 14), "b": Fraction(8, 7)}
SIZES = sweep([2, 3, 6], deep=range(2, 30), most=1000)


def line_error(line: Any, x: Floats, y: Floats) -> float:
    return float(((y - np.polyval(line, x)) ** 2).sum())


partials = Claim(
    "ch03.ols-partials",
    en="The slope of the squared error",
    zh="平方误差的偏导数",
    question=(
        "A line $wx + b$ misses the points $(x_i, y_i)$ by a total squared error. How does that change with $w$ and "
        "with $b$?",
        "直线 $wx + b$ 对各点 $(x_i, y_i)$ 有一个总的平方误差。它怎样随 $w$ 和 $b$ 变化？",
    ),
    opening=[
        definition(
            r"(w^*, b^*) = \arg\min_{(w, b)} "
            + SUM
            + r"(f(x_i) - y_i)^2 = \arg\min_{(w, b)} "
            + SUM
            + r"(y_i - w x_i - b)^2 \tag{3.4}",
            en="Least squares asks for the line $f(x) = wx + b$ with the least squared error. The samples are fixed, "
            r"and $\arg\min$ gives the best $w$ and $b$, where $\min$ would give the error that they leave.",
            zh="最小二乘法要找平方误差最小的直线 $f(x) = wx + b$。样本是已知的常数；"
            r"$\arg\min$ 给出的是最优的 $w$ 和 $b$，而 $\min$ 给出的是此时的误差。",
        )
    ],
    says=("First hold $b$ fixed.", "先固定 $b$。"),
    source=Source(section="3.2"),
    keywords=[("least squares", "最小二乘法"), ("linear regression", "线性回归"), ("squared error", "平方误差"), "OLS"],
    given=[r"m \in \mathbb{N}^+"],
    where=[ERROR],
    chain=[
        ALONG_W,
        step(
            "= " + SUM + r"\frac{\partial}{\partial w} (y_i - w x_i - b)^2",
            en="A sum is differentiated term by term.",
            zh="对和式逐项求导。",
        ),
        step(
            "= " + SUM + r"2 (y_i - w x_i - b)(-x_i)",
            en="The chain rule: twice the bracket, times the bracket's own slope $-x_i$.",
            zh="用链式法则：括号的两倍，再乘以括号内对 $w$ 的导数 $-x_i$。",
        ),
        step(
            r"= 2 \left(w " + SUM + "x_i^2 - " + SUM + "y_i x_i + b " + SUM + r"x_i\right)",
            en="Multiply out. $w$ and $b$ are the same in every term, so they leave the sums.",
            zh="展开。$w$ 和 $b$ 与 $i$ 无关，可以提到求和号外。",
        ),
        step(
            r"= 2 \left(w " + SUM + "x_i^2 - " + SUM + r"(y_i - b) x_i\right) \tag{3.5}",
            en="Join the two sums that have no $w$.",
            zh="把不含 $w$ 的两个和式合并。",
        ),
    ],
    slips=[slip(SUM + r"2 (y_i - w x_i - b) x_i", en="The inner minus sign is lost.", zh="漏掉了内层导数的负号。")],
    numbers=POINTS | {"w": 2, "b": 1},
)
partials.concludes(partials)
by_intercept = partials.formula(
    en="Now hold $w$ fixed.",
    zh="再固定 $w$。",
    chain=[
        ALONG_B,
        step(
            "= " + SUM + r"2 (y_i - w x_i - b)(-1)",
            en="Term by term again. Now the bracket has the slope $-1$.",
            zh="仍然逐项求导，括号内对 $b$ 的导数是 $-1$。",
        ),
        step(
            r"= 2 \left(" + SUM + "b - " + SUM + r"(y_i - w x_i)\right)",
            en="Part $b$ from the rest.",
            zh="把 $b$ 与其余部分分开。",
        ),
        step(
            r"= 2 \left(m b - " + SUM + r"(y_i - w x_i)\right) \tag{3.6}",
            en="$b$ stands in each of the $m$ terms.",
            zh="$m$ 个 $b$ 相加得 $mb$。",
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


SUM_X, SUM_XX, SUM_XY = SUM + "x_i", SUM + "x_i^2", SUM + "y_i x_i"
BY_NUMPY: dict[str, Any] = {"en": "Fit a line with NumPy.", "zh": "用 NumPy 拟合直线。", "m": SIZES}

slope = Claim(
    "ch03.ols-slope",
    en="The least-squares line",
    zh="最小二乘直线",
    question=(
        "Which line $wx + b$ has the least squared error on the points $(x_i, y_i)$, and why is it a minimum?",
        "哪条直线 $wx + b$ 在各点 $(x_i, y_i)$ 上的平方误差最小？为什么它确实是最小值点？",
    ),
    says=(
        "At the best line both slopes of the error are 0. The slope along $b$ gives $b$ in terms of $w$.",
        "在最优的直线处，误差的两个偏导数都为 0。先由对 $b$ 的偏导数，用 $w$ 表示 $b$。",
    ),
    source=Source(section="3.2"),
    keywords=[
        ("least squares", "最小二乘法"),
        ("linear regression", "线性回归"),
        ("closed-form solution", "闭式解"),
        "OLS",
    ],
    given=[r"m \in \mathbb{N}^+", ALONG_B + " = 0"],
    where=[ERROR, *MEANS],
    chain=[
        "b",
        step(
            r"= \frac{1}{m} " + SUM + r"(y_i - w x_i) \tag{3.8}",
            en="Set (3.6) to 0, and divide by $2m$.",
            zh="令式 (3.6) 为 0，两边除以 $2m$。",
        ),
        step(
            r"= \bar y - w \bar x",
            en="Split the sum into two means. So the line passes through the mean point.",
            zh="拆成两个均值。可见直线经过均值点。",
        ),
    ],
    numbers=FITTED,
)
slope.formula(
    en="Put that $b$ into the other condition, so that $w$ is the only unknown.",
    zh="把这个 $b$ 代入另一个条件，未知数就只剩下 $w$。",
    inherit=False,
    given=[r"m \in \mathbb{N}^+", "w " + SUM_XX + " - " + SUM + "(y_i - b) x_i = 0"],
    where=[*MEANS, r"b = \bar y - w \bar x"],
    chain=[
        "w " + SUM_XX,
        step("= " + SUM + "(y_i - b) x_i", en="This is (3.5), set to 0.", zh="这就是令式 (3.5) 为 0。"),
        step("= " + SUM + r"(y_i - \bar y + w \bar x) x_i", en="Put in $b$.", zh="代入 $b$。"),
        step(
            "= " + SUM_XY + r" - \bar y " + SUM_X + r" + w \bar x " + SUM_X,
            en="Multiply out. The means are constants.",
            zh="展开，均值是常数。",
        ),
    ],
    numbers=FITTED,
)
best_w = slope.formula(
    en="Bring the terms with $w$ to one side, and solve. The divisor is positive unless all the $x_i$ are equal.",
    zh="把含 $w$ 的项移到一边，解出 $w$。只要 $x_i$ 不全相等，除数就是正数。",
    inherit=False,
    given=[
        r"m \in \mathbb{N}^+",
        r"w \left(" + SUM_XX + r" - \bar x " + SUM_X + r"\right) = " + SUM_XY + r" - \bar y " + SUM_X,
    ],
    where=MEANS,
    chain=[
        "w",
        step(
            r"= \frac{" + SUM_XY + r" - \bar y " + SUM_X + "}{" + SUM_XX + r" - \bar x " + SUM_X + "}",
            en="Divide by the bracket.",
            zh="两边除以括号内的式子。",
        ),
        step(
            r"= \frac{"
            + SUM
            + r"y_i (x_i - \bar x)}{"
            + SUM_XX
            + r" - \frac{1}{m} \left("
            + SUM_X
            + r"\right)^2} \tag{3.7}",
            en=r"On top, $\bar y \sum_i x_i$ and $\bar x \sum_i y_i$ are both $m \bar x \bar y$. Below, write out "
            r"$\bar x$.",
            zh=r"分子中，$\bar y \sum_i x_i$ 与 $\bar x \sum_i y_i$ 都等于 $m \bar x \bar y$；分母中把 $\bar x$ 写开。",
        ),
        step(
            r"= \frac{" + SUM + r"(x_i - \bar x)(y_i - \bar y)}{" + SUM + r"(x_i - \bar x)^2}",
            en="Deviations from a mean add up to 0, so any multiple of their sum may be taken away. This form is two "
            "dot products of centred vectors, and needs no loop in code.",
            zh="离差之和为 0，减去它的任意倍数都不改变结果。这个形式就是去均值后的向量的两个内积，编程时不必写循环。",
        ),
    ],
    slips=[
        slip(
            r"\frac{" + SUM_XY + "}{" + SUM_XX + "}",
            en="That is the best line through the origin.",
            zh="这是过原点的最优直线的斜率。",
        ),
        slip(
            r"\frac{" + SUM + r"y_i (x_i - \bar x)}{" + SUM + r"(y_i - \bar y)^2}",
            en="That predicts $x$ from $y$.",
            zh="这是用 $y$ 预测 $x$ 的斜率。",
        ),
    ],
    numbers=FITTED,
)
slope.concludes(best_w)


@slope.by_running(value="b", **BY_NUMPY)
@best_w.by_running(value="w", **BY_NUMPY)
def fitted_line(m: int, rng: np.random.Generator) -> Case:
    x, y = rng.normal(size=(2, m))
    w, b = np.polyfit(x, y, 1)
    return Case(w=w, b=b, x=x, y=y)


least = slope.formula(
    en="A slope of 0 might also mark a saddle. Here it does not: the error is a constant plus two squares, and (3.7) "
    "and (3.8) make both 0.",
    zh="偏导数为 0 的点也可能是鞍点，这里却不是：误差等于一个常数加两个平方，而式 (3.7) 和 (3.8) 恰好使二者都为 0。",
    inherit=False,
    given=[r"m \in \mathbb{N}^+", "A > 0"],
    where=[ERROR, *MEANS, *MOMENTS],
    chain=[
        "E_{(w,b)}",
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


@least.by_running(
    en="Measure the error of a random line, and of the one that NumPy fits.",
    zh="计算一条随机直线的误差，以及 NumPy 拟合出的直线的误差。",
    m=SIZES,
)
def errors_of_lines(m: int, rng: np.random.Generator) -> Iterator[Case]:
    x, y = rng.normal(size=(2, m))
    for line, tight in ((np.polyfit(x, y, 1), True), (rng.normal(size=2), False)):
        yield Case(line_error(line, x, y), x=x, y=y, w=line[0], b=line[1], tight=tight)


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
