"""The many ways to say what a sum runs over, each rewritten as one that `folds` reads."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, constant, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.context import Context
from melon_proofs.reading.scope import names_in


def usual_header(cx: Context, operator: s.Script, lower: Syntax, body: Syntax) -> Syntax:
    match lower:
        case s.Run((s.Word("all") | s.Sign(r"\forall"), *rest)):
            return s.run_of(rest)
        case s.Group("(", ")", s.Listing((*members, s.Related((last, within), ("", r"\in"))), signs)):
            return s.Related((s.Group("(", ")", s.Listing((*members, last), signs)), within), ("", r"\in"))
        case s.Listing((s.Related((index, first), ("", "=")), last), ("", ":")) if not isinstance(last, s.Related):
            return _member(index, s.Listing((first, s.DOTS, last), ("", ",", ",")))
        case s.Listing((s.Related((index, first), ("", "=")), *rest), signs) if s.is_comma_list(lower):
            if s.DOTS in rest or None not in map(constant, rest):  # i = 1, ..., n
                return _member(index, s.Listing((first, *rest), signs))
        case s.Related((index, s.Terms(_, (r"\pm",)) as values), ("", "=")):
            return _member(index, values)
        case s.Related((first, _), ("", "=" | r"\ne" | "<" | ">" | r"\le" | r"\ge")) if operator.upper is None:
            if running := _tested_index(cx, first, body):
                return s.Listing((running, lower), ("", ":"))
    return lower


def _member(index: Syntax, values: Syntax) -> Syntax:
    return s.Related((index, s.Group(r"\{", r"\}", values)), ("", r"\in"))


def _tested_index(cx: Context, tested: Syntax, body: Syntax) -> Syntax | None:
    """The i of a sum of w_i over y_i = 1, where i is not bound yet and y_i is not what runs."""
    own = [name for name in names_in(tested) if len(name.slots) == 1]
    if not own or s.spell(index := own[0].slots[0]) not in INDEX_LETTERS - cx.bindings.keys():
        return None
    in_body = [name for name in names_in(body) if index in name.slots]
    return index if in_body and name_of(tested) not in in_body else None
