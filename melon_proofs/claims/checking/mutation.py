"""Mutants of a formula: do its witnesses notice a small change, and does the prover accept none that is false?"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from melon_proofs.claims.authoring.witness import Witness
from melon_proofs.claims.checking.chain import Chain
from melon_proofs.claims.checking.predictions import Prediction
from melon_proofs.claims.checking.rivals import Rival
from melon_proofs.claims.outcomes import Mutants
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Node, Transpose
from melon_proofs.formula.walk import rewrite, without_notation
from melon_proofs.judge import PROVER, Options, judge_problem
from melon_proofs.latex.edits import small_edits
from melon_proofs.latex.errors import Unread
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Step, readings, side_of
from melon_proofs.results import Verdict
from melon_proofs.workers import Stopped, call_limited


def mutants_of(witnesses: Sequence[Witness], chain: Chain) -> list[Rival]:
    """The edits of each expression that a witness is compared with. Swapped names are too easy, and are left out."""

    def measured(witness: Witness) -> str:
        return witness.measures or chain.sides[chain.result].text

    def relation_for(original: str, witness: Witness) -> str | None:
        if witness.recomputes or measured(witness) != original:
            return None
        return "=" if witness.measures else chain.relation_to_result(None)

    mutants = []
    for original in dict.fromkeys(measured(witness) for witness in witnesses if not witness.recomputes):
        with suppress(Unread):
            for edit in small_edits(original):
                with suppress(Unread):
                    if edit.kind != "letter":
                        prediction = Prediction(chain.scope, (*chain.sides, side_of(original)), side_of(edit.latex))
                        mutants.append(Rival(prediction, partial(relation_for, original), original))
    return mutants


def count_mutants(mutants: Sequence[Rival], chain: Chain, options: Options) -> Mutants:
    killed = equivalent = 0
    survivors, wrongly_proved = [], []
    for mutant in mutants:
        is_killed = bool(mutant.counterexample or mutant.undefined)
        if mutant.is_meaningless and not mutant.compared:
            continue
        if not is_killed and _is_same_tree(mutant):
            equivalent += 1
            continue
        proved, verdict = _against_original(mutant, chain, options)
        if proved and verdict is Verdict.REFUTED:
            wrongly_proved.append(f"{mutant.original} = {mutant.prediction.side.text}")
        if is_killed:
            killed += 1
        elif verdict is Verdict.PROVED or (proved and verdict.holds):
            equivalent += 1
        else:
            survivors.append(mutant.prediction.side.text)
    return Mutants(killed + len(survivors), killed, equivalent, tuple(survivors), tuple(wrongly_proved))


def _is_same_tree(mutant: Rival) -> bool:
    """As when a number is transposed."""

    def plain(node: Node) -> Node:
        return node.operand if isinstance(node, Transpose) and is_scalar(node.operand) else node

    try:
        trees = [
            prediction.read(frozenset())[0]
            for prediction in (mutant.prediction, mutant.prediction.on(side_of(mutant.original)))
        ]
    except NoMeaning:
        return False
    return len({rewrite(without_notation(tree), plain) for tree in trees}) == 1


def _against_original(mutant: Rival, chain: Chain, options: Options) -> tuple[bool, Verdict]:
    """Whether the prover, on its own, takes the mutant for the original; and what the evaluator says of that."""
    try:
        is_result = mutant.original == chain.sides[chain.result].text
        same = r"\propto" if is_result and chain.relation_to_result(None) == r"\propto" else "="
        problem = readings(Step(side_of(mutant.original), same, mutant.prediction.side), chain.scope)[0]
    except (Unread, NoMeaning):
        return False, Verdict.UNDECIDED
    proved = False
    with suppress(Stopped):
        proved = options.prove and bool(call_limited(PROVER, problem, seconds=options.proof_seconds))
    if not proved and (mutant.counterexample or mutant.undefined):
        return False, Verdict.UNDECIDED  # nothing hangs on the evaluator's word
    return proved, judge_problem(problem, replace(options, prove=False)).verdict


def total(parts: Sequence[Mutants]) -> Mutants:
    return Mutants(
        sum(part.made for part in parts),
        sum(part.killed for part in parts),
        sum(part.equivalent for part in parts),
        tuple(latex for part in parts for latex in part.survivors),
        tuple(latex for part in parts for latex in part.wrongly_proved),
    )
