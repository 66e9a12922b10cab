"""An exercise as a pytest file. A claim's words go only into comments and quoted strings."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from melon_proofs.book.loader import Entry
from melon_proofs.claims import Claim, Words
from melon_proofs.claims.outcomes import ClaimResult
from melon_proofs.exercises.blanks import BLANK
from melon_proofs.exercises.keys import key_of
from melon_proofs.exercises.questions import LineQuestion, Question, TruthQuestion, ValueQuestion, Working, questions
from melon_proofs.latex.tokens import is_chinese
from melon_proofs.report.math_text import inert

_INSTRUCTIONS = Words(
    f"Replace each {BLANK} with LaTeX and each ... with a Python value, then run pytest on this file.\n"
    "Keep the rest of each line. Any equivalent filling of the blank passes.",
    f"把每个 {BLANK} 换成 LaTeX，把每个 ... 换成 Python 的值，然后用 pytest 运行本文件。\n"
    "每行的其余部分保持不变。空里填任何等价的式子都算对。",
)
_GIVEN, _WHERE, _START = Words("Given", "条件"), Words("Where", "其中"), Words("Start from", "从此式出发")
_TRUE_OR_FALSE = Words("Right (True) or a slip (False)?", "正确（True）还是错误（False）？")
_KEY = Words("The key, with which the answers are marked. Leave it as it is.", "以下内容用于批改，请勿改动。")
_MOST_BLANKS = 24
_WIDTH = 110


def language_of(claim: Claim) -> str:
    """English, unless the claim has only Chinese."""
    texts = [claim.title, claim.question, *(statement.text for statement in claim.statements)]
    first = next((text for text in texts if text and text != Words(claim.id)), claim.title)
    return "zh" if not first.en or (first.zh in ("", first.en) and is_chinese(first.en)) else "en"


def write_exercise(entry: Entry, result: ClaimResult, path: Path, lang: str | None = None) -> None:
    """Raises FileExistsError, and never overwrites."""
    text = exercise_text(entry.claim, result, lang or language_of(entry.claim))
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)


def exercise_text(claim: Claim, result: ClaimResult, lang: str) -> str:
    # The first two lines hold none of the claim's words, since a comment there could name the file's encoding.
    lines = [f'"""{_INSTRUCTIONS.pick(lang)}\n"""', "", "from melon_proofs.exercises import Exercise", ""]
    lines += [*_comment(result.title.pick(lang)), *_comment(result.question.pick(lang))]
    asked = questions(claim, result)
    for number, question in enumerate(asked, 1):
        if isinstance(question, LineQuestion) and question.place <= 1:
            lines += ["", "", *_setting(question.working, lang)]
        comments, answer = _asked(question, lang)
        lines += ["", "", f"def test_question_{number}():", *(f"    {line}" for line in comments)]
        lines.append(f"    exercise.check({number}, {answer})")
    key = key_of(asked)
    lines += ["", "", *_comment(_KEY.pick(lang)), f'exercise = Exercise({result.id!r}, lang={lang!r}, key="""']
    lines += [*(key[at : at + _WIDTH] for at in range(0, len(key), _WIDTH)), '""")']
    return "\n".join(lines) + "\n"


def _setting(working: Working, lang: str) -> Iterator[str]:
    yield from _comment(working.text.pick(lang))
    for label, formulas in ((_GIVEN, working.given), (_WHERE, working.where)):
        for latex in formulas:
            yield from _comment(f"{label.pick(lang)}: {latex}")
    first = [working.lines[0]] if len(working.lines) > 1 else []
    if start := f" {working.relations[0]} ".join(filter(None, [working.quantity, *first])):
        yield from _comment(f"{_START.pick(lang)}: {start}")


def _asked(question: Question, lang: str) -> tuple[list[str], str]:
    match question:
        case LineQuestion():
            return _comment(question.reason.pick(lang)), _quoted(f"{question.relation} {question.template}")
        case ValueQuestion(text, expected):
            return _comment(text.pick(lang)), _outline(expected)
        case TruthQuestion(text):
            return _comment(f"{_TRUE_OR_FALSE.pick(lang)} {text.pick(lang)}"), "..."


def _outline(value: Any) -> str:
    """The value's form, with a blank for each part."""
    if isinstance(value, dict) and len(value) <= _MOST_BLANKS and all(type(key) in (str, int) for key in value):
        return "{" + ", ".join(f"{key!r}: {_outline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, tuple) and 0 < len(value) <= _MOST_BLANKS:
        return "[" + ", ".join(map(_outline, value)) + "]"
    return "..."


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(inert(" ".join(text.split())), _WIDTH, break_long_words=False)]


def _quoted(latex: str) -> str:
    latex = " ".join(latex.split())
    return f'r"{latex}"' if latex.isprintable() and '"' not in latex and not latex.endswith("\\") else repr(latex)
