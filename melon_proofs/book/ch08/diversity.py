"""How diversity is measured between two classifiers."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np

from melon_proofs.claims import Case, Claim, Source, erratum, slip, step
from melon_proofs.numeric.arrays.enumeration import all_compositions

COUNTS = r"a, b, c, d \in \mathbb{N}"
EXAMPLE = {"a": 4, "b": 1, "c": 2, "d": 3}
RHO = r"\frac{a d - b c}{\sqrt{(a + b) (a + c) (c + d) (b + d)}}"
YULE = r"\frac{a d - b c}{a d + b c}"
MEASURE: dict[str, Any] = {
    "en": "Write out the answers for every small table. Correlate them, and "
    "count the pairs of samples that the two classifiers order alike and oppositely.",
    "zh": "对每张小列联表写出两个分类器的预测，计算相关系数，并数出两者排序一致和相反的样本对。",
}

yule = Claim(
    "ch08.q-vs-correlation",
    en="The Q statistic is never smaller in size than the correlation",
    zh="Q 统计量的绝对值不小于相关系数",
    question=(
        r"Two classifiers both say +1 on $a$ samples and both say −1 on $d$. They differ one way on $b$ samples, and "
        r"the other way on $c$. How do their correlation $\rho$ and their statistic $Q$ compare?",
        r"两个分类器在 $a$ 个样本上都预测 +1，在 $d$ 个样本上都预测 −1，两种不一致的情形分别有 $b$ 个和 $c$ 个。"
        r"相关系数 $\rho$ 与 $Q$ 统计量有什么关系？",
    ),
    says=(
        "They have the same numerator, and the correlation has the larger denominator.",
        "两者分子相同，而相关系数的分母更大。",
    ),
    source=Source(section="8.5.2"),
    keywords=[
        ("diversity measure", "多样性度量"),
        ("Q statistic", "Q 统计量"),
        ("correlation coefficient", "相关系数"),
        ("contingency table", "列联表"),
    ],
    given=[COUNTS, "a d + b c > 0"],
    where=[
        r"\rho = " + RHO + r" \tag{8.38}",
        "Q = " + YULE + r" \tag{8.39}",
        "R = (a + d) (b + c) (a d + b c) + b c (a^2 + d^2) + a d (b^2 + c^2)",
    ],
    chain=[
        r"|\rho|",
        step(
            r"= \frac{|a d - b c|}{\sqrt{(a d + b c)^2 + R}}",
            en="Multiply out the four brackets, and call the terms that are left over $R$.",
            zh="把四个括号乘开，多出的各项记为 $R$。",
        ),
        step(
            r"\le \frac{|a d - b c|}{\sqrt{(a d + b c)^2}}", en="No term of $R$ is negative.", zh="$R$ 的每一项都非负。"
        ),
        step("= |Q|", en="Take the root.", zh="开平方。"),
    ],
    slips=[
        slip(
            r"\ge |Q|",
            en="The inequality is the wrong way round.",
            zh="不等号的方向反了。",
            erratum=erratum(
                "reprint",
                printed=(r"Three sets of notes quote $|Q| \le |\rho|$.", r"有三份笔记引作 $|Q| \le |\rho|$。"),
                correct=(
                    r"It is $|Q| \ge |\rho|$, as in the English edition.",
                    r"应为 $|Q| \ge |\rho|$，英文版即是如此。",
                ),
                at="8.39",
            ),
        )
    ],
    numbers=EXAMPLE,
)
yule.concludes(yule)
signs = yule.formula(
    en="They have the same sign.",
    zh="两者符号相同。",
    chain=[
        r"\operatorname{sign}(\rho)",
        step(r"= \operatorname{sign}(a d - b c)", en="Its denominator is positive.", zh="它的分母为正。"),
        step(r"= \operatorname{sign}(Q)", en="So is that of $Q$.", zh="$Q$ 的分母也为正。"),
    ],
    numbers=EXAMPLE,
)
example = yule.formula(
    en=r"With the counts 4, 1, 2 and 3, these are $Q$ and $\rho$.",
    zh=r"四个计数为 4、1、2、3 时，$Q$ 和 $\rho$ 如下。",
    inherit=False,
    chain=[
        r"\left(\frac{4 \cdot 3 - 1 \cdot 2}{4 \cdot 3 + 1 \cdot 2}, \frac{4 \cdot 3 - 1 \cdot 2}{\sqrt{5 \cdot 6 "
        r"\cdot 5 \cdot 4}}\right)",
        step(r"\approx (0.714, 0.408)", en="Work them out.", zh="算出数值。"),
    ],
)


def answers(a: int, b: int, c: int, d: int) -> Any:
    """A row for each sample, a column for each of the two classifiers."""
    return np.repeat([[1, 1], [1, -1], [-1, 1], [-1, -1]], [a, b, c, d], axis=0)


def correlation(both: Any) -> float:
    return float(np.corrcoef(both.T)[0, 1].round(14))  # no rounding noise in the sign of a true 0


def pair_orders(both: Any) -> list[int]:
    """For each pair of samples on which both classifiers change: 1 if they change alike, and -1 if not."""
    orders = ((x - u) * (y - v) // 4 for (x, y), (u, v) in combinations(both.tolist(), 2))
    return [order for order in orders if order]


def small_tables() -> Iterator[dict[str, Any]]:
    return (dict(zip("abcd", counts, strict=True)) for m in (4, 7) for counts in all_compositions(m, 4).tolist())


@yule.by_running(**MEASURE, value="size")
@yule.by_running(**MEASURE, value="balance", measures=YULE)
@yule.by_running(**MEASURE, value="r", measures=RHO)
@signs.by_running(**MEASURE, value="sign")
def measured_tables() -> Iterator[Case]:
    for table in small_tables():
        if orders := pair_orders(answers(**table)):
            r, agree = correlation(answers(**table)), table["b"] == table["c"] == 0
            yield Case(r=r, size=abs(r), sign=np.sign(r), balance=np.mean(orders), tight=agree, **table)


@example.by_running(en="Measure both on the ten samples.", zh="在这十个样本上计算两个量。")
def measured_example() -> Case:
    return Case([np.mean(pair_orders(answers(**EXAMPLE))), correlation(answers(**EXAMPLE))])


CROSSED = "(a + b) (b + d) + (a + c) (c + d)"
KAPPA = r"\frac{2 (a d - b c)}{" + CROSSED + "}"
PAIRED: dict[str, Any] = {
    "en": "Count the disagreements on the same sample, and on every pairing of two samples.",
    "zh": "分别数出两个分类器在同一样本上的不一致，以及把样本任意配对时的不一致。",
}

kappa = Claim(
    "ch08.kappa",
    en="The kappa statistic",
    zh="κ 统计量",
    question=(
        "Two classifiers agree on the share $p_1$ of the samples. By chance alone they would agree on $p_2$. How much "
        "of the rest have they achieved?",
        "两个分类器在比例为 $p_1$ 的样本上一致，而仅凭偶然也会有 $p_2$ 的一致率。在偶然之外，它们的一致程度有多高？",
    ),
    says=(
        r"Both say +1 on $a$ samples and −1 on $d$; they differ on $b$ and $c$. The condition says that $p_2 < 1$. "
        r"Then $\kappa$ is as follows, so it is 0 exactly when $a d = b c$.",
        r"两者都预测 +1 的样本有 $a$ 个，都预测 −1 的有 $d$ 个，不一致的有 $b$ 个和 $c$ 个。所列条件即 $p_2 < 1$。于是 "
        r"$\kappa$ 如下，它为 0 当且仅当 $a d = b c$。",
    ),
    source=Source(section="8.5.2"),
    keywords=[("kappa statistic", "κ 统计量"), ("diversity measure", "多样性度量"), ("chance agreement", "偶然一致")],
    given=[COUNTS, CROSSED + " > 0"],
    where=[
        "m = a + b + c + d",
        r"p_1 = \frac{a + d}{m} \tag{8.41}",
        r"p_2 = \frac{(a + b) (a + c) + (c + d) (b + d)}{m^2} \tag{8.42}",
    ],
    chain=[
        r"\frac{p_1 - p_2}{1 - p_2} \tag{8.40}",
        step(
            r"= \frac{m (a + d) - (a + b) (a + c) - (c + d) (b + d)}{m^2 - (a + b) (a + c) - (c + d) (b + d)}",
            en="Multiply top and bottom by $m^2$.",
            zh="分子分母同乘 $m^2$。",
        ),
        step(
            "= " + KAPPA,
            en="Put in $m$ and expand. What is left below counts the pairings that disagree.",
            zh="代入 $m$ 并展开，分母剩下的是不一致的配对数。",
        ),
    ],
    slips=[
        slip(
            r"\frac{p_1 - 1/2}{1 - 1/2}",
            en="Chance agreement is taken to be one half. That needs a classifier whose answers are evenly split.",
            zh="把偶然一致率当成了二分之一。只有某个分类器的两种预测各占一半时才是这样。",
        )
    ],
    numbers=EXAMPLE,
)
kappa.concludes(kappa)
by_chance = kappa.formula(
    en="Why $p_2$ is agreement by chance: it is how often the two would agree if each kept its share of each answer, "
    "but answered independently.",
    zh="$p_2$ 之所以是偶然一致率，是因为它恰为两个分类器保持各自的预测比例、却相互独立地作答时，结果一致的概率。",
    chain=[
        "p_2",
        step(
            r"= \frac{a + b}{m} \cdot \frac{a + c}{m} + \frac{c + d}{m} \cdot \frac{b + d}{m}",
            en="The first product is the chance that both say +1, and the second that both say −1.",
            zh="第一个乘积是两者都预测 +1 的概率，第二个是都预测 −1 的概率。",
        ),
    ],
    numbers=EXAMPLE,
)
full = kappa.formula(
    en=r"$\kappa$ is 1 if they always agree.",
    zh=r"两者完全一致时，$\kappa$ 等于 1。",
    inherit=False,
    given=[r"a, d \in \mathbb{N}^+"],
    where=["b = 0", "c = 0"],
    chain=[
        KAPPA,
        step(r"= \frac{2 a d}{a d + a d}", en="Put in the two zeros.", zh="代入两个 0。"),
        step("= 1", en="Cancel.", zh="约分。"),
    ],
    numbers={"a": 4, "d": 3},
)


def agreement_beyond_chance(both: Any) -> Fraction | None:
    """The share of the disagreement between random pairings that vanishes when each sample is paired with itself."""
    differ = both[:, :1] != both[:, 1]
    return 1 - Fraction(int(differ.trace()) * len(both), int(differ.sum())) if differ.any() else None


@kappa.by_enumeration(**PAIRED)
def paired_tables() -> Iterator[Case]:
    for table in small_tables():
        if (value := agreement_beyond_chance(answers(**table))) is not None:
            yield Case(value, **table)


@by_chance.by_enumeration(
    en="Pair each answer of one with each of the other.", zh="把一个分类器的每个预测与另一个的每个预测配对。"
)
def pairings() -> Iterator[Case]:
    for table in (EXAMPLE, {"a": 1, "b": 5, "c": 2, "d": 1}):
        first, second = answers(**table).T
        yield Case(Fraction(int(np.equal.outer(first, second).sum()), len(first) ** 2)).with_inputs(table)


@full.by_enumeration(**PAIRED, a=range(1, 4), d=range(1, 4))
def agreeing_tables(a: int, d: int) -> Case:
    return Case(agreement_beyond_chance(answers(a, 0, 0, d)))
