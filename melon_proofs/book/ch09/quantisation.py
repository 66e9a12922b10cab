"""Learning vector quantisation: a prototype moves towards a sample, or away from it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch09.centres import lvq_step
from melon_proofs.book.ch09.melons import (
    FROM_FIRST,
    PYTHAGORAS,
    distances_latex,
    from_first,
    melons,
)
from melon_proofs.book.datasets import dataset
from melon_proofs.claims import Case, Claim, Source, erratum, printed, slip, step

MOVE = {"p": [0, 0], "x": [3, 4], "eta": 0.2}
LENGTH_SCALES = {"en": "A positive factor comes out of a length.", "zh": "正的因子可以提到范数之外。"}

towards = Claim(
    "ch09.lvq-step",
    en="An LVQ step scales the distance to the sample",
    zh="LVQ 的一步按比例改变原型到样本的距离",
    question=(
        r"Learning vector quantisation moves the prototype $p$ nearest to a sample $x$ by $\eta (x - p)$, or by minus "
        "that if their labels differ. How far apart are they then?",
        r"学习向量量化把离样本 $x$ 最近的原型 $p$ 移动 $\eta (x - p)$；若两者标记不同，则反向移动。"
        "移动后它们相距多远？",
    ),
    says=("If the labels agree, the distance shrinks.", "标记相同时，距离缩小。"),
    source=Source(section="9.4.2"),
    keywords=["LVQ", ("learning vector quantisation", "学习向量量化"), ("prototype vector", "原型向量")],
    given=[r"p, x \in \mathbb{R}^d", r"0 < \eta < 1"],
    where=[r"p' = p + \eta (x - p) \tag{9.25}"],
    chain=[
        r"\|p' - x\|",
        step(r"= \|p + \eta (x - p) - x\|", en="Put in the new prototype.", zh="代入新的原型向量。"),
        step(r"= \|(1 - \eta)(p - x)\|", en="Collect the multiples of $p - x$.", zh="合并 $p - x$ 的倍数。"),
        step(r"= (1 - \eta) \|p - x\| \tag{9.26}", **LENGTH_SCALES),
    ],
    slips=[
        slip(
            r"\eta \|p - x\|",
            en="That is how far the prototype moves, not what is left.",
            zh="这是原型移动的距离，不是剩下的距离。",
        )
    ],
    numbers=MOVE,
)
towards.concludes(towards)
away = towards.formula(
    en="If they differ, it grows.",
    zh="标记不同时，距离增大。",
    inherit=False,
    given=towards.given,
    chain=[
        r"\|p - \eta (x - p) - x\|",
        step(r"= \|(1 + \eta)(p - x)\|", en="Collect the multiples of $p - x$.", zh="合并 $p - x$ 的倍数。"),
        step(r"= (1 + \eta) \|p - x\|", **LENGTH_SCALES),
    ],
    numbers=MOVE,
)


@towards.by_running(
    en="Take a step with a sample of the same label.", zh="用标记相同的样本更新一步。", label=[1], eta=[0.1, 0.35, 0.8]
)
@away.by_running(
    en="Take a step with a sample of another label.", zh="用标记不同的样本更新一步。", label=[0], eta=[0.1, 0.35, 0.8]
)
def one_step(label: int, eta: float, rng: np.random.Generator) -> Case:
    prototypes, x = rng.normal(size=(4, 3)), rng.normal(size=3)
    winner, moved = lvq_step(prototypes, [1] * 4, x, label, eta)
    return Case(np.linalg.norm(moved - x), p=prototypes[winner], x=x)


PROTOTYPES = (5, 12, 18, 23, 29)

first_step = Claim(
    "ch09.lvq-worked",
    en="The first LVQ step on the melons",
    zh="LVQ 在西瓜数据上的第一步",
    question=(
        "The prototypes start at melons 5, 12, 18, 23 and 29, with their labels. The first sample is melon 1, and the "
        "rate is 0.1. Which prototype moves, and where to?",
        "以 5、12、18、23、29 号瓜及其标记为初始原型，第一个样本是 1 号瓜，学习率为 0.1。哪个原型会移动？移到哪里？",
    ),
    says=(
        "Write $D(a, b)$ for the distance from melon 1 to a point given in thousandths. The fifth "
        "prototype is nearest.",
        "记 $D(a, b)$ 为 1 号瓜到某点的距离，该点的坐标以千分之一为单位。第五个原型最近。",
    ),
    source=Source(section="9.4.2"),
    keywords=["LVQ", ("learning vector quantisation", "学习向量量化"), ("watermelon data set 4.0", "西瓜数据集 4.0")],
    where=[FROM_FIRST],
    chain=[
        distances_latex((556, 215), (343, 99), (359, 188), (483, 312), (725, 445)),
        step(r"\approx (0.283, 0.506, 0.434, 0.260, 0.032)", **PYTHAGORAS),
    ],
)


@first_step.by_running(en="Measure in the table.", zh="在数据表中计算距离。")
def distances_to_prototypes() -> Case:
    return Case(from_first(*PROTOTYPES))


moved_fifth = first_step.fact(
    en="Melons 29 and 1 are both good. So prototype $i = 5$ goes a tenth of the way from $(0.725, 0.445)$ to "
    "$(0.697, 0.460)$. To three places that is $(0.722, 0.447)$, with the tie rounded up.",
    zh="29 号瓜和 1 号瓜都是好瓜，所以第 $i = 5$ 个原型从 $(0.725, 0.445)$ 朝 $(0.697, 0.460)$ 移动十分之一的路程。"
    "四舍五入到三位小数是 $(0.722, 0.447)$。",
    expected={"i": 5, "p′": printed("0.7222", "0.4465")},
    slips=[
        slip(
            {"p′": printed("0.722", "0.442")},
            en="The sugar falls, though the sample has more sugar than the prototype.",
            zh="样本的含糖率比原型高，原型的含糖率却降低了。",
            erratum=erratum(
                "official",
                printed=("The new prototype is (0.722, 0.442).", "新的原型为 (0.722, 0.442)。"),
                correct=("From printing 14 it is (0.722, 0.447).", "自第 14 次印刷起改为 (0.722, 0.447)。"),
                at=("Section 9.4.2", "9.4.2 节"),
            ),
        )
    ],
)
first_step.concludes(moved_fifth)


@moved_fifth.by_enumeration(en="Take the step in exact fractions.", zh="用分数精确计算这一步。")
def exact_step() -> dict[str, Any]:
    own, *labels = (dataset("watermelon_4_0").row(id)["good"] for id in (1, *PROTOTYPES))
    winner, moved = lvq_step(melons(*PROTOTYPES), labels, melons(1)[0], own, Fraction(1, 10))
    return {"i": winner + 1, "p′": moved}


@first_step.table(
    en="Melon 1 is at $(0.697, 0.460)$. Only the nearest prototype moves.",
    zh="1 号瓜位于 $(0.697, 0.460)$。只有最近的原型会移动。",
    columns=[("prototype", "原型"), ("before", "更新前"), ("distance", "距离"), ("after", "更新后")],
)
def before_and_after() -> Iterator[tuple[object, ...]]:
    moved = exact_step()
    for i, (prototype, distance) in enumerate(zip(melons(*PROTOTYPES), from_first(*PROTOTYPES), strict=True), 1):
        after = moved["p′"] if i == moved["i"] else prototype
        yield i, prototype.astype(float), distance.round(3), after.astype(float)
