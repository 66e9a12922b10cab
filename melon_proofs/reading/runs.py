"""The pieces of a run of factors."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import BRACKETS
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reasons.reading import Reading


def part(run: s.Run, start: int, end: int | None = None) -> Syntax:
    if not run.items[start:end]:
        raise NoMeaning(Reading.OPERATOR_WITHOUT_OPERAND())
    return s.run_of(run.items[start:end], run.signs[start:end])


def bracket_at(run: s.Run, at: int) -> s.Group | None:
    group = s.base_of(run.items[at]) if at < len(run.items) and not run.signs[at] else None
    return group if isinstance(group, s.Group) and group.opener in BRACKETS and group.closer != "." else None
