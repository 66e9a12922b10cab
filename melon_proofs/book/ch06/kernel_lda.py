"""Linear discriminant analysis with a kernel."""

from typing import Any

import numpy as np

from melon_proofs.book.ch03.scatter import classes, within_scatter
from melon_proofs.book.ch06.kernel_functions import quadratic_features
from melon_proofs.book.procedures.random_inputs import labelled_points
from melon_proofs.claims import Case, Claim, Source, definition, slip, step

SHAPES = [r"X \in \mathbb{R}^{m \times d}", r"\alpha \in \mathbb{R}^m", r"y \in \{0,1\}^m", "m_0 > 0", "m_1 > 0"]
FEATURES = [
    "K = X X^T",
    r"w = X^T \alpha",
    r"m_1 = \sum_{i=1}^{m} y_i",
    "m_0 = m - m_1",
    r"\mu_0 = \frac{1}{m_0} X^T (\mathbf{1} - y)",
    r"\mu_1 = \frac{1}{m_1} X^T y",
]
KERNEL_MEANS = [r"\hat\mu_0 = \frac{1}{m_0} K (\mathbf{1} - y)", r"\hat\mu_1 = \frac{1}{m_1} K y"]
BETWEEN = r"S_b = (\mu_1 - \mu_0) (\mu_1 - \mu_0)^T"
M = r"\mathbf{M} = (\hat\mu_0 - \hat\mu_1) (\hat\mu_0 - \hat\mu_1)^T"
WITHIN = [r"Z = X - (\mathbf{1} - y) \mu_0^T - y \mu_1^T", "S_w = Z^T Z"]
N = r"\mathbf{N} = K K^T - m_0 \hat\mu_0 \hat\mu_0^T - m_1 \hat\mu_1 \hat\mu_1^T"
CLASSES = {"X": [[1], [3], [5]], "y": [0, 0, 1], "alpha": [1, 0, 0]}

