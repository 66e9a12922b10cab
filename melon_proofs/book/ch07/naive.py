"""Naive Bayes on the book's test melon: its factors and its two scores."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from melon_proofs.book.ch04.melons import ATTRIBUTES, RIPE, UNRIPE, attribute_words, having, value_words
from melon_proofs.book.ch07.estimates import LABELS, MEASURES, bell, factors, melons, new_melon, of_class, score
from melon_proofs.claims import Canvas, Case, Claim, Source, Words, erratum, slip, step

BELL = [
    r"v(n, t, q) = \frac{q - t^2 / n}{n - 1}",
    r"g(x, n, t, q) = \frac{1000}{\sqrt{2 \pi \cdot v(n, t, q)}} \exp\left(-\frac{(x - t/n)^2}{2 \cdot v(n, t, "
    r"q)}\right)",
]
# The size of the class, and the sums of a measure and of its squares within it, in thousandths so as to be exact.
DENSITY = {RIPE: "8, 4590, 2750380", UNRIPE: "9, 4465, 2518459"}
SUGAR = {RIPE: "8, 2230, 692912", UNRIPE: "9, 1388, 307018"}
ROUND: dict[str, Any] = {"en": "Round only at the end.", "zh": "最后才舍入。"}
MULTIPLY: dict[str, Any] = {
    "en": "Estimate every factor from the table, and multiply.",
    "zh": "由数据表估计每个因子，再相乘。",
    "tolerance": 1e-12,
}


def score_latex(label: str, prior: tuple[int, int], tops: Sequence[int], bottoms: Sequence[int]) -> str:
    fractions = [rf"\frac{{{top}}}{{{bottom}}}" for top, bottom in [prior, *zip(tops, bottoms, strict=True)]]
    return r" \cdot ".join([*fractions, f"g(697, {DENSITY[label]})", f"g(460, {SUGAR[label]})"])


parts = Claim(
    "ch07.nb-factors",
    en="The factors of naive Bayes for the test melon",
    zh="测试样本的朴素贝叶斯各因子",
    question=(
        "A melon is green, curly, muffled, clear, hollow and hard, with density 0.697 and sugar 0.460. By data set "
        "3.0, how likely is each of these in each class?",
        "一个瓜色泽青绿、根蒂蜷缩、敲声浊响、纹理清晰、脐部凹陷、触感硬滑，密度 0.697，含糖率 0.460。根据西瓜数据集 "
        "3.0，这些取值在每一类中各有多大可能？",
    ),
    source=Source(section="7.3", equations="7.16-7.18"),
    where=BELL,
)
matches = parts.fact(
    en="Of the 17 melons, 8 are ripe and 9 are not, so the priors are 8/17 and 9/17. In the order above, 3, 5, 6, 7, 5 "
    "and 6 ripe melons share the test melon's value, and 3, 3, 4, 2, 2 and 6 unripe ones. Each factor is such a count "
    "over the size of its class.",
    zh="17 个瓜中有 8 个好瓜、9 个坏瓜，先验概率为 8/17 和 9/17。按上面的顺序，与测试样本取值相同的好瓜分别有 3、5、6、"
    "7、5、6 个，坏瓜分别有 3、3、4、2、2、6 个。每个因子就是这个数除以该类的样本数。",
    expected={"D": (17, 8, 9), "D+": (3, 5, 6, 7, 5, 6), "D-": (3, 3, 4, 2, 2, 6)},
    slips=[
        slip(
            {"D+": (3, 5, 6, 7, 6, 6)},
            en="Six ripe melons are counted as hollow. Only the first five are.",
            zh="把脐部凹陷的好瓜数成了 6 个，其实只有前 5 个。",
            erratum=erratum(
                "reprint",
                printed=("The chance of hollow given ripe is 6/8.", "好瓜中脐部凹陷的概率为 6/8。"),
                correct=("It is 5/8.", "应为 5/8。"),
            ),
        )
    ],
)


@matches.by_enumeration(en="Go through the table, and count.", zh="遍历数据表并计数。")
def counted_matches() -> Case:
    ripe, unripe = ([len(having(of_class(c), name, new_melon()[name])) for name in ATTRIBUTES] for c in LABELS)
    return Case(
        {"D": (len(melons()), *(len(of_class(c)) for c in LABELS)), "D+": ripe, "D-": unripe}, visited=len(melons())
    )


def each_bell(template: str) -> str:
    places = [(697, DENSITY), (460, SUGAR)]
    return "(" + ", ".join(template % {"x": x, "sums": sums[c]} for x, sums in places for c in LABELS) + ")"


centres = parts.formula(
    en="Density and sugar get a normal curve in each class. Its mean is the sum $t$ of the values over their number "
    "$n$. The order is density (ripe, unripe), then sugar (ripe, unripe).",
    zh="密度和含糖率在每一类中各用一条正态曲线描述，其均值是各取值之和 $t$ 除以个数 $n$。以下依次是密度（好瓜、"
    "坏瓜）和含糖率（好瓜、坏瓜）。",
    chain=[
        r"\left(\frac{4.590}{8}, \frac{4.465}{9}, \frac{2.230}{8}, \frac{1.388}{9}\right)",
        step(r"\approx (0.574, 0.496, 0.279, 0.154)", **ROUND),
    ],
)
widths = parts.formula(
    en="The variance $v$ also needs the sum $q$ of the squares. From here on, the values are counted in thousandths. "
    "The book's standard deviations have the divisor "
    "$n - 1$.",
    zh="方差 $v$ 还要用到平方和 $q$。以下各取值都以千分之一为单位。书中的标准差以 $n - 1$ 为除数。",
    chain=[each_bell(r"\frac{\sqrt{v(%(sums)s)}}{1000}"), step(r"\approx (0.129, 0.195, 0.101, 0.108)", **ROUND)],
)
heights = parts.formula(
    en="The factor is the height $g$ of the curve at the test melon's value. It is a density, and may exceed 1.",
    zh="相应的因子是曲线在测试样本取值处的高度 $g$。它是概率密度，可以大于 1。",
    chain=[each_bell("g(%(x)s, %(sums)s)"), step(r"\approx (1.959, 1.203, 0.788, 0.066)", **ROUND)],
    slips=[
        slip(
            rf"g(460, {SUGAR[RIPE]}) \approx 0.788",
            where=[r"v(n, t, q) = \frac{q - t^2 / n}{n}"],
            en="The variance of maximum likelihood is used, with the divisor $n$. That gives 0.669.",
            zh="用了极大似然估计的方差，即以 $n$ 为除数，结果是 0.669。",
            erratum=erratum(
                "caveat",
                printed=(
                    "The four densities are 1.959, 1.203, 0.788 and 0.066.",
                    "四个概率密度为 1.959、1.203、0.788 和 0.066。",
                ),
                correct=(
                    "They are right, but need unrounded means and deviations, and the divisor $n - 1$ in the place of "
                    "the $n$ of equation 7.13.",
                    "这些值没有错，但须使用未舍入的均值和标准差，且除数是 $n - 1$，而非式 7.13 中的 $n$。",
                ),
            ),
        )
    ],
)
FIT: dict[str, Any] = {"en": "Fit the four curves to the table.", "zh": "由数据表拟合四条曲线。", "tolerance": 1e-12}


@centres.by_running(**FIT, value="mu")
@widths.by_running(**FIT, value="sigma")
@heights.by_running(**FIT, value="p")
def fitted_curves() -> Case:
    curves = [(bell(label, name), float(new_melon()[name])) for name in MEASURES for label in LABELS]
    return Case(mu=[c.mean for c, _ in curves], sigma=[c.stdev for c, _ in curves], p=[c.pdf(x) for c, x in curves])


@parts.table(
    en="Count the melons of each class that share the test melon's value, and divide by the size of the class.",
    zh="在每一类中数出与测试样本取值相同的瓜，再除以该类的样本数。",
    columns=[
        ("value", "取值"),
        ("ripe melons with it", "取该值的好瓜编号"),
        ("factor", "因子"),
        ("unripe melons with it", "取该值的坏瓜编号"),
        ("factor", "因子"),
    ],
)
def melons_that_match() -> Iterator[list[object]]:
    for name in ATTRIBUTES:
        value = new_melon()[name]
        cells: list[object] = [value_words(name, value)]
        for label in LABELS:
            cells += [{row["id"] for row in having(of_class(label), name, value)}, factors(new_melon(), label)[name]]
        yield cells


@parts.table(
    en=r"For a measure $x$, take $z = (x - \mu) / \sigma$. The factor is $e^{-z^2/2} / (\sqrt{2 \pi} \sigma)$.",
    zh=r"对连续属性的取值 $x$，先求 $z = (x - \mu) / \sigma$，因子就是 $e^{-z^2/2} / (\sqrt{2 \pi} \sigma)$。",
    columns=[("measure", "属性"), ("class", "类别"), "$x$", r"$\mu$", r"$\sigma$", "$z$", ("factor", "因子")],
)
def heights_of_the_curves() -> Iterator[tuple[object, ...]]:
    for measure, chinese in MEASURES.items():
        for label, name in ((RIPE, Words("ripe", "好瓜")), (UNRIPE, Words("unripe", "坏瓜"))):
            x, curve = float(new_melon()[measure]), bell(label, measure)
            yield Words(measure, chinese), name, x, f"${curve.mean:.5f}$", curve.stdev, curve.zscore(x), curve.pdf(x)


@parts.figure(
    en="The curves of each class. The dashed line is the test melon, whose sugar is very unusual for an unripe one.",
    zh="两类的正态曲线，虚线是测试样本。它的含糖率在坏瓜中极为少见。",
)
def curves_of_the_classes(canvas: Canvas) -> None:
    names = {RIPE: canvas.say("ripe", "好瓜"), UNRIPE: canvas.say("unripe", "坏瓜")}
    for axes, (measure, chinese) in zip(canvas.figure.subplots(1, 2, sharey=True), MEASURES.items(), strict=True):
        x = np.linspace(0, 1 if measure == "density" else 0.6, 80)
        for label, style in zip(LABELS, ("C2-", "k-."), strict=True):
            axes.plot(x, list(map(bell(label, measure).pdf, x)), style, label=names[label])
        axes.axvline(float(new_melon()[measure]), color="grey", linestyle="--")
        axes.set_xlabel(canvas.say(measure, chinese))
    canvas.figure.axes[0].set_ylabel(canvas.say("probability density", "概率密度"))
    canvas.figure.axes[0].legend(loc="upper left")


ripe_score = Claim(
    "ch07.nb-score",
    en="Naive Bayes calls the test melon ripe",
    zh="朴素贝叶斯把测试样本判为好瓜",
    question=(
        r"Naive Bayes takes the attributes to be independent within a class, and gives the class $c$ the score "
        r"$P(c) \prod_i P(x_i \mid c)$. Which class wins for the test melon?",
        r"朴素贝叶斯假设同一类中各属性相互独立，于是类别 $c$ 的得分是 $P(c) \prod_i P(x_i \mid c)$。对测试样本，"
        r"哪一类得分高？",
    ),
    says=(
        "For ripe, multiply the prior, six shares and two normal densities. Here $g$ is the density at $x$ that is "
        "fitted to $n$ values with the sum $t$ and the sum of squares $q$, all counted in thousandths.",
        "好瓜的得分是先验概率、六个比例和两个正态密度之积。其中 $g$ 是 $x$ 处的密度，由和为 $t$、平方和为 $q$ 的 $n$ "
        "个数估计而得，各取值都以千分之一为单位。",
    ),
    source=Source(section="7.3", equations="7.15"),
    where=BELL,
    chain=[score_latex(RIPE, (8, 17), (3, 5, 6, 7, 5, 6), [8] * 6), step(r"\approx 0.0523787", **ROUND)],
    slips=[
        slip(
            r"\approx 0.063",
            en="This comes out if hollow is counted as 6/8.",
            zh="把脐部凹陷算作 6/8，就会得到这个数。",
            erratum=erratum(
                "reprint",
                printed=(
                    "The score of ripe is quoted as 0.038, as 0.063 and as 0.052.",
                    "好瓜的得分有 0.038、0.063 和 0.052 三种印法。",
                ),
                correct=(
                    "It is 0.052. How the other two came about is our inference.",
                    "应为 0.052。另外两个数的来历是我们的推测。",
                ),
            ),
        ),
        slip(
            r"\approx 0.038",
            en="This comes out if curly is also counted as 3/8.",
            zh="再把根蒂蜷缩算作 3/8，就会得到这个数。",
        ),
    ],
)
unripe_score = ripe_score.formula(
    en="The score of unripe is over 700 times smaller. The scores are not posteriors until they are divided by their "
    "sum.",
    zh="坏瓜的得分不到它的七百分之一。两个得分除以它们的和，才是后验概率。",
    chain=[score_latex(UNRIPE, (9, 17), (3, 3, 4, 2, 2, 6), [9] * 6), step(r"\approx 6.85842 \times 10^{-5}", **ROUND)],
    slips=[
        slip(
            r"\approx 6.80 \times 10^{-5}",
            en="The factors are rounded to three places before they are multiplied.",
            zh="先把各因子舍入到三位小数，再相乘。",
            erratum=erratum(
                "rounding",
                printed=(r"The score of unripe is $6.80 \times 10^{-5}$.", r"坏瓜的得分为 $6.80 \times 10^{-5}$。"),
                correct=(
                    r"It is $6.86 \times 10^{-5}$. The decision is the same.",
                    r"应为 $6.86 \times 10^{-5}$，不影响判别结果。",
                ),
            ),
        )
    ],
)


@ripe_score.by_running(**MULTIPLY)
def multiplied_for_ripe() -> Case:
    return Case(score(new_melon(), RIPE))


@unripe_score.by_running(**MULTIPLY)
def multiplied_for_unripe() -> Case:
    return Case(score(new_melon(), UNRIPE))


@ripe_score.table(
    en="The eight factors",
    zh="八个因子",
    columns=[("attribute", "属性"), ("value", "取值"), ("ripe", "好瓜"), ("unripe", "坏瓜")],
)
def eight_factors() -> Iterator[tuple[object, ...]]:
    melon = new_melon()
    both = [factors(melon, label) for label in LABELS]
    for name in ATTRIBUTES:
        yield attribute_words(name), value_words(name, melon[name]), *(found[name] for found in both)
    for name, chinese in MEASURES.items():
        yield Words(name, chinese), f"{float(melon[name]):.3f}", *(f"{found[name]:.3f}" for found in both)
