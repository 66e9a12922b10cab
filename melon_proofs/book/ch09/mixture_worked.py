"""The book's run of EM on the thirty melons."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch09.gaussian_mixture import MIXTURE
from melon_proofs.book.ch09.melons import FROM_FIRST, clusters_of, distances, draw_clusters, melons
from melon_proofs.book.ch09.mixtures import Mixture, em, em_round, joint, posteriors
from melon_proofs.claims import Canvas, Case, Claim, Source, printed, slip, step

worked = Claim(
    "ch09.gmm-worked",
    en="One round of EM on the 30 melons",
    zh="在 30 个西瓜上做一轮 EM",
    question=(
        "Three Gaussians start at melons 6, 22 and 27, each with weight $1/3$ and covariance $0.1 I$. What does one "
        "round of EM make of them?",
        "三个高斯成分的初始均值取 6、22、27 号瓜，混合系数都是 $1/3$，协方差都是 $0.1 I$。一轮 EM 之后它们变成什么？",
    ),
    says=(
        "The weights and covariances are equal, so they cancel from the posteriors of melon 1. Only its distances $D$ "
        "to the means are left. Their coordinates are given in thousandths.",
        "混合系数和协方差都相同，在 1 号瓜的后验概率中可以约去，只剩下它到各均值的距离 $D$。"
        "均值的坐标以千分之一为单位。",
    ),
    source=Source(section="9.4.3"),
    keywords=[*MIXTURE, ("watermelon data set 4.0", "西瓜数据集 4.0")],
    where=[FROM_FIRST, r"g(a, b) = \exp(-5 D(a, b)^2)", "Z = g(403, 237) + g(714, 346) + g(532, 472)"],
    chain=[
        r"\left(\frac{g(403, 237)}{Z}, \frac{g(714, 346)}{Z}, \frac{g(532, 472)}{Z}\right)",
        step(
            r"\approx (0.219, 0.404, 0.377)",
            en="The nearest mean gets the largest share.",
            zh="最近的均值分得的份额最大。",
        ),
    ],
)


def start() -> Mixture:
    return Mixture(np.full(3, 1 / 3), melons(6, 22, 27).astype(float), np.array([0.1 * np.eye(2)] * 3))


@worked.by_running(en="Take the E step.", zh="执行 E 步。")
def first_posteriors() -> Case:
    return Case(posteriors(start(), melons(1).astype(float))[0])


updated = worked.fact(
    en="The M step gives these weights, means and covariances. Each covariance is listed by its entries 11, 12 and "
    "22. They are computed in floats.",
    zh="M 步得到如下的混合系数、均值和协方差，每个协方差矩阵依次列出第 11、12、22 个元素。计算使用浮点数。",
    expected={
        "α": printed("0.361", "0.323", "0.316"),
        "μ": (printed("0.491", "0.251"), printed("0.571", "0.281"), printed("0.534", "0.295")),
        "Σ": (
            printed("0.025", "0.004", "0.016"),
            printed("0.023", "0.004", "0.017"),
            printed("0.024", "0.005", "0.016"),
        ),
    },
    slips=[
        slip(
            {"α": printed("0.219", "0.404", "0.377")},
            en="The posteriors of melon 1 are taken for the new weights. Those are the averages over all 30 melons.",
            zh="把 1 号瓜的后验概率当成了新的混合系数。新的系数应是 30 个瓜的后验概率的平均值。",
        )
    ],
)
worked.concludes(updated)


@updated.by_running(en="Run one round on the table.", zh="在数据表上运行一轮。")
def one_round() -> dict[str, Any]:
    mixture = em_round(start(), melons().astype(float))
    return {"α": mixture.weights, "μ": mixture.means, "Σ": mixture.covariances[:, [0, 0, 1], [0, 1, 1]]}


@worked.table(
    en=r"The E step for melon 1, at $(0.697, 0.460)$. Weight times density is $e^{-5 D^2} / (0.6 \pi)$, and the "
    r"posterior $\gamma$ is its share of the column's sum.",
    zh=r"对位于 $(0.697, 0.460)$ 的 1 号瓜执行 E 步。混合系数乘以概率密度等于 $e^{-5 D^2} / (0.6 \pi)$，"
    r"它在该列总和中所占的比例就是后验概率 $\gamma$。",
    columns=[("component", "成分"), ("mean", "均值"), "$D$", ("weight × density", "混合系数 × 概率密度"), r"$\gamma$"],
)
def shares_of_melon_1() -> Iterator[tuple[object, ...]]:
    mixture, x = start(), melons(1).astype(float)
    columns = distances(x, mixture.means)[0], joint(mixture, x)[0], posteriors(mixture, x)[0]
    yield from zip((1, 2, 3), mixture.means, *columns, strict=True)


@worked.table(
    en="The M step sums over all 30 melons. The new weight is the first sum over 30, and the new mean is the second "
    "sum over the first.",
    zh="M 步对全部 30 个瓜求和。第一个和除以 30 是新的混合系数，第二个和除以第一个和是新的均值。",
    columns=[("component", "成分"), r"$\sum_j \gamma_j$", r"$\sum_j \gamma_j x_j$", r"$\alpha$", r"$\mu$"],
)
def sums_of_shares() -> Iterator[tuple[object, ...]]:
    points = melons().astype(float)
    shares, after = posteriors(start(), points), em_round(start(), points)
    yield from zip((1, 2, 3), shares.sum(axis=0), shares.T @ points, after.weights, after.means, strict=True)


@worked.figure(
    en="Each melon is marked by its likeliest component. The means are +.",
    zh="每个瓜按后验概率最大的成分标出，+ 为均值。",
)
def later_rounds(canvas: Canvas) -> None:
    points = melons().astype(float)
    path = em(start(), points, most=50)
    for axes, number in zip(canvas.figure.subplots(2, 2, sharex=True, sharey=True).flat, (1, 10, 20, 50), strict=True):
        clusters = clusters_of(posteriors(path[number], points).argmax(axis=1))
        draw_clusters(canvas, axes, clusters, canvas.say(f"round {number}", f"第 {number} 轮"), path[number].means)
