"""Fitting logistic regression: the derivatives of its loss, and Newton's method."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from melon_proofs.book.ch03.log_odds import LABELS, LOSS, ODDS, P_1, POSITIVE, SHAPES, SUM, TWO_SAMPLES, samples
from melon_proofs.book.ch03.logistic import log_loss, newton_steps
from melon_proofs.book.ch03.melons import draw_melons, melon_points
from melon_proofs.book.procedures.differences import Floats, gradient, hessian
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, printed, slip, step

CHANCE = r"\frac{" + ODDS + "}{1 + " + ODDS + "}"
CURVATURE = SUM + r"\hat x_i \hat x_i^T " + P_1 + " (1 - " + P_1 + ")"

derivatives = Claim(
    "ch03.logistic-derivatives",
    en="The loss of logistic regression is convex",
    zh="对数几率回归的损失是凸函数",
    question=(
        "The loss (3.27) has no closed-form minimiser. What are the gradient and the Hessian that a numerical method "
        "needs, and can it get stuck?",
        "式 (3.27) 的最小值点没有闭式解。数值方法所需的梯度和 Hessian 矩阵是什么？它会陷入局部极小吗？",
    ),
    says=(
        r"First the gradient. Each sample pulls along its own $\hat x_i$, by as much as its label differs from the "
        "predicted chance.",
        r"先求梯度。每个样本都沿着自己的 $\hat x_i$ 方向施力，力的大小是标记与预测概率之差。",
    ),
    source=Source(section="3.3"),
    keywords=[
        ("logistic regression", "对数几率回归"),
        ("logit model", "逻辑回归"),
        ("gradient", "梯度"),
        ("Hessian", "Hessian 矩阵"),
        ("convex function", "凸函数"),
    ],
    given=[*SHAPES, LABELS],
    where=[POSITIVE, r"\ell(\beta) = " + LOSS],
    chain=[
        r"\frac{\partial \ell(\beta)}{\partial \beta}",
        step(
            "= " + SUM + r"\left(-y_i \hat x_i + \frac{1}{1 + " + ODDS + r"} \cdot " + ODDS + r" \hat x_i\right)",
            en=r"Term by term. The chain rule goes through the logarithm, the exponential, and $\beta^T \hat x_i$, "
            r"whose gradient is $\hat x_i$.",
            zh=r"逐项求导。链式法则依次经过对数、指数和 $\beta^T \hat x_i$，后者的梯度是 $\hat x_i$。",
        ),
        step(
            "= -" + SUM + r"\hat x_i \left(y_i - " + CHANCE + r"\right)",
            en=r"Take out $-\hat x_i$.",
            zh=r"提出 $-\hat x_i$。",
        ),
        step(
            "= -" + SUM + r"\hat x_i (y_i - " + P_1 + r") \tag{3.30}",
            en=r"That fraction is $p_1$. With the predictions in a vector $\hat y$, this is $X^T (\hat y - y)$.",
            zh=r"这个分式就是 $p_1$。把各预测概率排成向量 $\hat y$，结果就是 $X^T (\hat y - y)$。",
        ),
    ],
    slips=[
        slip(
            "-" + SUM + r"\hat x_i (y_i - " + P_1 + ") " + P_1 + " (1 - " + P_1 + ")",
            en="The sigmoid's slope is kept, as for a squared error. Here the logarithm cancels it.",
            zh="像平方误差那样保留了 sigmoid 的导数。这里它已被对数的导数约掉了。",
        )
    ],
    numbers=TWO_SAMPLES,
)
curved = derivatives.formula(
    en="The Hessian is positive semidefinite, so the loss is convex: it has no local minimum but the global one.",
    zh="Hessian 矩阵半正定，所以损失是凸函数，局部极小就是全局最小。",
    chain=[
        r"\frac{\partial^2 \ell(\beta)}{\partial \beta \partial \beta^T}",
        step(
            "= " + SUM + r"\hat x_i \frac{\partial}{\partial \beta^T} " + CHANCE,
            en=r"Differentiate (3.30). Only $p_1$ depends on $\beta$.",
            zh=r"对式 (3.30) 求导，其中只有 $p_1$ 与 $\beta$ 有关。",
        ),
        step(
            "= "
            + SUM
            + r"\hat x_i \frac{"
            + ODDS
            + " (1 + "
            + ODDS
            + ") - "
            + ODDS
            + " "
            + ODDS
            + "}{(1 + "
            + ODDS
            + r")^2} \hat x_i^T",
            en=r"The quotient rule. Top and bottom both have the derivative $e^{\beta^T \hat x_i} \hat x_i^T$.",
            zh=r"用商的求导法则，分子和分母的导数都是 $e^{\beta^T \hat x_i} \hat x_i^T$。",
        ),
        step(
            "= " + SUM + r"\hat x_i \hat x_i^T " + CHANCE + r" \cdot \frac{1}{1 + " + ODDS + "}",
            en="Cancel on top, and split the square below.",
            zh="化简分子，再把分母的平方拆开。",
        ),
        step(
            "= " + CURVATURE + r" \tag{3.31}",
            en="The two fractions are $p_1$ and $1 - p_1$.",
            zh="两个分式分别是 $p_1$ 和 $1 - p_1$。",
        ),
        step(
            r"\succeq 0",
            en=r"For any $v$, $v^T \hat x_i \hat x_i^T v$ is a square, and $p_1 (1 - p_1)$ is positive.",
            zh=r"对任意 $v$，$v^T \hat x_i \hat x_i^T v$ 是一个平方，而 $p_1 (1 - p_1)$ 为正。",
        ),
    ],
    numbers=TWO_SAMPLES,
)
derivatives.concludes(curved)


@derivatives.by_running(en="Nudge each weight, and watch the loss.", zh="逐个微调权重，观察损失的变化。")
def nudged_weights(rng: np.random.Generator) -> Iterator[Case]:
    for beta, x, y in samples(rng):
        yield Case(gradient(partial(log_loss, points=x, labels=y), beta), beta=beta, x_hat=x, y=y)


@curved.by_running(en="Nudge each pair of weights.", zh="成对地微调权重。", measures=CURVATURE, tolerance=1e-4)
def nudged_pairs(rng: np.random.Generator) -> Iterator[Case]:
    for beta, x, y in samples(rng):
        yield Case(hessian(partial(log_loss, points=x, labels=y), beta, step=1e-3), beta=beta, x_hat=x, y=y)


PARABOLA = [r"\beta, \tilde\beta, g \in \mathbb{R}^d", r"H \in \mathbb{R}^{d \times d}", r"H \succ 0"]
TAYLOR = r"q = c + g^T (\beta - \tilde\beta) + \frac{1}{2} (\beta - \tilde\beta)^T H (\beta - \tilde\beta)"
NEAR = {"beta_tilde": [0, 0], "g": [2, -4], "H": [[2, 0], [0, 4]], "c": 5, "beta": [-1, 1]}

newton = Claim(
    "ch03.newton-step",
    en="The step of Newton's method",
    zh="牛顿法的迭代公式",
    question=(
        "Why does Newton's method multiply the gradient by the inverse of the Hessian, and where does it lead on the "
        "melons?",
        "牛顿法为什么要用 Hessian 矩阵的逆去乘梯度？它在西瓜数据上会得到什么结果？",
    ),
    says=(
        r"At the present weights $\tilde\beta$, the loss has the value $c$, the gradient $g$ and the Hessian $H$. Near "
        "there it is close to its Taylor polynomial $q$, whose gradient is easy.",
        r"设在当前的权重 $\tilde\beta$ 处，损失的值为 $c$，梯度为 $g$，Hessian 矩阵为 $H$。在这一点附近，"
        "损失近似于二阶泰勒多项式 $q$，而 $q$ 的梯度很容易求。",
    ),
    source=Source(section="3.3", exercise="3.3"),
    keywords=[
        ("Newton's method", "牛顿法"),
        ("gradient descent", "梯度下降法"),
        ("logistic regression", "对数几率回归"),
        ("Taylor expansion", "泰勒展开"),
    ],
    given=PARABOLA,
    where=[TAYLOR],
    chain=[
        r"\frac{\partial q}{\partial \beta}",
        step(
            r"= g + \frac{1}{2} (H + H^T) (\beta - \tilde\beta)",
            en="$g^T v$ has the gradient $g$, and $v^T H v$ has $(H + H^T) v$.",
            zh="$g^T v$ 的梯度是 $g$，$v^T H v$ 的梯度是 $(H + H^T) v$。",
        ),
        step(r"= g + H (\beta - \tilde\beta)", en="A Hessian is symmetric.", zh="Hessian 矩阵是对称的。"),
    ],
    numbers=NEAR,
)
bottom = newton.formula(
    en="Newton's method goes to where that gradient is 0, which is the bottom of $q$.",
    zh="牛顿法一步走到这个梯度为 0 的地方，即 $q$ 的最小值点。",
    inherit=False,
    given=[*PARABOLA, r"H (\beta - \tilde\beta) = -g"],
    chain=[
        r"\beta",
        step(
            r"= \tilde\beta + H^{-1} H (\beta - \tilde\beta)",
            en="$H$ is positive definite, so it has an inverse.",
            zh="$H$ 正定，所以可逆。",
        ),
        step(r"= \tilde\beta - H^{-1} g", en="Use the condition.", zh="代入条件。"),
    ],
    closing=[
        definition(
            r"\beta^{t+1} = \beta^t - \left(\frac{\partial^2 \ell(\beta)}{\partial \beta \partial \beta^T}\right)^{-1} "
            r"\frac{\partial \ell(\beta)}{\partial \beta} \tag{3.29}",
            en=r"The loss is not $q$, so the step is repeated, with (3.30) and (3.31) taken at the latest weights.",
            zh="损失毕竟不是 $q$，所以要反复迭代，每次在最新的权重处计算式 (3.30) 和 (3.31)。",
        )
    ],
    slips=[
        slip(
            r"\tilde\beta - g",
            en="That is a step of gradient descent, which ignores the curvature.",
            zh="这是梯度下降的一步，没有考虑曲率。",
        )
    ],
    numbers=NEAR,
)
newton.concludes(bottom)


@bottom.by_running(
    en="Take a step on the melons. Find the gradient and the Hessian before it by nudging.",
    zh="在西瓜数据上迭代一步，并用微调的办法求出迭代前的梯度和 Hessian 矩阵。",
    value="beta",
    tolerance=1e-4,
)
def first_step() -> Case:
    x, y = melon_design()
    before, after = newton_steps(x, y, 2)[1:]
    loss = partial(log_loss, points=x, labels=y)
    curvature = hessian(loss, before, step=1e-3)
    return Case(beta=after, beta_tilde=before, g=gradient(loss, before), H=(curvature + curvature.T) / 2)


newton.formula(
    en="Gradient descent keeps only the first-order term. A short step along a unit vector $u$ changes the loss in "
    "proportion to $g^T u$, so it falls fastest against the gradient.",
    zh="梯度下降法只保留一阶项。沿单位向量 $u$ 走一小步，损失的改变量正比于 $g^T u$，所以沿负梯度方向下降最快。",
    inherit=False,
    given=[r"g, u \in \mathbb{R}^d", "u^T u = 1"],
    chain=[
        "g^T u",
        step(
            r"\ge -\|g\|",
            en=r"Cauchy-Schwarz, with equality at $u = -g / \|g\|$.",
            zh=r"由 Cauchy-Schwarz 不等式，$u = -g / \|g\|$ 时取等号。",
        ),
    ],
    numbers={"g": [3, 4], "u": [-1, 0]},
)


def melon_design() -> tuple[Floats, Any]:
    points, labels = melon_points()
    return np.column_stack([points.astype(float), np.ones(len(labels))]), labels


fitted = newton.fact(
    en="On data set 3.0α, with ripe as 1, Newton steps from 0 settle at these weights for density, sugar and the "
    "intercept. The line gets 12 of the 17 melons right.",
    zh="在西瓜数据集 3.0α 上以好瓜为 1，从 0 出发作牛顿迭代，密度、含糖率的权重和截距收敛到下列值。"
    "所得直线分对 17 个瓜中的 12 个。",
    expected={"weights": printed("3.15833", "12.5212", "-4.42886"), "loss": printed("8.68366"), "right": 12},
    slips=[
        slip(
            {"right": 17},
            en="A converged fit is expected to be perfect. No line separates these melons.",
            zh="以为收敛了就能全部分对。这些瓜不是线性可分的。",
        )
    ],
)


@fitted.by_running(en="Take ten Newton steps.", zh="作 10 次牛顿迭代。")
def newton_on_melons() -> dict[str, Any]:
    x, y = melon_design()
    beta = newton_steps(x, y, 10)[-1]
    return {"weights": beta, "loss": log_loss(beta, x, y), "right": int(((x @ beta > 0) == y).sum())}


@newton.table(
    en="Newton's steps",
    zh="牛顿迭代的过程",
    columns=[("step", "迭代"), ("density", "密度"), ("sugar", "含糖率"), ("intercept", "截距"), ("loss", "损失")],
)
def the_steps() -> Iterator[tuple[object, ...]]:
    x, y = melon_design()
    for count, beta in enumerate(newton_steps(x, y, 5)):
        yield count, *(f"{number:.5f}" for number in (*beta, log_loss(beta, x, y)))


@newton.figure(en="Above the line, the model calls a melon ripe.", zh="位于直线上方的瓜被模型判为好瓜。")
def the_boundary(canvas: Canvas) -> None:
    (for_density, for_sugar, intercept), density = newton_steps(*melon_design(), 10)[-1], np.array([0.2, 0.8])
    draw_melons(canvas)
    canvas.axes.plot(density, -(for_density * density + intercept) / for_sugar, label="p = 1/2")
    canvas.axes.legend()
