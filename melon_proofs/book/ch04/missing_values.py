"""Splitting on an attribute with missing values."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch04.melons import ATTRIBUTES, VALUES, attribute_words, melons, split
from melon_proofs.book.ch04.missing import Weighted, gain_with_gaps, known_split, send_down, unit_weights, weight_of
from melon_proofs.book.ch04.purity import entropy, gain, likelihood
from melon_proofs.book.ch04.worked import ENTROPY, gain_latex
from melon_proofs.book.datasets import dataset
from melon_proofs.claims import Case, Claim, Source, definition, slip, step


def with_gaps() -> Weighted:
    return unit_weights(dataset("watermelon_2_0_alpha").rows)


KNOWN_COLOR = gain_latex([(2, 2), (4, 2), (0, 4)])

gaps = Claim(
    "ch04.missing-gain",
    en="Gain and weights when values are missing",
    zh="有缺失值时的信息增益与样本权重",
    question=(
        "In data set 2.0α, 13 cells are empty. How is an attribute scored without throwing those melons away, and "
        "which branch does a melon take if the value asked for is missing?",
        "西瓜数据集 2.0α 有 13 处缺失。怎样在不丢弃这些瓜的前提下评价一个属性？所问属性缺失的瓜又该进入哪个分支？",
    ),
    says=(
        r"Take the gain on the melons whose value is known, and multiply by their share $\rho$ of the weight. All "
        "weights start at 1, and color is known for 14 of 17. $H(a, b)$ is the entropy of $a$ ripe and $b$ unripe.",
        r"先在该属性已知的瓜上求增益，再乘以它们的权重占比 $\rho$。初始权重均为 1，17 个瓜中有 14 个色泽已知。"
        "$H(a, b)$ 是 $a$ 个好瓜、$b$ 个坏瓜的信息熵。",
    ),
    source=Source(section="4.4.2"),
    keywords=[("missing values", "缺失值"), ("information gain", "信息增益"), "C4.5", ("decision tree", "决策树")],
    opening=[
        definition(
            r"\rho = \frac{\sum_{x \in \tilde D} w_x}{\sum_{x \in D} w_x} \tag{4.9}",
            en=r"Each sample has a weight $w_x$. Those whose value of $a$ is known form $\tilde D$, and hold this "
            "share of the weight.",
            zh=r"每个样本有一个权重 $w_x$。属性 $a$ 取值已知的样本组成 $\tilde D$，其权重占比如下。",
        ),
        definition(
            r"\tilde p_k = \frac{\sum_{x \in \tilde D_k} w_x}{\sum_{x \in \tilde D} w_x} \tag{4.10}",
            en="Among them, class $k$ has this share. The entropies use these in the place of $p_k$.",
            zh="其中第 $k$ 类的占比如下，计算信息熵时用它代替 $p_k$。",
        ),
        definition(
            r"\tilde r_v = \frac{\sum_{x \in \tilde D^v} w_x}{\sum_{x \in \tilde D} w_x} \tag{4.11}",
            en="And branch $v$ has this one.",
            zh="第 $v$ 个分支的占比如下。",
        ),
        definition(
            r"\operatorname{Gain}(D, a) = \rho \times \left(\operatorname{Ent}(\tilde D) "
            r"- \sum_{v=1}^{V} \tilde r_v \operatorname{Ent}(\tilde D^v)\right) \tag{4.12}",
            en="The bracket is (4.2) on the known samples, with weights in the place of counts.",
            zh="括号内就是取值已知的样本上的式 (4.2)，只是把个数换成了权重。",
        ),
    ],
    where=[ENTROPY],
    chain=[
        rf"\frac{{14}}{{17}} \left({KNOWN_COLOR}\right)",
        step(r"\approx 0.252", en="The light melons are all unripe, and add nothing.", zh="浅白的瓜全是坏瓜，熵为 0。"),
    ],
    slips=[
        slip(
            KNOWN_COLOR,
            en=r"$\rho$ is forgotten, which favours an attribute that is seldom known.",
            zh=r"漏乘了 $\rho$，这会偏向很少有取值的属性。",
        )
    ],
)
gaps.concludes(gaps)
before = gaps.formula(
    en="Those 14 are 6 ripe and 8 unripe melons.",
    zh="这 14 个瓜中有 6 个好瓜、8 个坏瓜。",
    chain=["H(6, 8)", step(r"\approx 0.985", en="They are mixed almost evenly.", zh="两类几乎各占一半。")],
)
known = gaps.formula(
    en="The bracket alone is the gain on those 14.",
    zh="括号内是这 14 个瓜上的增益。",
    chain=[KNOWN_COLOR, step(r"\approx 0.306", en="Put in the entropies.", zh="代入各个熵。")],
)


@gaps.by_running(en="Weigh the rows of the table.", zh="按权重统计数据表。", value="discounted")
@known.by_running(en="Weigh the rows that have a color.", zh="按权重统计色泽已知的样本。", value="plain")
@before.by_running(en="Weigh the two classes among them.", zh="统计其中两类的权重。", value="Ent")
def gains_of_color() -> Case:
    branches = known_split(with_gaps(), "color")
    classes = [sum(column) for column in zip(*branches, strict=True)]
    return Case(discounted=gain_with_gaps(with_gaps(), "color"), plain=gain(branches), Ent=entropy(classes))


texture = gaps.fact(
    en="Texture wins. It is missing for melons 8 and 10. Each enters clear, slightly blurry and blurry with the "
    "weights 7/15, 5/15 and 3/15, which are the shares of the other 15 melons.",
    zh="纹理胜出。第 8、10 号瓜的纹理缺失，它们各以 7/15、5/15、3/15 的权重进入清晰、稍糊、模糊三个分支，"
    "这正是其余 15 个瓜在各分支的比例。",
    expected={
        "best": "texture",
        "missing": (8, 10),
        "weights": {tuple(Fraction(count, 15) for count in (7, 5, 3))},
        "total": 17,
    },
    slips=[
        slip(
            {"weights": {tuple(Fraction(count, 17) for count in (7, 5, 3))}},
            en="The shares are taken of all 17 melons, so some weight is lost.",
            zh="按全部 17 个瓜计算比例，丢失了一部分权重。",
        )
    ],
)


@texture.by_enumeration(
    en="Compare the attributes exactly, and send the rows down.", zh="精确比较各属性，再把样本分到各分支。"
)
def sent_down() -> dict[str, Any]:
    def score(attribute: str) -> Fraction:  # 2 ** (17 * gain): the factor rho cancels the number of known rows
        branches = [[int(weight) for weight in branch] for branch in known_split(with_gaps(), attribute)]
        return likelihood(branches) / likelihood([np.sum(branches, axis=0).tolist()])

    best = max(ATTRIBUTES, key=score)
    branches, missing = send_down(with_gaps(), best), [row["id"] for row, _ in with_gaps() if row[best] is None]
    weights = {tuple(weight_of(branch, id=melon) for branch in branches) for melon in missing}
    return {"best": best, "missing": missing, "weights": weights, "total": sum(map(weight_of, branches))}


conserved = gaps.formula(
    en="No weight is ever lost. Let the branches hold the known weights $a_v$, and let $w$ be the weight of the rows "
    "with a gap.",
    zh="权重总是守恒的。设各分支中取值已知的样本权重为 $a_v$，取值缺失的样本总权重为 $w$。",
    inherit=False,
    given=[r"V \in \mathbb{N}^+", r"a_v > 0", r"w \ge 0"],
    chain=[
        r"\sum_{v=1}^{V} \left(a_v + w \frac{a_v}{\sum_{u=1}^{V} a_u}\right)",
        step(r"= w + \sum_{v=1}^{V} a_v", en="The shares add up to 1.", zh="各比例之和为 1。"),
    ],
    numbers={"a": [7, 5, 3], "w": 2, "V": 3},
)


@conserved.by_enumeration(
    en="Split the clear melons again, now with their fractional weights, and weigh the branches.",
    zh="对带有分数权重的“清晰”分支再作划分，并统计各分支的权重。",
)
def split_twice() -> Iterator[Case]:
    for rows in (with_gaps(), send_down(with_gaps(), "texture")[0]):
        for attribute in VALUES:
            held = [sum(branch) for branch in known_split(rows, attribute) if any(branch)]
            yield Case(sum(map(weight_of, send_down(rows, attribute))), a=held, w=weight_of(rows, **{attribute: None}))


@gaps.table(
    en="The six attributes of 2.0α, and of 2.0, which has no gaps",
    zh="数据集 2.0α 的六个属性，与没有缺失值的 2.0 对照",
    columns=[
        ("attribute", "属性"),
        ("known", "已知个数"),
        ("gain on 2.0α", "2.0α 上的增益"),
        ("gain on 2.0", "2.0 上的增益"),
    ],
)
def six_gains() -> Iterator[tuple[object, ...]]:
    for name in ATTRIBUTES:
        gains = gain_with_gaps(with_gaps(), name), gain(split(melons(), name))
        yield attribute_words(name), sum(map(sum, known_split(with_gaps(), name))), *(f"{bits:.3f}" for bits in gains)
