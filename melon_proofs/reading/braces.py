"""Braces do not show on the page, so 2{a + b} reads as 2a + b, whatever its author meant."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits

_OPERATOR_LETTERS = habits.FUNCTIONS | set("EPVDd")


def as_printed(formula: Syntax, in_operands: bool = False) -> Syntax:
    r"""The formula without its braces round sums. Those after an operator, as in \exp{a + b}, go with `in_operands`."""

    def opened(node: Syntax) -> Syntax:
        if isinstance(node, s.Terms):
            return _in_terms(node)
        for at, item in enumerate(node.items) if isinstance(node, s.Run) else ():
            if isinstance(node, s.Run) and _is_sum(item) and (in_operands or not any(map(_acts_on, node.items[:at]))):
                pieces = _in_run(node, at)
                return _in_terms(s.Terms((*pieces.items[:-1], opened(pieces.items[-1])), pieces.signs))
        return node

    has_braces = any(opened(node) is not node for node in s.descend(formula))
    return s.rewrite(formula, opened) if has_braces else formula


def _is_sum(node: Syntax) -> bool:
    return isinstance(node, s.Terms) and not node.signs[0] and set(node.signs[1:]) <= {"+", "-"}


def _acts_on(factor: Syntax) -> bool:
    """Whether the factor may be a function or an operator, such as d/dx."""
    base = s.base_of(factor.arguments[0] if isinstance(factor, s.Command) else factor)
    return isinstance(base, s.Word | s.Sign) or (isinstance(base, s.Letter) and base.text in _OPERATOR_LETTERS)


def _in_run(run: s.Run, at: int) -> s.Terms:
    """The factors before the sum go to its first term, and those after it to its last."""
    terms = run.items[at]
    assert isinstance(terms, s.Terms)
    first, *middle, last = terms.items
    opening = s.run_of([*run.items[:at], *s.factors(first)], [*run.signs[: at + 1], *_signs(first)[1:]])
    closing = s.run_of([*s.factors(last), *run.items[at + 1 :]], [*_signs(last), *run.signs[at + 1 :]])
    return s.Terms((opening, *middle, closing), terms.signs)


def _signs(term: Syntax) -> tuple[str, ...]:
    return term.signs if isinstance(term, s.Run) else ("",)


def _in_terms(terms: s.Terms) -> s.Terms:
    """A minus before a sum goes to its first term."""
    items: list[Syntax] = []
    signs: list[str] = []
    for sign, item in zip(terms.signs, terms.items, strict=True):
        inner = item if sign == "-" and isinstance(item, s.Terms) and _is_sum(item) else s.Terms((item,), ("",))
        items += inner.items
        signs += [sign, *inner.signs[1:]]
    return terms if len(items) == len(terms.items) else s.Terms(tuple(items), tuple(signs))
