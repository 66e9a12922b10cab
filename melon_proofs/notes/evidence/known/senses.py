"""A sign or a direction that goes against what the words say the formula is for."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import permutations, takewhile

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.known.matching import differs
from melon_proofs.notes.evidence.known.slips import at_each_place
from melon_proofs.notes.sides import has_chance
from melon_proofs.reading.readings import Step
from melon_proofs.reading.scope import is_binder
from melon_proofs.reasons import Reason
from melon_proofs.reasons.formulas import Formulas
from melon_proofs.reasons.suspects import Suspects

_ONE, _TWO = s.Digits("1"), s.Digits("2")
_GRADIENTS = (s.Sign(r"\nabla"), s.Sign(r"\partial"))
_LOGS = (s.Word("log"), s.Word("ln"))
_DEFINING = ("=", ":=", r"\equiv", r"\leftarrow")
_MARKOV = re.compile("markov.{0,3} inequality|马尔[可科]夫不等式", re.I)
_COVERAGE = re.compile("cover|confidence|置信|覆盖", re.I)
_PLUS, _MINUS = ("", "+"), ("", "-")


@dataclass(frozen=True)
class _Sense:
    title: Reason
    cue: str
    unless: str
    mended: Callable[[Syntax, Syntax], Iterator[Syntax]]  # from the two sides, the right one as it should be
    relations: tuple[str, ...] = _DEFINING


def against_the_words(step: Step, words: str, topic: str) -> Reason | None:
    left, right = step.left.syntax, step.right.syntax
    for sense in (sense for sense in _SENSES if step.relation in sense.relations):
        mended = next(sense.mended(left, right), None) if re.search(sense.cue, f"{topic} {words}", re.I) else None
        said = words if mended and re.search(sense.cue, words, re.I) else f"{topic} {words}"
        if mended and not (sense.unless and re.search(sense.unless, said, re.I)):
            return differs(sense.title, right, mended)
    if step.relation == r"\ge" and _MARKOV.search(f"{topic} {words}") and _is_markov(left, right):
        return Suspects.UNLIKE_KNOWN(formula=Formulas.MARKOV_BOUND(), old=r"\ge", new=r"\le")
    if _covered(step) and _COVERAGE.search(f"{topic} {words}"):
        return Suspects.UNLIKE_KNOWN(formula=Formulas.CONFIDENCE_BOUND(), old=r"\le", new=r"\ge")
    return None


def _is_markov(left: Syntax, right: Syntax) -> bool:
    match s.factors(left), right:
        case (_, s.Group(body=s.Related((_, level), ("", r"\ge" | ">")))), s.Command(r"\frac", (top, bottom)):
            return has_chance(left) and has_chance(top) and bottom == level
    return False


def _stepped(wrong: str, right: str) -> Callable[[Syntax, Syntax], Iterator[Syntax]]:
    """A step along the gradient, whose sign is not hidden in a factor."""

    def mended(left: Syntax, update: Syntax) -> Iterator[Syntax]:
        match update:
            case s.Terms((start, move), ("", sign)) if sign == wrong and s.base_of(start) == s.base_of(left):
                is_plain = not any(isinstance(node, s.Terms) and node.signs[0] == "-" for node in s.descend(move))
                before = list(takewhile(lambda x: not any(y in _GRADIENTS for y in s.descend(x)), s.factors(move)))
                has_error = any(sign == "-" for x in s.descend(*before) for sign, _ in s.signed_terms(x))
                if is_plain and len(before) < len(s.factors(move)) and not has_error:
                    yield replace(update, signs=("", right))

    return mended


def _blend(left: Syntax, right: Syntax) -> Iterator[Syntax]:
    """The weights of z a + (1 + z) b should add up to 1, and so should their squares where they are roots."""
    if not isinstance(right, s.Terms) or right.signs != _PLUS or not name_of(left, any_upper=True):
        return
    for one, other in permutations(right.items):
        for weight in _weights(other):
            match weight:
                case s.Terms((s.Digits("1"), share), ("", "+")) if name_of(share) and share in _weights(one):
                    yield _with(right, weight, replace(weight, signs=_MINUS))
                case s.Terms((s.Digits("1"), share), ("", "-")) if share not in s.descend(one):
                    own = _weights(one)[0] if len(s.factors(one)) == 2 and one is right.items[0] else None
                    if own and _is_same_sort(own, share):
                        yield _with(right, share, own)


def _is_same_sort(one: Syntax, other: Syntax) -> bool:
    """Two members of one family, or two gates of one time step."""
    ours, theirs = name_of(one), name_of(other)
    if not ours or not theirs or not ours.lower or not theirs.lower:
        return False
    return ours.stem == theirs.stem or (ours.lower == theirs.lower and ours.is_capital == theirs.is_capital)


def _carried(left: Syntax, right: Syntax) -> Iterator[Syntax]:
    """A running average carries its own last value, not that of another."""
    match list(map(s.factors, s.parts(right))) if isinstance(right, s.Terms) else []:
        case [(weight, old), (s.Group(body=s.Terms((s.Digits("1"), share), ("", "-"))), new, *_)] if weight == share:
            own, other = s.base_of(left), s.base_of(old)
            moments = {getattr(letter, "text", "") for letter in (own, other)}
            is_of_gradient = getattr(s.base_of(new), "text", "") in ("g", r"\nabla")
            if is_of_gradient and len(moments) == 2 and moments <= set("mvsr") and own not in s.descend(right):
                yield _with(right, other, own)


def _weights(term: Syntax) -> list[Syntax]:
    """The factors of a product of two, out of their brackets and roots, or the numerator of a fraction."""
    if isinstance(term, s.Command) and term.name == r"\frac":
        return [term.arguments[0]]
    factors = s.factors(term) if len(s.factors(term)) > 1 else ()
    return [s.parts(x)[0] if getattr(x, "name", "") == r"\sqrt" else s.unbracketed(x) for x in factors]


def _with(formula: Syntax, old: Syntax, new: Syntax) -> Syntax:
    return next(at_each_place(formula, lambda node: iter([new] if node is old else [])))


def _residual(left: Syntax, right: Syntax) -> Iterator[Syntax]:
    """A value and its estimate are added, under a sum and in a square or between bars."""
    nodes = list(s.descend(left, right))
    if s.Sign(r"\sum") not in nodes:
        return
    for node in s.descend(right):
        group = node.base if isinstance(node, s.Script) and node.upper == _TWO else None
        group = node if getattr(node, "opener", "") in ("|", r"\|") else group
        inner = group.body if isinstance(group, s.Group) else None
        inner = s.parts(inner)[0] if inner and getattr(inner, "name", "") == r"\frac" else inner
        if not isinstance(inner, s.Terms) or inner.signs != _PLUS:
            continue
        orders = list(permutations(inner.items))
        is_meant = any(s.Terms(order, _MINUS) in nodes for order in orders)  # the difference stands beside it
        if not is_meant and any(_estimates(*order) for order in orders):
            yield _with(right, inner, replace(inner, signs=_MINUS))


def _estimates(estimate: Syntax, value: Syntax) -> bool:
    r"""As \hat y, \bar y and f(x) do y, and as \mu does x."""
    head, letter = s.base_of(s.factors(estimate)[0]), s.base_of(value)
    if not isinstance(head, s.Letter) or not isinstance(letter, s.Letter) or letter.accents or not name_of(value):
        return False
    if not name_of(estimate):
        return letter.text == "y" and head.text in "fh" and len(s.factors(estimate)) == 2
    is_marked = head.text == letter.text and head.accents in ((r"\hat",), (r"\bar",))
    return is_marked or (head.text, letter.text) == (r"\mu", "x")


def _optimum(wrong: str, right: str, is_aim: Callable[[list[Syntax]], bool]) -> Callable[..., Iterator[Syntax]]:
    """`is_aim` is asked about the factors after the operator, without the sums and means in front."""

    def mended(_: Syntax, formula: Syntax) -> Iterator[Syntax]:
        operator, *rest = s.factors(formula)
        aim = [x for x in rest if not is_binder(x) and not (getattr(x, "name", "") and s.parts(x)[0] == _ONE)]
        if s.base_of(operator) == s.Word(wrong) and aim and is_aim(aim):
            yield _with(formula, s.base_of(operator), s.Word(right))

    return mended


def _is_gap(factors: list[Syntax]) -> bool:
    match list(map(s.scripted, factors)):
        case [s.Script(s.Group(opener, _, s.Terms(signs=("", "-"))), upper=upper)]:
            return upper == _TWO or (opener == r"\|" and upper is None)
    return False


def _is_likelihood(factors: list[Syntax]) -> bool:
    rest = factors[1:] if s.base_of(factors[0]) in _LOGS else factors
    return len(rest) == 2 and s.base_of(rest[0]) in (s.Letter("p"), s.Letter("P")) and isinstance(rest[1], s.Group)


def _greedy(_: Syntax, right: Syntax) -> Iterator[Syntax]:
    """A reward, and the least value over the next action."""
    for node in s.descend(right) if {"r", "R"} & s.stems(right) else ():
        match node:
            case s.Run((s.Letter(r"\gamma"), s.Script(s.Word("min") as least, action), value, _)) if action:
                if s.stems(action) == {"a"} and getattr(s.base_of(value), "text", "") in ("Q", "q"):
                    yield _with(right, least, s.Word("max"))


def _central(left: Syntax, right: Syntax) -> Iterator[Syntax]:
    """A step to each side is two steps."""
    match right:
        case s.Command(r"\frac", (s.Terms((s.Run((f, ahead)), s.Run((g, behind))), ("", "-")) as top, step)) if f == g:
            ahead, behind = s.unbracketed(ahead), s.unbracketed(behind)
            is_slope = s.scripted(s.factors(left)[0]).primes == 1 or getattr(left, "name", "") == r"\frac"
            ends = [s.Terms((*s.parts(ahead)[:1], step), signs) for signs in (_PLUS, _MINUS)]
            if is_slope and name_of(step) and ends == [ahead, behind]:
                yield replace(right, arguments=(top, s.run_of([_TWO, step])))


def _slack(left: Syntax, right: Syntax) -> Iterator[Syntax]:
    match right:
        case s.Terms((s.Digits("1"), slack), ("", "+")) if s.base_of(slack) == s.Letter(r"\xi") and "y" in s.stems(
            left
        ):
            yield replace(right, signs=_MINUS)


def _conditional(left: Syntax, right: Syntax) -> Iterator[Syntax]:
    """H(Y|X) has the logarithm of p(y|x)."""
    match [*s.factors(left), *s.factors(s.signed_terms(right)[0][1])[-3:]]:
        case [s.Letter("H"), s.Group(body=s.Listing() as named), log, _, s.Group(body=s.Listing() as pair)]:
            ours, theirs = ([s.spell(s.base_of(x)).lower() for x in both.items] for both in (named, pair))
            is_turned = named.signs == pair.signs == ("", r"\mid") and ours == theirs[::-1] != theirs
            if is_turned and s.base_of(log) in _LOGS and len(s.signed_terms(right)) == 1:
                yield _with(right, pair, replace(pair, items=pair.items[::-1]))


def _covered(step: Step) -> bool:
    """The chance of lying in a set is at most 1 - alpha."""
    match s.factors(step.left.syntax), step.right.syntax:
        case (_, s.Group(body=s.Related(signs=("", r"\in")))), s.Terms((s.Digits("1"), s.Letter(level)), ("", "-")):
            return step.relation == r"\le" and has_chance(step.left.syntax) and level in (r"\alpha", r"\delta")
    return False


_SENSES = (
    _Sense(
        Formulas.MOVING_AVERAGE(), r"\badam|rmsprop|moment|moving average|动量|[移滑]动平均", "nesterov|nadam|lion",
        _carried,
    ),
    _Sense(
        Formulas.DESCENT_STEP(), "gradient descent|梯度下降",
        "ascent|maximi|likelihood|negative|reward|上升|最大|似然|负", _stepped("+", "-"),
    ),
    _Sense(
        Formulas.ASCENT_STEP(), "gradient ascent|梯度上升", "descent|minimi|negative|loss|cost|下降|最小|负|损失|代价",
        _stepped("-", "+"),
    ),
    _Sense(
        Formulas.BLEND(),
        r"interpolat|convex combination|(moving|weighted|leaky|running) average|soft.update|smoothing|mixup"
        r"|\bGRU|\bgate|diffusion|插值|凸组合|门控|[移滑]动平均|加权平均|软更新|平滑|更新门|扩散",
        "extrapolat|nesterov|guidance|外推", _blend,
    ),
    _Sense(
        Formulas.RESIDUAL(),
        r"error|\bloss|residual|distance|least.squares|k.means|误差|损失|残差|距离|最小二乘|均值聚类",
        "symmetric|smape|dice|对称", _residual,
    ),
    _Sense(
        Formulas.LEAST_ERROR(), "nearest|closest|minimi|least.squares|最近|最小|尽[量可]能?小",
        "f[au]rthest|maximi|largest|worst|next|最远|最大|下一", _optimum("argmax", "argmin", _is_gap),
    ),
    _Sense(
        Formulas.MAXIMUM_LIKELIHOOD(), r"maximum.likelihood|\bMLE\b|[最极]大似然", "negative|minimi|负|最小",
        _optimum("argmin", "argmax", _is_likelihood),
    ),
    _Sense(Formulas.Q_TARGET(), r"\bDQN|q.learning|Q ?学习", "cost|opponent|minimax|pessimis|代价|成本|对手", _greedy),
    _Sense(
        Formulas.CENTRAL_DIFFERENCE(), "(central|cent[e]?red|symmetric|finite).difference|numerical|差分|数值",
        "", _central, ("=", r"\approx"),
    ),
    _Sense(Formulas.SOFT_MARGIN(), "", "", _slack, (r"\ge",)),  # its letters name it
    _Sense(Formulas.CONDITIONAL_ENTROPY(), "entropy|熵", "", _conditional),
)  # fmt: skip
