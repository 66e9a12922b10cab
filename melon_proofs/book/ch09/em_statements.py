"""What holds of EM for a Gaussian mixture, with or without labelled points. Chapters 9 and 13 both state it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from melon_proofs.book.ch09.mixtures import Mixture, em, log_likelihood, posteriors
from melon_proofs.book.procedures.differences import Floats, gradient
from melon_proofs.book.procedures.random_inputs import positive_definite, probability_table
from melon_proofs.claims import Case, Claim, slip, step

SHAPES = [
    r"x_j \in \mathbb{R}^d",
    r"\mu \in \mathbb{R}^d",
    r"\Sigma \in \mathbb{R}^{d \times d}",
    r"\Sigma \succ 0",
    r"\alpha > 0",
]
DENSITY = (
    r"N_j = \frac{\exp\left(-\frac{1}{2} (x_j - \mu)^T \Sigma^{-1} (x_j - \mu)\right)}{\sqrt{(2\pi)^d \det \Sigma}}"
)
TWO_POINTS = {"x": [[0], [2]], "mu": [0], "Sigma": [[1]], "alpha": 0.5}
SUM = r"\sum_{j=1}^{m} "
BY_DIFFERENCES: dict[str, Any] = {
    "en": "Nudge the parameter of a random mixture, and watch $LL$.",
    "zh": "微调随机混合模型的这个参数，观察 $LL$ 的变化。",
}


def slopes(mixture: Mixture, points: Floats, allowed: Any, part: str) -> Floats:
    def changed(values: Floats) -> float:
        return log_likelihood(replace(mixture, **{part: values}), points, allowed)

    return gradient(changed, getattr(mixture, part))


def random_mixture(rng: np.random.Generator, count: int, dimension: int) -> Mixture:
    covariances = np.array([positive_definite(rng, dimension) for _ in range(count)])
    return Mixture(probability_table(rng, count), rng.normal(size=(count, dimension)), covariances)


def allowed_components(labels: Any, labelled: int) -> Floats:
    """The first points are tied to their labels, and the rest are free."""
    allowed = np.ones((len(labels), labels.max() + 1))
    allowed[:labelled] = np.eye(labels.max() + 1)[labels[:labelled]]
    return allowed


def em_run(rng: np.random.Generator, labelled: int) -> tuple[list[Mixture], Floats, Floats]:
    """On two clouds that touch, with enough points that no component collapses."""
    labels = np.resize([0, 1, 1], 90)
    points, allowed = rng.normal(size=(90, 2)) + 3.5 * labels[:, None], allowed_components(labels, labelled)
    start = Mixture(np.full(2, 0.5), np.array([[1.0, 0], [2, 3]]), np.array([np.eye(2)] * 2))
    return em(start, points, allowed), points, allowed


@cache
def likeliest_mixture() -> tuple[Mixture, Floats]:
    """Two components for two clouds that touch, found without EM, and those points."""
    from scipy.optimize import minimize

    points = np.random.default_rng(1).normal(size=(24, 2)) + np.resize([0, 3, 3], 24)[:, None]

    def unpacked(free: Floats) -> Mixture:
        weight, roots = 1 / (1 + np.exp(-free[0])), np.zeros((2, 2, 2))
        roots[:, [0, 1, 1], [0, 0, 1]] = free[5:].reshape(2, 3)
        return Mixture(np.array([weight, 1 - weight]), free[1:5].reshape(2, 2), roots @ roots.transpose(0, 2, 1))

    start = np.array([0.0, 0, 0, 3, 3, 1, 0, 1, 1, 0, 1])
    found = minimize(lambda free: -log_likelihood(unpacked(free), points), start, jac="3-point", tol=1e-7)
    return unpacked(found.x), points


def add_slopes(claim: Claim, log_likelihood_latex: str, cases: Any, numbers: dict[str, Any]) -> None:
    """The slopes along one component's parameters. `cases(rng)` yields a mixture, its data and the formula's inputs."""
    total = r"\left(" + log_likelihood_latex + r"\right)"
    along_mean = claim.formula(
        en=r"The slope along the mean. It is 0 exactly when $\mu$ is the mean of the points with the weights "
        r"$\gamma_j$: that is, $\mu = \frac{1}{n} \sum_j \gamma_j x_j$, with $n = \sum_j \gamma_j$.",
        zh=r"对均值的梯度。它为 0 当且仅当 $\mu$ 是以 $\gamma_j$ 为权的样本均值，"
        r"即 $\mu = \frac{1}{n} \sum_j \gamma_j x_j$，其中 $n = \sum_j \gamma_j$。",
        chain=[
            r"\nabla_\mu " + total,
            step(
                r"= \Sigma^{-1} " + SUM + r"\gamma_j (x_j - \mu)",
                en=r"The slope of $N_j$ is $N_j \Sigma^{-1} (x_j - \mu)$. The logarithm divides it by the "
                "point's whole "
                r"density, and that makes $\gamma_j$.",
                zh=r"$N_j$ 的梯度是 $N_j \Sigma^{-1} (x_j - \mu)$。对数求导时再除以该点的总密度，就凑出了 $\gamma_j$。",
            ),
        ],
        slips=[
            slip(
                r"\Sigma^{-1} " + SUM + r"(x_j - \mu)",
                en="Every point pulls with its full weight, even one that belongs to another component.",
                zh="每个点都以全部权重起作用，连属于其他成分的点也不例外。",
            )
        ],
        numbers=numbers,
    )
    along_covariance = claim.formula(
        en="The slope along the covariance. It is 0 exactly when "
        r"$\Sigma = \frac{1}{n} \sum_j \gamma_j (x_j - \mu)(x_j - \mu)^T$.",
        zh=r"对协方差矩阵的梯度。它为 0 当且仅当 $\Sigma = \frac{1}{n} \sum_j \gamma_j (x_j - \mu)(x_j - \mu)^T$。",
        chain=[
            r"\nabla_\Sigma " + total,
            step(
                r"= \frac{1}{2} \Sigma^{-1} \left("
                + SUM
                + r"\gamma_j \left((x_j - \mu)(x_j - \mu)^T - \Sigma\right)\right) \Sigma^{-1}",
                en="The exponent gives the outer product. The determinant gives the other term, as the slope of "
                r"$\ln \det \Sigma$ is $\Sigma^{-1}$.",
                zh=r"外积一项来自指数；另一项来自行列式，因为 $\ln \det \Sigma$ 的梯度是 $\Sigma^{-1}$。",
            ),
        ],
        numbers=numbers,
    )
    along_weight = claim.formula(
        en=r"The slope along the weight is $n / \alpha$.",
        zh=r"对混合系数的导数是 $n / \alpha$。",
        chain=[
            r"\frac{\partial}{\partial \alpha} " + total,
            step(
                r"= \frac{1}{\alpha} " + SUM + r"\gamma_j",
                en=r"Differentiate each logarithm, then multiply and divide by $\alpha$.",
                zh=r"对每个对数求导，再同乘同除以 $\alpha$。",
            ),
        ],
        numbers=numbers,
    )

    @along_mean.by_running(**BY_DIFFERENCES, part=["means"])
    @along_covariance.by_running(**BY_DIFFERENCES, part=["covariances"])
    @along_weight.by_running(**BY_DIFFERENCES, part=["weights"])
    def nudged(part: str, rng: np.random.Generator) -> Iterator[Case]:
        for mixture, points, allowed, inputs in cases(rng):
            first = {"alpha": mixture.weights[0], "mu": mixture.means[0], "Sigma": mixture.covariances[0]}
            yield Case(slopes(mixture, points, allowed, part)[0], x=points, **first, **inputs)


def add_convergence(claim: Claim, labelled: int) -> None:
    multiplier = claim.formula(
        en=r"The $k$ weights must add up to 1. With the multiplier $\lambda$ on $\sum_i \alpha_i - 1$, a "
        "stationary point has "
        r"$n_i / \alpha_i + \lambda = 0$. That fixes $\lambda$, and then $\alpha_i = n_i / m$.",
        zh=r"$k$ 个混合系数之和必须为 1。给 $\sum_i \alpha_i - 1$ 配上乘子 $\lambda$，"
        r"驻点满足 $n_i / \alpha_i + \lambda = 0$。"
        r"由此定出 $\lambda$，进而 $\alpha_i = n_i / m$。",
        inherit=False,
        given=[r"\alpha_i > 0", r"\sum_{i=1}^{k} \alpha_i = 1", r"\sum_{i=1}^{k} n_i = m"],
        where=[r"n_i = -\lambda \alpha_i"],
        chain=[
            r"\lambda",
            step(r"= \sum_{i=1}^{k} \lambda \alpha_i", en="The weights add up to 1.", zh="混合系数之和为 1。"),
            step(r"= -\sum_{i=1}^{k} n_i", en="Use the stationary condition.", zh="代入驻点条件。"),
            step("= -m", en="Each point's posteriors add up to 1.", zh="每个点的后验概率之和为 1。"),
        ],
        numbers={"alpha": [0.25, 0.75], "lambda_": -4, "m": 4},
    )
    climbs = claim.fact(
        en="EM repeats the three updates, with the new mean inside the covariance. No round lowers $LL$, and where it "
        "settles the slopes along the means and covariances vanish. This is tested on random data.",
        zh="EM 算法反复进行这三项更新，计算协方差时使用新的均值。每一轮都不会使 $LL$ 下降；收敛之处，"
        "对均值和协方差的梯度都为 0。这一点在随机数据上作了检验。",
        always=lambda least_gain, slope: least_gain > -1e-9 and slope < 1e-4,
    )

    @multiplier.by_running(
        en="Run EM to the end, and measure the slope along a weight.",
        zh="把 EM 运行到收敛，再测量对某个混合系数的导数。",
        tolerance=1e-5,
    )
    def price_of_the_constraint(rng: np.random.Generator) -> Case:
        path, points, allowed = em_run(rng, labelled)
        price, sizes = (
            -slopes(path[-1], points, allowed, "weights")[0],
            posteriors(path[-1], points, allowed).sum(axis=0),
        )
        return Case(price, lambda_=price, alpha=path[-1].weights, n=sizes, m=len(points))

    @climbs.by_running(
        en="Record $LL$ in every round, and nudge the final parameters.", zh="记录每一轮的 $LL$，并微调最终的参数。"
    )
    def rounds_of_em(rng: np.random.Generator) -> Iterator[Case]:
        for path, points, allowed in (em_run(rng, labelled) for _ in range(3)):
            heights = [log_likelihood(mixture, points, allowed) for mixture in path]
            steepest = max(abs(slopes(path[-1], points, allowed, part)).max() for part in ("means", "covariances"))
            yield Case(least_gain=min(after - before for before, after in pairwise(heights)), slope=steepest)
