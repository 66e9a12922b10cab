"""Rescaling a posterior when the classes are unequal."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from melon_proofs.claims import Case, Claim, Source, slip, step

COUNTS = {"a": Fraction(3, 5), "b": Fraction(1, 5), "m": 1, "n": 9}

rescaling = Claim(
    "ch03.rescaling",
    en="Rescaling for unequal classes",
    zh="类别不平衡时的再缩放",
    question=(
        "A classifier is trained on $m$ positives and $n$ negatives, the book's $m^+$ and $m^-$, and outputs the "
        "posterior $y$. What would it say if the two classes were equally common?",
        "分类器在 $m$ 个正例、$n$ 个反例（即书中的 $m^+$ 和 $m^-$）上训练，输出后验概率 $y$。"
        "假如两类同样常见，它会给出什么结果？",
    ),
    says=(
        "Let the input have the chance $a$ among positives and $b$ among negatives. Bayes' rule gives $y$, and gives "
        "$y'$ under equal priors.",
        "设该输入在正例中出现的概率为 $a$，在反例中为 $b$。由贝叶斯公式可得 $y$，以及先验相等时的 $y'$。",
    ),
    source=Source(section="3.6"),
    keywords=[("class imbalance", "类别不平衡"), ("rescaling", "再缩放"), ("threshold moving", "阈值移动")],
    given=["a, b > 0", r"m, n \in \mathbb{N}^+"],
    where=[r"y = \frac{m a}{m a + n b}", r"y' = \frac{a}{a + b}"],
    chain=[
        r"\frac{y'}{1 - y'}",
        step(
            r"= \frac{a}{b}",
            en="With equal priors the odds are the likelihood ratio.",
            zh="先验相等时，几率就是似然比。",
        ),
        step(
            r"= \frac{y}{1 - y} \cdot \frac{n}{m}",
            en="The odds of $y$ are $ma/(nb)$, so divide out the prior odds.",
            zh="$y$ 的几率是 $ma/(nb)$，除去先验几率即可。",
        ),
    ],
    slips=[
        slip(
            r"\frac{y}{1 - y} \cdot \frac{m}{n}",
            en="The ratio is upside down, which makes the rare class rarer still.",
            zh="比值写反了，使稀少的类别更加吃亏。",
        )
    ],
    numbers=COUNTS,
)
rescaling.concludes(rescaling)
threshold = rescaling.formula(
    en="So $y'$ is above 1/2 exactly when $y$ is above the share of positives. One need only move the threshold.",
    zh="所以 $y'$ 大于 1/2 当且仅当 $y$ 大于正例所占的比例，只需移动阈值即可。",
    chain=[
        r"y' - \frac{1}{2}",
        step(r"= \frac{a - b}{2 (a + b)}", en="Use a common denominator.", zh="通分。"),
        step(
            r"= \frac{(m + n)(m a + n b)}{2 m n (a + b)} \left(y - \frac{m}{m + n}\right)",
            en="The bracket is a multiple of $a - b$ too, and the factor before it is positive.",
            zh="括号内也是 $a - b$ 的倍数，而它前面的因子为正。",
        ),
    ],
    numbers=COUNTS,
)


@rescaling.by_enumeration(
    en="Build a small training set and a balanced one, and count the positives among the samples with this input.",
    zh="构造一个小训练集和一个平衡的训练集，在具有该输入的样本中数出正例。",
    value="odds",
)
@threshold.by_enumeration(en="The same two sets.", zh="使用同样的两个数据集。", value="excess")
def counted_posteriors() -> Iterator[Case]:
    for in_positives, in_negatives, copies, other_copies in product((1, 2, 4), (1, 3), (1, 2), (1, 3)):
        positives = [(sample < in_positives, 1) for sample in range(5)]
        negatives = [(sample < in_negatives, 0) for sample in range(5)]
        y, balanced = (
            Fraction(samples.count((True, 1)), samples.count((True, 1)) + samples.count((True, 0)))
            for samples in (positives * copies + negatives * other_copies, positives + negatives)
        )
        a, b, m, n = Fraction(in_positives, 5), Fraction(in_negatives, 5), 5 * copies, 5 * other_copies
        yield Case(odds=balanced / (1 - balanced), excess=balanced - Fraction(1, 2), y=y, a=a, b=b, m=m, n=n)
