"""The prover and the evaluator share nothing but the tree, so each is a test of the other.

MELON_SOUNDNESS_EXAMPLES sets the number of statements in each test, and MELON_SOUNDNESS_SEED their seed.
"""

import os
from collections import Counter

from hypothesis import HealthCheck, given, seed, settings

from melon_proofs.formula.printing import to_latex
from melon_proofs.judge import PROVER
from melon_proofs.numeric.search.finding import Failed, search
from melon_proofs.workers import Stopped, call_limited
from tests.soundness.formulas import doubtful_statements, true_statements

EXAMPLES = int(os.environ.get("MELON_SOUNDNESS_EXAMPLES", "60"))
SEED = int(os.environ.get("MELON_SOUNDNESS_SEED", "0"))


def judged_twice(statements, check):
    """Run `check(problem, finding)` on each statement, and see that nothing refuted is proved."""
    counts = Counter()

    @seed(SEED)
    @settings(max_examples=EXAMPLES, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(statements)
    def compare(problem):
        finding = search(problem)
        text = f"{to_latex(problem.left)} {problem.relation} {to_latex(problem.right)}"
        check(text, finding)
        try:
            proved = call_limited(PROVER, problem, seconds=2) is not None
        except Stopped:
            proved = False
        assert not (proved and isinstance(finding, Failed)), f"{text} is proved, yet {finding.counterexample}"
        counts.update([type(finding).__name__, "proved" if proved else "not proved"])

    compare()
    print(dict(counts))
    return counts


def test_a_rewrite_that_keeps_the_value_is_never_refuted():
    def never_fails(text, finding):
        assert not isinstance(finding, Failed), f"{text} is refuted by {finding.counterexample}"

    counts = judged_twice(true_statements(), never_fails)
    assert counts["Held"] > EXAMPLES / 2
    assert counts["proved"] > EXAMPLES / 4


def test_the_prover_accepts_nothing_that_has_a_counterexample():
    counts = judged_twice(doubtful_statements(), lambda text, finding: None)
    assert counts["Failed"] > EXAMPLES / 4
