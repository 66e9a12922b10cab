"""Infinite classes: the growth function, the VC dimension, and Sauer's lemma."""

from collections.abc import Iterator
from itertools import combinations, compress, product
from typing import Any

import numpy as np

from melon_proofs.book.ch12.concentration import SIZE
from melon_proofs.book.ch12.labellings import Labelling, by_half_planes, by_intervals, has_three_in_line, vc_dimension
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, in_prose, slip, step, sweep

VC, GROWTH = ("VC dimension", "VC 维"), ("growth function", "增长函数")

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
    source=Source(section="12.4"),
    keywords=[VC, GROWTH, ("shattering", "打散"), ("dichotomy", "对分")],
    opening=[
        definition(
            r"\Pi_{\mathcal{H}}(m) = \max_{\{x_1, \dots, x_m\} \subseteq \mathcal{X}} "
            r"\left|\{(h(x_1), \dots, h(x_m)) \mid h \in \mathcal{H}\}\right| \tag{12.21}",
            en="The growth function counts the labellings that the class gives to $m$ points, where these are best "
            "placed.",
            zh="增长函数是假设空间能赋予 $m$ 个示例的标记结果数，示例的位置取最有利的一种。",
        ),
        definition(
            r"\mathrm{VC}(\mathcal{H}) = \max\{m : \Pi_{\mathcal{H}}(m) = 2^m\} \tag{12.23}",
            en="With two labels there are $2^m$ labellings in all. One set of $m$ points that gets them all is enough.",
            zh="二分类时总共有 $2^m$ 种标记结果。只要存在一组 $m$ 个示例能实现全部结果即可，不要求每一组都能。",
        ),
    ],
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
    closing=[
        in_prose(
            r"\mathrm{VC}(\mathcal{H}_{[a, b]}) = 2, \qquad \mathrm{VC}(\mathcal{H}_{w, b}) = 3",
            en="So for the intervals $[a, b]$, and for the half-planes $w^T x + b > 0$:",
            zh="综上，对区间 $[a, b]$ 和半平面 $w^T x + b > 0$，分别有：",
        )
    ],
)
intervals.concludes(four.closing[0])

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
LABELLINGS = r"\Pi_{\mathcal{H}}(m)"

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
        "No more than there are subsets of at most $d$ points. For $m = 1$ the bound is 1 if $d = 0$, and else 2, "
        "which is right. The next three statements are the step of the induction on $m$. The lemma itself is tested on "
        "all 255 classes on three points, and on classes that meet the bound.",
        "不超过至多含 $d$ 个点的子集的个数。$m = 1$ 时，上界在 $d = 0$ 时为 1，否则为 2，结论成立。"
        "随后三条是对 $m$ 的归纳步骤。引理本身在三个点上的全部 255 个假设空间，以及恰好取到上界的假设空间上作了检验。",
    ),
    source=Source(section="12.4"),
    keywords=[("Sauer's lemma", "Sauer 引理"), VC, GROWTH],
    given=[SIZE, r"d \in \mathbb{N}"],
    quantity=LABELLINGS,
    chain=[r"\le " + SUBSETS + r" \tag{12.24}"],
    slips=[
        slip("2^d", en="That counts the labellings of the shattered points only.", zh="这只数了被打散的那些点的标记。")
    ],
    numbers={"m": 4, "d": 2},
)
sauer.concludes(sauer)
splits = sauer.fact(
    en="Drop the last point of $D$, which leaves $D'$. Each labelling of $D'$ came from one labelling of $D$, or from "
    r"two. Those that came from two form $\mathcal{H}_{D'|D}$, so "
    r"$|\mathcal{H}_{|D}| = |\mathcal{H}_{|D'}| + |\mathcal{H}_{D'|D}|$. The first part has dimension at most $d$. The "
    r"second has at most $d - 1$: whatever it shatters, $\mathcal{H}$ shatters together with the last point.",
    zh="从 $D$ 中去掉最后一个示例，得到 $D'$。$D'$ 上的每种标记结果，来自 $D$ 上的一种或两种结果；"
    r"来自两种的那些构成 $\mathcal{H}_{D'|D}$，所以 $|\mathcal{H}_{|D}| = |\mathcal{H}_{|D'}| + |\mathcal{H}_{D'|D}|$。"
    "前一部分的 VC 维至多为 $d$；后一部分至多为 $d - 1$，因为它能打散的集合添上最后一个示例后，"
    r"仍能被 $\mathcal{H}$ 打散。",
    always=lambda count, shorter, twice, d, d_shorter, d_twice: count == shorter + twice and d_shorter <= d > d_twice,
)
sauer.formula(
    en="Both parts are on $m - 1$ points, so the lemma holds for them. Their bounds add up.",
    zh="两部分都只涉及 $m - 1$ 个示例，可以使用归纳假设。把两个上界相加。",
    given=[r"1 \le d < m"],
    chain=[
        r"\sum_{i=0}^{d} \binom{m-1}{i} + \sum_{i=0}^{d-1} \binom{m-1}{i}",
        step(
            r"= 1 + \sum_{i=1}^{d} \left(\binom{m-1}{i} + \binom{m-1}{i-1}\right)",
            en="Set the first term aside, and shift the index of the second sum by one.",
            zh="把第一项单独写出，并把第二个和式的下标平移一位。",
        ),
        step("= " + SUBSETS, en="Pascal's rule, which is shown next.", zh="利用下一条的组合恒等式。"),
    ],
    slips=[
        slip(
            r"\sum_{i=0}^{d} \binom{m-1}{i} + \sum_{i=0}^{d+1} \binom{m-1}{i} = " + SUBSETS,
            en="The second sum runs to $d + 1$, as it does in pumpkin-book.",
            zh="像南瓜书那样，把第二个和式的上限写成了 $d + 1$。",
        )
    ],
    numbers={"m": 4, "d": 2},
)
sauer.formula(
    en="Pascal's rule: a subset of $i$ points lacks the last point or holds it.",
    zh="组合恒等式：含 $i$ 个示例的子集，要么不含最后一个示例，要么含有它。",
    inherit=False,
    given=[r"m, i \in \mathbb{N}^+", "i < m"],
    chain=[
        r"\binom{m-1}{i} + \binom{m-1}{i-1}",
        step(
            r"= \frac{(m-1)!}{(m-1-i)! \, i!} + \frac{(m-1)!}{(m-i)! \, (i-1)!}",
            en="Write both with factorials.",
            zh="把两项都写成阶乘。",
        ),
        step(
            r"= \frac{(m-1)! \, ((m - i) + i)}{(m-i)! \, i!}",
            en="Extend the first fraction by $m - i$, and the second by $i$.",
            zh="通分：第一项上下同乘 $m - i$，第二项上下同乘 $i$。",
        ),
        step(r"= \binom{m}{i}", en="The numerator is $m!$.", zh="分子就是 $m!$。"),
    ],
    numbers={"m": 4, "i": 2},
)
polynomial = sauer.formula(
    en="So the growth is polynomial in $m$, and not exponential (corollary 12.2).",
    zh="所以增长函数是 $m$ 的多项式量级，而不是指数量级（推论 12.2）。",
    inherit=False,
    given=[r"m, d \in \mathbb{N}^+", r"d \le m"],
    quantity=LABELLINGS,
    chain=[
        r"\le " + SUBSETS,
        step(
            r"\le \left(\frac{m}{d}\right)^d \sum_{i=0}^{d} \binom{m}{i} \left(\frac{d}{m}\right)^i",
            en="Each term is multiplied by $(m/d)^{d-i}$, which is at least 1.",
            zh="每一项乘以 $(m/d)^{d-i}$，它不小于 1。",
        ),
        step(
            r"\le \left(\frac{m}{d}\right)^d \sum_{i=0}^{m} \binom{m}{i} \left(\frac{d}{m}\right)^i",
            en="Add the missing terms, which are positive.",
            zh="补上缺少的各项，它们都是正的。",
        ),
        step(
            r"= \left(\frac{m}{d}\right)^d \left(1 + \frac{d}{m}\right)^m",
            en="The binomial theorem.",
            zh="二项式定理。",
        ),
        step(
            r"\le " + POLYNOMIAL + r" \tag{12.28}",
            en=r"Use $1 + x \le e^x$ with $x = d/m$, so that the last factor is at most $e^d$.",
            zh=r"在 $1 + x \le e^x$ 中取 $x = d/m$，可知最后一个因子不超过 $e^d$。",
        ),
    ],
    slips=[slip(r"\left(\frac{m}{d}\right)^d", en="The factor $e$ is lost.", zh="丢了因子 $e$。")],
    numbers={"m": 4, "d": 2},
)


def classes_on_three_points() -> Iterator[set[Labelling]]:
    choices = list(product((False, True), repeat=8))[1:]
    return (set(compress(product((0, 1), repeat=3), chosen)) for chosen in choices)


@sauer.by_enumeration(en="Find the dimension of every class on three points.", zh="求出三个点上每个假设空间的 VC 维。")
def every_class() -> Iterator[Case]:
    return (Case(len(labellings), m=3, d=vc_dimension(labellings)) for labellings in classes_on_three_points())


@splits.by_enumeration(
    en="Split every class on three points. An empty part counts as of dimension −1.",
    zh="对三个点上的每个假设空间作这样的拆分。空的部分，VC 维记为 −1。",
)
def last_point_dropped() -> Iterator[Case]:
    for labellings in classes_on_three_points():
        shorter = {labels[:-1] for labels in labellings}
        twice = {labels for labels in shorter if {(*labels, 0), (*labels, 1)} <= labellings}
        yield Case(
            count=len(labellings),
            shorter=len(shorter),
            twice=len(twice),
            d=vc_dimension(labellings),
            d_shorter=vc_dimension(shorter),
            d_twice=vc_dimension(twice) if twice else -1,
        )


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
