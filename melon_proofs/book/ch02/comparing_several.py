"""Comparing several learners on several data sets by their ranks: the Friedman and Nemenyi tests."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np

from melon_proofs.book.ch02.significance import friedman_statistic, range_quantile, variance_ratio
from melon_proofs.claims import Canvas, Case, Claim, Draws, Source, erratum, printed, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_permutations, all_vectors

SIZES = [r"k, N \in \mathbb{N}^+", r"k \ge 2"]
MEAN_RANK = r"\frac{1}{N} \sum_{n=1}^{N} R_n"


def mean_ranks(k: int, N: int) -> Any:
    """The first algorithm's mean rank in each of the equally likely tables, as Fractions."""
    ranks = all_permutations(k)[:, 0] + 1
    return ranks[all_vectors(N, range(len(ranks)))].sum(axis=1).astype(object) * Fraction(1, N)


def table_2_5() -> Any:
    rows = (("1", "2", "3"), ("1", "2.5", "2.5"), ("1", "2", "3"), ("1", "2", "3"))
    return np.array([[Fraction(rank) for rank in row] for row in rows])


spread = Claim(
    "ch02.friedman-rank-variance",
    en="The mean and variance of a mean rank",
    zh="平均序值的均值与方差",
    question=(
        "$k$ algorithms are ranked on each of $N$ data sets. If they are equally good, every ranking is equally "
        "likely. How far does an algorithm's mean rank then stray by chance?",
        "在 $N$ 个数据集上分别给 $k$ 个算法排序。若它们一样好，每种排序就是等可能的。"
        "这时一个算法的平均序值会因偶然而偏离多远？",
    ),
    says=(
        "On data set $n$ its rank $R_n$ is equally likely to be 1, 2, up to $k$, if there are no ties.",
        "没有并列时，它在第 $n$ 个数据集上的序值 $R_n$ 等可能地取 1 到 $k$。",
    ),
    source=Source(section="2.4.4"),
    keywords=[("Friedman test", "Friedman 检验"), ("mean rank", "平均序值"), ("variance", "方差")],
    given=[*SIZES, r"R_n \overset{iid}{\sim} \mathrm{Uniform}\{1, \dots, k\}"],
    chain=[
        rf"\mathbb{{E}}\left[{MEAN_RANK}\right]",
        step(r"= \frac{1}{k} \sum_{j=1}^{k} j", en="All $N$ ranks have this mean.", zh="$N$ 个序值的期望都是它。"),
        step(r"= \frac{k+1}{2}", en="The sum is $k(k+1)/2$.", zh="求和得 $k(k+1)/2$。"),
    ],
    numbers={"k": 3, "N": 4},
)
variance = spread.formula(
    en="Its variance falls with the number of data sets.",
    zh="数据集越多，它的方差越小。",
    chain=[
        rf"\mathrm{{Var}}\left({MEAN_RANK}\right)",
        step(
            r"= \frac{1}{N^2} \sum_{n=1}^{N} \frac{1}{k} \sum_{j=1}^{k} \left(j - \frac{k+1}{2}\right)^2",
            en="The rankings are independent, so the $N$ variances add. The factor $1/N$ comes out squared.",
            zh="各次排序相互独立，所以 $N$ 个方差可以相加；因子 $1/N$ 提出来要平方。",
        ),
        step(
            r"= \frac{1}{N} \left(\frac{(k+1)(2k+1)}{6} - \frac{(k+1)^2}{4}\right)",
            en="A variance is the mean square less the square of the mean.",
            zh="方差等于平方的均值减去均值的平方。",
        ),
        step(r"= \frac{k^2 - 1}{12 N}", en="Take out $k + 1$.", zh="提出 $k + 1$ 后化简。"),
    ],
    slips=[
        slip(
            r"\frac{k^2 - 1}{12}",
            en="That is the variance of one rank. For 3 algorithms and 4 data sets it gives 2/3 in the place of 1/6.",
            zh="这是单个序值的方差。对 3 个算法、4 个数据集，它给出 2/3，而正确值是 1/6。",
            erratum=erratum(
                "reprint", at=("Section 2.4.4", "2.4.4 节"), printed="$(k^2-1)/12$", correct="$(k^2-1)/(12N)$"
            ),
        )
    ],
    numbers={"k": 3, "N": 4},
)
spread.concludes(variance)


@spread.by_enumeration(en="List every table of rankings.", zh="列出所有排序表。", value="mean")
@variance.by_enumeration(en="List every table of rankings.", zh="列出所有排序表。", value="variance")
def every_table() -> Iterator[Case]:
    for k, N in ((2, 1), (2, 5), (3, 2), (3, 4), (4, 2), (5, 1)):
        ranks = mean_ranks(k, N)
        yield Case(mean=ranks.mean(), variance=ranks.var(), k=k, N=N, visited=len(ranks))


