"""Principal component analysis, plain and with a kernel."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch06.kernel_functions import quadratic_features
from melon_proofs.book.ch09.melons import melons
from melon_proofs.book.ch10.embeddings import principal_axes, projected_scatter
from melon_proofs.book.procedures.geometry import centred, eigenpairs
from melon_proofs.book.procedures.random_inputs import orthonormal
from melon_proofs.claims import Canvas, Case, Claim, Source, erratum, slip, step

FRAME = [r"W \in \mathbb{R}^{d \times r}", "W^T W = I"]
DATA = r"X \in \mathbb{R}^{d \times m}"
KEPT = r"\operatorname{tr}(W^T X X^T W)"

reconstruction = Claim(
    "ch10.pca-reconstruction",
    en="What PCA loses is the total minus what it keeps",
    zh="PCA 的重构误差等于总量减去保留的部分",
    question=(
        "The columns of $X$ are the points $x_i$. Each is coded as $z_i = W^T x_i$ and rebuilt as $W z_i$, "
        "where $W$ has "
        "orthonormal columns. Why is rebuilding best the same as spreading the codes most?",
        "$X$ 的各列是样本 $x_i$。把每个样本编码为 $z_i = W^T x_i$，再重构为 $W z_i$，其中 $W$ 的各列标准正交。"
        "为什么重构误差最小与投影最分散是一回事？",
    ),
    says=(
        r"The first line is $\sum_i \|W z_i - x_i\|^2$, with the errors as columns. In the last, only the second term "
        "depends on $W$.",
        r"把各个误差排成列，第一行就是 $\sum_i \|W z_i - x_i\|^2$。最后一行中只有第二项与 $W$ 有关。",
    ),
    source=Source(section="10.3", equations="10.14, 10.15"),
    given=[DATA, *FRAME],
    chain=[
        r"\|W W^T X - X\|_F^2",
        step(
            r"= \operatorname{tr}(X^T W W^T W W^T X) - 2 \operatorname{tr}(X^T W W^T X) + \operatorname{tr}(X^T X)",
            en=r"Use $\|A\|_F^2 = \operatorname{tr}(A^T A)$, and multiply out.",
            zh=r"利用 $\|A\|_F^2 = \operatorname{tr}(A^T A)$ 展开。",
        ),
        step(
            r"= \operatorname{tr}(X^T X) - \operatorname{tr}(X^T W W^T X)",
            en="Since $W^T W = I$, the first two traces are alike.",
            zh="由 $W^T W = I$，前两个迹是同类项。",
        ),
        step(
            r"= \operatorname{tr}(X X^T) - " + KEPT,
            en="Factors may be rotated inside a trace.",
            zh="迹中的因子可以轮换。",
        ),
    ],
    slips=[
        slip(
            "-" + KEPT,
            en=r"The book's $\propto$ is read as an equality. It hides an added constant.",
            zh=r"把书中的 $\propto$ 当成了等号，其实它略去了一个相加的常数。",
        )
    ],
    numbers={"X": [[1, -1], [2, -2]], "W": [[0.6], [0.8]]},
)


@reconstruction.by_running(
    en="Code and rebuild random points, one at a time.", zh="对随机样本逐个编码、重构。", r=[1, 2, 3]
)
def residuals(r: int, rng: np.random.Generator) -> Case:
    points, W = rng.normal(size=(5, 4)), orthonormal(rng, 4, r)
    return Case(sum(((W @ (W.T @ x) - x) ** 2).sum() for x in points), X=points.T, W=W)


SHARES = [r"0 \le p_i \le 1", r"q_j \ge 0", r"\sum_{i=1}^{r} p_i + \sum_{j=1}^{s} q_j = r"]
WEIGHTED = r"\sum_{i=1}^{r} \lambda_i p_i + \sum_{j=1}^{s} \nu_j q_j"
CHOSEN = r"\sum_{i=1}^{r} \lambda_i"

eigen = Claim(
    "ch10.pca-eigen",
    en="PCA takes the top eigenvectors",
    zh="PCA 取最大的几个特征值对应的特征向量",
    question=(
        "The columns of $X$ are centred points. Which $r$ orthonormal directions, the columns of $W$, keep the most of "
        "their scatter, $" + KEPT + "$?",
        "$X$ 的各列是中心化后的样本。取哪 $r$ 个标准正交的方向作为 $W$ 的列，保留的散度 $" + KEPT + "$ 最大？",
    ),
    says=(
        r"By the spectral theorem, which we take as known, $X X^T = \sum_i \lambda_i v_i v_i^T$ with orthonormal "
        "eigenvectors $v_i$. So the scatter "
        r"that is kept is a weighted sum of the eigenvalues. Call the weight $\|W^T v_i\|^2$ the share of $v_i$.",
        r"由谱定理（视为已知），$X X^T = \sum_i \lambda_i v_i v_i^T$，其中特征向量 $v_i$ 标准正交。"
        r"于是保留的散度是各特征值的加权和，把权 $\|W^T v_i\|^2$ 称为 $v_i$ 的份额。",
    ),
    source=Source(section="10.3", equations="10.16, 10.17"),
    given=[r"W \in \mathbb{R}^{d \times r}", r"v_i \in \mathbb{R}^d"],
    chain=[
        r"\operatorname{tr}\left(W^T \left(\sum_{i=1}^{d} \lambda_i v_i v_i^T\right) W\right)",
        step(
            r"= \sum_{i=1}^{d} \lambda_i \|W^T v_i\|^2",
            en="The trace of $a a^T$ is the squared length of $a$.",
            zh="$a a^T$ 的迹是 $a$ 的长度的平方。",
        ),
    ],
    numbers={"lambda_": [5, 1], "v": [[1, 0], [0, 1]], "W": [[0.6], [0.8]]},
)


def frames(r: int, rng: np.random.Generator) -> Iterator[tuple[Any, Any, Any, Any, bool]]:
    """Random points, their eigenpairs, and a frame: first the top eigenvectors, then random ones."""
    points = rng.normal(size=(8, 4))
    values, vectors = principal_axes(points)
    for number, W in enumerate([vectors[:, :r], *(orthonormal(rng, 4, r) for _ in range(6))]):
        yield points, values, vectors, W, number == 0


@eigen.by_running(en="Project random points, and measure their scatter.", zh="投影随机样本，测量其散度。", r=[1, 2, 3])
def kept_scatter(r: int, rng: np.random.Generator) -> Iterator[Case]:
    for points, values, vectors, W, _ in frames(r, rng):
        yield Case(projected_scatter(points, W), lambda_=values, v=vectors.T, W=W)


share = eigen.formula(
    en="No share exceeds 1: a projection is no longer than the vector.",
    zh="每个份额都不超过 1，因为投影不会比原向量长。",
    inherit=False,
    given=[*FRAME, r"v \in \mathbb{R}^d"],
    chain=[
        r"\|W^T v\|^2",
        step(r"= \|v\|^2 - \|v - W W^T v\|^2", en="This is Pythagoras' theorem.", zh="这就是勾股定理。"),
        step(r"\le \|v\|^2", en="A square is not negative.", zh="平方非负。"),
    ],
    numbers={"v": [1, 0], "W": [[0.6], [0.8]]},
)


@share.by_running(
    en="Project random vectors, and vectors that lie in the span of $W$.",
    zh="投影随机向量，以及位于 $W$ 的列空间中的向量。",
    r=[1, 2],
)
def shadows(r: int, rng: np.random.Generator) -> Iterator[Case]:
    W = orthonormal(rng, 3, r)
    for v, inside in ((rng.normal(size=3), False), (W @ rng.normal(size=r), True)):
        yield Case(sum((column @ v) ** 2 for column in W.T), v=v, W=W, tight=inside)


total = eigen.formula(
    en="The shares add up to $r$. Here the eigenvectors are the columns of $V$.",
    zh="各份额之和为 $r$。这里 $V$ 的各列是特征向量。",
    inherit=False,
    given=[*FRAME, r"V \in \mathbb{R}^{d \times d}", "V V^T = I"],
    chain=[
        r"\|W^T V\|_F^2",
        step(r"= \operatorname{tr}(W^T V V^T W)", en="Write the sum of squares as a trace.", zh="把平方和写成迹。"),
        step("= r", en="The product is the identity of size $r$.", zh="这个乘积是 $r$ 阶单位矩阵。"),
    ],
    numbers={"V": [[1, 0], [0, 1]], "W": [[0.6], [0.8]]},
)


@total.by_running(en="Add up the shares of random frames.", zh="对随机的 $W$ 累加各份额。", r=[1, 2, 3])
def all_shares(r: int, rng: np.random.Generator) -> Iterator[Case]:
    for _, _, vectors, W, _ in frames(r, rng):
        yield Case(sum((column @ v) ** 2 for column in W.T for v in vectors.T), V=vectors, W=W)


best = eigen.formula(
    en=r"Let the top $r$ eigenvalues $\lambda_i$ have the shares $p_i$, and the others, $\nu_j$, the shares $q_j$. "
    "Let $t$ lie between the two groups. "
    "The top eigenvectors have $p_i = 1$ and $q_j = 0$, so they reach the bound.",
    zh=r"设最大的 $r$ 个特征值 $\lambda_i$ 的份额为 $p_i$，其余特征值 $\nu_j$ 的份额为 $q_j$，$t$ 介于两组之间。"
    "取最大的几个特征值对应的特征向量时，$p_i = 1$、$q_j = 0$，恰好达到上界。",
    inherit=False,
    given=[*SHARES, r"\lambda_i \ge t", r"\nu_j \le t"],
    chain=[
        WEIGHTED,
        step(
            "= " + CHOSEN + r" - \sum_{i=1}^{r} (\lambda_i - t)(1 - p_i) - \sum_{j=1}^{s} (t - \nu_j) q_j",
            en="The terms in $t$ cancel, because the shares add up to $r$.",
            zh="因为各份额之和为 $r$，含 $t$ 的项恰好抵消。",
        ),
        step(r"\le " + CHOSEN, en="No factor in the last two sums is negative.", zh="后两个和式中的因子都非负。"),
    ],
    slips=[
        slip(
            "= " + CHOSEN,
            en="Any $r$ orthonormal directions are taken to keep as much.",
            zh="以为任取 $r$ 个标准正交的方向都能保留同样多的散度。",
        )
    ],
    numbers={"lambda_": [5], "nu": [1], "p": [0.36], "q": [0.64], "t": 3},
)


@best.by_running(
    en="Project random points on the top eigenvectors, and on random frames.",
    zh="把随机样本分别投影到最大的几个特征向量和随机的 $W$ 上。",
    r=[1, 2, 3],
)
def against_random_frames(r: int, rng: np.random.Generator) -> Iterator[Case]:
    for points, values, vectors, W, is_top in frames(r, rng):
        shares = ((vectors.T @ W) ** 2).sum(axis=1).clip(0, 1)
        yield Case(
            projected_scatter(points, W),
            lambda_=values[:r],
            nu=values[r:],
            p=shares[:r],
            q=shares[r:],
            t=values[r],
            tight=is_top,
        )


@eigen.figure(
    en="Data set 4.0, projected on its first principal axis. The dotted lines are what is lost.",
    zh="西瓜数据集 4.0 在第一主成分方向上的投影，虚线是损失的部分。",
)
def first_axis(canvas: Canvas) -> None:
    points = melons().astype(float)
    middle, axis = points.mean(axis=0), principal_axes(points)[1][:, 0]
    for point in points:
        canvas.axes.plot(
            *np.transpose([point, middle + ((point - middle) @ axis) * axis]), ":", color="grey", linewidth=0.8
        )
    canvas.axes.plot(*points.T, "o", markersize=4)
    canvas.axes.plot(*np.transpose([middle - 0.36 * axis, middle + 0.36 * axis]))
    canvas.axes.set(aspect="equal", xlabel=canvas.say("density", "密度"), ylabel=canvas.say("sugar", "含糖率"))


FEATURES = r"\Phi \in \mathbb{R}^{d \times m}"
COEFFICIENTS = r"\alpha \in \mathbb{R}^m"
EIGENVECTOR = [r"\Phi^T \Phi \alpha = \lambda \alpha", r"\lambda > 0"]
TWO_POINTS = {"Phi": [[1, -1], [2, -2]], "alpha": [1, -1]}

kernel = Claim(
    "ch10.kpca-dual",
    en="Kernel PCA needs only the kernel matrix",
    zh="核主成分分析只需要核矩阵",
    question=(
        r"The columns of $\Phi$ are the features $\phi(x_i)$, centred. PCA needs eigenvectors of $\Phi \Phi^T$, which "
        r"may be huge. How does the $m \times m$ kernel matrix $K = \Phi^T \Phi$ do instead?",
        r"$\Phi$ 的各列是中心化后的特征 $\phi(x_i)$。PCA 需要 $\Phi \Phi^T$ 的特征向量，而这个矩阵可能极大。"
        r"怎样改用 $m \times m$ 的核矩阵 $K = \Phi^T \Phi$？",
    ),
    says=(
        r"If $K \alpha = \lambda \alpha$, then $w = \Phi \alpha$ is a principal direction, with the same eigenvalue.",
        r"若 $K \alpha = \lambda \alpha$，则 $w = \Phi \alpha$ 就是一个主成分方向，特征值相同。",
    ),
    source=Source(section="10.4", equations="10.19-10.25"),
    given=[FEATURES, COEFFICIENTS, *EIGENVECTOR],
    where=[r"w = \Phi \alpha"],
    chain=[
        r"\Phi \Phi^T w",
        step(
            r"= \Phi (\Phi^T \Phi \alpha)",
            en="Put in $w$, and regroup. The bracket holds $K$.",
            zh="代入 $w$ 并重新结合，括号中出现了 $K$。",
        ),
        step(r"= \lambda w", en=r"Use $K \alpha = \lambda \alpha$.", zh=r"代入 $K \alpha = \lambda \alpha$。"),
    ],
    numbers={**TWO_POINTS, "lambda_": 10},
)
length = kernel.formula(
    en=r"We add the scale: $w$ has length 1 only if $\|\alpha\|^2 = 1/\lambda$.",
    zh=r"我们补充一点：只有 $\|\alpha\|^2 = 1/\lambda$ 时，$w$ 才是单位向量。",
    chain=[
        r"\|w\|^2",
        step(r"= \alpha^T (\Phi^T \Phi \alpha)", en="Put in $w$.", zh="代入 $w$。"),
        step(
            r"= \lambda \|\alpha\|^2", en=r"Use $K \alpha = \lambda \alpha$.", zh=r"代入 $K \alpha = \lambda \alpha$。"
        ),
    ],
    slips=[
        slip(
            r"\|\alpha\|^2",
            en="A unit eigenvector of $K$ is taken to give a unit direction.",
            zh="以为 $K$ 的单位特征向量对应的就是单位方向。",
        )
    ],
    numbers={**TWO_POINTS, "lambda_": 10},
)


def random_features(rng: np.random.Generator) -> Any:
    return centred(quadratic_features(rng.normal(size=(6, 2))))


@kernel.by_running(
    en="Write out quadratic features, and apply their scatter to $w$ point by point.",
    zh="显式写出二次特征，逐个样本地把散度矩阵作用到 $w$ 上。",
    value="image",
)
@length.by_running(en="Measure $w$ among those features.", zh="在该特征空间中测量 $w$ 的长度。", value="square")
def explicit_directions(rng: np.random.Generator) -> Iterator[Case]:
    features = random_features(rng)
    values, vectors = eigenpairs(features @ features.T)
    for value, vector in zip(values[:3], vectors.T, strict=False):
        alpha = rng.uniform(1.5, 3) * vector
        w = alpha @ features
        yield Case(
            image=sum(phi * (phi @ w) for phi in features), square=w @ w, Phi=features.T, alpha=alpha, lambda_=value
        )


projection = kernel.formula(
    en=r"A new point with the features $u$ is projected by kernel values alone: $\phi_i^T u$ is $\kappa(x_i, x)$.",
    zh=r"特征为 $u$ 的新样本，其投影只需核函数的值即可算出，因为 $\phi_i^T u$ 就是 $\kappa(x_i, x)$。",
    inherit=False,
    given=[r"\phi_i \in \mathbb{R}^d", r"u \in \mathbb{R}^d"],
    chain=[
        r"\left(\sum_{i=1}^{m} \alpha_i \phi_i\right)^T u",
        step(r"= \sum_{i=1}^{m} \alpha_i \phi_i^T u", en="An inner product is linear.", zh="内积是线性的。"),
    ],
    numbers={"phi": [[1, 2], [-1, -2]], "alpha": [1, -1], "u": [3, 1]},
)


@projection.by_running(
    en="Project on the direction that plain PCA finds among the features.",
    zh="投影到普通 PCA 在特征空间中求得的方向上。",
)
def plain_projection(rng: np.random.Generator) -> Iterator[Case]:
    features, u = random_features(rng), rng.normal(size=4)
    values, vectors = eigenpairs(features @ features.T)
    for k, axis in enumerate(principal_axes(features)[1].T[:2]):
        alpha = vectors[:, k] / np.sqrt(values[k])
        yield Case(np.sign(alpha @ features @ axis) * (axis @ u), phi=features, alpha=alpha, u=u)


several = kernel.fact(
    en=r"For several directions at once, $\Phi \Phi^T W = W \Lambda$: each column has its own eigenvalue. "
    "With the features "
    r"$(2, 0)$, $(-2, 0)$, $(0, 1)$, $(0, -1)$ and $W = I$, the left side is this.",
    zh=r"同时写出多个方向时，应为 $\Phi \Phi^T W = W \Lambda$，每一列各有自己的特征值。"
    r"取特征 $(2, 0)$、$(-2, 0)$、$(0, 1)$、$(0, -1)$ 及 $W = I$，左边如下。",
    expected=((8, 0), (0, 2)),
    slips=[
        slip(
            ((8, 0), (0, 8)),
            en=r"One number $\lambda$ is used for every column of $W$.",
            zh=r"对 $W$ 的所有列用了同一个数 $\lambda$。",
            erratum=erratum(
                "pumpkin-book",
                printed=(
                    "Before printing 14, 10.19 and 10.20 are written for the whole matrix $W$.",
                    "第 14 次印刷之前，式 10.19 和 10.20 是对整个矩阵 $W$ 写的。",
                ),
                correct=(
                    r"That needs a diagonal matrix: $\Phi \Phi^T W = W \Lambda$.",
                    r"这时需要一个对角矩阵：$\Phi \Phi^T W = W \Lambda$。",
                ),
            ),
        )
    ],
)


@several.by_enumeration(en="Add up the four outer products.", zh="把四个外积相加。")
def scatter_of_four() -> Any:
    return sum(np.outer(phi, phi) for phi in ((2, 0), (-2, 0), (0, 1), (0, -1)))
