"""Two exercises on splitting a data set."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from melon_proofs.book.ch02.splitting import Split, runs, stratified_folds
from melon_proofs.claims import Case, Claim, Source, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_subsets

splits = Claim(
    "ch02.split-exercises",
    en="Counting splits, and fooling leave-one-out",
    zh="划分方式的个数，以及留一法的反例",
    question=(
        "In how many ways can 500 positives and 500 negatives be split 70/30, keeping the classes even? And on 50 + 50 "
        "samples, what do 10-fold cross-validation and leave-one-out say of a learner that predicts the majority?",
        "把 500 个正例、500 个反例按 70/30 分层划分，共有多少种方式？对 50 + 50 个样本，"
        "10 折交叉验证和留一法会怎样评价一个总是预测多数类的学习器？",
    ),
    says=(
        "With $n$ samples in each class, the test set takes $t$ positives and, independently, $t$ negatives.",
        "每类有 $n$ 个样本时，测试集从正例中取 $t$ 个，再独立地从反例中取 $t$ 个。",
    ),
    source=Source(section="2.2.2", exercise="2.1, 2.2"),
    keywords=[("hold-out", "留出法"), ("leave-one-out", "留一法"), ("stratified sampling", "分层采样")],
    given=[r"n, t \in \mathbb{N}", r"t \le n"],
    chain=[
        r"\binom{n}{t} \binom{n}{t}",
        step(r"= \binom{n}{t}^2", en="The two classes have the same size.", zh="两类的样本数相同。"),
    ],
    slips=[
        slip(r"\binom{2n}{2t}", en="That counts the uneven splits too.", zh="把不分层的划分也算进去了。"),
        slip(r"2 \binom{n}{t}", en="The two choices are added. They multiply.", zh="两步选择应当相乘，而不是相加。"),
    ],
    numbers={"n": 3, "t": 1},
)
splits.concludes(splits)


@splits.by_enumeration(
    en="List every subset of a small data set, and keep the even ones.",
    zh="列出一个小数据集的所有子集，保留两类个数相等的。",
    n=sweep(range(1, 7), deep=range(1, 10)),
)
def even_subsets(n: int) -> Iterator[Case]:
    taken = all_subsets(2 * n).reshape(-1, 2, n).sum(axis=2)
    return (Case(int((taken == t).all(axis=1).sum()), t=t, visited=len(taken)) for t in range(n + 1))


splits.formula(
    en="In the exercise, the test set takes 150 of each 500.",
    zh="在习题中，测试集从每类的 500 个中取 150 个。",
    inherit=False,
    chain=[
        r"\binom{500}{150}^2",
        step(r"\approx 2.986 \times 10^{262}", en="It has 263 digits.", zh="这是一个 263 位数。"),
    ],
)

majority = splits.fact(
    en="Every stratified fold leaves 45 + 45 to train on, so the learner guesses, and is wrong half the time. Leaving "
    "one sample out always puts its class in the minority, so the learner is wrong every time.",
    zh="分层划分时每一折的训练集都是 45 + 45，学习器只能随机猜测，错误率为一半。"
    "留出一个样本后，它所在的类别总是少数类，所以学习器每次都错。",
    expected={"10-fold": Fraction(1, 2), "leave-one-out": 1},
    slips=[
        slip(
            {"leave-one-out": Fraction(1, 2)},
            en="Leave-one-out is trusted to be the more accurate estimate.",
            zh="以为留一法的估计总是更准确。",
        )
    ],
)


def majority_error(labels: Sequence[int], splits: list[Split]) -> Fraction:
    """The expected error rate. At a tie the learner tosses a coin."""
    wrong = Fraction(0)
    for training, test in splits:
        lead = 2 * sum(labels[sample] for sample in training) - len(training)
        says_one = Fraction(1, 2) if lead == 0 else Fraction(lead > 0)
        wrong += sum(abs(labels[sample] - says_one) for sample in test)
    return wrong / sum(len(test) for _, test in splits)


@majority.by_enumeration(
    en="Run both. Samples of one class are alike to this learner, so one set of stratified folds stands for all.",
    zh="两种方法各运行一遍。对这个学习器来说同类样本没有区别，所以一种分层划分就代表了全部。",
    complete=True,
)
def cross_validated(rng: np.random.Generator) -> Case:
    labels = [0, 1] * 50
    folds = {"10-fold": stratified_folds(labels, 10, rng), "leave-one-out": [[sample] for sample in range(100)]}
    return Case({name: majority_error(labels, runs(parts)) for name, parts in folds.items()}, visited=110)
