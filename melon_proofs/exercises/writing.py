"""An exercise as a pytest file. A claim's words go only into comments and quoted strings."""

import os
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from melon_proofs.book.loader import Entry
from melon_proofs.claims import Words
from melon_proofs.claims.checking.values import plain
from melon_proofs.claims.outcomes import ClaimResult, StatementResult
from melon_proofs.exercises.questions import BLANK, LineQuestion, Question, TruthQuestion, ValueQuestion, questions
from melon_proofs.report.math_text import inert

_INSTRUCTIONS = Words(
    f"Replace each {BLANK} with LaTeX and each ... with a Python value, then run pytest on this file.\n"
    "Any equivalent answer passes.",
    f"把每个 {BLANK} 换成 LaTeX，把每个 ... 换成 Python 的值，然后用 pytest 运行本文件。\n任何等价的答案都算对。",
)
_GIVEN, _WHERE, _START = Words("Given", "条件"), Words("Where", "其中"), Words("Start from", "从此式出发")
_TRUE_OR_FALSE = Words("Right (True) or a slip (False)?", "正确（True）还是错误（False）？")
_MOST_BLANKS = 24


def write_exercise(entry: Entry, result: ClaimResult, path: Path, lang: str = "en") -> None:
    """Raises FileExistsError, and never overwrites."""
    text = exercise_text(entry, result, path, lang)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)


def exercise_text(entry: Entry, result: ClaimResult, path: Path, lang: str) -> str:
    arguments = [repr(result.id), f"lang={lang!r}"]
    if entry.path:  # relative, so that the two files can be handed out together
        claims = Path(os.path.relpath(entry.path.resolve(), path.resolve().parent)).as_posix()
        arguments += [f"claims={claims!r}", "beside=__file__"]
    # The first two lines hold none of the claim's words, since a comment there could name the file's encoding.
    lines = [f'"""{_INSTRUCTIONS.pick(lang)}\n"""', "", "from melon_proofs.exercises import Exercise", ""]
    lines += [*_comment(result.title.pick(lang)), *_comment(result.question.pick(lang))]
    lines.append(f"exercise = Exercise({', '.join(arguments)})")
    statement = None
    for number, question in enumerate(questions(entry.claim, result), 1):
        if question.statement is not statement and isinstance(question, LineQuestion):
            lines += ["", "", *_setting(question.statement, lang)]
        statement = question.statement
        comments, answer = _asked(question, lang)
        lines += ["", "", f"def test_question_{number}():", *(f"    {line}" for line in comments)]
        lines.append(f"    exercise.check({number}, {answer})")
    return "\n".join(lines) + "\n"


def _setting(statement: StatementResult, lang: str) -> Iterator[str]:
    yield from _comment(statement.text.pick(lang))
    for label, formulas in ((_GIVEN, statement.given), (_WHERE, statement.where)):
        for latex in formulas:
            yield from _comment(f"{label.pick(lang)}: {latex}")
    if len(statement.lines) > 1:
        yield from _comment(f"{_START.pick(lang)}: {statement.lines[0].latex}")


def _asked(question: Question, lang: str) -> tuple[list[str], str]:
    match question:
        case LineQuestion(statement, place, template):
            relation = statement.lines[place].relation or "="
            return _comment(statement.lines[place].reason.pick(lang)), _quoted(f"{relation} {template}")
        case ValueQuestion(_, fact, text):
            return _comment(text.pick(lang)), _outline(plain(fact.expected))
        case TruthQuestion(_, text):
            return _comment(f"{_TRUE_OR_FALSE.pick(lang)} {text.pick(lang)}"), "..."


def _outline(value: Any) -> str:
    """The value's form, with a blank for each part."""
    if isinstance(value, dict) and len(value) <= _MOST_BLANKS and all(type(key) in (str, int) for key in value):
        return "{" + ", ".join(f"{key!r}: {_outline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, tuple) and 0 < len(value) <= _MOST_BLANKS:
        return "[" + ", ".join(map(_outline, value)) + "]"
    return "..."


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(inert(" ".join(text.split())), 110, break_long_words=False)]


def _quoted(latex: str) -> str:
    latex = " ".join(latex.split())
    return f'r"{latex}"' if latex.isprintable() and '"' not in latex and not latex.endswith("\\") else repr(latex)
