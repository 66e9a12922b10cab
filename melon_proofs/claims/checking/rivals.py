"""A wrong expression, be it a slip or a mutant, that meets each batch of the witnesses until one refutes it."""

from collections.abc import Callable
from dataclasses import dataclass

from melon_proofs.claims.authoring.witness import Witness
from melon_proofs.claims.checking.batches import Batch
from melon_proofs.claims.checking.observing import Broken
from melon_proofs.claims.checking.predictions import Misfit, Prediction
from melon_proofs.latex.errors import Unread
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reasons import Reason
from melon_proofs.results import Counterexample


@dataclass
class Rival:
    prediction: Prediction
    relation_for: Callable[[Witness], str | None]  # None for a witness that measures something else
    original: str  # what it stands in for
    counterexample: Counterexample | None = None
    by: str | None = None
    is_exact: bool = False  # whether the counterexample is
    undefined: bool = False  # at a case where the witness has a value
    compared: bool = False
    trouble: Reason | None = None
    is_meaningless: bool = False  # as when sizes do not fit, or an index has left its sum

    def face(self, batch: Batch, witness: Witness, original: Prediction) -> None:
        try:
            if self.counterexample or (relation := self.relation_for(witness)) is None:
                return
            inside = (original if self.prediction.scope is original.scope else self.prediction).inside(batch)
            if not inside.any():
                return
            comparison = self.prediction.compare(batch, inside, relation, witness, original=original)
        except (Broken, Unread, NoMeaning) as error:
            self.trouble = error.reason
            self.is_meaningless = isinstance(error, Misfit | Unread | NoMeaning)
            return
        self.compared = True
        self.undefined = self.undefined or comparison.undefined is not None
        self.counterexample, self.by, self.is_exact = comparison.counterexample, witness.name, comparison.is_exact
