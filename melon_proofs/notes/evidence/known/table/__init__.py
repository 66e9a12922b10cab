"""The formulas that a note may name, one row each. Any letters will do: only the shape of a form counts."""

from melon_proofs.notes.evidence.known.laws import OF_LAWS
from melon_proofs.notes.evidence.known.table import densities, functions, information, losses, statistics, training

KNOWN = (*functions.ROWS, *information.ROWS, *losses.ROWS, *statistics.ROWS, *training.ROWS, *densities.ROWS, *OF_LAWS)
