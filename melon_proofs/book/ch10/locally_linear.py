"""Locally linear embedding: the weights, then the places."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch10.embeddings import (
    embedding_eigenpairs,
    embedding_error,
    lle_weights,
    rebuilding_error,
    rebuilding_weights,
)
from melon_proofs.book.ch10.pca_optimality import CHOSEN, SHARES, WEIGHTED
from melon_proofs.book.procedures.random_inputs import orthonormal
from melon_proofs.claims import Case, Claim, Source, definition, in_prose, slip, step

GRAM = [r"C \in \mathbb{R}^{n \times n}", r"C \succ 0"]
VECTOR = r"w \in \mathbb{R}^n"
TOTAL = r"\mathbf{1}^T C^{-1} \mathbf{1}"
BEST = r"\frac{C^{-1} \mathbf{1}}{" + TOTAL + "}"

weights = Claim(
    "ch10.lle-weights",
    en="The weights that rebuild a point from its neighbours",
    zh="用近邻重构样本的最优权重",
    question=(
        "LLE writes a point $y$ as a mix of its $n$ neighbours $x_j$, with weights that add up to 1. Which "
        "weights come closest?",
        "局部线性嵌入把样本 $y$ 表示为它的 $n$ 个近邻 $x_j$ 的线性组合，权重之和为 1。哪组权重的误差最小？",
    ),
    says=(
        "Each sample has weights of its own, so take one at a time. Its error is the quadratic form $w^T C w$.",
        "各样本的权重互不相干，可以逐个求解。一个样本的误差可以写成二次型 $w^T C w$。",
    ),
    source=Source(section="10.5.2"),
    keywords=[
        ("locally linear embedding", "局部线性嵌入"),
        "LLE",
        ("manifold learning", "流形学习"),
        ("Lagrange multiplier", "拉格朗日乘子"),
    ],
    given=[r"y \in \mathbb{R}^d", r"x_j \in \mathbb{R}^d", r"\sum_{j=1}^{n} w_j = 1"],
    where=[r"C_{jk} = (y - x_j)^T (y - x_k)"],
    chain=[
        r"\left\|y - \sum_{j=1}^{n} w_j x_j\right\|^2",
        step(
            r"= \left\|\sum_{j=1}^{n} w_j (y - x_j)\right\|^2",
            en="The weights add up to 1, so $y$ can go inside.",
            zh="权重之和为 1，所以 $y$ 可以移入和式。",
        ),
        step(r"= \sum_{j=1}^{n} \sum_{k=1}^{n} w_j w_k C_{jk}", en="Multiply out.", zh="展开。"),
    ],
    numbers={"y": [0, 0], "x": [[1, 0], [0, 2]], "w": [0.8, 0.2]},
)
weights.formula(
    en=r"The constraint is $\mathbf{1}^T w = 1$. Give it a multiplier, and differentiate.",
    zh=r"约束可以写成 $\mathbf{1}^T w = 1$。给它配上乘子，再求导。",
    inherit=False,
    given=[GRAM[0], "C = C^T", VECTOR],
    where=[r"L = w^T C w + \lambda (\mathbf{1}^T w - 1)"],
    chain=[
        r"\frac{\partial L}{\partial w}",
        step(
            r"= 2 C w + \lambda \mathbf{1}",
            en="The gradient of $w^T C w$ is $(C + C^T) w$, and $C$ is symmetric.",
            zh="$w^T C w$ 的梯度是 $(C + C^T) w$，而 $C$ 是对称的。",
        ),
    ],
    numbers={"C": [[1, 0], [0, 4]], "w": [0.5, 0.5], "lambda_": -1},
)
weights.formula(
    en="Set that to 0. Suppose that $C$ is invertible, which makes it positive definite.",
    zh="令它为 0。假设 $C$ 可逆，这时它是正定的。",
    inherit=False,
    given=[*GRAM, VECTOR, r"2 C w + \lambda \mathbf{1} = 0", r"\mathbf{1}^T w = 1"],
    chain=[
        "w",
        step(
            r"= \frac{C^{-1} (C w)}{\mathbf{1}^T C^{-1} (C w)}",
            en="The top is $w$, and the bottom is 1 by the constraint.",
            zh="分子就是 $w$；由约束，分母等于 1。",
        ),
        step(
            r"= \frac{-\frac{\lambda}{2} C^{-1} \mathbf{1}}{-\frac{\lambda}{2} " + TOTAL + "}",
            en=r"The gradient is 0, so $C w = -\frac{\lambda}{2} \mathbf{1}$.",
            zh=r"梯度为 0，所以 $C w = -\frac{\lambda}{2} \mathbf{1}$。",
        ),
        step("= " + BEST, en="The multiplier cancels.", zh="约去乘子。"),
    ],
    numbers={"C": [[1, 0], [0, 4]], "w": [0.8, 0.2], "lambda_": -1.6},
)
entries = weights.formula(
    en="Entry by entry, that is the book's formula. Its $C_{jk}^{-1}$ is an entry of the inverse.",
    zh="把它逐个分量写出，就是书中的公式。书中的 $C_{jk}^{-1}$ 指逆矩阵的元素。",
    inherit=False,
    given=[*GRAM, r"1 \le j \le n"],
    chain=[
        r"\left(" + BEST + r"\right)_j",
        step(
            r"= \frac{\sum_{k=1}^{n} (C^{-1})_{jk}}{\sum_{l=1}^{n} \sum_{s=1}^{n} (C^{-1})_{ls}} \tag{10.28}",
            en="To multiply by a vector of ones is to add up. The weights plainly sum to 1.",
            zh="乘以全 1 向量就是求和。显然各权重之和为 1。",
        ),
    ],
    slips=[
        slip(
            r"\frac{\sum_{k=1}^{n} \frac{1}{C_{jk}}}{\sum_{l=1}^{n} \sum_{s=1}^{n} \frac{1}{C_{ls}}}",
            en="The book's $C_{jk}^{-1}$ is read as the reciprocal of an entry.",
            zh="把书中的 $C_{jk}^{-1}$ 理解成了元素的倒数。",
        )
    ],
    numbers={"C": [[2, 1], [1, 4]], "j": 1},
)
weights.concludes(entries)
least = weights.formula(
    en="That point, $w^*$, is the minimum.",
    zh="这个驻点 $w^*$ 就是最小值点。",
    inherit=False,
    given=[*GRAM, VECTOR, r"\mathbf{1}^T w = 1"],
    where=["w^* = " + BEST],
    chain=[
        "w^T C w",
        step(
            r"= \frac{1}{" + TOTAL + "} + (w - w^*)^T C (w - w^*)",
            en="Complete the square. All entries of $C w^*$ are equal, and those of $w - w^*$ add up to 0, so there "
            "is no cross term.",
            zh="配方。$C w^*$ 的各分量相等，而 $w - w^*$ 的分量之和为 0，所以没有交叉项。",
        ),
        step(
            r"\ge \frac{1}{" + TOTAL + "}",
            en="The last term is positive unless $w = w^*$.",
            zh="除非 $w = w^*$，最后一项总是正的。",
        ),
    ],
    numbers={"C": [[1, 0], [0, 4]], "w": [0.5, 0.5]},
)


def neighbourhood(n: int, rng: np.random.Generator) -> tuple[Any, Any, Any]:
    """A point, fewer neighbours than dimensions, and their C."""
    y, x = rng.normal(size=6), rng.normal(size=(n, 6))
    return y, x, (y - x) @ (y - x).T


@weights.by_running(
    en="Mix random neighbours, and measure the error.", zh="对随机的近邻作线性组合，测量误差。", n=[2, 3, 4]
)
@least.by_running(
    en="Do so with the weights that an optimiser finds, and with others.",
    zh="分别使用数值优化求得的权重和其他权重。",
    n=[2, 3, 4],
)
def errors(n: int, rng: np.random.Generator) -> Iterator[Case]:
    y, x, C = neighbourhood(n, rng)
    found = rebuilding_weights(y, x)
    for w in (found, *rng.dirichlet(np.ones(n), 4)):
        yield Case(rebuilding_error(y, x, w), y=y, x=x, w=w, C=C, tight=w is found)


@entries.by_running(en="Minimise the error numerically.", zh="用数值方法使误差最小。", n=[2, 3, 4])
def optimised(n: int, rng: np.random.Generator) -> Iterator[Case]:
    y, x, C = neighbourhood(n, rng)
    return (Case(weight, C=C, j=j) for j, weight in enumerate(rebuilding_weights(y, x), 1))


SQUARE = r"W \in \mathbb{R}^{m \times m}"
COST = "M = (I - W)^T (I - W)"

embedding = Claim(
    "ch10.lle-embedding",
    en="LLE places the points by the bottom eigenvectors",
    zh="局部线性嵌入由最小的几个特征值对应的特征向量给出",
    question=(
        "With the weights $w_{ij}$ fixed, LLE seeks places $z_i$ in $d'$ dimensions that the same weights rebuild "
        "well. "
        "They are the columns of $Z$, and $Z Z^T = I$. Which are best?",
        "权重 $w_{ij}$ 固定之后，局部线性嵌入在 $d'$ 维空间中寻找仍能被这些权重很好地重构的点 $z_i$。"
        "它们是 $Z$ 的各列，且 $Z Z^T = I$。怎样取最好？",
    ),
    says=(
        r"Gather the weights in $W$, with $W_{ij} = 0$ where $j$ is no neighbour of $i$. The error is then a trace.",
        r"把权重排成矩阵 $W$，$j$ 不是 $i$ 的近邻时取 $W_{ij} = 0$。于是总误差可以写成迹。",
    ),
    source=Source(section="10.5.2"),
    keywords=[
        ("locally linear embedding", "局部线性嵌入"),
        "LLE",
        ("manifold learning", "流形学习"),
        ("eigendecomposition", "特征值分解"),
    ],
    opening=[
        definition(
            r"\min_{z_1, \dots, z_m} \sum_{i=1}^{m} \left\|z_i - \sum_{j \in Q_i} w_{ij} z_j\right\|_2^2 \tag{10.29}",
            en="Each place should be the same mix of its neighbours $Q_i$ as the sample was.",
            zh="每个低维坐标都应当与原样本一样，是其近邻 $Q_i$ 的同一个线性组合。",
        )
    ],
    given=[SQUARE, r"Z \in \mathbb{R}^{d' \times m}"],
    where=["z_i = Z_{:,i}", COST + r" \tag{10.30}"],
    chain=[
        r"\sum_{i=1}^{m} \left\|z_i - \sum_{j=1}^{m} W_{ij} z_j\right\|^2",
        step(
            r"= \|Z - Z W^T\|_F^2",
            en="Column $i$ of $Z W^T$ mixes the places by row $i$ of $W$. The squared lengths of all columns add up to "
            "the squared Frobenius norm.",
            zh="$Z W^T$ 的第 $i$ 列是以 $W$ 的第 $i$ 行为系数的线性组合；各列长度的平方和就是 F 范数的平方。",
        ),
        step(r"= \|Z (I - W)^T\|_F^2", en="Take out $Z$.", zh="提出 $Z$。"),
        step(
            r"= \operatorname{tr}(Z M Z^T) \tag{10.31}",
            en=r"Use $\|A\|_F^2 = \operatorname{tr}(A A^T)$.",
            zh=r"利用 $\|A\|_F^2 = \operatorname{tr}(A A^T)$。",
        ),
    ],
    slips=[
        slip(
            r"\operatorname{tr}(Z (I - W)(I - W)^T Z^T)",
            en="The factors of $M$ are swapped. $W$ need not be symmetric.",
            zh="把 $M$ 的两个因子写反了，而 $W$ 未必对称。",
        )
    ],
    numbers={"Z": [[0, 1, 3]], "W": [[0, 1, 0], [0.5, 0, 0.5], [0, 1, 0]]},
)


def random_weights(rng: np.random.Generator) -> Any:
    return lle_weights(rng.normal(size=(6, 4)), 3)


@embedding.by_running(
    en="Rebuild random places one by one, with the weights of random points.",
    zh="用随机样本的权重，逐个重构随机的低维坐标。",
    r=[1, 2],
)
def total_error(r: int, rng: np.random.Generator) -> Case:
    W, places = random_weights(rng), rng.normal(size=(6, r))
    return Case(embedding_error(places, W), Z=places.T, W=W)


embedding.formula(
    en=r"Minimise that under $Z Z^T = I$, with a diagonal matrix of multipliers as in PCA. The gradient is 0 when each "
    r"row of $Z$ is an eigenvector of $M$. The error is then the sum of their eigenvalues, so take the smallest.",
    zh=r"在约束 $Z Z^T = I$ 下求它的最小值，与 PCA 一样引入对角的乘子矩阵。梯度为 0 时，"
    r"$Z$ 的每一行都是 $M$ 的特征向量，误差等于相应的特征值之和，所以应取最小的几个。",
    inherit=False,
    given=[
        r"Z \in \mathbb{R}^{d' \times m}",
        r"M \in \mathbb{R}^{m \times m}",
        "M = M^T",
        r"\lambda \in \mathbb{R}^{d'}",
    ],
    where=[
        r"\Lambda = \operatorname{diag}(\lambda)",
        r"L = \operatorname{tr}(Z M Z^T) - \operatorname{tr}\left(\Lambda (Z Z^T - I)\right)",
    ],
    chain=[
        r"\frac{\partial L}{\partial Z}",
        step(
            r"= 2 Z M - 2 \Lambda Z",
            en=r"$Z$ stands twice in each trace, and both $M$ and $\Lambda$ are symmetric.",
            zh=r"每个迹中 $Z$ 都出现两次，且 $M$ 和 $\Lambda$ 都是对称的。",
        ),
    ],
)
theorem = in_prose(
    r"\min_{Z Z^T = I} \operatorname{tr}(Z M Z^T) = "
    + CHOSEN
    + r", \quad \lambda_1 \le \lambda_2 \le \dots \le \lambda_m",
    en="So the best rows of $Z$ are the eigenvectors of the $d'$ smallest eigenvalues.",
    zh="所以 $Z$ 的各行应取最小的 $d'$ 个特征值对应的特征向量。",
)
bottom = embedding.formula(
    en="No other $Z$ does better. As in PCA, the trace is a sum of the eigenvalues of $M$, weighted by shares between "
    "0 and 1 that add up to "
    "$d'$. We take that over from there, and do not prove it again. "
    r"Let the $d'$ smallest, $\lambda_i$, have the shares $p_i$, and the others, $\nu_j$, the shares $q_j$, with $t$ "
    "between the groups. "
    "The bottom eigenvectors reach the bound.",
    zh=r"其他的 $Z$ 都不会更好。与 PCA 一样，这个迹是 $M$ 的特征值的加权和，各份额介于 0 和 1 之间，总和为 $d'$。"
    r"这里直接引用，不再证明。"
    r"设最小的 $d'$ 个特征值 $\lambda_i$ 的份额为 $p_i$，其余特征值 $\nu_j$ 的份额为 $q_j$，$t$ 介于两组之间。"
    "取最小的几个特征值对应的特征向量，恰好达到下界。",
    inherit=False,
    given=[*SHARES, r"\lambda_i \le t", r"\nu_j \ge t"],
    chain=[
        WEIGHTED,
        step(
            "= " + CHOSEN + r" + \sum_{i=1}^{d'} (t - \lambda_i)(1 - p_i) + \sum_{j=1}^{s} (\nu_j - t) q_j",
            en="The terms in $t$ cancel, because the shares add up to $d'$.",
            zh="因为各份额之和为 $d'$，含 $t$ 的项恰好抵消。",
        ),
        step(r"\ge " + CHOSEN, en="No factor in the last two sums is negative.", zh="后两个和式中的因子都非负。"),
    ],
    numbers={"lambda_": [1], "nu": [5], "p": [0.36], "q": [0.64], "t": 3},
    closing=[theorem],
)
embedding.concludes(theorem)


@bottom.by_running(
    en="Take the error of the bottom eigenvectors, and of random orthonormal places.",
    zh="分别计算最小的几个特征向量和随机标准正交坐标的误差。",
    r=[2, 3, 4],
)
def against_random_places(r: int, rng: np.random.Generator) -> Iterator[Case]:
    W = random_weights(rng)
    values, vectors = embedding_eigenpairs(W)
    for number, places in enumerate([vectors[:, :r], *(orthonormal(rng, 6, r) for _ in range(5))]):
        shares, error = ((vectors.T @ places) ** 2).sum(axis=1).clip(0, 1), embedding_error(places, W)
        for low in (np.arange(r), np.arange(r)[::-1]):  # the eigenvalue 0 would hide a term that is always first
            yield Case(
                error, lambda_=values[low], nu=values[r:], p=shares[low], q=shares[r:], t=values[r], tight=number == 0
            )


constant = embedding.formula(
    en="We add a warning. The rows of $W$ add up to 1, so the constant vector has the eigenvalue 0. It puts every "
    "point in one place, and libraries drop it.",
    zh="我们补充一点提醒：$W$ 每行之和为 1，所以常向量是特征值 0 的特征向量。它把所有点放在同一处，程序库会把它舍去。",
    inherit=False,
    given=[SQUARE, r"W \mathbf{1} = \mathbf{1}"],
    where=[COST],
    chain=[
        r"\|M \mathbf{1}\|^2",
        step(
            r"= \|(I - W)^T (\mathbf{1} - W \mathbf{1})\|^2", en="Apply the right factor first.", zh="先乘右边的因子。"
        ),
        step("= 0", en="The bracket is 0.", zh="括号内为 0。"),
    ],
    numbers={"W": [[0, 1, 0], [0.5, 0, 0.5], [0, 1, 0]]},
)


@constant.by_running(en="Put every point in one place, and take the error.", zh="把所有点放在同一处，计算误差。")
def collapsed(rng: np.random.Generator) -> Case:
    W = random_weights(rng)
    return Case(embedding_error(np.ones((len(W), 1)), W), W=W)
