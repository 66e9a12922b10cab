"""Dictionary learning."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch11.low_rank import (
    best_outer_product,
    update_atom,
    without_atom,
)
from melon_proofs.book.procedures.random_inputs import orthonormal
from melon_proofs.claims import Case, Claim, Source, definition, slip, step

DICTIONARY = r"B \in \mathbb{R}^{d \times k}"
MATRICES = [r"X \in \mathbb{R}^{d \times m}", DICTIONARY, r"A \in \mathbb{R}^{k \times m}"]
COST = r"\sum_{s=1}^{m} \|x_s - B \alpha_s\|^2 + \lambda \sum_{s=1}^{m} \|\alpha_s\|_1"

ksvd = Claim(
    "ch11.ksvd-column",
    en="K-SVD updates one atom at a time",
    zh="KSVD 逐列更新字典",
    question=(
        "Dictionary learning writes the data $X$ as $B A$: the columns of $B$ are atoms, and $A$ is sparse. With all "
        "else fixed, what are the best atom $i$ and its row of coefficients?",
        "字典学习把数据 $X$ 表示为 $B A$：$B$ 的每一列是一个原子，$A$ 是稀疏的。固定其余部分，"
        "第 $i$ 个原子及其系数行怎样取最好？",
    ),
    opening=[
        definition(
            r"\min_{B, \alpha_i} \sum_{i=1}^{m} \|x_i - B \alpha_i\|_2^2 + \lambda \sum_{i=1}^{m} \|\alpha_i\|_1 "
            r"\tag{11.15}",
            en=r"The dictionary $B$ should rebuild each sample $x_i$ from its code $\alpha_i$, and the penalty keeps "
            r"the codes sparse. Codes and dictionary are improved in turn.",
            zh=r"字典 $B$ 应能由编码 $\alpha_i$ 重构出样本 $x_i$，惩罚项则使编码稀疏。编码和字典交替地优化。",
        )
    ],
    says=(
        r"With the dictionary fixed, each code is a LASSO problem of its own. Let $\beta$ be the code of sample $i$.",
        r"固定字典时，每个样本的编码都是一个独立的 LASSO 问题。把第 $i$ 个样本的编码记为 $\beta$。",
    ),
    source=Source(section="11.5"),
    keywords=[
        ("dictionary learning", "字典学习"),
        ("sparse coding", "稀疏编码"),
        "K-SVD",
        "KSVD",
        ("singular value decomposition", "奇异值分解"),
    ],
    given=[DICTIONARY, r"x_s \in \mathbb{R}^d", r"\alpha_s, \beta \in \mathbb{R}^k", r"1 \le i \le m"],
    chain=[
        r"\arg\min_{\beta} \left(\|x_i - B \beta\|^2 + \lambda \|\beta\|_1 + \sum_{s \ne i} \left(\|x_s - B "
        r"\alpha_s\|^2 + \lambda \|\alpha_s\|_1\right)\right)",
        step(
            r"= \arg\min_{\beta} \left(\|x_i - B \beta\|^2 + \lambda \|\beta\|_1\right) \tag{11.16}",
            en=r"No other sample's terms hold $\beta$, so they are constants.",
            zh=r"其他样本的各项都不含 $\beta$，可以当作常数去掉。",
        ),
    ],
)
ksvd.formula(
    en="With the codes fixed, gather the samples in the columns of $X$, and the codes in those of $A$.",
    zh="固定编码时，把样本排成 $X$ 的各列，把编码排成 $A$ 的各列。",
    inherit=False,
    given=MATRICES,
    where=["x_s = X_{:,s}", r"\alpha_s = A_{:,s}"],
    chain=[
        r"\arg\min_{B} \left(" + COST + r"\right)",
        step(
            r"= \arg\min_{B} \|X - B A\|_F^2 \tag{11.17}",
            en="The penalty is now a constant. The errors are the columns of $X - B A$, and their squares add up to "
            "the squared Frobenius norm.",
            zh="惩罚项此时是常数。各误差是 $X - B A$ 的各列，其平方和就是 F 范数的平方。",
        ),
    ],
)
one_atom = ksvd.formula(
    en=r"Now single out atom $b_i$ and its row of coefficients, $\alpha^{(i)}$. They must fit $E_i$, which is what the "
    r"other atoms leave unexplained.",
    zh=r"再单独考察原子 $b_i$ 及其系数行 $\alpha^{(i)}$。它们要拟合的是 $E_i$，即其余原子没能解释的部分。",
    inherit=False,
    given=[*MATRICES, r"1 \le i \le k"],
    where=["b_j = B_{:,j}", r"\alpha^{(j)} = A_{j,:}", r"E_i = X - \sum_{j \ne i} b_j \alpha^{(j)}"],
    chain=[
        r"\|X - B A\|_F^2",
        step(
            r"= \left\|X - \sum_{j=1}^{k} b_j \alpha^{(j)}\right\|_F^2",
            en=r"Entry $(r, s)$ of $B A$ is $\sum_j B_{rj} A_{js}$. Its term $j$ is that entry of column $j$ times row "
            r"$j$.",
            zh=r"$B A$ 的第 $(r, s)$ 个元素是 $\sum_j B_{rj} A_{js}$，"
            r"其中第 $j$ 项恰为第 $j$ 列与第 $j$ 行之积的相应元素。",
        ),
        step(
            r"= \left\|E_i - b_i \alpha^{(i)}\right\|_F^2 \tag{11.18}",
            en="Set the term of atom $i$ apart.",
            zh="把第 $i$ 个原子的那一项单独拿出来。",
        ),
    ],
    numbers={"X": [[3, 1]], "B": [[1, 2]], "A": [[1, 0], [0, 1]], "i": 1},
)


@one_atom.by_running(
    en="Rebuild the data, and add up the squared errors.", zh="重构数据，累加误差的平方。", i=(1, 2, 3)
)
def rebuilding_error(i: int, rng: np.random.Generator) -> Case:
    X, B, A = rng.normal(size=(2, 4)), rng.normal(size=(2, 3)), rng.normal(size=(3, 4))
    return Case(((X - B @ A) ** 2).sum(), X=X, B=B, A=A)


rank_one = ksvd.formula(
    en=r"Write $E$, $b$ and $a^T$ for these three, and scale $b$ to length 1. The largest singular value $\sigma_1$ is "
    r"the most that $\|E^T b\|$ can be.",
    zh=r"把这三者简记为 $E$、$b$、$a^T$，并把 $b$ 缩放为单位向量。"
    r"最大奇异值 $\sigma_1$ 就是 $\|E^T b\|$ 所能取到的最大值。",
    inherit=False,
    given=[
        r"E \in \mathbb{R}^{d \times m}",
        r"b \in \mathbb{R}^d",
        r"a \in \mathbb{R}^m",
        "b^T b = 1",
        r"\sigma_1^2 \ge \|E^T b\|^2",
    ],
    chain=[
        r"\|E - b a^T\|_F^2",
        step(
            r"= \|E\|_F^2 - \|E^T b\|^2 + \|a - E^T b\|^2",
            en="Expand, and complete the square in $a$.",
            zh="展开，再对 $a$ 配方。",
        ),
        step(
            r"\ge \|E\|_F^2 - \sigma_1^2",
            en=r"Drop the square, and bound $\|E^T b\|$. "
            r"Nothing is lost at $b = u_1$ and $a = E^T u_1 = \sigma_1 v_1$.",
            zh=r"去掉平方项，再放大 $\|E^T b\|$。取 $b = u_1$、$a = E^T u_1 = \sigma_1 v_1$ 时等号成立。",
        ),
    ],
    numbers={"E": [[3, 0], [0, 1]], "b": [1, 0], "a": [3, 0], "sigma_1": 3},
)

remainder = ksvd.formula(
    en=r"The squares of all $n$ singular values add up to $\|E\|_F^2$, so the least error is this.",
    zh=r"全部 $n$ 个奇异值的平方和等于 $\|E\|_F^2$，所以最小误差如下。",
    inherit=False,
    quantity=r"\min_{b, a} \|E - b a^T\|_F^2",
    chain=[r"\sum_{k=2}^{n} \sigma_k^2"],
    slips=[slip(r"\sigma_2^2", en="That is the error in the spectral norm.", zh="这是谱范数意义下的误差。")],
    numbers={"n": 3, "sigma": [3, 2, 1]},
)

product = ksvd.formula(
    en=r"It is reached when $b a^T$ is the leading term of the singular value decomposition.",
    zh=r"当 $b a^T$ 等于奇异值分解的第一项时，误差最小。",
    inherit=False,
    given=[r"u_1 \in \mathbb{R}^d", r"v_1 \in \mathbb{R}^m"],
    quantity=r"\arg\min_{b a^T} \|E - b a^T\|_F^2",
    chain=[r"\sigma_1 u_1 v_1^T"],
    numbers={"sigma_1": 3, "u_1": [1, 0], "v_1": [0, 1]},
)
ksvd.concludes(product)

FITTED: dict[str, Any] = {"en": "Fit the column and the row to each other in turn.", "zh": "轮流拟合列向量与行向量。"}


@rank_one.by_running(value="error", **FITTED)
@remainder.by_running(value="error", **FITTED)
@product.by_running(value="fit", **FITTED)
def fitted_in_turn(rng: np.random.Generator) -> Iterator[Case]:
    for _ in range(3):
        U, V, sigma = orthonormal(rng, 3), orthonormal(rng, 4, 3), np.array([4, 2, 0.5]) + rng.random(3)
        E = U * sigma @ V.T
        b, a = best_outer_product(E)
        found = {"error": ((E - np.outer(b, a)) ** 2).sum(), "fit": np.outer(b, a)}
        yield Case(tight=True, E=E, b=b, a=a, n=3, sigma=sigma, sigma_1=sigma[0], u_1=U[:, 0], v_1=V[:, 0], **found)


sparse = ksvd.fact(
    en="K-SVD does this only on the samples that already use the atom. So no zero is lost, and the error does not "
    "rise. This is tested on random dictionaries.",
    zh="KSVD 只对已经用到该原子的样本做这一步，所以原有的 0 都得以保留，误差也不会增大。这里在随机的字典上检验。",
    always=lambda before, after, used, kept: after <= before + 1e-9 and kept <= used,
    slips=[
        slip(
            lambda used, unrestricted: unrestricted <= used,
            en="Fitting all the columns of $E$ keeps the coefficients sparse too.",
            zh="对 $E$ 的所有列做拟合，系数同样保持稀疏。",
        )
    ],
)


@sparse.by_running(en="Update an atom, and count its users.", zh="更新一个原子，数出用到它的样本。", i=(0, 1, 2))
def updated_atom(i: int, rng: np.random.Generator) -> Case:
    X, B, A = rng.normal(size=(3, 6)), rng.normal(size=(3, 3)), rng.normal(size=(3, 6)) * (1 - np.tile(np.eye(3), 2))
    new_B, new_A = update_atom(X, B, A, i)
    return Case(
        before=np.linalg.norm(X - B @ A),
        after=np.linalg.norm(X - new_B @ new_A),
        used=np.count_nonzero(A[i]),
        kept=np.count_nonzero(new_A[i]),
        unrestricted=np.count_nonzero(best_outer_product(without_atom(X, B, A, i))[1]),
    )
