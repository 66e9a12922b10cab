"""Cross-validation: every sample is tested once."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch02.splitting import partitions, repeated_runs, runs, stratified_folds
from melon_proofs.claims import Canvas, Case, Claim, Draw, Source, erratum, slip, step, sweep

k_fold = Claim(
    "ch02.k-fold",
    en="k-fold cross-validation",
    zh="k 折交叉验证",
    question=(
        "Cross-validation cuts $m$ samples into $k$ folds. Each fold in turn is the test set, and the others are the "
        "training set. How is each sample used, and how many models are trained?",
        "交叉验证把 $m$ 个样本分成 $k$ 折，每一折轮流作测试集，其余各折作训练集。"
        "每个样本被怎样使用？一共要训练多少个模型？",
    ),
    source=Source(section="2.2.2", notes="A 2.2.2; B 2.2.2"),
    keywords=[("k-fold cross-validation", "k 折交叉验证"), "CV", ("stratified sampling", "分层采样")],
)
even = k_fold.fact(
    en="Deal the samples out like cards, one class after another. Then each sample is in exactly one fold, and the "
    "folds differ by at most 1, both in size and in their count of each class.",
    zh="像发牌那样，一类接一类地把样本轮流分到各折。"
    "这样每个样本恰在一折之中，各折的大小、各折中每一类的个数都至多相差 1。",
    always=lambda m, dealt, sizes, by_class: (
        list(dealt) == list(range(m)) and all(max(counts) - min(counts) <= 1 for counts in [sizes, *by_class])
    ),
    slips=[
        slip(
            lambda sizes: max(sizes) == min(sizes),
            en="The folds are always of one size, whatever $m$ and $k$ are.",
            zh="无论 $m$ 和 $k$ 是多少，各折总是一样大。",
        )
    ],
)
used = k_fold.fact(
    en="Each sample is tested once, when its own fold's turn comes, and is trained on in the other $k - 1$ runs.",
    zh="每个样本只在轮到它所在的那一折时被测试一次，在其余 $k - 1$ 次中都用于训练。",
    always=lambda k, times_tested, times_trained: times_tested == {1} and times_trained == {k - 1},
)
k_fold.concludes(used)


def cross_validated(labels: list[int], k: int, rng: np.random.Generator) -> Case:
    folds, samples = stratified_folds(labels, k, rng), range(len(labels))
    trained = Counter(sample for train, _ in runs(folds) for sample in train)
    tested = Counter(sample for _, test in runs(folds) for sample in test)
    return Case(
        m=len(labels),
        k=k,
        dealt=sorted(sample for fold in folds for sample in fold),
        sizes=[len(fold) for fold in folds],
        by_class=[[sum(labels[sample] == label for sample in fold) for fold in folds] for label in sorted(set(labels))],
        times_trained={trained[sample] for sample in samples},
        times_tested={tested[sample] for sample in samples},
    )


SIZES = sweep(range(2, 10), deep=range(2, 25), most=40)


@even.by_enumeration(
    en="Make the folds, for every $k$ and class ratio.", zh="对每个 $k$ 和每种类别比例实际分折。", m=SIZES
)
@used.by_enumeration(
    en="Go through the runs, and count each sample's uses.", zh="逐次运行，数出每个样本被使用的次数。", m=SIZES
)
def small_data_sets(m: int, rng: np.random.Generator) -> Iterator[Case]:
    for k in range(2, m + 1):
        for positives in range(m + 1):
            yield cross_validated([1] * positives + [0] * (m - positives), k, rng)


@even.by_property(en="Draw larger data sets, with up to four classes.", zh="随机取更大的数据集，至多四个类别。")
def larger_data_sets(draw: Draw, rng: np.random.Generator) -> Case:
    labels = [label for label, count in enumerate(draw.integers(3, 40, size=draw.integer(1, 4))) for _ in range(count)]
    return cross_validated(labels, draw.integer(2, min(len(labels), 12)), rng)


repeated = k_fold.formula(
    en="Repeat it with $p$ different partitions, and count 1 for each model. Ten times ten-fold trains 100.",
    zh="用 $p$ 种不同的划分重复进行，每个模型记 1。10 次 10 折要训练 100 个。",
    given=[r"p, k \in \mathbb{N}", r"p \ge 1", r"k \ge 2"],
    chain=[
        r"\sum_{r=1}^{p} \sum_{j=1}^{k} 1",
        step(r"= p k", en="Each repeat has a run for each fold.", zh="每次重复中，每一折对应一次训练。"),
    ],
    slips=[
        slip(
            r"p (k - 1)",
            en="$k - 1$ is the number of folds that one run trains on, and not the number of runs.",
            zh="$k - 1$ 是每次训练所用的折数，不是训练的次数。",
        )
    ],
    numbers={"p": 10, "k": 10},
)


@repeated.by_enumeration(
    en="Make the runs, and count them.",
    zh="实际生成各次运行，再数一数。",
    p=sweep([1, 2, 3, 10], deep=range(1, 21), most=100),
    k=sweep([2, 3, 5, 10], deep=range(2, 21), most=100),
)
def counted_runs(p: int, k: int, rng: np.random.Generator) -> Case:
    made = repeated_runs([0, 1] * k, k, p, rng)
    return Case(len(made), visited=len(made))


@k_fold.figure(
    en="Five folds of 17 samples, 8 of them positive. Each column is dark once: each sample is tested in one run.",
    zh="17 个样本（8 个正例）分成五折。每一列恰有一个深色格，即每个样本只被测试一次。",
)
def folds(canvas: Canvas) -> None:
    labels = [1] * 8 + [0] * 9
    axes, made = canvas.axes, stratified_folds(labels, 5, np.random.default_rng(0))
    order = [sample for fold in made for sample in fold]
    for part, colour, name in ((0, "lightgrey", canvas.say("train", "训练")), (1, "C0", canvas.say("test", "测试"))):
        cells = [(order.index(sample), turn) for turn, run in enumerate(runs(made), start=1) for sample in run[part]]
        axes.plot(*zip(*cells, strict=True), "s", markersize=15, color=colour, label=name)
    axes.set_xticks(range(len(order)), ["+" if labels[sample] else "−" for sample in order])
    axes.set(yticks=range(1, len(made) + 1), ylim=(len(made) + 0.6, 0.4), ylabel=canvas.say("run", "第几次"))
    axes.set_xlabel(canvas.say("the samples' labels, fold by fold", "样本的标记（按折排列）"))
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    axes.grid(False)
    canvas.figure.set_figheight(2.8)


one_out = Claim(
    "ch02.leave-one-out",
    en="Leave-one-out",
    zh="留一法",
    question=(
        "Leave-one-out is cross-validation with as many folds as samples, $k = m$. What is it that is left out?",
        "留一法是折数等于样本数（$k = m$）的交叉验证。被“留”下的那一个是做什么用的？",
    ),
    source=Source(section="2.2.2", notes="B 2.2.2"),
    keywords=[("leave-one-out", "留一法"), "LOO", ("cross-validation", "交叉验证")],
)
unique = one_out.fact(
    en="Each fold must hold a single sample, so there is only one partition, and nothing is left to chance.",
    zh="每折只能有一个样本，所以划分方式只有一种，不含任何随机性。",
    always=lambda ways: ways == 1,
)
sizes = one_out.fact(
    en="There are $m$ runs. Each trains on $m - 1$ samples, and tests on the one left out.",
    zh="共运行 $m$ 次，每次用 $m - 1$ 个样本训练，用留下的那一个测试。",
    always=lambda m, training_sizes, test_sizes: list(training_sizes) == [m - 1] * m and list(test_sizes) == [1] * m,
    slips=[
        slip(
            lambda training_sizes: set(training_sizes) == {1},
            en="Each run trains on a single sample.",
            zh="每次只用一个样本训练。",
            erratum=erratum(
                "notes",
                at="B 2.2.2",
                printed=(
                    "Note B says that each run keeps one sample as the training set.",
                    "笔记 B 说每次只留一个样本作训练集。",
                ),
                correct=(
                    "The one sample is the test set. The other $m - 1$ are the training set, which is why the model "
                    "is so like the one trained on all the data.",
                    "留下的那个样本是测试集，其余 $m - 1$ 个才是训练集；"
                    "正因如此，所得模型才与用全部数据训练的模型很接近。",
                ),
            ),
        )
    ],
)
one_out.concludes(sizes)
one_out.formula(
    en="Its models are close to the one trained on all the data. Take a learner that predicts the mean of $n$ labels "
    r"of variance $\sigma^2$, whose expected squared loss is $L(n)$. One sample fewer costs it only this.",
    zh=r"它的各个模型都很接近用全部数据训练的模型。以预测 $n$ 个标记均值的算法为例，设标记的方差为 $\sigma^2$，"
    "其平方损失的期望为 $L(n)$。少用一个样本，损失只增加这么多。",
    given=[r"m \in \mathbb{N}", r"m \ge 2", r"\sigma > 0"],
    where=[r"L(n) = \sigma^2 \left(1 + \frac{1}{n}\right)"],
    chain=[
        "L(m - 1) - L(m)",
        step(
            r"= \frac{\sigma^2}{m (m - 1)}",
            en="The new label's own noise cancels. Put the rest over a common denominator.",
            zh="新标记自身的噪声相互抵消，其余部分通分。",
        ),
    ],
    numbers={"m": 10, "sigma": 3},
)
SMALL = sweep(range(2, 8), deep=range(2, 11), most=11)


@unique.by_enumeration(
    en="List all partitions, and keep those with $m$ folds.", zh="列出所有划分，留下恰有 $m$ 折的。", m=SMALL
)
@sizes.by_enumeration(en="Go through the runs of that partition.", zh="逐次运行这种划分。", m=SMALL)
def listed_partitions(m: int) -> Case:
    every = list(partitions(m))
    kept = [partition for partition in every if len(partition) == m]
    made = [run for partition in kept for run in runs(partition)]
    return Case(
        ways=len(kept),
        training_sizes=[len(train) for train, _ in made],
        test_sizes=[len(test) for _, test in made],
        visited=len(every),
    )


@one_out.table(en="Four samples", zh="4 个样本", columns=[("training set", "训练集"), ("test set", "测试集")])
def four_samples() -> list[tuple[set[int], set[int]]]:
    return [(set(train), set(test)) for train, test in runs([[1], [2], [3], [4]])]
