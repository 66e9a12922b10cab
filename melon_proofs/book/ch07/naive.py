"""Naive Bayes on the book's test melon: its factors."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from melon_proofs.book.ch04.melons import ATTRIBUTES, RIPE, UNRIPE, having, value_words
from melon_proofs.book.ch07.estimates import LABELS, MEASURES, bell, factors, melons, new_melon, of_class
from melon_proofs.claims import Canvas, Case, Claim, Source, Words, definition, erratum, slip, step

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
    source=Source(section="7.3"),
    keywords=[
        ("naive Bayes", "朴素贝叶斯"),
        ("prior probability", "先验概率"),
        ("class-conditional probability", "类条件概率"),
        ("probability density", "概率密度"),
    ],
    where=BELL,
)
matches = parts.fact(
    en="Of the 17 melons, 8 are ripe and 9 are not, so the priors are 8/17 and 9/17. In the order above, 3, 5, 6, 7, 5 "
    "and 6 ripe melons share the test melon's value, and 3, 3, 4, 2, 2 and 6 unripe ones. Each factor is such a count "
    "over the size of its class.",
    zh="17 个瓜中有 8 个好瓜、9 个坏瓜，先验概率为 8/17 和 9/17。按上面的顺序，与测试样本取值相同的好瓜分别有 3、5、6、"
    "7、5、6 个，坏瓜分别有 3、3、4、2、2、6 个。每个因子就是这个数除以该类的样本数。",
    opening=[
        definition(
            r"P(c) = \frac{|D_c|}{|D|} \tag{7.16}",
            en="The prior is estimated by the share of the class.",
            zh="先验概率用该类样本所占的比例来估计。",
        ),
        definition(
            r"P(x_i \mid c) = \frac{|D_{c, x_i}|}{|D_c|} \tag{7.17}",
            en="The chance of a discrete value is estimated by its share within the class.",
            zh="离散属性的条件概率，用该取值在这一类中所占的比例来估计。",
        ),
    ],
    expected={"melons": (17, 8, 9), "ripe": (3, 5, 6, 7, 5, 6), "unripe": (3, 3, 4, 2, 2, 6)},
    slips=[
        slip(
            {"ripe": (3, 5, 6, 7, 6, 6)},
            en="Six ripe melons are counted as hollow. Only the first five are.",
            zh="把脐部凹陷的好瓜数成了 6 个，其实只有前 5 个。",
            erratum=erratum(
                "reprint",
                printed=("The chance of hollow given ripe is 6/8.", "好瓜中脐部凹陷的概率为 6/8。"),
                correct=("It is 5/8.", "应为 5/8。"),
                at=("section 7.3", "7.3 节"),
            ),
        )
    ],
)
parts.concludes(matches)


@matches.by_enumeration(en="Go through the table, and count.", zh="遍历数据表并计数。")
def counted_matches() -> Case:
    ripe, unripe = ([len(having(of_class(c), name, new_melon()[name])) for name in ATTRIBUTES] for c in LABELS)
    return Case(
        {"melons": (len(melons()), *(len(of_class(c)) for c in LABELS)), "ripe": ripe, "unripe": unripe},
        visited=len(melons()),
    )


parts.formula(
    en=r"Such a share is a maximum likelihood estimate. Say that a value of chance $\theta$ was seen $n$ times, and "
    "missed $r$ times.",
    zh=r"这样的比例就是极大似然估计。设某个取值的概率为 $\theta$，它出现了 $n$ 次，未出现 $r$ 次。",
    inherit=False,
    given=[r"0 < \theta < 1", "n > 0", "r > 0"],
    chain=[
        r"\arg\max_\theta \left(n \ln \theta + r \ln(1 - \theta)\right)",
        step(
            r"= \frac{n}{n + r}",
            en=r"The slope is $n / \theta - r / (1 - \theta)$. It is positive before this point, and negative after "
            "it.",
            zh=r"导数是 $n / \theta - r / (1 - \theta)$，在这一点之前为正，之后为负。",
        ),
    ],
)


def each_bell(template: str) -> str:
    places = [(697, DENSITY), (460, SUGAR)]
    return "(" + ", ".join(template % {"x": x, "sums": sums[c]} for x, sums in places for c in LABELS) + ")"


centres = parts.formula(
    en="Density and sugar get a normal curve in each class. Its mean is the sum $t$ of the values over their number "
    "$n$. The order is density (ripe, unripe), then sugar (ripe, unripe).",
    zh="密度和含糖率在每一类中各用一条正态曲线描述，其均值是各取值之和 $t$ 除以个数 $n$。以下依次是密度（好瓜、"
    "坏瓜）和含糖率（好瓜、坏瓜）。",
    opening=[
        definition(
            r"p(x_i \mid c) = \frac{1}{\sqrt{2 \pi} \sigma_{c,i}} \exp\left(-\frac{(x_i "
            r"- \mu_{c,i})^2}{2 \sigma_{c,i}^2}\right) \tag{7.18}",
            en="A continuous value gets a normal density in the place of a chance.",
            zh="连续属性用正态分布的概率密度代替概率。",
        )
    ],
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
                at="7.18",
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
