"""The likelihood ratio that CN2 prunes by."""

from collections.abc import Iterator
from fractions import Fraction
from math import log2, prod

from melon_proofs.claims import Case, Claim, Source, slip, step

COVERED, ALL = r"\hat{m}_+ + \hat{m}_-", "m_+ + m_-"
COUNTS = [r"\hat{m}_+ > 0", r"\hat{m}_- > 0", "m_+ > 0", "m_- > 0"]
LRS = (
    rf"2 \left(\hat{{m}}_+ \log_2 \frac{{\hat{{m}}_+ / ({COVERED})}}{{m_+ / ({ALL})}} "
    rf"+ \hat{{m}}_- \log_2 \frac{{\hat{{m}}_- / ({COVERED})}}{{m_- / ({ALL})}}\right)"
)
DIVERGENCE = r"q \log_2 \frac{q}{p} + (1 - q) \log_2 \frac{1 - q}{1 - p}"

ratio = Claim(
    "ch15.lrs-kl",
    en="The likelihood ratio statistic is a KL divergence",
    zh="似然率统计量是 KL 散度的倍数",
    question=(
        r"The training set has $m_+$ positives and $m_-$ negatives, of which a rule covers $\hat{m}_+$ and "
        r"$\hat{m}_-$. What does CN2's statistic LRS measure, and can it be negative?",
        r"训练集有 $m_+$ 个正例、$m_-$ 个反例，某条规则覆盖了其中的 $\hat{m}_+$ 个和 $\hat{m}_-$ 个。"
        "CN2 的似然率统计量 LRS 度量的是什么？它可能为负吗？",
    ),
    says=(
        "The first line is the book's. We add that it is twice the coverage times a KL divergence in bits: that of the "
        "rule's share $q$ of positives from the overall share $p$. A large value means that the rule is unlikely to be "
        "chance.",
        "第一行是书中的定义。我们补充：它等于覆盖数的两倍乘以一个以比特为单位的 KL 散度，"
        "即规则覆盖的正例比例 $q$ 相对于总体正例比例 $p$ 的散度。它越大，规则越不像是偶然所得。",
    ),
    source=Source(section="15.3"),
    keywords=[
        "LRS",
        ("likelihood ratio statistic", "似然率统计量"),
        "CN2",
        ("pruning", "剪枝"),
        ("KL divergence", "KL 散度"),
    ],
    given=COUNTS,
    where=[rf"q = \frac{{\hat{{m}}_+}}{{{COVERED}}}", rf"p = \frac{{m_+}}{{{ALL}}}"],
    chain=[
        LRS + r" \tag{15.2}",
        step(
            rf"= 2 ({COVERED}) \left({DIVERGENCE}\right)",
            en="Name the two shares, and take out the coverage.",
            zh="代入两个比例，并提出覆盖数。",
        ),
    ],
    slips=[
        slip(
            rf"2 ({COVERED}) \left(p \log_2 \frac{{p}}{{q}} + (1 - p) \log_2 \frac{{1 - p}}{{1 - q}}\right)",
            en="The divergence is taken the other way round. It is not symmetric.",
            zh="把 KL 散度的两个分布写反了，而它并不对称。",
        )
    ],
    numbers={"m_hat_plus": 3, "m_hat_minus": 1, "m_plus": 5, "m_minus": 5},
)
ratio.concludes(ratio)
ratio.formula(
    en="So it is never negative. It is 0 if the rule leaves the share as it was.",
    zh="所以它总是非负；规则不改变正例的比例时，它为 0。",
    inherit=False,
    given=["0 < q < 1", "0 < p < 1"],
    chain=[
        DIVERGENCE,
        step(
            r"\ge \frac{1}{\ln 2} \left(q \left(1 - \frac{p}{q}\right) + (1 - q) \left(1 - "
            r"\frac{1 - p}{1 - q}\right)\right)",
            en=r"Use $\ln x \ge 1 - 1/x$ twice.",
            zh=r"两次使用 $\ln x \ge 1 - 1/x$。",
        ),
        step("= 0", en="The bracket is $(q - p) + (p - q)$.", zh="括号内是 $(q - p) + (p - q)$。"),
    ],
    numbers={"q": 0.75, "p": 0.5},
)


def likelihood_ratio(labels: list[int], prior: Fraction) -> float:
    """Twice the bits by which the labels are likelier under their own share than under the prior one."""
    own, general = (
        prod(share if label else 1 - share for label in labels) for share in (Fraction(sum(labels), len(labels)), prior)
    )
    return 2 * log2(own / general)


@ratio.by_running(
    en="Multiply the chances of the covered labels under both shares, and compare.",
    zh="分别按两种比例把所覆盖标记的概率连乘，再作比较。",
    m_hat_plus=[1, 2, 5],
    m_hat_minus=[1, 3],
)
def two_likelihoods(m_hat_plus: int, m_hat_minus: int) -> Iterator[Case]:
    labels = [1] * m_hat_plus + [0] * m_hat_minus
    for m_plus, m_minus in ((5, 15), (5, 5), (12, 3)):
        yield Case(likelihood_ratio(labels, Fraction(m_plus, m_plus + m_minus)), m_plus=m_plus, m_minus=m_minus)


PURE = r"2 a \log_2 \frac{1}{p}"
pure = ratio.formula(
    en=r"If the rule covers $a$ positives and no negative, the other term is $0 \log 0$, which counts as 0.",
    zh=r"若规则只覆盖 $a$ 个正例而没有反例，另一项是 $0 \log 0$，约定为 0。",
    inherit=False,
    given=["a > 0", "0 < p < 1"],
    chain=[PURE, step("> 0", en="The logarithm of a number over 1 is positive.", zh="大于 1 的数，对数为正。")],
    numbers={"a": 2, "p": 0.5},
)


@pure.by_running(
    en="Compare the likelihoods of labels that are all positive.",
    zh="对全是正例的标记比较两种似然。",
    measures=PURE,
    a=[1, 2, 5],
    p=[Fraction(1, 3), Fraction(1, 2)],
)
def only_positives(a: int, p: Fraction) -> Case:
    return Case(likelihood_ratio([1] * a, p))
