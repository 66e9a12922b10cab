"""What sums and notes ask about probabilities."""

from melon_proofs.formula import tree as t
from melon_proofs.reading.chance import hooks
from melon_proofs.reading.context import Context

LETTERS = ("p", "P", "q", r"\mathbb{P}", r"\mathrm{Pr}")


def span_of(cx: Context, letter: str) -> t.Span | None:
    return hooks.span_of(cx, letter)
