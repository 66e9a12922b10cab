"""A teacher's claims, from which version 1 wrote course.txt."""

from fractions import Fraction

from melon_proofs.claims import Case, Claim, derived, slip, step

square = Claim(
    "course.square",
    en="A square",
    chain=[
        "(a+b)^2 - 2b^2",
        step("= a^2+2ab+b^2 - 2b^2", en="Multiply out."),
        derived(en="Collect."),
    ],
    slips=[slip("a^2-b^2", en="The cross term is lost.")],
)
sign = square.fact(
    en="A square is not negative.",
    always=lambda n: n * n >= 0,
    slips=[
        slip(lambda n: n * n > 0, en="A square is positive."),
        slip(lambda n: n * n > n, en="A square exceeds its root."),
    ],
)
sign.by_enumeration(n=range(-2, 3))(lambda n: Case())
half = square.fact(en="Of 4 terms, 1/2 are cross terms.", expected=(4, Fraction(1, 2)))
half.by_enumeration(lambda: (4, Fraction(2, 4)))
