"""The mean and variance of five common distributions."""

from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.appendix.distributions import count_chances, mean_and_covariance, moments_of_density
from melon_proofs.claims import Case, Claim, Source, slip, step

UNIFORM, COIN = {"a": 1, "b": 4}, {"mu": Fraction(1, 4)}
BINOMIAL = r"\binom{N}{k} \mu^k (1 - \mu)^{N-k}"
BETA = r"B(u, v) = \frac{\Gamma(u) \Gamma(v)}{\Gamma(u + v)}"
BELL = r"\frac{1}{\sqrt{2 \pi} \sigma} \exp\left(-\frac{(x - \mu)^2}{2 \sigma^2}\right)"
CHANCE, TOSSES = r"0 < \mu < 1", r"N \in \mathbb{N}^+"
NORMAL = [r"\mu \in \mathbb{R}", r"\sigma > 0"]

uniform_mean = Claim(
    "appendix.scalar-moments",
    en="Means and variances of common distributions",
    zh="常用分布的均值与方差",
    question=(
        "The mean weighs each value by its chance, and the variance does the same with the squared distance from the "
        "mean. What are they for the uniform, Bernoulli, binomial, beta and normal distributions?",
        "均值是各取值按概率的加权平均，方差是到均值的距离的平方的加权平均。"
        "均匀分布、伯努利分布、二项分布、贝塔分布和高斯分布的均值与方差各是多少？",
    ),
    says=(
        "The mean of the uniform distribution on $[a, b]$ is the midpoint.",
        "$[a, b]$ 上均匀分布的均值是区间的中点。",
    ),
    source=Source(section="C.1", equations="C.1-C.9, C.18-C.20, C.27-C.29"),
    given=["a < b"],
    chain=[
        r"\int_a^b \frac{x}{b - a} dx",
        step(r"= \frac{b^2 - a^2}{2 (b - a)}", en="$x$ integrates to $x^2/2$.", zh="$x$ 的原函数是 $x^2/2$。"),
        step(r"= \frac{a + b}{2}", en="Cancel $b - a$.", zh="约去 $b - a$。"),
    ],
    numbers=UNIFORM,
)
uniform_variance = uniform_mean.formula(
    en="Its variance depends only on the length.",
    zh="它的方差只与区间长度有关。",
    chain=[
        r"\int_a^b \frac{x^2}{b - a} dx - \left(\frac{a + b}{2}\right)^2",
        step(
            r"= \frac{a^2 + a b + b^2}{3} - \frac{(a + b)^2}{4}",
            en="The variance is the mean square less the squared mean. Integrate, and cancel $b - a$.",
            zh="方差等于平方的均值减去均值的平方。积分后约去 $b - a$。",
        ),
        step(r"= \frac{(b - a)^2}{12}", en="Use the common denominator.", zh="通分。"),
    ],
    slips=[
        slip(
            r"\frac{(b - a)^2}{4}",
            en="That puts all the chance at the two ends.",
            zh="这相当于把概率全放在两个端点上。",
        )
    ],
    numbers=UNIFORM,
)
coin_mean = uniform_mean.formula(
    en=r"A Bernoulli variable is 1 with chance $\mu$, and otherwise 0. Its mean is that chance.",
    zh=r"伯努利变量以概率 $\mu$ 取 1，否则取 0。它的均值就是这个概率。",
    inherit=False,
    given=[CHANCE],
    chain=[r"0 \cdot (1 - \mu) + 1 \cdot \mu", step(r"= \mu", en="Only the 1 counts.", zh="只有取 1 的一项起作用。")],
    numbers=COIN,
)
coin_variance = uniform_mean.formula(
    en="Its variance is greatest for a fair coin.",
    zh="它的方差在两种结果等可能时最大。",
    inherit=False,
    given=[CHANCE],
    chain=[
        r"(0 - \mu)^2 (1 - \mu) + (1 - \mu)^2 \mu",
        step(
            r"= \mu (1 - \mu)", en="Take out this factor; what is left is 1.", zh="提出这个公因子，剩下的部分等于 1。"
        ),
    ],
    numbers=COIN,
)
binomial_mean = uniform_mean.formula(
    en="A binomial variable counts the ones among $N$ independent Bernoulli variables.",
    zh="二项分布描述 $N$ 个独立的伯努利变量中 1 的个数。",
    inherit=False,
    given=[CHANCE, TOSSES],
    chain=[r"\sum_{k=0}^{N} k " + BINOMIAL, step(r"= N \mu", en="The $N$ means add up.", zh="$N$ 个均值相加。")],
    numbers=COIN | {"N": 2},
)
binomial_variance = uniform_mean.formula(
    en="Its variance grows in proportion to $N$.",
    zh="它的方差与 $N$ 成正比。",
    inherit=False,
    given=[CHANCE, TOSSES],
    chain=[
        r"\sum_{k=0}^{N} (k - N \mu)^2 " + BINOMIAL,
        step(r"= N \mu (1 - \mu)", en="Variances of independent variables add up.", zh="独立变量的方差可以相加。"),
    ],
    slips=[
        slip(r"N^2 \mu (1 - \mu)", en="That is one toss counted $N$ times.", zh="这是把同一次试验重复计了 $N$ 次。")
    ],
    numbers=COIN | {"N": 2},
)
beta_mean = uniform_mean.formula(
    en="The beta density is $x^{a-1} (1 - x)^{b-1}$ divided by its integral, Euler's $B(a, b)$, "
    "which we take as known. "
    "A further factor $x$ raises $a$ by 1, so the mean is a ratio of two such integrals.",
    zh="贝塔分布的密度是 $x^{a-1} (1 - x)^{b-1}$ 除以它的积分，即欧拉的 $B(a, b)$，这里把它当作已知。"
    "再乘一个 $x$ 相当于 $a$ 加 1，所以均值是两个这样的积分之比。",
    inherit=False,
    given=["a > 0", "b > 0"],
    where=[BETA],
    chain=[
        r"\frac{B(a + 1, b)}{B(a, b)}",
        step(
            r"= \frac{a}{a + b}", en=r"Use $\Gamma(u + 1) = u \Gamma(u)$.", zh=r"利用 $\Gamma(u + 1) = u \Gamma(u)$。"
        ),
    ],
    numbers={"a": 2, "b": 3},
)
beta_variance = uniform_mean.formula(
    en="For the mean square, $a$ is raised by 2.",
    zh="求平方的均值时，$a$ 加 2。",
    inherit=False,
    given=["a > 0", "b > 0"],
    where=[BETA],
    chain=[
        r"\frac{B(a + 2, b)}{B(a, b)} - \left(\frac{a}{a + b}\right)^2",
        step(
            r"= \frac{(a + 1) a}{(a + b + 1) (a + b)} - \frac{a^2}{(a + b)^2}",
            en="Use the same rule twice.",
            zh="把同一条性质用两次。",
        ),
        step(r"= \frac{a b}{(a + b)^2 (a + b + 1)}", en="Use the common denominator.", zh="通分。"),
    ],
    numbers={"a": 2, "b": 3},
)
normal_mean = uniform_mean.formula(
    en="The two parameters of the normal distribution are its mean and its variance.",
    zh="高斯分布的两个参数就是它的均值和方差。",
    inherit=False,
    given=NORMAL,
    chain=[
        r"\int_{-\infty}^{\infty} x " + BELL + " dx",
        step(r"= \mu", en=r"The density is symmetric about $\mu$.", zh=r"密度关于 $\mu$ 对称。"),
    ],
    numbers={"mu": 1, "sigma": 2},
)
normal_variance = uniform_mean.formula(
    en=r"The variance is the square of $\sigma$.",
    zh=r"方差是 $\sigma$ 的平方。",
    inherit=False,
    given=NORMAL,
    chain=[
        r"\int_{-\infty}^{\infty} (x - \mu)^2 " + BELL + " dx",
        step(
            r"= \sigma^2",
            en=r"$x - \mu$ times the density is $-\sigma^2$ times its derivative. Integrate by parts.",
            zh=r"$x - \mu$ 乘以密度，等于密度的导数乘以 $-\sigma^2$。再分部积分。",
        ),
    ],
    numbers={"mu": 1, "sigma": 2},
)

