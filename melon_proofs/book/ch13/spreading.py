"""Label spreading: where the iteration goes."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch13.graphs import normalised, random_graph, spread, spreading
from melon_proofs.book.ch13.harmonic import EDGES, GRAPH, GRAPH_BASED, PATH
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, slip, step

RATE, ROUNDS = r"0 < \alpha < 1", r"t \in \mathbb{N}^+"
SQUARE, LABELS = r"S \in \mathbb{R}^{m \times m}", r"Y \in \mathbb{R}^{m \times c}"
LIMIT = r"(1 - \alpha)(I - \alpha S)^{-1} Y"
TWO_NODES = {"S": [[0, 1], [1, 0]], "alpha": 0.5, "Y": [[1], [0]]}

limit = Claim(
    "ch13.spreading-limit",
    en="Where label spreading converges",
    zh="标记传播收敛到哪里",
    question=(
        "With several classes, each point keeps a row of scores, and passes them to its neighbours again and again. Do "
        "the scores settle, and where?",
        "多分类时，每个样本有一行得分，并反复把得分传给邻居。这些得分会收敛吗？收敛到哪里？",
    ),
    says=(
        r"Unroll the rounds. The first gives $\alpha S Y + (1 - \alpha) Y$, which is the $F(n)$ below at $n = 1$. If "
        "that form holds after $t$ rounds, it holds after one more.",
        r"把迭代展开。第一轮得到 $\alpha S Y + (1 - \alpha) Y$，正是下面的 $F(n)$ 在 $n = 1$ 时的值。"
        "若 $t$ 轮之后具有这种形式，再迭代一轮仍然如此。",
    ),
    source=Source(section="13.4"),
    keywords=[GRAPH_BASED, ("label spreading", "迭代式标记传播"), ("label propagation", "标记传播")],
    opening=[
        definition(
            r"F(0)_{ij} = Y_{ij} = \begin{cases} 1, & 1 \le i \le l \wedge y_i = j \\ 0, & \text{otherwise} "
            r"\end{cases} \tag{13.18}",
            en="At the start, a labelled point has a 1 in the column of its class. All else is 0.",
            zh="初始时，有标记样本在其类别所在的列取 1，其余元素都为 0。",
        ),
        definition(
            r"F(t + 1) = \alpha S F(t) + (1 - \alpha) Y \tag{13.19}",
            en=r"A round mixes the neighbours' scores with the labels. Here $S = D^{-1/2} W D^{-1/2}$.",
            zh=r"每一轮把邻居的得分与初始标记加权混合，其中 $S = D^{-1/2} W D^{-1/2}$。",
        ),
    ],
    given=[SQUARE, LABELS, RATE, ROUNDS],
    where=[r"F(n) = (\alpha S)^n Y + (1 - \alpha) \sum_{i=0}^{n-1} (\alpha S)^i Y"],
    chain=[
        r"\alpha S F(t) + (1 - \alpha) Y",
        step(
            r"= (\alpha S)^{t+1} Y + (1 - \alpha) \sum_{i=0}^{t} (\alpha S)^i Y",
            en="Every power rises by one, and the last term joins the sum as $i = 0$. This is $F(t + 1)$.",
            zh="每个幂的次数都加 1，最后一项作为 $i = 0$ 的项并入和式。这正是 $F(t + 1)$。",
        ),
    ],
    numbers={**TWO_NODES, "t": 1},
)


@limit.by_running(en="Run the first rounds on a random graph.", zh="在随机图上运行最初几轮。", alpha=[0.3, 0.8])
def early_rounds(alpha: float, rng: np.random.Generator) -> Iterator[Case]:
    W, Y = random_graph(rng, 4), np.eye(4, 2)
    return (Case(F, S=normalised(W), Y=Y, t=t) for t, F in enumerate(spreading(W, Y, alpha, rounds=4)) if t)


limit.formula(
    en="The sum is a geometric series of matrices.",
    zh="其中的和式是矩阵的等比数列。",
    chain=[
        r"(\alpha S)^t Y + (1 - \alpha) \sum_{i=0}^{t-1} (\alpha S)^i Y",
        step(
            r"= (\alpha S)^t Y + (1 - \alpha) (I - \alpha S)^{-1} \left(I - (\alpha S)^t\right) Y",
            en=r"Multiplied by $I - \alpha S$, the sum loses all its powers but $I$ and $-(\alpha S)^t$.",
            zh=r"用 $I - \alpha S$ 去乘这个和式，中间各项相消，只剩 $I$ 和 $-(\alpha S)^t$。",
        ),
    ],
    numbers={**TWO_NODES, "t": 2},
)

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


limit.formula(
    en=r"$S$ is symmetric, so by the spectral theorem, which we take as known, it is enough to follow each "
    r"eigenvector. There $S$ acts as its eigenvalue $\lambda$, and a column of $Y$ has some part $y$.",
    zh=r"$S$ 对称，由谱定理（视为已知），只需考察每个特征向量的方向。在该方向上，$S$ 的作用就是乘以特征值 $\lambda$，"
    "$Y$ 的一列的分量记为 $y$。",
    inherit=False,
    given=[RATE, r"-1 \le \lambda \le 1"],
    chain=[
        r"\lim_{t \to \infty} \left((\alpha \lambda)^t y + (1 - \alpha) \frac{1 - (\alpha \lambda)^t}"
        r"{1 - \alpha \lambda} y\right)",
        step(
            r"= \frac{1 - \alpha}{1 - \alpha \lambda} y",
            en=r"$|\alpha \lambda| < 1$, so its powers die out, and the divisor is not 0.",
            zh=r"$|\alpha \lambda| < 1$，所以它的幂趋于 0，分母也不为 0。",
        ),
    ],
)
converged = limit.formula(
    en=r"So $(\alpha S)^t$ tends to 0, and the scores to this limit $F^*$. An unlabelled point gets the class with the "
    "largest score in its row.",
    zh=r"因此 $(\alpha S)^t$ 趋于 0，得分收敛到下面的 $F^*$。未标记样本的类别取它那一行中得分最大者。",
    inherit=False,
    given=[SQUARE, LABELS, RATE],
    quantity=r"\lim_{t \to \infty} F(t)",
    chain=[LIMIT + r" \tag{13.20}"],
    slips=[
        slip(
            r"(I - \alpha S)^{-1} Y",
            en=r"The factor $1 - \alpha$ is dropped. The predicted classes stay, but the scores do not.",
            zh=r"漏掉了因子 $1 - \alpha$。预测的类别不变，数值却不对。",
        )
    ],
    numbers=TWO_NODES,
)
limit.concludes(converged)


@converged.by_running(en="Iterate 300 times on a random graph.", zh="在随机图上迭代 300 轮。", alpha=[0.2, 0.6, 0.9])
def iterated(alpha: float, rng: np.random.Generator) -> Case:
    W, Y = random_graph(rng, 5), np.eye(5, 2)
    return Case(spread(W, Y, alpha), S=normalised(W), Y=Y)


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
