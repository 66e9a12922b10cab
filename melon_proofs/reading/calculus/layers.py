"""The layers of a network: z^{l+1} = W^{l+1} f(z^l) defines one layer by the last, and l is no exponent."""

from dataclasses import replace
from functools import partial

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, is_offset, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.calculus.leibniz import derivatives_in
from melon_proofs.reading.calculus.rephrasing import rewritten
from melon_proofs.reading.scope import Definition, Scope, names_in

_LAYERS = frozenset(["l", "L", r"\ell"])


def with_layers_named(left: Syntax, right: Syntax, scope: Scope) -> tuple[Syntax, Syntax, Scope]:
    if scope.dialect.gathered_facts:
        formulas = (left, right, *(definition.body for definition in scope.reach(left, right)))
    else:
        formulas = (left, right, *scope.conditions, *(definition.body for definition in scope.definitions))
    pairs = list(derivatives_in(*formulas))
    uppers = [by.name.upper for by, _ in pairs if by.name and by.name.upper and is_offset(by.name.upper)]
    if (letters := s.stems(*uppers) & _LAYERS) and not scope.dialect.loose_letters:
        bracketed = partial(rewritten, rule=partial(_bracketed, letters))
        facts = [s.Related((d.head, d.body), ("", "=")) for d in scope.definitions] + list(scope.conditions)
        declared = [replace(d, name=name_of(bracketed(d.name.syntax)) or d.name) for d in scope.declarations]
        scope = replace(scope, definitions=(), conditions=(), declarations=tuple(declared))
        for fact in facts:
            scope = scope.assuming(replace(fact, items=tuple(map(bracketed, fact.items))))
        return with_layers_named(bracketed(left), bracketed(right), scope)
    wanted = {by.quantity for by, _ in pairs} | {body for _, body in pairs}
    for condition in scope.conditions if pairs else ():
        name = name_of(condition.items[0], any_upper=True)
        if name is None or condition.signs != ("", "=") or name.syntax not in wanted:
            continue
        if any(isinstance(slot, s.Terms) for slot in name.slots) and name not in names_in(condition.items[1]):
            kept = tuple(other for other in scope.conditions if other != condition)
            scope = replace(scope, conditions=kept).defining(Definition(name, None, condition.items[1]))
        elif _is_next_step(name, condition.items[1], wanted, scope):
            # As a sum of one term, the t of h_t is no placeholder, so that h_{t-1} is not defined in turn.
            step = replace(name, lower=s.Terms((name.lower or s.NOTHING,), ("",)))
            left, right = (rewritten(x, partial(_renamed, name, step)) for x in (left, right))
            kept = tuple(other for other in scope.conditions if other != condition)
            scope = replace(scope, conditions=kept).defining(Definition(step, None, condition.items[1]))
    return left, right, scope


def _is_next_step(name: Name, body: Syntax, wanted: set[Syntax], scope: Scope) -> bool:
    """Whether h_t is given by an h_{t-1} that the step differentiates by, and no definition speaks of h."""
    earlier = [used for used in names_in(body) if used.family == name.family]
    is_recurrence = isinstance(name.lower, s.Letter) and bool(earlier) and name not in earlier
    is_alone = name.root not in s.stems(*(definition.body for definition in scope.definitions))
    return is_recurrence and is_alone and all(used.syntax in wanted for used in earlier)


def _renamed(old: Name, new: Name, node: Syntax) -> Syntax:
    if isinstance(node, s.Script) and (node.base, node.lower) == (old.stem, old.lower):
        return replace(node, lower=new.lower)
    return node


def _bracketed(letters: set[str], node: Syntax) -> Syntax:
    match node:
        case s.Script(s.Letter(), upper=upper) if upper and is_offset(upper) and s.stems(upper) & letters:
            return replace(node, upper=s.Group("(", ")", upper))
    return node
