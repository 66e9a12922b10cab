"""A closed form that is concluded for a sequence must meet the recurrence that the note has given it."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.environment import Environment
from melon_proofs.notes.facts import Fact, Sort
from melon_proofs.notes.roles import Link
from melon_proofs.reading.readings import Side, Step
from melon_proofs.reading.scope import bound_by, free_letters, is_binder, names_in

_NEAR = 4  # sentences


def recurrence_with_closed_form(link: Link, environment: Environment) -> tuple[Step, Fact] | None:
    """The recurrence with the link's formula in the place of each member, and where it was stated."""
    name, body = name_of(link.sides[0]), link.sides[1]
    if not (name and isinstance(index := name.lower, s.Letter) and index.text in INDEX_LETTERS) or name.upper:
        return None
    if link.relation != "=" or not link.mood.is_concluded or _members(body, name) or s.DOTS in s.descend(body):
        return None
    rows = (x for x in reversed(environment.facts) if x.sort is Sort.ROW and x.row and x.row.relation == "=")
    fact = next((x for x in rows if _members(x.first_side, name) == [x.first_side]), None)
    if not fact or not fact.row or link.sentence.number - fact.span.sentence > _NEAR:
        return None
    sides = fact.row.left.syntax, fact.row.right.syntax
    bound = {x for node in s.descend(body) if is_binder(node) for x in bound_by(s.scripted(node))}
    is_alike = s.stems(body) ^ s.stems(*sides) <= {name.root, *INDEX_LETTERS, *s.stems(*bound)}
    if not _members(sides[1], name) or not is_alike or index.text not in free_letters(body):
        return None  # it leans on other formulas, leaves out a term, or is a steady state
    closed = {x: _at(body, index, s.scripted(x).lower or index) for side in sides for x in _members(side, name)}
    left, right = (s.rewrite(side, lambda node: closed.get(node, node)) for side in sides)
    return Step(Side(s.spell(left), left), "=", Side(s.spell(right), right)), fact


def _members(side: Syntax, name: Name) -> list[Syntax]:
    """Those of its sequence whose place moves with its index, such as x_t and x_{t-1}."""
    own = (x for x in names_in(side) if x.stem == name.stem and not x.upper and not x.primes)
    return [x.syntax for x in own if x.lower and name.lower in set(s.descend(x.lower))]


def _at(body: Syntax, index: Syntax, place: Syntax) -> Syntax:
    value = place if place == index else s.Group("(", ")", place)

    def moved(node: Syntax) -> Syntax:
        if isinstance(node, s.Script):  # a script in brackets would be a label
            lower, upper = (place if script is value else script for script in (node.lower, node.upper))
            return s.Script(node.base, lower, upper, node.primes)
        return value if node == index else node

    return s.Group("(", ")", s.rewrite(body, moved))
