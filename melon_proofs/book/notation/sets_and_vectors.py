"""The sizes of sets, and the inner products and norms of vectors."""

from collections.abc import Iterator
from itertools import compress, product

import numpy as np

from melon_proofs.book.procedures import differences
from melon_proofs.claims import Case, Cases, Claim, Source, definition, erratum, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_vector_pairs, all_vectors

SYMBOLS = Source(notes="A, table of symbols")
OVERLAPPING = {"A": [1, 1, 1, 0], "B": [0, 0, 1, 1]}

sets = Claim(
    "notation.sets",
    en="Union, intersection and difference",
    zh="并集、交集与差集",
    question=(
        r"$|A|$ is the number of members of the set $A$. How many are in $A$ or $B$, written $A \cup B$? How many are "
        r"in $A$ but not in $B$, written $A \setminus B$?",
        r"$|A|$ 表示集合 $A$ 的元素个数。属于 $A$ 或 $B$ 的元素（$A \cup B$）有多少？"
        r"属于 $A$ 而不属于 $B$ 的元素（$A \setminus B$）又有多少？",
    ),
    says=(r"Both answers turn on the members in common, $A \cap B$.", r"两个答案都取决于公共部分 $A \cap B$。"),
    source=SYMBOLS,
    keywords=[("union", "并集"), ("intersection", "交集"), ("set difference", "差集"), ("cardinality", "基数")],
    given=[r"A \subseteq \mathcal{X}", r"B \subseteq \mathcal{X}"],
    chain=[
        r"|A \cup B|",
        step(
            r"= |A| + |B| - |A \cap B|",
            en="Adding the two sizes counts the common members twice. Take them off once.",
            zh="两个集合的大小相加，公共元素被数了两遍，所以要减去一遍。",
        ),
    ],
    slips=[slip(r"|A| + |B|", en="The common members are counted twice.", zh="公共元素数了两遍。")],
    numbers=OVERLAPPING,
)
sets.concludes(sets)
difference = sets.formula(
    en="The difference loses only what $A$ had.",
    zh="差集只能去掉 $A$ 本来就有的元素。",
    chain=[
        r"|A \setminus B|",
        step(
            r"= |A| - |A \cap B|",
            en="Each member of $A$ is either in $B$ as well, or not.",
            zh="$A$ 的每个元素，要么同时属于 $B$，要么不属于。",
        ),
    ],
    slips=[
        slip(
            r"|A| - |B|",
            en="All of $B$ is taken off. That is right only if $B$ lies inside $A$.",
            zh="把整个 $B$ 都减掉了。只有 $B$ 包含于 $A$ 时才能这样算。",
        )
    ],
    numbers=OVERLAPPING,
)
UNIVERSES = sweep(range(1, 5), deep=range(1, 8), most=8)


@sets.by_enumeration(
    en="Unite every pair of subsets, and count.", zh="对每一对子集求并集，再计数。", value="either", n=UNIVERSES
)
@difference.by_enumeration(en="Subtract them, and count.", zh="求差集，再计数。", value="only", n=UNIVERSES)
def pairs_of_subsets(n: int) -> Iterator[Case]:
    for in_a, in_b in product(product((0, 1), repeat=n), repeat=2):
        a, b = set(compress(range(n), in_a)), set(compress(range(n), in_b))
        yield Case(either=len(a | b), only=len(a - b), A=in_a, B=in_b)


X, Y = r"\mathbf{x}", r"\mathbf{y}"
norms = Claim(
    "notation.norms",
    en="Inner products and norms",
    zh="内积与范数",
    question=(
        "Angle brackets, a transpose, an entrywise product and double bars all multiply vectors. How are they related?",
        "尖括号、转置、按元素相乘和双竖线，都与向量的乘法有关。它们之间是什么关系？",
    ),
    says=("The inner product can be written in three ways.", "内积有三种写法。"),
    source=SYMBOLS,
    keywords=[
        ("inner product", "内积"),
        ("dot product", "点积"),
        ("norm", "范数"),
        ("elementwise product", "按元素相乘"),
    ],
    errata=[
        erratum(
            "notes",
            at=("A (table of symbols)", "A 的符号表"),
            printed=(
                r"Note A calls $\|\mathbf{x}\|_p$ 正则, which means regularisation.",
                r"笔记 A 把 $\|\mathbf{x}\|_p$ 称为“正则”。",
            ),
            correct=(
                "The word is 范数, norm. Regularisation is the adding of a penalty, often a norm, to a loss.",
                "应为“范数”。正则化是指在损失上添加惩罚项，只是这个惩罚项常常取范数。",
            ),
        )
    ],
    given=[rf"{X}, {Y} \in \mathbb{{R}}^{{d}}"],
    chain=[
        rf"\langle {X}, {Y} \rangle",
        step(
            rf"= {X}^\top {Y}",
            en="A row times a column multiplies the matching entries and adds them up.",
            zh="行向量乘列向量，就是对应元素相乘再相加。",
        ),
        step(
            rf"= \sum_{{i=1}}^{{d}} ({X} \odot {Y})_i",
            en=r"$\odot$ multiplies the matching entries and stops there, so the sum is still to be taken.",
            zh=r"$\odot$ 只把对应元素相乘，所以还要再求和。",
        ),
    ],
    numbers={"x": [1, 2], "y": [3, -1]},
)
DIMENSIONS = sweep(range(1, 4), deep=range(1, 5), most=4)


