"""The hard margin: its width, its dual problem, and the bias."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch06.samples import draw_margin, melons, overlapping, ring, separable, three_points
from melon_proofs.book.ch06.solvers import dual, dual_value, primal, quadratic_program
from melon_proofs.book.procedures.differences import Floats, gradient
from melon_proofs.claims import Canvas, Case, Claim, Source, erratum, printed, slip, step

LABELS = r"y_i \in \{-1, +1\}"
SAMPLES = [r"w, x_i \in \mathbb{R}^d", LABELS]
MODEL = "f(x) = w^T x + b"
GRAM = "K_{ij} = x_i^T x_j"
BALANCED = r"\sum_{i=1}^{m} \alpha_i y_i = 0"
COMBINED = r"\sum_{i=1}^{m} \alpha_i y_i x_i"
DUAL = r"\sum_{i=1}^{m} \alpha_i - \frac{1}{2} \sum_{i=1}^{m} \sum_{j=1}^{m} \alpha_i \alpha_j y_i y_j K_{ij}"
THREE = {"x": [[3, 3], [4, 3], [1, 1]], "y": [1, 1, -1], "alpha": [0.25, 0, 0.25], "w": [0.5, 0.5], "b": -2}


def nearest_on_plane(x: Floats, w: Floats, b: float) -> Floats:
    """The nearest point of the half-space on the far side of the plane."""
    side = np.sign(w @ x + b)
    return quadratic_program(np.eye(len(x)), -x, side * w[None], np.array([-side * b]))


distance = Claim(
    "ch06.distance-margin",
    en="The distance to a plane, and the margin",
    zh="点到超平面的距离与间隔",
    question=(
        "A linear classifier draws the plane $w^T x + b = 0$. How far from it is a point, and why does a wide margin "
        "mean a short $w$?",
        "线性分类器画出超平面 $w^T x + b = 0$。一个点离它有多远？为什么间隔大就意味着 $w$ 短？",
    ),
    says=(
        "Let $z$ be any point of the plane. It is at least this far from $x$.",
        "设 $z$ 是超平面上的任意一点，它到 $x$ 的距离至少如下。",
    ),
    source=Source(section="6.1", equations="6.2, 6.4"),
    given=[r"w, x, z \in \mathbb{R}^d", r"\|w\| > 0", "w^T z + b = 0"],
    where=[MODEL],
    chain=[
        r"\|x - z\|",
        step(
            r"\ge \frac{|w^T (x - z)|}{\|w\|}",
            en="A vector is at least as long as its projection on $w$ (Cauchy-Schwarz).",
            zh="向量不短于它在 $w$ 上的投影（Cauchy-Schwarz 不等式）。",
        ),
        step(r"= \frac{|f(x)|}{\|w\|}", en="On the plane, $w^T z = -b$.", zh="在超平面上，$w^T z = -b$。"),
    ],
    slips=[
        slip(
            "|f(x)|",
            en="The score is taken for the distance. Doubling $w$ and $b$ doubles it, and moves nothing.",
            zh="把函数值当成了距离。$w$ 和 $b$ 同时加倍，函数值随之加倍，超平面却没有动。",
        )
    ],
    numbers={"w": [3, 4], "b": -5, "x": [6, 3], "z": [3, -1]},
)


@distance.by_running(en="Let an optimiser find the nearest point.", zh="用优化器寻找最近的点。", d=(2, 3, 4))
def nearest_points(d: int, rng: np.random.Generator) -> Iterator[Case]:
    x, w = rng.normal(size=(2, d))
    for b in (1.5 - w @ x, -0.4 - w @ x):
        z = nearest_on_plane(x, w, b)
        yield Case(np.linalg.norm(x - z), tight=True, x=x, z=z, w=w, b=b)


width = distance.formula(
    en="The bound is met by walking straight along $w$, to the point $p$. From a point with $f = 1$, the plane "
    "$f = -1$ is such a walk away, with $f + 1$ in the place of $f$. That is the margin.",
    zh="沿 $w$ 的方向径直走到点 $p$，就达到上面的下界。从 $f = 1$ 上的点走到超平面 $f = -1$ 也是如此，"
    "只需把 $f$ 换成 $f + 1$。这段距离就是间隔。",
    inherit=False,
    given=[r"w, x \in \mathbb{R}^d", r"\|w\| > 0", "w^T x + b = 1"],
    where=[MODEL, r"p = x - \frac{f(x) + 1}{\|w\|^2} w"],
    chain=[
        r"\|x - p\|",
        step(r"= \frac{|f(x) + 1|}{\|w\|}", en="The walk is a multiple of $w$.", zh="位移是 $w$ 的倍数。"),
        step(r"= \frac{2}{\|w\|}", en="Here $f(x) = 1$.", zh="此处 $f(x) = 1$。"),
    ],
    slips=[slip(r"\frac{1}{\|w\|}", en="That reaches only the middle plane.", zh="这只走到了中间的超平面。")],
    numbers={"w": [3, 4], "b": -6, "x": [1, 1]},
)


@width.by_running(
    en="Find a point on one plane, then the nearest on the other.",
    zh="在一个超平面上取点，再找另一个上最近的点。",
    d=(2, 3),
)
def between_the_planes(d: int, rng: np.random.Generator) -> Case:
    w, b = rng.normal(size=d), rng.uniform(2, 3)
    x = nearest_on_plane(np.zeros(d), w, b - 1)
    return Case(np.linalg.norm(x - nearest_on_plane(x, w, b + 1)), x=x, w=w, b=b)


distance.formula(
    en="Such a walk does end on the plane that it aims at: the level $c$ is 0 for the distance, "
    "and $-1$ for the margin.",
    zh="这样走确实会落在目标超平面上：求距离时 $c$ 取 0，求间隔时取 $-1$。",
    inherit=False,
    given=[r"w, x \in \mathbb{R}^d", r"\|w\| > 0"],
    where=[MODEL],
    chain=[
        r"f\left(x - \frac{f(x) - c}{\|w\|^2} w\right)",
        step("= c", en=r"$w^T w$ cancels $\|w\|^2$.", zh=r"$w^T w$ 与 $\|w\|^2$ 约去。"),
    ],
)


@distance.figure(
    en="The widest margin for three points. The point (4, 3) could be removed, and nothing would move.",
    zh="三个点的最大间隔。去掉点 (4, 3)，结果不会有任何变化。",
)
def widest_margin(canvas: Canvas) -> None:
    points, y = three_points()
    draw_margin(canvas, points, y, *primal(points, y)[:2])
    ring(canvas, points[dual(points @ points.T, y) > 0], canvas.say("support vector", "支持向量"))
    canvas.axes.set(xlabel="x₁", ylabel="x₂")


def lagrangian(w: Floats, b: float, alpha: Floats, points: Floats, y: Floats) -> float:
    return float(w @ w / 2 + alpha @ (1 - y * (points @ w + b)))


duality = Claim(
    "ch06.dual",
    en="The dual of the support vector machine",
    zh="支持向量机的对偶问题",
    question=(
        r"The widest margin minimises $\frac{1}{2} \|w\|^2$ under $y_i f(x_i) \ge 1$. How does that become a problem "
        "that sees the samples only through their inner products?",
        r"最大间隔就是在约束 $y_i f(x_i) \ge 1$ 下最小化 $\frac{1}{2} \|w\|^2$。怎样把它变成只涉及样本内积的问题？",
    ),
    says=(
        r"Put a price $\alpha_i$ on each constraint, which gives the Lagrangian $L$. It is flat along $w$ where this "
        "gradient is 0: there $w$ is a combination of the samples.",
        r"给每条约束配一个乘子 $\alpha_i$，得到拉格朗日函数 $L$。令它对 $w$ 的梯度为 0，可知 $w$ 是样本的线性组合。",
    ),
    source=Source(section="6.2", equations="6.8-6.11"),
    given=[*SAMPLES, r"\alpha_i \ge 0"],
    where=[MODEL, GRAM, r"L = \frac{1}{2} \|w\|^2 + \sum_{i=1}^{m} \alpha_i (1 - y_i f(x_i))"],
    chain=[
        r"\nabla_w L",
        step(
            "= w - " + COMBINED,
            en=r"The gradient of $\frac{1}{2} \|w\|^2$ is $w$, and that of $f(x_i)$ is $x_i$.",
            zh=r"$\frac{1}{2} \|w\|^2$ 的梯度是 $w$，$f(x_i)$ 的梯度是 $x_i$。",
        ),
    ],
    numbers=THREE,
)

along_b = duality.formula(
    en="It is flat along $b$ only if the prices of the two classes balance.",
    zh="只有两类的乘子之和相等，它对 $b$ 的导数才为 0。",
    chain=[
        r"\frac{\partial L}{\partial b}",
        step(r"= -\sum_{i=1}^{m} \alpha_i y_i", en="Each $f(x_i)$ holds $b$ once.", zh="每个 $f(x_i)$ 都含一个 $b$。"),
    ],
    numbers=THREE,
)


@duality.by_running(en="Nudge $w$.", zh="微调 $w$。", value="along_w")
@along_b.by_running(en="Nudge $b$.", zh="微调 $b$。", value="along_b")
def nudged_lagrangian(rng: np.random.Generator) -> Case:
    (x, y), w, b = overlapping(rng), rng.normal(size=2), rng.normal()
    alpha = rng.random(len(y))
    slopes = gradient(lambda both: lagrangian(both[:2], both[2], alpha, x, y), [*w, b])
    return Case(along_w=slopes[:2], along_b=slopes[2], x=x, y=y, alpha=alpha, w=w, b=b)


lowest = duality.formula(
    en=r"With balanced prices, $L$ is least at $w = u$. Its value there is the dual objective $D(\alpha)$.",
    zh=r"乘子平衡时，$L$ 在 $w = u$ 处最小，最小值就是对偶目标函数 $D(\alpha)$。",
    given=[BALANCED],
    where=["u = " + COMBINED],
    chain=[
        "L",
        step(
            r"= \sum_{i=1}^{m} \alpha_i + \frac{1}{2} \|w\|^2 - w^T u",
            en="Multiply out. The term in $b$ vanishes by the balance.",
            zh="展开。由平衡条件，含 $b$ 的项消失。",
        ),
        step(
            r"= \sum_{i=1}^{m} \alpha_i - \frac{1}{2} \|u\|^2 + \frac{1}{2} \|w - u\|^2",
            en="Complete the square.",
            zh="配方。",
        ),
        step(
            r"\ge " + DUAL,
            en=r"Drop the square, which is 0 at $w = u$, and write out $\|u\|^2$.",
            zh=r"去掉平方项（它在 $w = u$ 时为 0），再把 $\|u\|^2$ 展开。",
        ),
    ],
    slips=[
        slip(
            DUAL.replace(r"- \frac", r"+ \frac"),
            en=r"Only $\frac{1}{2} \|w\|^2$ is kept. The constraints take away twice as much.",
            zh=r"只保留了 $\frac{1}{2} \|w\|^2$，而约束项要减去它的两倍。",
        )
    ],
    numbers=THREE,
)


@lowest.by_running(
    en="Solve the primal and the dual apart, and compute the Lagrangian at their answers.",
    zh="分别求解原问题和对偶问题，在所得的解处计算拉格朗日函数。",
)
def lagrangian_at_the_optimum(rng: np.random.Generator) -> Iterator[Case]:
    for x, y in (separable(rng), separable(rng)):
        (w, b, _), alpha = primal(x, y), dual(x @ x.T, y)
        yield Case(lagrangian(w, b, alpha, x, y), tight=True, x=x, y=y, alpha=alpha, w=w, b=b)


duality.formula(
    en=r"Where the constraints hold, $L$ is at most the primal objective. So every $D(\alpha)$ is a lower bound on it.",
    zh=r"约束成立时，$L$ 不超过原问题的目标函数，所以每个 $D(\alpha)$ 都是后者的下界。",
    given=[r"y_i (w^T x_i + b) \ge 1"],
    chain=[
        "L",
        step(r"\le \frac{1}{2} \|w\|^2", en="No term of the sum is positive.", zh="求和中的每一项都不是正数。"),
    ],
    numbers=THREE,
)

strong = duality.fact(
    en=r"On separable data the greatest $D(\alpha)$, over balanced $\alpha \ge 0$, equals the least "
    r"$\frac{1}{2} \|w\|^2$. This is strong duality. It is tested here on random small data sets, and not proved.",
    zh=r"数据线性可分时，$D(\alpha)$ 在平衡且 $\alpha \ge 0$ 的条件下的最大值，等于 $\frac{1}{2} \|w\|^2$ 的最小值。"
    "这就是强对偶性。这里只在随机的小数据集上检验，未作证明。",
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


bias = Claim(
    "ch06.kkt-bias",
    en="The bias from a support vector",
    zh="由支持向量求偏移项",
    question=(
        r"The dual gives $\alpha$, and $\alpha$ gives $w$. But $b$ has dropped out. How is it recovered?",
        r"解对偶问题得到 $\alpha$，由 $\alpha$ 得到 $w$，可是 $b$ 已经被消掉了。怎样把它求回来？",
    ),
    says=(
        "Any support vector lies on the edge of the margin, and that is an equation for $b$. Number it as sample 1.",
        "任何支持向量都恰好落在间隔边界上，这就给出一个关于 $b$ 的方程。不妨把它编为 1 号样本。",
    ),
    source=Source(section="6.2", equations="6.13, 6.17, 6.18"),
    given=[r"x_i \in \mathbb{R}^d", LABELS, "y_1 (w^T x_1 + b) = 1"],
    where=[GRAM, "w = " + COMBINED],
    chain=[
        "b",
        step(r"= \frac{1}{y_1} - w^T x_1", en="Divide the equation by $y_1$.", zh="方程两边除以 $y_1$。"),
        step(
            r"= y_1 - \sum_{i=1}^{m} \alpha_i y_i K_{i1}",
            en="Put in $w$. For a label of 1 or $-1$, $1/y_1$ is $y_1$: printings have both forms, and both are right.",
            zh="代入 $w$。标记为 1 或 $-1$ 时 $1/y_1$ 就是 $y_1$；不同印次两种写法都有，都是对的。",
        ),
    ],
    numbers={name: THREE[name] for name in ("x", "y", "alpha", "b")},
)


@bias.by_running(
    en=r"Take $b$ from the primal, and $\alpha$ from the dual. Try each support vector.",
    zh=r"$b$ 取自原问题，$\alpha$ 取自对偶问题，逐个尝试支持向量。",
)
def each_support_vector(rng: np.random.Generator) -> Iterator[Case]:
    for x, y in (separable(rng), separable(rng)):
        b, alpha = primal(x, y)[1], dual(x @ x.T, y)
        for support in alpha.nonzero()[0]:
            order = np.roll(np.arange(len(y)), -support)
            yield Case(b, x=x[order], y=y[order], alpha=alpha[order], b=b)


slackness = bias.fact(
    en=r"At the optimum, $\alpha_i (y_i f(x_i) - 1) = 0$: a sample has the price 0, or lies on the edge. "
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
