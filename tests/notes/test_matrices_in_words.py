"""A capital that words call a matrix is no number, even where no size is given."""

import pytest

WRONG = "$$(A+B)^2 = A^2 + 2AB + B^2$$"
RIGHT = "$$(A+B)^2 = A^2 + AB + BA + B^2$$"
OF_MATRICES = [
    "Let $A$ and $B$ be matrices. Then",
    "Let $A$ be a square matrix, and $B$ a square matrix. Then",
    "For square matrices $A$ and $B$,",
    "Let $A$ and $B$ be symmetric. Then",
    "$A$ and $B$ are invertible. Then",
    "设 $A$ 和 $B$ 为方阵，则",
    "对于矩阵 $A$、$B$，有",
]


@pytest.mark.parametrize("words", OF_MATRICES)
def test_matrices_do_not_commute(steps, words):
    assert steps(f"{words} {WRONG}")[-1].verdict == "refuted"
    assert steps(f"{words} {RIGHT}")[-1].verdict.holds


@pytest.mark.parametrize(
    "text",
    [
        "Let $H$ be a projection matrix, $G$ a matrix and $v$ a vector. Then $HGv = GHv$.",
        "Let $B$ be a polynomial in the matrix $A$. Hence $AB = BA$.",
        "For square matrices $A$ and $B$, $e^{A+B} = e^A e^B$.",
        f"For matrices, {WRONG}",
        "## Matrix products\n\n$$(A+B)(A-B) = A^2 - B^2$$",
        f"The matrix has two eigenvalues, and for these {WRONG}",
    ],
)
def test_what_needs_them_to_commute_is_neither_vouched_for_nor_given(steps, text):
    assert steps(text)[-1].verdict == "undecided"


@pytest.mark.parametrize(
    "text",
    [
        f"Take two areas. Then {WRONG}",
        f"$A$ and $B$ are not matrices. Then {WRONG}",
        f"Let $A$ and $B$ be commuting matrices. Then {WRONG}",
        "$D$ is the matrix size, and $R$ its rank. Then $$(D+R)^2 = D^2 + 2DR + R^2$$",
        "$D$ 为矩阵的维数，则 $$(D+R)^2 = D^2 + 2DR + R^2$$",
        r"Let $A \in \mathbb{R}^{1 \times 1}$ and $B \in \mathbb{R}^{1 \times 1}$. For the matrix $A$, " + WRONG,
        "Let $A$ be a matrix. Then $$N (A + A) = 2 A N$$",
    ],
)
def test_what_commutes_still_does(steps, text):
    assert steps(text)[-1].verdict.holds
