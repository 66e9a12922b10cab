"""The formulas that a note may name, one row each. Any letters will do: only the shape of a form counts."""

from melon_proofs.notes.evidence.known.laws import OF_LAWS
from melon_proofs.notes.evidence.known.rows import Known
from melon_proofs.notes.evidence.known.table import (
    densities,
    functions,
    inference,
    information,
    losses,
    models,
    reinforcement,
    scores,
    statistics,
    training,
)

_SUBJECTS = (functions, information, losses, scores, statistics, inference, models, training, reinforcement, densities)
KNOWN: tuple[Known, ...] = (*(row for subject in _SUBJECTS for row in subject.ROWS), *OF_LAWS)
