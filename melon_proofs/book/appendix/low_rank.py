"""The best fit of low rank."""

from typing import Any

import numpy as np

from melon_proofs.book.appendix.factoring import best_factors
from melon_proofs.book.procedures.random_inputs import orthonormal
from melon_proofs.claims import Case, Claim, Source, definition, in_prose, slip, step

TAIL = r"\sum_{i=k+1}^{r} \sigma_i^2"
DECOMPOSED = [
    r"U \in \mathbb{R}^{m \times r}",
    r"V \in \mathbb{R}^{n \times r}",
    r"\sigma \in \mathbb{R}^r",
    "U^T U = I",
    "V^T V = I",
    r"k \in \mathbb{N}^+",
    r"k \le r",
    r"r \le m",
    r"r \le n",
]
SVD = r"A = U \mathrm{diag}(\sigma) V^T"
BEST_FIT = in_prose(
    r"A_k = U_k \Sigma_k V_k^T \tag{A.35}",
    en="So no matrix of rank $k$ has a smaller error than the first $k$ terms, which solve the problem.",
    zh="所以任何秩为 $k$ 的矩阵，误差都不会小于只保留前 $k$ 项，后者就是问题的解。",
)

low_rank = Claim(
    "appendix.low-rank",
    en="The truncated SVD is the best fit of low rank",
    zh="截断的奇异值分解是最优低秩近似",
    question=(
        r"A matrix $A$ of rank $r$ is a sum of terms $\sigma_i u_i v_i^T$, with orthonormal $u_i$, orthonormal $v_i$ "
        r"and falling singular values $\sigma_i$. Which matrix of rank $k \le r$ is nearest to it?",
        r"秩为 $r$ 的矩阵 $A$ 是若干项 $\sigma_i u_i v_i^T$ 之和，其中 $u_i$、$v_i$ 各自标准正交，奇异值 $\sigma_i$ "
        r"从大到小排列。秩为 $k \le r$ 的矩阵中，哪一个离它最近？",
    ),
    says=(
        "Keep the first $k$ terms. The squared error is then as follows (our addition). The other statements are the "
        "steps of an argument that nothing does better. We take it as known that the SVD exists.",
        "保留前 $k$ 项即可，此时误差的平方如下（这是我们的补充）。"
        "其余几条是“不可能做得更好”这一论证的各个步骤。奇异值分解的存在性视为已知。",
    ),
    source=Source(section="A.3"),
    keywords=[
        ("singular value decomposition", "奇异值分解"),
        "SVD",
        ("low-rank approximation", "低秩矩阵近似"),
        ("Eckart-Young theorem", "Eckart-Young 定理"),
    ],
    given=DECOMPOSED,
    where=[SVD + r" \tag{A.33}"],
    opening=[
        definition(
            r"\min_{\tilde A} \|A - \tilde A\|_F \quad \text{s.t.} \quad \mathrm{rank}(\tilde A) = k \tag{A.34}",
            en="This is the problem.",
            zh="要解的问题如下。",
        )
    ],
    chain=[
        r"\sum_{a=1}^{m} \sum_{b=1}^{n} \left(\sum_{i=1}^{r} \sigma_i U_{ai} V_{bi} "
        r"- \sum_{i=1}^{k} \sigma_i U_{ai} V_{bi}\right)^2",
        step(
            r"= \sum_{a=1}^{m} \sum_{b=1}^{n} \left(\sum_{i=k+1}^{r} \sigma_i U_{ai} V_{bi}\right)^2",
            en="What is left is the later terms.",
            zh="剩下的就是后面各项。",
        ),
        step(
            "= " + TAIL,
            en="Expand. The columns are orthonormal, so the cross terms vanish.",
            zh="展开。各列标准正交，所以交叉项都为 0。",
        ),
    ],
    slips=[slip(r"\sum_{i=k+1}^{r} \sigma_i", en="The squares are forgotten.", zh="漏掉了平方。")],
    numbers={"U": [[1, 0], [0, 1]], "V": [[0, 1], [1, 0]], "sigma": [3, 2], "k": 1},
)
projected = low_rank.formula(
    en="Any matrix of rank $k$ is $W C$, where $W$ has $k$ orthonormal columns. The best $C$ projects $A$ onto them.",
    zh="任何秩为 $k$ 的矩阵都可写成 $W C$，其中 $W$ 的 $k$ 列标准正交。最好的 $C$ 就是把 $A$ 投影到这些列上。",
    inherit=False,
    given=[
        r"A \in \mathbb{R}^{m \times n}",
        r"W \in \mathbb{R}^{m \times k}",
        r"C \in \mathbb{R}^{k \times n}",
        "W^T W = I",
    ],
    chain=[
        r"\|A - W C\|_F^2",
        step(r"= \|A\|_F^2 - \|W^T A\|_F^2 + \|C - W^T A\|_F^2", en="Complete the square in $C$.", zh="对 $C$ 配方。"),
        step(r"\ge \|A\|_F^2 - \|W^T A\|_F^2", en="A square is not negative.", zh="平方项非负。"),
    ],
    numbers={"A": [[0, 3], [2, 0]], "W": [[1], [0]], "C": [[1, 3]]},
)
shares = low_rank.formula(
    en="Let $t_i$ be the share of $u_i$ that the projection keeps.",
    zh="记 $t_i$ 为投影保留下来的 $u_i$ 的份额。",
    given=[r"W \in \mathbb{R}^{m \times k}"],
    where=[r"t_i = \sum_{j=1}^{k} \left(\sum_{a=1}^{m} W_{aj} U_{ai}\right)^2"],
    chain=[
        r"\|A\|_F^2 - \|W^T A\|_F^2",
        step(
            r"= \sum_{i=1}^{r} (1 - t_i) \sigma_i^2",
            en="Put in the decomposition. $V$ drops out, since its columns are orthonormal.",
            zh="代入分解式。$V$ 的各列标准正交，因而消去。",
        ),
    ],
    numbers={"U": [[1, 0], [0, 1]], "V": [[0, 1], [1, 0]], "sigma": [3, 2], "k": 1, "W": [[0], [1]]},
)
best_shares = low_rank.formula(
    en=r"Projections do not lengthen, so each share is at most 1 and all add up to at most $k$. Take $c = \sigma_k^2$, "
    "which parts the first $k$ squared singular values from the rest. The shares are best spent on the first $k$. "
    "The lines below assume these bounds, and do not prove them.",
    zh=r"投影不会使向量变长，所以每个份额至多为 1，总和至多为 $k$。取 $c = \sigma_k^2$，"
    "它把前 $k$ 个奇异值的平方与其余的分开。份额全部分给前 $k$ 项最划算。下面的推导把这些界当作条件，并未证明它们。",
    inherit=False,
    given=[
        r"k, r \in \mathbb{N}^+",
        r"k \le r",
        r"c \ge 0",
        r"\sum_{i=1}^{r} t_i \le k",
        r"(\sigma_i^2 - c) (w_i - t_i) \ge 0",
    ],
    where=[r"w_i = \mathbb{I}(i \le k)"],
    chain=[
        r"\sum_{i=1}^{r} (1 - t_i) \sigma_i^2",
        step(
            "= " + TAIL + r" + \sum_{i=1}^{r} (\sigma_i^2 - c) (w_i - t_i) "
            r"+ c \cdot \left(k - \sum_{i=1}^{r} t_i\right)",
            en="Set the later terms apart, and measure the rest from $c$.",
            zh="把后面各项单独拿出来，其余部分以 $c$ 为基准来写。",
        ),
        step(
            r"\ge " + TAIL,
            en=r"Both factors are at least 0 for $i \le k$, and at most 0 after. The last term is not negative either.",
            zh=r"$i \le k$ 时两个因子都非负，此后都非正。最后一项也非负。",
        ),
    ],
    numbers={"sigma": [3, 2], "t": [0.5, 0.5], "k": 1, "c": 9, "r": 2},
    closing=[BEST_FIT],
)
low_rank.concludes(BEST_FIT)

