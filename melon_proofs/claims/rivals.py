"""A wrong expression, be it a slip or a mutant, that meets each batch of the witnesses until one refutes it."""

from collections.abc import Callable
from dataclasses import dataclass

from melon_proofs.claims.batches import Batch
from melon_proofs.claims.gauge import Gauge, Misfit
from melon_proofs.claims.observing import Broken
from melon_proofs.claims.witness import Witness
from melon_proofs.formula.errors import NoMeaning, Unread
from melon_proofs.results import Counterexample


@dataclass
class Rival:
    gauge: Gauge
    relation_for: Callable[[Witness], str | None]  # None for a witness that measures something else
    original: str  # what it stands in for
    counterexample: Counterexample | None = None
    by: str | None = None
    is_exact: bool = False  # whether the counterexample is
    undefined: bool = False  # at a case where the witness has a value
    compared: bool = False
    trouble: str | None = None
    is_meaningless: bool = False  # as when sizes do not fit, or an index has left its sum

    def face(self, batch: Batch, witness: Witness, original: Gauge) -> None:
        try:
            if self.counterexample or (relation := self.relation_for(witness)) is None:
                return
            inside = (original if self.gauge.scope is original.scope else self.gauge).inside(batch)
            if not inside.any():
                return
            comparison = self.gauge.compare(batch, inside, relation, witness, original=original)
        except (Broken, Unread, NoMeaning) as error:
            self.trouble = str(error)
            self.is_meaningless = isinstance(error, Misfit | Unread | NoMeaning)
            return
        self.compared = True
        self.undefined = self.undefined or comparison.undefined is not None
        self.counterexample, self.by, self.is_exact = comparison.counterexample, witness.name, comparison.is_exact
