"""Label spreading: what its limit minimises."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch13.graphs import energy, normalised, random_graph, spread, spreading_cost
from melon_proofs.book.ch13.harmonic import DEGREE, EDGES, GRAPH, GRAPH_BASED
from melon_proofs.book.ch13.spreading import LABELS, LIMIT, RATE, SQUARE, TWO_NODES
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.book.procedures.quadratics import lowest_of_quadratic
from melon_proofs.claims import Case, Claim, Source, definition, erratum, slip, step

SCORES, BALANCE = r"F \in \mathbb{R}^{m \times c}", r"\mu = \frac{1 - \alpha}{\alpha}"
BY_ROWS = r"\sum_{i=1}^{m} F_{i,:} F_{i,:}^T - \sum_{i=1}^{m} \sum_{j=1}^{m} S_{ij} F_{i,:} F_{j,:}^T"
COST = r"f^T f - f^T S f + \mu \|f - y\|^2"
LEAST = r"\mu y^T (y - f^*)"

objective = Claim(
    "ch13.spreading-objective",
    en="What label spreading minimises",
    zh="标记传播使什么最小",
    question=(
        "The limit of label spreading also minimises a cost. Why, and over which points must the distance to the "
        "labels be taken?",
        "标记传播的极限同时是某个正则化目标的最小值点。为什么？其中与标记的距离应当对哪些样本求和？",
    ),
    says=(
        r"First write the roughness with matrices. Row $i$ of $F$ is $F_{i,:}$, the book's $F_i$.",
        r"先把不平滑程度写成矩阵形式。$F_{i,:}$ 是 $F$ 的第 $i$ 行，即书中的 $F_i$。",
    ),
    source=Source(section="13.4"),
    keywords=[GRAPH_BASED, ("label spreading", "迭代式标记传播"), ("regularisation framework", "正则化框架")],
    opening=[
        definition(
            r"\min_F \frac{1}{2} \sum_{i,j=1}^{m} W_{ij} \left\|\frac{F_i}{\sqrt{d_i}} - "
            r"\frac{F_j}{\sqrt{d_j}}\right\|^2 "
            r"+ \mu \sum_{i=1}^{m} \|F_i - Y_i\|^2 \tag{13.21}",
            en=r"The cost is the roughness along the edges, plus $\mu$ times the distance to $Y$. The second sum runs "
            "over "
            "all $m$ points, as in the author's correction.",
            zh=r"目标函数是沿各条边的不平滑程度，加上与 $Y$ 的距离的 $\mu$ 倍。按作者的勘误，"
            "第二个和式对全部 $m$ 个样本求和。",
        )
    ],
    given=[*GRAPH[:2], r"W_{ij} \ge 0", "d_i > 0", SCORES],
    where=[DEGREE, r"S_{ij} = \frac{W_{ij}}{\sqrt{d_i} \sqrt{d_j}}"],
    chain=[
        r"\frac{1}{2} " + EDGES + r"\left\|\frac{F_{i,:}}{\sqrt{d_i}} - \frac{F_{j,:}}{\sqrt{d_j}}\right\|^2",
        step(
            r"= \frac{1}{2} " + EDGES + r"\left(\frac{F_{i,:} F_{i,:}^T}{d_i} + \frac{F_{j,:} F_{j,:}^T}{d_j} - "
            r"\frac{2 F_{i,:} F_{j,:}^T}{\sqrt{d_i} \sqrt{d_j}}\right)",
            en="A squared length is the row times its transpose. The two mixed products are the same number.",
            zh="行向量的范数平方等于它乘以自己的转置。两个交叉项是同一个数。",
        ),
        step(
            "= " + BY_ROWS,
            en="Row $i$ of $W$ adds up to $d_i$, and by symmetry so does column $i$. So the first two sums are equal.",
            zh="$W$ 第 $i$ 行的和是 $d_i$，由对称性，第 $i$ 列的和也是 $d_i$，所以前两项的和相等。",
        ),
    ],
    numbers={"W": [[0, 1], [1, 0]], "F": [[1, 0], [3, 1]]},
)


@objective.by_running(en="Go over the edges of a random graph.", zh="遍历随机图的各条边。", m=[2, 3, 5])
def roughness(m: int, rng: np.random.Generator) -> Case:
    W, F = random_graph(rng, m), rng.normal(size=(m, 2))
    return Case(energy(W, F / np.sqrt(W.sum(axis=1, keepdims=True))), W=W, F=F)


objective.formula(
    en="Those $S_{ij}$ are the entries of $S = D^{-1/2} W D^{-1/2}$, so both sums are traces.",
    zh="这些 $S_{ij}$ 正是 $S = D^{-1/2} W D^{-1/2}$ 的元素，所以两个和式都可以写成迹。",
    inherit=False,
    given=[SQUARE, "S = S^T", SCORES],
    chain=[
        BY_ROWS,
        step(
            r"= \operatorname{tr}(F F^T) - \operatorname{tr}(S F F^T)",
            en=r"$F_{i,:} F_{j,:}^T$ is entry $(i, j)$ of $F F^T$. For a symmetric $S$, the sum of all $S_{ij} A_{ij}$ "
            r"is $\operatorname{tr}(S A)$.",
            zh=r"$F_{i,:} F_{j,:}^T$ 是 $F F^T$ 的 $(i, j)$ 元。$S$ 对称时，所有 $S_{ij} A_{ij}$ 之和就是 "
            r"$\operatorname{tr}(S A)$。",
        ),
    ],
)
slope = objective.formula(
    en="The distances of the rows add up to a squared Frobenius norm. Take the slope of the whole cost.",
    zh="各行距离的平方和就是 Frobenius 范数的平方。求整个目标函数的梯度。",
    inherit=False,
    given=[SQUARE, "S = S^T", SCORES, LABELS, RATE],
    where=[BALANCE],
    chain=[
        r"\nabla_F \left(\operatorname{tr}(F F^T) - \operatorname{tr}(S F F^T) + \mu \|F - Y\|_F^2\right)",
        step(
            r"= 2 F - 2 S F + 2 \mu (F - Y)",
            en=r"The slope of $\operatorname{tr}(A F F^T)$ is $2 A F$ for a symmetric $A$. Use that on each term.",
            zh=r"$A$ 对称时，$\operatorname{tr}(A F F^T)$ 的梯度是 $2 A F$。对每一项使用这个结果。",
        ),
        step(
            r"= \frac{2}{\alpha} \left((I - \alpha S) F - (1 - \alpha) Y\right)",
            en=r"Collect the terms in $F$, with $1 + \mu = 1 / \alpha$.",
            zh=r"合并含 $F$ 的项，并利用 $1 + \mu = 1 / \alpha$。",
        ),
    ],
    numbers={**TWO_NODES, "F": [[1], [1]]},
)
objective.formula(
    en="Where that slope is 0, $F$ is the limit 13.20.",
    zh="令梯度为 0，解得的 $F$ 正是式 13.20 的极限。",
    inherit=False,
    given=[SQUARE, SCORES, LABELS, RATE, r"(I - \alpha S) F = (1 - \alpha) Y"],
    chain=[
        "F",
        step("= " + LIMIT, en=r"Multiply by the inverse of $I - \alpha S$.", zh=r"左乘 $I - \alpha S$ 的逆。"),
    ],
)


@slope.by_running(en="Nudge each score, and watch the cost.", zh="微调每个得分，观察目标函数的变化。", alpha=[0.3, 0.8])
def nudged_scores(alpha: float, rng: np.random.Generator) -> Case:
    W, Y, F, mu = random_graph(rng, 4), np.eye(4, 2), rng.normal(size=(4, 2)), (1 - alpha) / alpha
    slopes = gradient(lambda F: sum(spreading_cost(W, y, mu, f) for y, f in zip(Y.T, F.T, strict=True)), F)
    return Case(slopes, S=normalised(W), F=F, Y=Y)


least = objective.formula(
    en=r"That point is really the least. The cost is a sum over the classes, so take one column $f$ of $F$, and $y$ of "
    r"$Y$. No eigenvalue of $S$ exceeds 1, so $A = I - \alpha S$ is positive definite. Given that, the cost is least "
    "at the limit $f^*$.",
    zh=r"该点确实是最小值点。目标函数是各类之和，所以只看 $F$ 的一列 $f$ 和 $Y$ 的对应列 $y$。$S$ 的特征值都不超过 1，"
    r"所以 $A = I - \alpha S$ 正定。以此为条件，目标函数在极限 $f^*$ 处最小。",
    inherit=False,
    given=[r"A \in \mathbb{R}^{m \times m}", r"A \succ 0", r"f, y \in \mathbb{R}^m", RATE],
    where=[r"S = \frac{1}{\alpha} (I - A)", BALANCE, r"f^* = (1 - \alpha) A^{-1} y"],
    chain=[
        COST,
        step(
            r"= \frac{1}{\alpha} f^T A f - 2 \mu f^T y + \mu y^T y",
            en=r"Write $A$ for $I - \alpha S$, and use $1 + \mu = 1/\alpha$.",
            zh=r"记 $A$ 为 $I - \alpha S$，并利用 $1 + \mu = 1/\alpha$。",
        ),
        step("= " + LEAST + r" + \frac{1}{\alpha} (f - f^*)^T A (f - f^*)", en="Complete the square.", zh="配方。"),
        step(
            r"\ge " + LEAST, en="The last term is positive unless $f = f^*$.", zh="除非 $f = f^*$，最后一项总是正的。"
        ),
    ],
    numbers={"A": [[1, -0.5], [-0.5, 1]], "alpha": 0.5, "y": [1, 0], "f": [1, 1]},
)
objective.concludes(least)


@least.by_running(
    en="Take the cost at the limit of the iteration, at a numerical minimiser, and at random scores.",
    zh="分别在迭代的极限、数值优化的解和随机取值处计算代价。",
    alpha=[0.2, 0.7],
)
def against_other_scores(alpha: float, rng: np.random.Generator) -> Iterator[Case]:
    W, y, mu = random_graph(rng, 4), np.array([1.0, 0, 1, 0]), (1 - alpha) / alpha
    found = [spread(W, y, alpha), lowest_of_quadratic(lambda f: spreading_cost(W, y, mu, f), 4)]
    for number, f in enumerate([*found, *rng.normal(size=(3, 4))]):
        yield Case(spreading_cost(W, y, mu, f), A=np.eye(4) - alpha * normalised(W), y=y, f=f, tight=number < 2)


PRINTED = "(a - b)^2 + (a - 1)^2"
pair = objective.formula(
    en=r"Take two joined points with the scores $a$ and $b$. Only the first is labelled, and $\alpha = 1/2$. The cost "
    "is least at the limit $(2/3, 1/3)$.",
    zh=r"取相连的两个点，取值为 $a$ 和 $b$，只有第一个有标记，$\alpha = 1/2$。代价在极限 $(2/3, 1/3)$ 处最小。",
    inherit=False,
    chain=[
        PRINTED + " + b^2",
        step(
            r"= \frac{1}{3} + \left(a - b - \frac{1}{3}\right)^2 + \left(a - \frac{2}{3}\right)^2 + \left(b - "
            r"\frac{1}{3}\right)^2",
            en="Complete the squares.",
            zh="配方。",
        ),
        step(r"\ge \frac{1}{3}", en="All three vanish at $(2/3, 1/3)$.", zh="三个平方项在 $(2/3, 1/3)$ 处同时为 0。"),
    ],
    slips=[
        slip(
            PRINTED + r" \ge \frac{2}{9}",
            en="The unlabelled point's term $b^2$ is left out, and the limit, which then costs $2/9$, is still taken "
            "to be best. But $(1, 1)$ costs 0.",
            zh="漏掉未标记样本的一项 $b^2$，却仍以为极限（此时代价为 $2/9$）是最优的。其实 $(1, 1)$ 的代价为 0。",
            erratum=erratum(
                "official",
                at="13.21",
                printed=(
                    "The second sum of 13.21 stops at the $l$ labelled points.",
                    "式 13.21 的第二个和式只对 $l$ 个有标记样本求和。",
                ),
                correct=(
                    "It needs the unlabelled points too. From printing 24, a note supplies their term.",
                    "还应包括未标记样本。第 24 次印刷加注补上了缺少的一项。",
                ),
            ),
        )
    ],
    numbers={"a": 1, "b": 1},
)


@pair.by_running(
    en="Minimise the cost with and without that term, and take the full cost at both results.",
    zh="分别在含与不含该项时求最小值点，再计算两处的完整代价。",
    anchored=[1, 2],
)
def both_minimisers(anchored: int) -> Case:
    W, y = 1 - np.eye(2), np.array([1.0, 0])
    f = lowest_of_quadratic(lambda f: spreading_cost(W, y, 1, f, anchored), 2)
    return Case(spreading_cost(W, y, 1, f), a=f[0], b=f[1], tight=anchored == 2)
