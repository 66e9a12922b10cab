"""Estimating an expectation by the average of samples."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.claims import Case, Claim, Source, definition, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_vectors

AVERAGE = r"\frac{1}{N} \sum_{i=1}^{N} f(x_i)"
COIN = {"P_x": [0.25, 0.75], "f": [4, 0], "N": 4}
LIST_SAMPLES: dict[str, Any] = {
    "en": "List every sample of $N$ draws, with its chance and its average.",
    "zh": "列出 $N$ 次抽样的所有结果，以及各自的概率和平均值。",
    "N": sweep(range(1, 5), deep=range(1, 8), most=8),
}

average = Claim(
    "ch14.monte-carlo-mean",
    en="The Monte Carlo estimate of an expectation",
    zh="期望的蒙特卡罗估计",
    question=(
        "An expectation is too hard to add up. So we draw $N$ independent samples, and average the function over them. "
        "How good is that?",
        "期望难以直接计算，于是独立地抽取 $N$ 个样本，对函数值求平均。这样的估计有多好？",
    ),
    says=("It is right on average.", "它是无偏的。"),
    source=Source(section="14.5.1"),
    keywords=[
        ("Monte Carlo method", "蒙特卡罗方法"),
        ("sampling", "采样"),
        ("approximate inference", "近似推断"),
        "MCMC",
    ],
    opening=[
        definition(
            r"\mathbb{E}_p[f] = \int f(x) p(x) \, dx \tag{14.21}",
            en="What we want: the mean of $f$ under the density $p$.",
            zh="要求的量：函数 $f$ 在概率密度 $p$ 下的期望。",
        ),
        definition(
            r"\hat{f} = " + AVERAGE + r" \tag{14.22}",
            en="What we compute, from samples of $p$. A value that is drawn in a share $m/N$ of them gets that weight, "
            "and the share is near its chance.",
            zh="实际计算的量，其中样本取自 $p$。某个取值若被抽到 $m$ 次，它的权重就是频率 $m/N$，而频率接近于概率。",
        ),
    ],
    given=[r"x_i \sim p"],
    chain=[
        rf"\mathbb{{E}}\left[{AVERAGE}\right]",
        step(r"= \frac{1}{N} \sum_{i=1}^{N} \mathbb{E}[f(x_i)]", en="Expectation is linear.", zh="期望是线性的。"),
        step(r"= \mathbb{E}[f(x_1)]", en="Every draw has the same distribution.", zh="每次抽样的分布都相同。"),
    ],
    numbers=COIN,
)
average.concludes(average)
spread = average.formula(
    en="We add its variance, which falls like $1/N$ however many dimensions $x$ has.",
    zh="我们补充它的方差：无论 $x$ 有多少维，方差都按 $1/N$ 下降。",
    chain=[
        rf"\mathrm{{Var}}\left({AVERAGE}\right)",
        step(
            r"= \frac{1}{N^2} \sum_{i=1}^{N} \mathrm{Var}(f(x_i))",
            en="A factor comes out squared, and the variances of independent draws add up.",
            zh="常数因子提出来要平方；独立变量之和的方差等于方差之和。",
        ),
        step(r"= \frac{1}{N} \mathrm{Var}(f(x_1))", en="The $N$ terms are equal.", zh="$N$ 项都相同。"),
    ],
    slips=[
        slip(
            r"\frac{1}{N^2} \mathrm{Var}(f(x_1))",
            en="The factor $1/N$ is squared, but the $N$ variances are not added up.",
            zh="把系数 $1/N$ 平方了，却忘了有 $N$ 个方差相加。",
        )
    ],
    numbers=COIN,
    closing=[
        definition(
            r"P(A) = \int_A p(x) \, dx \tag{14.23}",
            en="The chance of a region is such a mean too: that of its indicator.",
            zh="区域 $A$ 的概率也是这样的期望，即它的指示函数的期望。",
        ),
        definition(
            r"p(f) = \mathbb{E}_p[f(X)] = \int_x f(x) p(x) \, dx \tag{14.24}",
            en="When $x$ has many dimensions, this integral is out of reach.",
            zh="当 $x$ 是高维变量时，这个积分难以直接计算。",
        ),
        definition(
            r"\tilde{p}(f) = " + AVERAGE + r" \tag{14.25}",
            en="The average still works. What is hard then is to draw from $p$, and that is what MCMC is for.",
            zh="样本平均依然可用。此时的难点是如何从 $p$ 中采样，这正是 MCMC 要解决的问题。",
        ),
    ],
)


@average.by_enumeration(**LIST_SAMPLES, value="mean")
@spread.by_enumeration(**LIST_SAMPLES, value="variance")
def all_samples(N: int) -> Iterator[Case]:
    for tickets, values in [((1, 3), (4, 0)), ((1, 2, 4), (5, -1, 2))]:
        p, samples = np.array([Fraction(count, sum(tickets)) for count in tickets]), all_vectors(N, range(len(tickets)))
        chances, averages = p[samples].prod(axis=1), np.array([Fraction(v) for v in values])[samples].sum(axis=1) / N
        mean = chances @ averages
        yield Case(mean=mean, variance=chances @ (averages - mean) ** 2, visited=len(samples), P_x=p, f=values)
