"""Whether a formula is one small edit from a form of a row."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from melon_proofs.formula import tree as t
from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import Side
from melon_proofs.latex.edits import Edit
from melon_proofs.latex.names import name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.differences import difference
from melon_proofs.notes.evidence.editor import Editor
from melon_proofs.notes.evidence.known import slips
from melon_proofs.notes.evidence.known.rows import Known
from melon_proofs.notes.evidence.known.shadow import MINUS_ONE, Probe, Shadow, shadow_of
from melon_proofs.notes.evidence.substance import wiped_parts
from melon_proofs.notes.evidence.variants import variants
from melon_proofs.reading.readings import Scope, Step
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_MOST_EDITS = 60  # that are cast and compared, once a variant has shown that one of them may do
_MOST_NODES = 60  # of a formula whose slips are tried, for which there is no such sign
_IN_ANY_SETTING = ("sign", "exponent", "order", "operator")


def differs(title: Reason, written: Syntax, mended: Syntax) -> Reason | None:
    change = difference(*(s.rewrite(formula, _without_first_power) for formula in (written, mended)))
    return Suspects.UNLIKE_KNOWN(formula=title, old=change.old, new=change.new) if change else None


def _without_first_power(node: Syntax) -> Syntax:
    match node:
        case s.Script(base, None, s.Digits("1"), 0):
            return base
    return node


def unlike_rows(written: Side, rows: Sequence[Known], random: frozenset[str]) -> Reason | None:
    """`random` has the letters over which a mean is taken."""
    body = written.syntax
    shadow = shadow_of(body, random) if rows else None
    if shadow is None or _row_of(shadow, rows, body):
        return None
    if s.scripted(body).upper == s.Digits("2") and isinstance(s.base_of(body), s.Letter):
        return None  # a name, as that of a variance is
    alike = [row for row in rows if _has_form(row, shadow.counts)]
    root = s.Command(r"\sqrt", (body,))
    if row := _row_of(Shadow(t.Function("root", (shadow.tree, t.TWO)), *shadow.counts), alike, root):
        return Suspects.UNLIKE_KNOWN(formula=row.title, old=s.spell(body), new=s.spell(root))
    for mended, kind in _edited(written, shadow, alike):
        cast = shadow_of(mended, random)
        if cast and cast.counts == shadow.counts and (row := _row_of(cast, alike, mended)):
            if name_of(mended) or wiped_parts(mended) > wiped_parts(body):
                return None
            is_fixed = not row.is_loose or kind in _IN_ANY_SETTING or (kind in ("letter", "index") and row.is_lettered)
            is_fixed &= kind != "factor" or _has_counts(body)
            is_fixed &= not _only_renames_an_inverse(body, mended)
            return differs(row.title, body, mended) if is_fixed and not _cancels(mended) else None
    for mended, fitting in _slipped(body, shadow, rows):
        cast = shadow_of(mended, random) if any(row.fits_letters_of(mended) for row in fitting) else None
        if cast and (row := _row_of(cast, fitting, mended)):
            return differs(row.title, body, mended)
    return None


def _has_counts(formula: Syntax) -> bool:
    """An integral is cast as a sum, but has no count to be divided by. Nor has a sum over a set."""
    folds = (s.scripted(node) for node in s.descend(formula))
    return not any(
        x.base == s.Sign(r"\int") or x.base == s.Sign(r"\sum") and r"\in" in getattr(x.lower, "signs", ())
        for x in folds
    )


def _only_renames_an_inverse(formula: Syntax, mended: Syntax) -> bool:
    """Where T stands only once, T^{-1} is as good a name: one is a covariance, and the other a precision."""
    nodes, after = list(s.descend(formula)), set(s.descend(mended))
    lost = (x.base for x in nodes if isinstance(x, s.Script) and x.upper == MINUS_ONE and x not in after)
    return any(isinstance(letter, s.Letter) and nodes.count(letter) == 1 and letter in after for letter in lost)


def _cancels(formula: Syntax) -> bool:
    """Whether a letter stands next to its inverse."""
    pairs = (pair for node in s.descend(formula) for pair in pairwise(map(s.scripted, s.factors(node))))
    return any(one.base == other.base and MINUS_ONE in (one.upper, other.upper) for one, other in pairs)


def _edited(written: Side, shadow: Shadow, rows: Sequence[Known]) -> Iterator[tuple[Syntax, str]]:
    """The edits of the text that may do what some variant of the shadow does, each with its kind."""
    if not rows:
        return
    editor = Editor(Step(Side("", s.NOTHING), "=", written), Scope(), on_left=False)
    near = (
        variant
        for variant in variants(shadow.tree, ())
        if variant.kind != "complement"  # a parameter may well be called 1 - p
        and _row_of(Shadow(variant.side, *shadow.counts), rows)
    )
    edits = dict.fromkeys(
        edit for variant in near for edit in editor.like(variant.without_letters())[: _MOST_EDITS // 2]
    )
    has_own_letters = all(row.minds_letters and row.is_lettered for row in rows)
    for candidate in editor.made([e for e in edits if has_own_letters or not _is_substitution(e)][:_MOST_EDITS]):
        yield candidate.step.right.syntax, candidate.kind


def _slipped(body: Syntax, shadow: Shadow, rows: Sequence[Known]) -> Iterator[tuple[Syntax, list[Known]]]:
    """Each slip undone, with the rows in which it would be a mistake."""
    plain, families = shadow.counts
    nearby = [(plain + more, families) for more in (-1, 0, 1)] + [(plain, families + more) for more in (-1, 1)]
    alike = [row for row in rows if _has_form(row, shadow.counts)]
    kinds = (
        (slips.moved_power, alike),
        (slips.lost_function, [row for row in alike if not row.is_loose]),
        (slips.moved_function, alike),
        (slips.lost_complement, [row for row in alike if row.minds_letters or row.looks or not row.is_loose]),
        (slips.lost_power, [row for row in alike if row.minds_letters]),
        (slips.lost_inverse, [row for row in alike if row.minds_letters or row.is_of_vectors]),
        (slips.other_name, [row for row in rows if row.is_lettered and any(_has_form(row, x) for x in nearby)]),
    )
    for slip, fitting in kinds if sum(1 for _ in s.descend(body)) <= _MOST_NODES else ():
        yield from ((mended, fitting) for mended in (slip(body) if fitting else ()))


def _is_substitution(edit: Edit) -> bool:
    """Whether it only undoes 2a, a - 1 or 1/a for a letter that stands once, and may be what the author puts in."""
    text, at = edit.text, edit.first
    letters = [text.text(place) for place, _ in text.names]
    if edit.new.endswith("^{-1}"):
        owner = max((place for place, is_index in text.names if place <= at and not is_index), default=at)
        return letters.count(text.text(owner)) == 1 or text.text(owner + 1) == "_"
    if edit.kind == "constant" and edit.old.isalpha():
        return letters.count(edit.old) == 1
    if edit.kind == "factor" and edit.old == "1":
        return True  # 1 - y has become y - y
    is_number = edit.old.strip("+- ").isdigit() and edit.kind != "sign"
    if not is_number and not (edit.kind == "factor" and "2" in edit.old + edit.new):
        return False
    beside = (text.text(edit.past), text.text(at - 1 - (text.text(at - 1) in ("+", "-"))))
    return any(letters.count(letter) == 1 and letter not in ("e", r"\pi") for letter in beside)


def _row_of(shadow: Shadow, rows: Sequence[Known], formula: Syntax | None = None) -> Known | None:
    """The row that has this form. Without the formula, its letters are not asked for."""
    rows = [row for row in rows if _has_form(row, shadow.counts) and (not formula or row.fits_letters_of(formula))]
    value = Probe().value(shadow.tree) if rows else None
    for row in rows:
        if value is not None and any(math.isclose(value, x, rel_tol=1e-10) for x in _values(row, shadow.counts)):
            return row
    return None


@cache
def _has_form(row: Known, counts: tuple[int, int]) -> bool:
    return any(form.counts == counts for form in _forms(row.forms))


@cache
def _values(row: Known, counts: tuple[int, int]) -> list[float]:
    return [value for form in _forms(row.forms) if form.counts == counts for value in form.values()]


@cache
def _forms(forms: Callable[[], Iterator[Shadow]]) -> list[Shadow]:
    return list(forms())
