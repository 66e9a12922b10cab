"""Proximal gradient descent: a parabola above the function, and its lowest point."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from melon_proofs.book.ch11.penalised import squared_error, steepest_bend
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.book.procedures.searching import lowest_point
from melon_proofs.claims import Case, Claim, Source, definition, erratum, slip, step
from melon_proofs.claims.authoring.words import Text

PROXIMAL: list[Text] = [("proximal gradient descent", "近端梯度下降"), "PGD"]
CURRENT = r"x, x_k \in \mathbb{R}^d"
PARABOLA = r"\hat f(x) = f(x_k) + \langle \nabla f(x_k), x - x_k \rangle + \frac{L}{2} \|x - x_k\|^2"
GRADIENT_STEP = r"x_k - \frac{1}{L} \nabla f(x_k)"
SQUARE = r"\left\|x - \left(" + GRADIENT_STEP + r"\right)\right\|^2"
CONSTANT = r"f(x_k) - \frac{\|\nabla f(x_k)\|^2}{2 L}"

lipschitz = Claim(
    "ch11.lipschitz-bound",
    en="A Lipschitz gradient puts a parabola above the function",
    zh="梯度满足 L-Lipschitz 条件时的二次上界",
    question=(
        r"Suppose that $\|\nabla f(x') - \nabla f(x)\| \le L \|x' - x\|$ everywhere. How far can $f$ rise above its "
        "tangent at $x_k$?",
        r"设处处有 $\|\nabla f(x') - \nabla f(x)\| \le L \|x' - x\|$。$f$ 最多能比它在 $x_k$ 处的切线高出多少？",
    ),
    says=(
        "Walk from $x_k$ to $x$ along $h = x - x_k$. When the share $t$ of the way is done, the gradient has changed "
        "by $g$, and $f$ gains on its tangent at this rate.",
        "从 $x_k$ 沿 $h = x - x_k$ 走向 $x$。走完比例 $t$ 时，梯度改变了 $g$，$f$ 与切线的差距以如下速率增大。",
    ),
    source=Source(section="11.4"),
    keywords=[("Lipschitz condition", "L-Lipschitz 条件"), *PROXIMAL, ("quadratic upper bound", "二次上界")],
    opening=[
        definition(
            r"\min_{x} f(x) + \lambda \|x\|_1 \tag{11.8}",
            en="The goal is a smooth loss $f$ plus a penalty with corners. The plan is to replace $f$ by something "
            "simpler that lies above it.",
            zh="优化目标是光滑的损失 $f$ 加上一个带尖角的惩罚项。思路是把 $f$ 换成一个位于它上方的简单函数。",
        ),
        definition(
            r"\|\nabla f(x') - \nabla f(x)\|_2 \le L \|x' - x\|_2 \quad (\forall x, x') \tag{11.9}",
            en=r"That works if the gradient changes at a bounded rate. In one dimension this says $|f''| \le L$.",
            zh=r"为此要求梯度的变化速率有界。在一维情形，这就是说 $|f''| \le L$。",
        ),
    ],
    given=[r"g, h \in \mathbb{R}^d", "L > 0", r"0 \le t \le 1", r"\|g\| \le L t \|h\|"],
    chain=[
        "g^T h",
        step(r"\le \|g\| \|h\|", en="Cauchy-Schwarz.", zh="Cauchy-Schwarz 不等式。"),
        step(r"\le L t \|h\|^2", en="The Lipschitz condition.", zh="由 L-Lipschitz 条件。"),
    ],
    numbers={"g": [1, 0], "h": [3, 4], "L": 1, "t": Fraction(1, 2)},
)

lipschitz.formula(
    en="Add that up over the whole walk.",
    zh="沿全程积分。",
    inherit=False,
    given=[r"h \in \mathbb{R}^d"],
    chain=[
        r"\int_0^1 L t \|h\|^2 \, dt",
        step(r"= \frac{L}{2} \|h\|^2", en="The mean of $t$ is a half.", zh="$t$ 的平均值是二分之一。"),
    ],
)

above = lipschitz.formula(
    en=r"So $f(x)$ has this bound, where $c = f(x_k)$ and $g = \nabla f(x_k)$. The whole statement is tested on least "
    r"squares, for which $L = 2 \lambda_{\max}(X^T X)$, and on a sum of sines, which is not convex.",
    zh=r"于是 $f(x)$ 有如下上界，其中 $c = f(x_k)$，$g = \nabla f(x_k)$。整个结论在最小二乘"
    r"（$L = 2 \lambda_{\max}(X^T X)$）和非凸的正弦函数之和上检验。",
    inherit=False,
    given=[r"g, h \in \mathbb{R}^d", "L > 0"],
    quantity="f(x_k + h)",
    chain=[r"\le c + g^T h + \frac{L}{2} \|h\|^2"],
    slips=[slip(r"\le c + g^T h", en="The tangent is taken for an upper bound.", zh="把切线当成了上界。")],
    numbers={"c": 1, "g": [2], "h": [1], "L": 2},
)
lipschitz.concludes(above)


@above.by_running(
    en="Step from random points. Along the direction in which it bends most, least squares meets the bound.",
    zh="从随机的点出发走一步。沿弯曲最厉害的方向，最小二乘恰好达到上界。",
)
def steps_from_random_points(rng: np.random.Generator) -> Iterator[Case]:
    for X, y in zip(rng.normal(size=(4, 5, 3)), rng.normal(size=(4, 5)), strict=True):
        f, L, (start, h) = partial(squared_error, X, y), steepest_bend(X), rng.normal(size=(2, 3))
        for move, tight in ((h, False), (2 * np.linalg.svd(X).Vh[0], True)):
            yield Case(f(start + move), tight=tight, c=f(start), g=gradient(f, start), h=move, L=L)
        slope = gradient(lambda x: np.sin(x).sum(), start)
        yield Case(np.sin(start + h).sum(), c=np.sin(start).sum(), g=slope, h=h, L=1)


lipschitz.formula(
    en="Neither norm may be squared. For $f = x^2 / 4$, the squared condition holds with $L = 1/4$, though the "
    "true constant is 1/2. At $x_k = 0$ and $x = 1$ the bound would then be 1/8, and $f$ is 1/4.",
    zh="条件中的两个范数不能带平方。对 $f = x^2 / 4$，带平方的条件在 $L = 1/4$ 时成立，而真正的常数是 1/2。"
    "取 $x_k = 0$、$x = 1$，所得的“上界”是 1/8，$f$ 却是 1/4。",
    inherit=False,
    where=[r"f(x) = \frac{x^2}{4}", r"L = \frac{1}{4}"],
    chain=[
        "(f'(a) - f'(b))^2",
        step("= L (a - b)^2", en="The slope of $f$ at $x$ is $x / 2$.", zh="$f$ 在 $x$ 处的导数是 $x / 2$。"),
    ],
    slips=[
        slip(
            r"f(1) \le f(0) + f'(0) + \frac{L}{2}",
            en="The $L$ of the squared condition is used in the bound.",
            zh="把带平方的条件中的 $L$ 用在了上界里。",
            erratum=erratum(
                "pumpkin-book",
                printed=r"$\|\nabla f(x') - \nabla f(x)\|^2 \le L \|x' - x\|^2$",
                correct=r"$\|\nabla f(x') - \nabla f(x)\| \le L \|x' - x\|$",
                at="11.9",
            ),
        )
    ],
    numbers={"a": 1, "b": 0},
)

square = Claim(
    "ch11.prox-square",
    en="A gradient step is the bottom of a parabola",
    zh="梯度下降的一步就是抛物面的最低点",
    question=(
        r"Near the current point $x_k$, the function $f$ is replaced by the parabola $\hat f$ that touches it there "
        r"and lies above it. Where is that least?",
        r"在当前点 $x_k$ 附近，把函数 $f$ 换成在该处与它相切、且位于它上方的抛物面 $\hat f$。这个抛物面在哪里最低？",
    ),
    says=(
        "Complete the square. The last two terms of the result do not depend on $x$: they are the book's constant.",
        "配方。结果中的最后两项与 $x$ 无关，就是书中的常数项。",
    ),
    source=Source(section="11.4"),
    keywords=[*PROXIMAL, ("gradient descent", "梯度下降"), ("completing the square", "配方")],
    given=[CURRENT, "L > 0"],
    where=[PARABOLA],
    chain=[
        r"\hat f(x)",
        step(
            r"= f(x_k) + \frac{L}{2} \left(\|x - x_k\|^2 + \frac{2}{L} \nabla f(x_k)^T (x - x_k)\right)",
            en="Take $L / 2$ out of the terms with $x$.",
            zh="从含 $x$ 的两项中提出 $L / 2$。",
        ),
        step(
            r"= \frac{L}{2} \left(\|x - x_k\|^2 + \frac{2}{L} \nabla f(x_k)^T (x - x_k) + "
            r"\frac{\|\nabla f(x_k)\|^2}{L^2}\right) + " + CONSTANT,
            en="Add what a square lacks, and take it away again.",
            zh="补上配方所缺的一项，再把它减掉。",
        ),
        step(
            r"= \frac{L}{2} " + SQUARE + " + " + CONSTANT + r" \tag{11.10}",
            en="The bracket is a square.",
            zh="括号里是完全平方。",
        ),
    ],
)
bottom = square.formula(
    en="So the next point, $x_{k+1}$, is one step of gradient descent at the rate $1 / L$.",
    zh="所以下一个迭代点 $x_{k+1}$ 就是以 $1 / L$ 为步长做一步梯度下降的结果。",
    chain=[
        r"\arg\min_{x} \hat f(x)",
        step(r"= \arg\min_{x} " + SQUARE, en="Drop the constant and the positive factor.", zh="去掉常数项和正的系数。"),
        step(
            "= " + GRADIENT_STEP + r" \tag{11.11}",
            en="A squared length is least where it is 0.",
            zh="长度的平方在等于 0 时最小。",
        ),
    ],
)
square.concludes(bottom)
depth = square.formula(
    en=r"How much does the step gain? Call the current point $x_0$ and its gradient $g$. The first line is "
    r"$\hat f(x) - f(x_0)$. As $f$ lies under $\hat f$, it falls at least as far.",
    zh=r"这一步能下降多少？记当前点为 $x_0$，该处的梯度为 $g$，第一行就是 $\hat f(x) - f(x_0)$。"
    r"由于 $f$ 位于 $\hat f$ 下方，它至少也下降这么多。",
    inherit=False,
    given=[r"g, x, x_0 \in \mathbb{R}^d", "L > 0"],
    chain=[
        r"g^T (x - x_0) + \frac{L}{2} \|x - x_0\|^2",
        step(
            r"= \frac{L}{2} \left\|x - \left(x_0 - \frac{g}{L}\right)\right\|^2 - \frac{\|g\|^2}{2 L}",
            en="This is 11.10.",
            zh="即式 11.10。",
        ),
        step(
            r"\ge -\frac{\|g\|^2}{2 L}",
            en="The step makes the square 0, and so reaches this.",
            zh="梯度下降的这一步使平方项为 0，恰好取到等号。",
        ),
    ],
    slips=[slip(r"\ge 0", en="The constant is lost when the square is completed.", zh="配方时丢掉了常数项。")],
    numbers={"g": [2, 4], "x": [0, 0], "x_0": [1, 1], "L": 2},
)

SEARCHED: dict[str, Any] = {"en": "Search along each axis for the lowest point.", "zh": "沿每个坐标轴搜索最低点。"}


@depth.by_running(value="height", L=(0.5, 3), **SEARCHED)
@depth.by_running(value="x", measures=r"x_0 - \frac{g}{L}", L=(0.5, 3), **SEARCHED)
def searched_bottom(L: float, rng: np.random.Generator) -> Case:
    def along(slope: float) -> float:
        return lowest_point(lambda move: slope * move + L / 2 * move**2, -50, 50)

    g, start = rng.normal(size=(2, 3))
    move = np.array([along(slope) for slope in g])
    return Case(tight=True, height=g @ move + L / 2 * move @ move, x=start + move, x_0=start, g=g)
