"""Measuring a clustering, and measuring a distance."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from typing import Any

import numpy as np

from melon_proofs.book.ch02.splitting import partitions
from melon_proofs.book.ch09.pairs import fowlkes_mallows, jaccard, pair_counts, rand, together
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step

PAIRS = r"\sum_{j=1}^{m} \sum_{i=1}^{j-1} "
COUNTS = r"a, b, c, d \ge 0"
JC, FMI, RI = r"\frac{a}{a+b+c}", r"\frac{a}{\sqrt{(a+b)(a+c)}}", r"\frac{2(a+d)}{m(m-1)}"

counts = Claim(
    "ch09.pair-counts",
    en="Comparing two clusterings pair by pair",
    zh="按样本对比较两个聚类结果",
    question=(
        "Cluster names are arbitrary, so two partitions are compared by pairs of points. Both join $a$ pairs, "
        "and both part $d$. The first alone joins $b$, and the second alone $c$. Why do the indices built from "
        "these counts lie between 0 and 1?",
        "簇的名称是任意的，所以要按样本对来比较两个划分：$a$ 对在两个划分中都同簇，$b$ 对只在第一个中同簇，"
        "$c$ 对只在第二个中同簇，$d$ 对都不同簇。由这些计数构成的指标为什么都在 0 和 1 之间？",
    ),
    says=(
        "Let $s_{ij}$ be 1 if the first partition puts $i$ and $j$ together, and 0 if not. Let $t_{ij}$ say the same "
        "of the second. The four terms count $a$, $b$, $c$ and $d$.",
        "第一个划分把 $i$ 和 $j$ 分在同一簇时记 $s_{ij}$ 为 1，否则为 0；$t_{ij}$ 对第二个划分同样定义。"
        "下式的四项分别数出 $a$、$b$、$c$、$d$。",
    ),
    source=Source(section="9.2", equations="9.1-9.7"),
    given=[r"m \in \mathbb{N}", r"m \ge 2", r"s_{ij} \in \{0, 1\}", r"t_{ij} \in \{0, 1\}"],
    chain=[
        PAIRS + r"\left(s_{ij} t_{ij} + s_{ij} (1 - t_{ij}) + (1 - s_{ij}) t_{ij} + (1 - s_{ij}) (1 - t_{ij})\right)",
        step("= " + PAIRS + "1", en="Each pair is of exactly one kind.", zh="每个样本对恰好属于其中一种。"),
        step(
            r"= \sum_{j=1}^{m} (j - 1)",
            en="Point $j$ has $j - 1$ points before it.",
            zh="第 $j$ 个点之前有 $j - 1$ 个点。",
        ),
        step(r"= \frac{m(m-1)}{2}", en="Add up the arithmetic series.", zh="等差数列求和。"),
    ],
    slips=[slip("m(m-1)", en="Each pair is counted in both orders.", zh="每个样本对按两种顺序各数了一次。")],
)


def clusterings(m: int) -> list[tuple[int, ...]]:
    """Each partition once, as the number of every point's cluster."""
    numbered = ({point: label for label, part in enumerate(parts) for point in part} for parts in partitions(m))
    return [tuple(labels[point] for point in range(m)) for labels in numbered]


@counts.by_enumeration(
    en="Sort the pairs of any two partitions into the four kinds.", zh="对任意两个划分，把样本对归入四类。", m=[2, 3, 4]
)
def all_kinds(m: int) -> Iterator[Case]:
    for u, v in product(clusterings(m), repeat=2):
        yield Case(sum(pair_counts(u, v).values()), s=np.equal.outer(u, u) * 1, t=np.equal.outer(v, v) * 1)


NOT_NEGATIVE = {"en": "No count is negative.", "zh": "各个计数都非负。"}
EXAMPLE = {"a": 1, "b": 1, "c": 2, "d": 2}
jc = counts.formula(
    en="The Jaccard coefficient: of the pairs that either partition joins, the share that both do.",
    zh="Jaccard 系数：在至少一个划分中同簇的样本对里，两个划分都同簇的所占比例。",
    inherit=False,
    given=[r"a, b, c \ge 0", "a + b + c > 0"],
    chain=[
        "0",
        step(r"\le " + JC, **NOT_NEGATIVE),
        step(r"\le 1", en="The top is a part of the bottom.", zh="分子是分母的一部分。"),
    ],
    numbers={"a": 1, "b": 1, "c": 2},
)
fmi = counts.formula(
    en="The Fowlkes–Mallows index.",
    zh="FM 指数。",
    inherit=False,
    given=[r"a, b, c \ge 0", "a + b > 0", "a + c > 0"],
    chain=[
        "0",
        step(r"\le " + FMI, **NOT_NEGATIVE),
        step(r"\le 1", en="Each bracket is at least $a$.", zh="每个括号都不小于 $a$。"),
    ],
    numbers={"a": 1, "b": 1, "c": 2},
)
ri = counts.formula(
    en="The Rand index: the share of all pairs on which the partitions agree.",
    zh="Rand 指数：两个划分判断一致的样本对占全部样本对的比例。",
    inherit=False,
    given=[COUNTS, r"m \ge 2", r"a + b + c + d = \frac{m(m-1)}{2}"],
    chain=[
        "0",
        step(r"\le " + RI, **NOT_NEGATIVE),
        step(r"= \frac{a+d}{a+b+c+d}", en="Use the total found above.", zh="代入上面求得的总数。"),
        step(r"\le 1", en="The top is a part of the bottom.", zh="分子是分母的一部分。"),
    ],
    numbers={**EXAMPLE, "m": 4},
)