friedman = Claim(
    "ch02.friedman",
    en="The Friedman test",
    zh="Friedman 检验",
    question=(
        "$k$ algorithms have the mean ranks $r_i$ over $N$ data sets. Are these too far apart for the algorithms to "
        "be equally good?",
        "$k$ 个算法在 $N$ 个数据集上的平均序值为 $r_i$。它们的差距是否大到足以否定“各算法一样好”？",
    ),
    says=(
        r"The statistic $\tau_{\chi^2}$ adds up their squared deviations, each divided by its variance. The factor "
        "$(k-1)/k$ allows for their fixed sum.",
        r"统计量 $\tau_{\chi^2}$ 把各偏差的平方除以其方差后相加。因为序值之和是固定的，还要乘以 $(k-1)/k$。",
    ),
    source=Source(section="2.4.4"),
    keywords=[("Friedman test", "Friedman 检验"), ("mean rank", "平均序值"), ("F distribution", "F 分布")],
    given=[*SIZES, r"\sum_{i=1}^{k} r_i = \frac{k(k+1)}{2}"],
    where=[
        r"\tau_{\chi^2} = \frac{k-1}{k} \cdot \frac{12 N}{k^2 - 1} \sum_{i=1}^{k} \left(r_i - \frac{k+1}{2}\right)^2"
    ],
    chain=[
        r"\tau_{\chi^2}",
        step(
            r"= \frac{12 N}{k (k+1)} \left(\sum_{i=1}^{k} r_i^2 - (k+1) \sum_{i=1}^{k} r_i "
            r"+ \frac{k (k+1)^2}{4}\right)",
            en="Cancel $k - 1$, and multiply out the square.",
            zh="约去 $k - 1$，并展开平方。",
        ),
        step(
            r"= \frac{12 N}{k (k+1)} \left(\sum_{i=1}^{k} r_i^2 - \frac{k (k+1)^2}{4}\right) \tag{2.34}",
            en="The ranks add up to $k(k+1)/2$.",
            zh="序值之和为 $k(k+1)/2$。",
        ),
    ],
    numbers={"r": [1, Fraction(17, 8), Fraction(23, 8)], "N": 4, "k": 3},
)
friedman.concludes(friedman)
ratio = friedman.formula(
    en=r"The sharper statistic $\tau_F$ is that of an analysis of variance. With $\tau$ for $\tau_{\chi^2}$, the ranks "
    "scatter by $B$ between the algorithms, and without ties by $T$ in all. It is compared with the $F$ distribution "
    "with $k - 1$ and $(k-1)(N-1)$ degrees of freedom.",
    zh=r"更灵敏的 $\tau_F$ 就是方差分析的统计量。把 $\tau_{\chi^2}$ 简记为 $\tau$，序值在算法之间的离差平方和为 $B$，"
    "没有并列时总的离差平方和为 $T$。它要与自由度为 $k - 1$ 和 $(k-1)(N-1)$ 的 $F$ 分布比较。",
    inherit=False,
    given=[*SIZES, r"N \ge 2", r"0 \le \tau < N (k-1)"],
    where=[
        r"B = \frac{k (k+1)}{12} \tau",
        r"T = \frac{N k (k^2 - 1)}{12}",
        r"\tau_F = \frac{B / (k-1)}{(T - B) / ((k-1)(N-1))}",
    ],
    chain=[
        r"\tau_F",
        step(r"= \frac{(N-1) \tau}{N (k-1) - \tau} \tag{2.35}", en="Cancel $k(k+1)/12$.", zh="约去 $k(k+1)/12$。"),
    ],
    numbers={"tau": Fraction(57, 8), "N": 4, "k": 3},
)


@friedman.by_enumeration(en="Analyse random tables of ranks.", zh="对随机的序值表作方差分析。", value="tau")
@ratio.by_enumeration(en="Analyse the same kind of tables.", zh="对同类的表作方差分析。", value="ratio")
def random_tables(rng: np.random.Generator) -> Iterator[Case]:
    for k, N in ((2, 3), (3, 4), (3, 5), (4, 3), (5, 7), (6, 4)):
        rows = [np.arange(k), np.roll(np.arange(k), 1), *(rng.permutation(k) for _ in range(N - 2))]
        ranks = np.array(rows).astype(object) + Fraction(1)
        yield Case(tau=friedman_statistic(ranks), ratio=variance_ratio(ranks), r=ranks.mean(axis=0), N=N, k=k)


