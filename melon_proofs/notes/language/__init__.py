"""Pass 2: what a sentence says of each of its formulas and symbols. Both languages are read in every sentence."""

from melon_proofs.notes.language.clauses import (
    clauses_of,
    is_conditional,
    is_implicit,
    is_only_concluded,
    opens_next_topic,
)
from melon_proofs.notes.language.frames import Clause, Distribution, Law, Mood, Operation, Predication, Property
from melon_proofs.notes.language.patterns import words_of
from melon_proofs.notes.language.symbols import (
    agreements_in,
    convention_in,
    dependences_in,
    derivatives_in,
    dimension_in,
    distributions_in,
    hints_in,
    nouns_in,
    predications_of,
    qualifiers_in,
    reintroduced_in,
    retracted_in,
    retracts_all,
    shapes_in,
    units_in,
)

__all__ = [
    "Clause",
    "Distribution",
    "Law",
    "Mood",
    "Operation",
    "Predication",
    "Property",
    "agreements_in",
    "clauses_of",
    "convention_in",
    "dependences_in",
    "derivatives_in",
    "dimension_in",
    "distributions_in",
    "hints_in",
    "is_conditional",
    "is_implicit",
    "is_only_concluded",
    "nouns_in",
    "opens_next_topic",
    "predications_of",
    "qualifiers_in",
    "reintroduced_in",
    "retracted_in",
    "retracts_all",
    "shapes_in",
    "units_in",
    "words_of",
]
