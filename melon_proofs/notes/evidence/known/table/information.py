"""Entropies and divergences."""

from melon_proofs.notes.evidence.known.rows import LOSSES, MEAN, Known, scaled, written
from melon_proofs.reasons.formulas import Formulas

_LIKELIHOOD = "likelihood|似然|negative|maximi|负|最大"
_BINARY = r"(y \ln p + (1-y) \ln(1-p))"
_BINARIES = r"\sum_i (y_i \ln p_i + (1-y_i) \ln(1-p_i))"
ROWS = (
    Known(
        Formulas.ENTROPY(), "entropy|熵", ("H", "h", "S"), ("ent", "entropy", "iv", "splitinfo"),
        written(r"-\sum_i p_i \ln p_i", rf"-{MEAN} \sum_i \ln p_i", r"-p \ln p - (1-p) \ln(1-p)",
                r"-\sum_i \frac{a_i}{b} \ln\frac{a_i}{b}"),
        unless="negative|负", looks=r"\sum/\int p/P log/ln p/P",
    ),
    Known(
        Formulas.CROSS_ENTROPY(), "cross.?entropy|log.?loss|交叉熵", ("H", *LOSSES), ("ce", "bce", "crossentropy"),
        written(*(f for sum_ in (r"\sum_i p_i \ln q_i", _BINARY, _BINARIES) for f in scaled(sum_, "-", f"-{MEAN}"))),
        unless=_LIKELIHOOD,
    ),
    Known(
        Formulas.KL_DIVERGENCE(), r"\bKL\b|KL ?散度|kullback|relative entropy|相对熵", ("D",), ("kl", "dkl"),
        written(*scaled(r"\ln\frac{p_i}{q_i}", r"\sum_i p_i", rf"{MEAN} \sum_i")),
    ),
    Known(
        Formulas.MUTUAL_INFORMATION(), "mutual information|互信息", ("I",), ("mi",),
        written(r"\sum_i r_i \ln\frac{r_i}{p_i q_i}"), looks=r"\sum/\int p/P log/ln \frac",
    ),
    Known(
        Formulas.GINI(), "gini (index|impurity)|基尼", ("G",), ("gini",),
        written(r"1 - \sum_i p_i^2", r"\sum_i p_i (1 - p_i)"),
    ),
    Known(
        Formulas.GAUSSIAN_ENTROPY(), "entropy of .{0,20}(gaussian|normal)|(高斯|正态)分布的(微分)?熵", ("H", "h"), (),
        written(*(rf"\frac{{1}}{{2}} \ln(2 \pi e {v})" for v in ("s^2", "v"))),
    ),
    Known(
        Formulas.PERPLEXITY(), "perplexity|困惑度", ("P",), ("ppl", "pp", "perplexity"),
        written(rf"\exp(-{MEAN} \sum_i \ln p_i)"),
    ),
    Known(
        Formulas.INFORMATION_GAIN(), "information gain|信息增益", ("g", "G"), ("gain", "ig"),
        written("h - c", r"h - \sum_i \frac{a_i}{b} c_i"), is_loose=True,
    ),
    Known(
        Formulas.CONDITIONAL_ENTROPY(), "conditional entropy|条件熵", ("H",), (),
        written(r"-\sum_i r_i \ln q_i", r"-\sum_i r_i \ln\frac{r_i}{p_i}"), unless="negative|负", is_loose=True,
    ),
    Known(
        Formulas.GAUSSIAN_KL(), r"\bKL\b|KL ?散度|kullback", ("D",), ("kl", "dkl"),
        written(
            *(rf"\frac{{1}}{{2}} \sum_i (u_i^2 + {v} - \ln {v} - 1)" for v in ("v_i", "v_i^2")),
            *(rf"\frac{{1}}{{2}} (u^2 + {v} - \ln {v} - 1)" for v in ("v", "v^2")),
            r"\ln\frac{b}{a} + \frac{a^2 + (u - w)^2}{2 b^2} - \frac{1}{2}",
        ),
        is_loose=True,
    ),
    Known(
        Formulas.IDF(), "", (), ("idf",),
        written(*(rf"\ln\frac{{a}}{{{count}}}" for count in ("b", "b c", "1 + b", "1 + b c"))),
        is_loose=True, shows=r"\frac N df/DF/d/n",
    ),
    Known(
        Formulas.TOTAL_VARIATION(), "total.variation|全变差", ("d", "D", r"\delta"), ("tv",),
        written(r"\frac{1}{2} \sum_i |p_i - q_i|"), is_loose=True, shows=r"\sum/\int |",
    ),
    Known(
        Formulas.HELLINGER(), "hellinger", ("H^{2}", "h^{2}", "d^{2}"), (),
        written(
            r"\frac{1}{2} \sum_i (\sqrt{p_i} - \sqrt{q_i})^2", r"\sum_i (\sqrt{p_i} - \sqrt{q_i})^2",
            r"1 - \sum_i \sqrt{p_i q_i}",
        ),
        is_loose=True,
    ),
    Known(
        Formulas.JENSEN_SHANNON(), "jensen.shannon|JS ?散度", ("D",), ("js", "jsd", "djs"),
        written(r"\frac{1}{2} a + \frac{1}{2} b"), is_loose=True, shows="KL/D KL/D",
    ),
    Known(
        Formulas.POINTWISE_INFORMATION(), "", (), ("pmi",),
        written(r"\ln\frac{r}{p q}", r"\ln\frac{r}{p}"), is_loose=True,
    ),
    Known(
        Formulas.RENYI_ENTROPY(), "r[eé]nyi", ("H",), (),
        written(r"\frac{1}{1 - a} \ln \sum_i p_i^a"), is_loose=True,
    ),
    Known(
        Formulas.SURPRISE(), "self.information|surprisal|information content|自信息", ("I", "h"), (),
        written(r"-\ln p"), is_loose=True, shows="p/P",
    ),
    Known(
        Formulas.MUTUAL_INFORMATION(), "mutual information|互信息", ("I",), ("mi",),
        written("a + b - c", "a - b"), is_loose=True, shows="H/h H/h",
    ),
)  # fmt: skip
