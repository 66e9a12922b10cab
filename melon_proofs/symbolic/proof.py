"""What the prover answers. This module loads no SymPy."""

from dataclasses import dataclass

from melon_proofs.formula.tree import Condition


@dataclass(frozen=True)
class Proof:
    """It holds where the setting and these conditions do, both sides are defined, and no range runs backwards."""

    lemmas: tuple[str, ...] = ()  # names in lemmas.LEMMAS
    provided: tuple[Condition, ...] = ()  # what the closed forms of limits, series and integrals take for granted
    kinks: tuple[Condition, ...] = ()  # that no derivative is taken where a branch changes
