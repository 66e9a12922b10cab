"""Other ways to write calculus, put into the ones that are read."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.calculus.integrals import differential
from melon_proofs.reading.calculus.leibniz import D, as_derivative, written
from melon_proofs.reading.calculus.letters import likeliest_variable
from melon_proofs.reading.habits import PEERS
from melon_proofs.reading.scope import Scope, free_letters, names_in

_INTEGRAL = s.Sign(r"\int")


def rewritten(node: Syntax, rule: Callable[[Syntax], Syntax]) -> Syntax:
    """Apply `rule` from the leaves up. Scripts are left as they are."""
    match node:
        case s.Script(base):
            node = replace(node, base=rewritten(base, rule))
        case s.Group(body=body):
            node = replace(node, body=rewritten(body, rule))
        case s.Command(arguments=arguments):
            node = replace(node, arguments=tuple(rewritten(argument, rule) for argument in arguments))
        case s.Run(items) | s.Terms(items) | s.Listing(items) | s.Related(items):
            node = replace(node, items=tuple(rewritten(item, rule) for item in items))
    return rule(node)


def differentiated(left: Syntax, right: Syntax) -> tuple[Syntax, Syntax]:
    r"""f and dF/dx for \int f dx = F + C, and likewise term by term. Any other pair of sides as it is."""
    sides = [side.items if isinstance(side, s.Terms) else (side,) for side in (left, right)]
    if not any(_INTEGRAL in s.factors(term) for term in sides[0]):
        return left, right
    integrals = [term for terms in sides for term in terms if _INTEGRAL in s.descend(term)]
    variable = s.factors(integrals[0])[-1]
    others = [term for terms in sides for term in terms if term not in integrals]
    is_density = any(s.spell(head.base) in ("p", "q", "P") for head, _ in applications(*integrals))
    is_antiderivative = any(s.spell(variable) in free_letters(term) for term in others)
    if is_density or not is_antiderivative or not all(_integrand(term, variable) for term in integrals):
        return left, right

    def slope(side: Syntax) -> Syntax:
        if _INTEGRAL not in s.descend(side):
            return s.run_of([written(variable), s.Group("(", ")", side)])
        if isinstance(side, s.Terms):
            return replace(side, items=tuple(s.Group("(", ")", slope(term)) for term in side.items))
        return _integrand(side, variable) or side

    return slope(left), slope(right)


def _integrand(term: Syntax, variable: Syntax) -> Syntax | None:
    r"""c f, for c \int f dx."""
    if not isinstance(term, s.Run) or _INTEGRAL not in term.items or term.items[-1] != variable:
        return None
    at = term.items.index(_INTEGRAL)
    before, inside = term.items[:at], term.items[at + 1 : -2]
    if not inside or differential(term.items[at + 1 :]) != len(inside) or s.spell(variable) in s.stems(*before):
        return None
    is_argument = bool(before) and (isinstance(last := s.base_of(before[-1]), s.Word) or last == s.Sign(r"\prod"))
    if is_argument or term.signs[at] == "/":  # only a factor passes through the derivative
        return None
    body = s.run_of(inside, term.signs[at + 1 : -2])
    return s.run_of([*before, s.Group("(", ")", body)], [*term.signs[:at], r"\cdot"]) if before else body


def with_closing_dx(side: Syntax) -> Syntax:
    r"""\int \frac{dx}{x}, \int x \, d(x^2) and \int_{[a, b]}, each with its ends and a plain dx."""
    has_integral = any(isinstance(node, s.Sign) and node.text in (r"\int", r"\iint") for node in s.descend(side))
    return rewritten(rewritten(side, _iterated), _closed) if has_integral else side


def _iterated(run: Syntax) -> Syntax:
    """An integral over a box is one integral for each of its intervals."""
    if not isinstance(run, s.Run):
        return run
    for at, item in enumerate(run.items):
        if isinstance(item, s.Script) and item.base in (_INTEGRAL, s.Sign(r"\iint")) and item.lower and not item.upper:
            ends = [
                s.listed(x.body) if isinstance(x, s.Group) and x.opener == "[" else () for x in s.factors(item.lower)
            ]
            if all(len(pair) == 2 for pair in ends) and run.items[at:].count(D) == len(ends):
                signs = (*run.signs[: at + 1], *[""] * (len(ends) - 1), *run.signs[at + 1 :])
                letters = [after for sign, after in pairwise((*run.items[at:], s.NOTHING)) if sign == D]
                nested = [s.Script(_INTEGRAL, ends[axis][0], ends[axis][1]) for axis in reversed(_axes(letters))]
                return s.run_of([*run.items[:at], *nested, *run.items[at + 1 :]], signs)
    return run


def _axes(letters: list[Syntax]) -> list[int]:
    """Which side of a box each letter runs along: x before y and x_1 before x_2, however the d's are ordered."""
    stems, spelled = s.stems(*map(s.base_of, letters)), [s.spell(letter) for letter in letters]
    are_ordered = len(stems) == 1 or any(stems <= set(group) for group in PEERS)
    return [sorted(spelled).index(own) for own in spelled] if are_ordered else list(range(len(letters)))


