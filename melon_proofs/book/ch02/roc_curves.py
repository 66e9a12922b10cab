"""Judging a ranking: the area under the ROC curve, and the break-even point."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Any

import numpy as np

from melon_proofs.book.ch02.confusion import pr_curve
from melon_proofs.book.ch02.roc import Scores, area_under, roc_points
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, erratum, slip, step, sweep

POSITIVES = [Fraction(score, 100) for score in (77, 58, 47, 23)]
NEGATIVES = [Fraction(score, 100) for score in (62, 47, 33, 15)]
PAIRS = r"\frac{1}{m^+ m^-} \sum_{i=1}^{m^+} \sum_{j=1}^{m^-} "
TIE = r"\frac{1}{2} \mathbb{I}(u_i = v_j)"
CORNERS = r"\sum_{i=1}^{m-1}"
CLASSES = [r"m^+, m^- \in \mathbb{N}^+"]
RANKING_LOSS = [r"\ell_{rank} = " + PAIRS + r"\left(\mathbb{I}(u_i < v_j) + " + TIE + r"\right) \tag{2.21}"]
SCORES = {"u": [3, 2], "v": [2, 1]}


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
        "Sort the samples by score, and start with a threshold above them all, at the point (0, 0). Lower it past one "
        "score at a time. With $m^+$ positives and $m^-$ negatives, a positive moves the curve up by $1/m^+$, a "
        "negative moves it right by $1/m^-$, and tied samples move it diagonally. This gives $m$ points $(x_i, y_i)$. "
        "Under each segment lie a rectangle and a triangle.",
        "把样本按得分排序，先让阈值高于所有得分，得到点 (0, 0)，再让它逐个越过各得分。设有 $m^+$ 个正例、$m^-$ 个反例，"
        "则每个正例使曲线上移 $1/m^+$，每个反例使它右移 $1/m^-$，得分并列的正反例使它斜着走。"
        "这样得到 $m$ 个点 $(x_i, y_i)$，每条线段下方是一个矩形加一个三角形。",
    ),
    source=Source(section="2.3.3"),
    keywords=[
        "ROC",
        "AUC",
        ("ranking loss", "排序损失"),
        ("true positive rate", "真正例率"),
        ("false positive rate", "假正例率"),
    ],
    opening=[
        definition(
            r"\mathrm{TPR} = \frac{TP}{TP + FN} \tag{2.18}",
            en="The true positive rate is the share of positives that are called positive: the recall.",
            zh="真正例率是正例中被判为正例的比例，也就是查全率。",
        ),
        definition(
            r"\mathrm{FPR} = \frac{FP}{TN + FP} \tag{2.19}",
            en="The false positive rate is the share of negatives that are called positive.",
            zh="假正例率是反例中被判为正例的比例。",
        ),
    ],
    given=[r"m \in \mathbb{N}", r"m \ge 2"],
    chain=[
        CORNERS + r" \left((x_{i+1} - x_i) y_i + \frac{1}{2} (x_{i+1} - x_i) (y_{i+1} - y_i)\right)",
        step(
            r"= \frac{1}{2} " + CORNERS + r" (x_{i+1} - x_i) (y_i + y_{i+1}) \tag{2.20}",
            en="Together they are a trapezoid: its width times its mean height. This is AUC.",
            zh="二者合成一个梯形，面积等于宽度乘以平均高度。这就是 AUC。",
        ),
    ],
    slips=[
        slip(
            CORNERS + r" (x_{i+1} - x_i) y_i",
            given=["m = 2", "x_1 = 0", "x_2 = 1", "y_1 = 0", "y_2 = 1"],
            en="Only the rectangles are added. That loses the triangle at each tie.",
            zh="只累加了矩形，漏掉了得分并列处的三角形。",
        )
    ],
    numbers={"m": 3, "x": [0, Fraction(1, 2), 1], "y": [0, 1, 1]},
)
above = auc.formula(
    en="Let the positives score $u_i$ and the negatives $v_j$. The ranking loss fines a pair 1 if it is in the wrong "
    "order, and a half if it is tied. It is the area above the curve.",
    zh="设正例的得分为 $u_i$，反例的得分为 $v_j$。排序损失对顺序错误的一对记 1 个罚分，对并列的一对记半个。"
    "它就是曲线上方的面积。",
    inherit=False,
    given=CLASSES,
    where=RANKING_LOSS,
    chain=[
        r"\ell_{rank}",
        step(
            r"= \sum_{i=1}^{m^+} \frac{1}{m^+} \cdot \frac{1}{2} \left(\frac{2}{m^-} \sum_{j=1}^{m^-} "
            r"\mathbb{I}(u_i < v_j) + \frac{1}{m^-} \sum_{j=1}^{m^-} \mathbb{I}(u_i = v_j)\right)",
            en="Take one positive at a time, and take out a half.",
            zh="逐个正例来看，并提出二分之一。",
        ),
        step(
            r"= \sum_{i=1}^{m^+} \frac{1}{m^+} \cdot \frac{1}{2} \left(\frac{1}{m^-} \sum_{j=1}^{m^-} "
            r"\mathbb{I}(u_i < v_j) + \frac{1}{m^-} \sum_{j=1}^{m^-} \mathbb{I}(u_i \le v_j)\right)",
            en="Each term is now a trapezoid left of the curve. Its height is $1/m^+$, and its two sides are the FPR "
            "just before and just after the threshold passes $u_i$.",
            zh="现在每一项都是曲线左侧的一个梯形：高为 $1/m^+$，上下底是阈值越过 $u_i$ 前后的两个 FPR。",
        ),
    ],
    numbers=SCORES,
)
below = auc.formula(
    en="The area below is cut up in the same way. Each negative owns a strip of width $1/m^-$, whose two sides are the "
    "TPR just before and just after the threshold passes $v_j$. So AUC is this.",
    zh="曲线下方的面积也可以这样分割：每个反例对应一个宽为 $1/m^-$ 的竖条，两条边是阈值越过 $v_j$ 前后的两个 TPR。"
    "于是 AUC 如下。",
    inherit=False,
    given=CLASSES,
    where=[
        *RANKING_LOSS,
        r"\mathrm{AUC} = \sum_{j=1}^{m^-} \frac{1}{m^-} \cdot \frac{1}{2} "
        r"\left(\frac{1}{m^+} \sum_{i=1}^{m^+} \mathbb{I}(u_i > v_j) "
        r"+ \frac{1}{m^+} \sum_{i=1}^{m^+} \mathbb{I}(u_i \ge v_j)\right)",
    ],
    chain=[
        r"\mathrm{AUC}",
        step(
            "= " + PAIRS + r"\left(\mathbb{I}(u_i > v_j) + " + TIE + r"\right)",
            en="A pair in the right order is in both sides, and a tied pair in only one. This is the chance that a "
            "random pair is ranked rightly.",
            zh="顺序正确的一对在两条边中都计入，并列的一对只计入一次。这就是随机取一对正反例时排序正确的概率。",
        ),
        step(
            r"= 1 - \ell_{rank} \tag{2.22}",
            en="Every pair is right, tied or wrong.",
            zh="每一对不是正确、并列，就是错误。",
        ),
    ],
    slips=[
        slip("1 - " + PAIRS + r"\mathbb{I}(u_i < v_j)", en="A tie is counted as right.", zh="把并列算成了排序正确。")
    ],
    numbers=SCORES,
)
auc.concludes(below)


@auc.by_running(
    en="Draw the curves of small rankings, and measure the area under each in thin strips.",
    zh="画出各个小排序的曲线，用许多细条量出其下方的面积。",
)
def thin_strips() -> Iterator[Case]:
    middles = (np.arange(60) + 0.5) / 60
    for u, v in scorings(2, 3):
        x, y = np.array(roc_points(u, v), dtype=float).T
        yield Case(np.interp(middles, x, y).mean(), x=x, y=y, m=len(x))


SIZES: dict[str, Any] = {
    "positives": sweep([1, 2, 3], deep=range(1, 6)),
    "negatives": sweep([1, 2], deep=range(1, 6)),
}


@below.by_enumeration(
    en="For all scores from three levels, draw the curve and add up its trapezoids.",
    zh="对取自三个等级的所有得分，画出曲线并累加各梯形的面积。",
    value="below",
    **SIZES,
)
@above.by_enumeration(
    en="Turn the curve on its side, and do the same.", zh="交换两个坐标轴，再作同样的计算。", value="above", **SIZES
)
def trapezoids(positives: int, negatives: int) -> Iterator[Case]:
    for u, v in scorings(positives, negatives):
        points = roc_points(u, v)
        yield Case(below=area_under(points), above=area_under([(y, x) for x, y in points]), u=u, v=v)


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
    keywords=[("break-even point", "平衡点"), "BEP", "F1"],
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
                at=("One public solution of exercise 2.3", "习题 2.3 的一份公开解答"),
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
