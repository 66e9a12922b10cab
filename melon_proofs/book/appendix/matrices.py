"""Transposes, inverses, traces and determinants."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.appendix.factoring import determinant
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
    source=Source(section="A.1", notes="A, table of symbols"),
    keywords=[
        ("transpose", "转置"),
        ("inverse matrix", "逆矩阵"),
        ("trace", "迹"),
        ("determinant", "行列式"),
        ("Frobenius norm", "Frobenius 范数"),
    ],
    given=[r"A \in \mathbb{R}^{m \times n}", r"B \in \mathbb{R}^{n \times k}"],
    chain=["(A B)^T", step(r"= B^T A^T \tag{A.2}", en="Compare the entries.", zh="逐个元素比较。")],
    slips=[slip("A^T B^T", given=SQUARE, en="The order is kept.", zh="没有颠倒次序。")],
    numbers=TWO,
)
identities.concludes(identities)
inverse_transposed = identities.formula(
    en="Transposing and inverting may be done in either order, if the inverse exists.",
    zh="只要逆存在，转置与求逆可以交换先后。",
    inherit=False,
    given=SQUARE,
    chain=[
        "(A^T)^{-1}",
        step("= (A^T)^{-1} (A^{-1} A)^T", en="Multiply by the identity.", zh="乘以单位矩阵。"),
        step("= (A^T)^{-1} A^T (A^{-1})^T", en="A transpose reverses the order.", zh="转置会颠倒次序。"),
        step(r"= (A^{-1})^T \tag{A.3}", en="The first two factors cancel.", zh="前两个因子相消。"),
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
        step(
            r"= B^{-1} A^{-1} \tag{A.4}", en="Cancel $A B$ against its inverse instead.", zh="改让 $A B$ 与它的逆相消。"
        ),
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
        step(r"= \mathrm{tr}(B A) \tag{A.7}", en="Sum over $i$ first.", zh="改为先对 $i$ 求和。"),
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
        step(r"= \mathrm{tr}(C A B) \tag{A.8}", en="Swap $B$ with the block $C A$.", zh="交换 $B$ 与整体 $C A$。"),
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
    en="The Frobenius norm is the length of a matrix whose entries are strung out. It is the root of a trace.",
    zh="Frobenius 范数是把矩阵的元素排成向量后的长度，它是一个迹的平方根。",
    chain=[
        r"\|A\|_F",
        step(r"= \sqrt{\sum_{j=1}^{n} \sum_{i=1}^{m} A_{ij}^2}", en="Go column by column.", zh="逐列求平方和。"),
        step(
            r"= \sqrt{\mathrm{tr}(A^T A)} \tag{A.15}",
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
    chain=[
        r"\det(c A)",
        step(r"= c^n \det(A) \tag{A.10}", en="Each product has $n$ factors.", zh="每个乘积有 $n$ 个因子。"),
    ],
    slips=[slip(r"c \det(A)", en="That scales one row only.", zh="这只相当于缩放了一行。")],
    numbers=ONE | {"c": 3},
)
mirrored = identities.formula(
    en="Rows and columns play the same part in it.",
    zh="行与列在其中的地位相同。",
    inherit=False,
    given=SQUARE,
    chain=[
        r"\det(A^T)",
        step(r"= \det(A) \tag{A.11}", en="The products and signs are the same.", zh="各乘积及其符号都不变。"),
    ],
    numbers=ONE,
)
multiplied = identities.formula(
    en="It is also the factor by which the matrix scales signed volumes.",
    zh="行列式也是矩阵把有向体积放大的倍数。",
    inherit=False,
    given=SQUARE,
    chain=[
        r"\det(A B)",
        step(
            r"= \det(A) \det(B) \tag{A.12}",
            en="One map follows the other, so the factors multiply.",
            zh="先后变换，倍数相乘。",
        ),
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
        step(r"= \frac{1}{\det(A)} \tag{A.13}", en="The identity has determinant 1.", zh="单位矩阵的行列式为 1。"),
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
        yield Case(A=A, B=B, C=C, transposed=(A @ B).T, trace=np.trace(A @ B @ C), norm=np.hypot.reduce(A.ravel()))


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
