"""Activations, distances and similarities."""

from melon_proofs.notes.evidence.known.rows import FUNCTIONS, Known, scaled, written
from melon_proofs.reasons.formulas import Formulas

_LOGITS = ("z_i", "z_i + b_i", "z_i / T", "w_i x", "w_i x + b_i")
_SLOPES = tuple(f"{head}'()" for head in (*FUNCTIONS, "tanh", "sigmoid"))
_DISTANCES = ("d", "D", "dist")
ROWS = (
    Known(
        Formulas.SIGMOID(), "sigmoid|logistic function|对数几率函数|逻辑函数", FUNCTIONS, ("sigmoid", "sigm", "expit"),
        written(*(rf"\frac{{1}}{{1 + e^{{-({z})}}}}" for z in ("z", "z + b", "w x", "w x + b", "k (x - m)"))),
        unless="derivative|导",
    ),
    Known(
        Formulas.TANH(), "tanh|hyperbolic tangent|双曲正切", FUNCTIONS, ("tanh",),
        written(r"\frac{e^z - e^{-z}}{e^z + e^{-z}}"), unless="derivative|导",
    ),
    Known(Formulas.SOFTPLUS(), "softplus", (*FUNCTIONS, r"\zeta"), ("softplus",), written(r"\ln(1 + e^z)")),
    Known(Formulas.RELU(), r"\brelu|rectified linear", FUNCTIONS, ("relu",), written(r"\max(0, z)")),
    Known(Formulas.LOGIT(), "", (), ("logit",), written(r"\ln\frac{p}{1-p}")),
    Known(
        Formulas.SOFTMAX(), "softmax", (*FUNCTIONS, "p", "P", "q", r"\alpha", r"\pi"), ("softmax",),
        written(*(rf"\frac{{e^{{{z}}}}}{{\sum_i e^{{{z}}}}}" for z in _LOGITS)),
        unless="energy|softmin|能量|derivative|导",
    ),
    Known(
        Formulas.COSINE(), "cosine|余弦", ("s", "S"), ("sim", "similarity", "cos"),
        written(r"\frac{\sum_i x_i y_i}{\sqrt{\sum_i x_i^2} \sqrt{\sum_i y_i^2}}"), is_lettered=True,
    ),
    Known(
        Formulas.GAUSSIAN_KERNEL(), "(gaussian|rbf|radial basis( function)?) kernel|高斯核|径向基核",
        ("K", "k", r"\kappa"), (),
        written(*(rf"\exp(-{z} (x - y)^2)" for z in ("", "c", r"\frac{1}{2 s^2}", r"\frac{1}{s^2}", r"\frac{1}{c}"))),
        is_loose=True, looks=r"exp/e \| ^2",
    ),
    Known(
        Formulas.EUCLIDEAN_DISTANCE(), "euclidean distance|欧[氏式]距离", _DISTANCES, (),
        written(r"\sqrt{\sum_i (x_i - y_i)^2}", r"\sqrt{(a - b)^2 + (c - d)^2}"), unless="squared|平方",
        is_lettered=True,
    ),
    Known(
        Formulas.HYPERPLANE_DISTANCE(), "distance.{0,40}(hyper)?plane|到.{0,20}平面.{0,30}距离",
        ("r", "d", r"\gamma"), (),
        written(*(rf"\frac{{{x}}}{{\|w\|}}" for x in ("|z + b|", "z + b", r"y \cdot (z + b)"))),
        unless="squared|平方",
    ),
    Known(
        Formulas.MIN_MAX_SCALING(), "min.max|最[大小].?最[大小]值?(归一|标准)化", ("x", "X", "z", "x'", "X'"), (),
        written(r"\frac{x - a}{b - a}"),
    ),
    Known(
        Formulas.SWISH(), r"swish|\bsilu", FUNCTIONS, ("swish", "silu"),
        written(r"\frac{z}{1 + e^{-z}}", r"\frac{z}{1 + e^{-b z}}"), unless="derivative|导", is_loose=True,
    ),
    Known(Formulas.ELU(), r"\bs?elu\b", FUNCTIONS, ("elu",), written(r"a \cdot (e^z - 1)"), is_loose=True),
    Known(
        Formulas.COSINE(), "cosine|余弦", ("s", "S"), ("sim", "similarity", "cos"),
        written(*(rf"{sign}\frac{{{top}}}{{|x| |y|}}" for sign in "+-" for top in ("z", "x y"))),
        is_loose=True, is_lettered=True, shows=r"\frac \| \|",
    ),
    Known(
        Formulas.MANHATTAN_DISTANCE(), "manhattan|city.block|曼哈顿", _DISTANCES, (),
        written(r"\sum_i |x_i - y_i|", "|a - b| + |c - d|"), unless="euclid|unlike|欧[氏式]",
        is_loose=True, shows=r"|/\|",
    ),
    Known(
        Formulas.MINKOWSKI_DISTANCE(), "minkowski|闵[可氏]", (*_DISTANCES, "L"), (),
        written(r"(\sum_i |x_i - y_i|^p)^{1/p}"), is_loose=True,
    ),
    Known(
        Formulas.MAHALANOBIS_DISTANCE(), "mahalanobis|马氏距离", (*_DISTANCES, "d^{2}", "D^{2}", r"\Delta^{2}"), (),
        written(r"\sqrt{(x - m)^2 / v}", "(x - m)^2 / v"), unless="precision|inverse|learn|精度|逆|学习",
        is_loose=True, shows=r"\Sigma/S", is_lettered=True,
    ),
    Known(
        Formulas.JACCARD(), "jaccard|intersection.over.union|杰卡德|交并比", ("J", "s", "S"), ("iou", "jaccard"),
        written(r"\frac{|A \cap B|}{|A \cup B|}"), is_loose=True, shows=r"\cap", is_lettered=True,
    ),
    Known(
        Formulas.DICE(), "dice (coef|score|sim|index)|dice ?系数", ("D", "s", "S"), ("dice", "dsc"),
        written(*scaled(r"\frac{2 |A \cap B|}{|A| + |B|}", "", "-")), shows=r"\cap",
    ),
    Known(
        Formulas.SILHOUETTE(), "silhouette|轮廓系数", ("s", "S"), (), written(r"\frac{b - a}{\max(a, b)}"),
        is_loose=True, shows=r"\frac b - a",
    ),
    Known(
        Formulas.SVM_MARGIN(), r"\bmargin\b|间隔", (r"\gamma", r"\rho", "M", "m", "d"), ("margin",),
        written(r"\frac{2}{|w|}", r"\frac{1}{|w|}"), unless="squared|平方", is_loose=True, shows=r"\frac \|",
    ),
    Known(
        Formulas.LEAKY_RELU(), "leaky|prelu", FUNCTIONS, ("leakyrelu", "lrelu", "prelu"),
        written(r"\max(a z, z)", r"\max(0, z) + a \min(0, z)", r"\max(0, z) - a \max(0, -z)"), is_loose=True,
    ),
    Known(
        Formulas.SIGMOID_SLOPE(), "sigmoid|logistic", _SLOPES, (),
        written(r"s \cdot (1 - s)", r"\frac{e^{-z}}{(1 + e^{-z})^2}"), is_loose=True, unless="tanh|swish|silu",
    ),
    Known(
        Formulas.TANH_SLOPE(), "tanh|双曲正切", _SLOPES, (),
        written("1 - t^2", r"1 - (\tanh z)^2"), is_loose=True, unless="sigmoid|arc|inverse",
    ),
    Known(
        Formulas.LOG_SUM_EXP(), "log.?sum.?exp", FUNCTIONS, ("lse", "logsumexp"),
        written(r"\ln \sum_i e^{z_i}", r"c + \ln \sum_i e^{z_i - c}"),
    ),
    Known(
        Formulas.SOFT_THRESHOLD(), "soft.threshold|软阈值", ("S", "T", "prox", r"\eta", "w", "x"), ("soft",),
        written(r"\mathrm{sign}(v) \max(|v| - l, 0)"), is_loose=True, shows="sign/sgn max",
    ),
    Known(
        Formulas.POLYNOMIAL_KERNEL(), "polynomial kernel|多项式核", ("K", "k", r"\kappa"), (),
        written("(z + 1)^d", "(x y + 1)^d"), is_loose=True, shows="1",
    ),
    Known(
        Formulas.LAPLACIAN_KERNEL(), "(laplac(e|ian)|exponential) kernel|(拉普拉斯|指数)核", ("K", "k", r"\kappa"), (),
        written(*(rf"\exp(-|x - y| {scale})" for scale in ("c", "/ c", "/ (2 c^2)"))), is_loose=True,
    ),
)  # fmt: skip
