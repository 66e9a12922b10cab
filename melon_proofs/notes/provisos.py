"""Where a fact holds. In `a_{ij} = 0, i \\ne j` the second statement says of which members the first one speaks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import applications, constant
from melon_proofs.notes.facts import Fact, Sort, Statement
from melon_proofs.reading.scope import Definition, free_letters, names_in

_SOME = s.Word("some")  # a set of which nothing is known
_MOST_TESTS = 4


def with_provisos(statements: Sequence[Statement]) -> list[Statement]:
    """The bounds right after a statement are its own. Failing those, it has the ones before it that no other took."""
    found: list[Statement] = []
    taken: set[int] = set()
    for at, statement in enumerate(statements):
        after = _tests_beside(statement, statements, range(at + 1, len(statements))[:_MOST_TESTS])
        before = (place for place in range(at - 1, -1, -1)[:_MOST_TESTS] if place not in taken)
        tests = after or _tests_beside(statement, statements, before)
        taken.update(after)
        stated = [test for own in tests.values() for test in own]
        stated += _in_words(statement, has_tests=bool(stated))
        found.append(statement._replace(facts=[_limited(fact, stated) for fact in statement.facts]))
    return found


def _in_words(statement: Statement, has_tests: bool) -> list[s.Related]:
    """As "for some i", "on [0, 1]" and "otherwise" are."""
    clause, definition = statement.links[0].clause, statement.links[0].definition
    arguments = s.listed(definition.arguments) if definition and definition.arguments and not has_tests else ()
    ranges = [(letter, _SOME) for letter in clause.restricted]
    if clause.is_otherwise:
        ranges += [(letter, _SOME) for letter in arguments]
    elif clause.domain and len(arguments) == 1:
        return _comparisons(s.Related((arguments[0], clause.domain), ("", r"\in")))
    return [s.Related(pair, ("", r"\in")) for pair in ranges]


def is_harmless(proviso: s.Related) -> bool:
    r"""Whether it only gives an index its usual range, as 1 \le i and i \le n do."""
    lesser, greater = proviso.items[:: -1 if proviso.signs[1] in (">", r"\ge") else 1]
    is_start = constant(lesser) == 0 or (constant(lesser) == 1 and proviso.signs[1] not in ("<", ">"))
    is_end = proviso.signs[1] in (r"\le", r"\ge") and isinstance(greater, s.Letter) and greater.text in "nmNMKTdp"
    return (
        proviso.signs[1] not in (r"\ne", r"\in")
        and s.spell(greater if is_start else lesser) in "ijklnt"
        and (is_start or is_end)
    )


def _tests_beside(
    statement: Statement, statements: Sequence[Statement], places: Iterable[int]
) -> dict[int, list[s.Related]]:
    """By their places, as far as nothing but bounds on its parameters follow each other in its sentence."""
    parameters = {letter for fact in statement.facts for letter in _parameters(fact)}

    def tests(at: int) -> list[s.Related]:
        other = statements[at]
        bounds = (x.content for x in other.facts if x.sort in (Sort.CONDITION, Sort.DECLARATION))
        own = [test for bound in bounds if isinstance(bound, s.Related) for test in _comparisons(bound)]
        is_beside = other.links[0].sentence is statement.links[0].sentence
        return [test for test in own if parameters.intersection(test.items)] if is_beside else []

    return dict(takewhile(lambda pair: pair[1], ((at, tests(at)) for at in places))) if parameters else {}


def _comparisons(bound: s.Related) -> list[s.Related]:
    match bound:
        case s.Related((letter, s.Group("(" | "[" as opener, closer, s.Listing((low, high)))), ("", r"\in")):
            ends = ((low, letter), opener == "("), ((letter, high), closer == ")")
            finite = (end for end in ends if s.Sign(r"\infty") not in s.descend(*end[0]))
            return [s.Related(sides, ("", "<" if is_open else r"\le")) for sides, is_open in finite]
    return [bound] if bound.signs[1] in ("<", ">", r"\le", r"\ge", r"\ne") else []


def _parameters(fact: Fact) -> set[s.Syntax]:
    """The plain letters that stand free in its subscripts, or as the argument of a function."""
    whole = fact.content.head if isinstance(fact.content, Definition) else fact.content
    slots = [slot for name in names_in(whole) for slot in name.slots]
    arguments = [item for _, group in applications(whole) for item in s.listed(group.body)]
    letters = (item for item in (*slots, *arguments) if isinstance(item, s.Letter))
    return {letter for letter in letters if s.spell(letter) in free_letters(whole)}


def _limited(fact: Fact, tests: list[s.Related]) -> Fact:
    indices = free_letters(fact.first_side) | {s.spell(letter) for letter in _parameters(fact)}
    own = tuple(
        test
        for test in tests
        if _parameters(fact).intersection(test.items)
        and (test.signs[1] != r"\ne" or s.stems(test) & set("ij") <= indices)
    )
    return replace(fact, provisos=own) if own and fact.sort is not Sort.DECLARATION else fact
