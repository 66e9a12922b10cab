"""Losses and objectives."""

from melon_proofs.notes.evidence.known.rows import HALF_MEAN, LOSSES, MEAN, Known, scaled, written
from melon_proofs.reasons.formulas import Formulas

_FITS = ("f", "|y - x w|", "(y - x w)^2", r"\frac{1}{2} (y - x w)^2")
_PENALTIES = ("l |w|", "l w^2", "l^2 w^2", r"\frac{l}{2} w^2")
_SQUARES = [rf"\sum_i (y_i - {fit})^2" for fit in ("f_i", "w x_i", "f_i - b", "f_i + b", "w x_i - b", "w x_i + b")]
ROWS = (
    Known(
        Formulas.HINGE_LOSS(), "hinge|合页", LOSSES, ("hinge",),
        written(*(rf"\max(0, 1 - {z})" for z in ("z", "y f", "y w x", r"y \cdot (w x + b)"))),
    ),
    Known(
        Formulas.SQUARED_ERROR(), r"mean.squared?.error|\bMSE\b|均方误差", LOSSES, ("mse",),
        written(*(form for total in _SQUARES for form in scaled(total, MEAN, HALF_MEAN, r"\frac{1}{2}"))),
        unless="root|均方根",
    ),
    Known(Formulas.SQUARED_ERROR(), "", (), ("mse",), written("E[(X - m)^2]", "v + b^2"), is_loose=True),
    Known(
        Formulas.ROOT_SQUARED_ERROR(), "root.mean.square|均方根", LOSSES, ("rmse", "rmsd"),
        written(rf"\sqrt{{{MEAN} \sum_i (y_i - f_i)^2}}"),
    ),
    Known(
        Formulas.ABSOLUTE_ERROR(), "mean.absolute|平均绝对", LOSSES, ("mae",),
        written(rf"{MEAN} \sum_i |y_i - f_i|"),
    ),
    Known(
        Formulas.MARGIN_LOSS(), "(logistic|exponential) loss|(指数|对率)损失", LOSSES, (),
        written(*(f for z in ("z", "y f") for f in (f"e^{{-{z}}}", rf"\ln(1 + e^{{-{z}}})"))), is_loose=True,
    ),
    Known(
        Formulas.SQUARED_LOSS(), "least.squares|squared?.(error|loss)|最小二乘|[平均]方(误差|损失)", ("J", "L", "E"),
        ("rss", "sse"),
        written(*(form for total in _SQUARES for form in scaled(total, "", MEAN, HALF_MEAN, r"\frac{1}{2}"))),
        unless="root|absolute|均方根|绝对", is_loose=True,
    ),
    Known(
        Formulas.BIAS_AND_VARIANCE(), "bias.variance|偏差.方差", LOSSES, ("mse", "err", "error"),
        written("b^2 + v + c", "b^2 + v + s^2"), is_loose=True, shows="bias/Bias/b/B ^2",
    ),
    Known(
        Formulas.PERCENTAGE_ERROR(), "", (), ("mape",),
        written(*scaled(r"\sum_i |\frac{y_i - f_i}{y_i}|", MEAN, r"\frac{100}{n}")), is_loose=True,
    ),
    Known(
        Formulas.LOG_LIKELIHOOD(), "log.likelihood|对数似然", ("L", "l", r"\ell"), (),
        written(*scaled(r"\sum_i \ln p_i", "", "-")), is_loose=True, shows=r"\sum log/ln",
    ),
    Known(Formulas.LOG_LIKELIHOOD(), "", (), ("nll",), written(*scaled(r"\sum_i \ln p_i", "-", f"-{MEAN}"))),
    Known(
        Formulas.FOCAL_LOSS(), "focal", LOSSES, ("fl", "focal"), written(*scaled(r"(1-p)^g \ln p", "-", r"-a \cdot")),
        is_loose=True,
    ),
    Known(
        Formulas.HUBER_LOSS(), "huber", (*LOSSES, r"\rho"), ("huber",),
        written(*(rf"c \cdot (|{gap}| - c / 2)" for gap in ("a", "y - f"))), is_loose=True, shows=r"|/\|",
    ),
    Known(
        Formulas.TRIPLET_LOSS(), "triplet|三元组", LOSSES, (), written(r"\max(0, a - b + c)"), is_loose=True,
        shows="d/D - d/D +",
    ),
    Known(
        Formulas.GAN_VALUE(), r"\bGANs?\b|adversarial net|discriminator|对抗网络|判别器", ("V", *LOSSES), (),
        written(*(f"{sign}(E_x[\\ln a_x] + E_z[\\ln(1 - b_z)])" for sign in "+-")), is_loose=True,
        looks="E D E D G",
    ),
    Known(
        Formulas.EVIDENCE_BOUND(), "", (), ("elbo",),
        written(*(f"{sign}({fit} - k)" for sign in "+-" for fit in (r"E_z[\ln p_z]", r"\ln p"))), is_loose=True,
        shows="KL/K",
    ),
    Known(
        # Each penalty will do for each name, since a passage on one often states the other.
        Formulas.PENALISED_LOSS(), "lasso|ridge|weight.decay|岭回归|权重衰减", LOSSES, (),
        written(*(f"{fit} + {penalty}" for fit in _FITS for penalty in _PENALTIES)),
        unless="likelihood|posterior|maximi|似然|后验|最大", is_loose=True, shows=r"\lambda \|",
    ),
    Known(
        Formulas.PINBALL_LOSS(), "pinball|quantile (loss|regression)|分位数(损失|回归)", (*LOSSES, r"\rho"), (),
        written(r"\max(t u, (t - 1) u)", r"\max(t \cdot (y - f), (t - 1) (y - f))"), is_loose=True,
    ),
    Known(
        Formulas.INSENSITIVE_LOSS(), "insensitive|不敏感", LOSSES, (),
        written(r"\max(0, |y - f| - c)", r"\max(0, |r| - c)"), is_loose=True,
    ),
    Known(
        Formulas.CONTRASTIVE_LOSS(), "contrastive|对比损失", LOSSES, (),
        written(r"y d^2 + (1 - y) \max(0, m - d)^2", r"(1 - y) d^2 + y \max(0, m - d)^2"), is_loose=True,
    ),
    Known(
        Formulas.SOFTMAX_LOSS(), "infonce|nt.xent|contrastive|对比", LOSSES, ("infonce",),
        written(r"-\ln\frac{e^{a / t}}{\sum_i e^{b_i / t}}", r"-\ln\frac{e^{a}}{\sum_i e^{b_i}}"), is_loose=True,
        unless="maximi|最大",
    ),
    Known(
        Formulas.SVM_OBJECTIVE(), r"\bSVM|support.vector|支持向量", LOSSES, (),
        written(r"\frac{1}{2} w^2 + c \sum_i x_i", r"\frac{1}{2} w^2 - \sum_i a_i \cdot (y_i \cdot (z_i + b) - 1)"),
        is_loose=True, shows=r"\| \sum",
    ),
    Known(
        Formulas.DISTORTION(), "k.means|均值聚类", ("J", "E", "L", "W"), (),
        written(r"\sum_i (x_i - m_i)^2", r"\sum_i r_i \cdot (x_i - m_i)^2"), is_loose=True, unless="median|medoid",
    ),
)  # fmt: skip
