"""The last look at a statement that has held so far and has found no proof."""

from contextlib import suppress

from melon_proofs import limits
from melon_proofs.numeric.exact.runs import Budget
from melon_proofs.numeric.failures import OutOfWork, Unsure
from melon_proofs.numeric.sampling.extremes import extreme_cases
from melon_proofs.numeric.sampling.points import Point
from melon_proofs.numeric.search.attempts import REPAIR_WORK, Attempts
from melon_proofs.numeric.search.trials import CHEAP_BITS

EXTREME_WORK = 800_000
LEAD_WORK = 5_000_000  # to confirm what NumPy saw, which may lie at the end of a long sum


def try_extremes(attempts: Attempts) -> None:
    survey, tally = attempts.survey, attempts.tally
    attempts.budget = Budget(EXTREME_WORK)
    for draw in extreme_cases(attempts.sampler):
        if tally.failure or attempts.budget.left < REPAIR_WORK:
            break
        with suppress(OutOfWork, Unsure):
            attempts.attempt(
                Point(attempts.space, draw), EXTREME_WORK // 3, attempts.repairer.meet, limits.PRECISION_BITS
            )
    if tally.failure or survey.has_arrays or survey.analytic or attempts.problem.relation == r"\approx":
        return
    from melon_proofs.numeric.search.sweeps import leads  # NumPy takes long to load, and few steps get this far

    attempts.budget = Budget(LEAD_WORK)
    for cells in leads(attempts.problem, survey, attempts.seed):
        with suppress(OutOfWork):
            attempts.attempt(Point(attempts.space, cells.__getitem__), LEAD_WORK, attempts.repairer.meet, CHEAP_BITS)
        if tally.failure:
            return
