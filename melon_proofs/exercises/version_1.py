"""The questions of a file that version 1 wrote. It has no key, and names only a claim and each question's number.

The catalogue has changed since, so `version_1.json.gz` holds the questions that its 194 claims made then, in the
format of a key. It is never written again. A user's own claim is still read from the file beside the exercise.
"""

import gzip
import json
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from melon_proofs.book.loader import NotFound, load_file
from melon_proofs.claims import Words
from melon_proofs.claims.outcomes import StatementResult
from melon_proofs.claims.verification import verified
from melon_proofs.exercises.blanks import is_expression, new_parts
from melon_proofs.exercises.keys import from_data
from melon_proofs.exercises.questions import LineQuestion, NoQuestions, Question, questions
from melon_proofs.results import Verdict

_CATALOGUE = Path(__file__).resolve().parents[1] / "book"


@cache
def released() -> dict[str, Any]:
    return dict(json.loads(gzip.decompress(files(__package__).joinpath("version_1.json.gz").read_bytes())))


def of_catalogue(id: str) -> list[Question]:
    """Raises NoQuestions."""
    if id not in released():
        raise NoQuestions(
            Words(f"This exercise on {id} has no key: write it again.", f"{id} 的练习不完整：请重新生成。")
        )
    return list(from_data(released()[id]))


def of_file(id: str, path: Path) -> list[Question]:
    """Raises NoQuestions."""
    try:
        claim = next((entry.claim for entry in load_file(path) if entry.claim.id == id), None)
    except NotFound as error:
        raise NoQuestions(Words(str(error))) from None
    if claim is None:
        raise NoQuestions(Words(f"{path} has no claim {id}.", f"{path} 中没有 {id}。"))
    if Path(claim.file).resolve().is_relative_to(_CATALOGUE):  # the user's file only imports it
        return of_catalogue(id)
    result = verified(claim)
    for statement in result.statements:
        if statement.why and _is_cut_short(statement):
            raise NoQuestions(Words(*(f"{id}: {statement.why.text(lang)}" for lang in ("en", "zh"))))
    derived = {line.latex for statement in result.statements for line in statement.lines if line.derived}
    return [_as_shown(q, derived) if isinstance(q, LineQuestion) else q for q in questions(claim, result)]


def _is_cut_short(statement: StatementResult) -> bool:
    """Whether its check ended early. It would then make too few questions, and shift the numbers of the rest."""
    if not statement.lines:
        return not statement.evidence
    last = statement.lines[-1]
    return last.latex == "?" or bool(last.result and (last.relation is None or last.result.verdict is Verdict.UNREAD))


def _as_shown(question: LineQuestion, derived: set[str]) -> LineQuestion:
    """Every blank that the file may show. The engine now reads more parts, and may derive a line in another form."""
    before = question.working.lines[question.place - 1] if question.place else ""
    parts = [] if derived & {question.line, before} else new_parts(question.line, before)
    expressions = tuple(span for span in parts if is_expression(question.line[slice(*span)]))
    return replace(question, blanks=expressions or ((0, len(question.line)),))
