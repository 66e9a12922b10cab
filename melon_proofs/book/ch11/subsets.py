"""Judging a set of attributes by its information gain."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from melon_proofs.book.ch04.melons import ATTRIBUTES, Counts, counts, melons
from melon_proofs.book.ch04.purity import gain, likelihood
from melon_proofs.book.datasets import Row
from melon_proofs.book.procedures.random_inputs import probability_table
from melon_proofs.claims import Case, Claim, Source, Words, definition, slip, step


def joint_split(rows: Sequence[Row], attributes: Sequence[str]) -> list[Counts]:
    """A branch for each joint value that occurs."""
    branches: dict[tuple[object, ...], list[Row]] = {}
    for row in rows:
        branches.setdefault(tuple(row[attribute] for attribute in attributes), []).append(row)
    return [counts(branch) for branch in branches.values()]


INFORMATION = r"\sum_{v=1}^{V} \sum_{k=1}^{K} p_{vk} \log_2 \frac{p_{vk}}{r_v c_k}"

subset = Claim(
    "ch11.subset-gain",
    en="The information gain of a set of attributes",
    zh="属性子集的信息增益",
    question=(
        "Feature selection scores a set of attributes $A$ by splitting the data on their joint value. What does that "
        "gain measure, and can one more attribute ever lower it?",
        "特征选择按属性子集 $A$ 的联合取值划分数据，用信息增益给它打分。这个增益度量的是什么？"
        "多加一个属性会使它降低吗？",
    ),
    says=(
        "Let $p_{vk}$ be the share of the samples with joint value $v$ and class $k$. The gain is the entropy before "
        "the split less the mean entropy after it. We add that it is the mutual information of $A$ and the label.",
        "记 $p_{vk}$ 为联合取值是 $v$、类别是 $k$ 的样本所占比例。增益等于划分前的熵减去划分后的平均熵。"
        "我们补充一点：它就是 $A$ 与类别的互信息。",
    ),
    source=Source(section="11.1"),
    keywords=[
        ("feature selection", "特征选择"),
        ("subset evaluation", "子集评价"),
        ("information gain", "信息增益"),
        ("forward search", "前向搜索"),
        ("mutual information", "互信息"),
    ],
    opening=[
        definition(
            r"\operatorname{Gain}(A) = \operatorname{Ent}(D) - \sum_{v=1}^{V} \frac{|D^v|}{|D|} "
            r"\operatorname{Ent}(D^v) \tag{11.1}",
            en="The joint value of the attributes splits the data $D$ into the parts $D^v$. The gain is the entropy "
            "that this removes.",
            zh="按属性子集的联合取值把数据集 $D$ 分成若干子集 $D^v$，信息增益就是划分所消除的熵。",
        ),
        definition(
            r"\operatorname{Ent}(D) = -\sum_{k=1}^{K} c_k \log_2 c_k \tag{11.2}",
            en="Class $k$ has the share $c_k$ of the samples. The entropy is 0 if one class has them all.",
            zh="$c_k$ 是第 $k$ 类样本所占的比例。所有样本同属一类时，信息熵为 0。",
        ),
    ],
    given=["p_{vk} > 0", r"\sum_{v=1}^{V} \sum_{k=1}^{K} p_{vk} = 1"],
    where=[r"r_v = \sum_{k=1}^{K} p_{vk}", r"c_k = \sum_{v=1}^{V} p_{vk}"],
    chain=[
        r"-\sum_{k=1}^{K} c_k \log_2 c_k"
        r" + \sum_{v=1}^{V} r_v \sum_{k=1}^{K} \frac{p_{vk}}{r_v} \log_2 \frac{p_{vk}}{r_v}",
        step(
            "= " + INFORMATION,
            en="Write the $c_k$ in front as a sum of $p_{vk}$, cancel $r_v$, and join the logarithms.",
            zh="把前面的系数 $c_k$ 写成 $p_{vk}$ 之和，约去 $r_v$，再合并对数。",
        ),
        step(
            r"\ge 0",
            en="This is the KL divergence from the table in which $A$ and the label are independent.",
            zh="这是该联合分布相对于“$A$ 与类别独立”时的分布的 KL 散度。",
        ),
    ],
    numbers={"p": [[0.375, 0.125], [0.125, 0.375]]},
)
subset.concludes(subset)


@subset.by_running(
    en="Split random tables as a decision tree does.",
    zh="像决策树那样划分随机的数据表。",
    measures=INFORMATION,
    V=(2, 4),
    K=(2, 3),
)
def gain_of_a_table(V: int, K: int, rng: np.random.Generator) -> Case:
    p = probability_table(rng, V, K)
    return Case(gain(p.tolist()), p=p)


finer = subset.fact(
    en=r"More attributes split each branch again, and that gains something or nothing: if $A \subseteq A'$, then "
    r"$0 \le \mathrm{Gain}(A) \le \mathrm{Gain}(A')$. So the gain alone always favours the full set. This addition "
    "of ours is tested on every subset for data set 2.0, and on random tables, empty cells included.",
    zh=r"增加属性就是把每个分支再划分一次，所得增益非负：若 $A \subseteq A'$，则 "
    r"$0 \le \mathrm{Gain}(A) \le \mathrm{Gain}(A')$。所以只看增益，总是全集最好。"
    "这一点系我们补充，在西瓜数据集 2.0 的所有属性子集和随机数据表（含空格子）上检验。",
    always=lambda fewer, more: -1e-12 <= fewer <= more + 1e-12,
    slips=[
        slip(
            lambda fewer, more, alone: more <= fewer + alone + 1e-12,
            en="An attribute adds at most the gain that it has alone.",
            zh="一个属性带来的增益，至多是它单独使用时的增益。",
        )
    ],
)


@finer.by_running(en="Add each attribute to each subset of the others.", zh="把每个属性加入其余属性的每个子集。")
def one_more_attribute() -> Iterator[Case]:
    subsets = [chosen for size in range(len(ATTRIBUTES) + 1) for chosen in combinations(ATTRIBUTES, size)]
    gains = {frozenset(chosen): gain(joint_split(melons(), chosen)) for chosen in subsets}
    for chosen in subsets:
        for added in (attribute for attribute in ATTRIBUTES if attribute not in chosen):
            fewer, more, alone = (gains[frozenset(each)] for each in (chosen, (*chosen, added), (added,)))
            yield Case(attributes=chosen, added=added, fewer=fewer, more=more, alone=alone)


@finer.by_running(en="Split random counts by one attribute, and by two.", zh="把随机的计数表分别按一个和两个属性划分。")
def random_counts(rng: np.random.Generator) -> Iterator[Case]:
    for table in rng.integers(4, size=(30, 3, 2, 3)):
        splits = {"fewer": table.sum(axis=1), "alone": table.sum(axis=0), "more": table.reshape(6, 3)}
        yield Case().with_inputs({name: gain(split.tolist()) for name, split in splits.items()})


@subset.table(
    en="Forward search on data set 2.0. It ends when every branch is pure.",
    zh="西瓜数据集 2.0 上的前向搜索，到所有分支都纯净为止。",
    columns=[("attribute added", "加入的属性"), ("branches", "分支数"), ("gain", "信息增益")],
)
def forward_search() -> Iterator[tuple[object, ...]]:
    chosen: list[str] = []
    while likelihood(joint_split(melons(), chosen)) < 1:
        left = (attribute for attribute in ATTRIBUTES if attribute not in chosen)
        chosen.append(max(left, key=lambda attribute: likelihood(joint_split(melons(), [*chosen, attribute]))))
        split = joint_split(melons(), chosen)
        yield Words(chosen[-1], ATTRIBUTES[chosen[-1]]), len(split), f"{gain(split):.3f}"
