"""The soft margin, and its dual."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch06.formulas import (
    BALANCED,
    BY_B,
    BY_W,
    COMBINED,
    DUAL,
    HALF_SQUARE,
    MODEL,
    SAMPLES,
    SUM,
    THREE,
    constrained,
)
from melon_proofs.book.ch06.samples import overlapping
from melon_proofs.book.ch06.solvers import dual, dual_value, primal
from melon_proofs.claims import Case, Claim, Source, definition, in_prose, slip, step


def trained(rng: np.random.Generator, C: float) -> dict[str, Any]:
    """The primal and the dual, solved apart on random points."""
    x, y = overlapping(rng)
    w, b, xi = primal(x, y, C)
    return {"x": x, "y": y, "w": w, "b": b, "xi": xi, "alpha": dual(x @ x.T, y, C), "C": C}


def each_sample(run: dict[str, Any]) -> Iterator[Case]:
    margins = run["y"] * (run["x"] @ run["w"] + run["b"])
    for alpha, xi, z in zip(run["alpha"], run["xi"].round(9), margins.round(9), strict=True):
        C, spare = run["C"], round(z - 1 + xi, 7)
        yield Case(tight=0 < alpha < C, alpha=alpha, mu=C - alpha, xi=xi, r=spare, z=z, C=C)


COST = HALF_SQUARE + " + C " + SUM + r"\xi_i"
HINGED = HALF_SQUARE + " + C " + SUM + r"\max(0, 1 - y_i (w^T x_i + b))"
SOFT_LAGRANGIAN = "L = " + COST + " + " + SUM + r"\alpha_i (1 - \xi_i - y_i (w^T x_i + b)) - " + SUM + r"\mu_i \xi_i"
BY_SLACK = r"\frac{\partial L}{\partial \xi_i}"
SOFT_THREE = THREE | {"C": 1, "xi": [0, 0, 0], "mu": [0.75, 1, 0.75]}

soft = Claim(
    "ch06.soft-dual",
    en="The dual of the soft margin",
    zh="软间隔的对偶问题",
    question=(
        r"A soft margin lets a sample fall short of $y_i (w^T x_i + b) \ge 1$, at the cost $C$ for each unit. How does "
        "the dual change?",
        r"软间隔允许样本不满足 $y_i (w^T x_i + b) \ge 1$，每差一个单位付出代价 $C$。对偶问题有什么变化？",
    ),
    opening=[
        definition(
            r"\min_{w, b} \; " + HINGED + r" \tag{6.34}",
            en="With the hinge loss, the problem is this.",
            zh="采用 hinge 损失，优化目标如下。",
        )
    ],
    says=(
        r"The $\max$ has a kink. Put a slack $\xi$ in its place, with two linear constraints. For a sample with "
        "$y (w^T x + b) = z$, the cheapest slack is the hinge loss again.",
        r"$\max$ 有不可导的点。用松弛变量 $\xi$ 代替它，并加上两条线性约束。对 $y (w^T x + b) = z$ 的样本，"
        "代价最小的松弛量仍是 hinge 损失。",
    ),
    source=Source(section="6.4"),
    keywords=[
        "SVM",
        ("support vector machine", "支持向量机"),
        ("soft margin", "软间隔"),
        ("slack variable", "松弛变量"),
        ("dual problem", "对偶问题"),
        ("hinge loss", "hinge 损失"),
    ],
    closing=[
        definition(
            constrained(r"\min_{w, b, \xi} \; " + COST, r"y_i (w^T x_i + b) \ge 1 - \xi_i", r"\xi_i \ge 0", tag="6.35"),
            en="So this problem has the same answer.",
            zh="所以下面的问题与之等价。",
        )
    ],
    given=[r"\xi \ge 0", r"z \ge 1 - \xi"],
    chain=[
        r"\xi",
        step(
            r"\ge \max(0, 1 - z)",
            en="The constraints are two lower bounds, and the cost pushes the slack down to the higher.",
            zh="两条约束就是两个下界，而代价会把松弛量压到其中较大的那个。",
        ),
    ],
    numbers={"xi": 0.5, "z": 0.5},
)


@soft.by_running(en="Solve for the slacks along with $w$ and $b$.", zh="把松弛变量与 $w$、$b$ 一起求解。", C=(0.1, 2))
def solved_slacks(C: float, rng: np.random.Generator) -> Iterator[Case]:
    for sample in each_sample(trained(rng, C)):
        yield Case(sample.inputs["xi"], tight=True, xi=sample.inputs["xi"], z=sample.inputs["z"])


soft.formula(
    en=r"There are two constraints for each sample, so the Lagrangian has two multipliers, $\alpha_i \ge 0$ and "
    r"$\mu_i \ge 0$. Set its gradient along $w$ to 0.",
    zh=r"每个样本有两条约束，所以拉格朗日函数中有两个乘子 $\alpha_i \ge 0$ 和 $\mu_i \ge 0$。令它对 $w$ 的梯度为 0。",
    inherit=False,
    given=[*SAMPLES, BY_W + " = 0"],
    where=[SOFT_LAGRANGIAN + r" \tag{6.36}"],
    chain=[
        "w",
        step(
            "= " + COMBINED + r" \tag{6.37}",
            en=r"The new terms have no $w$, so the gradient is $w - \sum_i \alpha_i y_i x_i$, as for (6.9).",
            zh=r"新增的项都不含 $w$，所以与式 (6.9) 一样，梯度是 $w - \sum_i \alpha_i y_i x_i$。",
        ),
    ],
    numbers=SOFT_THREE,
)
soft.formula(
    en="Now along $b$.",
    zh="再令它对 $b$ 的导数为 0。",
    inherit=False,
    given=[*SAMPLES, BY_B + " = 0"],
    where=[SOFT_LAGRANGIAN],
    chain=[
        "0",
        step(
            "= " + SUM + r"\alpha_i y_i \tag{6.38}",
            en=r"The slope is $-\sum_i \alpha_i y_i$, as for (6.10).",
            zh=r"与式 (6.10) 一样，导数是 $-\sum_i \alpha_i y_i$。",
        ),
    ],
)
soft.formula(
    en="The slacks are unknowns too.",
    zh="松弛变量也是未知数。",
    inherit=False,
    given=[*SAMPLES, r"1 \le i \le m"],
    where=[SOFT_LAGRANGIAN],
    chain=[
        BY_SLACK,
        step(
            r"= C - \alpha_i - \mu_i",
            en=r"$\xi_i$ stands once in each of the three sums.",
            zh=r"$\xi_i$ 在三个和式中各出现一次。",
        ),
    ],
)
soft.formula(
    en="So each gives one more condition.",
    zh="所以每个松弛变量又给出一个条件。",
    inherit=False,
    given=[*SAMPLES, r"1 \le i \le m", BY_SLACK + " = 0"],
    where=[SOFT_LAGRANGIAN],
    chain=["C", step(r"= \alpha_i + \mu_i \tag{6.39}", en="Set that slope to 0.", zh="令这个导数为 0。")],
    numbers=SOFT_THREE | {"i": 1},
)
PROBLEM = in_prose(
    constrained(r"\max_\alpha \; " + DUAL, BALANCED, r"0 \le \alpha_i \le C, \quad i = 1, \dots, m", tag="6.40"),
    en=r"$\mu$ has left the objective. All that remains of it is $\mu_i = C - \alpha_i \ge 0$. So the one change from "
    r"(6.11) is a cap on $\alpha_i$.",
    zh=r"目标函数中已经没有 $\mu$，它只留下一个条件 $\mu_i = C - \alpha_i \ge 0$。所以与式 (6.11) 相比，"
    r"唯一的变化是 $\alpha_i$ 有了上界。",
)
soft.formula(
    en="Put all three conditions into $L$.",
    zh="把三个条件都代入 $L$。",
    inherit=False,
    given=[*SAMPLES, BALANCED],
    where=[SOFT_LAGRANGIAN, "w = " + COMBINED, r"\mu_i = C - \alpha_i"],
    chain=[
        "L",
        step(
            "= "
            + HALF_SQUARE
            + " + "
            + SUM
            + r"\alpha_i (1 - y_i (w^T x_i + b)) + "
            + SUM
            + r"(C - \alpha_i - \mu_i) \xi_i",
            en=r"Gather the terms with $\xi_i$. What is left is the Lagrangian of the hard margin.",
            zh=r"把含 $\xi_i$ 的项合并，剩下的正是硬间隔的拉格朗日函数。",
        ),
        step(
            "= " + DUAL + " + " + SUM + r"(C - \alpha_i - \mu_i) \xi_i",
            en="Use (6.37) and (6.38), just as on the way to (6.11).",
            zh="与推导式 (6.11) 时完全一样，代入式 (6.37) 和 (6.38)。",
        ),
        step("= " + DUAL, en="Each bracket is 0, by (6.39).", zh="由式 (6.39)，每个括号都是 0。"),
    ],
    closing=[PROBLEM],
    numbers={name: SOFT_THREE[name] for name in ("x", "y", "alpha", "b", "C", "xi")},
)
soft.concludes(PROBLEM)
weak = soft.formula(
    en="The cap is just what keeps the dual under the cost of every $w$ and $b$.",
    zh="正是这个上界，保证了对偶值不超过任何 $w$、$b$ 的代价。",
    inherit=False,
    given=[*SAMPLES, r"0 \le \alpha_i \le C", BALANCED],
    where=[MODEL, "u = " + COMBINED],
    chain=[
        r"\frac{1}{2} \|w\|^2 + C \sum_{i=1}^{m} \max(0, 1 - y_i f(x_i))",
        step(
            r"\ge \frac{1}{2} \|w\|^2 + \sum_{i=1}^{m} \alpha_i (1 - y_i f(x_i))",
            en=r"A positive shortfall now costs $\alpha_i \le C$. A negative one cost 0, and now costs 0 or less.",
            zh=r"不足量为正时，单价由 $C$ 降为 $\alpha_i$；为负时，代价由 0 变为非正数。",
        ),
        step(
            "= " + DUAL + r" + \frac{1}{2} \|w - u\|^2",
            en="This is the Lagrangian of the hard margin. Complete the square, as there.",
            zh="这就是硬间隔的拉格朗日函数，同样配方。",
        ),
        step(r"\ge " + DUAL, en="Drop the square.", zh="去掉平方项。"),
    ],
    numbers={**THREE, "C": 1},
)


@weak.by_running(
    en="Solve the primal and the dual apart. Their optima must meet the bound.",
    zh="分别求解原问题和对偶问题，最优解处必须取到等号。",
    C=(0.3, 5),
)
def least_cost(C: float, rng: np.random.Generator) -> Case:
    run = trained(rng, C)
    return Case(run["w"] @ run["w"] / 2 + C * run["xi"].sum(), tight=True, **run)


strong = soft.fact(
    en="The greatest dual value equals the least cost. This is tested on random small data sets, and not proved.",
    zh="对偶问题的最大值等于原问题的最小代价。这里只在随机的小数据集上检验，未作证明。",
    always=lambda least, greatest: abs(least - greatest) < 1e-6,
    slips=[
        slip(
            lambda least, uncapped: uncapped <= least + 1e-6,
            en=r"The dual stays a lower bound if the multipliers may exceed $C$.",
            zh=r"即使允许乘子超过 $C$，对偶值仍是下界。",
        )
    ],
)


@strong.by_running(
    en="Solve both problems, and the dual once more with a higher cap.",
    zh="求解两个问题，再放宽上界重解一次对偶问题。",
    C=(0.01, 0.3, 1, 20),
)
def both_values(C: float, rng: np.random.Generator) -> Case:
    run = trained(rng, C)
    gram, y = run["x"] @ run["x"].T, run["y"]
    return Case(
        least=run["w"] @ run["w"] / 2 + C * run["xi"].sum(),
        greatest=dual_value(gram, y, run["alpha"]),
        uncapped=dual_value(gram, y, dual(gram, y, 10 * C)),
    )
