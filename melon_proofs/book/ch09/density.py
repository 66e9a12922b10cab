"""DBSCAN and agglomerative clustering on data set 4.0."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from melon_proofs.book.ch09.linking import complete_linkage, core_points, dbscan, neighbourhoods
from melon_proofs.book.ch09.melons import distances, draw_clusters, ids_of, melons
from melon_proofs.book.procedures.geometry import squared_distances
from melon_proofs.claims import Canvas, Claim, Source, slip

MIN_POINTS = 5
CORNER = (1, 2, 22, 26, 29)


def squared_thousandths() -> Any:
    """Whole numbers, so that no comparison is rounded."""
    points = (1000 * melons()).astype(int)
    return squared_distances(points, points)


def near() -> list[set[int]]:
    return neighbourhoods(squared_thousandths(), 110**2)


worked = Claim(
    "ch09.dbscan-agnes-worked",
    en="DBSCAN and AGNES on the 30 melons",
    zh="在 30 个西瓜上运行 DBSCAN 和 AGNES",
    question=(
        "DBSCAN grows clusters through crowded places, and AGNES merges the closest clusters again and again. Neither "
        "has centres. What do they make of data set 4.0?",
        "DBSCAN 沿着样本稠密之处扩展簇，AGNES 则反复合并最近的两个簇，两者都不用簇中心。"
        "它们在西瓜数据集 4.0 上得到什么结果？",
    ),
    source=Source(section="9.5, 9.6"),
    keywords=[
        "DBSCAN",
        "AGNES",
        ("density-based clustering", "密度聚类"),
        ("hierarchical clustering", "层次聚类"),
        ("core object", "核心对象"),
        ("complete linkage", "全链接"),
    ],
)
cores = worked.fact(
    en="A core point has at least 5 melons within 0.11, counting itself. These are the core points.",
    zh="若某点周围 0.11 以内至少有 5 个瓜（含它自己），它就是核心对象。核心对象如下。",
    expected={3, 5, 6, 8, 9, 13, 14, 18, 19, 24, 25, 28, 29},
    slips=[
        slip({13, 14, 18, 19, 25}, en="A point is not counted as its own neighbour.", zh="没有把点本身算在它的邻域内。")
    ],
)


@cores.by_enumeration(en="Count each melon's neighbours.", zh="数出每个瓜的邻域内的样本。")
def crowded() -> set[int]:
    return ids_of(core_points(near(), MIN_POINTS))


grown = worked.fact(
    en="A core point reaches its neighbours directly, and through those that are core points it reaches theirs. A "
    "cluster is all that one core point can reach. Growing from melons 8, 3, 29 and 24 in turn gives four clusters.",
    zh="核心对象邻域内的样本由它密度直达，经由一串核心对象能到达的样本由它密度可达，这些样本构成一个簇。依次从 8、3、"
    "29、24 号瓜出发扩展，得到四个簇。",
    expected=(
        {6, 7, 8, 10, 12, 18, 19, 20, 23},
        {3, 4, 5, 9, 13, 14, 16, 17, 21},
        {1, 2, 22, 26, 29},
        {24, 25, 27, 28, 30},
    ),
)
worked.concludes(grown)


@grown.by_enumeration(
    en="Add the neighbours of core points until none is new.", zh="不断加入核心对象的邻域内的样本，直到没有新的为止。"
)
def dense_clusters() -> list[set[int]]:
    return [ids_of(cluster) for cluster in dbscan(near(), MIN_POINTS, [id - 1 for id in (8, 3, 29, 24)])]


edges = worked.fact(
    en="No cluster reaches melons 11 and 15: they are noise. Two clusters reach each of 4, 7 and 23. So the order of "
    "growing decides where those go, and scikit-learn places melon 7 differently from the book.",
    zh="没有簇能到达 11、15 号瓜，它们是噪声。4、7、23 号瓜各有两个簇可以到达，归属取决于扩展的顺序，"
    "所以 scikit-learn 对 7 号瓜的划分与书中不同。",
    expected=({11, 15}, {4, 7, 23}),
)


@edges.by_enumeration(
    en="Grow from each core point alone, and count the clusters that reach a melon.",
    zh="从每个核心对象单独出发扩展，数出能到达各个瓜的簇。",
)
def reached_never_and_twice() -> list[set[int]]:
    neighbours = near()
    clusters = {frozenset(cluster) for seed in range(30) for cluster in dbscan(neighbours, MIN_POINTS, [seed])}
    reached = Counter(point for cluster in clusters for point in cluster)
    return [ids_of(point for point in range(30) if reached[point] == times) for times in (0, 2)]


merged = worked.fact(
    en="With complete linkage, two clusters are as far apart as their farthest members. Stopping at "
    "seven leaves these.",
    zh="采用全链接时，两簇的距离取其成员间的最大距离。合并到剩下七个簇时，结果如下。",
    expected=(
        {1, 26, 29},
        {2, 3, 4, 21, 22},
        {5, 7},
        {6, 8, 10, 15, 18, 19, 20},
        {9, 13, 14, 16, 17},
        {11, 12},
        {23, 24, 25, 27, 28, 30},
    ),
)


@merged.by_enumeration(en="Make the 23 merges, comparing distances exactly.", zh="精确比较距离，完成 23 次合并。")
def linked_clusters() -> list[set[int]]:
    return [ids_of(cluster) for cluster in complete_linkage(squared_thousandths(), 7)]


@worked.table(
    en="DBSCAN from melon 29: the distances among it and its neighbours. No other is a core point, so the cluster "
    "grows no further.",
    zh="DBSCAN 从 29 号瓜出发：下面是它的邻域内各瓜之间的距离。其余几个都不是核心对象，所以簇不再扩展。",
    columns=[
        ("melon", "编号"),
        *map(str, CORNER),
        ("all melons within 0.11", "0.11 以内的所有瓜"),
        ("core point", "核心对象"),
    ],
)
def one_neighbourhood() -> Iterator[tuple[object, ...]]:
    for id, row in zip(CORNER, distances(melons(*CORNER), melons(*CORNER)), strict=True):
        yield id, *row.round(3), ids_of(near()[id - 1]), id in crowded()


@worked.table(
    en="AGNES on those five melons alone, by the same distances",
    zh="按同样的距离，只对这五个瓜运行 AGNES",
    columns=[("merges", "合并次数"), ("clusters", "簇"), ("largest distance within a cluster", "簇内的最大距离")],
)
def merge_by_merge() -> Iterator[tuple[object, ...]]:
    table = distances(melons(*CORNER), melons(*CORNER))
    for merges in range(1, len(CORNER)):
        clusters = complete_linkage(table, len(CORNER) - merges)
        widest = max(table[i, j] for cluster in clusters for i in cluster for j in cluster)
        yield merges, [{CORNER[i] for i in cluster} for cluster in clusters], widest.round(3)


@worked.figure(
    en="DBSCAN leaves two melons out as noise (×). AGNES places every melon.",
    zh="DBSCAN 把两个瓜当作噪声（×），AGNES 则给每个瓜都分了簇。",
)
def both_clusterings(canvas: Canvas) -> None:
    left, right = canvas.figure.subplots(1, 2, sharey=True)
    draw_clusters(canvas, left, dense_clusters(), "DBSCAN")
    left.plot(*melons(*reached_never_and_twice()[0]).astype(float).T, "kx")
    draw_clusters(canvas, right, linked_clusters(), "AGNES")
