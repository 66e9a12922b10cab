"""What a proof starts from: the setting's conditions, and what the formula needs in order to be defined."""

from contextlib import suppress
from itertools import chain

import sympy as sp

from melon_proofs.symbolic.nodes import IsZero, OutOfReach, Sym
from melon_proofs.symbolic.normal.assuming import assume
from melon_proofs.symbolic.normal.context import Context, Fact, Ledger
from melon_proofs.symbolic.normal.reading import Reader
from melon_proofs.symbolic.tactics.as_written import vanishing_terms
from melon_proofs.symbolic.tactics.attempts import allowance
from melon_proofs.symbolic.to_sympy.lowering import Lowering
from melon_proofs.symbolic.to_sympy.places import Statement
from melon_proofs.symbolic.to_sympy.statements import consequences, statements


def premises(lowering: Lowering, work: int, oriented: bool = True) -> Context:
    """The context for the expressions lowered so far. A premise that is out of reach is left out, which is safe."""
    given: list[Statement] = []
    for condition in lowering.setting.conditions:
        with suppress(OutOfReach):
            for known in chain([condition], consequences(lowering, condition)):
                given += statements(lowering, known)
    needed = list({_up_to_renaming(statement, lowering): statement for statement in lowering.requirements}.values())
    needed.sort(key=lambda statement: bool(statement.value.has(IsZero)))  # the others may settle these indicators
    context = Context(Ledger(work), lowering.unroll, oriented)
    # Bounds come first, since an equality may need them to tell that an index is in range.
    for statement in [*sorted(given, key=lambda own: own.relation not in (">", ">=", "!=")), *needed]:
        with suppress(OutOfReach), allowance(context):
            context = _with(context, lowering, statement)
    context.ledger.lemmas.clear()
    return context


def _up_to_renaming(statement: Statement, lowering: Lowering) -> Sym:
    """A definition that is used twice brings the same requirements twice, with new names for their indices."""
    whole = sp.Tuple(sp.Symbol(statement.relation), statement.value, *statement.indices)
    indices = dict.fromkeys(part for part in sp.preorder_traversal(whole) if part in lowering.made_up)
    return whole.xreplace({index: sp.Symbol(f"#{k}", integer=True) for k, index in enumerate(indices)})


def _with(context: Context, lowering: Lowering, statement: Statement) -> Context:
    if statement.value.is_Rational and statement.value > 0 and statement.relation != "=":
        return context
    statement = vanishing_terms(Reader(context, lowering).over(statement.indices)[1], statement) or statement
    variables, reader = Reader(context, lowering).over(statement.indices)
    value = reader.read(statement.value)
    if statement.relation == "pd" or statement.relation == "psd":
        fact = Fact(">" if statement.relation == "pd" else ">=", value, variables)
        return context.changed(definite=(*context.definite, fact))
    return assume(context, Fact(statement.relation, value, variables))
