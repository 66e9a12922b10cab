"""Two more ways to choose a split: the gain ratio of C4.5, and the Gini index of CART."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch04.information import CELLS, INFORMATION, MARGINS, SMALL_TABLE, TABLE
from melon_proofs.book.ch04.melons import VALUES, attribute_words, melons, split, split_in_two, value_words
from melon_proofs.book.ch04.purity import gain, gini, gini_index, intrinsic_value, likelihood
from melon_proofs.book.ch04.worked import ENTROPY, gain_latex
from melon_proofs.claims import Case, Claim, Source, Words, erratum, printed, slip, step, sweep
from melon_proofs.numeric.enumeration import all_compositions

IV = r"-\sum_{v=1}^{V} b_v \log_2 b_v"

ratio = Claim(
    "ch04.gain-ratio",
    en="The gain ratio discounts attributes with many values",
    zh="增益率抑制取值多的属性",
    question=(
        "A melon's id number splits the data perfectly, and says nothing about a new melon. How does dividing the "
        "gain by the intrinsic value IV guard against that?",
        "按编号划分能把数据分得干干净净，对新瓜却毫无用处。把信息增益除以固有值 IV，为什么能防止这种情况？",
    ),
    says=(
        "IV is the entropy of the attribute itself, so it grows with the number of branches. With $p_{vk}$ the share "
        "in branch $v$ and class $k$, and $b_v$ and $c_k$ its totals, the gain is the first line below. These lines "
        "show, for a table with no empty cell, that it is at most IV. As a mutual information it is not negative, so "
        "if IV is positive the ratio lies between 0 and 1.",
        "IV 是属性自身的熵，分支越多它越大。设 $p_{vk}$ 是第 $v$ 个分支中第 $k$ 类的比例，$b_v$、$c_k$ 是其行和与列和，"
        "则信息增益就是下式的第一行。下面对没有空格的表证明它不超过 IV。"
        "它是互信息，因而非负，所以 IV 为正时，增益率介于 0 和 1 之间。",
    ),
    source=Source(section="4.2.2", equations="4.3, 4.4"),
    given=TABLE,
    where=MARGINS,
    chain=[
        INFORMATION,
        step(
            r"\le " + CELLS + r"p_{vk} \log_2 \frac{1}{b_v}",
            en=r"A cell is part of its class, so $p_{vk} \le c_k$.",
            zh=r"一格是所在类别的一部分，所以 $p_{vk} \le c_k$。",
        ),
        step("= " + IV, en="Add up over the classes. This is IV.", zh="对各类求和，得到的就是 IV。"),
    ],
    numbers=SMALL_TABLE,
)


@ratio.by_running(
    en="Take the gain of random tables, and of tables in which the class all but gives the branch away.",
    zh="对随机的表，以及由类别几乎能确定分支的表，求信息增益。",
)
def gains_against_iv(rng: np.random.Generator) -> Iterator[Case]:
    for branches in ([0, 1], [0, 1, 1], [2, 0, 1, 0]):
        telling = np.eye(max(branches) + 1)[:, branches] * rng.uniform(1, 5, len(branches)) + 1e-12
        for table in (telling, rng.uniform(1, 5, telling.shape)):
            yield Case(gain(table.tolist()), p=table / table.sum(), tight=table is telling)


def add_number(en: str, zh: str, latex: str, value: str, attribute: str, as_ratio: bool = False, **more: Any) -> None:
    rounded, where = step(rf"\approx {value}", en="Round only at the end.", zh="最后才舍入。"), [ENTROPY] * as_ratio
    statement = ratio.formula(en=en, zh=zh, inherit=False, where=where, chain=[latex, rounded], **more)

    @statement.by_running(en="Split data set 2.0, and count.", zh="划分西瓜数据集 2.0 并计数。")
    def split_and_counted() -> Case:
        branches = split(melons(), attribute)
        return Case(gain(branches) / intrinsic_value(branches) if as_ratio else intrinsic_value(branches))


def iv_latex(*sizes: int) -> str:
    return " ".join(rf"- \frac{{{size}}}{{17}} \log_2 \frac{{{size}}}{{17}}" for size in sizes)


add_number(
    "In data set 2.0, surface has branches of 12 and 5 melons. This is its IV.",
    "在西瓜数据集 2.0 中，触感的两个分支各有 12、5 个瓜，其 IV 如下。",
    iv_latex(12, 5),
    "0.874",
    "surface",
)
add_number("Color has 6, 6 and 5.", "色泽的三个分支各有 6、6、5 个瓜。", iv_latex(6, 6, 5), "1.580", "color")
add_number(
    "The id has 17 branches of one melon each.",
    "编号有 17 个分支，每支一个瓜。",
    r"\log_2 17",
    "4.08746",
    "id",
    slips=[
        slip(
            r"\approx 4.088",
            en="The last digit is rounded up.",
            zh="末位多进了 1。",
            erratum=erratum(
                "rounding",
                printed=("One set of notes quotes the IV of the id as 4.088.", "有一份笔记把编号的 IV 引作 4.088。"),
                correct=("It is 4.087.", "应为 4.087。"),
            ),
        )
    ],
)
add_number(
    "Those branches are pure, so the id gains all the entropy $H(8, 9)$, which is 0.998. Yet its ratio is small.",
    "这些分支都是纯的，所以编号的增益是全部的熵 $H(8, 9)$，即 0.998，但它的增益率不大。",
    r"\frac{H(8, 9)}{\log_2 17}",
    "0.244",
    "id",
    as_ratio=True,
)
add_number(
    "Texture gains far less, and has the larger ratio.",
    "纹理的增益小得多，增益率却更大。",
    rf"\frac{{{gain_latex([(7, 2), (1, 4), (0, 3)])}}}{{{iv_latex(9, 5, 3)}}}",
    "0.263",
    "texture",
    as_ratio=True,
    slips=[
        slip(
            rf"\frac{{{gain_latex([(7, 2), (1, 4), (0, 3)])}}}{{H(8, 9)}}",
            en="The gain is divided by the entropy of the labels. IV is that of the attribute.",
            zh="除以了标记的熵。IV 是属性的熵。",
        )
    ],
)
by_gain = ratio.fact(en="By gain alone, the id would win.", zh="若只看信息增益，胜出的是编号。", expected="id")


@by_gain.by_enumeration(en="Compare the seven splits exactly.", zh="精确比较七种划分。")
def largest_gain() -> str:
    return max([*VALUES, "id"], key=lambda attribute: likelihood(split(melons(), attribute)))


@ratio.table(
    en="Data set 2.0", zh="西瓜数据集 2.0", columns=[("attribute", "属性"), ("gain", "增益"), "IV", ("ratio", "增益率")]
)
def ratios() -> Iterator[tuple[object, ...]]:
    for attribute in ("id", *VALUES):
        gained, value = gain(split(melons(), attribute)), intrinsic_value(split(melons(), attribute))
        name = attribute_words(attribute) if attribute in VALUES else Words("id", "编号")
        yield name, f"{gained:.3f}", f"{value:.3f}", f"{gained / value:.3f}"


impurity = Claim(
    "ch04.gini",
    en="The Gini value is a chance of disagreement",
    zh="基尼值是两次抽样类别不同的概率",
    question=(
        "Draw two samples from a node, putting the first back. With class shares $p_k$, how likely are their labels "
        "to differ?",
        "从一个结点中有放回地抽两个样本。各类比例为 $p_k$ 时，二者类别不同的概率是多少？",
    ),
    says=("Add up the chances of all pairs of different classes.", "把所有“两类不同”的组合的概率加起来。"),
    source=Source(section="4.2.3", equations="4.5"),
    given=[r"K \in \mathbb{N}^+", r"p_k \ge 0", r"\sum_{k=1}^{K} p_k = 1"],
    chain=[
        r"\sum_{k=1}^{K} \sum_{l \ne k} p_k p_l",
        step(
            r"= \sum_{k=1}^{K} p_k (1 - p_k)",
            en="The other classes together have the share $1 - p_k$.",
            zh="其余各类的比例合起来是 $1 - p_k$。",
        ),
        step(r"= 1 - \sum_{k=1}^{K} p_k^2", en="Multiply out. The shares add up to 1.", zh="展开，各比例之和为 1。"),
    ],
    slips=[
        slip(r"\sum_{k=1}^{K} p_k^2", en="That is the chance that they agree.", zh="这是类别相同的概率。"),
        slip(
            r"\frac{1}{2} \left(1 - \sum_{k=1}^{K} p_k^2\right)",
            en="Each pair of classes is counted once. It can come in either order.",
            zh="每对类别只算了一次，其实有两种先后顺序。",
        ),
    ],
    numbers={"p": [Fraction(1, 2), Fraction(1, 3), Fraction(1, 6)], "K": 3},
)


@impurity.by_enumeration(
    en="For every node of six samples, list the ordered pairs of samples.",
    zh="对每个含 6 个样本的结点，列出所有有序样本对。",
    K=sweep(range(1, 5), deep=range(1, 8)),
)
def listed_pairs(K: int) -> Iterator[Case]:
    for node in all_compositions(6, K).tolist():
        yield Case(gini(node), p=[Fraction(count, 6) for count in node], visited=36)


cart = Claim(
    "ch04.gini-split",
    en="The best two-way split by the Gini index",
    zh="基尼指数最小的二分划分",
    question=(
        "CART asks whether an attribute has one given value, and picks the question with the least size-weighted Gini "
        "value. Which question is that on data set 2.0?",
        "CART 每次只问“某属性是否取某个值”，并选按样本数加权的基尼值最小的问题。在西瓜数据集 2.0 上，这是哪个问题？",
    ),
    says=(
        "Write $G(a, b)$ for the Gini value of $a$ ripe and $b$ unripe melons. Nine melons have a clear texture, 7 of "
        "them ripe. Of the other eight, 1 is ripe.",
        "记 $G(a, b)$ 为 $a$ 个好瓜、$b$ 个坏瓜的基尼值。纹理清晰的有 9 个瓜，其中 7 个好瓜；其余 8 个中有 1 个好瓜。",
    ),
    source=Source(section="4.2.3", equations="4.6"),
    where=[r"G(a, b) = 1 - \frac{a^2 + b^2}{(a+b)^2}"],
    chain=[
        r"\frac{9}{17} G(7, 2) + \frac{8}{17} G(1, 7)",
        step(
            r"= \frac{9}{17} \cdot \frac{28}{81} + \frac{8}{17} \cdot \frac{14}{64}",
            en="Work out each side.",
            zh="分别算出两边的基尼值。",
        ),
        step(r"= \frac{175}{612}", en="Add the fractions.", zh="通分相加。"),
        step(r"\approx 0.285948", en="Divide.", zh="化为小数。"),
    ],
    slips=[slip(r"\frac{G(7, 2) + G(1, 7)}{2}", en="The sides are not weighted by size.", zh="没有按样本数加权。")],
)


@cart.by_enumeration(en="Split the table, and list the pairs on each side.", zh="划分数据表，列出每一边的样本对。")
def clear_or_not() -> Case:
    return Case(gini_index(split_in_two(melons(), "texture", "清晰")), visited=9**2 + 8**2)


def two_way_splits() -> dict[tuple[str, str], Fraction]:
    return {(name, value): gini_index(split_in_two(melons(), name, value)) for name in VALUES for value in VALUES[name]}


least = cart.fact(
    en="Of the 17 questions, that one is the best. Asking whether the color is light gives 0.437255.",
    zh="在全部 17 个问题中，它是最好的。问“色泽是否浅白”得到 0.437255。",
    expected={"questions": 17, "best": ("texture", "clear"), "light": printed("0.437255")},
    slips=[
        slip(
            {"light": printed("0.426")},
            en="One of the 17 values is miscalculated.",
            zh="17 个数值中有一个算错了。",
            erratum=erratum(
                "notes",
                printed=("Pumpkin-book gives 0.426 for light color.", "南瓜书给出“色泽 = 浅白”的基尼指数为 0.426。"),
                correct=("It is 0.437. The best split is not affected.", "应为 0.437，不影响最优划分。"),
            ),
        )
    ],
)


@least.by_enumeration(en="Try every question.", zh="尝试每一个问题。")
def every_question() -> Case:
    indices = two_way_splits()
    name, value = min(indices, key=indices.__getitem__)
    found = {"questions": len(indices), "best": (name, VALUES[name][value]), "light": indices["color", "浅白"]}
    return Case(found, visited=len(indices))


@cart.table(
    en="All 17 questions",
    zh="全部 17 个问题",
    columns=[("attribute", "属性"), ("value", "取值"), ("Gini index", "基尼指数")],
)
def all_questions() -> Iterator[tuple[object, ...]]:
    for (name, value), index in two_way_splits().items():
        yield attribute_words(name), value_words(name, value), f"{float(index):.3f}"
