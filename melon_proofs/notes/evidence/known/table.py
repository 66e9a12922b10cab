"""The formulas that a note may name, one row each. Any letters will do: only the shape of a form counts."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws import LAWS, Law
from melon_proofs.formula.terms import Term, term
from melon_proofs.formula.walk import substitute, unknown_names
from melon_proofs.notes.evidence.known.shadow import PLAIN, Shadow, shadow_of, without_factorials
from melon_proofs.reading.readings import side_of
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Formulas

DENSITIES = ("p", "P", "f", "Pr", "q", r"\phi", r"\varphi", "pdf")
_FUNCTIONS = ("f", "g", "h", "y", "a", "s", "S", r"\sigma", r"\phi", r"\varphi")
_VARIANCES = ("Var", "var", "V", "D")
_LOSSES = ("L", "J", "l", r"\ell", "E", "C", "loss", "cost")
_LIKELIHOOD = "likelihood|似然|negative|maximi|负|最大"


@dataclass(frozen=True)
class Known:
    title: Reason
    cue: str  # a pattern for the words that name it
    heads: tuple[str, ...]  # the letters for it, when the words name it
    names: tuple[str, ...]  # in lower case, the left sides that name it by themselves
    forms: Callable[[], Iterator[Shadow]]
    unless: str = ""  # words by which something else may be meant
    is_of_vectors: bool | None = None
    is_bound: bool = False  # then its constants vary with the setting, and only its signs and powers are fixed

    def is_named_by(self, words: str) -> bool:
        return bool(self.cue and re.search(self.cue, words, re.I))

    def is_denied_by(self, words: str) -> bool:
        return bool(self.unless and re.search(self.unless, words, re.I))


def _written(*forms: str) -> Callable[[], Iterator[Shadow]]:
    def shadows() -> Iterator[Shadow]:
        for form in forms:
            shadow = shadow_of(side_of(form).syntax, frozenset("xy"))
            assert shadow, form
            yield shadow

    return shadows


def _scaled(form: str, *factors: str) -> list[str]:
    return [f"{factor} {form}" for factor in factors]


def _bell(spread: str, divisor: str) -> str:
    return rf"\frac{{1}}{{{divisor}}} \exp(-\frac{{(x-m)^2}}{{2 {spread}}})"


_MEAN, _HALF_MEAN = r"\frac{1}{n}", r"\frac{1}{2n}"
_BINARY = r"(y \ln p + (1-y) \ln(1-p))"
_BINARIES = r"\sum_i (y_i \ln p_i + (1-y_i) \ln(1-p_i))"
_SCORES = [rf"\frac{{x - a}}{{{spread}}}" for spread in ("s", r"\sqrt{v}", r"s / \sqrt{k}", r"\sqrt{v / k}")]
_TAILS = [f"e^{{-2 {power}}}" for power in ("k a^2", "a^2 / k", r"\frac{k a^2}{(b-c)^2}")]
_CRITERIA = (r"2 k - 2 \ln L", r"k - \ln L", r"k \ln a - 2 \ln L", r"\frac{k}{2} \ln a - \ln L")
FORMULAS = (
    Known(
        Formulas.SIGMOID(), "sigmoid|logistic function|对数几率函数|逻辑函数", _FUNCTIONS, ("sigmoid", "sigm", "expit"),
        _written(*(rf"\frac{{1}}{{1 + e^{{-({z})}}}}" for z in ("z", "w x", "w x + b", "k (x - m)"))),
        unless="derivative|导",
    ),
    Known(
        Formulas.TANH(), "tanh|hyperbolic tangent|双曲正切", _FUNCTIONS, ("tanh",),
        _written(r"\frac{e^z - e^{-z}}{e^z + e^{-z}}"), unless="derivative|导",
    ),
    Known(Formulas.SOFTPLUS(), "softplus", (*_FUNCTIONS, r"\zeta"), ("softplus",), _written(r"\ln(1 + e^z)")),
    Known(Formulas.RELU(), r"\brelu|rectified linear", _FUNCTIONS, ("relu",), _written(r"\max(0, z)")),
    Known(Formulas.LOGIT(), "", (), ("logit",), _written(r"\ln\frac{p}{1-p}")),
    Known(
        Formulas.SOFTMAX(), "softmax", (*_FUNCTIONS, "p", "P", r"\alpha", r"\pi"), ("softmax",),
        _written(*(rf"\frac{{e^{{{z}}}}}{{\sum_i e^{{{z}}}}}" for z in ("z_i", "z_i / T", "w_i x", "w_i x + b_i"))),
        unless="energy|softmin|能量|derivative|导",
    ),
    Known(
        Formulas.ENTROPY(), "entropy|熵", ("H", "h", "S"), ("ent", "entropy"),
        _written(r"-\sum_i p_i \ln p_i", r"-p \ln p - (1-p) \ln(1-p)"), unless="negative|负",
    ),
    Known(
        Formulas.CROSS_ENTROPY(), "cross.?entropy|log.?loss|交叉熵", ("H", *_LOSSES), ("ce", "bce", "crossentropy"),
        _written(*(f for sum_ in (r"\sum_i p_i \ln q_i", _BINARY, _BINARIES) for f in _scaled(sum_, "-", f"-{_MEAN}"))),
        unless=_LIKELIHOOD,
    ),
    Known(
        Formulas.KL_DIVERGENCE(), r"\bKL\b|KL ?散度|kullback|relative entropy|相对熵", ("D",), ("kl", "dkl"),
        _written(r"\sum_i p_i \ln\frac{p_i}{q_i}"),
    ),
    Known(
        Formulas.MUTUAL_INFORMATION(), "mutual information|互信息", ("I",), ("mi",),
        _written(r"\sum_i r_i \ln\frac{r_i}{p_i q_i}"),
    ),
    Known(
        Formulas.GINI(), "gini (index|impurity)|基尼", ("G",), ("gini",),
        _written(r"1 - \sum_i p_i^2", r"\sum_i p_i (1 - p_i)"),
    ),
    Known(
        Formulas.HINGE_LOSS(), "hinge|合页", _LOSSES, ("hinge",),
        _written(*(rf"\max(0, 1 - {z})" for z in ("z", "y f", "y w x", r"y \cdot (w x + b)"))),
    ),
    Known(
        Formulas.SQUARED_ERROR(), r"mean.squared?.error|\bMSE\b|均方误差", _LOSSES, ("mse",),
        _written(*_scaled(r"\sum_i (y_i - f_i)^2", _MEAN, _HALF_MEAN, r"\frac{1}{2}")), unless="root|均方根",
    ),
    Known(
        Formulas.SAMPLE_MEAN(), "sample (mean|average)|样本均值", (r"\mu", "x", "X", "y", "m"), (),
        _written(rf"{_MEAN} \sum_i x_i"),
    ),
    Known(
        Formulas.VARIANCE(), "(?<!co)variance|(?<!协)方差", (r"\sigma^{2}", "s^{2}", "S^{2}", *_VARIANCES), (),
        _written(
            *_scaled(r"\sum_i (x_i - a)^2", _MEAN, r"\frac{1}{n-1}"), r"\sum_i p_i \cdot (x_i - a)^2",
            "E[(X - m)^2]", "E[(X - E[X])^2]", "E[X^2] - m^2",
        ),
        unless="residual|regression|残差|回归",
    ),
    Known(
        Formulas.COVARIANCE(), "covariance|协方差", ("Cov", "cov"), (),
        _written(
            *_scaled(r"\sum_i (x_i - a)(y_i - b)", _MEAN, r"\frac{1}{n-1}"),
            "E[(X - a)(Y - b)]", "E[(X - E[X])(Y - E[Y])]", "E[X Y] - a b",
        ),
    ),
    Known(
        Formulas.CORRELATION(), "correlation|相关系数", (r"\rho", "r"), ("corr",),
        _written(
            r"\frac{c}{\sqrt{a b}}", r"\frac{c}{a b}", r"\frac{a}{b} c",  # the last from a slope
            r"\frac{\sum_i (x_i - a)(y_i - b)}{\sqrt{\sum_i (x_i - a)^2} \sqrt{\sum_i (y_i - b)^2}}",
        ),
    ),
    Known(
        Formulas.STANDARD_SCORE(), "standardi[sz]|z.score|标准化", ("z", "Z"), (),
        _written(*_SCORES),
    ),
    Known(Formulas.F_RATIO(), r"\bF.(distribut|statistic|ratio)|F ?分布", ("F",), (), _written(r"\frac{x / a}{y / b}")),
    Known(
        Formulas.T_RATIO(), r"\bt.(distribut|statistic)|t ?分布", ("t", "T"), (),
        _written(r"\frac{z}{\sqrt{v / k}}", *_SCORES),
    ),
    Known(
        Formulas.INFORMATION_CRITERION(), "", (), ("aic", "bic"),
        _written(*(f"{sign}({form})" for sign in "+-" for form in _CRITERIA)),
    ),
    Known(
        Formulas.NEWTON_STEP(), "newton|牛顿", ("x", "w", r"\theta", r"\beta"), (),
        _written(r"x - \frac{f}{g}"),
    ),
    Known(
        Formulas.CHEBYSHEV_BOUND(), "chebyshev|切比雪夫", ("P", "Pr"), (),
        _written(r"\frac{1}{k^2}", *(rf"\frac{{{v}}}{{{k} a^2}}" for v in ("v", "s^2") for k in ("", "k"))),
        is_bound=True,
    ),
    Known(
        Formulas.HOEFFDING_BOUND(), "hoeffding|霍夫丁", ("P", "Pr"), (),
        _written(*_TAILS, *(f"2 {tail}" for tail in _TAILS)),
        is_bound=True,
    ),
    Known(
        Formulas.DENSITY_OF(law=Formulas.NORMAL()), "gauss|normal(?!i[sz])|高斯|正态", DENSITIES, ("n", "normal"),
        _written(
            *(_bell("v", z) for z in (r"\sqrt{(2\pi)^k v}", r"\sqrt{2\pi v}", r"(2\pi v)^{k/2}", r"2\pi\sqrt{v}")),
            *(_bell("s^2", z) for z in (r"(2\pi s^2)^{k/2}", r"2\pi s^2", r"\sqrt{2\pi} s")),
            r"\sqrt{\frac{l}{(2\pi)^k}} \exp(-\frac{l (x-m)^2}{2})",
        ),
        is_of_vectors=True,
    ),
)  # fmt: skip


@dataclass(frozen=True)
class _NamedLaw:
    law: str  # its key in the table of laws
    title: Reason
    cue: str
    # Other ways to give its parameters, each from letters to the parameters of the table.
    also: tuple[Callable[..., tuple[Term | int, ...]], ...] = ()


_NAMED_LAWS = (
    _NamedLaw("Bernoulli", Formulas.BERNOULLI(), "bernoulli|伯努利|两点分布"),
    _NamedLaw("binomial", Formulas.BINOMIAL(), "(?<!negative )(?<!-)binomial (dist|random|var)|(?<!负)二项分布"),
    _NamedLaw("Poisson", Formulas.POISSON(), "poisson|泊松", (lambda rate, time: (rate * time,),)),
    _NamedLaw("geometric", Formulas.GEOMETRIC(), r"\bgeometric (dist|random|var)|(?<!超)几何分布"),
    _NamedLaw("geometric from 0", Formulas.GEOMETRIC(), r"\bgeometric (dist|random|var)|(?<!超)几何分布"),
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
        (lambda a, b: (a, 1 / b), lambda a: (a, 1)),
    ),
    _NamedLaw("chi-squared", Formulas.CHI_SQUARED(), "chi.squared? (dist|random|var|dens)|卡方分布"),
    _NamedLaw("beta", Formulas.BETA(), "beta (dist|prior|dens|random)|贝塔分布|beta ?分布"),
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
            yield Shadow(without_factorials(renamed), len(used), 0)

    return forms


def _rows_of(named: _NamedLaw) -> Iterator[Known]:
    names = tuple(name for name in LAWS[named.law].spellings if len(name) > 3 or name == "n")
    density = _of_law(named, lambda law, x, *given: law.density(x, *given), 1)
    yield Known(Formulas.DENSITY_OF(law=named.title), named.cue, DENSITIES, names, density, is_of_vectors=False)
    law = LAWS[named.law]
    if isinstance(law, Law) and law.cdf:
        cdf = _of_law(named, lambda law, x, *given: law.cdf(x, *given), 1)
        yield Known(Formulas.CDF_OF(law=named.title), named.cue, ("F",), (), cdf, _DERIVED)
    if isinstance(law, Law) and law.mgf:
        mgf = _of_law(named, lambda law, u, *given: law.mgf(u, *given), 1)
        yield Known(Formulas.MGF_OF(law=named.title), named.cue, ("M",), (), mgf, _DERIVED)
    if named.law in ("normal", "log-normal", "Laplace"):
        return  # their moments are their parameters, or as good as that
    mean = _of_law(named, lambda law, *given: law.moment(1, *given), 0)
    variance = _of_law(named, lambda law, *given: law.moment(2, *given) - law.moment(1, *given) ** 2, 0)
    yield Known(Formulas.MEAN_OF(law=named.title), named.cue, ("E",), (), mean, _DERIVED)
    yield Known(Formulas.VARIANCE_OF(law=named.title), named.cue, _VARIANCES, (), variance, _DERIVED)


_DERIVED = r"\bsum\b|average|sample|estimat|posterior|之和|样本|估计|后验"
KNOWN = (*FORMULAS, *(row for named in _NAMED_LAWS for row in _rows_of(named)))
