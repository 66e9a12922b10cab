"""Multidimensional scaling: from distances back to points."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.book.ch10.embeddings import scaling_eigenpairs
from melon_proofs.book.procedures.geometry import squared_distances
from melon_proofs.claims import Case, Claim, Source, slip, step

POINTS = r"z_i \in \mathbb{R}^d"
CENTRED = r"\sum_{k=1}^{m} z_k = 0"
TABLES = [r"b_{ij} = z_i^T z_j", r"D_{ij} = \|z_i - z_j\|^2"]
TRACE = r"t = \sum_{k=1}^{m} b_{kk}"
THREE = [[1, 0], [1, 2], [-2, -2]]


def centred_points(m: int, rng: np.random.Generator) -> Any:
    """Whole coordinates that add up to exactly 0."""
    points = rng.integers(1, 9, size=(m - 1, 2))
    return np.vstack([points, -points.sum(axis=0)])


sums = Claim(
    "ch10.mds-sums",
    en="Squared distances in terms of inner products",
    zh="用内积表示距离的平方",
    question=(
        "MDS knows the squared distances $D_{ij}$ of $m$ points, and wants their inner products $b_{ij}$. If the "
        "points are centred, what do the rows of the table of distances add up to?",
        "多维缩放已知 $m$ 个点两两距离的平方 $D_{ij}$，要求它们的内积 $b_{ij}$。若这些点已中心化，"
        "距离表各行的和是多少？",
    ),
    says=("One distance takes three inner products.", "一个距离由三个内积决定。"),
    source=Source(section="10.2", equations="10.3-10.6"),
    given=[POINTS],
    where=TABLES,
    chain=[
        "D_{ij}",
        step("= z_i^T z_i + z_j^T z_j - 2 z_i^T z_j", en="Multiply out the square.", zh="把平方展开。"),
        step("= b_{ii} + b_{jj} - 2 b_{ij}", en="Name the inner products.", zh="换成内积的记号。"),
    ],
    numbers={"z": THREE, "i": 2, "j": 3},
)


@sums.by_enumeration(
    en="Measure between all pairs of random centred points.", zh="对随机的中心化点集，测量每两点的距离。", m=[3, 4]
)
def distances(m: int, rng: np.random.Generator) -> Iterator[Case]:
    z = centred_points(m, rng)
    return (Case(distance, z=z, i=i + 1, j=j + 1) for (i, j), distance in np.ndenumerate(squared_distances(z, z)))


column = sums.formula(
    en=r"Add up one column. Here $t$ is the trace of $B$. The table is symmetric, so a row gives the same.",
    zh="对一列求和，其中 $t$ 是 $B$ 的迹。距离表是对称的，对一行求和结果相同。",
    given=[CENTRED, r"1 \le j \le m"],
    where=[TRACE],
    chain=[
        r"\sum_{i=1}^{m} D_{ij}",
        step(
            r"= t + m b_{jj} - 2 \left(\sum_{i=1}^{m} z_i\right)^T z_j",
            en="Sum each of the three terms.",
            zh="对三项分别求和。",
        ),
        step("= t + m b_{jj}", en="The points add up to 0.", zh="各点之和为 0。"),
    ],
    slips=[
        slip(
            "t + m b_{jj}",
            given=[POINTS, r"1 \le j \le m"],
            en="The points are not centred first.",
            zh="忘了先把各点中心化。",
        ),
        slip(
            "t + b_{jj}",
            en="The term without $i$ is counted once. It is in all $m$ terms.",
            zh="不含 $i$ 的那一项只算了一次，其实 $m$ 项里都有它。",
        ),
    ],
    numbers={"z": THREE, "j": 2},
)


@column.by_enumeration(en="Add up each column of measured distances.", zh="把测得的距离表逐列求和。", m=[2, 3, 5])
def column_sums(m: int, rng: np.random.Generator) -> Iterator[Case]:
    z = centred_points(m, rng)
    return (Case(total, z=z, j=j) for j, total in enumerate(squared_distances(z, z).sum(axis=0), 1))


table = sums.formula(
    en="Add up the whole table.",
    zh="对整张表求和。",
    given=[CENTRED],
    where=[TRACE],
    chain=[
        r"\sum_{j=1}^{m} \sum_{i=1}^{m} D_{ij}",
        step(r"= \sum_{j=1}^{m} (t + m b_{jj})", en="Use the sum of a column.", zh="代入每一列的和。"),
        step("= 2 m t", en="Each of the two terms gives $mt$.", zh="两项各得 $mt$。"),
    ],
    numbers={"z": THREE},
)


@table.by_enumeration(en="Add up all the measured distances.", zh="把测得的距离表全部相加。", m=[2, 3, 5])
def table_sum(m: int, rng: np.random.Generator) -> Case:
    z = centred_points(m, rng)
    return Case(squared_distances(z, z).sum(), z=z)


AVERAGES = r"\frac{1}{m} \sum_{k=1}^{m} D_{ik} - \frac{1}{m} \sum_{k=1}^{m} D_{kj}"
DOUBLE_CENTRED = (
    r"-\frac{1}{2} \left(D_{ij} - " + AVERAGES + r" + \frac{1}{m^2} \sum_{k=1}^{m} \sum_{l=1}^{m} D_{kl}\right)"
)

recover = Claim(
    "ch10.mds-recover",
    en="MDS recovers points from their distances",
    zh="多维缩放由距离还原出各点",
    question=(
        "Given only the squared distances $D_{ij}$ of $m$ points, how can points with just those distances be found?",
        "只知道 $m$ 个点两两距离的平方 $D_{ij}$，怎样找出一组恰好具有这些距离的点？",
    ),
    says=(
        "Take the points to be centred. From a distance, subtract the averages of its row and column, add that of "
        "the table, and multiply by $-1/2$. What is left is the inner product $b_{ij}$.",
        "不妨设各点已中心化。从一个元素中减去所在行和所在列的平均值，加上全表的平均值，再乘以 $-1/2$，"
        "剩下的就是内积 $b_{ij}$。",
    ),
    source=Source(section="10.2", equations="10.10, 10.11"),
    given=[POINTS, CENTRED, r"1 \le i \le m", r"1 \le j \le m"],
    where=[*TABLES, TRACE],
    chain=[
        DOUBLE_CENTRED,
        step(
            r"= -\frac{1}{2} \left(D_{ij} - \left(\frac{t}{m} + b_{ii}\right) - \left(\frac{t}{m} + b_{jj}\right) + "
            r"\frac{2t}{m}\right)",
            en="A row adds up to $t + m b_{ii}$ and the table to $2mt$, where $t$ is the trace of $B$.",
            zh="一行之和为 $t + m b_{ii}$，全表之和为 $2mt$，其中 $t$ 是 $B$ 的迹。",
        ),
        step(r"= -\frac{1}{2} (D_{ij} - b_{ii} - b_{jj})", en="The traces cancel.", zh="含迹的各项相互抵消。"),
        step(
            "= b_{ij}",
            en="Use $D_{ij} = b_{ii} + b_{jj} - 2 b_{ij}$.",
            zh="代入 $D_{ij} = b_{ii} + b_{jj} - 2 b_{ij}$。",
        ),
    ],
    slips=[
        slip(
            r"-\frac{1}{2} \left(D_{ij} - " + AVERAGES + r"\right) = b_{ij}",
            en="The average of the table is not added back.",
            zh="忘了加回全表的平均值。",
        )
    ],
    numbers={"z": THREE, "i": 2, "j": 3},
)


@recover.by_running(
    en="Run MDS on the distances alone, and multiply the points that it finds.",
    zh="只用距离运行多维缩放，再对求得的点作内积。",
    m=[3, 4],
)
def inner_products(m: int, rng: np.random.Generator) -> Iterator[Case]:
    z = centred_points(m, rng)
    values, vectors = scaling_eigenpairs(squared_distances(z, z))
    found = vectors * np.sqrt(values)
    return (Case(found[i] @ found[j], z=z, i=i + 1, j=j + 1) for i, j in product(range(m), repeat=2))


REBUILT = r"\sum_{k=1}^{r} \left(\sqrt{\lambda_k} v_{ik} - \sqrt{\lambda_k} v_{jk}\right)^2"
coordinates = recover.formula(
    en=r"Write $B$ by its $r$ non-zero eigenvalues $\lambda_k$ and their eigenvectors, the columns of $V$. Give "
    "point $i$ the "
    r"coordinates $\sqrt{\lambda_k} v_{ik}$: column $i$ of $\Lambda^{1/2} V^T$. Then its squared distance to point "
    "$j$ is $D_{ij}$ again.",
    zh=r"用 $r$ 个非零特征值 $\lambda_k$ 及其特征向量（$V$ 的各列）表示 $B$。"
    r"取第 $i$ 个点的坐标为 $\sqrt{\lambda_k} v_{ik}$，"
    r"即 $\Lambda^{1/2} V^T$ 的第 $i$ 列，则它到第 $j$ 个点的距离的平方仍是 $D_{ij}$。",
    inherit=False,
    given=[r"\lambda_k > 0"],
    where=[r"b_{ij} = \sum_{k=1}^{r} \lambda_k v_{ik} v_{jk}"],
    chain=[
        REBUILT,
        step(
            r"= \sum_{k=1}^{r} \lambda_k (v_{ik}^2 + v_{jk}^2 - 2 v_{ik} v_{jk})",
            en="Multiply out each square.",
            zh="把每个平方展开。",
        ),
        step("= b_{ii} + b_{jj} - 2 b_{ij}", en="Each sum is an entry of $B$.", zh="每个和式都是 $B$ 的一个元素。"),
    ],
    slips=[
        slip(
            r"\sum_{k=1}^{r} (\lambda_k v_{ik} - \lambda_k v_{jk})^2 = b_{ii} + b_{jj} - 2 b_{ij}",
            en="The eigenvectors are scaled by the eigenvalues, not by their square roots.",
            zh="用特征值本身而不是它的平方根去缩放特征向量。",
        )
    ],
)


@coordinates.by_running(
    en="Run MDS on random points, and compare with their true distances.",
    zh="对随机点集运行多维缩放，并与真实的距离比较。",
    dimension=[1, 2, 3],
)
def true_distances(dimension: int, rng: np.random.Generator) -> Iterator[Case]:
    points = rng.normal(size=(4, dimension))
    values, vectors = scaling_eigenpairs(squared_distances(points, points))
    for (i, j), distance in np.ndenumerate(squared_distances(points, points)):
        yield Case(distance, lambda_=values, v=vectors, i=i + 1, j=j + 1)
