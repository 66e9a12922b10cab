"""A class's scores, as a table for the terminal and as CSV. The names and notes in it are students' text."""

import csv
import io
import re

from rich.cells import cell_len

from melon_proofs.exercises.classes import Marks, Sheet
from melon_proofs.report.math_text import inert

_FORMULA_AFTER_SEMICOLON = re.compile(r";(?=[\s\"]*[=+@-])")  # where some spreadsheets begin a cell


def sheet_text(sheet: Sheet) -> str:
    rows = [["student", *sheet.questions, "total"]]
    for student, papers in sheet.students.items():
        scores = [f"{papers[name].right}/{count}" for name, count in sheet.questions.items()]
        rows.append([student, *scores, f"{_total(papers)}/{sum(sheet.questions.values())}"])
    rows = [list(map(inert, row)) for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    table = [
        "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]
    notes = [inert(f"{student}, {note}") for student, papers in sheet.students.items() for note in _notes(papers)]
    return "\n".join([*table, "", *notes] if notes else table)


def sheet_csv(sheet: Sheet) -> str:
    """Each score is a number of its own, since a spreadsheet takes 3/4 for a date."""
    rows: list[list[str | int]] = [["student", *sheet.questions, "total", "out of", "notes"]]
    for student, papers in sheet.students.items():
        scores = [papers[name].right for name in sheet.questions]
        rows.append([student, *scores, _total(papers), sum(sheet.questions.values()), " | ".join(_notes(papers))])
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running =1+1, and from making a number of 007."""
    cell = _FORMULA_AFTER_SEMICOLON.sub(";'", inert(cell))
    return cell if not cell or cell[0].isalpha() else f"'{cell}"


def _total(papers: dict[str, Marks]) -> int:
    return sum(marks.right for marks in papers.values())


def _notes(papers: dict[str, Marks]) -> list[str]:
    return [f"{name}: {note}" for name, marks in papers.items() for note in marks.notes]
