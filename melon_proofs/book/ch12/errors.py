"""The true and the empirical error of one hypothesis, chosen before the data are seen."""

from collections.abc import Iterator
from fractions import Fraction

from melon_proofs.book.ch12.concentration import ACCURACY, ADDED, BOTH_SIDES, HUNDRED, ONE_SIDE, RISK, SIZE
from melon_proofs.book.ch12.tails import deviations, rarely_exceeded
from melon_proofs.claims import Case, Claim, Source, definition, in_prose, slip, step

GAP, RADIUS = r"|E(h) - \hat{E}(h)|", r"\sqrt{\frac{\ln(2 / \delta)}{2 m}}"
GENERALISATION = ("generalisation bound", "泛化误差界")

errors = Claim(
    "ch12.one-hypothesis",
    en="The empirical error of one hypothesis is near its true error",
    zh="单个假设的经验误差接近其泛化误差",
    question=(
        "A hypothesis $h$ is fixed, and then tried on $m$ independent samples. How well does its share of mistakes "
        "tell its true error?",
        "先固定一个假设 $h$，再在 $m$ 个独立同分布的样本上检验它。它出错的比例能在多大程度上反映泛化误差？",
    ),
    says=(
        r"It is right on average. Let $z_i = \mathbb{I}(h(x_i) \ne y_i)$, which is 1 with the chance $q = E(h)$. So "
        "the $z_i$ are independent numbers between 0 and 1, as Hoeffding's inequality needs.",
        r"经验误差是无偏的。令 $z_i = \mathbb{I}(h(x_i) \ne y_i)$，它以概率 $q = E(h)$ 取 1。"
        "各 $z_i$ 相互独立且介于 0 与 1 之间，正好满足 Hoeffding 不等式的条件。",
    ),
    source=Source(section="12.1"),
    keywords=[
        ("generalisation error", "泛化误差"),
        ("empirical error", "经验误差"),
        ("disagreement", "不合"),
        GENERALISATION,
    ],
    opening=[
        definition(
            r"E(h; \mathcal{D}) = P_{x \sim \mathcal{D}}(h(x) \ne y) \tag{12.1}",
            en=r"The true error $E(h)$ is the chance of a mistake on a new sample from the distribution $\mathcal{D}$.",
            zh=r"泛化误差 $E(h)$ 是从分布 $\mathcal{D}$ 中新采一个样本时出错的概率。",
        ),
        definition(
            r"\hat{E}(h; D) = \frac{1}{m} \sum_{i=1}^{m} \mathbb{I}(h(x_i) \ne y_i) \tag{12.2}",
            en=r"The empirical error $\hat{E}(h)$ is the share of mistakes on the samples $D$ that were drawn.",
            zh=r"经验误差 $\hat{E}(h)$ 是在已采得的样例集 $D$ 上出错的比例。",
        ),
        definition(
            r"d(h_1, h_2) = P_{x \sim \mathcal{D}}(h_1(x) \ne h_2(x)) \tag{12.3}",
            en="The disagreement of two hypotheses. The true error is the disagreement with the target.",
            zh="两个假设之间的“不合”。泛化误差就是假设与目标概念之间的不合。",
        ),
    ],
    given=[r"z_i \sim \mathrm{Bern}(q)"],
    chain=[
        r"\mathbb{E}\left[\frac{1}{m} \sum_{i=1}^{m} z_i\right]",
        step(r"= \frac{1}{m} \sum_{i=1}^{m} \mathbb{E}[z_i]", en="Expectation is linear.", zh="期望是线性的。"),
        step("= q", en="The mean of an indicator is the chance of its event.", zh="指示函数的期望就是事件的概率。"),
    ],
)
too_high = errors.formula(
    en="Put the $z_i$ into 12.5. This and the next two statements are lemma 12.1.",
    zh="把 $z_i$ 代入式 12.5。本条和随后两条就是引理 12.1。",
    inherit=False,
    given=[SIZE, ACCURACY],
    quantity=r"P(\hat{E}(h) - E(h) \ge \epsilon)",
    chain=[r"\le " + ONE_SIDE + r" \tag{12.15}"],
    numbers=HUNDRED,
)
too_low = errors.formula(
    en="Put in the $1 - z_i$ instead.",
    zh="改为代入 $1 - z_i$。",
    inherit=False,
    given=[SIZE, ACCURACY],
    quantity=r"P(E(h) - \hat{E}(h) \ge \epsilon)",
    chain=[r"\le " + ONE_SIDE + r" \tag{12.16}"],
    numbers=HUNDRED,
)
either_side = errors.formula(
    en="Add the two.",
    zh="两式相加。",
    inherit=False,
    given=[SIZE, ACCURACY],
    quantity=rf"P({GAP} \ge \epsilon)",
    chain=[r"\le " + BOTH_SIDES + r" \tag{12.17}"],
    numbers=HUNDRED,
)
errors.formula(
    en=r"Call that bound $\delta$, and solve for $\epsilon$.",
    zh=r"把这个上界记为 $\delta$，解出 $\epsilon$。",
    inherit=False,
    given=[SIZE, ACCURACY],
    where=[r"\delta = " + BOTH_SIDES],
    chain=[
        r"\epsilon",
        step(
            "= " + RADIUS,
            en=r"Take logarithms: $\ln(2 / \delta) = 2 m \epsilon^2$.",
            zh=r"取对数得 $\ln(2 / \delta) = 2 m \epsilon^2$。",
        ),
    ],
    numbers=HUNDRED,
)
radius = errors.formula(
    en=r"A larger gap has chance at most $\delta$. So with chance at least $1 - \delta$, the true error lies within "
    "this distance of the empirical one, on either side (corollary 12.1).",
    zh=r"差距更大的概率不超过 $\delta$。取对立事件可知，以至少 $1 - \delta$ 的概率，"
    "泛化误差落在经验误差两侧的如下范围之内（推论 12.1）。",
    inherit=False,
    given=[SIZE, RISK],
    quantity=GAP,
    chain=[r"\le " + RADIUS + r" \tag{12.18}"],
    slips=[slip(r"\frac{\ln(2 / \delta)}{2 m}", en="The root is forgotten.", zh="漏掉了根号。")],
    numbers={"m": 100, "delta": Fraction(1, 20)},
    closing=[
        in_prose(
            rf"P\left(\hat{{E}}(h) - {RADIUS} \le E(h) \le \hat{{E}}(h) + {RADIUS}\right) \ge 1 - \delta",
            en="In full:",
            zh="写成完整的形式就是：",
        )
    ],
)
errors.concludes(radius.closing[0])


@too_high.by_enumeration(value="above", **ADDED)
@too_low.by_enumeration(value="below", **ADDED)
@either_side.by_enumeration(value="away", **ADDED)
def counted_mistakes(m: int) -> Iterator[Case]:
    for error in (0.1, 0.5):
        off, chances = deviations([1 - error, error], m)
        for epsilon in (0.05, 0.2):
            above, below = (chances[side >= epsilon - 1e-12].sum() for side in (off, -off))
            yield Case(above=above, below=below, away=above + below, epsilon=epsilon, E=error)


@radius.by_enumeration(delta=(0.01, 0.3), **ADDED)
def exact_radius(m: int, delta: float) -> Iterator[Case]:
    for error in (0.1, 0.5):
        off, chances = deviations([1 - error, error], m)
        yield Case(rarely_exceeded(abs(off), chances, delta), E=error)
