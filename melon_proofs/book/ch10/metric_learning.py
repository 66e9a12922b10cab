"""A learned distance, and two ways to learn it."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.procedures.geometry import squared_distances
from melon_proofs.claims import Case, Claim, Draws, Source, definition, slip, step

PROJECTED = r"\|P^T x - P^T y\|^2"

mahalanobis = Claim(
    "ch10.mahalanobis",
    en="A Mahalanobis distance is Euclidean after a linear map",
    zh="马氏距离是线性变换之后的欧氏距离",
    question=(
        "Metric learning measures squared distance by $(x - y)^T M (x - y)$, with $M = P P^T$. Why is that never "
        "negative, and why does a thin $P$ reduce the dimension?",
        "度量学习用 $(x - y)^T M (x - y)$ 作为距离的平方，其中 $M = P P^T$。它为什么非负？$P$ 的列数较少时，"
        "为什么就实现了降维？",
    ),
    says=(
        "It is the ordinary squared distance between the points $P^T x$ and $P^T y$, which have only $k$ coordinates.",
        "它就是 $P^T x$ 与 $P^T y$ 之间普通距离的平方，而这两个点只有 $k$ 个坐标。",
    ),
    source=Source(section="10.6"),
    keywords=[
        ("Mahalanobis distance", "马氏距离"),
        ("metric learning", "度量学习"),
        ("must-link constraint", "必连约束"),
    ],
    closing=[
        definition(
            r"\min_{M \succeq 0} \sum_{(x_i, x_j) \in \mathcal{M}} \|x_i - x_j\|_M^2 \quad \text{s.t.} \quad "
            r"\sum_{(x_i, x_k) \in \mathcal{C}} \|x_i - x_k\|_M \ge 1 \tag{10.39}",
            en=r"One way to learn $M$ draws together the pairs in $\mathcal{M}$, which are known to be alike, and "
            r"keeps apart those in $\mathcal{C}$. Here $\|x - y\|_M^2$ is the first line above. The 1 only fixes the "
            r"scale, and rules out $M = 0$.",
            zh=r"学习 $M$ 的一种办法是：让必连集合 $\mathcal{M}$ 中的样本对尽量靠近，"
            r"勿连集合 $\mathcal{C}$ 中的样本对保持距离。这里 $\|x - y\|_M^2$ 就是上面的第一行；"
            r"常数 1 只是用来固定尺度，排除 $M = 0$。",
        )
    ],
    given=[r"x, y \in \mathbb{R}^d", r"P \in \mathbb{R}^{d \times k}"],
    where=["M = P P^T"],
    chain=[
        r"(x - y)^T M (x - y) \tag{10.34}",
        step(
            r"= \left(P^T (x - y)\right)^T \left(P^T (x - y)\right)",
            en="Give one factor of $M$ to each side.",
            zh="把 $M$ 的两个因子分给左右两边。",
        ),
        step(
            "= " + PROJECTED, en="A vector times itself is its squared length.", zh="向量与自身的内积是其长度的平方。"
        ),
        step(r"\ge 0", en="A square is not negative.", zh="平方非负。"),
    ],
    slips=[
        slip(
            r"= \|M x - M y\|^2",
            en="The points are mapped by $M$. That applies the metric twice.",
            zh="用 $M$ 去变换样本，相当于把度量用了两次。",
        ),
    ],
    numbers={"x": [3, 1], "y": [1, 2], "P": [[1, 0], [1, 2]]},
)
mahalanobis.concludes(mahalanobis)
mahalanobis.formula(
    opening=[
        definition(
            r"\mathrm{dist}_{\mathrm{ed}}^2(x, y) = \|x - y\|_2^2 = \sum_{k=1}^{d} (x_k - y_k)^2 \tag{10.32}",
            en="The Euclidean distance counts all attributes alike. It is the case $M = I$.",
            zh="欧氏距离对各属性一视同仁，相当于 $M = I$。",
        )
    ],
    en="A diagonal $M$ gives each attribute a weight. Only the entries off the diagonal can tie two attributes "
    "together.",
    zh="$M$ 为对角矩阵时，相当于给每个属性一个权重。只有非对角元素才能刻画属性之间的关联。",
    inherit=False,
    given=[r"x, y, w \in \mathbb{R}^d"],
    where=[r"M = \operatorname{diag}(w)"],
    chain=[
        "(x - y)^T M (x - y)",
        step(
            r"= \sum_{k=1}^{d} \sum_{l=1}^{d} (M)_{kl} (x_k - y_k) (x_l - y_l)",
            en="Each entry weighs the product of two gaps.",
            zh="每个元素都是两个坐标差之积的权重。",
        ),
        step(
            r"= \sum_{k=1}^{d} w_k (x_k - y_k)^2 \tag{10.33}",
            en="Only the terms with $l = k$ are left.",
            zh="只剩下 $l = k$ 的项。",
        ),
    ],
    numbers={"x": [3, 1], "y": [1, 2], "w": [1, 5]},
)


@mahalanobis.by_running(
    en="Weigh the gaps in each pair of coordinates by an entry of $M$.",
    zh="用 $M$ 的元素给每一对坐标差的乘积加权。",
    measures=PROJECTED,
    k=[1, 2, 3],
)
@mahalanobis.by_running(en="A point is at distance 0 from itself.", zh="一个点到自身的距离为 0。", k=[2])
def weighted_gaps(k: int, rng: np.random.Generator) -> Iterator[Case]:
    P, x = rng.normal(size=(3, k)), rng.normal(size=3)
    for y in (x, *rng.normal(size=(3, 3))):
        yield Case((P @ P.T * np.outer(x - y, x - y)).sum(), x=x, y=y, P=P, tight=y is x)


SAME_CLASS = r"\sum_{j \ne i} \mathbb{I}(y_j = y_i) \, "
MAPPED = (
    r"\sum_{i=1}^{m} "
    + SAME_CLASS
    + r"\frac{\exp(-\|P^T x_i - P^T x_j\|^2)}{\sum_{l=1}^{m} \exp(-\|P^T x_i - P^T x_l\|^2)}"
)

components = Claim(
    "ch10.nca",
    en="The objective of neighbourhood component analysis",
    zh="近邻成分分析的优化目标",
    question=(
        "The accuracy of a nearest-neighbour rule jumps as the metric changes, so it has no useful gradient. What "
        "smooth objective can take its place?",
        "度量改变时，近邻分类器的正确率是跳跃式变化的，无法用梯度来优化。可以用什么光滑的目标来代替它？",
    ),
    says=(
        "Let sample $i$ copy the label of a random sample $j$, with a chance $p_{ij}$ that falls with their distance. "
        "It is right if $j$ is another sample of its own class, which has the chance $r_i$, the book's $p_i$. The "
        "first line is the expected number that are right.",
        "让样本 $i$ 随机地照抄某个样本 $j$ 的标记，距离越远，概率 $p_{ij}$ 越小。按留一法，"
        "$j$ 是同类的另一个样本时才算正确，其概率记为 $r_i$（即书中的 $p_i$）。第一行就是分类正确的样本数的期望。",
    ),
    source=Source(section="10.6"),
    keywords=[
        ("neighbourhood component analysis", "近邻成分分析"),
        "NCA",
        ("metric learning", "度量学习"),
        ("leave-one-out", "留一法"),
    ],
    given=[r"x_i \in \mathbb{R}^d", r"P \in \mathbb{R}^{d \times k}"],
    where=[
        "M = P P^T",
        r"p_{ij} = \frac{\exp(-\|x_i - x_j\|_M^2)}{\sum_{l=1}^{m} \exp(-\|x_i - x_l\|_M^2)} \tag{10.35}",
        "r_i = " + SAME_CLASS + r"p_{ij} \tag{10.36}",
    ],
    chain=[
        r"\sum_{i=1}^{m} r_i",
        step(
            r"= \sum_{i=1}^{m} " + SAME_CLASS + r"p_{ij} \tag{10.37}",
            en=r"The indicator keeps the samples of the same class, the book's $\Omega_i$.",
            zh=r"指示函数选出同类的样本，即书中的 $\Omega_i$。",
        ),
        step(
            "= " + MAPPED,
            en="A Mahalanobis distance is Euclidean after the map $P^T$.",
            zh="马氏距离就是经 $P^T$ 变换之后的欧氏距离。",
        ),
    ],
    slips=[
        slip(
            MAPPED.replace(r"\sum_{j \ne i}", r"\sum_{j=1}^{m}"),
            en="A sample that copies itself is counted as right. Then it is best to pull all samples apart.",
            zh="把照抄自己的标记也算作正确。那样一来，把所有样本都拉开就是最优的。",
        )
    ],
    numbers={"x": [[0], [1], [3]], "y": [1, 1, 2], "P": [[1]]},
)
objective = components.formula(
    en="NCA maximises it over $P$, which keeps $M$ positive semidefinite with no constraint.",
    zh="NCA 对 $P$ 求它的最大值，这样无须任何约束就能保证 $M$ 半正定。",
    chain=[
        r"\arg\max_{P} \sum_{i=1}^{m} r_i",
        step(
            r"= \arg\min_{P} \left(1 - " + MAPPED + r"\right) \tag{10.38}",
            en="The minus sign makes it a minimum, and the 1 changes nothing.",
            zh="加上负号改写为最小化，常数 1 不影响结果。",
        ),
    ],
)
components.concludes(objective)


@components.by_simulation(
    en="Let each sample pick whichever is nearest after Gumbel noise, and count those that are right.",
    zh="给距离加上 Gumbel 噪声，让每个样本选出最近的一个，再数出分类正确的样本。",
)
def noisy_neighbours(rng: np.random.Generator) -> Draws:
    x, y, P = rng.normal(size=(4, 2)), np.array([1, 1, 2, 2]), rng.uniform(0.3, 0.8, size=(2, 1))
    picked = (squared_distances(x @ P, x @ P) - rng.gumbel(size=(20_000, 4, 4))).argmin(axis=2)
    return Draws(((y[picked] == y) & (picked != np.arange(4))).sum(axis=1), between=(0, 4), x=x, y=y, P=P)
