"""Dependence between attributes: how TAN measures it, and how a Bayesian network rules it out."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.book.ch04.melons import VALUES, having, melons
from melon_proofs.book.ch07.estimates import LABELS
from melon_proofs.book.ch07.models import mutual_information
from melon_proofs.book.ch07.naive import ROUND
from melon_proofs.book.procedures.random_inputs import conditional_table, probability_table
from melon_proofs.claims import Canvas, Case, Claim, Source, erratum, slip, step

CELLS = r"\sum_{k=1}^{N} \sum_{i=1}^{A} \sum_{j=1}^{B} "
WEIGHT = CELLS + r"p_{kij} \ln \frac{p_{kij}}{u_{ki} v_{kj}}"
SHAPES = [(1, 2, 2), (2, 3, 2), (3, 2, 4)]
BY_ENTROPIES: dict[str, Any] = {
    "en": "In each class, take the entropy of the pair from the sum of the two entropies.",
    "zh": "在每一类中，用两个属性各自的熵之和减去它们的联合熵。",
}

weight = Claim(
    "ch07.conditional-information",
    en="The edge weight of TAN",
    zh="TAN 的边权：条件互信息",
    question=(
        "TAN joins the attributes that depend most on each other within the classes. Does its edge weight really "
        "measure that?",
        "TAN 把在各类内部依赖最强的属性连起来。它所用的边权确实度量了这种依赖吗？",
    ),
    says=(
        "In class $k$, two attributes take the values $i$ and $j$ with chance $p_{kij}$. Taken alone, these values "
        "have the chances $u_{ki}$ and $v_{kj}$. The weight is never negative.",
        "在第 $k$ 类中，两个属性分别取 $i$ 和 $j$ 的概率是 $p_{kij}$，各自的边际概率是 $u_{ki}$ 和 $v_{kj}$。"
        "边权不会是负数。",
    ),
    source=Source(section="7.4", equations="7.22"),
    given=["p_{kij} > 0", r"\sum_{i=1}^{A} \sum_{j=1}^{B} p_{kij} = 1"],
    where=[r"u_{ki} = \sum_{j=1}^{B} p_{kij}", r"v_{kj} = \sum_{i=1}^{A} p_{kij}"],
    chain=[
        WEIGHT,
        step(
            r"\ge " + CELLS + "(p_{kij} - u_{ki} v_{kj})",
            en=r"Use $\ln t \ge 1 - 1/t$ in every cell.",
            zh=r"对每一格使用 $\ln t \ge 1 - 1/t$。",
        ),
        step("= 0", en="In each class, both tables add up to 1.", zh="在每一类中，两张表的总和都是 1。"),
    ],
    slips=[slip("> 0", en="The weight is taken to be always positive.", zh="以为边权总是正的。")],
    numbers={"p": [[[0.4, 0.1], [0.1, 0.4]]]},
)


@weight.by_running(**BY_ENTROPIES, measures=WEIGHT)
def random_tables(rng: np.random.Generator) -> Iterator[Case]:
    for classes, rows, columns in SHAPES:
        p = np.array([probability_table(rng, rows, columns) for _ in range(classes)])
        yield Case(sum(map(mutual_information, p)), p=p)


independent = weight.formula(
    en="It is 0 if the attributes are independent within every class.",
    zh="若两个属性在每一类中都独立，边权为 0。",
    inherit=False,
    given=["u_{ki} > 0", "v_{kj} > 0"],
    where=["p_{kij} = u_{ki} v_{kj}"],
    chain=[WEIGHT, step("= 0", en="Every logarithm is that of 1.", zh="每个对数的真数都是 1。")],
    numbers={"u": [[0.5, 0.5]], "v": [[0.2, 0.8]]},
)


@independent.by_running(**BY_ENTROPIES)
def product_tables(rng: np.random.Generator) -> Iterator[Case]:
    for classes, rows, columns in SHAPES:
        u, v = conditional_table(rng, classes, rows), conditional_table(rng, classes, columns)
        yield Case(sum(map(mutual_information, u[:, :, None] * v[:, None])), u=u, v=v)


GAP = r"p \ln \frac{p}{q} - (p - q)"
only_then = weight.formula(
    en="And only then. The weight is the sum of what the first step above gives away in each cell. Where the cell's "
    "chance $p$ differs from the product $q$ of its margins, that is positive. (An empty cell gives away $q$.)",
    zh="也只有这时才为 0。边权等于上面第一步在各格中舍去的量之和。只要某一格的概率 $p$ 不等于两个边际概率之积 $q$，"
    "舍去的量就是正的。（概率为 0 的格舍去的是 $q$。）",
    inherit=False,
    given=["p > 0", "q > 0"],
    chain=[
        GAP,
        step(r"= 2 p \ln \sqrt{\frac{p}{q}} - (p - q)", en="A root halves a logarithm.", zh="开平方使对数减半。"),
        step(
            r"\ge 2 p \left(1 - \sqrt{\frac{q}{p}}\right) - (p - q)",
            en=r"Again $\ln t \ge 1 - 1/t$.",
            zh=r"再用一次 $\ln t \ge 1 - 1/t$。",
        ),
        step(r"= (\sqrt{p} - \sqrt{q})^2", en="Multiply out, and see the square.", zh="展开后恰是一个完全平方。"),
    ],
    numbers={"p": 0.4, "q": 0.25},
)


@only_then.by_running(
    en="Integrate the logarithm of $t/q$ from $q$ to $p$.", zh="对 $t/q$ 的对数从 $q$ 到 $p$ 作数值积分。", measures=GAP
)
def area_under_the_logarithm(rng: np.random.Generator) -> Iterator[Case]:
    for p, q in rng.uniform(0.1, 1, (8, 2)):
        t = np.linspace(q, p, 4001)
        yield Case(np.trapezoid(np.log(t / q), t), p=p, q=q)


CELL = [r"g(n, a, b, m) = \frac{n}{m} \ln \frac{n m}{a b}"]
IN_RIPE = "g(5, 5, 5, 8) + g(3, 3, 3, 8)"
IN_UNRIPE = "g(1, 3, 3, 9) + g(2, 3, 4, 9) + g(2, 4, 2, 9) + g(2, 4, 3, 9) + g(2, 2, 4, 9)"
as_printed = weight.formula(
    en="Take root and umbilicus in data set 2.0. A cell with $n$ of a class's $m$ melons, in a row of $a$ and a column "
    "of $b$, adds $g$. Two cells of the ripe class are not empty, and five of the unripe.",
    zh="以西瓜数据集 2.0 的根蒂和脐部为例。某一类共 $m$ 个瓜，某一格有 $n$ 个，所在的行有 $a$ 个、列有 $b$ 个，"
    "这一格的贡献就是 $g$。好瓜有两格非空，坏瓜有五格非空。",
    inherit=False,
    where=CELL,
    chain=[f"{IN_RIPE} + {IN_UNRIPE}", step(r"\approx 1.20218", **ROUND)],
)
standard = weight.formula(
    en="The usual conditional mutual information also weighs each class by its prior.",
    zh="通常的条件互信息还要按先验概率给各类加权。",
    inherit=False,
    where=CELL,
    chain=[rf"\frac{{8}}{{17}} ({IN_RIPE}) + \frac{{9}}{{17}} ({IN_UNRIPE})", step(r"\approx 0.59753", **ROUND)],
    slips=[
        slip(
            f"{IN_RIPE} + {IN_UNRIPE}",
            en="The printed weight is taken for the usual one.",
            zh="把书中的边权当成了通常的条件互信息。",
            erratum=erratum(
                "caveat",
                printed=("Equation 7.22 adds up the classes with equal weights.", "式 7.22 把各类等权相加。"),
                correct=(
                    "The usual definition weighs the class $c$ by $P(c)$.",
                    "通常的定义以 $P(c)$ 作为类别 $c$ 的权重。",
                ),
            ),
        )
    ],
)


def root_by_umbilicus(label: str) -> Any:
    rows = having(melons(), "ripe", label)
    return np.array(
        [[len(having(having(rows, "root", a), "umbilicus", b)) for b in VALUES["umbilicus"]] for a in VALUES["root"]]
    )


@as_printed.by_running(**BY_ENTROPIES, value="total")
@standard.by_running(**BY_ENTROPIES, value="mean")
def counted_in_the_table() -> Case:
    tables = [root_by_umbilicus(label) for label in LABELS]
    within = [mutual_information(table) for table in tables]
    return Case(total=sum(within), mean=np.average(within, weights=[table.sum() for table in tables]))


TOTAL = r"\sum_{a=1}^{A} \sum_{b=1}^{B} J(a, b)"
BOTH = r"\frac{J(i, j)}{" + TOTAL + "}"
APART = r"\frac{\sum_{b=1}^{B} J(i, b)}{" + TOTAL + r"} \cdot \frac{\sum_{a=1}^{A} J(a, j)}{" + TOTAL + "}"
RECOGNISE: dict[str, Any] = {
    "en": r"Summing out $b$ leaves the first factor, summing out $a$ the second. This is $P(a \mid c) P(b \mid c)$.",
    "zh": r"对 $b$ 求和只剩第一个因子，对 $a$ 求和只剩第二个。这就是 $P(a \mid c) P(b \mid c)$。",
}
CONDITION: dict[str, Any] = {
    "en": "Build the joint table from random conditional tables, and keep one value of $c$.",
    "zh": "由随机的条件概率表构造联合概率表，再取出 $c$ 的一个值。",
}
TWO_BY_TWO = {"u": [0.25, 0.75], "v": [0.4, 0.6], "i": 1, "j": 2}

structures = Claim(
    "ch07.three-structures",
    en="The three ways to join three variables",
    zh="三个变量之间的三种依赖结构",
    question=(
        "In a Bayesian network, the joint chance is the product of each variable's chance given its parents. If $a$ "
        "and $b$ are joined only through $c$, when are they independent?",
        "贝叶斯网的联合概率是各变量在给定父结点时的条件概率之积。若 $a$ 和 $b$ 只通过 $c$ 相连，它们何时独立？",
    ),
    source=Source(section="7.5.1", equations="7.26, 7.27"),
    given=[
        "u_a > 0",
        "v_b > 0",
        r"\sum_{a=1}^{A} u_a = 1",
        r"\sum_{b=1}^{B} v_b = 1",
        r"1 \le i \le A",
        r"1 \le j \le B",
    ],
)
fork = structures.formula(
    en=r"A common parent, a ← c → b. Fix a value of $c$, of chance $r$. Write $u_a$ for $P(a \mid c)$, $v_b$ for "
    r"$P(b \mid c)$ and $J$ for the joint chance. Given $c$, the two are independent.",
    zh=r"同父结构 a ← c → b。固定 $c$ 的一个取值，其概率为 $r$。记 $P(a \mid c)$ 为 $u_a$，$P(b \mid c)$ 为 $v_b$，"
    r"联合概率为 $J$。给定 $c$ 时，两者独立。",
    given=["r > 0"],
    where=["J(a, b) = r u_a v_b"],
    chain=[
        BOTH,
        step("= u_i v_j", en="The denominator is $r$, which cancels.", zh="分母等于 $r$，可以约去。"),
        step("= " + APART, **RECOGNISE),
    ],
    numbers={**TWO_BY_TWO, "r": 0.5},
)
sequence = structures.formula(
    en=r"A sequence, a → c → b. Now $u_a$ is $P(a)$, and $s_a$ is $P(c \mid a)$. Given $c$, the two are again "
    r"independent.",
    zh=r"顺序结构 a → c → b。此时 $u_a$ 是 $P(a)$，$s_a$ 是 $P(c \mid a)$。给定 $c$ 时，两者同样独立。",
    given=["s_a > 0"],
    where=["J(a, b) = u_a s_a v_b"],
    chain=[
        BOTH,
        step(
            r"= \frac{u_i s_i}{\sum_{a=1}^{A} u_a s_a} \cdot v_j",
            en="In the denominator, the $v_b$ add up to 1.",
            zh="分母中各 $v_b$ 之和为 1。",
        ),
        step("= " + APART, **RECOGNISE),
    ],
    numbers={**TWO_BY_TWO, "s": [0.6, 0.2]},
)
collider = structures.formula(
    en=r"A common child, a → c ← b. Now $u_a$ is $P(a)$, $v_b$ is $P(b)$, and $w_{ijk}$ is the chance that $c = k$ "
    r"given $a = i$ and $b = j$. While $c$ is unknown, the two are independent.",
    zh=r"V 型结构 a → c ← b。此时 $u_a$ 是 $P(a)$，$v_b$ 是 $P(b)$，$w_{ijk}$ 是给定 $a = i$、$b = j$ 时 $c = k$ "
    r"的概率。$c$ 未知时，两者独立。",
    inherit=False,
    given=[r"\sum_{k=1}^{C} w_{ijk} = 1"],
    chain=[
        r"\sum_{k=1}^{C} u_i v_j w_{ijk}",
        step(
            r"= u_i v_j \sum_{k=1}^{C} w_{ijk}",
            en="The first two factors do not depend on $c$.",
            zh="前两个因子与 $c$ 无关。",
        ),
        step(
            "= u_i v_j",
            en="Whatever its parents are, $c$ takes some value.",
            zh="无论父结点取什么值，$c$ 总要取某个值。",
        ),
    ],
)


def cells(table: Any, **inputs: Any) -> Iterator[Case]:
    return (Case(chance, i=i + 1, j=j + 1, **inputs) for (i, j), chance in np.ndenumerate(table / table.sum()))


@fork.by_running(**CONDITION)
def random_forks(rng: np.random.Generator) -> Iterator[Case]:
    c, a, b = probability_table(rng, 2), conditional_table(rng, 2, 3), conditional_table(rng, 2, 4)
    return cells(np.einsum("c,ca,cb->cab", c, a, b)[0], r=c[0], u=a[0], v=b[0])


@sequence.by_running(**CONDITION)
def random_sequences(rng: np.random.Generator) -> Iterator[Case]:
    a, c, b = probability_table(rng, 3), conditional_table(rng, 3, 2), conditional_table(rng, 2, 4)
    return cells(np.einsum("a,ac,cb->cab", a, c, b)[0], u=a, s=c[:, 0], v=b[0])


@collider.by_running(en="Build the joint table, and sum out $c$.", zh="构造联合概率表，再对 $c$ 求和。")
def random_colliders(rng: np.random.Generator) -> Iterator[Case]:
    a, b, c = probability_table(rng, 3), probability_table(rng, 4), conditional_table(rng, 3, 4, 2)
    return cells(np.einsum("a,b,abc->cab", a, b, c).sum(axis=0), u=a, v=b, w=c)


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
