"""Bounds that look at the data or at the learner: Rademacher complexity and stability."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch12.concentration import RISK, SIZE, SOLVED
from melon_proofs.book.ch12.labellings import rademacher
from melon_proofs.book.ch12.tails import falls_to, least_value, rarely_exceeded, sum_chances
from melon_proofs.claims import Case, Cases, Claim, Source, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_vector_pairs, all_vectors

MASSART = r"\sqrt{\frac{2 \ln G}{m}}"

agreement = Claim(
    "ch12.rademacher",
    en="Rademacher complexity",
    zh="Rademacher 复杂度",
    question=(
        "A class that can fit random labels is too rich to be trusted. How can that be measured on the data at hand?",
        "连随机标记都能拟合的假设空间过于丰富，不值得信赖。怎样在手头的数据上度量这一点？",
    ),
    says=(
        "With labels and predictions of ±1, a low error is a high agreement. The complexity $R$ is the best agreement "
        "in the class, averaged over labels that are random signs.",
        "标记和预测都取 ±1 时，误差低就是一致程度高。把标记换成随机的正负号，"
        "假设空间中最高一致程度的期望就是复杂度 $R$。",
    ),
    source=Source(section="12.5", equations="12.36, 12.40, 12.50, 12.52"),
    given=[r"h_i, y_i \in \{-1, +1\}"],
    chain=[
        r"\frac{1}{m} \sum_{i=1}^{m} \mathbb{I}(h_i \ne y_i)",
        step(
            r"= \frac{1}{m} \sum_{i=1}^{m} \frac{1 - y_i h_i}{2}",
            en="The product is 1 if they agree, and −1 if not.",
            zh="两者相同时乘积为 1，不同时为 −1。",
        ),
        step(r"= \frac{1}{2} - \frac{1}{2 m} \sum_{i=1}^{m} y_i h_i", en="Split the sum.", zh="把和式拆开。"),
    ],
    slips=[
        slip(
            r"1 - \frac{1}{m} \sum_{i=1}^{m} y_i h_i",
            en="The agreement is taken for the accuracy. It runs from −1 to 1.",
            zh="把一致程度当成了精度。它的范围是 −1 到 1。",
        )
    ],
    numbers={"y": [1, 1, -1, -1], "h": [1, -1, -1, -1]},
)


@agreement.by_enumeration(
    en="Count the mistakes, for all labels and predictions.", zh="对所有的标记和预测，数出错误。", m=range(1, 6)
)
def mistakes(m: int) -> Cases:
    y, h = all_vector_pairs(m, (-1, 1))
    return Cases((y != h).mean(axis=1), y=y, h=h)


halved = agreement.formula(
    en=r"The 0/1 losses of the class have half its complexity. In $\sigma_i (1 - y_i h_i) / 2$, "
    "the first part averages "
    r"to 0, and $-y_i \sigma_i$ is a random sign again. This is tested on random classes, with all the signs.",
    zh=r"假设空间的 0/1 损失函数族，其复杂度是原来的一半：$\sigma_i (1 - y_i h_i) / 2$ 的第一部分期望为 0，"
    r"而 $-y_i \sigma_i$ 仍是随机的正负号。这里对随机的假设空间，枚举所有符号来检验。",
    inherit=False,
    chain=[r"\frac{1}{2} R"],
    slips=[slip("R", en="A loss spans 1, but a prediction spans 2.", zh="损失的取值跨度是 1，预测的跨度却是 2。")],
    numbers={"R": Fraction(1, 2)},
)
growth = agreement.formula(
    en=r"A class with at most $G = \Pi(m)$ labellings has at most this complexity, on every sample. The book states it "
    "for the average over samples. It is not proved here, but tested on the same classes.",
    zh=r"若假设空间至多给出 $G = \Pi(m)$ 种标记，则在任何样本集上，复杂度都不超过下式。"
    "书中是对样本集取期望后叙述的。这里不作证明，只在同样的假设空间上检验。",
    inherit=False,
    given=[SIZE, r"G \ge 1"],
    chain=[r"\le " + MASSART],
    slips=[slip(r"\frac{\ln G}{m}", en="The rate is taken to be $1/m$.", zh="以为收敛速度是 $1/m$。")],
    numbers={"G": 11, "m": 10},
)

SIGNED: dict[str, Any] = {
    "en": "Find the best agreement with every vector of signs.",
    "zh": "对每一个符号向量求出最高的一致程度。",
    "m": sweep([2, 4, 7], deep=range(2, 11), most=10),
}


@halved.by_enumeration(value="of_losses", **SIGNED)
@growth.by_enumeration(value="of_class", **SIGNED)
def random_classes(m: int, rng: np.random.Generator) -> Iterator[Case]:
    for G in (1, 2, 3, min(2**m, 20)):
        H, y = rng.permutation(all_vectors(m, (-1, 1)))[:G], rng.choice((-1, 1), m)
        R = rademacher(H)
        yield Case(of_class=R, of_losses=rademacher((y != H).astype(int)), visited=2**m, R=R, G=G)


@growth.by_running(
    en="Check the constants: smoothing the maximum gives a bound for each temperature. Search for the best.",
    zh="核对常数：把最大值平滑化，每个温度都给出一个上界。搜索其中最好的。",
    measures=MASSART,
    m=(3, 20),
    G=(2, 7),
)
def best_temperature(m: int, G: int) -> Case:
    return Case(least_value(lambda t: np.log(G) / t + t / (2 * m)))


MARGIN = r"(4 m \beta + M) \sqrt{\frac{\ln(1 / \delta)}{2 m}}"
STABLE = r"2 \beta + " + MARGIN
EXAMPLE = {"m": 1000, "beta": Fraction(1, 500), "M": 1, "delta": Fraction(1, 20)}

stability = Claim(
    "ch12.stability",
    en="A stable learner generalises",
    zh="稳定的学习算法能够泛化",
    question=(
        r"A loss lies between 0 and $M$, and nowhere changes by more than $\beta$ when one training sample is "
        "left out. How much larger than the training loss can the true loss be?",
        r"损失介于 0 与 $M$ 之间，并且移除任何一个训练样本，每一点上的损失至多变动 $\beta$。"
        "泛化损失能比经验损失大多少？",
    ),
    says=(
        r"With chance at least $1 - \delta$, by at most this. The theorem is not proved here. It is tested on one "
        r"learner: the mean of coin tosses under squared loss, for which $M = 1$ and $\beta = 2/m$.",
        r"以至少 $1 - \delta$ 的概率，两者之差不超过下式。这里不证明该定理，只检验一个学习算法："
        r"在平方损失下取抛硬币结果的均值，此时 $M = 1$，$\beta = 2/m$。",
    ),
    source=Source(section="12.6", equations="12.57, 12.58, 12.60"),
    given=[SIZE, RISK, r"\beta \ge 0", "M > 0"],
    chain=[r"\le " + STABLE],
    slips=[slip(r"2 \beta", en="That bounds the gap only on average.", zh="这只是差距的期望的上界。")],
    numbers=EXAMPLE,
)
stability.formula(
    en=r"The gap averages at most $2 \beta$, and replacing one sample moves it by at most $4 \beta + M/m$. By "
    r"McDiarmid's inequality, it is $\epsilon$ above its mean with at most this chance.",
    zh=r"差距的期望不超过 $2 \beta$，而替换一个样本至多使它变动 $4 \beta + M/m$。"
    r"由 McDiarmid 不等式，它比期望高出 $\epsilon$ 的概率不超过下式。",
    where=[r"\epsilon = " + MARGIN],
    chain=[
        r"\exp\left(\frac{-2 \epsilon^2}{\sum_{i=1}^{m} \left(4 \beta + \frac{M}{m}\right)^2}\right)",
        step(
            r"= \exp\left(\frac{-2 m \epsilon^2}{(4 m \beta + M)^2}\right)",
            en="The $m$ terms are equal.",
            zh="$m$ 项都相同。",
        ),
        step(r"= \delta", en=r"Put in $\epsilon$.", zh=r"代入 $\epsilon$。"),
    ],
    numbers=EXAMPLE,
)
steady = stability.fact(
    en="That learner is as stable as was said: removing a toss moves its loss by at most $2/m$. "
    "This is tested for small $m$.",
    zh="该算法确有所说的稳定性：移除一次抛掷，损失至多变动 $2/m$。这里对较小的 $m$ 做了检验。",
    always=lambda moved, m: moved <= Fraction(2, m),
    slips=[
        slip(
            lambda moved, m: moved <= Fraction(1, m),
            en="The loss moves by at most $1/m$, as the mean does.",
            zh="损失和均值一样，至多变动 $1/m$。",
        )
    ],
)


@stability.by_enumeration(
    en=r"Train on every count of ones. Find the gap that is exceeded with chance at most $\delta$.",
    zh=r"对 1 的每一种个数分别训练，求出被超过的概率至多为 $\delta$ 的那个差距。",
    m=sweep([10, 100, 1000], most=5000),
    p=(0.2, 0.5),
)
def learned_means(m: int, p: float) -> Iterator[Case]:
    guess, chances = np.arange(m + 1) / m, sum_chances([1 - p, p], m)
    on_one, on_zero = (1 - guess) ** 2, guess**2
    true, training = p * on_one + (1 - p) * on_zero, guess * on_one + (1 - guess) * on_zero
    for delta in (0.01, 0.3):
        yield Case(rarely_exceeded(true - training, chances, delta), visited=m + 1, beta=2 / m, M=1, delta=delta)


@stability.by_running(measures=STABLE, m=(10, 200), beta=(0.01, 0.3), M=[2.5], delta=(0.01, 0.3), **SOLVED)
def solved_gap(m: int, beta: float, M: float, delta: float) -> Case:
    spread = np.square(np.full(m, 4 * beta + M / m)).sum()
    return Case(falls_to(delta, lambda gap: np.exp(-2 * max(0, gap - 2 * beta) ** 2 / spread), 100))


@steady.by_enumeration(
    en="Remove each kind of toss, and train again.", zh="分别移除一个 0 或 1，重新训练。", m=range(2, 12)
)
def removed_toss(m: int) -> Iterator[Case]:
    for ones in range(m + 1):
        tosses = [1] * ones + [0] * (m - ones)
        for removed in set(tosses):
            before, after = Fraction(ones, m), Fraction(ones - removed, m - 1)
            yield Case(moved=max(abs((z - before) ** 2 - (z - after) ** 2) for z in (0, 1)), ones=ones)
