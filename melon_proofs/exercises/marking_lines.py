"""Marking a line of a chain. The answer must equal the line, fill its blank, and be no other line in disguise."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from melon_proofs.claims import Words
from melon_proofs.claims.checking.chain import leading_relation, same_text
from melon_proofs.exercises.blanks import BLANK, fills
from melon_proofs.exercises.complaints import NOT_FILLED, Complaint, hint, known_slip
from melon_proofs.exercises.questions import LineQuestion, Working
from melon_proofs.judge import Options, judge, not_judged
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.tokens import tokenize
from melon_proofs.reading.readings import Step, scope_of, side_of
from melon_proofs.report.math_text import inert, math_text
from melon_proofs.report.terminal import step_text, values_text
from melon_proofs.results import StepResult, Verdict

_WORKED_OUT = {"lim", r"\partial", r"\nabla", r"\int", r"\sum", r"\prod"}
_SILENT = {"{", "}", r"\cdot", r"\times"}
_BRACKETS = {*v.OPENERS, *v.OPENERS.values(), *_SILENT}
_EARLIER = Words("That repeats an earlier line: take the step.", "这只是重复前面的式子：请完成这一步。")
_LATER = Words("That is a later line: take this step alone.", "这是后面的式子：请只完成这一步。")
_OUTSIDE = Words("The value is right, but only the blank may change:", "数值正确，但只能改动空里的内容：")


def mark_line(question: LineQuestion, answer: Any) -> Iterator[Complaint]:
    if not isinstance(answer, str) or BLANK in answer or not answer.strip():
        yield from (NOT_FILLED, _hint(question))
        return
    try:
        relation, rest = leading_relation(answer)
        if relation not in (None, question.relation):
            yield Words(f"The relation is ${question.relation}$.", f"关系应为 ${question.relation}$。")
        elif not same_text(rest, question.line):
            yield from _mark_side(question, side_of(rest).text)
    except Unread as error:
        _, *caret = step_text(not_judged(error)).split("\n")
        yield Words("That cannot be read.", "无法读懂这个答案。")
        yield error.reason
        yield from map(str, caret)


def _mark_side(question: LineQuestion, answer: str) -> Iterator[Complaint]:
    line, lines, place = question.line, question.working.lines, question.place
    if same_text(answer, line):
        return
    passed = [*lines[:place], *(_start_written_out(question.working) if place > 1 else ())]
    if any(_disguises(answer, earlier, line) or _stays_at(answer, earlier, line) for earlier in passed):
        yield from (_EARLIER, _hint(question))
    elif not (compared := _equal(answer, line, question.working)).verdict.holds:
        yield from _why_wrong(answer, compared, question.working)
    elif any(_disguises(answer, later, line) for later in lines[place + 1 :]):
        yield from (_LATER, _hint(question))
    elif not any(fills(answer, line, blank) for blank in question.blanks):
        yield from (_OUTSIDE, inert(f"    {question.relation} {question.template}"), _hint(question))


def _start_written_out(working: Working) -> list[str]:
    """If the chain starts from a defined name. The first step may be to write it out; no later one is."""
    definitions = (definition.partition("=") for definition in working.where)
    return [body for name, _, body in definitions if name.split() == working.lines[0].split()]


def _equal(one: str, other: str, working: Working) -> StepResult:
    scope = scope_of([*working.given, *working.where])
    return judge(Step(side_of(one), "=", side_of(other)), scope, Options(prove=False))


def _disguises(answer: str, other: str, line: str) -> bool:
    """Whether the answer is the other line, bare or with mere numbers round it, as the right line is not."""
    if same_text(answer, other) or _bare(answer) == _bare(other) != _bare(line):
        return True
    is_arithmetic = not _names(line) and len(_bare(other)) == 1  # 1/2 + 1/2 holds a 1, and is no copy of it
    return not is_arithmetic and _wraps(answer, other) and not _wraps(line, other)


def _wraps(outer: str, inner: str) -> bool:
    return _holds(outer, inner) and _names(outer) == _names(inner)


def _stays_at(answer: str, earlier: str, line: str) -> bool:
    """Whether the answer holds or shuffles an earlier line, or keeps an operator that the right line works out."""
    mine, old, right = map(_bare, (answer, earlier, line))
    if _holds(answer, earlier) and not _holds(line, earlier) and (len(old) > 1 or _names(earlier)):
        return True
    return Counter(mine) == Counter(old) != Counter(right) or bool(_WORKED_OUT & set(mine) & set(old) - set(right))


def _holds(outer: str, inner: str) -> bool:
    texts, part = _bare(outer, _SILENT), _bare(inner, _SILENT)
    return any(texts[at : at + len(part)] == part for at in range(len(texts)))


def _bare(latex: str, without: set[str] = _BRACKETS) -> list[str]:
    return [token.text for token in tokenize(latex) if token.text not in without]


def _names(latex: str) -> list[str]:
    return [token.text for token in tokenize(latex) if token.kind in ("letter", "word")]


def _why_wrong(answer: str, compared: StepResult, working: Working) -> Iterator[Complaint]:
    """Shows the values of the right line, and never the line itself."""
    if compared.verdict is not Verdict.REFUTED:
        yield Words("That could not be checked.", "无法判断这个答案。")
    else:
        yield Words(f"${answer}$ is wrong.", f"${answer}$ 不对。")
    if example := compared.counterexample:
        at = f"{values_text(example.at)}: " if example.at else ""
        yield Words(
            f"{'At ' * bool(at)}{at}yours gives ${example.left}$, but the line is ${example.right}$.",
            f"{'取 ' * bool(at)}{at}你的答案得 ${example.left}$，而这一行应为 ${example.right}$。",
        )
    elif compared.why:
        yield compared.why
    for wrong, description in working.slips:
        with suppress(Unread):
            if _equal(answer, wrong, working).verdict.holds:
                yield known_slip(description or Words(f"${wrong}$"))
                return


def _hint(question: LineQuestion) -> Words:
    listed = ", ".join(map(math_text, sorted(set(_names(question.hidden)))))
    uses = Words(f"The blank uses {listed}.", f"空里用到 {listed}。")
    return hint(question.reason, uses if listed else Words("It is a number.", "空里是一个数。"))