@jc.by_enumeration(
    en="Intersect and unite the sets of pairs.", zh="对样本对的集合求交集与并集。", measures=JC, value="JC", m=[3, 4]
)
@fmi.by_enumeration(
    en="See how many of each partition's pairs the other confirms.",
    zh="看每个划分的同簇样本对有多少得到另一个划分的确认。",
    measures=FMI,
    value="FMI",
    m=[3, 4],
)
@ri.by_enumeration(
    en="Ask both partitions about every pair.", zh="逐对比较两个划分的判断。", measures=RI, value="RI", m=[3, 4]
)
def indices(m: int) -> Iterator[Case]:
    for u, v in product(filter(together, clusterings(m)), repeat=2):
        yield Case(JC=jaccard(u, v), FMI=fowlkes_mallows(u, v), RI=rand(u, v), **dict[str, Any](pair_counts(u, v)))


spread = counts.fact(
    en="A trap in the Davies–Bouldin index: the book's spread of a cluster is the mean distance between its points. "
    "For the points 0, 1 and 5 that is $10/3$.",
    zh="DB 指数有一个陷阱：书中簇的分散程度是簇内样本两两距离的平均值。对 0、1、5 三个点，它是 $10/3$。",
    expected=Fraction(10, 3),
    slips=[
        slip(
            2,
            en="That is the mean distance to the centre, which scikit-learn uses.",
            zh="这是到簇中心的平均距离，即 scikit-learn 采用的定义。",
        )
    ],
)


@spread.by_enumeration(en="Average over the three pairs.", zh="对三个样本对求平均。")
def mean_gap() -> Fraction:
    gaps = [abs(x - y) for x, y in combinations((0, 1, 5), 2)]
    return Fraction(sum(gaps), len(gaps))


def minkowski(x: Any, y: Any, p: float) -> float:
    return float(np.linalg.norm(np.subtract(x, y), ord=p))


NORM = r"\left(\sum_{u=1}^{n} |z_u|^p\right)^{1/p}"
LARGEST = r"\max_{u=1}^{n} |z_u|"

metric = Claim(
    "ch09.minkowski-metric",
    en="When the Minkowski distance is a metric",
    zh="闵可夫斯基距离何时是度量",
    question=(
        r"The distance $d_p(x, y) = (\sum_u |x_u - y_u|^p)^{1/p}$ is Manhattan's at $p = 1$ and Euclid's at $p = 2$. "
        "For which $p$ is a detour never shorter, and what happens as $p$ grows?",
        r"距离 $d_p(x, y) = (\sum_u |x_u - y_u|^p)^{1/p}$ 在 $p = 1$ 时是曼哈顿距离，在 $p = 2$ 时是欧氏距离。"
        "$p$ 取何值时绕路不会更近？$p$ 不断增大时又会怎样？",
    ),
    says=(
        "Only the triangle inequality needs work. Let the two legs of a detour be $A$ and $B$ times the vectors $a$ "
        "and $b$ of length 1, and put $s = A/(A+B)$. Then the last line is 1, so the direct way, which is $A + B$ "
        "times $s a + (1-s) b$, is no longer than $A + B$.",
        "只有三角不等式需要推导。设绕路的两段分别是长度为 1 的向量 $a$、$b$ 的 $A$ 倍和 $B$ 倍，令 $s = A/(A+B)$。"
        "这时最后一行等于 1，而直达的向量是 $s a + (1-s) b$ 的 $A + B$ 倍，所以其长度不超过 $A + B$。",
    ),
    source=Source(section="9.3", equations="9.14-9.18"),
    given=[r"p \ge 1", r"0 \le s \le 1"],
    chain=[
        r"\sum_{u=1}^{n} |s a_u + (1-s) b_u|^p",
        step(
            r"\le s \sum_{u=1}^{n} |a_u|^p + (1-s) \sum_{u=1}^{n} |b_u|^p",
            en=r"For $p \ge 1$ the function $|t|^p$ is convex. Use that in each coordinate.",
            zh=r"$p \ge 1$ 时函数 $|t|^p$ 是凸的，对每个坐标分别使用凸性。",
        ),
    ],
    numbers={"a": [1, 0], "b": [0, 1], "s": 0.5, "p": 2},
)


@metric.by_running(
    en="Measure a point between two others, and between a point and itself.",
    zh="测量两点之间某点的长度，也包括两点重合的情形。",
    p=[1, 1.5, 2, 3],
)
def between(p: float, rng: np.random.Generator) -> Iterator[Case]:
    for a, other in rng.normal(size=(3, 2, 3)):
        for b, s in ((other, rng.uniform()), (a, rng.uniform()), (other, 0), (other, 1)):
            yield Case(minkowski(b + s * (a - b), 0, p) ** p, a=a, b=b, s=s, tight=b is a or s in (0, 1))


