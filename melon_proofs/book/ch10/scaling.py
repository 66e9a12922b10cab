"""Multidimensional scaling: from distances back to points."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.book.ch10.embeddings import scaling_eigenpairs
from melon_proofs.book.procedures.geometry import squared_distances
from melon_proofs.claims import Case, Claim, Source, slip, step
from melon_proofs.claims.authoring.words import Text

POINTS = r"z_i \in \mathbb{R}^d"
CENTRED = r"\sum_{k=1}^{m} z_k = 0"
TABLES = [r"b_{ij} = z_i^T z_j", r"\mathrm{dist}_{ij} = \|z_i - z_j\|"]
GRAM = [r"Z = (z_1, \dots, z_m)", "B = Z^T Z"]
TRACE = r"\operatorname{tr}(B)"
SQUARED = r"\mathrm{dist}_{ij}^2"
MDS: list[Text] = [("multidimensional scaling", "多维缩放"), "MDS"]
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
        r"MDS knows the squared distances $\mathrm{dist}_{ij}^2$ of $m$ points, and wants their inner products "
        r"$b_{ij}$. If the "
        "points are centred, what do the rows of the table of distances add up to?",
        r"多维缩放已知 $m$ 个点两两距离的平方 $\mathrm{dist}_{ij}^2$，要求它们的内积 $b_{ij}$。若这些点已中心化，"
        "距离表各行的和是多少？",
    ),
    says=("One distance takes three inner products.", "一个距离由三个内积决定。"),
    source=Source(section="10.2"),
    keywords=[*MDS, ("inner product matrix", "内积矩阵"), ("centring", "中心化")],
    given=[POINTS],
    where=TABLES,
    chain=[
        SQUARED,
        step(
            "= (z_i - z_j)^T (z_i - z_j)",
            en="A squared length is a vector times itself.",
            zh="长度的平方是向量与自身的内积。",
        ),
        step(
            r"= \|z_i\|^2 + \|z_j\|^2 - 2 z_i^T z_j",
            en="Multiply out. The two cross terms are the same number.",
            zh="展开，两个交叉项是同一个数。",
        ),
        step(r"= b_{ii} + b_{jj} - 2 b_{ij} \tag{10.3}", en="Name the inner products.", zh="换成内积的记号。"),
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
    en=r"Moving all the points changes no distance, so take them to be centred. Add up one column. The $b_{ij}$ are "
    r"the entries of $B$.",
    zh=r"整体平移不改变距离，所以不妨设各点已中心化。先对一列求和，$b_{ij}$ 是矩阵 $B$ 的元素。",
    given=[CENTRED, r"1 \le j \le m"],
    where=GRAM,
    chain=[
        r"\sum_{i=1}^{m} " + SQUARED,
        step(
            r"= \sum_{i=1}^{m} b_{ii} + m b_{jj} - 2 \left(\sum_{i=1}^{m} z_i\right)^T z_j",
            en="Sum each of the three terms of 10.3. The second does not depend on $i$.",
            zh="对式 10.3 的三项分别求和，第二项与 $i$ 无关。",
        ),
        step(
            "= " + TRACE + r" + m b_{jj} \tag{10.4}",
            en="The diagonal adds up to the trace, and the points to 0.",
            zh="对角线元素之和是迹，而各点之和为 0。",
        ),
    ],
    slips=[
        slip(
            TRACE + " + m b_{jj}",
            given=[POINTS, r"1 \le j \le m"],
            en="The points are not centred first.",
            zh="忘了先把各点中心化。",
        ),
        slip(
            TRACE + " + b_{jj}",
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


sums.formula(
    en="A row goes the same way.",
    zh="对一行求和也是一样。",
    given=[CENTRED, r"1 \le i \le m"],
    where=GRAM,
    chain=[
        r"\sum_{j=1}^{m} " + SQUARED,
        step(
            "= " + TRACE + r" + m b_{ii} \tag{10.5}",
            en="The table is symmetric, so swap $i$ and $j$ in 10.4.",
            zh="距离表是对称的，在式 10.4 中交换 $i$ 和 $j$ 即可。",
        ),
    ],
    numbers={"z": THREE, "i": 3},
)
table = sums.formula(
    en="Add up the whole table.",
    zh="对整张表求和。",
    given=[CENTRED],
    where=GRAM,
    chain=[
        r"\sum_{i=1}^{m} \sum_{j=1}^{m} " + SQUARED,
        step(
            r"= \sum_{i=1}^{m} \left(" + TRACE + r" + m b_{ii}\right)",
            en="Use the sum of a row.",
            zh="代入每一行的和。",
        ),
        step(
            "= 2 m " + TRACE + r" \tag{10.6}",
            en="Each of the two terms gives $m$ times the trace.",
            zh="两项各得迹的 $m$ 倍。",
        ),
    ],
    numbers={"z": THREE},
)
sums.concludes(sums)


@table.by_enumeration(en="Add up all the measured distances.", zh="把测得的距离表全部相加。", m=[2, 3, 5])
def table_sum(m: int, rng: np.random.Generator) -> Case:
    z = centred_points(m, rng)
    return Case(squared_distances(z, z).sum(), z=z)


ROW, COLUMN, WHOLE = (rf"\mathrm{{dist}}_{{{places}}}^2" for places in (r"i \cdot", r"\cdot j", r"\cdot \cdot"))
MEAN_DIAGONAL = r"\frac{" + TRACE + "}{m}"

recover = Claim(
    "ch10.mds-recover",
    en="MDS recovers points from their distances",
    zh="多维缩放由距离还原出各点",
    question=(
        r"Given only the squared distances $\mathrm{dist}_{ij}^2$ of $m$ points, how can points with just those "
        r"distances be found?",
        r"只知道 $m$ 个点两两距离的平方 $\mathrm{dist}_{ij}^2$，怎样找出一组恰好具有这些距离的点？",
    ),
    says=(
        "Take the points to be centred, and first find their inner products. A squared distance with a dot is averaged "
        "over that index.",
        "不妨设各点已中心化，先求出它们的内积。下标中的圆点表示把距离的平方对该下标求平均。",
    ),
    source=Source(section="10.2"),
    keywords=[*MDS, ("double centring", "双中心化"), ("eigendecomposition", "特征值分解"), "Isomap"],
    given=[POINTS, CENTRED, r"1 \le i \le m", r"1 \le j \le m"],
    where=[
        *TABLES,
        *GRAM,
        r"\mathrm{dist}_{i \cdot} = \sqrt{\frac{1}{m} \sum_{l=1}^{m} \mathrm{dist}_{il}^2} \tag{10.7}",
        r"\mathrm{dist}_{\cdot j} = \sqrt{\frac{1}{m} \sum_{k=1}^{m} \mathrm{dist}_{kj}^2} \tag{10.8}",
        r"\mathrm{dist}_{\cdot \cdot} = \sqrt{\frac{1}{m^2} \sum_{k=1}^{m} \sum_{l=1}^{m} \mathrm{dist}_{kl}^2} "
        r"\tag{10.9}",
    ],
    chain=[
        "b_{ij}",
        step(
            r"= -\frac{1}{2} \left(" + SQUARED + r" - b_{ii} - b_{jj}\right)",
            en="Solve 10.3 for it.",
            zh="把式 10.3 移项。",
        ),
        step(
            rf"= -\frac{{1}}{{2}} \left({SQUARED} - \left({ROW} - {MEAN_DIAGONAL}\right) "
            rf"- \left({COLUMN} - {MEAN_DIAGONAL}\right)\right)",
            en="Divide 10.5 and 10.4 by $m$, and solve them for $b_{ii}$ and $b_{jj}$.",
            zh="把式 10.5 和式 10.4 两边除以 $m$，分别解出 $b_{ii}$ 和 $b_{jj}$。",
        ),
        step(
            rf"= -\frac{{1}}{{2}} \left({SQUARED} - {ROW} - {COLUMN} + {WHOLE}\right) \tag{{10.10}}",
            en=r"By 10.6, twice the trace over $m$ is the average of the whole table. Only distances are left.",
            zh=r"由式 10.6，迹的两倍除以 $m$ 就是全表的平均值。至此式中只剩下距离。",
        ),
    ],
    slips=[
        slip(
            rf"-\frac{{1}}{{2}} \left({SQUARED} - {ROW} - {COLUMN}\right)",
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


recover.formula(
    en=r"Next factor $B$. Put its $r$ non-zero eigenvalues on the diagonal of $\Lambda$, and their eigenvectors in the "
    r"columns of $V$, so that $B = V \Lambda V^T$. The columns of this $Z$ have just those inner products.",
    zh=r"再分解 $B$。把它的 $r$ 个非零特征值排成对角矩阵 $\Lambda$，相应的特征向量作为 $V$ 的各列，"
    r"则 $B = V \Lambda V^T$。如下定义的 $Z$，其各列的内积恰好构成 $B$。",
    inherit=False,
    given=[r"V \in \mathbb{R}^{m \times r}", r"\Lambda \in \mathbb{R}^{r \times r}", r"\Lambda \succ 0"],
    where=[r"Z = \Lambda^{1/2} V^T \tag{10.11}"],
    chain=[
        "Z^T Z",
        step(
            r"= V \Lambda^{1/2} \Lambda^{1/2} V^T",
            en="Transposing turns the order round, and leaves a diagonal matrix as it is.",
            zh="转置使乘积的次序颠倒，而对角矩阵转置后不变。",
        ),
        step(r"= V \Lambda V^T", en=r"The two roots make $\Lambda$.", zh=r"两个平方根相乘得到 $\Lambda$。"),
    ],
)

REBUILT = r"\sum_{k=1}^{r} \left(\sqrt{\lambda_k} v_{ik} - \sqrt{\lambda_k} v_{jk}\right)^2"
coordinates = recover.formula(
    en=r"So point $i$ gets the coordinates $\sqrt{\lambda_k} v_{ik}$, and by 10.3 its distance to point $j$ is the "
    r"given one again. To reduce the dimension further, keep only the largest eigenvalues. Isomap does the same with "
    r"distances along a graph of neighbours.",
    zh=r"于是第 $i$ 个点的坐标是 $\sqrt{\lambda_k} v_{ik}$，由式 10.3，它到第 $j$ 个点的距离与给定的相同。"
    r"若要进一步降维，只保留最大的几个特征值即可。Isomap 的做法相同，只是改用近邻图上的最短路径距离。",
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
recover.concludes(coordinates)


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
