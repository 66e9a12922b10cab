"""The KKT conditions of the hard margin, and the bias that they give."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch06.formulas import (
    BALANCED,
    COMBINED,
    DUAL,
    HALF_SQUARE,
    LABELS,
    LAGRANGIAN,
    MODEL,
    SAMPLES,
    SUM,
    THREE,
    system,
)
from melon_proofs.book.ch06.samples import melons, separable
from melon_proofs.book.ch06.solvers import dual, dual_value, primal
from melon_proofs.claims import Case, Claim, Source, erratum, in_prose, printed, slip, step

SPARE = r"r_i = y_i f(x_i) - 1"
CONDITIONS = in_prose(
    system(r"\alpha_i \ge 0", r"y_i f(x_i) - 1 \ge 0", r"\alpha_i (y_i f(x_i) - 1) = 0", tag="6.13"),
    en="By strong duality, which is quoted and not proved, the gap is 0 at the optimum. So these conditions hold "
    "there, with (6.9) and (6.10). Conversely they make the gap 0, and then neither side can be improved: they mark "
    "the optimum exactly.",
    zh="由强对偶性（这里只引用，不证明），最优解处的间隙为 0，所以下列条件连同式 (6.9)、(6.10) 都成立。反过来，"
    "这些条件使间隙为 0，两个问题都无法再改进。因此它们是最优解的充要条件。",
)

kkt = Claim(
    "ch06.kkt-conditions",
    en="The KKT conditions of the hard margin",
    zh="硬间隔的 KKT 条件",
    question=(
        r"Why must a sample have $\alpha_i = 0$ or lie exactly on the edge of the margin, so that only the support "
        "vectors count?",
        r"为什么每个样本要么 $\alpha_i = 0$，要么恰好落在间隔边界上，从而只有支持向量起作用？",
    ),
    says=(
        r"Take a plane and multipliers that meet their constraints, and let $r_i \ge 0$ be what sample $i$ has to "
        "spare. The gap between the primal objective and the dual one is made of parts that cannot be negative.",
        r"取满足各自约束的超平面和乘子，记 $r_i \ge 0$ 为样本 $i$ 在约束中的余量。"
        "原问题与对偶问题的目标函数之差（对偶间隙）由若干非负的部分组成。",
    ),
    source=Source(section="6.2"),
    keywords=[
        "KKT",
        "SVM",
        ("support vector machine", "支持向量机"),
        ("complementary slackness", "互补松弛"),
        ("duality gap", "对偶间隙"),
        ("support vector", "支持向量"),
    ],
    given=[*SAMPLES, BALANCED],
    where=[MODEL, SPARE, LAGRANGIAN, "D = " + DUAL, "u = " + COMBINED],
    chain=[
        HALF_SQUARE + " - D",
        step(
            "= L - D + " + SUM + r"\alpha_i r_i",
            en=r"$L$ is the primal objective less the terms $\alpha_i r_i$.",
            zh=r"$L$ 等于原问题的目标函数减去各个 $\alpha_i r_i$。",
        ),
        step(
            r"= \frac{1}{2} \|w - u\|^2 + " + SUM + r"\alpha_i r_i",
            en="Complete the square in $L$, as for weak duality.",
            zh="与证明弱对偶性时一样，对 $L$ 配方。",
        ),
    ],
    numbers=THREE | {"w": [1, 1], "b": -4},
)
kkt.formula(
    en="If the gap is 0, so is each part. The square gives $w = u$, which is (6.9), and each term of the sum gives "
    "this.",
    zh=r"若间隙为 0，各部分都只能是 0。平方项给出 $w = u$，即式 (6.9)；和式的每一项则给出下式。",
    inherit=False,
    given=[r"\alpha_i \ge 0", r"r_i \ge 0", r"1 \le s \le m"],
    chain=[
        r"\alpha_s r_s",
        step(
            r"\le " + SUM + r"\alpha_i r_i",
            en=r"No term is negative. So a sum of 0 forces $\alpha_s r_s = 0$.",
            zh=r"各项都非负，所以和为 0 时必有 $\alpha_s r_s = 0$。",
        ),
    ],
    closing=[CONDITIONS],
)
kkt.concludes(CONDITIONS)


@kkt.by_running(
    en="Solve both problems, then stretch the plane and shrink the multipliers, and compare the two objectives.",
    zh="求解两个问题，再放大超平面的系数、缩小乘子，比较两个目标函数。",
    stretch=(1, 1.5),
)
def gap_of_two_answers(stretch: float, rng: np.random.Generator) -> Case:
    x, y = separable(rng)
    (w, b, _), alpha = primal(x, y), dual(x @ x.T, y) / stretch
    w, b = stretch * w, stretch * b
    return Case(w @ w / 2 - dual_value(x @ x.T, y, alpha), x=x, y=y, alpha=alpha, w=w, b=b)


slackness = kkt.fact(
    en=r"At the optimum, $\alpha_i (y_i f(x_i) - 1) = 0$: a sample has the multiplier 0, or lies on the edge. "
    "This is tested on random small data sets.",
    zh=r"在最优解处 $\alpha_i (y_i f(x_i) - 1) = 0$：样本要么乘子为 0，要么落在间隔边界上。"
    r"这里在随机的小数据集上检验。",
    always=lambda alpha, margin: abs(alpha * (margin - 1)) < 1e-6,
    slips=[
        slip(
            lambda margin: abs(margin - 1) < 1e-6,
            en="Every sample lies on the edge, so any one of them gives $b$.",
            zh="每个样本都在间隔边界上，任取一个都能求出 $b$。",
        )
    ],
)


@slackness.by_running(en="Solve both problems, and look at each sample.", zh="求解两个问题，逐个检查样本。")
def prices_and_margins(rng: np.random.Generator, deep: bool) -> Iterator[Case]:
    for _ in range(100 if deep else 4):
        x, y = separable(rng)
        w, b, _ = primal(x, y)
        for alpha, margin in zip(dual(x @ x.T, y), y * (x @ w + b), strict=True):
            yield Case(alpha=alpha, margin=margin)


SUPPORT = [r"x_i \in \mathbb{R}^d", LABELS, r"y_s (w^T x_s + b) = 1"]
FROM_THE_OTHERS = SUM + r"\alpha_i y_i x_i^T x_s"
TWO = {"x": [[3, 3], [1, 1]], "y": [1, -1], "alpha": [0.25, 0.25], "b": -2}

bias = Claim(
    "ch06.kkt-bias",
    en="The bias from a support vector",
    zh="由支持向量求偏移项",
    question=(
        r"The dual gives $\alpha$, and $\alpha$ gives $w$. But $b$ has dropped out. How is it recovered?",
        r"解对偶问题得到 $\alpha$，由 $\alpha$ 得到 $w$，可是 $b$ 已经被消掉了。怎样把它求回来？",
    ),
    says=(
        r"A sample with $\alpha_i = 0$ adds nothing to $w$, so drop it. Let $m$ now count the support vectors, the "
        "book's $|S|$. By (6.13) each of them lies on the edge of the margin.",
        r"$\alpha_i = 0$ 的样本对 $w$ 没有贡献，可以去掉。以下 $m$ 表示支持向量的个数，即书中的 $|S|$。由式 (6.13)，"
        "它们都落在间隔边界上。",
    ),
    source=Source(section="6.2"),
    keywords=[
        "SVM",
        ("support vector machine", "支持向量机"),
        "KKT",
        ("bias", "偏移项"),
        ("support vector", "支持向量"),
    ],
    given=[*SUPPORT, r"1 \le s \le m"],
    where=["w = " + COMBINED],
    chain=[
        r"y_s \left(" + FROM_THE_OTHERS + r" + b\right)",
        step(
            r"= 1 \tag{6.17}",
            en="This is $y_s f(x_s) = 1$, with (6.9) put in.",
            zh="这就是把式 (6.9) 代入 $y_s f(x_s) = 1$。",
        ),
    ],
    numbers=TWO | {"s": 1},
)
mean = bias.formula(
    en="Each support vector gives $b$. Their mean is less hurt by a solver's rounding.",
    zh="每个支持向量都能给出 $b$。取平均值，受求解误差的影响更小。",
    inherit=False,
    given=[*SUPPORT, r"m \in \mathbb{N}^+"],
    where=["w = " + COMBINED],
    chain=[
        "b",
        step(
            r"= \frac{1}{m} \sum_{s=1}^{m} y_s \cdot y_s (w^T x_s + b) - \frac{1}{m} \sum_{s=1}^{m} w^T x_s",
            en="$y_s^2 = 1$, so each $s$ gives $b$ once.",
            zh="因为 $y_s^2 = 1$，每个 $s$ 恰好给出一个 $b$。",
        ),
        step(
            r"= \frac{1}{m} \sum_{s=1}^{m} \left(y_s - " + FROM_THE_OTHERS + r"\right) \tag{6.18}",
            en="Use (6.17). Some printings have $1/y_s$, which for a label of 1 or $-1$ is the same.",
            zh="代入式 (6.17)。有的印次写作 $1/y_s$；标记为 1 或 $-1$ 时二者相同。",
        ),
    ],
    numbers=TWO,
)
bias.concludes(mean)


@mean.by_running(
    en=r"Take $b$ from the primal, and $\alpha$ from the dual.",
    zh=r"$b$ 取自原问题，$\alpha$ 取自对偶问题。",
    value="b",
)
def from_support_vectors(rng: np.random.Generator) -> Iterator[Case]:
    for x, y in (separable(rng), separable(rng), separable(rng)):
        b, alpha = primal(x, y)[1], dual(x @ x.T, y)
        yield Case(x=x[alpha > 0], y=y[alpha > 0], alpha=alpha[alpha > 0], b=b)


averaged = bias.fact(
    en=r"In practice the values from the support vectors are averaged. With a soft margin, use only those with "
    r"$0 < \alpha_s < C$. On data set 3.0α, with a linear kernel and $C = 100$, they give the true $b = -1.953$. "
    "All the support vectors together give $-2.021$.",
    zh=r"实际中常对各支持向量求得的值取平均。软间隔时只能用 $0 < \alpha_s < C$ 的那些。"
    r"在西瓜数据集 3.0α 上取线性核、$C = 100$，它们给出真正的 $b = -1.953$；用全部支持向量则得到 $-2.021$。",
    expected={"b": printed("-1.953"), "on the edge": printed("-1.953"), "all": printed("-2.021")},
    slips=[
        slip(
            {"b": printed("-2.021")},
            en="The average is taken over all support vectors, though some lie inside the margin.",
            zh="对全部支持向量取了平均，而其中有些落在间隔内部。",
            erratum=erratum(
                "caveat",
                printed=("Average over all the support vectors.", "对所有支持向量取平均。"),
                correct=(
                    r"That is for the hard margin. With a soft one, average only over $0 < \alpha_s < C$.",
                    r"这只适用于硬间隔。软间隔时只对 $0 < \alpha_s < C$ 的样本取平均。",
                ),
                at="6.18",
            ),
        )
    ],
)


@averaged.by_running(en="Train on the table, and take both averages.", zh="在数据表上训练，分别求两种平均。")
def averages_on_the_melons() -> Case:
    x, y = melons()
    (w, b, _), alpha = primal(x, y, C=100), dual(x @ x.T, y, C=100)
    votes = y - x @ w
    return Case({"b": b, "on the edge": votes[(alpha > 0) & (alpha < 100)].mean(), "all": votes[alpha > 0].mean()})
