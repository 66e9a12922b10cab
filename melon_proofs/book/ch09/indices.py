"""Indices that score a clustering."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from typing import Any

import numpy as np

from melon_proofs.book.ch02.splitting import partitions
from melon_proofs.book.ch09.pairs import fowlkes_mallows, jaccard, pair_counts, rand, together
from melon_proofs.claims import Case, Claim, Source, slip, step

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
