"""Guessing missing labels outright, as a transductive SVM does."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

import numpy as np

from melon_proofs.claims import Case, Claim, Source, definition, slip, step

OLD = "(1 - a) + (1 - b)"
NEW = r"\max(0, 1 + a) + \max(0, 1 + b)"

swap = Claim(
    "ch13.tsvm-swap",
    en="Swapping two bad guesses lowers the slack",
    zh="交换两个很可能猜错的标记会使松弛量减小",
    question=(
        "A transductive SVM guesses labels for unlabelled points. It swaps two opposite guesses if both slacks are "
        "positive and add up to more than 2. Why does that help?",
        "直推式支持向量机给未标记样本猜测标记。若两个样本的猜测相反，松弛量都为正且和大于 2，就交换它们的标记。"
        "这样做为什么有好处？",
    ),
    says=(
        r"Let $a$ and $b$ be the two margins $\hat y f(x)$, so the slacks are $1 - a$ and $1 - b$. With $f$ fixed, "
        "the swap turns both margins round. A slack under 1 is a point on the side of its guess, and one over 1 is on "
        "the other side. So at least one of the two is on the wrong side, and further than the other is on the right. "
        "The new slacks add up to less than the old. As the guesses were opposite, each class keeps its size.",
        r"设两个样本的间隔 $\hat y f(x)$ 为 $a$ 和 $b$，松弛量就是 $1 - a$ 和 $1 - b$。$f$ 不变时，"
        "交换使两个间隔都变号。松弛量小于 1 表示样本位于其伪标记一侧，大于 1 则位于另一侧，"
        "所以两者中至少有一个被分错，而且错的程度超过另一个对的程度。"
        "新的松弛量之和小于原来的和。由于两个猜测原本相反，各类的样本数保持不变。",
    ),
    source=Source(section="13.3"),
    keywords=[
        ("transductive support vector machine", "直推式支持向量机"),
        ("semi-supervised support vector machine", "半监督支持向量机"),
        ("pseudo-label", "伪标记"),
        "TSVM",
        "S3VM",
    ],
    opening=[
        definition(
            r"\begin{aligned} \min_{w, b, \hat{y}, \xi} \quad & \frac{1}{2} \|w\|_2^2 + C_l \sum_{i=1}^{l} \xi_i + C_u "
            r"\sum_{i=l+1}^{m} \xi_i \\ \text{s.t.} \quad & y_i (w^T x_i + b) \ge 1 - \xi_i, \quad i = 1, \dots, l "
            r"\\ & "
            r"\hat{y}_i (w^T x_i + b) \ge 1 - \xi_i, \quad i = l + 1, \dots, m \\ & \xi_i \ge 0, \quad i = 1, \dots, m "
            r"\end{aligned} \tag{13.9}",
            en=r"It is the soft-margin SVM, with the guesses $\hat{y}_i$ as further unknowns. Their slack has its own "
            "price $C_u$, which starts far below $C_l$ and is doubled until it reaches it.",
            zh=r"这就是软间隔支持向量机，只是把未标记样本的伪标记 $\hat{y}_i$ 也当作变量。它们的松弛量另有权重 $C_u$，"
            "起初远小于 $C_l$，此后逐轮加倍，直到与 $C_l$ 相等。",
        )
    ],
    given=["a < 1", "b < 1", OLD + " > 2"],
    chain=[
        NEW,
        step(
            "< 2",
            en="If both terms are positive, they make $2 + a + b$, and $a + b < 0$. If not, there is one term at "
            "most, and it is under 2.",
            zh="若两项都为正，其和为 $2 + a + b$，而 $a + b < 0$；否则至多只剩一项，它小于 2。",
        ),
        step("< " + OLD, en="This is the condition for the swap.", zh="这正是交换的条件。"),
    ],
    slips=[
        slip(
            "< " + OLD,
            given=["a < 1", "b < 1"],
            en="Any two points with slack are swapped. Both may be on the right side, inside the margin.",
            zh="只要两个点都有松弛量就交换。它们可能都分对了，只是落在间隔之内。",
        )
    ],
    numbers={"a": -0.5, "b": 0.25},
)
swap.concludes(swap)
swap.formula(
    en="The guesses may be lopsided: $u_+$ positive and $u_-$ negative. So $C_u$ is split into a price for each sign, "
    "higher for the rarer one. Then both signs weigh the same in all.",
    zh="伪标记可能很不平衡，设正例有 $u_+$ 个、反例有 $u_-$ 个。为此把 $C_u$ 按正反例拆成两个权重，样本少的一方权重大，"
    "使两方的总权重相等。",
    inherit=False,
    given=["u_+ > 0", "u_- > 0"],
    where=[r"C_u^+ = \frac{u_-}{u_+} C_u^- \tag{13.10}"],
    chain=["u_+ C_u^+", step("= u_- C_u^-", en="$u_+$ cancels.", zh="约去 $u_+$。")],
)


@swap.by_enumeration(
    en="Swap the guesses for a grid of outputs, and take the hinge losses afterwards.",
    zh="让输出取遍网格，交换猜测后计算 hinge 损失。",
    measures=NEW,
    value="after",
)
@swap.by_enumeration(en="Take them before the swap.", zh="计算交换之前的损失。", measures=OLD, value="before")
def swapped() -> Iterator[Case]:
    guesses = np.array([1, -1])
    for outputs in product([Fraction(quarters, 4) for quarters in (-9, -3, -1, 0, 2, 3, 7)], repeat=2):
        before, after = (np.maximum(0, 1 - labels * outputs).sum() for labels in (guesses, guesses[::-1]))
        a, b = guesses * outputs
        yield Case(a=a, b=b, before=before, after=after)
