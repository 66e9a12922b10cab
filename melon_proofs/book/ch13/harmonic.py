"""The energy of scores on a graph, and the scores that make it least."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch13.graphs import energy, least_energy, propagate, random_graph
from melon_proofs.claims import Case, Claim, Source, definition, slip, step

EDGES = r"\sum_{i=1}^{m} \sum_{j=1}^{m} W_{ij} "
GRAPH = [r"W \in \mathbb{R}^{m \times m}", "W = W^T", r"f \in \mathbb{R}^m"]
DEGREE = r"d_i = \sum_{k=1}^{m} W_{ik}"
PATH = [[0, 1, 0], [1, 0, 2], [0, 2, 0]]
BLOCKS = [
    r"f_\mathrm{l} \in \mathbb{R}^l",
    r"f_\mathrm{u} \in \mathbb{R}^u",
    r"D_\mathrm{ll}, W_\mathrm{ll} \in \mathbb{R}^{l \times l}",
    r"W_\mathrm{ul} \in \mathbb{R}^{u \times l}",
    r"D_\mathrm{uu}, W_\mathrm{uu} \in \mathbb{R}^{u \times u}",
]
KNOWN, FREE = r"(D_\mathrm{ll} - W_\mathrm{ll})", r"(D_\mathrm{uu} - W_\mathrm{uu})"
IN_BLOCKS = (
    rf"f_\mathrm{{l}}^T {KNOWN} f_\mathrm{{l}} - 2 f_\mathrm{{u}}^T W_\mathrm{{ul}} f_\mathrm{{l}} "
    rf"+ f_\mathrm{{u}}^T {FREE} f_\mathrm{{u}}"
)
SOLUTION = FREE + r"^{-1} W_\mathrm{ul} f_\mathrm{l}"
W_IN_BLOCKS = r"\begin{bmatrix} W_\mathrm{ll} & W_\mathrm{lu} \\ W_\mathrm{ul} & W_\mathrm{uu} \end{bmatrix}"
PATH_KNOWN = {"D_ll": [[1, 0], [0, 2]], "W_ll": [[0, 0], [0, 0]]}
PATH_FREE = {"W_ul": [[1, 2]], "D_uu": [[3]], "W_uu": [[0]], "f_l": [3, 0]}
GRAPH_BASED = ("graph-based semi-supervised learning", "图半监督学习")

laplacian = Claim(
    "ch13.energy-laplacian",
    en="The energy of a labelling is a Laplacian form",
    zh="标记的能量是拉普拉斯矩阵的二次型",
    question=(
        "Points that are alike should get scores $f_i = f(x_i)$ that are alike. The energy $E(f)$ charges every edge "
        "for the gap across it. How is it written with matrices?",
        "相似的样本应当有相近的取值 $f_i = f(x_i)$。能量函数 $E(f)$ 对每条边两端取值的差异施加惩罚。"
        "怎样把它写成矩阵形式？",
    ),
    says=(
        "The first line is $E(f)$. The diagonal matrix $D$ holds the row sums $d_i$, and $D - W$ is the Laplacian.",
        "第一行就是 $E(f)$。对角矩阵 $D$ 的对角元是 $W$ 各行的和 $d_i$，$D - W$ 就是拉普拉斯矩阵。",
    ),
    source=Source(section="13.4"),
    keywords=[GRAPH_BASED, ("Laplacian matrix", "拉普拉斯矩阵"), ("energy function", "能量函数")],
    opening=[
        definition(
            r"W_{ij} = \begin{cases} \exp\left(\frac{-\|x_i - x_j\|_2^2}{2 \sigma^2}\right), & i \ne j \\ 0, & i = j "
            r"\end{cases} \tag{13.11}",
            en="The nearer two points are, the heavier is the edge between them. Below, only its symmetry is used.",
            zh="两个样本越近，它们之间的边权越大。下面只用到它的对称性。",
        )
    ],
    given=GRAPH,
    where=[DEGREE, r"D = \operatorname{diag}(W \mathbf{1})"],
    chain=[
        r"\frac{1}{2} " + EDGES + "(f_i - f_j)^2",
        step(
            rf"= \frac{{1}}{{2}} {EDGES} f_i^2 + \frac{{1}}{{2}} {EDGES} f_j^2 - {EDGES} f_i f_j",
            en="Multiply out the square.",
            zh="把平方展开。",
        ),
        step(
            f"= {EDGES} f_i^2 - {EDGES} f_i f_j",
            en="Exchange the names $i$ and $j$ in the second sum. As $W_{ji} = W_{ij}$, it equals the first.",
            zh="把第二个和式中的 $i$、$j$ 互换。由于 $W_{ji} = W_{ij}$，它与第一个和式相等。",
        ),
        step(
            rf"= \sum_{{i=1}}^{{m}} d_i f_i^2 - {EDGES} f_i f_j",
            en="$f_i^2$ does not depend on $j$, and row $i$ adds up to $d_i$.",
            zh="$f_i^2$ 与 $j$ 无关，而第 $i$ 行的和是 $d_i$。",
        ),
        step(
            "= f^T D f - f^T W f",
            en="A form $f^T A f$ is the sum of all $A_{ij} f_i f_j$. For a diagonal matrix only $i = j$ is left.",
            zh="二次型 $f^T A f$ 就是所有 $A_{ij} f_i f_j$ 之和；对于对角矩阵，只剩下 $i = j$ 的项。",
        ),
        step(r"= f^T (D - W) f \tag{13.12}", en="Take out $f^T$ and $f$.", zh="提出 $f^T$ 和 $f$。"),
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
laplacian.concludes(laplacian)


@laplacian.by_running(en="Go over the edges of a random graph.", zh="遍历随机图的各条边。", m=[2, 3, 5])
def over_the_edges(m: int, rng: np.random.Generator) -> Case:
    W, f = random_graph(rng, m), rng.normal(size=m)
    return Case(energy(W, f), W=W, f=f)


split = laplacian.formula(
    en="Put the $l$ labelled points first and the $u$ unlabelled ones after, and cut $f$, $D$ and $W$ there.",
    zh="把 $l$ 个有标记样本排在前面，$u$ 个未标记样本排在后面，并据此把 $f$、$D$、$W$ 分块。",
    inherit=False,
    given=BLOCKS,
    where=[r"W_\mathrm{lu} = W_\mathrm{ul}^T"],
    chain=[
        r"\begin{bmatrix} f_\mathrm{l}^T & f_\mathrm{u}^T \end{bmatrix} \left(\begin{bmatrix} D_\mathrm{ll} & 0 \\ 0 & "
        r"D_\mathrm{uu} \end{bmatrix} - "
        + W_IN_BLOCKS
        + r"\right) \begin{bmatrix} f_\mathrm{l} \\ f_\mathrm{u} \end{bmatrix} \tag{13.13}",
        step(
            rf"= \left(f_\mathrm{{l}}^T {KNOWN} - f_\mathrm{{u}}^T W_\mathrm{{ul}}\right) f_\mathrm{{l}} + "
            rf"\left(f_\mathrm{{u}}^T {FREE} - f_\mathrm{{l}}^T W_\mathrm{{lu}}\right) f_\mathrm{{u}}",
            en=r"Multiply the row into each column of blocks, and then into $f_\mathrm{l}$ and $f_\mathrm{u}$.",
            zh=r"先用行向量去乘分块矩阵的每一列，再分别乘以 $f_\mathrm{l}$ 和 $f_\mathrm{u}$。",
        ),
        step(
            "= " + IN_BLOCKS + r" \tag{13.14}",
            en=r"$f_\mathrm{l}^T W_\mathrm{lu} f_\mathrm{u}$ is one number, so it equals its transpose "
            r"$f_\mathrm{u}^T W_\mathrm{ul} f_\mathrm{l}$.",
            zh=r"$f_\mathrm{l}^T W_\mathrm{lu} f_\mathrm{u}$ 是一个数，"
            r"所以等于它的转置 $f_\mathrm{u}^T W_\mathrm{ul} f_\mathrm{l}$。",
        ),
    ],
    numbers={**PATH_KNOWN, **PATH_FREE, "f_u": [2]},
)


def blocks(W: Any, labelled: int) -> dict[str, Any]:
    D, known, free = np.diag(W.sum(axis=1)), slice(labelled), slice(labelled, None)
    on_diagonal = {"D_ll": D[known, known], "W_ll": W[known, known], "D_uu": D[free, free], "W_uu": W[free, free]}
    return {**on_diagonal, "W_ul": W[free, known]}


@split.by_running(
    en="Go over the edges, with the first points labelled.",
    zh="以前几个点为有标记样本，遍历各条边。",
    labelled=[1, 2, 3],
)
def split_graph(labelled: int, rng: np.random.Generator) -> Case:
    W, f = random_graph(rng, 5), rng.normal(size=5)
    return Case(energy(W, f), f_l=f[:labelled], f_u=f[labelled:], **blocks(W, labelled))


harmonic = Claim(
    "ch13.harmonic-solution",
    en="The scores of least energy",
    zh="使能量最小的取值",
    question=(
        r"The scores $f_\mathrm{l}$ of the labelled points are their labels. Which scores $f_\mathrm{u}$ of the others "
        "make the energy "
        "13.14 least?",
        r"有标记样本的取值 $f_\mathrm{l}$ 就是它们的标记。未标记样本的取值 $f_\mathrm{u}$ 怎样取，"
        "式 13.14 的能量才最小？",
    ),
    says=(r"Take the slope along $f_\mathrm{u}$.", r"先求能量对 $f_\mathrm{u}$ 的梯度。"),
    source=Source(section="13.4"),
    keywords=[GRAPH_BASED, ("label propagation", "标记传播"), ("harmonic function", "调和函数")],
    given=[*BLOCKS, r"D_\mathrm{uu} = D_\mathrm{uu}^T", r"W_\mathrm{uu} = W_\mathrm{uu}^T"],
    chain=[
        r"\nabla_{f_\mathrm{u}} \left(" + IN_BLOCKS + r"\right)",
        step(
            rf"= -2 W_\mathrm{{ul}} f_\mathrm{{l}} + 2 {FREE} f_\mathrm{{u}}",
            en="The first term is constant. The slope of $f^T b$ is $b$, and that of $f^T A f$ is $2 A f$ for a "
            "symmetric $A$.",
            zh="第一项是常数；$f^T b$ 的梯度是 $b$；$A$ 对称时，$f^T A f$ 的梯度是 $2 A f$。",
        ),
    ],
)
solved = harmonic.formula(
    en=r"Set the slope to 0. That is the book's condition $\Delta f = 0$ on the unlabelled points.",
    zh=r"令梯度为 0，这就是书中所说的在未标记样本上 $\Delta f = 0$。",
    inherit=False,
    given=[*BLOCKS[:2], *BLOCKS[3:], FREE + r" f_\mathrm{u} = W_\mathrm{ul} f_\mathrm{l}"],
    chain=[
        r"f_\mathrm{u}",
        step(rf"= {FREE}^{{-1}} {FREE} f_\mathrm{{u}}", en="A matrix cancels its inverse.", zh="矩阵与它的逆相消。"),
        step("= " + SOLUTION + r" \tag{13.15}", en="Use the condition.", zh="代入条件。"),
    ],
    slips=[
        slip(
            r"D_\mathrm{uu}^{-1} W_\mathrm{ul} f_\mathrm{l}",
            en="Only the labelled neighbours are heard. The unlabelled ones pass labels on too.",
            zh="只考虑了有标记的邻居，其实未标记的邻居也会传递标记。",
        )
    ],
    numbers={**PATH_FREE, "f_u": [1]},
)
harmonic.concludes(solved)
LEAST = r"-f_\mathrm{l}^T W_\mathrm{ul}^T C^{-1} W_\mathrm{ul} f_\mathrm{l}"
least = harmonic.formula(
    en=r"Why the inverse exists, and why that point is the least. $C = D_\mathrm{uu} - W_\mathrm{uu}$ is positive "
    "definite: "
    r"$f_\mathrm{u}^T C f_\mathrm{u}$ is the energy when $f_\mathrm{l} = 0$, and on a connected graph that is 0 only "
    "if every score is 0. Take the "
    r"part of the energy that depends on $f_\mathrm{u}$.",
    zh=r"为什么逆矩阵存在，且该点是最小值点。$C = D_\mathrm{uu} - W_\mathrm{uu}$ 是正定的："
    r"$f_\mathrm{u}^T C f_\mathrm{u}$ 是 $f_\mathrm{l} = 0$ 时的能量，"
    r"在连通图上，只有所有取值都为 0 时它才为 0。下面只看能量中与 $f_\mathrm{u}$ 有关的部分。",
    inherit=False,
    given=[*BLOCKS[:2], BLOCKS[3], r"C \in \mathbb{R}^{u \times u}", r"C \succ 0"],
    where=[r"g = C^{-1} W_\mathrm{ul} f_\mathrm{l}"],
    chain=[
        r"f_\mathrm{u}^T C f_\mathrm{u} - 2 f_\mathrm{u}^T W_\mathrm{ul} f_\mathrm{l}",
        step("= " + LEAST + r" + (f_\mathrm{u} - g)^T C (f_\mathrm{u} - g)", en="Complete the square.", zh="配方。"),
        step(
            r"\ge " + LEAST,
            en=r"The last term is positive unless $f_\mathrm{u} = g$.",
            zh=r"除非 $f_\mathrm{u} = g$，最后一项总是正的。",
        ),
    ],
    numbers={"C": [[3]], "W_ul": [[1, 2]], "f_l": [3, 0], "f_u": [2]},
)


@solved.by_running(en="Minimise the energy numerically.", zh="用数值方法使能量最小。", labelled=[2, 3])
def minimised(labelled: int, rng: np.random.Generator) -> Case:
    W, f_l = random_graph(rng, 5), rng.normal(size=labelled)
    f_u = least_energy(W, f_l)
    return Case(f_u, f_l=f_l, f_u=f_u, **blocks(W, labelled))


@least.by_running(
    en="Take the energy at a numerical minimiser, and at random scores.",
    zh="分别在数值优化的解和随机取值处计算能量。",
    labelled=[1, 2, 3],
)
def against_other_scores(labelled: int, rng: np.random.Generator) -> Iterator[Case]:
    W, f_l = random_graph(rng, 5), rng.normal(size=labelled)
    found, parts = least_energy(W, f_l), blocks(W, labelled)
    for f_u in (found, *rng.normal(size=(4, 5 - labelled))):
        part = energy(W, np.r_[f_l, f_u]) - energy(W, np.r_[f_l, 0 * f_u])
        yield Case(part, tight=f_u is found, f_l=f_l, f_u=f_u, C=parts["D_uu"] - parts["W_uu"], W_ul=parts["W_ul"])


walk = Claim(
    "ch13.label-propagation",
    en="The scores of least energy, by a random walk",
    zh="用随机游走表示能量最小的取值",
    question=(
        "Divide each row of $W$ by its sum. The result $P = D^{-1} W$ holds the chances with which a walk moves along "
        "the edges. What does the solution 13.15 look like in terms of $P$?",
        "把 $W$ 的每一行除以该行的和，得到的 $P = D^{-1} W$ 就是沿各条边随机游走的转移概率。"
        "怎样用 $P$ 表示式 13.15 的解？",
    ),
    says=(
        "First the blocks of $P$. The inverse of a diagonal matrix has the reciprocals on its diagonal.",
        "先求 $P$ 的分块。对角矩阵的逆，就是把每个对角元换成它的倒数。",
    ),
    source=Source(section="13.4"),
    keywords=[GRAPH_BASED, ("label propagation", "标记传播"), ("random walk", "随机游走")],
    given=BLOCKS[2:],
    where=[r"W_\mathrm{lu} = W_\mathrm{ul}^T"],
    chain=[
        r"\begin{bmatrix} D_\mathrm{ll}^{-1} & 0 \\ 0 & D_\mathrm{uu}^{-1} \end{bmatrix} " + W_IN_BLOCKS,
        step(
            r"= \begin{bmatrix} D_\mathrm{ll}^{-1} W_\mathrm{ll} & D_\mathrm{ll}^{-1} W_\mathrm{lu} "
            r"\\ D_\mathrm{uu}^{-1} W_\mathrm{ul} & D_\mathrm{uu}^{-1} W_\mathrm{uu} "
            r"\end{bmatrix} \tag{13.16}",
            en=r"Multiply block by block. The lower row is $P_\mathrm{ul}$ and $P_\mathrm{uu}$.",
            zh=r"按分块相乘。下面一行就是 $P_\mathrm{ul}$ 和 $P_\mathrm{uu}$。",
        ),
    ],
)
averaged = walk.formula(
    en=r"The result says that $f_\mathrm{u} = P_\mathrm{uu} f_\mathrm{u} + P_\mathrm{ul} f_\mathrm{l}$: each "
    "unlabelled score is the weighted mean of its "
    "neighbours.",
    zh=r"所得结果等价于 $f_\mathrm{u} = P_\mathrm{uu} f_\mathrm{u} + P_\mathrm{ul} f_\mathrm{l}$："
    "每个未标记样本的取值都是其邻居的加权平均。",
    inherit=False,
    given=[BLOCKS[0], *BLOCKS[3:]],
    where=[r"P_\mathrm{uu} = D_\mathrm{uu}^{-1} W_\mathrm{uu}", r"P_\mathrm{ul} = D_\mathrm{uu}^{-1} W_\mathrm{ul}"],
    chain=[
        SOLUTION,
        step(
            r"= \left(D_\mathrm{uu} (I - D_\mathrm{uu}^{-1} W_\mathrm{uu})\right)^{-1} W_\mathrm{ul} f_\mathrm{l}",
            en=r"Take out $D_\mathrm{uu}$ on the left.",
            zh=r"从左边提出 $D_\mathrm{uu}$。",
        ),
        step(
            r"= (I - D_\mathrm{uu}^{-1} W_\mathrm{uu})^{-1} D_\mathrm{uu}^{-1} W_\mathrm{ul} f_\mathrm{l}",
            en="The inverse of a product reverses the order.",
            zh="乘积求逆要颠倒次序。",
        ),
        step(
            r"= (I - P_\mathrm{uu})^{-1} P_\mathrm{ul} f_\mathrm{l} \tag{13.17}",
            en="Name the two blocks.",
            zh="代入 $P$ 的两个分块。",
        ),
    ],
    slips=[
        slip(
            r"D_\mathrm{uu}^{-1} (I - P_\mathrm{uu})^{-1} W_\mathrm{ul} f_\mathrm{l}",
            en="The order of the factors is kept when the product is inverted.",
            zh="对乘积求逆时没有颠倒因子的次序。",
        )
    ],
    numbers=PATH_FREE,
)
walk.concludes(averaged)


@averaged.by_running(
    en="Average over neighbours until nothing changes.", zh="反复对邻居求平均，直到不再变化。", labelled=[2, 3]
)
def propagated(labelled: int, rng: np.random.Generator) -> Case:
    W, f_l = random_graph(rng, 5), rng.normal(size=labelled)
    return Case(propagate(W, f_l), f_l=f_l, **blocks(W, labelled))
