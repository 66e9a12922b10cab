"""PCA solved by Lagrange multipliers."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch09.melons import melons
from melon_proofs.book.ch10.embeddings import principal_axes, projected_scatter, widest_direction
from melon_proofs.book.ch10.pca_criteria import FRAME, KEPT, PCA
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.book.procedures.geometry import centred
from melon_proofs.claims import Canvas, Case, Claim, Source, in_prose, slip, step

DATA = r"X \in \mathbb{R}^{d \times m}"
DIRECTION = r"w \in \mathbb{R}^d"
CONSTRAINTS = r"\operatorname{tr}\left(\Theta^T (W^T W - I)\right)"
COLUMN = "w_i = W_{:,i}"
TWO_POINTS = {"X": [[3, -3], [4, -4]], "W": [[1], [0]]}
TOP = {"X": TWO_POINTS["X"], "w": [0.6, 0.8], "lambda_": 50}

eigen = Claim(
    "ch10.pca-eigen",
    en="PCA takes the top eigenvectors",
    zh="PCA 取最大的几个特征值对应的特征向量",
    question=(
        "The columns of $X$ are centred samples. PCA minimises $-"
        + KEPT
        + "$ under $W^T W = I$. How does that become a question about eigenvectors, and which of them are taken?",
        "$X$ 的各列是中心化后的样本。PCA 在约束 $W^T W = I$ 下最小化 $-"
        + KEPT
        + "$。它怎样化为特征值问题？又该取哪些特征向量？",
    ),
    says=(
        r"Each entry of $W^T W - I$ is a constraint, and gets a multiplier. These form a matrix $\Theta$, and the "
        r"trace below adds up each constraint times its multiplier. Differentiate this Lagrangian.",
        r"$W^T W - I$ 的每个元素都是一个约束，各配一个乘子，组成矩阵 $\Theta$；"
        r"下式中的第二个迹就是各约束与其乘子的乘积之和。对这个拉格朗日函数求导。",
    ),
    source=Source(section="10.3"),
    keywords=[
        *PCA,
        ("eigenvector", "特征向量"),
        ("eigendecomposition", "特征值分解"),
        ("Lagrange multiplier", "拉格朗日乘子"),
    ],
    given=[DATA, FRAME[0], r"\Theta \in \mathbb{R}^{d' \times d'}"],
    where=["L = -" + KEPT + " + " + CONSTRAINTS],
    chain=[
        r"\frac{\partial L}{\partial W}",
        step(
            r"= -\frac{\partial}{\partial W} "
            + KEPT
            + r" + \frac{\partial}{\partial W} \operatorname{tr}(\Theta^T W^T W)",
            en=r"Differentiate term by term. The trace of $\Theta$ is a constant.",
            zh=r"逐项求导，$\Theta$ 的迹是常数。",
        ),
        step(
            r"= -2 X X^T W + W (\Theta + \Theta^T)",
            en=r"The gradient of $\operatorname{tr}(W^T B W)$ is $(B + B^T) W$, and $X X^T$ is symmetric. That of "
            r"$\operatorname{tr}(B W^T W)$ is $W (B + B^T)$.",
            zh=r"$\operatorname{tr}(W^T B W)$ 的梯度是 $(B + B^T) W$，而 $X X^T$ 是对称的；"
            r"$\operatorname{tr}(B W^T W)$ 的梯度是 $W (B + B^T)$。",
        ),
    ],
    slips=[
        slip(
            r"-X X^T W + W \Theta",
            en="$W$ stands twice in each trace, but only one is differentiated.",
            zh="每个迹中 $W$ 都出现两次，却只对其中一个求了导。",
        )
    ],
    numbers={**TWO_POINTS, "Theta": [[18]]},
)
eigen.formula(
    en=r"For now, keep only the constraints $w_i^T w_i = 1$ on the diagonal: the others will hold of themselves. Then "
    r"$\Theta$ is a diagonal matrix $\Lambda$, and the gradient falls apart into its columns.",
    zh=r"暂且只保留对角线上的约束 $w_i^T w_i = 1$，其余约束稍后会自动满足。这时 $\Theta$ 是对角矩阵 $\Lambda$，"
    r"梯度可以逐列写出。",
    inherit=False,
    given=[DATA, FRAME[0], r"\lambda \in \mathbb{R}^{d'}", r"1 \le i \le d'"],
    where=[r"\Lambda = \operatorname{diag}(\lambda)", COLUMN],
    chain=[
        r"\left(-2 X X^T W + W (\Lambda + \Lambda^T)\right)_{:,i}",
        step(
            r"= -2 \left(X X^T W - W \Lambda\right)_{:,i}",
            en=r"A diagonal matrix is symmetric. So the gradient is 0 just when $X X^T W = W \Lambda$.",
            zh=r"对角矩阵是对称的，所以梯度为 0 当且仅当 $X X^T W = W \Lambda$。",
        ),
        step(
            r"= -2 X X^T w_i + 2 \lambda_i w_i",
            en="A diagonal matrix on the right scales each column by its own number.",
            zh="右乘对角矩阵，就是把每一列乘以相应的对角元素。",
        ),
    ],
    numbers={**TWO_POINTS, "lambda_": [18], "i": 1},
)
stationary = eigen.formula(
    en=r"Set each column to 0, and write $w$ and $\lambda$ for $w_i$ and $\lambda_i$. The direction is an eigenvector "
    r"of $X X^T$, and its multiplier is the eigenvalue.",
    zh=r"令每一列为 0，并把 $w_i$、$\lambda_i$ 简记为 $w$、$\lambda$。可见每个方向都是 $X X^T$ 的特征向量，"
    r"乘子就是相应的特征值。",
    inherit=False,
    given=[DATA, DIRECTION, r"-2 X X^T w + 2 \lambda w = 0"],
    chain=[
        "X X^T w",
        step(r"= \lambda w \tag{10.17}", en="Move one term across, and divide by 2.", zh="移项，再除以 2。"),
    ],
    numbers=TOP,
)
eigen.formula(
    en=r"The constraints that were left out do hold. If $u$ and $v$ are eigenvectors with the eigenvalues "
    r"$\lambda \ne \nu$, both brackets on the right are 0, and so $u^T v = 0$. Those that share an eigenvalue can be "
    r"made orthogonal by Gram–Schmidt.",
    zh=r"刚才略去的约束确实成立。若 $u$、$v$ 是特征值 $\lambda \ne \nu$ 对应的特征向量，则右边两个括号都是 0，"
    r"从而 $u^T v = 0$。同一特征值的特征向量则可以作施密特正交化。",
    inherit=False,
    given=[DATA, r"u, v \in \mathbb{R}^d"],
    chain=[
        r"(\lambda - \nu) u^T v",
        step(
            r"= u^T (X X^T v - \nu v) - (X X^T u - \lambda u)^T v",
            en="Add and subtract $u^T X X^T v$. This uses that $X X^T$ is symmetric.",
            zh="加上再减去 $u^T X X^T v$，这里用到了 $X X^T$ 的对称性。",
        ),
    ],
)
eigen.formula(
    en="There are $d$ such eigenvectors, and only $d'$ are kept. To choose, split the objective by directions.",
    zh="这样的特征向量共有 $d$ 个，而只能保留 $d'$ 个。为了挑选，把目标函数按方向拆开。",
    inherit=False,
    given=[DATA, FRAME[0]],
    where=[COLUMN],
    chain=[
        KEPT,
        step(
            r"= \sum_{i=1}^{d'} w_i^T X X^T w_i",
            en="These are the entries on the diagonal.",
            zh="这些就是对角线上的元素。",
        ),
    ],
    numbers=TWO_POINTS,
)
theorem = in_prose(
    r"\max_{W^T W = I} "
    + KEPT
    + r" = \sum_{i=1}^{d'} \lambda_i, \quad \lambda_1 \ge \lambda_2 \ge \dots \ge \lambda_d",
    en="So the objective is the sum of the chosen eigenvalues. Take the $d'$ largest, and code the samples as "
    "$Z = W^T X$. The next page shows that no other $W$ does better.",
    zh="所以目标函数等于所选特征值之和，应取最大的 $d'$ 个，降维后的样本是 $Z = W^T X$。"
    "下一页将证明其他的 $W$ 都不会更好。",
)
kept = eigen.formula(
    en="A unit eigenvector contributes its eigenvalue.",
    zh="每个单位特征向量的贡献恰为它的特征值。",
    inherit=False,
    given=[DATA, DIRECTION, r"X X^T w = \lambda w", "w^T w = 1"],
    chain=[
        "w^T X X^T w",
        step(r"= \lambda w^T w", en="Put in 10.17.", zh="代入式 10.17。"),
        step(r"= \lambda", en="The direction has length 1.", zh="方向向量的长度为 1。"),
    ],
    numbers=TOP,
    closing=[theorem],
)
eigen.concludes(theorem)


@eigen.by_running(
    en="Nudge each entry of $W$, and watch the scatter and the constraints.",
    zh="逐个微调 $W$ 的元素，观察散度和各约束的变化。",
    columns=[1, 2],
)
def nudged_frame(columns: int, rng: np.random.Generator) -> Case:
    points, W, Theta = (
        centred(rng.normal(size=(5, 3))),
        rng.normal(size=(3, columns)),
        rng.normal(size=(columns, columns)),
    )
    slopes = gradient(lambda W: (Theta * (W.T @ W - np.eye(columns))).sum() - projected_scatter(points, W), W)
    return Case(slopes, X=points.T, W=W, Theta=Theta)


@stationary.by_running(
    en="Climb to the unit direction of widest spread, and apply the scatter to it sample by sample.",
    zh="用梯度上升找到投影最分散的单位方向，再逐个样本地把散度矩阵作用于它。",
    value="image",
    d=[2, 4],
)
@kept.by_running(
    en="Measure the spread along that direction, beside the largest eigenvalue.",
    zh="测量该方向上的散度，与最大的特征值比较。",
    value="spread",
    d=[2, 4],
)
def climbed(d: int, rng: np.random.Generator) -> Iterator[Case]:
    for _ in range(2):
        points = centred(rng.normal(size=(12, d)) * [4, 1, 1, 1][:d])
        w = widest_direction(points)
        yield Case(
            image=sum(x * (x @ w) for x in points),
            spread=projected_scatter(points, w),
            X=points.T,
            w=w,
            lambda_=principal_axes(points)[0][0],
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
