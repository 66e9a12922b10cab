"""A chain keeps to one convention: its logarithms have one base, and its derivatives one layout."""

from collections.abc import Callable, Sequence

from melon_proofs.formula.problem import Conventions
from melon_proofs.results import StepResult


def in_one_convention(
    results: Sequence[StepResult], rejudge: Callable[[int, Conventions], StepResult]
) -> list[StepResult]:
    """The results of a chain's steps, under the conventions in which most of them hold; the earlier win a tie.

    `rejudge` judges the step at an index again, under given conventions. It is called only where steps disagree.
    """
    followed = [result.conventions for result in results if result.verdict.holds]
    settled = {name: option for conventions in reversed(followed) for name, option in conventions}
    candidates = dict.fromkeys(tuple({**settled, **dict(conventions)}.items()) for conventions in followed)
    chains = [
        [
            result if not result.verdict.holds or set(result.conventions) <= set(candidate) else rejudge(at, candidate)
            for at, result in enumerate(results)
        ]
        for candidate in candidates
    ]
    return max(chains, key=lambda chain: sum(result.verdict.holds for result in chain), default=list(results))
