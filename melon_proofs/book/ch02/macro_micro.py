"""One precision, recall and F1 from several confusion matrices."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch02.confusion import Confusion, confusion, f_score, harmonic_mean, shares
from melon_proofs.claims import Case, Claim, Source, erratum, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import Rows

TRUTH, PREDICTED = np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1])
MEAN = r"\frac{1}{n} \sum_{k=1}^{n} "
MACRO_P, MACRO_R, MICRO_P, MICRO_R = (rf"\text{{{name}}}" for name in ("macro-P", "macro-R", "micro-P", "micro-R"))
TP, FP, FN = (rf"\overline{{{name}}}" for name in ("TP", "FP", "FN"))


def one_against_rest(truth: Rows, predicted: Rows, n: int) -> Confusion:
    """A matrix for each of n classes. The counts are Fractions, so that their shares are exact."""
    labels = np.arange(n)[:, None]
    counted = confusion((truth == labels).astype(int), (predicted == labels).astype(int))
    return Confusion(*(np.array([Fraction(count) for count in counts.tolist()]) for counts in counted))


def macro_f1(matrices: Confusion) -> Any:
    precisions, recalls = shares(matrices)
    return harmonic_mean(precisions.mean(), recalls.mean())


def pooled(matrices: Confusion) -> Confusion:
    return Confusion(*(counts.mean() for counts in matrices))


def labelings(n: int, rng: np.random.Generator) -> Iterator[tuple[Rows, Rows]]:
    """True and predicted labels, in which every class is hit at least once."""
    for extra in range(1, 9):
        truth, predicted = (np.concatenate([np.arange(n), rng.integers(n, size=extra)]) for _ in range(2))
        yield truth, predicted


averages = Claim(
    "ch02.macro-micro",
    en="Macro and micro averages",
    zh="宏平均与微平均",
    question=(
        "With $n$ confusion matrices, say one for each class, one can average the scores or average the counts. What "
        "does each way give?",
        "有 $n$ 个混淆矩阵（比如每个类别一个）时，可以对指标求平均，也可以对计数求平均。两种做法各得到什么？",
    ),
    says=(
        "Macro: average the precisions $P_k$ and the recalls $R_k$ first, and then take the harmonic mean.",
        "宏平均：先分别对各查准率 $P_k$、各查全率 $R_k$ 求平均，再取调和平均。",
    ),
    source=Source(section="2.3.2"),
    keywords=[
        ("macro-F1", "宏 F1"),
        ("micro-F1", "微 F1"),
        ("macro average", "宏平均"),
        ("micro average", "微平均"),
        ("confusion matrix", "混淆矩阵"),
    ],
    given=["P_k > 0", "R_k > 0"],
    where=[
        rf"{MACRO_P} = {MEAN} P_k \tag{{2.12}}",
        rf"{MACRO_R} = {MEAN} R_k \tag{{2.13}}",
        rf"\text{{macro-F1}} = \frac{{2}}{{\frac{{1}}{{{MACRO_P}}} + \frac{{1}}{{{MACRO_R}}}}}",
    ],
    chain=[
        r"\text{macro-F1}",
        step(
            rf"= \frac{{2 \cdot {MACRO_P} \cdot {MACRO_R}}}{{{MACRO_P} + {MACRO_R}}} \tag{{2.14}}",
            en="Multiply top and bottom by both. In this score all classes count alike.",
            zh="分子分母同乘二者之积。在宏 F1 中，样本少的类别与样本多的类别权重相同。",
        ),
    ],
    slips=[
        slip(
            MEAN + r"\frac{2 P_k R_k}{P_k + R_k}",
            en="The F1 of each matrix is averaged.",
            zh="对各矩阵的 F1 求了平均。",
            erratum=erratum(
                "caveat",
                at="2.14",
                printed=(
                    "The book's macro-F1 is the harmonic mean of the two averages.",
                    "书中的宏 F1 是两个平均值的调和平均。",
                ),
                correct=(
                    "Scikit-learn gives that name to the mean of each class's F1, which is another number.",
                    "scikit-learn 的同名指标是各类 F1 的平均值，二者并不相等。",
                ),
            ),
        )
    ],
    numbers={"P": [1, Fraction(1, 2)], "R": [Fraction(2, 3), 1]},
)
averages.concludes(averages)
CLASSES = sweep([2, 3, 4], deep=range(2, 9))


@averages.by_enumeration(en="Count each class against the rest.", zh="把每个类别与其余类别对比计数。", n=CLASSES)
def macro_from_labels(n: int, rng: np.random.Generator) -> Iterator[Case]:
    for truth, predicted in labelings(n, rng):
        matrices = one_against_rest(truth, predicted, n)
        yield Case(macro_f1(matrices), P=shares(matrices)[0], R=shares(matrices)[1])


four = averages.fact(
    en="For the true labels 0, 0, 0, 1 and the predictions 0, 0, 1, 1, the book's macro-F1 is 15/19. The mean of the "
    "two classes' F1 is 11/15.",
    zh="真实标记为 0、0、0、1，预测为 0、0、1、1 时，书中的宏 F1 是 15/19，而两个类别的 F1 的平均值是 11/15。",
    expected={"book": Fraction(15, 19), "mean of F1": Fraction(11, 15)},
)


@four.by_enumeration(en="Count.", zh="直接计数。")
def four_samples() -> dict[str, Fraction]:
    matrices = one_against_rest(TRUTH, PREDICTED, 2)
    return {"book": macro_f1(matrices), "mean of F1": f_score(matrices).mean()}


COUNTS = [r"C_{ij} \ge 0", r"\sum_{k=1}^{n} C_{kk} > 0"]
POOLED = [
    rf"{TP} = {MEAN} C_{{kk}}",
    rf"{FP} = {MEAN} \left(\sum_{{i=1}}^{{n}} C_{{ik}} - C_{{kk}}\right)",
    rf"{FN} = {MEAN} \left(\sum_{{j=1}}^{{n}} C_{{kj}} - C_{{kk}}\right)",
    rf"{MICRO_P} = \frac{{{TP}}}{{{TP} + {FP}}} \tag{{2.15}}",
    rf"{MICRO_R} = \frac{{{TP}}}{{{TP} + {FN}}} \tag{{2.16}}",
]
ACCURACY = r"\frac{\sum_{k=1}^{n} C_{kk}}{\sum_{i=1}^{n} \sum_{j=1}^{n} C_{ij}}"

micro = averages.formula(
    en="Micro: average the counts first, so that large classes count for more. "
    "Suppose that each sample has one label, that $C_{ij}$ samples of class $i$ "
    "are called $j$, and that each class is set against the rest. Then micro-precision, micro-F1 and micro-recall "
    "are all the accuracy.",
    zh="微平均：先对计数求平均，因而样本多的类别权重更大。"
    "设每个样本只有一个标记，第 $i$ 类中有 $C_{ij}$ 个被判为第 $j$ 类，"
    "并让每个类别与其余类别对比。那么微查准率、微 F1 和微查全率都等于精度。",
    inherit=False,
    given=COUNTS,
    where=[
        *POOLED,
        rf"\text{{micro-F1}} = \frac{{2 \cdot {MICRO_P} \cdot {MICRO_R}}}{{{MICRO_P} + {MICRO_R}}} \tag{{2.17}}",
    ],
    chain=[
        r"\text{micro-F1}",
        step(
            rf"= \frac{{2 {TP}}}{{2 {TP} + {FP} + {FN}}}",
            en="Put in the two shares, as for F1.",
            zh="像推导 F1 那样代入两个比例。",
        ),
        step(
            "= " + MICRO_P,
            en=f"A mistake is a false positive of one class and a false negative of another, so ${FP} = {FN}$.",
            zh=f"每个错误既是一个类的假正例，又是另一个类的假反例，所以 ${FP} = {FN}$。",
        ),
        step("= " + MICRO_R, en="For the same reason it is the recall.", zh="同理，它也等于查全率。"),
        step("= " + ACCURACY, en="The denominator counts every sample once.", zh="分母恰好把每个样本数了一次。"),
    ],
    numbers={"C": [[2, 1], [0, 1]]},
)


@micro.by_enumeration(en="Pool the counts, and take all three scores.", zh="合并计数，算出三个指标。", n=CLASSES)
def micro_from_labels(n: int, rng: np.random.Generator) -> Iterator[Case]:
    for truth, predicted in labelings(n, rng):
        counts = pooled(one_against_rest(truth, predicted, n))
        table = np.bincount(n * truth + predicted, minlength=n * n).reshape(n, n)
        yield from (Case(score, C=table) for score in (*shares(counts), f_score(counts)))
