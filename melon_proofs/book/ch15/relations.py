"""First-order rules on data set 5.0, whose facts each compare two melons."""

from fractions import Fraction
from math import log2
from typing import Any

from melon_proofs.book.datasets import dataset

Pair = tuple[int, int]
Atom = tuple[str, Any, Any]  # a predicate and two terms: a melon's id, or a variable's name


def background() -> set[Atom]:
    return {
        (row["predicate"], row["x"], row["y"]) for row in dataset("watermelon_5_0").rows if row["kind"] == "background"
    }


def covered(body: set[Atom]) -> list[set[Pair]]:
    """The positive and the negative pairs (X, Y) of which every atom is true."""
    facts, rows = background(), dataset("watermelon_5_0").rows

    def holds(melon: dict[str, int]) -> bool:
        return all((predicate, melon[first], melon[second]) in facts for predicate, first, second in body)

    return [
        {(row["x"], row["y"]) for row in rows if row["kind"] == kind and holds({"X": row["x"], "Y": row["y"]})}
        for kind in ("positive", "negative")
    ]


def precision(body: set[Atom]) -> Fraction:
    positives, negatives = covered(body)
    return Fraction(len(positives), len(positives | negatives))


def foil_gain(literal: Atom) -> float:
    """The bits that the first literal of a rule saves, over the positives that it keeps."""
    saved = log2(1 / precision(set())) - log2(1 / precision({literal}))
    return sum(saved for _ in covered({literal})[0])


def foil_merit(literal: Atom) -> Fraction:
    """2 to the power of the gain. It orders literals as the gain does, and is exact."""
    positives = len(covered({literal})[0])
    return (precision({literal}) / precision(set())) ** positives if positives else Fraction(1)


def facts_about(pair: Pair) -> set[Atom]:
    return {fact for fact in background() if fact[1:] == pair}


def generalise(pairs: list[Pair]) -> set[Atom]:
    """The body of the least general rule for these pairs. A melon stays only if every pair has it in that place."""
    terms = [melons[0] if len(set(melons)) == 1 else name for name, *melons in zip("XY", *pairs, strict=True)]
    shared = set.intersection(*({predicate for predicate, _, _ in facts_about(pair)} for pair in pairs))
    return {(predicate, terms[0], terms[1]) for predicate in shared}
