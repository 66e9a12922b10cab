"""A gain written out from stated counts, as on paper. The witnesses count the table for themselves."""

from collections.abc import Sequence

from melon_proofs.book.ch04.melons import Counts

ENTROPY = r"H(a, b) = -\frac{a}{a+b} \log_2 \frac{a}{a+b} - \frac{b}{a+b} \log_2 \frac{b}{a+b}"


def gain_latex(branches: Sequence[Counts]) -> str:
    r"""A pure branch has entropy 0, and is left out.

    >>> print(gain_latex([(2, 1), (0, 2)]))
    H(2, 3) - \frac{3}{5} H(2, 1)
    """
    ripe, unripe = map(sum, zip(*branches, strict=True))
    mixed = [rf"\frac{{{a + b}}}{{{ripe + unripe}}} H({a}, {b})" for a, b in branches if a and b]
    return " - ".join([f"H({ripe}, {unripe})", *mixed])
