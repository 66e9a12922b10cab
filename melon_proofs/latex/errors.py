"""Text that is not parsed."""

from melon_proofs.reasons import Explained, Reason


class Unread(Explained, ValueError):
    """The text is not parsed. `offset` counts from 0 in `text`."""

    def __init__(self, reason: Reason, text: str, offset: int) -> None:
        super().__init__(reason, text, offset)
        self.text, self.offset = text, offset

    def __str__(self) -> str:
        return f"{self.reason} at column {self.offset + 1} of {self.text}"
