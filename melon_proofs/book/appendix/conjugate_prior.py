"""Updating a belief about a coin."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from melon_proofs.book.appendix.distributions import nodes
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
    source=Source(section="C.2"),
    keywords=[
        ("conjugate prior", "共轭先验"),
        ("beta distribution", "贝塔分布"),
        ("posterior", "后验分布"),
        ("Bayes' rule", "贝叶斯公式"),
    ],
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
            "= " + POSTERIOR + r" \tag{C.33}",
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
