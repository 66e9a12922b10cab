"""Flaws that a formula has whatever it claims, so that they can be found in definitions too."""

from collections.abc import Iterator
from itertools import chain

from melon_proofs.latex import syntax as s
from melon_proofs.notes.evidence.arguments import unused_arguments
from melon_proofs.notes.evidence.copies import unlike_normalisers
from melon_proofs.notes.evidence.degenerate import same_cases
from melon_proofs.notes.evidence.indices import between_sides, in_operators
from melon_proofs.notes.evidence.operators import broken_chain_rules, lost_script_marks, missing_parts
from melon_proofs.notes.evidence.patterns import broken_patterns, clashing_ends
from melon_proofs.notes.evidence.products import lopsided_forms, square_only
from melon_proofs.notes.evidence.ranges import means_off_by_one
from melon_proofs.notes.evidence.repetitions import repetitions
from melon_proofs.notes.evidence.series import out_of_step
from melon_proofs.notes.evidence.shapes import in_declared_shapes, in_written_matrices, lost_transposes
from melon_proofs.reading.readings import Scope, Step
from melon_proofs.reasons import Reason


def flaw_in(step: Step, scope: Scope, context: str = "", *, first: bool = False) -> Reason | None:
    r"""The first flaw in the right side or between the sides, and in the left side if it is the `first` of its chain.

    `context` is the text round the formula, which may say what a letter is.

    >>> from melon_proofs.reading.readings import steps_of
    >>> print(flaw_in(steps_of(r"F = \sum_i f(x_j)")[0], Scope()))
    $\sum_{i}$ runs over $i$, but its term has only $j$
    """
    left, right = sides = step.left.syntax, step.right.syntax
    is_equation = step.relation in ("=", ":=") and s.NOTHING not in sides
    flaws: list[Iterator[Reason]] = []
    for side in sides if first else (right,):
        flaws += [in_operators(side, sides), broken_patterns(side), repetitions(side, sides)]
        flaws += [missing_parts(side), lost_script_marks(side, sides), out_of_step(side), unlike_normalisers(side)]
        flaws += [lost_transposes(side, sides), same_cases(side), square_only(side), lopsided_forms(side)]
        flaws.append(means_off_by_one(side))
    flaws.append(clashing_ends(left, right))
    if is_equation:
        flaws += [
            between_sides(left, right, context),
            unused_arguments(left, right),
            broken_chain_rules(left, right),
            in_written_matrices(left, right),
            in_declared_shapes(step, scope),
        ]
    return next(chain(*flaws), None)
