"""Entropy and information gain, in general."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch04.purity import entropy, gain, gini
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_compositions

ENT = r"-\sum_{k=1}^{K} p_k \log_2 p_k"
ROUNDING = 1e-12

bounds = Claim(
    "ch04.entropy-range",
    en="Entropy lies between 0 and log K",
    zh="信息熵的取值范围",
    question=(
        r"A node holds $K$ classes with shares $p_k$. Its entropy $-\sum_k p_k \log_2 p_k$ is meant to say how mixed "
        "it is. How small and how large can that be, and when?",
        r"某结点含 $K$ 个类别，比例为 $p_k$。信息熵 $-\sum_k p_k \log_2 p_k$ 用来衡量它有多“不纯”。"
        "它最小、最大各是多少？何时取到？",
    ),
    says=(
        r"It is at most $\log_2 K$, where $K$ is the book's $|\mathcal{Y}|$. "
        r"By the convention $0 \log_2 0 = 0$ an absent class adds nothing, and leaving it "
        "out only lowers the bound. So take every share to be positive.",
        r"它不超过 $\log_2 K$，其中 $K$ 即书中的 $|\mathcal{Y}|$。"
        r"按约定 $0 \log_2 0 = 0$，未出现的类别不起作用，去掉它只会让上界更小，"
        "所以不妨设各比例均为正。",
    ),
    source=Source(section="4.2.1"),
    keywords=[
        ("information entropy", "信息熵"),
        ("purity", "纯度"),
        ("decision tree", "决策树"),
        ("Lagrange multiplier", "拉格朗日乘子法"),
    ],
    where=[r"\operatorname{Ent}(D) = " + ENT + r" \tag{4.1}"],
    given=[r"K \in \mathbb{N}^+", r"0 < p_k \le 1", r"\sum_{k=1}^{K} p_k = 1"],
    chain=[
        r"\operatorname{Ent}(D)",
        step(
            r"= \log_2 K + \frac{1}{\ln 2} \sum_{k=1}^{K} p_k \ln \frac{1}{K p_k}",
            en=r"Add and subtract $\log_2 K$. It may enter the sum, because the shares add up to 1.",
            zh=r"加上再减去 $\log_2 K$。因为比例之和为 1，它可以移进求和号。",
        ),
        step(
            r"\le \log_2 K + \frac{1}{\ln 2} \sum_{k=1}^{K} p_k \left(\frac{1}{K p_k} - 1\right)",
            en=r"$\ln t \le t - 1$, with equality only at $t = 1$, which is $p_k = 1/K$.",
            zh=r"$\ln t \le t - 1$，仅当 $t = 1$，即 $p_k = 1/K$ 时取等号。",
        ),
        step(r"= \log_2 K", en="The sum is $1 - 1 = 0$.", zh="求和的结果是 $1 - 1 = 0$。"),
    ],
    slips=[
        slip("1", en="That is the bound for two classes only.", zh="这只是两个类别时的上界。"),
        slip(r"\ln K", en="The base is 2, not $e$.", zh="对数的底是 2，不是 $e$。"),
    ],
    numbers={"p": [0.5, 0.25, 0.25], "K": 3},
)
bounds.concludes(bounds)
bounds.formula(
    en=r"A multiplier finds the same top. Minimise minus the entropy under $\sum_k p_k = 1$, and set each slope of the "
    "Lagrangian to 0. The right side has no $k$, so all shares are equal, and so are $1/K$.",
    zh=r"用拉格朗日乘子法也能找到这个最大值点：在约束 $\sum_k p_k = 1$ 下最小化熵的相反数，令各偏导数为 0。"
    "下式右端与 $k$ 无关，所以各比例相等，都是 $1/K$。",
    inherit=False,
    given=["p_k > 0", r"1 \le k \le K", r"\frac{\partial L}{\partial p_k} = 0"],
    where=[r"L = \sum_{k=1}^{K} p_k \log_2 p_k + \lambda \left(\sum_{k=1}^{K} p_k - 1\right)"],
    chain=[
        r"\log_2 p_k",
        step(
            r"= -\lambda - \frac{1}{\ln 2}",
            en=r"By the product rule, the slope is $\log_2 p_k + 1 / \ln 2 + \lambda$.",
            zh=r"由乘积的求导法则，偏导数是 $\log_2 p_k + 1 / \ln 2 + \lambda$。",
        ),
    ],
)
at_least_zero = bounds.formula(
    en="It is never negative.",
    zh="它不会是负数。",
    chain=[
        r"\operatorname{Ent}(D)",
        step(r"= \sum_{k=1}^{K} p_k \log_2 \frac{1}{p_k}", en="Move the sign inside.", zh="把负号移到对数里。"),
        step(
            r"\ge 0",
            en="A share is at most 1, so no logarithm is negative. All are 0 only if one share is 1.",
            zh="比例不超过 1，所以每个对数都非负；仅当某个比例为 1 时才全为 0。",
        ),
    ],
    numbers={"p": [0.5, 0.25, 0.25], "K": 3},
)


def nodes(K: int, least: int) -> list[list[int]]:
    """Every way to share 12 samples among K classes."""
    return list(all_compositions(12, K, least).tolist())


@bounds.by_enumeration(
    en="Share 12 samples among the classes in every way.",
    zh="把 12 个样本以所有方式分给各类。",
    K=sweep(range(1, 5), deep=range(1, 7)),
)
def against_the_even_node(K: int) -> Iterator[Case]:
    return (Case(entropy(node), p=np.divide(node, 12), tight=len(set(node)) == 1) for node in nodes(K, least=1))


@at_least_zero.by_enumeration(en="The same nodes.", zh="使用同样的结点。", K=range(1, 4))
def against_the_pure_node(K: int) -> Iterator[Case]:
    return (Case(entropy(node), p=np.divide(node, 12), tight=K == 1) for node in nodes(K, least=1))


ends = bounds.fact(
    en=r"The entropy is 0 only for a single class, and $\log_2 K$ only for equal shares. This is tested on nodes of 12 "
    "samples, with absent classes too.",
    zh=r"只有一个类别时熵才为 0，各类比例相等时才为 $\log_2 K$。这一点在含 12 个样本的结点上作了检验，"
    "包括有类别缺席的情形。",
    always=lambda node, bits: (
        (bits < ROUNDING) == (max(node) == 12) and (bits > math.log2(len(node)) - ROUNDING) == (len(set(node)) == 1)
    ),
    slips=[
        slip(
            lambda node, bits: (bits < ROUNDING) == (0 in node),
            en="The entropy is 0 exactly when some class is absent.",
            zh="当且仅当有类别缺席时，熵为 0。",
        )
    ],
)


@ends.by_enumeration(en="List them.", zh="逐一列出。", K=sweep(range(2, 5), deep=range(2, 7)))
def every_node(K: int) -> Iterator[Case]:
    return (Case(node=node, bits=entropy(node)) for node in nodes(K, least=0))


@bounds.figure(
    en="Two classes. Entropy and the Gini value both vanish at a pure node and peak at an even one.",
    zh="两个类别的情形。信息熵和基尼值都在结点纯时为 0，在两类各半时最大。",
)
def two_classes(canvas: Canvas) -> None:
    axes, shares, counts = canvas.axes, np.arange(51) / 50, [(ripe, 50 - ripe) for ripe in range(51)]
    axes.plot(shares, [entropy(node) for node in counts], label=canvas.say("entropy", "信息熵"))
    axes.plot(shares, [float(gini(node)) for node in counts], "--", label=canvas.say("Gini value", "基尼值"))
    axes.set_xlabel(canvas.say("share of the first class", "第一类的比例"))
    axes.legend()


# A table of shares p_{vk}, with the share b_v of each branch and c_k of each class.
TABLE = [r"V, K \in \mathbb{N}^+", r"p_{vk} > 0", r"\sum_{v=1}^{V} \sum_{k=1}^{K} p_{vk} = 1"]
MARGINS = [r"b_v = \sum_{l=1}^{K} p_{vl}", r"c_k = \sum_{u=1}^{V} p_{uk}"]
CELLS = r"\sum_{v=1}^{V} \sum_{k=1}^{K} "
OF_CLASSES = r"-\sum_{k=1}^{K} c_k \log_2 c_k"
GAIN = OF_CLASSES + r" + \sum_{v=1}^{V} b_v \sum_{k=1}^{K} \frac{p_{vk}}{b_v} \log_2 \frac{p_{vk}}{b_v}"
INFORMATION = CELLS + r"p_{vk} \log_2 \frac{p_{vk}}{b_v c_k}"
SMALL_TABLE = {"p": [[0.375, 0.125], [0.125, 0.375]], "V": 2, "K": 2}


def tables(total: int, V: int, K: int, least: int) -> Any:
    return all_compositions(total, V * K, least).reshape(-1, V, K)


def full_tables() -> Iterator[Any]:
    """Tables of counts with no empty cell."""
    for total, V, K in ((9, 2, 2), (8, 3, 2), (8, 2, 3), (4, 1, 2), (4, 2, 1)):
        yield from tables(total, V, K, least=1)


information = Claim(
    "ch04.gain-is-information",
    en="Information gain is mutual information",
    zh="信息增益就是互信息",
    question=(
        "The gain of a split is the entropy before it, minus the size-weighted entropy of its branches. Can a split "
        "make things worse, and how much can it gain at most?",
        "信息增益等于划分前的熵减去各分支按样本数加权的熵。划分会不会让情况变糟？最多又能带来多大的增益？",
    ),
    says=(
        "Let $p_{vk}$ be the share of the samples in branch $v$ and class $k$, $b_v$ the share of the branch, and "
        "$c_k$ that of the class. Then (4.2) is the first line, and the last is the mutual information.",
        "设 $p_{vk}$ 是落入第 $v$ 个分支且属于第 $k$ 类的样本比例，$b_v$ 是该分支的比例，$c_k$ 是该类的比例。"
        "则式 (4.2) 就是下面的第一行，而最后一行正是属性与标记的互信息。",
    ),
    source=Source(section="4.2.1"),
    keywords=[
        ("information gain", "信息增益"),
        ("mutual information", "互信息"),
        ("conditional entropy", "条件熵"),
        "ID3",
        ("decision tree", "决策树"),
    ],
    opening=[
        definition(
            r"\operatorname{Gain}(D, a) = \operatorname{Ent}(D) "
            r"- \sum_{v=1}^{V} \frac{|D^v|}{|D|} \operatorname{Ent}(D^v) \tag{4.2}",
            en="Attribute $a$ splits $D$ into the branches $D^v$. The sum is the conditional entropy: what is still "
            "unknown of the label once $a$ is known.",
            zh="属性 $a$ 把 $D$ 分成各分支 $D^v$。式中的和就是条件熵，即知道 $a$ 的取值之后标记还剩下的不确定性。",
        )
    ],
    given=TABLE,
    where=MARGINS,
    chain=[
        GAIN,
        step(
            "= -" + CELLS + r"p_{vk} \log_2 c_k + " + CELLS + r"p_{vk} \log_2 \frac{p_{vk}}{b_v}",
            en="Write the first $c_k$ as a sum over the branches, and cancel the weight $b_v$.",
            zh="把第一个 $c_k$ 写成对各分支的和，并约去权重 $b_v$。",
        ),
        step("= " + INFORMATION, en="Join the two logarithms.", zh="把两个对数合并。"),
    ],
    slips=[
        slip(
            CELLS + r"p_{vk} \log_2 \frac{b_v c_k}{p_{vk}}",
            en="Before and after are subtracted the wrong way round.",
            zh="把划分前后的熵减反了。",
        )
    ],
    numbers=SMALL_TABLE,
)
information.concludes(information)
never_negative = information.formula(
    en="So a split never makes things worse.",
    zh="因此划分不会让情况变糟。",
    chain=[
        INFORMATION,
        step(
            r"\ge \frac{1}{\ln 2} " + CELLS + r"p_{vk} \left(1 - \frac{b_v c_k}{p_{vk}}\right)",
            en=r"$\ln t \ge 1 - 1/t$ in each cell.",
            zh=r"对每一格用 $\ln t \ge 1 - 1/t$。",
        ),
        step(r"= 0", en="Both $p_{vk}$ and $b_v c_k$ add up to 1.", zh="$p_{vk}$ 之和与 $b_v c_k$ 之和都是 1。"),
    ],
    numbers=SMALL_TABLE,
)
at_most_all = information.formula(
    en="Nor can it remove more entropy than there was.",
    zh="它消除的熵也不会多于原有的熵。",
    chain=[
        INFORMATION,
        step(
            r"\le " + CELLS + r"p_{vk} \log_2 \frac{1}{c_k}",
            en=r"A cell is part of its branch, so $p_{vk} \le b_v$.",
            zh=r"一格是所在分支的一部分，所以 $p_{vk} \le b_v$。",
        ),
        step("= " + OF_CLASSES, en="Add up over the branches.", zh="对各分支求和。"),
    ],
    numbers=SMALL_TABLE,
)


@information.by_enumeration(en="Take the gain of small tables of counts.", zh="对小的计数表求信息增益。")
def gains_of_tables() -> Iterator[Case]:
    return (Case(gain(table.tolist()), p=table / table.sum()) for table in full_tables())


@never_negative.by_enumeration(
    en="The same tables. Where all branches are mixed alike, nothing is gained.",
    zh="使用同样的表。各分支的类别比例相同时，增益为 0。",
)
def useless_splits() -> Iterator[Case]:
    for table in full_tables():
        yield Case(gain(table.tolist()), p=table / table.sum(), tight=np.linalg.matrix_rank(table) == 1)


@at_most_all.by_running(
    en="Split with branches that are all but pure, which gains everything.",
    zh="让各分支几乎是纯的，此时消除了全部的熵。",
)
def perfect_splits(rng: np.random.Generator) -> Iterator[Case]:
    for classes in ([0, 1], [0, 1, 1], [2, 0, 1, 0]):
        table = np.eye(max(classes) + 1)[classes] * rng.uniform(1, 5, (len(classes), 1)) + 1e-12
        yield Case(gain(table.tolist()), p=table / table.sum(), tight=True)


with_gaps = information.fact(
    en=r"An empty cell adds nothing to any of these sums. Both bounds are tested on tables that have empty cells.",
    zh=r"空格对上面各式都没有贡献。两个界在含空格的表上也作了检验。",
    always=lambda gained, before: -ROUNDING < gained < before + ROUNDING,
    slips=[slip(lambda gained: gained > ROUNDING, en="Every split gains something.", zh="任何划分都有正的增益。")],
)


@with_gaps.by_enumeration(
    en="List the tables of three branches and two classes.",
    zh="列出三个分支、两个类别的所有计数表。",
    total=sweep(range(1, 6), deep=range(1, 12)),
)
def sparse_tables(total: int) -> Iterator[Case]:
    for table in tables(total, 3, 2, least=0):
        yield Case(table=table, gained=gain(table.tolist()), before=entropy(table.sum(axis=0).tolist()))
