"""The three inequalities on which the chapter rests: Jensen's, Hoeffding's and McDiarmid's."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch12.tails import deviations, sum_chances
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_resamples, all_vectors, members

ACCURACY, RISK, SIZE = r"0 < \epsilon < 1", r"0 < \delta < 1", r"m \in \mathbb{N}^+"
CONCENTRATION = ("concentration inequality", "集中不等式")

jensen = Claim(
    "ch12.jensen",
    en="Jensen's inequality",
    zh="Jensen 不等式",
    question=(
        "A function $f$ is convex, and $X$ is random. Which is larger: $f$ of the mean, or the mean of $f$?",
        "$f$ 是凸函数，$X$ 是随机变量。期望的函数值与函数值的期望，哪个更大？",
    ),
    says=(
        "The mean of $f$. Convexity is used in this form: the graph lies above a line, of some slope $s$, that "
        r"touches it at the mean $\mu$. We take it as known that a convex function has such a line.",
        r"函数值的期望更大。这里用到的凸性是：在期望 $\mu$ 处有一条斜率为 $s$ 的支撑线，函数图像位于它的上方。"
        "凸函数总有这样的支撑线，这一点视为已知。",
    ),
    source=Source(section="12.1"),
    keywords=[("Jensen's inequality", "Jensen 不等式"), ("convex function", "凸函数")],
    given=[r"f(X) \ge f(\mu) + s \cdot (X - \mu)"],
    where=[r"\mu = \mathbb{E}[X]"],
    chain=[
        r"f(\mathbb{E}[X])",
        step(
            r"= \mathbb{E}[f(\mu) + s \cdot (X - \mu)]",
            en="The distances from the mean average to 0, so the line averages to its height at the mean.",
            zh="到期望的偏差平均为 0，所以支撑线的期望就是它在 $\\mu$ 处的高度。",
        ),
        step(
            r"\le \mathbb{E}[f(X)] \tag{12.4}",
            en="Raise each point of the line onto the graph.",
            zh="把支撑线上的每个点都抬到函数图像上。",
        ),
    ],
)
jensen.concludes(jensen)
finite = jensen.formula(
    en=r"In numbers: let $X$ be $x_i$ with chance $p_i$, and write $y_i = f(x_i)$ and $c = f(\mu)$.",
    zh=r"写成具体的数：设 $X$ 以概率 $p_i$ 取 $x_i$，记 $y_i = f(x_i)$，$c = f(\mu)$。",
    inherit=False,
    given=[r"p_i \ge 0", r"\sum_{i=1}^{n} p_i = 1", r"y_i \ge c + (x_i - \mu) s"],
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


@finite.by_running(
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


ONE_SIDE, BOTH_SIDES = r"\exp(-2 m \epsilon^2)", r"2 \exp(-2 m \epsilon^2)"
EXCESS = r"\frac{1}{m} \sum_{i=1}^{m} x_i - \frac{1}{m} \sum_{i=1}^{m} \mathbb{E}(x_i)"
HUNDRED = {"m": 100, "epsilon": Fraction(1, 10)}

hoeffding = Claim(
    "ch12.hoeffding",
    en="Hoeffding's inequality",
    zh="Hoeffding 不等式",
    question=(
        "We average $m$ independent numbers $x_i$ between 0 and 1, such as the mistakes of one fixed hypothesis. How "
        "likely is the average to be far from its expectation?",
        "对 $m$ 个取值在 0 与 1 之间的独立随机变量 $x_i$ 求平均，例如某个固定假设在各样本上是否出错。"
        "平均值远离其期望的可能性有多大？",
    ),
    says=(
        "The chance falls exponentially with $m$. The book quotes this theorem. It is tested here against exact "
        "chances, for variables with two or three values, and the next three statements outline its proof.",
        "这个概率随 $m$ 指数下降。书中直接引用了该定理。这里对取两个或三个值的变量，用精确的概率检验它；"
        "随后三条给出证明的梗概。",
    ),
    source=Source(section="12.1"),
    keywords=[("Hoeffding's inequality", "Hoeffding 不等式"), CONCENTRATION, ("Chernoff bound", "Chernoff 界")],
    given=[SIZE, ACCURACY],
    quantity=rf"P\left({EXCESS} \ge \epsilon\right)",
    chain=[r"\le " + ONE_SIDE + r" \tag{12.5}"],
    slips=[slip(r"\exp(-2 m \epsilon)", en="The square is forgotten.", zh="漏掉了平方。")],
    numbers=HUNDRED,
)
hoeffding.concludes(hoeffding)
hoeffding.formula(
    en="First, a chance is traded for the mean of an exponential. That suits a sum of independent parts: the mean is "
    "then a product, with a factor for each part.",
    zh="先把概率放大为指数函数的期望。这对独立变量之和很方便：该期望可以分解为乘积，每个变量一个因子。",
    inherit=False,
    given=["t > 0"],
    chain=[
        r"P(X \ge a)",
        step(
            r"\le e^{-t a} \, \mathbb{E}[e^{t X}]",
            en=r"Markov's inequality: $e^{t (X - a)}$ is positive, and at least 1 wherever $X \ge a$.",
            zh=r"马尔可夫不等式：$e^{t (X - a)}$ 恒为正，且在 $X \ge a$ 时不小于 1。",
        ),
    ],
)
hoeffding.formula(
    en=r"Second, Hoeffding's lemma bounds each factor: $\mathbb{E}[e^{s (x - p)}] \le e^{s^2 / 8}$ if $x$ has the mean "
    "$p$. The exponential is convex, so the worst $x$ is a coin, which is 0 or 1. For a coin, the logarithm of that "
    "mean is:",
    zh=r"再用 Hoeffding 引理估计每个因子：若 $x$ 的期望为 $p$，则 $\mathbb{E}[e^{s (x - p)}] \le e^{s^2 / 8}$。"
    "指数函数是凸的，所以最坏的情形是 $x$ 只取 0 和 1，此时该期望的对数为：",
    inherit=False,
    given=[r"0 \le p \le 1"],
    chain=[
        r"\ln(1 - p + p e^s) - s p",
        step(
            r"\le \frac{s^2}{8}",
            en="At $s = 0$ its value and slope are 0. Its second derivative has the form $q (1 - q)$, at most $1/4$.",
            zh="它在 $s = 0$ 处的值和导数都为 0，而二阶导数形如 $q (1 - q)$，不超过 $1/4$。",
        ),
    ],
    numbers={"p": Fraction(1, 2), "s": 1},
)
hoeffding.formula(
    en=r"Third, multiply the $m$ factors, each with $s = t / m$, and choose the best $t$.",
    zh=r"最后把 $m$ 个因子相乘（每个因子中 $s = t / m$），再选最好的 $t$。",
    where=[r"t = 4 m \epsilon"],
    chain=[
        r"e^{-t \epsilon} \prod_{i=1}^{m} \exp\left(\frac{(t / m)^2}{8}\right)",
        step(r"= \exp\left(\frac{t^2}{8 m} - t \epsilon\right)", en="Add the exponents.", zh="指数相加。"),
        step(
            "= " + ONE_SIDE,
            en=r"The exponent is a parabola in $t$, and is lowest at $t = 4 m \epsilon$.",
            zh=r"指数是 $t$ 的二次函数，在 $t = 4 m \epsilon$ 处最小。",
        ),
    ],
    numbers=HUNDRED,
)
either_side = hoeffding.formula(
    en="The average may also be too low. The two chances add up. They need not be equal, but 12.5 bounds both: use it "
    "on the $1 - x_i$.",
    zh="平均值也可能偏低。偏高与偏低的概率相加；两者未必相等，但都以式 12.5 为上界，只需对 $1 - x_i$ 使用该式。",
    quantity=rf"P\left(\left|{EXCESS}\right| \ge \epsilon\right)",
    chain=[r"\le " + BOTH_SIDES + r" \tag{12.6}"],
    slips=[slip(ONE_SIDE, en="Only one side is counted.", zh="只算了一侧。")],
    numbers=HUNDRED,
)

ADDED: dict[str, Any] = {
    "en": "Add up the exact chances of all the sums.",
    "zh": "把各个和的精确概率加起来。",
    "m": sweep([1, 5, 40], deep=[1, 2, 5, 40, 400], most=2000),
}


@hoeffding.by_enumeration(value="above", **ADDED)
@either_side.by_enumeration(value="away", **ADDED)
def exact_tails(m: int) -> Iterator[Case]:
    for one_draw in ([0.5, 0.5], [0.9, 0.1], [0.3, 0.2, 0.5]):
        off, chances = deviations(one_draw, m)
        for epsilon in (0.05, 0.2, 0.45):
            reach = epsilon - 1e-12
            yield Case(above=chances[off >= reach].sum(), away=chances[abs(off) >= reach].sum(), epsilon=epsilon)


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
    source=Source(section="12.1"),
    keywords=[("McDiarmid's inequality", "McDiarmid 不等式"), CONCENTRATION, ("bounded differences", "有界差分")],
    opening=[
        definition(
            r"\sup_{x_1, \dots, x_m, x_i'} |f(x_1, \dots, x_i, \dots, x_m) - f(x_1, \dots, x_i', \dots, x_m)| \le c_i",
            en="The condition: wherever the other variables stand, and however variable $i$ changes, $f$ moves by at "
            "most "
            "$c_i$.",
            zh="前提条件：无论其余变量取什么值，也无论第 $i$ 个变量怎样改变，$f$ 的变动都不超过 $c_i$。",
        )
    ],
    given=[r"\epsilon > 0", "c_i > 0"],
    quantity=r"P\left(f(x_1, \dots, x_m) - \mathbb{E}(f(x_1, \dots, x_m)) \ge \epsilon\right)",
    chain=[r"\le " + BOUNDED + r" \tag{12.7}"],
    slips=[
        slip(
            r"\exp\left(\frac{-2 m \epsilon^2}{\sum_{i=1}^{m} c_i^2}\right)",
            en="Hoeffding's factor $m$ is kept, though it is already in the $c_i$.",
            zh="保留了 Hoeffding 不等式中的因子 $m$，其实它已经包含在 $c_i$ 里了。",
        )
    ],
    numbers={"c": [1] * 5, "epsilon": 1},
)
mcdiarmid.concludes(mcdiarmid)
mcdiarmid.formula(
    en="An average of numbers between 0 and 1 has $c_i = 1/m$, which gives Hoeffding's inequality back.",
    zh="0 与 1 之间的数的平均值满足 $c_i = 1/m$，由此又得到 Hoeffding 不等式。",
    inherit=False,
    given=[SIZE, ACCURACY],
    chain=[
        r"\exp\left(\frac{-2 \epsilon^2}{\sum_{i=1}^{m} (1/m)^2}\right)",
        step("= " + ONE_SIDE, en="The $m$ squares add up to $1/m$.", zh="$m$ 个平方之和为 $1/m$。"),
    ],
    numbers=HUNDRED,
)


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
