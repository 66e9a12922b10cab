"""Where two formulas differ, going by how they are written."""

from dataclasses import dataclass, replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import Side
from melon_proofs.latex.edits import Kind
from melon_proofs.latex.names import TRANSPOSE_MARKS
from melon_proofs.latex.syntax import Syntax


@dataclass(frozen=True)
class Change:
    """The smallest pieces, in LaTeX, that show the difference."""

    kind: Kind | None  # None if it is more than one small edit
    old: str
    new: str


def edit_between(written: Side, other: Side) -> Change | None:
    """The one small edit that turns the first into the second. None if they are the same, or further apart."""
    change = difference(written.syntax, other.syntax)
    return change if change and change.kind else None


def difference(old: Syntax, new: Syntax) -> Change | None:
    return None if old == new else _changed(old, new, "constant")


def _changed(old: Syntax, new: Syntax, numbers: Kind) -> Change:
    """`numbers` is the kind of a changed number at this place."""

    def whole(kind: Kind | None) -> Change:
        return Change(kind, s.spell(old), s.spell(new))

    if isinstance(old, s.Terms) or isinstance(new, s.Terms):
        return _in_terms(s.signed_terms(old), s.signed_terms(new), numbers)
    if isinstance(old, s.Run) or isinstance(new, s.Run):
        return _in_run(old, new, numbers) or whole(None)
    if isinstance(old, s.Script) or isinstance(new, s.Script):
        return _in_scripts(s.scripted(old), s.scripted(new), numbers) or whole(_script_kind(old, new))
    ours, theirs = s.parts(old), s.parts(new)
    if not ours and not theirs:
        if isinstance(old, s.Digits) and isinstance(new, s.Digits):
            return whole(numbers)
        is_operator = isinstance(old, s.Sign) or isinstance(new, s.Sign)
        return whole("operator" if is_operator else "index" if numbers == "index" else "letter")
    if _frame(old) != _frame(new) or len(ours) != len(theirs):
        return whole(None)
    unlike = [(one, other) for one, other in zip(ours, theirs, strict=True) if one != other]
    if len(unlike) == 1:
        inner = _changed(*unlike[0], numbers)
        return whole(inner.kind) if len(s.spell(old)) < 24 else inner
    return whole("order" if len(unlike) == 2 and unlike[0] == unlike[1][::-1] else None)


def _frame(node: Syntax) -> tuple[object, ...]:
    """All but its parts."""
    return type(node), *(getattr(node, field, None) for field in ("opener", "name", "signs"))


def _unshared(ours: list[object] | tuple[object, ...], theirs: list[object] | tuple[object, ...]) -> tuple[int, int]:
    """How many items agree at the start, and how many more at the end."""
    shortest = min(len(ours), len(theirs))
    start = next((at for at in range(shortest) if ours[at] != theirs[at]), shortest)
    end = next((at for at in range(shortest - start) if ours[-1 - at] != theirs[-1 - at]), shortest - start)
    return start, end


def _in_terms(ours: list[tuple[str, Syntax]], theirs: list[tuple[str, Syntax]], numbers: Kind) -> Change:
    start, end = _unshared(tuple(ours), tuple(theirs))
    old, new = ours[start : len(ours) - end], theirs[start : len(theirs) - end]

    def shown(kind: Kind | None, start: int) -> Change:
        pieces = (terms[start : len(terms) - end] for terms in (ours, theirs))
        before, after = (s.join([part for sign, item in terms for part in (sign, s.spell(item))]) for terms in pieces)
        return Change(kind, *(text if start else text.removeprefix("+") for text in (before, after)))

    if len(old) == len(new) == 1 and old[0][0] == new[0][0]:
        inner = _changed(old[0][1], new[0][1], numbers)
        return shown(inner.kind, 0) if len(ours) == 2 and len(inner.old) < 3 and not end and start else inner
    if len(old) == len(new) == 1 and old[0][1] == new[0][1]:
        before, after = (s.join([sign if start or sign != "+" else "", _opening(term)]) for sign, term in old + new)
        return Change("sign", before, after)
    if [item for _, item in old + new] == [s.Digits("1")]:
        return shown(numbers, max(start - 1, 0))
    is_traded = len(old) == 2 and [item for _, item in old] == [item for _, item in new[::-1]]
    is_turned = is_traded and [sign for sign, _ in old] == [sign for sign, _ in new] == ["+", "-"]
    return shown("order" if is_turned else None, start if old and new else max(start - 1, 0))


def _opening(term: Syntax) -> str:
    """Enough of a term to find it by."""
    first = s.factors(term)[:2]
    is_long = len(s.spell(term)) > 40 and len(s.factors(term)) > 2
    return s.spell(s.run_of([*first, s.DOTS])) if is_long else s.spell(term)


def _in_run(written: Syntax, other: Syntax, numbers: Kind) -> Change | None:
    ours, theirs = s.factors(written), s.factors(other)
    start, end = _unshared(ours, theirs)
    old, new = ours[start : len(ours) - end], theirs[start : len(theirs) - end]
    if not old and not new:
        return None
    if len(old) == len(new) == 1:
        inner = _changed(old[0], new[0], numbers)
        if len(inner.old) > 7 or inner.old != s.spell(old[0]):
            return inner
        kind = inner.kind
    else:
        kind = "factor" if len(old + new) == 1 else "order" if len(old) == 2 and old == new[::-1] else None
    if len(old + new) <= 2:  # with a neighbour, so that the place can be found
        start, end = (start - 1, end) if start else (start, max(end - 1, 0))

    def shown(run: Syntax) -> str:
        part = slice(start, len(s.factors(run)) - end)
        items, signs = s.factors(run)[part], run.signs[part] if isinstance(run, s.Run) else ()
        return s.spell(s.run_of(items, signs)) if items else "1"

    return Change(kind, shown(written), shown(other))


def _in_scripts(old: s.Script, new: s.Script, numbers: Kind) -> Change | None:
    """A change deep inside a long base or exponent. Shorter ones are shown whole."""
    if replace(old, base=new.base) == new and s.parts(old.base):
        return _changed(old.base, new.base, numbers)
    if replace(old, upper=new.upper) == new and old.upper and new.upper and len(s.spell(old.upper)) > 24:
        return _changed(old.upper, new.upper, numbers)
    return None


def _script_kind(one: Syntax, other: Syntax) -> Kind | None:
    old, new = s.scripted(one), s.scripted(other)
    is_limit = isinstance(old.base, s.Sign)
    if replace(old, base=new.base) == new:
        return _changed(old.base, new.base, "constant").kind
    if replace(old, lower=new.lower) == new and old.lower and new.lower:
        return _changed(old.lower, new.lower, "index").kind and ("bound" if is_limit else "index")
    if replace(old, upper=new.upper) == new:
        if old.upper and new.upper:
            return _changed(old.upper, new.upper, "exponent").kind and ("bound" if is_limit else "exponent")
        return "transpose" if (old.upper or new.upper) in TRANSPOSE_MARKS else "exponent"
    return "transpose" if replace(old, primes=new.primes) == new else None
