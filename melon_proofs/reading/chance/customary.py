"""Names that a problem about chance may use without defining them, such as the sample mean and Phi."""

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws.continuous import beta_function, standard_normal_cdf
from melon_proofs.formula.terms import Term, applied, exp
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of, script_items
from melon_proofs.latex.syntax import Syntax
from melon_proofs.latex.vocabulary import GREEK
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.chance import events, expectation, facts, outcomes, randomness
from melon_proofs.reading.chance.named.spelling import law_at
from melon_proofs.reading.chance.named.stated import stated_of
from melon_proofs.reading.chance.operators import Operator, Use
from melon_proofs.reading.context import Context
from melon_proofs.reasons.chance import Chance
from melon_proofs.reasons.parts import Part

_MOMENTS: dict[tuple[str, int], tuple[Operator, Syntax]] = {
    (r"\mu", 1): (Operator.MEAN, s.Letter("E", "bb")),
    (r"\sigma", 1): (Operator.DEVIATION, s.Word("SD")),
    (r"\sigma", 2): (Operator.COVARIANCE, s.Word("Cov")),
    (r"\rho", 2): (Operator.CORRELATION, s.Word("Corr")),
}


def value(cx: Context, name: Name) -> Expr | None:
    r"""1_A, \mu_X, \sigma_X, \rho_{XY} and \bar X."""
    if _is_marked(name):
        return None
    if name.stem.accents == (r"\bar",):
        return _read_mean(cx, name)
    if name.stem.text in ("1", "I") and name.lower and name_of(name.lower) in randomness.named_events(cx):
        return t.Indicator(events.condition(cx, name.lower))
    items = script_items(name.lower) or _only_variable(cx, name)
    if (name.root, len(items)) not in _MOMENTS or _is_spoken_of(cx, name):
        return None
    letters = [name_of(item) for item in items]
    if not all(
        x and (x.is_capital or not name.lower) and (x in randomness.random_letters(cx) or stated_of(cx, x))
        for x in letters
    ):
        return None
    operator, head = _MOMENTS[name.root, len(items)]
    argument = s.Listing(items, ("", ",")) if len(items) > 1 else items[0]
    cx.assume(f"{name.spelled} = {s.spell(head)}({s.spell(argument)})")
    return expectation.moment(cx, Use(operator, s.Script(head), argument))


def _is_marked(name: Name) -> bool:
    r"""Whether a mark makes it another thing than the customary one, as in \bar X', F_X^{-1} and M_X^{(2)}."""
    return bool(name.upper or name.primes)


def _only_variable(cx: Context, name: Name) -> tuple[Syntax, ...]:
    """A plain mu or sigma may be that of the one random variable."""
    if name.spelled not in (r"\mu", r"\sigma") or _is_spoken_of(cx, name):
        return ()
    random = list(randomness.random_letters(cx))
    is_alone = len(random) == 1 and not random[0].lower and random[0].root not in GREEK
    return (random[0].syntax,) if is_alone and cx.choose("mu and sigma") else ()


def _is_spoken_of(cx: Context, name: Name) -> bool:
    facts_at_hand = (*cx.survey.conditions, *cx.scope.laws)
    return any(s.scripted(x).base == name.stem and s.scripted(x).lower == name.lower for x in s.descend(*facts_at_hand))


def _read_mean(cx: Context, name: Name) -> Expr | None:
    body = sample_mean(cx, name)
    if body:
        cx.assume(f"{name.spelled} = {s.spell(body)}")
    return cx.read(body) if body else None


def sample_mean(cx: Context, name: Name) -> Syntax | None:
    stated = sorted(facts.stated(cx.scope), key=lambda law: law.law == s.NOTHING)  # a bare "i.i.d." has no range
    laws = [(law, x) for law in stated for x in law.names if x.stem.text == name.stem.text]
    law, member = next(((law, x) for law, x in laws if facts.is_family(x) and len(x.slots) == 1), (None, None))
    if law is None or member is None or _is_marked(name) or _is_spoken_of(cx, name) or not stated_of(cx, member):
        return None
    one = s.Digits("1")
    first = law.first or one
    if first != one and (name.lower or not law.last):  # the n below the mean may count the members, or name the last
        return None
    count = last = name.lower or law.last or s.Letter("N" if Name(s.Letter("N")) in cx.survey.bare else "n")
    if first == s.Digits("0"):
        count = s.Terms((last, one), ("", "+"))
    elif first != one:
        count = s.Terms((last, s.Group("(", ")", first), one), ("", "-", "+"))
    total = s.Script(s.Sign(r"\sum"), s.Related((member.slots[0], first), ("", "=")), last)
    return s.run_of([s.Command(r"\frac", (one, count)), total, member.syntax])


def call(cx: Context, name: Name, argument: Syntax) -> Expr | None:
    """Phi, B and psi beside the laws that they belong to, and F_X and M_X of a variable that has a law."""
    if _is_marked(name):
        return None
    items, variable = s.listed(argument), name_of(name.lower) if name.lower else None
    is_cumulative = name.root == "F" and variable in randomness.random_letters(cx) and not cx.scope.reach(name.stem)
    if name.root in "FM" and variable and len(items) == 1 and (is_cumulative or stated_of(cx, variable)):
        if name.root == "F":
            if not stated_of(cx, variable):
                cx.assume(rf"{name.spelled}(x) = P({variable.spelled} \le x)")
                cx.doubt(Chance.MAY_BE_CONTINUOUS(name=variable.spelled))
            return expectation.chance(cx, s.Related((variable.syntax, argument), ("", r"\le")))
        return outcomes.average(cx, lambda inner: exp(Term(cx.read(argument)) * inner.read(variable.syntax)).tree)
    if name.is_scripted or name.root not in (r"\Phi", r"\psi", "B") or cx.scope.declaration_of(name):
        return None
    laws = _laws_at_hand(cx)
    has_gamma = bool(laws & {"beta", "gamma", "Dirichlet", "chi-squared"})

    def values() -> list[Term]:
        return [Term(arithmetic.scalar(cx, cx.read(item), Part.ARGUMENT())) for item in items]

    if name.root == r"\Phi" and len(items) == 1 and "normal" in laws:
        cx.assume(r"\Phi \text{ is the standard normal distribution function}")
        return standard_normal_cdf(*values()).tree
    if name.root == r"\psi" and len(items) == 1 and has_gamma:
        cx.assume(r"\psi \text{ is the digamma function}")
        return applied("digamma", *values()).tree
    if name.root == "B" and s.separators(argument) == ("", ",") and (has_gamma or _has_gamma_function(cx)):
        cx.assume(r"B(a, b) = \frac{\Gamma(a) \Gamma(b)}{\Gamma(a + b)}, \ a, b > 0")
        for value in values():
            if not any(isinstance(node, t.Bound) for node in walk(value.tree)):
                cx.require(t.Compare(value.tree, ">", t.ZERO))
        return beta_function(*values()).tree
    return None


def _has_gamma_function(cx: Context) -> bool:
    return Name(s.Letter(r"\Gamma")) in cx.survey.calls


def _laws_at_hand(cx: Context) -> set[str]:
    stated = [law_at(s.factors(law.law), after_sim=True) for law in facts.stated(cx.scope)]
    runs = [node.items for node in s.descend(*cx.survey.formulas) if isinstance(node, s.Run)]
    written = [law_at(items[at:]) for items in runs for at in range(len(items))]
    return {spelled.law.name for spelled in (*stated, *written) if spelled}
