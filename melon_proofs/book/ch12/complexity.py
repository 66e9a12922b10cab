"""Rademacher complexity: how well a class fits random signs."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch12.labellings import rademacher
from melon_proofs.claims import Case, Cases, Claim, Source, definition, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_vector_pairs, all_vectors

RADEMACHER = ("Rademacher complexity", "Rademacher 复杂度")
MEAN = r"\frac{1}{m} \sum_{i=1}^{m} "
OVER_SIGNS, BEST = r"\frac{1}{2^m} \sum_{\sigma \in \{-1, 1\}^m} ", r"\max_{1 \le k \le K} "
SIGNS = r"h_{ki}, y_i \in \{-1, +1\}"

agreement = Claim(
    "ch12.rademacher",
    en="Rademacher complexity, of a class and of its losses",
    zh="假设空间及其损失函数族的 Rademacher 复杂度",
    question=(
        "A class that can fit random labels is too rich to be trusted. How can that be measured on the data at hand?",
        "连随机标记都能拟合的假设空间过于丰富，不值得信赖。怎样在手头的数据上度量这一点？",
    ),
    says=(
        r"Let labels and predictions $h_i = h(x_i)$ be ±1. The first line is the empirical error.",
        r"设标记和预测 $h_i = h(x_i)$ 都取 ±1。第一行是经验误差。",
    ),
    source=Source(section="12.5"),
    keywords=[RADEMACHER, ("Rademacher variable", "Rademacher 随机变量"), ("empirical error", "经验误差")],
    given=[r"h_i, y_i \in \{-1, +1\}"],
    chain=[
        r"\frac{1}{m} \sum_{i=1}^{m} \mathbb{I}(h_i \ne y_i)",
        step(
            r"= \frac{1}{m} \sum_{i=1}^{m} \frac{1 - y_i h_i}{2}",
            en="The product is 1 if they agree, and −1 if not.",
            zh="两者相同时乘积为 1，不同时为 −1。",
        ),
        step(
            r"= \frac{1}{2} - \frac{1}{2 m} \sum_{i=1}^{m} y_i h_i \tag{12.36}", en="Split the sum.", zh="把和式拆开。"
        ),
    ],
    slips=[
        slip(
            r"1 - \frac{1}{m} \sum_{i=1}^{m} y_i h_i",
            en="The agreement is taken for the accuracy. It runs from −1 to 1.",
            zh="把一致程度当成了精度。它的范围是 −1 到 1。",
        )
    ],
    numbers={"y": [1, 1, -1, -1], "h": [1, -1, -1, -1]},
)


@agreement.by_enumeration(
    en="Count the mistakes, for all labels and predictions.", zh="对所有的标记和预测，数出错误。", m=range(1, 6)
)
def mistakes(m: int) -> Cases:
    y, h = all_vector_pairs(m, (-1, 1))
    return Cases((y != h).mean(axis=1), y=y, h=h)


agreement.formula(
    en="So the fewest mistakes are the highest agreement with the labels. Hypothesis $k$ predicts $h_{ki}$ at $x_i$.",
    zh="所以错误最少就是与标记的一致程度最高。第 $k$ 个假设对 $x_i$ 的预测记为 $h_{ki}$。",
    inherit=False,
    given=[SIGNS],
    chain=[
        r"\arg\min_{1 \le k \le K} " + MEAN + r"\mathbb{I}(h_{ki} \ne y_i)",
        step(
            r"= \arg\max_{1 \le k \le K} " + MEAN + r"y_i h_{ki} \tag{12.37}",
            en="By 12.36, the error falls as the agreement rises.",
            zh="由式 12.36，一致程度越高，误差越小。",
        ),
    ],
    closing=[
        definition(
            r"\sup_{h \in \mathcal{H}} " + MEAN + r"\sigma_i h(x_i) \tag{12.38}",
            en=r"Now replace the labels by fair coins $\sigma_i = \pm 1$. For one toss of them, this is the best "
            "agreement in the class.",
            zh=r"现在把标记换成等概率取 $\pm 1$ 的随机变量 $\sigma_i$。对它们的一次取值，"
            "下式是假设空间中最高的一致程度。",
        ),
        definition(
            r"\mathbb{E}_\sigma\left[\sup_{h \in \mathcal{H}} " + MEAN + r"\sigma_i h(x_i)\right] \tag{12.39}",
            en="Average over all $2^m$ tosses. The result is 0 for a single hypothesis, and 1 if the points are "
            "shattered.",
            zh="对全部 $2^m$ 种取值求平均。只有一个假设时结果为 0，能打散这些示例时结果为 1。",
        ),
        definition(
            r"\hat{R}_Z(\mathcal{F}) = \mathbb{E}_\sigma\left[\sup_{f \in \mathcal{F}} "
            + MEAN
            + r"\sigma_i f(z_i)\right] \tag{12.40}",
            en="The same for any class of real functions is its empirical Rademacher complexity, on the sample $Z$.",
            zh="把它推广到任意实值函数空间，就是该空间关于样本集 $Z$ 的经验 Rademacher 复杂度。",
        ),
        definition(
            r"R_m(\mathcal{F}) = \mathbb{E}_{Z \subseteq \mathcal{Z} : |Z| = m}\left[\hat{R}_Z(\mathcal{F})\right] "
            r"\tag{12.41}",
            en="Its mean over samples of size $m$ is the Rademacher complexity. So it depends on the distribution.",
            zh="再对大小为 $m$ 的样本集求期望，就是 Rademacher 复杂度，所以它与数据分布有关。",
        ),
    ],
)
halved = agreement.formula(
    en=r"The first line is $\hat{R}_Z(\mathcal{F}_{\mathcal{H}})$, and the last is half of $\hat{R}_D(\mathcal{H})$. "
    r"Averaging over samples keeps the half, so $R_m(\mathcal{F}_{\mathcal{H}}) = \frac{1}{2} R_m(\mathcal{H})$ too.",
    zh=r"第一行是 $\hat{R}_Z(\mathcal{F}_{\mathcal{H}})$，最后一行是 $\hat{R}_D(\mathcal{H})$ 的一半。"
    r"再对样本集求期望，同样有 $R_m(\mathcal{F}_{\mathcal{H}}) = \frac{1}{2} R_m(\mathcal{H})$。",
    inherit=False,
    opening=[
        definition(
            r"f_h(z) = f_h(x, y) = \mathbb{I}(h(x) \ne y) \tag{12.49}",
            en="Each hypothesis has a loss, which lies between 0 and 1. These losses form the class "
            r"$\mathcal{F}_{\mathcal{H}}$.",
            zh=r"每个假设对应一个取值在 0 与 1 之间的损失函数，它们构成函数空间 $\mathcal{F}_{\mathcal{H}}$。",
        )
    ],
    given=[SIGNS],
    chain=[
        OVER_SIGNS + BEST + MEAN + r"\sigma_i \mathbb{I}(h_{ki} \ne y_i)",
        step(
            "= " + OVER_SIGNS + BEST + MEAN + r"\sigma_i \frac{1 - y_i h_{ki}}{2}",
            en="As in 12.36.",
            zh="与式 12.36 相同。",
        ),
        step(
            r"= \frac{1}{2} \cdot "
            + OVER_SIGNS
            + rf"\left({MEAN} \sigma_i + {BEST} {MEAN} (-y_i \sigma_i h_{{ki}})\right)",
            en="The first part is the same for every hypothesis, so it leaves the maximum.",
            zh="第一部分与假设无关，可以移到最大值之外。",
        ),
        step(
            r"= \frac{1}{2} \cdot " + OVER_SIGNS + BEST + MEAN + r"(-y_i \sigma_i h_{ki})",
            en="Each sign averages to 0.",
            zh="每个随机符号的期望都是 0。",
        ),
        step(
            r"= \frac{1}{2} \cdot " + OVER_SIGNS + BEST + MEAN + r"\sigma_i h_{ki} \tag{12.50}",
            en=r"As $\sigma$ runs through all vectors of signs, so does $-y_i \sigma_i$.",
            zh=r"$\sigma$ 取遍所有符号向量时，$-y_i \sigma_i$ 也取遍所有符号向量。",
        ),
    ],
    slips=[
        slip(
            OVER_SIGNS + BEST + MEAN + r"\sigma_i h_{ki}",
            en="The half is lost. A loss spans 1, but a prediction spans 2.",
            zh="漏掉了 1/2。损失的取值跨度是 1，预测的跨度却是 2。",
        )
    ],
    numbers={"h": [[1, 1], [1, -1]], "y": [1, -1]},
)
agreement.concludes(halved)


@halved.by_enumeration(
    en="Find the best agreement of the losses with every vector of signs.",
    zh="对每一个符号向量，求出各损失函数与它的最高一致程度。",
    m=sweep([2, 3, 4], deep=range(2, 8), most=8),
)
def random_losses(m: int, rng: np.random.Generator) -> Iterator[Case]:
    for size in (1, 2, 4):
        H, y = rng.permutation(all_vectors(m, (-1, 1)))[:size], rng.choice((-1, 1), m)
        yield Case(rademacher((y != H).astype(int)), visited=2**m, h=H, y=y)