FITTED: dict[str, Any] = {
    "en": "Fit two factors to each other in turn, with no decomposition.",
    "zh": "不做分解，轮流拟合两个因子。",
    "k": (1, 2, 3),
}


@low_rank.by_running(value="error", **FITTED)
@projected.by_running(value="error", **FITTED)
@best_shares.by_running(value="error", **FITTED)
def fitted_factors(k: int, rng: np.random.Generator) -> Case:
    U, V, sigma = orthonormal(rng, 5, 4), orthonormal(rng, 6, 4), np.array([9, 5, 2.5, 1.2]) + rng.random(4) / 2
    A = U * sigma @ V.T
    W, C = best_factors(A, k)
    kept = ((W.T @ U) ** 2).sum(axis=0).round(9)
    error = ((A - W @ C) ** 2).sum()
    return Case(tight=True, error=error, A=A, U=U, V=V, sigma=sigma, r=4, W=W, C=C, t=kept, c=sigma[k - 1] ** 2)


@shares.by_running(
    en="Project onto random columns, and measure the error.", zh="投影到随机的列上，测量误差。", k=(1, 2)
)
def random_projection(k: int, rng: np.random.Generator) -> Case:
    U, V, W, sigma = orthonormal(rng, 4, 3), orthonormal(rng, 5, 3), orthonormal(rng, 4, k), np.array([5, 3, 2])
    A = U * sigma @ V.T
    return Case(((A - W @ W.T @ A) ** 2).sum(), U=U, V=V, W=W, sigma=sigma)
