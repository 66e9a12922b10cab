"""The three inequalities on which the chapter rests: Jensen's, Hoeffding's and McDiarmid's."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch12.tails import best_chernoff, falls_to, rarely_exceeded, sum_chances
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_resamples, all_vectors, members

ACCURACY, RISK, SIZE = r"0 < \epsilon < 1", r"0 < \delta < 1", r"m \in \mathbb{N}^+"
SEARCHED: dict[str, Any] = {
    "en": "Check the constants: search numerically for the best exponent in Chernoff's method.",
    "zh": "核对常数：用数值方法搜索 Chernoff 方法中最好的指数。",
}
SOLVED: dict[str, Any] = {
    "en": r"Check the constants: find by halving where the bound on the chance falls to $\delta$.",
    "zh": r"核对常数：用二分法求出概率的上界在何处降到 $\delta$。",
}
DISTRIBUTION = [r"p_i \ge 0", r"\sum_{i=1}^{n} p_i = 1"]

jensen = Claim(
    "ch12.jensen",
    en="Jensen's inequality",
    zh="Jensen 不等式",
    question=(
        "A function $f$ is convex, and $x$ is random. Which is larger: $f$ of the mean, or the mean of $f$?",
        "$f$ 是凸函数，$x$ 是随机变量。均值的函数值与函数值的均值，哪个更大？",
    ),
    says=(
        r"The mean of $f$. Let $x$ be $x_i$ with chance $p_i$, and write $y_i = f(x_i)$ and $c = f(\mu)$. Convexity is "
        r"used in this form: the graph lies above a line, of some slope $s$, that touches it at the mean $\mu$. "
        "We take it as known that a convex function has such a line.",
        r"函数值的均值更大。设 $x$ 以概率 $p_i$ 取 $x_i$，记 $y_i = f(x_i)$，$c = f(\mu)$。"
        r"这里用到的凸性是：在均值 $\mu$ 处有一条斜率为 $s$ 的支撑线，函数图像位于它的上方。"
        "凸函数总有这样的支撑线，这一点视为已知。",
    ),
    source=Source(section="12.1", equations="12.4"),
    given=[*DISTRIBUTION, r"y_i \ge c + (x_i - \mu) s"],
    where=[r"\mu = \sum_{j=1}^{n} p_j x_j"],
    chain=[
        r"\sum_{i=1}^{n} p_i y_i",
        step(
            r"\ge \sum_{i=1}^{n} p_i (c + (x_i - \mu) s)",
            en="Lower each point of the graph onto the line.",
            zh="把图像上的每个点都降到支撑线上。",
        ),
        step("= c", en="The distances from the mean average to 0.", zh="到均值的偏差平均为 0。"),
    ],
    slips=[
        slip(r"\le c", en="That is the direction for a concave function.", zh="这是凹函数的不等号方向。"),
        slip(
            "= c", en="The mean is moved inside $f$, as if $f$ were linear.", zh="把期望移进了 $f$，仿佛 $f$ 是线性的。"
        ),
    ],
    numbers={"p": [Fraction(1, 2)] * 2, "x": [0, 2], "y": [0, 4], "c": 1, "s": 2},
)


@jensen.by_running(
    en="Average convex functions over the tickets in random urns. With one kind of ticket the two sides meet.",
    zh="随机装一罐签，对各个凸函数求平均。只有一种签时两边相等。",
    n=(1, 2, 5),
)
def averaged_over_urns(n: int, rng: np.random.Generator) -> Iterator[Case]:
    for f in (np.square, np.exp, np.abs, lambda x: np.logaddexp(0, -x) - 2):
        x, tickets = rng.normal(size=n), rng.integers(1, 5, size=n)
        urn = np.repeat(x, tickets)
        touching = {"c": f(urn.mean()), "s": float(gradient(f, urn.mean()))}
        yield Case(f(urn).mean(), tight=n == 1, x=x, y=f(x), p=tickets / len(urn), **touching)


@jensen.figure(en="The mean of two points of the graph lies on their chord.", zh="图像上两点的平均位于它们的弦上。")
def chord(canvas: Canvas) -> None:
    axes, x = canvas.axes, np.linspace(-0.5, 2.3, 50)
    axes.plot(x, x**2, label="f")
    axes.plot(x, 2 * x - 1, ":", label=canvas.say("line that touches at the mean", "均值处的支撑线"))
    axes.plot([0, 2], [0, 4], "o--", color="grey")
    axes.plot(1, 2, "^", label=canvas.say("mean of f", "函数值的均值"))
    axes.plot(1, 1, "s", label=canvas.say("f of the mean", "均值的函数值"))
    axes.set_xlabel("x")
    axes.legend()


ONE_SIDE, BOTH_SIDES = r"e^{-2 m \epsilon^2}", r"2 e^{-2 m \epsilon^2}"
RADIUS = r"\sqrt{\frac{\ln(2 / \delta)}{2 m}}"

hoeffding = Claim(
    "ch12.hoeffding",
    en="Hoeffding's inequality",
    zh="Hoeffding 不等式",
    question=(
        "We average $m$ independent numbers between 0 and 1, such as the mistakes of one fixed hypothesis. How likely "
        "is the average to be far from its expectation?",
        "对 $m$ 个取值在 0 与 1 之间的独立随机变量求平均，例如某个固定假设在各样本上是否出错。"
        "平均值远离其期望的可能性有多大？",
    ),
    says=(
        r"The chance that it is at least $\epsilon$ too high has this bound. The theorem is not proved here. It is "
        "tested against exact chances, for variables with two or three values.",
        r"平均值比期望至少高出 $\epsilon$ 的概率有如下上界。这里不证明该定理，只对取两个或三个值的变量，"
        "用精确的概率检验它。",
    ),
    source=Source(section="12.1", equations="12.5, 12.6, 12.15-12.18"),
    given=[SIZE, ACCURACY],
    chain=[r"\le " + ONE_SIDE],
    slips=[slip(r"e^{-2 m \epsilon}", en="The square is forgotten.", zh="漏掉了平方。")],
    numbers={"m": 100, "epsilon": Fraction(1, 10)},
)
hoeffding.formula(
    en="Where the exponent comes from. For any $t > 0$, Markov's inequality and Hoeffding's lemma bound the logarithm "
    "of that chance by the first line. Choose the best $t$.",
    zh="指数的来历。对任何 $t > 0$，由马尔可夫不等式和 Hoeffding 引理，该概率的对数不超过第一行。再选最好的 $t$。",
    given=["t > 0"],
    chain=[
        r"\frac{t^2}{8 m} - t \epsilon",
        step(r"= \frac{(t - 4 m \epsilon)^2}{8 m} - 2 m \epsilon^2", en="Complete the square.", zh="配方。"),
        step(
            r"\ge -2 m \epsilon^2",
            en=r"The least value is at $t = 4 m \epsilon$.",
            zh=r"最小值在 $t = 4 m \epsilon$ 处取到。",
        ),
    ],
    numbers={"m": 100, "epsilon": Fraction(1, 10), "t": 40},
)
either_side = hoeffding.formula(
    en=r"The chance that it is off by at least $\epsilon$ either way has twice the bound.",
    zh=r"向任意一侧偏离至少 $\epsilon$ 的概率，其上界加倍。",
    chain=[r"\le " + BOTH_SIDES],
    slips=[slip(ONE_SIDE, en="Only one side is counted.", zh="只算了一侧。")],
    numbers={"m": 100, "epsilon": Fraction(1, 10)},
)
hoeffding.formula(
    en=r"Ask for a chance of $\delta$, and solve for $\epsilon$.",
    zh=r"令这个上界等于 $\delta$，解出 $\epsilon$。",
    inherit=False,
    given=[SIZE, RISK],
    where=[r"\epsilon = " + RADIUS],
    chain=[
        BOTH_SIDES,
        step(r"= 2 e^{-\ln(2 / \delta)}", en="The square undoes the root.", zh="平方与根号抵消。"),
        step(r"= \delta", en="The exponential undoes the logarithm.", zh="指数与对数抵消。"),
    ],
    numbers={"m": 100, "delta": Fraction(1, 20)},
)
radius = hoeffding.formula(
    en=r"So with chance at least $1 - \delta$, "
    "the true and empirical errors of one fixed hypothesis differ by at most this.",
    zh=r"于是以至少 $1 - \delta$ 的概率，一个固定假设的泛化误差与经验误差之差不超过下式。",
    inherit=False,
    given=[SIZE, RISK],
    chain=[r"\le " + RADIUS],
    slips=[slip(r"\frac{\ln(2 / \delta)}{2 m}", en="The root is forgotten.", zh="漏掉了根号。")],
    numbers={"m": 100, "delta": Fraction(1, 20)},
)

SIZES = sweep([1, 5, 40], deep=[1, 2, 5, 40, 400], most=2000)
ADDED: dict[str, Any] = {
    "en": "Add up the exact chances of all the sums.",
    "zh": "把各个和的精确概率加起来。",
    "m": SIZES,
}


def deviations(one_draw: list[float], m: int) -> tuple[Any, Any]:
    """How far the average can be above its expectation, and the chances. The values are evenly spread over [0, 1]."""
    chances = sum_chances(one_draw, m)
    averages = np.linspace(0, 1, len(chances))
    return averages - averages @ chances, chances


@hoeffding.by_enumeration(value="above", **ADDED)
@either_side.by_enumeration(value="away", **ADDED)
def exact_tails(m: int) -> Iterator[Case]:
    for one_draw in ([0.5, 0.5], [0.9, 0.1], [0.3, 0.2, 0.5]):
        off, chances = deviations(one_draw, m)
        for epsilon in (0.05, 0.2, 0.45):
            reach = epsilon - 1e-12
            yield Case(above=chances[off >= reach].sum(), away=chances[abs(off) >= reach].sum(), epsilon=epsilon)


@hoeffding.by_running(value="above", measures=ONE_SIDE, m=(5, 40), epsilon=(0.1, 0.3), **SEARCHED)
@either_side.by_running(value="away", measures=BOTH_SIDES, m=(5, 40), epsilon=(0.1, 0.3), **SEARCHED)
def best_exponent(m: int, epsilon: float) -> Case:
    one_side = best_chernoff([1 / m] * m, epsilon)
    return Case(above=one_side, away=one_side + one_side)


@radius.by_enumeration(delta=(0.01, 0.3), **ADDED)
def exact_radius(m: int, delta: float) -> Iterator[Case]:
    for error in (0.1, 0.5):
        off, chances = deviations([1 - error, error], m)
        yield Case(rarely_exceeded(abs(off), chances, delta), E=error)


@radius.by_running(measures=RADIUS, m=(5, 40), delta=(0.01, 0.3), **SOLVED)
def solved_radius(m: int, delta: float) -> Case:
    return Case(falls_to(delta, lambda epsilon: 2 * np.exp(-2 * m * epsilon**2), 10))


@hoeffding.figure(
    en="A fair coin: the chance that the share of heads is at least 0.1 too high. The bound is loose, "
    "but falls as fast.",
    zh="均匀硬币的正面比例至少偏高 0.1 的概率。上界并不紧，但下降的速度相当。",
)
def loose_but_fast(canvas: Canvas) -> None:
    m = np.arange(10, 301, 10)
    exact = [sum_chances([0.5, 0.5], size)[size * 6 // 10 :].sum() for size in m.tolist()]
    canvas.axes.semilogy(m, canvas.evaluate(ONE_SIDE, m=m, epsilon=0.1), label=canvas.say("bound", "上界"))
    canvas.axes.semilogy(m, exact, ".", label=canvas.say("exact chance", "精确概率"))
    canvas.axes.set(xlabel=canvas.say("samples, m", "样本数 m"), ylabel=canvas.say("chance", "概率"))
    canvas.axes.legend()


BOUNDED = r"\exp\left(\frac{-2 \epsilon^2}{\sum_{i=1}^{m} c_i^2}\right)"

mcdiarmid = Claim(
    "ch12.mcdiarmid",
    en="McDiarmid's inequality",
    zh="McDiarmid 不等式",
    question=(
        "A function $f$ of $m$ independent variables need not be an average. "
        "If changing variable $i$ alone moves it by "
        "at most $c_i$, does it still stay near its expectation?",
        "$m$ 个独立变量的函数 $f$ 未必是平均值。如果只改变第 $i$ 个变量，函数值至多变动 $c_i$，"
        "它是否仍集中在期望附近？",
    ),
    says=(
        r"Yes: the chance that it is at least $\epsilon$ too high has this bound. The theorem is not proved here. "
        "It is "
        "tested on the number of distinct values in five draws from five, and on a weighted sum of coins.",
        r"是的，它比期望至少高出 $\epsilon$ 的概率有如下上界。这里不证明该定理，"
        "只检验两个函数：从五个值中抽五次所得不同值的个数，以及若干硬币的加权和。",
    ),
    source=Source(section="12.1", equations="12.7"),
    given=[r"\epsilon > 0", "c_i > 0"],
    chain=[r"\le " + BOUNDED],
    slips=[
        slip(
            r"\exp\left(\frac{-2 m \epsilon^2}{\sum_{i=1}^{m} c_i^2}\right)",
            en="Hoeffding's factor $m$ is kept, though it is already in the $c_i$.",
            zh="保留了 Hoeffding 不等式中的因子 $m$，其实它已经包含在 $c_i$ 里了。",
        )
    ],
    numbers={"c": [1] * 5, "epsilon": 1},
)
average = mcdiarmid.formula(
    en="An average of numbers between 0 and 1 has $c_i = 1/m$, which gives Hoeffding's inequality back.",
    zh="0 与 1 之间的数的平均值满足 $c_i = 1/m$，由此又得到 Hoeffding 不等式。",
    inherit=False,
    given=[SIZE, ACCURACY],
    chain=[
        r"\exp\left(\frac{-2 \epsilon^2}{\sum_{i=1}^{m} (1/m)^2}\right)",
        step("= " + ONE_SIDE, en="The $m$ squares add up to $1/m$.", zh="$m$ 个平方之和为 $1/m$。"),
    ],
    numbers={"m": 100, "epsilon": Fraction(1, 10)},
)
average.by_running(value="above", m=(5, 40), epsilon=(0.1, 0.3), **SEARCHED)(best_exponent)


@mcdiarmid.by_enumeration(
    en="List every draw, measure each $c_i$ by changing that variable, and count the large values.",
    zh="列出所有抽取结果，逐个改变变量以测出 $c_i$，再数出函数值偏大的情形。",
    epsilon=(0.5, 1.5, 3),
)
def listed_draws(epsilon: float) -> Iterator[Case]:
    distinct = members(all_resamples(5), 5).sum(axis=1).reshape([5] * 5)
    weighted = (all_vectors(4) @ [1, 1, 2, 3]).reshape([2] * 4)
    for f in (distinct, weighted):
        c = [int(np.ptp(f, axis=i).max()) for i in range(f.ndim)]
        yield Case((f - f.mean() >= epsilon).mean(), visited=f.size, c=c)


@mcdiarmid.by_running(measures=BOUNDED, epsilon=(0.5, 1.5), **SEARCHED)
def best_exponent_for_widths(epsilon: float, rng: np.random.Generator) -> Case:
    c = rng.uniform(0.5, 2, size=4)
    return Case(best_chernoff(c, epsilon), c=c)
