"""Filling in missing labels softly, by a Gaussian mixture."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch09.em_trials import allowed_components, random_mixture, slopes, watched_em
from melon_proofs.book.ch09.mixtures import joint, posteriors
from melon_proofs.book.ch13.likeliest import likeliest_first_class
from melon_proofs.claims import Case, Claim, Source, definition, slip, step

LABELLED, UNLABELLED = r"\sum_{k=1}^{l} ", r"\sum_{j=1}^{u} "
AT_Z, AT_X = r"\mathcal{N}(z_k \mid \mu, \Sigma)", r"\mathcal{N}(x_j \mid \mu, \Sigma)"
Z_SQUARE, X_SQUARE = r"(z_k - \mu) (z_k - \mu)^T", r"(x_j - \mu) (x_j - \mu)^T"
POINTS = [r"z_k \in \mathbb{R}^d", r"x_j \in \mathbb{R}^d", r"\mu \in \mathbb{R}^d"]
COVARIANCE = r"\Sigma \in \mathbb{R}^{d \times d}"
PER_POINT = r"\frac{1}{" + UNLABELLED + r"\gamma_j + l} "
TWO_POINTS = {"z": [[0]], "x": [[2]], "mu": [0], "Sigma": [[1]], "alpha": 0.5, "r": [0.2]}


def by_the_chain_rule(by: str) -> str:
    return rf"= {LABELLED} \nabla_{by} \ln {AT_Z} + {UNLABELLED} \gamma_j \nabla_{by} \ln {AT_X}"


mixture = Claim(
    "ch13.ssl-gmm",
    en="EM for a Gaussian mixture with some labelled points",
    zh="含有标记样本的高斯混合模型的 EM 算法",
    question=(
        "Each class is one Gaussian. Some points have labels, and the rest do not. Which weights, means and "
        "covariances make them all likeliest?",
        "每个类别对应一个高斯成分，一部分样本有标记，其余没有。怎样的混合系数、均值和协方差矩阵能使似然最大？",
    ),
    says=(
        r"Watch class $i$, and drop its index. It has $l$ labelled points $z_k$ (the book's $l_i$), and there are $u$ "
        "unlabelled points $x_j$. What the other classes add to the density at $x_j$ is $r_j$. Their labelled points "
        r"add only a constant to $LL$, which is left out. The E-step finds $\gamma_j$, the chance that $x_j$ is of "
        "this class. For the M-step, start with the slope along the mean.",
        r"只看第 $i$ 类，并略去下标 $i$。它有 $l$ 个有标记样本 $z_k$（即书中的 $l_i$）；未标记样本 $x_j$ 共 $u$ 个，"
        "其余各类对 $x_j$ 处密度的贡献记为 $r_j$。其余各类的有标记样本只给 $LL$ 加上一个常数，故略去。"
        r"E 步求出 $x_j$ 属于本类的后验概率 $\gamma_j$。M 步先求对均值的梯度。",
    ),
    source=Source(section="13.2"),
    keywords=[
        ("semi-supervised learning", "半监督学习"),
        ("Gaussian mixture", "高斯混合模型"),
        ("generative method", "生成式方法"),
        "EM",
        "GMM",
    ],
    opening=[
        definition(
            r"LL(D_l \cup D_u) = \sum_{(x_j, y_j) \in D_l} \ln \sum_{i=1}^{N} \alpha_i \, p(x_j \mid \mu_i, \Sigma_i) "
            r"\, "
            r"p(y_j \mid \Theta = i, x_j) + \sum_{x_j \in D_u} \ln \sum_{i=1}^{N} \alpha_i \, p(x_j \mid \mu_i, "
            r"\Sigma_i) "
            r"\tag{13.4}",
            en=r"The log-likelihood. As $p(y_j \mid \Theta = i, x_j)$ is 1 for $i = y_j$ and otherwise 0, a labelled "
            "point "
            "counts only through its own class. An unlabelled point counts through all.",
            zh=r"对数似然。由于 $p(y_j \mid \Theta = i, x_j)$ 在 $i = y_j$ 时为 1、否则为 0，"
            "有标记样本只通过它所属的类计入，"
            "未标记样本则通过所有的类计入。",
        )
    ],
    given=[*POINTS, COVARIANCE, r"\Sigma \succ 0", r"\alpha > 0", r"r_j \ge 0"],
    where=[
        rf"LL = {LABELLED} \ln(\alpha {AT_Z}) + {UNLABELLED} \ln(\alpha {AT_X} + r_j)",
        rf"\gamma_j = \frac{{\alpha {AT_X}}}{{\alpha {AT_X} + r_j}} \tag{{13.5}}",
    ],
    chain=[
        r"\nabla_\mu LL",
        step(
            by_the_chain_rule(r"\mu"),
            en=r"The slope of a logarithm is the slope of its inside over its inside. With $\nabla \mathcal{N} = "
            r"\mathcal{N} \, \nabla \ln \mathcal{N}$, that quotient is $\gamma_j$, or 1 for a labelled point.",
            zh=r"对数的梯度等于真数的梯度除以真数。再利用 $\nabla \mathcal{N} = \mathcal{N} \, \nabla \ln "
            r"\mathcal{N}$，"
            r"剩下的商正是 $\gamma_j$；对有标记样本则是 1。",
        ),
        step(
            rf"= \Sigma^{{-1}} \left({LABELLED} (z_k - \mu) + {UNLABELLED} \gamma_j (x_j - \mu)\right)",
            en=r"Only the exponent holds $\mu$, and its slope is $\Sigma^{-1} (x - \mu)$.",
            zh=r"只有指数部分含 $\mu$，其梯度为 $\Sigma^{-1} (x - \mu)$。",
        ),
    ],
    slips=[
        slip(
            rf"\Sigma^{{-1}} \left({LABELLED} (z_k - \mu) + {UNLABELLED} (x_j - \mu)\right)",
            en="Every unlabelled point pulls with its full weight, even one that belongs to another class.",
            zh="每个未标记样本都以全部权重起作用，连属于其他类的也不例外。",
        )
    ],
    numbers=TWO_POINTS,
)
mean = mixture.formula(
    en=r"Set that slope to 0, and multiply by $\Sigma$. With the $\gamma_j$ of the E-step held fixed, this gives the "
    "new mean.",
    zh=r"令梯度为 0 并左乘 $\Sigma$。把 E 步得到的 $\gamma_j$ 看作常数，即可解出新的均值。",
    inherit=False,
    given=[*POINTS, r"\gamma_j \ge 0", rf"{LABELLED} (z_k - \mu) + {UNLABELLED} \gamma_j (x_j - \mu) = 0"],
    chain=[
        r"\mu",
        step(
            rf"= {PER_POINT} \left({UNLABELLED} \gamma_j \mu + {LABELLED} \mu\right)",
            en=r"Multiply and divide by the total weight. The labelled points give $l$ copies of $\mu$.",
            zh=r"同乘同除以总权重，其中有标记样本给出 $l$ 个 $\mu$。",
        ),
        step(
            rf"= {PER_POINT} \left({UNLABELLED} \gamma_j x_j + {LABELLED} z_k\right) \tag{{13.6}}",
            en=r"By the condition, the terms in $\mu$ add up to those in the points.",
            zh=r"把条件移项可知，含 $\mu$ 的各项之和等于含样本的各项之和。",
        ),
    ],
    numbers={"z": [[0]], "x": [[3]], "gamma": [0.5], "mu": [1]},
)
along_covariance = mixture.formula(
    en="Next, the slope along the covariance.",
    zh="再求对协方差矩阵的梯度。",
    chain=[
        r"\nabla_\Sigma LL",
        step(
            by_the_chain_rule(r"\Sigma"), en="The chain rule, as for the mean.", zh="与对均值求导一样，使用链式法则。"
        ),
        step(
            rf"= \frac{{1}}{{2}} \Sigma^{{-1}} \left({LABELLED} \left({Z_SQUARE} - \Sigma\right) + {UNLABELLED} "
            rf"\gamma_j \left({X_SQUARE} - \Sigma\right)\right) \Sigma^{{-1}}",
            en=r"The exponent gives $\frac{1}{2} \Sigma^{-1} (x - \mu) (x - \mu)^T \Sigma^{-1}$. The determinant gives "
            r"$-\frac{1}{2} \Sigma^{-1}$, as the slope of $\ln \det \Sigma$ is $\Sigma^{-1}$.",
            zh=r"指数部分给出 $\frac{1}{2} \Sigma^{-1} (x - \mu) (x - \mu)^T \Sigma^{-1}$；$\ln \det \Sigma$ 的梯度是 "
            r"$\Sigma^{-1}$，所以行列式部分给出 $-\frac{1}{2} \Sigma^{-1}$。",
        ),
    ],
    numbers=TWO_POINTS,
)
covariance = mixture.formula(
    en=r"Set it to 0, and multiply by $\Sigma$ on both sides. What is left is the large bracket.",
    zh=r"令它为 0，再左乘、右乘 $\Sigma$，只剩下最外层括号里的部分。",
    inherit=False,
    given=[
        *POINTS,
        COVARIANCE,
        r"\gamma_j \ge 0",
        rf"{LABELLED} \left({Z_SQUARE} - \Sigma\right) + {UNLABELLED} \gamma_j \left({X_SQUARE} - \Sigma\right) = 0",
    ],
    chain=[
        r"\Sigma",
        step(
            rf"= {PER_POINT} \left({UNLABELLED} \gamma_j {X_SQUARE} + {LABELLED} {Z_SQUARE}\right) \tag{{13.7}}",
            en=r"Move the terms in $\Sigma$ to one side, and divide by the total weight.",
            zh=r"把含 $\Sigma$ 的项移到一边，再除以总权重。",
        ),
    ],
    numbers={"z": [[0]], "x": [[3]], "gamma": [0.5], "mu": [1], "Sigma": [[2]]},
)
along_weight = mixture.formula(
    en="Last, the slope along the weight.",
    zh="最后求对混合系数的导数。",
    chain=[
        r"\frac{\partial LL}{\partial \alpha}",
        step(
            rf"= \frac{{l}}{{\alpha}} + {UNLABELLED} \frac{{{AT_X}}}{{\alpha {AT_X} + r_j}}",
            en=r"The densities do not hold $\alpha$. Each labelled point gives $1 / \alpha$.",
            zh=r"各个密度都不含 $\alpha$；每个有标记样本给出 $1 / \alpha$。",
        ),
        step(
            rf"= \frac{{1}}{{\alpha}} \left(l + {UNLABELLED} \gamma_j\right)",
            en=r"Multiply and divide by $\alpha$, which makes $\gamma_j$.",
            zh=r"同乘同除以 $\alpha$，凑出 $\gamma_j$。",
        ),
    ],
    numbers={**TWO_POINTS, "l": 1},
)
CLASSES = r"\sum_{s=1}^{N} "
STATIONARY = [
    CLASSES + r"\alpha_s = 1",
    CLASSES + r"\gamma_{js} = 1",
    r"l_s = -\lambda \alpha_s - " + UNLABELLED + r"\gamma_{js}",
]
TWO_CLASSES = {"alpha": [0.375, 0.625], "gamma": [[0.5, 0.5]], "l": [1, 2], "lambda_": -4}
mixture.formula(
    en=r"The $N$ weights must add up to 1, so bring the class's index back, and take the Lagrangian "
    r"$LL + \lambda (\sum_s \alpha_s - 1)$. Set its slope along $\alpha_s$ to 0 and multiply by $\alpha_s$: that is "
    "the last condition. Adding it up over the classes gives the multiplier.",
    zh=r"$N$ 个混合系数之和必须为 1，所以恢复类别下标，写出拉格朗日函数 $LL + \lambda (\sum_s \alpha_s - 1)$。"
    r"令它对 $\alpha_s$ 的导数为 0 并乘以 $\alpha_s$，就是最后一个条件。对所有类别求和，即可定出乘子。",
    inherit=False,
    given=STATIONARY,
    where=["m = " + CLASSES + "l_s + u"],
    chain=[
        r"\lambda",
        step("= " + CLASSES + r"\lambda \alpha_s", en="The weights add up to 1.", zh="混合系数之和为 1。"),
        step(
            rf"= -{CLASSES} l_s - {UNLABELLED} {CLASSES} \gamma_{{js}}",
            en="Use the stationary condition, and exchange the two sums.",
            zh="代入驻点条件，并交换求和次序。",
        ),
        step(
            "= -m",
            en="Each unlabelled point's posteriors add up to 1, so every point counts once.",
            zh="每个未标记样本的后验概率之和为 1，所以每个样本恰好计入一次。",
        ),
    ],
    numbers=TWO_CLASSES,
)
weight = mixture.formula(
    en=r"With $\lambda = -m$, the stationary condition gives the new weight: the class's share of all the points.",
    zh=r"把 $\lambda = -m$ 代回驻点条件，得到新的混合系数，即该类在全部样本中所占的比例。",
    inherit=False,
    given=["m > 0", "l + " + UNLABELLED + r"\gamma_j - m \alpha = 0"],
    chain=[
        r"\alpha",
        step(rf"= \frac{{1}}{{m}} \left({UNLABELLED} \gamma_j + l\right) \tag{{13.8}}", en="Solve.", zh="移项即得。"),
    ],
    numbers={"alpha": 0.375, "gamma": [0.5], "l": 1, "m": 4},
)
climbs = mixture.fact(
    en="EM starts from the estimates that the labelled points give. It repeats 13.5 and the three updates, with the "
    "new mean inside the covariance. No round lowers $LL$, and where it settles the slopes along the means and "
    "covariances vanish. This is tested on random data, from a poor start.",
    zh="EM 算法以有标记样本给出的估计为初值，反复计算式 13.5 和三个更新式，计算协方差时使用新的均值。"
    "每一轮都不会使 $LL$ "
    "下降；收敛之处，对均值和协方差的梯度都为 0。这里从较差的初值出发，在随机数据上作了检验。",
    always=lambda least_gain, slope: least_gain > -1e-9 and slope < 1e-4,
)
mixture.concludes(climbs)

NUDGED: dict[str, Any] = {
    "en": "Nudge the parameter of a random mixture, and watch $LL$.",
    "zh": "微调随机混合模型的这个参数，观察 $LL$ 的变化。",
}


@mixture.by_running(**NUDGED, part=["means"])
@along_covariance.by_running(**NUDGED, part=["covariances"])
@along_weight.by_running(**NUDGED, part=["weights"])
def nudged(part: str, rng: np.random.Generator) -> Iterator[Case]:
    allowed = allowed_components(np.array([0, 0, 1, 2, 0, 1, 2]), labelled=4)
    for dimension in (2, 3):
        model, points = random_mixture(rng, 3, dimension), rng.normal(size=(7, dimension))
        first = {"alpha": model.weights[0], "mu": model.means[0], "Sigma": model.covariances[0]}
        others = joint(model, points[4:])[:, 1:].sum(axis=1)
        yield Case(slopes(model, points, allowed, part)[0], z=points[:2], x=points[4:], r=others, l=2, **first)


SEARCHED: dict[str, Any] = {
    "en": "Without EM, search the parameters of one class for the greatest $LL$.",
    "zh": "不用 EM 算法，直接用数值方法搜索使 $LL$ 最大的某一类的参数。",
}


@mean.by_running(**SEARCHED, part=["mu"])
@covariance.by_running(**SEARCHED, part=["Sigma"])
@weight.by_running(**SEARCHED, part=["alpha"])
def searched(part: str, rng: np.random.Generator) -> Case:
    labels = np.resize([1, 0], 12)
    points, allowed = rng.normal(size=(12, 2)) + 2.5 * labels[:, None], allowed_components(labels, labelled=8)
    model = likeliest_first_class(points, labels, allowed)
    first = {"alpha": model.weights[0], "mu": model.means[0], "Sigma": model.covariances[0]}
    found, shares = first.pop(part), posteriors(model, points[8:])[:, 0]
    return Case(found, z=points[1:8:2], x=points[8:], gamma=shares, l=4, m=12, **first)


@climbs.by_running(
    en="Record $LL$ in every round, and nudge the final parameters.", zh="记录每一轮的 $LL$，并微调最终的参数。"
)
def rounds_of_em(rng: np.random.Generator) -> Iterator[Case]:
    return (watched_em(rng, labelled=9) for _ in range(3))
