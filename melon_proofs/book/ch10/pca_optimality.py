"""Why the top eigenvectors are best among all directions."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch10.embeddings import principal_axes, projected_scatter
from melon_proofs.book.ch10.pca_criteria import FRAME, KEPT, PCA
from melon_proofs.book.procedures.random_inputs import orthonormal
from melon_proofs.claims import Case, Claim, Source, in_prose, slip, step

SHARES = [r"0 \le p_i \le 1", r"q_j \ge 0", r"\sum_{i=1}^{d'} p_i + \sum_{j=1}^{s} q_j = d'"]
WEIGHTED = r"\sum_{i=1}^{d'} \lambda_i p_i + \sum_{j=1}^{s} \nu_j q_j"
CHOSEN = r"\sum_{i=1}^{d'} \lambda_i"

optimal = Claim(
    "ch10.pca-optimal",
    en="No directions keep more than the top eigenvectors",
    zh="没有哪组方向比前几个特征向量保留得更多",
    question=(
        "Lagrange multipliers only find candidates. Why does no $W$ with orthonormal columns keep more of the scatter, "
        "$" + KEPT + "$, than the top $d'$ eigenvectors? The book does not prove this.",
        "拉格朗日乘子法只给出候选解。为什么任何列标准正交的 $W$，保留的散度 $"
        + KEPT
        + "$ 都不会超过前 $d'$ 个特征向量？书中没有证明这一点。",
    ),
    says=(
        r"By the spectral theorem, which we take as known, $X X^T = \sum_i \lambda_i v_i v_i^T$ with orthonormal "
        "eigenvectors $v_i$. So the scatter "
        r"that is kept is a weighted sum of the eigenvalues. Call the weight $\|W^T v_i\|^2$ the share of $v_i$.",
        r"由谱定理（视为已知），$X X^T = \sum_i \lambda_i v_i v_i^T$，其中特征向量 $v_i$ 标准正交。"
        r"于是保留的散度是各特征值的加权和，把权 $\|W^T v_i\|^2$ 称为 $v_i$ 的份额。",
    ),
    source=Source(section="10.3"),
    keywords=[*PCA, ("spectral theorem", "谱定理"), ("Ky Fan's theorem", "樊畿定理")],
    given=[r"W \in \mathbb{R}^{d \times d'}", r"v_i \in \mathbb{R}^d"],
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


@optimal.by_running(
    en="Project random points, and measure their scatter.", zh="投影随机样本，测量其散度。", r=[1, 2, 3]
)
def kept_scatter(r: int, rng: np.random.Generator) -> Iterator[Case]:
    for points, values, vectors, W, _ in frames(r, rng):
        yield Case(projected_scatter(points, W), lambda_=values, v=vectors.T, W=W)


share = optimal.formula(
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


total = optimal.formula(
    en="The shares add up to $d'$. Here the eigenvectors are the columns of $V$.",
    zh="各份额之和为 $d'$。这里 $V$ 的各列是特征向量。",
    inherit=False,
    given=[*FRAME, r"V \in \mathbb{R}^{d \times d}", "V V^T = I"],
    chain=[
        r"\|W^T V\|_F^2",
        step(r"= \operatorname{tr}(W^T V V^T W)", en="Write the sum of squares as a trace.", zh="把平方和写成迹。"),
        step("= d'", en="The product is the identity of size $d'$.", zh="这个乘积是 $d'$ 阶单位矩阵。"),
    ],
    numbers={"V": [[1, 0], [0, 1]], "W": [[0.6], [0.8]]},
)


@total.by_running(en="Add up the shares of random frames.", zh="对随机的 $W$ 累加各份额。", r=[1, 2, 3])
def all_shares(r: int, rng: np.random.Generator) -> Iterator[Case]:
    for _, _, vectors, W, _ in frames(r, rng):
        yield Case(sum((column @ v) ** 2 for column in W.T for v in vectors.T), V=vectors, W=W)


theorem = in_prose(
    KEPT + r" \le " + CHOSEN,
    en="The first chain writes the trace as such a weighted sum, and the next two show that its shares meet these "
    "conditions.",
    zh="第一段推导把迹写成了这样的加权和，其后两段说明各份额满足这里的条件。",
)
best = optimal.formula(
    en=r"Let the top $d'$ eigenvalues $\lambda_i$ have the shares $p_i$, and the others, $\nu_j$, the shares $q_j$. "
    "Let $t$ lie between the two groups. "
    "The top eigenvectors have $p_i = 1$ and $q_j = 0$, so they reach the bound.",
    zh=r"设最大的 $d'$ 个特征值 $\lambda_i$ 的份额为 $p_i$，其余特征值 $\nu_j$ 的份额为 $q_j$，$t$ 介于两组之间。"
    "取最大的几个特征值对应的特征向量时，$p_i = 1$、$q_j = 0$，恰好达到上界。",
    inherit=False,
    given=[*SHARES, r"\lambda_i \ge t", r"\nu_j \le t"],
    chain=[
        WEIGHTED,
        step(
            "= " + CHOSEN + r" - \sum_{i=1}^{d'} (\lambda_i - t)(1 - p_i) - \sum_{j=1}^{s} (t - \nu_j) q_j",
            en="The terms in $t$ cancel, because the shares add up to $d'$.",
            zh="因为各份额之和为 $d'$，含 $t$ 的项恰好抵消。",
        ),
        step(r"\le " + CHOSEN, en="No factor in the last two sums is negative.", zh="后两个和式中的因子都非负。"),
    ],
    slips=[
        slip(
            "= " + CHOSEN,
            en="Any $d'$ orthonormal directions are taken to keep as much.",
            zh="以为任取 $d'$ 个标准正交的方向都能保留同样多的散度。",
        )
    ],
    numbers={"lambda_": [5], "nu": [1], "p": [0.36], "q": [0.64], "t": 3},
    closing=[theorem],
)
optimal.concludes(theorem)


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
