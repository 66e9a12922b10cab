"""Which of two learners is the better, by their P-R curves."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations, product

from melon_proofs.book.ch02.confusion import (
    Confusion,
    f_score,
    harmonic_mean,
    pr_curve,
    shares,
)
from melon_proofs.book.ch02.f_measures import BETAS, F_BETA, matrices_with_a_hit
from melon_proofs.book.ch02.precision_recall import rankings
from melon_proofs.claims import Case, Cases, Claim, Source, slip, step, sweep

dominance = Claim(
    "ch02.pr-dominance",
    en="A P-R curve that encloses another",
    zh="一条 P-R 曲线包住另一条",
    question=(
        "Why is a learner better if its P-R curve encloses another's, and what can be said if the curves cross?",
        "为什么 P-R 曲线包住另一条的学习器更好？如果两条曲线相交，又能说什么？",
    ),
    says=(
        r"Write $F(P, R)$ for $F_\beta$. Raise the precision by $\delta$ at the same recall, and the score gains:",
        r"把 $F_\beta$ 记作 $F(P, R)$。查全率不变而查准率提高 $\delta$，得分的增量为：",
    ),
    source=Source(section="2.3.2", notes="A 2.3.2"),
    keywords=[("P-R curve", "P-R 曲线"), ("enclosing curve", "曲线包住"), ("comparing learners", "学习器比较")],
    given=[r"P > 0", r"R > 0", r"\beta > 0", r"\delta > 0"],
    where=["F(P, R) = " + F_BETA],
    chain=[
        r"F(P + \delta, R) - F(P, R)",
        step(
            r"= \frac{(1+\beta^2) R^2 \delta}{(\beta^2 (P + \delta) + R)(\beta^2 P + R)}",
            en=r"Use a common denominator. The terms in $\beta^2 P (P + \delta)$ cancel.",
            zh=r"通分，含 $\beta^2 P (P + \delta)$ 的项相互抵消。",
        ),
        step("> 0", en="Every factor is positive.", zh="每个因子都是正的。"),
    ],
    numbers={"P": Fraction(1, 2), "R": Fraction(1, 2), "delta": Fraction(1, 4), "beta": 2},
)
more_recall = dominance.formula(
    en="It gains from recall in the same way.",
    zh="提高查全率，得分同样增加。",
    chain=[
        r"F(P, R + \delta) - F(P, R)",
        step(
            r"= \frac{(1+\beta^2) \beta^2 P^2 \delta}{(\beta^2 P + R + \delta)(\beta^2 P + R)}",
            en=r"Use a common denominator. The terms in $R (R + \delta)$ cancel.",
            zh=r"通分，含 $R (R + \delta)$ 的项相互抵消。",
        ),
        step("> 0", en="Every factor is positive.", zh="每个因子都是正的。"),
    ],
    numbers={"P": Fraction(1, 2), "R": Fraction(1, 2), "delta": Fraction(1, 4), "beta": 2},
)


def gain(worse: Confusion, better: Confusion, beta: Fraction) -> Cases:
    (p, r), (better_p, better_r) = shares(worse), shares(better)
    lead = f_score(better, float(beta)) - f_score(worse, float(beta))
    return Cases(lead, P=p, R=r, delta=(better_p - p) + (better_r - r))


@dominance.by_enumeration(
    en="Score every confusion matrix with and without one more false positive.",
    zh="对每个混淆矩阵，比较多一个假正例前后的得分。",
    measures=r"F(P + \delta, R) - F(P, R)",
    beta=sweep(BETAS, most=1000),
)
def one_false_alarm_less(beta: Fraction, deep: bool) -> Cases:
    better = matrices_with_a_hit(60 if deep else 12)
    return gain(better._replace(FP=better.FP + 1), better, beta)


@more_recall.by_enumeration(
    en="Score it with and without one more false negative.",
    zh="比较多一个假反例前后的得分。",
    measures=r"F(P, R + \delta) - F(P, R)",
    beta=sweep(BETAS, most=1000),
)
def one_miss_less(beta: Fraction, deep: bool) -> Cases:
    better = matrices_with_a_hit(60 if deep else 12)
    return gain(better._replace(FN=better.FN + 1), better, beta)


enclosing = dominance.fact(
    en=r"So a curve that is nowhere below another scores at least as well at every recall, for every $\beta$, and "
    "better wherever it is above.",
    zh=r"所以处处不低于另一条的曲线，在每个查全率处、对每个 $\beta$ 得分都不更低；在它更高的地方，得分也严格更高。",
    always=lambda above, ahead: above == ahead,
)
dominance.concludes(enclosing)
crossing = dominance.fact(
    en=r"Curves that cross have no such order. Each at its best threshold, one ranking can win on F1 and lose for "
    r"another $\beta$.",
    zh=r"相交的曲线没有这样的先后。各取最佳阈值时，一个排序可能在 F1 上获胜，换一个 $\beta$ 却落败。",
    sometimes=lambda F1, F_beta: F1[0] > F1[1] and F_beta[0] < F_beta[1],
    slips=[
        slip(
            lambda F1, F_beta: F1[0] <= F1[1] or F_beta[0] >= F_beta[1],
            en=r"The higher F1 means the higher $F_\beta$ for every $\beta$.",
            zh=r"只要 F1 更高，对每个 $\beta$ 的 $F_\beta$ 就都更高。",
        )
    ],
)


def corners(ranking: str) -> list[tuple[Fraction, Fraction]]:
    """The best precision at each recall: just after each positive."""
    return [point for point, label in zip(pr_curve(ranking), ranking, strict=True) if label == "+"]


def scores(ranking: str, beta: Fraction) -> list[Fraction]:
    return [harmonic_mean(p, r, beta**2) for p, r in corners(ranking)]


def order(first: list[Fraction], second: list[Fraction]) -> str:
    return "".join(">" if a > b else "<" if a < b else "=" for a, b in zip(first, second, strict=True))


@enclosing.by_enumeration(
    en="For every two rankings of the same samples, compare precision and score, recall by recall.",
    zh="对同一批样本的每两种排序，逐个查全率比较查准率和得分。",
    m=sweep(range(2, 6), deep=range(2, 8), most=8),
)
def pairs_of_curves(m: int) -> Iterator[Case]:
    for (one, other), beta in product(combinations(rankings(m), 2), (Fraction(1, 2), Fraction(2))):
        if one.count("+") == other.count("+"):
            above = order(*([p for p, _ in corners(ranking)] for ranking in (one, other)))
            yield Case(
                rankings=(one, other), beta=beta, above=above, ahead=order(scores(one, beta), scores(other, beta))
            )


@crossing.by_enumeration(
    en="For every two rankings of the same samples, compare their best scores.",
    zh="对同一批样本的每两种排序，比较它们的最高得分。",
    m=sweep(range(2, 6), deep=range(2, 8), most=8),
    beta=sweep([Fraction(1, 2), Fraction(2)], most=1000),
)
def best_scores(m: int, beta: Fraction) -> Iterator[Case]:
    f1, f_beta = ({ranking: max(scores(ranking, b)) for ranking in rankings(m)} for b in (Fraction(1), beta))
    for one, other in permutations(rankings(m), 2):
        if one.count("+") == other.count("+"):
            yield Case(rankings=(one, other), F1=(f1[one], f1[other]), F_beta=(f_beta[one], f_beta[other]))
