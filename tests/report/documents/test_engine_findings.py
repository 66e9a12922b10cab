"""What a lesson shows of the engine's findings must be fit to read."""

import pytest

from melon_proofs import prove
from melon_proofs.claims import Claim
from melon_proofs.claims.verification import verify


def counterexample(latex, **setting):
    return verify(Claim("demo.wrong", chain=[latex], **setting)).steps[0].counterexample


def test_a_defined_name_gives_way_to_its_value():
    found = counterexample(r"e^{-s^2} = s", given=[r"a \in \{2\}"], where=[r"s = \frac{a + 4}{a}"])
    assert (found.left_worked, found.right_worked) == ("e^{-3^{2}}", r"\frac{2 + 4}{2}")


def test_a_dot_parts_a_numeric_fraction_from_the_next():
    found = counterexample(r"y \frac{e^x}{1 + e^x} = 1", given=[r"y \in \{\frac{1}{2}\}", r"x \in \{1\}"])
    assert found.left_worked == r"\frac{1}{2} \cdot \frac{e^{1}}{1 + e^{1}}"


@pytest.mark.parametrize(
    ("total", "is_assumed"),
    [
        (r"\sum_{s \in \{0, 1\}^n} e^{s_1}", False),
        (r"\sum_{s \in \{-1, 1\}} e^{a s}", False),
        (r"\sum_{s \in \{-1, 1\}} (a + s)", True),
    ],
)
def test_a_sum_of_exponentials_is_not_assumed_to_be_positive(total, is_assumed):
    (step,) = prove(rf"\frac{{{total}}}{{{total}}} = 1").steps
    assert step.verdict.holds and any(r"\sum" in latex for latex in step.assuming) == is_assumed


@pytest.mark.parametrize(("given", "is_assumed"), [(r"T \in \mathbb{N}^+", False), (r"T \in \mathbb{Z}", True)])
def test_a_sum_up_to_a_floor_is_assumed_in_order_only_if_it_may_not_be(given, is_assumed):
    total = r"\sum_{k=0}^{\lfloor T/2 \rfloor}"
    (step,) = prove(rf"{total} 2 a_k = 2 {total} a_k", given=given).steps
    assert step.verdict.holds and bool(step.provided) == is_assumed
