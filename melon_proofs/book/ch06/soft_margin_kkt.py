"""What each multiplier of a soft margin says about its sample."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch06.formulas import BALANCED, COMBINED, DUAL, MODEL, SAMPLES, SUM, system
from melon_proofs.book.ch06.samples import draw_margin, melons, ring
from melon_proofs.book.ch06.soft_margin import COST, SOFT_THREE, each_sample, trained
from melon_proofs.book.ch06.solvers import dual, primal
from melon_proofs.claims import Canvas, Case, Claim, Source, in_prose, slip, step

KKT = [r"\alpha, \mu, \xi, r \ge 0", r"\alpha r = 0", r"\mu \xi = 0"]
SURPLUS = [r"z = 1 - \xi + r"]
NO_SLACK = {"en": r"$\mu$ is not 0, so $\xi$ is.", "zh": r"$\mu$ 不为 0，所以 $\xi$ 为 0。"}
ACTIVE = {"en": r"$\alpha$ is not 0, so $r$ is.", "zh": r"$\alpha$ 不为 0，所以 $r$ 为 0。"}


kkt = Claim(
    "ch06.soft-kkt",
    en="What a multiplier says about its sample",
    zh="从乘子看样本的位置",
    question=(
        r"What are the KKT conditions of a soft margin, and what does $\alpha_i$ alone tell of where its sample lies?",
        r"软间隔的 KKT 条件是什么？只看 $\alpha_i$，能知道样本在哪里吗？",
    ),
    says=(
        r"Let $r_i \ge 0$ be what sample $i$ has to spare in its constraint. As for (6.13), the gap between the cost "
        "and the dual objective $D$ is made of parts that cannot be negative.",
        r"记 $r_i \ge 0$ 为样本 $i$ 在约束中的余量。与式 (6.13) 一样，"
        "代价与对偶目标函数 $D$ 之差由若干非负的部分组成。",
    ),
    source=Source(section="6.4"),
    keywords=[
        "KKT",
        "SVM",
        ("support vector machine", "支持向量机"),
        ("soft margin", "软间隔"),
        ("complementary slackness", "互补松弛"),
    ],
    given=[*SAMPLES, BALANCED],
    where=[MODEL, r"r_i = y_i f(x_i) - 1 + \xi_i", r"\mu_i = C - \alpha_i", "D = " + DUAL, "u = " + COMBINED],
    chain=[
        COST + " - D",
        step(
            r"= \frac{1}{2} \|w - u\|^2 + " + SUM + r"\alpha_i r_i + " + SUM + r"\mu_i \xi_i",
            en="The two sums are the cost less the Lagrangian (6.36). The square is the Lagrangian less $D$.",
            zh="两个和式是代价与拉格朗日函数 (6.36) 之差，平方项是拉格朗日函数与 $D$ 之差。",
        ),
    ],
    closing=[
        in_prose(
            system(
                r"\alpha_i \ge 0, \quad \mu_i \ge 0",
                r"y_i f(x_i) - 1 + \xi_i \ge 0",
                r"\alpha_i (y_i f(x_i) - 1 + \xi_i) = 0",
                r"\xi_i \ge 0, \quad \mu_i \xi_i = 0",
                tag="6.41",
            ),
            en="By strong duality the gap is 0 at the optimum, and then so is every term.",
            zh="由强对偶性，最优解处的间隙为 0，于是每一项都为 0。",
        )
    ],
    numbers={name: value for name, value in SOFT_THREE.items() if name != "mu"} | {"xi": [0.5, 0, 0]},
)

outside = kkt.formula(
    en=r"Now look at one sample, with the score $z = y f(x)$. If $\alpha < C$, and so if $\alpha = 0$, then $\mu > 0$, "
    "and the sample is not inside the margin.",
    zh=r"下面只看一个样本，记 $z = y f(x)$。若 $\alpha < C$（$\alpha = 0$ 即属此类），则 $\mu > 0$，样本不在间隔内部。",
    inherit=False,
    given=[*KKT, r"\mu > 0"],
    where=SURPLUS,
    chain=["z", step(r"\ge 1 - \xi", en="$r$ is not negative.", zh="$r$ 非负。"), step("= 1", **NO_SLACK)],
    numbers={"alpha": 0, "mu": 1, "xi": 0, "r": 1},
)

on_edge = kkt.formula(
    en=r"If $0 < \alpha < C$, it lies exactly on the edge.",
    zh=r"若 $0 < \alpha < C$，样本恰在间隔边界上。",
    inherit=False,
    given=[*KKT, r"\mu > 0", r"\alpha > 0"],
    where=SURPLUS,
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
kkt.concludes(optimum)

SOLVED: dict[str, Any] = {
    "en": "Train on data set 3.0α and on random points.",
    "zh": "在西瓜数据集 3.0α 和随机的点上训练。",
}


@optimum.by_running(**SOLVED)
@outside.by_running(value="z", **SOLVED)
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
