"""Logistic regression: its link, its loss, and the loss's derivatives."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from melon_proofs.book.ch03.logistic import SIGMOID, log_loss, newton_steps, sigmoid
from melon_proofs.book.ch03.melons import draw_melons, melon_points
from melon_proofs.book.procedures.differences import Floats, gradient, hessian
from melon_proofs.claims import Canvas, Case, Cases, Claim, Source, printed, slip, step

odds = Claim(
    "ch03.log-odds",
    en="The sigmoid undoes the log-odds",
    zh="对数几率函数与对数几率互为反函数",
    question=(
        r"Logistic regression turns a linear score $z$ into a probability $y = \sigma(z)$. What does the score itself "
        "mean?",
        r"对数几率回归把线性得分 $z$ 变成概率 $y = \sigma(z)$。这个得分本身是什么意思？",
    ),
    says=("It is the logarithm of the odds $y / (1 - y)$.", "它是几率 $y / (1 - y)$ 的对数。"),
    source=Source(section="3.3", equations="3.18, 3.19", exercise="3.2"),
    where=[SIGMOID],
    chain=[
        r"\ln \frac{\sigma(z)}{1 - \sigma(z)}",
        step(
            r"= \ln \frac{1}{e^{-z}}",
            en="Multiply top and bottom by $1 + e^{-z}$.",
            zh="分子分母同乘 $1 + e^{-z}$。",
        ),
        step("= z", en="The logarithm undoes the exponential.", zh="对数与指数相互抵消。"),
    ],
    slips=[slip("-z", en="The odds are taken upside down.", zh="把几率的分子分母弄反了。")],
    numbers={"z": 2},
)
back = odds.formula(
    en="Conversely, the sigmoid of the log-odds is the probability.",
    zh="反过来，把对数几率代入 $\\sigma$，就得到概率。",
    given=["0 < y < 1"],
    chain=[
        r"\sigma\left(\ln \frac{y}{1 - y}\right)",
        step(r"= \frac{1}{1 + \frac{1 - y}{y}}", en="The minus sign turns the odds over.", zh="负号使几率取倒数。"),
        step("= y", en="Multiply top and bottom by $y$.", zh="分子分母同乘 $y$。"),
    ],
    numbers={"y": 0.75},
)


@odds.by_running(en="Take SciPy's logit of the sigmoid.", zh="对 sigmoid 的值求 SciPy 的 logit。")
def there_and_back() -> Cases:
    from scipy.special import logit

    z = np.linspace(-8, 8, 33)
    return Cases(logit(sigmoid(z)), z=z)


@back.by_running(en="Take the sigmoid of SciPy's logit.", zh="对 SciPy 的 logit 值求 sigmoid。")
def back_and_there() -> Cases:
    from scipy.special import logit

    y = np.arange(1, 20) / 20
    return Cases(sigmoid(logit(y)), y=y)


bulge = odds.formula(
    en="The sigmoid is not convex. A convex function never rises above a chord, and at 1 this one is above its chord "
    "from 0 to 2.",
    zh="对数几率函数不是凸函数。凸函数的图像不会高于弦，而它在 1 处高于从 0 到 2 的弦。",
    chain=[
        r"\sigma(1) - \frac{\sigma(0) + \sigma(2)}{2}",
        step("> 0", en="The curve is at 0.731, and the chord at 0.690.", zh="曲线的高度是 0.731，弦的高度是 0.690。"),
    ],
    slips=[
        slip(
            r"\le 0",
            en="The sigmoid is taken to be convex because the loss of logistic regression is.",
            zh="因为对数几率回归的损失是凸的，就以为这个函数本身也是凸的。",
        )
    ],
)


@bulge.by_running(
    en="Measure the height above the chord.",
    zh="量出曲线高出弦多少。",
    measures=r"\sigma(1) - \frac{\sigma(0) + \sigma(2)}{2}",
)
def above_the_chord() -> Case:
    return Case(sigmoid(1) - np.interp(1, [0, 2], sigmoid(np.array([0, 2]))))


@odds.figure(en="The sigmoid, and a chord that lies below it", zh="对数几率函数，以及位于其下方的一条弦")
def the_sigmoid(canvas: Canvas) -> None:
    z, ends = np.linspace(-5, 5, 80), np.array([0, 2])
    canvas.axes.plot(z, sigmoid(z), label="σ(z)")
    canvas.axes.plot(ends, sigmoid(ends), "o--", markersize=4, label=canvas.say("chord", "弦"))
    canvas.axes.set(xlabel=canvas.say("log-odds z", "对数几率 z"), ylabel=canvas.say("probability y", "概率 y"))
    canvas.axes.legend()


SUM = r"\sum_{i=1}^{m} "
SHAPES = [r"\beta \in \mathbb{R}^d", r"x_i \in \mathbb{R}^d"]
LABELS = r"y_i \in \{0, 1\}"
CHANCE = r"p_i = \frac{e^{\beta^T x_i}}{1 + e^{\beta^T x_i}}"
LIKELIHOOD = "-" + SUM + r"\ln\left(y_i p_i + (1 - y_i)(1 - p_i)\right)"
LOSS = SUM + r"\left(-y_i \beta^T x_i + \ln\left(1 + e^{\beta^T x_i}\right)\right)"
TWO_SAMPLES = {"x": [[2, 1], [1, 1]], "y": [1, 0], "beta": [1, -1]}


def samples(rng: np.random.Generator) -> Iterator[tuple[Floats, Floats, Any]]:
    for m, d in ((2, 1), (3, 2), (6, 3)):
        yield rng.normal(size=d) / 2, rng.normal(size=(m, d)), np.arange(m) % 2


loss = Claim(
    "ch03.logistic-nll",
    en="The loss of logistic regression",
    zh="对数几率回归的负对数似然",
    question=(
        r"The model gives sample $i$ the chance $p_i$ of the label 1. Here $x_i$ ends in a 1, so that $\beta$ holds "
        "the intercept. How does maximising the likelihood turn into the short loss that the book minimises?",
        r"模型给出第 $i$ 个样本标记为 1 的概率 $p_i$。这里 $x_i$ 末尾补了一个 1，于是截距也包含在 $\beta$ 中。"
        "最大化似然是怎样变成书中那个简洁的最小化目标的？",
    ),
    says=(
        "The bracket picks $p_i$ if the label is 1 and $1 - p_i$ if it is 0. That works only for these two labels.",
        "标记为 1 时括号内是 $p_i$，为 0 时是 $1 - p_i$。这只对这两种标记成立。",
    ),
    source=Source(section="3.3", equations="3.25-3.27"),
    given=[*SHAPES, LABELS],
    where=[CHANCE],
    chain=[
        LIKELIHOOD,
        step(
            "= -" + SUM + r"\ln \frac{y_i e^{\beta^T x_i} + 1 - y_i}{1 + e^{\beta^T x_i}}",
            en="$p_i$ and $1 - p_i$ have the same denominator.",
            zh="$p_i$ 与 $1 - p_i$ 的分母相同。",
        ),
        step(
            "= -" + SUM + r"\ln \frac{e^{y_i \beta^T x_i}}{1 + e^{\beta^T x_i}}",
            en="Try $y_i = 0$ and $y_i = 1$: the two numerators agree both times.",
            zh="分别代入 $y_i = 0$ 和 $y_i = 1$，两个分子都相等。",
        ),
        step("= " + LOSS, en="The logarithm of a quotient is a difference.", zh="商的对数等于对数之差。"),
    ],
    slips=[
        slip(
            LOSS,
            given=[*SHAPES, r"0 \le y_i \le 1"],
            en="The same form is used for fractional labels. The second step then fails.",
            zh="把同一个式子用于取小数的标记，这时第二步不再成立。",
        ),
        slip(
            SUM + r"\ln\left(1 + e^{-y_i \beta^T x_i}\right)",
            en="That form is for the labels $-1$ and $+1$.",
            zh="这个式子适用于标记取 $-1$ 和 $+1$ 的情形。",
        ),
    ],
    numbers=TWO_SAMPLES,
)


@loss.by_running(en="Multiply the chances of the labels seen.", zh="把各个实际标记的概率连乘起来。")
def multiplied_chances(rng: np.random.Generator) -> Iterator[Case]:
    return (Case(log_loss(beta, x, y), beta=beta, x=x, y=y) for beta, x, y in samples(rng))


CURVATURE = SUM + r"x_i x_i^T p_i (1 - p_i)"

derivatives = Claim(
    "ch03.logistic-derivatives",
    en="Newton's method for logistic regression",
    zh="对数几率回归的牛顿法",
    question=(
        "The loss of logistic regression has no closed-form minimiser. What are the gradient and the Hessian that "
        "Newton's method needs, and where does it lead on the melons?",
        "对数几率回归的损失没有闭式的最小值点。牛顿法所需的梯度和 Hessian 矩阵是什么？它在西瓜数据上会得到什么结果？",
    ),
    says=(
        "Each sample pulls along its own $x_i$, by as much as its label differs from the predicted chance $p_i$.",
        "每个样本都沿着自己的 $x_i$ 方向施力，力的大小是标记与预测概率 $p_i$ 之差。",
    ),
    source=Source(section="3.3", equations="3.30, 3.31", exercise="3.3"),
    given=[*SHAPES, LABELS],
    where=[CHANCE],
    chain=[
        r"\nabla_\beta " + LOSS,
        step(
            "= " + SUM + r"\left(-y_i x_i + \frac{e^{\beta^T x_i}}{1 + e^{\beta^T x_i}} x_i\right)",
            en=r"The chain rule. $\beta^T x_i$ has the gradient $x_i$.",
            zh=r"用链式法则，$\beta^T x_i$ 的梯度是 $x_i$。",
        ),
        step("= -" + SUM + "x_i (y_i - p_i)", en="That fraction is $p_i$.", zh="这个分式就是 $p_i$。"),
    ],
    slips=[
        slip(
            "-" + SUM + "x_i (y_i - p_i) p_i (1 - p_i)",
            en="The sigmoid's slope is kept, as for a squared error. Here the logarithm cancels it.",
            zh="像平方误差那样保留了 sigmoid 的导数。这里它已被对数的导数约掉了。",
        )
    ],
    numbers=TWO_SAMPLES,
)
curved = derivatives.formula(
    en="The Hessian is positive semidefinite, so the loss is convex.",
    zh="Hessian 矩阵半正定，所以损失是凸函数。",
    chain=[
        r"\nabla^2_\beta " + LOSS,
        step(
            "= " + CURVATURE,
            en="Only $p_i$ depends on the weights, and its gradient is $p_i (1 - p_i) x_i$.",
            zh="只有 $p_i$ 与权重有关，其梯度为 $p_i (1 - p_i) x_i$。",
        ),
        step(
            r"\succeq 0",
            en="$v^T x_i x_i^T v$ is a square, and $p_i (1 - p_i)$ is positive.",
            zh="$v^T x_i x_i^T v$ 是一个平方，而 $p_i (1 - p_i)$ 为正。",
        ),
    ],
    numbers=TWO_SAMPLES,
)


@derivatives.by_running(en="Nudge each weight, and watch the loss.", zh="逐个微调权重，观察损失的变化。")
def nudged_weights(rng: np.random.Generator) -> Iterator[Case]:
    for beta, x, y in samples(rng):
        yield Case(gradient(partial(log_loss, points=x, labels=y), beta), beta=beta, x=x, y=y)


@curved.by_running(en="Nudge each pair of weights.", zh="成对地微调权重。", measures=CURVATURE, tolerance=1e-4)
def nudged_pairs(rng: np.random.Generator) -> Iterator[Case]:
    for beta, x, y in samples(rng):
        yield Case(hessian(partial(log_loss, points=x, labels=y), beta, step=1e-3), beta=beta, x=x, y=y)


def melon_design() -> tuple[Floats, Any]:
    points, labels = melon_points()
    return np.column_stack([points.astype(float), np.ones(len(labels))]), labels


fitted = derivatives.fact(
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


@derivatives.table(
    en="Newton's steps",
    zh="牛顿迭代的过程",
    columns=[("step", "迭代"), ("density", "密度"), ("sugar", "含糖率"), ("intercept", "截距"), ("loss", "损失")],
)
def the_steps() -> Iterator[tuple[object, ...]]:
    x, y = melon_design()
    for count, beta in enumerate(newton_steps(x, y, 5)):
        yield count, *(f"{number:.5f}" for number in (*beta, log_loss(beta, x, y)))


@derivatives.figure(en="Above the line, the model calls a melon ripe.", zh="位于直线上方的瓜被模型判为好瓜。")
def the_boundary(canvas: Canvas) -> None:
    (for_density, for_sugar, intercept), density = newton_steps(*melon_design(), 10)[-1], np.array([0.2, 0.8])
    draw_melons(canvas)
    canvas.axes.plot(density, -(for_density * density + intercept) / for_sugar, label="p = 1/2")
    canvas.axes.legend()
