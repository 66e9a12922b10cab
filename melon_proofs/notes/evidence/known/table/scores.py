"""Scores of a prediction or a sample."""

from melon_proofs.notes.evidence.known.rows import Known, written
from melon_proofs.reasons.formulas import Formulas

ROWS = (
    Known(
        Formulas.BRIER(), "brier", ("B", "S"), ("bs", "brier"),
        written(r"\frac{1}{n} \sum_i (p_i - y_i)^2"), is_loose=True,
    ),
    Known(
        Formulas.DISCOUNTED_GAIN(), "", (), ("dcg",),
        written(r"\sum_i \frac{2^{r_i} - 1}{\ln(u_i + 1)}", r"\sum_i \frac{r_i}{\ln(u_i + 1)}"), is_loose=True,
    ),
    Known(
        Formulas.BREVITY(), "", (), ("bp",),
        written("e^{1 - r / c}"), is_loose=True, shows="exp/e r c", is_lettered=True,
    ),
    Known(
        Formulas.PEAK_RATIO(), "", (), ("psnr",),
        written(r"10 \ln\frac{m^2}{v}", r"20 \ln\frac{m}{\sqrt{v}}", r"20 \ln\frac{m}{v}", r"10 \ln\frac{1}{v}"),
        is_loose=True,
    ),
    Known(
        Formulas.MATTHEWS(), "", (), ("mcc",),
        written(r"\frac{a b - c d}{\sqrt{(a + c) (a + d) (b + c) (b + d)}}"), is_lettered=True,
    ),
    Known(
        Formulas.LEAVE_ONE_OUT(), "leave.one.out|loocv|留一", ("E",), ("cv", "loocv", "press"),
        written(
            r"\frac{1}{n} \sum_i (\frac{y_i - f_i}{1 - h_i})^2", r"\sum_i (\frac{y_i - f_i}{1 - h_i})^2",
            r"\frac{1}{n} \sum_i (\frac{r_i}{1 - h_i})^2", r"\sum_i (\frac{r_i}{1 - h_i})^2",
        ),
        is_loose=True,
    ),
    Known(
        Formulas.MALLOWS(), "mallow", ("C",), (),
        written(r"\frac{r}{s^2} - a + 2 p", r"\frac{r + 2 p s^2}{a}", r"\frac{r}{v} - a + 2 p"), is_loose=True,
    ),
    Known(
        Formulas.RANK_CORRELATION(), "spearman|斯皮尔曼", ("r", r"\rho"), (),
        written(r"1 - \frac{6 \sum_i d_i^2}{n \cdot (n^2 - 1)}"),
    ),
    Known(
        Formulas.EFFECTIVE_SIZE(), "effective sample|有效样本", ("N", "n"), ("ess", "eff"),
        written(
            r"\frac{(\sum_i w_i)^2}{\sum_i w_i^2}", r"\frac{1}{\sum_i w_i^2}", r"\frac{a}{1 + 2 \sum_i r_i}",
            r"\frac{n}{1 + 2 \sum_i r_i}",
        ),
        is_loose=True,
    ),
    Known(
        Formulas.GEOMETRIC_MEAN(), "geometric mean|几何平均", ("G", "g", "m", "x"), ("gm",),
        written(r"(\prod_i x_i)^{1/n}"), is_loose=True,
    ),
    Known(
        Formulas.HARMONIC_MEAN(), "harmonic mean|调和平均", ("H", "h", "m", "x"), ("hm",),
        written(r"\frac{n}{\sum_i 1 / x_i}", r"\frac{2 a b}{a + b}"),
    ),
)  # fmt: skip
