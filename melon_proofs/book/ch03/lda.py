"""Linear discriminant analysis, for two classes and for more."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch03.melons import draw_melons, melon_points
from melon_proofs.book.ch03.scatter import between_scatter, classes, discriminants, separation, within_scatter
from melon_proofs.book.procedures.geometry import scatter
from melon_proofs.book.procedures.random_inputs import labelled_points, orthonormal
from melon_proofs.claims import Canvas, Case, Claim, Source, erratum, printed, slip, step

BEST = r"\delta^T S_w^{-1} \delta"
TWO_CLASSES = {"S_w": [[2, 0], [0, 8]], "delta": [2, 2], "w": [1, 1]}

direction = Claim(
    "ch03.lda-direction",
    en="The direction that separates two classes best",
    zh="线性判别分析的最优投影方向",
    question=(
        r"Project two classes on a direction $w$. Their means differ by $\delta = \mu_0 - \mu_1$, and $S_w$ is the sum "
        r"of $(x - \mu_c)(x - \mu_c)^T$ over both. Which $w$ puts the means farthest apart, for the spread it leaves?",
        r"把两类样本投影到方向 $w$ 上。两类均值之差为 $\delta = \mu_0 - \mu_1$，$S_w$ 是两类的 "
        r"$(x - \mu_c)(x - \mu_c)^T$ 之和。哪个 $w$ 能使均值的间距相对于类内的分散程度最大？",
    ),
    says=(
        r"The first line is the book's $J$, with $S_b = \delta \delta^T$. Let $v$ be what is left of "
        r"$S_w^{-1} \delta$ when the best multiple of $w$ is taken away. $J$ is largest exactly when $v = 0$, that "
        r"is, when $w$ points along $S_w^{-1} \delta$.",
        r"第一行是书中的 $J$，其中 $S_b = \delta \delta^T$。从 $S_w^{-1} \delta$ 中减去 $w$ 的最佳倍数，"
        r"余下的记为 $v$。当且仅当 $v = 0$，即 $w$ 与 $S_w^{-1} \delta$ 共线时，$J$ 最大。",
    ),
    source=Source(section="3.4", equations="3.32-3.39", exercise="3.5"),
    given=[r"w, \delta \in \mathbb{R}^d", r"S_w \in \mathbb{R}^{d \times d}", r"S_w \succ 0", r"w^T S_w w > 0"],
    where=[r"v = S_w^{-1} \delta - \frac{w^T \delta}{w^T S_w w} w"],
    chain=[
        r"\frac{w^T \delta \delta^T w}{w^T S_w w}",
        step(
            "= " + BEST + " - v^T S_w v",
            en=r"Multiply out $v^T S_w v$. It is $\delta^T S_w^{-1} \delta - 2J + J$.",
            zh=r"展开 $v^T S_w v$，得 $\delta^T S_w^{-1} \delta - 2J + J$。",
        ),
        step(r"\le " + BEST, en="$S_w$ is positive definite.", zh="$S_w$ 是正定的。"),
    ],
    slips=[
        slip(
            r"\frac{(\delta^T \delta)^2}{\delta^T S_w \delta}",
            en="The line through the two means is taken to be best. That ignores the shape of the classes.",
            zh="以为两个均值的连线就是最优方向，忽略了各类分布的形状。",
        )
    ],
    numbers=TWO_CLASSES,
)
along = direction.formula(
    en="That direction does reach the bound. Its length and sign do not matter.",
    zh="这个方向确实达到上界，其长度和符号都无关紧要。",
    inherit=False,
    given=[r"\delta \in \mathbb{R}^d", r"S_w \in \mathbb{R}^{d \times d}", r"S_w \succ 0", BEST + " > 0"],
    where=[r"w = S_w^{-1} \delta"],
    chain=[
        r"\frac{w^T \delta \delta^T w}{w^T S_w w}",
        step("= " + BEST, en="The top is the square of the bottom.", zh="分子恰是分母的平方。"),
    ],
    numbers={"S_w": [[2, 0], [0, 8]], "delta": [2, 2]},
)


def two_clouds(rng: np.random.Generator) -> Iterator[tuple[Any, Any, dict[str, Any]]]:
    for dimension in (2, 3, 4):
        points, labels = labelled_points(rng, 5, 8, dimension=dimension)
        first, second = classes(points, labels)
        yield points, labels, {"S_w": within_scatter(points, labels), "delta": first.mean(0) - second.mean(0)}


@direction.by_running(
    en="Project random classes on random directions, and on the top generalised eigenvector.",
    zh="把随机的两类样本投影到随机方向，以及最大广义特征值对应的特征向量上。",
)
def projected(rng: np.random.Generator) -> Iterator[Case]:
    for points, labels, summary in two_clouds(rng):
        best = discriminants(points, labels)[1][:, 0]
        for w in (best, *rng.normal(size=(5, len(best)))):
            yield Case(separation(w, points, labels), w=w, tight=w is best, **summary)


@along.by_running(
    en="Find that eigenvector, with $w^T S_w w = 1$.",
    zh="求出该特征向量，并使 $w^T S_w w = 1$。",
    measures=r"\frac{S_w^{-1} \delta}{\sqrt{" + BEST + "}}",
)
def eigenvector(rng: np.random.Generator) -> Iterator[Case]:
    for points, labels, summary in two_clouds(rng):
        best = discriminants(points, labels)[1][:, 0]
        yield Case(best * np.sign(best @ summary["delta"]), **summary)


def melon_direction() -> Any:
    """Exact, by Cramer's rule."""
    points, labels = melon_points()
    (a, b), (c, d) = within_scatter(points, labels)
    unripe, ripe = classes(points, labels)
    return np.array([[d, -b], [-c, a]]) @ (unripe.mean(axis=0) - ripe.mean(axis=0)) / (a * d - b * c)


