"""Proximal gradient descent: a parabola above the function, its lowest point, and the LASSO solved by it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from melon_proofs.book.ch11.penalised import lasso, lasso_cost, proximal_path, squared_error, steepest_bend
from melon_proofs.book.ch11.regularisation import DATA
from melon_proofs.book.procedures.differences import Floats, gradient
from melon_proofs.book.procedures.random_inputs import orthonormal
from melon_proofs.book.procedures.searching import lowest_point
from melon_proofs.claims import Canvas, Case, Claim, Source, erratum, slip, step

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
    source=Source(section="11.4", equations="11.9, 11.10"),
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
    chain=[r"\le c + g^T h + \frac{L}{2} \|h\|^2"],
    slips=[slip(r"\le c + g^T h", en="The tangent is taken for an upper bound.", zh="把切线当成了上界。")],
    numbers={"c": 1, "g": [2], "h": [1], "L": 2},
)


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
    en="Both norms must not be squared. For $f = x^2 / 4$, the squared condition holds with $L = 1/4$, though the "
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
        "Near the current point $x_0$, a function with the gradient $g$ is replaced by its tangent plus a square. "
        "Where is that least?",
        "在当前点 $x_0$ 附近，把梯度为 $g$ 的函数换成它的切线加一个平方项。这个近似在哪里最小？",
    ),
    says=(
        "At $x_0 - g / L$: one step of gradient descent, at the rate $1 / L$.",
        "在 $x_0 - g / L$ 处，也就是以 $1 / L$ 为步长做一步梯度下降。",
    ),
    source=Source(section="11.4", equations="11.10, 11.11"),
    given=[r"g, x, x_0 \in \mathbb{R}^d", "L > 0"],
    chain=[
        r"g^T (x - x_0) + \frac{L}{2} \|x - x_0\|^2",
        step(
            r"= \frac{L}{2} \left(\|x - x_0\|^2 + \frac{2}{L} g^T (x - x_0) + \frac{\|g\|^2}{L^2}\right)"
            r" - \frac{\|g\|^2}{2 L}",
            en="Take out $L / 2$. Add what a square lacks, and take it away again.",
            zh="提出 $L / 2$，补上配方所缺的一项，再把它减掉。",
        ),
        step(
            r"= \frac{L}{2} \left\|x - \left(x_0 - \frac{g}{L}\right)\right\|^2 - \frac{\|g\|^2}{2 L}",
            en="The bracket is a square.",
            zh="括号里是完全平方。",
        ),
        step(
            r"\ge -\frac{\|g\|^2}{2 L}",
            en="The square is 0 at $x = x_0 - g / L$, and positive elsewhere.",
            zh="平方项在 $x = x_0 - g / L$ 处为 0，在别处为正。",
        ),
    ],
    slips=[slip(r"\ge 0", en="The constant is lost when the square is completed.", zh="配方时丢掉了常数项。")],
    numbers={"g": [2, 4], "x": [0, 0], "x_0": [1, 1], "L": 2},
)

SEARCHED: dict[str, Any] = {"en": "Search along each axis for the lowest point.", "zh": "沿每个坐标轴搜索最低点。"}


@square.by_running(value="height", L=(0.5, 3), **SEARCHED)
@square.by_running(value="x", measures=r"x_0 - \frac{g}{L}", L=(0.5, 3), **SEARCHED)
def searched_bottom(L: float, rng: np.random.Generator) -> Case:
    def along(slope: float) -> float:
        return lowest_point(lambda move: slope * move + L / 2 * move**2, -50, 50)

    g, start = rng.normal(size=(2, 3))
    move = np.array([along(slope) for slope in g])
    return Case(tight=True, height=g @ move + L / 2 * move @ move, x=start + move, x_0=start, g=g)


ista = Claim(
    "ch11.ista-lasso",
    en="Proximal gradient descent solves the LASSO",
    zh="近端梯度下降求解 LASSO",
    question=(
        r"The LASSO minimises $f(w) + \lambda \|w\|_1$, which has corners. Take a gradient step on $f$ alone, at the "
        r"rate $1 / L$, and soft-threshold at $\lambda / L$. Why does that work?",
        r"LASSO 最小化带有尖角的 $f(w) + \lambda \|w\|_1$。只对 $f$ 以步长 $1 / L$ 做一步梯度下降，"
        r"再以 $\lambda / L$ 做软阈值。为什么这样可行？",
    ),
    says=(
        r"If $L \ge 2 \lambda_{\max}(X^T X)$, then the last condition below holds for every move from $w$ to $v$. "
        "So a parabola that touches $f$ at $w$ lies above it.",
        r"若 $L \ge 2 \lambda_{\max}(X^T X)$，下面最后一个条件对从 $w$ 到 $v$ 的任何移动都成立。"
        "于是在 $w$ 处与 $f$ 相切的抛物面位于 $f$ 的上方。",
    ),
    source=Source(section="11.4", equations="11.7, 11.12-11.14"),
    given=[*DATA, r"w, v \in \mathbb{R}^d", r"L \|v - w\|^2 \ge 2 \|X (v - w)\|^2"],
    where=[r"f(w) = \|y - X w\|^2", "g = 2 X^T (X w - y)"],
    chain=[
        "f(v)",
        step(r"= f(w) + g^T (v - w) + \|X (v - w)\|^2", en="Expand round $w$.", zh="在 $w$ 处展开。"),
        step(
            r"\le f(w) + g^T (v - w) + \frac{L}{2} \|v - w\|^2",
            en="Use the condition on $L$.",
            zh="使用关于 $L$ 的条件。",
        ),
    ],
    numbers={"X": [[1]], "y": [3], "w": [0], "v": [1], "L": 4},
)


@ista.by_running(
    en="Move at random, and along the direction in which $f$ bends most, where the parabola touches it.",
    zh="随机移动；再沿 $f$ 弯曲最厉害的方向移动，此时抛物面与它重合。",
)
def moved_weights(rng: np.random.Generator) -> Iterator[Case]:
    (X, y), (w, v) = random_problem(rng), rng.normal(size=(2, 3))
    for target, tight in ((v, False), (w + 2 * np.linalg.svd(X).Vh[0], True)):
        yield Case(squared_error(X, y, target), tight=tight, X=X, y=y, w=w, v=target, L=steepest_bend(X))


descends = ista.fact(
    en="The step minimises that parabola plus the penalty, and staying put is one of its choices. So the cost never "
    "rises, and the weights converge to a minimiser. Both are tested on random problems of full column rank.",
    zh="每一步都使该抛物面与惩罚项之和最小，而“原地不动”也是一种选择，所以代价不会上升，权重收敛到最优解。"
    "这两点在列满秩的随机问题上检验。",
    always=lambda rise, distance: rise < 1e-10 and distance < 1e-6,
    slips=[
        slip(
            lambda hasty_rise: hasty_rise < 1e-10,
            en="The cost never rises, however small $L$ is.",
            zh="无论 $L$ 多小，代价都不会上升。",
        )
    ],
)


def random_problem(rng: np.random.Generator) -> tuple[Floats, Floats]:
    X = orthonormal(rng, 12, 3) * rng.uniform(2, 5, 3) @ orthonormal(rng, 3)
    return X, X @ [2, 0, -1] + rng.normal(size=len(X))


@descends.by_running(
    en="Run 400 steps, and compare with the best of all the patterns of signs. "
    "Run again with a quarter of the least $L$.",
    zh="迭代 400 步，与穷举所有符号组合得到的最优解比较。再用最小的 $L$ 的四分之一运行一次。",
    lambda_=(0.5, 8, 30),
    caution=(1, 1.5),
)
def descent(lambda_: float, caution: float, rng: np.random.Generator) -> Case:
    def greatest_rise(path: list[Floats]) -> float:
        return float(np.diff([lasso_cost(X, y, lambda_, w) for w in path]).max())

    X, y = random_problem(rng)
    path = proximal_path(X, y, lambda_, caution * steepest_bend(X), steps=400)
    return Case(
        rise=greatest_rise(path),
        distance=abs(path[-1] - lasso(X, y, lambda_)).max(),
        hasty_rise=greatest_rise(proximal_path(X, y, lambda_, steepest_bend(X) / 4, steps=10)),
    )


SMALL = np.array([[2.0, 1], [1, 2]]), np.array([4.0, 3])


@ista.table(
    en=r"$X$ has the rows (2, 1) and (1, 2), $y = (4, 3)$, $\lambda = 2$ and $L = 18$.",
    zh=r"$X$ 的两行是 (2, 1) 和 (1, 2)，$y = (4, 3)$，$\lambda = 2$，$L = 18$。",
    columns=[("step", "步数"), "$w_1$", "$w_2$", ("cost", "代价")],
)
def first_steps() -> list[tuple[object, ...]]:
    path = proximal_path(*SMALL, penalty=2, L=18, steps=60)
    return [(k, *(f"{n:.3f}" for n in (*path[k], lasso_cost(*SMALL, 2, path[k])))) for k in (0, 1, 2, 3, 10, 60)]


@ista.figure(
    en="The same problem under a growing penalty. Each weight reaches exactly 0, and stays there.",
    zh="同一个问题，惩罚逐渐加大。每个权重都会恰好降到 0，并保持为 0。",
)
def weights_by_penalty(canvas: Canvas) -> None:
    penalties = np.linspace(0, 24, 49)
    for weights, label in zip(np.transpose([lasso(*SMALL, each) for each in penalties]), ("w₁", "w₂"), strict=True):
        canvas.axes.plot(penalties, weights, label=label)
    canvas.axes.set(xlabel="λ", ylabel=canvas.say("weight", "权重"))
    canvas.axes.legend()
