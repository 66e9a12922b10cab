import pytest

from melon_proofs.editor.mending import change_for
from melon_proofs.results import StepResult, Verdict


@pytest.mark.parametrize(
    ("typed", "left", "relation", "right", "edit", "mended"),
    [
        ("a+b  =  b-a", "a+b", "=", "b-a", "a+b = b+a", "a+b  =  b+a"),
        (r"s &= a+a \\ &= 3a", "a+a", "=", "3a", "a+a = 2a", r"s &= a+a \\ &= 2a"),
        (r"x \cdot x \leq x", r"x \cdot x", r"\le", "x", r"x \cdot x \le x^2", None),
        (r"2ab \leq a+b^2", "2ab", r"\le", "a+b^2", r"2ab \le a^2+b^2", r"2ab \leq a^2+b^2"),
        ("x = 2x - 1 - x", "x", "=", "2x - 1 - x", "x = 2x - x", "x = 2x -  x"),
        (r"b\cdot2 = b a", r"b\cdot2", "=", "b a", r"b\cdot a = b a", r"b\cdot a = b a"),
        (r"\sq{x} = x^3", "x x", "=", "x^3", "x x x = x^3", None),
    ],
)
def test_an_edit_changes_just_what_differs_or_is_not_offered(typed, left, relation, right, edit, mended):
    change = change_for(StepResult(Verdict.REFUTED, left, relation, right, edit=edit), typed)
    assert (change and typed[: change.start] + change.text + typed[change.end :]) == mended
