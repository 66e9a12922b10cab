"""Tests, diagnostics, survival and time series."""

from melon_proofs.notes.evidence.known.rows import VARIANCES, Known, written
from melon_proofs.reasons.formulas import Formulas

ROWS = (
    Known(
        Formulas.KURTOSIS(), "kurtosis|峰度", (r"\kappa", "K", r"\gamma"), ("kurt", "kurtosis"),
        written(
            r"\frac{E[(X - m)^4]}{s^4}", r"\frac{E[(X - m)^4]}{v^2}", r"\frac{E[(X - m)^4]}{s^4} - 3",
            r"\frac{E[(X - m)^4]}{v^2} - 3",
        ),
        is_loose=True, shows="^4",
    ),
    Known(
        Formulas.TWO_SAMPLE_RATIO(), "welch|two.sample|两样本", ("t", "T", "z", "Z"), (),
        written(
            r"\frac{x - y}{\sqrt{u^2 / a + v^2 / b}}", r"\frac{x - y}{s \sqrt{1 / a + 1 / b}}",
            r"\frac{x - y}{\sqrt{s^2 (1 / a + 1 / b)}}",
        ),
        is_loose=True, looks=r"\frac \bar \bar \sqrt",
    ),
    Known(
        Formulas.PROPORTION_RATIO(), "proportion|比例", ("z", "Z"), (),
        written(
            r"\frac{q - p}{\sqrt{p \cdot (1 - p) / k}}", r"\frac{q - p}{\sqrt{q \cdot (1 - q) / k}}",
            r"\frac{x - k p}{\sqrt{k p \cdot (1 - p)}}",
        ),
        is_loose=True, looks=r"\frac \hat p \sqrt p",
    ),
    Known(
        Formulas.FISHER_TRANSFORM(), "fisher.{0,6}(transform|变换)", ("z", "Z"), (),
        written(r"\frac{1}{2} \ln\frac{1 + r}{1 - r}"),
    ),
    Known(
        Formulas.STUDENTISED_RESIDUAL(), "studenti[sz]ed|standardi[sz]ed residual|学生化", ("r", "t", "e"), (),
        written(
            r"\frac{r}{s \sqrt{1 - h}}", r"\frac{r}{\sqrt{v \cdot (1 - h)}}", r"\frac{r}{\sqrt{s^2 (1 - h)}}",
            r"\frac{y - f}{s \sqrt{1 - h}}",
        ),
        is_loose=True, looks=r"\frac e \sqrt 1 h/H",
    ),
    Known(
        Formulas.COOKS_DISTANCE(), "cook", ("D",), (),
        written(
            r"\frac{r^2}{p} \frac{h}{1 - h}", r"\frac{r^2}{p s^2} \frac{h}{(1 - h)^2}",
            r"\frac{r^2}{p v} \frac{h}{(1 - h)^2}",
        ),
        is_loose=True,
    ),
    Known(
        Formulas.SLOPE_VARIANCE(), "slope|regression|斜率|回归", VARIANCES, (),
        written(r"\frac{s^2}{\sum_i (x_i - a)^2}"), is_loose=True, shows=r"\frac \sigma \sum",
    ),
    Known(
        Formulas.DURBIN_WATSON(), "durbin", ("d", "D"), ("dw",),
        written(r"\frac{\sum_i (a_i - b_i)^2}{\sum_i a_i^2}"), is_loose=True,
    ),
    Known(
        Formulas.FAMILY_ERROR(), "family.?wise|at least one|至少", ("P", r"\alpha"), ("fwer",),
        written("1 - (1 - a)^m"), is_loose=True, shows=r"\alpha",
    ),
    Known(
        Formulas.KERNEL_ESTIMATE(), "kernel density|parzen|核密度", ("f", "p"), (),
        written(r"\frac{1}{n h} \sum_i k_i", r"\frac{1}{n h^d} \sum_i k_i"), is_loose=True, shows="h K/k",
    ),
    Known(
        Formulas.PRODUCT_LIMIT(), "kaplan|product.limit", ("S",), (),
        written(r"\prod_i (1 - \frac{d_i}{r_i})"), is_loose=True, shows="d",
    ),
    Known(
        Formulas.HAZARD(), "hazard|风险函数|失效率", ("h", r"\lambda"), (),
        written(r"\frac{f}{1 - g}"), is_loose=True, shows="f F",
    ),
    Known(
        Formulas.SURVIVAL(), "survival|生存函数", ("S",), (),
        written("e^{-h}", r"e^{-\sum_i h_i}", "e^{-l t}"), is_loose=True, shows="exp/e",
    ),
    Known(
        Formulas.STATIONARY_VARIANCE(), r"\bAR ?\(1\)|autoregress|stationary|自回归|平稳",
        (*VARIANCES, r"\gamma", r"\sigma^{2}"), (),
        written(r"\frac{s^2}{1 - p^2}"), is_loose=True, shows=r"\frac \sigma 1 \phi/\rho/\varphi",
        unless="long.run|spectr|长期|谱",
    ),
    Known(
        Formulas.BETA_POSTERIOR(), "beta (prior|posterior)|beta.(binomial|bernoulli)", ("E", r"\theta", "p", r"\mu"),
        (),
        written(
            r"\frac{k + a}{m + a + b}", r"\frac{k + a - 1}{m + a + b - 2}", r"\frac{k + a}{k + l + a + b}",
            r"\frac{k + a - 1}{k + l + a + b - 2}",
        ),
        is_loose=True,
    ),
)  # fmt: skip
