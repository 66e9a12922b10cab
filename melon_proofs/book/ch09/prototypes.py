"""k-means: its error never rises, and the book's run on the thirty melons."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from melon_proofs.book.ch09.centres import k_means, squared_error
from melon_proofs.book.ch09.melons import (
    FROM_FIRST,
    PLACE,
    PYTHAGORAS,
    clusters_of,
    distances,
    distances_latex,
    draw_clusters,
    from_first,
    melons,
)
from melon_proofs.book.procedures.geometry import squared_distances
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, erratum, in_prose, printed, slip, step

SUM = r"\sum_{j=1}^{n} "
OWN_ERROR = SUM + r"\|x_j - \mu\|^2"
SPLIT = OWN_ERROR + r" + n \|v - \mu\|^2"

descent = Claim(
    "ch09.kmeans-descent",
    en="k-means never raises its squared error",
    zh="k 均值算法不会使平方误差增大",
    question=(
        "The error $E$ adds up each point's squared distance to the centre of its cluster. k-means moves the centres "
        "to the means, and the points to the nearest centres, in turn. Why can neither move raise $E$?",
        "误差 $E$ 是各点到所在簇中心的距离的平方和。k 均值算法交替地把中心移到簇的均值、把各点分给最近的中心。"
        "为什么这两步都不会使 $E$ 增大？",
    ),
    says=(
        r"The book defines $E$, and we add the argument. Take one cluster of $n$ points, with the old centre $v$ "
        r"and the mean $\mu$. Moving to the mean can only lower its error.",
        r"书中给出了 $E$ 的定义，论证是我们补充的。取一个含 $n$ 个点的簇，原中心为 $v$，均值为 $\mu$。"
        "把中心移到均值，该簇的误差不会增大。",
    ),
    source=Source(section="9.4.1"),
    keywords=[("k-means", "k 均值算法"), ("prototype-based clustering", "原型聚类"), ("squared error", "平方误差")],
    opening=[
        definition(
            r"E(C, \mu) = \sum_{i=1}^{k} \sum_{x \in C_i} \|x - \mu_i\|_2^2 \tag{9.24}",
            en=r"The error of the clusters $C_i$ with the centres $\mu_i$ says how tightly the samples lie round them.",
            zh=r"簇 $C_i$ 的中心为 $\mu_i$，平方误差刻画了样本围绕中心的紧密程度。",
        )
    ],
    given=[r"x_j \in \mathbb{R}^d", r"v \in \mathbb{R}^d"],
    where=[r"\mu = \frac{1}{n} \sum_{i=1}^{n} x_i"],
    chain=[
        SUM + r"\|x_j - v\|^2",
        step(
            "= " + OWN_ERROR + " + 2 " + SUM + r"(x_j - \mu)^T (\mu - v) + n \|v - \mu\|^2",
            en=r"Write $x_j - v$ as $(x_j - \mu) + (\mu - v)$, and multiply out.",
            zh=r"把 $x_j - v$ 写成 $(x_j - \mu) + (\mu - v)$，再展开。",
        ),
        step("= " + SPLIT, en=r"The $x_j - \mu$ add up to 0.", zh=r"各 $x_j - \mu$ 之和为 0。"),
        step(r"\ge " + OWN_ERROR, en="A square is not negative.", zh="平方非负。"),
    ],
    slips=[
        slip(
            "= " + OWN_ERROR + r" + \|v - \mu\|^2",
            en="The shift of the centre is counted once. Every point of the cluster pays for it.",
            zh="中心的偏移只算了一次，其实簇中每个点都要算上它。",
        )
    ],
    numbers={"x": [[0, 0], [2, 4]], "v": [3, 1]},
)


def consecutive_rounds(rng: np.random.Generator) -> Iterator[tuple[Any, Any, Any]]:
    points = rng.normal(size=(14, 2))
    for before, after in pairwise(k_means(points, points[:3])):
        yield points, before, after


@descent.by_running(
    en="Run k-means, and take each cluster's error before its centre moves.",
    zh="运行 k 均值算法，在中心移动之前计算各簇的误差。",
    measures=SPLIT,
)
@descent.by_running(
    en="In the last round no centre moves, and the bound is met.", zh="最后一轮中心不再移动，恰好取到下界。"
)
def before_the_update(rng: np.random.Generator) -> Iterator[Case]:
    for points, before, after in (pair for _ in range(3) for pair in consecutive_rounds(rng)):
        for i in np.unique(after.labels):
            members, old = after.labels == i, before.centres[i]
            error = squared_error(points[members], after.labels[members], before.centres)
            yield Case(error, x=points[members], v=old, tight=bool((old == after.centres[i]).all()))


never_rises = in_prose(
    r"E(C', \mu') \le E(C', \mu) \le E(C, \mu)",
    en=r"Add the second chain over all points, and the first over all clusters. A round makes the new clusters $C'$ "
    r"and then their means $\mu'$, and neither raises the error.",
    zh=r"把第二段推导对所有样本求和，把第一段对所有簇求和。每一轮先得到新的簇 $C'$，再得到其均值 $\mu'$，"
    r"两步都不会使误差增大。",
)
assignment = descent.formula(
    en="Now hold the centres still, and let $D_i$ be a point's squared distance to centre $i$. It goes from cluster "
    "$c$ to the nearest centre, so its term cannot rise either.",
    zh="再固定各个中心，记 $D_i$ 为某点到第 $i$ 个中心的距离的平方。该点从第 $c$ 簇改归最近的中心，"
    "它那一项同样不会增大。",
    inherit=False,
    given=[r"1 \le c \le k"],
    chain=[
        "D_c",
        step(
            r"\ge \min_{i=1}^{k} D_i",
            en="The old centre is one of the choices.",
            zh="原来的中心也在候选之列。",
        ),
    ],
    numbers={"D": [25, 2], "c": 1},
    closing=[never_rises],
)
descent.concludes(never_rises)


@assignment.by_running(
    en="Run k-means, and follow each point. One that stays meets the bound.",
    zh="运行 k 均值算法并跟踪每个点。留在原簇的点恰好取到下界。",
)
def before_the_assignment(rng: np.random.Generator) -> Iterator[Case]:
    for points, before, after in (pair for _ in range(2) for pair in consecutive_rounds(rng)):
        table = squared_distances(points, before.centres)
        for x, D, old, new in zip(points, table, before.labels, after.labels, strict=True):
            yield Case(squared_error(x, old, before.centres), D=D, c=int(old) + 1, tight=bool(old == new))


@descent.figure(
    en="The error on data set 4.0, after each assignment and each update.",
    zh="在西瓜数据集 4.0 上，每次分配和每次更新之后的误差。",
)
def falling_error(canvas: Canvas) -> None:
    points, centres, errors = melons().astype(float), melons(6, 12, 24).astype(float), []
    for now in k_means(points, centres):
        errors += [squared_error(points, now.labels, centres), squared_error(points, now.labels, now.centres)]
        centres = now.centres
    canvas.axes.plot(np.arange(1, len(errors) + 1) / 2, errors, "o-")
    canvas.axes.set(xlabel=canvas.say("rounds", "轮数"), ylabel="E")


MEANS = [rf"$\mu_{i}$" for i in (1, 2, 3)]

worked = Claim(
    "ch09.kmeans-worked",
    en="k-means on the 30 melons",
    zh="在 30 个西瓜上运行 k 均值算法",
    question=(
        "Start three clusters of data set 4.0 at melons 6, 12 and 24. Where does the first round take them, and when "
        "does the algorithm stop?",
        "在西瓜数据集 4.0 上，以 6、12、24 号瓜为三个簇的初始中心。第一轮之后中心移到哪里？算法何时停止？",
    ),
    says=(
        "Melon 1 is at $(0.697, 0.460)$. Write $D(a, b)$ for its distance to a point given in thousandths. The third "
        "centre is nearest, so melon 1 joins the third cluster.",
        "1 号瓜位于 $(0.697, 0.460)$。记 $D(a, b)$ 为它到某点的距离，该点的坐标以千分之一为单位。"
        "第三个中心最近，所以 1 号瓜归入第三簇。",
    ),
    source=Source(section="9.4.1"),
    keywords=[("k-means", "k 均值算法"), ("watermelon data set 4.0", "西瓜数据集 4.0")],
    where=[FROM_FIRST],
    chain=[distances_latex((403, 237), (343, 99), (478, 437)), step(r"\approx (0.369, 0.506, 0.220)", **PYTHAGORAS)],
)


@worked.by_running(en="Measure in the table.", zh="在数据表中计算距离。")
def distances_to_centres() -> Case:
    return Case(from_first(6, 12, 24))


def run_from(*ids: int) -> dict[str, Any]:
    rounds = k_means(melons(), melons(*ids))
    first, second, _ = clusters_of(rounds[0].labels)
    error = squared_error(melons(), rounds[-1].labels, rounds[-1].centres)
    return {"C₁": first, "C₂": second, "μ": rounds[0].centres, "T": len(rounds), "E": error}


EARLY_MEANS = (printed("0.473", "0.214"), printed("0.394", "0.066"), printed("0.623", "0.388"))
run = worked.fact(
    en=r"Round 1 makes the clusters $C_1$, $C_2$ and the rest, with the means $\mu$. Round $T = 5$ is the first to "
    "repeat the one before, and leaves the error $E$.",
    zh=r"第 1 轮得到簇 $C_1$、$C_2$ 和其余样本构成的第三簇，均值为 $\mu$。第 $T = 5$ 轮首次与上一轮相同，"
    "此时误差为 $E$。",
    expected={
        "C₁": {3, 5, 6, 7, 8, 9, 10, 13, 14, 17, 18, 19, 20, 23},
        "C₂": {11, 12, 16},
        "μ": (printed("0.493", "0.207"), printed("0.394", "0.066"), printed("0.602", "0.396")),
        "T": 5,
        "E": printed("0.41256725"),
    },
    slips=[
        slip(
            {"μ": EARLY_MEANS},
            en="These means come from starting at melon 27 in the place of melon 24.",
            zh="这组均值是以 27 号瓜代替 24 号瓜作初始中心得到的。",
            erratum=erratum(
                "official",
                printed=("Early printings start from melons 6, 12 and 27.", "早期印次以 6、12、27 号瓜为初始中心。"),
                correct=("The start is melons 6, 12 and 24.", "初始中心应为 6、12、24 号瓜。"),
                at=("Section 9.4.1", "9.4.1 节"),
            ),
        )
    ],
)
worked.concludes(run)


@run.by_enumeration(en="Run k-means in exact fractions.", zh="用分数精确运行 k 均值算法。")
def from_melon_24() -> dict[str, Any]:
    return run_from(6, 12, 24)


early = worked.fact(
    en="We also ran the start of the early printings. Melons 3 and 15 change places, and round 2 already repeats "
    "round 1, at a worse error. So the start matters.",
    zh="我们也按早期印次的初始中心算了一遍：3 号瓜与 15 号瓜互换，第 2 轮就与第 1 轮相同，误差也更大。"
    "可见初始中心很重要。",
    expected={
        "C₁": {5, 6, 7, 8, 9, 10, 13, 14, 15, 17, 18, 19, 20, 23},
        "C₂": {11, 12, 16},
        "μ": EARLY_MEANS,
        "T": 2,
        "E": printed("0.69917"),
    },
    slips=[
        slip(
            {"T": 5},
            en="The five rounds stated in those printings belong to the other start.",
            zh="那些印次所说的五轮，对应的是另一组初始中心。",
        )
    ],
)


@early.by_enumeration(en="Run it from melons 6, 12 and 27.", zh="从 6、12、27 号瓜开始运行。")
def from_melon_27() -> dict[str, Any]:
    return run_from(6, 12, 27)


early_distance = worked.formula(
    en="The distance from melon 1 to melon 27, which those printings give as 0.166.",
    zh="1 号瓜到 27 号瓜的距离，那些印次给出的是 0.166。",
    chain=["D(532, 472)", step(r"\approx 0.165", en="It is 0.16544 to five places.", zh="保留五位小数是 0.16544。")],
    slips=[slip(r"\approx 0.166", en="The last digit is rounded the wrong way.", zh="末位舍入的方向错了。")],
)


@early_distance.by_running(en="Measure in the table.", zh="在数据表中计算距离。")
def distance_to_27() -> Case:
    return Case(from_first(27)[0])


@worked.table(
    en="Five melons in round 1. The last three are all of cluster 2, so their mean is its next centre.",
    zh="第 1 轮中的五个瓜。后三个就是第 2 簇的全部成员，它们的均值是该簇的下一个中心。",
    columns=[("melon", "编号"), PLACE, ("distances to the centres", "到各中心的距离"), ("cluster", "簇")],
)
def first_assignments() -> Iterator[tuple[object, ...]]:
    centres = melons(6, 12, 24)
    labels = k_means(melons(), centres)[0].labels
    for id in (1, 3, 11, 12, 16):
        yield id, melons(id)[0].astype(float), distances(melons(id), centres)[0], labels[id - 1] + 1


@worked.table(en="After each round", zh="每一轮之后", columns=[("round", "轮次"), *MEANS, "$E$"])
def round_by_round() -> Iterator[tuple[object, ...]]:
    for number, now in enumerate(k_means(melons(), melons(6, 12, 24)), 1):
        yield number, *now.centres.astype(float).round(3), float(squared_error(melons(), now.labels, now.centres))


@worked.figure(
    en="The clusters and their means (+) in the four rounds that change something.",
    zh="发生变化的四轮中，各簇及其均值（+）。",
)
def four_rounds(canvas: Canvas) -> None:
    panels = canvas.figure.subplots(2, 2, sharex=True, sharey=True).flat
    for number, (axes, now) in enumerate(zip(panels, k_means(melons(), melons(6, 12, 24)), strict=False), 1):
        draw_clusters(
            canvas, axes, clusters_of(now.labels), canvas.say(f"round {number}", f"第 {number} 轮"), now.centres
        )
