"""Comparing two learners: the t-test, the 5×2 cross-validated t-test, and McNemar's test."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.book.ch02.significance import five_by_two_statistic, t_statistic, yates_statistic
from melon_proofs.claims import Canvas, Case, Claim, Draws, Source, erratum, printed, slip, step, sweep

RUNS = (2, 5, 10, 20, 30)
LEVELS = (0.05, 0.1)


def t_critical(freedom: Any, level: float) -> Any:
    from scipy.special import stdtrit

    return stdtrit(freedom, 1 - level / 2)


t_test = Claim(
    "ch02.t-test",
    en="The t-test for error rates",
    zh="错误率的 t 检验",
    question=(
        r"Repeated runs give $k$ error rates $x_i$. Could their true mean be $\epsilon_0$? And to compare two learners "
        "on the same folds, could the true mean of their differences be 0?",
        r"多次运行得到 $k$ 个错误率 $x_i$，它们的真实均值会是 $\epsilon_0$ 吗？"
        "在相同的各折上比较两个学习器时，二者之差的真实均值会是 0 吗？",
    ),
    says=(
        r"Measure the gap between their mean $\mu$ and $\epsilon_0$ in standard errors. The paired test is the same, "
        r"with differences for the $x_i$ and with $\epsilon_0 = 0$.",
        r"以标准误为单位，度量其平均值 $\mu$ 与 $\epsilon_0$ 的差距。成对 t 检验与此相同，只是 $x_i$ 取两者之差，"
        r"且 $\epsilon_0 = 0$。",
    ),
    source=Source(section="2.4.1"),
    keywords=[
        ("t-test", "t 检验"),
        ("paired t-test", "成对 t 检验"),
        ("hypothesis test", "假设检验"),
        ("degrees of freedom", "自由度"),
    ],
    given=[r"k \in \mathbb{N}", r"k \ge 2", r"\sum_{i=1}^{k} (x_i - \mu)^2 > 0"],
    where=[
        r"\mu = \frac{1}{k} \sum_{j=1}^{k} x_j",
        r"s = \sqrt{\frac{1}{k-1} \sum_{i=1}^{k} (x_i - \mu)^2}",
        r"\tau_t = \frac{\mu - \epsilon_0}{s / \sqrt{k}}",
    ],
    chain=[
        r"\tau_t",
        step(
            r"= \frac{\sqrt{k} (\mu - \epsilon_0)}{s}",
            en="A mean of $k$ numbers has $1/k$ of the variance of one.",
            zh="$k$ 个数的平均值，其方差是单个数的 $1/k$。",
        ),
    ],
    slips=[
        slip(
            r"\frac{\mu - \epsilon_0}{s}",
            en="The spread of one run is used for that of the mean.",
            zh="把单次结果的标准差当成了平均值的标准差。",
        )
    ],
    numbers={"x": [Fraction(1, 10), Fraction(2, 10), Fraction(3, 10)], "epsilon_0": Fraction(1, 10)},
)


@t_test.by_running(
    en="Take the statistic of random error rates.", zh="对随机的错误率计算该统计量。", recomputes=True, k=[2, 3, 10]
)
def random_rates(k: int, rng: np.random.Generator) -> Case:
    rates = rng.uniform(0.1, 0.5, k)
    return Case(t_statistic(rates, 0.25), x=rates, epsilon_0=0.25)


table = t_test.fact(
    en=r"If the $x_i$ are independent and normal with the mean $\epsilon_0$, the statistic has the $t$ distribution "
    "with $k - 1$ degrees of freedom. These are its two-sided critical values for $k$ = 2, 5, 10, 20 and 30, as "
    "printed in table 2.3.",
    zh=r"若各 $x_i$ 独立且服从均值为 $\epsilon_0$ 的正态分布，则该统计量服从自由度为 $k - 1$ 的 $t$ 分布。"
    "$k$ = 2、5、10、20、30 时的双边临界值如下，与表 2.3 一致。",
    expected={
        "α = 0.05": printed("12.706", "2.776", "2.262", "2.093", "2.045"),
        "α = 0.1": printed("6.314", "2.132", "1.833", "1.729", "1.699"),
    },
    slips=[
        slip(
            {"α = 0.05": printed("4.303", "2.571", "2.228", "2.086", "2.042")},
            en="$k$ degrees of freedom are used. One is spent on the mean.",
            zh="自由度用了 $k$。估计均值已经用掉了一个。",
        )
    ],
)


@table.by_running(en="Invert the $t$ distribution with SciPy.", zh="用 SciPy 求 $t$ 分布的分位数。")
def critical_values() -> dict[str, Any]:
    return {f"α = {level}": t_critical(np.array(RUNS) - 1, level) for level in LEVELS}


rejections = t_test.fact(
    en="What is tested of that distribution: on normal error rates, the test rejects a true hypothesis 5% and 10% of "
    "the time at those values.",
    zh="对这个分布所作的检验是：错误率服从正态分布时，按上述临界值，真假设被拒绝的比例分别为 5% 和 10%。",
    expected=(Fraction(1, 20), Fraction(1, 10)),
)
t_test.concludes(rejections)


@rejections.by_simulation(en="Draw error rates, and test them.", zh="随机生成错误率并作检验。", k=sweep(RUNS, most=100))
def false_rejections(k: int, rng: np.random.Generator) -> Draws:
    statistic = t_statistic(rng.normal(0.2, 0.03, (40_000, k)), mean=0.2)
    return Draws(np.abs(statistic)[:, None] > [t_critical(k - 1, level) for level in LEVELS])


five_by_two = Claim(
    "ch02.five-by-two",
    en="The 5×2 cross-validated t-test",
    zh="5×2 交叉验证 t 检验",
    question=(
        "Five repeats of 2-fold cross-validation give five pairs of differences between two learners. The test "
        r"divides the mean of the first pair by $\sqrt{0.2 \sum_i s_i^2}$, and compares that with $t_5$. How often "
        "does it reject when the learners are equally good?",
        "5 次 2 折交叉验证给出两个学习器的 5 对差值。该检验把第一对的平均值除以 "
        r"$\sqrt{0.2 \sum_i s_i^2}$，再与 $t_5$ 分布比较。两个学习器一样好时，它有多大概率拒绝假设？",
    ),
    says=(
        "For a pair $a$, $b$, this is $s_i^2$. If the two are independent with mean 0, it estimates the variance of "
        "one of them. Their mean has only half that variance.",
        "对一对差值 $a$、$b$，$s_i^2$ 如下。若二者独立且均值为 0，它估计的是单个差值的方差，"
        "而二者平均值的方差只有它的一半。",
    ),
    source=Source(section="2.4.2"),
    keywords=[("5×2 cross-validation", "5×2 交叉验证"), ("paired t-test", "成对 t 检验")],
    chain=[
        r"\left(a - \frac{a+b}{2}\right)^2 + \left(b - \frac{a+b}{2}\right)^2",
        step(
            r"= \frac{(a - b)^2}{2}",
            en="Each lies half their gap from the mean.",
            zh="二者到平均值的距离都是差距的一半。",
        ),
    ],
    numbers={"a": 5, "b": 1},
)


@five_by_two.by_running(en="Take the sample variance of random pairs.", zh="对随机的数对求样本方差。", recomputes=True)
def pair_variances(rng: np.random.Generator) -> Iterator[Case]:
    return (Case(pair.var(ddof=1), a=pair[0], b=pair[1]) for pair in rng.normal(size=(10, 2)))


five_critical = five_by_two.fact(
    en="The printed critical values, at the levels 0.05 and 0.1, are those of $t_5$.",
    zh="书中显著度为 0.05 和 0.1 的临界值，正是 $t_5$ 分布的临界值。",
    expected=printed("2.5706", "2.0150"),
)


@five_critical.by_running(en="Invert the $t$ distribution with SciPy.", zh="用 SciPy 求 $t$ 分布的分位数。")
def five_degrees() -> list[float]:
    return [t_critical(5, level) for level in LEVELS]


size = five_by_two.fact(
    en=r"So for independent centred normal differences it is $\sqrt{2}$ times the statistic that follows $t_5$. "
    "Compared with 2.5706 as it stands, it rejects 1.5% of the time; after scaling, 5%.",
    zh=r"因此，当各差值独立且服从零均值正态分布时，服从 $t_5$ 的是该统计量的 $\sqrt{2}$ 倍。"
    "直接与 2.5706 比较，拒绝的比例是 1.5%；放大之后才是 5%。",
    expected=printed("0.015", "0.050"),
    slips=[
        slip(
            printed("0.050", "0.050"),
            en="The test is taken to have its nominal level.",
            zh="以为该检验的实际显著度就是名义值。",
            erratum=erratum(
                "caveat",
                at=("Section 2.4.2", "2.4.2 节"),
                printed=(
                    "With the mean of the first pair on top, the statistic follows $t_5$. We saw that numerator "
                    "described in words only.",
                    "以第一对差值的平均值为分子，统计量服从 $t_5$ 分布。这个分子我们只见到了文字描述。",
                ),
                correct=(
                    r"For independent normal differences it is $\sqrt{2}$ times the statistic that does, so the test "
                    "is conservative. Dietterich's test has one difference on top. That is not independent of the "
                    "denominator, so it follows $t_5$ only roughly.",
                    r"各差值独立且服从正态分布时，服从 $t_5$ 的是该统计量的 $\sqrt{2}$ 倍，所以检验偏保守。"
                    "Dietterich 的检验以单个差值为分子，它与分母并不独立，因而只是近似服从 $t_5$。",
                ),
            ),
        )
    ],
)
five_by_two.concludes(size)


@size.by_simulation(en="Draw the ten differences, and test them.", zh="随机生成 10 个差值并作检验。")
def five_by_two_rejections(rng: np.random.Generator, deep: bool) -> Draws:
    statistic = np.abs(five_by_two_statistic(rng.normal(size=(400_000 if deep else 100_000, 5, 2))))
    return Draws(np.outer(statistic, [1, np.sqrt(2)]) > t_critical(5, 0.05))


@size.by_running(
    en="Integrate the normal tail of the numerator over the distribution of the denominator.",
    zh="把分子的正态尾部概率对分母的分布作数值积分。",
)
def integrated_rejections() -> list[float]:
    from scipy.special import ndtr

    length = np.linspace(0, 10, 1001)  # of a standard normal vector of five entries
    density, bar = length**4 * np.exp(-(length**2) / 2), t_critical(5, 0.05) * length / np.sqrt(5)
    return [float(np.average(2 * ndtr(-bar / spread), weights=density)) for spread in (np.sqrt(0.5), 1)]


mcnemar = Claim(
    "ch02.mcnemar",
    en="McNemar's test",
    zh="McNemar 检验",
    question=(
        "On one test set, only learner A is right on $e_{01}$ samples, and only B on $e_{10}$. Is the difference "
        "more than chance?",
        "在同一个测试集上，有 $e_{01}$ 个样本只有学习器 A 分对，有 $e_{10}$ 个只有 B 分对。这个差别是否超出了偶然？",
    ),
    says=(
        "If the error rates are equal, each of the $n$ disagreements is a fair coin, so $e_{01}$ has the mean $n/2$ "
        "and the variance $n/4$. Shorten its deviation by a half, since it is a whole number, and standardise the "
        r"square. That is approximately $\chi^2$ with one degree of freedom.",
        "若两者错误率相同，$n$ 个分歧样本中的每一个都像抛一枚均匀硬币，所以 $e_{01}$ 的均值为 $n/2$，方差为 $n/4$。"
        r"因为它只取整数，先把偏差减去 1/2，再平方并标准化，结果近似服从自由度为 1 的 $\chi^2$ 分布。",
    ),
    source=Source(section="2.4.3"),
    keywords=[
        ("McNemar's test", "McNemar 检验"),
        ("contingency table", "列联表"),
        ("chi-squared distribution", "卡方分布"),
        ("continuity correction", "连续性修正"),
    ],
    given=[r"e_{01}, e_{10} \in \mathbb{N}", "e_{01} + e_{10} > 0"],
    where=[
        "n = e_{01} + e_{10}",
        r"\tau_{\chi^2} = \frac{\left(\left|e_{01} - \frac{n}{2}\right| - \frac{1}{2}\right)^2}{n / 4}",
    ],
    chain=[
        r"\tau_{\chi^2}",
        step(
            r"= \frac{(|e_{01} - e_{10}| - 1)^2}{e_{01} + e_{10}} \tag{2.33}",
            en="Multiply top and bottom by 4.",
            zh="分子分母同乘 4。",
        ),
    ],
    slips=[
        slip(
            r"\frac{(e_{01} - e_{10} - 1)^2}{e_{01} + e_{10}}",
            en="The absolute value is dropped, so the result depends on which learner is called A.",
            zh="漏掉了绝对值，结果就取决于把哪个学习器叫作 A。",
        )
    ],
    numbers={"e_01": 5, "e_10": 10},
)
mcnemar.concludes(mcnemar)


@mcnemar.by_enumeration(
    en="Take Pearson's statistic of the two counts, with Yates's correction.",
    zh="对这两个计数求带 Yates 修正的 Pearson 统计量。",
)
def pearson_of_counts() -> Iterator[Case]:
    return (Case(yates_statistic(a, b), e_01=a, e_10=b) for a, b in product(range(7), range(1, 7)))


def approximate_p(first: int, second: int) -> float:
    return math.erfc(math.sqrt(yates_statistic(first, second) / 2))


def exact_p(first: int, second: int) -> Fraction:
    """The share of all sequences of coin tosses that are at least as lopsided."""
    n = first + second
    return Fraction(sum(math.comb(n, k) for k in range(n + 1) if abs(2 * k - n) >= abs(first - second)), 2**n)


values = mcnemar.fact(
    en=r"The printed critical values, at the levels 0.05 and 0.1, are those of $\chi^2$. For the counts 5 and 10 the "
    "approximate $p$-value is close to the exact one.",
    zh=r"书中显著度为 0.05 和 0.1 的临界值与 $\chi^2$ 分布一致。计数为 5 和 10 时，近似的 $p$ 值与精确值很接近。",
    expected={"critical": printed("3.8415", "2.7055"), "approximate": printed("0.3017"), "exact": printed("0.3018")},
)


@values.by_running(
    en="Take the quantiles from SciPy, and count coin tosses.", zh="用 SciPy 求分位数，并对抛硬币的结果计数。"
)
def chi_square_values() -> dict[str, Any]:
    from scipy.special import chdtri

    return {"critical": chdtri(1, LEVELS), "approximate": approximate_p(5, 10), "exact": exact_p(5, 10)}


close = mcnemar.fact(
    en="What is tested of the approximation: from 10 disagreements on, if the counts differ, the two $p$-values are "
    "within 0.01.",
    zh="对这个近似所作的检验是：分歧样本不少于 10 个且两个计数不等时，两个 $p$ 值相差不到 0.01。",
    always=lambda approximate, exact: abs(approximate - exact) < 0.01,
)


@close.by_enumeration(en="Try all counts.", zh="尝试所有计数。", n=sweep(range(10, 31), deep=range(10, 101)))
def both_p_values(n: int) -> Iterator[Case]:
    return (Case(e_01=k, approximate=approximate_p(k, n - k), exact=exact_p(k, n - k)) for k in range((n + 1) // 2))


mean_gap = mcnemar.fact(
    en="With 100 disagreements between equally good learners, the mean of $|e_{01} - e_{10}|$ is 7.96.",
    zh="两个同样好的学习器有 100 个分歧样本时，$|e_{01} - e_{10}|$ 的均值是 7.96。",
    expected=printed("7.96"),
    slips=[
        slip(
            1,
            en="The 1 in the statistic is read as the mean. It is a correction for continuity.",
            zh="把统计量中的 1 当成了均值，其实它是连续性修正。",
            erratum=erratum(
                "official",
                at=("Page 41", "第 41 页"),
                printed=(
                    "Page 41 stated a mean for $|e_{01} - e_{10}|$, which notes quote as 1.",
                    "第 41 页曾给出 $|e_{01} - e_{10}|$ 的均值，笔记中引作 1。",
                ),
                correct=("That statement was removed.", "这一说法已被删去。"),
            ),
        )
    ],
)


@mean_gap.by_enumeration(
    en="Average over all sequences of 100 tosses, by their counts.", zh="按计数对 100 次抛掷的所有结果求平均。"
)
def hundred_tosses() -> Case:
    return Case(Fraction(sum(math.comb(100, k) * abs(k - (100 - k)) for k in range(101)), 2**100), visited=101)


@mcnemar.figure(en="The two $p$-values for 15 disagreements", zh="15 个分歧样本时的两种 $p$ 值")
def p_values(canvas: Canvas) -> None:
    axes, counts = canvas.axes, range(8)
    axes.plot(counts, [approximate_p(k, 15 - k) for k in counts], label=canvas.say("approximate", "近似值"))
    axes.plot(counts, [float(exact_p(k, 15 - k)) for k in counts], "o", label=canvas.say("exact", "精确值"))
    axes.axhline(0.05, color="grey", linestyle="--", label="α = 0.05")
    axes.set(xlabel=canvas.say("the smaller count", "较小的计数"), ylabel=canvas.say("p-value", "p 值"))
    axes.legend()
