r"""Functions that act on each entry of a vector, as in \delta \odot f'(z)."""

from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of
from melon_proofs.reading.algebra import arithmetic, functions
from melon_proofs.reading.context import Context
from melon_proofs.reading.names import calls, scripts
from melon_proofs.reading.runs import bracket_at

ENTRY = s.Letter("u", accents=(r"\check",))


def is_activation(cx: Context, name: Name) -> bool:
    """Whether a function of a vector acts entry by entry: it is a standard one, or its f' meets a Hadamard product."""
    if functions.standard_name(name.stem) not in (None, "softmax") or name.root == r"\sigma":
        return True
    is_primed = replace(name, primes=1) in cx.survey.calls
    return is_primed and (has_hadamard(cx) or s.Word("diag") in s.descend(*cx.survey.formulas))


def has_hadamard(cx: Context) -> bool:
    return any(isinstance(node, s.Run) and r"\odot" in node.signs for node in s.descend(*cx.survey.formulas))


def operand(cx: Context, run: s.Run, at: int) -> tuple[Expr, int] | None:
    name, group = name_of(run.items[at]), bracket_at(run, at + 1)
    if not name or not group or replace(name, primes=1) not in cx.survey.calls or name.primes:
        return None
    if not isinstance(name.stem, s.Letter) or isinstance(group.body, s.Listing) or not is_activation(cx, name):
        return None
    argument = cx.read(group.body)
    if is_scalar(argument):
        return None
    entries = arithmetic.elementwise(cx, [argument], lambda x: calls.call(cx.binding(s.spell(ENTRY), x), name, ENTRY))
    return scripts.applied(cx, t.Notation(name.spelled + "(#)", (argument,), entries), run.items[at + 1]), at + 2
