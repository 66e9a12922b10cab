"""Precision, recall and the curve that they trace."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, pairwise, permutations, product

import numpy as np

from melon_proofs.book.ch02.confusion import (
    Confusion,
    confusion,
    f_score,
    harmonic_mean,
    pr_curve,
    precision,
    recall,
    shares,
)
from melon_proofs.book.ch02.f_measures import BETAS, F_BETA, matrices_with_a_hit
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
        "Precision: of the samples called positive, what share really are?",
        "查准率：被判为正例的样本中，真是正例的占多少？",
    ),
    source=Source(section="2.3.2", equations="2.8, 2.9", notes="A 2.3.2"),
    given=[r"f_i \in \{0, 1\}", r"y_i \in \{0, 1\}"],
    where=[
        rf"TP = {SUM} f_i y_i",
        rf"FP = {SUM} f_i (1 - y_i)",
        rf"FN = {SUM} (1 - f_i) y_i",
        rf"TN = {SUM} (1 - f_i) (1 - y_i)",
    ],
    chain=[
        rf"\frac{{{SUM} f_i y_i}}{{{SUM} f_i}}",
        step(
            r"= \frac{TP}{TP+FP}",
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
found = measures.formula(
    en="Recall: of the samples that really are positive, what share are found?",
    zh="查全率：真正的正例中，被找出来的占多少？",
    chain=[
        rf"\frac{{{SUM} f_i y_i}}{{{SUM} y_i}}",
        step(
            r"= \frac{TP}{TP+FN}",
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
            en="Whenever one rises, the other is taken to fall.",
            zh="以为一个上升，另一个就一定下降。",
            erratum=erratum(
                "notes",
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


dominance = Claim(
    "ch02.pr-dominance",
    en="A P-R curve that encloses another",
    zh="一条 P-R 曲线包住另一条",
    question=(
        "Why is a learner better if its P-R curve encloses another's, and what can be said if the curves cross?",
        "为什么 P-R 曲线包住另一条的学习器更好？如果两条曲线相交，又能说什么？",
    ),
    says=(
        r"Write $F(P, R)$ for $F_\beta$. Raise the precision by $\delta$ at the same recall, and the score gains:",
        r"把 $F_\beta$ 记作 $F(P, R)$。查全率不变而查准率提高 $\delta$，得分的增量为：",
    ),
    source=Source(section="2.3.2", notes="A 2.3.2"),
    given=[r"P > 0", r"R > 0", r"\beta > 0", r"\delta > 0"],
    where=["F(P, R) = " + F_BETA],
    chain=[
        r"F(P + \delta, R) - F(P, R)",
        step(
            r"= \frac{(1+\beta^2) R^2 \delta}{(\beta^2 (P + \delta) + R)(\beta^2 P + R)}",
            en=r"Use a common denominator. The terms in $\beta^2 P (P + \delta)$ cancel.",
            zh=r"通分，含 $\beta^2 P (P + \delta)$ 的项相互抵消。",
        ),
        step("> 0", en="Every factor is positive.", zh="每个因子都是正的。"),
    ],
    numbers={"P": Fraction(1, 2), "R": Fraction(1, 2), "delta": Fraction(1, 4), "beta": 2},
)
more_recall = dominance.formula(
    en="It gains from recall in the same way.",
    zh="提高查全率，得分同样增加。",
    chain=[
        r"F(P, R + \delta) - F(P, R)",
        step(
            r"= \frac{(1+\beta^2) \beta^2 P^2 \delta}{(\beta^2 P + R + \delta)(\beta^2 P + R)}",
            en=r"Use a common denominator. The terms in $R (R + \delta)$ cancel.",
            zh=r"通分，含 $R (R + \delta)$ 的项相互抵消。",
        ),
        step("> 0", en="Every factor is positive.", zh="每个因子都是正的。"),
    ],
    numbers={"P": Fraction(1, 2), "R": Fraction(1, 2), "delta": Fraction(1, 4), "beta": 2},
)


def gain(worse: Confusion, better: Confusion, beta: Fraction) -> Cases:
    (p, r), (better_p, better_r) = shares(worse), shares(better)
    lead = f_score(better, float(beta)) - f_score(worse, float(beta))
    return Cases(lead, P=p, R=r, delta=(better_p - p) + (better_r - r))


@dominance.by_enumeration(
    en="Score every confusion matrix with and without one more false positive.",
    zh="对每个混淆矩阵，比较多一个假正例前后的得分。",
    measures=r"F(P + \delta, R) - F(P, R)",
    beta=sweep(BETAS, most=1000),
)
def one_false_alarm_less(beta: Fraction, deep: bool) -> Cases:
    better = matrices_with_a_hit(60 if deep else 12)
    return gain(better._replace(FP=better.FP + 1), better, beta)


@more_recall.by_enumeration(
    en="Score it with and without one more false negative.",
    zh="比较多一个假反例前后的得分。",
    measures=r"F(P, R + \delta) - F(P, R)",
    beta=sweep(BETAS, most=1000),
)
def one_miss_less(beta: Fraction, deep: bool) -> Cases:
    better = matrices_with_a_hit(60 if deep else 12)
    return gain(better._replace(FN=better.FN + 1), better, beta)


enclosing = dominance.fact(
    en=r"So a curve that is nowhere below another scores at least as well at every recall, for every $\beta$, and "
    "better wherever it is above.",
    zh=r"所以处处不低于另一条的曲线，在每个查全率处、对每个 $\beta$ 得分都不更低；在它更高的地方，得分也严格更高。",
    always=lambda above, ahead: above == ahead,
)
crossing = dominance.fact(
    en=r"Curves that cross have no such order. Each at its best threshold, one ranking can win on F1 and lose for "
    r"another $\beta$.",
    zh=r"相交的曲线没有这样的先后。各取最佳阈值时，一个排序可能在 F1 上获胜，换一个 $\beta$ 却落败。",
    sometimes=lambda F1, F_beta: F1[0] > F1[1] and F_beta[0] < F_beta[1],
    slips=[
        slip(
            lambda F1, F_beta: F1[0] <= F1[1] or F_beta[0] >= F_beta[1],
            en=r"The higher F1 is taken to mean the higher $F_\beta$ for every $\beta$.",
            zh=r"以为 F1 更高，对每个 $\beta$ 的 $F_\beta$ 就都更高。",
        )
    ],
)


def corners(ranking: str) -> list[tuple[Fraction, Fraction]]:
    """The best precision at each recall: just after each positive."""
    return [point for point, label in zip(pr_curve(ranking), ranking, strict=True) if label == "+"]


def scores(ranking: str, beta: Fraction) -> list[Fraction]:
    return [harmonic_mean(p, r, beta**2) for p, r in corners(ranking)]


def order(first: list[Fraction], second: list[Fraction]) -> str:
    return "".join(">" if a > b else "<" if a < b else "=" for a, b in zip(first, second, strict=True))


@enclosing.by_enumeration(
    en="For every two rankings of the same samples, compare precision and score, recall by recall.",
    zh="对同一批样本的每两种排序，逐个查全率比较查准率和得分。",
    m=sweep(range(2, 6), deep=range(2, 8), most=8),
)
def pairs_of_curves(m: int) -> Iterator[Case]:
    for (one, other), beta in product(combinations(rankings(m), 2), (Fraction(1, 2), Fraction(2))):
        if one.count("+") == other.count("+"):
            above = order(*([p for p, _ in corners(ranking)] for ranking in (one, other)))
            yield Case(
                rankings=(one, other), beta=beta, above=above, ahead=order(scores(one, beta), scores(other, beta))
            )


@crossing.by_enumeration(
    en="For every two rankings of the same samples, compare their best scores.",
    zh="对同一批样本的每两种排序，比较它们的最高得分。",
    m=sweep(range(2, 6), deep=range(2, 8), most=8),
    beta=sweep([Fraction(1, 2), Fraction(2)], most=1000),
)
def best_scores(m: int, beta: Fraction) -> Iterator[Case]:
    f1, f_beta = ({ranking: max(scores(ranking, b)) for ranking in rankings(m)} for b in (Fraction(1), beta))
    for one, other in permutations(rankings(m), 2):
        if one.count("+") == other.count("+"):
            yield Case(rankings=(one, other), F1=(f1[one], f1[other]), F_beta=(f_beta[one], f_beta[other]))
