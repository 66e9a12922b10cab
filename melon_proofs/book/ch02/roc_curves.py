"""Judging a ranking: the area under the ROC curve, the cost curve, and the break-even point."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Any

import numpy as np

from melon_proofs.book.ch02.confusion import pr_curve
from melon_proofs.book.ch02.roc import Scores, area_under, mean_cost, roc_points
from melon_proofs.claims import Canvas, Case, Claim, Source, erratum, slip, step, sweep

POSITIVES = [Fraction(score, 100) for score in (77, 58, 47, 23)]
NEGATIVES = [Fraction(score, 100) for score in (62, 47, 33, 15)]
PAIRS = r"\frac{1}{mn} \sum_{i=1}^{m} \sum_{j=1}^{n} "
TIE = r"\frac{1}{2} \mathbb{I}(u_i = v_j)"


def scorings(m: int, n: int) -> Iterator[tuple[Scores, Scores]]:
    """Every way to give m positives and n negatives scores from a few levels, so that ties are common."""
    return product(combinations_with_replacement((-1, 0, 2), m), combinations_with_replacement((-1, 0, 2), n))


auc = Claim(
    "ch02.auc-rank-loss",
    en="AUC is one minus the ranking loss",
    zh="AUC 等于 1 减去排序损失",
    question=(
        "The ROC curve joins the points (FPR, TPR) as the threshold falls, and AUC adds up the trapezoids under it. "
        "Why is that area the share of positive-negative pairs that are ranked in the right order?",
        "随着阈值降低，把各点 (FPR, TPR) 连起来就是 ROC 曲线，AUC 是其下方各梯形的面积之和。"
        "为什么这个面积等于排序正确的“正例-反例”对所占的比例？",
    ),
    says=(
        "Let the $m$ positives score $u_i$ and the $n$ negatives $v_j$. Each negative moves the curve right by $1/n$, "
        "and so owns a strip of that width. Its height is the mean of the TPR just before and just after the "
        "threshold passes $v_j$. The two differ only at a tie, where the step is diagonal.",
        "设 $m$ 个正例的得分为 $u_i$，$n$ 个反例的得分为 $v_j$。每个反例使曲线右移 $1/n$，因而对应一个这么宽的竖条，"
        "其高度是阈值越过 $v_j$ 前后两个 TPR 的平均值。只有得分并列时二者才不同，这时曲线走的是斜线。",
    ),
    source=Source(section="2.3.3", equations="2.20-2.22"),
    given=[r"m, n \in \mathbb{N}^+"],
    chain=[
        r"\sum_{j=1}^{n} \frac{1}{n} \cdot \frac{1}{2} \left(\frac{1}{m} \sum_{i=1}^{m} \mathbb{I}(u_i > v_j) "
        r"+ \frac{1}{m} \sum_{i=1}^{m} \mathbb{I}(u_i \ge v_j)\right)",
        step(
            "= " + PAIRS + r"\left(\mathbb{I}(u_i > v_j) + " + TIE + r"\right)",
            en="A pair in the right order is in both heights, and a tied pair in only one.",
            zh="顺序正确的一对在两个高度中都计入，并列的一对只计入一次。",
        ),
        step(
            "= 1 - " + PAIRS + r"\left(\mathbb{I}(u_i < v_j) + " + TIE + r"\right)",
            en="Every pair is right, tied or wrong. What is subtracted is the ranking loss.",
            zh="每一对不是正确、并列，就是错误。被减去的正是排序损失。",
        ),
    ],
    slips=[
        slip("1 - " + PAIRS + r"\mathbb{I}(u_i < v_j)", en="A tie is counted as right.", zh="把并列算成了排序正确。")
    ],
    numbers={"u": [3, 2], "v": [2, 1]},
)


@auc.by_enumeration(
    en="For all scores from three levels, draw the curve and add up its trapezoids.",
    zh="对取自三个等级的所有得分，画出曲线并累加各梯形的面积。",
    m=sweep([1, 2, 3], deep=range(1, 6)),
    n=sweep([1, 2], deep=range(1, 6)),
)
def trapezoids(m: int, n: int) -> Iterator[Case]:
    return (Case(area_under(roc_points(u, v)), u=u, v=v) for u, v in scorings(m, n))


eight = auc.fact(
    en="Positives that score 0.77, 0.58, 0.47, 0.23 and negatives that score 0.62, 0.47, 0.33, 0.15 make 16 pairs: 10 "
    "right, 1 tied and 5 wrong. The area is 21/32.",
    zh="正例得分为 0.77、0.58、0.47、0.23，反例得分为 0.62、0.47、0.33、0.15，共 16 对：10 对正确，1 对并列，5 对错误。"
    "面积为 21/32。",
    expected={"right": 10, "tied": 1, "wrong": 5, "area": Fraction(21, 32)},
)


@eight.by_enumeration(en="Count the pairs, and measure the area.", zh="数出各类样本对，并求出面积。")
def eight_samples() -> Case:
    signs = [(u > v) - (u < v) for u, v in product(POSITIVES, NEGATIVES)]
    pairs = {"right": signs.count(1), "tied": signs.count(0), "wrong": signs.count(-1)}
    return Case({**pairs, "area": area_under(roc_points(POSITIVES, NEGATIVES))}, visited=len(signs))


@auc.figure(
    en="The ROC curve of those eight samples. Each cell of the grid is a pair, and the tie at 0.47 is cut in half.",
    zh="这 8 个样本的 ROC 曲线。每个方格对应一对样本，0.47 处并列的那一格被斜线平分。",
)
def the_curve(canvas: Canvas) -> None:
    axes, (x, y) = canvas.axes, np.array(roc_points(POSITIVES, NEGATIVES), dtype=float).T
    axes.plot(x, y, "o-", clip_on=False)
    axes.fill_between(x, y, alpha=0.2)
    axes.set(xticks=np.arange(5) / 4, yticks=np.arange(5) / 4, xlim=(0, 1), ylim=(0, 1), aspect="equal")
    axes.set(xlabel=canvas.say("false positive rate", "假正例率"), ylabel=canvas.say("true positive rate", "真正例率"))
    axes.grid()


WEIGHTS = [r"Z = p c_{01} + (1 - p) c_{10}", r"q = \frac{p c_{01}}{Z}"]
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
        "Divide the mean cost by $Z$, the cost of being always wrong. Prices and class shares then act through one "
        "number $q$, the book's $P(+)cost$. As it goes from 0 to 1, the cost goes straight from FPR to FNR.",
        "把平均代价除以全部分错时的代价 $Z$，代价与类别比例就只通过一个数 $q$（即书中的正例概率代价）起作用。"
        "$q$ 从 0 变到 1 时，归一化代价沿直线从 FPR 变到 FNR。",
    ),
    source=Source(section="2.3.4", equations="2.23-2.25", exercise="2.6"),
    given=PRICES,
    where=WEIGHTS,
    chain=[
        rf"\frac{{{COST}}}{{Z}}",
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
mean = cost.formula(
    en="The mean cost itself comes from counting the two kinds of mistake among $m$ positives and $n$ negatives.",
    zh="平均代价本身，来自对 $m$ 个正例、$n$ 个反例中两类错误的计数。",
    inherit=False,
    given=[r"m, n \in \mathbb{N}^+"],
    where=[r"p = \frac{m}{m+n}", r"FNR = \frac{FN}{m}", r"FPR = \frac{FP}{n}"],
    chain=[
        r"\frac{FN \cdot c_{01} + FP \cdot c_{10}}{m + n}",
        step(
            "= " + COST,
            en="A count is its rate times the size of its class.",
            zh="错误个数等于错误率乘以该类的样本数。",
        ),
    ],
    numbers={"m": 2, "n": 6, "FN": 1, "FP": 2, "c_01": 6, "c_10": 1},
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


LEARNERS = {"A": ((9, 6), (8, 1)), "B": ((4, 3), (2, 1))}  # the scores of two positives and two negatives, in tenths

bep = Claim(
    "ch02.f1-vs-bep",
    en="A higher F1 does not mean a higher break-even point",
    zh="F1 更高，平衡点未必更高",
    question=(
        "The break-even point (BEP) is the precision at the threshold where it equals the recall. If learner A has a "
        "higher F1 than learner B, must its BEP be higher too?",
        "平衡点（BEP）是查准率与查全率相等时的取值。若学习器 A 的 F1 比 B 高，它的 BEP 是否也一定更高？",
    ),
    source=Source(section="2.3.2", exercise="2.3"),
)
two = bep.fact(
    en="No. F1 is taken at one threshold, here 0.5, and BEP depends on the ranking alone. For the labels 1, 1, 0, 0, "
    "A scores 0.9, 0.6, 0.8, 0.1, and B scores 0.4, 0.3, 0.2, 0.1. B ranks perfectly, but calls nothing positive.",
    zh="不一定。F1 是在某一个阈值（这里是 0.5）下算的，BEP 却只取决于排序。对标记 1、1、0、0，"
    "A 的得分为 0.9、0.6、0.8、0.1，B 的得分为 0.4、0.3、0.2、0.1。B 的排序完全正确，却没有把任何样本判为正例。",
    expected={"F1": (Fraction(4, 5), 0), "BEP": (Fraction(1, 2), 1)},
    slips=[
        slip(
            {"BEP": (Fraction(4, 5), 0)},
            en="F1 equals BEP at the threshold where $P = R$, and that is taken to hold at the learner's own "
            "threshold.",
            zh="在 $P = R$ 的阈值处 F1 等于 BEP，于是误以为在学习器自己的阈值处也是如此。",
            erratum=erratum(
                "notes",
                printed=(
                    "A public solution claims to prove that a higher F1 implies a higher BEP.",
                    "有一份公开的习题解答声称证明了“F1 更高则 BEP 更高”。",
                ),
                correct=("These two learners are a counterexample.", "这两个学习器就是反例。"),
            ),
        )
    ],
)


def ranking(positives: Scores, negatives: Scores) -> str:
    return "".join("+" if score in positives else "-" for score in sorted([*positives, *negatives], reverse=True))


@two.by_enumeration(en="Count at 0.5, and sweep the threshold.", zh="在阈值 0.5 处计数，再扫描所有阈值。")
def two_learners() -> dict[str, list[Fraction]]:
    f1, even = [], []
    for positives, negatives in LEARNERS.values():
        hits, alarms = (sum(score > 5 for score in scores) for scores in (positives, negatives))
        f1.append(Fraction(2 * hits, len(positives) + hits + alarms))
        even.append(next(p for p, r in pr_curve(ranking(positives, negatives)) if p == r))
    return {"F1": f1, "BEP": even}


@bep.table(
    en="Precision and recall as the threshold falls",
    zh="阈值逐步降低时的查准率与查全率",
    columns=[("called positive", "判为正例的个数"), "A: $P$", "A: $R$", "B: $P$", "B: $R$"],
)
def both_curves() -> Iterator[tuple[object, ...]]:
    curves = [pr_curve(ranking(*scores)) for scores in LEARNERS.values()]
    return ((count, *a, *b) for count, (a, b) in enumerate(zip(*curves, strict=True), 1))
