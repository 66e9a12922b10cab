"""F1 and F-beta: one number from precision and recall."""

from fractions import Fraction

import numpy as np

from melon_proofs.book.ch02.confusion import Confusion, confusion, f_score, harmonic_mean, precision, recall, shares
from melon_proofs.claims import Canvas, Cases, Claim, Source, derived, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_compositions, all_vector_pairs

COUNTS = r"TP, FP, FN, TN \in \mathbb{N}"
SHARES = [r"P = \frac{TP}{TP+FP}", r"R = \frac{TP}{TP+FN}"]
SAMPLES = r"m = TP+FP+FN+TN"
SUM = r"\sum_{i=1}^{m}"
F_BETA = r"\frac{(1+\beta^2) P R}{\beta^2 P + R}"
BETAS = [Fraction(1, 3), Fraction(1, 2), Fraction(1), Fraction(2), Fraction(3)]


def matrices_with_a_hit(m: int) -> Confusion:
    """Every confusion matrix of m samples with at least one true positive."""
    tp, fp, fn, tn = all_compositions(m - 1, parts=4).T
    return Confusion(tp + 1, fp, fn, tn)


f1 = Claim(
    "ch02.f1",
    en="F1 from the confusion matrix",
    zh="由混淆矩阵得到 F1",
    question=(
        "F1 is defined from the precision $P$ and the recall $R$. Why can it be written with the true positives, the "
        "true negatives and the number of samples alone?",
        "F1 是用查准率 $P$ 和查全率 $R$ 定义的，为什么它又能只用真正例数、真反例数和样本总数来表示？",
    ),
    says=(
        "F1 is the harmonic mean of $P$ and $R$. Their reciprocals share the denominator $TP$, so they add easily.",
        "F1 是 $P$ 与 $R$ 的调和平均。二者的倒数有相同的分母 $TP$，因而很容易相加。",
    ),
    source=Source(section="2.3.2", notes="A 2.3.2"),
    keywords=["F1", ("harmonic mean", "调和平均"), ("precision", "查准率"), ("recall", "查全率")],
    given=[COUNTS, r"TP > 0"],
    where=[*SHARES, SAMPLES, r"F1 = \frac{2PR}{P+R}"],
    chain=[
        "F1",
        step(
            r"= \frac{2}{\frac{1}{P} + \frac{1}{R}}",
            en="Divide top and bottom by $PR$. This is the harmonic mean.",
            zh="分子分母同除以 $PR$，得到的正是调和平均。",
        ),
        step(
            r"= \frac{2}{\frac{TP+FP}{TP} + \frac{TP+FN}{TP}}",
            en="Put in $P$ and $R$, each turned upside down.",
            zh="代入 $P$ 和 $R$ 的倒数。",
        ),
        derived(
            en="Add the two fractions, then multiply top and bottom by $TP$.",
            zh="两个分数相加，再把分子分母同乘 $TP$。",
            in_terms_of=["TP", "FP", "FN"],
        ),
        step(
            r"= \frac{2 TP}{(TP + FP + FN + TN) + TP - TN}",
            en="Add and subtract $TN$, to bring the four counts together.",
            zh="加上再减去 $TN$，凑齐四个计数。",
        ),
        step(
            r"= \frac{2 TP}{m + TP - TN} \tag{2.10}",
            en="The four counts add up to the number of samples.",
            zh="四个计数之和就是样例总数。",
        ),
    ],
    slips=[
        slip(
            r"\frac{2TP}{m+TP+TN}",
            en="The sign of $TN$ is wrong. It is subtracted to cancel the $TN$ inside $m$.",
            zh="$TN$ 的符号错了。减去它，是为了抵消 $m$ 里所含的 $TN$。",
        ),
        slip(r"\frac{P+R}{2}", en="That is the arithmetic mean.", zh="这是算术平均。"),
    ],
    numbers={"TP": 3, "FP": 1, "FN": 2, "TN": 4},
)
f1.concludes(f1)


@f1.by_enumeration(
    en="For all true and predicted labels, take the harmonic mean of the two shares.",
    zh="对所有真实标记与预测标记，求两个比例的调和平均。",
    m=sweep(range(1, 8), deep=range(1, 10), most=9),
)
def from_labels(m: int) -> Cases:
    truth, predicted = all_vector_pairs(m)
    hit = (truth & predicted).any(axis=1)
    truth, predicted = truth[hit], predicted[hit]
    score = harmonic_mean(precision(truth, predicted), recall(truth, predicted))
    return Cases(score, **confusion(truth, predicted)._asdict())


@f1.by_enumeration(
    en="Do the same for every confusion matrix.",
    zh="对每个混淆矩阵做同样的计算。",
    m=sweep(range(1, 101), deep=range(1, 201), most=300),
)
def from_matrices(m: int) -> Cases:
    matrices = matrices_with_a_hit(m)
    return Cases(f_score(matrices), **matrices._asdict())


