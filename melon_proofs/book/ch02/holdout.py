"""The hold-out method: train on one part of the data, and test on the rest, class by class."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

import numpy as np

from melon_proofs.book.ch02.splitting import stratified_split
from melon_proofs.claims import Case, Claim, Draws, Source, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_combinations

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
    keywords=[("hold-out", "留出法"), ("stratified sampling", "分层采样"), ("test set", "测试集")],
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
stratified.concludes(thousand)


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
    "Let $K$ count a test set's positives. To have $k$, it chooses $k$ of the $a$ and $n - k$ of the $b$.",
    zh="改为随机划分。从 $a$ 个正例和 $b$ 个反例中取 $n$ 个作测试集，各种取法等可能。"
    "记测试集中的正例数为 $K$。恰含 $k$ 个正例，就是从 $a$ 个中取 $k$ 个、从 $b$ 个中取 $n - k$ 个，其概率如下。",
    given=[r"a, b, n, k \in \mathbb{N}", r"k \le n", r"n \le a + b"],
    quantity="P(K = k)",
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
