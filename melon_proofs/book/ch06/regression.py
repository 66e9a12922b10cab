"""Support vector regression, and its dual."""

from typing import Any

import numpy as np

from melon_proofs.book.ch06.formulas import BY_B, BY_W, HALF_SQUARE, MODEL, PAIRS, SUM, constrained
from melon_proofs.book.ch06.samples import melons, ring
from melon_proofs.book.ch06.solvers import regression_dual, regression_primal
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, in_prose, slip, step

BETA = r"(\hat\alpha_i - \alpha_i)"
WEIGHTS = SUM + BETA + " x_i"
LINEAR = SUM + r"\left(y_i " + BETA + r" - \epsilon (\hat\alpha_i + \alpha_i)\right)"
TUBE_DUAL = LINEAR + r" - \frac{1}{2} " + PAIRS + BETA + r" (\hat\alpha_j - \alpha_j) x_i^T x_j"
COST = HALF_SQUARE + " + C " + SUM + r"(\xi_i + \hat\xi_i)"
TUBE_LAGRANGIAN = (
    "L = "
    + COST
    + " - "
    + SUM
    + r"\mu_i \xi_i - "
    + SUM
    + r"\hat\mu_i \hat\xi_i + "
    + SUM
    + r"\alpha_i (f(x_i) - y_i - \epsilon - \xi_i) + "
    + SUM
    + r"\hat\alpha_i (y_i - f(x_i) - \epsilon - \hat\xi_i)"
)
VECTORS, EVEN = r"w, x_i \in \mathbb{R}^d", SUM + BETA + " = 0"
TWO = {"x": [[0], [1]], "y": [0, 3], "epsilon": 1, "C": 2, "b": 1, "alpha": [1, 0], "alpha_hat": [0, 1]}
NO_SLACKS = {"xi": [0, 0], "xi_hat": [0, 0]}
SOLVED = TWO | NO_SLACKS | {"w": [1], "mu": [1, 2], "mu_hat": [2, 1]}
SETTINGS: dict[str, Any] = {"C": (0.2, 5), "epsilon": (0.1, 0.4)}


def trained(rng: np.random.Generator, C: float, epsilon: float) -> dict[str, Any]:
    """The primal and the dual, solved apart on a noisy plane."""
    x = rng.normal(size=(7, 2))
    y = x @ [1, -2] + 1 + rng.normal(size=7) / 2
    (w, b, slacks), (alpha, alpha_hat) = regression_primal(x, y, C, epsilon), regression_dual(x @ x.T, y, C, epsilon)
    xi, xi_hat = np.split(slacks, 2)
    multipliers = {"alpha": alpha, "alpha_hat": alpha_hat, "mu": C - alpha, "mu_hat": C - alpha_hat}
    return {"x": x, "y": y, "w": w, "b": b, "xi": xi, "xi_hat": xi_hat, **multipliers}


