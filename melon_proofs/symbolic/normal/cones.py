"""Exact linear programming: is a polynomial a combination of others with weights that are not negative?"""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from melon_proofs.symbolic.normal.context import Context, Fact
from melon_proofs.symbolic.normal.polynomials import Poly, Rational

Vector = Mapping[Any, Rational]
STRICT = "strict"
TARGET = -1


def follows(context: Context, value: Poly, strict: bool, facts: Sequence[Fact]) -> bool:
    """Whether the facts add up to `value` >= 0 (or > 0), taking each monomial for an unknown of its own."""
    sources: list[Fact | None] = [None]
    vectors: list[Vector] = [{(): 1, STRICT: 1} if strict else {(): 1}]
    for fact in facts:
        terms: dict[Hashable, Rational] = dict(fact.value.terms.items())
        if fact.relation != "!=":
            sources.append(fact)
            vectors.append(terms | {STRICT: 1} if strict and fact.relation == ">" else terms)
        if fact.relation == "=":
            sources.append(fact)
            vectors.append((-fact.value).terms)
    if strict:  # -value and the facts, some strict one among them, add up to 0
        weights = combination(context, {STRICT: 1}, [*vectors, (-value).terms])
    else:
        weights = combination(context, value.terms, vectors)
    for position, source in enumerate(sources):
        if weights and source and source.lemma and weights.get(position):
            context.cite(source.lemma)
    return weights is not None


def combination(context: Context, target: Vector, vectors: Sequence[Vector]) -> dict[int, Rational] | None:
    """Weights >= 0, by position, with which the vectors add up to the target. The first phase of the simplex method."""
    rows: dict[Hashable, dict[int, Rational]] = {key: {TARGET: value} for key, value in target.items()}
    for position in _usable(target, vectors):
        for key, value in vectors[position].items():
            rows.setdefault(key, {})[position] = value
    table = [{k: -v for k, v in row.items()} if row.get(TARGET, 0) < 0 else row for row in rows.values()]
    if any(row.get(TARGET) and all(value < 0 for k, value in row.items() if k != TARGET) for row in table):
        return None
    basis = [len(vectors) + k for k in range(len(table))]
    shortfall: dict[int, Rational] = {}
    for row in table:
        _add(shortfall, row, 1)
    while shortfall.get(TARGET):
        # Bland's rule, the lowest position first, cannot cycle.
        entering = min((k for k, value in shortfall.items() if k != TARGET and value > 0), default=None)
        if entering is None:
            return None
        candidates = [k for k, row in enumerate(table) if row.get(entering, 0) > 0]
        leaving = min(candidates, key=lambda k: (Fraction(table[k].get(TARGET, 0)) / table[k][entering], basis[k]))
        pivot = table[leaving]
        if pivot[entering] != 1:
            pivot = table[leaving] = {k: Fraction(value) / pivot[entering] for k, value in pivot.items()}
        basis[leaving] = entering
        changing = [row for row in (*table, shortfall) if row is not pivot and entering in row]
        context.spend(1 + len(changing) * len(pivot) // 10)
        for row in changing:
            _add(row, pivot, -row[entering])
    return {position: row.get(TARGET, 0) for position, row in zip(basis, table, strict=True)}


def _usable(target: Vector, vectors: Sequence[Vector]) -> list[int]:
    """Leave out each vector with a coordinate that nothing else could cancel."""
    kept = list(range(len(vectors)))
    while True:
        offered = {(key, value > 0) for k in kept for key, value in vectors[k].items()}
        offered.update((key, value < 0) for key, value in target.items())
        fewer = [k for k in kept if all((key, value < 0) in offered for key, value in vectors[k].items())]
        if len(fewer) == len(kept):
            return kept
        kept = fewer


def _add(row: dict[int, Rational], other: Mapping[int, Rational], times: Rational) -> None:
    for key, value in other.items():
        if combined := row.get(key, 0) + times * value:
            row[key] = combined
        else:
            del row[key]
