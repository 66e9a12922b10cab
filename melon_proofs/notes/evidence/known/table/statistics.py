"""Estimates, test statistics, regression and tail bounds."""

from melon_proofs.notes.evidence.known.rows import MEAN, VARIANCES, WEIGHTS, Known, written
from melon_proofs.reasons.formulas import Formulas

_SCORES = [rf"\frac{{x - a}}{{{spread}}}" for spread in ("s", r"\sqrt{v}", r"s / \sqrt{k}", r"\sqrt{v / k}")]
_TAILS = [f"e^{{-2 {power}}}" for power in ("k a^2", "a^2 / k", r"\frac{k a^2}{(b-c)^2}")]
_CRITERIA = (r"2 k - 2 \ln L", r"k - \ln L", r"k \ln a - 2 \ln L", r"\frac{k}{2} \ln a - \ln L")
_SQUARED_SPREADS = (r"\sigma^{2}", "s^{2}", "S^{2}")
_VARIANCES = (
    rf"{MEAN} \sum_i (x_i - a)^2", r"\sum_i p_i \cdot (x_i - a)^2",
    "E[(X - m)^2]", "E[(X - E[X])^2]", "E[X^2] - m^2",
)  # fmt: skip
_POOLED = r"\frac{(a - 1) u^2 + (b - 1) v^2}{a + b - 2}"
_TOTAL = r"{\sum_i (y_i - a)^2}"
_UNEXPLAINED_SHARE = "RSS/res/residual/err/error TSS/SST/tot/total"
_UNEXPLAINED = ("(1 - r^2)", r"\frac{u}{v}")
ROWS = (
    Known(
        Formulas.SAMPLE_MEAN(), "sample (mean|average)|样本均值", (r"\mu", "x", "X", "y", "m"), (),
        written(rf"{MEAN} \sum_i x_i"),
    ),
    Known(
        Formulas.VARIANCE(), "(?<!co)variance|(?<!协)方差", (*_SQUARED_SPREADS, *VARIANCES), (),
        written(*_VARIANCES),
        unless="residual|regression|残差|回归", looks=r"\sum x/X/y/Y \bar/\mu",
    ),
    Known(
        Formulas.STANDARD_DEVIATION(), "standard deviation|标准差", (r"\sigma", "s", "S"), ("sd", "std"),
        written(*(rf"\sqrt{{{form}}}" for form in _VARIANCES)), unless="variance|(?<!均)方差|residual|regression",
        looks=r"\sqrt \sum x/X/y/Y \bar/\mu",
    ),
    Known(Formulas.POOLED_VARIANCE(), "pooled|合并方差", _SQUARED_SPREADS, (), written(_POOLED)),
    Known(Formulas.POOLED_DEVIATION(), "pooled", (r"\sigma", "s", "S"), (), written(rf"\sqrt{{{_POOLED}}}")),
    Known(
        Formulas.DETERMINATION(), "determination|r.squared|决定系数", ("R^{2}",), (),
        written(r"1 - \frac{a}{b}"), is_loose=True,
    ),
    Known(
        Formulas.DETERMINATION(), "", ("R^{2}",), (), written(r"1 - \frac{a}{b}"),
        shows=_UNEXPLAINED_SHARE, looks=_UNEXPLAINED_SHARE, unless="regression sum|回归平方和",
    ),
    Known(
        Formulas.DETERMINATION(), "determination|r.squared|决定系数", ("R^{2}",), (),
        written(rf"1 - \frac{{\sum_i (y_i - f_i)^2}}{_TOTAL}", rf"\frac{{\sum_i (f_i - a)^2}}{_TOTAL}"),
        is_loose=True, shows=r"\sum \sum", looks=r"\sum \sum \bar",
    ),
    Known(
        Formulas.SLOPE(), "least.squares|regression|slope|最小二乘|回归", WEIGHTS, (),
        written(r"\frac{\sum_i (x_i - a)(y_i - b)}{\sum_i (x_i - a)^2}"), looks=r"\sum \bar \bar \sum \bar",
    ),
    Known(
        Formulas.SLOPE(), "least.squares|regression|slope|最小二乘|回归", (*WEIGHTS, "a", "m"), ("slope",),
        written(r"r \frac{a}{b}"), unless=r"\$?x\$? (on|from) \$?y|revers|invers", is_loose=True,
        shows=r"r/\rho \frac y/Y x/X",
    ),
    Known(Formulas.TOTAL_SQUARES(), "", (), ("sst", "tss"), written(r"\sum_i (y_i - a)^2"), is_loose=True),
    Known(
        Formulas.COVARIANCE(), "covariance|协方差", ("Cov", "cov", "S", "s", r"\sigma"), (),
        written(
            rf"{MEAN} \sum_i (x_i - a)(y_i - b)",
            "E[(X - a)(Y - b)]", "E[(X - E[X])(Y - E[Y])]", "E[X Y] - a b",
        ),
        looks=r"\sum/E x/X \bar/\mu/E y/Y \bar/\mu/E",
    ),
    Known(
        Formulas.CORRELATION(), "correlation|相关系数", (r"\rho", "r"), ("corr",),
        written(
            r"\frac{c}{\sqrt{a b}}", r"\frac{c}{a b}", r"\frac{a}{b} c",  # the last from a slope
            r"\frac{\sum_i (x_i - a)(y_i - b)}{\sqrt{\sum_i (x_i - a)^2} \sqrt{\sum_i (y_i - b)^2}}",
        ),
        is_lettered=True, looks=r"\frac Cov/cov/\sum \sigma/\sqrt",
    ),
    Known(
        Formulas.STANDARD_SCORE(), "standardi[sz]|z.score|标准化", ("z", "Z", "x'"), (),
        written(*_SCORES),
    ),
    Known(Formulas.F_RATIO(), r"\bF.(distribut|statistic|ratio)|F ?分布", ("F",), (), written(r"\frac{x / a}{y / b}")),
    Known(
        Formulas.T_RATIO(), r"\bt.(distribut|statistic)|t ?分布", ("t", "T"), (),
        written(r"\frac{z}{\sqrt{v / k}}", *_SCORES), is_loose=True, looks=r"\frac \bar \mu s/S n/N",
    ),
    Known(
        Formulas.INFORMATION_CRITERION(), "", (), ("aic", "bic"),
        written(*(f"{sign}({form})" for sign in "+-" for form in _CRITERIA)),
    ),
    Known(
        Formulas.LEAST_SQUARES(), "least.squares|normal equation|ridge|最小二乘|正规方程|岭回归", WEIGHTS, (),
        written(*(f"({gram})^{{-1}} x y" for gram in ("x x", "x x + c", "x x + k c")), "c / x^2", "b / (x^2 + c)"),
        is_of_vectors=True, looks=r"X/\Phi X/\Phi X/\Phi y/Y/t",
    ),
    Known(
        Formulas.SMOOTHING(), "laplace (smooth|correct)|add.one smooth|拉普拉斯(平滑|修正)",
        ("P", "p", r"\theta", r"\phi"), (),
        written(r"\frac{a + 1}{b + k}", r"\frac{a + l}{b + k l}"), is_loose=True,
    ),
    Known(Formulas.ODDS(), r"(?<!log.)\bodds\b", ("o", "O"), ("odds",), written(r"\frac{p}{1-p}"), unless="log|ratio"),
    Known(
        Formulas.STANDARD_ERROR(), "standard error|标准误", (r"\sigma", "s"), ("se", "sem"),
        written(r"\frac{s}{\sqrt{k}}", r"\sqrt{\frac{v}{k}}", r"\sqrt{\frac{p (1-p)}{k}}"), is_loose=True,
    ),
    Known(
        Formulas.CHEBYSHEV_BOUND(), "chebyshev|切比雪夫", ("P", "Pr"), (),
        written(r"\frac{1}{k^2}", *(rf"\frac{{{v}}}{{{k} a^2}}" for v in ("v", "s^2") for k in ("", "k"))),
        is_bound=True, is_loose=True,
    ),
    Known(
        Formulas.HOEFFDING_BOUND(), "hoeffding|霍夫丁", ("P", "Pr"), (),
        written(*_TAILS, *(f"2 {tail}" for tail in _TAILS)),
        is_bound=True, is_loose=True,
    ),
    Known(
        Formulas.ADJUSTED_DETERMINATION(), "adjusted|调整|校正", ("R^{2}",), ("adj",),
        written(*(rf"1 - \frac{{{share} (a - 1)}}{{a - p {k}}}" for share in _UNEXPLAINED for k in ("- 1", ""))),
        is_loose=True, looks="n/N p/k/d",
    ),
    Known(
        Formulas.INTERCEPT(), "intercept|least.squares|截距|最小二乘", (*WEIGHTS, "a", r"\alpha"), (),
        written("y - b x"), is_loose=True, shows=r"\bar{y}/\bar{Y} \bar{x}/\bar{X}",
    ),
    Known(
        Formulas.HAT_MATRIX(), "hat.matrix|projection matrix|帽子矩阵|投影矩阵", ("H", "P"), (),
        written("x (x x)^{-1} x"), unless="orthonormal|正交", is_loose=True, shows="X/A ^-1 X/A",
    ),
    Known(
        Formulas.INFLATION(), "", (), ("vif",), written(r"\frac{1}{1 - r^2}"), is_loose=True, shows="r/R ^2"
    ),
    Known(
        Formulas.CHI_SQUARED_STATISTIC(), "chi.squared?|pearson|卡方|皮尔逊", (r"\chi^{2}", "X^{2}"), (),
        written(r"\sum_i \frac{(o_i - f_i)^2}{f_i}"), unless="neyman|modified", is_loose=True,
        shows="o/O e/E e/E", looks=r"\sum o/O e/E", is_lettered=True,
    ),
    Known(
        Formulas.SKEWNESS(), "skewness|偏度", (r"\gamma", "S", "g"), ("skew", "skewness"),
        written(r"\frac{E[(X - m)^3]}{s^3}", r"\frac{E[(X - m)^3]}{v^{3/2}}"), unless="kurtosis|峰度", is_loose=True,
        shows="^3", is_lettered=True,
    ),
    Known(
        Formulas.KAPPA(), "kappa", (r"\kappa", "k", "K"), ("kappa",), written(r"\frac{a - b}{1 - b}"),
        is_loose=True, shows="- p_{e}/P_{e} - p_{e}/P_{e}", is_lettered=True,
    ),
    Known(
        Formulas.IMPORTANCE_WEIGHT(), r"(?=.*importance).*(from|proposal( distribution)?) \$q\b", ("w", r"\rho"), (),
        written(r"\frac{p}{q}"), unless=r"(from|proposal( distribution)?) \$p\b", is_loose=True,
        shows=r"\frac p q",
    ),
    Known(
        Formulas.ACCEPTANCE(), "metropolis", (r"\alpha", "A", "a"), (),
        written(r"\min(1, \frac{a}{b})", r"\min(1, \frac{a c}{b d})"), is_loose=True,
    ),
    Known(
        Formulas.KALMAN_UPDATE(), "kalman|卡尔曼", ("x", r"\mu"), (),
        written(r"x + k \cdot (z - h x)", r"x + k \cdot (z - x)"), is_loose=True, shows="+ K z/y -",
    ),
)  # fmt: skip
