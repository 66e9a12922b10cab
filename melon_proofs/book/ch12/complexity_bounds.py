"""The generalisation bounds that Rademacher complexity gives."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch12.complexity import BEST, MEAN, RADEMACHER
from melon_proofs.book.ch12.concentration import RISK, SIZE
from melon_proofs.book.ch12.errors import GENERALISATION
from melon_proofs.book.ch12.finite_classes import DOMAIN
from melon_proofs.book.ch12.labellings import mean_rademacher, rademacher
from melon_proofs.book.ch12.tails import all_samples, rarely_exceeded
from melon_proofs.book.ch12.vc_dimension import GROWTH, VC
from melon_proofs.claims import Case, Claim, Source, definition, in_prose, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_vectors

MARGIN = r"\sqrt{\frac{\ln(1 / \delta)}{2 m}}"
SUP = r"\sup_{f \in \mathcal{F}} "
EXAMPLE = {"m": 100, "delta": Fraction(1, 20), "R": Fraction(1, 10)}

bound = Claim(
    "ch12.rademacher-bound",
    en="The generalisation bound from Rademacher complexity",
    zh="基于 Rademacher 复杂度的泛化误差界",
    question=(
        r"The functions of a class $\mathcal{F}$ lie between 0 and 1. Why does a poor fit to random signs mean that "
        "their sample means can be trusted, all at once?",
        r"函数空间 $\mathcal{F}$ 中的函数都在 0 与 1 之间取值。为什么它难以拟合随机符号，"
        "就意味着所有函数的样本均值都同时可信？",
    ),
    says=(
        r"First, $\Phi$ hardly depends on any one sample. Change the last, so that function $k$ has the value $b_k$ "
        r"there in the place of $a_k$. The rest of its gap is $c_k$. The first line is $\Phi(Z') - \Phi(Z)$, and by "
        "symmetry the same bound holds the other way.",
        r"首先，$\Phi$ 对单个样本并不敏感。替换最后一个样本，使第 $k$ 个函数在该处的值由 $a_k$ 变为 $b_k$，"
        r"其差距的其余部分记为 $c_k$。第一行就是 $\Phi(Z') - \Phi(Z)$；由对称性，反方向也有同样的上界。",
    ),
    source=Source(section="12.5"),
    keywords=[RADEMACHER, GENERALISATION, ("symmetrisation", "对称化"), ("McDiarmid's inequality", "McDiarmid 不等式")],
    opening=[
        definition(
            r"\Phi(Z) = "
            + SUP
            + r"\left(\mathbb{E}[f] - \hat{E}_Z(f)\right), \qquad \hat{E}_Z(f) = "
            + MEAN
            + "f(z_i)",
            en="The largest amount by which the sample $Z$ understates the mean of a function.",
            zh="样本集 $Z$ 对函数期望的最大低估量。",
        )
    ],
    given=[SIZE, r"0 \le a_k \le 1", r"0 \le b_k \le 1"],
    chain=[
        BEST + r"\left(c_k - \frac{b_k}{m}\right) - " + BEST + r"\left(c_k - \frac{a_k}{m}\right)",
        step(
            r"\le " + BEST + r"\frac{a_k - b_k}{m}",
            en="Take the $k$ that is best in the first maximum. In the second it is no better than the best.",
            zh="取使第一个最大值达到的 $k$，它在第二个最大值中不会更大。",
        ),
        step(r"\le \frac{1}{m}", en="Both values lie between 0 and 1.", zh="两个函数值都介于 0 与 1 之间。"),
    ],
    numbers={"m": 4, "a": [1, 0], "b": [0, 1], "c": [Fraction(1, 2), Fraction(1, 4)]},
)
bound.formula(
    en=r"So McDiarmid's inequality applies with $c_i = 1/m$: $\Phi(Z)$ is $\epsilon$ above its mean with at most this "
    "chance.",
    zh=r"于是可以取 $c_i = 1/m$ 使用 McDiarmid 不等式：$\Phi(Z)$ 比其期望高出 $\epsilon$ 的概率不超过下式。",
    inherit=False,
    given=[SIZE, RISK],
    where=[r"\epsilon = " + MARGIN],
    chain=[
        r"\exp\left(\frac{-2 \epsilon^2}{\sum_{i=1}^{m} (1/m)^2}\right)",
        step(r"= \exp(-2 m \epsilon^2)", en="The $m$ squares add up to $1/m$.", zh="$m$ 个平方之和为 $1/m$。"),
        step(r"= \delta", en=r"Put in $\epsilon$.", zh=r"代入 $\epsilon$。"),
    ],
    numbers={"m": 100, "delta": Fraction(1, 20)},
)
symmetrised = bound.fact(
    opening=[
        in_prose(
            rf"\begin{{aligned}} \mathbb{{E}}_Z[\Phi(Z)] &= \mathbb{{E}}_Z\left[{SUP} "
            r"\mathbb{E}_{Z'}\left[\hat{E}_{Z'}(f) - \hat{E}_Z(f)\right]\right] \\ "
            rf"&\le \mathbb{{E}}_{{Z, Z'}}\left[{SUP} {MEAN} (f(z_i') - f(z_i))\right] \\ "
            rf"&= \mathbb{{E}}_{{\sigma, Z, Z'}}\left[{SUP} {MEAN} \sigma_i (f(z_i') - f(z_i))\right] \\ "
            rf"&\le \mathbb{{E}}_{{\sigma, Z'}}\left[{SUP} {MEAN} \sigma_i f(z_i')\right] + "
            rf"\mathbb{{E}}_{{\sigma, Z}}\left[{SUP} {MEAN} (-\sigma_i) f(z_i)\right] \\ "
            r"&= 2 R_m(\mathcal{F}) \end{aligned}",
            en=r"It is left to bound that mean. Line 1: $\mathbb{E}[f]$ is the average result of a second sample $Z'$. "
            "Line 2: a supremum is convex, so by Jensen's inequality the mean may move outside it. Line 3: $z_i$ and "
            r"$z_i'$ are drawn alike, so swapping them wherever a coin $\sigma_i$ is $-1$ changes nothing. Line 4: "
            "each "
            r"half may choose its own $f$. Line 5: $-\sigma$ is distributed as $\sigma$, and $Z'$ as $Z$.",
            zh=r"接下来估计这个期望。第 1 行：$\mathbb{E}[f]$ 就是另一个样本集 $Z'$ 上经验均值的期望。第 2 行："
            "上确界是凸函数，由 Jensen 不等式可把期望移到外面。第 3 行：$z_i$ 与 $z_i'$ 独立同分布，"
            r"在 $\sigma_i = -1$ 处交换两者不改变期望。第 4 行：让两部分各自选择 $f$，结果只会更大。第 5 行："
            r"$-\sigma$ 与 $\sigma$ 同分布，$Z'$ 与 $Z$ 同分布。",
        )
    ],
    en="Each of those lines holds. This is tested exactly on random classes, over all pairs of small samples and all "
    "signs.",
    zh="上面的每一行都成立。这里对随机的函数空间，遍历所有成对的小样本集和所有符号，作了精确的检验。",
    always=lambda gap, paired, signed, R: gap <= paired == signed <= 2 * R,
    slips=[
        slip(
            lambda gap, R: gap == 2 * R,
            en=r"The mean of $\Phi$ equals $2 R_m(\mathcal{F})$.",
            zh=r"$\Phi$ 的期望等于 $2 R_m(\mathcal{F})$。",
        )
    ],
)
of_functions = bound.formula(
    en=r"Together, with $R = R_m(\mathcal{F})$: with chance at least $1 - \delta$, every $f$ in the class has this "
    "bound (theorem 12.5).",
    zh=r"合起来，记 $R = R_m(\mathcal{F})$，则以至少 $1 - \delta$ 的概率，每个 $f$ 都满足下式（定理 12.5）。",
    inherit=False,
    given=[SIZE, RISK, r"R \ge 0"],
    quantity=r"\mathbb{E}[f(z)] - " + MEAN + "f(z_i)",
    chain=[r"\le 2 R + " + MARGIN + r" \tag{12.42}"],
    slips=[slip("2 R", en="That bounds the gap only on average.", zh="这只是差距的期望的上界。")],
    numbers=EXAMPLE,
    closing=[
        in_prose(
            r"\mathbb{E}[f(z)] \le "
            + MEAN
            + r"f(z_i) + 2 \hat{R}_Z(\mathcal{F}) + 3 \sqrt{\frac{\ln(2 / \delta)}{2 m}} \tag{12.43}",
            en=r"One sample moves $\hat{R}_Z$ by at most $1/m$ too. Spend $\delta / 2$ on each use of McDiarmid's "
            "inequality, and the bound needs only the data at hand.",
            zh=r"单个样本同样至多使 $\hat{R}_Z$ 变动 $1/m$。两次使用 McDiarmid 不等式，各分配 $\delta / 2$，"
            "就得到只依赖于手头数据的界。",
        )
    ],
)
of_classifiers = bound.formula(
    en="For a classifier, take $f$ to be its loss 12.49. The two means are then its two errors, and by 12.50 the "
    r"factor 2 goes. With $R = R_m(\mathcal{H})$, and with chance at least $1 - \delta$, every $h$ has this bound "
    "(theorem 12.6).",
    zh="对二分类问题，取 $f$ 为式 12.49 的损失，两个均值就是泛化误差和经验误差；再由式 12.50，因子 2 被抵消。"
    r"记 $R = R_m(\mathcal{H})$，则以至少 $1 - \delta$ 的概率，每个 $h$ 都满足下式（定理 12.6）。",
    inherit=False,
    given=[SIZE, RISK, r"R \ge 0"],
    quantity=r"E(h) - \hat{E}(h)",
    chain=[r"\le R + " + MARGIN + r" \tag{12.47}"],
    numbers=EXAMPLE,
    closing=[
        in_prose(
            r"P\left(\forall h \in \mathcal{H} : E(h) \le \hat{E}(h) + R_m(\mathcal{H}) + "
            + MARGIN
            + r"\right) \ge 1 - \delta",
            en="In full:",
            zh="写成完整的形式就是：",
        ),
        in_prose(
            r"E(h) \le \hat{E}(h) + \hat{R}_D(\mathcal{H}) + 3 \sqrt{\frac{\ln(2 / \delta)}{2 m}} \tag{12.48}",
            en="The same substitution in 12.43.",
            zh="对式 12.43 作同样的代换。",
        ),
    ],
)
bound.concludes(of_classifiers.closing[0])


@symmetrised.by_enumeration(
    en="Draw from three equally likely points in every way, twice, and try every vector of signs.",
    zh="从三个等可能的点中以所有方式抽取两个样本集，并尝试每一个符号向量。",
    m=sweep([1, 2, 3], deep=[1, 2, 3, 4], most=4),
)
def two_samples(m: int, rng: np.random.Generator) -> Iterator[Case]:
    def mean_of_best(tenths: Any) -> Fraction:
        return Fraction(int(tenths.max(axis=0).sum()), 10 * m * tenths[0].size)

    for F in (10 * np.eye(3, dtype=int), *rng.integers(11, size=(2, 4, 3))):  # in tenths: a row for each function
        seen, signs = F[:, all_vectors(m, range(3))], all_vectors(m, (-1, 1)).T
        apart = seen[:, None] - seen[:, :, None]
        yield Case(
            gap=mean_of_best(m * F.sum(axis=1, keepdims=True) - 3 * seen.sum(axis=-1)) / 3,
            paired=mean_of_best(apart.sum(axis=-1)),
            signed=mean_of_best(apart @ signs),
            R=mean_of_best(seen @ signs),
            visited=18**m,
        )


EVERY_SAMPLE: dict[str, Any] = {
    "en": "For classes on three points, go through every training set. Find the gap that is exceeded with chance at "
    r"most $\delta$.",
    "zh": r"对三个点上的假设空间遍历每一个训练集，求出被超过的概率至多为 $\delta$ 的那个差距。",
    "m": sweep([2, 10], deep=[2, 10, 20], most=25),
    "delta": (0.01, 0.3),
}


@of_functions.by_enumeration(of_losses=[True], **EVERY_SAMPLE)
@of_classifiers.by_enumeration(of_losses=[False], **EVERY_SAMPLE)
def every_sample(m: int, delta: float, of_losses: bool) -> Iterator[Case]:
    counts, chances = all_samples(DOMAIN, m)
    for size in (1, 3, 8):
        H = all_vectors(3, (-1, 1))[:size]
        losses = np.not_equal(H, [1, -1, -1]).astype(int)
        gaps = ((DOMAIN - counts / m) @ losses.T).max(axis=1)
        R = mean_rademacher(losses if of_losses else H, DOMAIN, m)
        yield Case(rarely_exceeded(gaps, chances, delta), visited=len(gaps), R=round(R, 12))


MASSART = r"\sqrt{\frac{2 \ln G}{m}}"
BY_DIMENSION = r"\sqrt{\frac{2 d \ln \frac{e m}{d}}{m}}"

growth = Claim(
    "ch12.rademacher-growth",
    en="From Rademacher complexity back to the VC dimension",
    zh="由 Rademacher 复杂度导出 VC 维的界",
    question=(
        "Rademacher complexity depends on the distribution. How large can it be at worst, and which bound does that "
        "give?",
        "Rademacher 复杂度与数据分布有关。它在最坏情况下有多大？由此能得到怎样的泛化误差界？",
    ),
    says=(
        r"The book quotes theorem 12.7. In outline: on any sample there are at most $G = \Pi_{\mathcal{H}}(m)$ "
        "labellings. For any $t > 0$, the best of their agreements $a_k$ is at most "
        r"$\frac{1}{t} \ln \sum_k e^{t a_k}$. Jensen's inequality and Hoeffding's lemma bound the mean of that by the "
        "first line.",
        r"书中直接引用了定理 12.7，其思路是：任何样本集上至多有 $G = \Pi_{\mathcal{H}}(m)$ 种标记结果。对任意 $t > 0$，"
        r"各一致程度 $a_k$ 的最大值不超过 $\frac{1}{t} \ln \sum_k e^{t a_k}$；由 Jensen 不等式和 Hoeffding 引理，"
        "它的期望不超过第一行。",
    ),
    source=Source(section="12.5"),
    keywords=[RADEMACHER, GROWTH, VC, ("Massart's lemma", "Massart 引理"), GENERALISATION],
    given=[SIZE, "G > 1"],
    where=[r"t = \sqrt{2 m \ln G}"],
    quantity=r"R_m(\mathcal{H})",
    chain=[
        r"\le \frac{\ln G}{t} + \frac{t}{2 m}",
        step(
            "= " + MASSART + r" \tag{12.52}", en="The best $t$ makes the two terms equal.", zh="最好的 $t$ 使两项相等。"
        ),
    ],
    slips=[slip(r"\frac{\ln G}{m}", en="The rate is taken to be $1/m$.", zh="以为收敛速度是 $1/m$。")],
    numbers={"G": 11, "m": 10},
)
growth.formula(
    en="If the VC dimension is $d$, 12.28 bounds $G$.",
    zh="若 VC 维为 $d$，则式 12.28 给出 $G$ 的上界。",
    inherit=False,
    given=[r"m, d \in \mathbb{N}^+", r"d \le m", r"G \ge 1", r"G \le \left(\frac{e m}{d}\right)^d"],
    chain=[
        r"\ln G",
        step(
            r"\le d \ln \frac{e m}{d}",
            en="The logarithm rises, and brings $d$ down.",
            zh="对数函数单调递增，并把指数 $d$ 变成系数。",
        ),
    ],
    numbers={"G": 11, "m": 10, "d": 1},
)
by_dimension = growth.formula(
    en="Put that into 12.52, which gives the last condition. The one before is 12.47, for the errors $E$ and "
    r"$\hat{E}$ of any hypothesis. So with chance at least $1 - \delta$:",
    zh="把它代入式 12.52，就是最后一个条件；倒数第二个条件是式 12.47，其中 $E$、"
    r"$\hat{E}$ 是任一假设的泛化误差和经验误差。于是以至少 $1 - \delta$ 的概率有：",
    inherit=False,
    given=[r"E \le \hat{E} + R + " + MARGIN, r"R \le " + BY_DIMENSION],
    chain=[
        "E",
        step(
            rf"\le \hat{{E}} + {BY_DIMENSION} + {MARGIN} \tag{{12.53}}",
            en="Replace $R$ by its bound.",
            zh="把 $R$ 换成它的上界。",
        ),
    ],
)
growth.concludes(by_dimension)


@growth.by_enumeration(
    en="For random labellings of the points, find the best agreement with every vector of signs.",
    zh="随机选取若干种标记结果，对每一个符号向量求出最高的一致程度。",
    m=sweep([2, 4, 7], deep=range(2, 11), most=10),
)
def random_classes(m: int, rng: np.random.Generator) -> Iterator[Case]:
    for G in (2, 3, min(2**m, 20)):
        yield Case(rademacher(rng.permutation(all_vectors(m, (-1, 1)))[:G]), visited=2**m, G=G)
