import pytest

from melon_proofs.latex.edits import small_edits


@pytest.mark.parametrize(
    ("latex", "kind", "edited"),
    [
        ("a+b", "sign", "a-b"),
        ("e^{-x}", "sign", "e^{x}"),
        ("e^{x}", "sign", "e^{-x}"),
        ("a = b", "sign", "a = -b"),
        ("0.368", "constant", "0.369"),
        (r"\frac12 x", "constant", r"\frac13 x"),
        ("x^9", "exponent", "x^{10}"),
        ("x^2", "exponent", "x"),
        (r"\hat{y}_i", "exponent", r"\hat{y}_i^2"),
        ("(1-p)^m", "exponent", "(1-p)^{m-1}"),
        ("A^{-1}b", "exponent", "Ab"),
        ("w_{ij}", "index", "w_{j i}"),
        ("x_i y_j", "index", "x_j y_j"),
        ("x_i", "index", "x_{i+1}"),
        (r"\sum_{i=1}^m i", "bound", r"\sum_{i=0}^m i"),
        (r"\sum_{i=1}^m i", "bound", r"\sum_{i=1}^{m-1} i"),
        (r"X^{\mathrm{T}}y", "transpose", "Xy"),
        (r"\mathbf{X}y", "transpose", r"\mathbf{X}^{\top}y"),
        ("2x+1", "factor", "x+1"),
        ("x+1", "factor", r"2 \cdot \left(x+1\right)"),
        (r"\frac{1}{m}\sum_i x_i", "factor", r"\sum_i x_i"),
        (r"\alpha x + \mathbf{w}", "letter", r"\alpha x + x"),
        ("TP+FP", "letter", "TP+TP"),
    ],
)
def test_it_makes_the_edit(latex, kind, edited):
    assert (kind, edited.replace(" ", "")) in [(edit.kind, edit.latex.replace(" ", "")) for edit in small_edits(latex)]


def test_a_letter_may_come_from_nearby():
    assert "FN" in [edit.latex for edit in small_edits("FP", nearby="TP+FN")]


def test_a_letter_does_not_run_into_a_command():
    assert r"\alpha x" in [edit.latex for edit in small_edits(r"\alpha\beta", nearby="x")]


def test_marks_that_are_part_of_a_name_are_left_alone():
    assert not [edit for edit in small_edits("m^+ X^T") if "m^-" in edit.latex or "T-1" in edit.latex]


def test_edits_are_distinct_and_differ_from_the_original():
    latex = r"\frac{1}{2}\sum_{i=1}^{m}(y_i - w^T x_i)^2"
    edited = [edit.latex for edit in small_edits(latex)]
    assert len({latex, *edited}) == len(edited) + 1