lda = Claim(
    "ch06.kernel-lda",
    en="Linear discriminant analysis with a kernel",
    zh="核线性判别分析",
    question=(
        "LDA seeks the direction $w$ with the most scatter between two classes for the least within them. Can both "
        "scatters be computed from the kernel matrix, without the features?",
        "LDA 寻找类间散度大、类内散度小的方向 $w$。不用特征本身，只用核矩阵，能算出这两个散度吗？",
    ),
    opening=[
        definition(
            r"\max_w J(w) = \frac{w^T S_b w}{w^T S_w w} \tag{6.60}",
            en=r"This is (3.35) for the features $\phi(x)$. We leave the book's mark $\phi$ off the means and the "
            "scatters.",
            zh=r"这就是特征空间中的式 (3.35)。均值和散度矩阵都省去了书中的上标 $\phi$。",
        )
    ],
    says=(
        "By the representer theorem, the best projection $h(x)$ is a sum of kernel values. That makes its $w$ a "
        "combination of the features.",
        "由表示定理，最优的投影 $h(x)$ 是核函数值的线性组合，于是相应的 $w$ 是特征的线性组合。",
    ),
    source=Source(section="6.6"),
    keywords=["KLDA", ("kernel LDA", "核线性判别分析"), ("kernel method", "核方法"), "LDA"],
    given=[r"x, x_i \in \mathbb{R}^n", r"\phi : \mathbb{R}^n \to \mathbb{R}^d"],
    where=[r"\kappa(u, v) = \phi(u)^T \phi(v)", r"w = \sum_{i=1}^{m} \alpha_i \phi(x_i) \tag{6.65}"],
    chain=[
        r"\sum_{i=1}^{m} \alpha_i \kappa(x, x_i)",
        step(
            r"= \phi(x)^T \sum_{i=1}^{m} \alpha_i \phi(x_i)",
            en=r"Write out the kernel, and take $\phi(x)^T$ out of the sum.",
            zh=r"把核函数写成内积，再把 $\phi(x)^T$ 提到求和号外。",
        ),
        step(r"= w^T \phi(x)", en="A number is its own transpose.", zh="数的转置等于它自身。"),
    ],
)
between = lda.formula(
    en=r"Let the rows of $X$ be the features $\phi(x_i)$. The vector $y$ marks class 1, and $\mathbf{1} - y$ class 0: "
    r"the book's $\mathbf{1}_1$ and $\mathbf{1}_0$. So entry $i$ of $\hat\mu_c$ is the mean of $\kappa(x_i, x)$ over "
    "the $x$ of class $c$. First the numerator.",
    zh=r"以各特征 $\phi(x_i)$ 为 $X$ 的行。$y$ 是第 1 类的指示向量，$\mathbf{1} - y$ 是第 0 类的，"
    r"即书中的 $\mathbf{1}_1$ 和 $\mathbf{1}_0$。"
    r"所以 $\hat\mu_c$ 的第 $i$ 个分量是 $\kappa(x_i, x)$ 对第 $c$ 类的 $x$ 的平均。先看分子。",
    inherit=False,
    given=SHAPES,
    where=[*FEATURES, KERNEL_MEANS[0] + r" \tag{6.66}", KERNEL_MEANS[1] + r" \tag{6.67}", BETWEEN, M + r" \tag{6.68}"],
    chain=[
        "w^T S_b w",
        step(
            r"= \alpha^T (X \mu_1 - X \mu_0) (X \mu_1 - X \mu_0)^T \alpha",
            en=r"Put in $w = X^T \alpha$, and take $X$ into the brackets.",
            zh=r"代入 $w = X^T \alpha$，把 $X$ 乘进括号。",
        ),
        step(
            r"= \alpha^T \mathbf{M} \alpha",
            en=r"$X X^T$ is $K$, so $X \mu_c = \hat\mu_c$. Changing the sign of both brackets changes nothing.",
            zh=r"$X X^T$ 就是 $K$，所以 $X \mu_c = \hat\mu_c$。两个括号同时变号，结果不变。",
        ),
    ],
    numbers=CLASSES,
)
within = lda.formula(
    en="Now the denominator. The rows of $Z$ are the features less the means of their classes.",
    zh="再看分母。$Z$ 的各行是特征减去所属类的均值。",
    inherit=False,
    given=SHAPES,
    where=[*FEATURES, *KERNEL_MEANS, *WITHIN, N + r" \tag{6.69}"],
    chain=[
        "w^T S_w w",
        step(
            r"= w^T (X^T X - m_0 \mu_0 \mu_0^T - m_1 \mu_1 \mu_1^T) w",
            en=r"Multiply out. The features of class $c$ add up to $m_c \mu_c$, so its two cross terms take "
            r"$m_c \mu_c \mu_c^T$ away twice, and its last term gives it back once.",
            zh=r"展开。第 $c$ 类的特征之和为 $m_c \mu_c$，所以两个交叉项各减去一个 $m_c \mu_c \mu_c^T$，"
            "最后一项又加回一个。",
        ),
        step(
            r"= \alpha^T \mathbf{N} \alpha",
            en=r"Put in $w = X^T \alpha$. Then $X X^T X X^T$ is $K K^T$, and again $X \mu_c = \hat\mu_c$.",
            zh=r"代入 $w = X^T \alpha$。$X X^T X X^T$ 就是 $K K^T$，且仍有 $X \mu_c = \hat\mu_c$。",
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
ratio = lda.formula(
    en=r"So $J$ is a function of $\alpha$ that needs only the kernel matrix. It has the form of (3.35), and is "
    "maximised in the same way.",
    zh=r"于是 $J$ 成了 $\alpha$ 的函数，且只用到核矩阵。它与式 (3.35) 形式相同，最大化的方法也相同。",
    inherit=False,
    given=SHAPES,
    where=[*FEATURES, *KERNEL_MEANS, BETWEEN, M, *WITHIN, N],
    chain=[
        r"\frac{w^T S_b w}{w^T S_w w}",
        step(
            r"= \frac{\alpha^T \mathbf{M} \alpha}{\alpha^T \mathbf{N} \alpha} \tag{6.70}",
            en="Divide the one by the other.",
            zh="分子除以分母。",
        ),
    ],
)
lda.concludes(ratio)

PROJECTED: dict[str, Any] = {
    "en": "Project explicit quadratic features, and measure the scatter.",
    "zh": "把显式的二次特征投影后计算散度。",
}


@between.by_running(value="between", first=(2, 4), **PROJECTED)
@within.by_running(value="within", first=(2, 4), **PROJECTED)
def projected_features(first: int, rng: np.random.Generator) -> Case:
    points, y = labelled_points(rng, first, 3)
    X, alpha = quadratic_features(points), rng.normal(size=len(y))
    along = X @ (alpha @ X)
    gap = np.subtract(*(members.mean() for members in classes(along, y)))
    return Case(between=gap**2, within=within_scatter(along, y), X=X, y=y, alpha=alpha)
