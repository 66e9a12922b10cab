"""Infinite classes: the growth function, the VC dimension and the bound that they give."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, compress, product
from typing import Any

import numpy as np

from melon_proofs.book.ch12.concentration import ACCURACY, RISK, SEARCHED, SIZE, SOLVED
from melon_proofs.book.ch12.labellings import by_half_planes, by_intervals, has_three_in_line, vc_dimension
from melon_proofs.book.ch12.tails import best_chernoff, falls_to, least_value, uniform_gap_chance
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step, sweep

intervals = Claim(
    "ch12.vc-examples",
    en="The VC dimension of intervals and of half-planes",
    zh="区间与半平面的 VC 维",
    question=(
        "A class shatters some points if it can label them in every way. Its VC dimension is the size of the largest "
        "set that it shatters. What is it for closed intervals on a line, and for half-planes?",
        "若假设空间能给一组点打上所有可能的标记，就说它打散了这组点。能被打散的最大点集的大小就是 VC 维。"
        "直线上的闭区间、平面上的半平面，VC 维各是多少？",
    ),
    says=(
        "First, our addition: the growth function of intervals. An interval holds none of $m$ points, or a run of them "
        "from point $i$ to a point at or after it.",
        "先补充一个结果：区间的增长函数。区间要么不含这 $m$ 个点中的任何一个，要么含有从第 $i$ 个点开始的连续一段。",
    ),
    source=Source(section="12.4", equations="12.23"),
    given=[SIZE],
    chain=[
        r"1 + \sum_{i=1}^{m} (m - i + 1)",
        step(r"= 1 + \frac{(m + 1) m}{2}", en="Add the numbers from $m$ down to 1.", zh="把 $m$ 到 1 的整数加起来。"),
    ],
    slips=[
        slip(r"\frac{(m + 1) m}{2}", en="The labelling with no positive point is lost.", zh="漏掉了全为反例的标记。")
    ],
    numbers={"m": 3},
)


@intervals.by_enumeration(
    en="Try the ends in every gap.", zh="把端点放进每一个空隙里试。", m=sweep(range(1, 8), most=60)
)
def interval_labellings(m: int) -> Case:
    return Case(len(by_intervals(m)), visited=(m + 1) ** 2)


two = intervals.fact(
    en="Intervals have VC dimension 2 (example 12.1). Any two points are shattered. Of any three, the outer two cannot "
    "be positive without the middle one.",
    zh="区间的 VC 维是 2（例 12.1）。任意两个点都能被打散；任意三个点中，两端为正而中间为反的标记无法实现。",
    expected={"d": 2, "missing": {(1, 0, 1)}},
    slips=[slip({"d": 3}, en="The first size that fails is given.", zh="答成了第一个不能被打散的大小。")],
)


@two.by_enumeration(en="Label three points in a row.", zh="给排成一行的三个点打标记。")
def three_in_a_row() -> dict[str, Any]:
    return {"d": vc_dimension(by_intervals(3)), "missing": set(product((0, 1), repeat=3)) - by_intervals(3)}


three = intervals.fact(
    en="Half-planes shatter some three points, so their VC dimension is at least 3 (example 12.2).",
    zh="半平面能打散某三个点，所以它的 VC 维至少是 3（例 12.2）。",
    sometimes=lambda count: count == 8,
    slips=[
        slip(
            lambda count: count == 8,
            en="VC dimension 3 means that every three points are shattered.",
            zh="VC 维为 3 意味着任意三个点都能被打散。",
        )
    ],
)
four = intervals.fact(
    en="It is exactly 3, as no four points are shattered. With no three in line they get 14 of the 16 labellings "
    "(our addition), and otherwise fewer. This is tested on every four points of a small grid.",
    zh="VC 维恰好是 3，因为任何四个点都不能被打散。没有三点共线时，16 种标记中能实现 14 种（这是我们的补充），"
    "否则更少。这里对小网格上的每四个点做了检验。",
    always=lambda count, in_line: count < 14 if in_line else count == 14,
)

GRID: dict[str, Any] = {
    "en": "Turn a line through the points of a grid, exactly.",
    "zh": "让直线绕网格上的点转动，精确计算。",
}


@three.by_enumeration(m=[3], **GRID)
@four.by_enumeration(m=[4], **GRID)
def grid_points(m: int, deep: bool) -> Iterator[Case]:
    side = range(4 if deep else 3)
    for points in combinations(product(side, side), m):
        yield Case(points=points, count=len(by_half_planes(points)), in_line=has_three_in_line(points))


@intervals.figure(
    en="Four points form a quadrilateral, or one lies among the others. Either way no line parts these two colours.",
    zh="四个点或者构成凸四边形，或者有一点落在其余三点之间。两种情形下都没有直线能分开图中的两种颜色。",
)
def unseparable(canvas: Canvas) -> None:
    crossed = (canvas.say("the diagonals cross", "对角线相交"), [(0, 0), (2, 2)], [(0, 2), (2, 0)])
    inside = (canvas.say("one lies inside", "一点在内部"), [(0, 0), (2, 0), (1, 2), (0, 0)], [(1, 0.7)])
    for axes, (title, positive, negative) in zip(canvas.figure.subplots(1, 2), (crossed, inside), strict=True):
        axes.plot(*np.array(positive).T, "o:", markersize=10)
        axes.plot(*np.array(negative).T, "s:", markersize=10)
        axes.set(title=title, xticks=[], yticks=[], aspect="equal", xlim=(-0.3, 2.3), ylim=(-0.3, 2.3))


SUBSETS, POLYNOMIAL = r"\sum_{i=0}^{d} \binom{m}{i}", r"\left(\frac{e m}{d}\right)^d"

sauer = Claim(
    "ch12.sauer",
    en="Sauer's lemma",
    zh="Sauer 引理",
    question=(
        "A class has VC dimension $d$, so it cannot label more than $d$ points in every way. How many labellings of "
        "$m$ points can it still give?",
        "假设空间的 VC 维是 $d$，所以多于 $d$ 个点就不能被打散。它对 $m$ 个点最多还能给出多少种标记？",
    ),
    says=(
        "No more than there are subsets of at most $d$ points. The lemma is not proved here. It is tested on all 255 "
        "classes on three points, and on classes that meet the bound.",
        "不超过至多含 $d$ 个点的子集的个数。这里不证明该引理，只在三个点上的全部 255 个假设空间，"
        "以及恰好取到上界的假设空间上检验。",
    ),
    source=Source(section="12.4", equations="12.24, 12.28"),
    given=[SIZE, r"d \in \mathbb{N}"],
    chain=[r"\le " + SUBSETS],
    slips=[
        slip("2^d", en="That counts the labellings of the shattered points only.", zh="这只数了被打散的那些点的标记。")
    ],
    numbers={"m": 4, "d": 2},
)
sauer.formula(
    en="The heart of the induction. Drop the last point. What is left has dimension at most $d$, and the labellings "
    "that occurred with both labels of that point have dimension at most $d - 1$. Their bounds add up.",
    zh="归纳法的关键一步。去掉最后一个点，剩下的标记 VC 维至多为 $d$；其中与该点的两种标记都搭配过的，"
    "VC 维至多为 $d - 1$。两个上界相加。",
    given=[r"1 \le d < m"],
    chain=[
        r"\sum_{i=0}^{d} \binom{m-1}{i} + \sum_{i=0}^{d-1} \binom{m-1}{i}",
        step(
            "= " + SUBSETS,
            en="A subset lacks the last point or holds it.",
            zh="一个子集要么不含最后一个点，要么含有它。",
        ),
    ],
    numbers={"m": 4, "d": 2},
)
polynomial = sauer.formula(
    en="So the growth is polynomial in $m$, and not exponential.",
    zh="所以增长函数是 $m$ 的多项式量级，而不是指数量级。",
    inherit=False,
    given=[r"m, d \in \mathbb{N}^+", r"d \le m"],
    chain=[
        SUBSETS,
        step(
            r"\le \left(\frac{m}{d}\right)^d \sum_{i=0}^{d} \binom{m}{i} \left(\frac{d}{m}\right)^i",
            en="Each term is multiplied by $(m/d)^{d-i}$, which is at least 1.",
            zh="每一项乘以 $(m/d)^{d-i}$，它不小于 1。",
        ),
        step(
            r"\le \left(\frac{m}{d}\right)^d \sum_{i=0}^{m} \binom{m}{i} \left(\frac{d}{m}\right)^i",
            en="Add the missing terms.",
            zh="补上缺少的各项。",
        ),
        step(
            r"= \left(\frac{m}{d}\right)^d \left(1 + \frac{d}{m}\right)^m",
            en="The binomial theorem.",
            zh="二项式定理。",
        ),
        step(r"\le " + POLYNOMIAL, en=r"Use $1 + x \le e^x$.", zh=r"利用 $1 + x \le e^x$。"),
    ],
    slips=[slip(r"\left(\frac{m}{d}\right)^d", en="The factor $e$ is lost.", zh="丢了因子 $e$。")],
    numbers={"m": 4, "d": 2},
)


@sauer.by_enumeration(en="Find the dimension of every class on three points.", zh="求出三个点上每个假设空间的 VC 维。")
def every_class() -> Iterator[Case]:
    for chosen in product((False, True), repeat=8):
        if labellings := list(compress(product((0, 1), repeat=3), chosen)):
            yield Case(len(labellings), m=3, d=vc_dimension(labellings))


SPARSE: dict[str, Any] = {
    "en": "Count the labellings with at most so many positive points.",
    "zh": "数出正例不超过给定个数的所有标记。",
    "m": sweep(range(1, 7), deep=range(1, 9), most=9),
}


@polynomial.by_enumeration(meets=[False], **SPARSE)
@sauer.by_enumeration(meets=[True], **SPARSE)
def few_positives(m: int, meets: bool) -> Iterator[Case]:
    for most in range(1, m + 1):
        labellings = [labels for labels in product((0, 1), repeat=m) if sum(labels) <= most]
        yield Case(len(labellings), tight=meets, d=vc_dimension(labellings))


@polynomial.by_running(
    en=r"Check the constants: any $t \le 1$ in the place of $d/m$ gives the bound $e^{m t} / t^d$. "
    "Search for the best.",
    zh=r"核对常数：把 $d/m$ 换成任何 $t \le 1$，都得到上界 $e^{m t} / t^d$。搜索其中最好的。",
    measures=POLYNOMIAL,
    m=(5, 20),
    d=(2, 3),
)
def best_weight(m: int, d: int) -> Case:
    return Case(np.exp(least_value(lambda t: m * t - d * np.log(t))))


UNIFORM = r"4 G e^{-m \epsilon^2 / 8}"
RADIUS = r"\sqrt{\frac{8 d \ln \frac{2 e m}{d} + 8 \ln \frac{4}{\delta}}{m}}"
MORE_THAN_D = [r"m, d \in \mathbb{N}^+", "d < m", RISK]

bound = Claim(
    "ch12.vc-bound",
    en="The generalisation bound from the VC dimension",
    zh="基于 VC 维的泛化误差界",
    question=(
        "An infinite class has too many hypotheses for a union bound. Can its empirical errors still be trusted, "
        "all at "
        "once? (Pumpkin-book objects that the book states 12.22 for each hypothesis and 12.29 for one side only. Those "
        "forms are weaker than the ones here, but still true.)",
        "无限假设空间里的假设太多，不能直接用联合界。所有假设的经验误差还能同时可信吗？"
        "（南瓜书指出，书中式 12.22 是对单个假设叙述的，式 12.29 只写了一侧。那些形式比这里的弱，但依然成立。）",
    ),
    says=(
        r"Only the labellings of $2 m$ points count, and there are at most $G = \Pi(2 m)$. The chance that some gap "
        r"exceeds $\epsilon$ has this bound. The theorem is not proved here. It is tested on thresholds, with uniform "
        "samples and constant labels, where the exact chance is far smaller.",
        r"起作用的只是 $2 m$ 个点上的标记，至多有 $G = \Pi(2 m)$ 种。存在某个差距超过 $\epsilon$ 的概率有如下上界。"
        "这里不证明该定理，只对阈值假设、均匀分布的样本和恒定的标记做检验，此时精确概率远小于上界。",
    ),
    source=Source(section="12.4", equations="12.22, 12.29"),
    given=[SIZE, ACCURACY, r"G \ge 1"],
    chain=[r"\le " + UNIFORM],
    slips=[
        slip(
            r"e^{-2 m \epsilon^2}",
            en="Hoeffding's bound for one hypothesis and one side is used for the whole class.",
            zh="把单个假设、单侧的 Hoeffding 界用在了整个假设空间上。",
        )
    ],
    numbers={"m": 500, "G": 1001, "epsilon": Fraction(1, 2)},
)
bound.formula(
    en=r"By Sauer's lemma $G$ is at most $(2 e m / d)^d$. This $\epsilon$ then makes the bound $\delta$.",
    zh=r"由 Sauer 引理，$G$ 不超过 $(2 e m / d)^d$。取这样的 $\epsilon$，上界就等于 $\delta$。",
    inherit=False,
    given=MORE_THAN_D,
    where=[r"\epsilon = " + RADIUS],
    chain=[
        r"4 \left(\frac{2 e m}{d}\right)^d e^{-m \epsilon^2 / 8}",
        step(
            r"= 4 \left(\frac{2 e m}{d}\right)^d \exp\left(-d \ln \frac{2 e m}{d} - \ln \frac{4}{\delta}\right)",
            en="The square undoes the root, and $m/8$ cancels.",
            zh="平方与根号抵消，再约去 $m/8$。",
        ),
        step(r"= \delta", en="The exponential undoes the logarithms.", zh="指数与对数抵消。"),
    ],
    slips=[
        slip(
            r"\delta",
            where=[r"\epsilon = \sqrt{\frac{8 d \ln \frac{e m}{d} + 8 \ln \frac{4}{\delta}}{m}}"],
            en="The growth function is taken at $m$ points, and not at $2 m$.",
            zh="增长函数取在了 $m$ 个点上，而不是 $2 m$ 个点上。",
        )
    ],
    numbers={"m": 1000, "d": 1, "delta": Fraction(1, 20)},
)
radius = bound.formula(
    en=r"So with chance at least $1 - \delta$ every gap is at most this, whatever the distribution.",
    zh=r"于是不论分布如何，以至少 $1 - \delta$ 的概率，所有差距都不超过下式。",
    inherit=False,
    given=MORE_THAN_D,
    chain=[r"\le " + RADIUS],
    numbers={"m": 1000, "d": 1, "delta": Fraction(1, 20)},
)


@bound.by_running(
    en="Follow the count of samples below a moving threshold, and add up the paths that stray.",
    zh="让阈值移动，跟踪其下方的样本数，把偏离过大的路径的概率加起来。",
    m=sweep([10, 300], most=2000),
    epsilon=(0.1, 0.5),
)
def thresholds(m: int, epsilon: float) -> Case:
    return Case(uniform_gap_chance(m, epsilon), G=2 * m + 1)


@bound.by_running(measures=UNIFORM, m=(20, 300), epsilon=(0.2, 0.5), G=(7, 41), **SEARCHED)
def swapped_halves(m: int, epsilon: float, G: int) -> Case:
    """A second sample costs a factor 2 and half the gap. Swapping a pair moves the difference by up to 2/m."""
    either_side = 2 * best_chernoff([2 / m] * m, epsilon / 2)
    return Case(2 * G * either_side)


@radius.by_running(
    en=r"For thresholds, try gaps in steps of 0.05 until the exact chance is at most $\delta$.",
    zh=r"对阈值假设，以 0.05 为步长增大差距，直到精确概率不超过 $\delta$。",
    m=(10, 100),
)
def threshold_radius(m: int) -> Case:
    return Case(next(k / 20 for k in range(1, 21) if uniform_gap_chance(m, k / 20) <= 0.05), d=1, delta=0.05)


@radius.by_running(measures=RADIUS, m=(10, 1000), d=(1, 3), delta=(0.01, 0.3), **SOLVED)
def solved_radius(m: int, d: int, delta: float) -> Case:
    return Case(falls_to(delta, lambda epsilon: 4 * (2 * np.e * m / d) ** d * np.exp(-m * epsilon**2 / 8), 20))
