"""Derivatives, gradients and integrals; logarithms, sums, products and indicators."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import log, prod

import numpy as np

from melon_proofs.book.notation.sets_and_vectors import SYMBOLS
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.claims import Case, Claim, slip, step

SURFACE = "y = x_1^2 x_2"

calculus = Claim(
    "notation.calculus",
    en="Derivatives, gradients and integrals",
    zh="导数、梯度与积分",
    question=(
        r"What do $\frac{dy}{dx}$, $\frac{\partial y}{\partial x}$, $\nabla y$ and the two kinds of integral mean? "
        "Each is worked out here on an example.",
        r"$\frac{dy}{dx}$、$\frac{\partial y}{\partial x}$、$\nabla y$ 以及两种积分各是什么意思？下面各举一例。",
    ),
    says=(
        "The derivative is the change in $y$ for each unit of change in $x$, as the change $h$ shrinks to nothing.",
        "导数是 $x$ 的改变量 $h$ 趋于 0 时，$y$ 的改变量与它之比的极限。",
    ),
    source=SYMBOLS,
    keywords=[
        ("derivative", "导数"),
        ("partial derivative", "偏导数"),
        ("gradient", "梯度"),
        ("definite integral", "定积分"),
        ("indefinite integral", "不定积分"),
        ("probability density", "概率密度"),
    ],
    where=["y = x^3"],
    chain=[
        r"\frac{dy}{dx}",
        step(r"= \lim_{h \to 0} \frac{(x + h)^3 - x^3}{h}", en="This is its definition.", zh="这是导数的定义。"),
        step(r"= \lim_{h \to 0} (3 x^2 + 3 x h + h^2)", en="Multiply out, and cancel $h$.", zh="展开，约去 $h$。"),
        step("= 3 x^2", en="The terms in $h$ vanish.", zh="含 $h$ 的项趋于 0。"),
    ],
    slips=[slip("x^2", en="The change is taken for $y / x$.", zh="把变化率当成了 $y / x$。")],
    numbers={"x": 2},
)
calculus.concludes(calculus)
partial = calculus.formula(
    en="With several inputs, a partial derivative moves one and holds the others still.",
    zh="有多个自变量时，偏导数只让其中一个变化，其余保持不变。",
    inherit=False,
    given=[r"x \in \mathbb{R}^2"],
    where=[SURFACE],
    chain=[
        r"\frac{\partial y}{\partial x_1}",
        step("= 2 x_1 x_2", en="$x_2$ is a constant factor.", zh="把 $x_2$ 看作常数因子。"),
    ],
    slips=[slip("2 x_1", en="The factor that is held still is dropped.", zh="把保持不变的因子丢掉了。")],
    numbers={"x": [3, 5]},
)
listed = calculus.formula(
    en="The gradient is the column of all the partial derivatives.",
    zh="梯度是所有偏导数排成的列向量。",
    inherit=False,
    given=[r"x \in \mathbb{R}^2"],
    where=[SURFACE],
    chain=[
        r"\nabla_x y",
        step(
            r"= \begin{pmatrix} 2 x_1 x_2 \\ x_1^2 \end{pmatrix}",
            en="Differentiate by each entry in turn.",
            zh="依次对每个分量求偏导数。",
        ),
    ],
    numbers={"x": [3, 5]},
)
calculus.formula(
    en="An indefinite integral undoes a derivative.",
    zh="不定积分是求导的逆运算。",
    inherit=False,
    chain=[
        r"\int 3 x^2 \, dx",
        step(
            "= x^3 + C",
            en="$x^3$ has this derivative, and so has $x^3$ plus any constant.",
            zh="$x^3$ 的导数正是被积函数，再加上任意常数也是如此。",
        ),
    ],
)
area = calculus.formula(
    en="A definite integral is the signed area under the curve, between $a$ and $b$.",
    zh="定积分是曲线下方从 $a$ 到 $b$ 的带符号的面积。",
    inherit=False,
    given=["a < b"],
    chain=[
        r"\int_a^b 3 x^2 \, dx",
        step(
            "= b^3 - a^3",
            en="The area grows at the rate of the height, so it is the change in the indefinite integral.",
            zh="面积增长的速率等于曲线的高度，所以它等于原函数在两端的值之差。",
        ),
    ],
    slips=[slip("3 b^2 - 3 a^2", en="The ends are put into the curve itself.", zh="把上下限代入了被积函数。")],
    numbers={"a": 1, "b": 2},
)
calculus.formula(
    en="A density gives chances as areas. On $[0, 1]$ this curve is a density, although it rises to 3.",
    zh="概率密度用面积来表示概率。这条曲线在 $[0, 1]$ 上就是一个概率密度，尽管它的值最高可达 3。",
    inherit=False,
    chain=[r"\int_0^1 3 x^2 \, dx", step("= 1", en="Put in 0 and 1 for the ends.", zh="上下限取 1 和 0。")],
)


@calculus.by_running(en="Nudge $x$, and watch its cube.", zh="微调 $x$，观察它的立方。", x=(-2, 0.5, 3))
def nudged_cube(x: float) -> Case:
    return Case(gradient(lambda at: at**3, x))


@partial.by_running(en="Nudge the first input alone.", zh="只微调第一个自变量。", value="first")
@listed.by_running(en="Nudge each input in turn.", zh="依次微调每个自变量。", value="slopes")
def nudged_surface() -> Iterator[Case]:
    for x in product((-2, 0.5, 3), (-1, 5)):
        slopes = gradient(lambda at: at[0] ** 2 * at[1], x)
        yield Case(first=slopes[0], slopes=slopes, x=x)


@area.by_running(en="Add up thin strips.", zh="把许多细条的面积加起来。", a=(-2, 0.5), b=(1.5, 3))
def thin_strips(a: float, b: float) -> Case:
    edges, width = np.linspace(a, b, 10_000, endpoint=False, retstep=True)
    return Case((3 * (edges + width / 2) ** 2 * width).sum())


functions = Claim(
    "notation.functions",
    en="Logarithms, sums, products and indicators",
    zh="对数、连加、连乘与指示函数",
    question=(
        r"$\sum$ adds and $\prod$ multiplies, $\exp$ undoes the natural logarithm, and $\mathbb{I}$ is 1 or 0 as its "
        "condition holds or not. How do they work together?",
        r"$\sum$ 表示连加，$\prod$ 表示连乘，$\exp$ 是自然对数的反函数，$\mathbb{I}$ 在条件成立时取 1，否则取 0。"
        "它们怎样配合使用？",
    ),
    says=(
        "A logarithm turns a product into a sum, which is why likelihoods are taken in logarithms.",
        "对数把连乘变成连加，这正是似然函数常取对数的原因。",
    ),
    source=SYMBOLS,
    keywords=[
        ("logarithm", "对数"),
        ("exponential", "指数函数"),
        ("indicator function", "指示函数"),
        ("product", "连乘"),
    ],
    given=["x_i > 0"],
    chain=[
        r"\ln \prod_{i=1}^{n} x_i",
        step(
            r"= \ln \prod_{i=1}^{n} \exp(\ln x_i)",
            en="The exponential undoes the logarithm.",
            zh="指数函数与对数互为反函数。",
        ),
        step(
            r"= \ln \exp\left(\sum_{i=1}^{n} \ln x_i\right)",
            en="When powers are multiplied, their exponents add.",
            zh="同底数的幂相乘，指数相加。",
        ),
        step(r"= \sum_{i=1}^{n} \ln x_i", en="The logarithm undoes the exponential.", zh="再用一次反函数关系。"),
    ],
    slips=[
        slip(r"\ln \sum_{i=1}^{n} x_i", en="The sum is left inside the logarithm.", zh="把连加写在了对数里面。"),
    ],
    numbers={"x": [2, Fraction(1, 2), 3]},
)
functions.concludes(functions)
functions.formula(
    en="The mean of an indicator is the chance of its condition, which is why an error rate is a mean of indicators.",
    zh="指示函数的期望就是条件成立的概率，所以错误率可以写成指示函数的平均值。",
    inherit=False,
    chain=[
        r"\mathbb{E}[\mathbb{I}(X > t)]",
        step(
            r"= 1 \cdot P(X > t) + 0 \cdot P(X \le t)",
            en="Weigh its two values by their chances.",
            zh="按概率对它的两个取值加权。",
        ),
        step("= P(X > t)", en="Only the 1 counts.", zh="只有取 1 的一项起作用。"),
    ],
)


@functions.by_enumeration(
    en="Multiply exactly, and then take one logarithm.", zh="先精确地连乘，再取一次对数。", n=(1, 2, 3)
)
def multiplied(n: int) -> Iterator[Case]:
    return (Case(log(prod(x)), x=x) for x in product((Fraction(1, 3), Fraction(2), Fraction(5)), repeat=n))
