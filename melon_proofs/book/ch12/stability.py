"""A bound that looks at the learner, and not at its class: stability."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch12.concentration import ACCURACY, RISK, SIZE
from melon_proofs.book.ch12.errors import GENERALISATION
from melon_proofs.book.ch12.tails import rarely_exceeded, sum_chances
from melon_proofs.claims import Case, Claim, Source, definition, in_prose, slip, step, sweep

ROOT = r"\sqrt{\frac{\ln(1 / \delta)}{2 m}}"
MARGIN = r"(4 m \beta + M) " + ROOT
STABLE = r"2 \beta + " + MARGIN
BOUNDED = [SIZE, RISK, "M > 0"]
LOSS_GAP = r"\ell(\mathfrak{L}, \mathcal{D}) - \hat{\ell}(\mathfrak{L}, D)"
EXAMPLE = {"m": 1000, "beta": Fraction(1, 500), "M": 1, "delta": Fraction(1, 20)}

stability = Claim(
    "ch12.stability",
    en="A stable learner generalises",
    zh="稳定的学习算法能够泛化",
    question=(
        r"A loss lies between 0 and $M$, and nowhere changes by more than $\beta$ when one training sample is "
        "left out. How much larger than the training loss can the true loss be?",
        r"损失介于 0 与 $M$ 之间，并且移除任何一个训练样本，每一点上的损失至多变动 $\beta$。"
        "泛化损失能比经验损失大多少？",
    ),
    says=(
        "To replace a sample is to remove one and add one. Let the loss at some point be $a$ at first, $b$ with sample "
        "$i$ removed, and $c$ with it replaced.",
        "替换一个样例，相当于先移除一个、再添加一个。设某一点上的损失起初为 $a$，移除第 $i$ 个样例后为 $b$，"
        "替换它之后为 $c$。",
    ),
    source=Source(section="12.6"),
    keywords=[
        ("uniform stability", "均匀稳定性"),
        ("stability", "稳定性"),
        GENERALISATION,
        ("leave-one-out loss", "留一损失"),
        "ERM",
    ],
    opening=[
        definition(
            r"\ell(\mathfrak{L}, \mathcal{D}) = \mathbb{E}_{z \sim \mathcal{D}}[\ell(\mathfrak{L}_D, z)] \tag{12.54}",
            en=r"The true loss of $\mathfrak{L}_D$, the hypothesis learnt from $D$. With the 0/1 loss it is the true "
            "error.",
            zh=r"从 $D$ 学得的假设 $\mathfrak{L}_D$ 的泛化损失。取 0/1 损失时，它就是泛化误差。",
        ),
        definition(
            r"\hat{\ell}(\mathfrak{L}, D) = \frac{1}{m} \sum_{i=1}^{m} \ell(\mathfrak{L}_D, z_i) \tag{12.55}",
            en="Its loss on the training samples.",
            zh="它在训练样例上的经验损失。",
        ),
        definition(
            r"\ell_{loo}(\mathfrak{L}, D) = \frac{1}{m} \sum_{i=1}^{m} \ell(\mathfrak{L}_{D^{\setminus i}}, z_i) "
            r"\tag{12.56}",
            en="The leave-one-out loss tries each sample on what was learnt without it.",
            zh="留一损失：每个样例都交给不含它的训练集学得的假设来预测。",
        ),
        definition(
            r"\left|\ell(\mathfrak{L}_D, z) - \ell(\mathfrak{L}_{D^{\setminus i}}, z)\right| \le \beta, \quad i = 1, "
            r"\dots, m \tag{12.57}",
            en=r"The learner has uniform stability $\beta$ if this holds for every training set and every point $z$.",
            zh=r"若对任何训练集和任何样例 $z$ 都有下式，就称学习算法满足 $\beta$-均匀稳定性。",
        ),
    ],
    given=[r"|a - b| \le \beta", r"|c - b| \le \beta"],
    chain=[
        "|a - c|",
        step(r"\le |a - b| + |c - b|", en="The triangle inequality.", zh="三角不等式。"),
        step(
            r"\le 2 \beta",
            en="Both training sets become the same one when sample $i$ is removed, so 12.57 bounds both terms.",
            zh="两个训练集移除第 $i$ 个样例后完全相同，所以两项都可以用式 12.57 估计。",
        ),
    ],
    numbers={"a": Fraction(1, 2), "b": Fraction(2, 5), "c": Fraction(3, 10), "beta": Fraction(1, 10)},
)
stability.formula(
    en="It follows, as we take from the literature, that the gap between true and training loss averages at most "
    r"$2 \beta$, and that replacing one sample moves it by at most $4 \beta + M/m$. By "
    r"McDiarmid's inequality, it is $\epsilon$ above its mean with at most this chance.",
    zh=r"由此可得（这里直接引用）：泛化损失与经验损失之差的期望不超过 $2 \beta$，"
    r"而替换一个样本至多使它变动 $4 \beta + M/m$。"
    r"由 McDiarmid 不等式，它比期望高出 $\epsilon$ 的概率不超过下式。",
    inherit=False,
    given=[*BOUNDED, r"\beta \ge 0"],
    where=[r"\epsilon = " + MARGIN],
    chain=[
        r"\exp\left(\frac{-2 \epsilon^2}{\sum_{i=1}^{m} \left(4 \beta + \frac{M}{m}\right)^2}\right)",
        step(
            r"= \exp\left(\frac{-2 m \epsilon^2}{(4 m \beta + M)^2}\right)",
            en="The $m$ terms are equal.",
            zh="$m$ 项都相同。",
        ),
        step(r"= \delta", en=r"Put in $\epsilon$.", zh=r"代入 $\epsilon$。"),
    ],
    numbers=EXAMPLE,
)
theorem = stability.formula(
    en=r"So with chance at least $1 - \delta$ the gap is at most this (theorem 12.8). It is tested on one learner: the "
    r"mean of coin tosses under squared loss, for which $M = 1$ and $\beta = 2/m$.",
    zh=r"于是以至少 $1 - \delta$ 的概率，两者之差不超过下式（定理 12.8）。这里检验一个学习算法："
    r"在平方损失下取抛硬币结果的均值，此时 $M = 1$，$\beta = 2/m$。",
    inherit=False,
    given=[*BOUNDED, r"\beta \ge 0"],
    quantity=LOSS_GAP,
    chain=[r"\le " + STABLE + r" \tag{12.58}"],
    slips=[slip(r"2 \beta", en="That bounds the gap only on average.", zh="这只是差距的期望的上界。")],
    numbers=EXAMPLE,
    closing=[
        in_prose(
            rf"P\left({LOSS_GAP} \le {STABLE}\right) \ge 1 - \delta",
            en="In full:",
            zh="写成完整的形式就是：",
        ),
        in_prose(
            r"\ell(\mathfrak{L}, \mathcal{D}) \le \ell_{loo}(\mathfrak{L}, D) + \beta + " + MARGIN + r" \tag{12.59}",
            en="The theorem has a second half, for the leave-one-out loss.",
            zh="该定理还给出了基于留一损失的界。",
        ),
    ],
)
stability.concludes(theorem.closing[0])
steady = stability.fact(
    en="That learner is as stable as was said: removing a toss moves its loss by at most $2/m$. "
    "This is tested for small $m$.",
    zh="该算法确有所说的稳定性：移除一次抛掷，损失至多变动 $2/m$。这里对较小的 $m$ 做了检验。",
    always=lambda moved, m: moved <= Fraction(2, m),
    slips=[
        slip(
            lambda moved, m: moved <= Fraction(1, m),
            en="The loss moves by at most $1/m$, as the mean does.",
            zh="损失和均值一样，至多变动 $1/m$。",
        )
    ],
)
one_over_m = stability.formula(
    en=r"The bound holds $\beta \sqrt{m}$, so it shrinks only if $\beta$ does so faster than $1 / \sqrt{m}$. With "
    r"$\beta = 1/m$ it has the usual rate. Half the squared loss is such a case.",
    zh=r"上界中含有 $\beta \sqrt{m}$，所以只有 $\beta$ 比 $1 / \sqrt{m}$ 下降得更快，上界才趋于 0。"
    r"取 $\beta = 1/m$ 就得到通常的收敛速率；把平方损失减半即是一例。",
    inherit=False,
    given=BOUNDED,
    where=[r"\beta = \frac{1}{m}"],
    quantity=LOSS_GAP,
    chain=[
        r"\le " + STABLE,
        step(r"= \frac{2}{m} + (4 + M) " + ROOT + r" \tag{12.60}", en=r"Put in $\beta$.", zh=r"代入 $\beta$。"),
    ],
    numbers={"m": 1000, "M": 1, "delta": Fraction(1, 20)},
)
stability.formula(
    en=r"How many samples bring 12.60, at $\delta / 2$, down to $\epsilon / 2$? Write $s$ for $\sqrt{m}$ and $c$ for "
    r"$(4 + M) \sqrt{\ln(2 / \delta) / 2}$. That is a quadratic equation in $s$, and its root makes $m$ of the order "
    r"$\frac{1}{\epsilon^2} \ln \frac{1}{\delta}$.",
    zh=r"需要多少样本，才能使式 12.60（取 $\delta / 2$）降到 $\epsilon / 2$？记 $s = \sqrt{m}$，"
    r"$c = (4 + M) \sqrt{\ln(2 / \delta) / 2}$。这是关于 $s$ 的二次方程，"
    r"由它的根可知 $m$ 的量级为 $\frac{1}{\epsilon^2} \ln \frac{1}{\delta}$。",
    inherit=False,
    given=[ACCURACY, "c > 0"],
    where=[r"s = \frac{c + \sqrt{c^2 + 4 \epsilon}}{\epsilon}"],
    chain=[
        r"\frac{2}{s^2} + \frac{c}{s}",
        step(
            r"= \frac{\epsilon}{2}",
            en=r"$s$ solves $\frac{\epsilon}{2} s^2 - c s - 2 = 0$. Divide by $s^2$.",
            zh=r"$s$ 是 $\frac{\epsilon}{2} s^2 - c s - 2 = 0$ 的根，两边除以 $s^2$ 即得。",
        ),
    ],
    closing=[
        in_prose(
            r"P\left(\ell(\mathfrak{L}, \mathcal{D}) - \min_{h \in \mathcal{H}} \ell(h, \mathcal{D}) \le "
            r"\epsilon\right) "
            r"\ge 1 - \delta",
            en=r"By Hoeffding's inequality, $\frac{2}{\epsilon^2} \ln \frac{4}{\delta}$ samples do as much for the "
            "best "
            "hypothesis, if $M = 1$. If the learner also minimises the training loss, the two steps of theorem 12.4 "
            "apply "
            "unchanged. So a stable learner that does so makes its class learnable (theorem 12.9).",
            zh=r"由 Hoeffding 不等式，$M = 1$ 时，$\frac{2}{\epsilon^2} \ln \frac{4}{\delta}$ "
            "个样本就能对最优假设保证同样的精度。若学习算法还使经验损失最小，定理 12.4 证明中的两步便可照搬。所以，"
            "若学习算法是 ERM 且稳定的，假设空间就是可学习的（定理 12.9）。",
        )
    ],
)

TRAINED: dict[str, Any] = {
    "en": r"Train on every count of ones. Find the gap that is exceeded with chance at most $\delta$.",
    "zh": r"对 1 的每一种个数分别训练，求出被超过的概率至多为 $\delta$ 的那个差距。",
    "m": sweep([10, 100, 1000], most=5000),
    "p": (0.2, 0.5),
}


@theorem.by_enumeration(M=[1], **TRAINED)
@one_over_m.by_enumeration(M=[0.5], **TRAINED)
def learned_means(m: int, p: float, M: float) -> Iterator[Case]:
    guess, chances = np.arange(m + 1) / m, sum_chances([1 - p, p], m)
    on_one, on_zero = M * (1 - guess) ** 2, M * guess**2
    true, training = p * on_one + (1 - p) * on_zero, guess * on_one + (1 - guess) * on_zero
    for delta in (0.01, 0.3):
        yield Case(rarely_exceeded(true - training, chances, delta), visited=m + 1, beta=2 * M / m, delta=delta)


@steady.by_enumeration(
    en="Remove each kind of toss, and train again.", zh="分别移除一个 0 或 1，重新训练。", m=range(2, 12)
)
def removed_toss(m: int) -> Iterator[Case]:
    for ones in range(m + 1):
        tosses = [1] * ones + [0] * (m - ones)
        for removed in set(tosses):
            before, after = Fraction(ones, m), Fraction(ones - removed, m - 1)
            yield Case(moved=max(abs((z - before) ** 2 - (z - after) ** 2) for z in (0, 1)), ones=ones)
