"""Mistakes that no variant of a shadow foretells. Each function yields the formula with one of them undone."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.known.rows import DENSITIES
from melon_proofs.notes.evidence.known.shadow import MINUS_ONE
from melon_proofs.reading.algebra.functions import standard_name

_ONE = s.Digits("1")
_LOGS = (s.Word("log"), s.Word("ln"))
_OTHER_SET = {r"\cap": r"\cup", r"\cup": r"\cap"}


def moved_power(formula: Syntax) -> Iterator[Syntax]:
    """(a - b^2) for (a - b)^2."""

    def moved(node: Syntax) -> Iterator[Syntax]:
        match node:
            case s.Group(body=s.Terms((*first, s.Script(upper=s.Digits() as power) as last)) as terms):
                bare = replace(last, upper=None) if last.lower or last.primes else last.base
                yield s.Script(replace(node, body=replace(terms, items=(*first, bare))), upper=power)

    return at_each_place(formula, moved)


def lost_function(formula: Syntax) -> Iterator[Syntax]:
    """A logarithm or an exponential before a factor, or a factorial in a denominator."""

    def restored(node: Syntax) -> Iterator[Syntax]:
        if isinstance(node, s.Run):
            for at in range(max(len(node.items) - 2, 1), len(node.items)):
                before = node.items[at - 1]
                is_bare = not node.signs[at] and not standard_name(s.base_of(before))
                if is_bare and not _may_be_a_logarithm(node.items[at], formula):
                    for word in ("log", "exp"):
                        call = s.Run((s.Word(word), *node.items[at:]), ("", *node.signs[at:]))
                        yield s.Run((*node.items[:at], call), node.signs[: at + 1])
        elif isinstance(node, s.Command) and node.name == r"\frac":
            top, bottom = node.arguments
            if name_of(bottom):
                yield replace(node, arguments=(top, s.Command("!", (bottom,))))
            if node is formula:
                yield s.run_of([s.Word("log"), node])

    return at_each_place(formula, restored)


def _may_be_a_logarithm(factor: Syntax, formula: Syntax) -> bool:
    """A name that stands once may stand for anything, unless it is that of a probability or a prediction."""
    stem = s.base_of(factor)
    is_probability = isinstance(stem, s.Letter) and (
        stem.text in DENSITIES or r"\hat" in stem.accents and stem.text == "y"
    )
    return isinstance(stem, s.Letter | s.Word) and list(s.descend(formula)).count(stem) == 1 and not is_probability


def moved_function(formula: Syntax) -> Iterator[Syntax]:
    """1 - log p for log(1 - p)."""

    def moved(node: Syntax) -> Iterator[Syntax]:
        match node:
            case s.Terms((s.Digits("1"), s.Run((log, *rest))), ("", "+" | "-")) if s.base_of(log) in _LOGS:
                yield s.run_of([log, s.Group("(", ")", replace(node, items=(_ONE, s.run_of(rest))))])

    return at_each_place(formula, moved)


def lost_complement(formula: Syntax) -> Iterator[Syntax]:
    """The "1 -" before a ratio or a sum."""
    if not isinstance(formula, s.Terms) and not name_of(formula):
        yield s.Terms((_ONE, formula), ("", "-"))


def lost_power(formula: Syntax) -> Iterator[Syntax]:
    """The root or the square of a first term."""

    def restored(node: Syntax) -> Iterator[Syntax]:
        if isinstance(node, s.Terms) and name_of(node.items[0]):
            yield replace(node, items=(s.Command(r"\sqrt", node.items[:1]), *node.items[1:]))
            yield replace(node, items=(replace(s.scripted(node.items[0]), upper=s.Digits("2")), *node.items[1:]))

    return at_each_place(formula, restored)


def lost_inverse(formula: Syntax) -> Iterator[Syntax]:
    """That of a bracket."""

    def restored(node: Syntax) -> Iterator[Syntax]:
        if isinstance(node, s.Group) and node.opener == "(":
            yield s.Script(node, upper=MINUS_ONE)

    return at_each_place(formula, restored)


def other_name(formula: Syntax) -> Iterator[Syntax]:
    """A letter or a numbered subscript for a like one of the same formula, or a union for an intersection."""
    letters = dict.fromkeys(node for node in s.descend(formula) if isinstance(node, s.Letter))
    scripts = [node for node in s.descend(formula) if isinstance(node, s.Script) and isinstance(node.lower, s.Digits)]

    def renamed(node: Syntax) -> Iterator[Syntax]:
        match node:
            case s.Letter():
                yield from (other for other in letters if other != node and _sort(other) == _sort(node))
            case s.Script(base, s.Digits() as number):
                yield from (replace(node, lower=x.lower) for x in scripts if x.base == base and x.lower != number)
            case s.Terms(signs=("", sign)) if sign in _OTHER_SET:
                yield replace(node, signs=("", _OTHER_SET[sign]))

    return at_each_place(formula, renamed)


def _sort(letter: s.Letter) -> tuple[object, ...]:
    return letter.text.isupper(), letter.text.startswith("\\"), letter.text in "ijkn", letter.font, letter.accents


def at_each_place(node: Syntax, change: Callable[[Syntax], Iterator[Syntax]]) -> Iterator[Syntax]:
    """The node with one part changed. The last parts come first: of two copies, the second is the likelier slip."""
    parts = s.parts(node)
    for at in reversed(range(0 if isinstance(node, s.Grid) else len(parts))):
        for part in at_each_place(parts[at], change):
            yield _with_parts(node, (*parts[:at], part, *parts[at + 1 :]))
    yield from change(node)


def _with_parts(node: Syntax, parts: tuple[Syntax, ...]) -> Syntax:
    match node:
        case s.Script(_, lower, upper):
            return replace(node, base=parts[0], lower=lower and parts[1], upper=upper and parts[-1])
        case s.Group():
            return replace(node, body=parts[0])
        case s.Command():
            return replace(node, arguments=parts)
        case s.Run() | s.Terms() | s.Related() | s.Listing():
            return replace(node, items=parts)
    return node
