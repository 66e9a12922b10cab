"""Running a witness under Hypothesis: seeded, with no database and no deadline."""

from collections.abc import Callable
from unittest.mock import patch

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, strategies
from hypothesis.internal.conjecture.providers import HypothesisProvider

from melon_proofs.claims.authoring.cases import Case
from melon_proofs.claims.authoring.draw import Draw

EXAMPLES = 40
DEEP_EXAMPLES = 1000


class _Disagrees(Exception):
    def __init__(self, case: Case) -> None:
        self.case = case


def drawn_cases(
    cases: Callable[[Draw], list[Case]], seed: int, deep: bool, fails: Callable[[Case], bool] | None
) -> list[Case]:
    """The cases drawn. With `fails`, only the smallest for which that is true, if there is one."""
    found: list[Case] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=DEEP_EXAMPLES if deep else EXAMPLES,
        database=None,
        deadline=None,
        derandomize=False,
        phases=(Phase.generate, Phase.shrink) if fails else (Phase.generate,),
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        print_blob=False,
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(strategies.data())
    def draw_one(data: strategies.DataObject) -> None:
        for case in cases(Draw(data)):
            if fails is None:
                found.append(case)
            elif fails(case):
                raise _Disagrees(case)

    try:
        # Hypothesis mixes in constants from the source of each imported module, and caches them in the current folder.
        # The cases would then depend on which other claims are loaded, and it has no setting to stop that.
        with patch.object(HypothesisProvider, "_maybe_draw_constant", lambda *_, **__: None, create=True):
            draw_one()
    except _Disagrees as smallest:
        return [smallest.case]
    return found
