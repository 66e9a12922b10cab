"""The formulas that the chapter's claims share."""

SUM = r"\sum_{i=1}^{m} "
PAIRS = SUM + r"\sum_{j=1}^{m} "
HALF_SQUARE = r"\frac{1}{2} \|w\|^2"
BY_W, BY_B = r"\frac{\partial L}{\partial w}", r"\frac{\partial L}{\partial b}"

LABELS = r"y_i \in \{-1, +1\}"
SAMPLES = [r"w, x_i \in \mathbb{R}^d", LABELS]
MODEL = "f(x) = w^T x + b"
LAGRANGIAN = "L = " + HALF_SQUARE + " + " + SUM + r"\alpha_i (1 - y_i (w^T x_i + b))"
COMBINED = SUM + r"\alpha_i y_i x_i"
BALANCED = SUM + r"\alpha_i y_i = 0"
DUAL = SUM + r"\alpha_i - \frac{1}{2} " + PAIRS + r"\alpha_i \alpha_j y_i y_j x_i^T x_j"

# Three samples, with the best plane and its multipliers.
THREE = {"x": [[3, 3], [4, 3], [1, 1]], "y": [1, 1, -1], "alpha": [0.25, 0, 0.25], "w": [0.5, 0.5], "b": -2}


def system(*rows: str, tag: str) -> str:
    """Rows under one equation number. A row may have a label before an `&`."""
    body = r" \\ ".join(row if "&" in row else "& " + row for row in rows)
    return rf"\begin{{aligned}} {body} \end{{aligned}} \tag{{{tag}}}"


def constrained(objective: str, first: str, *others: str, tag: str) -> str:
    """An optimisation problem as the book sets it, with a row for each constraint."""
    return system(objective, r"\text{s.t.} \quad & " + first, *others, tag=tag)
