"""How many samples a finite class of hypotheses needs."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch12.concentration import ACCURACY, RISK, SIZE, SOLVED
from melon_proofs.book.ch12.tails import all_samples, falls_to, rarely_exceeded
from melon_proofs.claims import Case, Claim, Source, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_vectors

CLASS = r"N \in \mathbb{N}^+"
DOMAIN = np.array([0.2, 0.3, 0.5])  # the chances of three points
SURVIVORS = r"\sum_{j=1}^{N} \mathbb{I}(E_j > \epsilon) (1 - E_j)^m"
DECAY = r"N e^{-m \epsilon}"
ENOUGH = r"\frac{1}{\epsilon} \left(\ln N + \ln \frac{1}{\delta}\right)"

realizable = Claim(
    "ch12.finite-realizable",
    en="A finite class that holds the target",
    zh="有限假设空间：可分情形",
    question=(
        r"A class $H$ has $N$ hypotheses, with true errors $E_j$. Call one bad if its error exceeds $\epsilon$. "
        "We keep "
        "any hypothesis that makes no mistake on $m$ independent samples. How likely is a bad one to survive?",
        r"假设空间 $H$ 有 $N$ 个假设，泛化误差为 $E_j$，误差超过 $\epsilon$ 的称为坏假设。"
        "我们保留在 $m$ 个独立样本上全都不出错的假设。有坏假设幸存的概率是多少？",
    ),
    says=(
        "A hypothesis survives with chance $(1 - E_j)^m$. So the first line is the expected number of bad survivors.",
        "一个假设幸存的概率是 $(1 - E_j)^m$，所以第一行是幸存的坏假设个数的期望。",
    ),
    source=Source(section="12.3.1", equations="12.10-12.14"),
    given=[SIZE, CLASS, ACCURACY, r"0 \le E_j \le 1"],
    chain=[
        SURVIVORS,
        step(
            r"< N \cdot (1 - \epsilon)^m",
            en=r"A bad hypothesis passes one sample with chance under $1 - \epsilon$, and at most $N$ are bad.",
            zh=r"坏假设通过一个样本的概率小于 $1 - \epsilon$，而坏假设至多有 $N$ 个。",
        ),
        step("< " + DECAY, en=r"$1 - \epsilon < e^{-\epsilon}$.", zh=r"$1 - \epsilon < e^{-\epsilon}$。"),
    ],
    slips=[slip(r"e^{-m \epsilon}", en="That covers only one hypothesis.", zh="这只考虑了一个假设。")],
    numbers={"E": [0, Fraction(1, 2), Fraction(3, 4)], "m": 4, "epsilon": Fraction(2, 5)},
)
union = realizable.formula(
    en="The chance that any survives is at most that expected number: this is the union bound. Let training set $s$ "
    "have chance $p_s$ and leave $B_s$ bad survivors.",
    zh="有坏假设幸存的概率不超过这个期望，这就是联合界。设训练集 $s$ 出现的概率为 $p_s$，它留下 $B_s$ 个坏假设。",
    inherit=False,
    given=[r"p_s \ge 0", r"B_s \in \mathbb{N}"],
    chain=[
        r"\sum_{s=1}^{n} p_s \mathbb{I}(B_s \ge 1)",
        step(
            r"\le \sum_{s=1}^{n} p_s B_s",
            en="A training set with several survivors is now counted several times.",
            zh="留下多个坏假设的训练集，现在被重复计算了多次。",
        ),
    ],
    slips=[
        slip(
            r"= \sum_{s=1}^{n} p_s B_s",
            en="The events are treated as disjoint, as pumpkin-book does. Two bad hypotheses can survive together.",
            zh="像南瓜书那样把这些事件当成互斥的。其实两个坏假设可以同时幸存。",
        )
    ],
    numbers={"p": [Fraction(1, 2), Fraction(1, 4), Fraction(1, 4)], "B": [0, 1, 2]},
)
enough = realizable.formula(
    en=r"With this many samples, the chance is at most $\delta$. The size of the class enters only by its logarithm.",
    zh=r"样本数达到这个要求时，该概率不超过 $\delta$。假设空间的大小只以对数的形式出现。",
    inherit=False,
    given=[CLASS, ACCURACY, RISK, r"m \ge " + ENOUGH],
    chain=[
        DECAY,
        step(
            r"\le N \exp\left(-\ln N - \ln \frac{1}{\delta}\right)",
            en="Put in the least $m$ that is allowed.",
            zh="代入所允许的最小的 $m$。",
        ),
        step(r"= \delta", en="The exponential undoes the logarithms.", zh="指数与对数抵消。"),
    ],
    numbers={"N": 8, "m": 51, "epsilon": Fraction(1, 10), "delta": Fraction(1, 20)},
)

LISTED: dict[str, Any] = {
    "en": "Take all 8 hypotheses on three points, and run them on every training set.",
    "zh": "取三个点上的全部 8 个假设，在每一个训练集上检验它们。",
    "m": sweep([1, 3, 6], deep=range(1, 20), most=40),
    "epsilon": (0.1, 0.45, 0.6),
}


@realizable.by_enumeration(value="expected", measures=SURVIVORS, **LISTED)
@realizable.by_enumeration(value="expected", **LISTED)
@union.by_enumeration(value="chance", **LISTED)
def survivors(m: int, epsilon: float) -> Iterator[Case]:
    counts, p = all_samples(DOMAIN, m)
    for target in ([0, 1, 1], [1, 0, 0]):
        wrong = (all_vectors(3) != target).astype(int)
        E = wrong @ DOMAIN
        B = ((counts @ wrong.T == 0) & (epsilon < E)).sum(axis=1)
        yield Case(expected=p @ B, chance=p[B > 0].sum(), visited=len(p), E=E, N=len(E), p=p, B=B)


@union.by_enumeration(
    en="With only one bad hypothesis nothing is counted twice, and the bound is met.",
    zh="只有一个坏假设时不存在重复计算，上界恰好取到。",
    m=(1, 4),
)
def one_bad_hypothesis(m: int) -> Iterator[Case]:
    counts, p = all_samples(DOMAIN, m)
    for wrong_at in range(3):
        survives = counts[:, wrong_at] == 0
        yield Case(p[survives].sum(), tight=True, visited=len(p), p=p, B=survives.astype(int))


@realizable.by_running(
    en="With many samples and tiny errors that are only just bad, the expected number comes up to the bound.",
    zh="样本很多、误差很小且刚刚超过界限时，期望个数逼近上界。",
    measures=DECAY,
    N=(3, 8),
)
def only_just_bad(N: int) -> Case:
    m, epsilon = 2**24, 1e-7
    passes = np.full(N, 1 - epsilon * (1 + 1e-8))
    for _ in range(24):  # to pass twice as many samples is to pass both halves
        passes = passes * passes
    return Case(passes.sum(), m=m, epsilon=epsilon)


@enough.by_running(measures=ENOUGH, N=(3, 1000), epsilon=(0.05, 0.3), delta=(0.01, 0.2), **SOLVED)
def solved_size(N: int, epsilon: float, delta: float) -> Case:
    return Case(falls_to(delta, lambda m: N * np.exp(-m * epsilon), 1e4))


RADIUS = r"\sqrt{\frac{\ln N + \ln(2 / \delta)}{2 m}}"

agnostic = Claim(
    "ch12.finite-agnostic",
    en="A finite class that may miss the target",
    zh="有限假设空间：不可分情形",
    question=(
        "We choose among $N$ hypotheses after seeing the data, so a bound for one fixed hypothesis does not apply. How "
        "far can the empirical errors be from the true ones, for all of them at once?",
        "我们是看过数据之后才从 $N$ 个假设中挑选的，所以针对单个固定假设的界不再适用。所有假设的经验误差与泛化误差，"
        "最多能差多少？",
    ),
    says=(
        r"With chance at least $1 - \delta$, even the largest gap is at most this. It rests on Hoeffding's inequality, "
        "and is tested by exact sums over all training sets from three points.",
        r"以至少 $1 - \delta$ 的概率，连最大的差距也不超过下式。它依赖于 Hoeffding 不等式；"
        "这里对三个点上的所有训练集精确求和来检验。",
    ),
    source=Source(section="12.3.2", equations="12.19"),
    given=[SIZE, CLASS, RISK],
    chain=[r"\le " + RADIUS],
    slips=[
        slip(
            r"\frac{\ln N + \ln(2 / \delta)}{2 m}",
            en="The rate $1/m$ is expected, as when some hypothesis makes no mistake.",
            zh="以为还能像可分情形那样有 $1/m$ 的收敛速度。",
        )
    ],
    numbers={"N": 8, "m": 100, "delta": Fraction(1, 20)},
)
agnostic.formula(
    en=r"By the union bound, the chance that some gap exceeds $\epsilon$ is at most the sum of Hoeffding's bounds.",
    zh=r"由联合界，存在某个差距超过 $\epsilon$ 的概率，不超过各个 Hoeffding 界之和。",
    where=[r"\epsilon = " + RADIUS],
    chain=[
        r"\sum_{j=1}^{N} 2 e^{-2 m \epsilon^2}",
        step(r"= 2 N e^{-\ln N - \ln(2 / \delta)}", en="The $N$ terms are equal.", zh="$N$ 项都相同。"),
        step(r"= \delta", en=r"Each hypothesis has used up $\delta / N$.", zh=r"每个假设分得 $\delta / N$。"),
    ],
    numbers={"N": 8, "m": 100, "delta": Fraction(1, 20)},
)


@agnostic.by_enumeration(
    en=r"Take all 8 hypotheses and every training set. Find the gap that is exceeded with chance at most $\delta$.",
    zh=r"取全部 8 个假设和每一个训练集，求出被超过的概率至多为 $\delta$ 的那个差距。",
    m=sweep([2, 10, 60], deep=[2, 10, 60, 300], most=500),
    delta=(0.01, 0.3),
)
def largest_gaps(m: int, delta: float) -> Case:
    (counts, chances), wrong = all_samples(DOMAIN, m), all_vectors(3)
    gaps = abs((counts / m - DOMAIN) @ wrong.T).max(axis=1)
    return Case(rarely_exceeded(gaps, chances, delta), visited=len(gaps), N=len(wrong))


@agnostic.by_running(measures=RADIUS, N=(3, 100), m=(10, 200), delta=(0.01, 0.3), **SOLVED)
def solved_radius(N: int, m: int, delta: float) -> Case:
    return Case(falls_to(delta, lambda epsilon: N * 2 * np.exp(-2 * m * epsilon**2), 10))
