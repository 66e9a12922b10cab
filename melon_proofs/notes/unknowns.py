"""The letters on which a side depends, judged from the syntax alone. Fonts, accents and case are ignored."""

from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import applications
from melon_proofs.latex.syntax import Syntax
from melon_proofs.latex.vocabulary import METRICS
from melon_proofs.reading.algebra.functions import standard_name
from melon_proofs.reading.scope import Definition, Scope, free_letters

_CONSTANTS = ("e", r"\pi", "T", r"\Gamma")
_OPERATORS = ("lim", "I", "E")
_D = s.Letter("d")
_DEEPEST = 4  # definitions inside each other


def unknown_letters(side: Syntax, scope: Scope, expanding: tuple[Definition, ...] = ()) -> set[str]:
    """With the definitions put in."""
    applied = {s.spell(head.base) for head, _ in applications(side)}
    found: set[str] = set()
    for root, text in _own_letters(side).items():
        definition = next((d for d in scope.definitions[::-1] if d.name.root == root and d not in expanding), None)
        if definition is None:
            found |= set() if root in _CONSTANTS or text in _OPERATORS else {text.lower()}
        elif len(expanding) < _DEEPEST:
            parameters = s.stems(*definition.name.slots, definition.arguments or s.NOTHING) if root in applied else ()
            inner = unknown_letters(definition.body, scope, (*expanding, definition))
            found |= inner - {parameter.lower() for parameter in parameters}
    return found


@s.remembered
def _own_letters(side: Syntax) -> dict[str, str]:
    """The text of each free stem, leaving out named functions, and the d and the variable of an integral."""
    nodes = list(s.descend(side))
    heads = (head.base for head, _ in applications(side))
    left_out = {s.spell(head) for head in heads if isinstance(head, s.Word) and head.text not in METRICS}
    for items in map(s.factors, nodes):
        if s.Sign(r"\int") in map(s.base_of, items):
            left_out |= {"d", *(s.spell(after) for item, after in pairwise(items) if item == _D)}
    fractions = (node.arguments for node in nodes if isinstance(node, s.Command))
    if any(all(s.base_of(s.factors(part)[0]) == _D for part in parts) for parts in fractions):
        left_out.add("d")
    free = free_letters(side) - left_out
    stems = (node for node in nodes if isinstance(node, s.Letter | s.Word) and not standard_name(node))
    return {s.spell(node): node.text for node in stems if s.spell(node) in free}