axioms = metric.fact(
    en=r"For $p \ge 1$ it is a metric: symmetric, positive between different points and 0 otherwise, and never "
    "shortened by a detour. This is tested on random triples of points.",
    zh=r"$p \ge 1$ 时它是度量：对称，不同的点之间为正、同一点为 0，且绕路不会更近。这一点在随机的三点组上作了检验。",
    always=lambda xy, yx, xx, xz, zy: xy == yx and xy > xx == 0 and xy <= xz + zy + 1e-12,
)


@axioms.by_running(en="Measure the sides of random triangles.", zh="测量随机三角形的各边。", p=[1, 1.5, 2, 3, 10])
def triangles(p: float, rng: np.random.Generator) -> Iterator[Case]:
    for x, y, z in rng.normal(size=(30, 3, 2)):
        yield Case(
            xy=minkowski(x, y, p),
            yx=minkowski(y, x, p),
            xx=minkowski(x, x, p),
            xz=minkowski(x, z, p),
            zy=minkowski(z, y, p),
        )


squeeze = metric.formula(
    en="Write $z = x - y$. The distance is caught between the largest gap and $n^{1/p}$ times that.",
    zh="记 $z = x - y$。这个距离夹在最大的坐标差与它的 $n^{1/p}$ 倍之间。",
    inherit=False,
    given=[r"p \ge 1"],
    chain=[
        LARGEST,
        step(r"\le " + NORM, en="The sum holds the largest term.", zh="和式中含有最大的那一项。"),
        step(r"\le n^{1/p} " + LARGEST, en="None of the $n$ terms exceeds it.", zh="$n$ 项中没有一项超过它。"),
    ],
    numbers={"z": [3, 4], "p": 2},
)


@squeeze.by_running(en="Measure random vectors.", zh="测量随机向量的长度。", measures=NORM, p=[1, 2.5, 7])
def lengths(p: float, rng: np.random.Generator) -> Iterator[Case]:
    return (Case(minkowski(z, 0, p), z=z) for z in rng.normal(size=(4, 3)))


far = metric.formula(
    en="That factor tends to 1. So the distance tends to the largest gap, the Chebyshev distance.",
    zh="这个因子趋于 1，所以距离趋于最大的坐标差，即切比雪夫距离。",
    inherit=False,
    given=[r"n \ge 1", r"M \ge 0"],
    chain=[
        r"\lim_{p \to \infty} n^{1/p} M",
        step(
            "= M",
            en="The exponent tends to 0. Here $M$ is the largest gap.",
            zh="指数趋于 0。这里 $M$ 是最大的坐标差。",
        ),
    ],
)


@far.by_running(en="Measure at $p = 10^{12}$.", zh="取 $p = 10^{12}$ 测量距离。", n=[2, 5])
def at_a_huge_power(n: int, rng: np.random.Generator) -> Case:
    gaps = abs(rng.normal(size=n))
    return Case(np.exp(np.logaddexp.reduce(1e12 * np.log(gaps)) / 1e12), M=gaps.max())


half = metric.formula(
    en="We add that $p = 1/2$ gives no metric. Going straight from $(0, 0)$ to $(1, 1)$ is longer than "
    "going by $(1, 0)$.",
    zh="我们补充一点：$p = 1/2$ 时它不是度量。从 $(0, 0)$ 直达 $(1, 1)$ 比绕道 $(1, 0)$ 还远。",
    inherit=False,
    chain=[
        r"\left(1^{1/2} + 1^{1/2}\right)^2",
        step("= 4", en="Both coordinates differ by 1.", zh="两个坐标都相差 1。"),
        step("> 1 + 1", en="Each leg of the detour has length 1.", zh="绕路的两段长度都是 1。"),
    ],
    slips=[
        slip(
            r"\le 1 + 1",
            en="The triangle inequality is assumed for every $p > 0$.",
            zh="以为三角不等式对一切 $p > 0$ 都成立。",
        )
    ],
)


@half.by_running(en="Measure the direct way.", zh="测量直达的距离。", measures="4")
def direct_way() -> Case:
    return Case(minkowski((0, 0), (1, 1), 0.5))


@metric.figure(
    en=r"The points at distance 1 from the origin. They enclose a convex set only for $p \ge 1$.",
    zh=r"与原点距离为 1 的点。只有 $p \ge 1$ 时，它们围成的才是凸集。",
)
def unit_circles(canvas: Canvas) -> None:
    angles = np.linspace(0, 2 * np.pi, 97)
    directions = np.c_[np.cos(angles), np.sin(angles)]
    for p, name in ((0.5, "1/2"), (1, "1"), (2, "2"), (np.inf, "∞")):
        canvas.axes.plot(*np.transpose([way / minkowski(way, 0, p) for way in directions]), label=f"p = {name}")
    canvas.axes.set_aspect("equal")
    canvas.axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
