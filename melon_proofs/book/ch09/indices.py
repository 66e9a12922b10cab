"""Indices that score a clustering against a reference."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.book.ch02.splitting import partitions
from melon_proofs.book.ch09.pairs import fowlkes_mallows, jaccard, pair_counts, rand, together
from melon_proofs.claims import Case, Claim, Source, definition, in_prose, slip, step

PAIRS = r"\sum_{j=1}^{m} \sum_{i=1}^{j-1} "
COUNTS = r"a, b, c, d \ge 0"
JC, FMI, RI = r"\frac{a}{a+b+c}", r"\sqrt{\frac{a}{a+b} \cdot \frac{a}{a+c}}", r"\frac{2(a+d)}{m(m-1)}"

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
    source=Source(section="9.2"),
    keywords=[
        ("external index", "外部指标"),
        ("Jaccard coefficient", "Jaccard 系数"),
        ("Fowlkes–Mallows index", "FM 指数"),
        ("Rand index", "Rand 指数"),
        "FMI",
    ],
    opening=[
        definition(
            r"a = |SS|, \quad SS = \{(x_i, x_j) \mid \lambda_i = \lambda_j, \lambda_i^* = \lambda_j^*, i < j\} "
            r"\tag{9.1}",
            en=r"Sample $i$ is in cluster $\lambda_i$ of the first partition, and $\lambda_i^*$ of the second, the "
            r"reference. These pairs are together in both.",
            zh=r"样本 $i$ 在第一个划分中属于簇 $\lambda_i$，在第二个划分（参考模型）中属于簇 $\lambda_i^*$。"
            r"在两个划分中都同簇的样本对：",
        ),
        definition(
            r"b = |SD|, \quad SD = \{(x_i, x_j) \mid \lambda_i = \lambda_j, \lambda_i^* \ne \lambda_j^*, i < j\} "
            r"\tag{9.2}",
            en=r"These are together only in the first.",
            zh=r"只在第一个划分中同簇的样本对：",
        ),
        definition(
            r"c = |DS|, \quad DS = \{(x_i, x_j) \mid \lambda_i \ne \lambda_j, \lambda_i^* = \lambda_j^*, i < j\} "
            r"\tag{9.3}",
            en=r"These are together only in the reference.",
            zh=r"只在参考模型中同簇的样本对：",
        ),
        definition(
            r"d = |DD|, \quad DD = \{(x_i, x_j) \mid \lambda_i \ne \lambda_j, \lambda_i^* \ne \lambda_j^*, i < j\} "
            r"\tag{9.4}",
            en=r"These are apart in both.",
            zh=r"在两个划分中都不同簇的样本对：",
        ),
    ],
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
    where=[r"\mathrm{JC} = " + JC + r" \tag{9.5}"],
    chain=[
        "0",
        step(r"\le \mathrm{JC}", **NOT_NEGATIVE),
        step(r"\le 1", en="The top is a part of the bottom.", zh="分子是分母的一部分。"),
    ],
    numbers={"a": 1, "b": 1, "c": 2},
)
fmi = counts.formula(
    en="The Fowlkes–Mallows index. Of the pairs that one partition joins, take the share that the other confirms. That "
    "can be done both ways round, and the index is the geometric mean of the two shares.",
    zh="FM 指数：在一个划分的同簇样本对中，求被另一个划分确认的比例。交换两个划分又得一个比例，再取两者的几何平均。",
    inherit=False,
    given=[r"a, b, c \ge 0", "a + b > 0", "a + c > 0"],
    where=[r"\mathrm{FMI} = " + FMI + r" \tag{9.6}"],
    chain=[
        "0",
        step(r"\le \mathrm{FMI}", **NOT_NEGATIVE),
        step(r"\le 1", en="Each share is at most 1.", zh="两个比例都不超过 1。"),
    ],
    numbers={"a": 1, "b": 1, "c": 2},
)
in_range = in_prose(
    r"0 \le \mathrm{JC}, \mathrm{FMI}, \mathrm{RI} \le 1",
    en="So all three lie between 0 and 1 where they are defined, and the larger they are, the closer the partitions.",
    zh="所以三个指标只要有定义，就都在 0 和 1 之间；值越大，两个划分越接近。",
)
ri = counts.formula(
    en="The Rand index: the share of all pairs on which the partitions agree.",
    zh="Rand 指数：两个划分判断一致的样本对占全部样本对的比例。",
    inherit=False,
    given=[COUNTS, r"m \ge 2", r"a + b + c + d = \frac{m(m-1)}{2}"],
    where=[r"\mathrm{RI} = " + RI + r" \tag{9.7}"],
    closing=[in_range],
    chain=[
        "0",
        step(r"\le \mathrm{RI}", **NOT_NEGATIVE),
        step(r"= \frac{a+d}{a+b+c+d}", en="Use the total found above.", zh="代入上面求得的总数。"),
        step(r"\le 1", en="The top is a part of the bottom.", zh="分子是分母的一部分。"),
    ],
    numbers={**EXAMPLE, "m": 4},
)
counts.concludes(in_range)


@jc.by_enumeration(
    en="Intersect and unite the sets of pairs.",
    zh="对样本对的集合求交集与并集。",
    measures=JC,
    value="shared",
    m=[3, 4],
)
@fmi.by_enumeration(
    en="See how many of each partition's pairs the other confirms.",
    zh="看每个划分的同簇样本对有多少得到另一个划分的确认。",
    measures=FMI,
    value="confirmed",
    m=[3, 4],
)
@ri.by_enumeration(
    en="Ask both partitions about every pair.", zh="逐对比较两个划分的判断。", measures=RI, value="agreed", m=[3, 4]
)
def indices(m: int) -> Iterator[Case]:
    for u, v in product(filter(together, clusterings(m)), repeat=2):
        yield Case(
            shared=jaccard(u, v),
            confirmed=fowlkes_mallows(u, v),
            agreed=rand(u, v),
            **dict[str, Any](pair_counts(u, v)),
        )
