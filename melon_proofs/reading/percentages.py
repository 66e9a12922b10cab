r"""What a \% may mean other than a hundredth."""

from collections.abc import Iterator

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import constant
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reasons import Reason
from melon_proofs.reasons.reading import Reading

_HUNDRED = s.Digits("100")


def _number_of(node: Syntax) -> Syntax | None:
    return node.arguments[0] if isinstance(node, s.Command) and node.name == r"\%" else None


def doubts(nodes: list[Syntax]) -> Iterator[Reason]:
    for node in nodes if any(map(_number_of, nodes)) else ():
        match node:
            case s.Run((s.Command(r"\%"), s.Digits() | s.Letter()), ("", "")):
                yield Reading.PERCENT_OR_REMAINDER()
            case s.Run(items) if _HUNDRED in items[1:]:
                yield Reading.TIMES_HUNDRED()
            case s.Terms((s.Digits(text), *_, s.Command(r"\%"))) if text != "1":
                yield Reading.PERCENT_OF_TERM()


def in_points(sides: tuple[Syntax, ...]) -> tuple[Syntax, ...]:
    r"""The sides without their \%, where it may be only a unit that some numbers go without, as in 3 + 4 = 7\%."""
    if not any(map(_number_of, s.descend(*sides))) or not _may_be_in_points(sides[0], sides[-1]):
        return sides
    return tuple(s.rewrite(side, lambda node: _number_of(node) or node) for side in sides)


def _may_be_in_points(worked: Syntax, result: Syntax) -> bool:
    r"""A share that is not scaled, 1/4 = 0.25\%, is a mistake. So is 5\% \times 10\% = 50\%."""
    nodes = list(s.descend(worked))
    if percentages := [number for node in nodes if (number := _number_of(node))]:
        are_added = any(isinstance(node, s.Terms) and any(map(_number_of, node.items)) for node in nodes)
        return are_added or percentages == [_HUNDRED]
    inner = worked.arguments[0] if isinstance(worked, s.Command) and worked.name == r"\sqrt" else worked
    value = constant(_number_of(s.signed_terms(result)[0][1]) or s.NOTHING)
    is_scaled = any(isinstance(node, s.Run) and node.items[0] == _HUNDRED for node in nodes)
    return value is not None and (value > 1 or is_scaled or len(s.signed_terms(inner)) > 1)
