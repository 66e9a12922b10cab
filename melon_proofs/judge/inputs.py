"""What `prove` and `derive` take: LaTeX, or SymPy objects."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from melon_proofs.results import Input

Formula: TypeAlias = Any  # LaTeX, or a SymPy object


def listed(formulas: Formula | Sequence[Formula]) -> list[Formula]:
    return list(formulas) if isinstance(formulas, Iterable) and not isinstance(formulas, str) else [formulas]


def source_of(formula: Formula, given: Formula | Sequence[Formula]) -> Input:
    facts = listed(given)
    if all(isinstance(part, str) for part in (formula, *facts)):
        return Input(formula, tuple(facts))
    from melon_proofs.symbolic.objects import spelling  # SymPy is slow to load

    return spelling.source_of(formula, facts)


def spelled(part: Formula, source: Input) -> str:
    """A symbol has the name that it was given in the formula."""
    own = (name for name, symbol in source.symbols.items() if symbol == part)
    return part if isinstance(part, str) else next(own, None) or source_of(part, ()).latex
