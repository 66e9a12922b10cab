"""How good an estimate the hold-out method gives: its variance, its bias, and what repeating it gains."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from math import isqrt
from statistics import mean, pvariance

import numpy as np

from melon_proofs.claims import Case, Claim, Draws, Source, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_vectors

TEST_ERROR = r"\frac{1}{n} \sum_{i=1}^{n} X_i"
MEAN_LABEL = r"\frac{1}{n} \sum_{i=1}^{n} Y_i"
LABELS = [r"Y_i \text{ i.i.d.}", r"\mathbb{E}[Y_i] = \mu", r"\mathrm{Var}(Y_i) = \sigma^2"]
AVERAGE = r"\frac{1}{p} \sum_{j=1}^{p} X_j"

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
        r"On average it is right. Sample $i$ counts $X_i = 1$ if it is wrong and 0 if not, and the test error is "
        "the mean of those counts, so this is its expectation.",
        r"平均而言没有偏离。第 $i$ 个样本分错记 $X_i = 1$，否则记 0，测试误差是这些数的平均，其期望如下。",
    ),
    source=Source(section="2.2.1", notes="A 2.2; B 2.2; B 2.2.1"),
    keywords=[("hold-out", "留出法"), ("test error", "测试误差"), ("variance", "方差")],
    given=[
        r"n \in \mathbb{N}",
        r"n \ge 1",
        r"0 \le \epsilon \le 1",
        r"X_i \overset{iid}{\sim} \mathrm{Bernoulli}(\epsilon)",
    ],
    chain=[
        rf"\mathbb{{E}}\left[{TEST_ERROR}\right]",
        step(
            r"= \frac{1}{n} \sum_{i=1}^{n} (\epsilon \cdot 1 + (1 - \epsilon) \cdot 0)",
            en=r"Expectations add, and each count is 1 with chance $\epsilon$.",
            zh=r"期望可以相加，而每个计数以概率 $\epsilon$ 取 1。",
        ),
        step(r"= \epsilon", en=r"Each of the $n$ terms is $\epsilon$.", zh=r"$n$ 项都等于 $\epsilon$。"),
    ],
    numbers={"n": 4, "epsilon": Fraction(1, 4)},
)
spread = variance.formula(
    en="Its variance falls only as $1/n$.",
    zh="方差只按 $1/n$ 减小。",
    chain=[
        rf"\mathrm{{Var}}\left({TEST_ERROR}\right)",
        step(
            r"= \frac{1}{n^2} \sum_{i=1}^{n} \mathrm{Var}(X_i)",
            en="A constant factor comes out squared, and the variances of independent counts add.",
            zh="常数因子提出来要平方；独立计数的方差可以相加。",
        ),
        step(
            r"= \frac{1}{n^2} \sum_{i=1}^{n} \left(\epsilon (1 - \epsilon)^2 + (1 - \epsilon) \epsilon^2\right)",
            en=r"One count lies $1 - \epsilon$ above its mean, or $\epsilon$ below it.",
            zh=r"单个计数要么比均值高 $1 - \epsilon$，要么低 $\epsilon$。",
        ),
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
variance.concludes(spread)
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
        r"that cost? Take the simplest learner, which predicts the mean of its labels. They are independent and "
        r"identically distributed, with variance $\sigma^2$.",
        "我们想评估的是用全部 $m$ 个样本训练的模型，留出法却只用 $n$ 个来训练。这会差多少？"
        r"取最简单的算法：用训练标记的均值作预测。各标记独立同分布，方差为 $\sigma^2$。",
    ),
    says=(
        r"Call the labels $Y_i$ and their expectation $\mu$. A new label's own noise costs $\sigma^2$, and the rest of "
        r"the expected squared loss is the prediction's mean squared distance from $\mu$: this is the bias-variance "
        "decomposition.",
        r"记各标记为 $Y_i$，其期望为 $\mu$。由偏差-方差分解，平方损失的期望等于新标记自身的噪声 $\sigma^2$，"
        r"加上预测值与 $\mu$ 之差的平方的期望。",
    ),
    source=Source(section="2.2.1", notes="B 2.2.1"),
    keywords=[("hold-out", "留出法"), ("bias of an estimate", "估计偏差"), ("training set size", "训练集大小")],
    given=[r"n \in \mathbb{N}", r"n \ge 1", r"\sigma > 0", *LABELS],
    chain=[
        rf"\sigma^2 + \mathbb{{E}}\left[\left({MEAN_LABEL} - \mu\right)^2\right]",
        step(
            rf"= \sigma^2 + \mathrm{{Var}}\left({MEAN_LABEL}\right)",
            en=r"The prediction has the mean $\mu$, so this is its variance.",
            zh=r"预测值的期望是 $\mu$，所以这一项就是它的方差。",
        ),
        step(
            r"= \sigma^2 + \frac{1}{n^2} \sum_{i=1}^{n} \sigma^2",
            en="A constant factor comes out squared, and independent variances add.",
            zh="常数因子提出来要平方；独立变量的方差可以相加。",
        ),
        step(r"= \sigma^2 \left(1 + \frac{1}{n}\right)", en="There are $n$ equal terms.", zh="共有 $n$ 个相同的项。"),
    ],
    numbers={"n": 2, "sigma": Fraction(1, 2)},
)
overstated = bias.formula(
    en="Training on $n$ samples in the place of $m$ therefore overstates the loss by this much.",
    zh="所以用 $n$ 个而不是 $m$ 个样本训练，损失会被高估这么多。",
    inherit=False,
    given=[r"m, n \in \mathbb{N}^+", r"n < m", r"\sigma > 0"],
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
bias.concludes(overstated)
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
        r"On one fixed data set, the test error $X_j$ of split $j$ still varies: say with mean $\mu$ and variance $v$. "
        "What is gained by averaging $p$ independent random splits?",
        r"即使数据集固定，第 $j$ 次划分的测试误差 $X_j$ 也随划分而变，设其均值为 $\mu$、方差为 $v$。"
        r"对 $p$ 次独立的随机划分取平均，有什么好处？",
    ),
    says=("The mean stays as it was, so repeating removes no bias.", "均值不变，所以重复划分消除不了偏差。"),
    source=Source(section="2.2.1", notes="A 2.2.1; B 2.2.1"),
    keywords=[
        ("hold-out", "留出法"),
        ("repeated splits", "多次随机划分"),
        ("variance of a mean", "均值的方差"),
        ("Chebyshev's inequality", "切比雪夫不等式"),
    ],
    given=[r"p \in \mathbb{N}^+", r"X_j \text{ i.i.d.}", r"\mathbb{E}[X_j] = \mu", r"\mathrm{Var}(X_j) = v"],
    chain=[
        rf"\mathbb{{E}}\left[{AVERAGE}\right]",
        step(
            r"= \frac{1}{p} \sum_{j=1}^{p} \mathbb{E}[X_j]",
            en="Expectations add, and a constant factor comes out.",
            zh="期望可以相加，常数因子可以提出来。",
        ),
        step(r"= \mu", en=r"Each split has the mean $\mu$.", zh=r"每次划分的均值都是 $\mu$。"),
    ],
    numbers={"p": 3, "mu": Fraction(1, 4)},
)
steadier = repeats.formula(
    en="The variance over splits is divided by $p$. The luck of having drawn this data set is not reduced at all.",
    zh="由划分引起的方差缩小为原来的 $1/p$；而抽到这个数据集本身的偶然性丝毫不减。",
    chain=[
        rf"\mathrm{{Var}}\left({AVERAGE}\right)",
        step(
            r"= \frac{1}{p^2} \mathrm{Var}\left(\sum_{j=1}^{p} X_j\right)",
            en="A variance is a mean square, so a constant factor comes out squared.",
            zh="方差是平方的期望，所以常数因子提出来要平方。",
        ),
        step(
            r"= \frac{1}{p^2} \sum_{j=1}^{p} \mathrm{Var}(X_j)",
            en="Two independent splits have covariance 0, so only the variances are left.",
            zh="相互独立的两次划分协方差为 0，只剩下各自的方差。",
        ),
        step(r"= \frac{v}{p}", en="There are $p$ equal terms.", zh="共有 $p$ 个相同的项。"),
    ],
    slips=[slip(r"\frac{v}{p^2}", en="It is forgotten that $p$ variances were added.", zh="忘了一共加了 $p$ 个方差。")],
    numbers={"p": 3, "v": Fraction(9, 80)},
)
repeats.concludes(steadier)
unlikely = repeats.formula(
    en=r"So the chance that the average $A$ lies $t$ or more from $\mu$ has a bound that falls as $1/p$.",
    zh=r"所以平均值 $A$ 偏离 $\mu$ 达到 $t$ 的概率，有一个按 $1/p$ 减小的上界。",
    inherit=False,
    given=[r"p \in \mathbb{N}^+", "t > 0", r"\mathbb{E}[A] = \mu", r"\mathrm{Var}(A) = \frac{v}{p}"],
    chain=[
        r"P(|A - \mu| \ge t)",
        step(
            r"\le \frac{\mathrm{Var}(A)}{t^2}",
            en="Those outcomes alone add at least $t^2$ times their chance to the variance (Chebyshev's inequality).",
            zh="单是这些结果，对方差的贡献就不小于其概率的 $t^2$ 倍（切比雪夫不等式）。",
        ),
        step(r"= \frac{v}{p t^2}", en="Put in the variance found above.", zh="代入上面求得的方差。"),
    ],
    numbers={"p": 5, "v": Fraction(1, 20), "t": Fraction(1, 5)},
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


@unlikely.by_enumeration(
    en="Count the averages that stray so far.",
    zh="数出偏离这么远的平均值。",
    p=REPEATS,
)
def straying_averages(p: int) -> Iterator[Case]:
    for labels, t in product(("++-+-", "++++-"), (Fraction(1, 4), Fraction(1, 2))):
        errors = errors_by_split(labels)
        mu, averages = mean(errors), [sum(chosen, Fraction()) / p for chosen in product(errors, repeat=p)]
        far = Fraction(sum(abs(average - mu) >= t for average in averages), len(averages))
        extreme = all(abs(average - mu) in (0, t) for average in averages)
        yield Case(far, visited=len(averages), tight=extreme, t=t, mu=mu, v=pvariance(errors))