def _closed(run: Syntax) -> Syntax:
    if not isinstance(run, s.Run):
        return run
    start = max((at for at, item in enumerate(run.items) if s.base_of(item) == _INTEGRAL), default=len(run.items))
    if start == len(run.items) or differential(run.items[start + 1 :]) is not None:
        return run
    match run.items[start + 1 :]:
        case (*_, s.Command(r"\frac", (s.Run((*top, d, letter)), bottom)) as last) if d == D and name_of(letter):
            if s.factors(bottom)[0] == D and as_derivative(last):
                return run
            fraction = s.Command(r"\frac", (s.run_of(top or [s.Digits("1")]), bottom))
            return s.run_of([*run.items[:-1], fraction, D, letter], [*run.signs, "", ""])
        case (*_, d, s.Group("(", ")", inner) as last) if d == D and (variable := likeliest_variable(inner)):
            return s.run_of([*run.items[:-2], written(variable, last), D, variable], [*run.signs, ""])
    return run


def _has_outer_product(*sides: Syntax) -> bool:
    """As (x - m)(x - m)' and (x_i - m)(x_j - m)' are."""
    pairs = (pair for node in s.descend(*sides) for pair in pairwise(s.factors(node)))
    brackets = [(one, other.base) for one, other in pairs if isinstance(other, s.Script) and other.primes == 1]
    has_members = any(name.slots for name in names_in(*(other for _, other in brackets)))
    return any(isinstance(one, s.Group) and (one == other or has_members) for one, other in brackets)


def without_primes(left: Syntax, right: Syntax, scope: Scope) -> tuple[Syntax, Syntax]:
    """(uv)' and y' as derivatives, in a step about numbers that has a primed bracket or defines y by x."""
    nodes = [node for node in s.descend(left, right) if isinstance(node, s.Script) and node.primes]
    if not nodes or _has_matrices(left, right, scope):
        return left, right
    brackets = [node.base for node in nodes if isinstance(node.base, s.Group) and node.base.opener in ("(", "[")]
    called = {head for head, _ in applications(left, right)}
    primed = {node.base for node in nodes if isinstance(node.base, s.Letter) and node not in called and not node.lower}
    if any(name.primes and name.stem in primed for name in names_in(*brackets)):
        return left, right  # (x'y)' transposes
    if _has_outer_product(left, right):
        return left, right
    known = [d.name for d in scope.definitions] + [d.name for d in scope.declarations]
    if any(name.primes and name.stem in primed for name in known):
        return left, right
    defined = [d.body for d in scope.definitions if d.name.syntax in primed]
    if not brackets and (not defined or len(defined) < len(primed) or scope.dialect.gathered_facts):
        return left, right
    functions = {s.spell(letter) for letter in primed} | {s.spell(head.base) for head in called}
    variable = likeliest_variable(s.run_of([*brackets, *defined]), but=functions)
    if variable is None or (primed and variable.text not in ("x", "t", "z", r"\theta")):
        variable = s.Letter("x") if primed and "x" not in functions else None
    if variable is None:
        return left, right

    def rule(node: Syntax) -> Syntax:
        if not isinstance(node, s.Script) or node not in nodes or node in called or node.lower:
            return node
        value = node.base
        for _ in range(node.primes):
            value = s.Group("[", "]", written(variable, value))
        return s.Script(value, upper=node.upper) if node.upper else value

    return rewritten(left, rule), rewritten(right, rule)


def _has_matrices(left: Syntax, right: Syntax, scope: Scope) -> bool:
    names = list(names_in(left, right))
    called = {head.base for head, _ in applications(left, right)}
    is_declared = any(d.shape and d.name.root in s.stems(left, right) for d in scope.declarations)
    is_transposed = any(isinstance(node, s.Script) and node.upper in TRANSPOSE_MARKS for node in s.descend(left, right))
    return is_declared or is_transposed or any(x.is_bold or (x.is_capital and x.stem not in called) for x in names)
