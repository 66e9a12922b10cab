"""Principal component analysis with a kernel."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch06.kernel_functions import quadratic_features
from melon_proofs.book.ch10.embeddings import principal_axes
from melon_proofs.book.procedures.geometry import centred, eigenpairs
from melon_proofs.claims import Case, Claim, Source, definition, erratum, slip, step

FEATURES = r"\Phi \in \mathbb{R}^{d \times m}"
COEFFICIENTS = r"\alpha \in \mathbb{R}^m"
KERNEL_MATRIX = r"K = \Phi^T \Phi"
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
        r"Write $z_i = \phi(x_i)$ for a sample's features. A principal direction $w$ meets the condition below, as in "
        r"10.17. It follows that $w$ is a mix of the samples, so it is enough to find the $m$ coefficients.",
        r"记样本在特征空间中的像为 $z_i = \phi(x_i)$。与式 10.17 一样，主成分方向 $w$ 满足下面的条件。"
        r"由此可知 $w$ 是各样本的线性组合，只需求出 $m$ 个系数。",
    ),
    source=Source(section="10.4"),
    keywords=[("kernel PCA", "核主成分分析"), "KPCA", ("kernel matrix", "核矩阵"), ("kernel trick", "核技巧")],
    given=[
        r"z_i, w \in \mathbb{R}^d",
        r"\lambda > 0",
        r"\left(\sum_{i=1}^{m} z_i z_i^T\right) w = \lambda w \tag{10.19}",
    ],
    where=[r"\alpha_i = \frac{z_i^T w}{\lambda}"],
    chain=[
        "w",
        step(
            r"= \frac{1}{\lambda} \left(\sum_{i=1}^{m} z_i z_i^T\right) w",
            en=r"Divide the condition by $\lambda$.",
            zh=r"把条件两边除以 $\lambda$。",
        ),
        step(
            r"= \sum_{i=1}^{m} z_i \alpha_i \tag{10.20}",
            en="Regroup. Each $z_i^T w$ is just a number.",
            zh="重新结合，每个 $z_i^T w$ 都只是一个数。",
        ),
    ],
    numbers={"z": [[1, 2], [-1, -2]], "w": [1, 2], "lambda_": 10},
)
dual = kernel.formula(
    en=r"Put that mix into the condition, with $\phi_i$ for $\phi(x_i)$. Both sides are then $\Phi$ times a vector, "
    r"$K \alpha$ on the left and $\lambda \alpha$ on the right. So every eigenvector $\alpha$ of $K$ gives a principal "
    r"direction, with the same eigenvalue.",
    zh=r"把这个线性组合代回条件，$\phi(x_i)$ 简记为 $\phi_i$。这时两边都是 $\Phi$ 乘以一个向量，左边是 $K \alpha$，"
    r"右边是 $\lambda \alpha$。所以 $K$ 的每个特征向量 $\alpha$ 都给出一个主成分方向，特征值相同。",
    inherit=False,
    given=[FEATURES, COEFFICIENTS, r"\lambda > 0", r"K \alpha = \lambda \alpha \tag{10.24}"],
    where=[r"\phi_i = \Phi_{:,i}", KERNEL_MATRIX, r"w = \sum_{i=1}^{m} \phi_i \alpha_i \tag{10.22}"],
    chain=[
        r"\left(\sum_{i=1}^{m} \phi_i \phi_i^T\right) w",
        step(
            r"= \Phi \Phi^T \Phi \alpha",
            en=r"The sum of outer products is $\Phi \Phi^T$, and the mix is $\Phi \alpha$.",
            zh=r"外积之和是 $\Phi \Phi^T$，线性组合是 $\Phi \alpha$。",
        ),
        step(
            r"= \Phi K \alpha",
            en="Regroup. The features meet only in inner products, which are kernel values.",
            zh="重新结合。特征只以内积的形式出现，而内积就是核函数的值。",
        ),
        step(
            r"= \lambda w \tag{10.21}", en=r"Use $K \alpha = \lambda \alpha$.", zh=r"代入 $K \alpha = \lambda \alpha$。"
        ),
    ],
    numbers={**TWO_POINTS, "lambda_": 10},
)
kernel.concludes(dual)
length = kernel.formula(
    en=r"We add the scale: $w$ has length 1 only if $\|\alpha\|^2 = 1/\lambda$.",
    zh=r"我们补充一点：只有 $\|\alpha\|^2 = 1/\lambda$ 时，$w$ 才是单位向量。",
    inherit=False,
    given=dual.given,
    where=[KERNEL_MATRIX, r"w = \Phi \alpha"],
    chain=[
        r"\|w\|^2",
        step(r"= \alpha^T K \alpha", en="Put in $w$.", zh="代入 $w$。"),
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


@dual.by_running(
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
    en=r"A new point $x$, with the features $u = \phi(x)$, is projected by kernel values alone. Here $\kappa_i$ is "
    r"$\kappa(x_i, x)$. Every training sample takes part, which makes this costly.",
    zh=r"新样本 $x$ 的像为 $u = \phi(x)$，其投影只需核函数的值即可算出，这里 $\kappa_i$ 就是 $\kappa(x_i, x)$。"
    r"求和遍及所有训练样本，所以计算开销较大。",
    inherit=False,
    given=[r"\phi_i \in \mathbb{R}^d", r"u \in \mathbb{R}^d"],
    where=[r"w = \sum_{i=1}^{m} \phi_i \alpha_i", r"\kappa_i = \phi_i^T u"],
    opening=[
        definition(
            r"\kappa(x_i, x_j) = \phi(x_i)^T \phi(x_j) \tag{10.23}",
            en="A kernel gives the inner product of two images without building them.",
            zh="核函数直接给出两个像的内积，不必把像算出来。",
        )
    ],
    chain=[
        "w^T u",
        step(
            r"= \sum_{i=1}^{m} \alpha_i \phi_i^T u",
            en="Put in $w$. An inner product is linear.",
            zh="代入 $w$，内积是线性的。",
        ),
        step(
            r"= \sum_{i=1}^{m} \alpha_i \kappa_i \tag{10.25}",
            en="Each inner product is a kernel value.",
            zh="每个内积都是核函数的值。",
        ),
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
                at="10.19",
            ),
        )
    ],
)


@several.by_enumeration(en="Add up the four outer products.", zh="把四个外积相加。")
def scatter_of_four() -> Any:
    return sum(np.outer(phi, phi) for phi in ((2, 0), (-2, 0), (0, 1), (0, -1)))