@norms.by_enumeration(en="Multiply all pairs of small integer vectors.", zh="把所有小整数向量两两相乘。", d=DIMENSIONS)
def multiplied(d: int) -> Cases:
    x, y = all_vector_pairs(d, range(-2, 3))
    return Cases(np.vecdot(x, y), x=x, y=y)


length = norms.formula(
    en="The norm is the vector's length.",
    zh="范数就是向量的长度。",
    chain=[
        rf"\|{X}\|^2",
        step(r"= \sum_{i=1}^{d} x_i^2", en="Pythagoras, one axis at a time.", zh="逐个坐标轴使用勾股定理。"),
        step(rf"= \langle {X}, {X} \rangle", en="Each entry is multiplied by itself.", zh="每个元素都与自身相乘。"),
    ],
    slips=[slip(rf"\|{X}\| = \langle {X}, {X} \rangle", en="The square is forgotten.", zh="忘了平方。")],
    numbers={"x": [3, 4]},
)
norms.concludes(length)


@length.by_enumeration(
    en="Measure each small integer vector by one right triangle after another.",
    zh="用一个接一个的直角三角形，量出每个小整数向量的长度。",
    d=DIMENSIONS,
)
def measured(d: int) -> Cases:
    x = all_vectors(d, range(-3, 4))
    return Cases(np.hypot.reduce(x, axis=1) ** 2, x=x)


norms.formula(
    en="Other powers give other lengths. With no subscript, $p$ is 2; with $p = 1$ the sizes of the entries are added.",
    zh="换一个幂次，就得到另一种长度。不写下标时 $p$ 为 2；$p = 1$ 时是各元素的绝对值之和。",
    opening=[
        definition(
            rf"\|{X}\|_p = \left(\sum_{{i=1}}^{{d}} |x_i|^p\right)^{{1/p}}",
            en="This is the $L_p$ norm, for $p$ of at least 1.",
            zh="这是 $L_p$ 范数，其中 $p$ 不小于 1。",
        )
    ],
    inherit=False,
    given=[rf"{X} \in \mathbb{{R}}^{{2}}"],
    chain=[
        rf"\|{X}\|_1^2",
        step(r"= x_1^2 + x_2^2 + 2 |x_1| |x_2|", en="In the plane, multiply out.", zh="以平面向量为例，展开平方。"),
        step(
            rf"\ge \|{X}\|_2^2",
            en="Drop the last term: a straight line is the shortest way.",
            zh="去掉非负的交叉项：直线距离最短。",
        ),
    ],
    slips=[slip(rf"\|{X}\|_1 = \|{X}\|_2", en="All norms are taken to agree.", zh="以为各种范数都相等。")],
    numbers={"x": [3, -4]},
)
gradient = norms.formula(
    en="The gradient lists the derivatives by each entry.",
    zh="梯度就是对各个元素的偏导数排成的向量。",
    chain=[
        rf"\nabla_{{{X}}} \|{X}\|^2",
        step(
            f"= 2 {X}",
            en="Of the sum of squares, only $x_i^2$ changes with $x_i$, and its derivative is $2 x_i$.",
            zh="平方和中只有 $x_i^2$ 随 $x_i$ 变化，它的导数是 $2 x_i$。",
        ),
    ],
    numbers={"x": [3, 4]},
)


@gradient.by_running(
    en="Nudge each entry, and watch the squared length.", zh="逐个微调各元素，观察长度平方的变化。", d=DIMENSIONS
)
def nudged(d: int) -> Iterator[Case]:
    for x in all_vectors(d, range(-2, 3)):
        yield Case(differences.gradient(lambda at: np.linalg.norm(at) ** 2, x), x=x)