example = friedman.fact(
    en=r"Table 2.5 has these mean ranks and this $\tau_{\chi^2}$. Its $\tau_F$ is 171/7, printed as 24.429.",
    zh=r"表 2.5 的平均序值和 $\tau_{\chi^2}$ 如下。其 $\tau_F$ 为 171/7，书中写作 24.429。",
    expected={"ranks": (1, Fraction("2.125"), Fraction("2.875")), "chi": Fraction("7.125"), "F": Fraction(171, 7)},
    slips=[
        slip(
            {"chi": Fraction("7.6")},
            en="SciPy's result is expected to match.",
            zh="以为结果会与 SciPy 的一致。",
            erratum=erratum(
                "caveat",
                at="2.34",
                printed=("The book's formula ignores ties, and gives 7.125.", "书中的公式不考虑并列，结果为 7.125。"),
                correct=("SciPy corrects for the tie, and gives 7.6.", "SciPy 对并列作了修正，结果为 7.6。"),
            ),
        )
    ],
)


@example.by_enumeration(
    en="Analyse the table exactly, with the total scatter of a table without ties.",
    zh="对该表作精确计算，总离差平方和按没有并列的情形计。",
)
def the_books_table() -> dict[str, Any]:
    ranks = table_2_5()
    chi, most = friedman_statistic(ranks), friedman_statistic(np.tile(ranks[0], (len(ranks), 1)))
    return {"ranks": ranks.mean(axis=0), "chi": chi, "F": (len(ranks) - 1) * chi / (most - chi)}


f_values = friedman.fact(
    en="For 4 data sets and 2 to 10 algorithms, these are the critical values at the level 0.05. The example's 24.429 "
    "is far above 5.143, so its three algorithms are not all alike.",
    zh="对 4 个数据集、2 至 10 个算法，显著度为 0.05 的临界值如下。例中的 24.429 远大于 5.143，"
    "所以三个算法并非一样好。",
    expected=printed("10.128", "5.143", "3.863", "3.259", "2.901", "2.661", "2.488", "2.355", "2.250"),
)


@f_values.by_running(en="Invert the $F$ distribution with SciPy.", zh="用 SciPy 求 $F$ 分布的分位数。")
def f_quantiles() -> list[float]:
    from scipy.special import fdtri

    return [fdtri(k - 1, (k - 1) * 3, 0.95) for k in range(2, 11)]


@friedman.table(en="The ranks of table 2.5", zh="表 2.5 的序值", columns=[("data set", "数据集"), "A", "B", "C"])
def the_ranks() -> Iterator[tuple[object, ...]]:
    return ((place, *(f"{float(rank):g}" for rank in row)) for place, row in enumerate(table_2_5(), 1))


def q_value(k: int, level: float) -> float:
    return range_quantile(k, 1 - level) / float(np.sqrt(2))


def rank_gap_variance(k: int) -> Any:
    """Of the difference between two algorithms' ranks on one data set."""
    rankings = all_permutations(k).astype(object)
    return ((rankings[:, 0] - rankings[:, 1]) * Fraction(1)).var()


def critical_difference(k: int, N: int) -> float:
    return q_value(k, 0.05) * float(np.sqrt(float(rank_gap_variance(k) / N)))


nemenyi = Claim(
    "ch02.nemenyi",
    en="Nemenyi's critical difference",
    zh="Nemenyi 检验的临界值域",
    question=(
        "The Friedman test says that $k$ algorithms are not all alike on $N$ data sets. How far apart must two mean "
        "ranks be for that pair to differ?",
        "Friedman 检验表明 $k$ 个算法在 $N$ 个数据集上并非一样好。两个平均序值要相差多少，才能说这两个算法有显著差别？",
    ),
    says=(
        "By $q$ standard deviations of their difference. On one data set, two algorithms get any two different ranks "
        "$i$ and $j$ with equal chance.",
        "要相差 $q$ 个标准差（指二者之差的标准差）。在一个数据集上，两个算法等可能地取任意两个不同的序值 $i$ 和 $j$。",
    ),
    source=Source(section="2.4.4"),
    keywords=[
        ("Nemenyi test", "Nemenyi 后续检验"),
        ("critical difference", "临界值域"),
        "CD",
        ("post-hoc test", "后续检验"),
    ],
    given=[*SIZES, "q > 0"],
    where=[r"\mathrm{CD} = q \sqrt{\frac{1}{N} \cdot \frac{1}{k (k-1)} \sum_{i=1}^{k} \sum_{j=1}^{k} (i - j)^2}"],
    chain=[
        r"\mathrm{CD}",
        step(
            r"= q \sqrt{\frac{k (k+1)}{6 N}} \tag{2.36}",
            en="The double sum is $k^2 (k^2 - 1)/6$.",
            zh="二重求和等于 $k^2 (k^2 - 1)/6$。",
        ),
    ],
    slips=[
        slip(
            r"q \sqrt{\frac{k^2 - 1}{6 N}}",
            en="The two ranks are taken to be independent. They can never be equal.",
            zh="把两个序值当成了相互独立的，其实它们不可能相等。",
        )
    ],
    numbers={"q": Fraction("2.344"), "k": 3, "N": 4},
)
nemenyi.concludes(nemenyi)


