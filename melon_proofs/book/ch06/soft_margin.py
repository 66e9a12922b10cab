"""The soft margin: its dual, and what each multiplier says about its sample."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch06.hard_margin import BALANCED, DUAL, GRAM, MODEL, SAMPLES, THREE
from melon_proofs.book.ch06.samples import draw_margin, melons, overlapping, ring
from melon_proofs.book.ch06.solvers import dual, dual_value, primal
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step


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


soft = Claim(
    "ch06.soft-dual",
    en="The dual of the soft margin",
    zh="软间隔的对偶问题",
    question=(
        r"A soft margin lets sample $i$ fall short by a slack $\xi_i \ge 0$, at the cost $C \xi_i$: it minimises "
        r"$\frac{1}{2} \|w\|^2 + C \sum_i \xi_i$ under $y_i f(x_i) \ge 1 - \xi_i$. How does the dual change?",
        r"软间隔允许样本 $i$ 以代价 $C \xi_i$ 违反约束，松弛变量 $\xi_i \ge 0$：在 $y_i f(x_i) \ge 1 - \xi_i$ 下最小化 "
        r"$\frac{1}{2} \|w\|^2 + C \sum_i \xi_i$。对偶问题有什么变化？",
    ),
    says=(
        "First the slacks. For a sample with $y f(x) = z$, the cheapest slack is the hinge loss.",
        "先看松弛变量。对 $y f(x) = z$ 的样本，代价最小的松弛量正是 hinge 损失。",
    ),
    source=Source(section="6.4", equations="6.34, 6.35, 6.39, 6.40"),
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


weak = soft.formula(
    en=r"The dual objective is that of the hard margin. The one change is the cap $\alpha_i \le C$: under it, "
    "the dual is a lower bound on the cost of every $w$ and $b$.",
    zh=r"对偶目标函数与硬间隔相同，唯一的变化是多了上界 $\alpha_i \le C$：有了它，"
    r"对偶值就是任意 $w$、$b$ 的代价的下界。",
    inherit=False,
    given=[*SAMPLES, r"0 \le \alpha_i \le C", BALANCED],
    where=[MODEL, GRAM, r"u = \sum_{i=1}^{m} \alpha_i y_i x_i"],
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


KKT = [r"\alpha, \mu, \xi, r \ge 0", r"\alpha r = 0", r"\mu \xi = 0"]
SURPLUS = [r"z = 1 - \xi + r"]
NO_SLACK = {"en": r"$\mu$ is not 0, so $\xi$ is.", "zh": r"$\mu$ 不为 0，所以 $\xi$ 为 0。"}
ACTIVE = {"en": r"$\alpha$ is not 0, so $r$ is.", "zh": r"$\alpha$ 不为 0，所以 $r$ 为 0。"}

kkt = Claim(
    "ch06.soft-kkt",
    en="What a multiplier says about its sample",
    zh="从乘子看样本的位置",
    question=(
        r"At the optimum of a soft margin, each sample's multiplier $\alpha$, slack $\xi$ and score $z = y f(x)$ meet "
        r"the KKT conditions below. What does $\alpha$ alone tell of where the sample lies?",
        r"在软间隔的最优解处，每个样本的乘子 $\alpha$、松弛量 $\xi$ 和 $z = y f(x)$ 满足下面的 KKT 条件。"
        r"只看 $\alpha$，能知道样本在哪里吗？",
    ),
    says=(
        r"Let $r$ be what the sample has to spare in its constraint, "
        r"and $\mu = C - \alpha$ the multiplier of the slack. "
        r"If $\alpha < C$, and so if $\alpha = 0$, the sample is not inside the margin.",
        r"记 $r$ 为样本在其约束中的余量，$\mu = C - \alpha$ 为松弛变量的乘子。"
        r"若 $\alpha < C$（$\alpha = 0$ 即属此类），样本不在间隔内部。",
    ),
    source=Source(section="6.4", equations="6.41"),
    given=[*KKT, r"\mu > 0"],
    where=SURPLUS,
    chain=["z", step(r"\ge 1 - \xi", en="$r$ is not negative.", zh="$r$ 非负。"), step("= 1", **NO_SLACK)],
    numbers={"alpha": 0, "mu": 1, "xi": 0, "r": 1},
)

on_edge = kkt.formula(
    en=r"If $0 < \alpha < C$, it lies exactly on the edge.",
    zh=r"若 $0 < \alpha < C$，样本恰在间隔边界上。",
    given=[r"\alpha > 0"],
    chain=["z", step(r"= 1 - \xi", **ACTIVE), step("= 1", **NO_SLACK)],
    numbers={"alpha": 1, "mu": 1, "xi": 0, "r": 0},
)

capped = kkt.formula(
    en=r"If $\alpha > 0$, and so if $\alpha = C$, it is on the edge, inside the margin, or on the wrong side.",
    zh=r"若 $\alpha > 0$（$\alpha = C$ 即属此类），样本在边界上、间隔内部，或被分错。",
    inherit=False,
    given=[*KKT, r"\alpha > 0"],
    where=SURPLUS,
    chain=["z", step(r"= 1 - \xi", **ACTIVE), step(r"\le 1", en="A slack is not negative.", zh="松弛量非负。")],
    slips=[
        slip(
            "= 1",
            en="Every support vector is placed on the edge, as with a hard margin.",
            zh="沿用硬间隔的结论，以为支持向量都在间隔边界上。",
        )
    ],
    numbers={"alpha": 1, "mu": 0, "xi": 0.5, "r": 0},
)

optimum = kkt.fact(
    en=r"So at the optimum $z \ge 1$ where $\alpha = 0$, $z = 1$ where $0 < \alpha < C$, and $z \le 1$ where "
    r"$\alpha = C$. That an optimum does meet the KKT conditions is not proved here, so this is tested on real runs.",
    zh=r"因此在最优解处，$\alpha = 0$ 时 $z \ge 1$，$0 < \alpha < C$ 时 $z = 1$，$\alpha = C$ 时 $z \le 1$。"
    "最优解满足 KKT 条件这一点这里未作证明，所以用实际求解来检验。",
    always=lambda alpha, z, C: (alpha == C or z > 1 - 1e-6) and (alpha == 0 or z < 1 + 1e-6),
)

SOLVED: dict[str, Any] = {
    "en": "Train on data set 3.0α and on random points.",
    "zh": "在西瓜数据集 3.0α 和随机的点上训练。",
}


@optimum.by_running(**SOLVED)
@kkt.by_running(value="z", **SOLVED)
@on_edge.by_running(value="z", **SOLVED)
@capped.by_running(value="z", **SOLVED)
def solved_samples(rng: np.random.Generator) -> Iterator[Case]:
    x, y = melons()
    w, b, xi = primal(x, y, C=100)
    on_melons = {"x": x, "y": y, "w": w, "b": b, "xi": xi, "alpha": dual(x @ x.T, y, C=100), "C": 100}
    for run in (on_melons, trained(rng, 0.5), trained(rng, 5)):
        yield from each_sample(run)


@kkt.figure(en="Data set 3.0α, with a linear kernel and $C = 100$.", zh="西瓜数据集 3.0α，线性核，$C = 100$。")
def three_kinds(canvas: Canvas) -> None:
    x, y = melons()
    alpha = dual(x @ x.T, y, C=100)
    draw_margin(canvas, x, y, *primal(x, y, C=100)[:2])
    ring(canvas, x[(alpha > 0) & (alpha < 100)], "0 < α < C")
    ring(canvas, x[alpha == 100], "α = C", marker="s")
    canvas.axes.set(xlabel=canvas.say("density", "密度"), ylabel=canvas.say("sugar", "含糖率"))
