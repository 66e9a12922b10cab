"""How far a definition reaches."""

from melon_proofs import prove


def test_an_equation_with_a_running_index_may_hold_for_every_index():
    result = prove(r"C \sum_{i=1}^n x_i = \sum_{i=1}^n (a_i + b_i) x_i", given=["C = a_i + b_i"])
    assert result.verdict == "undecided"


def test_a_definition_with_a_repeated_parameter_fits_only_equal_arguments():
    given = ["d(x, x) = x^2"]
    assert prove("d(a, a) = a^2", given=given)
    assert not prove("d(a, b) = b^2", given=given)
