"""Linear discriminant analysis for two classes."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch03.melons import draw_melons, melon_direction, melon_points
from melon_proofs.book.ch03.scatter import classes, discriminants, separation, within_scatter
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.book.procedures.geometry import scatter
from melon_proofs.book.procedures.random_inputs import labelled_points
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, printed, slip, step

GAP = r"(\mu_0 - \mu_1)"
VECTORS = r"w, \mu_0, \mu_1 \in \mathbb{R}^d"
SHAPES = [VECTORS, r"S_w \in \mathbb{R}^{d \times d}", r"S_w \succ 0"]
BETWEEN = f"S_b = {GAP} {GAP}^T"
RATIO = r"\frac{w^T S_b w}{w^T S_w w}"
SPREAD = r"{w^T (\Sigma_0 + \Sigma_1) w}"
LAGRANGIAN = r"L = -w^T S_b w + \lambda (w^T S_w w - 1)"
EIGEN = r"S_b w = \lambda S_w w"
ALONG = rf"\gamma = {GAP}^T w"
MEANS = {"mu_0": [3, 3], "mu_1": [1, 1]}
ANY = MEANS | {"S_w": [[2, 0], [0, 8]], "w": [1, 1]}
BEST = ANY | {"w": [1, Fraction(1, 4)], "lambda_": Fraction(5, 2)}

direction = Claim(
    "ch03.lda-direction",
    en="LDA: the direction that separates two classes best",
    zh="线性判别分析的最优投影方向",
    question=(
        "Project two classes on a direction $w$. Which $w$ puts their means farthest apart, for the spread that it "
        "leaves within each class?",
        r"把两类样本投影到方向 $w$ 上。哪个 $w$ 能使两类中心的间距相对于类内的分散程度最大？",
    ),
    says=(
        r"Class $c$ has the mean $\mu_c$ and the scatter $\Sigma_c = \sum_{x \in X_c} (x - \mu_c)(x - \mu_c)^T$. "
        r"Projected, these become $w^T \mu_c$ and $w^T \Sigma_c w$. The score $J$ is the squared gap over the total "
        "spread.",
        r"第 $c$ 类的均值为 $\mu_c$，散度为 $\Sigma_c = \sum_{x \in X_c} (x - \mu_c)(x - \mu_c)^T$，"
        r"投影后分别变成 $w^T \mu_c$ 和 $w^T \Sigma_c w$。目标 $J$ 是中心间距的平方除以两类散度之和。",
    ),
    source=Source(section="3.4", exercise="3.5"),
    keywords=[
        "LDA",
        ("linear discriminant analysis", "线性判别分析"),
        ("Fisher discriminant", "Fisher 判别分析"),
        ("generalised Rayleigh quotient", "广义瑞利商"),
        ("Lagrange multiplier", "拉格朗日乘子法"),
        ("scatter matrix", "散度矩阵"),
    ],
    given=[VECTORS, r"\Sigma_0, \Sigma_1 \in \mathbb{R}^{d \times d}", "w^T S_w w > 0"],
    where=[r"S_w = \Sigma_0 + \Sigma_1 \tag{3.33}", BETWEEN + r" \tag{3.34}"],
    chain=[
        r"\frac{\|w^T \mu_0 - w^T \mu_1\|_2^2}{w^T \Sigma_0 w + w^T \Sigma_1 w}",
        step(
            r"= \frac{\|" + GAP + r"^T w\|_2^2}" + SPREAD,
            en="Take out $w$. The gap is a number, so it equals its own transpose.",
            zh="提出 $w$。间距是一个数，转置后不变。",
        ),
        step(
            r"= \frac{\left(" + GAP + r"^T w\right)^T " + GAP + "^T w}" + SPREAD,
            en=r"A squared length is $\|a\|_2^2 = a^T a$.",
            zh=r"模的平方是 $\|a\|_2^2 = a^T a$。",
        ),
        step(
            r"= \frac{w^T " + f"{GAP} {GAP}^T w}}" + SPREAD + r" \tag{3.32}",
            en="Transposing a product reverses its order.",
            zh="乘积的转置要颠倒次序。",
        ),
        step(
            "= " + RATIO + r" \tag{3.35}",
            en="Name the two matrices: the scatter between the classes, and that within them.",
            zh="两个矩阵分别称为类间散度矩阵和类内散度矩阵。",
        ),
    ],
    numbers=MEANS | {"Sigma_0": [[1, 0], [0, 4]], "Sigma_1": [[1, 0], [0, 4]], "w": [1, 1]},
)
direction.formula(
    en="$J$ depends on the direction of $w$, and not on its length.",
    zh="$J$ 只与 $w$ 的方向有关，与长度无关。",
    inherit=False,
    given=[*SHAPES, "w^T S_w w > 0", r"c \ne 0"],
    where=[BETWEEN],
    chain=[
        r"\frac{(c w)^T S_b (c w)}{(c w)^T S_w (c w)}",
        step("= " + RATIO, en="Top and bottom both gain the factor $c^2$.", zh="分子分母都多出因子 $c^2$。"),
    ],
    closing=[
        definition(
            r"\min_w \; -w^T S_b w \quad \text{s.t.} \quad w^T S_w w = 1 \tag{3.36}",
            en="So choose the length that makes the denominator 1. To maximise $J$ is then this problem.",
            zh="所以不妨选取长度使分母为 1，最大化 $J$ 就成了下面的问题。",
        )
    ],
    numbers=ANY | {"c": 3},
)
lagrangian = direction.formula(
    en=r"Add the constraint to the objective with a multiplier $\lambda$. That gives the Lagrangian $L$.",
    zh=r"给约束配上乘子 $\lambda$，加到目标函数上，得到拉格朗日函数 $L$。",
    inherit=False,
    given=SHAPES,
    where=[BETWEEN, LAGRANGIAN],
    chain=[
        r"\frac{\partial L}{\partial w}",
        step(
            r"= -\frac{\partial (w^T S_b w)}{\partial w} + \lambda \frac{\partial (w^T S_w w - 1)}{\partial w}",
            en=r"Term by term, with $\lambda$ held fixed.",
            zh=r"逐项求导，$\lambda$ 视为常数。",
        ),
        step(
            r"= -(S_b + S_b^T) w + \lambda (S_w + S_w^T) w",
            en="$w^T A w$ has the gradient $(A + A^T) w$.",
            zh="$w^T A w$ 的梯度是 $(A + A^T) w$。",
        ),
        step(r"= -2 S_b w + 2 \lambda S_w w", en="Both scatter matrices are symmetric.", zh="两个散度矩阵都是对称的。"),
    ],
    numbers=ANY | {"lambda_": 1},
)
direction.formula(
    en="At the best $w$ that gradient is 0. So $w$ is a generalised eigenvector.",
    zh="在最优的 $w$ 处这个梯度为 0，所以 $w$ 是广义特征向量。",
    inherit=False,
    given=[*SHAPES, r"\frac{\partial L}{\partial w} = 0"],
    where=[BETWEEN, LAGRANGIAN],
    chain=[
        "S_b w",
        step(
            r"= \lambda S_w w \tag{3.37}", en="Halve the gradient, and move one term across.", zh="梯度除以 2，再移项。"
        ),
    ],
    numbers=BEST,
)
direction.formula(
    en=r"No eigenvalue solver is needed, because $S_b w$ always points along $\mu_0 - \mu_1$. Multiplying (3.37) by "
    r"$w^T$ shows that $\lambda$ is $J$ itself, so the best $w$ has $\lambda > 0$.",
    zh=r"不必真的去解特征值问题，因为 $S_b w$ 的方向总是 $\mu_0 - \mu_1$。"
    r"用 $w^T$ 左乘式 (3.37) 可知 $\lambda$ 就是 $J$，所以最优解处 $\lambda > 0$。",
    inherit=False,
    given=[*SHAPES, r"\lambda > 0", EIGEN],
    where=[BETWEEN, ALONG],
    chain=[
        "w",
        step(
            r"= \frac{1}{\lambda} S_w^{-1} (\lambda S_w w)",
            en="$S_w$ is positive definite, so it has an inverse.",
            zh="$S_w$ 正定，所以可逆。",
        ),
        step(
            r"= \frac{1}{\lambda} S_w^{-1} " + f"{GAP} {GAP}^T w",
            en="Use (3.37), and write out $S_b$.",
            zh="代入式 (3.37)，再把 $S_b$ 写开。",
        ),
        step(
            r"= \frac{\gamma}{\lambda} S_w^{-1} " + GAP,
            en=r"The last two factors make a number, $\gamma$.",
            zh=r"最后两个因子的乘积是一个数，即 $\gamma$。",
        ),
    ],
    numbers=BEST,
)
direction.formula(
    en=r"Only the direction matters, so let go of the constraint now. Stretching $w$ stretches $\gamma$, and leaves "
    r"(3.37) and $\lambda$ as they are. Choose the length at which $\gamma = \lambda$: this is the book's “we may "
    "let”.",
    zh=r"我们只关心方向，所以此时可以放开约束。伸缩 $w$ 时 $\gamma$ 随之伸缩，而式 (3.37) 和 $\lambda$ 都不变。"
    r"选取长度使 $\gamma = \lambda$，这就是书中的“不妨令”。",
    inherit=False,
    given=[VECTORS, rf"{GAP}^T w = \lambda"],
    where=[BETWEEN],
    chain=[
        "S_b w",
        step(
            rf"= \lambda {GAP} \tag{{3.38}}",
            en=r"$S_b w$ is $\gamma (\mu_0 - \mu_1)$.",
            zh=r"$S_b w$ 等于 $\gamma (\mu_0 - \mu_1)$。",
        ),
    ],
)
solution = direction.formula(
    en="The right sides of (3.37) and (3.38) are then equal, which gives the solution.",
    zh="于是式 (3.37) 与式 (3.38) 的右端相等，由此得到解。",
    inherit=False,
    given=[*SHAPES, r"\lambda > 0", rf"\lambda {GAP} = \lambda S_w w"],
    chain=[
        "w",
        step(r"= \frac{1}{\lambda} S_w^{-1} (\lambda S_w w)", en="Start as before.", zh="与前面一样变形。"),
        step(
            rf"= S_w^{{-1}} {GAP} \tag{{3.39}}",
            en=r"Use the condition. $\lambda$ cancels.",
            zh=r"代入条件，$\lambda$ 被约去。",
        ),
    ],
    slips=[slip(r"S_w (\mu_0 - \mu_1)", en="The inverse is lost.", zh="漏掉了求逆。")],
    numbers=BEST,
)
highest = direction.formula(
    en=r"A multiplier only finds candidates. To see that no direction beats this one, write $\delta$ for "
    r"$\mu_0 - \mu_1$, and $v$ for what is left of $S_w^{-1} \delta$ when the best multiple of $w$ is taken away.",
    zh=r"拉格朗日乘子法只能给出候选解。为了看出没有更好的方向，记 $\delta = \mu_0 - \mu_1$，"
    r"从 $S_w^{-1} \delta$ 中减去 $w$ 的最佳倍数，余下的记为 $v$。",
    inherit=False,
    given=[*SHAPES, "w^T S_w w > 0"],
    where=[
        r"\delta = \mu_0 - \mu_1",
        r"J(u) = \frac{u^T \delta \delta^T u}{u^T S_w u}",
        r"v = S_w^{-1} \delta - \frac{w^T \delta}{w^T S_w w} w",
    ],
    chain=[
        "J(w)",
        step(
            r"= \delta^T S_w^{-1} \delta - v^T S_w v",
            en=r"Multiply out $v^T S_w v$. It is $\delta^T S_w^{-1} \delta - 2J + J$.",
            zh=r"展开 $v^T S_w v$，得 $\delta^T S_w^{-1} \delta - 2J + J$。",
        ),
        step(
            r"\le \delta^T S_w^{-1} \delta",
            en="$S_w$ is positive definite. Equality needs $v = 0$.",
            zh="$S_w$ 是正定的，仅当 $v = 0$ 时取等号。",
        ),
        step(
            r"= J(S_w^{-1} (\mu_0 - \mu_1))",
            en="At that direction the top of $J$ is the square of its bottom.",
            zh="在这个方向上，$J$ 的分子恰是分母的平方。",
        ),
    ],
    slips=[
        slip(
            r"J(\mu_0 - \mu_1)",
            en="The line through the two means is taken to be best. That ignores the shape of the classes.",
            zh="以为两个均值的连线就是最优方向，忽略了各类分布的形状。",
        )
    ],
    numbers=ANY,
)
direction.concludes(highest)


def two_clouds(rng: np.random.Generator) -> Iterator[tuple[Any, Any, dict[str, Any]]]:
    for dimension in (2, 3, 4):
        points, labels = labelled_points(rng, 5, 8, dimension=dimension)
        mu_0, mu_1 = (members.mean(axis=0) for members in classes(points, labels))
        yield points, labels, {"S_w": within_scatter(points, labels), "mu_0": mu_0, "mu_1": mu_1}


@direction.by_running(
    en="Project random classes, and measure the gap and the spread on the line.",
    zh="把随机的两类样本投影到直线上，量出间距和散度。",
)
def on_the_line(rng: np.random.Generator) -> Iterator[Case]:
    for points, labels, summary in two_clouds(rng):
        w, (first, second) = rng.normal(size=points.shape[1]), map(scatter, classes(points, labels))
        yield Case(
            separation(w, points, labels),
            w=w,
            Sigma_0=first,
            Sigma_1=second,
            mu_0=summary["mu_0"],
            mu_1=summary["mu_1"],
        )


@lagrangian.by_running(en="Nudge $w$, and project the classes again.", zh="微调 $w$，再重新投影。", lambda_=(0.3, 2))
def nudged_direction(lambda_: float, rng: np.random.Generator) -> Case:
    points, labels, summary = next(two_clouds(rng))

    def priced(w: Any) -> Any:
        first, second = classes(points @ w, labels)
        return -((first.mean() - second.mean()) ** 2) + lambda_ * (scatter(first) + scatter(second) - 1)

    w = rng.normal(size=2)
    return Case(gradient(priced, w), w=w, **summary)


@solution.by_running(
    en=r"Find the top generalised eigenvector numerically, and stretch it until $\gamma = \lambda$.",
    zh=r"用数值方法求出最大广义特征值的特征向量，再伸缩到 $\gamma = \lambda$。",
    value="w",
)
def eigenvector(rng: np.random.Generator) -> Iterator[Case]:
    for points, labels, summary in two_clouds(rng):
        best = discriminants(points, labels)[1][:, 0]
        score, gamma = separation(best, points, labels), best @ (summary["mu_0"] - summary["mu_1"])
        yield Case(w=best * score / gamma, lambda_=score, **summary)


@highest.by_running(
    en="Project random classes on random directions, and on the top generalised eigenvector.",
    zh="把随机的两类样本投影到随机方向，以及最大广义特征值对应的特征向量上。",
)
def projected(rng: np.random.Generator) -> Iterator[Case]:
    for points, labels, summary in two_clouds(rng):
        best = discriminants(points, labels)[1][:, 0]
        for w in (best, *rng.normal(size=(3, len(best)))):
            yield Case(separation(w, points, labels), w=w, tight=w is best, **summary)


on_melons = direction.fact(
    en=r"On data set 3.0α, with unripe as class 0, these are $S_w^{-1} (\mu_0 - \mu_1)$ for density and sugar, and its "
    "$J$.",
    zh=r"在西瓜数据集 3.0α 上以坏瓜为第 0 类，$S_w^{-1} (\mu_0 - \mu_1)$（密度、含糖率）及其 $J$ 如下。",
    expected={"w": printed("-0.14651", "-0.73872"), "J": printed("0.103365")},
    slips=[
        slip(
            {"w": printed("-1.01674", "-5.52423")},
            en="The two covariance matrices are added. $S_w$ adds the scatters, which are not divided by class size.",
            zh="把两个协方差矩阵相加。$S_w$ 是散度矩阵之和，不除以各类的样本数。",
        )
    ],
)


@on_melons.by_enumeration(
    en="Solve in exact fractions, and project the melons.", zh="用分数精确求解，再把各个瓜投影上去。"
)
def solved_exactly() -> dict[str, Any]:
    return {"w": melon_direction(), "J": separation(melon_direction(), *melon_points())}


@direction.figure(
    en="Each melon is projected on the best direction, which is nearly that of sugar.",
    zh="把每个瓜投影到最优方向上，这个方向接近含糖率的方向。",
)
def the_projection(canvas: Canvas) -> None:
    (points, labels), w = melon_points(), -melon_direction().astype(float)
    unit = w / np.linalg.norm(w)
    draw_melons(canvas)
    for point, label in zip(points.astype(float), labels, strict=True):
        foot = (point @ unit) * unit
        canvas.axes.plot(*np.transpose([point, foot]), ":", color="C2" if label else "grey", linewidth=0.8)
        canvas.axes.plot(*foot, "C2o" if label else "kx", markersize=3)
    canvas.axes.plot([0, 0.62 * unit[0]], [0, 0.62 * unit[1]], linewidth=1, label="w")
    canvas.axes.set_aspect("equal")
    canvas.axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
