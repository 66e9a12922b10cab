"""In what sense F-beta prefers recall."""

from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch02.confusion import Confusion, f_score, harmonic_mean, shares
from melon_proofs.book.ch02.f_measures import BETAS, F_BETA, matrices_with_a_hit
from melon_proofs.claims import Cases, Claim, Source, derived, slip, step, sweep

SLOPES = r"\frac{\frac{\partial}{\partial R} F(P, R)}{\frac{\partial}{\partial P} F(P, R)}"

weighting = Claim(
    "ch02.f-beta-weighting",
    en="Recall counts for more exactly when β > 1",
    zh="当且仅当 β > 1 时查全率更重要",
    question=(
        r"It is said that $F_\beta$ cares more for recall when $\beta > 1$. In what sense is that true?",
        r"常说 $\beta > 1$ 时 $F_\beta$ 更看重查全率。这句话在什么意义下成立？",
    ),
    says=(
        r"Write $F(P, R)$ for $F_\beta$, and compare a classifier with its mirror image, whose precision and recall "
        "are exchanged.",
        r"把 $F_\beta$ 记作 $F(P, R)$，将一个分类器与它的镜像（查准率和查全率互换）作比较。",
    ),
    source=Source(section="2.3.2", notes="A 2.3.2"),
    keywords=[("F-beta", "Fβ 度量"), ("recall", "查全率"), ("precision", "查准率")],
    given=[r"0 < P \le 1", r"0 < R \le 1", r"\beta > 0"],
    where=["F(P, R) = " + F_BETA],
    chain=[
        r"F(P, R) - F(R, P)",
        step(
            r"= (1+\beta^2) P R \left(\frac{1}{\beta^2 P + R} - \frac{1}{\beta^2 R + P}\right)",
            en="The two scores have the same numerator. Take it out.",
            zh="两个得分的分子相同，把它提出来。",
        ),
        derived(
            en=r"Over a common denominator the bracket has the numerator $\beta^2 R + P - \beta^2 P - R$. Factor it.",
            zh=r"通分后，括号内的分子是 $\beta^2 R + P - \beta^2 P - R$，再作因式分解。",
        ),
    ],
    numbers={"P": Fraction(1, 2), "R": 1, "beta": 2},
)

sign = weighting.formula(
    en=r"So of the two, the one with the higher recall wins if $\beta > 1$, loses if $\beta < 1$, and ties at 1.",
    zh=r"所以二者之中查全率较高的那个，$\beta > 1$ 时胜出，$\beta < 1$ 时落败，$\beta = 1$ 时持平。",
    chain=[
        r"\operatorname{sign}(F(P, R) - F(R, P))",
        derived(en="Positive factors do not change a sign. Drop them.", zh="正的因子不改变符号，可以去掉。"),
    ],
    slips=[
        slip(
            r"\operatorname{sign}((\beta - 1)(P - R))",
            en=r"A large $\beta$ is taken to favour precision.",
            zh=r"以为 $\beta$ 越大越看重查准率。",
        )
    ],
    numbers={"P": Fraction(1, 2), "R": 1, "beta": 2},
)
weighting.concludes(sign)


def lead_over_mirror(matrices: Confusion, beta: float | Fraction) -> Any:
    return f_score(matrices, beta) - f_score(matrices._replace(FP=matrices.FN, FN=matrices.FP), beta)


@weighting.by_enumeration(
    en="Exchange the false positives and false negatives of every confusion matrix, and subtract the two scores.",
    zh="把每个混淆矩阵的假正例数与假反例数互换，再把两个得分相减。",
    beta=sweep(BETAS, most=1000),
)
def mirrored(beta: Fraction, deep: bool) -> Cases:
    matrices = matrices_with_a_hit(100 if deep else 20)
    p, r = shares(matrices)
    return Cases(lead_over_mirror(matrices, float(beta)), P=p, R=r)


