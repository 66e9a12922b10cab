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
from melon_proofs.book.ch10.principal_components import CHOSEN, SHARES, WEIGHTED
from melon_proofs.book.procedures.random_inputs import orthonormal
from melon_proofs.claims import Case, Claim, Source, slip, step

GRAM = [r"C \in \mathbb{R}^{n \times n}", r"C \succ 0"]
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
    says=("The error is the quadratic form $w^T C w$.", "误差可以写成二次型 $w^T C w$。"),
    source=Source(section="10.5.2", equations="10.28"),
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
least = weights.formula(
    en="So $C$ is positive definite whenever it is invertible. Then no weights do better than $w^*$.",
    zh="因此 $C$ 只要可逆就是正定的。这时没有哪组权重比 $w^*$ 更好。",
    inherit=False,
    given=[*GRAM, r"w \in \mathbb{R}^n", r"\mathbf{1}^T w = 1"],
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


entries = weights.formula(
    en="Entry by entry, $w^*$ is the book's formula. Its $C_{jk}^{-1}$ is an entry of the inverse.",
    zh="把 $w^*$ 逐个分量写出，就是书中的公式。书中的 $C_{jk}^{-1}$ 指逆矩阵的元素。",
    inherit=False,
    given=[*GRAM, r"1 \le j \le n"],
    chain=[
        r"\left(" + BEST + r"\right)_j",
        step(
            r"= \frac{\sum_{k=1}^{n} (C^{-1})_{jk}}{\sum_{l=1}^{n} \sum_{s=1}^{n} (C^{-1})_{ls}}",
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
        "With the weights $w_{ij}$ fixed, LLE seeks places $z_i$ in $r$ dimensions that the same weights rebuild well. "
        "They are the columns of $Z$, and $Z Z^T = I$. Which are best?",
        "权重 $w_{ij}$ 固定之后，局部线性嵌入在 $r$ 维空间中寻找仍能被这些权重很好地重构的点 $z_i$。"
        "它们是 $Z$ 的各列，且 $Z Z^T = I$。怎样取最好？",
    ),
    says=(
        r"Column $i$ of $Z - Z W^T$ is $z_i - \sum_j w_{ij} z_j$, so the first line is the total error.",
        r"$Z - Z W^T$ 的第 $i$ 列是 $z_i - \sum_j w_{ij} z_j$，所以第一行就是总误差。",
    ),
    source=Source(section="10.5.2", equations="10.29, 10.31"),
    given=[SQUARE, r"Z \in \mathbb{R}^{r \times m}"],
    where=[COST],
    chain=[
        r"\|Z - Z W^T\|_F^2",
        step(r"= \|Z (I - W)^T\|_F^2", en="Take out $Z$.", zh="提出 $Z$。"),
        step(
            r"= \operatorname{tr}(Z M Z^T)",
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


bottom = embedding.formula(
    en="As in PCA, the trace is a sum of the eigenvalues of $M$, weighted by shares between 0 and 1 that add up to "
    "$r$. We take that over from there, and do not prove it again. "
    r"Let the $r$ smallest, $\lambda_i$, have the shares $p_i$, and the others, $\nu_j$, the shares $q_j$, with $t$ "
    "between the groups. "
    "The bottom eigenvectors reach the bound.",
    zh=r"与 PCA 一样，这个迹是 $M$ 的特征值的加权和，各份额介于 0 和 1 之间，总和为 $r$。这里直接引用，不再证明。"
    r"设最小的 $r$ 个特征值 $\lambda_i$ 的份额为 $p_i$，其余特征值 $\nu_j$ 的份额为 $q_j$，$t$ 介于两组之间。"
    "取最小的几个特征值对应的特征向量，恰好达到下界。",
    inherit=False,
    given=[*SHARES, r"\lambda_i \le t", r"\nu_j \ge t"],
    chain=[
        WEIGHTED,
        step(
            "= " + CHOSEN + r" + \sum_{i=1}^{r} (t - \lambda_i)(1 - p_i) + \sum_{j=1}^{s} (\nu_j - t) q_j",
            en="The terms in $t$ cancel, because the shares add up to $r$.",
            zh="因为各份额之和为 $r$，含 $t$ 的项恰好抵消。",
        ),
        step(r"\ge " + CHOSEN, en="No factor in the last two sums is negative.", zh="后两个和式中的因子都非负。"),
    ],
    numbers={"lambda_": [1], "nu": [5], "p": [0.36], "q": [0.64], "t": 3},
)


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
