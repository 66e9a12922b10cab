"""Indices that score a clustering with no reference."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, product
from statistics import mean

import numpy as np

from melon_proofs.book.ch09.melons import distances
from melon_proofs.claims import Case, Claim, Source, definition, erratum, slip, step

PER_PAIR = r"\frac{2}{n (n - 1)} \sum_{1 \le i < j \le n} "
AVERAGE = PER_PAIR + r"\mathrm{dist}_{ij}"

internal = Claim(
    "ch09.internal-indices",
    en="The Davies–Bouldin and Dunn indices",
    zh="DB 指数与 Dunn 指数",
    question=(
        "With no reference at hand, a good clustering is one whose clusters are tight and far apart. How is that put "
        "into one number?",
        "没有参考模型时，好的聚类应当簇内紧密、簇间疏远。怎样用一个数来衡量？",
    ),
    says=(
        r"A cluster $C$ has $n$ points, with the distances $\mathrm{dist}_{ij}$. The first line is its spread "
        r"$\operatorname{avg}(C)$. That is a mean over pairs, so it is at most the diameter $M$, the greatest of the "
        r"distances.",
        r"设簇 $C$ 有 $n$ 个样本，两两距离为 $\mathrm{dist}_{ij}$。第一行是簇内平均距离 $\operatorname{avg}(C)$。"
        r"它是对所有样本对求平均，所以不超过簇的直径 $M$，即其中最大的距离。",
    ),
    source=Source(section="9.2"),
    errata=[
        erratum(
            "pumpkin-book",
            printed=(
                r"The denominator is $d_{\mathrm{cen}}(\mu_i, \mu_j)$.",
                r"分母写作 $d_{\mathrm{cen}}(\mu_i, \mu_j)$。",
            ),
            correct=(
                r"From printing 25 it is $d_{\mathrm{cen}}(C_i, C_j)$.",
                r"自第 25 次印刷起改为 $d_{\mathrm{cen}}(C_i, C_j)$。",
            ),
            at="9.12",
        )
    ],
    keywords=[("internal index", "内部指标"), ("Davies–Bouldin index", "DB 指数"), "DBI", ("Dunn index", "Dunn 指数")],
    given=[r"n \in \mathbb{N}", r"n \ge 2", r"\mathrm{dist}_{ij} \le M"],
    chain=[
        AVERAGE + r" \tag{9.8}",
        step(r"\le " + PER_PAIR + "M", en="Raise each distance to the greatest.", zh="把每个距离都放大到最大值。"),
        step(
            "= M",
            en="There are $n (n - 1) / 2$ pairs, and the factor in front is 1 over that.",
            zh="样本对共有 $n (n - 1) / 2$ 个，前面的系数正是它的倒数。",
        ),
    ],
    numbers={"dist": [[0, 1, 5], [1, 0, 4], [5, 4, 0]], "M": 5},
)


@internal.by_running(
    en="Average over the pairs of random points.", zh="对随机样本的所有样本对求平均。", measures=AVERAGE, n=[2, 3, 5]
)
@internal.by_running(en="A cluster of two points meets the bound.", zh="只有两个样本的簇恰好取到上界。", n=[2, 4])
def random_cluster(n: int, rng: np.random.Generator) -> Case:
    points = rng.normal(size=(n, 2))
    gaps = [float(np.linalg.norm(x - y)) for x, y in combinations(points, 2)]
    return Case(mean(gaps), dist=distances(points, points), M=distances(points, points).max(), tight=n == 2)


CLUSTERS = [[Fraction(x) for x in cluster] for cluster in ((0, 1, 5), (10, 12))]

scores = internal.fact(
    opening=[
        definition(
            r"\mathrm{DBI} = \frac{1}{k} \sum_{i=1}^{k} \max_{j \ne i} "
            r"\frac{\operatorname{avg}(C_i) + \operatorname{avg}(C_j)}{d_{\mathrm{cen}}(C_i, C_j)} \tag{9.12}",
            en=r"Each of the $k$ clusters is set against its worst rival: their spreads over the distance "
            r"$d_{\mathrm{cen}}$ between their means. Smaller is better.",
            zh=r"对 $k$ 个簇中的每一个，找出与它最难区分的簇，用两簇的平均距离之和除以中心间的距离 $d_{\mathrm{cen}}$。"
            r"这个指数越小越好。",
        ),
        definition(
            r"\mathrm{DI} = \min_{1 \le i \le k} \min_{j \ne i} "
            r"\frac{d_{\min}(C_i, C_j)}{\max_{1 \le l \le k} \operatorname{diam}(C_l)} \tag{9.13}",
            en="The Dunn index is the least distance between points of different clusters, over the greatest diameter. "
            "Larger is better.",
            zh="Dunn 指数是不同簇的样本之间的最近距离除以最大的簇直径，越大越好。",
        ),
    ],
    en="On a line, take the clusters {0, 1, 5} and {10, 12}. Their spreads are $10/3$ and 2, their means are 9 apart, "
    "and their nearest points 5.",
    zh="在直线上取两个簇 {0, 1, 5} 和 {10, 12}。簇内平均距离分别是 $10/3$ 和 2，中心相距 9，最近的两个样本相距 5。",
    expected={"DBI": Fraction(16, 27), "DI": 1},
    slips=[
        slip(
            {"DBI": Fraction(1, 3)},
            en="The spread is taken as the mean distance to the centre. That is what scikit-learn uses, and not the "
            "book.",
            zh="把簇的分散程度取成了到簇中心的平均距离。这是 scikit-learn 的定义，与书中不同。",
        )
    ],
)
internal.concludes(scores)


def gaps_within(cluster: Sequence[Fraction]) -> list[Fraction]:
    return [abs(x - y) for x, y in combinations(cluster, 2)]


@scores.by_enumeration(en="Measure every pair of the five points.", zh="测量五个点两两之间的距离。")
def two_clusters() -> dict[str, Fraction]:
    first, second = CLUSTERS
    spreads = mean(gaps_within(first)) + mean(gaps_within(second))
    nearest = min(abs(x - y) for x, y in product(first, second))
    return {
        "DBI": spreads / abs(mean(first) - mean(second)),
        "DI": nearest / max(gaps_within(first) + gaps_within(second)),
    }
