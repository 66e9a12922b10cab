"""The Minkowski distance."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.claims import Canvas, Case, Claim, Source, definition, slip, step


def minkowski(x: Any, y: Any, p: float) -> float:
    return float(np.linalg.norm(np.subtract(x, y), ord=p))


NORM = r"\left(\sum_{u=1}^{n} |z_u|^p\right)^{1/p}"
LARGEST = r"\max_{u=1}^{n} |z_u|"

metric = Claim(
    "ch09.minkowski-metric",
    en="When the Minkowski distance is a metric",
    zh="闵可夫斯基距离何时是度量",
    question=(
        r"The distance $d_p(x, y) = (\sum_u |x_u - y_u|^p)^{1/p}$ is Manhattan's at $p = 1$ and Euclid's at $p = 2$. "
        "For which $p$ is a detour never shorter, and what happens as $p$ grows?",
        r"距离 $d_p(x, y) = (\sum_u |x_u - y_u|^p)^{1/p}$ 在 $p = 1$ 时是曼哈顿距离，在 $p = 2$ 时是欧氏距离。"
        "$p$ 取何值时绕路不会更近？$p$ 不断增大时又会怎样？",
    ),
    says=(
        "Only the triangle inequality needs work. Let the two legs of a detour be $A$ and $B$ times the vectors $a$ "
        "and $b$ of length 1, and put $s = A/(A+B)$. Then the last line is 1, so the direct way, which is $A + B$ "
        "times $s a + (1-s) b$, is no longer than $A + B$.",
        "只有三角不等式需要推导。设绕路的两段分别是长度为 1 的向量 $a$、$b$ 的 $A$ 倍和 $B$ 倍，令 $s = A/(A+B)$。"
        "这时最后一行等于 1，而直达的向量是 $s a + (1-s) b$ 的 $A + B$ 倍，所以其长度不超过 $A + B$。",
    ),
    source=Source(section="9.3"),
    keywords=[
        ("Minkowski distance", "闵可夫斯基距离"),
        ("Euclidean distance", "欧氏距离"),
        ("Manhattan distance", "曼哈顿距离"),
        ("Chebyshev distance", "切比雪夫距离"),
        ("triangle inequality", "直递性"),
    ],
    opening=[
        definition(
            r"\operatorname{dist}(x_i, x_j) \ge 0 \tag{9.14}",
            en="A metric must meet four conditions. It is never negative.",
            zh="距离度量要满足四条性质。非负性：",
        ),
        definition(
            r"\operatorname{dist}(x_i, x_j) = 0 \iff x_i = x_j \tag{9.15}",
            en="It is 0 only from a point to itself.",
            zh="同一性：",
        ),
        definition(
            r"\operatorname{dist}(x_i, x_j) = \operatorname{dist}(x_j, x_i) \tag{9.16}",
            en="It is the same both ways.",
            zh="对称性：",
        ),
        definition(
            r"\operatorname{dist}(x_i, x_j) \le \operatorname{dist}(x_i, x_k) + \operatorname{dist}(x_k, x_j) "
            r"\tag{9.17}",
            en="A detour is never shorter: the triangle inequality.",
            zh="直递性，即三角不等式：",
        ),
        definition(
            r"\operatorname{dist}_{\mathrm{mk}}(x_i, x_j) = \left(\sum_{u=1}^{n} |x_{iu} - x_{ju}|^p\right)^{1/p} "
            r"\tag{9.18}",
            en="The Minkowski distance joins the gaps in the $n$ attributes.",
            zh="闵可夫斯基距离把 $n$ 个属性上的差综合起来。",
        ),
    ],
    given=[r"p \ge 1", r"0 \le s \le 1"],
    chain=[
        r"\sum_{u=1}^{n} |s a_u + (1-s) b_u|^p",
        step(
            r"\le s \sum_{u=1}^{n} |a_u|^p + (1-s) \sum_{u=1}^{n} |b_u|^p",
            en=r"For $p \ge 1$ the function $|t|^p$ is convex. Use that in each coordinate.",
            zh=r"$p \ge 1$ 时函数 $|t|^p$ 是凸的，对每个坐标分别使用凸性。",
        ),
    ],
    numbers={"a": [1, 0], "b": [0, 1], "s": 0.5, "p": 2},
)


@metric.by_running(
    en="Measure a point between two others, and between a point and itself.",
    zh="测量两点之间某点的长度，也包括两点重合的情形。",
    p=[1, 1.5, 2, 3],
)
def between(p: float, rng: np.random.Generator) -> Iterator[Case]:
    for a, other in rng.normal(size=(3, 2, 3)):
        for b, s in ((other, rng.uniform()), (a, rng.uniform()), (other, 0), (other, 1)):
            yield Case(minkowski(b + s * (a - b), 0, p) ** p, a=a, b=b, s=s, tight=b is a or s in (0, 1))


axioms = metric.fact(
    en=r"For $p \ge 1$ it is a metric: symmetric, positive between different points and 0 otherwise, and never "
    "shortened by a detour. This is tested on random triples of points.",
    zh=r"$p \ge 1$ 时它是度量：对称，不同的点之间为正、同一点为 0，且绕路不会更近。这一点在随机的三点组上作了检验。",
    always=lambda xy, yx, xx, xz, zy: xy == yx and xy > xx == 0 and xy <= xz + zy + 1e-12,
)
metric.concludes(axioms)


@axioms.by_running(en="Measure the sides of random triangles.", zh="测量随机三角形的各边。", p=[1, 1.5, 2, 3, 10])
def triangles(p: float, rng: np.random.Generator) -> Iterator[Case]:
    for x, y, z in rng.normal(size=(30, 3, 2)):
        yield Case(
            xy=minkowski(x, y, p),
            yx=minkowski(y, x, p),
            xx=minkowski(x, x, p),
            xz=minkowski(x, z, p),
            zy=minkowski(z, y, p),
        )


squeeze = metric.formula(
    en="Write $z = x - y$. The distance is caught between the largest gap and $n^{1/p}$ times that.",
    zh="记 $z = x - y$。这个距离夹在最大的坐标差与它的 $n^{1/p}$ 倍之间。",
    inherit=False,
    given=[r"p \ge 1"],
    chain=[
        LARGEST,
        step(r"\le " + NORM, en="The sum holds the largest term.", zh="和式中含有最大的那一项。"),
        step(r"\le n^{1/p} " + LARGEST, en="None of the $n$ terms exceeds it.", zh="$n$ 项中没有一项超过它。"),
    ],
    numbers={"z": [3, 4], "p": 2},
)


@squeeze.by_running(en="Measure random vectors.", zh="测量随机向量的长度。", measures=NORM, p=[1, 2.5, 7])
def lengths(p: float, rng: np.random.Generator) -> Iterator[Case]:
    return (Case(minkowski(z, 0, p), z=z) for z in rng.normal(size=(4, 3)))


far = metric.formula(
    en="That factor tends to 1. So the distance tends to the largest gap, the Chebyshev distance.",
    zh="这个因子趋于 1，所以距离趋于最大的坐标差，即切比雪夫距离。",
    inherit=False,
    given=[r"n \ge 1", r"M \ge 0"],
    chain=[
        r"\lim_{p \to \infty} n^{1/p} M",
        step(
            "= M",
            en="The exponent tends to 0. Here $M$ is the largest gap.",
            zh="指数趋于 0。这里 $M$ 是最大的坐标差。",
        ),
    ],
)


@far.by_running(en="Measure at $p = 10^{12}$.", zh="取 $p = 10^{12}$ 测量距离。", n=[2, 5])
def at_a_huge_power(n: int, rng: np.random.Generator) -> Case:
    gaps = abs(rng.normal(size=n))
    return Case(np.exp(np.logaddexp.reduce(1e12 * np.log(gaps)) / 1e12), M=gaps.max())


half = metric.formula(
    en="We add that $p = 1/2$ gives no metric. Going straight from $(0, 0)$ to $(1, 1)$ is longer than "
    "going by $(1, 0)$.",
    zh="我们补充一点：$p = 1/2$ 时它不是度量。从 $(0, 0)$ 直达 $(1, 1)$ 比绕道 $(1, 0)$ 还远。",
    inherit=False,
    chain=[
        r"\left(1^{1/2} + 1^{1/2}\right)^2",
        step("= 4", en="Both coordinates differ by 1.", zh="两个坐标都相差 1。"),
        step("> 1 + 1", en="Each leg of the detour has length 1.", zh="绕路的两段长度都是 1。"),
    ],
    slips=[
        slip(
            r"\le 1 + 1",
            en="The triangle inequality is assumed for every $p > 0$.",
            zh="以为三角不等式对一切 $p > 0$ 都成立。",
        )
    ],
)


@half.by_running(en="Measure the direct way.", zh="测量直达的距离。", measures="4")
def direct_way() -> Case:
    return Case(minkowski((0, 0), (1, 1), 0.5))


@metric.figure(
    en=r"The points at distance 1 from the origin. They enclose a convex set only for $p \ge 1$.",
    zh=r"与原点距离为 1 的点。只有 $p \ge 1$ 时，它们围成的才是凸集。",
)
def unit_circles(canvas: Canvas) -> None:
    angles = np.linspace(0, 2 * np.pi, 97)
    directions = np.c_[np.cos(angles), np.sin(angles)]
    for p, name in ((0.5, "1/2"), (1, "1"), (2, "2"), (np.inf, "∞")):
        canvas.axes.plot(*np.transpose([way / minkowski(way, 0, p) for way in directions]), label=f"p = {name}")
    canvas.axes.set_aspect("equal")
    canvas.axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
