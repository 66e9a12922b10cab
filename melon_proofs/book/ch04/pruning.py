"""Pruning: the book's example, with ten melons to train on and seven to validate."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from melon_proofs.book.ch04.drawing import draw_tree
from melon_proofs.book.ch04.melons import attribute_words, having, melons, split, value_words
from melon_proofs.book.ch04.purity import gain
from melon_proofs.book.ch04.trees import Tree, Trial, accuracy, best_attributes, grow, post_prune, pre_prune, predict
from melon_proofs.book.ch04.worked import ENTROPY, gain_latex
from melon_proofs.book.datasets import Row
from melon_proofs.claims import Canvas, Case, Claim, Source, Words, erratum, printed, slip, step

TRAINING = (1, 2, 3, 6, 7, 10, 14, 15, 16, 17)
PREFERENCE = ("umbilicus", "color", "root", "sound", "texture", "surface")  # breaks the ties as the book does
COLUMNS = [("node", "结点"), ("attribute", "属性"), ("right of 7", "7 个中分对的"), ("done?", "是否执行")]


def training() -> list[Row]:
    return [row for row in melons() if row["id"] in TRAINING]


def validation() -> list[Row]:
    return [row for row in melons() if row["id"] not in TRAINING]


def full_tree() -> Tree:
    return grow(training(), PREFERENCE)


def pruned(prune: Callable[..., tuple[Tree, list[Trial]]]) -> tuple[Tree, list[Trial]]:
    return prune(full_tree(), training(), validation())


def trial_rows(trials: list[Trial]) -> Iterator[tuple[object, ...]]:
    tree = full_tree()
    for path, attribute, share, kept in trials:
        names = [value_words(tree[path[:depth]], value).en for depth, value in enumerate(path)]
        node = Words(" → ".join(names) or "top", " → ".join(path) or "根结点")
        yield node, attribute_words(attribute), int(7 * share), Words("yes", "是") if kept else Words("no", "否")


pre = Claim(
    "ch04.pre-pruning",
    en="Pre-pruning stops after one split",
    zh="预剪枝只留下一次划分",
    question=(
        "Train on melons 1, 2, 3, 6, 7, 10 and 14 to 17 of data set 2.0, and validate on the other seven. If a split "
        "is made only when it raises the validation accuracy, how far does the tree grow?",
        "用西瓜数据集 2.0 的第 1、2、3、6、7、10、14 至 17 号瓜训练，用其余 7 个验证。"
        "若只在验证集精度提高时才划分，这棵树能长到多大？",
    ),
    source=Source(section="4.3.1"),
    keywords=[
        ("pre-pruning", "预剪枝"),
        ("decision stump", "决策树桩"),
        ("validation set", "验证集"),
        ("decision tree", "决策树"),
    ],
)
stump = pre.fact(
    en="A leaf answers with the majority of its training melons, and a tie goes to ripe. A single leaf gets 3 of 7 "
    "right. Splitting on umbilicus gets 5, and is done. Neither further split is an improvement: color "
    "under hollow would get 4, and root under slightly hollow 5.",
    zh="叶结点取其训练样本中的多数类，平局算好瓜。只有一个叶结点时，7 个中分对 3 个；按脐部划分后分对 5 个，于是划分。"
    "再把“凹陷”按色泽划分只能分对 4 个，把“稍凹”按根蒂划分仍是 5 个，所以都不划分。",
    expected={
        "leaf": Fraction(3, 7),
        "umbilicus": Fraction(5, 7),
        "color": Fraction(4, 7),
        "root": Fraction(5, 7),
        "splits": ("umbilicus",),
    },
    slips=[
        slip(
            {"splits": ("umbilicus", "root")},
            en="A split that leaves the accuracy unchanged is made. It must raise it.",
            zh="精度不变也做了划分。必须提高精度才划分。",
        )
    ],
)
pre.concludes(stump)


@stump.by_enumeration(en="Grow the tree, and score it after each split.", zh="生成决策树，每次划分后都在验证集上打分。")
def grown_with_care() -> dict[str, Any]:
    tree, trials = pruned(pre_prune)
    scores = {trial.attribute: trial.accuracy for trial in trials}
    return {"leaf": accuracy({}, training(), validation()), **scores, "splits": tuple(tree.values())}


ties = pre.fact(
    en="The gain alone does not fix this tree. Attributes tie at the top and at both nodes below it, and the book "
    "takes the first of each list.",
    zh="单凭信息增益定不下这棵树：根结点和它下面的两个结点都有属性并列最优，书中取的是各组的第一个。",
    expected={
        "top": ("umbilicus", "color"),
        "hollow": ("color", "root", "texture"),
        "slightly hollow": ("root", "sound", "surface"),
    },
    slips=[
        slip(
            {"top": ("umbilicus",)},
            en="Umbilicus is taken to win outright. A program that picks color is just as right, and grows another "
            "tree.",
            zh="以为脐部是唯一的最优属性。程序若选了色泽也同样正确，只是会得到另一棵树。",
            erratum=erratum(
                "caveat",
                printed=("The example splits on umbilicus first.", "例中首先按脐部划分。"),
                correct=(
                    "Color has the same gain, and there are more ties below. Other choices give other numbers.",
                    "色泽的增益与之相同，下层结点也有并列。换一种选择，数字就会不同。",
                ),
                at=("Figure 4.5", "图 4.5"),
            ),
        )
    ],
)


@ties.by_enumeration(en="Compare the attributes exactly at each node.", zh="在每个结点上精确比较各属性。")
def tied_attributes() -> dict[str, list[str]]:
    return {
        "top": best_attributes(training(), PREFERENCE),
        "hollow": best_attributes(having(training(), "umbilicus", "凹陷"), PREFERENCE),
        "slightly hollow": best_attributes(having(training(), "umbilicus", "稍凹"), PREFERENCE),
    }


top_gain = pre.formula(
    en="The tie at the top is no accident. Umbilicus and color both cut the ten melons into the same three groups of "
    "counts. Here $H(a, b)$ is the entropy of $a$ ripe and $b$ unripe melons.",
    zh="根结点的并列并非巧合：脐部和色泽把 10 个瓜分成的三组，正反例个数完全相同。"
    "这里 $H(a, b)$ 是 $a$ 个好瓜、$b$ 个坏瓜的信息熵。",
    where=[ENTROPY],
    chain=[
        gain_latex([(3, 1), (2, 2), (0, 2)]),
        step(r"\approx 0.275489", en="The third group is pure, and adds nothing.", zh="第三组是纯的，熵为 0。"),
    ],
)


@top_gain.by_running(en="Split the training melons on each of the two.", zh="分别按这两个属性划分训练集。")
def gains_at_the_top() -> Iterator[Case]:
    return (Case(gain(split(training(), attribute))) for attribute in ("umbilicus", "color"))


@pre.table(en="The splits that are tried", zh="尝试过的划分", columns=COLUMNS)
def splits_tried() -> Iterator[tuple[object, ...]]:
    return trial_rows(pruned(pre_prune)[1])


@pre.figure(en="What is left is a stump.", zh="最后只剩一个决策树桩。")
def the_stump(canvas: Canvas) -> None:
    draw_tree(canvas, pruned(pre_prune)[0], training())


post = Claim(
    "ch04.post-pruning",
    en="Post-pruning cuts two nodes",
    zh="后剪枝剪去两个结点",
    question=(
        "Train on melons 1, 2, 3, 6, 7, 10 and 14 to 17 of data set 2.0, and validate on the other seven. Grow the "
        "whole tree first, then cut back wherever that raises the validation accuracy. What is left?",
        "用西瓜数据集 2.0 的第 1、2、3、6、7、10、14 至 17 号瓜训练，用其余 7 个验证。"
        "先生成完整的树，再把剪掉后能提高验证集精度的结点剪掉，最后剩下什么？",
    ),
    source=Source(section="4.3.2"),
    keywords=[("post-pruning", "后剪枝"), ("overfitting", "过拟合"), ("decision tree", "决策树")],
)
whole = post.fact(
    en="The full tree has five tests, with ties broken as in the book. A tie of labels goes to ripe, and a leaf "
    "with no melons answers as its parent does. It gets every training melon right, but only 3 of the 7 others, "
    "the printed 42.9%.",
    zh="按书中的方式处理并列属性，完整的树有 5 个内部结点。类别平局算好瓜，空分支取父结点的类别。"
    "它把训练样本全部分对，却只分对 7 个验证样本中的 3 个，即书中的 42.9%。",
    expected={
        "tests": ("umbilicus", "color", "root", "color", "texture"),
        "training": 1,
        "validation": Fraction(3, 7),
        "right": (4, 11, 12),
    },
    slips=[
        slip(
            {"validation": 1},
            en="A perfect fit to the training set is expected to carry over.",
            zh="以为训练集上全对，验证集上也会全对。",
        )
    ],
)


@whole.by_enumeration(en="Grow it, and classify every melon.", zh="生成决策树，并对每个瓜分类。")
def grown_in_full() -> dict[str, Any]:
    tree = full_tree()
    return {
        "tests": tuple(tree.values()),
        "training": accuracy(tree, training(), training()),
        "validation": accuracy(tree, training(), validation()),
        "right": [row["id"] for row in validation() if predict(tree, training(), row) == row["ripe"]],
    }


cuts = post.fact(
    en="Work upwards from the deepest node. Cutting the test of texture gives 4/7, and also cutting the test of color "
    "under hollow gives 5/7, the printed 57.1% and 71.4%. No other cut helps, so three tests stay.",
    zh="从最深的结点往上考察。剪去“纹理”结点，精度升到 4/7；再剪去“凹陷”下的“色泽”结点，升到 5/7，"
    "即书中的 57.1% 和 71.4%。剪其他结点都不能提高精度，于是留下 3 个内部结点。",
    expected={"cut": ("texture", "color"), "accuracy": printed("57.1%", "71.4%"), "tests left": 3},
    slips=[
        slip(
            {"tests left": 1},
            en="The same stump as in pre-pruning is expected. Here a split stays unless cutting it helps.",
            zh="以为结果与预剪枝的树桩相同。后剪枝只在能提高精度时才剪，否则保留。",
        ),
    ],
)
post.concludes(cuts)


@cuts.by_enumeration(en="Try each cut, and score the tree.", zh="逐个尝试剪枝，并在验证集上打分。")
def cut_back() -> dict[str, Any]:
    tree, trials = pruned(post_prune)
    made = [trial for trial in trials if trial.kept]
    return {"cut": [cut.attribute for cut in made], "accuracy": [cut.accuracy for cut in made], "tests left": len(tree)}


@post.table(en="The cuts that are tried", zh="尝试过的剪枝", columns=COLUMNS)
def cuts_tried() -> Iterator[tuple[object, ...]]:
    return trial_rows(pruned(post_prune)[1])


@post.figure(en="The full tree. The two dashed nodes become leaves.", zh="完整的决策树。两个虚线框结点将被换成叶结点。")
def before_pruning(canvas: Canvas) -> None:
    draw_tree(canvas, full_tree(), training(), cut=[trial.path for trial in pruned(post_prune)[1] if trial.kept])


@post.figure(en="The tree after pruning", zh="剪枝后的决策树")
def after_pruning(canvas: Canvas) -> None:
    draw_tree(canvas, pruned(post_prune)[0], training())
