"""A function at a point, or a sequence at an index, has the value that its general formula gives it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import constant, name_of
from melon_proofs.notes.facts import Extent, Fact, Sort, Statement, span_of
from melon_proofs.notes.language import Mood
from melon_proofs.notes.lifetimes import is_in_force, is_other_item, is_same_paragraph
from melon_proofs.notes.provisos import is_harmless
from melon_proofs.notes.roles import Act, Link
from melon_proofs.notes.sides import defines, is_chance, letters_of, size_of
from melon_proofs.reading.algebra.functions import standard_name
from melon_proofs.reading.scope import Definition


def as_instance(statement: Statement, known: Iterable[Fact]) -> Statement:
    """After f(x) = x^2, f(3) = 6 names nothing. Its facts stay, and rest on a step that must now be shown."""
    first, *others = statement.links
    own = first.definition
    if own is None or own.body != first.sides[1] or not _may_be_claimed(first) or not _is_at_a_point(own):
        return statement
    formulas = [x for x in known if isinstance(x.content, Definition) and _is_general(x.content, own)]
    if not formulas or not _covers(formulas[-1], first, own):
        return statement
    claim = replace(first, is_instance=True)
    facts = [replace(x, links=tuple(claim if link is first else link for link in x.links)) for x in statement.facts]
    return Statement((claim, *others), facts)


def _may_be_claimed(link: Link) -> bool:
    clause = link.clause
    is_asserted = link.mood in (Mood.PLAIN, Mood.DERIVED, Mood.WORKED_OUT)
    is_apart = clause.is_exception or clause.is_contrasted or clause.is_otherwise
    return link.role.act is Act.NAMES and link.relation == "=" and is_asserted and not is_apart


def _is_at_a_point(own: Definition) -> bool:
    """The first members of a sequence are often given apart from its formula."""
    if own.arguments is None:
        return any((constant(slot) or 0) > 1 for slot in own.name.slots)
    return not is_chance(own.name) and not all(name_of(item, any_upper=True) for item in s.listed(own.arguments))


def _is_general(formula: Definition, own: Definition) -> bool:
    if not defines(formula, own.name) or formula.name.primes != own.name.primes:
        return False
    if formula.arguments is None or own.arguments is None:
        return formula.arguments == own.arguments and any(map(formula.is_parameter, formula.name.slots))
    are_parameters = all(map(name_of, s.listed(formula.arguments)))
    is_alike = s.separators(formula.arguments) == s.separators(own.arguments)
    return are_parameters and is_alike and bool(s.stems(formula.arguments) & s.stems(formula.body))


def _covers(general: Fact, link: Link, own: Definition) -> bool:
    """A value in the formula's own sentence is an exception to it, and one that lacks a letter is a condition on it."""
    assert isinstance(general.content, Definition)
    span = span_of(link.sentence, link.formula)
    there, here = general.span.place, span.place
    if general.sort is not Sort.DEFINITION or not is_in_force(general, span) or is_other_item(there, here):
        return False
    is_partial = general.extent is Extent.CASE or any(x.clause.setting for x in general.links)
    if is_partial or not all(map(is_harmless, general.provisos)):
        return False
    is_beside = general.span.sentence == span.sentence and bool(general.links)
    is_afar = own.arguments is None and not is_same_paragraph(there, here)  # a letter with an index is often used anew
    if not link.mood.is_concluded and (is_beside or is_afar or _may_be_no_value_of(general.content, own)):
        return False
    others = letters_of(general.content.body) - _letters_of_point(general.content)
    return others | _letters_of_point(own) == link.letters[1]


def _point(definition: Definition) -> Sequence[s.Syntax]:
    return s.listed(definition.arguments) if definition.arguments else definition.name.slots


def _letters_of_point(definition: Definition) -> set[str]:
    return set[str]().union(*map(letters_of, _point(definition)))


def _may_be_no_value_of(formula: Definition, own: Definition) -> bool:
    """f(0) = 1 may fill the gap of sin(x) / x, and f(2x) = x may be an equation to solve."""
    if letters := _letters_of_point(own):
        return len(letters) == 1 and size_of(own.body) < size_of(formula.body)
    nodes = list(s.descend(formula.body))
    usual = {0, 1, *(constant(node) for node in nodes if isinstance(node, s.Digits))}
    return any(map(_may_have_gaps, nodes)) and any(abs(constant(point) or 0) in usual for point in _point(own))


def _may_have_gaps(node: s.Syntax) -> bool:
    match node:
        case s.Command(r"\frac", (_, divisor)):
            return bool(letters_of(divisor))
        case s.Run(items, signs) if "/" in signs:
            return any(map(letters_of, items[signs.index("/") :]))
        case s.Script(upper=upper) if upper:
            return (constant(upper) or 0) < 0 or bool(letters_of(upper) & letters_of(node.base))
    return standard_name(node) in ("ln", "log")
