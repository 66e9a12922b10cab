"""The scatter matrices of several classes."""

import numpy as np

from melon_proofs.book.ch03.scatter import classes, within_scatter
from melon_proofs.book.procedures.geometry import scatter
from melon_proofs.book.procedures.random_inputs import labelled_points
from melon_proofs.claims import Case, Claim, Source, erratum, slip, step

CLASSES = r"\sum_{i=1}^{N} "
SAMPLES = CLASSES + r"\sum_{j=1}^{m_i} "
BETWEEN = CLASSES + r"m_i (\mu_i - \bar\mu)(\mu_i - \bar\mu)^T"

splitting = Claim(
    "ch03.scatter-split",
    en="Total scatter is within plus between",
    zh="全局散度等于类内散度加类间散度",
    question=(
        r"The book defines the between-class scatter as $S_b = S_t - S_w$. Why is that "
        r"$\sum_c m_c (\mu_c - \mu)(\mu_c - \mu)^T$, and how many directions can it hold?",
        r"书中把类间散度定义为 $S_b = S_t - S_w$。它为什么等于 $\sum_c m_c (\mu_c - \mu)(\mu_c - \mu)^T$？"
        "它最多能包含几个方向？",
    ),
    says=(
        r"There are $N$ classes. Class $i$ has the $m_i$ samples $x_{ij}$, their mean $\mu_i$ and their scatter $S_i$, "
        r"the book's $S_{w_i}$. We write $\bar\mu$ for the mean of all samples, the book's $\mu$.",
        r"设有 $N$ 个类。第 $i$ 类有 $m_i$ 个样本 $x_{ij}$，均值为 $\mu_i$，散度为 $S_i$（即书中的 $S_{w_i}$）。"
        r"全体样本的均值记作 $\bar\mu$（即书中的 $\mu$）。",
    ),
    source=Source(section="3.4"),
    keywords=[
        "LDA",
        ("scatter matrix", "散度矩阵"),
        ("between-class scatter", "类间散度"),
        ("within-class scatter", "类内散度"),
    ],
    given=[r"x_{ij} \in \mathbb{R}^d", r"\bar\mu \in \mathbb{R}^d", r"m_i \in \mathbb{N}^+"],
    where=[
        r"\mu_i = \frac{1}{m_i} \sum_{j=1}^{m_i} x_{ij}",
        "S_t = " + SAMPLES + r"(x_{ij} - \bar\mu)(x_{ij} - \bar\mu)^T \tag{3.40}",
        r"S_i = \sum_{j=1}^{m_i} (x_{ij} - \mu_i)(x_{ij} - \mu_i)^T \tag{3.42}",
        "S_w = " + CLASSES + r"S_i \tag{3.41}",
    ],
    chain=[
        "S_t - S_w",
        step(
            "= "
            + SAMPLES
            + r"\left((x_{ij} - \bar\mu)(x_{ij} - \bar\mu)^T - (x_{ij} - \mu_i)(x_{ij} - \mu_i)^T\right)",
            en="Both sums run over all samples, class by class.",
            zh="两个和式都是逐类遍历全部样本，可以合并。",
        ),
        step(
            "= "
            + SAMPLES
            + r"\left(-x_{ij} \bar\mu^T - \bar\mu x_{ij}^T + \bar\mu \bar\mu^T + x_{ij} \mu_i^T + \mu_i x_{ij}^T "
            r"- \mu_i \mu_i^T\right)",
            en="Multiply out both products. The terms $x_{ij} x_{ij}^T$ cancel.",
            zh="把两个乘积都展开，$x_{ij} x_{ij}^T$ 项相互抵消。",
        ),
        step(
            "= "
            + CLASSES
            + r"\left(-m_i \mu_i \bar\mu^T - m_i \bar\mu \mu_i^T + m_i \bar\mu \bar\mu^T + m_i \mu_i \mu_i^T "
            r"+ m_i \mu_i \mu_i^T - m_i \mu_i \mu_i^T\right)",
            en=r"Sum within a class. Its samples add up to $m_i \mu_i$, and a term with no sample comes $m_i$ times.",
            zh=r"在类内求和：样本之和为 $m_i \mu_i$，不含样本的项重复 $m_i$ 次。",
        ),
        step(
            "= " + CLASSES + r"m_i \left(\mu_i \mu_i^T - \mu_i \bar\mu^T - \bar\mu \mu_i^T + \bar\mu \bar\mu^T\right)",
            en="The last two terms cancel. Take out $m_i$.",
            zh="最后两项抵消，再提出 $m_i$。",
        ),
        step("= " + BETWEEN + r" \tag{3.43}", en="The four terms are one product.", zh="这四项恰是一个乘积的展开式。"),
    ],
    slips=[
        slip(
            CLASSES + r"(\mu_i - \bar\mu)(\mu_i - \bar\mu)^T",
            en="A class mean is counted once. It stands for every point of the class.",
            zh="类均值只算了一次。它代表的是该类的每一个点。",
        )
    ],
    numbers={"x": [[[0], [2]], [[4], [10]]], "m": [2, 2], "mu_bar": [4]},
)
splitting.concludes(splitting)
between = splitting.formula(
    en=r"One of these $N$ terms is to spare, because $\bar\mu$ is itself made of the class means.",
    zh=r"这 $N$ 项中有一项是多余的，因为 $\bar\mu$ 本身就由各类的均值组成。",
    inherit=False,
    given=[r"\mu_i \in \mathbb{R}^d", "m_i > 0"],
    where=[r"\bar\mu = \frac{\sum_{j=1}^{N} m_j \mu_j}{\sum_{j=1}^{N} m_j}"],
    chain=[
        BETWEEN,
        step(
            r"= \sum_{i=1}^{N} m_i (\mu_i - \bar\mu)(\mu_i - \mu_1)^T",
            en=r"The vectors $m_i (\mu_i - \bar\mu)$ add up to 0, so any fixed point may stand in the last bracket. "
            "Now the first term is 0, and each other has rank at most 1. So the rank is at most $N - 1$.",
            zh=r"各 $m_i (\mu_i - \bar\mu)$ 之和为 0，所以最后一个括号里可以换成任何固定的点。"
            "这时第一项为 0，其余每项的秩至多为 1，因此总的秩至多为 $N - 1$。",
        ),
    ],
    slips=[
        slip(
            CLASSES + r"m_i (\mu_i - \bar\mu)(\mu_i - \mu_1)^T",
            where=[r"\bar\mu = \frac{1}{N} \sum_{j=1}^{N} m_j \mu_j"],
            en="The sum of all samples is divided by the number of classes.",
            zh="把全体样本之和除以了类别数。",
            erratum=erratum(
                "notes",
                printed=(
                    r"The overall mean is $\frac{1}{N} \sum_i m_i \mu_i$.",
                    r"总均值为 $\frac{1}{N} \sum_i m_i \mu_i$。",
                ),
                correct=(
                    "The divisor is the number of samples. The bound on the rank is not affected.",
                    "除数应为样本总数，不影响关于秩的结论。",
                ),
                at=("pumpkin-book 3.4.5", "南瓜书 3.4.5 节"),
            ),
        )
    ],
    numbers={"mu": [[0, 0], [3, 6]], "m": [2, 1]},
)
rank = splitting.fact(
    en="The rank of $S_b$ is at most $N - 1$, and multiplying by $S_w^{-1}$ cannot raise it. So LDA finds at most that "
    "many directions. This is tested on random data.",
    zh="$S_b$ 的秩至多为 $N - 1$，乘以 $S_w^{-1}$ 也不会使秩增大，所以 LDA 至多找到这么多个方向。"
    "这一点在随机数据上作了检验。",
    always=lambda rank, N: rank <= N - 1,
    slips=[
        slip(
            lambda rank, N: rank == N,
            en="Each class adds a direction, so the rank of $S_b$ is $N$.",
            zh="每个类各贡献一个方向，所以 $S_b$ 的秩为 $N$。",
        )
    ],
)


@between.by_running(
    en="Subtract the two scatters of random classes.", zh="对随机样本，求两个散度矩阵之差。", N=[2, 3, 4]
)
@rank.by_running(en="Take the rank of that difference.", zh="求这个差的秩。", N=[2, 3, 4])
def total_minus_within(N: int, rng: np.random.Generator) -> Case:
    sizes = list(range(2, N + 2))
    points, labels = labelled_points(rng, *sizes, dimension=5)
    difference = scatter(points) - within_scatter(points, labels)
    means = np.array([members.mean(axis=0) for members in classes(points, labels)])
    return Case(difference, mu=means, m=sizes, rank=np.linalg.matrix_rank(difference, tol=1e-9))
