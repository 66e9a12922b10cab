"""Where the EM updates of a Gaussian mixture come from."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from melon_proofs.book.ch09.em_trials import likeliest_mixture, random_mixture, slopes, watched_em
from melon_proofs.book.ch09.gaussian_mixture import (
    COMPONENT,
    DENSITY,
    GAUSSIAN,
    MIXED,
    MIXTURE,
    OWN,
    POSTERIOR,
    SHAPES,
    SUM,
    TWO_COMPONENTS,
)
from melon_proofs.book.ch09.mixtures import joint, log_likelihood, posteriors
from melon_proofs.book.procedures.differences import Floats, gradient
from melon_proofs.claims import Case, Claim, Source, erratum, in_prose, slip, step

ONE_GAUSSIAN = [r"x, \mu \in \mathbb{R}^n", r"\Sigma \in \mathbb{R}^{n \times n}", r"\Sigma \succ 0"]
DISTANCE = r"(x - \mu)^T \Sigma^{-1} (x - \mu)"
ONE_POINT = {"x": [3], "mu": [1], "Sigma": [[2]]}
MODEL = [DENSITY, r"\gamma_{ji} = " + POSTERIOR, r"\mathrm{LL} = " + SUM + r"\ln \left(" + MIXED + r"\right)"]
THROUGH_DENSITY = SUM + r"\frac{\alpha_i}{" + MIXED + r"} \cdot "
SHARED = SUM + r"\gamma_{ji} "
OUTER = r"(x_j - \mu_i)(x_j - \mu_i)^T"
NEW_MEAN = r"\frac{" + SHARED + "x_j}{" + SHARED + "}"
NEW_COVARIANCE = r"\frac{" + SHARED + OUTER + "}{" + SHARED + "}"
NEW_WEIGHT = r"\frac{1}{m} " + SHARED
AT_SHARES = [COMPONENT, r"x_j, \mu_i \in \mathbb{R}^n", r"\gamma_{ji} > 0"]
FIRST_COMPONENT = {**TWO_COMPONENTS, "i": 1}
TWO_SHARED = {"x": [[0], [4]], "gamma": [[0.75, 0.25], [0.25, 0.75]], "mu": [[1], [3]], "i": 1}

m_step = Claim(
    "ch09.gmm-m-step",
    en="The EM updates of a Gaussian mixture",
    zh="高斯混合模型的 EM 更新公式",
    question=(
        r"Where do EM's updates of the means $\mu_i$, the covariances $\Sigma_i$ and the mixture coefficients "
        r"$\alpha_i$ come from?",
        r"EM 算法对均值 $\mu_i$、协方差矩阵 $\Sigma_i$ 和混合系数 $\alpha_i$ 的更新公式从何而来？",
    ),
    says=(
        "Each comes from setting a derivative of the log-likelihood to 0. For the mean, first differentiate one "
        "Gaussian density $p$.",
        "它们都来自令对数似然的导数为 0。先看均值，从单个高斯概率密度 $p$ 的导数开始。",
    ),
    source=Source(section="9.4.3"),
    errata=[
        erratum(
            "pumpkin-book",
            printed=(r"To find $\lambda = -m$, sum over all samples.", r"对所有样本求和可得 $\lambda = -m$。"),
            correct=(
                "The sum is over all components, as printing 14 has it.",
                "应是对所有混合成分求和，第 14 次印刷已改正。",
            ),
            at="9.38",
        )
    ],
    keywords=[
        *MIXTURE,
        ("M step", "M 步"),
        ("maximum likelihood", "极大似然估计"),
        ("Lagrange multiplier", "拉格朗日乘子"),
    ],
    given=ONE_GAUSSIAN,
    where=["p = " + GAUSSIAN],
    chain=[
        r"\frac{\partial p}{\partial \mu}",
        step(
            r"= -\frac{1}{2} p \cdot \frac{\partial}{\partial \mu} \left(" + DISTANCE + r"\right)",
            en=r"Only the exponent holds $\mu$, and an exponential is its own derivative.",
            zh=r"只有指数部分含 $\mu$，而指数函数求导后不变。",
        ),
        step(
            r"= p \cdot \Sigma^{-1} (x - \mu)",
            en=r"For a symmetric $A$, the gradient of $a^T A a$ is $2 A a$. Here $a = x - \mu$, which gives one more "
            r"minus sign.",
            zh=r"$A$ 对称时，$a^T A a$ 的梯度是 $2 A a$。这里 $a = x - \mu$，所以还要再添一个负号。",
        ),
    ],
    numbers=ONE_POINT,
)
along_mean = m_step.formula(
    en=r"Now differentiate the log-likelihood 9.32. Its inner index is renamed $l$, to keep it apart from the "
    r"component $i$.",
    zh=r"再对式 9.32 的对数似然求导。里层的求和指标改记为 $l$，以免与所考察的成分 $i$ 混淆。",
    inherit=False,
    given=[*SHAPES, COMPONENT],
    where=MODEL,
    chain=[
        r"\frac{\partial \mathrm{LL}}{\partial \mu_i}",
        step(
            "= " + THROUGH_DENSITY + r"\frac{\partial " + OWN + r"}{\partial \mu_i}",
            en=r"By the chain rule, each logarithm gives 1 over its sum. In that sum, only the term $l = i$ holds "
            r"$\mu_i$.",
            zh=r"由链式法则，每个对数求导得到其中和式的倒数；而和式中只有 $l = i$ 的一项含 $\mu_i$。",
        ),
        step(
            "= " + SUM + POSTERIOR + r" \Sigma_i^{-1} (x_j - \mu_i)",
            en="Put in the derivative of the density.",
            zh="代入概率密度的导数。",
        ),
        step(
            r"= \Sigma_i^{-1} " + SHARED + r"(x_j - \mu_i)",
            en=r"The fraction is the posterior 9.30, and $\Sigma_i^{-1}$ is the same for all $j$.",
            zh=r"这个分式正是式 9.30 的后验概率；$\Sigma_i^{-1}$ 与 $j$ 无关，可以提出。",
        ),
    ],
    slips=[
        slip(
            r"\Sigma_i^{-1} " + SUM + r"(x_j - \mu_i)",
            en="Every point pulls with its full weight, even one that belongs to another component.",
            zh="每个点都以全部权重起作用，连属于其他成分的点也不例外。",
        )
    ],
    numbers=FIRST_COMPONENT,
)
mean = m_step.formula(
    en=r"Set that to 0, and multiply by $\Sigma_i$. That is the last condition below. So the mean is an average of the "
    r"samples, each weighted by its posterior.",
    zh=r"令它为 0 并左乘 $\Sigma_i$，得到下面最后一个条件。由此可知，均值是各样本以后验概率为权的加权平均。",
    inherit=False,
    given=[*AT_SHARES, SHARED + r"(x_j - \mu_i) = 0 \tag{9.33}"],
    chain=[
        r"\mu_i",
        step(
            r"= \frac{" + SHARED + r"\mu_i}{" + SHARED + "}",
            en=r"$\mu_i$ does not depend on $j$, so it may go into the sum.",
            zh=r"$\mu_i$ 与 $j$ 无关，可以放进和式。",
        ),
        step(
            "= " + NEW_MEAN + r" \tag{9.34}",
            en="By the condition, the two numerators are equal.",
            zh="把条件移项，可知两个分子相等。",
        ),
    ],
    slips=[
        slip(
            r"\frac{1}{m} " + SHARED + "x_j",
            en="The sum is divided by all $m$ samples, and not by this component's share of them.",
            zh="除以了样本总数 $m$，而不是该成分分得的份额之和。",
        )
    ],
    numbers=TWO_SHARED,
)
m_step.formula(
    en=r"The covariance stands in two places in the density, so go by way of its logarithm.",
    zh=r"协方差矩阵在概率密度中出现了两次，先取对数再求导比较方便。",
    chain=[
        r"\frac{\partial p}{\partial \Sigma}",
        step(
            r"= p \cdot \frac{\partial \ln p}{\partial \Sigma}",
            en=r"Write $p$ as $e^{\ln p}$.",
            zh=r"把 $p$ 写成 $e^{\ln p}$。",
        ),
        step(
            r"= p \cdot \frac{\partial}{\partial \Sigma} \left(-\frac{n}{2} \ln(2 \pi) - \frac{1}{2} \ln |\Sigma| - "
            r"\frac{1}{2} " + DISTANCE + r"\right)",
            en="The logarithm splits the product into three terms.",
            zh="取对数后，乘积拆成三项。",
        ),
        step(
            r"= p \cdot \left(-\frac{1}{2} \Sigma^{-1} + \frac{1}{2} \Sigma^{-1} (x - \mu)(x - \mu)^T "
            r"\Sigma^{-1}\right)",
            en=r"The first is a constant. The gradient of $\ln |X|$ is $X^{-T}$, and that of $a^T X^{-1} a$ is "
            r"$-X^{-T} a a^T X^{-T}$. As $\Sigma$ is symmetric, the transposes drop.",
            zh=r"第一项是常数。$\ln |X|$ 的梯度是 $X^{-T}$，$a^T X^{-1} a$ 的梯度是 $-X^{-T} a a^T X^{-T}$；"
            r"$\Sigma$ 对称，所以转置可以去掉。",
        ),
    ],
    numbers=ONE_POINT,
)
along_covariance = m_step.formula(
    en="The log-likelihood follows as for the mean.",
    zh="对数似然的导数与均值的情形类似。",
    inherit=False,
    given=[*SHAPES, COMPONENT],
    where=MODEL,
    chain=[
        r"\frac{\partial \mathrm{LL}}{\partial \Sigma_i}",
        step(
            "= " + THROUGH_DENSITY + r"\frac{\partial " + OWN + r"}{\partial \Sigma_i}",
            en="Use the chain rule, sample by sample.",
            zh="对每个样本分别使用链式法则。",
        ),
        step(
            "= "
            + SHARED
            + r"\left(-\frac{1}{2} \Sigma_i^{-1} + \frac{1}{2} \Sigma_i^{-1} "
            + OUTER
            + r" \Sigma_i^{-1}\right)",
            en=r"Put in the derivative of the density. Its factor $p$ completes $\gamma_{ji}$.",
            zh=r"代入概率密度的导数，其中的因子 $p$ 恰好凑出 $\gamma_{ji}$。",
        ),
        step(
            r"= \frac{1}{2} \Sigma_i^{-1} \left("
            + SHARED
            + r"\left("
            + OUTER
            + r" - \Sigma_i\right)\right) \Sigma_i^{-1}",
            en=r"Take $\Sigma_i^{-1}$ out on both sides, by $\Sigma_i^{-1} = \Sigma_i^{-1} \Sigma_i \Sigma_i^{-1}$.",
            zh=r"利用 $\Sigma_i^{-1} = \Sigma_i^{-1} \Sigma_i \Sigma_i^{-1}$，在左右两侧各提出一个 $\Sigma_i^{-1}$。",
        ),
    ],
    numbers=FIRST_COMPONENT,
)
covariance = m_step.formula(
    en=r"Set that to 0, and multiply by $\Sigma_i$ from both sides. That is the last condition below.",
    zh=r"令它为 0，再左乘、右乘 $\Sigma_i$，得到下面最后一个条件。",
    inherit=False,
    given=[*AT_SHARES, SHAPES[1], SHARED + r"\left(" + OUTER + r" - \Sigma_i\right) = 0"],
    chain=[
        r"\Sigma_i",
        step(
            r"= \frac{" + SHARED + r"\Sigma_i}{" + SHARED + "}",
            en=r"$\Sigma_i$ does not depend on $j$, so it may go into the sum.",
            zh=r"$\Sigma_i$ 与 $j$ 无关，可以放进和式。",
        ),
        step(
            "= " + NEW_COVARIANCE + r" \tag{9.35}",
            en="By the condition, the two numerators are equal.",
            zh="把条件移项，可知两个分子相等。",
        ),
    ],
    numbers={**TWO_SHARED, "Sigma": [[[3]], [[3]]]},
)
along_weight = m_step.formula(
    en=r"The mixture coefficients must add up to 1, so they need a multiplier $\lambda$. Write $p_{ji}$ for $"
    + OWN
    + "$, which does not depend on them. The book's 9.37 says that this derivative is 0.",
    zh=r"混合系数之和必须为 1，所以要引入拉格朗日乘子 $\lambda$。把与混合系数无关的 $"
    + OWN
    + "$ 简记为 $p_{ji}$。令这个导数等于 0，就是书中的式 9.37。",
    inherit=False,
    given=[COMPONENT, r"\alpha_i > 0", "p_{ji} > 0"],
    where=[
        r"\gamma_{ji} = \frac{\alpha_i p_{ji}}{\sum_{l=1}^{k} \alpha_l p_{jl}}",
        r"\mathrm{LL} = " + SUM + r"\ln \left(\sum_{l=1}^{k} \alpha_l p_{jl}\right)",
        r"L = \mathrm{LL} + \lambda \left(\sum_{l=1}^{k} \alpha_l - 1\right) \tag{9.36}",
    ],
    chain=[
        r"\frac{\partial L}{\partial \alpha_i}",
        step(
            r"= \frac{\partial \mathrm{LL}}{\partial \alpha_i} + \lambda",
            en=r"The constraint holds $\alpha_i$ once, so its derivative is 1.",
            zh=r"约束式中 $\alpha_i$ 只出现一次，导数为 1。",
        ),
        step(
            "= " + SUM + r"\frac{p_{ji}}{\sum_{l=1}^{k} \alpha_l p_{jl}} + \lambda \tag{9.37}",
            en="Each logarithm gives 1 over its sum, times the derivative of that sum, $p_{ji}$.",
            zh="每个对数求导得到其中和式的倒数，再乘以和式的导数 $p_{ji}$。",
        ),
        step(
            r"= \frac{1}{\alpha_i} \left(" + SHARED + r"+ \lambda \alpha_i\right)",
            en=r"Multiply and divide by $\alpha_i$, which makes the posteriors appear.",
            zh=r"同乘同除以 $\alpha_i$，凑出后验概率。",
        ),
    ],
    numbers={"p": [[3, 1], [1, 1]], "alpha": [0.5, 0.5], "lambda_": -2, "i": 1},
)
STATIONARY = SHARED + r"+ \lambda \alpha_i = 0"
TWO_WEIGHTS = {"gamma": [[0.75, 0.25], [0.5, 0.5]], "alpha": [0.625, 0.375]}
multiplier = m_step.formula(
    en="So the bracket is 0 for every component. Adding over the components gives the multiplier.",
    zh="所以对每个成分，括号里都等于 0。对所有混合成分求和，就能定出乘子。",
    inherit=False,
    given=[r"\sum_{i=1}^{k} \alpha_i = 1", r"\sum_{i=1}^{k} \gamma_{ji} = 1", STATIONARY],
    chain=[
        r"\lambda",
        step(r"= \sum_{i=1}^{k} \lambda \alpha_i", en="The mixture coefficients add up to 1.", zh="混合系数之和为 1。"),
        step(
            r"= -\sum_{i=1}^{k} " + SHARED,
            en="Use the last condition for each component.",
            zh="对每个成分代入最后一个条件。",
        ),
        step("= -" + SUM + r"\sum_{i=1}^{k} \gamma_{ji}", en="Swap the sums.", zh="交换求和次序。"),
        step(
            "= -m",
            en="The posteriors of each of the $m$ samples add up to 1.",
            zh="每个样本的后验概率之和为 1，共有 $m$ 个样本。",
        ),
    ],
    numbers={**TWO_WEIGHTS, "lambda_": -2},
)
updates = in_prose(
    r"\mu_i \leftarrow "
    + NEW_MEAN
    + r", \quad \Sigma_i \leftarrow "
    + NEW_COVARIANCE
    + r", \quad \alpha_i \leftarrow "
    + NEW_WEIGHT,
    en=r"The three results are no closed form, since $\gamma_{ji}$ depends on the parameters. EM takes them as "
    r"updates: the E step computes $\gamma_{ji}$, and the M step these, with the new mean inside the covariance.",
    zh=r"$\gamma_{ji}$ 本身依赖于参数，所以这三个结果并不是闭式解。EM 算法把它们用作更新公式：E 步计算 $\gamma_{ji}$，"
    r"M 步按下式更新参数，计算协方差矩阵时使用新的均值。",
)
weight = m_step.formula(
    en="So each mixture coefficient is the mean posterior of its component.",
    zh="于是每个混合系数都等于各样本属于该成分的平均后验概率。",
    inherit=False,
    given=[COMPONENT, STATIONARY],
    where=[r"\lambda = -m"],
    chain=[
        r"\alpha_i",
        step(r"= -\frac{1}{\lambda} " + SHARED, en="Solve the condition.", zh="把条件移项。"),
        step("= " + NEW_WEIGHT + r"\tag{9.38}", en="Put in the multiplier.", zh="代入乘子的值。"),
    ],
    numbers={**TWO_WEIGHTS, "i": 1},
    closing=[updates],
)
m_step.concludes(updates)
climbs = m_step.fact(
    en="No round of EM lowers the log-likelihood, and where it settles the slopes along the means and covariances "
    "vanish. This is tested on random data.",
    zh="每一轮 EM 都不会使对数似然下降；收敛之处，对均值和协方差矩阵的梯度都为 0。这一点在随机数据上作了检验。",
    always=lambda least_gain, slope: least_gain > -1e-9 and slope < 1e-4,
)

NUDGE: dict[str, Any] = {
    "en": "Nudge the parameter of a random mixture, and watch the log-likelihood.",
    "zh": "微调随机混合模型的这个参数，观察对数似然的变化。",
}


@along_mean.by_running(**NUDGE, part=["means"])
@along_covariance.by_running(**NUDGE, part=["covariances"])
def nudged(part: str, rng: np.random.Generator) -> Iterator[Case]:
    mixture, points = random_mixture(rng, 2, 2), rng.normal(size=(3, 2))
    for i, slope in enumerate(slopes(mixture, points, 1, part), 1):
        yield Case(slope, i=i, x=points, alpha=mixture.weights, mu=mixture.means, Sigma=mixture.covariances)


@along_weight.by_running(
    en="Nudge each coefficient of a random mixture, and watch the Lagrangian.",
    zh="逐个微调随机混合模型的混合系数，观察拉格朗日函数的变化。",
    lambda_=[-2, 0.5],
)
def nudged_weights(lambda_: float, rng: np.random.Generator) -> Iterator[Case]:
    def lagrangian(weights: Floats) -> float:
        return log_likelihood(replace(mixture, weights=weights), points) + lambda_ * float(weights.sum() - 1)

    mixture, points = random_mixture(rng, 3, 2), rng.normal(size=(4, 2))
    for i, slope in enumerate(gradient(lagrangian, mixture.weights), 1):
        yield Case(slope, i=i, alpha=mixture.weights, p=joint(mixture, points) / mixture.weights)


MAXIMISE: dict[str, Any] = {
    "en": "Maximise the log-likelihood with a general optimiser, which knows nothing of EM.",
    "zh": "用与 EM 无关的通用优化器最大化对数似然。",
    "tolerance": 1e-5,
}


@mean.by_running(**MAXIMISE)
def best_means() -> Iterator[Case]:
    best, points = likeliest_mixture()
    return (Case(centre, i=i, x=points, gamma=posteriors(best, points)) for i, centre in enumerate(best.means, 1))


@covariance.by_running(**MAXIMISE, value="spread")
@weight.by_running(**MAXIMISE, value="coefficient")
@multiplier.by_running(
    en="At that maximum, measure the slope along a mixture coefficient.",
    zh="在该最大值点处，测量对混合系数的导数。",
    value="price",
    tolerance=1e-5,
)
def at_the_maximum() -> Iterator[Case]:
    best, points = likeliest_mixture()
    prices, gamma = -slopes(best, points, 1, "weights"), posteriors(best, points)
    for i, spread in enumerate(best.covariances):
        yield Case(
            spread=spread,
            coefficient=best.weights[i],
            price=prices[i],
            i=i + 1,
            x=points,
            gamma=gamma,
            m=len(points),
            mu=best.means,
        )


@climbs.by_running(
    en="Record the log-likelihood in every round, and nudge the final parameters.",
    zh="记录每一轮的对数似然，并微调最终的参数。",
)
def rounds_of_em(rng: np.random.Generator) -> Iterator[Case]:
    return (watched_em(rng, labelled=0) for _ in range(3))
