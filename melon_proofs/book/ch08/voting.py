"""How often a vote is wrong, and how many learners can vote on a sample that they never saw."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch02.resampling import left_out
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, erratum, in_prose, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_resamples, all_vectors

WRONG = r"\sum_{k=0}^{\lfloor T/2 \rfloor} \binom{T}{k} (1 - \epsilon)^k \epsilon^{T-k}"
BOUND = r"\exp\left(-\frac{1}{2} T (1 - 2 \epsilon)^2\right)"
LOST = r"P(X \le \lfloor T/2 \rfloor)"
VOTERS = [r"T \in \mathbb{N}^+", r"X \sim \mathrm{Bin}(T, 1 - \epsilon)"]

vote = Claim(
    "ch08.majority-vote",
    en="A majority of independent voters is rarely wrong",
    zh="独立分类器的多数投票很少出错",
    question=(
        r"Each of $T$ classifiers is wrong with chance $\epsilon$, independently of the others. How often is their "
        r"majority wrong, if a tie counts as wrong?",
        r"$T$ 个分类器各自以概率 $\epsilon$ 出错，且相互独立。若平票也算错，多数投票出错的概率是多少？",
    ),
    opening=[
        definition(
            r"P(h_i(x) \ne f(x)) = \epsilon \tag{8.1}",
            en="Each classifier $h_i$ says −1 or +1, and differs from the truth $f$ with the same chance.",
            zh="每个基分类器 $h_i$ 输出 −1 或 +1，与真实标记 $f$ 不一致的概率都相同。",
        ),
        definition(
            r"H(x) = \operatorname{sign}\left(\sum_{i=1}^{T} h_i(x)\right) \tag{8.2}",
            en="The sign of their sum is the answer of the majority, or 0 in a tie.",
            zh="各输出之和的符号就是多数票的结果，平票时为 0。",
        ),
    ],
    says=(
        r"Let $X$ count the right voters. They are independent, so it is binomial, with the mean $T (1 - \epsilon)$. "
        r"The first line is $P(H(x) \ne f(x))$. Write it as a shortfall from the mean.",
        r"记 $X$ 为答对的分类器个数。由独立性，它服从二项分布，期望为 $T (1 - \epsilon)$。"
        r"第一行就是 $P(H(x) \ne f(x))$，把它改写成低于期望的形式。",
    ),
    source=Source(section="8.1"),
    keywords=[
        ("ensemble learning", "集成学习"),
        ("majority vote", "多数投票"),
        ("Hoeffding's inequality", "Hoeffding 不等式"),
    ],
    given=[*VOTERS, r"0 < \epsilon \le \frac{1}{2}"],
    chain=[
        LOST,
        step(r"= P\left(X \le \frac{T}{2}\right)", en="$X$ is a whole number.", zh="$X$ 是整数。"),
        step(
            r"= P\left(\frac{X}{T} - (1 - \epsilon) \le -\frac{1 - 2 \epsilon}{2}\right)",
            en=r"Divide both sides by $T$, and subtract the mean $1 - \epsilon$.",
            zh=r"两边同除以 $T$，再减去期望 $1 - \epsilon$。",
        ),
    ],
    numbers={"T": 3, "epsilon": 0.25},
    closing=[
        in_prose(
            r"P\left(\frac{X}{T} - (1 - \epsilon) \le -\delta\right) \le \exp(-2 T \delta^2)",
            en=r"$X / T$ is a mean of $T$ independent zeros and ones, so Hoeffding's inequality applies. At "
            r"$\delta = (1 - 2 \epsilon) / 2$ it gives the book's bound.",
            zh=r"$X / T$ 是 $T$ 个独立的 0/1 变量的平均值，可以使用 Hoeffding 不等式。"
            r"取 $\delta = (1 - 2 \epsilon) / 2$ 即得书中的上界。",
        )
    ],
)
bounded = vote.formula(
    en="The bound also has a direct proof. It falls exponentially with $T$.",
    zh="这个上界也可以直接证明。它随 $T$ 按指数速度下降。",
    chain=[
        LOST,
        step(
            "= " + WRONG,
            en="Add up the chances that exactly $k$ voters are right.",
            zh="把恰有 $k$ 个分类器答对的概率相加。",
        ),
        step(
            r"\le \sum_{k=0}^{\lfloor T/2 \rfloor} \binom{T}{k} (\epsilon (1 - \epsilon))^{T/2}",
            en=r"Raise $k$ to $T/2$ in the powers. That trades factors $\epsilon$ for factors $1 - \epsilon$, which "
            r"are no smaller.",
            zh=r"把幂中的 $k$ 增大到 $T/2$，相当于把若干个因子 $\epsilon$ 换成不小于它的 $1 - \epsilon$。",
        ),
        step(
            r"\le \sum_{k=0}^{T} \binom{T}{k} (\epsilon (1 - \epsilon))^{T/2}",
            en="Add the other terms, which are positive.",
            zh="补上其余各项，它们都是正的。",
        ),
        step(
            r"= 2^T (\epsilon (1 - \epsilon))^{T/2}",
            en="The binomial coefficients add up to $2^T$.",
            zh="二项式系数之和为 $2^T$。",
        ),
        step(
            r"= (1 - (1 - 2 \epsilon)^2)^{T/2}",
            en="Take the 2 into the bracket as a 4, and complete the square.",
            zh="把 2 移入括号成为 4，再配方。",
        ),
        step(r"\le " + BOUND + r" \tag{8.3}", en=r"Use $1 - x \le e^{-x}$.", zh=r"利用 $1 - x \le e^{-x}$。"),
    ],
    slips=[
        slip(
            r"\le " + BOUND,
            given=[*VOTERS, r"0 < \epsilon < 1"],
            en="The bound is used for voters who are worse than a coin.",
            zh="把这个界用在了不如随机猜测的分类器上。",
            erratum=erratum(
                "caveat",
                printed=(
                    r"Equation 8.3 itself sets no condition on $\epsilon$.",
                    r"式 8.3 本身没有对 $\epsilon$ 加以限制。",
                ),
                correct=(r"It needs $\epsilon \le 1/2$.", r"它要求 $\epsilon \le 1/2$。"),
                at="8.3",
            ),
        )
    ],
    numbers={"T": 3, "epsilon": 0.25},
)
vote.concludes(bounded)


def majority_error(voters: int, error: Any) -> Any:
    right = all_vectors(voters)
    lost = right[right.sum(axis=1) <= (1 - right).sum(axis=1)]
    return np.where(lost, 1 - error, error).prod(axis=1).sum()


@bounded.by_enumeration(
    en="List who is right and who is wrong in every way, and add up the chances of the lost votes.",
    zh="列出各分类器对错的所有组合，把投票出错的那些的概率相加。",
    measures=WRONG,
    T=sweep(range(1, 8), deep=range(1, 13), most=14),
    epsilon=[Fraction(1, 10), Fraction(1, 4), Fraction(1, 2)],
)
def all_votes(T: int, epsilon: Fraction) -> Case:
    return Case(majority_error(T, epsilon), visited=2**T)


too_bad = vote.formula(
    en="Five voters who are wrong nine times in ten make a majority that is worse still. The would-be bound is far "
    "below its error.",
    zh="五个错误率为十分之九的分类器，多数投票只会更差，所谓的上界远低于它的错误率。",
    inherit=False,
    where=["T = 5", r"\epsilon = \frac{9}{10}"],
    chain=[f"({WRONG}, {BOUND})", step(r"\approx (0.991, 0.202)", en="Put in the numbers.", zh="代入数值。")],
)


@too_bad.by_enumeration(measures=WRONG, en="List the 32 outcomes.", zh="列出 32 种结果。")
def five_bad_voters() -> Case:
    return Case(majority_error(5, Fraction(9, 10)), visited=32)


@vote.figure(
    en=r"The error of the majority and its bound, for $\epsilon = 0.3$. An even number of voters can tie.",
    zh=r"$\epsilon = 0.3$ 时多数投票的错误率及其上界。分类器个数为偶数时可能出现平票。",
)
def falling(canvas: Canvas) -> None:
    T = np.arange(1, 41)
    canvas.axes.semilogy(T, canvas.evaluate(BOUND, T=T, epsilon=0.3), "--", label=canvas.say("bound", "上界"))
    canvas.axes.semilogy(T, canvas.evaluate(WRONG, T=T, epsilon=0.3), ".-", label=canvas.say("error", "错误率"))
    canvas.axes.set_xlabel(canvas.say("voters, T", "分类器个数 T"))
    canvas.axes.legend()


LISTED: dict[str, Any] = {
    "en": "List every way to draw the $T$ resamples, and count those that omit the first sample.",
    "zh": "列出 $T$ 次自助采样的所有结果，数出其中不含第一个样本的有几次。",
}

bag = Claim(
    "ch08.out-of-bag",
    en="How many learners vote out of bag",
    zh="包外估计中有多少个学习器参与投票",
    question=(
        "Bagging trains $T$ learners, each on a bootstrap resample of the $m$ samples. A sample is judged out of bag "
        "by the learners that never saw it. How many are they?",
        "Bagging 训练 $T$ 个学习器，每个都使用 $m$ 个样本的一次自助采样。包外估计只让没见过某个样本的学习器对它投票。"
        "这样的学习器有多少？",
    ),
    says=(
        "Each resample omits the sample with chance $q$, independently. Let $s_t$ be 1 if resample $t$ omits it, and "
        "mark each omission with a factor $z$. The chance of $k$ omissions is then the coefficient of $z^k$: the "
        "number is binomial.",
        "每次采样都独立地以概率 $q$ 漏掉该样本。第 $t$ 次漏掉时记 $s_t$ 为 1，并为每次遗漏乘上一个因子 $z$。"
        "于是恰好漏掉 $k$ 次的概率就是 $z^k$ 的系数，可见次数服从二项分布。",
    ),
    source=Source(section="8.3.1"),
    keywords=[
        "Bagging",
        ("out-of-bag estimate", "包外估计"),
        "OOB",
        ("random forest", "随机森林"),
        ("bootstrap sampling", "自助采样"),
    ],
    opening=[
        definition(
            r"H^{\mathrm{oob}}(x) = \arg\max_{y \in \mathcal{Y}} \sum_{t=1}^{T} \mathbb{I}(h_t(x) = y) \cdot "
            r"\mathbb{I}(x \notin D_t) \tag{8.20}",
            en="The first indicator is a vote for $y$. The second counts it only if $x$ is not in $D_t$, the resample "
            "that $h_t$ was trained on.",
            zh="第一个指示函数表示投给 $y$ 的一票；第二个要求 $x$ 不在 $h_t$ 的训练集 $D_t$ 中，这一票才算数。",
        ),
        definition(
            r"\epsilon^{\mathrm{oob}} = \frac{1}{|D|} \sum_{(x, y) \in D} \mathbb{I}(H^{\mathrm{oob}}(x) \ne y) "
            r"\tag{8.21}",
            en="The share of the samples on which that vote is wrong estimates the generalisation error.",
            zh="包外预测出错的样本所占的比例，就是泛化误差的包外估计。",
        ),
    ],
    given=[r"m, T \in \mathbb{N}^+"],
    where=[r"q = \left(1 - \frac{1}{m}\right)^m"],
    chain=[
        r"\sum_{s \in \{0,1\}^{T}} \prod_{t=1}^{T} (s_t q z + (1 - s_t) (1 - q))",
        step(
            "= (q z + 1 - q)^T",
            en="The sum over all patterns is a product of one sum for each resample.",
            zh="对所有组合求和，等于对每次采样分别求和再相乘。",
        ),
        step(
            r"= \sum_{k=0}^{T} \binom{T}{k} (q z)^k (1 - q)^{T-k}",
            en="Use the binomial theorem.",
            zh="利用二项式定理。",
        ),
    ],
    numbers={"m": 2, "T": 2, "z": 2},
)
bag.concludes(bag)
nobody = bag.formula(
    en="So it can happen that every learner saw the sample, and nobody votes.",
    zh="所以有可能每个学习器都见过该样本，于是无人投票。",
    chain=[
        r"\prod_{t=1}^{T} (1 - q)",
        step("= (1 - q)^T", en="Each of the $T$ resamples must hold it.", zh="$T$ 次采样都必须采到它。"),
    ],
    slips=[
        slip(
            "0",
            en="Every sample is taken to have an out-of-bag vote.",
            zh="以为每个样本都有包外预测。",
            erratum=erratum(
                "caveat",
                printed=(
                    "Equation 8.21 averages the out-of-bag errors of all the samples.",
                    "式 8.21 对所有样本的包外误差求平均。",
                ),
                correct=(
                    "A sample has no such vote with chance $(1 - q)^T$, which matters when $T$ is small.",
                    "一个样本没有包外预测的概率是 $(1 - q)^T$，$T$ 较小时不可忽略。",
                ),
                at="8.21",
            ),
        ),
        slip("q^T", en="That is the chance that every learner votes.", zh="这是所有学习器都参与投票的概率。"),
    ],
    numbers={"m": 3, "T": 2},
)


def bags_by_omissions(size: int, learners: int) -> list[int]:
    """Of all the ways to draw the resamples, how many omit the first sample 0, 1, 2, ... times."""
    omits = left_out(all_resamples(size))[:, 0]
    omissions = omits[all_vectors(learners, range(len(omits)))].sum(axis=1)
    return [int((omissions == count).sum()) for count in range(learners + 1)]


@bag.by_enumeration(**LISTED, value="marked", m=range(2, 4), T=range(1, 4))
@nobody.by_enumeration(**LISTED, value="never", m=range(2, 4), T=range(1, 4))
def all_bags(m: int, T: int) -> Iterator[Case]:
    ways = bags_by_omissions(m, T)
    for z in range(2, T + 3):  # T + 1 values fix all the coefficients
        marked = Fraction(sum(count * z**k for k, count in enumerate(ways)), sum(ways))
        yield Case(marked=marked, never=Fraction(ways[0], sum(ways)), z=z, visited=sum(ways) if z == 2 else 0)


small = bag.fact(
    en="Three samples and two learners give 729 pairs of resamples. The first sample gets no vote in 361 of them, one "
    "in 304, and two in 64.",
    zh="3 个样本、2 个学习器共有 729 对采样结果。第一个样本在其中 361 对里没有票，304 对里有一票，64 对里有两票。",
    expected=(361, 304, 64),
)


@small.by_enumeration(en="List them.", zh="逐一列出。")
def three_samples_two_learners() -> Case:
    ways = bags_by_omissions(3, 2)
    return Case(ways, visited=sum(ways))