on_melons = direction.fact(
    en=r"On data set 3.0α, with unripe as class 0, these are $S_w^{-1} \delta$ for density and sugar, and its $J$.",
    zh=r"在西瓜数据集 3.0α 上以坏瓜为第 0 类，$S_w^{-1} \delta$（密度、含糖率）及其 $J$ 如下。",
    expected={"w": printed("-0.14651", "-0.73872"), "J": printed("0.103365")},
    slips=[
        slip(
            {"w": printed("-1.01674", "-5.52423")},
            en="The two covariance matrices are added. $S_w$ adds the scatters, which are not divided by class size.",
            zh="把两个协方差矩阵相加。$S_w$ 是散度矩阵之和，不除以各类的样本数。",
        )
    ],
)


@on_melons.by_enumeration(
    en="Solve in exact fractions, and project the melons.", zh="用分数精确求解，再把各个瓜投影上去。"
)
def solved_exactly() -> dict[str, Any]:
    return {"w": melon_direction(), "J": separation(melon_direction(), *melon_points())}


@direction.figure(
    en="Each melon is projected on the best direction, which is nearly that of sugar.",
    zh="把每个瓜投影到最优方向上，这个方向接近含糖率的方向。",
)
def the_projection(canvas: Canvas) -> None:
    (points, labels), w = melon_points(), -melon_direction().astype(float)
    unit = w / np.linalg.norm(w)
    draw_melons(canvas)
    for point, label in zip(points.astype(float), labels, strict=True):
        foot = (point @ unit) * unit
        canvas.axes.plot(*np.transpose([point, foot]), ":", color="C2" if label else "grey", linewidth=0.8)
        canvas.axes.plot(*foot, "C2o" if label else "kx", markersize=3)
    canvas.axes.plot([0, 0.62 * unit[0]], [0, 0.62 * unit[1]], linewidth=1, label="w")
    canvas.axes.set_aspect("equal")
    canvas.axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


SUM = r"\sum_{i=1}^{n} "

splitting = Claim(
    "ch03.scatter-split",
    en="Total scatter is within plus between",
    zh="全局散度等于类内散度加类间散度",
    question=(
        r"The book defines the between-class scatter as $S_b = S_t - S_w$. Why is that "
        r"$\sum_c m_c (\mu_c - \mu)(\mu_c - \mu)^T$, and how many directions can it hold?",
        r"书中把类间散度定义为 $S_b = S_t - S_w$。它为什么等于 $\sum_c m_c (\mu_c - \mu)(\mu_c - \mu)^T$？"
        "它最多能包含几个方向？",
    ),
    says=(
        r"Take one class, with $n$ points and the mean $\bar x$. Its scatter about any point $\mu$ is its own scatter, "
        r"plus $n$ times that of its mean. Adding this over the classes, with $\mu$ the overall mean, gives "
        "$S_t = S_w + S_b$.",
        r"先看一个类，它有 $n$ 个点，均值为 $\bar x$。它关于任一点 $\mu$ 的散度，"
        r"等于自身的散度加上其均值的散度的 $n$ 倍。取 $\mu$ 为总均值，再对各类求和，就得到 $S_t = S_w + S_b$。",
    ),
    source=Source(section="3.4", equations="3.40-3.43"),
    given=[r"x_i \in \mathbb{R}^d", r"\mu \in \mathbb{R}^d"],
    where=[r"\bar x = \frac{1}{n} \sum_{j=1}^{n} x_j"],
    chain=[
        SUM + r"(x_i - \mu)(x_i - \mu)^T",
        step(
            "= " + SUM + r"\left((x_i - \bar x) + (\bar x - \mu)\right)\left((x_i - \bar x) + (\bar x - \mu)\right)^T",
            en="Go by way of the class mean.",
            zh="以该类的均值为中转。",
        ),
        step(
            "= " + SUM + r"(x_i - \bar x)(x_i - \bar x)^T + n (\bar x - \mu)(\bar x - \mu)^T",
            en=r"Multiply out. The cross terms vanish, since the $x_i - \bar x$ add up to 0.",
            zh=r"展开。各 $x_i - \bar x$ 之和为 0，所以交叉项消失。",
        ),
    ],
    slips=[
        slip(
            SUM + r"(x_i - \bar x)(x_i - \bar x)^T + (\bar x - \mu)(\bar x - \mu)^T",
            en="The class mean is counted once. It stands for every point of the class.",
            zh="类均值只算了一次。它代表的是该类的每一个点。",
        )
    ],
    numbers={"x": [[0, 0], [2, 4]], "mu": [3, 1]},
)


