"""What a finite VC dimension gives: a bound for all hypotheses at once, and a way to learn."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from melon_proofs.book.ch12.concentration import ACCURACY, RISK, SIZE
from melon_proofs.book.ch12.errors import GAP, GENERALISATION
from melon_proofs.book.ch12.tails import rarely_exceeded, sum_chances, uniform_gap_chance
from melon_proofs.book.ch12.vc_dimension import GROWTH, VC
from melon_proofs.claims import Case, Claim, Source, definition, in_prose, slip, step, sweep

RADIUS = r"\sqrt{\frac{8 d \ln \frac{2 e m}{d} + 8 \ln \frac{4}{\delta}}{m}}"
MORE_THAN_D = [r"m, d \in \mathbb{N}^+", "d < m", RISK]
THOUSAND = {"m": 1000, "d": 1, "delta": Fraction(1, 20)}

bound = Claim(
    "ch12.vc-bound",
    en="The generalisation bound from the VC dimension",
    zh="基于 VC 维的泛化误差界",
    question=(
        "An infinite class has too many hypotheses for a union bound. Can its empirical errors still be trusted, "
        "all at "
        "once? (Pumpkin-book objects that the book states 12.22 for each hypothesis and 12.29 for one side only. Those "
        "forms are weaker than the ones here, but still true.)",
        "无限假设空间里的假设太多，不能直接用联合界。所有假设的经验误差还能同时可信吗？"
        "（南瓜书指出，书中式 12.22 是对单个假设叙述的，式 12.29 只写了一侧。那些形式比这里的弱，但依然成立。）",
    ),
    says=(
        "The book quotes theorem 12.2. In outline: a second sample stands in for the true errors, which costs a "
        r"factor 2 and half the gap. On $2 m$ points only $G = \Pi_{\mathcal{H}}(2 m)$ labellings are left, so the "
        "union bound applies. For each, swapping a pair between the samples moves the gap by at most $2/m$, and 12.7 "
        "bounds both sides. It is tested on thresholds, with uniform samples and constant labels, where the exact "
        "chance is far smaller.",
        "书中直接引用了定理 12.2，其思路是：用另一组样本上的误差代替泛化误差，代价是概率加倍、差距减半；"
        r"在 $2 m$ 个示例上只有 $G = \Pi_{\mathcal{H}}(2 m)$ 种标记结果，于是可以使用联合界；对每一种结果，"
        "在两组样本之间交换一对示例至多使差距变动 $2/m$，两侧都可用式 12.7 估计。这里对阈值假设、"
        "均匀分布的样本和恒定的标记做检验，此时精确概率远小于上界。",
    ),
    source=Source(section="12.4"),
    keywords=[VC, GENERALISATION, GROWTH, ("uniform convergence", "一致收敛")],
    given=[SIZE, ACCURACY, r"G \ge 1"],
    quantity=rf"P(\exists h \in \mathcal{{H}} : {GAP} > \epsilon)",
    chain=[
        r"\le 2 \cdot G \cdot 2 \exp\left(\frac{-2 (\epsilon / 2)^2}{m \cdot (2 / m)^2}\right)",
        step(
            r"= 4 G \exp\left(-\frac{m \epsilon^2}{8}\right) \tag{12.22}",
            en="Collect the constants.",
            zh="整理各个常数。",
        ),
    ],
    slips=[
        slip(
            r"\exp(-2 m \epsilon^2)",
            en="Hoeffding's bound for one hypothesis and one side is used for the whole class.",
            zh="把单个假设、单侧的 Hoeffding 界用在了整个假设空间上。",
        )
    ],
    numbers={"m": 500, "G": 1001, "epsilon": Fraction(1, 2)},
)
bound.formula(
    en=r"By 12.28 at $2 m$ points, $G$ is at most $(2 e m / d)^d$. Put that in, call the bound $\delta$, and solve for "
    r"$\epsilon$.",
    zh=r"对 $2 m$ 个示例使用式 12.28，$G$ 不超过 $(2 e m / d)^d$。代入后把上界记为 $\delta$，解出 $\epsilon$。",
    inherit=False,
    given=[*MORE_THAN_D[:2], ACCURACY],
    where=[r"\delta = 4 \left(\frac{2 e m}{d}\right)^d \exp\left(-\frac{m \epsilon^2}{8}\right)"],
    chain=[
        r"\frac{m \epsilon^2}{8}",
        step(
            r"= d \ln \frac{2 e m}{d} + \ln \frac{4}{\delta}",
            en="Take logarithms. It is left to multiply by $8/m$ and take the root.",
            zh="两边取对数。再乘以 $8/m$ 并开方即可。",
        ),
    ],
    slips=[
        slip(
            r"d \ln \frac{e m}{d} + \ln \frac{4}{\delta}",
            en="The growth function is taken at $m$ points, and not at $2 m$.",
            zh="增长函数取在了 $m$ 个点上，而不是 $2 m$ 个点上。",
        )
    ],
    numbers={"m": 400, "d": 1, "epsilon": Fraction(1, 2)},
)
radius = bound.formula(
    en=r"So with chance at least $1 - \delta$ every gap is at most this, whatever the distribution (theorem 12.3). It "
    r"falls like $\sqrt{\ln m / m}$.",
    zh=r"于是不论分布如何，以至少 $1 - \delta$ 的概率，所有差距都不超过下式（定理 12.3）。"
    r"它按 $\sqrt{\ln m / m}$ 的速率下降。",
    inherit=False,
    given=MORE_THAN_D,
    quantity=r"\sup_{h \in \mathcal{H}} " + GAP,
    chain=[r"\le " + RADIUS + r" \tag{12.29}"],
    numbers=THOUSAND,
    closing=[
        in_prose(
            rf"P\left(\forall h \in \mathcal{{H}} : {GAP} \le {RADIUS}\right) \ge 1 - \delta",
            en="In full:",
            zh="写成完整的形式就是：",
        )
    ],
)
bound.concludes(radius.closing[0])


@bound.by_running(
    en="Follow the count of samples below a moving threshold, and add up the paths that stray.",
    zh="让阈值移动，跟踪其下方的样本数，把偏离过大的路径的概率加起来。",
    m=sweep([10, 300], most=2000),
    epsilon=(0.1, 0.5),
)
def thresholds(m: int, epsilon: float) -> Case:
    return Case(uniform_gap_chance(m, epsilon), G=2 * m + 1)


@radius.by_running(
    en=r"For thresholds, try gaps in steps of 0.05 until the exact chance is at most $\delta$.",
    zh=r"对阈值假设，以 0.05 为步长增大差距，直到精确概率不超过 $\delta$。",
    m=(10, 100, 1000),
)
def threshold_radius(m: int) -> Case:
    return Case(next(k / 20 for k in range(1, 21) if uniform_gap_chance(m, k / 20) <= 0.05), d=1, delta=0.05)


EXCESS = r"\sqrt{\frac{\ln(4 / \delta)}{2 m}} + \sqrt{\frac{8 d \ln \frac{2 e m}{d} + 8 \ln \frac{8}{\delta}}{m}}"

erm = Claim(
    "ch12.erm",
    en="With a finite VC dimension, the least empirical error is nearly the best",
    zh="VC 维有限时，经验风险最小化接近最优",
    question=(
        "The class may hold no perfect hypothesis. If we take the one with the least empirical error, how much worse "
        "is it than the best in the class?",
        "假设空间中未必有完美的假设。如果选经验误差最小的那个，它比假设空间中最好的假设差多少？",
    ),
    says=(
        "Let $g$ have the least true error. Let $A$ be the event that its two errors differ by at most "
        r"$\epsilon / 2$, and $B$ the same for $h$. With enough samples each fails with chance at most $\delta / 2$: "
        "$A$ by 12.18, as $g$ is fixed, and $B$ by 12.29, as $h$ depends on the data.",
        r"设 $g$ 是泛化误差最小的假设。记事件 $A$ 为“$g$ 的两种误差相差不超过 $\epsilon / 2$”，"
        r"事件 $B$ 是对 $h$ 的同样说法。样本足够多时，两者不成立的概率都不超过 $\delta / 2$：$g$ 是固定的，"
        "可用式 12.18；$h$ 依赖于数据，须用式 12.29。",
    ),
    source=Source(section="12.4"),
    keywords=[
        "ERM",
        ("empirical risk minimisation", "经验风险最小化"),
        ("agnostic PAC learnable", "不可知 PAC 可学习"),
        "PAC",
        VC,
    ],
    opening=[
        definition(
            r"P\left(E(h) - \min_{h' \in \mathcal{H}} E(h') \le \epsilon\right) \ge 1 - \delta \tag{12.20}",
            en="The goal, agnostic PAC learning: with polynomially many samples, probably come near the best "
            "hypothesis of the class.",
            zh="目标是不可知 PAC 学习：用多项式量级的样本，以较大的概率接近假设空间中最好的假设。",
        ),
        definition(
            r"\hat{E}(h) = \min_{h' \in \mathcal{H}} \hat{E}(h') \tag{12.30}",
            en="The method, empirical risk minimisation: return an $h$ with the fewest mistakes on the samples.",
            zh="方法是经验风险最小化：输出在训练样例上错误最少的假设 $h$。",
        ),
    ],
    given=[r"P(A) \ge 1 - \frac{\delta}{2}", r"P(B) \ge 1 - \frac{\delta}{2}"],
    chain=[
        r"P(A \cap B)",
        step(r"= P(A) + P(B) - P(A \cup B)", en="Inclusion and exclusion.", zh="容斥原理。"),
        step(
            r"\ge 1 - \delta", en="Use both conditions. No chance exceeds 1.", zh="代入两个条件，而任何概率都不超过 1。"
        ),
    ],
    slips=[
        slip(
            r"1 - \frac{\delta}{2}",
            en="The two failures are taken to be one. They may happen on different training sets.",
            zh="把两种失败当成了一回事。它们可能发生在不同的训练集上。",
        )
    ],
)
erm.formula(
    en=r"Suppose that both hold. Write $E_h$ for $E(h)$, and so on.",
    zh=r"设两个事件都发生。把 $E(h)$ 简记为 $E_h$，其余类似。",
    inherit=False,
    given=[
        r"|E_g - \hat{E}_g| \le \frac{\epsilon}{2}",
        r"|E_h - \hat{E}_h| \le \frac{\epsilon}{2}",
        r"\hat{E}_h \le \hat{E}_g",
    ],
    chain=[
        "E_h - E_g",
        step(
            r"\le \left(\hat{E}_h + \frac{\epsilon}{2}\right) - \left(\hat{E}_g - \frac{\epsilon}{2}\right)",
            en="Trade each true error for the empirical one.",
            zh="把两个泛化误差都换成经验误差。",
        ),
        step(
            r"\le \epsilon", en="On the samples, $h$ is at least as good as $g$.", zh="在训练样例上，$h$ 不比 $g$ 差。"
        ),
    ],
)
excess = erm.formula(
    en=r"The two halves of $\epsilon$ are the bounds 12.18 and 12.29, each at $\delta / 2$. So with chance at least "
    r"$1 - \delta$ the excess is at most their sum. That falls below any $\epsilon$ once $m$ is polynomially large: "
    "the class is agnostically PAC learnable (theorem 12.4).",
    zh=r"$\epsilon$ 的两半分别来自式 12.18 和式 12.29（都取 $\delta / 2$）。所以以至少 $1 - \delta$ 的概率，"
    r"超出的误差不大于两者之和。$m$ 达到多项式量级时，这个和就小于任意给定的 $\epsilon$，"
    "即该假设空间是不可知 PAC 可学习的（定理 12.4）。",
    inherit=False,
    given=MORE_THAN_D,
    quantity=r"E(h) - \min_{h' \in \mathcal{H}} E(h')",
    chain=[r"\le " + EXCESS],
    slips=[
        slip(
            "0",
            en="The least empirical error is taken to mark the best hypothesis.",
            zh="以为经验误差最小的就是最好的假设。",
        )
    ],
    numbers=THOUSAND,
    closing=[
        in_prose(
            rf"P\left(E(h) - \min_{{h' \in \mathcal{{H}}}} E(h') \le {EXCESS}\right) \ge 1 - \delta",
            en="In full:",
            zh="写成完整的形式就是：",
        )
    ],
)
erm.concludes(excess.closing[0])


@excess.by_enumeration(
    en="Choose between 'always 0' and 'always 1' on every count of ones. Find the excess that is exceeded with chance "
    r"at most $\delta$.",
    zh=r"对 1 的每一种个数，在“恒为 0”和“恒为 1”两个假设中作选择，求出被超过的概率至多为 $\delta$ 的超出量。",
    m=sweep([5, 51, 2001], most=5000),  # at a few hundred, the bound is above any possible excess
)
def majority_chosen(m: int) -> Iterator[Case]:
    for share in (0.3, 0.48):
        errors = np.where(2 * np.arange(m + 1) > m, 1 - share, share)
        yield Case(
            rarely_exceeded(errors - share, sum_chances([1 - share, share], m), 0.05), visited=m + 1, d=1, delta=0.05
        )
