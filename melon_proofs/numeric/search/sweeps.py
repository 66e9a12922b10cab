"""Running a statement about plain numbers through very many values in NumPy. What seems to fail is only a lead."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

import numpy as np

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Problem
from melon_proofs.formula.walk import walk
from melon_proofs.numeric.arrays.functions import Array, compared
from melon_proofs.numeric.arrays.vectorised import NotVectorisable, Vectoriser
from melon_proofs.numeric.failures import OutOfWork
from melon_proofs.numeric.numbers.scalars import Exact, simplest
from melon_proofs.numeric.sampling.draws import allows, whole_ends
from melon_proofs.numeric.sampling.points import Cell
from melon_proofs.numeric.sampling.survey import Survey

LONG, SHORT = 100_000, 160  # values of a whole number. The short run is for what is dear, or overflows anyway
SCATTERED = 20_000
WORK = 40_000
_DIGITS = 10_000  # a scattered value is a whole number of these parts, so that a counterexample can be read
_ONE_BY_ONE = ("factorial", "binomial", "gamma", "digamma", "erf")


def leads(problem: Problem, survey: Survey, seed: int) -> Iterator[dict[Cell, Exact]]:
    random = np.random.default_rng(seed)
    domains = {name: survey.domain(name) for name in survey.unknowns}
    nodes = walk(problem.left, problem.right, *problem.setting.conditions)
    is_dear = any(isinstance(node, t.Function) and node.name in _ONE_BY_ONE for node in nodes)
    for name in [name for name, domain in domains.items() if domain.whole and domain.values is None][:3]:
        others = {other: np.array([_plain_value(domain)]) for other, domain in domains.items()}
        for count in (SHORT,) if is_dear else (LONG, SHORT):
            with suppress(OutOfWork):
                yield from _failing(problem, domains, others | {name: _run(domains[name], count)})
                break
    count = SCATTERED // 10 if is_dear else SCATTERED
    with suppress(OutOfWork):
        yield from _failing(problem, domains, {name: _scatter(own, count, random) for name, own in domains.items()})


def _plain_value(domain: Domain) -> float:
    options = (2, Fraction(1, 3), 1, -1, *(domain.values or ()), (domain.low or 0) + 1, (domain.high or 0) - 1)
    return next((float(value) for value in options if allows(domain, value)), np.nan)


def _run(domain: Domain, count: int) -> Array:
    low, high = whole_ends(domain)
    if low is not None:
        return low + np.arange(count if high is None else min(count, high - low + 1), dtype=np.float64)
    return (high or 0) - np.arange(count, dtype=np.float64) * (1 if high is not None else -1)


def _scatter(domain: Domain, count: int, random: np.random.Generator) -> Array:
    if domain.values is not None or domain.whole:
        values = np.array([float(value) for value in domain.values]) if domain.values else _run(domain, 30)
        return random.choice(values, count)
    sizes = random.random(count) * 10.0 ** random.choice((-1, 0, 0, 0.5, 0.5, 1, 1, 2, 3), count)
    if domain.low is not None and domain.high is not None:
        values = float(domain.low) + float(domain.high - domain.low) * random.beta(0.6, 0.6, count)
    elif domain.low is None and domain.high is None:
        values = sizes * random.choice((-1, 1), count)
    else:
        values = float(domain.low) + sizes if domain.low is not None else float(domain.high or 0) - sizes
    return np.round(values * _DIGITS) / _DIGITS


def _failing(problem: Problem, domains: dict[str, Domain], values: dict[str, Array]) -> Iterator[dict[Cell, Exact]]:
    """The first case that fails, and the one that fails most clearly."""
    vectoriser = Vectoriser(values, problem.setting, WORK)
    with np.errstate(all="ignore"):
        try:
            left, right = vectoriser.value(problem.left), vectoriser.value(problem.right)
            lenient = {"<": r"\le", ">": r"\ge"}.get(problem.relation, problem.relation)  # a tie may be an underflow
            fails = (compared(left, lenient, right) == 0) & np.isfinite(left) & np.isfinite(right)
            for condition in problem.setting.conditions:
                fails = fails & (vectoriser.value(condition) == 1)
        except NotVectorisable:
            return
        gaps = np.where(fails, np.abs(left - right) / (1 + np.abs(left) + np.abs(right)), 0)
    for case in dict.fromkeys([fails.argmax(), gaps.argmax()]) if fails.any() else ():
        with suppress(ValueError):  # NaN, for a domain in which no plain value was found
            cells = {Cell(name): simplest(Fraction(repr(float(own[case % len(own)])))) for name, own in values.items()}
            if all(allows(domains[cell.name], value) for cell, value in cells.items()):
                yield cells
