"""The words for each named law. Its density, moments and generating function come from the table of laws."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws import LAWS, Law
from melon_proofs.formula.terms import Term, term
from melon_proofs.formula.walk import substitute, unknown_names
from melon_proofs.notes.evidence.known.rows import DENSITIES, VARIANCES, Known
from melon_proofs.notes.evidence.known.shadow import PLAIN, Shadow
from melon_proofs.reasons import Reason
from melon_proofs.reasons.formulas import Formulas

BINOMIAL_CUE = "(?<!negative )(?<!-)binomial (dist|random|var)|(?<!负)二项分布"
GEOMETRIC_CUE = r"\bgeometric (dist|random|var)|(?<!超)几何分布"
_DERIVED = r"\bsum\b|average|sample|estimat|posterior|之和|样本|估计|后验"


@dataclass(frozen=True)
class _NamedLaw:
    law: str  # its key in the table of laws
    title: Reason
    cue: str
    # Other ways to give its parameters, each from letters to the parameters of the table.
    also: tuple[Callable[..., tuple[Term | int, ...]], ...] = ()
    looks: str = ""  # of its density


_NAMED_LAWS = (
    _NamedLaw("Bernoulli", Formulas.BERNOULLI(), "bernoulli|伯努利|两点分布"),
    _NamedLaw("binomial", Formulas.BINOMIAL(), BINOMIAL_CUE, looks=r"\binom 1"),
    _NamedLaw(
        "Poisson", Formulas.POISSON(), "poisson|泊松", (lambda rate, time: (rate * time,),), r"\lambda \lambda !"
    ),
    _NamedLaw("geometric", Formulas.GEOMETRIC(), GEOMETRIC_CUE),
    _NamedLaw("geometric from 0", Formulas.GEOMETRIC(), GEOMETRIC_CUE),
    _NamedLaw("uniform", Formulas.UNIFORM(), "uniform|均匀分布"),
    _NamedLaw("discrete uniform", Formulas.UNIFORM(), "uniform|均匀分布"),
    _NamedLaw(
        "normal", Formulas.NORMAL(), r"(?<!-)\bgauss|(?<!-)\bnormal(?!i[sz])|高斯|(?<!数)正态",
        (lambda m, s: (m, s**2), lambda m, precision: (m, 1 / precision), lambda s: (0, s**2), lambda v: (0, v),
         lambda m: (m, 1), lambda: (0, 1)),
    ),
    _NamedLaw("log-normal", Formulas.LOG_NORMAL(), "log.?normal|对数正态", (lambda m, s: (m, s**2),)),
    _NamedLaw(
        "exponential", Formulas.EXPONENTIAL(), "exponential(ly)? (dist|random|var|dens)|指数分布",
        (lambda b: (1 / b,),),
    ),
    _NamedLaw(
        "Laplace", Formulas.LAPLACE(), "laplac(e|ian) (dist|prior|dens)|拉普拉斯分布",
        (lambda m, rate: (m, 1 / rate), lambda b: (0, b), lambda rate: (0, 1 / rate)),
    ),
    _NamedLaw(
        "gamma", Formulas.GAMMA(), "(?<!inverse )(?<!-)gamma (dist|prior|dens|random)|伽[马玛]分布|gamma ?分布",
        (lambda a, b: (a, 1 / b), lambda a: (a, 1)), r"\Gamma exp/e",
    ),
    _NamedLaw("chi-squared", Formulas.CHI_SQUARED(), "chi.squared? (dist|random|var|dens)|卡方分布"),
    _NamedLaw(
        "beta", Formulas.BETA(), "beta (dist|prior|dens|random)|贝塔分布|beta ?分布",
        looks=r"\Gamma/B \alpha/a \beta/b 1 1",
    ),
)  # fmt: skip


def _of_law(named: _NamedLaw, formula: Callable[..., Term], at: int) -> Callable[[], Iterator[Shadow]]:
    """`formula` takes the law, then `at` letters, then the parameters."""
    law = LAWS[named.law]
    assert isinstance(law, Law)
    letters = [Term(t.Variable(letter)) for letter in PLAIN]

    def forms() -> Iterator[Shadow]:
        ways: list[tuple[Term | int, ...]] = [tuple(letters[at : at + len(law.parameters)])]
        ways += [way(*letters[at : at + way.__code__.co_argcount]) for way in named.also]
        for parameters in ways:
            tree = formula(law, *letters[:at], *(term(parameter) for parameter in parameters)).tree
            used = [name for name in PLAIN if name in unknown_names(tree)]
            renamed = substitute(
                tree, {t.Variable(name): t.Variable(new) for name, new in zip(used, PLAIN, strict=False)}
            )
            yield Shadow(renamed, len(used), 0)

    return forms


def _rows_of(named: _NamedLaw) -> Iterator[Known]:
    names = tuple(name for name in LAWS[named.law].spellings if len(name) > 3 or name == "n")
    density = _of_law(named, lambda law, x, *given: law.density(x, *given), 1)
    yield Known(
        Formulas.DENSITY_OF(law=named.title),
        named.cue,
        DENSITIES,
        names,
        density,
        is_of_vectors=False,
        looks=named.looks,
    )
    law = LAWS[named.law]
    if isinstance(law, Law) and law.cdf and named.law != "Laplace":  # a shadow has no cases
        cdf = _of_law(named, lambda law, x, *given: law.cdf(x, *given), 1)
        yield Known(Formulas.CDF_OF(law=named.title), named.cue, ("F",), (), cdf, _DERIVED)
    if isinstance(law, Law) and law.mgf:
        mgf = _of_law(named, lambda law, u, *given: law.mgf(u, *given), 1)
        yield Known(Formulas.MGF_OF(law=named.title), named.cue, ("M",), (), mgf, _DERIVED)
    if named.law in ("normal", "log-normal", "Laplace"):
        return  # their moments are their parameters, or as good as that
    mean = _of_law(named, lambda law, *given: law.moment(1, *given), 0)
    variance = _of_law(named, lambda law, *given: law.moment(2, *given) - law.moment(1, *given) ** 2, 0)
    if named.law not in ("Bernoulli", "chi-squared"):  # nor can a mean that is one letter be mistyped
        yield Known(Formulas.MEAN_OF(law=named.title), named.cue, ("E",), (), mean, _DERIVED)
    yield Known(Formulas.VARIANCE_OF(law=named.title), named.cue, VARIANCES, (), variance, _DERIVED)


OF_LAWS = tuple(row for named in _NAMED_LAWS for row in _rows_of(named))
