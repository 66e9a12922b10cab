"""The mean and variance of five common distributions."""

from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.appendix.distributions import count_chances, mean_and_covariance, moments_of_density
from melon_proofs.claims import Case, Claim, Source, definition, slip, step

UNIFORM, COIN = {"a": 1, "b": 4}, {"mu": Fraction(1, 4)}
BINOMIAL = r"\binom{N}{k} \mu^k (1 - \mu)^{N-k}"
BETA = r"B(u, v) = \frac{\Gamma(u) \Gamma(v)}{\Gamma(u + v)}"
BELL = r"\frac{1}{\sqrt{2 \pi} \sigma} \exp\left(-\frac{(x - \mu)^2}{2 \sigma^2}\right)"
CHANCE, TOSSES = r"0 < \mu < 1", r"N \in \mathbb{N}^+"
NORMAL = [r"\mu \in \mathbb{R}", r"\sigma > 0", r"x \sim \mathcal{N}(\mu, \sigma^2)"]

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
    source=Source(section="C.1"),
    keywords=[
        ("uniform distribution", "均匀分布"),
        ("Bernoulli distribution", "伯努利分布"),
        ("binomial distribution", "二项分布"),
        ("beta distribution", "贝塔分布"),
        ("Gaussian distribution", "高斯分布"),
        ("normal distribution", "正态分布"),
    ],
    given=["a < b", r"x \sim \mathrm{Uniform}(a, b)"],
    chain=[
        r"\mathbb{E}[x]",
        step(r"= \int_a^b \frac{x}{b - a} dx", en="Weigh each value by the density.", zh="按概率密度对各取值加权。"),
        step(r"= \frac{b^2 - a^2}{2 (b - a)}", en="$x$ integrates to $x^2/2$.", zh="$x$ 的原函数是 $x^2/2$。"),
        step(r"= \frac{a + b}{2} \tag{C.2}", en="Cancel $b - a$.", zh="约去 $b - a$。"),
    ],
    numbers=UNIFORM,
    opening=[
        definition(
            r"p(x \mid a, b) = \frac{1}{b - a} \tag{C.1}",
            en="The uniform density is flat on $[a, b]$.",
            zh="均匀分布的概率密度在 $[a, b]$ 上处处相等。",
        )
    ],
)
uniform_mean.concludes(uniform_mean)
uniform_variance = uniform_mean.formula(
    en="Its variance depends only on the length.",
    zh="它的方差只与区间长度有关。",
    chain=[
        r"\mathrm{Var}(x)",
        step(
            r"= \int_a^b \frac{x^2}{b - a} dx - \left(\frac{a + b}{2}\right)^2",
            en="It is the mean square less the squared mean.",
            zh="方差等于平方的期望减去期望的平方。",
        ),
        step(
            r"= \frac{a^2 + a b + b^2}{3} - \frac{(a + b)^2}{4}",
            en="Integrate, and cancel $b - a$.",
            zh="积分后约去 $b - a$。",
        ),
        step(r"= \frac{(b - a)^2}{12} \tag{C.3}", en="Use the common denominator.", zh="通分。"),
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
    given=[CHANCE, r"x \sim \mathrm{Bernoulli}(\mu)"],
    chain=[
        r"\mathbb{E}[x]",
        step(r"= 0 \cdot (1 - \mu) + 1 \cdot \mu", en="Weigh each value by its chance.", zh="按概率对各取值加权。"),
        step(r"= \mu \tag{C.5}", en="Only the 1 counts.", zh="只有取 1 的一项起作用。"),
    ],
    numbers=COIN,
    opening=[
        definition(
            r"P(x \mid \mu) = \mu^x (1 - \mu)^{1-x} \tag{C.4}",
            en="The Bernoulli distribution, for $x$ of 0 or 1.",
            zh="伯努利分布，$x$ 取 0 或 1。",
        )
    ],
)
coin_variance = uniform_mean.formula(
    en="Its variance is greatest for a fair coin.",
    zh="它的方差在两种结果等可能时最大。",
    inherit=False,
    given=[CHANCE, r"x \sim \mathrm{Bernoulli}(\mu)"],
    chain=[
        r"\mathrm{Var}(x)",
        step(
            r"= (0 - \mu)^2 (1 - \mu) + (1 - \mu)^2 \mu",
            en="Weigh each squared distance from the mean.",
            zh="对到均值的距离的平方加权。",
        ),
        step(
            r"= \mu (1 - \mu) \tag{C.6}",
            en="Take out this factor; what is left is 1.",
            zh="提出这个公因子，剩下的部分等于 1。",
        ),
    ],
    numbers=COIN,
)
binomial_mean = uniform_mean.formula(
    en="A binomial variable counts the ones among $N$ independent Bernoulli variables.",
    zh="二项分布描述 $N$ 个独立的伯努利变量中 1 的个数。",
    inherit=False,
    given=[CHANCE, TOSSES, r"x \sim \mathrm{Bin}(N, \mu)"],
    chain=[
        r"\mathbb{E}[x]",
        step(r"= \sum_{k=0}^{N} k " + BINOMIAL, en="Weigh each value by its chance.", zh="按概率对各取值加权。"),
        step(r"= N \mu \tag{C.8}", en="The $N$ means add up.", zh="$N$ 个均值相加。"),
    ],
    numbers=COIN | {"N": 2},
    opening=[
        definition(
            r"P(k \mid N, \mu) = \binom{N}{k} \mu^k (1 - \mu)^{N-k} \tag{C.7}",
            en="The binomial chance of $k$ ones.",
            zh="二项分布中出现 $k$ 次 1 的概率。",
        )
    ],
)
binomial_variance = uniform_mean.formula(
    en="Its variance grows in proportion to $N$.",
    zh="它的方差与 $N$ 成正比。",
    inherit=False,
    given=[CHANCE, TOSSES, r"x \sim \mathrm{Bin}(N, \mu)"],
    chain=[
        r"\mathrm{Var}(x)",
        step(
            r"= \sum_{k=0}^{N} (k - N \mu)^2 " + BINOMIAL,
            en="Weigh each squared distance from the mean.",
            zh="对到均值的距离的平方加权。",
        ),
        step(
            r"= N \mu (1 - \mu) \tag{C.9}",
            en="Variances of independent variables add up.",
            zh="独立变量的方差可以相加。",
        ),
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
    given=["a > 0", "b > 0", r"x \sim \mathrm{Beta}(a, b)"],
    where=[BETA],
    chain=[
        r"\mathbb{E}[x]",
        step(r"= \frac{B(a + 1, b)}{B(a, b)}", en="Weigh each value by the density.", zh="按概率密度对各取值加权。"),
        step(
            r"= \frac{a}{a + b} \tag{C.19}",
            en=r"Use $\Gamma(u + 1) = u \Gamma(u)$.",
            zh=r"利用 $\Gamma(u + 1) = u \Gamma(u)$。",
        ),
    ],
    numbers={"a": 2, "b": 3},
    opening=[
        definition(
            r"p(x \mid a, b) = \frac{x^{a-1} (1 - x)^{b-1}}{B(a, b)} \tag{C.18}",
            en="The beta density, on $[0, 1]$.",
            zh="贝塔分布在 $[0, 1]$ 上的概率密度。",
        )
    ],
)
beta_variance = uniform_mean.formula(
    en="For the mean square, $a$ is raised by 2.",
    zh="求平方的均值时，$a$ 加 2。",
    inherit=False,
    given=["a > 0", "b > 0", r"x \sim \mathrm{Beta}(a, b)"],
    where=[BETA],
    chain=[
        r"\mathrm{Var}(x)",
        step(
            r"= \frac{B(a + 2, b)}{B(a, b)} - \left(\frac{a}{a + b}\right)^2",
            en="It is the mean square less the squared mean.",
            zh="方差等于平方的期望减去期望的平方。",
        ),
        step(
            r"= \frac{(a + 1) a}{(a + b + 1) (a + b)} - \frac{a^2}{(a + b)^2}",
            en="Use the same rule twice.",
            zh="把同一条性质用两次。",
        ),
        step(r"= \frac{a b}{(a + b)^2 (a + b + 1)} \tag{C.20}", en="Use the common denominator.", zh="通分。"),
    ],
    numbers={"a": 2, "b": 3},
)
normal_mean = uniform_mean.formula(
    en="The two parameters of the normal distribution are its mean and its variance.",
    zh="高斯分布的两个参数就是它的均值和方差。",
    inherit=False,
    given=NORMAL,
    chain=[
        r"\mathbb{E}[x]",
        step(
            r"= \int_{-\infty}^{\infty} x " + BELL + " dx",
            en="Weigh each value by the density.",
            zh="按概率密度对各取值加权。",
        ),
        step(r"= \mu \tag{C.28}", en=r"The density is symmetric about $\mu$.", zh=r"密度关于 $\mu$ 对称。"),
    ],
    numbers={"mu": 1, "sigma": 2},
    opening=[
        definition(
            r"p(x \mid \mu, \sigma^2) = " + BELL + r" \tag{C.27}", en="The normal density.", zh="高斯分布的概率密度。"
        )
    ],
)
normal_variance = uniform_mean.formula(
    en=r"The variance is the square of $\sigma$.",
    zh=r"方差是 $\sigma$ 的平方。",
    inherit=False,
    given=NORMAL,
    chain=[
        r"\mathrm{Var}(x)",
        step(
            r"= \int_{-\infty}^{\infty} (x - \mu)^2 " + BELL + " dx",
            en="Weigh each squared distance from the mean.",
            zh="对到均值的距离的平方加权。",
        ),
        step(
            r"= \sigma^2 \tag{C.29}",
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
