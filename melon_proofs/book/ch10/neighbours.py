"""The error of the nearest-neighbour rule."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step

DISAGREE = r"1 - \sum_{c=1}^{K} p_c^2"

twice = Claim(
    "ch10.nn-twice-bayes",
    en="The nearest neighbour errs at most twice as often as Bayes",
    zh="最近邻的错误率不超过贝叶斯最优分类器的两倍",
    question=(
        "At some point the classes have the posterior chances $p_c$, and the largest is $p^*$. The best possible "
        "classifier errs with chance $1 - p^*$. How much worse is it to copy the label of the nearest neighbour?",
        "在某一点上各类的后验概率为 $p_c$，其中最大的是 $p^*$，最优分类器出错的概率是 $1 - p^*$。"
        "照抄最近邻的标记会差多少？",
    ),
    says=(
        r"Write $p_c = P(c \mid x)$ for the point, and $q_c = P(c \mid z)$ for its nearest neighbour $z$. They draw "
        r"their labels independently, and the rule errs when the labels differ. The first line is $P(\mathrm{err})$.",
        r"记该点的后验概率为 $p_c = P(c \mid x)$，其最近邻 $z$ 的为 $q_c = P(c \mid z)$。两者独立地抽取标记，"
        r"标记不同时最近邻规则就出错。第一行就是 $P(\mathrm{err})$。",
    ),
    source=Source(section="10.1"),
    keywords=[
        ("nearest neighbour", "最近邻"),
        ("k-nearest neighbours", "k 近邻学习"),
        "kNN",
        ("Bayes error", "贝叶斯错误率"),
    ],
    given=[r"p_c \ge 0", r"\sum_{c=1}^{K} p_c = 1"],
    chain=[
        r"\sum_{c=1}^{K} p_c (1 - q_c)",
        step(
            r"= 1 - \sum_{c=1}^{K} p_c q_c \tag{10.1}",
            en="The $p_c$ add up to 1. The sum that is left is the chance that the labels agree.",
            zh="各 $p_c$ 之和为 1；剩下的和式是两个标记相同的概率。",
        ),
    ],
    numbers={"p": [0.6, 0.3, 0.1], "q": [0.5, 0.3, 0.2]},
)
bounded = twice.formula(
    en="As the samples grow dense, $z$ nears $x$. If the posterior is continuous, $q_c$ then nears $p_c$. What follows "
    "is that limit, and not a fact about a finite sample.",
    zh="样本越来越稠密时，$z$ 趋近于 $x$；若后验概率连续，$q_c$ 也就趋近于 $p_c$。以下是这一极限情形的结论，"
    "对有限样本未必成立。",
    where=[r"p^* = \max_{k=1}^{K} p_k"],
    chain=[
        DISAGREE,
        step(r"\le 1 - (p^*)^2", en="Subtract only the largest square.", zh="只减去最大的那个平方项。"),
        step(r"= (1 + p^*) (1 - p^*)", en="Factor the difference of two squares.", zh="平方差公式。"),
        step(
            r"\le 2 (1 - p^*) \tag{10.2}",
            en=r"A chance is at most 1, so $1 + p^* \le 2$.",
            zh=r"概率不超过 1，所以 $1 + p^* \le 2$。",
        ),
    ],
    slips=[
        slip(
            r"\le 1 - p^*",
            en="The neighbour is assumed to carry the likeliest label. Its label is random too.",
            zh="以为近邻总是带着最可能的标记，其实它的标记也是随机的。",
        )
    ],
    numbers={"p": [0.6, 0.3, 0.1]},
)
twice.concludes(bounded)


def disagreement(p: Any) -> Any:
    return sum(p[own] * p[other] for own, other in product(range(len(p)), repeat=2) if own != other)


@bounded.by_enumeration(
    en="Add up the pairs of labels that differ, for every posterior in sixths.",
    zh="对以六分之一为单位的每个后验分布，累加标记不同的各种组合的概率。",
    measures=DISAGREE,
    K=[2, 3],
)
@bounded.by_enumeration(en="Compare those sums with the bound.", zh="把这些概率与上界比较。", K=[2, 3])
def label_pairs(K: int) -> Iterator[Case]:
    for sixths in product(range(7), repeat=K):
        if sum(sixths) == 6:
            p = [Fraction(count, 6) for count in sixths]
            yield Case(disagreement(p), p=p, visited=K * K, tight=6 in sixths)


@bounded.by_running(
    en="When one class is all but certain, the bound is met to nine places: 2 cannot be lowered.",
    zh="某一类几乎必然出现时，上界在九位小数内取到，可见系数 2 不能再小。",
    tolerance=1e-9,
)
def nearly_certain() -> Case:
    p = [1 - 2**-20, 2**-20]
    return Case(disagreement(p), p=p, tight=True)


@twice.figure(
    en="Two classes. The neighbour's error lies between the Bayes error and twice that.",
    zh="两类的情形。最近邻的错误率介于贝叶斯错误率和它的两倍之间。",
)
def between_the_bounds(canvas: Canvas) -> None:
    bayes = np.linspace(0, 0.5, 26)
    canvas.axes.plot(bayes, 2 * bayes, "--", label=canvas.say("twice Bayes", "贝叶斯错误率的两倍"))
    canvas.axes.plot(bayes, disagreement([1 - bayes, bayes]), label=canvas.say("nearest neighbour", "最近邻"))
    canvas.axes.plot(bayes, bayes, ":", label=canvas.say("Bayes", "贝叶斯错误率"))
    canvas.axes.set(xlabel="1 − p*", ylabel=canvas.say("error", "错误率"))
    canvas.axes.legend()
