"""The convex losses that stand in for the 0/1 loss."""

import numpy as np

from melon_proofs.book.procedures.differences import hessian
from melon_proofs.claims import Canvas, Case, Cases, Claim, Source, erratum, slip, step

HINGE, EXPONENTIAL, LOGISTIC = r"\max(0, 1 - z)", "e^{-z}", r"\log_2(1 + e^{-z})"
MISTAKE = r"\ge \mathbb{I}(z < 0)"

surrogates = Claim(
    "ch06.surrogates",
    en="The hinge loss bounds the 0/1 loss, as do its rivals",
    zh="hinge 损失等替代损失是 0/1 损失的上界",
    question=(
        "A sample is misclassified when $z = y f(x)$ is negative. Counting mistakes is hard to optimise, so a convex "
        "loss that is never smaller takes its place. Are the usual three such losses?",
        "当 $z = y f(x)$ 为负时，样本被分错。错误个数难以直接优化，于是改用一个凸的、且处处不小于它的损失。"
        "常用的三种都符合吗？",
    ),
    says=("The hinge loss lies above the 0/1 loss.", "hinge 损失不小于 0/1 损失。"),
    source=Source(section="6.4"),
    keywords=[
        ("surrogate loss", "替代损失"),
        ("hinge loss", "hinge 损失"),
        ("exponential loss", "指数损失"),
        ("logistic loss", "对率损失"),
    ],
    where=[r"\ell_{\text{hinge}}(z) = " + HINGE + r" \tag{6.31}"],
    chain=[
        r"\ell_{\text{hinge}}(z)",
        step(MISTAKE, en="It is never negative, and exceeds 1 for $z < 0$.", zh="它总是非负，且 $z < 0$ 时大于 1。"),
    ],
    numbers={"z": -1},
)
surrogates.concludes(surrogates)

exponential = surrogates.formula(
    en="So does the exponential loss.",
    zh="指数损失也是如此。",
    inherit=False,
    where=[r"\ell_{\text{exp}}(z) = " + EXPONENTIAL + r" \tag{6.32}"],
    chain=[
        r"\ell_{\text{exp}}(z)",
        step(MISTAKE, en="It is positive, falls, and is 1 at 0.", zh="它恒为正、单调递减，在 0 处等于 1。"),
    ],
    numbers={"z": -1},
)

logistic = surrogates.formula(
    en="So does the logistic loss, in base 2.",
    zh="以 2 为底的对率损失也是如此。",
    inherit=False,
    where=[r"\ell_{\text{log}}(z) = " + LOGISTIC + r" \tag{6.33}"],
    chain=[
        r"\ell_{\text{log}}(z)",
        step(
            MISTAKE,
            en=r"It is positive, falls, and is $\log_2 2 = 1$ at 0.",
            zh=r"它恒为正、单调递减，在 0 处等于 $\log_2 2 = 1$。",
        ),
    ],
    slips=[
        slip(
            r"\ln(1 + e^{-z}) " + MISTAKE,
            en="The natural logarithm is used.",
            zh="用了自然对数。",
            erratum=erratum(
                "caveat",
                printed=(r"The logistic loss is $\log(1 + e^{-z})$.", r"对率损失为 $\log(1 + e^{-z})$。"),
                correct=(
                    "It bounds the 0/1 loss in base 2, but not in base $e$.",
                    "以 2 为底时它是 0/1 损失的上界，以 $e$ 为底则不是。",
                ),
                at="6.33",
            ),
        )
    ],
    numbers={"z": -1},
)


@surrogates.by_running(
    en="Search a grid for the least slack that lifts $z$ to 1.",
    zh="在网格上搜索能把 $z$ 补到 1 的最小松弛量。",
    measures=HINGE,
)
def least_slack() -> Cases:
    z, slacks = np.arange(-12, 13) / 4, np.arange(41) / 4
    return Cases(np.array([slacks[each + slacks >= 1].min() for each in z]), z=z)


@exponential.by_running(
    en="Take the odds against the true class.", zh="求错误类别与真实类别的几率。", measures=EXPONENTIAL, value="odds"
)
@logistic.by_running(
    en="Count the bits of surprise at the true class.",
    zh="求真实类别带来的信息量（比特）。",
    measures=LOGISTIC,
    value="bits",
)
def from_chances() -> Cases:
    right = np.arange(1, 20) / 20
    return Cases(odds=(1 - right) / right, bits=-np.log2(right), z=np.log(right / (1 - right)))