f1.formula(
    en="With no true positive, $P + R$ is 0 or undefined, so the first form has no value. The last form gives 0, "
    "unless $TN = m$, when it has none either.",
    zh="没有真正例时，$P + R$ 为 0 或没有定义，第一种写法无意义。最后一种写法给出 0；只有 $TN = m$ 时它也无意义。",
    inherit=False,
    given=[COUNTS, r"TP = 0", r"FP + FN > 0"],
    where=[SAMPLES],
    chain=[
        r"\frac{2TP}{m+TP-TN}",
        step(r"= 0", en="The numerator is 0 and the denominator is not.", zh="分子为 0，而分母不为 0。"),
    ],
    slips=[
        slip(
            r"\frac{2PR}{P+R} = 0",
            where=SHARES,
            en="The first form is taken to give 0 too. It divides by 0.",
            zh="以为第一种写法也给出 0，其实它要除以 0。",
        )
    ],
    numbers={"TP": 0, "FP": 1, "FN": 2, "TN": 4},
)
f1.formula(
    en="With labels $y_i$ and predictions $h_i$, each 1 for positive and 0 for negative, it takes only three sums.",
    zh="若标记 $y_i$ 和预测 $h_i$ 都以 1 表示正例、0 表示反例，只需三个和就能算出它。",
    inherit=False,
    given=[r"y_i \in \{0, 1\}", r"h_i \in \{0, 1\}"],
    where=[rf"TP = {SUM} y_i h_i", rf"FP = {SUM} (1 - y_i) h_i", rf"FN = {SUM} y_i (1 - h_i)"],
    chain=[
        r"\frac{2 TP}{(TP + FN) + (TP + FP)}",
        step(
            rf"= \frac{{2 {SUM} y_i h_i}}{{{SUM} y_i + {SUM} h_i}}",
            en="The first bracket counts the positives, and the second what is called positive.",
            zh="第一个括号是正例的个数，第二个是被判为正例的个数。",
        ),
    ],
    numbers={"y": [1, 1, 0, 1], "h": [1, 0, 1, 0]},
)
f1.formula(
    en="Why the harmonic mean? It leans to the smaller number, so one good score cannot make up for a bad one.",
    zh="为什么用调和平均？它更偏向较小的那个数，所以一项再高也弥补不了另一项太低。",
    inherit=False,
    given=["P > 0", "R > 0"],
    chain=[
        r"\frac{2PR}{P+R}",
        step(
            r"= \frac{P+R}{2} - \frac{(P-R)^2}{2 (P+R)}",
            en="Use $4PR = (P+R)^2 - (P-R)^2$.",
            zh="利用 $4PR = (P+R)^2 - (P-R)^2$。",
        ),
        step(
            r"\le \frac{P+R}{2}",
            en="The further apart the two are, the more is taken off their arithmetic mean.",
            zh="二者相差越大，从算术平均中扣掉的就越多。",
        ),
    ],
    numbers={"P": Fraction(9, 10), "R": Fraction(1, 10)},
)

f_beta = Claim(
    "ch02.f-beta",
    en="F-beta, a weighted F1",
    zh="Fβ：加权的 F1",
    question=(
        r"When a miss and a false alarm do not cost the same, $F_\beta$ replaces F1. What does $\beta$ weigh?",
        r"漏报与误报的代价不同时，用 $F_\beta$ 代替 F1。$\beta$ 究竟在给什么加权？",
    ),
    says=(
        r"$F_\beta$ is the harmonic mean of the precision $P$ and the recall $R$ with weights $1 : \beta^2$. In "
        r"counts, one miss ($FN$) costs as much as $\beta^2$ false alarms ($FP$).",
        r"$F_\beta$ 是查准率 $P$ 与查全率 $R$ 按 $1 : \beta^2$ 加权的调和平均。"
        r"换成计数来看，一次漏报（$FN$）相当于 $\beta^2$ 次误报（$FP$）。",
    ),
    source=Source(section="2.3.2", notes="A 2.3.2"),
    keywords=[
        ("F-beta", "Fβ 度量"),
        ("weighted harmonic mean", "加权调和平均"),
        ("precision", "查准率"),
        ("recall", "查全率"),
    ],
    given=[r"TP, FP, FN \in \mathbb{N}", r"TP > 0", r"\beta > 0"],
    where=[*SHARES, rf"F_\beta = {F_BETA} \tag{{2.11}}"],
    chain=[
        r"F_\beta",
        step(
            r"= \frac{1+\beta^2}{\frac{1}{P} + \frac{\beta^2}{R}}",
            en=r"Divide top and bottom by $PR$. The weight $\beta^2$ turns out to belong to $R$.",
            zh=r"分子分母同除以 $PR$，可见权重 $\beta^2$ 其实属于 $R$。",
        ),
        step(
            r"= \frac{1+\beta^2}{\frac{TP+FP}{TP} + \beta^2 \frac{TP+FN}{TP}}",
            en="Put in $P$ and $R$, each turned upside down.",
            zh="代入 $P$ 和 $R$ 的倒数。",
        ),
        derived(
            en="Multiply top and bottom by $TP$.",
            zh="分子分母同乘 $TP$。",
            in_terms_of=["TP", "FP", "FN", r"\beta"],
        ),
        step(
            r"= \frac{(1+\beta^2) TP}{(1+\beta^2) TP + \beta^2 FN + FP}",
            en="Collect the terms in $TP$.",
            zh="合并含 $TP$ 的项。",
        ),
    ],
    slips=[
        slip(r"\frac{(1+\beta) P R}{\beta P + R}", en=r"$\beta$ has lost its square.", zh=r"$\beta$ 漏了平方。"),
        slip(
            r"\frac{(1+\beta^2) P R}{P + \beta^2 R}",
            en=r"$\beta^2$ is put beside the $R$ that it favours. In the denominator it stands beside $P$.",
            zh=r"因为 $\beta^2$ 偏重 $R$，就把它写在了 $R$ 旁边。在分母里它应当乘 $P$。",
        ),
    ],
    numbers={"TP": 3, "FP": 1, "FN": 2, "beta": 2},
)
f_beta.concludes(f_beta)


