"""Concrete grounds to doubt a step, which its author can settle at a glance. docs/suspects.md shows each."""

from melon_proofs.reasons import Code


class Suspects(Code):
    ONE_EDIT = ("it holds with ${new}$ in the place of ${old}$", "把 ${old}$ 改为 ${new}$ 则成立")
