"""Predicting a class with a Gaussian mixture."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.procedures.random_inputs import conditional_table, probability_table
from melon_proofs.claims import Case, Claim, Source, definition, slip, step

GAUSSIAN = r"p(x \mid \mu_i, \Sigma_i)"

predicted = Claim(
    "ch13.mixture-prediction",
    en="Predicting a class with a mixture",
    zh="用高斯混合模型预测类别",
    question=(
        "Points are drawn from $N$ Gaussian components. How is a class predicted, and where in that prediction can "
        "points without labels help?",
        "样本由 $N$ 个高斯混合成分生成。怎样预测样本的类别？未标记样本又能在哪一步发挥作用？",
    ),
    says=(
        r"The prediction $f(x)$ is the likeliest class. Bring in the component $\Theta$ that drew $x$. Of the two "
        "factors at the end, only the first needs labels. If each class is one component, it is 1 for $i = j$ and "
        "otherwise 0.",
        r"预测 $f(x)$ 取后验概率最大的类别。引入生成 $x$ 的混合成分 $\Theta$。最后一行的两个因子中，"
        "只有前一个需要标记；"
        "若每个类别对应一个成分，它在 $i = j$ 时为 1，否则为 0。",
    ),
    source=Source(section="13.2"),
    keywords=[("generative method", "生成式方法"), ("Gaussian mixture", "高斯混合模型"), "GMM"],
    opening=[
        definition(
            rf"p(x) = \sum_{{i=1}}^{{N}} \alpha_i \cdot {GAUSSIAN} \tag{{13.1}}",
            en=r"Component $i$ is picked with chance $\alpha_i$, and then draws $x$ from its own Gaussian.",
            zh=r"先以概率 $\alpha_i$ 选中第 $i$ 个成分，再由它的高斯分布生成 $x$。",
        )
    ],
    chain=[
        r"\arg\max_{j} p(y = j \mid x)",
        step(
            r"= \arg\max_{j} \sum_{i=1}^{N} p(y = j, \Theta = i \mid x)",
            en="Exactly one component drew $x$, so add up over the components.",
            zh="$x$ 恰由一个成分生成，对所有成分求和即得边际概率。",
        ),
        step(
            r"= \arg\max_{j} \sum_{i=1}^{N} \frac{p(y = j, \Theta = i, x)}{p(\Theta = i, x)} \cdot "
            r"\frac{p(\Theta = i, x)}{p(x)}",
            en=r"Write the conditional chance as a quotient. Multiply and divide by $p(\Theta = i, x)$.",
            zh=r"把条件概率写成商，再同乘同除以 $p(\Theta = i, x)$。",
        ),
        step(
            r"= \arg\max_{j} \sum_{i=1}^{N} p(y = j \mid \Theta = i, x) \cdot p(\Theta = i \mid x) \tag{13.2}",
            en="Each quotient is a conditional chance.",
            zh="两个商各是一个条件概率。",
        ),
    ],
)
posterior = predicted.formula(
    en=rf"The second factor needs no label. Here $p(\Theta = i)$ is $\alpha_i$, and $p(x \mid \Theta = i)$ is the "
    f"Gaussian ${GAUSSIAN}$. Every point, labelled or not, helps to estimate them.",
    zh=r"后一个因子不涉及标记。其中 $p(\Theta = i)$ 就是 $\alpha_i$，"
    rf"$p(x \mid \Theta = i)$ 就是高斯密度 ${GAUSSIAN}$。"
    "无论有没有标记，每个样本都有助于估计它们。",
    chain=[
        r"p(\Theta = i \mid x)",
        step(r"= \frac{p(\Theta = i, x)}{p(x)}", en="The definition of a conditional chance.", zh="条件概率的定义。"),
        step(
            r"= \frac{p(\Theta = i) \cdot p(x \mid \Theta = i)}{\sum_{s=1}^{N} p(\Theta = s) \cdot "
            r"p(x \mid \Theta = s)} \tag{13.3}",
            en="Above, pick the component and then draw $x$. Below stands the mixture 13.1.",
            zh="分子是先选成分、再生成 $x$ 的概率；分母就是式 13.1。",
        ),
    ],
    slips=[
        slip(
            r"\frac{p(x \mid \Theta = i)}{\sum_{s=1}^{N} p(x \mid \Theta = s)}",
            en="The weights are left out, as if all the components were equally common.",
            zh="漏掉了混合系数，仿佛各成分同样常见。",
        )
    ],
    numbers={"p": [[0.1, 0.3], [0.4, 0.2]], "i": 1, "x": 1},
)
predicted.concludes(predicted)


@posterior.by_running(
    en="List the pairs of a component and a value. Keep those with the value seen, and take the share of each.",
    zh="列出成分与取值的所有组合，只保留取值与观测相符的，再求各成分所占的比例。",
    N=[2, 3],
)
def kept_pairs(N: int, rng: np.random.Generator) -> Iterator[Case]:
    pairs = probability_table(rng, N, 1) * conditional_table(rng, N, 3)
    for x, kept in enumerate(pairs.T, 1):
        yield from (Case(share, p=pairs, i=i, x=x) for i, share in enumerate(kept / kept.sum(), 1))
