"""The gains that choose the first two levels of the tree for data set 2.0."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from melon_proofs.book.ch04.drawing import draw_tree
from melon_proofs.book.ch04.melons import ATTRIBUTES, Counts, attribute_words, counts, having, melons, split
from melon_proofs.book.ch04.purity import entropy, gain
from melon_proofs.book.ch04.trees import best_attributes, grow
from melon_proofs.book.ch04.worked import ENTROPY, gain_latex
from melon_proofs.book.datasets import Row
from melon_proofs.claims import Canvas, Case, Claim, Source, erratum, slip, step

COLUMNS = [("attribute", "属性"), ("ripe : unripe in each branch", "各分支的好瓜数 : 坏瓜数"), ("gain", "信息增益")]


def add_gain(
    claim: Claim, rows: Callable[[], Sequence[Row]], attribute: str, branches: Sequence[Counts], value: str
) -> None:
    listed = ", ".join(f"{ripe}:{unripe}" for ripe, unripe in branches)
    statement = claim.formula(
        en=f"The branches of {attribute} hold ripe and unripe melons in the numbers {listed}.",
        zh=f"按{ATTRIBUTES[attribute]}划分，各分支的好瓜与坏瓜个数为 {listed}。",
        chain=[gain_latex(branches), step(rf"\approx {value}", en="Round only at the end.", zh="最后才舍入。")],
    )

    @statement.by_running(en="Split the table, and count.", zh="划分数据表并计数。")
    def split_and_counted() -> Case:
        return Case(gain(split(rows(), attribute)))


def gain_rows(rows: Sequence[Row]) -> Iterator[tuple[object, ...]]:
    for attribute in ATTRIBUTES:
        branches = split(rows, attribute)
        listed = ", ".join(f"{ripe}:{unripe}" for ripe, unripe in branches)
        yield attribute_words(attribute), listed, f"{gain(branches):.6f}"


top = Claim(
    "ch04.root-gains",
    en="The gains at the root: texture wins",
    zh="根结点的信息增益：纹理最大",
    question=(
        "Data set 2.0 has 17 melons and six attributes. Which attribute should a tree ask about first?",
        "西瓜数据集 2.0 有 17 个瓜、6 个属性。决策树应当先问哪一个？",
    ),
    says=(
        "Write $H(a, b)$ for the entropy of $a$ ripe and $b$ unripe melons. Before any split there are 8 and 9.",
        "记 $H(a, b)$ 为 $a$ 个好瓜、$b$ 个坏瓜的信息熵。划分之前有 8 个好瓜、9 个坏瓜。",
    ),
    source=Source(section="4.2.1"),
    keywords=[("information gain", "信息增益"), "ID3", ("decision tree", "决策树")],
    where=[ENTROPY],
    chain=[
        r"H(8, 9)",
        step(
            r"= -\frac{8}{17} \log_2 \frac{8}{17} - \frac{9}{17} \log_2 \frac{9}{17}",
            en="Put in the two shares.",
            zh="代入两类的比例。",
        ),
        step(
            r"\approx 0.998",
            en="The classes are nearly even, so it is nearly 1 bit.",
            zh="两类几乎各半，所以接近 1 比特。",
        ),
    ],
    slips=[
        slip(
            r"-\frac{8}{17} \ln \frac{8}{17} - \frac{9}{17} \ln \frac{9}{17}",
            en="The natural logarithm is used. The book measures in bits.",
            zh="用了自然对数。书中以 2 为底。",
        )
    ],
)


@top.by_running(en="Count the labels of the table.", zh="统计数据表中的标记。")
def entropy_of_the_table() -> Case:
    return Case(entropy(counts(melons())))


colors = top.formula(
    en="Color makes the branches green (3 ripe, 3 unripe), dark (4, 2) and light (1, 4).",
    zh="色泽分出青绿（3 好 3 坏）、乌黑（4 好 2 坏）、浅白（1 好 4 坏）三支。",
    chain=[
        "(H(3, 3), H(4, 2), H(1, 4))",
        step(r"\approx (1.000, 0.918, 0.722)", en="The more lopsided, the less entropy.", zh="越不均衡，熵越小。"),
    ],
)


@colors.by_running(en="Count the labels of each color.", zh="统计每种色泽的标记。")
def entropies_of_colors() -> Case:
    return Case([entropy(branch) for branch in split(melons(), "color")])


color = top.formula(
    en="The gain is the entropy that a split removes. Each branch counts by its size.",
    zh="信息增益是划分所消除的熵，各分支按样本数加权。",
    chain=[
        gain_latex([(3, 3), (4, 2), (1, 4)]),
        step(r"\approx 0.108125", en="Round only at the end.", zh="最后才舍入。"),
    ],
    slips=[
        slip(
            r"\approx 0.109",
            en="The entropies are rounded to three places before they are subtracted.",
            zh="先把各个熵舍入到三位小数，再相减。",
            erratum=erratum(
                "rounding",
                printed=("The gain of color is 0.109.", "色泽的信息增益为 0.109。"),
                correct=("It is 0.108. The ranking is not affected.", "应为 0.108，不影响各属性的排序。"),
                at=("section 4.2.1", "4.2.1 节"),
            ),
        ),
        slip(
            r"H(8, 9) - \frac{H(3, 3) + H(4, 2) + H(1, 4)}{3}",
            en="The branches are averaged without their sizes.",
            zh="对各分支直接求平均，没有按样本数加权。",
        ),
    ],
)


@color.by_running(en="Split the table on color, and count.", zh="按色泽划分数据表并计数。")
def split_on_color() -> Case:
    return Case(gain(split(melons(), "color")))


top.formula(
    en="This is where the printed 0.109 comes from.",
    zh="书中的 0.109 是这样得到的。",
    chain=[
        r"0.998 - \left(\frac{6}{17} \times 1.000 + \frac{6}{17} \times 0.918 + \frac{5}{17} \times 0.722\right)",
        step(r"\approx 0.109", en="The rounding errors add up.", zh="舍入误差累积了起来。"),
    ],
)
add_gain(top, melons, "root", [(5, 3), (3, 4), (0, 2)], "0.143")
add_gain(top, melons, "sound", [(6, 4), (2, 3), (0, 2)], "0.141")
add_gain(top, melons, "texture", [(7, 2), (1, 4), (0, 3)], "0.381")
add_gain(top, melons, "umbilicus", [(5, 2), (3, 3), (0, 4)], "0.289")
add_gain(top, melons, "surface", [(6, 6), (2, 3)], "0.006")

winner = top.fact(
    en="Texture has the largest gain, with no tie.", zh="纹理的信息增益最大，且没有并列。", expected=("texture",)
)
top.concludes(winner)


@winner.by_enumeration(en="Compare the six splits exactly.", zh="精确比较六种划分。")
def best_at_the_top() -> list[str]:
    return best_attributes(melons(), list(ATTRIBUTES))


@top.table(en="The six splits", zh="六种划分", columns=COLUMNS)
def six_splits() -> Iterator[tuple[object, ...]]:
    return gain_rows(melons())


@top.figure(
    en="The tree that comes of always taking the largest gain. Of attributes that tie, the first in the table is "
    "taken.",
    zh="每次都取信息增益最大的属性所得的决策树。并列时取表中靠前的属性。",
)
def the_whole_tree(canvas: Canvas) -> None:
    draw_tree(canvas, grow(melons(), list(ATTRIBUTES)), melons())


def clear_melons() -> list[Row]:
    return having(melons(), "texture", "清晰")


second = Claim(
    "ch04.second-level-gains",
    en="The gains under clear texture: a three-way tie",
    zh="“纹理 = 清晰”分支的信息增益：三者并列",
    question=(
        "The tree for data set 2.0 first asks about texture. What should it ask next of the melons whose texture is "
        "clear?",
        "西瓜数据集 2.0 的决策树首先按纹理划分。对纹理清晰的那些瓜，接下来该问什么？",
    ),
    says=(
        "Start afresh on these nine melons, of which 7 are ripe. $H(a, b)$ is the entropy of $a$ ripe and $b$ unripe "
        "melons. Root, umbilicus and surface each leave one mixed branch of three melons, and their other branches "
        "are pure. So they have the same gain.",
        "只看这 9 个瓜（其中 7 个好瓜），重新计算。$H(a, b)$ 是 $a$ 个好瓜、$b$ 个坏瓜的信息熵。"
        "根蒂、脐部、触感都只留下一个含 3 个瓜的不纯分支，其余分支都是纯的，所以三者的增益相同。",
    ),
    source=Source(section="4.2.1"),
    keywords=[("information gain", "信息增益"), "ID3", ("decision tree", "决策树")],
    where=[ENTROPY],
    chain=[
        gain_latex([(5, 0), (2, 1), (0, 1)]),
        step(r"\approx 0.458", en="The two entropies are 0.764 and 0.918.", zh="两个熵分别为 0.764 和 0.918。"),
    ],
    slips=[
        slip(
            r"H(8, 9) - \frac{3}{9} H(2, 1)",
            en="The entropy of all 17 melons is used again. The gain starts from this node's own.",
            zh="又用了全部 17 个瓜的熵。应当从本结点自己的熵算起。",
        )
    ],
)


@second.by_running(en="Split the clear melons on each of the three.", zh="分别按这三个属性划分纹理清晰的瓜。")
def three_splits() -> Iterator[Case]:
    return (Case(gain(split(clear_melons(), attribute))) for attribute in ("root", "umbilicus", "surface"))


add_gain(second, clear_melons, "color", [(3, 1), (3, 1), (1, 0)], "0.043")
add_gain(second, clear_melons, "sound", [(5, 1), (2, 0), (0, 1)], "0.331")

tie = second.fact(
    en="The node holds melons 1 to 6, 8, 10 and 15. The tie is exact, so any of the three may be chosen.",
    zh="该结点含第 1 至 6、8、10、15 号瓜。三者严格相等，任选其一均可。",
    expected={"melons": (1, 2, 3, 4, 5, 6, 8, 10, 15), "best": ("root", "umbilicus", "surface")},
    slips=[
        slip({"best": ("root",)}, en="The book's choice is taken to be the only one.", zh="以为书中的选择是唯一的。")
    ],
)
second.concludes(tie)


@tie.by_enumeration(en="Compare the splits exactly.", zh="精确比较各种划分。")
def best_under_clear() -> dict[str, Any]:
    rows = clear_melons()
    return {"melons": [row["id"] for row in rows], "best": best_attributes(rows, list(ATTRIBUTES))}


@second.table(en="The splits of the nine melons", zh="这 9 个瓜的各种划分", columns=COLUMNS)
def splits_under_clear() -> Iterator[tuple[object, ...]]:
    return gain_rows(clear_melons())