INTEGRATED: dict[str, Any] = {
    "en": "Normalise and integrate the density numerically.",
    "zh": "用数值方法把密度归一化并积分。",
}
TOSSED: dict[str, Any] = {
    "en": "List every sequence of tosses.",
    "zh": "列出所有的试验结果序列。",
    "mu": (Fraction(1, 5), Fraction(2, 3)),
}


@uniform_mean.by_running(value="mean", a=(-2, 0.5), b=(1.5, 7), **INTEGRATED)
@uniform_variance.by_running(value="variance", a=(-2, 0.5), b=(1.5, 7), **INTEGRATED)
def flat(a: float, b: float) -> Case:
    mean, variance = moments_of_density(np.ones_like, a, b)
    return Case(mean=mean, variance=variance)


@coin_mean.by_enumeration(value="mean", N=[1], **TOSSED)
@coin_variance.by_enumeration(value="variance", N=[1], **TOSSED)
@binomial_mean.by_enumeration(value="mean", N=range(1, 6), **TOSSED)
@binomial_variance.by_enumeration(value="variance", N=range(1, 6), **TOSSED)
def tosses(N: int, mu: Fraction) -> Case:
    chances = count_chances([mu, 1 - mu], N)
    mean, variance = mean_and_covariance([ones for ones, _ in chances], list(chances.values()))
    return Case(mean=mean, variance=variance, visited=2**N)


@beta_mean.by_running(value="mean", a=(0.8, 2, 5.5), b=(1, 3), **INTEGRATED)
@beta_variance.by_running(value="variance", a=(0.8, 2, 5.5), b=(1, 3), **INTEGRATED)
def humped(a: float, b: float) -> Case:
    mean, variance = moments_of_density(lambda x: x ** (a - 1) * (1 - x) ** (b - 1), 0, 1)
    return Case(mean=mean, variance=variance)


@normal_mean.by_running(value="mean", mu=(-1.5, 2), sigma=(0.7, 3), **INTEGRATED)
@normal_variance.by_running(value="variance", mu=(-1.5, 2), sigma=(0.7, 3), **INTEGRATED)
def bell(mu: float, sigma: float) -> Case:
    mean, variance = moments_of_density(
        lambda x: np.exp(-(((x - mu) / sigma) ** 2) / 2), mu - 8 * sigma, mu + 9 * sigma
    )
    return Case(mean=mean, variance=variance)
