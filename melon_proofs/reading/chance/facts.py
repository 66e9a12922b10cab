"""What a scope says of chance: which letters have a law, and which are independent."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.scope import Scope


def distributed(scope: Scope) -> set[str]:
    return {name.root for law in scope.laws for name in map(name_of, s.listed(law.items[0])) if name}


def independent(scope: Scope) -> list[tuple[str, ...]]:
    groups = ([name_of(item) for item in statement.items] for statement in scope.independences)
    return [tuple(x.root for x in group if x) for group in groups if all(x and not x.is_scripted for x in group)]


def bearing_on(formulas: tuple[Syntax, ...], scope: Scope) -> list[Syntax]:
    """The parts of laws that a reading of the formulas may use."""
    return []


def in_words(node: Syntax) -> s.Related | None:
    return None
