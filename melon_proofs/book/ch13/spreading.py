"""Label spreading: where the iteration goes, and what it minimises."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from melon_proofs.book.ch13.graphs import energy, normalised, random_graph, spread, spreading, spreading_cost
from melon_proofs.book.ch13.harmonic import EDGES, GRAPH, PATH
from melon_proofs.book.procedures.quadratics import lowest_of_quadratic
from melon_proofs.claims import Canvas, Case, Claim, Source, erratum, slip, step

RATE = r"0 < \alpha < 1"
SQUARE = r"S \in \mathbb{R}^{m \times m}"
LIMIT = r"(1 - \alpha)(I - \alpha S)^{-1} Y"
TWO_NODES = {"S": [[0, 1], [1, 0]], "alpha": 0.5}

limit = Claim(
    "ch13.spreading-limit",
    en="Where label spreading converges",
    zh="标记传播收敛到哪里",
    question=(
        r"Label spreading repeats $F \leftarrow \alpha S F + (1 - \alpha) Y$. Here $S = D^{-1/2} W D^{-1/2}$, and $Y$ "
        "has one-hot rows for "
        "the labelled points and zeros for the rest. Does it settle, and where?",
        r"标记传播反复执行 $F \leftarrow \alpha S F + (1 - \alpha) Y$，其中 $S = D^{-1/2} W D^{-1/2}$，"
        "$Y$ 中有标记样本的行是独热向量，其余行为 0。它会收敛吗？收敛到哪里？",
    ),
    says=("One matrix $F^*$ is left as it is by a round.", "有一个矩阵 $F^*$ 经过一轮迭代保持不变。"),
    source=Source(section="13.4", equations="13.19, 13.20"),
    given=[SQUARE, r"Y \in \mathbb{R}^{m \times c}", RATE],
    where=["F^* = " + LIMIT],
    chain=[
        r"\alpha S F^* + (1 - \alpha) Y",
        step(
            r"= \alpha S F^* + (I - \alpha S) F^*",
            en=r"Multiply the definition of $F^*$ by $I - \alpha S$.",
            zh=r"用 $I - \alpha S$ 左乘 $F^*$ 的定义式。",
        ),
        step("= " + LIMIT, en="The terms in $S$ cancel, and $F^*$ is left.", zh="含 $S$ 的项相互抵消，只剩 $F^*$。"),
    ],
    slips=[
        slip(
            r"(I - \alpha S)^{-1} Y",
            en=r"The factor $1 - \alpha$ is dropped. The predicted classes stay, but the scores do not.",
            zh=r"漏掉了因子 $1 - \alpha$。预测的类别不变，数值却不对。",
        )
    ],
    numbers={**TWO_NODES, "Y": [[1], [0]]},
)


@limit.by_running(en="Iterate 300 times on a random graph.", zh="在随机图上迭代 300 轮。", alpha=[0.2, 0.6, 0.9])
def iterated(alpha: float, rng: np.random.Generator) -> Case:
    W, Y = random_graph(rng, 5), np.eye(5, 2)
    return Case(spread(W, Y, alpha), S=normalised(W), Y=Y)


gap = limit.formula(
    en=r"A round multiplies the gap to $F^*$ by $\alpha S$.",
    zh=r"每迭代一轮，与 $F^*$ 的差就乘上 $\alpha S$。",
    given=[r"F \in \mathbb{R}^{m \times c}"],
    chain=[
        r"\alpha S F + (1 - \alpha) Y - F^*",
        step(r"= \alpha S (F - F^*)", en="Subtract the equation that $F^*$ satisfies.", zh="减去 $F^*$ 所满足的等式。"),
    ],
    numbers={**TWO_NODES, "Y": [[1], [0]], "F": [[1], [0]]},
)


@gap.by_running(en="Compare the early rounds with the last.", zh="把前几轮与最后一轮比较。", alpha=[0.3, 0.8])
def early_rounds(alpha: float, rng: np.random.Generator) -> Iterator[Case]:
    W, Y = random_graph(rng, 4), np.eye(4, 2)
    rounds = list(spreading(W, Y, alpha))
    return (Case(after - rounds[-1], F=before, S=normalised(W), Y=Y) for before, after in pairwise(rounds[:3]))


SIGNED = r"s " + EDGES + "f_i f_j"
bounded = limit.formula(
    en=r"The eigenvalues of $S$ lie in $[-1, 1]$. For $v = D^{1/2} f$, the first line is $\pm v^T S v$ and the "
    "last is $v^T v$.",
    zh=r"$S$ 的特征值都在 $[-1, 1]$ 内。取 $v = D^{1/2} f$，下式第一行是 $\pm v^T S v$，最后一行是 $v^T v$。",
    inherit=False,
    given=[*GRAPH, r"W_{ij} \ge 0", r"s \in \{-1, 1\}"],
    chain=[
        SIGNED,
        step(
            "= " + EDGES + r"f_i^2 - \frac{1}{2} " + EDGES + "(f_i - s f_j)^2",
            en="Multiply out the square, and use the symmetry of $W$.",
            zh="把平方展开，并利用 $W$ 的对称性。",
        ),
        step(r"\le " + EDGES + "f_i^2", en="No weight is negative.", zh="权重都非负。"),
    ],
    numbers={"W": PATH, "f": [1, 0, 2], "s": 1},
)


@bounded.by_running(
    en="Find the eigenvalues for random graphs. The largest meets the bound.",
    zh="求随机图的各特征值，最大的一个恰好取到上界。",
    m=[3, 4],
    s=[-1, 1],
)
def eigenvalues(m: int, s: int, rng: np.random.Generator) -> Iterator[Case]:
    W = random_graph(rng, m)
    values, vectors = np.linalg.eigh(normalised(W))
    for rank, (value, v) in enumerate(zip(values, vectors.T, strict=True), 1):
        yield Case(s * value, W=W, f=v / np.sqrt(W.sum(axis=1)), tight=rank == m and s == 1)


fades = limit.formula(
    en=r"$S$ is symmetric, so by the spectral theorem, which we take as known, the gap splits along its "
    r"eigenvectors. After $t$ rounds each part is at most $\alpha^t$ times what it was, and so it dies out.",
    zh=r"$S$ 对称，由谱定理（视为已知），差可以沿它的特征向量分解。"
    r"$t$ 轮之后，每个分量至多是原来的 $\alpha^t$ 倍，因而趋于 0。",
    inherit=False,
    given=[RATE],
    chain=[r"\lim_{t \to \infty} \alpha^t", step("= 0", en="The base is under 1.", zh="底数小于 1。")],
)


@fades.by_running(
    en="Measure how far round 300 is from round 200.", zh="测量第 300 轮与第 200 轮相差多少。", alpha=[0.3, 0.9]
)
def late_rounds(alpha: float, rng: np.random.Generator) -> Case:
    rounds = list(spreading(random_graph(rng, 4), np.eye(4, 2), alpha))
    return Case(abs(rounds[299] - rounds[199]).max())


@limit.figure(
    en=r"One label spreads along a path of seven points, with $\alpha = 0.9$.",
    zh=r"一个标记沿七个点连成的链传播，$\alpha = 0.9$。",
)
def along_a_path(canvas: Canvas) -> None:
    rounds = list(spreading(np.eye(7, k=1) + np.eye(7, k=-1), np.eye(7, 1), 0.9))
    for number in (1, 4, 12, 300):
        canvas.axes.plot(range(1, 8), rounds[number - 1], "o-", label=canvas.say(f"round {number}", f"第 {number} 轮"))
    canvas.axes.set(xlabel=canvas.say("point", "样本"), ylabel="F")
    canvas.axes.legend()


COST = r"f^T f - f^T S f + \mu \|f - y\|^2"
LEAST = r"\mu y^T (y - f^*)"

objective = Claim(
    "ch13.spreading-objective",
    en="What label spreading minimises",
    zh="标记传播使什么最小",
    question=(
        r"The limit of label spreading also minimises a cost: roughness along the edges, plus $\mu$ times the "
        "distance to $Y$. "
        "Over which points must that distance be taken?",
        r"标记传播的极限同时是某个代价的最小值点：沿各条边的不平滑程度，加上到 $Y$ 的距离的 $\mu$ 倍。"
        "这个距离应当对哪些样本求和？",
    ),
    says=(
        "Over all of them. The cost is a sum over the classes, so take one column $f$ of $F$, and $y$ of $Y$. First "
        "the roughness. "
        r"With $g_i = f_i / \sqrt{d_i}$ it is the energy of $g$, and the last line is $f^T f - f^T S f$.",
        "应对全部样本求和。代价是各类之和，所以只看 $F$ 的一列 $f$ 和 $Y$ 的对应列 $y$。先看不平滑程度："
        r"令 $g_i = f_i / \sqrt{d_i}$，它就是 $g$ 的能量，而最后一行就是 $f^T f - f^T S f$。",
    ),
    source=Source(section="13.4", equations="13.21"),
    given=[*GRAPH[:2], r"W_{ij} \ge 0", "d_i > 0"],
    where=[r"d_i = \sum_{k=1}^{m} W_{ik}", r"f_i = \sqrt{d_i} g_i"],
    chain=[
        r"\frac{1}{2} " + EDGES + "(g_i - g_j)^2",
        step(
            r"= \sum_{i=1}^{m} d_i g_i^2 - " + EDGES + "g_i g_j",
            en="Multiply out. By symmetry the two squares give equal sums, and row $i$ adds up to $d_i$.",
            zh="展开。由对称性，两个平方项的和相等，而第 $i$ 行的和是 $d_i$。",
        ),
        step(
            r"= \sum_{i=1}^{m} f_i^2 - " + EDGES + r"\frac{f_i f_j}{\sqrt{d_i} \sqrt{d_j}}",
            en="Go back from $g$ to $f$.",
            zh="把 $g$ 换回 $f$。",
        ),
    ],
    numbers={"W": [[0, 1], [1, 0]], "g": [1, 3]},
)


@objective.by_running(en="Go over the edges of a random graph.", zh="遍历随机图的各条边。", m=[2, 3, 5])
def roughness(m: int, rng: np.random.Generator) -> Case:
    W, g = random_graph(rng, m), rng.normal(size=m)
    return Case(energy(W, g), W=W, g=g)


least = objective.formula(
    en=r"Now the whole cost. No eigenvalue of $S$ exceeds 1, so $A = I - \alpha S$ is positive definite. Given "
    "that, the cost is least at the limit $f^*$.",
    zh=r"再看整个代价。$S$ 的特征值都不超过 1，所以 $A = I - \alpha S$ 正定。以此为条件，代价在极限 $f^*$ 处最小。",
    inherit=False,
    given=[r"A \in \mathbb{R}^{m \times m}", r"A \succ 0", r"f, y \in \mathbb{R}^m", RATE],
    where=[r"S = \frac{1}{\alpha} (I - A)", r"\mu = \frac{1 - \alpha}{\alpha}", r"f^* = (1 - \alpha) A^{-1} y"],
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
