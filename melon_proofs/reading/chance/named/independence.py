"""Whether a source is independent of what it is multiplied by. Nothing is taken to be unless it is said."""

from collections.abc import Collection

from melon_proofs.formula import tree as t
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.latex.vocabulary import GREEK
from melon_proofs.reading.chance import facts
from melon_proofs.reading.chance.named.draws import NoClosedForm
from melon_proofs.reading.context import Context
from melon_proofs.reasons.chance import Chance

_MOST_TERMS = 64  # that are told apart


def ancestors(cx: Context, name: Name) -> set[Name]:
    """The names that its law depends on, directly or through each other."""
    known = [source for source in cx.attempt.chance.sources.values() if not source.is_local]
    found, waiting = set(), [name]
    while waiting:
        child = waiting.pop()
        for parent in (parent for source in known if source.name == child for parent in source.parents):
            own = next((source.name for source in known if facts.covers(source.name, parent)), parent)
            waiting += [] if own in found else [own]
            found.add(own)
    return found


def companions(cx: Context, expr: t.Expr) -> set[frozenset[Name]]:
    """The random names in each term, were the expression multiplied out. Each term needs only its own."""
    match expr:
        case t.Add(terms):
            return {names for term in terms for names in companions(cx, term)}
        case t.Negate(inner) | t.Notation(meaning=inner) | t.Fold("sum", body=inner, where=None):
            return companions(cx, inner)
        case t.Multiply(left, right):
            mine, theirs = companions(cx, left), companions(cx, right)
            if len(mine) * len(theirs) <= _MOST_TERMS:
                return {first | second for first in mine for second in theirs}
    return {random_names(cx, expr)}


def random_names(cx: Context, *trees: t.Node) -> frozenset[Name]:
    state, outcome = cx.attempt.chance, set(cx.outcome or ())
    variables = [node for node in walk(*trees) if isinstance(node, t.Variable)]
    sources = (state.sources[x.name] for x in variables if x.name in state.sources)
    others = (state.on_outcomes[x.name] for x in variables if x.name in state.on_outcomes and outcome & {*x.indices})
    return frozenset([*(source.name for source in sources if not source.is_local), *others])


def check(cx: Context, source: str, names: Collection[Name]) -> None:
    """Raises NoClosedForm unless one fact makes the source independent of all these, given its own parameters."""
    state = cx.attempt.chance
    own = state.sources[source]
    known = ancestors(cx, own.name)
    others = set(names) - known - {own.name}
    if own.is_local or not others:
        return
    random = {other.name for other in state.sources.values()} | set(state.on_outcomes.values())
    for group in facts.independences(cx.scope):
        blocks = [block for block in group.blocks if not any(facts.covers(x, own.name) for x in block)]
        is_apart = all(any(facts.covers(x, other) for block in blocks for x in block) for other in others)
        given = {name for name in group.given if name in random or not _may_be_parameter(cx, name)}
        if len(blocks) < len(group.blocks) and is_apart and given == known & random:
            state.used_independence.add(group)
            return
    listed = ", ".join(sorted(name.spelled for name in others))
    raise NoClosedForm(Chance.JOINT_LAW_UNKNOWN(first=own.name.spelled, second=listed))


def _may_be_parameter(cx: Context, name: Name) -> bool:
    """What is independent given theta is independent. What is so given another variable need not be."""
    laws = facts.stated(cx.scope)
    return name.root in GREEK or any(name.root in s.stems(law.law, *law.given) for law in laws)
