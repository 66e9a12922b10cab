"""The LASSO, solved by proximal gradient descent."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch11.l2_penalty import DATA
from melon_proofs.book.ch11.penalised import lasso, lasso_cost, proximal_path, squared_error, steepest_bend
from melon_proofs.book.ch11.proximal import PROXIMAL
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.random_inputs import orthonormal
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, in_prose, slip, step

ista = Claim(
    "ch11.ista-lasso",
    en="Proximal gradient descent solves the LASSO",
    zh="近端梯度下降求解 LASSO",
    question=(
        r"The LASSO minimises $f(w) + \lambda \|w\|_1$, which has corners. Take a gradient step on $f$ alone, at the "
        r"rate $1 / L$, and soft-threshold at $\lambda / L$. Why does that work?",
        r"LASSO 最小化带有尖角的 $f(w) + \lambda \|w\|_1$。只对 $f$ 以步长 $1 / L$ 做一步梯度下降，"
        r"再以 $\lambda / L$ 做软阈值。为什么这样可行？",
    ),
    says=(
        r"If $L \ge 2 \lambda_{\max}(X^T X)$, then the last condition below holds for every move from $w$ to $v$. "
        "So a parabola that touches $f$ at $w$ lies above it.",
        r"若 $L \ge 2 \lambda_{\max}(X^T X)$，下面最后一个条件对从 $w$ 到 $v$ 的任何移动都成立。"
        "于是在 $w$ 处与 $f$ 相切的抛物面位于 $f$ 的上方。",
    ),
    source=Source(section="11.4"),
    keywords=["LASSO", *PROXIMAL, "ISTA", ("embedded feature selection", "嵌入式选择"), ("sparse solution", "稀疏解")],
    opening=[
        definition(
            r"\min_{w} \sum_{i=1}^{m} (y_i - w^T x_i)^2 + \lambda \|w\|_1 \tag{11.7}",
            en="The LASSO has the L1 norm where ridge has a square. It sets some weights to exactly 0, and so selects "
            "features while it trains.",
            zh="LASSO 把岭回归的平方惩罚换成 L1 范数。它使一部分权重恰好为 0，从而在训练的同时完成特征选择。",
        )
    ],
    given=[*DATA, r"w, v \in \mathbb{R}^d", r"L \|v - w\|^2 \ge 2 \|X (v - w)\|^2"],
    where=[r"f(w) = \|y - X w\|^2", "g = 2 X^T (X w - y)"],
    chain=[
        "f(v)",
        step(r"= f(w) + g^T (v - w) + \|X (v - w)\|^2", en="Expand round $w$.", zh="在 $w$ 处展开。"),
        step(
            r"\le f(w) + g^T (v - w) + \frac{L}{2} \|v - w\|^2",
            en="Use the condition on $L$.",
            zh="使用关于 $L$ 的条件。",
        ),
    ],
    numbers={"X": [[1]], "y": [3], "w": [0], "v": [1], "L": 4},
    closing=[
        in_prose(
            r"f(v) + \lambda \|v\|_1 \le \hat f(v) + \lambda \|v\|_1 \le \hat f(w) + \lambda \|w\|_1 = f(w) + \lambda "
            r"\|w\|_1",
            en=r"Call the last line $\hat f(v)$. The step takes the $v$ that minimises it plus the penalty, and "
            r"staying at $w$ is one of its choices.",
            zh=r"把最后一行记为 $\hat f(v)$。每一步都取使它与惩罚项之和最小的 $v$，而留在 $w$ 不动也是一种选择。",
        )
    ],
)


@ista.by_running(
    en="Move at random, and along the direction in which $f$ bends most, where the parabola touches it.",
    zh="随机移动；再沿 $f$ 弯曲最厉害的方向移动，此时抛物面与它重合。",
)
def moved_weights(rng: np.random.Generator) -> Iterator[Case]:
    (X, y), (w, v) = random_problem(rng), rng.normal(size=(2, 3))
    for target, tight in ((v, False), (w + 2 * np.linalg.svd(X).Vh[0], True)):
        yield Case(squared_error(X, y, target), tight=tight, X=X, y=y, w=w, v=target, L=steepest_bend(X))


descends = ista.fact(
    en="So the cost never rises, and the weights converge to a minimiser. Both are tested on random problems of full "
    "column rank.",
    zh="所以代价不会上升，权重收敛到最优解。这两点在列满秩的随机问题上检验。",
    always=lambda rise, distance: rise < 1e-10 and distance < 1e-6,
    slips=[
        slip(
            lambda hasty_rise: hasty_rise < 1e-10,
            en="The cost never rises, however small $L$ is.",
            zh="无论 $L$ 多小，代价都不会上升。",
        )
    ],
)
ista.concludes(descends)


def random_problem(rng: np.random.Generator) -> tuple[Floats, Floats]:
    X = orthonormal(rng, 12, 3) * rng.uniform(2, 5, 3) @ orthonormal(rng, 3)
    return X, X @ [2, 0, -1] + rng.normal(size=len(X))


@descends.by_running(
    en="Run 400 steps, and compare with the best of all the patterns of signs. "
    "Run again with a quarter of the least $L$.",
    zh="迭代 400 步，与穷举所有符号组合得到的最优解比较。再用最小的 $L$ 的四分之一运行一次。",
    lambda_=(0.5, 8, 30),
    caution=(1, 1.5),
)
def descent(lambda_: float, caution: float, rng: np.random.Generator) -> Case:
    def greatest_rise(path: list[Floats]) -> float:
        return float(np.diff([lasso_cost(X, y, lambda_, w) for w in path]).max())

    X, y = random_problem(rng)
    path = proximal_path(X, y, lambda_, caution * steepest_bend(X), steps=400)
    return Case(
        rise=greatest_rise(path),
        distance=abs(path[-1] - lasso(X, y, lambda_)).max(),
        hasty_rise=greatest_rise(proximal_path(X, y, lambda_, steepest_bend(X) / 4, steps=10)),
    )


SMALL = np.array([[2.0, 1], [1, 2]]), np.array([4.0, 3])


@ista.table(
    en=r"$X$ has the rows (2, 1) and (1, 2), $y = (4, 3)$, $\lambda = 2$ and $L = 18$.",
    zh=r"$X$ 的两行是 (2, 1) 和 (1, 2)，$y = (4, 3)$，$\lambda = 2$，$L = 18$。",
    columns=[("step", "步数"), "$w_1$", "$w_2$", ("cost", "代价")],
)
def first_steps() -> list[tuple[object, ...]]:
    path = proximal_path(*SMALL, penalty=2, L=18, steps=60)
    return [(k, *(f"{n:.3f}" for n in (*path[k], lasso_cost(*SMALL, 2, path[k])))) for k in (0, 1, 2, 3, 10, 60)]


@ista.figure(
    en="The same problem under a growing penalty. Each weight reaches exactly 0, and stays there.",
    zh="同一个问题，惩罚逐渐加大。每个权重都会恰好降到 0，并保持为 0。",
)
def weights_by_penalty(canvas: Canvas) -> None:
    penalties = np.linspace(0, 24, 49)
    for weights, label in zip(np.transpose([lasso(*SMALL, each) for each in penalties]), ("w₁", "w₂"), strict=True):
        canvas.axes.plot(penalties, weights, label=label)
    canvas.axes.set(xlabel="λ", ylabel=canvas.say("weight", "权重"))
    canvas.axes.legend()
