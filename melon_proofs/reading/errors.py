"""The ways in which a parsed formula can fail to become a Problem."""

from melon_proofs.latex.syntax import Span
from melon_proofs.reasons import Explained, Reason


class NoMeaning(Explained, ValueError):
    """The text is parsed, but uses notation to which we give no value. The step is undecided."""

    span: Span | None = None  # of the smallest piece of the step that could not be read


class IllShaped(NoMeaning):
    """Sizes do not fit together. If they are `declared`, not guessed, the side is defined nowhere."""

    def __init__(self, reason: Reason, declared: bool = False) -> None:
        super().__init__(reason, declared)
        self.declared = declared
