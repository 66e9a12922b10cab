"""Two sources that are not independent: their covariance is one more unknown, which settles products of two."""

from itertools import combinations

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws.continuous import NORMAL
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.terms import Term, applied, term, total
from melon_proofs.formula.walk import unknown_names
from melon_proofs.latex import syntax as s
from melon_proofs.reading.chance.named import independence
from melon_proofs.reading.chance.named.draws import Draw, NoClosedForm
from melon_proofs.reading.chance.named.expansion import Expansion, Kernel, Product
from melon_proofs.reading.chance.named.means import mean
from melon_proofs.reading.context import Context
from melon_proofs.reasons.chance import Chance

_LINEAR = [Kernel(power=1)]


def with_weight(cx: Context, source: str, part: Product) -> Term | None:
    """The covariance of a source with what multiplies it, if both are linear."""
    known = cx.attempt.chance.sources
    others = [name for name in unknown_names(part.weight.tree) if name in known]
    if not _is_linear(cx, source, part) or len(others) < len(independence.random_names(cx, part.weight.tree)):
        return None
    terms = []
    for other in others:
        for piece in Expansion(cx, other).of(part.weight.tree):
            if piece.is_constant:
                continue
            if not _is_linear(cx, other, piece) or independence.random_names(cx, piece.weight.tree):
                return None
            terms.append(piece.weight * _between(cx, source, other))
    return total(terms)


def _is_linear(cx: Context, source: str, part: Product) -> bool:
    is_plain = all(x == t.Variable(source) and is_scalar(x) for x in part.kernels) and not (part.loops or part.across)
    own = cx.attempt.chance.sources[source]
    is_root = not independence.ancestors(cx, own.name) & {other.name for other in cx.attempt.chance.sources.values()}
    return is_plain and is_root and not own.is_local and list(part.kernels.values()) == _LINEAR


def _between(cx: Context, first: str, second: str) -> Term:
    if first == second:
        draw = cx.attempt.chance.sources[first].draw(cx, ())
        return mean(cx, draw, Kernel(power=2)) - mean(cx, draw, Kernel(power=1)) ** 2
    try:
        independence.check(cx, first, [cx.attempt.chance.sources[second].name])
    except NoClosedForm:
        cx.attempt.chance.correlated.update((first, second))
        return Term(t.Variable(r"\mathrm{{Cov}}[{},{}]".format(*sorted((first, second)))))
    return term(0)


def settle(cx: Context) -> None:
    """Covariances make a positive semidefinite matrix. Unknown and normal laws can have any such matrix."""
    state = cx.attempt.chance
    names = sorted(state.correlated)
    for first, second in combinations(names, 2):
        draws = [state.sources[name].draw(cx, ()) for name in (first, second)]
        laws = [draw.law for draw in draws if isinstance(draw, Draw)]
        is_spoken_of = any({first, second} <= set(map(s.spell, s.descend(x))) for x in cx.survey.conditions)
        has_list = len(laws) + len({first, second} & state.unknown_laws.keys()) < 2
        if has_list or any(law is not NORMAL for law in laws) or (laws and not is_spoken_of):
            cx.doubt(Chance.JOINT_LAW_UNKNOWN(first=first, second=second))
        cx.require(_between(cx, first, second) ** 2 <= _between(cx, first, first) * _between(cx, second, second))
    for three in combinations(names, 3):
        matrix = t.Matrix(tuple(tuple(_between(cx, row, column).tree for column in three) for row in three))
        cx.require(applied("det", matrix) >= 0)
    if len(names) > 3:  # larger minors are not looked at
        cx.doubt(Chance.JOINT_LAW_UNKNOWN(first=names[0], second=", ".join(names[1:])))
