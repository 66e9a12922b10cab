"""How far a definition reaches."""

import pytest

from melon_proofs import prove


def test_an_equation_with_a_running_index_may_hold_for_every_index():
    result = prove(r"C \sum_{i=1}^n x_i = \sum_{i=1}^n (a_i + b_i) x_i", given=["C = a_i + b_i"])
    assert result.verdict == "undecided"


def test_a_definition_with_a_repeated_parameter_fits_only_equal_arguments():
    given = ["d(x, x) = x^2"]
    assert prove("d(a, a) = a^2", given=given)
    assert not prove("d(a, b) = b^2", given=given)


@pytest.mark.parametrize(
    ("latex", "given"),
    [
        (
            r"p(Z=i \mid x) = \frac{a_i p(x \mid Z=i)}{\sum_{s=1}^N a_s p(x \mid Z=s)}",
            ["a_s = p(Z=s)"],
        ),
        (
            r"\prod_{i=1}^n b_{y_i,x_i} = b_{y_1,x_1} \prod_{i=2}^n b_{y_i,x_i}",
            [r"y_i \in \{1,\dots,N\}", r"x_i \in \{1,\dots,M\}"],
        ),
        (
            r"(I - D_{uu}^{-1} W_{uu})^{-1} = (I - P_{uu})^{-1}",
            [r"D_{uu}, W_{uu} \in \mathbb{R}^{U \times U}", r"P_{uu} = D_{uu}^{-1} W_{uu}"],
        ),
        (r"\sum_{x'=1}^n \sum_{b=1}^K w_{x',b} R_{x'} = \sum_{x'=1}^n R_{x'}", [r"\sum_{b=1}^K w_{x',b} = 1"]),
    ],
)
def test_what_is_said_of_a_member_is_not_refuted_at_another(latex, given):
    assert prove(latex, given=given).verdict != "refuted"


def test_a_closed_form_for_the_next_member_is_one_for_this_member_too():
    given = [r"Q_{n+1} = \frac{1}{n} \sum_{i=1}^n R_i"]
    verdicts = [prove(f"Q_{{n+1}} = Q_n + (R_n {sign} Q_n) / n", given).verdict for sign in "-+"]
    assert verdicts == ["proved", "refuted"]
