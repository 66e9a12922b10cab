"""Kernel methods: the representer theorem, and linear discriminant analysis with a kernel."""

from typing import Any

import numpy as np

from melon_proofs.book.ch03.scatter import classes, within_scatter
from melon_proofs.book.ch06.kernel_functions import quadratic_features
from melon_proofs.book.ch11.penalised import ridge
from melon_proofs.book.procedures.random_inputs import labelled_points
from melon_proofs.claims import Case, Claim, Source, slip, step

FEATURES = r"X \in \mathbb{R}^{m \times d}"

representer = Claim(
    "ch06.representer",
    en="The representer theorem",
    zh="表示定理",
    question=(
        r"A model $h(x) = w^T \phi(x)$ minimises $\Omega(\|w\|)$ plus any loss of its $m$ predictions, with $\Omega$ "
        r"strictly increasing. Why is it always of the form $\sum_i \alpha_i \kappa(x, x_i)$?",
        r"模型 $h(x) = w^T \phi(x)$ 最小化 $\Omega(\|w\|)$ 与 $m$ 个预测值的任意损失之和，其中 $\Omega$ 严格递增。"
        r"为什么它总能写成 $\sum_i \alpha_i \kappa(x, x_i)$？",
    ),
    says=(
        r"We show it for finitely many features, with $\phi(x_i)$ as the rows of $X$. Split any $w$ into a combination "
        "of the rows and a part $u$ perpendicular to them all. The predictions, and so the loss, ignore $u$.",
        r"这里对有限维特征给出证明，以各 $\phi(x_i)$ 为 $X$ 的行。任何 $w$ 都可分解为各行的线性组合，"
        "加上与各行都垂直的部分 $u$。预测值与 $u$ 无关，损失也就与它无关。",
    ),
    source=Source(section="6.6", equations="6.57, 6.58"),
    given=[FEATURES, r"\alpha \in \mathbb{R}^m", r"u \in \mathbb{R}^d", "X u = 0"],
    where=[r"w = X^T \alpha + u", "K = X X^T"],
    chain=["X w", step(r"= K \alpha", en="$X u = 0$.", zh="$X u = 0$。")],
    numbers={"X": [[1, 1]], "alpha": [2], "u": [1, -1]},
)

longer = representer.formula(
    en=r"But any $u$ other than 0 makes $w$ longer, and $\Omega$ greater. So a minimiser has none.",
    zh=r"但只要 $u$ 不为 0，$w$ 就更长，$\Omega$ 就更大。所以最优解不含这一部分。",
    given=[r"\|u\| > 0"],
    chain=[
        r"\|w\|^2",
        step(
            r"= \alpha^T K \alpha + \|u\|^2",
            en="Pythagoras: the parts are perpendicular.",
            zh="两部分互相垂直，用勾股定理。",
        ),
        step(r"> \alpha^T K \alpha", en="That is the squared length without $u$.", zh="这是去掉 $u$ 之后长度的平方。"),
    ],
    numbers={"X": [[1, 1]], "alpha": [2], "u": [1, -1]},
)


@representer.by_running(
    en="Split a random $w$ by least squares, and predict with it.",
    zh="用最小二乘分解随机的 $w$，并用它预测。",
    value="predictions",
    m=(2, 3),
)
@longer.by_running(
    en="Measure the same $w$.",
    zh="计算这个 $w$ 的长度。",
    value="length",
    measures=r"\alpha^T K \alpha + \|u\|^2",
    m=(2, 3),
)
def split_weights(m: int, rng: np.random.Generator) -> Case:
    X, w = rng.normal(size=(m, 5)), rng.normal(size=5)
    alpha = np.linalg.lstsq(X.T, w)[0]
    return Case(predictions=X @ w, length=w @ w, X=X, alpha=alpha, u=w - alpha @ X)


kernel_ridge = representer.formula(
    en=r"Ridge regression is an example. Its solution is a combination of the rows, with "
    r"$\alpha = (K + \lambda I)^{-1} y$.",
    zh=r"岭回归就是一例。它的解是各行的线性组合，系数为 $\alpha = (K + \lambda I)^{-1} y$。",
    inherit=False,
    given=[FEATURES, r"y \in \mathbb{R}^m", r"\lambda > 0"],
    where=["K = X X^T"],
    chain=[
        r"(X^T X + \lambda I)^{-1} X^T y",
        step(
            r"= (X^T X + \lambda I)^{-1} X^T (K + \lambda I) (K + \lambda I)^{-1} y",
            en="Put in a matrix and its inverse.",
            zh="插入一个矩阵及其逆。",
        ),
        step(
            r"= X^T (K + \lambda I)^{-1} y",
            en=r"$X^T (X X^T + \lambda I)$ is $(X^T X + \lambda I) X^T$, so the first inverse cancels.",
            zh=r"$X^T (X X^T + \lambda I)$ 等于 $(X^T X + \lambda I) X^T$，于是前一个逆被消去。",
        ),
    ],
    slips=[
        slip(
            r"X^T K^{-1} y",
            en="The penalty is dropped. That fits every sample exactly, noise and all.",
            zh="丢掉了正则化项，结果连噪声一起精确拟合了每个样本。",
        )
    ],
    numbers={"X": [[1, 1]], "y": [3], "lambda_": 1},
)


