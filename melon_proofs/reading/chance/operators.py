"""How expectations, variances, entropies and divergences are spelled, and how far each reaches."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, applications, constant, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance import facts
from melon_proofs.reading.chance.named.spelling import spelled_law
from melon_proofs.reading.context import Context
from melon_proofs.reading.habits import RANDOM_VARIABLES
from melon_proofs.reading.names import definitions
from melon_proofs.reading.runs import bracket_at, part


class Operator(Enum):
    MEAN = auto()
    COVARIANCE = auto()  # of one argument, the variance
    DEVIATION = auto()
    CORRELATION = auto()
    ENTROPY = auto()  # of two distributions, the cross-entropy
    INFORMATION = auto()
    DIVERGENCE = auto()


AVERAGES = (Operator.MEAN, Operator.COVARIANCE, Operator.DEVIATION, Operator.CORRELATION)
WORDS = {
    **dict.fromkeys(("var", "cov"), Operator.COVARIANCE),
    **dict.fromkeys(("sd", "std", "se"), Operator.DEVIATION),
    **dict.fromkeys(("corr", "cor"), Operator.CORRELATION),
    **dict.fromkeys(("kl", "dkl"), Operator.DIVERGENCE),
    "mi": Operator.INFORMATION,
    "ce": Operator.ENTROPY,
}
_MEANS = ("E", "Var", "var", "Cov", "cov")
_AFTER_S = (s.Letter("D"), s.Letter("E"))  # SD and SE in loose letters
_LETTERS = frozenset([*"EVDHhIS", r"\sigma", r"\rho"])


@dataclass(frozen=True)
class Use:
    operator: Operator
    head: s.Script
    argument: Syntax
    end: int = 0  # where the next factor starts
    bracket: Syntax = s.NOTHING  # whose scripts apply to the value


def uses(cx: Context) -> list[Use]:
    """All that the problem has."""
    state = cx.attempt.chance
    if state.uses is None:
        state.uses = [use for node in s.descend(*cx.survey.formulas) for use in _uses_in(cx, node)]
    return state.uses


def _uses_in(cx: Context, node: Syntax) -> list[Use]:
    found = [use_at(cx, node, at) for at in range(len(node.items))] if isinstance(node, s.Run) else [in_angles(node)]
    return [use for use in found if use]


def in_angles(node: Syntax) -> Use | None:
    r"""\langle f \rangle_{q(z)}, as physicists write an expectation."""
    group = node.base if isinstance(node, s.Script) else node
    if not isinstance(group, s.Group) or group.opener != r"\langle" or isinstance(group.body, s.Listing):
        return None
    script = s.scripted(node)
    head = s.Script(s.Letter("E", "bb"), script.lower)
    return Use(Operator.MEAN, head, group.body, bracket=replace(script, lower=None))


def use_at(cx: Context, run: s.Run, at: int) -> Use | None:
    stem = item.base if isinstance(item := run.items[at], s.Script) else item
    if not (isinstance(stem, s.Word) or (isinstance(stem, s.Letter) and stem.text in _LETTERS)):
        return None
    head = s.scripted(item)
    if stem.accents or head.primes or at + 1 == len(run.items):
        return None
    if stem.text == "E":
        if at and run.items[at - 1] == s.Letter("S") and use_at(cx, run, at - 1):
            return None
        return _mean(cx, run, at)
    if item == s.Letter("S") and run.items[at + 1] in _AFTER_S and (group := bracket_at(run, at + 2)):
        word = s.Word("S" + s.spell(run.items[at + 1]))
        return Use(Operator.DEVIATION, s.Script(word), group.body, at + 3, run.items[at + 2])
    group = bracket_at(run, at + 1)
    if run.items[at] == s.Letter("D") and _is_bare_variance(cx, run.items[at + 1]):
        return Use(Operator.COVARIANCE, head, run.items[at + 1], at + 2)
    operator = group and _operator(cx, head, group)
    if not group or not operator or (group.opener == "(" and definitions.find(cx, Name(stem, head.lower), group.body)):
        return None
    return Use(operator, head, group.body, at + 2, run.items[at + 1])


def _operator(cx: Context, head: s.Script, group: s.Group) -> Operator | None:
    stem, argument, items = head.base, group.body, s.listed(group.body)
    if isinstance(stem, s.Word):
        return WORDS.get(stem.text.lower())
    if not isinstance(stem, s.Letter) or s.spell(stem) in cx.bindings:
        return None
    is_divergence = spells_kl(head.lower or head.upper or s.NOTHING)
    if stem.text == "D" and (is_divergence or (head.lower is None and r"\|" in s.separators(argument))):
        return Operator.DIVERGENCE
    if stem.text in "VD" and stem.font == "bb":
        return Operator.COVARIANCE
    name = Name(stem)
    is_number = name in cx.survey.bare and not (stem.text == "D" and _is_bare_variance(cx, s.Letter("X")))
    if head.lower or stem.font in ("bold", "arrow") or is_number or cx.scope.declaration_of(name):
        return None
    if head.upper and constant(head.upper) == -1:  # V^{-1} (Y - X B) is a product
        return None
    are_variables = all(_is_variable(cx, item) for item in items)
    match stem.text:
        case "V" | "D" if _looks_random(cx, argument) and not s.is_comma_list(argument):
            return Operator.COVARIANCE if _has_moments(cx) or _is_repeated(cx, stem) or _has_law(cx, argument) else None
        case r"\sigma" if _looks_random(cx, argument) and len(items) == 1:
            return Operator.DEVIATION if _has_moments(cx) or _may_be_deviation(cx) else None
        case r"\rho" if _looks_random(cx, argument) and len(items) == 2:
            return Operator.CORRELATION
        case "I" if are_variables and len(items) > 1:
            return Operator.INFORMATION
        case "H" | "h" if all(_is_distribution(cx, item, group) for item in items):
            return Operator.ENTROPY
        case "H" | "h" if are_variables and (stem.text == "H" or _has_entropies(cx, name)):
            return None if _is_averaged(cx, head) else Operator.ENTROPY
    return None


def spells_kl(script: Syntax) -> bool:
    return "KL" in "".join(filter(str.isupper, s.spell(script)))


def _is_bare_variance(cx: Context, after: Syntax) -> bool:
    """DX, as it is written beside EX or D(X + Y)."""
    if not isinstance(s.base_of(after), s.Letter) or not _looks_random(cx, s.base_of(after)) or cx.survey.has_matrices:
        return False
    runs = [node.items for node in s.descend(*cx.survey.formulas) if isinstance(node, s.Run)]
    pairs = [pair for items in runs for pair in pairwise(items) if _looks_random(cx, pair[1])]
    has_mean = any(head == s.Letter("E") or (head == s.Letter("D") and isinstance(x, s.Group)) for head, x in pairs)
    return (has_mean or _has_moments(cx) or _has_law(cx, after)) and not cx.scope.reach(s.Letter("D"))


def _may_be_deviation(cx: Context) -> bool:
    """With no variance beside it, the sigma of a capital X may as well be the sigmoid."""
    capitals = {name.root for name in cx.survey.names if name.is_capital}
    if cx.survey.has_matrices or not capitals <= RANDOM_VARIABLES or cx.scope.reach(s.Letter(r"\sigma")):
        return False
    return bool(cx.convention("sigma", ("", r"\sigma \text{ is the standard deviation}")))


def _is_averaged(cx: Context, head: s.Script) -> bool:
    """Whether the head stands inside an expectation, where H(X) and h(X) are mostly any function."""
    calls = applications(*cx.survey.formulas)
    brackets = (
        group for other, group in calls if isinstance(other.base, s.Letter | s.Word) and other.base.text in _MEANS
    )
    return any(head.base in s.descend(group) for group in brackets)


def _is_variable(cx: Context, node: Syntax) -> bool:
    """Whether this may be an argument of an entropy: X, or X = x."""
    name = name_of(node.items[0] if isinstance(node, s.Related) and node.signs[1:] == ("=",) else node)
    return name is not None and name.stem.text in "ABCUVWXYZ" and name.font != "cal" and not cx.scope.reach(name.stem)


def _is_distribution(cx: Context, node: Syntax, bracket: s.Group) -> bool:
    if spelled_law(node):
        return True
    first, *rest = s.factors(node)
    name = name_of(first, any_upper=True)
    is_functional = bracket.opener == "[" and bool(rest)  # h(g(x)) is a composition
    if name is None or name.stem.text not in (*"pqPQ", r"\pi", *"fg" * is_functional) or len(rest) > 1:
        return False
    if rest:
        return isinstance(rest[0], s.Group)
    operands = (x for outer in s.descend(*cx.survey.formulas) if isinstance(outer, s.Terms) for x in outer.items)
    return {node, name.stem}.isdisjoint(operands)  # the p of 1 - p is a number


def _has_entropies(cx: Context, name: Name) -> bool:
    """Whether h is the differential entropy, and not any function."""
    arguments = [group.body for group in cx.survey.calls.get(name, ())]
    has_law = any(_has_law(cx, argument) or spelled_law(argument) for argument in arguments)
    has_bar = any(r"\mid" in s.separators(argument) for argument in arguments)
    return has_law or has_bar or Name(s.Letter("I")) in cx.survey.calls


def _has_law(cx: Context, node: Syntax) -> bool:
    letters = s.stems(node) | {s.spell(replace(x, accents=())) for x in s.descend(node) if isinstance(x, s.Letter)}
    return any(name.root in letters for law in facts.stated(cx.scope) for name in law.names)


def _looks_random(cx: Context, node: Syntax) -> bool:
    return bool(s.stems(node) & RANDOM_VARIABLES) or _has_law(cx, node)


def _has_moments(cx: Context) -> bool:
    """Whether something in the problem is an expectation or a variance beyond doubt."""
    for head, group in applications(*cx.survey.formulas):
        if isinstance(head.base, s.Word) and WORDS.get(head.base.text.lower()) in AVERAGES:
            return True
        if head.base == s.Letter("E") and (group.opener == "[" or s.stems(group) & RANDOM_VARIABLES):
            return True
    return any(name.root == r"\mathbb{E}" for name in cx.survey.names)


def _mean(cx: Context, run: s.Run, at: int) -> Use | None:
    head, group = s.scripted(run.items[at]), bracket_at(run, at + 1)
    if not _is_expectation(cx, head, run.items[at + 1], group):
        return None
    end = _reach(run, at)
    if group is None:
        return Use(Operator.MEAN, head, part(run, at + 1, end), end)
    if len(s.signed_terms(group.body)) > 1 or s.Sign(r"\sum") in map(s.base_of, s.factors(group.body)):
        # E(X - m)^2 is mostly the mean of a square, and E[X - m]^2 the square of a mean.
        goes_on = end > at + 2 and bracket_at(run, at + 2) is not None and group.opener == "("
        if goes_on or s.scripted(run.items[at + 1]).upper:
            end = end if goes_on else at + 2
            if (group.opener == "(") != bool(cx.choose(("mean of the power", run, at))):
                return Use(Operator.MEAN, head, part(run, at + 1, end), end)
    return Use(Operator.MEAN, head, group.body, at + 2, run.items[at + 1])


def _reach(run: s.Run, at: int) -> int:
    """With no bracket, an expectation reaches to the next one, unless that is its operand or follows a function."""
    for place in range(at + 2, len(run.items)):
        before = s.base_of(run.items[place - 1])
        is_next = s.base_of(run.items[place]) == s.base_of(run.items[at])
        if is_next and isinstance(before, s.Letter | s.Group) and before != s.base_of(run.items[at]):
            return place
    return len(run.items)


def _is_expectation(cx: Context, head: s.Script, after: Syntax, group: s.Group | None) -> bool:
    stem = head.base
    if not isinstance(stem, s.Letter) or stem.font not in ("", "bb", "bold"):
        return False
    is_weighted = isinstance(head.lower, s.Related) and r"\sim" in head.lower.signs
    is_weighted |= any(name.base in (s.Letter("p"), s.Letter("q")) for name, _ in applications(head))
    if stem.font == "bb" or is_weighted or (group is not None and group.opener != "("):
        return True
    own = [d for d in cx.scope.definitions if d.name.stem == stem and not _looks_random(cx, d.arguments or s.NOTHING)]
    if own or any(declaration.name.stem == stem for declaration in cx.scope.declarations):
        return False
    is_over_a_law = getattr(head.lower, "font", "") == "cal" or r"\mid" in s.separators(head.lower or s.NOTHING)
    if is_over_a_law and (group is None or isinstance(group.body, s.Terms)):  # E_D(w) may be an error
        return True
    if group is None:
        is_repeated = _is_repeated(cx, stem) or _is_repeated(cx, s.Letter("D"), least=1)
        is_evident = _has_moments(cx) or _has_law(cx, after) or (is_repeated and not cx.survey.has_matrices)
        return not head.lower and is_evident and _looks_random(cx, s.base_of(after))
    if set(s.separators(group.body)[1:2]) - {r"\mid"}:
        return False
    arguments = [x.body for other, x in applications(*cx.survey.sides) if other.base == stem]
    # In E(ax + b) = a E(x) + b, E is applied both to a sum and to one of its letters.
    sums = [x for x in arguments if isinstance(x, s.Terms) and len(x.items) > 1]
    is_linear = any(name_of(x) and s.stems(x) & s.stems(*sums) & {*"xyz", r"\hat{\theta}"} for x in arguments)
    return _looks_random(cx, group) or _has_moments(cx) or is_linear or r"\mid" in s.separators(group.body)


def _is_repeated(cx: Context, letter: Syntax, least: int = 2) -> bool:
    """Whether the letter stands before something random so often."""
    runs = (node.items for node in s.descend(*cx.survey.formulas) if isinstance(node, s.Run))
    return sum(s.base_of(a) == letter and _looks_random(cx, b) for items in runs for a, b in pairwise(items)) >= least
