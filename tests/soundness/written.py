"""Statements whose truth is known without our reader, written in the loose ways that people do.

Each module of `subjects/` has `statement(rng) -> Statement | None` and a `WEIGHT`, its share of the draws. It must
know the truth from its own computation, and may use nothing of the product. None means that a draw came to nothing.
"""

import pkgutil
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from random import Random

from melon_proofs.judge import Options
from melon_proofs.judge.steps import judge_chain, not_judged
from melon_proofs.latex.errors import Unread
from melon_proofs.reading.readings import scope_of, steps_of
from melon_proofs.results import Verdict, weakest
from tests.soundness import subjects

SUBJECTS = [found.name for found in pkgutil.iter_modules(subjects.__path__)]
_EFFORT = 0.05  # the less the evaluator tries, the more false statements reach the prover


@dataclass(frozen=True)
class Statement:
    latex: str
    is_true: bool  # wherever the conditions hold and both sides have values; if not, some such point is known
    given: tuple[str, ...] = ()


def drawn(seed: int, among: list[str] = SUBJECTS) -> Iterator[tuple[str, Statement]]:
    """Distinct statements without end, each with its subject."""
    modules = {name: import_module(f"{subjects.__name__}.{name}") for name in among}
    rng, seen = Random(seed), set()
    while True:
        (name,) = rng.choices(among, [module.WEIGHT for module in modules.values()])
        statement = modules[name].statement(rng)
        if statement is not None and statement not in seen:
            seen.add(statement)
            yield name, statement


def verdict_of(statement: Statement) -> Verdict:
    """A true statement can only be wronged by a refutation, so no proof of it is sought."""
    options = Options(prove=not statement.is_true, effort=_EFFORT, proof_seconds=1)
    try:
        steps = judge_chain(steps_of(statement.latex), scope_of(statement.given), options)
    except Unread as error:
        return not_judged(error).verdict
    return weakest(step.verdict for step in steps)


def disagrees(statement: Statement, verdict: Verdict) -> bool:
    return verdict is (Verdict.REFUTED if statement.is_true else Verdict.PROVED)
