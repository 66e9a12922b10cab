"""Precision, recall and the curve that they trace."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise, product

import numpy as np

from melon_proofs.book.ch02.confusion import (
    confusion,
    pr_curve,
    precision,
    recall,
)
from melon_proofs.claims import Canvas, Case, Cases, Claim, Source, erratum, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_vector_pairs

SUM = r"\sum_{i=1}^{m}"
SIZES = sweep(range(1, 7), deep=range(1, 10), most=9)
EXAMPLE = {"f": [1, 1, 1, 0, 0, 0], "y": [1, 1, 0, 1, 1, 0]}

measures = Claim(
    "ch02.precision-recall",
    en="Precision and recall",
    zh="查准率与查全率",
    question=(
        "Sample $i$ has the label $y_i$ and the prediction $f_i$, each 1 for positive and 0 for negative. The four "
        "combinations are counted as true and false positives ($TP$, $FP$) and false and true negatives ($FN$, $TN$). "
        "What do precision and recall ask of them?",
        "第 $i$ 个样本的标记是 $y_i$，预测是 $f_i$，正例记 1，反例记 0。四种组合的个数分别是真正例 $TP$、假正例 $FP$、"
        "假反例 $FN$ 和真反例 $TN$。查准率和查全率各自问的是什么？",
    ),
    says=(
        "Precision $P$: of the samples called positive, what share really are?",
        "查准率 $P$：被判为正例的样本中，真是正例的占多少？",
    ),
    source=Source(section="2.3.2", notes="A 2.3.2"),
    keywords=[("precision", "查准率"), ("recall", "查全率"), ("confusion matrix", "混淆矩阵"), "TP", "FP"],
    given=[r"f_i \in \{0, 1\}", r"y_i \in \{0, 1\}"],
    where=[
        rf"TP = {SUM} f_i y_i",
        rf"FP = {SUM} f_i (1 - y_i)",
        rf"FN = {SUM} (1 - f_i) y_i",
        rf"TN = {SUM} (1 - f_i) (1 - y_i)",
        rf"P = \frac{{{SUM} f_i y_i}}{{{SUM} f_i}}",
    ],
    chain=[
        "P",
        step(
            r"= \frac{TP}{TP+FP} \tag{2.8}",
            en="A sample called positive is a true positive or a false one.",
            zh="被判为正例的样本，不是真正例就是假正例。",
        ),
    ],
    slips=[
        slip(
            r"\frac{TP}{TP+FN}",
            en="$FP$ and $FN$ are swapped. That is recall.",
            zh="把 $FP$ 和 $FN$ 弄反了，这是查全率。",
        )
    ],
    numbers=EXAMPLE,
)
measures.concludes(measures)
found = measures.formula(
    en="Recall $R$: of the samples that really are positive, what share are found?",
    zh="查全率 $R$：真正的正例中，被找出来的占多少？",
    where=[rf"R = \frac{{{SUM} f_i y_i}}{{{SUM} y_i}}"],
    chain=[
        r"R",
        step(
            r"= \frac{TP}{TP+FN} \tag{2.9}",
            en="A positive sample is found, or is falsely called negative.",
            zh="一个正例要么被找出，要么被错判为反例。",
        ),
    ],
    numbers=EXAMPLE,
)
total = measures.formula(
    en="The four counts take in every sample once.",
    zh="四个计数恰好把每个样本各数一次。",
    chain=[
        r"TP + FP + FN + TN",
        step(
            rf"= {SUM} (f_i + (1 - f_i)) (y_i + (1 - y_i))",
            en="Join the sums, and factor.",
            zh="合并求和，再作因式分解。",
        ),
        step(r"= m", en="Each bracket is 1.", zh="每个括号都等于 1。"),
    ],
    numbers=EXAMPLE,
)
undefined = measures.fact(
    en="Precision has no value exactly when nothing is called positive, and recall when nothing is positive.",
    zh="恰在没有样本被判为正例时，查准率没有定义；恰在没有正例时，查全率没有定义。",
    always=lambda has_P, has_R, TP, FP, FN: (has_P == (TP + FP > 0)) & (has_R == (TP + FN > 0)),
)


@measures.by_enumeration(en="Count, for all labels and predictions.", zh="对所有标记和预测，直接计数。", m=SIZES)
def counted_precision(m: int) -> Cases:
    y, f = all_vector_pairs(m)
    some = f.any(axis=1)
    return Cases(precision(y[some], f[some]), f=f[some], y=y[some])


@found.by_enumeration(en="Count, for all labels and predictions.", zh="对所有标记和预测，直接计数。", m=SIZES)
def counted_recall(m: int) -> Cases:
    y, f = all_vector_pairs(m)
    some = y.any(axis=1)
    return Cases(recall(y[some], f[some]), f=f[some], y=y[some])


@total.by_enumeration(en="Add up each confusion matrix.", zh="把每个混淆矩阵的各项相加。", m=SIZES)
def added_counts(m: int) -> Cases:
    y, f = all_vector_pairs(m)
    return Cases(sum(confusion(y, f)), f=f, y=y)


@undefined.by_enumeration(en="Try to take both shares.", zh="试着计算这两个比例。", m=SIZES)
def tried_shares(m: int) -> Cases:
    y, f = all_vector_pairs(m)
    return Cases(has_P=~np.isnan(precision(y, f)), has_R=~np.isnan(recall(y, f)), **confusion(y, f)._asdict())


tradeoff = Claim(
    "ch02.precision-recall-tradeoff",
    en="Precision need not fall as recall rises",
    zh="查全率上升时，查准率未必下降",
    question=(
        "Rank the samples by score, and lower the threshold so that one more is called positive. What happens to the "
        "precision $P$ and the recall $R$?",
        "把样本按得分排序，降低阈值，使判为正例的样本多一个。查准率 $P$ 和查全率 $R$ 会怎样变化？",
    ),
    source=Source(section="2.3.2", notes="A 2.3.2"),
    keywords=[("P-R curve", "P-R 曲线"), ("precision", "查准率"), ("recall", "查全率"), ("threshold", "阈值")],
)
never_lower = tradeoff.fact(
    en="Recall never falls: what was found stays found, and the number of positives is fixed.",
    zh="查全率不会下降：已经找出的正例不会丢，而正例的总数不变。",
    always=lambda R_before, R_after: R_after >= R_before,
)
falls = tradeoff.fact(
    en="Precision can fall, when the new sample is negative.",
    zh="新加入的样本是反例时，查准率可能下降。",
    sometimes=lambda P_before, P_after: P_after < P_before,
)
rises = tradeoff.fact(
    en="It can also rise together with recall, when the new sample is positive.",
    zh="新加入的样本是正例时，查准率也可能与查全率一同上升。",
    sometimes=lambda P_before, P_after, R_before, R_after: P_after > P_before and R_after > R_before,
    slips=[
        slip(
            lambda P_before, P_after, R_before, R_after: R_after == R_before or P_after <= P_before,
            en="Precision and recall never rise together.",
            zh="查准率与查全率不会同时上升。",
            erratum=erratum(
                "notes",
                at="A 2.3.2",
                printed=(
                    "Note A says that when one of precision and recall rises, the other falls.",
                    "笔记 A 说查准率与查全率一个升高，另一个就会下降。",
                ),
                correct=(
                    "That is only a tendency. Lowering the threshold never lowers recall, and precision may move "
                    "either way.",
                    "这只是大致的趋势。降低阈值不会使查全率下降，而查准率可升可降。",
                ),
            ),
        )
    ],
)
tradeoff.concludes(rises)
LENGTHS = sweep(range(2, 7), deep=range(2, 12), most=12)


def rankings(m: int) -> list[str]:
    """The labels of m samples from the highest score down, in every way that has a positive."""
    return ["".join(labels) for labels in product("+-", repeat=m) if "+" in labels]


@never_lower.by_enumeration(en="Lower the threshold through every ranking.", zh="对每种排序逐步降低阈值。", m=LENGTHS)
@falls.by_enumeration(en="Look through the same steps for a fall.", zh="在这些步骤中寻找下降的情形。", m=LENGTHS)
@rises.by_enumeration(en="Look through them for a rise of both.", zh="在这些步骤中寻找同时上升的情形。", m=LENGTHS)
def lowered_thresholds(m: int) -> Iterator[Case]:
    for ranking in rankings(m):
        for (p, r), (next_p, next_r) in pairwise(pr_curve(ranking)):
            yield Case(ranking=ranking, P_before=p, R_before=r, P_after=next_p, R_after=next_r)


both_rise = tradeoff.fact(
    en="In the ranking +, −, + the last step takes $(P, R)$ from (1/2, 1/2) to (2/3, 1).",
    zh="对排序 +、−、+，最后一步使 $(P, R)$ 从 (1/2, 1/2) 变为 (2/3, 1)。",
    expected=[(1, Fraction(1, 2)), (Fraction(1, 2), Fraction(1, 2)), (Fraction(2, 3), 1)],
)


@both_rise.by_enumeration(en="Trace its curve.", zh="描出它的曲线。")
def three_samples() -> Case:
    return Case(pr_curve("+-+"), visited=3)


last_point = tradeoff.fact(
    en="At the lowest threshold everything is called positive. Recall is then 1, and precision is the share of "
    "positives. So a real curve does not end at precision 0, as the book's sketch does.",
    zh="阈值最低时所有样本都被判为正例，这时查全率为 1，查准率等于正例所占的比例。"
    "所以真实的曲线不会像书中的示意图那样终止于查准率 0。",
    always=lambda ranking, P, R: R == 1 and P * len(ranking) == ranking.count("+"),
)


@last_point.by_enumeration(en="Follow every ranking's curve to its end.", zh="把每种排序的曲线描到终点。", m=LENGTHS)
def ends_of_curves(m: int) -> Iterator[Case]:
    for ranking in rankings(m):
        p, r = pr_curve(ranking)[-1]
        yield Case(ranking=ranking, P=p, R=r)


@tradeoff.table(
    en="Five samples are ranked +, −, +, +, −. Each row calls one more of them positive.",
    zh="五个样本的排序为 +、−、+、+、−。每一行多把一个样本判为正例。",
    columns=[("called positive", "判为正例的样本"), "$TP$", "$FP$", "$P$", "$R$"],
)
def one_more_each_time() -> Iterator[tuple[object, ...]]:
    ranking = "+-++-"
    for size, (p, r) in enumerate(pr_curve(ranking), start=1):
        called = ranking[:size]
        yield " ".join(called.replace("-", "−")), called.count("+"), called.count("-"), p, r


@tradeoff.figure(
    en="The P-R curve of one ranking. Each point bears the label of the sample just let in. A negative drops the "
    "curve straight down, and a positive takes it to the right and back up.",
    zh="某个排序的 P-R 曲线，每个点上标的是刚加入的样本的标记。反例使曲线竖直下落，正例则使它向右回升。",
)
def sawtooth(canvas: Canvas) -> None:
    axes, ranking = canvas.axes, "+-++--+-+-"
    points = [(float(r), float(p)) for p, r in pr_curve(ranking)]
    axes.plot(*zip(*points, strict=True), "o-")
    for label, point in zip(ranking.replace("-", "−"), points, strict=True):
        axes.annotate(label, point, xytext=(-15, 2 if label == "+" else -4), textcoords="offset points", size="large")
    axes.set(xlim=(0, 1.08), ylim=(0.4, 1.06))
    axes.set(xlabel=canvas.say("recall R", "查全率 R"), ylabel=canvas.say("precision P", "查准率 P"))
