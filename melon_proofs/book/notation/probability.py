"""Variance, covariance, entropy and divergence, on finitely many outcomes."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import log, prod

import numpy as np

from melon_proofs.book.notation.sets_and_vectors import SYMBOLS
from melon_proofs.claims import Case, Claim, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_compositions

Urn = Sequence[tuple[int, int]]  # equally likely tickets, each with a value of X and a value of Y
THIRDS = [Fraction(1, 3)] * 3

moments = Claim(
    "notation.moments",
    en="Variance, covariance and correlation",
    zh="方差、协方差与相关系数",
    question=(
        r"The expectation $\mathbb{E}[X]$ is the mean of $X$, with each outcome weighed by its chance. How are "
        "variance and covariance computed from it, and what does a covariance of 0 tell?",
        r"期望 $\mathbb{E}[X]$ 是 $X$ 按各结果的概率加权的平均值。怎样由期望算出方差和协方差？协方差为 0 又说明什么？",
    ),
    says=("The variance is the mean squared distance from the mean.", "方差是到均值的距离的平方的期望。"),
    source=SYMBOLS,
    keywords=[
        ("expectation", "期望"),
        ("variance", "方差"),
        ("standard deviation", "标准差"),
        ("covariance", "协方差"),
        ("correlation", "相关系数"),
    ],
    chain=[
        r"\mathrm{Var}(X)",
        step(r"= \mathbb{E}[(X - \mathbb{E}[X])^2]", en="This is its definition.", zh="这是方差的定义。"),
        step(
            r"= \mathbb{E}[X^2] - 2 \mathbb{E}[X] \mathbb{E}[X] + \mathbb{E}[X]^2",
            en=r"Expand the square. $\mathbb{E}[X]$ is a constant, so it moves out of the expectation.",
            zh=r"展开平方。$\mathbb{E}[X]$ 是常数，可以提到期望之外。",
        ),
        step(r"= \mathbb{E}[X^2] - \mathbb{E}[X]^2", en="Collect the last two terms.", zh="合并后两项。"),
    ],
    numbers={"X": [0, 1, 5], "P": THIRDS},
)
moments.formula(
    en="The standard deviation is its square root, and so has the units of $X$.",
    zh="标准差是方差的平方根，因而与 $X$ 的单位相同。",
    given=[r"c \in \mathbb{R}"],
    chain=[
        r"\sqrt{\mathrm{Var}(c X)}",
        step(
            r"= \sqrt{c^2 \mathrm{Var}(X)}",
            en="Each distance from the mean is multiplied by $c$, and is then squared.",
            zh="到均值的每个距离都乘以 $c$，然后再平方。",
        ),
        step(r"= |c| \sqrt{\mathrm{Var}(X)}", en="A root is never negative.", zh="算术平方根非负。"),
    ],
)
covariance = moments.formula(
    en="The covariance does the same with two variables.",
    zh="协方差是对两个变量做同样的事。",
    chain=[
        r"\mathrm{Cov}(X, Y)",
        step(
            r"= \mathbb{E}[(X - \mathbb{E}[X]) (Y - \mathbb{E}[Y])]",
            en="This is its definition.",
            zh="这是协方差的定义。",
        ),
        step(
            r"= \mathbb{E}[X Y] - \mathbb{E}[X] \mathbb{E}[Y]",
            en=r"Expand. Three of the four terms are $\mathbb{E}[X] \mathbb{E}[Y]$, two of them with a minus sign.",
            zh=r"展开后四项中有三项是 $\mathbb{E}[X] \mathbb{E}[Y]$，两负一正。",
        ),
    ],
    numbers={"X": [0, 1, 5], "Y": [1, 0, 2], "P": THIRDS},
)
moments.concludes(covariance)
unrelated = moments.formula(
    en="Independent variables have covariance 0.",
    zh="相互独立的变量，协方差为 0。",
    given=[r"X \perp Y"],
    chain=[
        r"\mathbb{E}[X Y] - \mathbb{E}[X] \mathbb{E}[Y]",
        step(
            "= 0",
            en="The chance of each pair of values is a product, so the double sum splits into the two expectations.",
            zh="每一对取值的概率都是两个概率之积，于是二重求和可以拆成两个期望的乘积。",
        ),
    ],
)
uncorrelated = moments.fact(
    en="The converse fails. Let $X$ be −1, 0 or 1 with equal chances, and let $Y$ be its square. Then $X$ decides "
    "$Y$, and yet their covariance is 0.",
    zh="反过来不成立。设 $X$ 等可能地取 −1、0、1，$Y$ 是它的平方。$Y$ 完全由 $X$ 决定，协方差却是 0。",
    sometimes=lambda independent, Cov: Cov == 0 and not independent,
    slips=[
        slip(
            lambda independent, Cov: independent or Cov != 0,
            en="A covariance of 0 is taken to mean independence.",
            zh="以为协方差为 0 就意味着独立。",
        )
    ],
)
bounded = moments.fact(
    en=r"The correlation $\rho$ is the covariance divided by both standard deviations, and $|\rho| \le 1$. This is "
    "the Cauchy-Schwarz inequality: the squared covariance is at most the product of the variances.",
    zh=r"相关系数 $\rho$ 是协方差除以两个标准差，且 $|\rho| \le 1$。"
    r"这就是柯西-施瓦茨不等式：协方差的平方不超过两个方差之积。",
    always=lambda Cov, Var_X, Var_Y: Cov**2 <= Var_X * Var_Y,
)


def all_urns(tickets: int) -> Iterator[Urn]:
    return combinations_with_replacement(product((-1, 0, 1), (0, 1, 2)), tickets)


def moves_together(urn: Urn) -> Fraction:
    """The covariance without any mean: half the average product of the differences between two tickets."""
    return Fraction(
        sum((x - other_x) * (y - other_y) for (x, y), (other_x, other_y) in product(urn, urn)), 2 * len(urn) ** 2
    )


def is_independent(urn: Urn) -> bool:
    xs, ys = zip(*urn, strict=True)
    return all(urn.count((x, y)) * len(urn) == xs.count(x) * ys.count(y) for x, y in product(xs, ys))


TICKETS = sweep(range(1, 4), deep=range(1, 7), most=7)


@moments.by_enumeration(
    en="Fill an urn with tickets (X, Y) in every way, and measure the spread of X.",
    zh="以所有可能的方式往罐子里放入写有 (X, Y) 的签，求 X 的离散程度。",
    value="Var_X",
    tickets=TICKETS,
)
@covariance.by_enumeration(
    en="In each urn, see how X and Y differ together between two tickets.",
    zh="在每个罐子里，看两张签的 X 之差与 Y 之差如何一同变化。",
    value="Cov",
    tickets=TICKETS,
)
@uncorrelated.by_enumeration(
    en="Test each urn for independence.", zh="检验每个罐子里的两个变量是否独立。", tickets=TICKETS
)
@bounded.by_enumeration(en="Compare the two in each urn.", zh="在每个罐子里比较这两个量。", tickets=TICKETS)
def urns(tickets: int) -> Iterator[Case]:
    for urn in all_urns(tickets):
        outcomes = Counter(urn)
        yield Case(
            X=[x for x, _ in outcomes],
            Y=[y for _, y in outcomes],
            P=[Fraction(count, tickets) for count in outcomes.values()],
            Var_X=statistics.pvariance([Fraction(x) for x, _ in urn]),
            Var_Y=statistics.pvariance([Fraction(y) for _, y in urn]),
            Cov=moves_together(urn),
            independent=is_independent(urn),
        )


@unrelated.by_enumeration(
    en="Measure it in the urns that are independent.",
    zh="在两个变量相互独立的罐子里计算它。",
    tickets=sweep(range(1, 5), deep=range(1, 7), most=7),
)
def independent_urns(tickets: int) -> Iterator[Case]:
    return (Case(moves_together(urn), urn=urn) for urn in all_urns(tickets) if is_independent(urn))


ENTROPY = r"-\sum_{i=1}^{n} p_i \ln p_i"
DIVERGENCE = r"\sum_{i=1}^{n} p_i \ln \frac{p_i}{q_i}"
HALVES, QUARTERS = [Fraction(1, 2)] * 2, [Fraction(1, 4), Fraction(3, 4)]

information = Claim(
    "notation.information",
    en="Entropy and KL divergence",
    zh="熵与 KL 散度",
    question=(
        r"An outcome of chance $p$ carries the surprise $-\ln p$. The entropy $H$ is the mean surprise. The divergence "
        r"$D_{KL}(P \| Q)$ is the extra surprise of one who believes in the chances $q_i$ when the true ones are "
        "$p_i$. Can either be negative?",
        r"概率为 $p$ 的结果带来的“意外程度”是 $-\ln p$，熵 $H$ 是它的平均值。真实概率是 $p_i$ 而误信为 $q_i$ 时，"
        r"多出来的平均意外程度就是散度 $D_{KL}(P \| Q)$。它们可能为负吗？",
    ),
    says=("The entropy cannot.", "熵不可能为负。"),
    source=SYMBOLS,
    keywords=[("entropy", "熵"), ("KL divergence", "KL 散度"), "KL", ("information", "信息量")],
    given=[r"0 < p_i \le 1", r"\sum_{i=1}^{n} p_i = 1"],
    chain=[
        ENTROPY,
        step(
            r"\ge 0",
            en="A chance is at most 1, so its logarithm is at most 0.",
            zh="概率不超过 1，所以它的对数不超过 0。",
        ),
    ],
    numbers={"p": QUARTERS},
)
divergence = information.formula(
    en="Nor can the divergence.",
    zh="散度也不可能为负。",
    given=[r"q_i > 0", r"\sum_{i=1}^{n} q_i = 1"],
    chain=[
        DIVERGENCE,
        step(
            r"\ge \sum_{i=1}^{n} p_i \left(1 - \frac{q_i}{p_i}\right)",
            en=r"For every positive $t$, $\ln t \ge 1 - 1/t$, with equality only at $t = 1$.",
            zh=r"对任何正数 $t$ 都有 $\ln t \ge 1 - 1/t$，仅当 $t = 1$ 时取等号。",
        ),
        step(r"= \sum_{i=1}^{n} p_i - \sum_{i=1}^{n} q_i", en="Multiply out.", zh="乘开括号。"),
        step("= 0", en="Both sums are 1.", zh="两个和都等于 1。"),
    ],
    slips=[
        slip(
            DIVERGENCE + r" = \sum_{i=1}^{n} q_i \ln \frac{q_i}{p_i}",
            en="The divergence is taken to be symmetric, like a distance.",
            zh="以为散度像距离一样是对称的。",
        )
    ],
    numbers={"p": HALVES, "q": QUARTERS},
)
information.concludes(divergence)
only_equal = information.fact(
    en="The divergence is 0 only when the two distributions are the same.",
    zh="只有两个分布相同时，散度才为 0。",
    always=lambda KL, p, q: (KL == 0) == (p == q),
)


def likelihood(message: Sequence[int], chances: Sequence[Fraction]) -> Fraction:
    return prod((chances[symbol] for symbol in message), start=Fraction(1))


def extra_length(message: Sequence[int], p: Sequence[Fraction], q: Sequence[Fraction]) -> float:
    """Per symbol, if the message is coded for q and not for p."""
    return log(likelihood(message, p) / likelihood(message, q)) / len(message)


def grid(n: int, deep: bool) -> Iterator[tuple[list[Fraction], list[int]]]:
    """Distributions on n symbols, each with a message that holds the symbols in just those shares."""
    length = 16 if deep else 8
    for counts in all_compositions(length, n, least=1).tolist():
        yield [Fraction(count, length) for count in counts], np.repeat(range(n), counts).tolist()


SYMBOL_COUNTS = sweep([1, 2, 3], most=4)


@information.by_enumeration(
    en="For a grid of distributions, write a typical message and take its surprise per symbol.",
    zh="对网格上的每个分布，写出一条典型的消息，求平均每个符号的意外程度。",
    measures=ENTROPY,
    n=SYMBOL_COUNTS,
)
def surprise(n: int, deep: bool) -> Iterator[Case]:
    return (Case(-log(likelihood(message, p)) / len(message), p=p) for p, message in grid(n, deep))


@divergence.by_enumeration(
    en="See how much less likely that message is under each other distribution.",
    zh="看这条消息在其他各个分布下的可能性小了多少。",
    measures=DIVERGENCE,
    value="KL",
    n=SYMBOL_COUNTS,
)
@only_equal.by_enumeration(en="See when it is just as likely.", zh="看它何时恰好同样可能。", n=SYMBOL_COUNTS)
def extra_surprise(n: int, deep: bool) -> Iterator[Case]:
    for (p, message), (q, _) in product(grid(n, deep), repeat=2):
        yield Case(KL=extra_length(message, p, q), p=p, q=q)
