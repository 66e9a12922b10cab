"""Laplace's correction in naive Bayes."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.book.ch04.melons import ATTRIBUTES, RIPE, UNRIPE, VALUES, having
from melon_proofs.book.ch07.estimates import LABELS, melons, new_melon, of_class, priors, score, value_shares
from melon_proofs.book.ch07.models import simplex_mean
from melon_proofs.book.ch07.naive import BELL, MULTIPLY, ROUND, score_latex
from melon_proofs.book.datasets import Row
from melon_proofs.claims import Case, Claim, Source, Words, definition, slip, step
from melon_proofs.numeric.arrays.enumeration import all_compositions

GREEN, CRISP = "青绿", "清脆"
ADD_UP: dict[str, Any] = {
    "en": "Add one imagined melon for each cell, count, and add up the shares.",
    "zh": "每格添加一个假想的瓜，计数，再把各比例相加。",
}

laplace = Claim(
    "ch07.laplace",
    en="Laplace's correction is a posterior mean",
    zh="拉普拉斯修正就是后验均值",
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
    source=Source(section="7.3", exercise="7.3"),
    keywords=[
        ("Laplace correction", "拉普拉斯修正"),
        ("smoothing", "平滑"),
        ("Dirichlet distribution", "狄利克雷分布"),
        ("conjugate prior", "共轭先验"),
        ("naive Bayes", "朴素贝叶斯"),
    ],
    opening=[
        definition(
            r"\hat P(c) = \frac{|D_c| + 1}{|D| + N} \tag{7.19}",
            en="Pretend to have seen each of the $N$ classes once more.",
            zh="假想 $N$ 个类别各多出现了一次。",
        ),
        definition(
            r"\hat P(x_i \mid c) = \frac{|D_{c, x_i}| + 1}{|D_c| + N_i} \tag{7.20}",
            en="And, within a class, each of the $N_i$ values of attribute $i$.",
            zh="在每一类中，假想属性 $i$ 的 $N_i$ 个取值也各多出现了一次。",
        ),
    ],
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


laplace.formula(
    en=r"Why 1? Treat the chances $\theta_k$ as unknown, with a Dirichlet prior, whose density is in proportion to "
    r"$\prod_k \theta_k^{\alpha_k - 1}$. By Bayes' theorem the posterior is in proportion to the likelihood times "
    "that.",
    zh=r"为什么加 1？把各概率 $\theta_k$ 看作未知量，取狄利克雷先验，其密度正比于 $\prod_k \theta_k^{\alpha_k - 1}$。"
    "由贝叶斯定理，后验正比于似然与先验之积。",
    inherit=False,
    given=[r"\theta_k > 0"],
    chain=[
        r"\prod_{k=1}^{N} \theta_k^{n_k} \cdot \prod_{k=1}^{N} \theta_k^{\alpha_k - 1}",
        step(
            r"= \prod_{k=1}^{N} \theta_k^{\alpha_k + n_k - 1}",
            en=r"The powers add. So the posterior is again Dirichlet, with $\alpha_k + n_k$ in the place of "
            r"$\alpha_k$: the prior is conjugate, and acts as $\alpha_k$ imagined samples.",
            zh=r"指数相加。可见后验仍是狄利克雷分布，只是参数变成 $\alpha_k + n_k$。这样的先验称为共轭先验，"
            r"其作用相当于 $\alpha_k$ 个假想的样本。",
        ),
    ],
)
posterior = laplace.formula(
    en=r"With every $\alpha_k = 1$, all distributions are equally likely before, and the posterior mean is the "
    "correction. Say that one "
    r"value was seen $n$ times, and the others $r$ times. Its chance $\theta$ then has a density in proportion to "
    r"$\theta^n (1 - \theta)^{r + N - 2}$. The integral of $\theta^{a-1} (1 - \theta)^{b-1}$ is Euler's $B(a, b)$, so "
    r"the mean is a ratio of two of these.",
    zh=r"取各 $\alpha_k = 1$，即事先认为所有分布同样可能，则后验均值就是拉普拉斯修正。设某个取值出现了 $n$ 次，"
    "其余取值共 $r$ 次，"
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
laplace.concludes(posterior)


@posterior.by_running(
    en="Integrate over all distributions, each weighed by the chance that it gives the data.",
    zh="对所有分布作数值积分，每个分布以它产生这些数据的概率为权。",
    N=[2, 3],
)
def integrated(N: int) -> Iterator[Case]:
    for counts in np.vstack([all_compositions(total, N) for total in (0, 3, 8)]):
        yield Case(simplex_mean(counts)[0], n=int(counts[0]), r=int(counts[1:].sum()))


def add_estimate(
    claim: Claim, text: Words, counts: tuple[int, int, str], value: str, count: Callable[[], Fraction], **more: Any
) -> None:
    """One smoothed estimate, from how often the value was seen, among how many, and the number of cells."""
    seen, among, cells = counts
    share = rf"\frac{{{seen} + 1}}{{{among} + {cells}}}"
    rounded = step(rf"\approx {value}", en="Divide.", zh="化为小数。")
    statement = claim.formula(en=text.en, zh=text.zh, inherit=False, chain=[share, rounded], **more)

    @statement.by_enumeration(
        en="Add the imagined melons to the table, and count.", zh="把假想的瓜加入数据表，再计数。"
    )
    def counted_in_the_table() -> Case:
        return Case(count(), visited=len(melons()))


def within(label: str, attribute: str, value: str) -> Callable[[], Fraction]:
    return lambda: value_shares(of_class(label), attribute, smooth=True)[value]


add_estimate(
    laplace,
    Words("On data set 3.0, the prior of ripe becomes 9/19.", "在西瓜数据集 3.0 上，好瓜的先验概率变为 9/19。"),
    (8, 17, "2"),
    "0.474",
    lambda: priors(smooth=True)[RIPE],
)
add_estimate(
    laplace,
    Words("That of unripe becomes 10/19.", "坏瓜的先验概率变为 10/19。"),
    (9, 17, "2"),
    "0.526",
    lambda: priors(smooth=True)[UNRIPE],
)
add_estimate(
    laplace,
    Words("Color has three values. Among the ripe, green gets 4/11.", "色泽有三个取值。好瓜中色泽青绿的概率是 4/11。"),
    (3, 8, "3"),
    "0.364",
    within(RIPE, "color", GREEN),
    slips=[
        slip(
            r"\frac{3 + 1}{8 + 2}",
            en="The number of classes is added to the total. An attribute needs the number of its own values.",
            zh="分母加的是类别数。对属性而言，应当加它自己的取值个数。",
        )
    ],
)
add_estimate(
    laplace,
    Words("Among the unripe, it gets 4/12.", "坏瓜中则是 4/12。"),
    (3, 9, "3"),
    "0.333",
    within(UNRIPE, "color", GREEN),
)
add_estimate(
    laplace,
    Words("Among the ripe, crisp gets 1/11, and no longer 0.", "好瓜中敲声清脆的概率是 1/11，不再是 0。"),
    (0, 8, "3"),
    "0.091",
    within(RIPE, "sound", CRISP),
)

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
