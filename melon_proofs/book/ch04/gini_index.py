"""The Gini index, by which CART chooses a split."""

from collections.abc import Iterator
from fractions import Fraction

from melon_proofs.book.ch04.melons import VALUES, attribute_words, melons, split_in_two, value_words
from melon_proofs.book.ch04.purity import gini, gini_index
from melon_proofs.claims import Case, Claim, Source, definition, erratum, printed, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_compositions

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
    source=Source(section="4.2.3"),
    keywords=[("Gini value", "基尼值"), ("impurity", "不纯度"), "CART", ("decision tree", "决策树")],
    given=[r"K \in \mathbb{N}^+", r"p_k \ge 0", r"\sum_{k=1}^{K} p_k = 1"],
    where=[r"\operatorname{Gini}(D) = \sum_{k=1}^{K} \sum_{k' \ne k} p_k p_{k'}"],
    chain=[
        r"\operatorname{Gini}(D)",
        step(
            r"= \sum_{k=1}^{K} p_k (1 - p_k)",
            en="The other classes together have the share $1 - p_k$.",
            zh="其余各类的比例合起来是 $1 - p_k$。",
        ),
        step(
            r"= 1 - \sum_{k=1}^{K} p_k^2 \tag{4.5}",
            en="Multiply out. The shares add up to 1, and the squares to the chance that the two agree.",
            zh="展开。各比例之和为 1，而平方和就是两个样本类别相同的概率。",
        ),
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
    source=Source(section="4.2.3"),
    keywords=[("Gini index", "基尼指数"), "CART", ("decision tree", "决策树")],
    opening=[
        definition(
            r"\operatorname{Gini\_index}(D, a) = \sum_{v=1}^{V} \frac{|D^v|}{|D|} \operatorname{Gini}(D^v) \tag{4.6}",
            en="The Gini index weighs the branches by their sizes. CART grows a binary tree, so it applies this to two "
            "branches: one value, and all the others.",
            zh="基尼指数是各分支基尼值按样本数的加权平均。CART 生成的是二叉树，所以只分两支：取某个值的，"
            "和不取这个值的。",
        )
    ],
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
                at=("pumpkin-book 4.2.5", "南瓜书 4.2.5 节"),
            ),
        )
    ],
)
cart.concludes(least)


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
