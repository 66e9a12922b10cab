"""What an exercise file calls."""

from functools import cached_property
from pathlib import Path
from typing import Any

from melon_proofs.claims import Words
from melon_proofs.exercises import version_1
from melon_proofs.exercises.complaints import told
from melon_proofs.exercises.keys import questions_in
from melon_proofs.exercises.marking import mark
from melon_proofs.exercises.questions import NoQuestions, Question

_NO_SUCH_QUESTION = Words("The exercise has no such question.", "本练习没有这道题。")


class Exercise:
    """The questions in `key`, whatever has become of the claim since.

    A file of version 1 has no key. Its claim is of the catalogue, or of the file `claims`, whose path starts `beside`
    another.
    """

    def __init__(
        self, id: str, *, lang: str = "en", key: str | None = None, claims: str | None = None, beside: str = ""
    ) -> None:
        self._id, self._lang, self._key = id, lang, key
        self._claims = None if claims is None else Path(beside).parent / claims

    @cached_property
    def questions(self) -> list[Question]:
        """Raises NoQuestions."""
        if self._key is not None:
            return questions_in(self._key)
        return version_1.of_file(self._id, self._claims) if self._claims else version_1.of_catalogue(self._id)

    def check(self, number: int, answer: Any) -> None:
        """Fails the test that calls it, unless the answer is right."""
        import pytest

        __tracebackhide__ = True
        if complaint := self.complaint(number, answer):
            pytest.fail(complaint, pytrace=False)

    def complaint(self, number: int, answer: Any) -> str | None:
        try:
            asked = self.questions
        except NoQuestions as error:
            return told([error.why], self._lang)
        complaints = mark(asked[number - 1], answer) if 1 <= number <= len(asked) else [_NO_SUCH_QUESTION]
        return told(complaints, self._lang) or None
