"""Correct writing in styles far from machine learning. None of it is reported, and its false twin is."""

import pytest

IDENTITY = r"Let $I_n$ be an $n \times n$ matrix with ones on its diagonal. $$y = |x I_n - A| = |x P^{-1} I_n P %s A|$$"
EARLIER_SHAPES = (
    r"Let $A, B \in \mathbb{R}^{n \times n}$. Both are square. That is all. It is easy. Now the general case. "
    r"Give $A$ and $B$ any sizes that fit. $$\lambda^n |\lambda I_m - AB| = \lambda^m |\lambda I_n - BA|$$"
)
SIZE_IN_EXPONENT = r"$$y = \frac{\sqrt{|\Lambda|}}{a^{n/2}} x^T \Lambda x = \sqrt{|\Lambda / a|} \, x^T \Lambda x$$"
RECURRENCE = (
    r"We have $\sum_{j=0}^{m} \binom{m+1}{j} B_j = [m=0]$. Adding $B_{m+1}$ to both sides gives "
    r"$$\sum_{j=0}^{m+1} \binom{m+1}{j} B_j = [m=0] + B_{m+1}$$"
)


@pytest.mark.parametrize(
    "text",
    [
        IDENTITY % "-",
        EARLIER_SHAPES,
        SIZE_IN_EXPONENT,
        RECURRENCE,
        "As cycles, $[A,B,C] = [B,C,A] = [C,A,B]$.",
        "A swap undoes itself: $$P_{ij}^{-1} = P_{ij}$$",
        r"At other times $0^{|S \setminus Q|} = 0$.",
        r"Let $A_n^n = n Q_n$. So $$Q = \frac{A_n^r}{r} = \frac{n!}{r (n-r)!}$$",
    ],
)
def test_it_is_not_refuted(steps, text):
    assert [step.left for step in steps(text) if step.verdict == "refuted"] == []


def test_an_identity_matrix_with_a_stated_size_is_still_the_identity(steps):
    assert [steps(IDENTITY % sign)[-1].verdict for sign in "-+"] == ["tested", "refuted"]
