"""What a figure's function is given, so that a file of claims need not import matplotlib."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from melon_proofs.claims.authoring.words import Words
from melon_proofs.claims.outcomes import ClaimResult, Point

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Canvas:
    figure: Figure
    lang: str
    result: ClaimResult

    @property
    def axes(self) -> Axes:
        """The one plot. For several, use `figure.subplots`."""
        return self.figure.gca()

    def say(self, en: str, zh: str = "") -> str:
        return Words(en, zh).pick(self.lang)

    def points(self, witness: Callable[..., Any]) -> tuple[Point, ...]:
        """What that witness found in this run, with the margins of a simulation."""
        return next(found.points for found in self.result.evidence if found.name == witness.__name__)

    def evaluate(self, latex: str | None = None, /, **inputs: Any) -> NDArray[np.float64]:
        """The claim's result, or another expression under its definitions, at each point of arrays that broadcast."""
        from melon_proofs.claims.checking.worked import values_on_grid

        return values_on_grid(self.result, latex, inputs)
