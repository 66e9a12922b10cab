"""The KKT conditions of support vector regression, and the bias that they give."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch06.formulas import system
from melon_proofs.book.ch06.regression import trained
from melon_proofs.claims import Case, Claim, Source, in_prose, slip, step

SPARE = [r"r = \epsilon + \xi - z", r"\hat r = \epsilon + \hat\xi + z"]
CONDITIONS = in_prose(
    system(
        r"\alpha_i (f(x_i) - y_i - \epsilon - \xi_i) = 0",
        r"\hat\alpha_i (y_i - f(x_i) - \epsilon - \hat\xi_i) = 0",
        r"\alpha_i \hat\alpha_i = 0, \quad \xi_i \hat\xi_i = 0",
        r"(C - \alpha_i) \xi_i = 0, \quad (C - \hat\alpha_i) \hat\xi_i = 0",
        tag="6.52",
    ),
    en="Together, these are the book's conditions. That an optimum has each multiplier times its constraint equal to 0 "
    "rests on strong duality, as for (6.13).",
    zh="合起来就是书中的条件。“最优解处每个乘子与其约束之积为 0”依据的是强对偶性，与式 (6.13) 相同。",
)

kkt = Claim(
    "ch06.svr-kkt",
    en="The KKT conditions of support vector regression",
    zh="支持向量回归的 KKT 条件",
    question=(
        "At the optimum, each multiplier times its constraint is 0. That gives four conditions for a sample, but the "
        "book lists six. Where do the others come from, and how is $b$ found?",
        "在最优解处，每个乘子与其约束之积为 0，这对每个样本给出四个条件，书中却列了六个。另外两个从何而来？"
        "$b$ 又怎样求？",
    ),
    says=(
        r"Take one sample, with the error $z = f(x) - y$. It has $r$ and $\hat r$ to spare on the two sides of the "
        r"tube, and $\alpha r = \hat\alpha \hat r = 0$. It cannot touch both sides, so one multiplier is 0.",
        r"只看一个样本，其误差为 $z = f(x) - y$。它在间隔带两侧的余量为 $r$ 和 $\hat r$，"
        r"且 $\alpha r = \hat\alpha \hat r = 0$。它不可能同时触及两侧，所以必有一个乘子为 0。",
    ),
    source=Source(section="6.5"),
    keywords=["SVR", "KKT", ("support vector regression", "支持向量回归"), ("complementary slackness", "互补松弛")],
    given=[r"\epsilon > 0", r"\xi, \hat\xi \ge 0", r"\alpha r = 0", r"\hat\alpha \hat r = 0"],
    where=SPARE,
    chain=[
        r"\alpha \hat\alpha",
        step(
            r"= \frac{\hat\alpha \cdot \alpha r + \alpha \cdot \hat\alpha \hat r}{2 \epsilon + \xi + \hat\xi}",
            en=r"Multiply and divide by $r + \hat r = 2 \epsilon + \xi + \hat\xi$, which is positive.",
            zh=r"同乘同除以 $r + \hat r = 2 \epsilon + \xi + \hat\xi$，它是正数。",
        ),
        step("= 0", en="Both terms on top are 0.", zh="分子的两项都是 0。"),
    ],
    numbers={"alpha": 1, "alpha_hat": 0, "z": 3, "epsilon": 1, "xi": 2, "xi_hat": 0},
)
kkt.formula(
    en=r"By (6.49) and (6.50), the conditions $\mu \xi = \hat\mu \hat\xi = 0$ read as below. So a slack needs its "
    "multiplier at $C$, and only one slack can be positive.",
    zh=r"由式 (6.49) 和 (6.50)，条件 $\mu \xi = \hat\mu \hat\xi = 0$ 可以写成下面的形式。松弛量为正时乘子必须等于 $C$，"
    "所以至多有一个松弛量为正。",
    inherit=False,
    given=["C > 0", r"(C - \alpha) \xi = 0", r"(C - \hat\alpha) \hat\xi = 0", r"\alpha \hat\alpha = 0"],
    chain=[
        r"\xi \hat\xi",
        step(
            r"= \frac{\alpha \xi}{C} \cdot \frac{\hat\alpha \hat\xi}{C}",
            en=r"The conditions say $C \xi = \alpha \xi$ and $C \hat\xi = \hat\alpha \hat\xi$.",
            zh=r"条件即 $C \xi = \alpha \xi$ 和 $C \hat\xi = \hat\alpha \hat\xi$。",
        ),
        step("= 0", en=r"It has the factor $\alpha \hat\alpha$.", zh=r"其中含有因子 $\alpha \hat\alpha$。"),
    ],
    closing=[CONDITIONS],
    numbers={"alpha": 1, "alpha_hat": 0, "C": 1, "xi": 2, "xi_hat": 0},
)
kkt.concludes(CONDITIONS)
COMBINED = r"\sum_{i=1}^{m} (\hat\alpha_i - \alpha_i) x_i"
kkt.formula(
    en=r"A sample strictly inside the tube has both multipliers 0, and so no term in the model.",
    zh="严格位于间隔带内部的样本，两个乘子都是 0，在模型中没有对应的项。",
    inherit=False,
    given=[r"x, x_i \in \mathbb{R}^d"],
    where=["w = " + COMBINED],
    chain=["w^T x + b", step("= " + COMBINED + r"^T x + b \tag{6.53}", en="Put in (6.47).", zh="代入式 (6.47)。")],
)
bias = kkt.formula(
    en=r"A sample $(z, t)$ with $0 < \alpha < C$ has no slack, and meets its first constraint exactly. That is an "
    "equation for $b$.",
    zh=r"若样本 $(z, t)$ 满足 $0 < \alpha < C$，则它的松弛量为 0，且第一条约束取等号。这就给出关于 $b$ 的方程。",
    inherit=False,
    given=[r"z, x_i \in \mathbb{R}^d", r"w^T z + b - t - \epsilon = 0"],
    where=["w = " + COMBINED],
    chain=[
        "b",
        step(
            r"= t + \epsilon - " + COMBINED + r"^T z \tag{6.54}",
            en="Solve for $b$, and put in (6.47).",
            zh="解出 $b$，再代入式 (6.47)。",
        ),
    ],
    numbers={"x": [[0], [1]], "alpha": [1, 0], "alpha_hat": [0, 1], "z": [0], "t": 0, "epsilon": 1, "b": 1},
)


@bias.by_running(
    en="Take $b$ from the primal, and the multipliers from the dual. Try each such sample.",
    zh="$b$ 取自原问题，乘子取自对偶问题，逐个尝试这样的样本。",
    value="b",
    C=(5, 30),
    epsilon=(0.1, 0.4),
)
def on_the_edge(C: float, epsilon: float, rng: np.random.Generator) -> Iterator[Case]:
    run = trained(rng, C, epsilon)
    for place in np.flatnonzero((run["alpha"] > 0) & (run["alpha"] < C)):
        yield Case(
            z=run["x"][place], t=run["y"][place], **{name: run[name] for name in ("x", "b", "alpha", "alpha_hat")}
        )


def sits_on(edge: float, multiplier: float, C: float, b: float, residual: float) -> bool:
    return not 0 < multiplier < C or abs(b - residual - edge) < 1e-6


edges = kkt.fact(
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
    C=(0.5, 30),
    epsilon=(0.1, 0.4),
)
def each_sample(C: float, epsilon: float, rng: np.random.Generator) -> Iterator[Case]:
    run = trained(rng, C, epsilon)
    for alpha, alpha_hat, residual in zip(run["alpha"], run["alpha_hat"], run["y"] - run["x"] @ run["w"], strict=True):
        yield Case(alpha=alpha, alpha_hat=alpha_hat, b=run["b"], residual=residual)
