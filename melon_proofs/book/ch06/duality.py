"""From the widest margin to its dual problem."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch06.formulas import (
    BALANCED,
    BY_B,
    BY_W,
    COMBINED,
    DUAL,
    HALF_SQUARE,
    LAGRANGIAN,
    SAMPLES,
    SUM,
    THREE,
    constrained,
)
from melon_proofs.book.ch06.samples import overlapping, separable, three_points
from melon_proofs.book.ch06.solvers import dual, dual_value, primal
from melon_proofs.book.procedures.differences import Floats, gradient
from melon_proofs.claims import Case, Claim, Source, in_prose, printed, slip, step

EXPANDED = r"\frac{1}{2} w^T w + " + SUM + r"\alpha_i - " + SUM + r"\alpha_i y_i w^T x_i - " + SUM + r"\alpha_i y_i b"
PRICES = SUM + r"\alpha_i"


def lagrangian(w: Floats, b: float, alpha: Floats, points: Floats, y: Floats) -> float:
    return float(w @ w / 2 + alpha @ (1 - y * (points @ w + b)))


duality = Claim(
    "ch06.dual",
    en="The dual of the support vector machine",
    zh="支持向量机的对偶问题",
    question=(
        r"The widest margin (6.6) minimises $\frac{1}{2} \|w\|^2$ under $y_i (w^T x_i + b) \ge 1$. How does that "
        "become a problem that sees the samples only through their inner products?",
        r"最大间隔问题 (6.6) 是在约束 $y_i (w^T x_i + b) \ge 1$ 下最小化 $\frac{1}{2} \|w\|^2$。"
        "怎样把它变成只涉及样本内积的问题？",
    ),
    says=(
        r"Write each constraint as $1 - y_i (w^T x_i + b) \le 0$, and add it to the objective with a multiplier "
        r"$\alpha_i \ge 0$. That is the Lagrangian $L$. The plan is to minimise it over $w$ and $b$, and then to "
        r"maximise over $\alpha$.",
        r"把每条约束写成 $1 - y_i (w^T x_i + b) \le 0$，配上乘子 $\alpha_i \ge 0$ 加到目标函数上，"
        r"得到拉格朗日函数 $L$。思路是先对 $w$ 和 $b$ 求最小，再对 $\alpha$ 求最大。",
    ),
    source=Source(section="6.2"),
    keywords=[
        "SVM",
        ("support vector machine", "支持向量机"),
        ("dual problem", "对偶问题"),
        ("Lagrange multiplier", "拉格朗日乘子法"),
        ("strong duality", "强对偶性"),
        ("hard margin", "硬间隔"),
    ],
    given=[*SAMPLES, r"\alpha_i \ge 0"],
    where=[LAGRANGIAN + r" \tag{6.8}"],
    chain=[
        BY_W,
        step(
            r"= \frac{\partial}{\partial w} \left(" + EXPANDED + r"\right)",
            en="Multiply out the brackets, and split the sum.",
            zh="展开括号，把和式拆开。",
        ),
        step(
            "= w - " + COMBINED,
            en="$w^T w$ has the gradient $2w$, and $w^T x_i$ has $x_i$. The other two sums have no $w$.",
            zh="$w^T w$ 的梯度是 $2w$，$w^T x_i$ 的梯度是 $x_i$，另两个和式不含 $w$。",
        ),
    ],
    numbers=THREE,
)
weights = duality.formula(
    en="Where that gradient is 0, $w$ is a combination of the samples.",
    zh="令这个梯度为 0，可知 $w$ 是样本的线性组合。",
    given=[BY_W + " = 0"],
    chain=["w", step("= " + COMBINED + r" \tag{6.9}", en="Move the sum across.", zh="移项即得。")],
    numbers=THREE,
)
along_b = duality.formula(
    en="Only the last of the four terms holds $b$.",
    zh="四项中只有最后一项含 $b$。",
    chain=[BY_B, step("= -" + SUM + r"\alpha_i y_i", en="That term is linear in $b$.", zh="这一项对 $b$ 是线性的。")],
    numbers=THREE,
)
duality.formula(
    en=r"Setting this to 0 says nothing of $b$. It is a condition on $\alpha$: without it, moving $b$ would drive $L$ "
    r"to $-\infty$.",
    zh=r"令它为 0，得到的不是 $b$，而是对 $\alpha$ 的约束：若不满足，改变 $b$ 就能使 $L$ 趋于 $-\infty$。",
    given=[BY_B + " = 0"],
    chain=[
        "0",
        step(
            "= " + SUM + r"\alpha_i y_i \tag{6.10}",
            en="So the multipliers of the two classes balance.",
            zh="可见两类样本的乘子之和相等。",
        ),
    ],
)


@duality.by_running(en="Nudge $w$.", zh="微调 $w$。", value="along_w")
@along_b.by_running(en="Nudge $b$.", zh="微调 $b$。", value="along_b")
def nudged_lagrangian(rng: np.random.Generator) -> Case:
    (x, y), w, b = overlapping(rng), rng.normal(size=2), rng.normal()
    alpha = rng.random(len(y))
    slopes = gradient(lambda both: lagrangian(both[:2], both[2], alpha, x, y), [*w, b])
    return Case(along_w=slopes[:2], along_b=slopes[2], x=x, y=y, alpha=alpha, w=w, b=b)


PROBLEM = in_prose(
    constrained(r"\max_\alpha \; " + DUAL, BALANCED, r"\alpha_i \ge 0, \quad i = 1, \dots, m", tag="6.11"),
    en=r"Call that value $D(\alpha)$. The dual problem maximises it, and keeps the two conditions that speak of "
    r"$\alpha$ alone. It has $m$ unknowns in the place of $d + 1$, and needs only the products $x_i^T x_j$, which is "
    "where a kernel will enter.",
    zh=r"把这个值记作 $D(\alpha)$。对偶问题就是使它最大，并保留只涉及 $\alpha$ 的两个条件。"
    "未知数由 $d + 1$ 个变成 $m$ 个，且只用到内积 $x_i^T x_j$，以后可以在这里引入核函数。",
)
substituted = duality.formula(
    en="Put (6.9) and (6.10) into $L$, term by term. Both $w$ and $b$ drop out.",
    zh="把式 (6.9) 和 (6.10) 逐项代入 $L$，消去 $w$ 和 $b$。",
    given=[BALANCED],
    where=["w = " + COMBINED],
    chain=[
        "L",
        step("= " + EXPANDED, en="The four terms, as above.", zh="与前面一样展开成四项。"),
        step(
            r"= \frac{1}{2} w^T " + COMBINED + " - w^T " + COMBINED + " + " + PRICES + " - b " + SUM + r"\alpha_i y_i",
            en="Use (6.9) for one $w$ of $w^T w$. Take $w^T$ and $b$ out of their sums.",
            zh="把 $w^T w$ 中的一个 $w$ 用式 (6.9) 代换，并把 $w^T$ 和 $b$ 提到求和号外。",
        ),
        step(
            r"= -\frac{1}{2} w^T " + COMBINED + " + " + PRICES,
            en="The first two terms are alike: a half, less one. The last is 0 by (6.10).",
            zh="前两项是同类项，系数为二分之一减一；由式 (6.10)，最后一项为 0。",
        ),
        step(
            r"= -\frac{1}{2} \left(" + COMBINED + r"\right)^T \sum_{j=1}^{m} \alpha_j y_j x_j + " + PRICES,
            en="Use (6.9) for the other $w$. The second sum gets an index of its own.",
            zh="再用式 (6.9) 代换另一个 $w$，第二个和式改用下标 $j$。",
        ),
        step(
            "= " + DUAL,
            en=r"Only $x_i$ is transposed, as $\alpha_i y_i$ is a number. A product of two sums is the sum over all "
            "pairs.",
            zh=r"$\alpha_i y_i$ 是数，转置只作用于 $x_i$。两个和式之积等于对所有下标对求和。",
        ),
    ],
    closing=[PROBLEM],
    slips=[
        slip(
            DUAL.replace(r"- \frac", r"+ \frac"),
            en=r"Only $\frac{1}{2} \|w\|^2$ is kept. The constraints take away twice as much.",
            zh=r"只保留了 $\frac{1}{2} \|w\|^2$，而约束项要减去它的两倍。",
        )
    ],
    numbers={name: THREE[name] for name in ("x", "y", "alpha", "b")},
)
duality.concludes(PROBLEM)


@weights.by_running(
    en=r"Take $w$ from the primal, and $\alpha$ from the dual.",
    zh=r"$w$ 取自原问题，$\alpha$ 取自对偶问题。",
    value="w",
)
@substituted.by_running(
    en="Solve the primal and the dual apart, and compute the Lagrangian at their answers.",
    zh="分别求解原问题和对偶问题，在所得的解处计算拉格朗日函数。",
)
def lagrangian_at_the_optimum(rng: np.random.Generator) -> Iterator[Case]:
    for x, y in (separable(rng), separable(rng)):
        (w, b, _), alpha = primal(x, y), dual(x @ x.T, y)
        yield Case(lagrangian(w, b, alpha, x, y), x=x, y=y, alpha=alpha, w=w, b=b)


duality.formula(
    en="Why does the dual answer the primal? Leave (6.9) aside, and take any $w$ and $b$ that meet the constraints, "
    r"and any $\alpha$ that meets those of (6.11). Then $D(\alpha)$ is the least value of $L$, and lies under the "
    "primal objective. This is weak duality.",
    zh=r"为什么解对偶问题就能解原问题？暂不假定式 (6.9)，任取满足约束的 $w$、$b$，以及满足式 (6.11) 中约束的 $\alpha$，"
    r"则 $D(\alpha)$ 是 $L$ 的最小值，且不超过原问题的目标函数。这就是弱对偶性。",
    given=[BALANCED, r"y_i (w^T x_i + b) \ge 1"],
    where=["u = " + COMBINED],
    chain=[
        HALF_SQUARE,
        step(
            r"\ge L",
            en=r"Each added term is $\alpha_i \ge 0$ times a bracket that is not positive.",
            zh=r"添加的每一项都是 $\alpha_i \ge 0$ 乘以一个非正的括号。",
        ),
        step(
            "= " + DUAL + r" + \frac{1}{2} \|w - u\|^2",
            en="The term in $b$ vanishes. Complete the square in $w$.",
            zh="含 $b$ 的项消失，再对 $w$ 配方。",
        ),
        step(
            r"\ge " + DUAL,
            en="Drop the square. It is 0 at (6.9), so that point is indeed the minimum of $L$.",
            zh="去掉平方项。它在式 (6.9) 处为 0，所以该点确实是 $L$ 的最小值点。",
        ),
    ],
    numbers=THREE,
)

strong = duality.fact(
    en=r"On separable data the greatest $D(\alpha)$, over balanced $\alpha \ge 0$, equals the least "
    r"$\frac{1}{2} \|w\|^2$. This is strong duality. Slater's theorem gives it for any convex problem whose linear "
    "constraints can be met. It is tested here on random small data sets, and not proved.",
    zh=r"数据线性可分时，$D(\alpha)$ 在平衡且 $\alpha \ge 0$ 的条件下的最大值，等于 $\frac{1}{2} \|w\|^2$ 的最小值。"
    "这就是强对偶性。由 Slater 条件，约束为线性且有可行点的凸优化问题都有这个性质。这里只在随机的小数据集上检验，"
    "未作证明。",
    always=lambda least, greatest: abs(least - greatest) < 1e-7,
)


@strong.by_running(en="Solve both problems, and compare their values.", zh="求解两个问题，比较最优值。")
def both_values(rng: np.random.Generator, deep: bool) -> Iterator[Case]:
    for _ in range(100 if deep else 6):
        x, y = separable(rng)
        w, gram = primal(x, y)[0], x @ x.T
        yield Case(least=w @ w / 2, greatest=dual_value(gram, y, dual(gram, y)))


three = duality.fact(
    en=r"Positives at (3, 3) and (4, 3), and a negative at (1, 1), give $w = (0.5, 0.5)$, $b = -2$ and "
    r"$\alpha = (0.25, 0, 0.25)$.",
    zh=r"正例为 (3, 3)、(4, 3)，反例为 (1, 1) 时，$w = (0.5, 0.5)$，$b = -2$，$\alpha = (0.25, 0, 0.25)$。",
    expected={"w": printed("0.500", "0.500"), "b": printed("-2.000"), "alpha": printed("0.250", "0.000", "0.250")},
)


@three.by_running(en="Solve both problems.", zh="求解两个问题。")
def solved_for_three() -> Case:
    x, y = three_points()
    w, b, _ = primal(x, y)
    return Case({"w": w, "b": b, "alpha": dual(x @ x.T, y)})
