"""Which of a formula's letters its author may mean to vary."""

from collections.abc import Collection

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Kind
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.context import Context
from melon_proofs.reading.habits import PEERS, SMALL, VARIABLES
from melon_proofs.reading.scope import free_letters, names_in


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


def is_small(name: Name) -> bool:
    return name.stem.text in SMALL or r"\Delta" in name.stem.accents


def peers_of(letter: s.Letter | s.Word) -> set[s.Letter]:
    if isinstance(letter, s.Word):
        return set()
    return {s.Letter(text, letter.font) for group in PEERS if letter.text in set(group) for text in group}


def likeliest_variable(formula: Syntax, but: Collection[str] = ()) -> s.Letter | None:
    """The letter that a formula is a function of, if it has just one, or one of those that calculus usually varies."""
    free = free_letters(formula)
    names = (name for name in names_in(formula) if not name.is_scripted and r"\bar" not in name.stem.accents)
    stems = {name.stem for name in names if name.root in free}
    letters = {stem.text: stem for stem in stems if isinstance(stem, s.Letter) and stem.text not in ("e", r"\pi", *but)}
    usual = next((letters[text] for text in ("x", "t", "z", r"\theta") if text in letters), None)
    return usual or (next(iter(letters.values())) if len(letters) == 1 else None)
