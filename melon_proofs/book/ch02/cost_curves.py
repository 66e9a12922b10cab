"""Mistakes with unequal prices, and the cost curve."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.book.ch02.roc import Scores, mean_cost, roc_points
from melon_proofs.book.ch02.roc_curves import NEGATIVES, POSITIVES
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, slip, step

WEIGHTS = [r"Z = p c_{01} + (1 - p) c_{10}", r"q = \frac{p c_{01}}{Z} \tag{2.24}"]
COST = r"p \cdot FNR \cdot c_{01} + (1 - p) \cdot FPR \cdot c_{10}"
PRICES = ["0 < p < 1", "c_{01} > 0", "c_{10} > 0"]
RATES = {"p": Fraction(1, 4), "FNR": Fraction(1, 2), "FPR": Fraction(1, 3), "c_01": 6, "c_10": 1}

cost = Claim(
    "ch02.cost-line",
    en="A point of the ROC curve is a line of costs",
    zh="ROC 曲线上的一点对应代价平面上的一条线段",
    question=(
        "A share $p$ of the samples is positive. A false negative costs $c_{01}$, and a false positive $c_{10}$. What "
        "does a classifier cost on average, and why is that a straight line in the cost plane?",
        "正例所占比例为 $p$，一个假反例的代价是 $c_{01}$，一个假正例的代价是 $c_{10}$。"
        "分类器的平均代价是多少？为什么它在代价平面上是一条线段？",
    ),
    says=(
        "The false negative rate FNR is 1 − TPR. Divide the mean cost by $Z$, the cost of being always wrong, so that "
        "it lies between 0 and 1. Prices and class shares then act through one number $q$, the book's $P(+)cost$: the "
        "share of positives if each sample were copied as many times as it costs. As $q$ goes from 0 to 1, the "
        "normalised cost goes straight from FPR to FNR.",
        "假反例率 FNR 等于 1 − TPR。把平均代价除以全部分错时的代价 $Z$，使它落在 0 与 1 之间。"
        "这样，代价与类别比例就只通过一个数 $q$（即书中的正例概率代价）起作用，它相当于按代价复制样本后正例所占的比例。"
        "$q$ 从 0 变到 1 时，归一化代价沿直线从 FPR 变到 FNR。",
    ),
    source=Source(section="2.3.4", exercise="2.6"),
    keywords=[
        ("cost curve", "代价曲线"),
        ("cost-sensitive error rate", "代价敏感错误率"),
        ("normalised cost", "归一化代价"),
        ("unequal cost", "非均等代价"),
    ],
    given=PRICES,
    where=[*WEIGHTS, rf"c_{{norm}} = \frac{{{COST}}}{{Z}} \tag{{2.25}}"],
    chain=[
        r"c_{norm}",
        step(
            r"= FNR \cdot \frac{p c_{01}}{Z} + FPR \cdot \frac{(1 - p) c_{10}}{Z}",
            en="Divide each term.",
            zh="逐项相除。",
        ),
        step(r"= FNR \cdot q + FPR \cdot (1 - q)", en="The two fractions add up to 1.", zh="两个分式之和为 1。"),
    ],
    slips=[
        slip(
            r"FNR \cdot p + FPR \cdot (1 - p)",
            en="The share of positives is put on the horizontal axis, without the prices.",
            zh="把正例比例直接当作横坐标，没有计入代价。",
        )
    ],
    numbers=RATES,
)
cost.concludes(cost)
mean = cost.formula(
    en="The mean cost itself comes from counting the two kinds of mistake among $m^+$ positives and $m^-$ negatives. "
    "The two sums above are $FN$ and $FP$.",
    zh="平均代价本身，来自对 $m^+$ 个正例、$m^-$ 个反例中两类错误的计数。上式中的两个和就是 $FN$ 和 $FP$。",
    opening=[
        definition(
            r"E(f; D; cost) = \frac{1}{m} \left(\sum_{x_i \in D^+} \mathbb{I}(f(x_i) \ne y_i) \, c_{01} "
            r"+ \sum_{x_i \in D^-} \mathbb{I}(f(x_i) \ne y_i) \, c_{10}\right) \tag{2.23}",
            en="The cost-sensitive error rate charges each mistake its price. The book's class 0 is the positive one.",
            zh="代价敏感错误率按代价给每个错误计分。注意书中以第 0 类为正类。",
        )
    ],
    inherit=False,
    given=[r"m^+, m^- \in \mathbb{N}^+"],
    where=["m = m^+ + m^-", r"p = \frac{m^+}{m}", r"FNR = \frac{FN}{m^+}", r"FPR = \frac{FP}{m^-}"],
    chain=[
        r"\frac{FN \cdot c_{01} + FP \cdot c_{10}}{m}",
        step(
            r"= \frac{m^+}{m} \cdot \frac{FN}{m^+} \cdot c_{01} + \frac{m^-}{m} \cdot \frac{FP}{m^-} \cdot c_{10}",
            en="Multiply and divide each count by the size of its class.",
            zh="把每个错误个数乘以、再除以该类的样本数。",
        ),
        step(
            "= " + COST,
            en="Each term is a class's share, times its error rate, times its price.",
            zh="每一项都是该类所占的比例、该类的错误率与代价三者之积。",
        ),
    ],
)
equal = cost.formula(
    en="With equal prices, the normalised cost is the error rate.",
    zh="两种代价相等时，归一化代价就是错误率。",
    given=["c_{01} - c_{10} = 0"],
    chain=[
        r"FNR \cdot q + FPR \cdot (1 - q)",
        step(
            r"= p \cdot FNR + (1 - p) \cdot FPR", en="The price cancels, so $q = p$.", zh="代价被约掉，于是 $q = p$。"
        ),
    ],
    numbers=RATES | {"c_01": 1},
)
envelope = cost.formula(
    en="Each of the $T$ points of the ROC curve has its line. The best threshold takes the lowest, so the cost curve "
    "is their lower envelope. Here $a_t$ and $b_t$ are the FNR and FPR at point $t$.",
    zh="ROC 曲线上的 $T$ 个点各对应一条线段。最优阈值取其中最低的一条，所以代价曲线是它们的下包络。"
    "这里 $a_t$、$b_t$ 是第 $t$ 个点的 FNR 和 FPR。",
    chain=[
        r"\min_{t=1}^{T} \frac{p a_t c_{01} + (1 - p) b_t c_{10}}{Z}",
        step(
            r"= \min_{t=1}^{T} \left(a_t q + b_t (1 - q)\right)",
            en="As above, at each point.",
            zh="对每个点用上面的结果。",
        ),
    ],
    numbers={"a": [1, Fraction(1, 2), 0], "b": [0, Fraction(1, 3), 1], "p": Fraction(1, 4), "c_01": 6, "c_10": 1},
)


def priced() -> Iterator[tuple[Scores, dict[str, Any], list[Fraction], Fraction]]:
    """Some negatives, the prices, the mean cost at each threshold from the top, and that of being always wrong."""
    for negatives, (miss, alarm) in product((NEGATIVES, NEGATIVES[:3]), ((1, 1), (2, 2), (5, 2), (2, 3), (3, 8))):
        thresholds = sorted({Fraction(1), *POSITIVES, *negatives}, reverse=True)
        costs = [mean_cost(POSITIVES, negatives, threshold, miss, alarm) for threshold in thresholds]
        prices = {"c_01": miss, "c_10": alarm, "p": Fraction(len(POSITIVES), len(POSITIVES) + len(negatives))}
        yield negatives, prices, costs, costs[0] + costs[-1]


@cost.by_enumeration(
    en="Bill every sample at every threshold.", zh="在每个阈值下逐个样本计算代价。", value="normalised"
)
@mean.by_enumeration(en="The same bills.", zh="使用同样的计算。", value="billed")
@equal.by_enumeration(en="The same, where the prices are equal.", zh="同上，只取代价相等的情形。", value="normalised")
def bills() -> Iterator[Case]:
    for negatives, prices, costs, worst in priced():
        for (fpr, tpr), billed in zip(roc_points(POSITIVES, negatives), costs, strict=True):
            yield Case(billed=billed, normalised=billed / worst, FNR=1 - tpr, FPR=fpr, **prices)


@envelope.by_enumeration(en="Take the cheapest threshold.", zh="取代价最小的阈值。")
def cheapest() -> Iterator[Case]:
    for negatives, prices, costs, worst in priced():
        points = roc_points(POSITIVES, negatives)
        yield Case(min(costs) / worst, a=[1 - tpr for _, tpr in points], b=[fpr for fpr, _ in points], **prices)


@cost.figure(
    en="A line for each ROC point of eight samples. The shaded area lies under the cost curve.",
    zh="8 个样本的每个 ROC 点各对应一条线段，阴影部分位于代价曲线之下。",
)
def the_lines(canvas: Canvas) -> None:
    axes, q = canvas.axes, np.linspace(0, 1, 61)
    lines = np.array([np.linspace(float(fpr), float(1 - tpr), 61) for fpr, tpr in roc_points(POSITIVES, NEGATIVES)])
    axes.plot([0, 1], lines[:, [0, -1]].T, color="grey", linewidth=0.8)
    axes.plot(q, lines.min(axis=0), linewidth=2)
    axes.fill_between(q, lines.min(axis=0), alpha=0.2)
    axes.set(xlabel=canvas.say("probability cost q", "正例概率代价 q"), xlim=(0, 1), ylim=(0, 1))
    axes.set_ylabel(canvas.say("normalised cost", "归一化代价"))
