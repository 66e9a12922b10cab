"""The formulas that a note may name, one row each. Any letters will do: only the shape of a form counts."""

from collections.abc import Callable, Iterator

from melon_proofs.notes.evidence.known.laws import BINOMIAL_CUE, GEOMETRIC_CUE, OF_LAWS
from melon_proofs.notes.evidence.known.rows import DENSITIES, VARIANCES, Known
from melon_proofs.notes.evidence.known.shadow import Shadow, shadow_of
from melon_proofs.reading.readings import side_of
from melon_proofs.reasons.formulas import Formulas

_FUNCTIONS = ("f", "g", "h", "y", "a", "s", "S", r"\sigma", r"\phi", r"\varphi")
_WEIGHTS = ("w", "W", "b", r"\theta", r"\beta")
_LOSSES = ("L", "J", "l", r"\ell", "E", "C", "loss", "cost")
_LIKELIHOOD = "likelihood|似然|negative|maximi|负|最大"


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
_LOGITS = ("z_i", "z_i + b_i", "z_i / T", "w_i x", "w_i x + b_i")
_ODDS = r"\ln\frac{1-p}{p}"
_SQUARED_SPREADS = (r"\sigma^{2}", "s^{2}", "S^{2}")
_VARIANCES = (
    *_scaled(r"\sum_i (x_i - a)^2", _MEAN, r"\frac{1}{n-1}"), r"\sum_i p_i \cdot (x_i - a)^2",
    "E[(X - m)^2]", "E[(X - E[X])^2]", "E[X^2] - m^2",
)  # fmt: skip
_POOLED = r"\frac{(a - 1) u^2 + (b - 1) v^2}{a + b - 2}"
_STUDENT = r"\frac{\Gamma((k+1)/2)}{\sqrt{k \pi} \Gamma(k/2)} (1 + x^2 / k)^{-(k+1)/2}"
_RARER_DENSITIES = (
    (Formulas.CAUCHY(), "cauchy (dist|dens|random)|柯西分布", [
        r"\frac{1}{\pi \cdot (1 + x^2)}", r"\frac{g}{\pi \cdot (g^2 + (x-m)^2)}",
        r"\frac{1}{\pi \cdot (1 + (x-m)^2)}"]),
    (Formulas.STUDENT(), r"student.?s? t\b|\bt.distribut|t ?分布", [_STUDENT]),
    (Formulas.WEIBULL(), "weibull|威布尔", [
        r"\frac{k}{l} (x/l)^{k-1} e^{-(x/l)^k}", r"k l x^{k-1} e^{-l x^k}", r"\frac{k}{l} x^{k-1} e^{-x^k/l}"]),
    (Formulas.PARETO(), "pareto|帕累托", [r"\frac{a m^a}{x^{a+1}}", r"\frac{a}{x^{a+1}}"]),
    (Formulas.RAYLEIGH(), "rayleigh (dist|dens)|瑞利分布", [r"\frac{x}{s^2} e^{-x^2/(2 s^2)}", "x e^{-x^2/2}"]),
    (Formulas.INVERSE_GAMMA(), "inverse.gamma|逆伽[马玛]", [
        rf"\frac{{{b}^a}}{{\Gamma(a)}} x^{{-a-1}} e^{{-{b}/x}}" for b in ("b", "(1/b)")]),
    (Formulas.NEGATIVE_BINOMIAL(), "negative.binomial|负二项", [
        r"\binom{k+r-1}{k} p^r (1-p)^k", r"\binom{k+r-1}{k} p^k (1-p)^r", r"\binom{k-1}{r-1} p^r (1-p)^{k-r}"]),
    (Formulas.HYPERGEOMETRIC(), "hypergeometric|超几何", [
        r"\frac{\binom{a}{k} \binom{b-a}{m-k}}{\binom{b}{m}}", r"\frac{\binom{a}{k} \binom{b}{m-k}}{\binom{a+b}{m}}"]),
)  # fmt: skip
FORMULAS = (
    Known(
        Formulas.SIGMOID(), "sigmoid|logistic function|对数几率函数|逻辑函数", _FUNCTIONS, ("sigmoid", "sigm", "expit"),
        _written(*(rf"\frac{{1}}{{1 + e^{{-({z})}}}}" for z in ("z", "z + b", "w x", "w x + b", "k (x - m)"))),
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
        _written(*(rf"\frac{{e^{{{z}}}}}{{\sum_i e^{{{z}}}}}" for z in _LOGITS)),
        unless="energy|softmin|能量|derivative|导",
    ),
    Known(
        Formulas.ENTROPY(), "entropy|熵", ("H", "h", "S"), ("ent", "entropy"),
        _written(r"-\sum_i p_i \ln p_i", rf"-{_MEAN} \sum_i \ln p_i", r"-p \ln p - (1-p) \ln(1-p)"),
        unless="negative|负",
    ),
    Known(
        Formulas.CROSS_ENTROPY(), "cross.?entropy|log.?loss|交叉熵", ("H", *_LOSSES), ("ce", "bce", "crossentropy"),
        _written(*(f for sum_ in (r"\sum_i p_i \ln q_i", _BINARY, _BINARIES) for f in _scaled(sum_, "-", f"-{_MEAN}"))),
        unless=_LIKELIHOOD,
    ),
    Known(
        Formulas.KL_DIVERGENCE(), r"\bKL\b|KL ?散度|kullback|relative entropy|相对熵", ("D",), ("kl", "dkl"),
        _written(*_scaled(r"\ln\frac{p_i}{q_i}", r"\sum_i p_i", rf"{_MEAN} \sum_i")),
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
    Known(Formulas.SQUARED_ERROR(), "", (), ("mse",), _written("E[(X - m)^2]", "v + b^2"), is_loose=True),
    Known(
        Formulas.ROOT_SQUARED_ERROR(), "root.mean.square|均方根", _LOSSES, ("rmse", "rmsd"),
        _written(rf"\sqrt{{{_MEAN} \sum_i (y_i - f_i)^2}}"),
    ),
    Known(
        Formulas.ABSOLUTE_ERROR(), "mean.absolute|平均绝对", _LOSSES, ("mae",),
        _written(rf"{_MEAN} \sum_i |y_i - f_i|"),
    ),
    Known(
        Formulas.MARGIN_LOSS(), "(logistic|exponential) loss|(指数|对率)损失", _LOSSES, (),
        _written(*(f for z in ("z", "y f") for f in (f"e^{{-{z}}}", rf"\ln(1 + e^{{-{z}}})"))), is_loose=True,
    ),
    Known(Formulas.BOOSTING_WEIGHT(), "boost|提升", (r"\alpha",), (), _written(*_scaled(_ODDS, "", r"\frac{1}{2}"))),
    Known(
        Formulas.MOVING_AVERAGE(), "adam|rmsprop|adadelta|moving average|[移滑]动平均", ("m", "v", "s", "r"), (),
        _written("b m + (1 - b) g", "b m + (1 - b) g^2"), is_loose=True,
    ),
    Known(
        Formulas.NORMALISATION(), "(batch|layer).?norm|(批量?|层)(归一|标准|规范)化", ("x", "z"), ("bn",),
        _written(r"\frac{x - m}{\sqrt{v + c}}", r"\frac{x - m}{\sqrt{s^2 + c}}", r"\frac{x - m}{s + c}"),
    ),
    Known(
        Formulas.TEMPORAL_DIFFERENCE(), r"temporal.difference|\bTD\b|q.learning|sarsa|时序差分",
        (*"QVqv", r"\delta"), (),
        _written(r"v + a \cdot (r + g w - v)", r"v + a \cdot (r + w - v)", r"v + a \cdot (g - v)", "r + g w - v"),
        is_loose=True,
    ),
    Known(
        Formulas.SAMPLE_MEAN(), "sample (mean|average)|样本均值", (r"\mu", "x", "X", "y", "m"), (),
        _written(rf"{_MEAN} \sum_i x_i"),
    ),
    Known(
        Formulas.VARIANCE(), "(?<!co)variance|(?<!协)方差", (*_SQUARED_SPREADS, *VARIANCES), (),
        _written(*_VARIANCES),
        unless="residual|regression|残差|回归",
    ),
    Known(
        Formulas.STANDARD_DEVIATION(), "standard deviation|标准差", (r"\sigma", "s", "S"), ("sd", "std"),
        _written(*(rf"\sqrt{{{form}}}" for form in _VARIANCES)), unless="variance|(?<!均)方差|residual|regression",
    ),
    Known(Formulas.POOLED_VARIANCE(), "pooled|合并方差", _SQUARED_SPREADS, (), _written(_POOLED)),
    Known(Formulas.POOLED_DEVIATION(), "pooled", (r"\sigma", "s", "S"), (), _written(rf"\sqrt{{{_POOLED}}}")),
    Known(
        Formulas.DETERMINATION(), "determination|r.squared|决定系数", ("R^{2}",), (),
        _written(*(f"1 - {x}" for x in (r"\frac{a}{b}", r"\frac{\sum_i (y_i - f_i)^2}{\sum_i (y_i - a)^2}"))),
        is_loose=True,
    ),
    Known(
        Formulas.SLOPE(), "least.squares|regression|slope|最小二乘|回归", _WEIGHTS, (),
        _written(r"\frac{\sum_i (x_i - a)(y_i - b)}{\sum_i (x_i - a)^2}"),
    ),
    Known(
        Formulas.COSINE(), "cosine|余弦", ("s", "S"), ("sim", "similarity", "cos"),
        _written(r"\frac{\sum_i x_i y_i}{\sqrt{\sum_i x_i^2} \sqrt{\sum_i y_i^2}}"),
    ),
    Known(
        Formulas.COVARIANCE(), "covariance|协方差", ("Cov", "cov", "S", "s", r"\sigma"), (),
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
        _written(r"\frac{z}{\sqrt{v / k}}", *_SCORES), is_loose=True,
    ),
    Known(
        Formulas.INFORMATION_CRITERION(), "", (), ("aic", "bic"),
        _written(*(f"{sign}({form})" for sign in "+-" for form in _CRITERIA)),
    ),
    Known(
        Formulas.LEAST_SQUARES(), "least.squares|normal equation|ridge|最小二乘|正规方程|岭回归", _WEIGHTS, (),
        _written(*(f"({gram})^{{-1}} x y" for gram in ("x x", "x x + c", "x x + k c")), "c / x^2", "b / (x^2 + c)"),
        is_of_vectors=True,
    ),
    Known(
        Formulas.GAUSSIAN_KERNEL(), "(gaussian|rbf) kernel|高斯核", ("K", "k", r"\kappa"), (),
        _written(*(rf"\exp(-{z} (x - y)^2)" for z in ("", "c", r"\frac{1}{2 s^2}", r"\frac{1}{s^2}", r"\frac{1}{c}"))),
        is_loose=True,
    ),
    Known(
        Formulas.EUCLIDEAN_DISTANCE(), "euclidean distance|欧[氏式]距离", ("d", "D", "dist"), (),
        _written(r"\sqrt{\sum_i (x_i - y_i)^2}"), unless="squared|平方",
    ),
    Known(
        Formulas.DENSITY_OF(law=Formulas.BINOMIAL()), BINOMIAL_CUE, DENSITIES, (),
        _written(r"\binom{m}{k} p^k q^{m-k}"),
    ),
    Known(Formulas.DENSITY_OF(law=Formulas.GEOMETRIC()), GEOMETRIC_CUE, DENSITIES, (), _written("q^{k-1} p", "q^k p")),
    Known(
        Formulas.DENSITY_OF(law=Formulas.DIRICHLET()), "dirichlet|狄利克雷", DENSITIES, ("dir", "dirichlet"),
        _written(*_scaled(r"\prod_i x_i^{a_i - 1}", r"\frac{\Gamma(\sum_i a_i)}{\prod_i \Gamma(a_i)}", r"\frac{1}{c}")),
    ),
    Known(
        Formulas.HYPERPLANE_DISTANCE(), "distance.{0,40}(hyper)?plane|到.{0,20}平面.{0,30}距离",
        ("r", "d", r"\gamma"), (),
        _written(*(rf"\frac{{{x}}}{{\|w\|}}" for x in ("|z + b|", "z + b", r"y \cdot (z + b)"))),
        unless="squared|平方",
    ),
    Known(
        Formulas.GAUSSIAN_ENTROPY(), "entropy of .{0,20}(gaussian|normal)|(高斯|正态)分布的(微分)?熵", ("H", "h"), (),
        _written(*(rf"\frac{{1}}{{2}} \ln(2 \pi e {v})" for v in ("s^2", "v"))),
    ),
    Known(
        Formulas.BIAS_CORRECTION(), "bias.correct|偏差[修校]正", ("m", "v", "s"), (),
        _written(r"\frac{m}{1 - b^t}"),
    ),
    Known(
        Formulas.MIN_MAX_SCALING(), "min.max|最[大小].?最[大小]值?(归一|标准)化", ("x", "X", "z"), (),
        _written(r"\frac{x - a}{b - a}"),
    ),
    Known(
        Formulas.SMOOTHING(), "laplace (smooth|correct)|add.one smooth|拉普拉斯(平滑|修正)",
        ("P", "p", r"\theta", r"\phi"), (),
        _written(r"\frac{a + 1}{b + k}", r"\frac{a + l}{b + k l}"), is_loose=True,
    ),
    Known(
        Formulas.PERPLEXITY(), "perplexity|困惑度", ("P",), ("ppl", "pp", "perplexity"),
        _written(rf"\exp(-{_MEAN} \sum_i \ln p_i)"),
    ),
    Known(Formulas.ODDS(), r"(?<!log.)\bodds\b", ("o", "O"), ("odds",), _written(r"\frac{p}{1-p}"), unless="log|ratio"),
    Known(
        Formulas.STANDARD_ERROR(), "standard error|标准误", (r"\sigma", "s"), ("se", "sem"),
        _written(r"\frac{s}{\sqrt{k}}", r"\sqrt{\frac{v}{k}}", r"\sqrt{\frac{p (1-p)}{k}}"), is_loose=True,
    ),
    Known(
        Formulas.OUTPUT_SIZE(), "convolution|pooling|卷积|池化", (*"oOnNHWhw",), (),
        _written(r"\frac{a + 2 p - k}{s} + 1", r"\frac{a - k}{s} + 1"), unless="transpos|deconv|转置|反卷积",
        is_loose=True,
    ),
    Known(Formulas.ADVANTAGE(), "advantage|优势函数", ("A",), (), _written("q - v"), is_loose=True),
    Known(
        Formulas.INFORMATION_GAIN(), "information gain|信息增益", ("g", "G"), ("gain", "ig"),
        _written("h - c"), is_loose=True,
    ),
    Known(
        Formulas.NEWTON_STEP(), "newton|牛顿", ("x", *_WEIGHTS), (),
        _written(r"x - \frac{f}{g}"),
    ),
    Known(
        Formulas.CHEBYSHEV_BOUND(), "chebyshev|切比雪夫", ("P", "Pr"), (),
        _written(r"\frac{1}{k^2}", *(rf"\frac{{{v}}}{{{k} a^2}}" for v in ("v", "s^2") for k in ("", "k"))),
        is_bound=True, is_loose=True,
    ),
    Known(
        Formulas.HOEFFDING_BOUND(), "hoeffding|霍夫丁", ("P", "Pr"), (),
        _written(*_TAILS, *(f"2 {tail}" for tail in _TAILS)),
        is_bound=True, is_loose=True,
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
KNOWN = (
    *FORMULAS,
    *(
        Known(Formulas.DENSITY_OF(law=law), cue, DENSITIES, (), _written(*forms))
        for law, cue, forms in _RARER_DENSITIES
    ),
    *OF_LAWS,
)
