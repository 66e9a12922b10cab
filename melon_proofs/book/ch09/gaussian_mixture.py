"""A mixture of Gaussians: the model, its posteriors and its likelihood."""

from collections.abc import Iterator
from statistics import NormalDist

import numpy as np

from melon_proofs.book.procedures.random_inputs import probability_table
from melon_proofs.claims import Case, Claim, Source, definition, slip, step
from melon_proofs.claims.authoring.words import Text

MIXTURE: list[Text] = [("Gaussian mixture", "高斯混合聚类"), "GMM", "EM"]
COMPONENT = r"1 \le i \le k"
SHAPES = [r"x_j, \mu_i \in \mathbb{R}^n", r"\Sigma_i \in \mathbb{R}^{n \times n}", r"\Sigma_i \succ 0", r"\alpha_i > 0"]
GAUSSIAN = r"\frac{1}{(2 \pi)^{n/2} |\Sigma|^{1/2}} \exp\left(-\frac{1}{2} (x - \mu)^T \Sigma^{-1} (x - \mu)\right)"
DENSITY = r"p(x \mid \mu, \Sigma) = " + GAUSSIAN
OWN = r"p(x_j \mid \mu_i, \Sigma_i)"
MIXED = r"\sum_{l=1}^{k} \alpha_l \, p(x_j \mid \mu_l, \Sigma_l)"
POSTERIOR = r"\frac{\alpha_i \, " + OWN + "}{" + MIXED + "}"
SUM = r"\sum_{j=1}^{m} "
TWO_COMPONENTS = {"x": [[0], [2]], "mu": [[0], [1]], "Sigma": [[[1]], [[1]]], "alpha": [0.5, 0.5]}

