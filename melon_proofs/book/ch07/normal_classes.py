"""Normal classes: their likeliest parameters, and the Bayes rule between two."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch07.models import fit_normal, log_densities
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.random_inputs import positive_definite, probability_table
from melon_proofs.claims import Case, Claim, Source, definition, slip, step

COVARIANCE = [r"\Sigma \in \mathbb{R}^{d \times d}", r"\Sigma \succ 0"]
ROUND_THE_MEAN = r"\sum_{i=1}^{n} (x_i - \bar{x})^T \Sigma^{-1} (x_i - \bar{x})"
CONSTANT = r"d \ln(2\pi) + "


SHAPES = [r"x_i \in \mathbb{R}^d", r"\mu \in \mathbb{R}^d", *COVARIANCE]
MEAN = r"\frac{1}{n} \sum_{i=1}^{n} x_i"
SCATTER = r"\frac{1}{n} \sum_{i=1}^{n} (x_i - \bar{x})(x_i - \bar{x})^T"
MOMENTS = [r"\bar{x} = " + MEAN, "S = " + SCATTER]
MISFIT = r"\ln \det \Sigma + \frac{1}{n} \sum_{i=1}^{n} (x_i - \mu)^T \Sigma^{-1} (x_i - \mu)"
AT_THE_MEAN = r"F = \ln \det \Sigma + \operatorname{tr}(\Sigma^{-1} S)"
THREE = {"x": [[1], [2], [6]], "mu": [2], "Sigma": [[4]]}

normal = Claim(
    "ch07.gaussian-mle",
    en="The likeliest normal distribution",
    zh="正态分布的极大似然估计",
    question=(
        r"The points $x_1, \dots, x_n$ come from a normal distribution. Which mean $\mu$ and covariance $\Sigma$ make "
        r"them likeliest?",
        r"样本 $x_1, \dots, x_n$ 来自正态分布。均值 $\mu$ 和协方差矩阵 $\Sigma$ 取何值时，似然最大？",
    ),
    opening=[
        definition(
            r"LL(\theta_c) = \sum_{x \in D_c} \log P(x \mid \theta_c) \tag{7.10}",
            en="The samples of a class are independent, so their chances multiply, and the logarithms add.",
            zh="同一类的样本相互独立，概率相乘，取对数后变成相加。",
        ),
        definition(
            r"\hat\theta_c = \arg\max_{\theta_c} LL(\theta_c) \tag{7.11}",
            en=r"The estimate makes that as large as it can be. Here $\theta_c$ is $(\mu, \Sigma)$, the book's "
            r"$(\mu_c, \sigma_c^2)$, and $n = |D_c|$.",
            zh=r"极大似然估计使它最大。这里 $\theta_c$ 是 $(\mu, \Sigma)$，即书中的 $(\mu_c, \sigma_c^2)$；"
            "$n = |D_c|$。",
        ),
    ],
    says=(
        r"Multiply the log-likelihood by $-2/n$, so that smaller is better, and put in the normal density.",
        r"把对数似然乘以 $-2/n$，于是越小越好，再代入正态分布的密度。",
    ),
    source=Source(section="7.2"),
    keywords=[
        "MLE",
        ("maximum likelihood estimation", "极大似然估计"),
        ("normal distribution", "正态分布"),
        ("covariance matrix", "协方差矩阵"),
    ],
    given=SHAPES,
    where=MOMENTS,
    chain=[
        r"-\frac{2}{n} \sum_{i=1}^{n} \ln \frac{\exp\left(-\frac{1}{2} (x_i - \mu)^T \Sigma^{-1} (x_i "
        r"- \mu)\right)}{\sqrt{(2\pi)^d \det \Sigma}}",
        step(
            "= " + CONSTANT + MISFIT,
            en="The logarithm undoes the exponential, and halves the root. The denominator is the same for all $n$ "
            "points.",
            zh="对数与指数抵消，根号变成系数二分之一。分母对 $n$ 个样本都相同。",
        ),
        step(
            "= "
            + CONSTANT
            + r"\ln \det \Sigma + (\bar{x} - \mu)^T \Sigma^{-1} (\bar{x} - \mu) + \frac{1}{n} "
            + ROUND_THE_MEAN,
            en=r"Write $x_i - \mu$ as $(x_i - \bar{x}) + (\bar{x} - \mu)$. The cross terms add up to 0.",
            zh=r"把 $x_i - \mu$ 写成 $(x_i - \bar{x}) + (\bar{x} - \mu)$，交叉项之和为 0。",
        ),
        step(
            r"\ge " + CONSTANT + r"\ln \det \Sigma + \frac{1}{n} " + ROUND_THE_MEAN,
            en=r"The term with $\mu$ is positive, unless $\mu = \bar{x}$.",
            zh=r"含 $\mu$ 的一项为正，仅当 $\mu = \bar{x}$ 时为 0。",
        ),
        step(
            "= " + CONSTANT + r"\ln \det \Sigma + \operatorname{tr}(\Sigma^{-1} S)",
            en=r"Use $v^T A v = \operatorname{tr}(A v v^T)$.",
            zh=r"利用 $v^T A v = \operatorname{tr}(A v v^T)$。",
        ),
    ],
    numbers=THREE,
)


normal.formula(
    en=r"So, whatever $\Sigma$ is, the best mean $\hat\mu_c$ is that of the samples.",
    zh=r"所以无论 $\Sigma$ 是什么，最优的均值 $\hat\mu_c$ 都是样本均值。",
    chain=[
        r"\arg\min_\mu (\bar{x} - \mu)^T \Sigma^{-1} (\bar{x} - \mu)",
        step(
            "= " + MEAN + r" \tag{7.12}",
            en=r"This is the only term with $\mu$, and $\Sigma^{-1}$ is positive definite.",
            zh=r"含 $\mu$ 的只有这一项，而 $\Sigma^{-1}$ 是正定的。",
        ),
    ],
)
normal.formula(
    en=r"What is left, but for the constant, is a function $F$ of $\Sigma$.",
    zh=r"略去常数，剩下的是 $\Sigma$ 的函数 $F$。",
    inherit=False,
    given=[*COVARIANCE, r"S \in \mathbb{R}^{d \times d}", "S = S^T"],
    where=[AT_THE_MEAN],
    chain=[
        r"\frac{\partial F}{\partial \Sigma}",
        step(
            r"= \Sigma^{-1} - \Sigma^{-1} S \Sigma^{-1}",
            en=r"For symmetric matrices, $\ln \det \Sigma$ has the gradient $\Sigma^{-1}$, and $\Sigma^{-1}$ changes "
            r"by $-\Sigma^{-1} (d\Sigma) \Sigma^{-1}$.",
            zh=r"对对称矩阵，$\ln \det \Sigma$ 的梯度是 $\Sigma^{-1}$，"
            r"而 $\Sigma^{-1}$ 的微分是 $-\Sigma^{-1} (d\Sigma) \Sigma^{-1}$。",
        ),
    ],
    numbers={"S": [[2]], "Sigma": [[4]]},
)
normal.formula(
    en=r"Set that to 0. The solution $\hat\sigma_c^2$ is the mean of $(x_i - \bar{x})(x_i - \bar{x})^T$.",
    zh=r"令它为 0，解出的 $\hat\sigma_c^2$ 就是 $(x_i - \bar{x})(x_i - \bar{x})^T$ 的平均值。",
    inherit=False,
    given=[r"\Sigma, S \in \mathbb{R}^{d \times d}", r"\Sigma^{-1} S \Sigma^{-1} = \Sigma^{-1}"],
    chain=[
        r"\Sigma",
        step(
            r"= \Sigma (\Sigma^{-1} S \Sigma^{-1}) \Sigma",
            en=r"Multiply the condition by $\Sigma$ on the left and on the right.",
            zh=r"对条件的两端左乘、右乘 $\Sigma$。",
        ),
        step(
            r"= S \tag{7.13}",
            en="The inverses cancel. Note that $S$ has the divisor $n$, and not $n - 1$.",
            zh="逆矩阵被消去。注意 $S$ 的除数是 $n$，而不是 $n - 1$。",
        ),
    ],
    numbers={"S": [[4]], "Sigma": [[4]]},
)
spread = normal.formula(
    en=r"If $S$ is not singular, no covariance does better. The inequality is tested on random "
    r"matrices.",
    zh=r"若 $S$ 非奇异，其他协方差矩阵都不会更好。其中的不等式在随机矩阵上作了检验。",
    inherit=False,
    given=[*COVARIANCE, r"S \in \mathbb{R}^{d \times d}", r"S \succ 0"],
    chain=[
        CONSTANT + r"\ln \det \Sigma + \operatorname{tr}(\Sigma^{-1} S)",
        step(
            "= " + CONSTANT + r"\ln \det S + \operatorname{tr}(\Sigma^{-1} S) - \ln \det(\Sigma^{-1} S)",
            en="The determinant of a product is the product of the determinants.",
            zh="乘积的行列式等于行列式之积。",
        ),
        step(
            r"\ge " + CONSTANT + r"\ln \det S + d",
            en=r"The last two terms add up $\lambda - \ln \lambda$ over the $d$ eigenvalues of $\Sigma^{-1} S$, which "
            r"are positive. Each is at least 1, and all are 1 at $\Sigma = S$.",
            zh=r"$\Sigma^{-1} S$ 的 $d$ 个特征值都为正，后两项就是各个 $\lambda - \ln \lambda$ 之和。每一项至少为 1，"
            r"$\Sigma = S$ 时都等于 1。",
        ),
    ],
    slips=[
        slip(
            r"\ge " + CONSTANT + r"\ln \det(2 S) + \frac{d}{2}",
            en="The unbiased estimate, with the divisor $n - 1$, is taken to be the likeliest. For two points it is "
            "$2S$.",
            zh="以为除数为 $n - 1$ 的无偏估计似然最大。只有两个样本时，它是 $2S$。",
        )
    ],
    numbers={"S": [[2]], "Sigma": [[4]]},
)
normal.concludes(spread)


def misfit(points: Floats, mean: Floats, covariance: Floats) -> float:
    return float(-2 * log_densities(points, mean, covariance).mean())


@normal.by_running(
    en="Multiply the densities of random points, at their mean and at means near it.",
    zh="随机取样本，在样本均值及其附近计算密度之积。",
    d=[1, 2, 3],
)
def moved_means(d: int, rng: np.random.Generator) -> Iterator[Case]:
    points, covariance = rng.normal(size=(d + 4, d)), positive_definite(rng, d)
    for reach in (0, 0.01, 0.1, 1):
        mean = fit_normal(points)[0] + reach * rng.normal(size=d)
        yield Case(misfit(points, mean, covariance), tight=reach == 0, x=points, mu=mean, Sigma=covariance)


@spread.by_running(
    en="Do the same at the fitted covariance, and on the way to a random one.",
    zh="在估计出的协方差矩阵处，以及从它到随机矩阵的途中，作同样的计算。",
    d=[1, 2, 3],
)
def moved_covariances(d: int, rng: np.random.Generator) -> Iterator[Case]:
    points = rng.normal(size=(d + 6, d))
    mean, fitted = fit_normal(points)
    for reach in (0, 0.01, 0.1, 1):
        covariance = (1 - reach) * fitted + reach * positive_definite(rng, d)
        yield Case(misfit(points, mean, covariance), tight=reach == 0, S=fitted, Sigma=covariance)


FROM_ONE, FROM_ZERO = (rf"\frac{{1}}{{2}} (x - \mu_{c})^T \Sigma^{{-1}} (x - \mu_{c})" for c in (1, 0))
PROJECTED = r"(\mu_1 - \mu_0)^T \Sigma^{-1} \left(x - \frac{\mu_0 + \mu_1}{2}\right)"

linear = Claim(
    "ch07.lda-is-bayes",
    en="LDA is the Bayes rule for normal classes",
    zh="两类同协方差正态分布下，LDA 就是贝叶斯分类器",
    question=(
        r"Two classes are normal, with the means $\mu_0$ and $\mu_1$ and the same covariance. Class 1 has the prior "
        r"$p$. What does the Bayes rule look like?",
        r"两类数据都服从正态分布，均值为 $\mu_0$ 和 $\mu_1$，协方差矩阵相同，类别 1 的先验概率是 $p$。"
        r"贝叶斯分类器是什么样的？",
    ),
    says=(
        r"It says class 1 when the logarithm of the posterior odds is positive. That depends on $x$ only through its "
        r"projection on $\Sigma^{-1} (\mu_1 - \mu_0)$, the direction of LDA. The two densities have the same constant "
        r"in front, which cancels.",
        r"后验概率之比的对数为正时判为类别 1。它只依赖于 $x$ 在 $\Sigma^{-1} (\mu_1 - \mu_0)$ 上的投影，而这正是 LDA "
        r"的方向。两个密度前面的常数相同，已经约去。",
    ),
    source=Source(section="7.2", exercise="7.5"),
    keywords=[
        "LDA",
        ("linear discriminant analysis", "线性判别分析"),
        ("Bayes optimal classifier", "贝叶斯最优分类器"),
    ],
    given=[r"x, \mu_0, \mu_1 \in \mathbb{R}^d", *COVARIANCE, "0 < p < 1"],
    chain=[
        r"\ln \frac{p \exp\left(-" + FROM_ONE + r"\right)}{(1 - p) \exp\left(-" + FROM_ZERO + r"\right)}",
        step(
            f"= {FROM_ZERO} - {FROM_ONE} + " + r"\ln \frac{p}{1 - p}",
            en="The logarithm undoes each exponential.",
            zh="对数与指数相互抵消。",
        ),
        step(
            "= " + PROJECTED + r" + \ln \frac{p}{1 - p}",
            en=r"Multiply out. The terms $x^T \Sigma^{-1} x$ cancel, because the covariance is shared.",
            zh=r"展开。因为协方差矩阵相同，二次项 $x^T \Sigma^{-1} x$ 正好消去。",
        ),
    ],
    slips=[
        slip(
            PROJECTED,
            en="The priors are forgotten. The boundary lies midway only if they are equal.",
            zh="忘了先验概率。只有两类先验相等时，分界才在正中间。",
        )
    ],
    numbers={"x": [3], "mu_0": [0], "mu_1": [4], "Sigma": [[2]], "p": 0.5},
)


@linear.by_running(
    en="Compute both posteriors from the densities, by Bayes' theorem.",
    zh="由两个密度按贝叶斯定理算出后验概率。",
    d=[1, 2, 3, 4],
)
def posterior_odds(d: int, rng: np.random.Generator) -> Case:
    x, *means = rng.normal(size=(3, d))
    covariance, priors = positive_definite(rng, d), probability_table(rng, 2)
    weights: Any = priors * np.exp([log_densities(x[None], mean, covariance)[0] for mean in means])
    zero, one = weights / weights.sum()
    return Case(np.log(one / zero), x=x, mu_0=means[0], mu_1=means[1], Sigma=covariance, p=priors[1])
