"""The number that cross-validation reports."""

from collections.abc import Iterator
from fractions import Fraction
from statistics import mean

import numpy as np

from melon_proofs.book.ch02.splitting import Split, runs, stratified_folds
from melon_proofs.claims import Case, Claim, Source, slip, step, sweep

MEAN_OF_FOLDS = r"\frac{1}{k} \sum_{j=1}^{k} \frac{a_j}{n_j}"
POOLED = r"\frac{\sum_{j=1}^{k} a_j}{\sum_{j=1}^{k} n_j}"
FOLDS = [r"k \in \mathbb{N}^+", r"a_j \in \mathbb{N}", r"n_j \in \mathbb{N}^+"]


def mistakes(labels: list[int], split: Split) -> int:
    """Of the nearest neighbour, on samples that stand in a row."""
    train, test = split
    return sum(labels[min(train, key=lambda seen: (abs(seen - at), seen))] != labels[at] for at in test)


def error_rates(labels: list[int], folds: list[list[int]]) -> list[Fraction]:
    return [Fraction(mistakes(labels, split), len(split[1])) for split in runs(folds)]


estimate = Claim(
    "ch02.k-fold-estimate",
    en="The k-fold estimate is a mean over folds",
    zh="k 折交叉验证的估计是各折结果的均值",
    question=(
        "Cross-validation trains $k$ models, and model $j$ gets $a_j$ of the $n_j$ samples of its own fold wrong. What "
        "is reported, and is it the share of all samples that were got wrong?",
        "交叉验证训练 $k$ 个模型，第 $j$ 个模型在自己那一折的 $n_j$ 个样本中分错了 $a_j$ 个。"
        "最终报告的是什么？它等于全部样本中被分错的比例吗？",
    ),
    says=(
        r"The estimate $\hat E$ is the mean of the $k$ error rates. If every fold has $n$ samples, it is that share.",
        r"估计值 $\hat E$ 是 $k$ 个错误率的均值。若每折都有 $n$ 个样本，它就等于这个比例。",
    ),
    source=Source(section="2.2.2", notes="B 2.2.2"),
    keywords=[("k-fold cross-validation", "k 折交叉验证"), "CV", ("mean over folds", "各折平均")],
    given=[r"k, n \in \mathbb{N}^+", r"a_j \in \mathbb{N}"],
    where=[r"\hat E = \frac{1}{k} \sum_{j=1}^{k} \frac{a_j}{n}", "m = k n"],
    chain=[
        r"\hat E",
        step(r"= \frac{1}{k n} \sum_{j=1}^{k} a_j", en="The folds share a denominator.", zh="各折的分母相同。"),
        step(
            r"= \frac{1}{m} \sum_{j=1}^{k} a_j",
            en="Each of the $m$ samples is tested once, so the sum counts every mistake.",
            zh="$m$ 个样本各被测试一次，所以这个和就是错误的总数。",
        ),
    ],
    slips=[
        slip(
            r"\frac{1}{k-1} \sum_{j=1}^{k} \frac{a_j}{n}",
            en="The sum is divided by the $k - 1$ folds that a run trains on. There are $k$ results.",
            zh="除以了每次训练所用的折数 $k - 1$，而结果共有 $k$ 个。",
        )
    ],
    numbers={"a": [1, 0, 2], "n": 4},
)
estimate.concludes(estimate)
unequal = estimate.formula(
    en="If the folds differ in size, a mistake in a small fold counts for a little more.",
    zh="各折大小不同时，小的折里的一个错误所占的分量稍大。",
    inherit=False,
    given=FOLDS,
    where=[r"m = \sum_{j=1}^{k} n_j"],
    chain=[
        MEAN_OF_FOLDS,
        step(
            r"= \frac{1}{m} \sum_{j=1}^{k} \frac{m / k}{n_j} a_j",
            en="Multiply and divide by $m$. A mistake weighs the mean size of a fold, divided by that of its own.",
            zh="乘以再除以 $m$。每个错误的权重是各折的平均大小与它所在那一折的大小之比。",
        ),
    ],
    slips=[slip(POOLED, en="All mistakes are pooled, whatever the sizes.", zh="不管各折大小，把所有错误合并计算。")],
    numbers={"a": [1, 1], "n": [3, 2]},
)
repeated = estimate.formula(
    en="Repeat it with $p$ partitions, and let $E_{rj}$ be the error rate on fold $j$ of repeat $r$. The mean of the "
    "$p$ estimates is the mean of all $pk$ runs.",
    zh="用 $p$ 种划分重复进行，记第 $r$ 次中第 $j$ 折的错误率为 $E_{rj}$。$p$ 个估计的均值就是全部 $pk$ 次结果的均值。",
    inherit=False,
    given=[r"p, k \in \mathbb{N}^+"],
    chain=[
        r"\frac{1}{p} \sum_{r=1}^{p} \frac{1}{k} \sum_{j=1}^{k} E_{rj}",
        step(
            r"= \frac{1}{p k} \sum_{r=1}^{p} \sum_{j=1}^{k} E_{rj}",
            en="Every repeat has the same number of folds.",
            zh="每次重复的折数都相同。",
        ),
    ],
    numbers={"E": [[Fraction(1, 4), 0], [Fraction(1, 2), Fraction(1, 4)]]},
)
COUNTS = sweep([2, 3, 4], deep=range(2, 11), most=50)


def drawn_folds(m: int, k: int, rng: np.random.Generator) -> tuple[list[int], list[list[int]]]:
    labels = rng.integers(2, size=m).tolist()
    return labels, stratified_folds(labels, k, rng)


@estimate.by_enumeration(
    en="Cross-validate the nearest neighbour on random labels, and average its error rates.",
    zh="在随机标记上对最近邻算法做交叉验证，求各折错误率的均值。",
    k=COUNTS,
)
def equal_folds(k: int, rng: np.random.Generator) -> Iterator[Case]:
    for n in (1, 3, 5):
        labels, folds = drawn_folds(k * n, k, rng)
        yield Case(mean(error_rates(labels, folds)), a=[mistakes(labels, split) for split in runs(folds)], n=n)


@unequal.by_enumeration(en="Do so with samples left over.", zh="在样本不能均分时再做一遍。", k=COUNTS)
def unequal_folds(k: int, rng: np.random.Generator) -> Iterator[Case]:
    for m in (k + 1, 2 * k + 1, 4 * k - 1):
        labels, folds = drawn_folds(m, k, rng)
        wrong = [mistakes(labels, split) for split in runs(folds)]
        yield Case(mean(error_rates(labels, folds)), a=wrong, n=[len(fold) for fold in folds])


@repeated.by_enumeration(en="Average the estimates of several partitions.", zh="对多种划分的估计求平均。", k=COUNTS)
def several_partitions(k: int, rng: np.random.Generator) -> Iterator[Case]:
    labels = rng.integers(2, size=3 * k + 1).tolist()
    for p in (1, 2, 5):
        rates = [error_rates(labels, stratified_folds(labels, k, rng)) for _ in range(p)]
        yield Case(mean(map(mean, rates)), E=rates)
