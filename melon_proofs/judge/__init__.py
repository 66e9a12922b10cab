"""One step in, one result out: the only place that chooses a step's verdict. docs/verdicts.md gives the rules."""

from melon_proofs.judge.options import DEFAULTS, Options
from melon_proofs.judge.problems import PROVER, seems_to_hold
from melon_proofs.judge.steps import judge, judge_problem, not_judged, prove

__all__ = ["DEFAULTS", "PROVER", "Options", "judge", "judge_problem", "not_judged", "prove", "seems_to_hold"]
