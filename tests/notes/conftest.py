from functools import cache
from pathlib import Path

import pytest

from melon_proofs.judge import Options
from melon_proofs.notes.review import review
from melon_proofs.notes.sources.files import read_text


@cache
def _remembered(function, argument):
    return function(argument)


@pytest.fixture
def steps():
    """The results for a Markdown note. No proof is sought unless it is asked for."""

    def reviewed(text, prove=False):
        (note,) = read_text(text, Path("note.md"))
        return review(note, Options(prove=prove), _remembered)

    return reviewed
