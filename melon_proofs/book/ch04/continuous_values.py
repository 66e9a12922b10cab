"""Splitting on a continuous attribute."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np

from melon_proofs.book.ch04.melons import midpoints, split_at
from melon_proofs.book.ch04.purity import gain, likelihood
from melon_proofs.book.ch04.worked import ENTROPY, gain_latex
from melon_proofs.book.datasets import dataset
from melon_proofs.claims import Canvas, Case, Cases, Claim, Source, definition, erratum, slip, step


def threshold_split(attribute: str, threshold: Fraction) -> list[tuple[int, int]]:
    return split_at(dataset("watermelon_3_0").rows, attribute, threshold)


def thresholds(attribute: str) -> list[Fraction]:
    return midpoints(dataset("watermelon_3_0").rows, attribute)


def best_threshold(attribute: str) -> Fraction:
    return max(thresholds(attribute), key=lambda threshold: likelihood(threshold_split(attribute, threshold)))


continuous = Claim(
    "ch04.continuous-split",
    en="The best midpoints for density and sugar",
    zh="连续属性：密度与含糖率的最优划分点",
    question=(
        "A number such as density can be cut at infinitely many thresholds. Which need to be tried, and which is best "
        "on data set 3.0?",
        "密度这样的连续属性有无穷多个可能的划分点。哪些才需要尝试？在西瓜数据集 3.0 上哪个最好？",
    ),
    says=(
        "Let $a < b$ be neighbours among the sorted values, so that no sample $x$ lies strictly between them. Every "
        r"threshold $t$ with $a \le t < b$ sends each sample the same way as their midpoint does.",
        "设 $a < b$ 是排序后相邻的两个取值，即没有样本 $x$ 严格位于二者之间。"
        "那么从 $a$ 到 $b$（不含）的任何划分点 $t$，对每个样本的划分结果都与二者的中点相同。",
    ),
    source=Source(section="4.4.1"),
    keywords=[("continuous attribute", "连续属性"), ("bi-partition", "二分法"), ("discretisation", "离散化"), "C4.5"],
    opening=[
        definition(
            r"T_a = \left\{\frac{a^i + a^{i+1}}{2} \mid 1 \le i \le n - 1\right\} \tag{4.7}",
            en=r"Sort the $n$ values that attribute $a$ takes as $a^1 < \dots < a^n$. The candidates are the midpoints "
            "of neighbours.",
            zh=r"把属性 $a$ 出现过的 $n$ 个取值排成 $a^1 < \dots < a^n$，候选划分点是相邻取值的中点。",
        )
    ],
    given=[r"a \le t < b", r"x \le a"],
    chain=[
        r"\mathbb{I}(x \le t)",
        step(r"= 1", en=r"First take $x \le a$. It goes left.", zh=r"先看 $x \le a$ 的样本，它被分到左边。"),
        step(
            r"= \mathbb{I}\left(x \le \frac{a+b}{2}\right)",
            en="The midpoint lies above $a$ too.",
            zh="中点同样在 $a$ 的右侧。",
        ),
    ],
    numbers={"x": 1, "a": 2, "t": 3, "b": 6},
)
above = continuous.formula(
    en=r"Now take $x \ge b$.",
    zh=r"再看 $x \ge b$ 的样本。",
    inherit=False,
    given=[r"a \le t < b", r"x \ge b"],
    chain=[
        r"\mathbb{I}(x \le t)",
        step(r"= 0", en="It goes right.", zh="它被分到右边。"),
        step(
            r"= \mathbb{I}\left(x \le \frac{a+b}{2}\right)",
            en="The midpoint lies below $b$ too.",
            zh="中点同样在 $b$ 的左侧。",
        ),
    ],
    slips=[
        slip(
            r"\mathbb{I}(x \le b)",
            en="The upper neighbour is used as the threshold. That moves it to the other side.",
            zh="用较大的那个取值作划分点，结果把它自己分到了另一边。",
        )
    ],
    numbers={"x": 6, "a": 2, "t": 3, "b": 6},
)


@above.by_enumeration(en="Cut some numbers at every whole threshold.", zh="在每个整数划分点处划分若干个数。")
@continuous.by_enumeration(en="Cut some numbers at every whole threshold.", zh="在每个整数划分点处划分若干个数。")
def whole_thresholds() -> Iterator[Cases]:
    values = np.array([-9, -8, -5, -1, 0, 1, 2, 6, 7, 11])
    for a, b in pairwise(values.tolist()):
        yield from (Cases((values <= t).astype(int), x=values, a=a, b=b, t=t) for t in range(a, b))


@continuous.by_enumeration(en="Cut the melons at each of their densities.", zh="在每个瓜的密度处划分这些瓜。")
@above.by_enumeration(en="Cut the melons at each of their densities.", zh="在每个瓜的密度处划分这些瓜。")
def density_thresholds() -> Iterator[Cases]:
    values = np.array(sorted(dataset("watermelon_3_0").column("density")))
    return (Cases((values <= a).astype(int), x=values, a=a, b=b, t=a) for a, b in pairwise(values))


scan = continuous.fact(
    en="The 17 melons give each attribute 16 midpoints. The gain is largest at 0.3815 for density and at 0.126 for "
    "sugar.",
    zh="17 个瓜使每个属性有 16 个候选中点。密度在 0.3815 处、含糖率在 0.126 处信息增益最大。",
    opening=[
        definition(
            r"\operatorname{Gain}(D, a) = \max_{t \in T_a} \left(\operatorname{Ent}(D) "
            r"- \sum_{\lambda \in \{-, +\}} \frac{|D_t^\lambda|}{|D|} \operatorname{Ent}(D_t^\lambda)\right) \tag{4.8}",
            en=r"This is (4.2) at the best threshold. $D_t^-$ holds the samples with $a \le t$, and $D_t^+$ the rest. "
            "A continuous attribute may be cut again lower down.",
            zh=r"这就是最优划分点处的式 (4.2)。$D_t^-$ 是 $a \le t$ 的样本，$D_t^+$ 是其余样本。"
            "连续属性在后代结点中还可以再用。",
        )
    ],
    expected={"midpoints": (16, 16), "density": Fraction("0.3815"), "sugar": Fraction("0.126")},
    slips=[
        slip(
            {"density": Fraction("0.381")},
            en="The fourth decimal of the midpoint is dropped.",
            zh="舍去了中点的第四位小数。",
            erratum=erratum(
                "rounding",
                printed=("The split point for density is 0.381.", "密度的划分点为 0.381。"),
                correct=(
                    "The printed midpoints are truncated. This one is 0.3815, and splits the melons in the same way.",
                    "书中的中点都作了截断。这个中点是 0.3815，划分结果不变。",
                ),
                at=("section 4.4.1", "4.4.1 节"),
            ),
        )
    ],
)
continuous.concludes(scan)


@scan.by_enumeration(en="Compare all the midpoints exactly.", zh="精确比较所有中点。")
def scanned() -> Case:
    tried = [len(thresholds(attribute)) for attribute in ("density", "sugar")]
    best = {attribute: best_threshold(attribute) for attribute in ("density", "sugar")}
    return Case({"midpoints": tried, **best}, visited=sum(tried))


density = continuous.formula(
    en="Below the best density lie 4 melons, all unripe. $H(a, b)$ is the entropy of $a$ ripe and $b$ unripe melons.",
    zh="密度低于最优划分点的有 4 个瓜，全是坏瓜。$H(a, b)$ 是 $a$ 个好瓜、$b$ 个坏瓜的信息熵。",
    inherit=False,
    where=[ENTROPY],
    chain=[
        gain_latex([(0, 4), (8, 5)]),
        step(r"\approx 0.262", en="The pure side adds nothing.", zh="纯的一边熵为 0。"),
    ],
)
sugar = continuous.formula(
    en="Below the best sugar content lie 5, again all unripe.",
    zh="含糖率低于最优划分点的有 5 个瓜，也全是坏瓜。",
    inherit=False,
    where=[ENTROPY],
    chain=[gain_latex([(0, 5), (8, 4)]), step(r"\approx 0.349", en="So sugar is the better.", zh="所以含糖率更好。")],
)


@density.by_running(en="Scan the thresholds.", zh="扫描各划分点。", value="density")
@sugar.by_running(en="Scan the thresholds.", zh="扫描各划分点。", value="sugar")
def largest_gains() -> Case:
    best: dict[str, Any] = {name: gain(threshold_split(name, best_threshold(name))) for name in ("density", "sugar")}
    return Case(**best)


@continuous.figure(en="The gain at each of the 16 midpoints", zh="16 个候选中点处的信息增益")
def gain_by_threshold(canvas: Canvas) -> None:
    for name, zh, style in (("density", "密度", "o-"), ("sugar", "含糖率", "s--")):
        gains = [gain(threshold_split(name, threshold)) for threshold in thresholds(name)]
        canvas.axes.plot(
            np.array(thresholds(name), dtype=float), gains, style, markersize=4, label=canvas.say(name, zh)
        )
    canvas.axes.set(xlabel=canvas.say("threshold", "划分点"), ylabel=canvas.say("gain", "信息增益"))
    canvas.axes.legend()
