"""Counts and shares of several classes: the multinomial and Dirichlet distributions."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.book.appendix.distributions import count_chances, dirichlet_moments, mean_and_covariance
from melon_proofs.claims import Case, Claim, Draws, Source, definition, erratum, slip, step

PLACES = [r"1 \le i \le d", r"1 \le j \le d"]
CHANCES = [Fraction(1, 2), Fraction(1, 3), Fraction(1, 6)]
ONE_DRAW = r"\mathbb{I}(i = j) \mu_i - \mu_i \mu_j"
SINGLE = [*PLACES, r"\mu_k \ge 0", r"\sum_{k=1}^{d} \mu_k = 1", r"x \sim \mathrm{Multinomial}(1, \mu)"]

counts = Claim(
    "appendix.multinomial-cov",
    en="The mean and covariance of multinomial counts",
    zh="多项分布的均值与协方差",
    question=(
        r"Each of $N$ independent draws falls in class $i$ with chance $\mu_i$. How large are the $d$ counts on "
        "average, and how do they vary together?",
        r"独立抽取 $N$ 次，每次以概率 $\mu_i$ 落入第 $i$ 类。$d$ 个类别的计数平均是多少？它们又怎样一同变化？",
    ),
    says=(
        "A draw adds 1 to the count of its class $k$. Means add up.",
        "每次抽取给所属的第 $k$ 类计数加 1，而均值可以相加。",
    ),
    source=Source(section="C.1.4"),
    keywords=[("multinomial distribution", "多项分布"), ("covariance", "协方差"), ("one-hot vector", "独热向量")],
    given=[
        *PLACES,
        r"N \in \mathbb{N}^+",
        r"\mu_k \ge 0",
        r"\sum_{k=1}^{d} \mu_k = 1",
        r"x \sim \mathrm{Multinomial}(N, \mu)",
    ],
    opening=[
        definition(
            r"P(x \mid \mu) = \prod_{i=1}^{d} \mu_i^{x_i} \tag{C.10}",
            en="A single draw is a vector $x$ with a 1 in the place of its class, and 0 elsewhere.",
            zh="单次抽取记作向量 $x$：所属类别的位置为 1，其余为 0。",
        ),
        definition(
            r"P(x \mid N, \mu) = \frac{N!}{x_1! \cdots x_d!} \prod_{i=1}^{d} \mu_i^{x_i} \tag{C.14}",
            en="For $N$ draws, $x$ holds the counts. The fraction counts the orders that give them.",
            zh="抽 $N$ 次时，$x$ 是各类别的计数，前面的分式是得到这些计数的顺序数。",
        ),
    ],
    chain=[
        r"\mathbb{E}[x_i]",
        step(
            r"= \sum_{s=1}^{N} \sum_{k=1}^{d} \mu_k \mathbb{I}(k = i)",
            en="Add the mean of each draw $s$.",
            zh="把每次抽取 $s$ 的期望相加。",
        ),
        step(
            r"= N \mu_i \tag{C.15}", en="Only $k = i$ counts, in each draw.", zh="每次抽取中只有 $k = i$ 一项不为 0。"
        ),
    ],
    numbers={"mu": CHANCES, "N": 6, "i": 2, "j": 1},
)
counts.formula(
    en="In a single draw, each count is a Bernoulli variable.",
    zh="只抽一次时，每个计数都是伯努利变量。",
    inherit=False,
    given=SINGLE,
    chain=[r"\mathbb{E}[x_i]", step(r"= \mu_i \tag{C.11}", en="Put $N = 1$.", zh="取 $N = 1$。")],
    numbers={"mu": CHANCES, "i": 2, "j": 1},
)
counts.formula(
    en="This is its variance.",
    zh="它的方差如下。",
    inherit=False,
    given=SINGLE,
    chain=[
        r"\mathrm{Var}(x_i)",
        step(r"= \mu_i (1 - \mu_i) \tag{C.12}", en="0 and 1 are their own squares.", zh="0 和 1 的平方都是它们自己。"),
    ],
    numbers={"mu": CHANCES, "i": 2, "j": 1},
)
one_draw = counts.formula(
    en="The covariance of the counts $i$ and $j$ in a single draw.",
    zh="只抽一次时，第 $i$ 类与第 $j$ 类计数的协方差。",
    inherit=False,
    given=SINGLE,
    chain=[
        r"\mathrm{Cov}(x_i, x_j)",
        step(
            r"= \sum_{k=1}^{d} \mu_k \mathbb{I}(k = i) \mathbb{I}(k = j) - \mu_i \mu_j",
            en="It is the mean of the product less the product of the means.",
            zh="协方差等于乘积的均值减去均值的乘积。",
        ),
        step(
            "= " + ONE_DRAW + r" \tag{C.13}",
            en="One draw cannot be in two classes.",
            zh="一次抽取不可能同时属于两类。",
        ),
    ],
    slips=[
        slip(
            r"\mathbb{I}(j = i) \mu_i",
            en="That is the mean of the product. The product of the means has not been taken off.",
            zh="这是乘积的均值，还没有减去均值的乘积。",
            erratum=erratum(
                "ours",
                at="C.13",
                printed=(
                    r"C.13 gives the covariance as $\mathbb{I}(j = i) \mu_i$.",
                    r"式 C.13 把协方差写作 $\mathbb{I}(j = i) \mu_i$。",
                ),
                correct=f"${ONE_DRAW}$",
            ),
        )
    ],
    numbers={"mu": CHANCES, "i": 1, "j": 2},
)
many_draws = counts.formula(
    en="For $N$ draws, add the covariance of every draw $s$ with every draw $t$.",
    zh="抽 $N$ 次时，把每一对抽取 $s$、$t$ 之间的协方差加起来。",
    chain=[
        r"\mathrm{Cov}(x_i, x_j)",
        step(
            r"= \sum_{s=1}^{N} \sum_{t=1}^{N} \mathbb{I}(s = t) \left(" + ONE_DRAW + r"\right)",
            en="Different draws are independent, and add nothing.",
            zh="不同的抽取相互独立，贡献为 0。",
        ),
        step(r"= N \cdot \left(" + ONE_DRAW + r"\right)", en="$N$ equal terms are left.", zh="剩下 $N$ 个相同的项。"),
    ],
    slips=[
        slip(
            r"-N \mu_i \mu_j",
            en="C.17 is used on the diagonal. It is for two different classes only.",
            zh="把式 C.17 用在了对角线上。它只适用于两个不同的类别。",
        )
    ],
    numbers={"mu": CHANCES, "N": 6, "i": 1, "j": 2},
)
counts.concludes(many_draws)
counts.formula(
    en="On the diagonal that is the variance.",
    zh="对角线上的元素就是方差。",
    chain=[r"\mathrm{Var}(x_i)", step(r"= N \mu_i (1 - \mu_i) \tag{C.16}", en="Put $j = i$.", zh="取 $j = i$。")],
    numbers={"mu": CHANCES, "N": 6, "i": 1, "j": 2},
)
counts.formula(
    en="Off it, it is negative: the classes compete for the same draws.",
    zh="对角线以外的元素为负，因为各类别争夺的是同一批抽取。",
    given=[r"i \ne j"],
    chain=[
        r"\mathrm{Cov}(x_i, x_j)",
        step(r"= -N \mu_i \mu_j \tag{C.17}", en="The indicator is 0.", zh="指示函数为 0。"),
    ],
    numbers={"mu": CHANCES, "N": 6, "i": 1, "j": 2},
)

LISTED: dict[str, Any] = {"en": "List every sequence of draws, and count.", "zh": "列出所有的抽取序列并计数。"}


@counts.by_enumeration(value="mean", N=(1, 2, 3), **LISTED)
@one_draw.by_enumeration(value="covariance", N=[1], **LISTED)
@many_draws.by_enumeration(value="covariance", N=(1, 2, 3), **LISTED)
def listed_draws(N: int) -> Iterator[Case]:
    chances = count_chances(CHANCES, N)
    mean, covariance = mean_and_covariance(list(chances), list(chances.values()))
    for i, j in product(range(3), repeat=2):
        yield Case(mean=mean[i], covariance=covariance[i, j], mu=CHANCES, i=i + 1, j=j + 1)


COVARIANCE = r"\frac{\mathbb{I}(i = j) \alpha_i \hat\alpha - \alpha_i \alpha_j}{\hat\alpha^2 (\hat\alpha + 1)}"
SMALL = {"alpha": [1, 2, 3], "i": 1, "j": 2}

shares = Claim(
    "appendix.dirichlet-cov",
    en="The mean and covariance of the Dirichlet distribution",
    zh="狄利克雷分布的均值与协方差",
    question=(
        r"The Dirichlet distribution is over $d$ shares $\mu_k$ that add up to 1, with density in proportion to "
        r"$\prod_k \mu_k^{\alpha_k - 1}$. What are their means and covariances?",
        r"狄利克雷分布描述总和为 1 的 $d$ 个份额 $\mu_k$，密度正比于 $\prod_k \mu_k^{\alpha_k - 1}$。"
        "它们的均值和协方差是多少？",
    ),
    says=(
        r"That product integrates to $\prod_k \Gamma(\alpha_k) / \Gamma(\hat\alpha)$, which we take as known. "
        "A further "
        r"factor $\mu_i$ raises $\alpha_i$ by 1, so the mean is a ratio of two such integrals.",
        r"该乘积的积分是 $\prod_k \Gamma(\alpha_k) / \Gamma(\hat\alpha)$，这里把它当作已知。"
        r"再乘一个 $\mu_i$ 相当于 $\alpha_i$ 加 1，所以均值是两个这样的积分之比。",
    ),
    source=Source(section="C.1.6"),
    keywords=[("Dirichlet distribution", "狄利克雷分布"), ("covariance", "协方差"), ("Gamma function", "Gamma 函数")],
    opening=[
        definition(
            r"p(\mu \mid \alpha) = \frac{\Gamma(\hat\alpha)}{\Gamma(\alpha_1) \cdots \Gamma(\alpha_d)} "
            r"\prod_{k=1}^{d} \mu_k^{\alpha_k - 1} \tag{C.23}",
            en=r"The density, where $\hat\alpha$ is the sum of the parameters.",
            zh=r"概率密度如下，其中 $\hat\alpha$ 是各参数之和。",
        )
    ],
    given=[*PLACES, r"\alpha_k > 0", r"\mu \sim \mathrm{Dir}(\alpha)"],
    where=[r"\hat\alpha = \sum_{k=1}^{d} \alpha_k"],
    chain=[
        r"\mathbb{E}[\mu_i]",
        step(
            r"= \frac{\Gamma(\hat\alpha)}{\Gamma(\hat\alpha + 1)} "
            r"\prod_{k=1}^{d} \frac{\Gamma(\alpha_k + \mathbb{I}(k = i))}{\Gamma(\alpha_k)}",
            en="Write down the two integrals.",
            zh="写出这两个积分。",
        ),
        step(
            r"= \frac{\alpha_i}{\hat\alpha} \tag{C.24}",
            en=r"The factors with $k \ne i$ are 1. For the rest, use $\Gamma(u + 1) = u \Gamma(u)$.",
            zh=r"$k \ne i$ 的因子都是 1，其余的利用 $\Gamma(u + 1) = u \Gamma(u)$。",
        ),
    ],
    numbers=SMALL,
)
together = shares.formula(
    en="The covariance is the mean of the product, found in the same way, less the product of the means.",
    zh="用同样的办法求出乘积的均值，再减去均值的乘积，就是协方差。",
    chain=[
        r"\mathrm{Cov}(\mu_i, \mu_j)",
        step(
            r"= \frac{\Gamma(\hat\alpha)}{\Gamma(\hat\alpha + 2)} "
            r"\prod_{k=1}^{d} \frac{\Gamma(\alpha_k + \mathbb{I}(k = i) + \mathbb{I}(k = j))}{\Gamma(\alpha_k)} "
            r"- \frac{\alpha_i \alpha_j}{\hat\alpha^2}",
            en="Each of the two factors raises its own parameter by 1.",
            zh="两个因子各使自己的参数加 1。",
        ),
        step(
            r"= \frac{(\alpha_j + \mathbb{I}(i = j)) \alpha_i}{(\hat\alpha + 1) \hat\alpha} "
            r"- \frac{\alpha_i \alpha_j}{\hat\alpha^2}",
            en="If $i = j$, the same parameter is raised twice.",
            zh="$i = j$ 时，同一个参数被加了两次。",
        ),
        step("= " + COVARIANCE + r" \tag{C.26}", en="Use the common denominator.", zh="通分。"),
    ],
    slips=[
        slip(
            r"\frac{\alpha_i \alpha_j}{\hat\alpha^2 (\hat\alpha + 1)}",
            given=[*PLACES, r"\alpha_k > 0", r"\mu \sim \mathrm{Dir}(\alpha)", r"i \ne j"],
            en="The minus sign is lost. When one share grows, the others must shrink.",
            zh="丢了负号。一个份额变大，其余的必然变小。",
            erratum=erratum(
                "ours",
                at="C.26",
                printed=(r"C.26 has no minus sign for $i \ne j$.", r"式 C.26 在 $i \ne j$ 时没有负号。"),
                correct=r"$-\frac{\alpha_i \alpha_j}{\hat\alpha^2 (\hat\alpha + 1)}$",
            ),
        )
    ],
    numbers=SMALL,
)
shares.concludes(together)
shares.formula(
    en="On the diagonal that is the variance.",
    zh="对角线上的元素就是方差。",
    chain=[
        r"\mathrm{Var}(\mu_i)",
        step(
            r"= \frac{\alpha_i (\hat\alpha - \alpha_i)}{\hat\alpha^2 (\hat\alpha + 1)} \tag{C.25}",
            en="Put $j = i$.",
            zh="取 $j = i$。",
        ),
    ],
    numbers=SMALL,
)
balanced = shares.formula(
    en="A check: the sum of the shares is constant, so each row of the covariance must add up to 0.",
    zh="验算：份额之和是常数，所以协方差矩阵每一行的和必须为 0。",
    inherit=False,
    given=[r"1 \le i \le d", r"\alpha_k > 0"],
    where=[r"\hat\alpha = \sum_{k=1}^{d} \alpha_k"],
    chain=[
        r"\sum_{j=1}^{d} " + COVARIANCE,
        step(
            "= 0", en=r"Both terms add up to $\alpha_i \hat\alpha$.", zh=r"分子的两项求和后都是 $\alpha_i \hat\alpha$。"
        ),
    ],
    numbers={"alpha": [1, 2, 3], "i": 1},
)

INTEGRATED: dict[str, Any] = {
    "en": "Integrate over the triangle of three shares.",
    "zh": "在三个份额构成的三角形上做数值积分。",
}


@shares.by_running(value="mean", **INTEGRATED)
@together.by_running(value="covariance", **INTEGRATED)
@balanced.by_running(value="row", **INTEGRATED)
def over_the_triangle(rng: np.random.Generator) -> Iterator[Case]:
    alpha = np.array([1.1, 2, 3]) + rng.random(3) / 2
    mean, covariance = dirichlet_moments(alpha)
    for i, j in product(range(3), repeat=2):
        yield Case(mean=mean[i], covariance=covariance[i, j], row=covariance[i].sum(), alpha=alpha, i=i + 1, j=j + 1)


@together.by_simulation(
    en="Draw two independent sets of shares. Half the product of their differences averages to the covariance.",
    zh="独立地抽取两组份额。两者之差的乘积的一半，其期望就是协方差。",
    j=(1, 2),
)
def drawn_shares(j: int, rng: np.random.Generator) -> Draws:
    alpha = [0.5, 1, 0.25, 2]
    apart = rng.dirichlet(alpha, 20_000) - rng.dirichlet(alpha, 20_000)
    return Draws(apart[:, 0] * apart[:, j - 1] / 2, between=(-0.5, 0.5), alpha=alpha, i=1)
