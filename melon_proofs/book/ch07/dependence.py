"""Dependence between attributes: how TAN measures it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch04.melons import VALUES, having, melons
from melon_proofs.book.ch07.estimates import LABELS
from melon_proofs.book.ch07.models import mutual_information
from melon_proofs.book.ch07.naive import ROUND
from melon_proofs.book.procedures.random_inputs import conditional_table, probability_table
from melon_proofs.claims import Case, Claim, Source, definition, erratum, slip, step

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
        "have the chances $u_{ki}$ and $v_{kj}$. The weight $I$ is the book's $I(x_i, x_j \\mid y)$. It is never "
        "negative.",
        "在第 $k$ 类中，两个属性分别取 $i$ 和 $j$ 的概率是 $p_{kij}$，各自的边际概率是 $u_{ki}$ 和 $v_{kj}$。"
        r"边权 $I$ 即书中的 $I(x_i, x_j \mid y)$，它不会是负数。",
    ),
    source=Source(section="7.4"),
    keywords=[
        "TAN",
        "ODE",
        ("conditional mutual information", "条件互信息"),
        ("one-dependent estimator", "独依赖估计"),
        ("semi-naive Bayes", "半朴素贝叶斯"),
    ],
    opening=[
        definition(
            r"P(c \mid x) \propto P(c) \prod_{i=1}^{d} P(x_i \mid c, pa_i) \tag{7.21}",
            en="A one-dependent estimator lets each attribute depend on the class and on one other attribute, its "
            "parent $pa_i$. A factor is counted among the samples that share both. TAN picks the parents by a weight "
            "on each pair.",
            zh="独依赖估计允许每个属性除类别之外再依赖一个属性，即它的父属性 $pa_i$。估计某个因子时，"
            "只在这两者取值都相符的样本中计数。TAN 根据每对属性的边权来选父属性。",
        )
    ],
    given=["p_{kij} > 0", r"\sum_{i=1}^{A} \sum_{j=1}^{B} p_{kij} = 1"],
    where=[r"u_{ki} = \sum_{j=1}^{B} p_{kij}", r"v_{kj} = \sum_{i=1}^{A} p_{kij}", "I = " + WEIGHT + r" \tag{7.22}"],
    chain=[
        "I",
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
weight.concludes(weight)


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
                at="7.22",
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