model = Claim(
    "ch09.gmm-posterior",
    en="Which Gaussian a sample came from",
    zh="样本来自各高斯成分的后验概率",
    question=(
        r"A mixture makes a sample in two steps: it picks component $z = i$ with the chance $\alpha_i$, and then draws "
        r"from that Gaussian. We see only the sample. How likely is each component?",
        r"高斯混合模型分两步生成样本：先以概率 $\alpha_i$ 选出成分 $z = i$，再从该高斯分布中采样。我们只能看到样本，"
        r"它来自各个成分的概率是多少？",
    ),
    says=("Bayes' theorem turns the two steps round.", "用贝叶斯定理把这两步倒过来。"),
    source=Source(section="9.4.3"),
    keywords=[*MIXTURE, ("posterior", "后验概率"), ("mixture coefficient", "混合系数"), ("log-likelihood", "对数似然")],
    given=[COMPONENT, r"z \in \{1, \dots, k\}"],
    where=[r"\alpha_i = P(z = i)", r"p_i = p(x \mid z = i)"],
    chain=[
        r"P(z = i \mid x)",
        step(r"= \frac{P(z = i) \, p(x \mid z = i)}{p(x)}", en="This is Bayes' theorem.", zh="贝叶斯定理。"),
        step(
            r"= \frac{P(z = i) \, p(x \mid z = i)}{\sum_{l=1}^{k} P(z = l) \, p(x \mid z = l)}",
            en="The sample came from exactly one of the components.",
            zh="样本恰好来自其中一个成分，使用全概率公式。",
        ),
        step(
            r"= \frac{\alpha_i p_i}{\sum_{l=1}^{k} \alpha_l p_l} \tag{9.30}",
            en="The prior is the mixture coefficient, and $p_i$ is the density of Gaussian $i$ at the sample.",
            zh="先验概率就是混合系数，$p_i$ 是第 $i$ 个高斯成分在该样本处的概率密度。",
        ),
    ],
)
model.concludes(model)
shares = model.formula(
    en=r"For sample $x_j$ this posterior is called $\gamma_{ji}$. With $n = 1$ and $\Sigma = \sigma^2$, the density "
    r"below is the familiar bell curve. Each sample is shared out whole among the components.",
    zh=r"样本 $x_j$ 的这个后验概率记为 $\gamma_{ji}$。当 $n = 1$、$\Sigma = \sigma^2$ 时，"
    r"下面的概率密度就是熟悉的一元正态分布。每个样本分给各成分的份额之和为 1。",
    inherit=False,
    given=SHAPES,
    where=[DENSITY + r" \tag{9.28}", r"\gamma_{ji} = " + POSTERIOR],
    chain=[
        r"\sum_{i=1}^{k} \gamma_{ji}",
        step(
            r"= \frac{\sum_{i=1}^{k} \alpha_i \, " + OWN + "}{" + MIXED + "}",
            en="The denominator is the same for every $i$.",
            zh="分母与 $i$ 无关。",
        ),
        step("= 1", en="The two sums differ only in the name of their index.", zh="两个和式只是求和指标的名字不同。"),
    ],
    slips=[
        slip(
            r"\alpha_i \, " + OWN,
            instead_of=r"\gamma_{ji}",
            en="Prior times density is taken for the posterior, with no division.",
            zh="把先验与密度之积当成了后验概率，没有归一化。",
        )
    ],
    numbers={**TWO_COMPONENTS, "j": 1},
    closing=[
        definition(
            r"\lambda_j = \arg\max_{i \in \{1, \dots, k\}} \gamma_{ji} \tag{9.31}",
            en="A sample's cluster is the component with its largest share.",
            zh="样本的簇标记取后验概率最大的那个成分。",
        )
    ],
)
likelihood = model.formula(
    en="The parameters are fitted by maximum likelihood. The samples are independent, so their densities multiply. The "
    "first line is $LL(D)$.",
    zh="模型参数用极大似然法估计。各样本相互独立，所以似然是各概率密度之积。第一行就是对数似然 $LL(D)$。",
    inherit=False,
    given=SHAPES,
    where=[DENSITY, r"p_{\mathcal{M}}(x) = \sum_{l=1}^{k} \alpha_l \, p(x \mid \mu_l, \Sigma_l) \tag{9.29}"],
    chain=[
        r"\ln \prod_{j=1}^{m} p_{\mathcal{M}}(x_j)",
        step(
            "= " + SUM + r"\ln \left(" + MIXED + r"\right) \tag{9.32}",
            en="The logarithm makes the product a sum, which does not underflow. It cannot enter the inner sum.",
            zh="取对数把连乘变成连加，避免了下溢；但对数不能再进入里层的和式。",
        ),
    ],
    numbers=TWO_COMPONENTS,
)


@shares.by_running(
    en="Of all draws that land in a narrow window, find the share that each component made.",
    zh="在落入一个窄区间的所有样本中，求各成分生成的比例。",
    measures=r"\gamma_{ji}",
    value="share",
)
@likelihood.by_running(
    en="Multiply the chances of landing in those windows, per unit of width.",
    zh="把落入这些区间的概率除以区间宽度，再连乘。",
    value="height",
)
def narrow_windows(rng: np.random.Generator) -> Iterator[Case]:
    alpha, means, deviations, points = (
        probability_table(rng, 3),
        rng.normal(size=3),
        rng.uniform(1, 2, 3),
        rng.normal(size=2),
    )
    laws = [NormalDist(mean, deviation) for mean, deviation in zip(means, deviations, strict=True)]
    landing = alpha * [[law.cdf(x + 5e-5) - law.cdf(x - 5e-5) for law in laws] for x in points]
    height = np.log((landing.sum(axis=1) / 1e-4).prod())
    for (j, i), chance in np.ndenumerate(landing):
        yield Case(
            share=chance / landing[j].sum(),
            height=height,
            j=j + 1,
            i=i + 1,
            x=points[:, None],
            alpha=alpha,
            mu=means[:, None],
            Sigma=deviations[:, None, None] ** 2,
        )