@sign.by_enumeration(
    en="See which of the two scores is higher.", zh="看两个得分哪个更高。", beta=sweep(BETAS, most=1000)
)
def higher_score(beta: Fraction, deep: bool) -> Cases:
    # In Fractions, because floats cannot tell a near tie from a true one.
    matrices = Confusion(*(counts.astype(object) * Fraction(1) for counts in matrices_with_a_hit(40 if deep else 20)))
    p, r = shares(matrices)
    return Cases(np.sign(lead_over_mirror(matrices, beta)), P=p, R=r)


weighting.formula(
    en=r"The weights can be read off the reciprocal. That of $1/R$ is the larger exactly when $\beta > 1$.",
    zh=r"取倒数就能直接看出权重：当且仅当 $\beta > 1$ 时，$1/R$ 的权重更大。",
    chain=[
        r"\frac{1}{F(P, R)}",
        step(
            r"= \frac{1}{1+\beta^2} \cdot \frac{1}{P} + \frac{\beta^2}{1+\beta^2} \cdot \frac{1}{R}",
            en="Turn the fraction over, and divide term by term. The two weights add up to 1.",
            zh="把分式倒过来，再逐项相除。两个权重之和为 1。",
        ),
    ],
    numbers={"P": Fraction(1, 2), "R": 1, "beta": 2},
)
slopes = weighting.formula(
    en=r"A small gain is another matter. This ratio says what a gain in recall is worth against the same gain in "
    r"precision. It exceeds 1 only while $R < \beta P$: a harmonic mean always leans towards its smaller term.",
    zh=r"小幅提升则是另一回事。下面的比值表示查全率的提升相对于查准率的同等提升值多少。"
    r"只有 $R < \beta P$ 时它才大于 1，因为调和平均总是偏向较小的那一项。",
    chain=[
        SLOPES,
        step(
            r"= \frac{(1+\beta^2) \beta^2 P^2 / (\beta^2 P + R)^2}{(1+\beta^2) R^2 / (\beta^2 P + R)^2}",
            en="Differentiate each by the quotient rule.",
            zh="分别用商的求导法则。",
        ),
        derived(en="Cancel the common factors.", zh="约去公因子。"),
    ],
    slips=[
        slip(
            SLOPES + " > 1",
            given=[r"0 < P \le 1", r"0 < R \le 1", r"\beta > 1"],
            en=r"With $\beta > 1$, a gain in recall is taken always to help more.",
            zh=r"以为只要 $\beta > 1$，提高查全率总是更有用。",
        )
    ],
    numbers={"P": Fraction(1, 5), "R": Fraction(9, 10), "beta": 2},
)


@slopes.by_running(
    en="Nudge recall, then precision, and compare the changes in the score.",
    zh="分别微调查全率和查准率，比较得分的变化。",
    beta=sweep(BETAS, most=10),
)
def nudged(beta: Fraction) -> Cases:
    (p, r), weight, nudge = shares(matrices_with_a_hit(10)), float(beta) ** 2, 1e-5
    by_recall = harmonic_mean(p, r + nudge, weight) - harmonic_mean(p, r - nudge, weight)
    by_precision = harmonic_mean(p + nudge, r, weight) - harmonic_mean(p - nudge, r, weight)
    return Cases(by_recall / by_precision, P=p, R=r)


weighting.formula(
    en="When recall is already high and precision low, precision is the one to improve.",
    zh="查全率已经很高而查准率很低时，该提高的是查准率。",
    inherit=False,
    where=[r"\beta = 2", r"P = \frac{1}{5}", r"R = \frac{9}{10}"],
    chain=[
        r"\frac{\beta^2 P^2}{R^2}",
        step(r"= \frac{16}{81}", en="Put in the numbers.", zh="代入数值。"),
        step("< 1", en="Recall is worth about a fifth as much here.", zh="此处查全率的价值只有查准率的约五分之一。"),
    ],
)
