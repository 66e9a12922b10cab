"""The Bayes decision rule, and what it is for normal classes."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch07.models import fit_normal, log_densities
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.random_inputs import conditional_table, positive_definite, probability_table
from melon_proofs.claims import Case, Cases, Claim, Source, slip, step
from melon_proofs.numeric.arrays.enumeration import all_vectors

RISK = r"\sum_{k=1}^{K} p_k \sum_{i=1}^{N} h_{ki} R_{ki}"
LEAST_RISK = r"\sum_{k=1}^{K} p_k \min_{1 \le l \le N} R_{kl}"
POSTERIORS = [Fraction(1, 2), Fraction(3, 10), Fraction(1, 5)]

rule = Claim(
    "ch07.bayes-rule",
    en="The Bayes rule has the least risk",
    zh="贝叶斯判定准则的风险最小",
    question=(
        r"Saying class $i$ when the truth is class $j$ costs $\lambda_{ij}$. If all the probabilities are known, which "
        r"classifier costs least on average?",
        r"真实类别为 $j$ 而判为 $i$ 的损失是 $\lambda_{ij}$。若所有概率都已知，哪个分类器的平均损失最小？",
    ),
    says=(
        "Input $k$ has chance $p_k$, and there class $j$ has the posterior $P_{kj}$. Saying $i$ there has the "
        "conditional risk $R_{ki}$. A classifier has $h_{ki} = 1$ if it says $i$ at input $k$, and 0 if not. None does "
        "better than the one that takes the least conditional risk at every input.",
        "第 $k$ 种输入出现的概率是 $p_k$，此时类别 $j$ 的后验概率是 $P_{kj}$，判为 $i$ 的条件风险是 $R_{ki}$。"
        "分类器把输入 $k$ 判为 $i$ 时记 $h_{ki} = 1$，否则记 0。在每个输入上都选条件风险最小的类别，总体风险就最小。",
    ),
    source=Source(section="7.1", equations="7.1-7.6"),
    given=[r"p_k \ge 0", r"h_{ki} \ge 0", r"\sum_{i=1}^{N} h_{ki} = 1"],
    where=[r"R_{ki} = \sum_{j=1}^{N} \lambda_{ij} P_{kj}"],
    chain=[
        RISK,
        step(
            r"\ge \sum_{k=1}^{K} p_k \sum_{i=1}^{N} h_{ki} \min_{1 \le l \le N} R_{kl}",
            en="At each input, no answer costs less than the cheapest. The Bayes rule gives that very answer.",
            zh="在每个输入上，任何判断的风险都不低于最小的那个，而贝叶斯准则选的正是它。",
        ),
        step(
            "= " + LEAST_RISK,
            en="A classifier gives one answer at each input.",
            zh="分类器在每个输入上恰好给出一个判断。",
        ),
    ],
    slips=[
        slip(
            r"\ge \min_{1 \le l \le N} \sum_{k=1}^{K} p_k R_{kl}",
            en="One class is chosen for all inputs. Choosing afresh at each input does better.",
            zh="对所有输入只选了同一个类别。逐个输入分别选择，风险可以更小。",
        )
    ],
    numbers={"p": [0.5, 0.5], "P": [[0.8, 0.2], [0.4, 0.6]], "lambda_": [[0, 1], [3, 0]], "h": [[1, 0], [0, 1]]},
)


@rule.by_enumeration(
    en="On a random table of 4 inputs and 3 classes, add up the cost of all 81 classifiers. The cheapest must meet the "
    "bound.",
    zh="随机生成 4 种输入、3 个类别的联合概率表，算出全部 81 个分类器的损失。最小的一个必须恰好达到下界。",
)
def all_classifiers(rng: np.random.Generator) -> Iterator[Case | Cases]:
    answers = all_vectors(4, range(3))
    for _ in range(3):
        p, posteriors, loss = probability_table(rng, 4), conditional_table(rng, 4, 3) ** 4, rng.uniform(2, 3, (3, 3))
        posteriors, loss = posteriors / posteriors.sum(axis=1, keepdims=True), loss * (1 - np.eye(3))
        costs, h = (p[:, None] * posteriors * loss[answers]).sum(axis=(1, 2)), np.eye(3)[answers]
        yield Case(costs.min(), tight=True, h=h[costs.argmin()], p=p, P=posteriors, lambda_=loss)
        yield Cases(costs, h=h, p=p[None], P=posteriors[None], lambda_=loss[None])


zero_one = rule.formula(
    en="Take one input, with the posteriors $P_j$, and let every mistake cost 1.",
    zh="固定一个输入，各类的后验概率为 $P_j$，并设每种误判的损失都是 1。",
    inherit=False,
    given=[r"P_j \ge 0", r"\sum_{j=1}^{N} P_j = 1", r"1 \le i \le N"],
    chain=[
        r"\sum_{j=1}^{N} \mathbb{I}(j \ne i) P_j",
        step(
            r"= \sum_{j=1}^{N} P_j - P_i",
            en="Every class counts but the one that was said.",
            zh="除了所判的那一类，其余各类都计入损失。",
        ),
        step("= 1 - P_i", en="The posteriors add up to 1.", zh="后验概率之和为 1。"),
    ],
    numbers={"P": POSTERIORS, "i": 2},
)
likeliest = rule.formula(
    en="So the Bayes rule says the class with the largest posterior.",
    zh="所以贝叶斯准则选择后验概率最大的类别。",
    inherit=False,
    chain=[
        r"\min_{1 \le i \le N} (1 - P_i)",
        step(
            r"= 1 - \max_{1 \le i \le N} P_i",
            en="The more is taken away, the less is left.",
            zh="减去的越多，剩下的越少。",
        ),
    ],
    numbers={"P": POSTERIORS},
)


@zero_one.by_enumeration(
    en="Fill an urn with four labels in every way, and count the mistakes of each answer.",
    zh="以所有可能的方式往罐子里放四个标记，数出每种判断的错误。",
    value="wrong",
)
@likeliest.by_enumeration(en="Take the answer with the fewest mistakes.", zh="取错误最少的判断。", value="least")
def urns_of_labels() -> Iterator[Case]:
    for urn in all_vectors(4, range(3)).tolist():
        wrong = [Fraction(sum(label != said for label in urn), 4) for said in range(3)]
        for said in range(3):
            yield Case(wrong=wrong[said], least=min(wrong), i=said + 1, P=[Fraction(urn.count(c), 4) for c in range(3)])


COVARIANCE = [r"\Sigma \in \mathbb{R}^{d \times d}", r"\Sigma \succ 0"]
ROUND_THE_MEAN = r"\sum_{i=1}^{n} (x_i - \bar{x})^T \Sigma^{-1} (x_i - \bar{x})"
CONSTANT = r"d \ln(2\pi) + "

normal = Claim(
    "ch07.gaussian-mle",
    en="The likeliest normal distribution",
    zh="正态分布的极大似然估计",
    question=(
        r"The points $x_1, \dots, x_n$ come from a normal distribution. Which mean $\mu$ and covariance $\Sigma$ make "
        r"them likeliest?",
        r"样本 $x_1, \dots, x_n$ 来自正态分布。均值 $\mu$ 和协方差矩阵 $\Sigma$ 取何值时，似然最大？",
    ),
    says=(
        r"Multiply the log-likelihood by $-2/n$, so that smaller is better. Whatever $\Sigma$ is, the best mean is "
        r"$\bar{x}$.",
        r"把对数似然乘以 $-2/n$，于是越小越好。无论 $\Sigma$ 是什么，最好的均值都是 $\bar{x}$。",
    ),
    source=Source(section="7.2", equations="7.12, 7.13"),
    given=[r"x_i \in \mathbb{R}^d", r"\mu \in \mathbb{R}^d", *COVARIANCE],
    where=[
        r"\bar{x} = \frac{1}{n} \sum_{i=1}^{n} x_i",
        r"S = \frac{1}{n} \sum_{i=1}^{n} (x_i - \bar{x})(x_i - \bar{x})^T",
    ],
    chain=[
        CONSTANT + r"\ln \det \Sigma + \frac{1}{n} \sum_{i=1}^{n} (x_i - \mu)^T \Sigma^{-1} (x_i - \mu)",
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
    numbers={"x": [[1], [2], [6]], "mu": [2], "Sigma": [[4]]},
)
spread = normal.formula(
    en=r"If $S$ is not singular, the best covariance is $S$, whose divisor is $n$. The inequality is tested on random "
    r"matrices.",
    zh=r"若 $S$ 非奇异，最好的协方差矩阵就是 $S$，它的除数是 $n$。其中的不等式在随机矩阵上作了检验。",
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
