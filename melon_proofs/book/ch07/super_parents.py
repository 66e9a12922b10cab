"""AODE, in which each attribute in turn is a parent of all the others."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from melon_proofs.book.ch04.melons import ATTRIBUTES, RIPE, VALUES, having, value_words
from melon_proofs.book.ch07.estimates import LABELS, melons, of_class, shares, value_shares
from melon_proofs.book.ch07.smoothing import ADD_UP, add_estimate, smoothed_total
from melon_proofs.claims import Case, Claim, Source, Words, definition, erratum, slip, step

MUFFLED, HOLLOW = "浊响", "凹陷"
CELLS = r"\sum_{k=1}^{N} \sum_{i=1}^{V} "

aode = Claim(
    "ch07.aode-smoothing",
    en="The smoothed estimates of AODE",
    zh="AODE 的平滑估计",
    question=(
        "AODE lets each attribute in turn be a parent of all the others. So it needs the joint chance of a class and a "
        "value of the parent. What must be added to the total when that is smoothed?",
        "AODE 让每个属性轮流充当其余属性的超父，因此要估计类别与超父取值的联合概率。对它作平滑时，分母该加多少？",
    ),
    says=(
        "First the model. Take three attributes, with $x_1$ as the super-parent.",
        "先看模型。取三个属性，以 $x_1$ 为超父。",
    ),
    source=Source(section="7.4"),
    keywords=["AODE", "SPODE", ("super-parent", "超父"), ("semi-naive Bayes", "半朴素贝叶斯"), ("smoothing", "平滑")],
    chain=[
        r"P(c \mid x_1, x_2, x_3)",
        step(
            r"= \frac{P(c, x_1, x_2, x_3)}{P(x_1, x_2, x_3)}",
            en="The denominator is the same for every class.",
            zh="分母对所有类别都相同。",
        ),
        step(
            r"= \frac{P(c, x_1) P(x_2, x_3 \mid c, x_1)}{P(x_1, x_2, x_3)}",
            en="Split off the class together with the super-parent. Nothing has been assumed so far.",
            zh="把类别连同超父一起分出来。到这里还没有用到任何假设。",
        ),
    ],
    closing=[
        definition(
            r"P(c \mid x) \propto \sum_{i : |D_{x_i}| \ge m'} P(c, x_i) \prod_{j=1}^{d} P(x_j \mid c, x_i) \tag{7.23}",
            en="The model takes the other attributes to be independent given those two, so the last factor becomes a "
            "product. It may include $j = i$, whose chance is 1. AODE adds this up over every super-parent whose value "
            "was seen at least $m'$ times.",
            zh="模型假设给定这两者时其余属性相互独立，于是最后一个因子变成连乘。$j = i$ 的那个因子等于 1，"
            "可以一并写入。AODE 对取值至少出现 $m'$ 次的各个超父求和。",
        )
    ],
)
joint = aode.formula(
    opening=[
        definition(
            r"\hat P(c, x_i) = \frac{|D_{c, x_i}| + 1}{|D| + N \times N_i} \tag{7.24}",
            en="The joint chance is smoothed as in (7.19).",
            zh="联合概率仿照式 (7.19) 作平滑。",
        )
    ],
    en="There are $N$ classes, and the parent has $V$ values (the book's $N_i$). Of the $m$ samples, $n_{ki}$ have "
    "class $k$ and value $i$. Every cell gains 1, so the total must gain $N V$.",
    zh="设有 $N$ 个类别，超父有 $V$ 个取值（即书中的 $N_i$）。$m$ 个样本中，类别为 $k$、取值为 $i$ 的有 $n_{ki}$ 个。"
    "每一格都加 1，所以分母必须加 $N V$。",
    given=[r"n_{ki} \in \mathbb{N}"],
    where=["m = " + CELLS + "n_{ki}"],
    chain=[
        CELLS + r"\frac{n_{ki} + 1}{m + N V}",
        step(r"= \frac{m + N V}{m + N V}", en="The table has $N V$ cells.", zh="表中共有 $N V$ 格。"),
        step("= 1", en="Cancel.", zh="约分。"),
    ],
    slips=[
        slip(
            CELLS + r"\frac{n_{ki} + 1}{m + V} = 1",
            en="The number of classes is left out. For sound, the table then adds up to 23/20.",
            zh="漏掉了类别数。对敲声而言，整张表之和就成了 23/20。",
            erratum=erratum(
                "official",
                printed=(
                    "On page 156 of early printings, the denominator of equation 7.24 is $|D| + N_i$, and the example "
                    "gives 0.350.",
                    "早期印次第 156 页，式 7.24 的分母是 $|D| + N_i$，例子的结果是 0.350。",
                ),
                correct=(
                    r"It is $|D| + N \times N_i$, and the example gives 0.304.",
                    r"分母应为 $|D| + N \times N_i$，例子的结果是 0.304。",
                ),
                at="7.24",
            ),
        )
    ],
    numbers={"n": [[6, 2, 0], [4, 3, 2]]},
)
aode.concludes(joint)


def joint_shares(parent: str) -> dict[tuple[str, str], Fraction]:
    return shares([(row["ripe"], row[parent]) for row in melons()], list(product(LABELS, VALUES[parent])), smooth=True)


@joint.by_enumeration(**ADD_UP)
def totals_of_joint_tables() -> Iterator[Case]:
    for parent in ATTRIBUTES:
        counts = [[len(having(of_class(label), parent, value)) for value in VALUES[parent]] for label in LABELS]
        yield Case(sum(joint_shares(parent).values()), n=counts)


child = aode.formula(
    en="A child's chances are estimated within one cell. There its $W$ values (the book's $N_j$) have the counts "
    "$n_j$, and the total gains only $W$.",
    zh="其余属性的条件概率在某一格之内估计。该属性有 $W$ 个取值（即书中的 $N_j$），计数为 $n_j$，分母只需加 $W$。",
    opening=[
        definition(
            r"\hat P(x_j \mid c, x_i) = \frac{|D_{c, x_i, x_j}| + 1}{|D_{c, x_i}| + N_j} \tag{7.25}",
            en="The other factors are smoothed as in (7.20).",
            zh="其余因子仿照式 (7.20) 作平滑。",
        )
    ],
    given=[r"n_j \in \mathbb{N}"],
    chain=[
        r"\sum_{j=1}^{W} \frac{n_j + 1}{W + \sum_{k=1}^{W} n_k}",
        step("= 1", en="The numerators add up to the denominator.", zh="各分子之和正好等于分母。"),
    ],
    numbers={"n": [3, 3, 0]},
)


@child.by_enumeration(**ADD_UP)
def totals_within_cells() -> Iterator[Case]:
    for label, sound, attribute in product(LABELS, VALUES["sound"], ("umbilicus", "surface")):
        yield smoothed_total(having(of_class(label), "sound", sound), attribute)


add_estimate(
    aode,
    Words(
        "Six of the 17 melons are ripe and muffled, which gives 7/23.",
        "17 个瓜中有 6 个是敲声浊响的好瓜，估计值为 7/23。",
    ),
    (6, 17, r"2 \times 3"),
    "0.304",
    lambda: joint_shares("sound")[RIPE, MUFFLED],
    slips=[slip(r"\approx 0.350", en="The 7 is divided by 17 + 3.", zh="把 7 除以了 17 + 3。")],
)
add_estimate(
    aode,
    Words("Three of those six are hollow, which gives 4/9.", "这 6 个瓜中有 3 个脐部凹陷，估计值为 4/9。"),
    (3, 6, "3"),
    "0.444",
    lambda: value_shares(having(of_class(RIPE), "sound", MUFFLED), "umbilicus", smooth=True)[HOLLOW],
)


@aode.table(
    en="The smoothed joint table of sound and class",
    zh="敲声与类别的平滑联合概率表",
    columns=[("sound", "敲声"), ("ripe", "好瓜"), ("unripe", "坏瓜")],
)
def sound_and_class() -> Iterator[tuple[object, ...]]:
    table = joint_shares("sound")
    return ((value_words("sound", value), *(table[label, value] for label in LABELS)) for value in VALUES["sound"])
