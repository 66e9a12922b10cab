"""Linear discriminant analysis for several classes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch03.scatter import between_scatter, discriminants, within_scatter
from melon_proofs.book.procedures.random_inputs import labelled_points, orthonormal
from melon_proofs.claims import Case, Claim, Source, definition, erratum, in_prose, slip, step

SHAPES = [r"W \in \mathbb{R}^{d \times r}", r"S_b, S_w \in \mathbb{R}^{d \times d}", "S_b = S_b^T", "S_w = S_w^T"]
BETWEEN, WITHIN = r"\operatorname{tr}(W^T S_b W)", r"\operatorname{tr}(W^T S_w W)"
RATIO = r"\frac{" + BETWEEN + "}{" + WITHIN + "}"
GRADIENT = r"\frac{\partial L}{\partial W}"
ONE_PRICE = "L = -" + BETWEEN + r" + \lambda \cdot (" + WITHIN + " - 1)"
PRICES, DIAGONAL = r"\lambda \in \mathbb{R}^r", r"\Lambda = \operatorname{diag}(\lambda)"
MANY_PRICES = "L = -" + BETWEEN + r" + \operatorname{tr}(\Lambda (W^T S_w W - I))"
TWO_COLUMNS = {"W": [[1, 0], [0, 1]], "S_b": [[5, 0], [0, 3]], "S_w": [[1, 0], [0, 1]]}

several = Claim(
    "ch03.lda-multiclass",
    en="LDA for several classes takes the top eigenvectors",
    zh="多分类 LDA 取最大的几个广义特征向量",
    question=(
        r"With more classes, LDA projects on the $r$ columns of $W$. Why take the solutions of "
        r"$S_b w = \lambda S_w w$ with the largest $\lambda$, and what exactly do they maximise?",
        r"类别更多时，LDA 投影到 $W$ 的 $r$ 个列上。为什么取 $S_b w = \lambda S_w w$ 中 $\lambda$ 最大的几个解？"
        "它们究竟使什么最大？",
    ),
    opening=[
        definition(
            r"\max_W " + RATIO + r" \tag{3.44}",
            en="With $N$ classes, $W$ has up to $N - 1$ columns, and the book poses this problem.",
            zh="有 $N$ 个类时，$W$ 至多有 $N - 1$ 列，书中采用的优化目标如下。",
        )
    ],
    says=(
        "It is (3.35), with top and bottom each summed over the columns $W_{:,i}$. Products in the place of the sums "
        "are in use too.",
        "它就是把式 (3.35) 的分子、分母分别对各列 $W_{:,i}$ 求和。也有人用连乘代替求和。",
    ),
    source=Source(section="3.4"),
    keywords=[
        "LDA",
        ("multiclass LDA", "多分类 LDA"),
        ("generalised eigenvalue", "广义特征值"),
        ("supervised dimension reduction", "监督降维"),
    ],
    given=SHAPES,
    chain=[
        RATIO,
        step(
            r"= \frac{\sum_{i=1}^{r} W_{:,i}^T S_b W_{:,i}}{\sum_{i=1}^{r} W_{:,i}^T S_w W_{:,i}}",
            en="Diagonal entry $i$ of $W^T S W$ has column $i$ of $W$ on both sides.",
            zh="$W^T S W$ 的第 $i$ 个对角元，就是 $S$ 左右各乘 $W$ 的第 $i$ 列。",
        ),
    ],
    numbers=TWO_COLUMNS,
)
several.formula(
    en="As with two classes, fix the denominator at 1, and minimise minus the numerator. That has the Lagrangian $L$.",
    zh="与二分类时一样，把分母固定为 1，最小化分子的相反数，其拉格朗日函数为 $L$。",
    where=[ONE_PRICE],
    chain=[
        GRADIENT,
        step(
            r"= -(S_b + S_b^T) W + \lambda (S_w + S_w^T) W",
            en=r"Term by term: $\operatorname{tr}(W^T A W)$ has the gradient $(A + A^T) W$.",
            zh=r"逐项求导，$\operatorname{tr}(W^T A W)$ 的梯度是 $(A + A^T) W$。",
        ),
        step(r"= -2 S_b W + 2 \lambda S_w W", en="Both scatter matrices are symmetric.", zh="两个散度矩阵都是对称的。"),
    ],
)
several.formula(
    en="Set it to 0.",
    zh="令它为 0。",
    given=[GRADIENT + " = 0"],
    where=[ONE_PRICE],
    chain=["S_b W", step(r"= \lambda S_w W \tag{3.45}", en="Halve, and move one term across.", zh="除以 2，再移项。")],
    numbers=TWO_COLUMNS | {"W": [[1], [0]], "lambda_": 5},
)
several.formula(
    en="Read strictly, that gives all columns one eigenvalue. To get different directions, ask for $W^T S_w W = I$, "
    r"and give each column a multiplier $\lambda_i$ of its own.",
    zh="严格说来，这样各列只能对应同一个特征值。要得到不同的方向，可改用约束 $W^T S_w W = I$，"
    r"给每一列各配一个乘子 $\lambda_i$。",
    given=[PRICES],
    where=[DIAGONAL, MANY_PRICES],
    chain=[
        GRADIENT,
        step(
            r"= -(S_b + S_b^T) W + S_w^T W \Lambda^T + S_w W \Lambda",
            en=r"$\operatorname{tr}(\Lambda W^T A W)$ has the gradient $A^T W \Lambda^T + A W \Lambda$.",
            zh=r"$\operatorname{tr}(\Lambda W^T A W)$ 的梯度是 $A^T W \Lambda^T + A W \Lambda$。",
        ),
        step(r"= -2 S_b W + 2 S_w W \Lambda", en="All three square matrices are symmetric.", zh="三个方阵都是对称的。"),
    ],
)
several.formula(
    en=r"Setting this to 0 gives $S_b W = S_w W \Lambda$. So each column is a generalised eigenvector.",
    zh=r"令它为 0，得 $S_b W = S_w W \Lambda$，所以每一列都是广义特征向量。",
    given=[PRICES, GRADIENT + " = 0", r"1 \le i \le r"],
    where=[DIAGONAL, MANY_PRICES],
    chain=[
        "S_b W_{:,i}",
        step(
            r"= \lambda_i S_w W_{:,i}",
            en=r"A diagonal matrix on the right multiplies column $i$ by $\lambda_i$.",
            zh=r"右乘对角矩阵，就是把第 $i$ 列乘以 $\lambda_i$。",
        ),
    ],
    numbers=TWO_COLUMNS | {"lambda_": [5, 3], "i": 2},
)
several.formula(
    en="The objective is then the sum of the eigenvalues that were chosen. So choose the largest.",
    zh="此时目标函数等于所选特征值之和，所以应当选最大的几个。",
    inherit=False,
    given=[*SHAPES[:2], PRICES, r"S_b W = S_w W \Lambda", "W^T S_w W = I"],
    where=[DIAGONAL],
    chain=[
        BETWEEN,
        step(
            r"= \operatorname{tr}(W^T S_w W \Lambda)",
            en=r"Put in $S_b W = S_w W \Lambda$.",
            zh=r"代入 $S_b W = S_w W \Lambda$。",
        ),
        step(
            r"= \sum_{i=1}^{r} \lambda_i",
            en=r"The constraint leaves $\operatorname{tr} \Lambda$.",
            zh=r"由约束，只剩下 $\operatorname{tr} \Lambda$。",
        ),
    ],
    numbers=TWO_COLUMNS | {"lambda_": [5, 3]},
)
TOP = in_prose(
    r"\max_{W^T S_w W = I} " + BETWEEN + r" = \lambda_1 + \dots + \lambda_r",
    en=r"Together, with $\lambda_1 \ge \lambda_2 \ge \dots$: the top $r$ eigenvectors reach the maximum.",
    zh=r"综上，设 $\lambda_1 \ge \lambda_2 \ge \dots$，则前 $r$ 个特征向量取到最大值。",
)
highest = several.formula(
    en="No other $W$ that meets the constraint does better. In the basis of all $d$ eigenvectors it has orthonormal "
    "columns. The squared length $p_i$ of its row $i$ is then between 0 and 1, these add up to $r$, and the trace is "
    "the first line below. With $t$ the $r$-th largest eigenvalue, the last line is the sum of the top $r$.",
    zh="满足约束的其他 $W$ 都不会更好。以全部 $d$ 个特征向量为基，$W$ 的各列标准正交，"
    "其第 $i$ 行长度的平方 $p_i$ 介于 0 和 1 之间，总和为 $r$，而迹就是下式的第一行。取 $t$ 为第 $r$ 大的特征值，"
    "最后一行就是最大的 $r$ 个特征值之和。",
    inherit=False,
    closing=[TOP],
    given=[r"0 \le p_i \le 1", r"\sum_{i=1}^{d} p_i = r"],
    chain=[
        r"\sum_{i=1}^{d} \lambda_i p_i",
        step(r"= r t + \sum_{i=1}^{d} (\lambda_i - t) p_i", en="Add and subtract $rt$.", zh="加上再减去 $rt$。"),
        step(
            r"\le r t + \sum_{i=1}^{d} \max(\lambda_i - t, 0)",
            en="A term is largest with $p_i = 1$ if its bracket is positive, and with $p_i = 0$ if not.",
            zh="括号为正时取 $p_i = 1$，否则取 $p_i = 0$，该项最大。",
        ),
    ],
    numbers={"lambda_": [5, 3, 1], "p": [1, 0.5, 0.5], "r": 2, "t": 3},
)


several.concludes(TOP)


def trace(matrix: Any, W: Any) -> float:
    return float(np.trace(W.T @ matrix @ W))


def feasible(rng: np.random.Generator, r: int) -> Iterator[tuple[Any, Any, Any, bool]]:
    """Random classes, and a W that meets the constraint: first the top eigenvectors, then random ones."""
    points, labels = labelled_points(rng, 4, 5, 6, 7, dimension=4)
    yield points, labels, discriminants(points, labels)[1][:, :r], True
    whiten = np.linalg.inv(np.linalg.cholesky(within_scatter(points, labels))).T
    for _ in range(8):
        yield points, labels, whiten @ orthonormal(rng, 4, r), False


@highest.by_running(
    en="Take the trace for the top eigenvectors of random classes, and for random $W$ that meet the constraint.",
    zh="对随机的几类样本，分别用最大的几个特征向量和满足约束的随机 $W$ 求迹。",
    r=[1, 2, 3],
)
def traces(r: int, rng: np.random.Generator) -> Iterator[Case]:
    for points, labels, W, is_top in feasible(rng, r):
        values, vectors = discriminants(points, labels)
        p = (np.linalg.solve(vectors, W) ** 2).sum(axis=1).clip(0, 1)
        found = trace(between_scatter(points, labels), W)
        for order in (np.argsort(values), np.argsort(-values)):
            yield Case(found, lambda_=values[order], p=p[order], t=values[r - 1], tight=is_top)


unconstrained = several.fact(
    en=r"Without the constraint they do not maximise the ratio $\operatorname{tr}(W^T S_b W) / "
    r"\operatorname{tr}(W^T S_w W)$. On random classes, halving the weaker of two columns raises it every time.",
    zh=r"去掉约束后，它们并不使比值 $\operatorname{tr}(W^T S_b W) / \operatorname{tr}(W^T S_w W)$ 最大。"
    "在随机样本上，把两列中较弱的一列缩短一半，比值每次都会变大。",
    always=lambda eigenvectors, shrunk: shrunk > eigenvectors,
    slips=[
        slip(
            lambda eigenvectors, shrunk: shrunk <= eigenvectors,
            en="The top eigenvectors maximise the ratio of traces over all $W$.",
            zh="最大的几个特征值对应的特征向量在所有 $W$ 中使迹之比最大。",
            erratum=erratum(
                "caveat",
                printed=("The eigenvectors solve the ratio of traces.", "这些特征向量是迹之比问题的解。"),
                correct=("They do so among the $W$ with $W^T S_w W = I$.", "只在满足 $W^T S_w W = I$ 的 $W$ 中才是。"),
                at="3.44",
            ),
        )
    ],
)


@unconstrained.by_running(en="Take the ratio before and after.", zh="计算缩短前后的比值。", dimension=[2, 3, 4])
def shrunk_column(dimension: int, rng: np.random.Generator) -> Case:
    points, labels = labelled_points(rng, 4, 5, 6, dimension=dimension)
    top = discriminants(points, labels)[1][:, :2]
    between, within = between_scatter(points, labels), within_scatter(points, labels)
    eigenvectors, shrunk = (trace(between, W) / trace(within, W) for W in (top, top * [1, 0.5]))
    return Case(eigenvectors=eigenvectors, shrunk=shrunk)
