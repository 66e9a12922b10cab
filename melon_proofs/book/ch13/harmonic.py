"""The energy of scores on a graph, and the scores that make it least."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch13.graphs import energy, least_energy, propagate, random_graph
from melon_proofs.claims import Case, Claim, Source, slip, step

EDGES = r"\sum_{i=1}^{m} \sum_{j=1}^{m} W_{ij} "
GRAPH = [r"W \in \mathbb{R}^{m \times m}", "W = W^T", r"f \in \mathbb{R}^m"]
PATH = [[0, 1, 0], [1, 0, 2], [0, 2, 0]]
BLOCKS = [
    r"g \in \mathbb{R}^l",
    r"h \in \mathbb{R}^u",
    r"A \in \mathbb{R}^{l \times l}",
    r"B \in \mathbb{R}^{u \times l}",
    r"C \in \mathbb{R}^{u \times u}",
]
IN_BLOCKS = "g^T A g - 2 h^T B g + h^T C h"
PATH_BLOCKS = {"A": [[1, 0], [0, 2]], "B": [[1, 2]], "C": [[3]], "g": [1, 0], "h": [1]}

laplacian = Claim(
    "ch13.energy-laplacian",
    en="The energy of a labelling is a Laplacian form",
    zh="标记的能量是拉普拉斯矩阵的二次型",
    question=(
        "Points are joined by symmetric weights $W_{ij}$, and each has a score $f_i$. The energy charges every edge "
        "for the gap across it. How is it written with matrices?",
        "样本之间以对称的权重 $W_{ij}$ 相连，每个样本有一个取值 $f_i$。能量对每条边两端取值的差异施加惩罚。"
        "怎样把它写成矩阵形式？",
    ),
    says=(
        "The diagonal matrix $D$ holds the row sums of $W$, and $D - W$ is the Laplacian.",
        "对角矩阵 $D$ 的对角元是 $W$ 各行的和，$D - W$ 就是拉普拉斯矩阵。",
    ),
    source=Source(section="13.4", equations="13.12-13.14"),
    given=GRAPH,
    where=[r"D = \operatorname{diag}(W \mathbf{1})"],
    chain=[
        r"\frac{1}{2} " + EDGES + "(f_i - f_j)^2",
        step(
            r"= \frac{1}{2} " + EDGES + "(f_i^2 + f_j^2) - " + EDGES + "f_i f_j",
            en="Multiply out the square.",
            zh="把平方展开。",
        ),
        step(
            "= " + EDGES + "f_i^2 - " + EDGES + "f_i f_j",
            en="As $W$ is symmetric, the two squares give equal sums.",
            zh="$W$ 对称，所以两个平方项的和相等。",
        ),
        step(
            "= f^T (D - W) f",
            en="The first sum weighs $f_i^2$ by the sum of row $i$.",
            zh="第一个和式中，$f_i^2$ 的系数是第 $i$ 行的和。",
        ),
    ],
    slips=[
        slip(
            r"\frac{1}{2} f^T (D - W) f",
            en="The half is kept. It is used up, because the double sum meets each edge twice.",
            zh="保留了 1/2。双重求和把每条边数了两次，1/2 已经抵消了。",
        ),
        slip(
            "f^T (D - W) f", given=[GRAPH[0], GRAPH[2]], en="The weights are not symmetric.", zh="忽略了权重必须对称。"
        ),
    ],
    numbers={"W": PATH, "f": [1, 0, 2]},
)


@laplacian.by_running(en="Go over the edges of a random graph.", zh="遍历随机图的各条边。", m=[2, 3, 5])
def over_the_edges(m: int, rng: np.random.Generator) -> Case:
    W, f = random_graph(rng, m), rng.normal(size=m)
    return Case(energy(W, f), W=W, f=f)


split = laplacian.formula(
    en="Split $f$ into the labelled scores $g$ and the unlabelled $h$, the book's $f_l$ and $f_u$. The Laplacian "
    "splits into $A = D_{ll} - W_{ll}$, $C = D_{uu} - W_{uu}$ and $-B = -W_{ul}$. The first line is $f^T$ times "
    "$(D - W) f$, in blocks.",
    zh="把 $f$ 分成有标记部分 $g$ 和未标记部分 $h$，即书中的 $f_l$ 和 $f_u$。"
    "拉普拉斯矩阵相应地分块为 $A = D_{ll} - W_{ll}$、$C = D_{uu} - W_{uu}$ 和 $-B = -W_{ul}$。"
    "第一行就是按分块写出的 $f^T$ 与 $(D - W) f$ 之积。",
    inherit=False,
    given=BLOCKS,
    chain=[
        r"(g; h)^T (A g - B^T h; C h - B g)",
        step("= g^T A g - g^T B^T h - h^T B g + h^T C h", en="Multiply block by block.", zh="按分块相乘。"),
        step(
            "= " + IN_BLOCKS, en="The middle terms are one number and its transpose.", zh="中间两项是同一个数及其转置。"
        ),
    ],
    numbers=PATH_BLOCKS,
)


def blocks(W: Any, labelled: int) -> dict[str, Any]:
    L = np.diag(W.sum(axis=1)) - W
    return {"A": L[:labelled, :labelled], "B": W[labelled:, :labelled], "C": L[labelled:, labelled:]}


@split.by_running(
    en="Go over the edges, with the first points labelled.",
    zh="以前几个点为有标记样本，遍历各条边。",
    labelled=[1, 2, 3],
)
def split_graph(labelled: int, rng: np.random.Generator) -> Case:
    W, f = random_graph(rng, 5), rng.normal(size=5)
    return Case(energy(W, f), g=f[:labelled], h=f[labelled:], **blocks(W, labelled))


LEAST = "g^T A g - g^T B^T C^{-1} B g"

harmonic = Claim(
    "ch13.harmonic-solution",
    en="The scores of least energy",
    zh="使能量最小的取值",
    question=(
        "The labelled scores $g$ are fixed. Which scores $h$ of the unlabelled points make the energy "
        "least? As before, "
        "$A = D_{ll} - W_{ll}$, $B = W_{ul}$ and $C = D_{uu} - W_{uu}$.",
        "有标记样本的取值 $g$ 固定不变。未标记样本的取值 $h$ 怎样取，能量才最小？沿用 $A = D_{ll} - W_{ll}$、"
        "$B = W_{ul}$、$C = D_{uu} - W_{uu}$。",
    ),
    says=(
        "$C$ is positive definite: $h^T C h$ is the energy when $g = 0$, and on a connected graph that is 0 only if "
        "every score is 0. So the energy is least at $h^*$.",
        "$C$ 是正定的：$h^T C h$ 是 $g = 0$ 时的能量，在连通图上，只有所有取值都为 0 时它才为 0。"
        "因此能量在 $h^*$ 处最小。",
    ),
    source=Source(section="13.4", equations="13.15-13.17"),
    given=[*BLOCKS, r"C \succ 0"],
    where=["h^* = C^{-1} B g"],
    chain=[
        IN_BLOCKS,
        step("= " + LEAST + " + (h - h^*)^T C (h - h^*)", en="Complete the square in $h$.", zh="对 $h$ 配方。"),
        step(
            r"\ge " + LEAST, en="The last term is positive unless $h = h^*$.", zh="除非 $h = h^*$，最后一项总是正的。"
        ),
    ],
    numbers=PATH_BLOCKS,
)


@harmonic.by_running(
    en="Take the energy at a numerical minimiser, and at random scores.",
    zh="分别在数值优化的解和随机取值处计算能量。",
    labelled=[1, 2, 3],
)
def against_other_scores(labelled: int, rng: np.random.Generator) -> Iterator[Case]:
    W, g = random_graph(rng, 5), rng.normal(size=labelled)
    found = least_energy(W, g)
    for h in (found, *rng.normal(size=(4, 5 - labelled))):
        yield Case(energy(W, np.r_[g, h]), g=g, h=h, tight=h is found, **blocks(W, labelled))


walk = harmonic.formula(
    en="Write $G$ for $D_{uu}$ and $V$ for $W_{uu}$. Dividing each row by its degree gives the blocks $P_{uu}$ and "
    "$P_{ul}$ of $P = D^{-1} W$. "
    "So each unlabelled score is the weighted mean of its neighbours.",
    zh="记 $G$ 为 $D_{uu}$，$V$ 为 $W_{uu}$。每行除以该点的度，就得到 $P = D^{-1} W$ 的分块 $P_{uu}$ 和 $P_{ul}$。"
    "可见每个未标记样本的取值都是其邻居的加权平均。",
    inherit=False,
    given=[r"G, V \in \mathbb{R}^{u \times u}", BLOCKS[0], BLOCKS[3]],
    chain=[
        "(G - V)^{-1} B g",
        step(r"= \left(G (I - G^{-1} V)\right)^{-1} B g", en="Take out $G$ on the left.", zh="从左边提出 $G$。"),
        step(
            "= (I - G^{-1} V)^{-1} G^{-1} B g",
            en="The inverse of a product reverses the order.",
            zh="乘积求逆要颠倒次序。",
        ),
    ],
    slips=[
        slip(
            "G^{-1} (I - G^{-1} V)^{-1} B g",
            en="The order of the factors is kept when the product is inverted.",
            zh="对乘积求逆时没有颠倒因子的次序。",
        )
    ],
    numbers={"G": [[3]], "V": [[0]], "B": [[1, 2]], "g": [1, 0]},
)


@walk.by_running(
    en="Minimise the energy numerically. Also average over neighbours until nothing changes.",
    zh="用数值方法使能量最小；另外反复对邻居求平均，直到不再变化。",
    labelled=[2, 3],
)
def minimised_and_propagated(labelled: int, rng: np.random.Generator) -> Iterator[Case]:
    W, g = random_graph(rng, 5), rng.normal(size=labelled)
    for h in (least_energy(W, g), propagate(W, g)):
        yield Case(h, G=np.diag(W.sum(axis=1)[labelled:]), V=W[labelled:, labelled:], B=W[labelled:, :labelled], g=g)
