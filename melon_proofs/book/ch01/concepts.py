"""Concept learning with conjunctions: a hypothesis names one value for each attribute, or lets any value pass."""

from collections.abc import Iterable, Sequence
from itertools import product

from melon_proofs.book.ch04.melons import VALUES
from melon_proofs.book.datasets import dataset
from melon_proofs.claims import Words

Attributes = Sequence[Sequence[str]]  # the values of each
Instance = tuple[str, ...]
Hypothesis = tuple[str, ...]
Example = tuple[Instance, bool]

ANY = "*"
NOTHING: Hypothesis = ("∅",)  # the empty concept: no instance is good
ENGLISH = {value: english for values in VALUES.values() for value, english in values.items()}


def attributes_of_sizes(sizes: Iterable[int]) -> Attributes:
    return ["abcdefghij"[:size] for size in sizes]


def attributes_in(examples: Iterable[Example]) -> Attributes:
    columns = zip(*(instance for instance, _ in examples), strict=True)
    return [list(dict.fromkeys(column)) for column in columns]


def instances(attributes: Attributes) -> list[Instance]:
    return list(product(*attributes))


def conjunctions(attributes: Attributes) -> list[Hypothesis]:
    return list(product(*([*values, ANY] for values in attributes)))


def hypothesis_space(attributes: Attributes) -> list[Hypothesis]:
    return [*conjunctions(attributes), NOTHING]


def covers(hypothesis: Hypothesis, instance: Instance) -> bool:
    """Does the hypothesis call the instance good?"""
    return hypothesis != NOTHING and all(
        wanted in (ANY, value) for wanted, value in zip(hypothesis, instance, strict=True)
    )


def concept(hypothesis: Hypothesis, attributes: Attributes) -> frozenset[Instance]:
    """What a hypothesis means: the instances that it calls good."""
    return frozenset(instance for instance in instances(attributes) if covers(hypothesis, instance))


def training_errors(hypothesis: Hypothesis, examples: Iterable[Example]) -> int:
    return sum(covers(hypothesis, instance) != good for instance, good in examples)


def version_space(space: Iterable[Hypothesis], examples: Sequence[Example]) -> set[Hypothesis]:
    return {hypothesis for hypothesis in space if training_errors(hypothesis, examples) == 0}


def generalisations(instance: Instance) -> set[Hypothesis]:
    """The instance, with wildcards in place of any of its values."""
    return set(product(*((value, ANY) for value in instance)))


def melons() -> list[Example]:
    """The book's table 1.1."""
    return [((row["color"], row["root"], row["sound"]), row["ripe"] == "是") for row in dataset("table_1_1").rows]


def melon_space() -> list[Hypothesis]:
    return hypothesis_space(attributes_in(melons()))


def written(hypothesis: Hypothesis) -> str:
    return hypothesis[0] if hypothesis == NOTHING else f"({', '.join(hypothesis)})"


def in_words(*hypotheses: Hypothesis) -> Words:
    """Melons, or hypotheses about them, in both languages."""
    english = [tuple(ENGLISH.get(value, value) for value in hypothesis) for hypothesis in hypotheses]
    return Words(" ".join(map(written, english)), " ".join(map(written, hypotheses)))


def all_written(hypotheses: Iterable[Hypothesis]) -> set[str]:
    return set(map(written, hypotheses))
