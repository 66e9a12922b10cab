"""How hard a step is tried."""

from dataclasses import dataclass

from melon_proofs import limits


@dataclass(frozen=True)
class Options:
    seed: int = 0
    prove: bool = True  # without it, a step that holds is `tested` unless it was computed in full
    effort: float = 1.0  # scales the evaluator's work
    # Every value is claimed, even one at which a range runs backwards or holds a pole. In notes and claims such values
    # are understood to be left out, and the verdict says so.
    literal: bool = False
    proof_seconds: float = limits.PROOF_SECONDS


DEFAULTS = Options()
