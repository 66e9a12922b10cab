"""A name before a bracket that is no plain call: a derivative, an inverse, a composition, an entry of softmax."""

from dataclasses import replace
from functools import reduce

from melon_proofs.formula import tree as t
from melon_proofs.formula.tree import Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, constant, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.algebra import arithmetic, functions
from melon_proofs.reading.calculus import hooks as calculus
from melon_proofs.reading.context import Context
from melon_proofs.reading.names import calls, definitions
from melon_proofs.reading.names.indices import is_index
from melon_proofs.reading.runs import part
from melon_proofs.reading.scope import head_of
from melon_proofs.reasons.reading import Reading


def composed(run: s.Run) -> Syntax | None:
    r"""f(g(x)) for (f \circ g)(x)."""
    match run.items:
        case (s.Group("(", ")", s.Run(heads, signs)), s.Group("(", ")") as argument) if set(signs[1:]) == {r"\circ"}:
            if not run.signs[1] and s.stems(*heads) & habits.FUNCTIONS:
                return reduce(lambda inner, head: s.Group("(", ")", s.run_of([head, inner])), heads[::-1], argument)
    return None


def softmax_entry(cx: Context, head: s.Script, bracket: s.Script, argument: Syntax) -> Expr | None:
    r"""softmax(z_i) is entry i of softmax(z). So is \sigma(z_i) or \sigma(z)_i, beside its formula."""
    is_sigma = head == s.Script(s.Letter(r"\sigma"))
    if not (is_sigma or functions.standard_name(head.base) == "softmax") or cx.scope.reach(head.base):
        return None
    if head != s.Script(head.base) or bracket.primes or (bracket.lower and not is_sigma):
        return None  # the z_i of softmax(z_i)_j is a vector
    member = s.Script(argument, bracket.lower) if is_sigma and bracket.lower else argument
    name = name_of(member)
    if name is None or name.is_bold or len(name.slots) != 1 or not is_index(cx, name, name.slots[0]) or bracket.upper:
        return None
    nodes = list(s.descend(*cx.survey.sides))
    below = [node.arguments[1] for node in nodes if isinstance(node, s.Command) and node.name == r"\frac"]
    below += [part(node, node.signs.index("/")) for node in nodes if isinstance(node, s.Run) and "/" in node.signs]
    sums = [node for node in below if s.Sign(r"\sum") in s.descend(node)]
    has_total = any(name.root in s.stems(node) and s.stems(node) & {"e", r"\mathrm{exp}"} for node in sums)
    if is_sigma and not (has_total and bracket.lower) and has_total == bool(cx.choose("sigma is softmax")):
        return None
    if is_sigma:
        cx.assume(r"\sigma = \mathrm{softmax}")
    span = t.Range(t.ONE, cx.sizes.fresh(name.root))
    running, letter = cx.bound("k", span), s.Letter("k", accents=(r"\check",))
    each = cx.binding(s.spell(letter), running).read(replace(name, lower=letter).syntax)
    total = t.Fold("sum", running, span, functions.of_value(cx, "exp", each))
    return arithmetic.divide(cx, functions.of_value(cx, "exp", cx.read(member)), total)


def call(cx: Context, name: Name, group: s.Group) -> Expr | None:
    match group.body:
        case s.Run((s.Script(upper=upper) as head, s.Group("(", ")", inner)), ("", "")) if (
            upper and constant(upper) == -1
        ):
            if name_of(replace(head, upper=None)) == name and name not in cx.survey.bare and not name.is_bold:
                cx.assume(rf"{name.spelled} \text{{ is invertible}}")
                return cx.read(inner)
    unprimed = replace(name, primes=0)
    is_value = name in cx.survey.bare or any(declaration.name == name for declaration in cx.scope.declarations)
    is_new_name = is_value or name.root in habits.PRIMED_DISTRIBUTIONS or isinstance(group.body, s.Listing)
    may_be_derivative = name.primes and not is_new_name and not definitions.find(cx, name, group.body)
    if may_be_derivative and calls.is_call(cx, unprimed, group):
        return calculus.primed(cx, unprimed, group.body, name.primes)
    return calls.call(cx, name, group.body) if calls.is_call(cx, name, group) else None


def inverse_call(cx: Context, name: Name, power: Syntax, group: s.Group) -> Expr | None:
    r"""g^{-1}(y) is a function of its own, which undoes g. But \Sigma^{-1}(x - \mu) is a product."""
    is_matrix = name.is_bold or name.stem.text in habits.MATRICES or name in cx.survey.plain_arrays
    is_matrix |= name.is_capital and bool(cx.survey.has_matrices) and isinstance(group.body, s.Terms)
    if (is_matrix and not isinstance(group.body, s.Listing)) or not calls.is_call(cx, name, group):
        return None
    inner = head_of(group.body)
    if inner and inner[0] == name and inner[1] is not None:
        cx.assume(rf"{name.spelled} \text{{ is invertible}}")
        return cx.read(inner[1])
    if name.spelled == r"\sigma" and not cx.scope.reach(name.stem) and not cx.dialect.loose_letters:
        cx.assume(r"\sigma(z) = \frac{1}{1 + e^{-z}}")
        return functions.of_value(cx, "logit", cx.read(group.body))
    if not definitions.find(cx, replace(name, upper=power), group.body):
        cx.doubt(Reading.INVERSE_FUNCTION())
    return calls.call(cx, replace(name, upper=power), group.body)