@nemenyi.by_running(
    en="List the rankings, and measure the spread.", zh="列出所有排序，求出差的标准差。", k=[2, 3, 5], N=[1, 4]
)
def measured_spread(k: int, N: int) -> Case:
    return Case(critical_difference(k, N), q=q_value(k, 0.05))


def q_row(text: str) -> Any:
    return printed(*text.split())


q_values = nemenyi.fact(
    en=r"$q$ is a quantile of the range of $k$ standard normal numbers, divided by $\sqrt{2}$. These are its values "
    "for 2 to 10 algorithms. Two of the 18 in table 2.7 are off in the last digit.",
    zh=r"$q$ 是 $k$ 个标准正态变量的极差的分位数除以 $\sqrt{2}$。2 至 10 个算法对应的值如下。"
    "表 2.7 的 18 个数中有两个末位有出入。",
    expected={
        "α = 0.05": q_row("1.960 2.344 2.569 2.728 2.850 2.94832 3.031 3.102 3.164"),
        "α = 0.1": q_row("1.645 2.052 2.291 2.45952 2.589 2.693 2.780 2.855 2.920"),
    },
    slips=[
        slip(
            {"α = 0.05": q_row("1.960 2.344 2.569 2.728 2.850 2.949 3.031 3.102 3.164")},
            en="The entry for 7 algorithms is one too high.",
            zh="7 个算法对应的值末位大了 1。",
            erratum=erratum(
                "rounding",
                at=("Table 2.7", "表 2.7"),
                printed=(
                    "Table 2.7 has 2.949 for 7 algorithms at 0.05.",
                    "表 2.7 中显著度 0.05、7 个算法的值为 2.949。",
                ),
                correct="2.948",
            ),
        ),
        slip(
            {"α = 0.1": q_row("1.645 2.052 2.291 2.459 2.589 2.693 2.780 2.855 2.920")},
            en="The entry for 5 algorithms is one too low.",
            zh="5 个算法对应的值末位小了 1。",
            erratum=erratum(
                "rounding",
                at=("Table 2.7", "表 2.7"),
                printed=("Table 2.7 has 2.459 for 5 algorithms at 0.1.", "表 2.7 中显著度 0.1、5 个算法的值为 2.459。"),
                correct="2.460",
            ),
        ),
    ],
)


@q_values.by_running(en="Integrate the distribution of the range.", zh="对极差的分布作数值积分。")
def range_quantiles() -> dict[str, list[float]]:
    return {f"α = {level}": [q_value(k, level) for k in range(2, 11)] for level in (0.05, 0.1)}


false_alarms = nemenyi.fact(
    en="If the mean ranks are normal and the algorithms alike, some pair is called different 5% of the time.",
    zh="若平均序值服从正态分布且各算法一样好，则有 5% 的概率会把某一对判为有差别。",
    expected=Fraction(1, 20),
)


@false_alarms.by_simulation(en="Draw $k$ normal numbers.", zh="随机生成 $k$ 个正态变量。", k=sweep([2, 3, 7], most=30))
def drawn_ranges(k: int, rng: np.random.Generator) -> Draws:
    return Draws(np.ptp(rng.normal(size=(k, 50_000)), axis=0) / np.sqrt(2) > q_value(k, 0.05))


pairs = nemenyi.fact(
    en="For table 2.5 the critical difference is 1.657, so only A and C differ.",
    zh="对表 2.5，临界值域为 1.657，所以只有 A 与 C 有显著差别。",
    expected={"CD": printed("1.657"), "different": ("AC",)},
)


@pairs.by_running(en="Compare each pair of mean ranks.", zh="逐对比较平均序值。")
def pairs_that_differ() -> dict[str, Any]:
    ranks, least = dict(zip("ABC", table_2_5().mean(axis=0), strict=True)), critical_difference(3, 4)
    return {"CD": least, "different": [a + b for a, b in combinations(ranks, 2) if abs(ranks[a] - ranks[b]) > least]}


@nemenyi.figure(
    en="Each bar is one critical difference long. Two algorithms differ if their bars do not overlap.",
    zh="每条横线的长度都是一个临界值域。两条横线没有交叠时，两个算法才有显著差别。",
)
def the_bars(canvas: Canvas) -> None:
    ranks = table_2_5().mean(axis=0).astype(float)
    canvas.axes.errorbar(ranks, [2, 1, 0], xerr=critical_difference(3, 4) / 2, fmt="o", capsize=4)
    canvas.axes.set(yticks=[2, 1, 0], yticklabels=list("ABC"), ylim=(-0.5, 2.5))
    canvas.axes.set_xlabel(canvas.say("mean rank", "平均序值"))
    canvas.figure.set_figheight(2.2)
