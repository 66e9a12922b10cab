"""Updating a belief about a coin, and measuring how far one distribution is from another."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import log
from typing import Any

from melon_proofs.book.appendix.distributions import nodes
from melon_proofs.book.notation.probability import grid, likelihood
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step

JOINT = r"\frac{\mu^{a-1} (1 - \mu)^{b-1}}{B(a, b)} \mu^s (1 - \mu)^{m-s}"
POSTERIOR = r"\frac{\mu^{a+s-1} (1 - \mu)^{b+m-s-1}}{B(a + s, b + m - s)}"

conjugate = Claim(
    "appendix.beta-conjugate",
    en="A beta prior gives a beta posterior",
    zh="贝塔先验的后验仍是贝塔分布",
    question=(
        r"A coin shows 1 with an unknown chance $\mu$, and our belief about $\mu$ is the beta distribution with "
        "parameters $a$ and $b$. What should we believe after seeing $s$ ones in $m$ tosses?",
        r"一枚硬币以未知的概率 $\mu$ 出现 1，$\mu$ 的先验是参数为 $a$、$b$ 的贝塔分布。"
        r"抛 $m$ 次出现了 $s$ 次 1 之后，$\mu$ 的后验是什么？",
    ),
    says=(
        "Add the ones to $a$ and the zeros to $b$. By Bayes' rule the posterior is prior times likelihood, divided by "
        r"its integral $Z$. We take Euler's integral as known: $\mu^{u-1} (1 - \mu)^{v-1}$ integrates to $B(u, v)$.",
        "把 1 的个数加到 $a$ 上，把 0 的个数加到 $b$ 上。由贝叶斯公式，后验等于先验乘似然，再除以其积分 $Z$。"
        r"这里把欧拉积分当作已知：$\mu^{u-1} (1 - \mu)^{v-1}$ 的积分是 $B(u, v)$。",
    ),
    source=Source(section="C.2", equations="C.33"),
    given=["a > 0", "b > 0", r"m, s \in \mathbb{N}", r"s \le m", r"0 < \mu < 1"],
    where=[r"B(u, v) = \frac{\Gamma(u) \Gamma(v)}{\Gamma(u + v)}", r"Z = \frac{B(a + s, b + m - s)}{B(a, b)}"],
    chain=[
        r"\frac{1}{Z} " + JOINT,
        step(
            r"= \frac{1}{Z} \frac{\mu^{a+s-1} (1 - \mu)^{b+m-s-1}}{B(a, b)}",
            en="Add the exponents. Euler's integral of this gives $Z$.",
            zh="合并指数。对它用欧拉积分就得到 $Z$。",
        ),
        step(
            "= " + POSTERIOR,
            en="The prior's constant cancels. This is the beta density with parameters $a + s$ and $b + m - s$.",
            zh="先验的常数被约去。这正是参数为 $a + s$、$b + m - s$ 的贝塔密度。",
        ),
    ],
    slips=[
        slip(
            JOINT + " = " + POSTERIOR,
            en="The normalising constant is changed across an equals sign. The two sides are only proportional.",
            zh="在等号两边换了归一化常数。两边只是成正比，并不相等。",
        ),
        slip(
            r"\frac{\mu^{a+s-1} (1 - \mu)^{b+m-1}}{B(a + s, b + m)}",
            en="All the tosses are added to $b$, and not just the zeros.",
            zh="加到 $b$ 上的是总次数，而不是 0 的个数。",
        ),
    ],
    numbers={"a": 2, "b": 2, "m": 3, "s": 2, "mu": Fraction(1, 2)},
)


def updated_belief(a: float, b: float, tosses: list[int]) -> tuple[Any, Any]:
    """Values of the chance, and the density there: weighed by each toss in turn, and then normalised."""
    mu, widths = nodes(0, 1)
    height = mu ** (a - 1) * (1 - mu) ** (b - 1)
    for toss in tosses:
        height = height * (mu if toss else 1 - mu)
    return mu, height / (height @ widths)


@conjugate.by_running(
    en="Update the belief toss by toss, and normalise it numerically.",
    zh="每抛一次就更新一次，再用数值积分归一化。",
    a=(0.8, 3),
    b=(1, 2.5),
)
def toss_by_toss(a: float, b: float) -> Iterator[Case]:
    for tosses in ([], [0, 0], [1, 0, 1, 1, 0]):
        mu, density = updated_belief(a, b, tosses)
        yield from (Case(density[at], mu=mu[at], m=len(tosses), s=sum(tosses)) for at in (110, 125))


@conjugate.figure(
    en="The belief narrows as tosses come in, three ones in every four.", zh="每四次有三次为 1。抛得越多，分布越集中。"
)
def narrowing(canvas: Canvas) -> None:
    for rounds in (0, 1, 5):
        label = f"m = {4 * rounds}, s = {3 * rounds}" if rounds else canvas.say("prior, a = b = 2", "先验，a = b = 2")
        canvas.axes.plot(*updated_belief(2, 2, [1, 1, 0, 1] * rounds), label=label)
    canvas.axes.set(xlabel="μ", ylabel=canvas.say("density", "密度"))
    canvas.axes.legend()


KL = r"\sum_{i=1}^{n} p_i \ln \frac{p_i}{q_i}"
APART = r"\sum_{i=1}^{n} (\sqrt{p_i} - \sqrt{q_i})^2"
FAIR, BENT = [Fraction(1, 2)] * 2, [Fraction(9, 10), Fraction(1, 10)]

divergence = Claim(
    "appendix.kl",
    en="The KL divergence",
    zh="KL 散度",
    question=(
        "Symbols come with the chances $p_i$, but are coded as if they came with the chances $q_i$. How much longer is "
        "the message, and is that a distance between the two distributions?",
        "符号按概率 $p_i$ 出现，却按概率 $q_i$ 来编码。消息会长多少？这个量算不算两个分布之间的距离？",
    ),
    says=(
        "The divergence is the cross entropy $H(p, q)$ less the entropy $H(p)$: the length with the wrong code, less "
        "that with the right one.",
        "散度等于交叉熵 $H(p, q)$ 减去熵 $H(p)$，即用错编码时的长度减去用对编码时的长度。",
    ),
    source=Source(section="C.3", equations="C.34-C.37"),
    given=["p_i > 0", "q_i > 0", r"\sum_{i=1}^{n} p_i = 1", r"\sum_{i=1}^{n} q_i = 1"],
    chain=[
        KL,
        step(
            r"= -\sum_{i=1}^{n} p_i \ln q_i - \left(-\sum_{i=1}^{n} p_i \ln p_i\right)",
            en="The logarithm of a ratio is a difference.",
            zh="商的对数等于对数之差。",
        ),
    ],
    slips=[
        slip(
            r"\sum_{i=1}^{n} q_i \ln \frac{q_i}{p_i}",
            en="The divergence is taken to be symmetric, like a distance.",
            zh="以为散度像距离一样是对称的。",
        )
    ],
    numbers={"p": FAIR, "q": BENT},
)
positive = divergence.formula(
    en="It is at least a sum of squares. So it is never negative, and is 0 only if every $p_i$ equals $q_i$.",
    zh="它不小于一个平方和。因此它不会为负，而且只有每个 $p_i$ 都等于 $q_i$ 时才为 0。",
    where=[r"r_i = \sqrt{p_i q_i}"],
    chain=[
        KL,
        step(
            r"= -2 \sum_{i=1}^{n} p_i \ln \frac{r_i}{p_i}",
            en="The ratio $r_i / p_i$ is the root of $q_i / p_i$, and a root halves the logarithm.",
            zh="$r_i / p_i$ 是 $q_i / p_i$ 的平方根，而开平方使对数减半。",
        ),
        step(
            r"\ge -2 \sum_{i=1}^{n} p_i \left(\frac{r_i}{p_i} - 1\right)",
            en=r"For every positive $t$, $\ln t \le t - 1$.",
            zh=r"对任何正数 $t$ 都有 $\ln t \le t - 1$。",
        ),
        step(
            "= " + APART,
            en=r"Both distributions add up to 1, so $2 p_i$ may be replaced by $p_i + q_i$ in the sum.",
            zh=r"两个分布的总和都是 1，所以求和时可以把 $2 p_i$ 换成 $p_i + q_i$。",
        ),
        step(r"\ge 0", en="Squares are not negative.", zh="平方非负。"),
    ],
    numbers={"p": FAIR, "q": BENT},
)
forwards = divergence.formula(
    en="It is not symmetric. Our example: from $p = (0.5, 0.5)$ to $q = (0.9, 0.1)$.",
    zh="它不对称。我们补充一个例子：$p = (0.5, 0.5)$，$q = (0.9, 0.1)$。",
    inherit=False,
    chain=[
        r"0.5 \ln \frac{0.5}{0.9} + 0.5 \ln \frac{0.5}{0.1}",
        step(r"\approx 0.5108", en="This is $\\ln(5/3)$.", zh="它等于 $\\ln(5/3)$。"),
    ],
)
backwards = divergence.formula(
    en="The other way round it is smaller.",
    zh="反过来则小一些。",
    inherit=False,
    chain=[
        r"0.9 \ln \frac{0.9}{0.5} + 0.1 \ln \frac{0.1}{0.5}",
        step(r"\approx 0.3681", en="The terms are 0.5290 and −0.1609.", zh="两项分别是 0.5290 和 −0.1609。"),
    ],
)

CODED: dict[str, Any] = {
    "en": "Write a typical message, and see how much less likely it is under the other distribution, per symbol.",
    "zh": "写出一条典型的消息，看它在另一个分布下的可能性平均每个符号小了多少。",
}


def extra_length(message: list[int], p: list[Fraction], q: list[Fraction]) -> float:
    return log(likelihood(message, p) / likelihood(message, q)) / len(message)


@divergence.by_enumeration(n=(2, 3), **CODED)
@positive.by_enumeration(n=(2, 3), **CODED)
def typical_messages(n: int, deep: bool) -> Iterator[Case]:
    for (p, message), (q, _) in product(grid(n, deep), repeat=2):
        yield Case(extra_length(message, p, q), tight=p == q, p=p, q=q)


@forwards.by_running(**CODED)
def fair_message() -> Case:
    return Case(extra_length([0, 1], FAIR, BENT))


@backwards.by_running(**CODED)
def bent_message() -> Case:
    return Case(extra_length([0] * 9 + [1], BENT, FAIR))
