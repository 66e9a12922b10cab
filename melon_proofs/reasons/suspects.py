"""Concrete grounds to doubt a step, which its author can settle at a glance. docs/suspects.md shows each."""

from melon_proofs.reasons import Code


class Suspects(Code):
    ONE_EDIT = ("it holds with ${new}$ in the place of ${old}$", "把 ${old}$ 改为 ${new}$ 则成立")
    ONE_EDIT_FROM_FOLLOWING = (
        "it follows from the rows before it with ${new}$ in the place of ${old}$",
        "把 ${old}$ 改为 ${new}$ 才能由前面的式子推出",
    )


class Entailing(Code):
    """Why it is not known whether a row follows."""

    FOLLOWS_IF_POSITIVE = ("it follows from the rows before it if {facts}", "若 {facts}，则可由前面的式子推出")
    ROW_UNUSABLE = ("an earlier row cannot serve as a premise", "前面有一个式子无法用作前提")
