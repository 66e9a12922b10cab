"""Marking one answer."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from melon_proofs.claims import Words
from melon_proofs.claims.authoring.printed import Printed
from melon_proofs.claims.checking.showing import in_order, shown
from melon_proofs.claims.checking.values import is_exact, leaves, matches, plain
from melon_proofs.exercises.complaints import NOT_FILLED, Complaint, hint, known_slip
from melon_proofs.exercises.marking_lines import mark_line
from melon_proofs.exercises.questions import LineQuestion, Question, TruthQuestion, ValueQuestion
from melon_proofs.report.terminal import values_text

_TOLERANCE = 1e-9  # so that 3/7 in floats is right


def mark(question: Question, answer: Any) -> list[Complaint]:
    """What is wrong with the answer: nothing, if it is right."""
    match question:
        case LineQuestion():
            return list(mark_line(question, answer))
        case ValueQuestion():
            return list(_mark_value(question, plain(answer)))
        case TruthQuestion():
            return list(_mark_truth(question, answer))


def _mark_value(question: ValueQuestion, answer: Any) -> Iterator[Complaint]:
    if any(leaf is ... for leaf in leaves(answer)):
        yield NOT_FILLED
        yield hint(question.method, _form(question.expected))
        return
    answer = _like(answer, question.expected)
    if _is_same(answer, question.expected):
        return
    yours, right = _first_difference(answer, question.expected)
    yield Words(
        f"That is wrong: you gave ${shown(yours)}$ where the witness finds ${shown(right)}$.",
        f"不对：你填的是 ${shown(yours)}$，而见证程序得到 ${shown(right)}$。",
    )
    yield from (known_slip(description) for wrong, description in question.slips if _is_same(answer, wrong))


def _is_same(answer: Any, expected: Any) -> bool:
    """A tiny float may be a rounded 0, and a tiny fraction is none."""
    return matches(answer, expected, _TOLERANCE, relative=is_exact(expected))


def _like(answer: Any, expected: Any) -> Any:
    """A list may stand for a set or for a text such as "(A, *, 1)", and a string such as "3/8" for a number."""
    match answer, expected:
        case tuple(), frozenset() if expected:
            with suppress(TypeError):
                return frozenset(_like(item, in_order(expected)[0]) for item in answer)
        case tuple(), tuple() if len(answer) == len(expected):
            return tuple(map(_like, answer, expected))
        case tuple(), str():
            return f"({', '.join(map(str, answer))})"
        case dict(), dict():
            return {key: _like(item, expected.get(key)) for key, item in answer.items()}
        case str(), int() | Fraction() | float() | Printed() if len(answer) < 100 and "e" not in answer.lower():
            with suppress(ValueError, ZeroDivisionError):
                return Fraction(answer.removesuffix("%")) / (100 if answer.endswith("%") else 1)
    return answer


def _first_difference(answer: Any, expected: Any) -> tuple[Any, Any]:
    pairs: list[tuple[Any, Any]] = []
    if isinstance(answer, tuple) and isinstance(expected, tuple) and len(answer) == len(expected):
        pairs = list(zip(answer, expected, strict=True))
    elif isinstance(answer, dict) and isinstance(expected, dict) and answer.keys() == expected.keys():
        pairs = [(answer[key], expected[key]) for key in expected]
    differing = (_first_difference(*pair) for pair in pairs if not _is_same(*pair))
    return next(differing, (answer, expected))


def _form(value: Any) -> Words:
    match value:
        case frozenset() if len(value) > 1:
            count, example = len(value), _python(in_order(value)[0])
            return Words(
                f"It is a set of {count}, such as {example}.", f"答案是含 {count} 个元素的集合，例如 {example}。"
            )
        case frozenset() if value:
            return Words("It is a set of 1.", "答案是含 1 个元素的集合。")
        case bool():
            return Words("It is True or False.", "答案是 True 或 False。")
        case Printed(_, _, unit):
            return Words(f"Give it to the nearest {float(unit):g}.", f"精确到 {float(unit):g}。")
        case dict() | tuple() if value:
            return _form(next(iter(value.values() if isinstance(value, dict) else value)))
        case _:
            return Words()


def _python(value: Any) -> str:
    """As a student would type it, with a list for a set."""
    if isinstance(value, tuple | frozenset):
        return f"[{', '.join(map(_python, value if isinstance(value, tuple) else in_order(value)))}]"
    return value.text if isinstance(value, Printed) else repr(value) if isinstance(value, str) else str(value)


def _mark_truth(question: TruthQuestion, answer: Any) -> Iterator[Complaint]:
    if not isinstance(answer, bool):
        yield NOT_FILLED
        yield hint(question.method, Words("Answer True or False.", "请回答 True 或 False。"))
    elif question.is_true and not answer:
        yield Words(
            f"It is true, as {question.cases:,} cases bear out.", f"它是对的，有 {question.cases:,} 个情形为证。"
        )
    elif answer and not question.is_true:
        at = values_text(question.counterexample)
        yield Words(f"It is false. Take {at}.", f"它是错的。取 {at}。") if at else Words("It is false.", "它是错的。")
        yield known_slip(question.text)
