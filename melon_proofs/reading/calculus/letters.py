"""The unknowns of a formula that its author wrote, and so may mean to vary."""

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Kind
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import walk
from melon_proofs.latex.names import Name
from melon_proofs.reading.calculus.habits import VARIABLES
from melon_proofs.reading.context import Context


def written_in(cx: Context, *values: Expr) -> dict[Name, t.Variable]:
    """One name and one use for each, with the likeliest variables first."""
    names: dict[str, Name] = {}
    for name in sorted(cx.survey.names, key=lambda name: name.spelled):
        names = {name.family: name, **names, name.spelled: name}
    found: dict[str, t.Variable] = {}
    for node in walk(*values):
        if isinstance(node, t.Variable) and node.name in names and cx.attempt.kinds.get(node.name) is not Kind.DENSITY:
            found.setdefault(node.name, node)
    return {names[name]: found[name] for name in sorted(found, key=lambda name: _rank(names[name]))}


def _rank(name: Name) -> tuple[bool, int]:
    text = name.stem.text
    return name.is_scripted, VARIABLES.index(text) if text in VARIABLES else len(VARIABLES)