@f_beta.by_enumeration(
    en=r"For every confusion matrix and several $\beta$, take the weighted harmonic mean of the two shares.",
    zh=r"对每个混淆矩阵和若干 $\beta$，求两个比例的加权调和平均。",
    beta=sweep(BETAS, most=1000),
)
def weighted_means(beta: Fraction, deep: bool) -> Cases:
    matrices = matrices_with_a_hit(150 if deep else 30)
    return Cases(f_score(matrices, float(beta)), **matrices._asdict())


f_beta.formula(
    en=r"At $\beta = 1$ it is F1.",
    zh=r"$\beta = 1$ 时它就是 F1。",
    given=[r"\beta = 1"],
    chain=[F_BETA, step(r"= \frac{2PR}{P+R}", en="The two weights are equal.", zh="两个权重相等。")],
    numbers={"TP": 3, "FP": 1, "FN": 2, "beta": 1},
)
only_precision = f_beta.formula(
    en=r"As $\beta$ shrinks, only precision is left.",
    zh=r"$\beta$ 趋于 0 时，只剩下查准率。",
    inherit=False,
    given=[r"0 < P \le 1", r"0 < R \le 1"],
    chain=[
        r"\lim_{\beta \to 0} " + F_BETA,
        derived(en=r"Put in $\beta = 0$, and cancel $R$.", zh=r"代入 $\beta = 0$，约去 $R$。"),
    ],
    numbers={"P": Fraction(3, 4), "R": Fraction(3, 5)},
)
only_recall = f_beta.formula(
    en=r"As $\beta$ grows, only recall is left.",
    zh=r"$\beta$ 趋于无穷时，只剩下查全率。",
    inherit=False,
    given=[r"0 < P \le 1", r"0 < R \le 1"],
    chain=[
        r"\lim_{\beta \to \infty} " + F_BETA,
        derived(
            en=r"Divide top and bottom by $\beta^2$. They tend to $PR$ and to $P$.",
            zh=r"分子分母同除以 $\beta^2$，二者分别趋于 $PR$ 和 $P$。",
        ),
    ],
    slips=[slip("P", en="The two ends are swapped.", zh="把两端记反了。")],
    numbers={"P": Fraction(3, 4), "R": Fraction(3, 5)},
)


def scores_at(beta: float) -> Cases:
    matrices = matrices_with_a_hit(8)
    p, r = shares(matrices)
    return Cases(f_score(matrices, beta), P=p, R=r)


@only_precision.by_running(en=r"Score small matrices with a tiny $\beta$.", zh=r"取极小的 $\beta$，给小混淆矩阵打分。")
def tiny_beta() -> Cases:
    return scores_at(1e-6)


@only_recall.by_running(en=r"Score small matrices with a huge $\beta$.", zh=r"取极大的 $\beta$，给小混淆矩阵打分。")
def huge_beta() -> Cases:
    return scores_at(1e6)


@f_beta.figure(
    en=r"Lines of equal $F_\beta$. As $\beta$ grows they stand up, so that the score depends more and more on recall.",
    zh=r"$F_\beta$ 的等值线。$\beta$ 越大，等值线越竖直，得分就越取决于查全率。",
)
def contours(canvas: Canvas) -> None:
    r, p = np.meshgrid(*[np.linspace(0.02, 1, 30)] * 2)
    plots = canvas.figure.subplots(1, 3, sharey=True)
    canvas.figure.set_figheight(2.8)
    for axes, beta in zip(plots, (0.5, 1, 2), strict=True):
        lines = axes.contour(r, p, canvas.evaluate(F_BETA, P=p, R=r, beta=beta), [0.2, 0.4, 0.6, 0.8], colors="C0")
        axes.clabel(lines)
        axes.set(title=f"β = {beta}", xlabel=canvas.say("recall R", "查全率 R"), xticks=[0, 0.5, 1], aspect="equal")
    plots[0].set(ylabel=canvas.say("precision P", "查准率 P"), yticks=[0, 0.5, 1])
