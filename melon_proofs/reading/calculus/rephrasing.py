"""Other ways to write calculus, put into the ones that are read."""

from collections.abc import Callable
from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.calculus.habits import likeliest_variable
from melon_proofs.reading.calculus.integrals import differential
from melon_proofs.reading.calculus.leibniz import D, as_derivative, written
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
    r"""f and dF/dx for \int f dx = F + C; any other pair of sides as it is."""
    items = s.factors(left)
    if not isinstance(left, s.Run) or items[0] != _INTEGRAL or differential(items[1:]) != len(items) - 3:
        return left, right
    variable = items[-1]
    is_density = any(s.spell(head.base) in ("p", "q", "P") for head, _ in applications(left))
    is_antiderivative = s.spell(variable) in free_letters(right) and _INTEGRAL not in s.descend(right)
    if len(items) < 4 or is_density or not is_antiderivative:
        return left, right
    return s.run_of(items[1:-2], left.signs[1:-2]), s.run_of([written(variable), s.Group("(", ")", right)])


def with_closing_dx(side: Syntax) -> Syntax:
    r"""\int \frac{dx}{x} and \int x \, d(x^2), each with a plain dx at its end."""
    return rewritten(side, _closed) if _INTEGRAL in s.descend(side) else side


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
