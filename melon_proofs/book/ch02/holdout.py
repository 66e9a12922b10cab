"""The hold-out method: train on one part of the data, and test on the rest."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from math import isqrt
from statistics import mean, pvariance

import numpy as np

from melon_proofs.book.ch02.splitting import stratified_split
from melon_proofs.claims import Case, Claim, Draws, Source, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_combinations, all_vectors

stratified = Claim(
    "ch02.holdout-stratified",
    en="A stratified hold-out split",
    zh="留出法与分层采样",
    question=(
        "The hold-out method cuts the data $D$ into a training set $S$ and a test set $T$. Why split each class by "
        "itself, and not simply cut at random?",
        "留出法把数据集 $D$ 分成训练集 $S$ 和测试集 $T$。为什么要对每个类别分别划分，而不是随机切一刀？",
    ),
    source=Source(section="2.2.1", notes="A 2.2.1; B 2.2.1"),
)
disjoint = stratified.fact(
    en="Each sample lands in exactly one of $S$ and $T$.",
    zh="每个样本恰好落在 $S$ 和 $T$ 之一中。",
    always=lambda S, T, D: not S & T and S | T == D,
)


@disjoint.by_enumeration(
    en="Split small data sets of every class ratio.",
    zh="划分各种类别比例的小数据集。",
    m=sweep(range(2, 11), deep=range(2, 41), most=200),
)
def small_splits(m: int, rng: np.random.Generator) -> Iterator[Case]:
    for positives, share in product(range(m + 1), (Fraction(2, 3), Fraction(7, 10), Fraction(4, 5))):
        train, test = stratified_split([1] * positives + [0] * (m - positives), share, rng)
        yield Case(S=set(train), T=set(test), D=set(range(m)))


thousand = stratified.fact(
    en="Split 500 positives and 500 negatives 70 to 30, class by class. Then $S$ has 350 positives among 700 and $T$ "
    "has 150 among 300.",
    zh="把 500 个正例和 500 个反例各按 7 比 3 划分，"
    "则 $S$ 的 700 个样本中有 350 个正例，$T$ 的 300 个样本中有 150 个。",
    expected={"S": (350, 700), "T": (150, 300)},
)


@thousand.by_enumeration(en="Split them, and count.", zh="实际划分，再数一数。")
def split_a_thousand(rng: np.random.Generator) -> Iterator[Case]:
    labels = [1] * 500 + [0] * 500
    for _ in range(20):
        train, test = stratified_split(labels, Fraction(7, 10), rng)
        in_train, in_test = ((sum(labels[i] for i in part), len(part)) for part in (train, test))
        yield Case({"S": in_train, "T": in_test})


stratified.formula(
    en="That share of training samples lies in the customary range.",
    zh="训练样本的这个比例在常用的范围之内。",
    chain=[
        r"\frac{2}{3}",
        step(r"\le \frac{700}{1000}", en="Much less would starve the training set.", zh="再少，训练集就太小了。"),
        step(r"\le \frac{4}{5}", en="Much more would starve the test set.", zh="再多，测试集就太小了。"),
    ],
)

by_luck = stratified.formula(
    en="Cut at random instead. From $a$ positives and $b$ negatives, all test sets of $n$ samples are equally likely. "
    "Those with $k$ positives choose $k$ of the $a$ and $n - k$ of the $b$, so they have this chance.",
    zh="改为随机划分。从 $a$ 个正例和 $b$ 个反例中取 $n$ 个作测试集，各种取法等可能。"
    "恰含 $k$ 个正例，就是从 $a$ 个中取 $k$ 个、从 $b$ 个中取 $n - k$ 个，其概率如下。",
    given=[r"a, b, n, k \in \mathbb{N}", r"k \le n", r"n \le a + b"],
    chain=[r"\frac{\binom{a}{k} \binom{b}{n-k}}{\binom{a+b}{n}}"],
    slips=[
        slip(
            "1",
            given=[r"a, b, n, k \in \mathbb{N}", r"k \le n", r"n \le a + b", r"k (a + b) = a n"],
            en="Any random split is taken to keep the class ratio.",
            zh="以为任何随机划分都能保持类别比例。",
        )
    ],
    numbers={"a": 2, "b": 2, "n": 2, "k": 1},
)


@by_luck.by_enumeration(
    en="List every test set of a small data set.",
    zh="列出小数据集的所有测试集。",
    a=sweep(range(1, 5), deep=range(1, 9), most=9),
    b=sweep(range(1, 5), deep=range(1, 9), most=9),
)
def listed_test_sets(a: int, b: int) -> Iterator[Case]:
    for n in range(1, a + b):
        positives = (all_combinations(a + b, n) < a).sum(axis=1)
        for k, ways in enumerate(np.bincount(positives).tolist()):
            yield Case(Fraction(ways, len(positives)), visited=ways, n=n, k=k)


@by_luck.by_simulation(
    en="Shuffle 500 + 500 samples, and test on the first 300.", zh="打乱 500 + 500 个样本，取前 300 个作测试集。"
)
def shuffled_thousand(rng: np.random.Generator, deep: bool) -> Draws:
    shuffles = (rng.permutation(1000) for _ in range(100_000 if deep else 8000))
    return Draws(
        np.array([np.count_nonzero(order[:300] < 500) == 150 for order in shuffles]), a=500, b=500, n=300, k=150
    )


stratified.formula(
    en="So with those 1,000 samples, a random cut keeps the ratio about one time in 18.",
    zh="所以对这 1000 个样本，随机划分大约 18 次才有一次恰好保持比例。",
    chain=[
        r"\frac{\binom{500}{150}^2}{\binom{1000}{300}}",
        step(r"\approx 0.055", en="Work out the binomial coefficients.", zh="算出各组合数。"),
    ],
)

variance = Claim(
    "ch02.holdout-variance",
    en="A small test set is unstable",
    zh="测试集太小，结果不稳定",
    question=(
        r"A model errs with chance $\epsilon$. It is tested on $n$ independent samples. How far from $\epsilon$ is its "
        "test error likely to be?",
        r"某模型出错的概率是 $\epsilon$，用 $n$ 个独立样本测试它。测试误差通常会偏离 $\epsilon$ 多远？",
    ),
    says=(
        r"On average it is right. Each sample counts 1 with chance $\epsilon$ and 0 otherwise, and the test error is "
        "the mean of those counts, so this is its expectation.",
        r"平均而言没有偏离。每个样本以概率 $\epsilon$ 记 1，否则记 0，测试误差是这些数的平均，其期望如下。",
    ),
    source=Source(section="2.2.1", notes="B 2.2.1"),
    given=[r"n \in \mathbb{N}", r"n \ge 1", r"0 \le \epsilon \le 1"],
    chain=[
        r"\frac{1}{n} \sum_{i=1}^{n} (\epsilon \cdot 1 + (1 - \epsilon) \cdot 0)",
        step(r"= \epsilon", en=r"Each of the $n$ terms is $\epsilon$.", zh=r"$n$ 项都等于 $\epsilon$。"),
    ],
    numbers={"n": 4, "epsilon": Fraction(1, 4)},
)
spread = variance.formula(
    en=r"Its variance falls only as $1/n$. One count lies $1 - \epsilon$ above its mean or $\epsilon$ below it. We "
    "take it as known that the variances of independent counts add, and that dividing their sum by $n$ divides its "
    "variance by $n^2$.",
    zh=r"方差只按 $1/n$ 减小。单个计数要么比均值高 $1 - \epsilon$，要么低 $\epsilon$。"
    "以下两点视为已知：独立计数的方差可以相加；总和除以 $n$，方差就除以 $n^2$。",
    chain=[
        r"\frac{1}{n^2} \sum_{i=1}^{n} \left(\epsilon (1 - \epsilon)^2 + (1 - \epsilon) \epsilon^2\right)",
        step(
            r"= \frac{1}{n^2} \sum_{i=1}^{n} \epsilon (1 - \epsilon)",
            en=r"Take out $\epsilon (1 - \epsilon)$. What is left adds up to 1.",
            zh=r"提出 $\epsilon (1 - \epsilon)$，剩下的两项之和为 1。",
        ),
        step(r"= \frac{\epsilon (1 - \epsilon)}{n}", en="There are $n$ equal terms.", zh="共有 $n$ 个相同的项。"),
    ],
    slips=[
        slip(
            r"\frac{\epsilon (1 - \epsilon)}{n^2}",
            en="It is forgotten that $n$ variances were added before the division.",
            zh="忘了在相除之前已经加了 $n$ 个方差。",
        )
    ],
    numbers={"n": 4, "epsilon": Fraction(1, 4)},
)
TEST_SIZES = sweep(range(1, 6), deep=range(1, 9), most=9)


@variance.by_enumeration(
    en="A model is wrong on some of four equally likely samples. List every test set, and average its error.",
    zh="模型在四个等可能的样本中的某几个上出错。列出所有测试集，求测试误差的均值。",
    value="mean",
    n=TEST_SIZES,
)
@spread.by_enumeration(
    en="Take the variance of the same errors.", zh="求这些测试误差的方差。", value="spread", n=TEST_SIZES
)
def listed_errors(n: int) -> Iterator[Case]:
    for wrong in range(5):
        errors = [Fraction(count, n) for count in (all_vectors(n, range(4)) < wrong).sum(axis=1).tolist()]
        yield Case(mean=mean(errors), spread=pvariance(errors), visited=len(errors), epsilon=Fraction(wrong, 4))


@spread.by_simulation(
    en="Draw pairs of test sets. Half the squared difference of their errors averages to the variance.",
    zh="成对地抽取测试集。两个测试误差之差的平方的一半，其均值就是方差。",
    n=sweep([3, 10, 30], most=200),
)
def drawn_errors(n: int, rng: np.random.Generator) -> Draws:
    one, other = (rng.random((2, 40_000, n)) < 0.3).mean(axis=2)
    return Draws((one - other) ** 2 / 2, between=(0, 0.5), epsilon=Fraction(3, 10))


bias = Claim(
    "ch02.holdout-bias",
    en="A small training set makes the model look worse",
    zh="训练集太小，会低估模型",
    question=(
        "We want to judge the model trained on all $m$ samples, but the hold-out method trains on only $n$. What does "
        r"that cost? Take the simplest learner, which predicts the mean of its labels. They are independent, with "
        r"variance $\sigma^2$.",
        "我们想评估的是用全部 $m$ 个样本训练的模型，留出法却只用 $n$ 个来训练。这会差多少？"
        r"取最简单的算法：用训练标记的均值作预测。各标记独立同分布，方差为 $\sigma^2$。",
    ),
    says=(
        "The prediction and a new label are independent and have the same mean. So the expected squared loss is the "
        "variance of the label plus that of the prediction. We take that rule as known.",
        "预测值与新标记相互独立，均值又相同，所以平方损失的期望等于新标记的方差加上预测值的方差。这条规则视为已知。",
    ),
    source=Source(section="2.2.1", notes="B 2.2.1"),
    given=[r"n \in \mathbb{N}", r"n \ge 1", r"\sigma > 0"],
    chain=[
        r"\sigma^2 + \frac{1}{n^2} \sum_{i=1}^{n} \sigma^2",
        step(r"= \sigma^2 \left(1 + \frac{1}{n}\right)", en="There are $n$ equal terms.", zh="共有 $n$ 个相同的项。"),
    ],
    numbers={"n": 2, "sigma": Fraction(1, 2)},
)
overstated = bias.formula(
    en="Training on $n$ samples in the place of $m$ therefore overstates the loss by this much.",
    zh="所以用 $n$ 个而不是 $m$ 个样本训练，损失会被高估这么多。",
    given=[r"m \in \mathbb{N}", r"n < m"],
    chain=[
        r"\sigma^2 \left(1 + \frac{1}{n}\right) - \sigma^2 \left(1 + \frac{1}{m}\right)",
        step(
            r"= \sigma^2 \left(\frac{1}{n} - \frac{1}{m}\right)",
            en="The new label's own noise cancels. What is left is positive.",
            zh="新标记自身的噪声相互抵消，剩下的部分为正。",
        ),
    ],
    slips=[
        slip(
            "0",
            en="The test error is taken to have no bias. It has none for the model that was tested, which is not the "
            "one wanted.",
            zh="以为测试误差没有偏差。它只对被测试的那个模型无偏，而那并不是我们想评估的模型。",
        )
    ],
    numbers={"n": 2, "m": 3, "sigma": Fraction(1, 2)},
)
URNS = [(0, 1), (0, 0, 0, 0, 1)]  # equally likely labels, chosen so that the standard deviation is a fraction


def deviation(urn: tuple[int, ...]) -> Fraction:
    square = pvariance(map(Fraction, urn))
    return Fraction(isqrt(square.numerator), isqrt(square.denominator))


def expected_loss(urn: tuple[int, ...], n: int) -> Fraction:
    """Over every n training labels and one new label."""
    labels = all_vectors(n + 1, urn)
    misses = labels[:, :n].sum(axis=1) - n * labels[:, n]  # in units of 1/n
    return Fraction(int((misses**2).sum()), n**2 * len(labels))


@bias.by_enumeration(
    en="List every training set of 0/1 labels with every new label.",
    zh="列出由 0/1 标记组成的所有训练集，配上每个新标记。",
    n=sweep(range(1, 6), deep=range(1, 8), most=8),
)
def listed_losses(n: int) -> Iterator[Case]:
    return (Case(expected_loss(urn, n), visited=len(urn) ** (n + 1), sigma=deviation(urn)) for urn in URNS)


@overstated.by_enumeration(
    en="Do so at both sizes, and subtract.",
    zh="对两种规模分别计算，再相减。",
    m=sweep(range(2, 6), deep=range(2, 8), most=8),
)
def listed_differences(m: int) -> Iterator[Case]:
    for urn, n in product(URNS, range(1, m)):
        difference = expected_loss(urn, n) - expected_loss(urn, m)
        yield Case(difference, visited=len(urn) ** (m + 1), n=n, sigma=deviation(urn))


repeats = Claim(
    "ch02.holdout-repeats",
    en="Averaging several random splits",
    zh="多次随机划分取平均",
    question=(
        r"On one fixed data set, the test error still varies with the split: say with mean $\mu$ and variance $v$. "
        "What is gained by averaging $p$ independent random splits?",
        r"即使数据集固定，测试误差也随划分而变，设其均值为 $\mu$、方差为 $v$。"
        r"对 $p$ 次独立的随机划分取平均，有什么好处？",
    ),
    says=("The mean stays as it was, so repeating removes no bias.", "均值不变，所以重复划分消除不了偏差。"),
    source=Source(section="2.2.1", notes="A 2.2.1; B 2.2.1"),
    given=[r"p \in \mathbb{N}", r"p \ge 1", r"v \ge 0"],
    chain=[
        r"\frac{1}{p} \sum_{j=1}^{p} \mu",
        step(r"= \mu", en=r"Each split has the mean $\mu$.", zh=r"每次划分的均值都是 $\mu$。"),
    ],
    numbers={"p": 3, "mu": Fraction(1, 4)},
)
steadier = repeats.formula(
    en="The variance over splits is divided by $p$. The luck of having drawn this data set is not reduced at all. "
    "We take it as known that independent variances add.",
    zh="由划分引起的方差缩小为原来的 $1/p$；而抽到这个数据集本身的偶然性丝毫不减。"
    "独立变量的方差可以相加，这一点视为已知。",
    chain=[
        r"\frac{1}{p^2} \sum_{j=1}^{p} v",
        step(
            r"= \frac{v}{p}",
            en="Independent variances add, and dividing the sum by $p$ divides its variance by $p^2$.",
            zh="独立变量的方差可以相加；总和除以 $p$，方差就除以 $p^2$。",
        ),
    ],
    slips=[slip(r"\frac{v}{p^2}", en="It is forgotten that $p$ variances were added.", zh="忘了一共加了 $p$ 个方差。")],
    numbers={"p": 3, "v": Fraction(9, 80)},
)
REPEATS = sweep(range(1, 4), deep=range(1, 5), most=5)


def errors_by_split(labels: str) -> list[Fraction]:
    """The nearest neighbour's error on each test set of two samples. The samples stand in a row."""
    samples = range(len(labels))

    def is_wrong(tested: int, test: tuple[int, ...]) -> bool:
        nearest = min((sample for sample in samples if sample not in test), key=lambda sample: abs(sample - tested))
        return labels[nearest] != labels[tested]

    return [Fraction(sum(is_wrong(tested, test) for tested in test), len(test)) for test in combinations(samples, 2)]


@repeats.by_enumeration(
    en="Test the nearest neighbour on every split of five samples, and average every sequence of $p$ splits.",
    zh="在五个样本的每种划分上测试最近邻算法，再对每一组 $p$ 次划分取平均。",
    value="mean",
    p=REPEATS,
)
@steadier.by_enumeration(
    en="Take the variance of those averages.", zh="求这些平均值的方差。", value="spread", p=REPEATS
)
def averaged_splits(p: int) -> Iterator[Case]:
    for labels in ("++---", "++-+-"):
        errors = errors_by_split(labels)
        averages = [sum(chosen, Fraction()) / p for chosen in product(errors, repeat=p)]
        yield Case(
            mean=mean(averages), spread=pvariance(averages), visited=len(averages), mu=mean(errors), v=pvariance(errors)
        )
