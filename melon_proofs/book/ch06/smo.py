"""One step of sequential minimal optimisation."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch06.samples import overlapping
from melon_proofs.book.ch06.solvers import dual_value
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.searching import lowest_point
from melon_proofs.claims import Case, Claim, Source, slip, step

ERRORS = r"E_k = \sum_{l=1}^{m} \alpha_l y_l K_{lk} + b - y_k"
CURVATURE = r"\eta = K_{ii} + K_{jj} - 2 K_{ij}"


def objective(name: str) -> str:
    pairs = rf"\sum_{{k=1}}^{{m}} \sum_{{l=1}}^{{m}} {name}_k {name}_l y_k y_l K_{{kl}}"
    return rf"\sum_{{k=1}}^{{m}} {name}_k - \frac{{1}}{{2}} {pairs}"


def moved(alpha: Floats, y: Floats, i: int, j: int, by: float) -> Floats:
    """Raise the multiplier at j, and let the one at i restore the balance."""
    after = alpha.copy()
    after[j] += by
    after[i] -= (after @ y - alpha @ y) / y[i]
    return after


def best_move(gram: Floats, y: Floats, alpha: Floats, i: int, j: int, low: float, high: float) -> float:
    return lowest_point(lambda moves: [-dual_value(gram, y, moved(alpha, y, i, j, by)) for by in moves], low, high)


smo = Claim(
    "ch06.smo-step",
    en="One step of SMO",
    zh="SMO 算法的一步",
    question=(
        r"SMO climbs the dual objective $D$ by changing two multipliers at a time, with $\alpha_i y_i + \alpha_j y_j$ "
        "held fixed. The book says that the best change has a closed form. What is it?",
        r"SMO 每次只改变两个乘子，保持 $\alpha_i y_i + \alpha_j y_j$ 不变，使对偶目标函数 $D$ 上升。"
        "书中说这一步有闭式解。它是什么？",
    ),
    says=(
        r"One multiplier alone cannot move, since (6.10) fixes it once the others are fixed. So free two, $\alpha_i$ "
        r"and $\alpha_j$. They must stay at least 0, and on this line.",
        r"只改变一个乘子是不行的：其余乘子固定后，它就被式 (6.10) 确定了。所以同时放开 $\alpha_i$ 和 $\alpha_j$，"
        "它们须保持非负，并满足下式。",
    ),
    source=Source(section="6.2", text="The closed form is from J. Platt's SMO (1998)."),
    keywords=[
        "SMO",
        ("sequential minimal optimisation", "序列最小优化"),
        "SVM",
        ("support vector machine", "支持向量机"),
    ],
    given=[r"\sum_{k=1}^{m} \alpha_k y_k = 0", r"1 \le i \le m", r"1 \le j \le m", r"i \ne j"],
    where=[r"c = -\sum_{k=1}^{m} \mathbb{I}(k \ne i) \mathbb{I}(k \ne j) \alpha_k y_k \tag{6.15}"],
    chain=[
        r"\alpha_i y_i + \alpha_j y_j",
        step(
            r"= c \tag{6.14, 6.16}",
            en="Move all other terms of (6.10) to the right. They are fixed, so $c$ is a constant.",
            zh="把式 (6.10) 的其余各项移到右边。它们是固定的，所以 $c$ 是常数。",
        ),
    ],
    numbers={"alpha": [1, 2, 3], "y": [1, 1, -1], "i": 1, "j": 2},
)
parabola = smo.formula(
    en=r"Raise $\alpha_j$ by $t$. Then $\alpha_i$ must fall by $y_i y_j t$, which gives the new multipliers $a_k$. The "
    "gain in $D$ is a parabola in $t$. Here $K_{kl} = x_k^T x_l$, and $E_k = f(x_k) - y_k$ is the error before the "
    "step.",
    zh=r"让 $\alpha_j$ 增加 $t$，则 $\alpha_i$ 必须减少 $y_i y_j t$，得到新的乘子 $a_k$。"
    "$D$ 的增量是关于 $t$ 的抛物线。其中 $K_{kl} = x_k^T x_l$，$E_k = f(x_k) - y_k$ 是更新前的误差。",
    inherit=False,
    given=[r"K \in \mathbb{R}^{m \times m}", "K = K^T", r"y_k \in \{-1, +1\}", r"1 \le i \le m", r"1 \le j \le m"],
    where=[ERRORS, CURVATURE, r"a_k = \alpha_k + t \delta_{kj} - t y_i y_j \delta_{ki}", "D = " + objective(r"\alpha")],
    chain=[
        objective("a") + " - D",
        step(
            r"= t (1 - y_i y_j) + t y_j \sum_{l=1}^{m} \alpha_l y_l (K_{li} - K_{lj}) - \frac{\eta}{2} t^2",
            en="The first term is the change in the single sum. In the double sum, $a_j y_j$ has risen by $t y_j$ and "
            "$a_i y_i$ has fallen by as much: pair those changes with the old values, and then with each other.",
            zh="第一项是单重求和的改变量。在双重求和中，$a_j y_j$ 增加了 $t y_j$，$a_i y_i$ 减少了同样多："
            "先把这两个改变量与原来的值配对，再让它们彼此配对。",
        ),
        step(
            r"= t y_j (E_i - E_j) - \frac{\eta}{2} t^2",
            en="$1 - y_i y_j$ is $y_j (y_j - y_i)$, and the $b$ cancels in $E_i - E_j$.",
            zh="$1 - y_i y_j$ 等于 $y_j (y_j - y_i)$，而 $b$ 在 $E_i - E_j$ 中抵消。",
        ),
    ],
    numbers={"K": [[1, 0], [0, 1]], "y": [1, -1], "alpha": [0, 0], "b": 0, "i": 1, "j": 2, "t": 1},
)


@parabola.by_running(en="Move two multipliers, and compute $D$ before and after.", zh="改变两个乘子，比较前后的 $D$。")
def before_and_after(rng: np.random.Generator) -> Iterator[Case]:
    x, y = overlapping(rng)
    gram, alpha = x @ x.T, rng.random(len(y))
    for i, j in ((0, 1), (2, 4), (6, 3)):
        t, b = rng.normal(size=2)
        gained = dual_value(gram, y, moved(alpha, y, i, j, t)) - dual_value(gram, y, alpha)
        yield Case(gained, K=gram, y=y, alpha=alpha, b=b, i=i + 1, j=j + 1, t=t)


smo.formula(
    en=r"The parabola opens downwards, "
    r"since $\eta$ is the squared distance between the features $x$ and $z$ of the two samples.",
    zh=r"抛物线开口向下，因为 $\eta$ 是两个样本的特征 $x$、$z$ 之间距离的平方。",
    inherit=False,
    given=[r"x, z \in \mathbb{R}^d", r"\|x - z\| > 0"],
    chain=[
        "x^T x + z^T z - 2 x^T z",
        step(r"= \|x - z\|^2", en="This is a square, multiplied out.", zh="这正是平方的展开式。"),
        step("> 0", en="The samples differ.", zh="两个样本不重合。"),
    ],
)

clipped = smo.formula(
    en=r"Call the new $\alpha_j$ just $a$. The top is at $a = u$, "
    r"but the bounds on both multipliers keep $a$ in an interval $[L, H]$. "
    "No allowed move gains more than the one to $c$, which is $u$ clipped to the interval.",
    zh=r"把新的 $\alpha_j$ 简记为 $a$。顶点在 $a = u$ 处，但两个乘子的取值范围把 $a$ 限制在区间 $[L, H]$ 内。"
    "把 $u$ 截断到该区间得到 $c$，任何可行的移动都不会比移到 $c$ 更好。",
    inherit=False,
    given=[r"i, j \ge 1", r"\eta > 0", r"L \le a", r"a \le H"],
    where=[r"t = a - \alpha_j", r"u = \alpha_j + \frac{y_j (E_i - E_j)}{\eta}", r"c = \min(H, \max(L, u))"],
    chain=[
        r"t y_j (E_i - E_j) - \frac{\eta}{2} t^2",
        step(
            r"= \frac{\eta}{2} \left((u - \alpha_j)^2 - (a - u)^2\right)",
            en="Complete the square.",
            zh="配方。",
        ),
        step(
            r"\le \frac{\eta}{2} \left((u - \alpha_j)^2 - (c - u)^2\right)",
            en="Of all points of the interval, $c$ is the nearest to $u$.",
            zh="区间内的所有点中，$c$ 离 $u$ 最近。",
        ),
    ],
    numbers={"alpha": [0, 0], "y": [1, -1], "E": [-1, 1], "eta": 2, "i": 1, "j": 2, "L": 0, "H": 0.5, "a": 0.5},
    slips=[
        slip(
            r"\frac{\eta}{2} \left((u - \alpha_j)^2 - (c - u)^2\right)",
            where=[r"u = \alpha_j + \frac{y_j (E_j - E_i)}{\eta}"],
            en="The two errors are exchanged, so the step goes the wrong way.",
            zh="两个误差写反了，于是走错了方向。",
        )
    ],
)
smo.concludes(clipped)


@clipped.by_running(en="Search along the line for the greatest $D$.", zh="沿直线搜索使 $D$ 最大的点。", value="gained")
@clipped.by_running(
    en="The same search finds the new multiplier itself.",
    zh="同一次搜索也给出新的乘子。",
    measures=r"\min\left(H, \max\left(L, \alpha_j + \frac{y_j (E_i - E_j)}{\eta}\right)\right)",
    value="a",
    tolerance=1e-5,
)
def searched_line(rng: np.random.Generator) -> Iterator[Case]:
    x, y = overlapping(rng)
    gram, alpha = x @ x.T, rng.random(len(y))
    errors = (alpha * y) @ gram - y
    for i, j, room in ((0, 1, 0.01), (1, 0, 0.01), (2, 4, 50), (6, 3, 50)):
        t = best_move(gram, y, alpha, i, j, -room, room)
        gained = dual_value(gram, y, moved(alpha, y, i, j, t)) - dual_value(gram, y, alpha)
        interval = {"L": alpha[j] - room, "H": alpha[j] + room}
        about = {"alpha": alpha, "y": y, "E": errors, "eta": ((x[i] - x[j]) ** 2).sum(), "i": i + 1, "j": j + 1}
        yield Case(tight=True, gained=gained, a=alpha[j] + t, **interval, **about)
