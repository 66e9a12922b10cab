"""Filters, discriminants, graphs and generative models."""

from melon_proofs.notes.evidence.known.rows import Known, written
from melon_proofs.reasons.formulas import Formulas

# Either class may be meant, and the bias may be a threshold.
_LOG_ODDS = [f"{sign}{z} {bias}" for z in ("z", "w x") for bias in ("", "+ b", "- b") for sign in ("", "-")]
ROWS = (
    Known(
        Formulas.KALMAN_GAIN(), "kalman|卡尔曼", ("K",), (),
        written("p h (h p h + r)^{-1}", "p h s^{-1}", r"\frac{p}{p + r}"), is_loose=True, shows=r"P/\Sigma",
    ),
    Known(
        Formulas.KALMAN_COVARIANCE(), "kalman|卡尔曼", ("P", r"\Sigma"), (),
        written("a p a + q", "(1 - k h) p", "p - k s k", "p - k h p"), is_loose=True, shows="A/F/K",
    ),
    Known(
        Formulas.GAUSSIAN_CONDITIONAL(),
        r"gaussian process|\bGP\b|conditional (gaussian|distribution|mean|covariance)|高斯过程|条件分布",
        (r"\mu", "m", r"\Sigma", r"\sigma^{2}"), (),
        written(
            "m + c v^{-1} (x - a)", "a - b v^{-1} c", "a - b v^{-1} b", "a - b (k + s^2)^{-1} b",
            "a - b (k + s^2)^{-1} c", "b (k + s^2)^{-1} y",
        ),
        is_loose=True, shows=r"\Sigma/K/k \Sigma/K ^-1", unless="precision|精度",
    ),
    Known(
        Formulas.DISCRIMINANT(), r"\bLDA\b|discriminant|线性判别", ("w",), (),
        written("s^{-1} (a - b)"), is_loose=True, shows=r"S/\Sigma \mu/m \mu/m", is_lettered=True,
    ),
    Known(
        Formulas.FISHER_CRITERION(), r"\bLDA\b|discriminant|fisher|线性判别", ("J",), (),
        written(r"\frac{(a - b)^2}{u^2 + v^2}"), is_loose=True,
    ),
    Known(
        Formulas.LOGISTIC_MODEL(), "logistic (regression|model)|(逻辑|对数几率)回归",
        ("p", "P", "Pr", r"\pi"), (),
        written(*(rf"\frac{{{top}}}{{1 + e^{{{z}}}}}" for z in _LOG_ODDS for top in ("1", f"e^{{{z}}}"))),
        is_loose=True, shows="exp/e",
    ),
    Known(
        Formulas.LOGISTIC_MODEL(), "logistic (regression|model)|(逻辑|对数几率)回归", ("h",), (),
        written(*(rf"\frac{{1}}{{1 + e^{{-({z})}}}}" for z in ("z", "z + b", "w x", "w x + b"))),
        is_loose=True, shows="exp/e",
    ),
    Known(
        Formulas.PAGERANK(), "pagerank", ("r", "R", "p"), ("pr",),
        written(
            r"\frac{1 - d}{k} + d \sum_i \frac{r_i}{l_i}", r"1 - d + d \sum_i \frac{r_i}{l_i}",
            r"\frac{d}{k} + (1 - d) \sum_i \frac{r_i}{l_i}",
        ),
        is_loose=True,
    ),
    Known(
        Formulas.NORMALISED_GRAPH(), "laplacian|graph conv|adjacency|拉普拉斯矩阵|图卷积|邻接", ("L", "A", "S"), (),
        written("d^{-1/2} a d^{-1/2}", "1 - d^{-1/2} a d^{-1/2}", "d^{-1} a", "1 - d^{-1} a"), is_loose=True,
        shows="D A/W/L",
    ),
    Known(
        Formulas.GRAPH_LAPLACIAN(), "laplacian|拉普拉斯矩阵", ("L",), (),
        written("d - w"), is_loose=True, shows="D - A/W", unless="signless|无符号",
    ),
    Known(
        Formulas.ROOT_MEAN_NORM(), "rms.?norm", ("y", "x", "a", "h"), ("rmsnorm",),
        written(
            r"\frac{g x}{\sqrt{\frac{1}{n} \sum_i u_i^2 + c}}", r"\frac{g x_1}{\sqrt{\frac{1}{n} \sum_i x_i^2 + c}}",
            r"\frac{g_i x_i}{\sqrt{\frac{1}{n} \sum_j x_j^2 + c}}", r"\frac{x_i}{\sqrt{\frac{1}{n} \sum_j x_j^2 + c}}",
        ),
        is_loose=True,
    ),
    Known(
        Formulas.MEMORY_CELL(), r"\bLSTM|长短期记忆", ("c", "C"), (),
        written("f c + u g"), is_loose=True, shows="f/F c/C i/I",
    ),
    Known(
        Formulas.NOISING(), r"diffusion|\bDDPM|扩散", ("x", "z"), (),
        written(r"\sqrt{a} x + \sqrt{1 - a} z", r"\sqrt{1 - a} x + \sqrt{a} z"), is_loose=True, shows=r"\sqrt",
        looks=r"\sqrt \alpha/\beta x \alpha/\beta \epsilon/\varepsilon",
    ),
    Known(
        Formulas.DENOISING(), r"diffusion|\bDDPM|扩散", ("x", r"\mu"), (),
        written(
            r"\frac{x - \sqrt{1 - a} z}{\sqrt{a}}", r"\frac{1}{\sqrt{a}} (x - \frac{b}{\sqrt{1 - c}} z)",
            r"\frac{1}{\sqrt{a}} (x - \frac{1 - a}{\sqrt{1 - c}} z)",
        ),
        is_loose=True, shows=r"\frac \alpha \epsilon/\varepsilon",
    ),
    Known(
        Formulas.BEST_DISCRIMINATOR(), "discriminator|判别器", ("D",), (),
        written(r"\frac{p}{p + q}"), is_loose=True, shows="data/d/r data/d/r g/G", is_lettered=True,
    ),
)  # fmt: skip