@splitting.by_running(en="Sum over the points of a random class.", zh="对随机生成的一类样本逐点求和。", n=[1, 3, 6])
def about_another_point(n: int, rng: np.random.Generator) -> Case:
    x, mu = rng.normal(size=(n, 2)), rng.normal(size=2)
    return Case(sum(np.outer(point - mu, point - mu) for point in x), x=x, mu=mu)


CLASS_MEANS = [r"\mu_k \in \mathbb{R}^d", "m_k > 0"]
OVERALL = r"\bar\mu = \frac{\sum_{j=1}^{N} m_j \mu_j}{\sum_{j=1}^{N} m_j}"
between = splitting.formula(
    en=r"So with $N$ classes of sizes $m_k$ and means $\mu_k$, and the overall mean $\bar\mu$, $S_t - S_w$ is this.",
    zh=r"因此，若 $N$ 个类的样本数为 $m_k$、均值为 $\mu_k$，总均值为 $\bar\mu$，则 $S_t - S_w$ 如下。",
    inherit=False,
    given=CLASS_MEANS,
    where=[OVERALL],
    chain=[
        r"\sum_{k=1}^{N} m_k (\mu_k - \bar\mu)(\mu_k - \bar\mu)^T",
        step(
            r"= \sum_{k=1}^{N} m_k (\mu_k - \bar\mu)(\mu_k - \mu_1)^T",
            en=r"The vectors $m_k (\mu_k - \bar\mu)$ add up to 0, so any fixed point may stand in the last bracket. "
            "Now the first term is 0, and each other has rank at most 1. So the rank is at most $N - 1$.",
            zh=r"各 $m_k (\mu_k - \bar\mu)$ 之和为 0，所以最后一个括号里可以换成任何固定的点。"
            "这时第一项为 0，其余每项的秩至多为 1，因此总的秩至多为 $N - 1$。",
        ),
    ],
    numbers={"mu": [[0, 0], [3, 6]], "m": [2, 1]},
)
rank = splitting.fact(
    en="The rank of $S_b$ is at most $N - 1$, so LDA finds at most that many directions. This is tested on random "
    "data.",
    zh="$S_b$ 的秩至多为 $N - 1$，所以 LDA 至多找到这么多个方向。这一点在随机数据上作了检验。",
    always=lambda rank, N: rank <= N - 1,
    slips=[
        slip(lambda rank, N: rank == N, en="Each class is taken to add a direction.", zh="以为每个类各贡献一个方向。")
    ],
)


@between.by_running(
    en="Subtract the two scatters of random classes.", zh="对随机样本，求两个散度矩阵之差。", N=[2, 3, 4]
)
@rank.by_running(en="Take the rank of that difference.", zh="求这个差的秩。", N=[2, 3, 4])
def total_minus_within(N: int, rng: np.random.Generator) -> Case:
    sizes = list(range(2, N + 2))
    points, labels = labelled_points(rng, *sizes, dimension=5)
    difference = scatter(points) - within_scatter(points, labels)
    means = np.array([members.mean(axis=0) for members in classes(points, labels)])
    return Case(difference, mu=means, m=sizes, rank=np.linalg.matrix_rank(difference, tol=1e-9))


