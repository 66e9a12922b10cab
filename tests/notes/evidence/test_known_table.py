"""Each row of the table, printed and then mistyped."""

from dataclasses import replace

import pytest

from melon_proofs.formula.printing import to_latex
from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import Side
from melon_proofs.latex.names import name_of
from melon_proofs.notes.evidence.known.matching import unlike_rows
from melon_proofs.notes.evidence.known.slips import at_each_place
from melon_proofs.notes.evidence.known.table import KNOWN
from melon_proofs.reading.readings import side_of


def mistyped(node):
    """With another sign in a sum or an exponent, or a square too many."""
    if isinstance(node, s.Terms):
        *first, last = node.signs
        yield replace(node, signs=(*first, "+" if last == "-" else "-"))
    elif (name := name_of(node)) and name.root not in "ijne":
        yield replace(s.scripted(node), upper=s.Digits("2"))
    elif isinstance(node, s.Script) and node.upper:
        yield replace(node, upper=s.Terms((node.upper,), ("-",)))


def ground(formula, row):
    return unlike_rows(Side(s.spell(formula), formula), [row], frozenset("xy"))


@pytest.mark.parametrize("row", KNOWN, ids=lambda row: str(row.title))
def test_a_row_spares_its_formula_and_finds_a_typo_in_it(row):
    forms = list(row.forms())
    assert all(form.values() for form in forms)
    row = replace(row, shows="", lacks="")  # a printed form does not have the usual letters
    formulas = [side_of(to_latex(form.tree).replace("_{1}", "_{j}")).syntax for form in forms]  # 1 is any member
    assert ground(formulas[0], row) is None
    typos = (typo for x in formulas for typo in (*at_each_place(x, mistyped), s.Terms((x,), ("-",))))
    assert any(ground(typo, row) for typo in typos)