surrogates.formula(
    en="With the natural logarithm, a mistake at $z = -0.1$ would cost less than 1.",
    zh="若用自然对数，$z = -0.1$ 处的一次错误，损失还不到 1。",
    inherit=False,
    chain=[r"\ln(1 + e^{0.1})", step(r"\approx 0.744", en="$e^{0.1}$ is about 1.105.", zh="$e^{0.1}$ 约为 1.105。")],
)

surrogates.formula(
    en="The hinge is convex: it lies under each of its chords.",
    zh="hinge 损失是凸的：它位于任何一条弦的下方。",
    inherit=False,
    given=[r"0 \le t \le 1"],
    chain=[
        r"\max(0, 1 - (t a + (1 - t) b))",
        step(r"= \max(0, t (1 - a) + (1 - t) (1 - b))", en="The two weights add up to 1.", zh="两个权重之和为 1。"),
        step(
            r"\le t \max(0, 1 - a) + (1 - t) \max(0, 1 - b)",
            en="The right side is at least 0, and at least the other argument, term by term.",
            zh="右边不小于 0，逐项比较可知它也不小于另一个数。",
        ),
    ],
)

surrogates.formula(
    en="The exponential loss is convex: its second derivative is positive.",
    zh="指数损失是凸的：它的二阶导数为正。",
    inherit=False,
    chain=[
        r"\frac{d^2}{dz^2} " + EXPONENTIAL,
        step("= " + EXPONENTIAL, en="Each derivative changes the sign.", zh="每求一次导，变一次号。"),
        step("> 0", en="An exponential is positive.", zh="指数函数恒为正。"),
    ],
)

BEND = r"\frac{e^z}{(1 + e^z)^2 \ln 2}"
bend = surrogates.formula(
    en="So is the logistic loss.",
    zh="对率损失也是凸的。",
    inherit=False,
    chain=[
        r"\frac{d^2}{dz^2} " + LOGISTIC,
        step(
            "= " + BEND,
            en=r"The first derivative is $-1 / ((1 + e^z) \ln 2)$. Differentiate again.",
            zh=r"一阶导数是 $-1 / ((1 + e^z) \ln 2)$，再求一次导。",
        ),
        step("> 0", en="Every factor is positive.", zh="每个因子都为正。"),
    ],
    numbers={"z": 0},
)


@bend.by_running(en="Nudge $z$ twice.", zh="对 $z$ 做两次差分。", measures=BEND, tolerance=1e-5, z=(-2, -0.5, 0, 1, 3))
def second_difference(z: float) -> Case:
    return Case(float(hessian(lambda at: np.logaddexp(0, -at) / np.log(2), z)))


surrogates.formula(
    en="With the logistic loss in the place of the hinge, the machine is logistic regression with a penalty. A term "
    "of (3.27), with the score $f$ and a label $t$ of 0 or 1, only looks different.",
    zh="把 hinge 损失换成对率损失，就得到带正则化项的对数几率回归。式 (3.27) 的每一项（函数值为 $f$，"
    "标记 $t$ 取 0 或 1）只是写法不同。",
    inherit=False,
    given=[r"y \in \{-1, +1\}"],
    where=[r"t = \frac{y + 1}{2}"],
    chain=[
        r"-t f + \ln(1 + e^f)",
        step(r"= \ln \frac{1 + e^f}{e^{t f}}", en="Make it one logarithm.", zh="合并成一个对数。"),
        step(
            r"= \ln(1 + e^{-y f})",
            en="For a positive sample, divide through by $e^f$. For a negative one, the denominator is 1.",
            zh="对正例，分子各项除以 $e^f$；对反例，分母是 1。",
        ),
    ],
    numbers={"y": 1, "f": 2},
)


@surrogates.figure(
    en="All three pass through (0, 1). Only the hinge reaches 0, which is why most samples are not support vectors.",
    zh="三条曲线都经过 (0, 1)。只有 hinge 损失会降到 0，所以多数样本不是支持向量。",
)
def losses(canvas: Canvas) -> None:
    z, axes = np.linspace(-2, 3, 101), canvas.axes
    axes.plot([-2, 0, 0, 3], [1, 1, 0, 0], color="grey", label="0/1")
    names = {
        HINGE: ("hinge", "hinge 损失"),
        EXPONENTIAL: ("exponential", "指数损失"),
        LOGISTIC: ("logistic", "对率损失"),
    }
    for (latex, name), style in zip(names.items(), ("-", "--", "-."), strict=True):
        axes.plot(z, canvas.evaluate(latex, z=z), style, label=canvas.say(*name))
    axes.set(xlabel="z = y f(x)", ylabel=canvas.say("loss", "损失"), ylim=(-0.1, 3.2))
    axes.legend()
