"""Refuting the slips of a formula, by a witness or by the evaluator."""

from dataclasses import replace

from melon_proofs.claims.authoring.statements import Formula, Slip
from melon_proofs.claims.authoring.witness import Witness
from melon_proofs.claims.checking.chain import Chain, is_relation, leading_relation, same_text
from melon_proofs.claims.checking.predictions import Prediction
from melon_proofs.claims.checking.rivals import Rival
from melon_proofs.claims.outcomes import SlipResult
from melon_proofs.judge import Options, judge
from melon_proofs.latex.errors import Unread
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Scope, Step, scope_of, side_of, steps_of
from melon_proofs.reasons.claims import Claims
from melon_proofs.results import Verdict


def rival_of(slip: Slip, formula: Formula, chain: Chain) -> Rival | None:
    """The slip as the witnesses meet it. None if they cannot: it is unread, or about something that none measures."""
    try:
        scope = scope_for(slip, formula, chain)
        (step,) = _steps(slip, chain)
    except (Unread, NoMeaning, ValueError):
        return None
    is_own_relation = leading_relation(slip.wrong)[0] or is_relation(slip.wrong)
    is_of_first_line = chain.place_of(step.left.text) == 0

    def relation_for(witness: Witness) -> str | None:
        measured = None if witness.measures is None else chain.place_of(witness.measures)
        if witness.measures is not None and same_text(witness.measures, step.left.text):
            return _comparable(step.relation)
        if not is_of_first_line or (witness.measures is not None and measured is None):
            return None
        if not is_own_relation and slip.instead_of is None:
            return _comparable(chain.relation_to_result(measured))
        between = chain.relations[: 1 if measured is None else measured + 1]
        return _comparable(step.relation) if set(between) == {"="} or not chain.sides[1:] else None

    return Rival(Prediction(scope, chain.sides, step.right), relation_for, step.left.text)


def slip_result(slip: Slip, rival: Rival | None, formula: Formula, chain: Chain, options: Options) -> SlipResult:
    """A witness's exact counterexample is a real instance, so it comes first. The evaluator's beats one in floats."""
    result = SlipResult(str(slip.wrong), slip.description, Verdict.UNDECIDED, erratum=slip.erratum)
    try:
        scope, steps = scope_for(slip, formula, chain), _steps(slip, chain)
    except (Unread, NoMeaning) as error:
        return replace(result, verdict=Verdict.UNREAD, why=error.reason)
    if not _is_whole_relation(slip):
        left = steps[0].left.text if _has_left(slip, chain) else None
        result = replace(result, left=left, relation=steps[0].relation, statement=steps[0].right.text)
    result = replace(result, given=slip.given, where=slip.where)
    witnessed = None
    if rival and rival.counterexample:
        witnessed = replace(result, verdict=Verdict.REFUTED, counterexample=rival.counterexample, refuted_by=rival.by)
    if witnessed and rival and rival.is_exact:
        return witnessed
    judged = [judge(step, scope, replace(options, prove=False)) for step in steps if _has_left(slip, chain)]
    refuted = next((step for step in judged if step.verdict is Verdict.REFUTED), None)
    if refuted and (refuted.counterexample or not witnessed):
        result = replace(result, verdict=Verdict.REFUTED, refuted_by="evaluator")
        return replace(result, counterexample=refuted.counterexample, why=refuted.why)
    if witnessed:
        return witnessed
    if doubt := next((step for step in judged if not step.verdict.holds), None):
        return replace(result, why=Claims.EVALUATOR_LEAVES(verdict=doubt.verdict.word).because(doubt.why))
    if judged or (rival and rival.compared):
        return replace(result, verdict=Verdict.TESTED, why=Claims.HELD_ON_EVERY_CASE())
    return replace(result, why=(rival and rival.trouble) or Claims.NO_WITNESS_MEASURES())


def scope_for(slip: Slip, formula: Formula, chain: Chain) -> Scope:
    scope = chain.scope if slip.given is None else scope_of([*slip.given, *formula.where])
    if not slip.where:
        return scope
    replaced = {definition.name.spelled for definition in scope_of(slip.where).definitions}
    return scope_of(slip.where, scope.without_definitions(replaced))


def _has_left(slip: Slip, chain: Chain) -> bool:
    """Whether there is a formula to judge it against. The slip of a lone line is about the quantity in words."""
    return _is_whole_relation(slip) or slip.instead_of is not None or len(chain.sides) > 1


def _is_whole_relation(slip: Slip) -> bool:
    return leading_relation(slip.wrong)[0] is None and is_relation(slip.wrong)


def _steps(slip: Slip, chain: Chain) -> list[Step]:
    if not isinstance(slip.wrong, str):
        raise NoMeaning(Claims.SLIP_NOT_LATEX(value=repr(slip.wrong)))
    if _is_whole_relation(slip):
        return steps_of(slip.wrong)
    relation, rest = leading_relation(slip.wrong)
    if slip.instead_of is not None:
        return steps_of(f"{slip.instead_of} {relation or '='} {side_of(rest).text}")
    relation = relation or chain.relation_to_result(0 if chain.sides[1:] else None)
    if relation is None:
        raise NoMeaning(Claims.SLIP_NEEDS_RELATION())
    return steps_of(f"{chain.sides[0].text} {relation} {side_of(rest).text}")


def _comparable(relation: str | None) -> str | None:
    return None if relation == r"\approx" else relation
