"""Dictionary learning and compressed sensing."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np

from melon_proofs.book.ch11.low_rank import (
    best_outer_product,
    nuclear_norm,
    update_atom,
    without_atom,
    worst_distortion,
)
from melon_proofs.book.procedures.random_inputs import orthonormal
from melon_proofs.claims import Case, Claim, Source, erratum, printed, slip, step

ksvd = Claim(
    "ch11.ksvd-column",
    en="K-SVD updates one atom at a time",
    zh="KSVD 逐列更新字典",
    question=(
        "Dictionary learning writes the data $X$ as $B A$: the columns of $B$ are atoms, and $A$ is sparse. With all "
        "else fixed, what are the best atom $i$ and its row of coefficients?",
        "字典学习把数据 $X$ 表示为 $B A$：$B$ 的每一列是一个原子，$A$ 是稀疏的。固定其余部分，"
        "第 $i$ 个原子及其系数行怎样取最好？",
    ),
    says=(
        "They must fit $E$, which is what the other atoms leave unexplained.",
        "它们要拟合的是 $E$，即其余原子没能解释的部分。",
    ),
    source=Source(section="11.5", equations="11.17, 11.18"),
    given=[
        r"X \in \mathbb{R}^{d \times m}",
        r"B \in \mathbb{R}^{d \times k}",
        r"A \in \mathbb{R}^{k \times m}",
        r"1 \le i \le k",
    ],
    where=[r"E_{rs} = X_{rs} - \sum_{j \ne i} B_{rj} A_{js}"],
    chain=[
        r"\|X - B A\|_F^2",
        step(
            r"= \sum_{r=1}^{d} \sum_{s=1}^{m} \left(X_{rs} - \sum_{j=1}^{k} B_{rj} A_{js}\right)^2",
            en="$B A$ is a sum with one term for each atom: its column times its row.",
            zh="$B A$ 是一个和式，每个原子贡献一项：它的列乘以它的系数行。",
        ),
        step(
            r"= \sum_{r=1}^{d} \sum_{s=1}^{m} (E_{rs} - B_{ri} A_{is})^2",
            en="Set the term of atom $i$ apart.",
            zh="把第 $i$ 个原子的那一项单独拿出来。",
        ),
    ],
    numbers={"X": [[3, 1]], "B": [[1, 2]], "A": [[1, 0], [0, 1]], "i": 1},
)


@ksvd.by_running(en="Rebuild the data, and add up the squared errors.", zh="重构数据，累加误差的平方。", i=(1, 2, 3))
def rebuilding_error(i: int, rng: np.random.Generator) -> Case:
    X, B, A = rng.normal(size=(2, 4)), rng.normal(size=(2, 3)), rng.normal(size=(3, 4))
    return Case(((X - B @ A) ** 2).sum(), X=X, B=B, A=A)


rank_one = ksvd.formula(
    en=r"Scale the atom $b$ to length 1. The largest singular value $\sigma_1$ is the most that $\|E^T b\|$ can be.",
    zh=r"把原子 $b$ 缩放为单位向量。最大奇异值 $\sigma_1$ 就是 $\|E^T b\|$ 所能取到的最大值。",
    inherit=False,
    given=[
        r"E \in \mathbb{R}^{d \times m}",
        r"b \in \mathbb{R}^d",
        r"a \in \mathbb{R}^m",
        "b^T b = 1",
        r"\sigma_1^2 \ge \|E^T b\|^2",
    ],
    chain=[
        r"\|E - b a^T\|_F^2",
        step(
            r"= \|E\|_F^2 - \|E^T b\|^2 + \|a - E^T b\|^2",
            en="Expand, and complete the square in $a$.",
            zh="展开，再对 $a$ 配方。",
        ),
        step(
            r"\ge \|E\|_F^2 - \sigma_1^2",
            en=r"Drop the square, and bound $\|E^T b\|$. "
            r"Nothing is lost at $b = u_1$ and $a = E^T u_1 = \sigma_1 v_1$.",
            zh=r"去掉平方项，再放大 $\|E^T b\|$。取 $b = u_1$、$a = E^T u_1 = \sigma_1 v_1$ 时等号成立。",
        ),
    ],
    numbers={"E": [[3, 0], [0, 1]], "b": [1, 0], "a": [3, 0], "sigma_1": 3},
)

remainder = ksvd.formula(
    en=r"The squares of all $n$ singular values add up to $\|E\|_F^2$, so the least error is this.",
    zh=r"全部 $n$ 个奇异值的平方和等于 $\|E\|_F^2$，所以最小误差如下。",
    inherit=False,
    chain=[r"\sum_{k=2}^{n} \sigma_k^2"],
    slips=[slip(r"\sigma_2^2", en="That is the error in the spectral norm.", zh="这是谱范数意义下的误差。")],
    numbers={"n": 3, "sigma": [3, 2, 1]},
)

product = ksvd.formula(
    en=r"It is reached when $b a^T$ is the leading term of the singular value decomposition.",
    zh=r"当 $b a^T$ 等于奇异值分解的第一项时，误差最小。",
    inherit=False,
    given=[r"u_1 \in \mathbb{R}^d", r"v_1 \in \mathbb{R}^m"],
    chain=[r"\sigma_1 u_1 v_1^T"],
    numbers={"sigma_1": 3, "u_1": [1, 0], "v_1": [0, 1]},
)

FITTED: dict[str, Any] = {"en": "Fit the column and the row to each other in turn.", "zh": "轮流拟合列向量与行向量。"}


@rank_one.by_running(value="error", **FITTED)
@remainder.by_running(value="error", **FITTED)
@product.by_running(value="fit", **FITTED)
def fitted_in_turn(rng: np.random.Generator) -> Iterator[Case]:
    for _ in range(3):
        U, V, sigma = orthonormal(rng, 3), orthonormal(rng, 4, 3), np.array([4, 2, 0.5]) + rng.random(3)
        E = U * sigma @ V.T
        b, a = best_outer_product(E)
        found = {"error": ((E - np.outer(b, a)) ** 2).sum(), "fit": np.outer(b, a)}
        yield Case(tight=True, E=E, b=b, a=a, n=3, sigma=sigma, sigma_1=sigma[0], u_1=U[:, 0], v_1=V[:, 0], **found)


sparse = ksvd.fact(
    en="K-SVD does this only on the samples that already use the atom. So no zero is lost, and the error does not "
    "rise. This is tested on random dictionaries.",
    zh="KSVD 只对已经用到该原子的样本做这一步，所以原有的 0 都得以保留，误差也不会增大。这里在随机的字典上检验。",
    always=lambda before, after, used, kept: after <= before + 1e-9 and kept <= used,
    slips=[
        slip(
            lambda used, unrestricted: unrestricted <= used,
            en="Fitting all the columns of $E$ keeps the coefficients sparse too.",
            zh="对 $E$ 的所有列做拟合，系数同样保持稀疏。",
        )
    ],
)


@sparse.by_running(en="Update an atom, and count its users.", zh="更新一个原子，数出用到它的样本。", i=(0, 1, 2))
def updated_atom(i: int, rng: np.random.Generator) -> Case:
    X, B, A = rng.normal(size=(3, 6)), rng.normal(size=(3, 3)), rng.normal(size=(3, 6)) * (1 - np.tile(np.eye(3), 2))
    new_B, new_A = update_atom(X, B, A, i)
    return Case(
        before=np.linalg.norm(X - B @ A),
        after=np.linalg.norm(X - new_B @ new_A),
        used=np.count_nonzero(A[i]),
        kept=np.count_nonzero(new_A[i]),
        unrestricted=np.count_nonzero(best_outer_product(without_atom(X, B, A, i))[1]),
    )


isometry = Claim(
    "ch11.rip-constant",
    en="The restricted isometry constant",
    zh="限定等距常数",
    question=(
        r"Compressed sensing asks that $(1 - \delta) \|s\|^2 \le \|A_S s\|^2 \le (1 + \delta) \|s\|^2$, for every $s$ "
        r"and every choice $S$ of $k$ columns. We add: what is the least such $\delta$?",
        r"压缩感知要求：对任意 $s$ 和任意 $k$ 列组成的子矩阵 $A_S$，都有 "
        r"$(1 - \delta) \|s\|^2 \le \|A_S s\|^2 \le (1 + \delta) \|s\|^2$。我们补充一问：这样的 $\delta$ 最小是多少？",
    ),
    says=(
        "For one submatrix $B = A_S$, the change in the squared length is a quadratic form.",
        "对某个子矩阵 $B = A_S$，长度平方的改变量是一个二次型。",
    ),
    source=Source(section="11.6", equations="11.21"),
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
    source=Source(section="11.6", equations="11.25"),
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
