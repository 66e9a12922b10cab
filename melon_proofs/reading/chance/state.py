"""What one attempt at reading has worked out about chance. None stands for what has not been asked yet."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from melon_proofs.formula.problem import LawUse
from melon_proofs.latex.names import Name

if TYPE_CHECKING:
    from melon_proofs.reading.chance.named.sources import Source
    from melon_proofs.reading.chance.operators import Use
    from melon_proofs.reading.chance.tables.layout import Layout
    from melon_proofs.reading.chance.tables.mentions import Mentions


@dataclass
class ChanceState:
    is_inequality: bool = False
    uses: list[Use] | None = None
    mentions: Mentions | None = None
    random_letters: frozenset[Name] | None = None
    layout: Layout | None = None
    is_decision_process: bool | None = None
    sources: dict[str, Source] = field(default_factory=dict)  # by the template of the variable that stands for each
    on_outcomes: dict[str, Name] = field(default_factory=dict)  # the other random variables, by their templates
    unknown_laws: dict[str, tuple[str, int]] = field(default_factory=dict)  # by source: its label, and its indices
    correlated: set[str] = field(default_factory=set)  # the sources whose covariances are unknowns
    conditioned: set[str] = field(default_factory=set)  # the sources that an expectation or a density holds fixed
    used_independence: set[object] = field(default_factory=set)
    positive_tables: list[str] = field(default_factory=list)  # those in which no probability is 0
    sequences: set[str] = field(default_factory=set)  # the templates of the probabilities of their beginnings
    law_uses: list[LawUse] = field(default_factory=list)
