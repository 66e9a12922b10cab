"""Derivatives of products, inverses, traces and quadratic forms."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from melon_proofs.book.procedures.differences import gradient
from melon_proofs.book.procedures.random_inputs import orthonormal, positive_definite
from melon_proofs.claims import Case, Claim, Source, erratum, slip, step

NUDGED: dict[str, Any] = {
    "en": "Nudge each entry both ways, and watch the value.",
    "zh": "把每个元素向两侧微调，观察函数值。",
}
MOVED: dict[str, Any] = {
    "en": "Move the matrices along curves, and take central differences.",
    "zh": "让矩阵沿曲线变化，求中心差分。",
    "n": (2, 3),
}

product_rule = Claim(
    "appendix.inverse-derivative",
    en="The derivative of a product and of an inverse",
    zh="矩阵乘积与逆矩阵的导数",
    question=(
        "The entries of a matrix depend on a number $x$. For numbers, the derivative of $1/a$ is $-a'/a^2$. What "
        "takes its place for matrices, which do not commute?",
        "矩阵的元素都是标量 $x$ 的函数。对于数，$1/a$ 的导数是 $-a'/a^2$。矩阵乘法不可交换，相应的公式是什么？",
    ),
    says=("The product rule holds if each factor keeps its side.", "只要各因子的左右位置不变，乘积法则依然成立。"),
    source=Source(section="A.2"),
    keywords=[("matrix derivative", "矩阵求导"), ("product rule", "乘积法则"), ("inverse matrix", "逆矩阵")],
    given=[r"A : \mathbb{R} \to \mathbb{R}^{m \times n}", r"B : \mathbb{R} \to \mathbb{R}^{n \times k}"],
    chain=[
        r"\frac{d}{dx} (A(x) B(x))",
        step(
            r"= A'(x) B(x) + A(x) B'(x) \tag{A.23}",
            en="Each entry is a sum of products of numbers. Use the ordinary rule on each.",
            zh="每个元素都是数的乘积之和，逐项使用普通的乘积法则。",
        ),
    ],
)
of_inverse = product_rule.formula(
    en="Apply it to a matrix times its inverse.",
    zh="把它用于矩阵与其逆的乘积。",
    inherit=False,
    given=[r"A : \mathbb{R} \to \mathbb{R}^{n \times n}"],
    chain=[
        r"\frac{d}{dx} A(x)^{-1}",
        step(
            r"= A(x)^{-1} \left(\frac{d}{dx} (A(x) A(x)^{-1}) - A'(x) A(x)^{-1}\right)",
            en="Solve the product rule for the derivative of the second factor.",
            zh="从乘积法则中解出第二个因子的导数。",
        ),
        step(
            r"= -A(x)^{-1} A'(x) A(x)^{-1} \tag{A.24}",
            en="That product is the identity, whose derivative is 0.",
            zh="这个乘积恒为单位矩阵，导数为 0。",
        ),
    ],
)
product_rule.concludes(of_inverse)
product_at = product_rule.formula(
    en="At one point, only the values $A$, $B$ and the derivatives $D$, $F$ matter, so straight lines will do.",
    zh="在某一点处，起作用的只有取值 $A$、$B$ 和导数 $D$、$F$，所以不妨把曲线换成直线。",
    inherit=False,
    given=[r"A, D \in \mathbb{R}^{m \times n}", r"B, F \in \mathbb{R}^{n \times k}", r"x \in \mathbb{R}"],
    chain=[
        r"\left. \frac{d}{dx} ((A + x D) (B + x F)) \right|_{x=0}",
        step("= D B + A F", en="Collect the terms of first order.", zh="取出一次项。"),
    ],
    slips=[slip("D F", en="The derivatives are multiplied.", zh="把两个导数直接相乘。")],
    numbers={"A": [[1, 2]], "D": [[0, 1]], "B": [[3], [4]], "F": [[1], [0]]},
)
inverse_at = product_rule.formula(
    en="Likewise for the inverse: the derivative stands between two inverses.",
    zh="逆矩阵同理：导数夹在两个逆矩阵之间。",
    inherit=False,
    given=[r"A, D \in \mathbb{R}^{n \times n}", r"x \in \mathbb{R}"],
    chain=[
        r"\left. \frac{d}{dx} (A + x D)^{-1} \right|_{x=0}",
        step("= -A^{-1} D A^{-1}", en="Use the rule above.", zh="使用上面的公式。"),
    ],
    slips=[
        slip(
            "-A^{-1} A^{-1} D",
            en="The rule for numbers is copied, as if $D$ and the inverse commuted.",
            zh="照搬了数的公式，仿佛 $D$ 与逆矩阵可以交换。",
        )
    ],
    numbers={"A": [[1, 0], [0, 2]], "D": [[0, 1], [0, 0]]},
)


@product_at.by_running(value="of_product", **MOVED)
@inverse_at.by_running(value="of_inverse", **MOVED)
def along_curves(n: int, rng: np.random.Generator) -> Case:
    A = orthonormal(rng, n) @ positive_definite(rng, n)
    D, bend = rng.normal(size=(2, n, n))
    B, F = rng.normal(size=(2, n, n + 1))

    def curve(x: float) -> Any:
        return A + np.sin(x) * D + x**2 * bend

    of_product = gradient(lambda x: curve(x) @ (B + np.expm1(x) * F), 0.0)
    return Case(A=A, B=B, D=D, F=F, of_product=of_product, of_inverse=gradient(lambda x: np.linalg.inv(curve(x)), 0.0))


WIDE = r"A \in \mathbb{R}^{m \times n}"
TWO = {"A": [[1, 2], [3, 4]], "B": [[0, 1], [2, 1]]}
COEFFICIENT: dict[str, Any] = {"en": "Read off the coefficient of $A_{ij}$.", "zh": "读出 $A_{ij}$ 的系数。"}
WRITTEN_OUT: dict[str, Any] = {"en": "Write the trace as a sum.", "zh": "把迹写成和式。"}

trace = Claim(
    "appendix.trace-gradient",
    en="Gradients of traces",
    zh="迹的梯度",
    question=(
        "The gradient in a matrix $A$ holds, in place $(i, j)$, the derivative in $A_{ij}$. Many losses are traces. "
        "What are their gradients?",
        "对矩阵 $A$ 的梯度，其第 $(i, j)$ 个元素是对 $A_{ij}$ 的偏导数。许多损失函数都是迹，它们的梯度是什么？",
    ),
    says=("Write the trace in entries, and see what multiplies each.", "把迹按元素写开，看每个元素乘的是什么。"),
    source=Source(section="A.2"),
    keywords=[
        ("trace", "迹"),
        ("matrix derivative", "矩阵求导"),
        ("gradient", "梯度"),
        ("Frobenius norm", "Frobenius 范数"),
    ],
    given=[WIDE, r"B \in \mathbb{R}^{n \times m}"],
    chain=[
        r"\nabla_A \mathrm{tr}(A B)",
        step(r"= \nabla_A \sum_{i=1}^{m} \sum_{j=1}^{n} A_{ij} B_{ji}", **WRITTEN_OUT),
        step(r"= B^T \tag{A.26}", **COEFFICIENT),
    ],
    slips=[
        slip(
            "B",
            given=[r"A, B \in \mathbb{R}^{n \times n}"],
            en="The transpose is forgotten, as if these were numbers.",
            zh="把矩阵当成了标量，漏掉了转置。",
        )
    ],
    numbers=TWO,
)
trace.concludes(trace)
trace.formula(
    en="The same, for a single entry.",
    zh="对单个元素，同样有：",
    given=[r"1 \le i \le m", r"1 \le j \le n"],
    chain=[
        r"\frac{\partial \mathrm{tr}(A B)}{\partial A_{ij}}",
        step(r"= B_{ji} \tag{A.25}", en="Only one term holds $A_{ij}$.", zh="和式中只有一项含 $A_{ij}$。"),
    ],
    numbers=TWO | {"i": 1, "j": 2},
)
paired = trace.formula(
    en="With $A$ transposed, the indices already match.",
    zh="若 $A$ 带转置，下标恰好一致。",
    inherit=False,
    given=[r"A, B \in \mathbb{R}^{m \times n}"],
    chain=[
        r"\nabla_A \mathrm{tr}(A^T B)",
        step(r"= \nabla_A \sum_{i=1}^{m} \sum_{j=1}^{n} A_{ij} B_{ij}", **WRITTEN_OUT),
        step(r"= B \tag{A.27}", **COEFFICIENT),
    ],
    numbers=TWO,
)
alone = trace.formula(
    en="The trace of $A$ itself depends only on the diagonal.",
    zh="$A$ 自身的迹只与对角线有关。",
    inherit=False,
    given=[r"A \in \mathbb{R}^{n \times n}"],
    chain=[
        r"\nabla_A \mathrm{tr}(A)",
        step(r"= \nabla_A \sum_{i=1}^{n} A_{ii}", **WRITTEN_OUT),
        step(r"= I \tag{A.28}", **COEFFICIENT),
    ],
    numbers={"A": TWO["A"]},
)
sandwich = trace.formula(
    en="Where $A$ occurs twice, each occurrence gives a term.",
    zh="$A$ 出现两次时，每次出现各贡献一项。",
    inherit=False,
    given=[WIDE, r"B \in \mathbb{R}^{n \times n}"],
    chain=[
        r"\nabla_A \mathrm{tr}(A B A^T)",
        step(
            "= (B A^T)^T + A B",
            en="Hold one occurrence fixed at a time, and use the first two rules.",
            zh="每次固定其中一个，分别用前两条公式。",
        ),
        step(r"= A (B + B^T) \tag{A.29}", en="Take out $A$.", zh="提出 $A$。"),
    ],
    slips=[slip("2 A B", en="That needs a symmetric $B$.", zh="这要求 $B$ 对称。")],
    numbers=TWO,
)
norm = trace.formula(
    en="The squared Frobenius norm is the case $B = I$.",
    zh="Frobenius 范数的平方就是 $B = I$ 的情形。",
    chain=[
        r"\nabla_A \|A\|_F^2",
        step(r"= \nabla_A \mathrm{tr}(A A^T)", en="The squared norm is a trace.", zh="范数的平方是一个迹。"),
        step(r"= 2 A \tag{A.30}", en="The two terms are equal.", zh="两项相同。"),
    ],
    numbers={"A": TWO["A"]},
)


@trace.by_running(m=(2, 4), **NUDGED)
def of_product(m: int, rng: np.random.Generator) -> Case:
    A, B = rng.normal(size=(m, 3)), rng.normal(size=(3, m))
    return Case(gradient(lambda A: np.trace(A @ B), A), A=A, B=B)


@paired.by_running(value="of_pair", m=(2, 4), **NUDGED)
@norm.by_running(value="of_norm", m=(2, 4), **NUDGED)
def of_same_shapes(m: int, rng: np.random.Generator) -> Iterator[Case]:
    A, B = rng.normal(size=(2, m, 3))
    of_norm = gradient(lambda A: np.linalg.norm(A) ** 2, A)
    yield Case(A=A, B=B, of_pair=gradient(lambda A: np.trace(A.T @ B), A), of_norm=of_norm)


@alone.by_running(n=(2, 3), **NUDGED)
def of_trace(n: int, rng: np.random.Generator) -> Case:
    A = rng.normal(size=(n, n))
    return Case(gradient(np.trace, A), A=A)


@sandwich.by_running(m=(2, 4), **NUDGED)
def of_sandwich(m: int, rng: np.random.Generator) -> Case:
    A, B = rng.normal(size=(m, 3)), rng.normal(size=(3, 3))
    return Case(gradient(lambda A: np.trace(A @ B @ A.T), A), A=A, B=B)


FORM = r"\nabla_x \left((A x - b)^T W (A x - b)\right)"
SHIFT = {"A": [[0, 1], [0, 0]], "W": [[1, 0], [0, 1]], "b": [0, 0], "x": [0, 1]}

quadratic = Claim(
    "appendix.quadratic-gradient",
    en="The gradient of a weighted squared error",
    zh="加权平方误差的梯度",
    question=(
        "The residual $A x - b$ is weighed by a matrix $W$. What is the gradient of that error in $x$?",
        "用矩阵 $W$ 给残差 $A x - b$ 加权，所得误差对 $x$ 的梯度是什么？",
    ),
    says=("The residual occurs twice, so there are two terms.", "残差出现了两次，所以梯度有两项。"),
    source=Source(section="A.2"),
    keywords=[
        ("quadratic form", "二次型"),
        ("gradient", "梯度"),
        ("matrix derivative", "矩阵求导"),
        ("least squares", "最小二乘"),
    ],
    given=[WIDE, r"W \in \mathbb{R}^{m \times m}", r"x \in \mathbb{R}^n", r"b \in \mathbb{R}^m"],
    chain=[
        FORM,
        step(
            "= A^T W (A x - b) + A^T W^T (A x - b)",
            en="Hold one residual fixed at a time. For a fixed $c$, the gradient of $c^T A x$ is $A^T c$.",
            zh="每次固定一个残差。$c$ 固定时，$c^T A x$ 的梯度是 $A^T c$。",
        ),
        step("= A^T (W + W^T) (A x - b)", en="Take out the common factors.", zh="提出公因子。"),
    ],
    slips=[slip("2 A^T W (A x - b)", en="That needs a symmetric $W$.", zh="这要求 $W$ 对称。")],
    numbers=SHIFT,
)
quadratic.concludes(quadratic)
symmetric = quadratic.formula(
    en="Usually $W$ is symmetric.",
    zh="通常 $W$ 是对称的。",
    given=["W = W^T"],
    chain=[FORM, step(r"= 2 A^T W (A x - b) \tag{A.32}", en="The two terms are then equal.", zh="此时两项相同。")],
    slips=[
        slip(
            "2 A W (A x - b)",
            given=[r"A, W \in \mathbb{R}^{n \times n}", r"x, b \in \mathbb{R}^n", "W = W^T"],
            en="The outer $A$ lacks its transpose. Unless $A$ is square, the shapes do not even fit.",
            zh="外面的 $A$ 少了转置。$A$ 不是方阵时，连形状都对不上。",
            erratum=erratum("ours", at="A.32", printed="$2 A W (A x - b)$", correct="$2 A^T W (A x - b)$"),
        )
    ],
    numbers=SHIFT,
)
shifted = quadratic.fact(
    en="Let $A$ have the rows $(0, 1)$ and $(0, 0)$, with $W = I$ and $b = 0$. "
    "At $x = (0; 1)$ the gradient is $(0; 2)$.",
    zh="设 $A$ 的两行为 $(0, 1)$ 和 $(0, 0)$，$W = I$，$b = 0$。在 $x = (0; 1)$ 处，梯度是 $(0; 2)$。",
    expected=(0, 2),
    slips=[slip((0, 0), en="This is what comes out without the transpose.", zh="少了转置就会得到这个结果。")],
)


def weighted_error(A: Any, W: Any, b: Any, x: Any) -> Any:
    residual = A @ x - b
    return residual @ W @ residual


@quadratic.by_running(m=(2, 4), **NUDGED)
@symmetric.by_running(m=(2, 4), **NUDGED)
def of_error(m: int, rng: np.random.Generator) -> Iterator[Case]:
    A, b, x = rng.normal(size=(m, 3)), rng.normal(size=m), rng.normal(size=3)
    for W in (rng.normal(size=(m, m)), positive_definite(rng, m)):
        yield Case(gradient(partial(weighted_error, A, W, b), x), A=A, W=W, b=b, x=x)


@shifted.by_enumeration(
    en="Step each entry by 1 both ways. On a quadratic, central differences are exact.",
    zh="把每个分量向两侧各移动 1。对二次函数，中心差分是精确的。",
)
def exact_differences() -> list[Fraction]:
    A, W, b, x = (np.array(SHIFT[name]) for name in "AWbx")
    error = partial(weighted_error, A, W, b)
    return [Fraction(int(error(x + nudge) - error(x - nudge)), 2) for nudge in np.eye(2, dtype=int)]
