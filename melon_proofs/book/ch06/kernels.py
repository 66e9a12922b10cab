"""Kernels: which functions are kernels, and how to make new ones from old."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from melon_proofs.book.ch06.kernel_functions import gaussian, hyperbolic_tangent, laplacian, polynomial
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.claims import Case, Claim, Source, erratum, in_prose, slip, step

TABLE = {
    "linear": partial(polynomial, degree=1),
    "polynomial, d = 2": partial(polynomial, degree=2),
    "polynomial, d = 5": partial(polynomial, degree=5),
    "Gaussian, s = 0.5": partial(gaussian, width=0.5),
    "Gaussian, s = 3": partial(gaussian, width=3),
    "Laplacian, s = 0.5": partial(laplacian, width=0.5),
    "Laplacian, s = 3": partial(laplacian, width=3),
}


def lowest_eigenvalue(gram: Floats) -> float:
    """As a share of the largest in size, since rounding errors grow with that."""
    values = np.linalg.eigvalsh(gram)
    return float(values[0] / abs(values).max())


psd = Claim(
    "ch06.kernels-psd",
    en="The common kernels, and one that is not a kernel",
    zh="常用核函数，以及一个“不是核”的核",
    question=(
        r"A kernel must have a positive semidefinite Gram matrix on any points: $c^T K c \ge 0$ for every $c$. "
        "Do all five functions in the book's table pass?",
        r"核函数在任意一组点上的核矩阵都必须半正定，即对任意 $c$ 有 $c^T K c \ge 0$。书中表里的五个函数都满足吗？",
    ),
    says=(
        "The linear kernel does, and so does any inner product of features.",
        "线性核满足；凡是能写成特征内积的函数也都满足。",
    ),
    source=Source(section="6.3"),
    keywords=[
        ("kernel function", "核函数"),
        ("Gram matrix", "核矩阵"),
        ("positive semidefinite", "半正定"),
        ("Gaussian kernel", "高斯核"),
        "RBF",
    ],
    given=[r"x_i \in \mathbb{R}^d"],
    chain=[
        r"\sum_{i=1}^{m} \sum_{j=1}^{m} c_i c_j x_i^T x_j",
        step(
            r"= \left\|\sum_{i=1}^{m} c_i x_i\right\|^2",
            en="Take each sum inside the product.",
            zh="把两个求和分别移入内积。",
        ),
        step(r"\ge 0", en="It is a squared length.", zh="这是长度的平方。"),
    ],
    numbers={"x": [[1, 0], [1, 2]], "c": [2, -1]},
)


@psd.by_running(
    en="Build the Gram matrix, and multiply by $c$ on both sides.",
    zh="构造核矩阵，左右各乘以 $c$。",
    measures=r"\left\|\sum_{i=1}^{m} c_i x_i\right\|^2",
    m=(2, 5),
)
def quadratic_form(m: int, rng: np.random.Generator) -> Case:
    x, c = rng.normal(size=(m, 3)), rng.normal(size=m)
    return Case(c @ polynomial(x, x, degree=1) @ c, x=x, c=c)


four = psd.fact(
    en=r"So do the polynomial kernel $(x^T z)^d$ for a whole $d \ge 1$, the Gaussian $e^{-\|x - z\|^2 / (2 s^2)}$ and "
    r"the Laplacian $e^{-\|x - z\| / s}$. This is tested by the eigenvalues on random points.",
    zh=r"多项式核 $(x^T z)^d$（整数 $d \ge 1$）、高斯核 $e^{-\|x - z\|^2 / (2 s^2)}$ 和拉普拉斯核 $e^{-\|x - z\| / s}$ "
    "也满足。这里通过随机点上的特征值来检验。",
    always=lambda lowest: lowest > -1e-12,
    slips=[
        slip(
            lambda lowest: lowest > 1e-12,
            en="A Gram matrix is always invertible.",
            zh="核矩阵总是可逆的。",
        )
    ],
)
psd.concludes(four)


@four.by_running(
    en="Find the lowest eigenvalue of each Gram matrix.", zh="求每个核矩阵的最小特征值。", m=(2, 5, 12), d=(1, 2, 6)
)
def eigenvalues(m: int, d: int, rng: np.random.Generator) -> Iterator[Case]:
    x = rng.normal(size=(m, d))
    return (Case(kernel=name, lowest=lowest_eigenvalue(kernel(x, x))) for name, kernel in TABLE.items())


sigmoid = psd.formula(
    en="The sigmoid kernel does not. On the single point $x = 0$, its Gram matrix is one negative number.",
    zh="Sigmoid 核不满足。只取一个点 $x = 0$，它的核矩阵就是一个负数。",
    inherit=False,
    given=[r"\beta > 0", r"\theta < 0"],
    where=[r"\kappa(x, z) = \tanh(\beta x z + \theta)"],
    chain=[
        r"\kappa(0, 0)",
        step(r"= \tanh \theta", en="The inner product is 0.", zh="内积为 0。"),
        step("< 0", en="The hyperbolic tangent has the sign of its argument.", zh="双曲正切与自变量同号。"),
    ],
    slips=[
        slip(
            r"\ge 0",
            en="It stands in the table, so it is taken for a true kernel.",
            zh="因为它列在表中，就以为它是真正的核函数。",
            erratum=erratum(
                "caveat",
                printed=(
                    r"$\tanh(\beta x^T z + \theta)$, with $\beta > 0$ and $\theta < 0$, is listed as a kernel.",
                    r"$\tanh(\beta x^T z + \theta)$（$\beta > 0$，$\theta < 0$）被列为核函数。",
                ),
                correct=("It is in use, but it is not positive semidefinite.", "它确有应用，但不是半正定的。"),
                at=("Table 6.1", "表 6.1"),
            ),
        )
    ],
    numbers={"beta": 1, "theta": -1},
)


@sigmoid.by_running(
    en="Find the eigenvalue at the origin.",
    zh="求原点处的特征值。",
    measures=r"\tanh \theta",
    beta=(0.5, 2),
    theta=(-0.3, -2),
)
def at_the_origin(beta: float, theta: float) -> Case:
    origin = np.zeros((1, 2))
    return Case(np.linalg.eigvalsh(hyperbolic_tangent(origin, origin, beta, theta))[0])


WEIGHTED = r"\gamma_1 c^T A c + \gamma_2 c^T B c"
SQUARES = r"\sum_{k=1}^{p} \sum_{l=1}^{q} \left(\sum_{i=1}^{m} c_i U_{ik} V_{il}\right)^2"
RESCALED = r"(c \odot g)^T A (c \odot g)"

KERNELS = in_prose(
    r"\gamma_1 \kappa_1 + \gamma_2 \kappa_2, \qquad \kappa_1(x, z) \kappa_2(x, z), \qquad g(x) \kappa_1(x, z) g(z) "
    r"\tag{6.25, 6.26, 6.27}",
    en="A symmetric function whose Gram matrices are all positive semidefinite is a kernel: that is the book's "
    r"Theorem 6.1, which we quote. So if $\kappa_1$ and $\kappa_2$ are kernels, these three are too.",
    zh=r"对称函数的核矩阵若总是半正定，它就是核函数，这是书中的定理 6.1，这里直接引用。所以只要 $\kappa_1$、"
    r"$\kappa_2$ 是核函数，下面三个也都是。",
)

closure = Claim(
    "ch06.kernel-closure",
    en="New kernels from old",
    zh="由已有核函数构造新核函数",
    question=(
        "Two kernels have the Gram matrices $A$ and $B$ on some points. Which ways of combining them keep the Gram "
        "matrix positive semidefinite, and so give a kernel again?",
        "两个核函数在某组点上的核矩阵是 $A$ 和 $B$。怎样组合它们，核矩阵才仍然半正定，从而仍是核函数？",
    ),
    says=("A sum with positive weights does. Test it with any $c$.", "正系数的线性组合可以。用任意的 $c$ 来检验。"),
    source=Source(section="6.3"),
    keywords=[("kernel function", "核函数"), ("Gram matrix", "核矩阵"), ("Schur product", "Schur 积")],
    given=[
        r"A, B \in \mathbb{R}^{m \times m}",
        r"A \succeq 0",
        r"B \succeq 0",
        r"c \in \mathbb{R}^m",
        r"\gamma_1, \gamma_2 > 0",
    ],
    chain=[
        r"c^T (\gamma_1 A + \gamma_2 B) c",
        step("= " + WEIGHTED, en="Multiply out.", zh="展开。"),
        step(r"\ge 0", en="Neither term is negative.", zh="两项都非负。"),
    ],
    slips=[
        slip(
            r"c^T (A - B) c \ge 0",
            en="A difference of kernels is taken for a kernel. The weights must not be negative.",
            zh="以为核函数之差也是核函数。系数不能为负。",
        )
    ],
    numbers={"A": [[1, 0], [0, 1]], "B": [[1, 1], [1, 1]], "c": [1, -1], "gamma_1": 2, "gamma_2": 3},
)

product = closure.formula(
    en="So does the product of two kernels, which multiplies the matrices entry by entry. A positive semidefinite "
    "matrix is the Gram matrix of some features: let these be the rows of $U$ and of $V$.",
    zh="两个核函数的直积也可以，它对应矩阵逐元素相乘。半正定矩阵总是某组特征的内积矩阵，"
    "设这些特征是 $U$ 和 $V$ 的各行。",
    inherit=False,
    given=[r"U \in \mathbb{R}^{m \times p}", r"V \in \mathbb{R}^{m \times q}", r"c \in \mathbb{R}^m"],
    where=["A = U U^T", "B = V V^T"],
    chain=[
        r"c^T (A \odot B) c",
        step(
            r"= \sum_{i=1}^{m} \sum_{j=1}^{m} \sum_{k=1}^{p} \sum_{l=1}^{q} c_i c_j U_{ik} U_{jk} V_{il} V_{jl}",
            en="Write out the entries.",
            zh="按元素写出。",
        ),
        step(
            "= " + SQUARES,
            en="The sums over $i$ and over $j$ are the same sum.",
            zh="对 $i$ 和对 $j$ 的求和是同一个和。",
        ),
        step(r"\ge 0", en="It is a sum of squares.", zh="这是平方和。"),
    ],
    numbers={"U": [[1], [2]], "V": [[3], [1]], "c": [1, -1]},
)

rescaled = closure.formula(
    en=r"So does $g(x) \kappa_1(x, z) g(z)$, for any real function $g$, even a negative one. Its values at the points "
    "are the $g_i$.",
    zh=r"对任意实值函数 $g$（取负值也行），$g(x) \kappa_1(x, z) g(z)$ 也是核函数。它在各点上的值记作 $g_i$。",
    inherit=False,
    given=[r"A \in \mathbb{R}^{m \times m}", r"A \succeq 0", r"c, g \in \mathbb{R}^m"],
    chain=[
        r"\sum_{i=1}^{m} \sum_{j=1}^{m} c_i c_j g_i A_{ij} g_j",
        step("= " + RESCALED, en="Take each $g_i$ into its $c_i$.", zh="把 $g_i$ 并入 $c_i$。"),
        step(r"\ge 0", en="$A$ passes the test with every vector.", zh="$A$ 对任何向量都能通过检验。"),
    ],
    numbers={"A": [[2, 1], [1, 2]], "c": [1, 1], "g": [1, -2]},
    closing=[KERNELS],
)
closure.concludes(KERNELS)


@closure.by_running(
    en="Set the two scaled features side by side.", zh="把两组特征缩放后拼接起来。", measures=WEIGHTED, value="summed"
)
@product.by_running(
    en="Multiply the features in all pairs.", zh="把两组特征两两相乘。", measures=SQUARES, value="paired"
)
@rescaled.by_running(en="Scale each point's features.", zh="缩放每个点的特征。", measures=RESCALED, value="scaled")
def combined_features(rng: np.random.Generator) -> Iterator[Case]:
    for m in (2, 3):
        U, V, (c, g), gamma = rng.normal(size=(m, 4)), rng.normal(size=(m, 3)), rng.normal(size=(2, m)), rng.random(2)
        features = {
            "summed": np.hstack([gamma[0] ** 0.5 * U, gamma[1] ** 0.5 * V]),
            "paired": np.array([np.kron(u, v) for u, v in zip(U, V, strict=True)]),
            "scaled": g[:, None] * U,
        }
        lengths = {name: ((c @ rows) ** 2).sum() for name, rows in features.items()}
        yield Case(U=U, V=V, A=U @ U.T, B=V @ V.T, c=c, g=g, gamma_1=gamma[0], gamma_2=gamma[1], **lengths)
