"""Compressed sensing and matrix completion."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

import numpy as np

from melon_proofs.book.ch11.low_rank import nuclear_norm, worst_distortion
from melon_proofs.book.procedures.random_inputs import orthonormal
from melon_proofs.claims import Case, Claim, Source, definition, erratum, in_prose, printed, slip, step

isometry = Claim(
    "ch11.rip-constant",
    en="The restricted isometry constant",
    zh="限定等距常数",
    question=(
        r"Compressed sensing measures a sparse signal by a wide matrix $A$. How much can that change its squared "
        r"length, whichever $k$ columns $A_S$ the signal uses? The book asks for a bound $\delta$, and we add the "
        r"least one.",
        r"压缩感知用一个列数多于行数的矩阵 $A$ 测量稀疏信号。无论信号用到哪 $k$ 列（记为 $A_S$），"
        r"其长度的平方最多改变多少？书中要求存在一个界 $\delta$，我们补充给出最小的界。",
    ),
    says=(
        "For one submatrix $B = A_S$, the change in the squared length is a quadratic form.",
        "对某个子矩阵 $B = A_S$，长度平方的改变量是一个二次型。",
    ),
    source=Source(section="11.6"),
    keywords=[("compressed sensing", "压缩感知"), ("restricted isometry property", "限定等距性"), "RIP"],
    opening=[
        definition(
            r"(1 - \delta_k) \|s\|_2^2 \le \|A_k s\|_2^2 \le (1 + \delta_k) \|s\|_2^2 \tag{11.21}",
            en=r"$A$ has the restricted isometry property if this holds, with some $\delta_k < 1$, for every $s$ and "
            r"every submatrix $A_k$ of $k$ columns. Measuring then nearly keeps the length of any signal with $k$ "
            r"entries that are not 0.",
            zh=r"若存在 $\delta_k < 1$，使下式对任意 $s$ 和任意 $k$ 列组成的子矩阵 $A_k$ 都成立，"
            r"就称 $A$ 满足限定等距性。这时对只有 $k$ 个非零分量的信号，测量几乎不改变其长度。",
        )
    ],
    given=[r"B \in \mathbb{R}^{n \times k}", r"s \in \mathbb{R}^k"],
    chain=[
        r"\|B s\|^2 - \|s\|^2",
        step("= s^T (B^T B - I) s", en="Write each squared length as a product.", zh="把两个长度的平方都写成乘积。"),
    ],
    numbers={"B": [[1, 1], [0, 1]], "s": [1, 2]},
)

isometry.formula(
    en=r"In the eigenvectors of $B^T B - I$, let $s$ have the coordinates $c_j$. Let $\delta$ bound the sizes of the "
    r"eigenvalues $\mu_j$. An eigenvector meets the bound if $\delta$ is its $|\mu_j|$.",
    zh=r"以 $B^T B - I$ 的特征向量为基，设 $s$ 的坐标为 $c_j$，各特征值 $\mu_j$ 的绝对值不超过 $\delta$。"
    r"若 $\delta$ 等于某个 $|\mu_j|$，相应的特征向量就取到等号。",
    inherit=False,
    given=[r"|\mu_j| \le \delta"],
    chain=[
        r"\left|\sum_{j=1}^{k} \mu_j c_j^2\right|",
        step(r"\le \sum_{j=1}^{k} |\mu_j| c_j^2", en="The triangle inequality.", zh="三角不等式。"),
        step(
            r"\le \delta \sum_{j=1}^{k} c_j^2", en=r"The sum that is left is $\|s\|^2$.", zh=r"剩下的和就是 $\|s\|^2$。"
        ),
    ],
)

constant = isometry.formula(
    en=r"So the least $\delta$ is the greatest spectral norm of $A_S^T A_S - I$. Here $\mu_{ij}$ is eigenvalue $j$ "
    "for the $i$-th choice of columns. This is tested for $k = 2$.",
    zh=r"所以最小的 $\delta$ 就是各 $A_S^T A_S - I$ 的谱范数的最大值。$\mu_{ij}$ 是第 $i$ 种选法的第 $j$ 个特征值。"
    "这里对 $k = 2$ 做检验。",
    inherit=False,
    quantity=r"\max_{S} \max_{\|s\| = 1} \left|\|A_S s\|^2 - 1\right|",
    chain=[r"\max_{1 \le i \le N} \max_{1 \le j \le k} |\mu_{ij}|"],
    slips=[
        slip(
            r"\max_{1 \le i \le N} \max_{1 \le j \le k} \mu_{ij}",
            en="Only stretching is counted. Shrinking does the harm: it makes two signals look alike.",
            zh="只考虑了拉长。真正有害的是压缩：它使两个信号难以区分。",
        )
    ],
    numbers={"mu": [[-0.5, 0.25], [0, 0.125]]},
)
isometry.concludes(constant)


@constant.by_running(
    en="Sweep the unit circle for each pair of columns, and keep the worst change.",
    zh="对每一对列扫过单位圆，记下最大的改变量。",
    tolerance=1e-5,
    scale=(0.1, 0.3, 0.6, 1),
    columns=(2, 4),
)
def swept_circle(scale: float, columns: int, rng: np.random.Generator) -> Case:
    A = scale * rng.normal(size=(3, columns))
    mu = [rng.permutation(np.linalg.eigvalsh(A[:, S].T @ A[:, S] - np.eye(2))) for S in combinations(range(columns), 2)]
    return Case(worst_distortion(A), mu=mu)


below_the_rank = in_prose(
    r"\|X\|_* \le \sigma_1 \operatorname{rank}(X)",
    en="The first line is the nuclear norm, and the last sum is the rank.",
    zh="第一行是核范数，最后的和式是秩。",
)
nuclear = Claim(
    "ch11.nuclear-norm",
    en="The nuclear norm stands in for the rank",
    zh="用核范数代替秩",
    question=(
        "Matrix completion wants the lowest rank, and minimises the sum of the singular values instead. How are the "
        "two related, and what is won?",
        "矩阵补全想让秩最小，实际最小化的却是奇异值之和。二者有什么关系？这样做有什么好处？",
    ),
    says=(
        r"The rank counts the singular values that are not 0. We add this bound: where the largest, $\sigma_1$, is "
        "at most 1, the nuclear norm is a lower bound on the rank.",
        r"秩是非零奇异值的个数。我们补充下面的不等式：当最大奇异值 $\sigma_1$ 不超过 1 时，核范数是秩的下界。",
    ),
    source=Source(section="11.6"),
    keywords=[
        ("nuclear norm", "核范数"),
        ("trace norm", "迹范数"),
        ("matrix completion", "矩阵补全"),
        ("singular value", "奇异值"),
    ],
    opening=[
        definition(
            r"\|X\|_* = \sum_{j=1}^{\min\{m, n\}} \sigma_j(X) \tag{11.25}",
            en=r"The nuclear norm of an $m \times n$ matrix is the sum of its singular values.",
            zh=r"$m \times n$ 矩阵的核范数是它的奇异值之和。",
        )
    ],
    closing=[below_the_rank],
    given=[r"\sigma_j \ge 0", r"\sigma_j \le \sigma_1"],
    chain=[
        r"\sum_{j=1}^{n} \sigma_j",
        step(r"= \sum_{j=1}^{n} \sigma_j \mathbb{I}(\sigma_j > 0)", en="Zeros add nothing.", zh="为 0 的项不起作用。"),
        step(
            r"\le \sigma_1 \sum_{j=1}^{n} \mathbb{I}(\sigma_j > 0)",
            en="Raise each to the largest. The sum that is left is the rank.",
            zh="把每一项都放大到最大的那个，剩下的和就是秩。",
        ),
    ],
    numbers={"sigma": [1, Fraction(1, 2), 0]},
)
nuclear.concludes(below_the_rank)


@nuclear.by_running(
    en="Build matrices with known singular values, and measure them. Equal ones meet the bound.",
    zh="构造奇异值已知的矩阵并计算其核范数。非零奇异值全相等时取到等号。",
)
def built_matrices(rng: np.random.Generator) -> Iterator[Case]:
    for sigma in ([3, 1, 0], [0.5, 0.5, 0], [2, 2, 2], [0.7, 0, 0], [1, 0.6, 0.2]):
        X = orthonormal(rng, 4, 3) * sigma @ orthonormal(rng, 3)
        yield Case(nuclear_norm(X), tight=len(set(sigma) - {0}) == 1, sigma=sigma)


half = nuclear.fact(
    en="It is no upper bound: half the identity matrix of size 2 has the nuclear norm 1 and the rank 2.",
    zh="它不是上界：2 阶单位矩阵的一半，核范数是 1，秩却是 2。",
    expected={"norm": printed("1.000"), "rank": 2, "bounds the rank above": False},
    slips=[
        slip(
            {"bounds the rank above": True},
            en="The nuclear norm is called an upper bound on the rank.",
            zh="把核范数说成了秩的上界。",
            erratum=erratum(
                "notes",
                printed=(
                    "pumpkin-book calls the nuclear norm an upper bound on the rank.",
                    "南瓜书称核范数是秩的上界。",
                ),
                correct=(r"Where $\sigma_1 \le 1$, it is a lower bound.", r"当 $\sigma_1 \le 1$ 时，它是下界。"),
                at=("pumpkin-book 11.6.2", "南瓜书 11.6.2 节"),
            ),
        )
    ],
)


@half.by_running(en="Measure both.", zh="分别计算。")
def half_the_identity() -> Case:
    X = np.eye(2) / 2
    norm, rank = nuclear_norm(X), int(np.linalg.matrix_rank(X))
    return Case({"norm": norm, "rank": rank, "bounds the rank above": norm >= rank})


convex = nuclear.fact(
    en="What is won is convexity: a mixture of two matrices has at most the same mixture of their nuclear norms. "
    "This is tested on random pairs.",
    zh="好处在于凸性：两个矩阵的凸组合的核范数，不超过各自核范数的同一凸组合。这里在随机的矩阵对上检验。",
    always=lambda norm, mixed_norms: norm <= mixed_norms + 1e-9,
    slips=[
        slip(lambda rank, mixed_ranks: rank <= mixed_ranks + 1e-9, en="The rank is convex too.", zh="秩也是凸函数。")
    ],
)


@convex.by_running(
    en="Mix random matrices of each rank.", zh="对各种秩的随机矩阵做凸组合。", inner=(1, 2, 3), t=(0.1, 0.5, 0.8)
)
def mixtures(inner: int, t: float, rng: np.random.Generator) -> Iterator[Case]:
    for X, Y in rng.normal(size=(5, 2, 4, inner)) @ rng.normal(size=(5, 2, inner, 3)):
        ranks = np.linalg.matrix_rank([X, Y, t * X + (1 - t) * Y])
        yield Case(
            norm=nuclear_norm(t * X + (1 - t) * Y),
            mixed_norms=t * nuclear_norm(X) + (1 - t) * nuclear_norm(Y),
            rank=ranks[2],
            mixed_ranks=t * ranks[0] + (1 - t) * ranks[1],
        )
