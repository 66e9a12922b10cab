"""Laplace's correction, in naive Bayes and in AODE."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.book.ch04.melons import ATTRIBUTES, RIPE, UNRIPE, VALUES, having, value_words
from melon_proofs.book.ch07.estimates import LABELS, melons, new_melon, of_class, priors, score, shares, value_shares
from melon_proofs.book.ch07.models import simplex_mean
from melon_proofs.book.ch07.naive import BELL, MULTIPLY, ROUND, score_latex
from melon_proofs.book.datasets import Row
from melon_proofs.claims import Case, Claim, Source, erratum, printed, slip, step
from melon_proofs.numeric.arrays.enumeration import all_compositions

GREEN, CRISP, MUFFLED, HOLLOW = "青绿", "清脆", "浊响", "凹陷"
ADD_UP: dict[str, Any] = {
    "en": "Add one imagined melon for each cell, count, and add up the shares.",
    "zh": "每格添加一个假想的瓜，计数，再把各比例相加。",
}

laplace = Claim(
    "ch07.laplace",
    en="Laplace's correction",
    zh="拉普拉斯修正",
    question=(
        "No ripe melon in the data sounds crisp. So naive Bayes gives any crisp melon the score 0 for ripe, whatever "
        "else is true of it. How is that mended?",
        "数据中没有敲声清脆的好瓜。于是只要敲声清脆，不论其他属性如何，朴素贝叶斯给好瓜的得分都是 0。怎样补救？",
    ),
    says=(
        "Add 1 to each of the $N$ counts $n_k$, and $N$ to their total $m$. For the prior, these are the counts of the "
        "classes. For an attribute, they are the counts of its values within one class. The estimates still add up to "
        "1.",
        "把 $N$ 个计数 $n_k$ 各加 1，总数 $m$ 加 $N$。估计先验概率时，它们是各类的样本数；估计条件概率时，"
        "它们是某一类中该属性各取值的样本数。修正后的估计之和仍为 1。",
    ),
    source=Source(section="7.3", equations="7.19, 7.20", exercise="7.3"),
    given=[r"n_k \in \mathbb{N}"],
    where=[r"m = \sum_{k=1}^{N} n_k"],
    chain=[
        r"\sum_{k=1}^{N} \frac{n_k + 1}{m + N}",
        step(
            r"= \frac{m + N}{m + N}",
            en="The counts add up to $m$, and the ones to $N$.",
            zh="各计数之和为 $m$，加上的 1 共有 $N$ 个。",
        ),
        step("= 1", en="Cancel.", zh="约分。"),
    ],
    slips=[slip(r"\sum_{k=1}^{N} \frac{n_k + 1}{m + 1} = 1", en="Only 1 is added to the total.", zh="分母只加了 1。")],
    numbers={"n": [6, 2, 0]},
)


def smoothed_total(rows: list[Row], attribute: str) -> Case:
    return Case(
        sum(value_shares(rows, attribute, smooth=True).values()),
        n=[len(having(rows, attribute, value)) for value in VALUES[attribute]],
    )


@laplace.by_enumeration(**ADD_UP)
def totals_of_the_tables() -> Iterator[Case]:
    yield Case(sum(priors(smooth=True).values()), n=[len(of_class(label)) for label in LABELS])
    yield from (smoothed_total(of_class(label), attribute) for label, attribute in product(LABELS, ATTRIBUTES))


posterior = laplace.formula(
    en=r"It is the posterior mean, if all distributions on the $N$ values were equally likely before. Say that one "
    r"value was seen $n$ times, and the others $r$ times. Its chance $\theta$ then has a density in proportion to "
    r"$\theta^n (1 - \theta)^{r + N - 2}$. The integral of $\theta^{a-1} (1 - \theta)^{b-1}$ is Euler's $B(a, b)$, so "
    r"the mean is a ratio of two of these.",
    zh=r"若事先认为这 $N$ 个取值上的所有分布同样可能，它就是后验均值。设某个取值出现了 $n$ 次，其余取值共 $r$ 次，"
    r"则其概率 $\theta$ 的后验密度正比于 $\theta^n (1 - \theta)^{r + N - 2}$。$\theta^{a-1} (1 - \theta)^{b-1}$ "
    r"的积分是贝塔函数 $B(a, b)$，所以均值是两个贝塔函数之比。",
    inherit=False,
    given=[r"n, r, N \in \mathbb{N}", r"N \ge 2"],
    where=[r"B(a, b) = \frac{(a - 1)! \, (b - 1)!}{(a + b - 1)!}"],
    chain=[
        r"\frac{B(n + 2, r + N - 1)}{B(n + 1, r + N - 1)}",
        step(
            r"= \frac{(n + 1)!}{n!} \cdot \frac{(n + r + N - 1)!}{(n + r + N)!}",
            en="The factorials of the second argument cancel.",
            zh="第二个参数的阶乘相互约去。",
        ),
        step(
            r"= \frac{n + 1}{n + r + N}",
            en="Each ratio of factorials leaves one factor.",
            zh="每个阶乘之比只剩下一个因子。",
        ),
    ],
    numbers={"n": 0, "r": 8, "N": 3},
)


@posterior.by_running(
    en="Integrate over all distributions, each weighed by the chance that it gives the data.",
    zh="对所有分布作数值积分，每个分布以它产生这些数据的概率为权。",
    N=[2, 3],
)
def integrated(N: int) -> Iterator[Case]:
    for counts in np.vstack([all_compositions(total, N) for total in (0, 3, 8)]):
        yield Case(simplex_mean(counts)[0], n=int(counts[0]), r=int(counts[1:].sum()))


estimates = laplace.fact(
    en="On data set 3.0 the priors become 9/19 = 0.474 and 10/19 = 0.526. Green has 4/11 = 0.364 among the ripe and "
    "4/12 = 0.333 among the unripe. Crisp has 1/11 = 0.091 among the ripe.",
    zh="在西瓜数据集 3.0 上，先验概率变为 9/19 = 0.474 和 10/19 = 0.526。色泽青绿在好瓜中是 4/11 = 0.364，在坏瓜中是 "
    "4/12 = 0.333。敲声清脆在好瓜中是 1/11 = 0.091。",
    expected={
        "=": (Fraction(9, 19), Fraction(10, 19), Fraction(4, 11), Fraction(4, 12), Fraction(1, 11)),
        "≈": printed("0.474", "0.526", "0.364", "0.333", "0.091"),
    },
    slips=[
        slip(
            {"≈": printed("0.474", "0.526", "0.400", "0.364", "0.100")},
            en="The number of classes is added to every total. An attribute needs the number of its own values.",
            zh="所有分母加的都是类别数。对属性而言，应当加它自己的取值个数。",
        )
    ],
)


@estimates.by_enumeration(en="Add the imagined melons to the table, and count.", zh="把假想的瓜加入数据表，再计数。")
def smoothed_shares() -> Case:
    cells = [(RIPE, "color", GREEN), (UNRIPE, "color", GREEN), (RIPE, "sound", CRISP)]
    found = [
        *priors(smooth=True).values(),
        *(value_shares(of_class(c), name, smooth=True)[value] for c, name, value in cells),
    ]
    return Case({"=": found, "≈": found}, visited=len(melons()))


smooth_ripe = laplace.formula(
    en="The test melon's score for ripe, with the correction. The normal densities $g$ stay as they were.",
    zh="修正后，测试样本的好瓜得分如下。正态密度 $g$ 保持不变。",
    inherit=False,
    where=BELL,
    chain=[score_latex(RIPE, (9, 19), (4, 6, 7, 8, 6, 7), [11] * 5 + [10]), step(r"\approx 0.025631", **ROUND)],
)
smooth_unripe = laplace.formula(
    en="Its score for unripe is still far smaller.",
    zh="坏瓜的得分仍然小得多。",
    inherit=False,
    where=BELL,
    chain=[
        score_latex(UNRIPE, (10, 19), (4, 4, 5, 3, 3, 7), [12] * 5 + [11]),
        step(r"\approx 7.72236 \times 10^{-5}", **ROUND),
    ],
)


@smooth_ripe.by_running(**MULTIPLY)
def smoothed_for_ripe() -> Case:
    return Case(score(new_melon(), RIPE, smooth=True))


@smooth_unripe.by_running(**MULTIPLY)
def smoothed_for_unripe() -> Case:
    return Case(score(new_melon(), UNRIPE, smooth=True))


CELLS = r"\sum_{k=1}^{N} \sum_{i=1}^{V} "

aode = Claim(
    "ch07.aode-smoothing",
    en="The smoothed estimates of AODE",
    zh="AODE 的平滑估计",
    question=(
        "AODE lets each attribute in turn be a parent of all the others. So it needs the joint chance of a class and a "
        "value of the parent. What must be added to the total when that is smoothed?",
        "AODE 让每个属性轮流充当其余属性的超父，因此要估计类别与超父取值的联合概率。对它作平滑时，分母该加多少？",
    ),
    says=(
        "There are $N$ classes, and the parent has $V$ values (the book's $N_i$). Of the $m$ samples, $n_{ki}$ have "
        "class $k$ and value $i$. Every cell gains 1, so the total must gain $N V$.",
        "设有 $N$ 个类别，超父有 $V$ 个取值（即书中的 $N_i$）。$m$ 个样本中，类别为 $k$、取值为 $i$ 的有 $n_{ki}$ 个。"
        "每一格都加 1，所以分母必须加 $N V$。",
    ),
    source=Source(section="7.4", equations="7.24, 7.25"),
    given=[r"n_{ki} \in \mathbb{N}"],
    where=["m = " + CELLS + "n_{ki}"],
    chain=[
        CELLS + r"\frac{n_{ki} + 1}{m + N V}",
        step(r"= \frac{m + N V}{m + N V}", en="The table has $N V$ cells.", zh="表中共有 $N V$ 格。"),
        step("= 1", en="Cancel.", zh="约分。"),
    ],
    slips=[
        slip(
            CELLS + r"\frac{n_{ki} + 1}{m + V} = 1",
            en="The number of classes is left out. For sound, the table then adds up to 23/20.",
            zh="漏掉了类别数。对敲声而言，整张表之和就成了 23/20。",
            erratum=erratum(
                "official",
                printed=(
                    "On page 156 of early printings, the denominator of equation 7.24 is $|D| + N_i$, and the example "
                    "gives 0.350.",
                    "早期印次第 156 页，式 7.24 的分母是 $|D| + N_i$，例子的结果是 0.350。",
                ),
                correct=(
                    r"It is $|D| + N \times N_i$, and the example gives 0.304.",
                    r"分母应为 $|D| + N \times N_i$，例子的结果是 0.304。",
                ),
            ),
        )
    ],
    numbers={"n": [[6, 2, 0], [4, 3, 2]]},
)


def joint_shares(parent: str) -> dict[tuple[str, str], Fraction]:
    return shares([(row["ripe"], row[parent]) for row in melons()], list(product(LABELS, VALUES[parent])), smooth=True)


@aode.by_enumeration(**ADD_UP)
def totals_of_joint_tables() -> Iterator[Case]:
    for parent in ATTRIBUTES:
        counts = [[len(having(of_class(label), parent, value)) for value in VALUES[parent]] for label in LABELS]
        yield Case(sum(joint_shares(parent).values()), n=counts)


child = aode.formula(
    en="A child's chances are estimated within one cell. There its $W$ values (the book's $N_j$) have the counts "
    "$n_j$, and the total gains only $W$.",
    zh="其余属性的条件概率在某一格之内估计。该属性有 $W$ 个取值（即书中的 $N_j$），计数为 $n_j$，分母只需加 $W$。",
    inherit=False,
    given=[r"n_j \in \mathbb{N}"],
    chain=[
        r"\sum_{j=1}^{W} \frac{n_j + 1}{W + \sum_{k=1}^{W} n_k}",
        step("= 1", en="The numerators add up to the denominator.", zh="各分子之和正好等于分母。"),
    ],
    numbers={"n": [3, 3, 0]},
)


@child.by_enumeration(**ADD_UP)
def totals_within_cells() -> Iterator[Case]:
    for label, sound, attribute in product(LABELS, VALUES["sound"], ("umbilicus", "surface")):
        yield smoothed_total(having(of_class(label), "sound", sound), attribute)


example = aode.fact(
    en="Ripe and muffled has the estimate 7/23 = 0.304. Given both, hollow has 4/9 = 0.444.",
    zh="“好瓜且敲声浊响”的估计是 7/23 = 0.304。在此条件下，脐部凹陷的估计是 4/9 = 0.444。",
    expected={"=": (Fraction(7, 23), Fraction(4, 9)), "≈": printed("0.304", "0.444")},
    slips=[slip({"≈": printed("0.350", "0.444")}, en="The 7 is divided by 17 + 3.", zh="把 7 除以了 17 + 3。")],
)


@example.by_enumeration(en="Add the imagined melons to the table, and count.", zh="把假想的瓜加入数据表，再计数。")
def ripe_and_muffled() -> Case:
    within = having(of_class(RIPE), "sound", MUFFLED)
    found = joint_shares("sound")[RIPE, MUFFLED], value_shares(within, "umbilicus", smooth=True)[HOLLOW]
    return Case({"=": found, "≈": found}, visited=len(melons()))


@aode.table(
    en="The smoothed joint table of sound and class",
    zh="敲声与类别的平滑联合概率表",
    columns=[("sound", "敲声"), ("ripe", "好瓜"), ("unripe", "坏瓜")],
)
def sound_and_class() -> Iterator[tuple[object, ...]]:
    table = joint_shares("sound")
    return ((value_words("sound", value), *(table[label, value] for label in LABELS)) for value in VALUES["sound"])