svr = Claim(
    "ch06.svr-dual",
    en="The dual of support vector regression",
    zh="支持向量回归的对偶问题",
    question=(
        r"Support vector regression forgives errors up to $\epsilon$, and charges $C$ for each unit beyond. What is "
        "its dual?",
        r"支持向量回归容忍不超过 $\epsilon$ 的误差，超出的部分每单位付出代价 $C$。它的对偶问题是什么？",
    ),
    opening=[
        definition(
            r"\min_{w, b} \; " + HALF_SQUARE + " + C " + SUM + r"\ell_\epsilon(f(x_i) - y_i) \tag{6.43}",
            en=r"The model is $f(x) = w^T x + b$, with a tube of width $2 \epsilon$ round it. The loss $\ell_\epsilon$ "
            "is 0 inside the tube, and the distance to it outside.",
            zh=r"模型是 $f(x) = w^T x + b$，以它为中心有一条宽为 $2 \epsilon$ 的间隔带。"
            r"损失 $\ell_\epsilon$ 在带内为 0，在带外等于到间隔带的距离。",
        )
    ],
    says=(
        r"Give an error $z = f(x) - y$ two slacks: $\xi$ for a prediction that is too high, and $\hat\xi$ for one too "
        "low. The cheapest pair adds up to the loss.",
        r"给误差 $z = f(x) - y$ 配两个松弛变量：$\xi$ 对应预测偏高，$\hat\xi$ 对应预测偏低。代价最小时，"
        "二者之和正是损失。",
    ),
    source=Source(section="6.5"),
    keywords=[
        "SVR",
        ("support vector regression", "支持向量回归"),
        ("ε-insensitive loss", "ε-不敏感损失"),
        ("dual problem", "对偶问题"),
        ("slack variable", "松弛变量"),
    ],
    given=[r"\epsilon, \xi, \hat\xi \ge 0", r"z \le \epsilon + \xi", r"-z \le \epsilon + \hat\xi"],
    where=[r"\ell_\epsilon(z) = \max(0, |z| - \epsilon) \tag{6.44}"],
    chain=[
        r"\xi + \hat\xi",
        step(
            r"\ge \ell_\epsilon(z)",
            en=r"One slack is at least $|z| - \epsilon$, and neither is negative. The cost pushes both down as far as "
            "they go.",
            zh=r"其中一个不小于 $|z| - \epsilon$，且两个都非负。代价会把它们压到最低。",
        ),
    ],
    closing=[
        definition(
            constrained(
                r"\min_{w, b, \xi, \hat\xi} \; " + COST,
                r"f(x_i) - y_i \le \epsilon + \xi_i",
                r"y_i - f(x_i) \le \epsilon + \hat\xi_i",
                r"\xi_i \ge 0, \quad \hat\xi_i \ge 0",
                tag="6.45",
            ),
            en="So this problem has the same answer.",
            zh="所以下面的问题与之等价。",
        )
    ],
    numbers={"z": 3, "epsilon": 1, "xi": 2, "xi_hat": 0},
)
weights = svr.formula(
    en="Each sample has four constraints, so the Lagrangian has four multipliers for it, none negative. Set its "
    "gradient along $w$ to 0.",
    zh=r"每个样本有四条约束，所以拉格朗日函数中对应四个非负的乘子。令它对 $w$ 的梯度为 0。",
    inherit=False,
    given=[VECTORS, BY_W + " = 0"],
    where=[MODEL, TUBE_LAGRANGIAN + r" \tag{6.46}"],
    chain=[
        "w",
        step(
            "= " + WEIGHTS + r" \tag{6.47}",
            en="$f(x_i)$ has the gradient $x_i$, and stands in the last two sums with opposite signs. So the gradient "
            r"is $w + \sum_i (\alpha_i - \hat\alpha_i) x_i$.",
            zh="$f(x_i)$ 的梯度是 $x_i$，它在最后两个和式中符号相反，"
            r"所以梯度是 $w + \sum_i (\alpha_i - \hat\alpha_i) x_i$。",
        ),
    ],
    slips=[
        slip(
            SUM + BETA + " y_i x_i",
            en="The factor $y_i$ is carried over from classification.",
            zh="照搬了分类问题里的因子 $y_i$。",
        )
    ],
    numbers=SOLVED,
)
svr.formula(
    en="Now along $b$.",
    zh="再令它对 $b$ 的导数为 0。",
    inherit=False,
    given=[VECTORS, BY_B + " = 0"],
    where=[MODEL, TUBE_LAGRANGIAN],
    chain=[
        "0",
        step(
            "= " + SUM + BETA + r" \tag{6.48}",
            en=r"$f(x_i)$ has the slope 1, so that of $L$ is $\sum_i (\alpha_i - \hat\alpha_i)$.",
            zh=r"$f(x_i)$ 对 $b$ 的导数是 1，所以 $L$ 的导数是 $\sum_i (\alpha_i - \hat\alpha_i)$。",
        ),
    ],
)
svr.formula(
    en="Along a slack of the first kind.",
    zh="令它对第一种松弛变量的导数为 0。",
    inherit=False,
    given=[VECTORS, r"1 \le i \le m", r"\frac{\partial L}{\partial \xi_i} = 0"],
    where=[MODEL, TUBE_LAGRANGIAN],
    chain=[
        "C",
        step(
            r"= \alpha_i + \mu_i \tag{6.49}",
            en=r"$\xi_i$ has the factors $C$, $-\mu_i$ and $-\alpha_i$.",
            zh=r"$\xi_i$ 的系数依次是 $C$、$-\mu_i$ 和 $-\alpha_i$。",
        ),
    ],
)
svr.formula(
    en="And of the second.",
    zh="对第二种也一样。",
    inherit=False,
    given=[VECTORS, r"1 \le i \le m", r"\frac{\partial L}{\partial \hat\xi_i} = 0"],
    where=[MODEL, TUBE_LAGRANGIAN],
    chain=[
        "C",
        step(
            r"= \hat\alpha_i + \hat\mu_i \tag{6.50}",
            en=r"$\hat\xi_i$ has the factors $C$, $-\hat\mu_i$ and $-\hat\alpha_i$.",
            zh=r"$\hat\xi_i$ 的系数依次是 $C$、$-\hat\mu_i$ 和 $-\hat\alpha_i$。",
        ),
    ],
)
PROBLEM = in_prose(
    constrained(r"\max_{\alpha, \hat\alpha} \; " + TUBE_DUAL, EVEN, r"0 \le \alpha_i, \hat\alpha_i \le C", tag="6.51"),
    en=r"The dual problem maximises that value. The caps are what remains of $\mu_i \ge 0$ and $\hat\mu_i \ge 0$.",
    zh=r"对偶问题就是使这个值最大。上界 $C$ 来自 $\mu_i \ge 0$ 和 $\hat\mu_i \ge 0$。",
)
substituted = svr.formula(
    en="Put all four conditions into $L$.",
    zh="把四个条件都代入 $L$。",
    inherit=False,
    given=[VECTORS, EVEN],
    where=[MODEL, TUBE_LAGRANGIAN, "w = " + WEIGHTS, r"\mu_i = C - \alpha_i", r"\hat\mu_i = C - \hat\alpha_i"],
    chain=[
        "L",
        step(
            "= "
            + HALF_SQUARE
            + " + "
            + SUM
            + r"\alpha_i (f(x_i) - y_i - \epsilon) + "
            + SUM
            + r"\hat\alpha_i (y_i - f(x_i) - \epsilon)",
            en="By (6.49) and (6.50), the factors of each slack add up to 0.",
            zh="由式 (6.49) 和 (6.50)，每个松弛变量的系数之和都是 0。",
        ),
        step(
            "= " + HALF_SQUARE + " + " + LINEAR + " - w^T " + WEIGHTS + " - b " + SUM + BETA,
            en=r"Write out $f$, and sort the terms by $y_i$, $\epsilon$, $w$ and $b$.",
            zh=r"把 $f$ 写开，再按 $y_i$、$\epsilon$、$w$ 和 $b$ 归并各项。",
        ),
        step(
            "= " + LINEAR + " - " + HALF_SQUARE,
            en="By (6.47) the third term is $-w^T w$. By (6.48) the last is 0.",
            zh="由式 (6.47)，第三项是 $-w^T w$；由式 (6.48)，最后一项为 0。",
        ),
        step(
            "= " + TUBE_DUAL,
            en="Use (6.47) for both factors of $w^T w$.",
            zh="把 $w^T w$ 中的两个 $w$ 都用式 (6.47) 代换。",
        ),
    ],
    closing=[PROBLEM],
    numbers=TWO | NO_SLACKS,
)
svr.concludes(PROBLEM)


@weights.by_running(
    en="Solve the primal and the dual apart, and take $w$ from the primal.",
    zh="分别求解原问题和对偶问题，$w$ 取自原问题。",
    value="w",
    C=(0.2, 5),
    epsilon=(0.2,),
)
@substituted.by_running(
    en="Solve the primal and the dual apart. The least cost must be the dual's value.",
    zh="分别求解原问题和对偶问题，最小代价必须等于对偶问题的值。",
    **SETTINGS,
)
def least_cost(C: float, epsilon: float, rng: np.random.Generator) -> Case:
    run = trained(rng, C, epsilon)
    return Case(run["w"] @ run["w"] / 2 + C * (run["xi"] + run["xi_hat"]).sum(), **run)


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
