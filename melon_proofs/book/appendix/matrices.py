"""Transposes, inverses, traces and determinants, and the best fit of low rank."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.appendix.factoring import best_factors, determinant
from melon_proofs.book.procedures.random_inputs import orthonormal
from melon_proofs.claims import Case, Claim, Source, slip, step

SQUARE = [r"A, B \in \mathbb{R}^{n \times n}"]
ONE = {"A": [[1, 2], [3, 4]]}
TWO = ONE | {"B": [[0, 1], [2, 1]]}

identities = Claim(
    "appendix.matrix-identities",
    en="Transposes, inverses, traces and determinants",
    zh="转置、逆、迹与行列式",
    question=(
        "Matrices do not commute: $A B$ is seldom $B A$. Which rearrangements of a product are still allowed?",
        "矩阵乘法不满足交换律，$A B$ 一般不等于 $B A$。那么对乘积还能做哪些变形？",
    ),
    says=(
        "A transpose reverses the order. Entry $(i, j)$ of either side pairs row $j$ of $A$ with column $i$ of $B$.",
        "转置会颠倒次序。两边的第 $(i, j)$ 个元素都是 $A$ 的第 $j$ 行与 $B$ 的第 $i$ 列的内积。",
    ),
    source=Source(section="A.1", equations="A.2-A.4, A.7, A.8, A.10-A.13, A.15"),
    given=[r"A \in \mathbb{R}^{m \times n}", r"B \in \mathbb{R}^{n \times k}"],
    chain=["(A B)^T", step("= B^T A^T", en="Compare the entries.", zh="逐个元素比较。")],
    slips=[slip("A^T B^T", given=SQUARE, en="The order is kept.", zh="没有颠倒次序。")],
    numbers=TWO,
)
inverse_transposed = identities.formula(
    en="Transposing and inverting may be done in either order, if the inverse exists.",
    zh="只要逆存在，转置与求逆可以交换先后。",
    inherit=False,
    given=SQUARE,
    chain=[
        "(A^T)^{-1}",
        step("= (A^T)^{-1} (A^{-1} A)^T", en="Multiply by the identity.", zh="乘以单位矩阵。"),
        step("= (A^T)^{-1} A^T (A^{-1})^T", en="A transpose reverses the order.", zh="转置会颠倒次序。"),
        step("= (A^{-1})^T", en="The first two factors cancel.", zh="前两个因子相消。"),
    ],
    numbers=ONE,
)
inverse_product = identities.formula(
    en="An inverse reverses the order too: what was done last is undone first.",
    zh="求逆也会颠倒次序：最后做的变换要最先撤销。",
    inherit=False,
    given=SQUARE,
    chain=[
        "(A B)^{-1}",
        step(
            "= (A B)^{-1} (A B) B^{-1} A^{-1}",
            en="The four new factors cancel from the middle outwards.",
            zh="新添的四个因子由内向外两两相消。",
        ),
        step("= B^{-1} A^{-1}", en="Cancel $A B$ against its inverse instead.", zh="改让 $A B$ 与它的逆相消。"),
    ],
    slips=[slip("A^{-1} B^{-1}", en="The order is kept.", zh="没有颠倒次序。")],
    numbers=TWO,
)
trace_of_two = identities.formula(
    en="The trace is the sum of the diagonal. Under it, two factors may change places.",
    zh="迹是对角线元素之和。在迹里，两个因子可以交换位置。",
    inherit=False,
    given=[r"A \in \mathbb{R}^{m \times n}", r"B \in \mathbb{R}^{n \times m}"],
    chain=[
        r"\mathrm{tr}(A B)",
        step(r"= \sum_{i=1}^{m} \sum_{j=1}^{n} A_{ij} B_{ji}", en="Write out the diagonal.", zh="写出对角线元素。"),
        step(r"= \mathrm{tr}(B A)", en="Sum over $i$ first.", zh="改为先对 $i$ 求和。"),
    ],
    slips=[
        slip(
            r"\mathrm{tr}(A) \mathrm{tr}(B)",
            given=SQUARE,
            en="The trace is taken to multiply, as the determinant does.",
            zh="以为迹像行列式一样可以拆成乘积。",
        )
    ],
    numbers=TWO,
)
trace_of_three = identities.formula(
    en="Three factors may be rotated, but not shuffled.",
    zh="三个因子可以轮换，但不能任意调换。",
    given=[r"C \in \mathbb{R}^{k \times m}"],
    chain=[
        r"\mathrm{tr}(A B C)",
        step(r"= \mathrm{tr}(B C A)", en="Swap $A$ with the block $B C$.", zh="交换 $A$ 与整体 $B C$。"),
        step(r"= \mathrm{tr}(C A B)", en="Swap $B$ with the block $C A$.", zh="交换 $B$ 与整体 $C A$。"),
    ],
    slips=[
        slip(
            r"\mathrm{tr}(B A C)",
            given=[r"A, B, C \in \mathbb{R}^{n \times n}"],
            en="Two neighbours are swapped, which is no rotation.",
            zh="交换了相邻的两个因子，这不是轮换。",
        )
    ],
    numbers=TWO | {"C": [[1, 0], [1, 2]]},
)
squares = identities.formula(
    en="The squared Frobenius norm is a trace.",
    zh="Frobenius 范数的平方是一个迹。",
    chain=[
        r"\mathrm{tr}(A^T A)",
        step(
            r"= \sum_{j=1}^{n} \sum_{i=1}^{m} A_{ij}^2",
            en="Diagonal entry $j$ is column $j$ times itself.",
            zh="第 $j$ 个对角元是第 $j$ 列与自身的内积。",
        ),
    ],
    numbers=ONE,
)
scaled = identities.formula(
    en="A determinant is a signed sum of products, each with one entry from every row and column.",
    zh="行列式是若干乘积的带符号的和，每个乘积从每行每列各取一个元素。",
    inherit=False,
    given=[*SQUARE, r"c \in \mathbb{R}"],
    chain=[r"\det(c A)", step(r"= c^n \det(A)", en="Each product has $n$ factors.", zh="每个乘积有 $n$ 个因子。")],
    slips=[slip(r"c \det(A)", en="That scales one row only.", zh="这只相当于缩放了一行。")],
    numbers=ONE | {"c": 3},
)
mirrored = identities.formula(
    en="Rows and columns play the same part in it.",
    zh="行与列在其中的地位相同。",
    inherit=False,
    given=SQUARE,
    chain=[r"\det(A^T)", step(r"= \det(A)", en="The products and signs are the same.", zh="各乘积及其符号都不变。")],
    numbers=ONE,
)
multiplied = identities.formula(
    en="It is also the factor by which the matrix scales signed volumes.",
    zh="行列式也是矩阵把有向体积放大的倍数。",
    inherit=False,
    given=SQUARE,
    chain=[
        r"\det(A B)",
        step(r"= \det(A) \det(B)", en="One map follows the other, so the factors multiply.", zh="先后变换，倍数相乘。"),
    ],
    numbers=TWO,
)
undone = identities.formula(
    en="The inverse scales them back.",
    zh="逆矩阵把体积缩放回去。",
    inherit=False,
    given=SQUARE,
    chain=[
        r"\det(A^{-1})",
        step(r"= \frac{\det(A A^{-1})}{\det(A)}", en="Use the rule for a product.", zh="利用乘积的行列式公式。"),
        step(r"= \frac{1}{\det(A)}", en="The identity has determinant 1.", zh="单位矩阵的行列式为 1。"),
    ],
    numbers=ONE,
)

MULTIPLIED: dict[str, Any] = {"en": "Multiply out random matrices that are not square.", "zh": "把随机的非方阵乘出来。"}
SOLVED: dict[str, Any] = {"en": "Invert random matrices by elimination.", "zh": "用消元法求随机矩阵的逆。"}
EXPANDED: dict[str, Any] = {"en": "Expand the determinant over all permutations.", "zh": "按全排列展开行列式。"}


@identities.by_running(value="transposed", **MULTIPLIED)
@trace_of_three.by_running(value="trace", **MULTIPLIED)
@squares.by_running(value="norm", **MULTIPLIED)
def three_factors(rng: np.random.Generator) -> Iterator[Case]:
    for m, n, k in ((2, 3, 4), (4, 2, 3)):
        A, B, C = rng.normal(size=(m, n)), rng.normal(size=(n, k)), rng.normal(size=(k, m))
        yield Case(A=A, B=B, C=C, transposed=(A @ B).T, trace=np.trace(A @ B @ C), norm=np.trace(A.T @ A))


@trace_of_two.by_running(**MULTIPLIED)
def two_factors(rng: np.random.Generator) -> Iterator[Case]:
    for m, n in ((2, 3), (4, 2)):
        A, B = rng.normal(size=(m, n)), rng.normal(size=(n, m))
        yield Case(np.trace(A @ B), A=A, B=B)


def invertible(n: int, rng: np.random.Generator) -> Any:
    return orthonormal(rng, n) * rng.uniform(1.2, 3, n)


@inverse_transposed.by_running(value="of_transpose", n=(2, 3), **SOLVED)
@inverse_product.by_running(value="of_product", n=(2, 3), **SOLVED)
def inverses(n: int, rng: np.random.Generator) -> Case:
    A, B = invertible(n, rng) @ orthonormal(rng, n), invertible(n, rng)
    return Case(A=A, B=B, of_transpose=np.linalg.inv(A.T), of_product=np.linalg.inv(A @ B))


@scaled.by_running(value="of_multiple", n=(2, 3, 4), **EXPANDED)
@mirrored.by_running(value="of_transpose", n=(2, 3, 4), **EXPANDED)
@multiplied.by_running(value="of_product", n=(2, 3, 4), **EXPANDED)
@undone.by_running(value="of_inverse", n=(2, 3, 4), **EXPANDED)
def determinants(n: int, rng: np.random.Generator) -> Case:
    A, B, c = invertible(n, rng), invertible(n, rng), rng.uniform(-3, -1.5)
    return Case(
        A=A,
        B=B,
        c=c,
        of_multiple=determinant(c * A),
        of_transpose=determinant(A.T),
        of_product=determinant(A @ B),
        of_inverse=determinant(np.linalg.inv(A)),
    )


TAIL = r"\sum_{i=k+1}^{r} \sigma_i^2"
DECOMPOSED = [
    r"U \in \mathbb{R}^{m \times r}",
    r"V \in \mathbb{R}^{n \times r}",
    r"\sigma \in \mathbb{R}^r",
    "U^T U = I",
    "V^T V = I",
    r"k \in \mathbb{N}^+",
    r"k \le r",
    r"r \le m",
    r"r \le n",
]
SVD = r"A = U \mathrm{diag}(\sigma) V^T"

low_rank = Claim(
    "appendix.low-rank",
    en="The truncated SVD is the best fit of low rank",
    zh="截断的奇异值分解是最优低秩近似",
    question=(
        r"A matrix $A$ of rank $r$ is a sum of terms $\sigma_i u_i v_i^T$, with orthonormal $u_i$, orthonormal $v_i$ "
        r"and falling singular values $\sigma_i$. Which matrix of rank $k \le r$ is nearest to it?",
        r"秩为 $r$ 的矩阵 $A$ 是若干项 $\sigma_i u_i v_i^T$ 之和，其中 $u_i$、$v_i$ 各自标准正交，奇异值 $\sigma_i$ "
        r"从大到小排列。秩为 $k \le r$ 的矩阵中，哪一个离它最近？",
    ),
    says=(
        "Keep the first $k$ terms. The squared error is then as follows (our addition). The other statements are the "
        "steps of an argument that nothing does better. We take it as known that the SVD exists.",
        "保留前 $k$ 项即可，此时误差的平方如下（这是我们的补充）。"
        "其余几条是“不可能做得更好”这一论证的各个步骤。奇异值分解的存在性视为已知。",
    ),
    source=Source(section="A.3", equations="A.33-A.35"),
    given=DECOMPOSED,
    where=[SVD],
    chain=[
        r"\sum_{a=1}^{m} \sum_{b=1}^{n} \left(\sum_{i=1}^{r} \sigma_i U_{ai} V_{bi} "
        r"- \sum_{i=1}^{k} \sigma_i U_{ai} V_{bi}\right)^2",
        step(
            r"= \sum_{a=1}^{m} \sum_{b=1}^{n} \left(\sum_{i=k+1}^{r} \sigma_i U_{ai} V_{bi}\right)^2",
            en="What is left is the later terms.",
            zh="剩下的就是后面各项。",
        ),
        step(
            "= " + TAIL,
            en="Expand. The columns are orthonormal, so the cross terms vanish.",
            zh="展开。各列标准正交，所以交叉项都为 0。",
        ),
    ],
    slips=[slip(r"\sum_{i=k+1}^{r} \sigma_i", en="The squares are forgotten.", zh="漏掉了平方。")],
    numbers={"U": [[1, 0], [0, 1]], "V": [[0, 1], [1, 0]], "sigma": [3, 2], "k": 1},
)
projected = low_rank.formula(
    en="Any matrix of rank $k$ is $W C$, where $W$ has $k$ orthonormal columns. The best $C$ projects $A$ onto them.",
    zh="任何秩为 $k$ 的矩阵都可写成 $W C$，其中 $W$ 的 $k$ 列标准正交。最好的 $C$ 就是把 $A$ 投影到这些列上。",
    inherit=False,
    given=[
        r"A \in \mathbb{R}^{m \times n}",
        r"W \in \mathbb{R}^{m \times k}",
        r"C \in \mathbb{R}^{k \times n}",
        "W^T W = I",
    ],
    chain=[
        r"\|A - W C\|_F^2",
        step(r"= \|A\|_F^2 - \|W^T A\|_F^2 + \|C - W^T A\|_F^2", en="Complete the square in $C$.", zh="对 $C$ 配方。"),
        step(r"\ge \|A\|_F^2 - \|W^T A\|_F^2", en="A square is not negative.", zh="平方项非负。"),
    ],
    numbers={"A": [[0, 3], [2, 0]], "W": [[1], [0]], "C": [[1, 3]]},
)
shares = low_rank.formula(
    en="Let $t_i$ be the share of $u_i$ that the projection keeps.",
    zh="记 $t_i$ 为投影保留下来的 $u_i$ 的份额。",
    given=[r"W \in \mathbb{R}^{m \times k}"],
    where=[r"t_i = \sum_{j=1}^{k} \left(\sum_{a=1}^{m} W_{aj} U_{ai}\right)^2"],
    chain=[
        r"\|A\|_F^2 - \|W^T A\|_F^2",
        step(
            r"= \sum_{i=1}^{r} (1 - t_i) \sigma_i^2",
            en="Put in the decomposition. $V$ drops out, since its columns are orthonormal.",
            zh="代入分解式。$V$ 的各列标准正交，因而消去。",
        ),
    ],
    numbers={"U": [[1, 0], [0, 1]], "V": [[0, 1], [1, 0]], "sigma": [3, 2], "k": 1, "W": [[0], [1]]},
)
best_shares = low_rank.formula(
    en=r"Projections do not lengthen, so each share is at most 1 and all add up to at most $k$. Take $c = \sigma_k^2$, "
    "which parts the first $k$ squared singular values from the rest. The shares are best spent on the first $k$. "
    "The lines below assume these bounds, and do not prove them.",
    zh=r"投影不会使向量变长，所以每个份额至多为 1，总和至多为 $k$。取 $c = \sigma_k^2$，"
    "它把前 $k$ 个奇异值的平方与其余的分开。份额全部分给前 $k$ 项最划算。下面的推导把这些界当作条件，并未证明它们。",
    inherit=False,
    given=[
        r"k, r \in \mathbb{N}^+",
        r"k \le r",
        r"c \ge 0",
        r"\sum_{i=1}^{r} t_i \le k",
        r"(\sigma_i^2 - c) (w_i - t_i) \ge 0",
    ],
    where=[r"w_i = \mathbb{I}(i \le k)"],
    chain=[
        r"\sum_{i=1}^{r} (1 - t_i) \sigma_i^2",
        step(
            "= " + TAIL + r" + \sum_{i=1}^{r} (\sigma_i^2 - c) (w_i - t_i) "
            r"+ c \cdot \left(k - \sum_{i=1}^{r} t_i\right)",
            en="Set the later terms apart, and measure the rest from $c$.",
            zh="把后面各项单独拿出来，其余部分以 $c$ 为基准来写。",
        ),
        step(
            r"\ge " + TAIL,
            en=r"Both factors are at least 0 for $i \le k$, and at most 0 after. The last term is not negative either.",
            zh=r"$i \le k$ 时两个因子都非负，此后都非正。最后一项也非负。",
        ),
    ],
    numbers={"sigma": [3, 2], "t": [0.5, 0.5], "k": 1, "c": 9, "r": 2},
)

FITTED: dict[str, Any] = {
    "en": "Fit two factors to each other in turn, with no decomposition.",
    "zh": "不做分解，轮流拟合两个因子。",
    "k": (1, 2, 3),
}


@low_rank.by_running(value="error", **FITTED)
@projected.by_running(value="error", **FITTED)
@best_shares.by_running(value="error", **FITTED)
def fitted_factors(k: int, rng: np.random.Generator) -> Case:
    U, V, sigma = orthonormal(rng, 5, 4), orthonormal(rng, 6, 4), np.array([9, 5, 2.5, 1.2]) + rng.random(4) / 2
    A = U * sigma @ V.T
    W, C = best_factors(A, k)
    kept = ((W.T @ U) ** 2).sum(axis=0).round(9)
    error = ((A - W @ C) ** 2).sum()
    return Case(tight=True, error=error, A=A, U=U, V=V, sigma=sigma, r=4, W=W, C=C, t=kept, c=sigma[k - 1] ** 2)


@shares.by_running(
    en="Project onto random columns, and measure the error.", zh="投影到随机的列上，测量误差。", k=(1, 2)
)
def random_projection(k: int, rng: np.random.Generator) -> Case:
    U, V, W, sigma = orthonormal(rng, 4, 3), orthonormal(rng, 5, 3), orthonormal(rng, 4, k), np.array([5, 3, 2])
    A = U * sigma @ V.T
    return Case(((A - W @ W.T @ A) ** 2).sum(), U=U, V=V, W=W, sigma=sigma)
