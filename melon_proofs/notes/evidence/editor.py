"""Choosing among the edits of a side's text, without reading any of them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from melon_proofs import limits
from melon_proofs.formula.printing import to_latex
from melon_proofs.latex import syntax as s
from melon_proofs.latex.edits import Edit, Kind, Text, every_edit
from melon_proofs.latex.errors import Unread
from melon_proofs.notes.evidence.variants import Variant
from melon_proofs.reading.readings import Scope, Step, side_of
from melon_proofs.reading.survey import bearing_on

_KINDS_OF: dict[Kind, tuple[Kind, ...]] = {
    "constant": ("constant", "exponent", "bound", "index"),
    "index": ("index", "letter"),
    "letter": ("letter", "index"),
    "sign": ("sign", "order"),
}


class Candidate(NamedTuple):
    step: Step
    kind: Kind
    on_left: bool


class Editor:
    """The edits of one side, and how much each makes it look like the other side and the facts behind the step."""

    def __init__(self, step: Step, scope: Scope, on_left: bool) -> None:
        self._step, self.on_left = step, on_left
        own, other = (step.left, step.right) if on_left else (step.right, step.left)
        facts = bearing_on((own.syntax, other.syntax), scope)[0][2:]
        heads = [definition.head for definition in scope.reach(own.syntax, other.syntax)]
        try:
            self._text, self._nearby = (
                Text(own.text),
                Text(" , ".join([other.text, *map(s.spell, (*facts[:6], *heads[:6]))])),
            )
        except Unread:
            self._text = self._nearby = Text("")
        self._words = [_word(token.text, token.style) for token in self._text.tokens]
        self._familiar = _phrases([_word(token.text, token.style) for token in self._nearby.tokens])
        self._own = _phrases(self._words)
        self._has_variance = not {"var", "cov"}.isdisjoint(token.text.lower() for token in self._text.tokens)

    def edits(self) -> Iterable[Edit]:
        edits = every_edit(self._text, self._nearby) if len(self._words) <= limits.EDITED_TOKENS else ()
        # A term that only the left side has was left out because it is 0 or small.
        return (edit for edit in edits if not (self.on_left and edit.kind == "term"))

    def _gain(self, edit: Edit) -> int:
        """How many fewer phrases it has that are not found nearby."""
        before = [word for word in self._words[max(edit.first - 5, 0) : edit.first] if word][-2:]
        after = [word for word in self._words[edit.past : edit.past + 5] if word][:2]
        old, new = (
            _phrases([*before, *words, *after]) - self._familiar
            for words in (self._words[edit.first : edit.past], _words_of(edit.new))
        )
        if edit.kind not in ("letter", "index"):
            return len(old) - len(new)
        return len(old) - len(new) + bool((new - old) & self._own) + 2 * (edit.first in self._text.twice and bool(old))

    def like(self, variant: Variant) -> list[Edit]:
        """Those that may do in the text what the variant did in the tree, the likeliest first."""
        kinds = _KINDS_OF.get(variant.kind, (variant.kind,))
        old, new = (_words_of(to_latex(part)) if part else () for part in (variant.old, variant.new))
        place = _phrases(list(old[:5]))

        def rank(edit: Edit) -> tuple[int, int]:
            here = _phrases(self._words[edit.first : edit.past + 8 * (len(old) > 1)])
            brought = set(_words_of(edit.new)) - set(_words_of(edit.old))
            unlike = len(set(new) ^ (brought - {"^", r"\cdot"})) if new else 0
            unlike += 2 * (edit.kind == "exponent" and self._text.text(edit.past) in ("(", "["))  # f(x)^2, not f^2(x)
            return 2 * unlike + (not place & here) * 3 - len(place & here) // 3, -self._gain(edit)

        return sorted((edit for edit in self.edits() if edit.kind in kinds), key=rank)

    def by_looks(self, is_ill_shaped: bool) -> Iterator[tuple[int, Edit]]:
        """An edit of a letter or a transpose may change the whole reading, so that no variant foretells it."""
        for edit in self.edits():
            if edit.kind in ("factor", "term") or (edit.kind == "exponent" and len(edit.new) > 12):
                continue
            if edit.kind == "letter" and edit.first in self._text.arguments and edit.new in self._functions:
                continue
            gain = self._gain(edit) + 2 * (is_ill_shaped and self._may_reshape(edit))
            if gain >= (1 if edit.kind in ("letter", "index") else 2) or self._is_unforeseeable(edit, is_ill_shaped):
                yield gain, edit

    def _may_reshape(self, edit: Edit) -> bool:
        """A transpose, or a vector that stands for a plain letter which only the other side has."""
        is_bold = self._text.tokens[edit.first].style in ("bold", "arrow")
        is_missed = _words_of(edit.new) in self._familiar - self._own and len(edit.new) == 1
        return edit.kind == "transpose" or (edit.kind == "letter" and is_bold and is_missed)

    def _is_unforeseeable(self, edit: Edit, is_ill_shaped: bool) -> bool:
        """In p(a|b) the letters say which table is meant, so that the tree has no a to change."""
        if edit.kind == "letter" and edit.first in self._text.arguments and edit.new in self._arguments:
            return True
        if edit.kind in ("sign", "exponent") and self._has_variance:  # whose argument is in its tree several times
            return True
        return edit.kind == "prime" or (is_ill_shaped and self._may_reshape(edit))

    @cached_property
    def _functions(self) -> set[str]:
        """The letters that are only ever applied."""
        return {text.source(at, at + 1) for text in (self._text, self._nearby) for at in text.calls} - self._arguments

    @cached_property
    def _arguments(self) -> set[str]:
        return {text.source(at, at + 1) for text in (self._text, self._nearby) for at in text.arguments}

    def made(self, edits: Iterable[Edit]) -> Iterator[Candidate]:
        for edit in edits:
            try:
                side = side_of(edit.latex)
            except Unread:
                continue
            mended = replace(self._step, left=side) if self.on_left else replace(self._step, right=side)
            yield Candidate(mended, edit.kind, self.on_left)


def _word(text: str, style: str) -> str:
    """One spelling of a token for comparing looks. Braces do not show."""
    return "" if text in ("{", "}") else "T" if text == r"\top" else text + style * (style not in ("left", "right"))


@lru_cache(maxsize=4096)
def _words_of(latex: str) -> tuple[str, ...]:
    try:
        return tuple(filter(None, (_word(token.text, token.style) for token in Text(latex).tokens)))
    except Unread:
        return (latex,)


def _phrases(words: list[str]) -> set[tuple[str, ...]]:
    """Its runs of up to three words."""
    shown = [word for word in words if word]
    return {
        *zip(shown, strict=True),
        *zip(shown, shown[1:], strict=False),
        *zip(shown, shown[1:], shown[2:], strict=False),
    }
