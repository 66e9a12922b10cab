"""Marking a student's answers."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

from melon_proofs.book.loader import NotFound, find
from melon_proofs.claims import Words
from melon_proofs.claims.authoring.printed import Printed
from melon_proofs.claims.checking.chain import Chain, chain_of, leading_relation, same_text
from melon_proofs.claims.checking.facts import wrong_value
from melon_proofs.claims.checking.showing import in_order, shown
from melon_proofs.claims.checking.values import leaves, matches, plain
from melon_proofs.claims.verification import verified
from melon_proofs.exercises.questions import BLANK, LineQuestion, Question, TruthQuestion, ValueQuestion, questions
from melon_proofs.judge import Options, judge, not_judged
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.tokens import tokenize
from melon_proofs.reading.readings import Side, Step, side_of
from melon_proofs.report.math_text import math_text, prose_text
from melon_proofs.report.terminal import step_text, values_text
from melon_proofs.results import StepResult, Verdict

_TOLERANCE = 1e-9  # so that 3/7 in floats is right
_WORKED_OUT = {"lim", r"\partial", r"\nabla", r"\int", r"\sum", r"\prod"}
_BRACKETS = {*v.OPENERS, *v.OPENERS.values(), r"\cdot", r"\times"}


class Exercise:
    """The questions of one claim: of the catalogue, or of the file `claims`, whose path starts `beside` another."""

    def __init__(self, id: str, *, lang: str = "en", claims: str | None = None, beside: str = "") -> None:
        self._selector = id if claims is None else f"{Path(beside).parent / claims}::{id}"
        self._lang = lang

    def check(self, number: int, answer: Any) -> None:
        """Fails the test that calls it, unless the answer is right."""
        import pytest

        __tracebackhide__ = True
        if complaint := self.complaint(number, answer):
            pytest.fail(complaint, pytrace=False)

    def complaint(self, number: int, answer: Any) -> str | None:
        try:
            asked = self._questions
        except NotFound as error:
            complaints: Iterator[Words | str] = iter([str(error)])
        else:
            complaints = _mark(asked[number - 1], answer) if 1 <= number <= len(asked) else iter([_NO_SUCH_QUESTION])
        return "\n".join(prose_text(c.pick(self._lang)) if isinstance(c, Words) else c for c in complaints) or None

    @cached_property
    def _questions(self) -> list[Question]:
        claim = find([self._selector])[0].claim
        return questions(claim, verified(claim))


_NO_SUCH_QUESTION = Words("The claim has no such question: write the exercise again.", "没有这道题：请重新生成练习。")
_NOT_FILLED = Words("The blank is not filled in.", "空还没有填。")


def _mark(question: Question, answer: Any) -> Iterator[Words | str]:
    match question:
        case LineQuestion():
            return _mark_line(question, answer)
        case ValueQuestion():
            return _mark_value(question, plain(answer))
        case TruthQuestion():
            return _mark_truth(question, answer)


def _mark_line(question: LineQuestion, answer: Any) -> Iterator[Words | str]:
    chain, place = chain_of(question.statement), question.place
    if not isinstance(answer, str) or BLANK in answer or not answer.strip():
        yield _NOT_FILLED
        yield _line_hint(question)
        return
    try:
        relation, rest = leading_relation(answer)
        side = side_of(rest)
    except Unread as error:
        yield str(step_text(not_judged(error)))
        return
    if relation not in (None, chain.relations[place]):
        yield Words(*(text.format(f"${chain.relations[place]}$") for text in ("The relation is {}.", "关系应为 {}。")))
    elif same_text(side.text, chain.sides[place].text):
        return
    elif any(_copies(side, earlier, chain.sides[place]) for earlier in chain.sides[:place]):
        yield Words("That repeats an earlier line: take the step.", "这只是重复前面的式子：请完成这一步。")
        yield _line_hint(question)
    elif not (compared := _equal(side, chain.sides[place], chain)).verdict.holds:
        yield from _why_wrong(question, side, chain, compared)


def _why_wrong(question: LineQuestion, side: Side, chain: Chain, compared: StepResult) -> Iterator[Words | str]:
    """Shows the values of the right line, and never the line itself."""
    if compared.verdict is not Verdict.REFUTED:
        yield Words("That could not be checked.", "无法判断这个答案。")
    else:
        yield Words(f"${side.text}$ is wrong.", f"${side.text}$ 不对。")
    if example := compared.counterexample:
        at = f"{values_text(example.at)}: " if example.at else ""
        yield Words(
            f"{'At ' * bool(at)}{at}yours gives ${example.left}$, but the line is ${example.right}$.",
            f"{'取 ' * bool(at)}{at}你的答案得 ${example.left}$，而这一行应为 ${example.right}$。",
        )
    elif compared.reason:
        yield prose_text(compared.reason)
    for slip in question.statement.slips:
        with suppress(Unread):
            if slip.relation and _equal(side, side_of(slip.statement), chain).verdict.holds:
                yield _known_slip(slip.description or Words(f"${slip.statement}$"))
                return


def _equal(one: Side, other: Side, chain: Chain) -> StepResult:
    return judge(Step(one, "=", other), chain.scope, Options(prove=False))


def _copies(answer: Side, earlier: Side, line: Side) -> bool:
    """Whether the answer wraps or shuffles an earlier line, or keeps an operator that the right line works out."""
    mine, old, right = (
        [t.text for t in tokenize(side.text) if t.text not in _BRACKETS] for side in (answer, earlier, line)
    )

    def holds_old(tokens: list[str]) -> bool:
        return any(tokens[at : at + len(old)] == old for at in range(len(tokens)))

    if holds_old(mine) and (mine == old or (len(old) > 1 and not holds_old(right))):
        return mine != right or same_text(answer.text, earlier.text)
    if Counter(mine) == Counter(old) != Counter(right):
        return True
    return bool(_WORKED_OUT & set(mine) & set(old) - set(right))


def _line_hint(question: LineQuestion) -> Words:
    names = sorted({token.text for token in tokenize(question.hidden) if token.kind in ("letter", "word")})
    listed = ", ".join(map(math_text, names))
    reason = question.statement.lines[question.place].reason
    uses = (
        Words(f"The blank uses {listed}.", f"空里用到 {listed}。")
        if names
        else Words("It is a number.", "空里是一个数。")
    )
    return Words(f"Hint: {reason.pick('en')} {uses.en}".replace("  ", " "), f"提示：{reason.pick('zh')}{uses.zh}")


def _mark_value(question: ValueQuestion, answer: Any) -> Iterator[Words | str]:
    expected = plain(question.fact.expected)
    if any(leaf is ... for leaf in leaves(answer)):
        yield _NOT_FILLED
        yield _hint(question, _form(expected))
        return
    answer = _like(answer, expected)
    if matches(answer, expected, _TOLERANCE):
        return
    yours, right = _first_difference(answer, expected)
    yield Words(
        f"That is wrong: you gave ${shown(yours)}$ where the witness finds ${shown(right)}$.",
        f"不对：你填的是 ${shown(yours)}$，而见证程序得到 ${shown(right)}$。",
    )
    for slip in question.fact.slips:
        if slip.description and matches(answer, wrong_value(slip, expected), _TOLERANCE):
            yield _known_slip(slip.description)


def _like(answer: Any, expected: Any) -> Any:
    """A list may stand for a set, and a string such as "3/8" for a number."""
    match answer, expected:
        case tuple(), frozenset() if expected:
            with suppress(TypeError):
                return frozenset(_like(item, in_order(expected)[0]) for item in answer)
        case tuple(), tuple() if len(answer) == len(expected):
            return tuple(map(_like, answer, expected))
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
    differing = (_first_difference(*pair) for pair in pairs if not matches(*pair, _TOLERANCE))
    return next(differing, (answer, expected))


def _form(value: Any) -> Words:
    match value:
        case frozenset() if value:
            example = in_order(value)[0]
            like = f", such as {_python(example)}" if len(value) > 1 else ""
            return Words(
                f"It is a set of {len(value)}{like}.",
                f"答案是含 {len(value)} 个元素的集合{like.replace(', such as', '，例如')}。",
            )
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


def _mark_truth(question: TruthQuestion, answer: Any) -> Iterator[Words | str]:
    if not isinstance(answer, bool):
        yield _NOT_FILLED
        yield _hint(question, Words("Answer True or False.", "请回答 True 或 False。"))
    elif question.slip is None and not answer:
        cases = sum(evidence.cases for evidence in question.statement.evidence)
        yield Words(f"It is true, as {cases:,} cases bear out.", f"它是对的，有 {cases:,} 个情形为证。")
    elif question.slip and question.slip.counterexample and answer:
        at = values_text(question.slip.counterexample.at)
        yield Words(f"It is false. Take {at}.", f"它是错的。取 {at}。")
        yield _known_slip(question.text)


def _hint(question: ValueQuestion | TruthQuestion, form: Words) -> Words:
    method = next((evidence.description for evidence in question.statement.evidence), Words())
    return Words(f"Hint: {method.pick('en')} {form.en}".strip(), f"提示：{method.pick('zh')}{form.zh}")


def _known_slip(description: Words) -> Words:
    return Words(f"This is a known slip: {description.pick('en')}", f"这是一个常见错误：{description.pick('zh')}")
