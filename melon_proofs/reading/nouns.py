"""Letters that a note calls something other than real numbers. What holds of real numbers says nothing of those."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import constant, name_of
from melon_proofs.reading import habits
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.scope import is_binder, names_in
from melon_proofs.reading.spaces import Noun
from melon_proofs.reasons.reading import Reading

_BARS = ("|", r"\|")
_ENTIRE = ("exp", "sin", "cos", "sinh", "cosh", "det", "tr")


def require_real(cx: Context, is_inequality: bool) -> None:
    """An identity between polynomials or entire functions holds of complex numbers too, and a size is a number."""
    if not cx.scope.called:
        return
    taken = {*cx.attempt.guessable.values(), *(name for name, _ in cx.attempt.guessed_shapes.values())}
    for name in (name for side in cx.survey.sides for name in names_in(_without_sizes(side)) if name in taken):
        if cx.scope.noun_of(name) is Noun.NO_NUMBER:
            raise NoMeaning(Reading.CALLED_NO_NUMBER(name=name.spelled))
    if is_inequality or not all(map(_is_holomorphic, s.descend(*cx.survey.formulas))):
        for name in (name for name in names_in(*cx.survey.formulas) if name in taken):
            if cx.scope.noun_of(name) is Noun.COMPLEX:
                raise NoMeaning(Reading.MAY_BE_COMPLEX(text=name.spelled))


def _without_sizes(side: s.Syntax) -> s.Syntax:
    return s.rewrite(side, lambda node: s.NOTHING if isinstance(node, s.Group) and node.opener in _BARS else node)


def _is_holomorphic(node: s.Syntax) -> bool:
    match node:
        case s.Group(opener):
            return opener in ("(", "[", "{", r"\{")
        case s.Command(name):
            return name != r"\sqrt"
        case s.Word(text):
            return text in _ENTIRE
        case s.Script(base, _, upper) if upper and not is_binder(node) and not name_of(node):
            value = constant(upper)
            is_whole = value.denominator == 1 if value is not None else s.stems(upper) <= habits.WHOLE_NUMBERS | {"T"}
            return is_whole or base == s.Letter("e")
    return True
