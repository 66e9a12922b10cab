"""Text that is not parsed."""


class Unread(ValueError):
    """The text is not parsed. `offset` counts from 0 in `text`."""

    def __init__(self, reason: str, text: str, offset: int) -> None:
        super().__init__(reason, text, offset)
        self.reason, self.text, self.offset = reason, text, offset

    def __str__(self) -> str:
        return f"{self.reason} at column {self.offset + 1} of {self.text}"
