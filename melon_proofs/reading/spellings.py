"""Habits that run through a whole step: a prime, a t or an H that transposes, and sums with no index.

Each way to take them is a spelling of the step in the usual notation.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import BRACKETS, Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.braces import as_printed
from melon_proofs.reading.loose_forms import loose_forms
from melon_proofs.reading.scope import Scope, bound_by, is_binder, names_in
from melon_proofs.reading.survey import bearing_on

_TRANSPOSE = s.Sign(r"\top")
_MARKS = (s.Letter("t"), s.Letter("H"))  # all numbers are real, so the conjugate transpose is the transpose
_SUM = s.Sign(r"\sum")
_MINUS_ONE = s.Terms((s.Digits("1"),), ("-",))


@dataclass(frozen=True)
class Spelling:
    sides: tuple[Syntax, ...]
    scope: Scope


def spellings(sides: tuple[Syntax, ...], scope: Scope) -> list[Spelling]:
    """The likeliest comes first."""
    reached = scope.reach(*sides)
    bodies = {d: body for d in reached if (body := as_printed(d.body)) is not d.body}
    printed = tuple(map(as_printed, sides))
    if printed == sides and not bodies:
        return _in_dialect(sides, scope)
    definitions = tuple(replace(d, body=bodies.get(d, d.body)) for d in scope.definitions)
    return [*_in_dialect(printed, replace(scope, definitions=definitions)), _in_dialect(sides, scope)[0]]


def _in_dialect(sides: tuple[Syntax, ...], scope: Scope) -> list[Spelling]:
    if not scope.dialect.gathered_facts:
        return _by_habits(sides, scope)
    likeliest, *others = loose_forms(sides, scope)
    return [*_by_habits(likeliest, scope), *(_by_habits(other, scope)[0] for other in others)]


def _by_habits(sides: tuple[Syntax, ...], scope: Scope) -> list[Spelling]:
    sides = tuple(map(_with_sample_indices, sides)) if _has_bare_sums(sides) else sides
    written = Spelling(sides, scope)
    formulas = (*sides, *(definition.body for definition in scope.reach(*sides)))
    scripts = [node for node in s.descend(*formulas) if isinstance(node, s.Script)]
    if any(script.primes == 1 for script in scripts) and _primes_transpose(formulas, scope):
        names = _primed_names(formulas, scope)
        transposed = _respelled(written, lambda node: _without_prime(node, names))
        may_differentiate = any(script.primes and isinstance(script.base, s.Group) for script in scripts)
        return [transposed, written] if may_differentiate else [transposed]
    if any(script.primes == 1 for script in scripts) and _primes_may_transpose(formulas, scope):
        names = _primed_names(formulas, scope)
        return [_respelled(written, lambda node: _without_prime(node, names)), written]
    mark = next((script.upper for script in scripts if script.upper in _MARKS), None)
    if mark and _may_transpose(mark, bearing_on(sides, scope)[0], scope):
        transposed = _respelled(written, lambda node: replace(node, upper=_TRANSPOSE) if node.upper == mark else node)
        return [transposed, written] if _is_likely_to_transpose(mark, formulas, scope) else [written, transposed]
    return [written]


def _has_bare_sums(sides: tuple[Syntax, ...]) -> bool:
    r"""Whether sums are written with no index anywhere, as in \sum xy - n \bar x \bar y."""
    nodes = list(s.descend(*sides))
    return _SUM in nodes and not any(isinstance(node, s.Script) and node.lower for node in nodes)


def _with_sample_indices(side: Syntax) -> Syntax:
    def indexed(node: Syntax) -> Syntax:
        if isinstance(node, s.Script) and isinstance(node.base, s.Script):
            return replace(node, base=node.base.base, lower=node.base.lower) if not node.base.upper else node
        is_sampled = isinstance(node, s.Letter) and node.text in habits.SAMPLED and r"\bar" not in node.accents
        return s.Script(node, s.Letter("i")) if is_sampled else node

    def in_sums(node: Syntax) -> Syntax:
        if not isinstance(node, s.Run) or _SUM not in node.items:
            return node
        start = node.items.index(_SUM)
        return replace(node, items=(*node.items[:start], *(s.rewrite(item, indexed) for item in node.items[start:])))

    return s.rewrite(side, in_sums)


def _respelled(written: Spelling, change: Callable[[s.Script], Syntax]) -> Spelling:
    def respell(node: Syntax) -> Syntax:
        return s.rewrite(node, lambda part: change(part) if isinstance(part, s.Script) else part)

    scope = written.scope
    reached, conditions = scope.reach(*bearing_on(written.sides, scope)[0]), list(scope.conditions)
    definitions = []
    for definition in scope.definitions:
        if definition not in reached:
            definitions.append(definition)
        elif respell(definition.head) == definition.head:
            definitions.append(replace(definition, body=respell(definition.body)))
        else:  # A' = A
            conditions.append(s.Related((definition.head, definition.body), ("", "=")))
    conditions = [replace(condition, items=tuple(map(respell, condition.items))) for condition in conditions]
    scope = replace(scope, definitions=tuple(definitions), conditions=tuple(conditions))
    return Spelling(tuple(map(respell, written.sides)), scope)


def _neighbours(formulas: tuple[Syntax, ...]) -> list[tuple[s.Script, s.Script]]:
    runs = (node for node in s.descend(*formulas) if isinstance(node, s.Run))
    return [
        (s.scripted(first), s.scripted(second))
        for run in runs
        for (first, second), sign in zip(pairwise(run.items), run.signs[1:], strict=True)
        if not sign
    ]


def _is_array(node: Syntax, scope: Scope) -> bool:
    """Whether a letter, or one in a bracket, is bold, a capital, or declared with a shape."""
    base = s.base_of(node)
    if isinstance(base, s.Group):
        return base.opener in BRACKETS and any(_is_array(name.syntax, scope) for name in names_in(base.body))
    if not isinstance(base, s.Letter):
        return False
    name = Name(base)
    is_capital = name.is_capital and not name.font and base.text not in habits.CAPITAL_NUMBERS
    return name.is_bold or is_capital or any(d.name.stem == base and d.shape for d in scope.declarations)


def _primes_transpose(formulas: tuple[Syntax, ...], scope: Scope) -> bool:
    """Whether some prime stands as in X'X, x'Ax, xx' or (AB)', where it is unlikely to be anything else."""
    names = _primed_names(formulas, scope)
    for first, second in _neighbours(formulas):
        is_marked = [_without_prime(script, names) != script for script in (first, second)]
        if isinstance(second.base, s.Group):
            is_argument = any(isinstance(node, s.Listing | s.Related) for node in s.descend(second.base))
            if is_marked[0] and _is_array(second, scope) and not is_argument:
                return True
        elif _is_array(second, scope) and (is_marked[0] or (is_marked[1] and _is_array(first, scope))):
            return True
    primed = (node for node in s.descend(*formulas) if isinstance(node, s.Script) and node.primes == 1)
    matrices = {d.name.stem for d in scope.declarations if len(d.shape) == 2} - names
    return any(
        node.base in matrices or (isinstance(node.base, s.Group) and _is_product_of_arrays(node.base.body, scope))
        for node in primed
    )


def _primes_may_transpose(formulas: tuple[Syntax, ...], scope: Scope) -> bool:
    """Whether each primed letter stands before a plain one, and is also used plain, as in a'x = x'a."""
    names, nodes = _primed_names(formulas, scope), list(s.descend(*formulas))
    primed = [node for node in nodes if isinstance(node, s.Script) and _without_prime(node, names) != node]
    leading = [
        first for first, second in _neighbours(formulas) if isinstance(second.base, s.Letter) and first in primed
    ]
    bases = [node.base for node in primed]
    are_vectors = all(isinstance(base, s.Letter) and base.text in (*habits.VECTORS, "e") for base in bases)
    has_plain = any(nodes.count(base) > bases.count(base) for base in bases)
    return are_vectors and has_plain and len(leading) == len(primed) and not _is_product_rule(formulas, primed)


def _is_product_rule(formulas: tuple[Syntax, ...], primed: list[s.Script]) -> bool:
    """u'v + v'u."""
    sums = (node.items for node in s.descend(*formulas) if isinstance(node, s.Terms))
    return any(sum(s.factors(term)[0] in primed for term in terms) > 1 for terms in sums)


def _is_product_of_arrays(node: Syntax, scope: Scope) -> bool:
    items = node.items if isinstance(node, s.Terms) else (node,)
    letters = ([factor for factor in s.factors(item) if isinstance(s.base_of(factor), s.Letter)] for item in items)
    is_call = any(isinstance(part, s.Group) for part in s.descend(node))
    return not is_call and any(len(own) > 1 and _is_array(own[0], scope) for own in letters)


def _primed_names(formulas: tuple[Syntax, ...], scope: Scope) -> set[Syntax]:
    """The letters whose primed form is a name of its own: it is declared, defined, summed over or a subscript."""
    nodes = [node for node in s.descend(*formulas) if isinstance(node, s.Script)]
    own = [name for node in nodes if is_binder(node) for name in bound_by(node)]
    own += [part for node in nodes if node.lower for part in s.descend(node.lower)]
    own += [declaration.name.syntax for declaration in scope.declarations]
    own += [
        d.name.syntax for d in scope.definitions if d.name.root not in s.stems(d.body) and not _is_array(d.body, scope)
    ]
    functions: set[Syntax] = {d.name.stem for d in scope.definitions if d.arguments}
    functions |= {first.base for first, second in _neighbours(formulas) if _is_call(first, second)}
    return {node.base for node in own if isinstance(node, s.Script) and node.primes} | functions


def _is_call(first: s.Script, second: s.Script) -> bool:
    is_usual = isinstance(first.base, s.Letter) and first.base.text in habits.FUNCTIONS and not first.base.font
    return isinstance(second.base, s.Group) and (is_usual or name_of(second.base.body) is not None)


def _without_prime(script: s.Script, names: set[Syntax]) -> Syntax:
    if script.primes != 1 or script.base in names or isinstance(script.base, s.Word):
        return script
    plain = replace(script, primes=0)
    if plain.upper is None:
        return replace(plain, upper=_TRANSPOSE)
    return replace(script, base=plain, lower=None, upper=_TRANSPOSE, primes=0)


def _may_transpose(mark: Syntax, formulas: tuple[Syntax, ...], scope: Scope) -> bool:
    """Whether the mark is nothing but a whole superscript, on what may be vectors and matrices."""
    nodes = list(s.descend(*formulas))
    marked = [node for node in nodes if isinstance(node, s.Script) and node.upper == mark]
    is_known = scope.reach(mark) or any(d.name.syntax == mark for d in scope.declarations)
    if is_known or nodes.count(mark) > len(marked):
        return False
    in_products = {first for first, _ in _neighbours(formulas)}
    return all(
        _is_array(node, scope)
        or (node in in_products and isinstance(node.base, s.Letter) and node.base.text in habits.VECTORS)
        or any(first.base == node.base and second == node for first, second in _neighbours(formulas))
        for node in marked
    )


def _is_likely_to_transpose(mark: Syntax, formulas: tuple[Syntax, ...], scope: Scope) -> bool:
    """It is in (AB)^t, x^t A x and A^t A, but P^t is likelier a power, and w^t an iterate."""
    for node in s.descend(*formulas):
        for at, item in enumerate(s.factors(node)):
            if isinstance(item, s.Script) and item.upper == mark:
                others = [s.base_of(other) for place, other in enumerate(s.factors(node)) if place != at]
                if item.base in others or (isinstance(item.base, s.Group) and len(s.stems(item.base)) > 1):
                    return True
    marked = {node.base for node in s.descend(*formulas) if isinstance(node, s.Script) and node.upper == mark}
    has_inverse = any(s.scripted(node).upper == _MINUS_ONE for node in s.descend(*formulas))  # as in S D^t S^{-1}
    if sum(map(_is_capital, marked)) > 1 and not has_inverse and not scope.dialect.loose_letters:
        return True
    return any(a.upper == mark and not _is_capital(a.base) and _is_capital(b.base) for a, b in _neighbours(formulas))


def _is_capital(node: Syntax) -> bool:
    return isinstance(node, s.Letter) and Name(node).is_capital
