"""How hard a step is tried."""

from dataclasses import dataclass

from melon_proofs import limits


@dataclass(frozen=True)
class Options:
    seed: int = 0
    prove: bool = True  # without it, a step that holds is `tested` unless it was computed in full
    effort: float = 1.0  # scales the evaluator's work
    proof_seconds: float = limits.PROOF_SECONDS


DEFAULTS = Options()