@kernel_ridge.by_running(
    en="Fit ridge regression on explicit features.", zh="在显式特征上拟合岭回归。", lambda_=(0.3, 2), m=(2, 3)
)
def fitted_on_features(lambda_: float, m: int, rng: np.random.Generator) -> Case:
    X, y = quadratic_features(rng.normal(size=(m, 2))), rng.normal(size=m)
    return Case(ridge(X, y, lambda_), X=X, y=y)


CLASSES = {"X": [[1], [3], [5], [9]], "y": [0, 0, 1, 1], "alpha": [1, 0, 0, 0]}

lda = Claim(
    "ch06.kernel-lda",
    en="Linear discriminant analysis with a kernel",
    zh="核线性判别分析",
    question=(
        "LDA seeks the direction $w$ with the most scatter between two classes for the least within them. Can both "
        "scatters be computed from the kernel matrix, without the features?",
        "LDA 寻找类间散度大、类内散度小的方向 $w$。不用特征本身，只用核矩阵，能算出这两个散度吗？",
    ),
    says=(
        r"Yes. The rows of $X$ are the features $\phi(x_i)$, and $w$ is a combination of them. The vector $y$ marks "
        r"class 1, and $\mathbf{1} - y$ class 0. Between the classes:",
        r"能。$X$ 的各行是特征 $\phi(x_i)$，$w$ 是它们的线性组合。$y$ 是第 1 类的指示向量，"
        r"$\mathbf{1} - y$ 是第 0 类的。先看类间散度：",
    ),
    source=Source(section="6.6", equations="6.65-6.70"),
    given=[FEATURES, r"\alpha \in \mathbb{R}^m", r"y \in \{0,1\}^m", "m_0 > 0", "m_1 > 0"],
    where=[
        "K = X X^T",
        r"w = X^T \alpha",
        r"m_1 = \sum_{i=1}^{m} y_i",
        "m_0 = m - m_1",
        r"\mu_0 = \frac{1}{m_0} X^T (\mathbf{1} - y)",
        r"\mu_1 = \frac{1}{m_1} X^T y",
        r"\hat\mu_0 = \frac{1}{m_0} K (\mathbf{1} - y)",
        r"\hat\mu_1 = \frac{1}{m_1} K y",
    ],
    chain=[
        r"w^T (\mu_0 - \mu_1) (\mu_0 - \mu_1)^T w",
        step(
            r"= \alpha^T (\hat\mu_0 - \hat\mu_1) (\hat\mu_0 - \hat\mu_1)^T \alpha",
            en=r"$w^T \mu_1 = \alpha^T X \mu_1 = \alpha^T \hat\mu_1$, and so for class 0. "
            r"The matrix in the middle is $M$.",
            zh=r"$w^T \mu_1 = \alpha^T X \mu_1 = \alpha^T \hat\mu_1$，第 0 类同理。中间的矩阵就是 $M$。",
        ),
    ],
    numbers=CLASSES,
)

within = lda.formula(
    en="Within the classes. The rows of $Z$ are the features less the means of their classes.",
    zh="再看类内散度。$Z$ 的各行是特征减去所属类的均值。",
    where=[r"Z = X - (\mathbf{1} - y) \mu_0^T - y \mu_1^T"],
    chain=[
        "w^T Z^T Z w",
        step(
            r"= w^T (X^T X - m_0 \mu_0 \mu_0^T - m_1 \mu_1 \mu_1^T) w",
            en="In each class, the scatter is the sum of the squares less the size times the square of the mean.",
            zh="每一类的散度等于平方和减去样本数乘以均值的平方。",
        ),
        step(
            r"= \alpha^T (K K^T - m_0 \hat\mu_0 \hat\mu_0^T - m_1 \hat\mu_1 \hat\mu_1^T) \alpha",
            en=r"Put in $w = X^T \alpha$. The matrix in the middle is $N$.",
            zh=r"代入 $w = X^T \alpha$，中间的矩阵就是 $N$。",
        ),
    ],
    slips=[
        slip(
            r"\alpha^T (K K^T - \hat\mu_0 \hat\mu_0^T - \hat\mu_1 \hat\mu_1^T) \alpha",
            en="Each mean is taken away once, and not once for each sample of its class.",
            zh="每个均值只减了一次，而该类有几个样本就应减几次。",
        )
    ],
    numbers=CLASSES,
)

PROJECTED: dict[str, Any] = {
    "en": "Project explicit quadratic features, and measure the scatter.",
    "zh": "把显式的二次特征投影后计算散度。",
}


@lda.by_running(value="between", first=(2, 4), **PROJECTED)
@within.by_running(value="within", first=(2, 4), **PROJECTED)
def projected_features(first: int, rng: np.random.Generator) -> Case:
    points, y = labelled_points(rng, first, 3)
    X, alpha = quadratic_features(points), rng.normal(size=len(y))
    along = X @ (alpha @ X)
    gap = np.subtract(*(members.mean() for members in classes(along, y)))
    return Case(between=gap**2, within=within_scatter(along, y), X=X, y=y, alpha=alpha)
