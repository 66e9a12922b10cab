"""How far one distribution is from another."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from melon_proofs.book.notation.probability import extra_length, grid
from melon_proofs.claims import Case, Claim, Source, in_prose, slip, step

KL = r"\sum_{i=1}^{n} p_i \ln \frac{p_i}{q_i}"
APART = r"\sum_{i=1}^{n} (\sqrt{p_i} - \sqrt{q_i})^2"
FAIR, BENT = [Fraction(1, 2)] * 2, [Fraction(9, 10), Fraction(1, 10)]

divergence = Claim(
    "appendix.kl",
    en="The KL divergence",
    zh="KL 散度",
    question=(
        "Symbols come with the chances $p_i$, but are coded as if they came with the chances $q_i$. How much longer is "
        "the message, and is that a distance between the two distributions?",
        "符号按概率 $p_i$ 出现，却按概率 $q_i$ 来编码。消息会长多少？这个量算不算两个分布之间的距离？",
    ),
    says=(
        "The divergence, which the book writes with an integral for densities, is the cross entropy "
        "$H(p, q)$ less the entropy $H(p)$: the length with the wrong code, less "
        "that with the right one.",
        "散度（书中对概率密度写成积分）等于交叉熵 $H(p, q)$ 减去熵 $H(p)$，即用错编码时的长度减去用对编码时的长度。",
    ),
    source=Source(section="C.3"),
    keywords=[("KL divergence", "KL 散度"), "KL", ("relative entropy", "相对熵"), ("cross entropy", "交叉熵")],
    given=["p_i > 0", "q_i > 0", r"\sum_{i=1}^{n} p_i = 1", r"\sum_{i=1}^{n} q_i = 1"],
    chain=[
        KL + r" \tag{C.34}",
        step(
            r"= -\sum_{i=1}^{n} p_i \ln q_i - \left(-\sum_{i=1}^{n} p_i \ln p_i\right) \tag{C.37}",
            en="The logarithm of a ratio is a difference.",
            zh="商的对数等于对数之差。",
        ),
    ],
    slips=[
        slip(
            r"\sum_{i=1}^{n} q_i \ln \frac{q_i}{p_i}",
            en="The divergence is taken to be symmetric, like a distance.",
            zh="以为散度像距离一样是对称的。",
        )
    ],
    numbers={"p": FAIR, "q": BENT},
)
divergence.concludes(divergence)
positive = divergence.formula(
    en="It is at least a sum of squares. So it is never negative, and is 0 only if every $p_i$ equals $q_i$.",
    zh="它不小于一个平方和。因此它不会为负，而且只有每个 $p_i$ 都等于 $q_i$ 时才为 0。",
    where=[r"r_i = \sqrt{p_i q_i}"],
    chain=[
        KL,
        step(
            r"= -2 \sum_{i=1}^{n} p_i \ln \frac{r_i}{p_i}",
            en="The ratio $r_i / p_i$ is the root of $q_i / p_i$, and a root halves the logarithm.",
            zh="$r_i / p_i$ 是 $q_i / p_i$ 的平方根，而开平方使对数减半。",
        ),
        step(
            r"\ge -2 \sum_{i=1}^{n} p_i \left(\frac{r_i}{p_i} - 1\right)",
            en=r"For every positive $t$, $\ln t \le t - 1$.",
            zh=r"对任何正数 $t$ 都有 $\ln t \le t - 1$。",
        ),
        step(
            "= " + APART,
            en=r"Both distributions add up to 1, so $2 p_i$ may be replaced by $p_i + q_i$ in the sum.",
            zh=r"两个分布的总和都是 1，所以求和时可以把 $2 p_i$ 换成 $p_i + q_i$。",
        ),
        step(r"\ge 0 \tag{C.35}", en="Squares are not negative.", zh="平方非负。"),
    ],
    numbers={"p": FAIR, "q": BENT},
)
forwards = divergence.formula(
    en="It is not symmetric. Our example: from $p = (0.5, 0.5)$ to $q = (0.9, 0.1)$.",
    zh="它不对称。我们补充一个例子：$p = (0.5, 0.5)$，$q = (0.9, 0.1)$。",
    inherit=False,
    chain=[
        r"0.5 \ln \frac{0.5}{0.9} + 0.5 \ln \frac{0.5}{0.1}",
        step(r"\approx 0.5108", en="This is $\\ln(5/3)$.", zh="它等于 $\\ln(5/3)$。"),
    ],
)
backwards = divergence.formula(
    en="The other way round it is smaller.",
    zh="反过来则小一些。",
    inherit=False,
    chain=[
        r"0.9 \ln \frac{0.9}{0.5} + 0.1 \ln \frac{0.1}{0.5}",
        step(r"\approx 0.3681", en="The terms are 0.5290 and −0.1609.", zh="两项分别是 0.5290 和 −0.1609。"),
    ],
    closing=[
        in_prose(
            r"\mathrm{KL}(P \| Q) \ne \mathrm{KL}(Q \| P) \tag{C.36}",
            en="So in general the two directions differ, and the divergence is no distance.",
            zh="所以两个方向的值一般不相等，KL 散度不是距离。",
        )
    ],
)

CODED: dict[str, Any] = {
    "en": "Write a typical message, and see how much less likely it is under the other distribution, per symbol.",
    "zh": "写出一条典型的消息，看它在另一个分布下的可能性平均每个符号小了多少。",
}


@divergence.by_enumeration(n=(2, 3), **CODED)
@positive.by_enumeration(n=(2, 3), **CODED)
def typical_messages(n: int, deep: bool) -> Iterator[Case]:
    for (p, message), (q, _) in product(grid(n, deep), repeat=2):
        yield Case(extra_length(message, p, q), tight=p == q, p=p, q=q)


@forwards.by_running(**CODED)
def fair_message() -> Case:
    return Case(extra_length([0, 1], FAIR, BENT))


@backwards.by_running(**CODED)
def bent_message() -> Case:
    return Case(extra_length([0] * 9 + [1], BENT, FAIR))
