"""The independences that the graph of a Bayesian network implies."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

import numpy as np

from melon_proofs.book.procedures.random_inputs import conditional_table, probability_table
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, slip, step

structures = Claim(
    "ch07.three-structures",
    en="The three ways to join three variables",
    zh="三个变量之间的三种依赖结构",
    question=(
        "In a Bayesian network, two variables are joined only through a third. When are they independent?",
        "在贝叶斯网中，两个变量只通过第三个变量相连。它们何时独立？",
    ),
    opening=[
        definition(
            r"P_B(x_1, \dots, x_d) = \prod_{i=1}^{d} P_B(x_i \mid \pi_i) \tag{7.26}",
            en="The joint chance $P_B$ of a network is the product of each variable's chance given its parents "
            r"$\pi_i$.",
            zh=r"贝叶斯网的联合概率 $P_B$ 是各变量在给定父结点 $\pi_i$ 时的条件概率之积。",
        )
    ],
    says=(
        "A common parent, $x_3$ ← $x_1$ → $x_4$. The first line is the chance of both children given the parent. They "
        "are independent once it is known.",
        "同父结构 $x_3$ ← $x_1$ → $x_4$。第一行是给定父结点时两个子结点的联合概率。父结点已知时，两者独立。",
    ),
    source=Source(section="7.5.1"),
    keywords=[
        ("Bayesian network", "贝叶斯网"),
        ("conditional independence", "条件独立性"),
        ("V-structure", "V 型结构"),
        ("marginal independence", "边际独立性"),
        ("common parent", "同父结构"),
    ],
    where=[r"P_B(x_1, x_3, x_4) = P(x_1) P(x_3 \mid x_1) P(x_4 \mid x_1)"],
    chain=[
        r"\frac{P_B(x_1, x_3, x_4)}{\sum_{x_3} \sum_{x_4} P_B(x_1, x_3, x_4)}",
        step(
            r"= \frac{P(x_1) P(x_3 \mid x_1) P(x_4 \mid x_1)}{P(x_1)}",
            en="Put in (7.26). Below, each child's chances add up to 1.",
            zh="代入式 (7.26)。分母中每个子结点的条件概率之和都是 1。",
        ),
        step(r"= P(x_3 \mid x_1) P(x_4 \mid x_1)", en="Cancel.", zh="约分。"),
    ],
)
sequence = structures.formula(
    en="A sequence, $z$ → $x$ → $y$. Given the middle, the two ends are independent.",
    zh="顺序结构 $z$ → $x$ → $y$。给定中间的变量，两端的变量独立。",
    inherit=False,
    where=[r"P_B(x, y, z) = P(z) P(x \mid z) P(y \mid x)"],
    chain=[
        r"\frac{P_B(x, y, z)}{\sum_{y} \sum_{z} P_B(x, y, z)}",
        step(
            r"= \frac{P(z) P(x \mid z) P(y \mid x)}{P(x)}",
            en="Put in (7.26). Below, summing out $y$ and $z$ leaves $P(x)$.",
            zh="代入式 (7.26)。分母对 $y$ 和 $z$ 求和后只剩 $P(x)$。",
        ),
        step(
            r"= \frac{P(z, x) P(y \mid x)}{P(x)}",
            en="The first two factors make a joint chance.",
            zh="前两个因子合成联合概率。",
        ),
        step(
            r"= P(z \mid x) P(y \mid x)",
            en="Dividing that by $P(x)$ turns the condition round.",
            zh="它除以 $P(x)$，就得到反方向的条件概率。",
        ),
    ],
)
collider = structures.formula(
    en="A common child, or V-structure, $x_1$ → $x_4$ ← $x_2$. While the child is unknown, sum it out. The parents are "
    "independent.",
    zh="V 型结构 $x_1$ → $x_4$ ← $x_2$。子结点未知时对它求和，可见两个父结点独立。",
    inherit=False,
    where=[r"P_B(x_1, x_2, x_4) = P(x_4 \mid x_1, x_2) P(x_1) P(x_2)"],
    chain=[
        r"\sum_{x_4} P_B(x_1, x_2, x_4)",
        step(
            r"= P(x_1) P(x_2) \sum_{x_4} P(x_4 \mid x_1, x_2)",
            en="Put in (7.26). Two factors do not depend on $x_4$.",
            zh="代入式 (7.26)，其中两个因子与 $x_4$ 无关。",
        ),
        step(
            r"= P(x_1) P(x_2) \tag{7.27}",
            en="Whatever its parents are, $x_4$ takes some value.",
            zh="无论父结点取什么值，$x_4$ 总要取某个值。",
        ),
    ],
)
structures.concludes(collider)


@structures.by_running(
    en="Build the joint table from random conditional tables, and keep one value of the parent.",
    zh="由随机的条件概率表构造联合概率表，再取出父结点的一个值。",
)
def random_forks(rng: np.random.Generator) -> Iterator[Case]:
    P = np.einsum("a,ab,ac->abc", probability_table(rng, 2), conditional_table(rng, 2, 3), conditional_table(rng, 2, 2))
    return (Case(chance, P=P, x_1=1, x_3=b + 1, x_4=c + 1) for (b, c), chance in np.ndenumerate(P[0] / P[0].sum()))


@sequence.by_running(
    en="Build the joint table, and keep one value of the middle variable.",
    zh="构造联合概率表，再取出中间变量的一个值。",
)
def random_sequences(rng: np.random.Generator) -> Iterator[Case]:
    P = np.einsum("z,zx,xy->zxy", probability_table(rng, 3), conditional_table(rng, 3, 2), conditional_table(rng, 2, 2))
    return (Case(chance, P=P, x=1, y=y + 1, z=z + 1) for (z, y), chance in np.ndenumerate(P[:, 0] / P[:, 0].sum()))


@collider.by_running(en="Build the joint table, and sum out the child.", zh="构造联合概率表，再对子结点求和。")
def random_colliders(rng: np.random.Generator) -> Iterator[Case]:
    P = np.einsum("a,b,abc->abc", probability_table(rng, 3), probability_table(rng, 2), conditional_table(rng, 3, 2, 2))
    return (Case(chance, P=P, x_1=a + 1, x_2=b + 1) for (a, b), chance in np.ndenumerate(P.sum(axis=2)))


explained = structures.fact(
    en="But knowing a common child can tie them. Toss two fair coins $a$ and $b$, and let $c$ say that at least one "
    "shows heads. Given $c$, each shows heads with chance 2/3, and both with chance 1/3.",
    zh="然而一旦知道了共同的子结点，两者就可能不再独立。掷两枚均匀硬币 $a$ 和 $b$，以 $c$ 表示至少一枚是正面。给定 $c$ "
    "时，每枚是正面的概率为 2/3，两枚都是正面的概率却是 1/3。",
    expected={"a": Fraction(2, 3), "b": Fraction(2, 3), "ab": Fraction(1, 3)},
    slips=[
        slip(
            {"ab": Fraction(4, 9)},
            en="The two chances are multiplied, as if the coins stayed independent.",
            zh="把两个概率直接相乘，以为两枚硬币仍然独立。",
        )
    ],
)


@explained.by_enumeration(en="List the four outcomes.", zh="列出四种结果。")
def two_coins() -> Case:
    left = [(a, b, a * b) for a, b in product((0, 1), repeat=2) if a or b]
    a, b, both = (Fraction(sum(column), len(left)) for column in zip(*left, strict=True))
    return Case({"a": a, "b": b, "ab": both}, visited=4)


@structures.table(
    en="The two coins", zh="两枚硬币", columns=["$a$", "$b$", "$c$", ("chance given $c = 1$", "给定 $c = 1$ 时的概率")]
)
def outcomes() -> list[tuple[object, ...]]:
    rows = [(a, b, a | b) for a, b in product((0, 1), repeat=2)]
    return [(a, b, c, Fraction(c, sum(row[2] for row in rows))) for a, b, c in rows]


@structures.figure(
    en="Knowing the shaded variable separates the other two in the first two graphs, and can tie them in the third.",
    zh="已知灰色的变量，在前两种结构中使另外两个变量独立，在第三种结构中却可能使它们相关。",
)
def three_graphs(canvas: Canvas) -> None:
    arrows = {
        ("common parent", "同父结构"): ("ca", "cb"),
        ("sequence", "顺序结构"): ("ac", "cb"),
        ("common child", "V 型结构"): ("ac", "bc"),
    }
    places = {"a": (0.15, 0.25), "c": (0.5, 0.75), "b": (0.85, 0.25)}
    canvas.figure.set_size_inches(6.5, 2)
    for axes, (title, edges) in zip(canvas.figure.subplots(1, 3), arrows.items(), strict=True):
        for name, place in places.items():
            axes.text(
                *place,
                name,
                ha="center",
                va="center",
                bbox={"boxstyle": "circle", "facecolor": "0.8" if name == "c" else "white"},
            )
        for edge in edges:
            axes.annotate(
                "", places[edge[1]], places[edge[0]], arrowprops={"arrowstyle": "->", "shrinkA": 10, "shrinkB": 10}
            )
        axes.set_title(canvas.say(*title))
        axes.set_axis_off()
