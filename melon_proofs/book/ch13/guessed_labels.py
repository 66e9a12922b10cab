"""Filling in missing labels: softly by a Gaussian mixture, and outright by a transductive SVM."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.book.ch09.em_statements import (
    DENSITY,
    SHAPES,
    SUM,
    TWO_POINTS,
    add_convergence,
    add_slopes,
    allowed_components,
    random_mixture,
)
from melon_proofs.book.ch09.mixtures import Mixture, joint
from melon_proofs.claims import Case, Claim, Source, slip, step

mixture = Claim(
    "ch13.ssl-gmm",
    en="A Gaussian mixture with some labelled points",
    zh="含有标记样本的高斯混合模型",
    question=(
        "Each class is one Gaussian. A labelled point adds to the log-likelihood $LL$ only through its own class, "
        "and an unlabelled "
        r"one through all. How does that change EM? Watch one class, with weight $\alpha$ and density $N_j$ at $x_j$. "
        "Let $t_j$ be 0 if $x_j$ has "
        r"another label, and 1 otherwise. Let $r_j$ be what the other classes add, which is 0 if $x_j$ has this label. "
        r"Then $\gamma_j$ is the usual posterior for an unlabelled point, and just 1 or 0 for a labelled one.",
        "每个类对应一个高斯成分。有标记样本只通过它所属的类计入对数似然 $LL$，未标记样本则通过所有的类。"
        "EM 算法会因此有何变化？"
        r"只看一个类，其混合系数为 $\alpha$，在 $x_j$ 处的密度为 $N_j$。若 $x_j$ 被标记为别的类，"
        "令 $t_j$ 为 0，否则为 1。"
        r"$r_j$ 是其余各类的贡献，若 $x_j$ 被标记为本类则为 0。这样，$\gamma_j$ 对未标记样本是通常的后验概率，"
        "对有标记样本就是 1 或 0。",
    ),
    source=Source(section="13.2", equations="13.4-13.8"),
    given=[*SHAPES, r"r_j \ge 0", r"t_j \in \{0, 1\}"],
    where=[DENSITY, r"\gamma_j = \frac{t_j \alpha N_j}{t_j \alpha N_j + r_j}"],
)


def partly_labelled(rng: np.random.Generator) -> Iterator[tuple[Mixture, Any, Any, dict[str, Any]]]:
    allowed = allowed_components(np.array([0, 1, 2, 0, 1]), labelled=3)
    for dimension in (2, 3):
        model, points = random_mixture(rng, 3, dimension), rng.normal(size=(5, dimension))
        yield model, points, allowed, {"r": joint(model, points, allowed)[:, 1:].sum(axis=1), "t": allowed[:, 0]}


add_slopes(mixture, SUM + r"\ln(t_j \alpha N_j + r_j)", partly_labelled, {**TWO_POINTS, "r": [0, 0.2], "t": [1, 1]})
add_convergence(mixture, labelled=9)

OLD = "(1 - a) + (1 - b)"
NEW = r"\max(0, 1 + a) + \max(0, 1 + b)"

swap = Claim(
    "ch13.tsvm-swap",
    en="Swapping two bad guesses lowers the slack",
    zh="交换两个很可能猜错的标记会使松弛量减小",
    question=(
        "A transductive SVM guesses labels for unlabelled points. It swaps two opposite guesses if both slacks are "
        "positive and add up to more than 2. Why does that help?",
        "直推式支持向量机给未标记样本猜测标记。若两个样本的猜测相反，松弛量都为正且和大于 2，就交换它们的标记。"
        "这样做为什么有好处？",
    ),
    says=(
        r"Let $a$ and $b$ be the two margins $\hat y f(x)$, so the slacks are $1 - a$ and $1 - b$. With $f$ fixed, "
        "the swap turns both "
        "margins round. The new slacks add up to less than the old. As the guesses were opposite, each class "
        "keeps its size.",
        r"设两个样本的间隔 $\hat y f(x)$ 为 $a$ 和 $b$，松弛量就是 $1 - a$ 和 $1 - b$。$f$ 不变时，"
        "交换使两个间隔都变号，"
        "新的松弛量之和小于原来的和。由于两个猜测原本相反，各类的样本数保持不变。",
    ),
    source=Source(section="13.3"),
    given=["a < 1", "b < 1", OLD + " > 2"],
    chain=[
        NEW,
        step(
            "< 2",
            en="If both terms are positive, they make $2 + a + b$, and $a + b < 0$. If not, there is one term at "
            "most, and it is under 2.",
            zh="若两项都为正，其和为 $2 + a + b$，而 $a + b < 0$；否则至多只剩一项，它小于 2。",
        ),
        step("< " + OLD, en="This is the condition for the swap.", zh="这正是交换的条件。"),
    ],
    slips=[
        slip(
            "< " + OLD,
            given=["a < 1", "b < 1"],
            en="Any two points with slack are swapped. Both may be on the right side, inside the margin.",
            zh="只要两个点都有松弛量就交换。它们可能都分对了，只是落在间隔之内。",
        )
    ],
    numbers={"a": -0.5, "b": 0.25},
)


@swap.by_enumeration(
    en="Swap the guesses for a grid of outputs, and take the hinge losses afterwards.",
    zh="让输出取遍网格，交换猜测后计算 hinge 损失。",
    measures=NEW,
    value="after",
)
@swap.by_enumeration(en="Take them before the swap.", zh="计算交换之前的损失。", measures=OLD, value="before")
def swapped() -> Iterator[Case]:
    guesses = np.array([1, -1])
    for outputs in product([Fraction(quarters, 4) for quarters in (-9, -3, -1, 0, 2, 3, 7)], repeat=2):
        before, after = (np.maximum(0, 1 - labels * outputs).sum() for labels in (guesses, guesses[::-1]))
        a, b = guesses * outputs
        yield Case(a=a, b=b, before=before, after=after)
