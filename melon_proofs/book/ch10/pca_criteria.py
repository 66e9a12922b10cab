"""The two things that PCA asks for, and why they are one."""

import numpy as np

from melon_proofs.book.procedures.geometry import centred
from melon_proofs.book.procedures.random_inputs import orthonormal
from melon_proofs.claims import Case, Claim, Source, slip, step
from melon_proofs.claims.authoring.words import Text

PCA: list[Text] = [("principal component analysis", "主成分分析"), "PCA"]
FRAME = [r"W \in \mathbb{R}^{d \times d'}", "W^T W = I"]
KEPT = r"\operatorname{tr}(W^T X X^T W)"
POINTS = r"x_i \in \mathbb{R}^d"
COLUMNS = r"X = (x_1, \dots, x_m)"
EACH = r"\sum_{i=1}^{m} "
LENGTHS = EACH + "x_i^T x_i"
BY_OUTER_PRODUCTS = r"\operatorname{tr}\left(W^T \left(" + EACH + r"x_i x_i^T\right) W\right)"
ERROR = EACH + r"\|W W^T x_i - x_i\|^2"
TWO_POINTS = {"x": [[1, 2], [-1, -2]], "W": [[0.6], [0.8]]}

reconstruction = Claim(
    "ch10.pca-reconstruction",
    en="Least reconstruction error is greatest variance",
    zh="最近重构性与最大可分性等价",
    question=(
        "PCA keeps $d'$ orthonormal directions $w_j$, the columns of $W$. They should rebuild the samples well, and "
        "they should spread them widely. Why is that one and the same wish?",
        "PCA 保留 $d'$ 个标准正交的方向 $w_j$，即 $W$ 的各列。我们既希望由它们重构的样本离原样本近，"
        "又希望样本的投影尽量分散。为什么这两个要求是一回事？",
    ),
    says=(
        r"Sample $x_i$ has the coordinate $z_{ij}$ along $w_j$, and is rebuilt from these. Start from the squared "
        r"error of that. Only the first term of the result depends on $W$.",
        r"样本 $x_i$ 在方向 $w_j$ 上的坐标是 $z_{ij}$，用这些坐标重构样本。从重构的平方误差出发，"
        r"最后得到的两项中只有第一项与 $W$ 有关。",
    ),
    source=Source(section="10.3"),
    keywords=[
        *PCA,
        ("reconstruction error", "重构误差"),
        ("maximum variance", "最大可分性"),
        ("covariance matrix", "协方差矩阵"),
    ],
    given=[POINTS, *FRAME],
    where=["w_j = W_{:,j}", "z_{ij} = w_j^T x_i"],
    chain=[
        EACH + r"\left\|\sum_{j=1}^{d'} z_{ij} w_j - x_i\right\|^2",
        step(
            "= " + ERROR,
            en="The coordinates form the vector $z_i = W^T x_i$, and $W z_i$ mixes the columns of $W$ by them.",
            zh="各坐标组成向量 $z_i = W^T x_i$，而 $W z_i$ 正是以它们为系数对 $W$ 的各列作线性组合。",
        ),
        step(
            "= " + EACH + r"\left(x_i^T W W^T W W^T x_i - 2 x_i^T W W^T x_i + x_i^T x_i\right)",
            en=r"Write $\|a\|^2$ as $a^T a$, and multiply out. $W W^T$ is its own transpose.",
            zh=r"把 $\|a\|^2$ 写成 $a^T a$ 再展开，其中 $W W^T$ 的转置是它自己。",
        ),
        step(
            "= -" + EACH + "x_i^T W W^T x_i + " + LENGTHS,
            en="In the first term $W^T W = I$, so it cancels half of the second.",
            zh="第一项中间的 $W^T W = I$，于是它与第二项抵消掉一半。",
        ),
        step(
            "= -" + EACH + r"\|W^T x_i\|^2 + " + LENGTHS,
            en="This is $W^T x_i$ times itself.",
            zh="这是 $W^T x_i$ 与自身的内积。",
        ),
        step(
            "= -" + BY_OUTER_PRODUCTS + " + " + LENGTHS + r" \tag{10.14}",
            en=r"$\|a\|^2$ is also the trace of $a a^T$, and a trace is linear.",
            zh=r"$\|a\|^2$ 也等于 $a a^T$ 的迹，而迹是线性的。",
        ),
    ],
    slips=[
        slip(
            "-" + BY_OUTER_PRODUCTS,
            en=r"The book's $\propto$ is read as an equality. It hides an added constant.",
            zh=r"把书中的 $\propto$ 当成了等号，其实它略去了一个相加的常数。",
        ),
        slip(
            "0",
            en="$W W^T$ is taken for $I$ too. It is not, as $W$ has fewer columns than rows.",
            zh="以为 $W W^T$ 也等于 $I$。$W$ 的列数少于行数，这并不成立。",
        ),
    ],
    numbers=TWO_POINTS,
)
reconstruction.formula(
    en="Put the samples in the columns of $X$. Then the sum of outer products is $X X^T$, as any entry shows. For "
    "centred samples, that is $m$ times the covariance matrix.",
    zh="把样本排成 $X$ 的各列，逐个元素比较可知，外积之和就是 $X X^T$。样本中心化之后，它是协方差矩阵的 $m$ 倍。",
    inherit=False,
    given=[POINTS, r"1 \le r \le d", r"1 \le s \le d"],
    where=[COLUMNS],
    chain=[
        r"\left(" + EACH + r"x_i x_i^T\right)_{rs}",
        step(
            "= " + EACH + "(x_i)_r (x_i)_s",
            en="An outer product holds the products of two attributes.",
            zh="外积的元素是两个属性值之积。",
        ),
        step(
            "= (X X^T)_{rs}", en="This is row $r$ of $X$ times row $s$.", zh="这正是 $X$ 的第 $r$ 行与第 $s$ 行的内积。"
        ),
    ],
    numbers={"x": TWO_POINTS["x"], "r": 1, "s": 2},
)
reconstruction.formula(
    en="So the least error, under $W^T W = I$, is this problem.",
    zh="所以在约束 $W^T W = I$ 下使重构误差最小，就是下面的优化问题。",
    inherit=False,
    given=[POINTS, *FRAME],
    where=[COLUMNS],
    chain=[
        r"\arg\min_{W} " + ERROR,
        step(
            r"= \arg\min_{W} \left(-" + KEPT + r"\right) \tag{10.15}",
            en="Drop the term of 10.14 that has no $W$.",
            zh="去掉式 10.14 中与 $W$ 无关的一项。",
        ),
    ],
)
variance = reconstruction.formula(
    en="Now the other wish. With centred samples, add up the variances of the $d'$ new coordinates.",
    zh="再看另一个要求。设样本已中心化，把 $d'$ 个新坐标的方差相加。",
    given=[r"\sum_{k=1}^{m} x_k = 0"],
    where=[COLUMNS],
    chain=[
        r"\sum_{j=1}^{d'} \frac{1}{m} " + EACH + r"\left(z_{ij} - \frac{1}{m} \sum_{k=1}^{m} z_{kj}\right)^2",
        step(
            r"= \frac{1}{m} \sum_{j=1}^{d'} " + EACH + "z_{ij}^2",
            en=r"The projections are centred too: $\sum_k z_{kj} = w_j^T \sum_k x_k = 0$.",
            zh=r"投影也是中心化的：$\sum_k z_{kj} = w_j^T \sum_k x_k = 0$。",
        ),
        step(
            r"= \frac{1}{m} \|W^T X\|_F^2",
            en="The $z_{ij}$ are the entries of $W^T X$. The sum of their squares is its squared Frobenius norm.",
            zh="各 $z_{ij}$ 是 $W^T X$ 的全部元素，其平方和就是 F 范数的平方。",
        ),
        step(
            r"= \frac{1}{m} " + KEPT,
            en="The diagonal of $A A^T$ holds the squared lengths of the rows of $A$, so its trace adds up all the "
            "squares.",
            zh="$A A^T$ 的对角元素是 $A$ 各行的平方和，所以它的迹就是所有元素的平方和。",
        ),
    ],
    slips=[
        slip(
            r"\frac{1}{m} " + KEPT,
            given=[POINTS, *FRAME],
            en="The samples are not centred first.",
            zh="忘了先把样本中心化。",
        )
    ],
    numbers=TWO_POINTS,
)
same = reconstruction.formula(
    en="So the greatest variance, under $W^T W = I$, is reached by the same $W$ as the least error.",
    zh="所以在约束 $W^T W = I$ 下，使方差最大的 $W$ 也就是使重构误差最小的 $W$。",
    inherit=False,
    given=[POINTS, *FRAME],
    where=[COLUMNS],
    chain=[
        r"\arg\max_{W} \frac{1}{m} " + KEPT,
        step(
            r"= \arg\max_{W} " + KEPT + r" \tag{10.16}",
            en="A positive factor does not matter, whether it is $1/m$ or $1/(m - 1)$.",
            zh="正的常数因子不影响结果，取 $1/m$ 或 $1/(m - 1)$ 都一样。",
        ),
        step(
            r"= \arg\min_{W} " + ERROR,
            en="To maximise the trace is to minimise its negative, which is 10.15.",
            zh="最大化这个迹就是最小化它的相反数，即式 10.15。",
        ),
    ],
)
reconstruction.concludes(same)


@reconstruction.by_running(
    en="Code and rebuild random points, one at a time.", zh="对随机样本逐个编码、重构。", kept=[1, 2, 3], value="error"
)
@variance.by_running(
    en="Project random points, and take the variances.",
    zh="投影随机样本，计算各坐标的方差。",
    kept=[1, 2, 3],
    value="spread",
)
def projections(kept: int, rng: np.random.Generator) -> Case:
    points, W = centred(rng.normal(size=(5, 4))), orthonormal(rng, 4, kept)
    return Case(
        error=sum(((W @ (W.T @ x) - x) ** 2).sum() for x in points),
        spread=(points @ W).var(axis=0).sum(),
        x=points,
        W=W,
    )
