"""Notebooks of format 3 keep their cells in a worksheet, and their headings in cells of their own."""

import json

from melon_proofs import check


def test_a_notebook_of_format_3_is_read_with_its_headings(tmp_path):
    cells = [
        {"cell_type": "markdown", "source": ["Let $x > 0$.\n", "Then $\\sqrt{x^2} = x$."]},
        {"cell_type": "code", "input": ["'$1 + 1 = 3$'"], "outputs": []},
        {"cell_type": "heading", "level": 2, "source": ["Any sign"]},
        {"cell_type": "markdown", "source": "Here $\\sqrt{4x^2} = 2x$, and $2 + 2 = 5$."},
    ]
    note = tmp_path / "old.ipynb"
    note.write_text(json.dumps({"nbformat": 3, "worksheets": [{"cells": cells}]}))
    found = [(step.cell, step.verdict) for step in check(note, jobs=1, cache=False).steps]
    assert found == [(1, "given"), (1, "proved"), (4, "given"), (4, "refuted")]
