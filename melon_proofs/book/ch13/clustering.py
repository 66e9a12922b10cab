"""k-means on data set 4.0, guided by links or by a few labels."""

from functools import partial
from typing import Any

import numpy as np

from melon_proofs.book.ch09.centres import Round, k_means
from melon_proofs.book.ch09.melons import clusters_of, draw_clusters, melons
from melon_proofs.book.ch13.guided import assign_with_links, assign_with_seeds
from melon_proofs.claims import Canvas, Claim, Source, slip

TOGETHER = np.array([(4, 25), (12, 20), (14, 17)])
APART = np.array([(2, 21), (13, 23), (19, 23)])
ROUND_COLUMNS = (("round", "轮次"), "$C_1$", "$C_2$", "$C_3$")


def linked_rounds() -> list[Round]:
    assign = partial(assign_with_links, must=(TOGETHER - 1).tolist(), cannot=(APART - 1).tolist())
    return k_means(melons(), melons(6, 12, 27), assign)


def seeded_rounds() -> list[Round]:
    centres = np.array([melons(*seeds).mean(axis=0) for seeds in TOGETHER])
    return k_means(melons(), centres, partial(assign_with_seeds, seeds=(TOGETHER - 1).tolist()))


def outcome(rounds: list[Round]) -> dict[str, Any]:
    return {"T": len(rounds), **dict(zip(("C₁", "C₂", "C₃"), clusters_of(rounds[-1].labels), strict=True))}


def round_rows(rounds: list[Round]) -> list[tuple[object, ...]]:
    return [(number, *clusters_of(now.labels)) for number, now in enumerate(rounds, 1)]


linked = Claim(
    "ch13.constrained-kmeans-worked",
    en="k-means with must-links and cannot-links",
    zh="带必连与勿连约束的 k 均值算法",
    question=(
        "In data set 4.0, the pairs (4, 25), (12, 20) and (14, 17) must share a cluster, and (2, 21), (13, 23) and "
        "(19, 23) must not. Where does k-means end from melons 6, 12 and 27?",
        "在西瓜数据集 4.0 中，(4, 25)、(12, 20)、(14, 17) 必须同簇，(2, 21)、(13, 23)、(19, 23) 不能同簇。"
        "以 6、12、27 号瓜为初始中心，k 均值算法最终得到什么？",
    ),
    source=Source(section="13.6"),
    keywords=[
        ("semi-supervised clustering", "半监督聚类"),
        ("constrained k-means", "约束 k 均值"),
        ("must-link", "必连"),
        ("cannot-link", "勿连"),
    ],
)
linked_end = linked.fact(
    en="Each round visits the melons by id, and gives each the nearest centre that breaks no link with a melon "
    "already placed. If there is none, the algorithm fails. Round $T = 5$ repeats round 4, with these clusters.",
    zh="每一轮按编号依次处理各个瓜，在不与已分好的瓜违反约束的中心里选最近的一个；若没有这样的中心，算法报错。"
    "第 $T = 5$ 轮与第 4 轮相同，各簇如下。",
    expected={
        "T": 5,
        "C₁": {3, 5, 7, 9, 13, 14, 16, 17, 21},
        "C₂": {6, 8, 10, 11, 12, 15, 18, 19, 20},
        "C₃": {1, 2, 4, *range(22, 31)},
    },
    slips=[
        slip(
            {"T": 2, "C₂": {11, 12, 16}},
            en="The links are ignored. Plain k-means parts melons 12 and 20.",
            zh="忽略了约束。普通的 k 均值算法会把 12、20 号瓜分开。",
        )
    ],
)


@linked_end.by_enumeration(en="Run it in exact fractions.", zh="用分数精确运行。")
def run_with_links() -> dict[str, Any]:
    return outcome(linked_rounds())


@linked.table(en="The clusters of each round", zh="每一轮的簇", columns=ROUND_COLUMNS)
def rounds_with_links() -> list[tuple[object, ...]]:
    return round_rows(linked_rounds())


@linked.figure(
    en="Solid lines must lie within a cluster, and dashed lines must not. The means are +.",
    zh="实线两端必须同簇，虚线两端不能同簇，+ 为均值。",
)
def the_links(canvas: Canvas) -> None:
    for links, style in ((TOGETHER, "k-"), (APART, "k--")):
        for link in links:
            canvas.axes.plot(*melons(*link).astype(float).T, style, linewidth=0.8)
    last = linked_rounds()[-1]
    draw_clusters(canvas, canvas.axes, clusters_of(last.labels), "", last.centres)


seeded = Claim(
    "ch13.seeded-kmeans-worked",
    en="k-means with a few labelled seeds",
    zh="带少量有标记种子的 k 均值算法",
    question=(
        "In data set 4.0, melons 4 and 25 are known to be in the first cluster, 12 and 20 in the second, and 14 and "
        "17 in the third. Where do the others go?",
        "在西瓜数据集 4.0 中，已知 4、25 号瓜属于第一簇，12、20 号瓜属于第二簇，14、17 号瓜属于第三簇。"
        "其余的瓜如何划分？",
    ),
    source=Source(section="13.6"),
    keywords=[("semi-supervised clustering", "半监督聚类"), ("constrained seed k-means", "约束种子 k 均值")],
)
seeded_end = seeded.fact(
    en="The means of the seeds are the first centres, and a seed never changes cluster. Round $T = 4$ repeats round "
    "3, with these clusters.",
    zh="以各组种子的均值为初始中心，且种子始终不改变所属的簇。第 $T = 4$ 轮与第 3 轮相同，各簇如下。",
    expected={
        "T": 4,
        "C₁": {1, 2, 4, *range(22, 31)},
        "C₂": {6, 7, 8, 10, 11, 12, 15, 18, 19, 20},
        "C₃": {3, 5, 9, 13, 14, 16, 17, 21},
    },
    slips=[
        slip(
            {"T": 3},
            en="The last round is not counted. It takes a round that changes nothing to know that it is over.",
            zh="漏数了最后一轮。必须再做一轮、发现没有变化，才知道算法已经结束。",
        )
    ],
)


@seeded_end.by_enumeration(en="Run it in exact fractions.", zh="用分数精确运行。")
def run_with_seeds() -> dict[str, Any]:
    return outcome(seeded_rounds())


@seeded.table(en="The clusters of each round", zh="每一轮的簇", columns=ROUND_COLUMNS)
def rounds_with_seeds() -> list[tuple[object, ...]]:
    return round_rows(seeded_rounds())


@seeded.figure(
    en="The final clusters. The seeds are ringed, and the means are +.", zh="最终的簇。圆圈标出种子，+ 为均值。"
)
def the_seeds(canvas: Canvas) -> None:
    last = seeded_rounds()[-1]
    draw_clusters(canvas, canvas.axes, clusters_of(last.labels), "", last.centres)
    canvas.axes.plot(*melons(*TOGETHER.flat).astype(float).T, "ko", fillstyle="none", markersize=11)
