"""The ways in which a formula can fail to become a Problem."""


class Unread(ValueError):
    """The text is not parsed. `offset` counts from 0 in `text`."""

    def __init__(self, reason: str, text: str, offset: int) -> None:
        super().__init__(reason, text, offset)
        self.reason, self.text, self.offset = reason, text, offset

    def __str__(self) -> str:
        return f"{self.reason} at column {self.offset + 1} of {self.text}"


class NoMeaning(ValueError):
    """The text is parsed, but uses notation to which we give no value. The step is undecided."""


class IllShaped(NoMeaning):
    """Sizes do not fit together. If they are `declared`, not guessed, the side is defined nowhere."""

    def __init__(self, reason: str, declared: bool = False) -> None:
        super().__init__(reason, declared)
        self.reason, self.declared = reason, declared

    def __str__(self) -> str:
        return self.reason
