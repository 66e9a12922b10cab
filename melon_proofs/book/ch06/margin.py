"""The distance to a plane, the margin, and the problem of making it widest."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch06.formulas import HALF_SQUARE, LABELS, SAMPLES, constrained
from melon_proofs.book.ch06.samples import draw_margin, ring, three_points
from melon_proofs.book.ch06.solvers import dual, primal, quadratic_program
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, slip, step


def nearest_on_plane(x: Floats, w: Floats, b: float) -> Floats:
    """The nearest point of the half-space on the far side of the plane."""
    side = np.sign(w @ x + b)
    return quadratic_program(np.eye(len(x)), -x, side * w[None], np.array([-side * b]))


OUTSIDE = r"y_i (w^T x_i + b) \ge 1, \quad i = 1, \dots, m"

distance = Claim(
    "ch06.distance-margin",
    en="The widest margin has the shortest w",
    zh="间隔最大等价于 w 最短",
    question=(
        "A linear classifier draws the plane $w^T x + b = 0$. How far from it is a point, and why does a wide margin "
        "mean a short $w$?",
        "线性分类器画出超平面 $w^T x + b = 0$。一个点离它有多远？为什么间隔大就意味着 $w$ 短？",
    ),
    opening=[
        definition(
            r"w^T x + b = 0 \tag{6.1}",
            en="A plane. Its normal $w$ is perpendicular to it, and points to the side where the left side is "
            "positive. Scaling $w$ and $b$ together changes the equation, but not the plane.",
            zh="超平面的方程如下。法向量 $w$ 垂直于超平面，指向左端取正值的一侧。同时缩放 $w$ 和 $b$，方程变了，"
            "超平面却不变。",
        )
    ],
    says=(
        "Walk from $x$ along the normal to the point $p$ of the plane. The length of that walk is the distance $r$.",
        "从 $x$ 出发沿法向量走到超平面上的点 $p$，这段路的长度就是距离 $r$。",
    ),
    source=Source(section="6.1"),
    keywords=[
        "SVM",
        ("support vector machine", "支持向量机"),
        ("margin", "间隔"),
        ("hyperplane", "超平面"),
        ("support vector", "支持向量"),
    ],
    given=[r"w, x \in \mathbb{R}^d", r"\|w\| > 0", "w^T p + b = 0"],
    where=["p = x - t w"],
    chain=[
        r"\|x - p\|",
        step(
            r"= \frac{|w^T (x - p)|}{\|w\|}",
            en="$x - p$ is parallel to $w$, so their inner product is the product of their lengths, up to its sign.",
            zh="$x - p$ 与 $w$ 平行，所以二者内积的绝对值等于长度之积。",
        ),
        step(
            r"= \frac{|w^T x + b|}{\|w\|} \tag{6.2}",
            en="$p$ is on the plane, so $w^T p = -b$.",
            zh="$p$ 在超平面上，所以 $w^T p = -b$。",
        ),
    ],
    slips=[
        slip(
            "|w^T x + b|",
            en="The score is taken for the distance. Doubling $w$ and $b$ doubles it, and moves nothing.",
            zh="把函数值当成了距离。$w$ 和 $b$ 同时加倍，函数值随之加倍，超平面却没有动。",
        )
    ],
    numbers={"w": [3, 4], "b": -5, "x": [6, 3], "t": 1},
)
distance.formula(
    en="No other point $z$ of the plane is nearer.",
    zh="超平面上的其他点 $z$ 都不会更近。",
    inherit=False,
    given=[r"w, x, z \in \mathbb{R}^d", r"\|w\| > 0", "w^T z + b = 0"],
    chain=[
        r"\|x - z\|",
        step(
            r"\ge \frac{|w^T (x - z)|}{\|w\|}",
            en="A vector is at least as long as its projection on $w$ (Cauchy-Schwarz).",
            zh="向量不短于它在 $w$ 上的投影（Cauchy-Schwarz 不等式）。",
        ),
        step(r"= \frac{|w^T x + b|}{\|w\|}", en="Again $w^T z = -b$.", zh="同样有 $w^T z = -b$。"),
    ],
    numbers={"w": [3, 4], "b": -5, "x": [6, 3], "z": [3, -1]},
)


@distance.by_running(en="Let an optimiser find the nearest point.", zh="用优化器寻找最近的点。", d=(2, 3, 4))
def nearest_points(d: int, rng: np.random.Generator) -> Iterator[Case]:
    x, w = rng.normal(size=(2, d))
    for b in (1.5 - w @ x, -0.4 - w @ x):
        walk = x - nearest_on_plane(x, w, b)
        yield Case(np.linalg.norm(walk), x=x, t=walk[0] / w[0], w=w, b=b)


distance.formula(
    en="Let a plane $(u, c)$ separate the classes, midway between their nearest samples, which have the scores "
    r"$\pm s$. Divide it by $s$. Then every positive sample scores at least $+1$, and every negative one at most $-1$. "
    r"The label $y_i = \pm 1$ joins the two cases.",
    zh=r"设超平面 $(u, c)$ 把两类分开，且位于两类最近样本的正中间，这些样本的函数值为 $\pm s$。把它除以 $s$，"
    r"正例的函数值就都不小于 $+1$，反例的都不大于 $-1$。乘上标记 $y_i = \pm 1$，两种情形可以合写。",
    inherit=False,
    given=[r"u, x_i \in \mathbb{R}^d", LABELS, "s > 0", r"1 \le i \le m", r"y_i (u^T x_i + c) \ge s"],
    where=[r"w = \frac{u}{s}", r"b = \frac{c}{s}"],
    chain=[
        "y_i (w^T x_i + b)",
        step(r"= \frac{y_i (u^T x_i + c)}{s}", en="It is the same plane.", zh="这仍是同一个超平面。"),
        step(
            r"\ge 1 \tag{6.3}",
            en="Equality holds for the nearest samples, the support vectors.",
            zh="最近的那些样本使等号成立，它们就是支持向量。",
        ),
    ],
)
width = distance.formula(
    en=r"The margin $\gamma$ adds up the distances (6.2) of a positive support vector $x$ and a negative one $z$.",
    zh=r"间隔 $\gamma$ 是正、反两个支持向量 $x$ 和 $z$ 到超平面的距离 (6.2) 之和。",
    inherit=False,
    given=[r"w, x, z \in \mathbb{R}^d", r"\|w\| > 0", "w^T x + b = 1", "w^T z + b = -1"],
    where=[r"\gamma = \frac{|w^T x + b|}{\|w\|} + \frac{|w^T z + b|}{\|w\|}"],
    chain=[r"\gamma", step(r"= \frac{2}{\|w\|} \tag{6.4}", en="Both numerators are 1.", zh="两个分子都是 1。")],
    closing=[
        definition(
            constrained(r"\max_{w, b} \; \frac{2}{\|w\|}", OUTSIDE, tag="6.5"),
            en="The machine asks for the widest margin. $b$ is not in the objective, but the constraints tie it to "
            "$w$.",
            zh="支持向量机要找间隔最大的超平面。目标函数中虽然没有 $b$，约束却把它与 $w$ 联系在一起。",
        )
    ],
    slips=[slip(r"\frac{1}{\|w\|}", en="That reaches only the middle plane.", zh="这只是一侧的距离。")],
    numbers={"w": [3, 4], "b": -6, "x": [1, 1], "z": [-1, 2]},
)


@width.by_running(
    en="Find a point on one edge of the margin, then the nearest on the other.",
    zh="在间隔的一条边界上取点，再找另一条边界上最近的点。",
    d=(2, 3),
)
def between_the_planes(d: int, rng: np.random.Generator) -> Case:
    w, b = rng.normal(size=d), rng.uniform(2, 3)
    x = nearest_on_plane(np.zeros(d), w, b - 1)
    z = nearest_on_plane(x, w, b + 1)
    return Case(np.linalg.norm(x - z), x=x, z=z, w=w, b=b)


shortest = distance.formula(
    en="Under the same constraints, the same plane solves an easier problem.",
    zh="在同样的约束下，这个超平面也是一个更容易的问题的解。",
    inherit=False,
    given=[*SAMPLES, r"\|w\| > 0", r"y_i (w^T x_i + b) \ge 1"],
    chain=[
        r"\arg\max_{w, b} \frac{2}{\|w\|}",
        step(
            r"= \arg\min_{w, b} " + HALF_SQUARE,
            en="The shorter $w$ is, the greater the one and the smaller the other. The square and the half only make "
            "the gradient tidy.",
            zh="$w$ 越短，前者越大，后者越小。取平方并乘以二分之一，只是为了求导方便。",
        ),
    ],
    closing=[
        definition(
            constrained(r"\min_{w, b} \; " + HALF_SQUARE, OUTSIDE, tag="6.6"),
            en="This is the primal problem. Its objective is convex and its constraints are linear.",
            zh="这就是支持向量机的基本型。它的目标函数是凸的，约束是线性的。",
        )
    ],
)
distance.concludes(shortest)


@distance.figure(
    en="The widest margin for three points. The point (4, 3) could be removed, and nothing would move.",
    zh="三个点的最大间隔。去掉点 (4, 3)，结果不会有任何变化。",
)
def widest_margin(canvas: Canvas) -> None:
    points, y = three_points()
    draw_margin(canvas, points, y, *primal(points, y)[:2])
    ring(canvas, points[dual(points @ points.T, y) > 0], canvas.say("support vector", "支持向量"))
    canvas.axes.set(xlabel="x₁", ylabel="x₂")
