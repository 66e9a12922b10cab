"""Numbers put through each line of a chain."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from melon_proofs.claims.authoring.cases import Case
from melon_proofs.claims.authoring.statements import Formula
from melon_proofs.claims.checking.batches import Batch
from melon_proofs.claims.checking.chain import Chain, chain_of
from melon_proofs.claims.checking.observing import Broken
from melon_proofs.claims.checking.predictions import Prediction, read_together
from melon_proofs.claims.checking.showing import inputs_latex, matrix_latex
from melon_proofs.claims.checking.values import is_exact, leaves, plain, size
from melon_proofs.claims.outcomes import ClaimResult, Worked
from melon_proofs.formula.tree import Number
from melon_proofs.formula.walk import unknown_names
from melon_proofs.latex.errors import Unread
from melon_proofs.numeric.arrays.batch import evaluate_batch
from melon_proofs.numeric.exact.inputs import BadInput
from melon_proofs.numeric.failures import NoValue
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Side, side_of, steps_of
from melon_proofs.reasons import Reason
from melon_proofs.reasons.claims import Claims

_MOST_NUMBERS = 30  # in an example that can be followed by hand


def example_of(chain: Chain, formula: Formula, samples: Sequence[Sequence[Case]]) -> Worked | None:
    """At the author's numbers, or else at the plainest case of a witness. Raises Broken for numbers that do not fit."""
    if formula.numbers is not None:
        if not meets_conditions(chain, formula.numbers):
            raise Broken(Claims.NUMBERS_BREAK_CONDITIONS())
        worked, troubles = put_through(chain, formula.where, formula.numbers)
        if not any(worked.values):
            raise Broken(troubles[-1])
        return worked
    if not _has_unknowns(chain):
        return None
    cases = [case for found in samples for case in found if case.inputs and size(case.inputs)[0] <= _MOST_NUMBERS]
    for case in sorted(cases, key=_plainness)[:1]:
        worked, _ = put_through(chain, formula.where, case.inputs)
        if any(worked.values):
            return worked
    return None


def meets_conditions(chain: Chain, inputs: Mapping[str, Any]) -> bool:
    case = Case().with_inputs(inputs)
    try:
        return bool(Prediction(chain.scope, chain.sides, chain.sides[0]).inside(Batch([case]))[0])
    except NoMeaning as error:
        raise Broken(error.reason) from error


def put_through(chain: Chain, definitions: Sequence[str], inputs: Mapping[str, Any]) -> tuple[Worked, list[Reason]]:
    """The value of each line and of each defined name, and why the other lines have none."""

    def value_of(side: Side, context: Sequence[Side]) -> str:
        prediction = Prediction(chain.scope, context, side)
        if isinstance(expr := prediction.read(frozenset(inputs))[0], Number) and expr.places is not None:
            return side.text  # 0.368, and not 46/125
        return matrix_latex(prediction.value(inputs, digits=20))

    values: list[str | None] = []
    troubles = []
    for side in chain.sides:
        try:
            values.append(value_of(side, chain.sides))
        except (BadInput, NoValue, NoMeaning) as error:
            values.append(None)
            troubles.append(Claims.NO_VALUE_HERE(side=side.text, why=error.reason))
    at = inputs_latex(inputs, Prediction(chain.scope, chain.sides, chain.sides[-1]).read(frozenset(inputs))[1])
    names = [name for name in _defined_names(definitions) if name.text not in at]
    defined = {}
    for name in names:
        with suppress(BadInput, NoValue, NoMeaning):
            defined[name.text] = value_of(name, (*chain.sides, *names))
    return Worked(at, defined, tuple(values)), troubles


def _defined_names(definitions: Sequence[str]) -> Iterator[Side]:
    for definition in definitions:
        with suppress(Unread):
            yield steps_of(definition)[0].left


def _has_unknowns(chain: Chain) -> bool:
    try:
        return bool(unknown_names(*read_together(chain.sides, chain.scope)[0]))
    except NoMeaning:
        return False


def values_on_grid(result: ClaimResult, latex: str | None, inputs: Mapping[str, Any]) -> NDArray[np.float64]:
    """For a figure: an expression under the definitions of the first formula for which these inputs are enough."""
    arrays = dict(zip(inputs, np.broadcast_arrays(*inputs.values()), strict=True))
    shape = next(iter(arrays.values())).shape if arrays else ()
    columns = {name: np.asarray(array, dtype=np.float64).ravel() for name, array in arrays.items()}
    trouble: Exception = NoMeaning(Claims.CLAIM_WITHOUT_FORMULA(claim=result.id))
    for statement in (statement for statement in result.statements if statement.lines):
        try:
            chain = chain_of(statement)
            prediction = Prediction(
                chain.scope, chain.sides, chain.sides[chain.result] if latex is None else side_of(latex)
            )
            expr, setting = prediction.read(frozenset(inputs))
            values = evaluate_batch(expr, setting, columns, int(np.prod(shape)))
        except (BadInput, NoMeaning, Unread) as error:
            trouble = error
        else:
            return values.reshape(shape + values.shape[1:])
    raise trouble


def _plainness(case: Case) -> tuple[Any, ...]:
    """Exact and small, but not so small that every line comes to 0 or 1."""
    numbers = [number for number in plain(list(case.inputs.values())) if not isinstance(number, tuple)]
    is_dull = all(number in (0, 1) for number in leaves(plain(case.value)))
    return not is_exact([case.value, case.inputs]), is_dull, 0 in numbers, size(case.inputs)
