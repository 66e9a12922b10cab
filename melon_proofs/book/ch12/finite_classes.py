"""How many samples a finite class of hypotheses needs."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from typing import Any

import numpy as np

from melon_proofs.book.ch12.concentration import ACCURACY, BOTH_SIDES, RISK, SIZE
from melon_proofs.book.ch12.errors import GAP, GENERALISATION
from melon_proofs.book.ch12.tails import all_samples, rarely_exceeded
from melon_proofs.claims import Case, Claim, Source, definition, in_prose, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_vectors

H = r"|\mathcal{H}|"
CLASS = H + r" \ge 1"
DOMAIN = np.array([0.2, 0.3, 0.5])  # the chances of three points
SURVIVORS = rf"\sum_{{j=1}}^{{{H}}} \mathbb{{I}}(E_j > \epsilon) (1 - E_j)^m"
SOME_SURVIVES = r"P(\exists h \in \mathcal{H} : E(h) > \epsilon \wedge \hat{E}(h) = 0)"
DECAY = H + r" e^{-m \epsilon}"
ENOUGH = rf"\frac{{1}}{{\epsilon}} \left(\ln {H} + \ln \frac{{1}}{{\delta}}\right)"
FINITE, UNION = ("finite hypothesis space", "有限假设空间"), ("union bound", "联合界")

realizable = Claim(
    "ch12.finite-realizable",
    en="How many samples a finite class needs, if it holds the target",
    zh="有限假设空间的样本复杂度：可分情形",
    question=(
        r"Call a hypothesis bad if its true error exceeds $\epsilon$. We may end up with any hypothesis in "
        r"$\mathcal{H}$ that makes no mistake on $m$ independent samples. How many samples make a bad one unlikely?",
        r"泛化误差超过 $\epsilon$ 的假设称为坏假设。$\mathcal{H}$ 中在 $m$ 个独立样本上全都不出错的假设，"
        "都可能被学习算法输出。需要多少样本，才不太可能输出坏假设？",
    ),
    says=("Take a bad hypothesis $h$, and one sample $(X, Y)$.", "取一个坏假设 $h$ 和一个样例 $(X, Y)$。"),
    source=Source(section="12.3.1"),
    keywords=[
        "PAC",
        ("probably approximately correct", "概率近似正确"),
        ("sample complexity", "样本复杂度"),
        FINITE,
        UNION,
    ],
    opening=[
        definition(
            r"P(E(h) \le \epsilon) \ge 1 - \delta \tag{12.9}",
            en="The goal, PAC identification: the hypothesis $h$ that is learnt is probably (with chance "
            r"$1 - \delta$) "
            r"approximately (within $\epsilon$) correct.",
            zh=r"目标是 PAC 辨识：学得的假设 $h$ 以较大的概率（至少 $1 - \delta$）近似正确（误差至多为 $\epsilon$）。",
        )
    ],
    given=[r"P(h(X) \ne Y) > \epsilon"],
    chain=[
        "P(h(X) = Y)",
        step(r"= 1 - P(h(X) \ne Y)", en="It is right unless it is wrong.", zh="预测正确与预测错误是对立事件。"),
        step(
            r"< 1 - \epsilon \tag{12.10}",
            en=r"That chance is $E(h)$, which exceeds $\epsilon$.",
            zh=r"减去的概率就是 $E(h)$，它大于 $\epsilon$。",
        ),
    ],
)
passes = realizable.formula(
    en="The samples are independent, so the chances of passing each of them multiply. Write $E_h$ for $E(h)$.",
    zh="各样例相互独立，所以在每个样例上都正确的概率是各概率之积。把 $E(h)$ 简记为 $E_h$。",
    inherit=False,
    given=[SIZE, ACCURACY, r"\epsilon < E_h \le 1"],
    quantity=r"P\left((h(x_1) = y_1) \wedge \dots \wedge (h(x_m) = y_m)\right)",
    chain=[
        "(1 - E_h)^m",
        step(r"< (1 - \epsilon)^m \tag{12.11}", en="Use 12.10 on each factor.", zh="对每个因子使用式 12.10。"),
    ],
    numbers={"E_h": Fraction(1, 2), "m": 4, "epsilon": Fraction(2, 5)},
)
realizable.formula(
    en="We do not know which hypothesis will be chosen, so no bad one may survive. The chance that one of several "
    "events happens is at most the sum of their chances. That is the union bound, shown here for two.",
    zh="我们不知道算法会输出哪个假设，所以任何坏假设都不能幸存。若干事件中至少有一个发生的概率，不超过它们的概率之和，"
    "这就是联合界。下面是两个事件的情形。",
    inherit=False,
    chain=[
        r"P(A \cup B)",
        step(r"= P(A) + P(B) - P(A \cap B)", en="The overlap is counted twice.", zh="相交的部分被算了两次。"),
        step(r"\le P(A) + P(B)", en="No chance is negative.", zh="概率非负。"),
    ],
    slips=[
        slip(
            "= P(A) + P(B)",
            en="The events are treated as disjoint, as pumpkin-book does. Two bad hypotheses can survive together.",
            zh="像南瓜书那样把这些事件当成互斥的。其实两个坏假设可以同时幸存。",
        )
    ],
)
survives = realizable.formula(
    en="So add up over the bad hypotheses. Hypothesis $j$ has the true error $E_j$.",
    zh="于是对所有坏假设求和。第 $j$ 个假设的泛化误差记为 $E_j$。",
    inherit=False,
    given=[SIZE, CLASS, ACCURACY, r"0 \le E_j \le 1"],
    quantity=SOME_SURVIVES,
    chain=[
        r"\le " + SURVIVORS,
        step(
            rf"< {H} \cdot (1 - \epsilon)^m",
            en=f"Use 12.11. At most ${H}$ hypotheses are bad.",
            zh=f"代入式 12.11；坏假设至多有 ${H}$ 个。",
        ),
        step(
            "< " + DECAY + r" \tag{12.12}",
            en=r"$1 - \epsilon < e^{-\epsilon}$: the convex curve $e^{-\epsilon}$ lies above its tangent at 0.",
            zh=r"$1 - \epsilon < e^{-\epsilon}$，因为凸函数 $e^{-\epsilon}$ 位于它在 0 处的切线上方。",
        ),
    ],
    slips=[slip(r"e^{-m \epsilon}", en="That covers only one hypothesis.", zh="这只考虑了一个假设。")],
    numbers={"E": [0, Fraction(1, 2), Fraction(3, 4)], "size_H": 3, "m": 4, "epsilon": Fraction(2, 5)},
)
realizable.formula(
    en=r"Ask that this be at most $\delta$, and solve for $m$. The last step can be reversed, so that many samples are "
    "also enough.",
    zh=r"要求这个上界不超过 $\delta$，解出 $m$。最后一步是可逆的，所以这么多样本也就足够了。",
    inherit=False,
    given=[SIZE, CLASS, ACCURACY, RISK, DECAY + r" \le \delta \tag{12.13}"],
    chain=[
        "m",
        step(
            rf"= \frac{{1}}{{\epsilon}} \left(\ln {H} - \ln\left({DECAY}\right)\right)",
            en=rf"The logarithm of the bound is $\ln {H} - m \epsilon$.",
            zh=rf"上界的对数是 $\ln {H} - m \epsilon$。",
        ),
        step(
            r"\ge " + ENOUGH + r" \tag{12.14}",
            en="Use 12.13. The minus sign turns the inequality round.",
            zh="代入式 12.13；负号使不等号反向。",
        ),
    ],
    numbers={"size_H": 8, "m": 51, "epsilon": Fraction(1, 10), "delta": Fraction(1, 20)},
)
needed = realizable.formula(
    en="So every finite class is PAC learnable. The samples that it needs grow only with the logarithm of its size, "
    "and the error falls like $1/m$.",
    zh="所以有限假设空间都是 PAC 可学习的。所需的样本数只随假设个数的对数增长，泛化误差按 $1/m$ 的速率下降。",
    inherit=False,
    given=[CLASS, ACCURACY, RISK],
    quantity=rf"\min\left\{{m : {SOME_SURVIVES} \le \delta\right\}}",
    chain=[rf"\le \left\lceil {ENOUGH} \right\rceil"],
    numbers={"size_H": 8, "epsilon": Fraction(1, 10), "delta": Fraction(1, 20)},
)
realizable.concludes(needed)

LISTED: dict[str, Any] = {
    "en": "Take all 8 hypotheses on three points, and run them on every training set.",
    "zh": "取三个点上的全部 8 个假设，在每一个训练集上检验它们。",
    "m": sweep([1, 3, 6], deep=range(1, 20), most=40),
    "epsilon": (0.1, 0.45, 0.6),
}


def trained(m: int) -> tuple[Any, Any, Any]:
    """The chance of each training set, whether each hypothesis passes it, and their true errors."""
    (counts, chances), wrong = all_samples(DOMAIN, m), all_vectors(len(DOMAIN))
    return chances, counts @ wrong.T == 0, wrong @ DOMAIN


@passes.by_enumeration(measures="(1 - E_h)^m", **LISTED)
@passes.by_enumeration(**LISTED)
def one_by_one(m: int, epsilon: float) -> Iterator[Case]:
    chances, passed, E = trained(m)
    return (Case(chance, E_h=error) for chance, error in zip(chances @ passed, E, strict=True) if error > epsilon)


@survives.by_enumeration(value="expected", measures=SURVIVORS, **LISTED)
@survives.by_enumeration(value="chance", **LISTED)
def survivors(m: int, epsilon: float) -> Case:
    chances, passed, E = trained(m)
    bad = passed[:, epsilon < E].sum(axis=1)
    return Case(expected=chances @ bad, chance=chances[bad > 0].sum(), visited=len(chances), E=E, size_H=len(E))


@needed.by_enumeration(
    en="For the same 8 hypotheses, add samples until the exact chance is small enough.",
    zh="对同样的 8 个假设逐个增加样本，直到精确的概率足够小。",
    epsilon=(0.19, 0.45),
    delta=(0.01, 0.2),
)
def least_size(epsilon: float, delta: float) -> Case:
    def is_enough(m: int) -> bool:
        chances, passed, E = trained(m)
        return bool(chances[passed[:, epsilon < E].any(axis=1)].sum() <= delta)

    return Case(next(filter(is_enough, count(1))), size_H=8)


RADIUS = rf"\sqrt{{\frac{{\ln {H} + \ln(2 / \delta)}}{{2 m}}}}"
EIGHT = {"size_H": 8, "m": 100, "epsilon": Fraction(1, 5)}

agnostic = Claim(
    "ch12.finite-agnostic",
    en="The generalisation bound for a finite class that may miss the target",
    zh="有限假设空间的泛化误差界：不可分情形",
    question=(
        r"We choose from $\mathcal{H}$ after seeing the data, so a bound for one fixed hypothesis does not apply. How "
        "far can the empirical errors be from the true ones, for all of them at once?",
        r"我们是看过数据之后才从 $\mathcal{H}$ 中挑选假设的，所以针对单个固定假设的界不再适用。"
        "所有假设的经验误差与泛化误差，最多能差多少？",
    ),
    says=(
        "Some gap is large if the first is, or the second, and so on. By the union bound their chances may be added, "
        "and 12.17 bounds each.",
        "“存在某个假设的差距过大”是各个假设差距过大这些事件的并。由联合界，可以把它们的概率相加，"
        "而每一项都以式 12.17 为上界。",
    ),
    source=Source(section="12.3.2"),
    keywords=["PAC", ("agnostic learning", "不可知学习"), GENERALISATION, FINITE, UNION],
    given=[SIZE, CLASS, ACCURACY],
    quantity=rf"P(\exists h \in \mathcal{{H}} : {GAP} > \epsilon)",
    chain=[
        rf"\le \sum_{{j=1}}^{{{H}}} {BOTH_SIDES}",
        step(rf"= 2 {H} \exp(-2 m \epsilon^2)", en="The terms are all equal.", zh="各项都相同。"),
    ],
    numbers=EIGHT,
)
agnostic.formula(
    en=r"Call that bound $\delta$, and solve for $\epsilon$.",
    zh=r"把这个上界记为 $\delta$，解出 $\epsilon$。",
    where=[rf"\delta = 2 {H} \exp(-2 m \epsilon^2)"],
    chain=[
        r"\epsilon",
        step(
            "= " + RADIUS,
            en=rf"Take logarithms: $\ln {H} + \ln(2 / \delta) = 2 m \epsilon^2$.",
            zh=rf"取对数得 $\ln {H} + \ln(2 / \delta) = 2 m \epsilon^2$。",
        ),
    ],
    numbers=EIGHT,
)
uniform = agnostic.formula(
    en=r"The opposite of 'some gap is large' is 'every gap is small'. So with chance at least $1 - \delta$, even the "
    "largest gap is at most this (theorem 12.1).",
    zh=r"“存在差距过大的假设”的对立事件是“所有假设的差距都不大”。所以以至少 $1 - \delta$ 的概率，"
    "连最大的差距也不超过下式（定理 12.1）。",
    inherit=False,
    given=[SIZE, CLASS, RISK],
    quantity=r"\max_{h \in \mathcal{H}} " + GAP,
    chain=[r"\le " + RADIUS + r" \tag{12.19}"],
    slips=[
        slip(
            rf"\frac{{\ln {H} + \ln(2 / \delta)}}{{2 m}}",
            en="The rate $1/m$ is expected, as when some hypothesis makes no mistake.",
            zh="以为还能像可分情形那样有 $1/m$ 的收敛速度。",
        )
    ],
    numbers={"size_H": 8, "m": 100, "delta": Fraction(1, 20)},
    closing=[
        in_prose(
            rf"P\left(\forall h \in \mathcal{{H}} : {GAP} \le {RADIUS}\right) \ge 1 - \delta",
            en="In full:",
            zh="写成完整的形式就是：",
        )
    ],
)
agnostic.concludes(uniform.closing[0])
SIZES = sweep([2, 10, 60], deep=[2, 10, 60, 300], most=500)


def largest_gaps(m: int) -> tuple[Any, Any]:
    """Among all 8 hypotheses, on each training set; and its chance."""
    (counts, chances), wrong = all_samples(DOMAIN, m), all_vectors(len(DOMAIN))
    return abs((counts / m - DOMAIN) @ wrong.T).max(axis=1), chances


@agnostic.by_enumeration(
    en="Take all 8 hypotheses on three points. Add up the chances of the training sets with a large gap.",
    zh="取三个点上的全部 8 个假设，把出现过大差距的训练集的概率加起来。",
    m=SIZES,
    epsilon=(0.15, 0.35),
)
def large_gaps(m: int, epsilon: float) -> Case:
    gaps, chances = largest_gaps(m)
    return Case(chances[gaps > epsilon].sum(), visited=len(gaps), size_H=8)


@uniform.by_enumeration(
    en=r"Over every training set, find the gap that is exceeded with chance at most $\delta$.",
    zh=r"遍历每一个训练集，求出被超过的概率至多为 $\delta$ 的那个差距。",
    m=SIZES,
    delta=(0.01, 0.3),
)
def rare_gap(m: int, delta: float) -> Case:
    gaps, chances = largest_gaps(m)
    return Case(rarely_exceeded(gaps, chances, delta), visited=len(gaps), size_H=8)
