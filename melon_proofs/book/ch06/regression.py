"""Support vector regression."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch06.hard_margin import GRAM, MODEL
from melon_proofs.book.ch06.samples import melons, ring
from melon_proofs.book.ch06.solvers import regression_dual, regression_primal
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step

LINEAR = r"\sum_{i=1}^{m} \left(y_i \beta_i - \epsilon (\hat\alpha_i + \alpha_i)\right)"
DUAL = LINEAR + r" - \frac{1}{2} \sum_{i=1}^{m} \sum_{j=1}^{m} \beta_i \beta_j K_{ij}"
SETTINGS: dict[str, Any] = {"C": (0.2, 5), "epsilon": (0.1, 0.4)}


def trained(rng: np.random.Generator, C: float, epsilon: float) -> dict[str, Any]:
    """The primal and the dual, solved apart on a noisy plane."""
    x = rng.normal(size=(7, 2))
    y = x @ [1, -2] + 1 + rng.normal(size=7) / 2
    (w, b, slacks), (alpha, alpha_hat) = regression_primal(x, y, C, epsilon), regression_dual(x @ x.T, y, C, epsilon)
    return {
        "x": x,
        "y": y,
        "w": w,
        "b": b,
        "alpha": alpha,
        "alpha_hat": alpha_hat,
        "cost": w @ w / 2 + C * slacks.sum(),
    }


svr = Claim(
    "ch06.svr-dual",
    en="The dual of support vector regression",
    zh="支持向量回归的对偶问题",
    question=(
        r"Support vector regression forgives errors up to $\epsilon$, and charges $C$ for each unit beyond. What is "
        "its dual, and how are $w$ and $b$ read from it?",
        r"支持向量回归容忍不超过 $\epsilon$ 的误差，超出的部分每单位付出代价 $C$。它的对偶问题是什么？"
        r"怎样从中得到 $w$ 和 $b$？",
    ),
    says=(
        r"Each sample has two multipliers: $\alpha_i$ for a prediction that is too high, and $\hat\alpha_i$ for one "
        "too low. They give a lower bound on the cost, and the runs test that the best of them meet it.",
        r"每个样本有两个乘子：$\alpha_i$ 对应预测偏高，$\hat\alpha_i$ 对应预测偏低。它们给出代价的下界；"
        "最优的乘子能取到等号，这一点由实际求解来检验。",
    ),
    source=Source(section="6.5", equations="6.43, 6.47-6.54"),
    given=[
        r"w, x_i \in \mathbb{R}^d",
        r"\epsilon \ge 0",
        r"0 \le \alpha_i \le C",
        r"0 \le \hat\alpha_i \le C",
        r"\sum_{i=1}^{m} (\hat\alpha_i - \alpha_i) = 0",
    ],
    where=[MODEL, GRAM, r"\beta_i = \hat\alpha_i - \alpha_i", r"u = \sum_{i=1}^{m} \beta_i x_i"],
    chain=[
        r"\frac{1}{2} \|w\|^2 + C \sum_{i=1}^{m} \max(0, |f(x_i) - y_i| - \epsilon)",
        step(
            r"\ge \frac{1}{2} \|w\|^2 + \sum_{i=1}^{m} \left(\alpha_i (f(x_i) - y_i - \epsilon)"
            r" + \hat\alpha_i (y_i - f(x_i) - \epsilon)\right)",
            en="At most one of the two inner brackets is positive, and its multiplier is at most $C$.",
            zh="里面两个括号至多有一个为正，而它的乘子不超过 $C$。",
        ),
        step(
            "= " + DUAL + r" + \frac{1}{2} \|w - u\|^2",
            en=r"The term in $b$ vanishes, since the $\beta_i$ add up to 0. Complete the square in $w$.",
            zh=r"各 $\beta_i$ 之和为 0，所以含 $b$ 的项消失。再对 $w$ 配方。",
        ),
        step(r"\ge " + DUAL, en="Drop the square, which is 0 at $w = u$.", zh="去掉平方项，它在 $w = u$ 时为 0。"),
    ],
    numbers={
        "x": [[0], [1]],
        "y": [0, 3],
        "epsilon": 1,
        "C": 2,
        "w": [1],
        "b": 1,
        "alpha": [1, 0],
        "alpha_hat": [0, 1],
    },
)


@svr.by_running(
    en="Solve the primal and the dual apart. Their optima must meet the bound.",
    zh="分别求解原问题和对偶问题，最优解处必须取到等号。",
    value="cost",
    **SETTINGS,
)
def least_cost(C: float, epsilon: float, rng: np.random.Generator) -> Case:
    return Case(tight=True, **trained(rng, C, epsilon))


weights = svr.formula(
    en="So the best $w$ is this combination of the samples.",
    zh="因此最优的 $w$ 是样本的如下线性组合。",
    chain=[r"\sum_{i=1}^{m} (\hat\alpha_i - \alpha_i) x_i"],
    slips=[
        slip(
            r"\sum_{i=1}^{m} (\hat\alpha_i - \alpha_i) y_i x_i",
            en="The factor $y_i$ is carried over from classification.",
            zh="照搬了分类问题里的因子 $y_i$。",
        )
    ],
    numbers={"x": [[0], [1]], "alpha": [1, 0], "alpha_hat": [0, 1], "C": 2, "epsilon": 1},
)


@weights.by_running(en="Take $w$ from the primal.", zh="$w$ 取自原问题。", value="w", C=(0.2, 5), epsilon=(0.2,))
def solved_weights(C: float, epsilon: float, rng: np.random.Generator) -> Case:
    return Case(**trained(rng, C, epsilon))


def sits_on(edge: float, multiplier: float, C: float, b: float, residual: float) -> bool:
    return not 0 < multiplier < C or abs(b - residual - edge) < 1e-6


edges = svr.fact(
    en=r"For $\epsilon > 0$ no prediction is both too high and too low, so $\alpha_i \hat\alpha_i = 0$. A multiplier "
    r"strictly between 0 and $C$ puts its sample on an edge of the tube: $b = y_i + \epsilon - w^T x_i$ for "
    r"$\alpha_i$, and $b = y_i - \epsilon - w^T x_i$ for $\hat\alpha_i$. This is tested on random small data sets.",
    zh=r"$\epsilon > 0$ 时，预测不可能既偏高又偏低，所以 $\alpha_i \hat\alpha_i = 0$。"
    r"乘子严格介于 0 与 $C$ 之间的样本落在间隔带的边界上："
    r"对 $\alpha_i$ 有 $b = y_i + \epsilon - w^T x_i$，对 $\hat\alpha_i$ 有 $b = y_i - \epsilon - w^T x_i$。"
    "这里在随机的小数据集上检验。",
    always=lambda alpha, alpha_hat, C, epsilon, b, residual: (
        alpha * alpha_hat == 0
        and sits_on(epsilon, alpha, C, b, residual)
        and sits_on(-epsilon, alpha_hat, C, b, residual)
    ),
    slips=[
        slip(
            lambda alpha_hat, C, epsilon, b, residual: sits_on(epsilon, alpha_hat, C, b, residual),
            en=r"$b = y_i + \epsilon - w^T x_i$ also holds where $0 < \hat\alpha_i < C$.",
            zh=r"当 $0 < \hat\alpha_i < C$ 时，同样有 $b = y_i + \epsilon - w^T x_i$。",
        )
    ],
)


@edges.by_running(
    en="Solve both problems, and look at each sample.",
    zh="求解两个问题，逐个检查样本。",
    C=(0.5, 5, 30),
    epsilon=(0.1, 0.4),
)
def each_sample(C: float, epsilon: float, rng: np.random.Generator) -> Iterator[Case]:
    run = trained(rng, C, epsilon)
    for alpha, alpha_hat, residual in zip(run["alpha"], run["alpha_hat"], run["y"] - run["x"] @ run["w"], strict=True):
        yield Case(alpha=alpha, alpha_hat=alpha_hat, b=run["b"], residual=residual)


@svr.figure(
    en=r"Sugar from density in data set 3.0α, with $\epsilon = 0.1$ and $C = 10$. Melons inside the tube have no say.",
    zh=r"在西瓜数据集 3.0α 上由密度预测含糖率，$\epsilon = 0.1$，$C = 10$。间隔带内部的样本不起作用。",
)
def tube(canvas: Canvas) -> None:
    points, axes, ends = melons()[0], canvas.axes, np.array([0.2, 0.8])
    density, sugar = points[:, :1], points[:, 1]
    w, b, _ = regression_primal(density, sugar, C=10, epsilon=0.1)
    alpha, alpha_hat = regression_dual(density @ density.T, sugar, C=10, epsilon=0.1)
    axes.plot(ends, w * ends + b, label="f")
    axes.fill_between(ends, w * ends + b - 0.1, w * ends + b + 0.1, alpha=0.15, label="f ± ε")
    axes.scatter(density, sugar, s=15, color="C1")
    ring(canvas, points[alpha + alpha_hat > 0], canvas.say("support vector", "支持向量"))
    axes.set(xlabel=canvas.say("density", "密度"), ylabel=canvas.say("sugar", "含糖率"))
