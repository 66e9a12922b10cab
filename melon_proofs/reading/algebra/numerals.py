"""Other ways to write a number: in another base, and as a continued fraction."""

from dataclasses import replace
from functools import reduce

from melon_proofs.formula import tree as t
from melon_proofs.formula.tree import Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.context import Context
from melon_proofs.reasons.reading import Reading

_BASES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "16")
_MOST_DIGITS = 200


def in_base(cx: Context, script: s.Script) -> Expr | None:
    """101_2 or (101)_2. A lone 0 or 1 with a subscript is left for a vector."""
    digits, base = script.base, script.lower
    if isinstance(digits, s.Group) and digits.opener == "(":
        digits = digits.body
    if not (isinstance(digits, s.Digits) and isinstance(base, s.Digits)) or digits.font or script.primes:
        return None
    if (
        base.text not in _BASES
        or not digits.text.isdigit()
        or digits.text in ("0", "1")
        or len(digits.text) > _MOST_DIGITS
    ):
        return None
    if int(max(digits.text)) >= int(base.text):
        return None
    if cx.dialect.loose_letters:
        cx.doubt(Reading.NUMERAL_MAY_BE_CODE())
    return t.Notation(s.spell(s.Script(digits, base)), (), t.number(int(digits.text, int(base.text))))


def joined(run: s.Run) -> Syntax:
    """0010 0000_2 is one numeral, in groups."""
    last = s.scripted(run.items[-1])
    groups = [item for item in (*run.items[:-1], last.base) if isinstance(item, s.Digits)]
    if len(groups) < len(run.items) or any(run.signs) or not isinstance(last.lower, s.Digits):
        return run
    return replace(last, base=s.Digits("".join(group.text for group in groups)))


def continued_fraction(cx: Context, body: Syntax) -> Expr | None:
    """[a; b, c] is a + 1/(b + 1/c). [a; b] is a column, unless the step has a longer one or no vector fits."""
    if not _is_continued(body) or (len(s.listed(body)) == 2 and not _has_no_columns(cx)):
        return None
    *terms, last = s.listed(body)
    value = reduce(
        lambda rest, term: s.Terms((term, s.Command(r"\frac", (s.Digits("1"), rest))), ("", "+")), terms[::-1], last
    )
    cx.assume(r"[a; b, \dots] \text{ is a continued fraction}")
    return cx.read(value)


def _is_continued(body: Syntax) -> bool:
    signs = s.separators(body)
    return signs[1:2] == (";",) and set(signs[2:]) <= {","} and s.DOTS not in s.listed(body)


def _has_no_columns(cx: Context) -> bool:
    if cx.survey.has_matrices or any(isinstance(node, s.Grid) for node in s.descend(*cx.survey.sides)):
        return False
    has_longer = any(_is_continued(node) and len(s.listed(node)) > 2 for node in s.descend(*cx.survey.sides))
    return has_longer or bool(cx.choose("continued fraction", fallback=True))