several = Claim(
    "ch03.lda-multiclass",
    en="LDA for several classes takes the top eigenvectors",
    zh="多分类 LDA 取最大的几个广义特征向量",
    question=(
        r"With more classes, LDA projects on the $r$ columns of $W$. Why take the solutions of "
        r"$S_b w = \lambda S_w w$ with the largest $\lambda$, and what exactly do they maximise?",
        r"类别更多时，LDA 投影到 $W$ 的 $r$ 个列上。为什么取 $S_b w = \lambda S_w w$ 中 $\lambda$ 最大的几个解？"
        "它们究竟使什么最大？",
    ),
    says=(
        r"They maximise $\operatorname{tr}(W^T S_b W)$ subject to $W^T S_w W = I$. In the basis of the eigenvectors, "
        r"such a $W$ has orthonormal columns. The squared length $p_i$ of its row $i$ is then between 0 and 1, these "
        r"add up to $r$, and the trace is the first line below. With $t$ the $r$-th largest eigenvalue, the last line "
        "is the sum of the top $r$.",
        r"它们在约束 $W^T S_w W = I$ 下使 $\operatorname{tr}(W^T S_b W)$ 最大。以特征向量为基，"
        "这样的 $W$ 各列标准正交，其第 $i$ 行长度的平方 $p_i$ 介于 0 和 1 之间，总和为 $r$，而迹就是下式的第一行。"
        r"取 $t$ 为第 $r$ 大的特征值，最后一行就是最大的 $r$ 个特征值之和。",
    ),
    source=Source(section="3.4", equations="3.44, 3.45"),
    given=[r"0 \le p_i \le 1", r"\sum_{i=1}^{d} p_i = r"],
    chain=[
        r"\sum_{i=1}^{d} \lambda_i p_i",
        step(r"= r t + \sum_{i=1}^{d} (\lambda_i - t) p_i", en="Add and subtract $rt$.", zh="加上再减去 $rt$。"),
        step(
            r"\le r t + \sum_{i=1}^{d} \max(\lambda_i - t, 0)",
            en="A term is largest with $p_i = 1$ if its bracket is positive, and with $p_i = 0$ if not.",
            zh="括号为正时取 $p_i = 1$，否则取 $p_i = 0$，该项最大。",
        ),
    ],
    numbers={"lambda_": [5, 3, 1], "p": [1, 0.5, 0.5], "r": 2, "t": 3},
)


def trace(matrix: Any, W: Any) -> float:
    return float(np.trace(W.T @ matrix @ W))


def feasible(rng: np.random.Generator, r: int) -> Iterator[tuple[Any, Any, Any, bool]]:
    """Random classes, and a W that meets the constraint: first the top eigenvectors, then random ones."""
    points, labels = labelled_points(rng, 4, 5, 6, 7, dimension=4)
    yield points, labels, discriminants(points, labels)[1][:, :r], True
    whiten = np.linalg.inv(np.linalg.cholesky(within_scatter(points, labels))).T
    for _ in range(8):
        yield points, labels, whiten @ orthonormal(rng, 4, r), False


@several.by_running(
    en="Take the trace for the top eigenvectors of random classes, and for random $W$ that meet the constraint.",
    zh="对随机的几类样本，分别用最大的几个特征向量和满足约束的随机 $W$ 求迹。",
    r=[1, 2, 3],
)
def traces(r: int, rng: np.random.Generator) -> Iterator[Case]:
    for points, labels, W, is_top in feasible(rng, r):
        values, vectors = discriminants(points, labels)
        p = (np.linalg.solve(vectors, W) ** 2).sum(axis=1).clip(0, 1)
        found = trace(between_scatter(points, labels), W)
        for order in (np.argsort(values), np.argsort(-values)):
            yield Case(found, lambda_=values[order], p=p[order], t=values[r - 1], tight=is_top)


unconstrained = several.fact(
    en=r"Without the constraint they do not maximise the ratio $\operatorname{tr}(W^T S_b W) / "
    r"\operatorname{tr}(W^T S_w W)$. On random classes, halving the weaker of two columns raises it every time.",
    zh=r"去掉约束后，它们并不使比值 $\operatorname{tr}(W^T S_b W) / \operatorname{tr}(W^T S_w W)$ 最大。"
    "在随机样本上，把两列中较弱的一列缩短一半，比值每次都会变大。",
    always=lambda eigenvectors, shrunk: shrunk > eigenvectors,
    slips=[
        slip(
            lambda eigenvectors, shrunk: shrunk <= eigenvectors,
            en="The eigenvectors are taken to maximise the ratio of traces over all $W$.",
            zh="以为这些特征向量在所有 $W$ 中使迹之比最大。",
            erratum=erratum(
                "caveat",
                printed=("The eigenvectors solve the ratio of traces.", "这些特征向量是迹之比问题的解。"),
                correct=("They do so among the $W$ with $W^T S_w W = I$.", "只在满足 $W^T S_w W = I$ 的 $W$ 中才是。"),
            ),
        )
    ],
)


@unconstrained.by_running(en="Take the ratio before and after.", zh="计算缩短前后的比值。", dimension=[2, 3, 4])
def shrunk_column(dimension: int, rng: np.random.Generator) -> Case:
    points, labels = labelled_points(rng, 4, 5, 6, dimension=dimension)
    top = discriminants(points, labels)[1][:, :2]
    between, within = between_scatter(points, labels), within_scatter(points, labels)
    eigenvectors, shrunk = (trace(between, W) / trace(within, W) for W in (top, top * [1, 0.5]))
    return Case(eigenvectors=eigenvectors, shrunk=shrunk)
