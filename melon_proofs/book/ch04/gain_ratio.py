"""The gain ratio, by which C4.5 chooses a split."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch04.information import CELLS, INFORMATION, MARGINS, SMALL_TABLE, TABLE
from melon_proofs.book.ch04.melons import VALUES, attribute_words, melons, split
from melon_proofs.book.ch04.purity import gain, intrinsic_value, likelihood
from melon_proofs.book.ch04.worked import ENTROPY, gain_latex
from melon_proofs.claims import Case, Claim, Source, Words, definition, erratum, slip, step

IV = r"-\sum_{v=1}^{V} b_v \log_2 b_v"

ratio = Claim(
    "ch04.gain-ratio",
    en="The gain ratio is at most 1",
    zh="增益率不超过 1",
    question=(
        "A melon's id number splits the data perfectly, and says nothing about a new melon. How does dividing the "
        "gain by the intrinsic value IV guard against that?",
        "按编号划分能把数据分得干干净净，对新瓜却毫无用处。把信息增益除以固有值 IV，为什么能防止这种情况？",
    ),
    says=(
        "IV is the entropy of the attribute itself, so it tends to grow with the number of branches. With $p_{vk}$ "
        "the share in branch $v$ and class $k$, and $b_v$ and $c_k$ its totals, the gain is the first line below. "
        "These lines show, for a table with no empty cell, that it is at most IV. As a mutual information it is not "
        "negative, so if IV is positive the ratio lies between 0 and 1.",
        "IV 是属性自身的熵，分支越多它通常越大。"
        "设 $p_{vk}$ 是第 $v$ 个分支中第 $k$ 类的比例，$b_v$、$c_k$ 是其行和与列和，"
        "则信息增益就是下式的第一行。下面对没有空格的表证明它不超过 IV。"
        "它是互信息，因而非负，所以 IV 为正时，增益率介于 0 和 1 之间。",
    ),
    source=Source(section="4.2.2"),
    keywords=[("gain ratio", "增益率"), ("intrinsic value", "固有值"), "C4.5", ("decision tree", "决策树")],
    opening=[
        definition(
            r"\operatorname{Gain\_ratio}(D, a) = \frac{\operatorname{Gain}(D, a)}{\operatorname{IV}(a)} \tag{4.3}",
            en="The gain ratio divides the gain by the attribute's intrinsic value.",
            zh="增益率等于信息增益除以属性的固有值。",
        )
    ],
    given=TABLE,
    where=[*MARGINS, r"\operatorname{IV}(a) = " + IV + r" \tag{4.4}"],
    chain=[
        INFORMATION,
        step(
            r"\le " + CELLS + r"p_{vk} \log_2 \frac{1}{b_v}",
            en=r"A cell is part of its class, so $p_{vk} \le c_k$.",
            zh=r"一格是所在类别的一部分，所以 $p_{vk} \le c_k$。",
        ),
        step(
            r"= \operatorname{IV}(a)",
            en="Add up over the classes. The share $b_v$ is the book's $|D^v| / |D|$.",
            zh="对各类求和。比例 $b_v$ 即书中的 $|D^v| / |D|$。",
        ),
    ],
    numbers=SMALL_TABLE,
)
ratio.concludes(ratio)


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
                at=("section 4.2.2", "4.2.2 节"),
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
