"""Letters that stand on one side of a step only: a fact about them may be stated elsewhere, or they may be typos."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.names import applications, name_of
from melon_proofs.latex.tokens import tokenize
from melon_proofs.notes.links import Link
from melon_proofs.notes.memory import Fact
from melon_proofs.notes.passages import mentions
from melon_proofs.reading.scope import Declaration, Definition, Scope, bound_by, is_binder, names_in

_OUR_OWN = re.compile(r"[mn]_\{(?!#).*\}$|\|\\Omega|\\mathbb\{P\}|\\omega'*$")


@dataclass(frozen=True)
class OneSided:
    lost: tuple[str, ...]  # on the left only
    new: tuple[str, ...]  # on the right only


def one_sided(problem: Problem, link: Link) -> OneSided:
    written = {name.spelled for name in names_in(*link.sides)}

    def names(side: t.Expr) -> list[str]:
        return [name for name in unknown_names(side) if name in written or not _OUR_OWN.match(name)]

    def only_in(side: t.Expr, other: t.Expr) -> tuple[str, ...]:
        theirs = _members(other)
        running = {member.name for member in theirs if not _is_numbered(member)}
        # x_1 and x_2 are as different as x and y, unless an index runs over both.
        unmatched = {x.name for x in _members(side) if _is_numbered(x) and x not in theirs and x.name not in running}
        return tuple(name for name in names(side) if name not in names(other) or name in unmatched)

    return OneSided(only_in(problem.left, problem.right), only_in(problem.right, problem.left))


def _members(side: t.Expr) -> set[t.Variable]:
    return {node for node in walk(side) if isinstance(node, t.Variable) and node.indices}


def _is_numbered(member: t.Variable) -> bool:
    return all(isinstance(index, t.Number) for index in member.indices)


def is_stray_index(name: str, link: Link) -> bool:
    """Whether the letter is the index of a sum in this step, but here stands outside it."""
    if any(
        isinstance(node, s.Grid) and s.stems(*(row[-1] for row in node.rows)) & {name}
        for node in s.descend(*link.sides)
    ):
        return False  # cases are often told apart by a term of the sum
    binders = [node for node in s.descend(*link.sides) if isinstance(node, s.Script) and is_binder(node)]
    return any(s.spell(index) == name for binder in binders for index in bound_by(binder))


def unexplained(problem: Problem, link: Link, scope: Scope) -> list[str]:
    """The one-sided letters of which the note may know more than we do."""
    letters = one_sided(problem, link)
    is_calculus = any(isinstance(node, t.Derivative | t.Limit) for node in walk(problem.left))
    laid_down = _recently_laid_down(link, scope)
    in_step = mentions(*link.sides, *laid_down)
    in_chain = mentions(*(side.syntax for side in link.chain.sides), *laid_down)
    indices = {
        x.name
        for node in walk(problem.left, problem.right)
        for x in walk(*((node.row, node.column) if isinstance(node, t.Entry) else getattr(node, "indices", ())))
        if isinstance(x, t.Variable)
    }
    varied = set(unknown_names(*(node.variable for node in walk(problem.left) if isinstance(node, t.Derivative))))

    in_chain_calls = applications(*(side.syntax for side in link.chain.sides))
    functions = {s.spell(head) for head, group in in_chain_calls if name_of(group.body)}

    def is_unexplained(name: str, accounted: Mapping[str, int]) -> bool:
        letter = first_letter(name)
        if is_stray_index(name, link):
            return False
        if name in functions:  # read as a factor here, but it is a function elsewhere in the chain
            return True
        # A word such as "const" is no typo, and neither is an index that an author has left implicit.
        is_word = letter is not None and len(letter) > 1 and not letter.startswith("\\")
        return letter is None or is_word or name in indices or link.passages.mentions[letter] > accounted.get(letter, 0)

    lost = [name for name in letters.lost if not is_calculus or name in indices - varied]
    in_sides = mentions(*link.sides)
    once = {letter: count if count > in_sides[letter] else 1 for letter, count in in_step.items()}
    new = [name for name in letters.new if is_unexplained(name, once)]
    return new + [name for name in lost if is_unexplained(name, in_chain)]


def _recently_laid_down(link: Link, scope: Scope) -> list[s.Syntax]:
    """The formulas that the step was judged with, so that what they say of a letter has been taken into account."""
    facts: list[Fact] = [*scope.reach(*link.sides), *scope.declarations, *scope.conditions]
    found: list[s.Syntax] = []
    for fact in (fact for fact in facts if link.explained.is_fresh(fact, link.passage)):
        if isinstance(fact, Definition):
            found += [fact.head, fact.body]
        else:
            found += [fact.name.syntax, *fact.shape] if isinstance(fact, Declaration) else [fact]
    return found


def first_letter(latex: str) -> str | None:
    """The text of the first name, past any sum sign and its index."""
    try:
        tokens = tokenize(re.sub(r"^\\(sum_.|mathbb\{E\})|#", "", latex))
    except Unread:
        return None
    return next((token.text for token in tokens if token.kind in ("letter", "word")), None)
