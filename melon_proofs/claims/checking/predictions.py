"""One expression, set against what a witness found.

A batch is screened in floats. A case counts against the expression only when confirmed exactly, or to 50 digits.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from melon_proofs.claims.authoring.cases import Case
from melon_proofs.claims.authoring.witness import Witness
from melon_proofs.claims.checking import conditions
from melon_proofs.claims.checking.batches import Batch, Floats, NotNumbers
from melon_proofs.claims.checking.observing import Broken, Observation
from melon_proofs.claims.checking.relations import IN_FLOATS, as_matrices, largest, related
from melon_proofs.claims.checking.showing import inputs_latex, matrix_latex, shown, told_apart
from melon_proofs.claims.checking.values import fraction, has_nan, is_exact, plain, size
from melon_proofs.claims.outcomes import Point
from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Setting
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.numeric.arrays.batch import evaluate_batch
from melon_proofs.numeric.exact.evaluate import value_at
from melon_proofs.numeric.exact.inputs import BadInput, axes_of, by_name, keyword_of
from melon_proofs.numeric.failures import NoValue, Undefined
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Scope, Side, meanings
from melon_proofs.reasons import Reason
from melon_proofs.reasons.claims import Claims
from melon_proofs.results import Counterexample

SCREENING = 1e-10  # how near, relatively, an exact value and the formula in floats must be to need no second look
_DIGITS = 50
_ANALYTIC = 1e-12  # how far a numeric limit, series or integral is trusted
_MOST_SORTED = 200


class Misfit(Broken):
    """The expression needs an input that the witness does not give, or one of another shape."""


@dataclass
class Comparison:
    batch: Batch
    formula: Floats | None  # in floats, with the axes case, row and column; NaN where that failed
    is_row: bool  # how a witness's flat array is taken
    is_exact: bool
    tolerance: float | None  # None if every case was compared exactly
    counterexample: Counterexample | None = None
    undefined: Reason | None = None  # why the expression has no value at one of the cases

    @property
    def is_scalar(self) -> bool:
        return self.formula is not None and self.formula.shape[1:] == (1, 1) and self.batch.values[0].size == 1

    def lacks_value(self, place: int) -> bool:
        return self.formula is not None and bool(np.isnan(self.formula[place]).any())

    def point(self, place: int) -> Point:
        assert self.formula is not None
        case, simulated = self.batch.case(place), self.batch.simulated
        numbers = {
            name: plain(part) for name, part in case.inputs.items() if np.isscalar(part) or type(part) is Fraction
        }
        at = {
            name: float(n)
            for name, n in numbers.items()
            if isinstance(n, int | float | Fraction) and -1e308 < n < 1e308
        }
        margin = float(simulated.margin.item()) if simulated else 0.0
        return Point(at, self.batch.values[place].item(), self.formula[place].item(), margin, case.visited)


class Prediction:
    def __init__(self, scope: Scope, context: Sequence[Side], side: Side) -> None:
        """The `context` is read along with the side, since it shows the shapes and ranges of the names."""
        self.scope, self.side, self._context = scope, side, tuple(context)
        self._read: dict[frozenset[str], tuple[t.Expr, Setting]] = {}
        self._last: tuple[Batch, NDArray[np.bool_]] | None = None

    def on(self, side: Side) -> "Prediction":
        return Prediction(self.scope, self._context, side)

    def read(self, names: frozenset[str]) -> tuple[t.Expr, Setting]:
        """The meaning, for a witness that gives these names itself. Raises NoMeaning."""
        if names not in self._read:
            scope = self.scope.without_definitions(names)
            sides = self._context if self.side in self._context else (*self._context, self.side)
            try:
                exprs, setting = read_together(sides, scope)
                self._read[names] = exprs[sides.index(self.side)], setting
            except NoMeaning:  # the fault may lie in another line, and then it is reported there
                exprs, setting = read_together((self.side,), scope)
                self._read[names] = exprs[0], setting
        return self._read[names]

    def value(self, inputs: Mapping[str, Any], digits: int = _DIGITS) -> Any:
        """Raises BadInput, NoValue or NoMeaning."""
        expr, setting = self.read(frozenset(inputs))
        used = {name: inputs[name] for name in self._used(inputs)}
        return value_at(expr, setting, self._borrowed_sizes(inputs) | used, digits)

    def inside(self, batch: Batch) -> NDArray[np.bool_]:
        if self._last is None or self._last[0] is not batch:
            for name in filter(batch.has_column, self._used(batch.names)):
                if np.isnan(batch.column(name)).any():
                    raise Broken(Claims.INPUT_IS_NAN(name=name))
            self._last = batch, conditions.inside(batch, self.read(batch.names)[1])
        return self._last[1]

    def filled(self, found: Observation, witness: Witness) -> Case:
        """A point that a witness gave, with this expression's value there."""
        if not isinstance(found, Case):
            raise Broken(Claims.FOLLOWED_WITHOUT_CASE())
        try:
            found.value = self.value(found.inputs, 3 * witness.digits)
        except (BadInput, NoValue) as error:
            raise Broken(Claims.CANNOT_FOLLOW(side=self.side.text, why=error.reason)) from error
        return found

    def compare(
        self,
        batch: Batch,
        inside: NDArray[np.bool_],
        relation: str,
        witness: Witness,
        exactly: int = 0,
        original: "Prediction | None" = None,
    ) -> Comparison:
        """Looks for the smallest case that breaks `value relation expression`. The first `exactly` skip the screen."""
        if np.isnan(batch.values[inside]).any():
            raise Broken(Claims.FOUND_NAN())
        names = self._used(batch.names)
        is_rounded = witness.kind in ("running", "precision") or relation in IN_FLOATS or not batch.is_exact(names)
        is_row = shape_of((original or self).read(batch.names)[0])[0] == t.ONE
        comparison = Comparison(batch, self._in_floats(batch), is_row, not is_rounded, None)
        suspects = inside & ~self._screen(comparison, relation, witness)
        if is_rounded:
            comparison.tolerance = witness.tolerance
        else:
            suspects[inside.nonzero()[0][:exactly]] = True
            comparison.tolerance = SCREENING if (inside & ~suspects).any() else None
        places = suspects.nonzero()[0]
        smallest = sorted(places[:_MOST_SORTED], key=lambda place: size(batch.case(place).inputs))
        for place in (*smallest, *places[_MOST_SORTED:]):
            if not (comparison.undefined and comparison.lacks_value(place)):
                self._confirm(comparison, batch.case(place), relation, witness)
            if comparison.counterexample:
                break
        return comparison

    def shown_inputs(self, case: Case, witness: Witness) -> dict[str, Any]:
        return witness.shown(case.inputs, needed=self._used(case.inputs))

    def _at(self, case: Case, witness: Witness) -> dict[str, str]:
        return inputs_latex(self.shown_inputs(case, witness), self.read(frozenset(case.inputs))[1])

    def _used(self, names: Any) -> list[str]:
        return conditions.used(self.read(frozenset(names))[1], frozenset(names))

    def _borrowed_sizes(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """A matrix such as I holds no array to show its size, so it takes that of the first line."""
        names = frozenset(inputs)
        expr, setting = self.read(names)
        if is_scalar(expr) or any(isinstance(node, t.Variable) and not is_scalar(node) for node in walk(expr)):
            return {}
        first = self.on(self._context[0]).read(names)[0]
        try:
            known = by_name(first, setting, inputs, {name: axes_of(inputs[name]) for name in self._used(names)})
        except BadInput:
            return {}
        return {
            keyword_of(size.name, setting): known[shown_by.name]
            for size, shown_by in zip(shape_of(expr), shape_of(first), strict=True)
            if isinstance(size, t.Variable) and isinstance(shown_by, t.Variable) and shown_by.name in known
        }

    def _in_floats(self, batch: Batch) -> Floats | None:
        expr, setting = self.read(batch.names)
        try:
            inputs = self._borrowed_sizes(batch.case(0).inputs) | batch.columns(self._used(batch.names))
            return as_matrices(evaluate_batch(expr, setting, inputs, batch.count))
        except (NotNumbers, NoValue):
            return None
        except BadInput as error:
            raise self._misfit(batch, error) from error

    def _misfit(self, batch: Batch, error: BadInput) -> Misfit:
        expr, setting = self.read(batch.names)
        wanted = ", ".join(
            f"{keyword_of(name, setting)} for ${name.replace('#', 'i')}$" for name in unknown_names(expr)
        )
        return Misfit(Claims.INPUTS_MISFIT(side=self.side.text, wanted=wanted, why=error.reason))

    def _screen(self, comparison: Comparison, relation: str, witness: Witness) -> NDArray[np.bool_]:
        """The cases that plainly agree."""
        batch, formula = comparison.batch, comparison.formula
        found = None if formula is None else _aligned(batch.values, formula, comparison.is_row)
        if formula is None or found is None or witness.kind == "precision" or batch.simulated:
            return np.zeros(batch.count, dtype=bool)
        with np.errstate(all="ignore"):
            scale = largest(found, formula)
            if comparison.is_exact:
                slack = SCREENING * scale + 1e-14 * (found == 0)
            else:
                slack = witness.tolerance * np.maximum(1, scale)
            holds = related(found, relation, formula, slack, sure=comparison.is_exact) & np.isfinite(scale).ravel()
            return np.asarray(holds & (~batch.tight | related(found, "=", formula, slack, sure=True)))

    def _confirm(self, comparison: Comparison, case: Case, relation: str, witness: Witness) -> None:
        expr, setting = self.read(comparison.batch.names)
        try:
            value = self.value(case.inputs, max(_DIGITS, 2 * witness.digits))
        except BadInput as error:
            raise self._misfit(comparison.batch, error) from error
        except NoValue as error:
            at = ", ".join(f"{name} = {latex}" for name, latex in self._at(case, witness).items())
            reason = (
                Claims.NO_VALUE_AT(side=self.side.text, at=at, why=error.reason)
                if at
                else Claims.NO_VALUE(side=self.side.text, why=error.reason)
            )
            if not isinstance(error, Undefined):
                raise Broken(reason) from error
            comparison.undefined = comparison.undefined or reason
            return
        simulated = comparison.batch.simulated
        slack = Fraction(0 if comparison.is_exact else witness.tolerance)
        if not is_exact(value):
            is_analytic = any(map(t.is_analytic, walk(expr)))
            slack = max(slack, Fraction(_ANALYTIC) if is_analytic else Fraction(1, 10 ** (_DIGITS - 5)))
            comparison.tolerance = max(comparison.tolerance or 0, float(slack))
        margin = _fractions(simulated.margin) if simulated else 0
        rounded = margin + _half_unit(expr)
        # A decimal that is a bound by itself is exact. One that ends a chain may be the line before it, rounded.
        is_bound = relation not in ("=", r"\equiv") and len(self._context) == 1
        holds = _agree(case.value, relation, value, slack, margin if is_bound else rounded, comparison.is_row)
        if holds and (not case.tight or _agree(case.value, "=", value, slack, rounded, comparison.is_row)):
            return
        if comparison.is_exact and conditions.break_exactly(case.inputs, setting):
            return  # it was inside the conditions only by rounding
        found, claimed = told_apart(case.value, value, matrix_latex)
        if simulated:
            found += rf" \pm {shown(float(simulated.margin.max()), 2)}"
        comparison.counterexample = Counterexample(self._at(case, witness), found, claimed)


@lru_cache(maxsize=32)
def read_together(sides: tuple[Side, ...], scope: Scope) -> tuple[list[t.Expr], Setting]:
    """Reading a chain under many definitions is slow, and each witness and each line needs the same reading."""
    return meanings(sides, scope)


def _agree(seen: Any, relation: str, value: Any, slack: Fraction, margin: Any, is_row: bool) -> bool:
    """`slack` is relative, and absolute under 1. `margin` is absolute."""
    if has_nan(value):
        return False
    formula = _fractions(value)
    found = _aligned(_fractions(seen, matrices=False), formula, is_row)
    if found is None:
        return False
    if relation == r"\propto" and found.size == 1:
        raise Broken(Claims.NUMBERS_ARE_PROPORTIONAL())
    scale = np.maximum(1, largest(_finite(found, 0), _finite(formula, 0)))
    within = slack * scale + np.reshape(margin, found.shape if np.ndim(margin) else ())
    beyond = 2 * np.max(scale + within)  # further from each finite entry than is allowed
    found, formula = _finite(found, beyond), _finite(formula, beyond)
    if relation in IN_FLOATS:
        within = within.astype(np.float64)
    with np.errstate(all="ignore"):
        return bool(related(found, relation, formula, within, sure=False)[0])


def _fractions(value: Any, matrices: bool = True) -> NDArray[Any]:
    """A batch of one. An infinite entry stays a float."""

    def entry(number: Any) -> Fraction | float:
        return float(number) if number in (math.inf, -math.inf) else fraction(number)

    exact = np.asarray(np.frompyfunc(entry, 1, 1)(np.array([plain(value)], dtype=object)))
    return as_matrices(exact) if matrices else exact


def _finite(values: NDArray[Any], infinity: Any) -> NDArray[Any]:
    """With a number that stands in for infinity."""
    return np.where(values == math.inf, infinity, np.where(values == -math.inf, -infinity, values))


def _aligned(found: NDArray[Any], formula: NDArray[Any], is_row: bool) -> NDArray[Any] | None:
    """The witness's values in the formula's shape, if they have it."""
    if found.ndim == 2 and is_row:
        found = found[:, None, :]
    found = as_matrices(found)
    is_zero = formula.shape[1:] == (1, 1) and not formula.any()  # 0 stands for a matrix of any size
    return found if found.shape == formula.shape or is_zero else None


def _half_unit(expr: t.Expr) -> Fraction:
    """A printed decimal stands for all that round to it."""
    match expr:
        case t.Negate(operand):
            return _half_unit(operand)
        case t.Number(_, int(places)):
            return Fraction(10) ** -places / 2
        case _:
            return Fraction(0)
