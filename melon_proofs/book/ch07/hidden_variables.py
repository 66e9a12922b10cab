"""Learning by EM when something is hidden."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from melon_proofs.book.ch07.models import coin_chances, coin_round
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, slip, step
from melon_proofs.numeric.arrays.enumeration import all_vectors

EACH = r"\sum_{z=1}^{K} "
GAIN = r"\ln " + EACH + r"b_z - \ln " + EACH + "a_z"
NEW_Q, OLD_Q = EACH + r"q_z \ln b_z", EACH + r"q_z \ln a_z"
POSTERIOR = r"q_z = \frac{a_z}{\sum_{k=1}^{K} a_k}"

em = Claim(
    "ch07.em-monotone",
    en="A round of EM never lowers the likelihood",
    zh="EM 算法的每一轮都不会使似然下降",
    question=(
        "EM does not maximise the likelihood of the data $X$. It maximises the expected log-likelihood of $X$ together "
        "with the hidden $Z$. Why does that help?",
        "EM 算法并不直接最大化观测数据 $X$ 的似然，而是最大化 $X$ 与隐变量 $Z$ 的对数似然的期望。这为什么有效？",
    ),
    says=(
        "The likelihood of what is seen sums out what is hidden. A logarithm of a sum is hard to maximise.",
        "观测数据的似然要对隐变量求和，而和的对数很难直接最大化。",
    ),
    source=Source(section="7.6"),
    keywords=[
        "EM",
        ("expectation-maximisation", "期望最大化"),
        ("latent variable", "隐变量"),
        ("Jensen's inequality", "Jensen 不等式"),
        "ELBO",
        ("Q function", "Q 函数"),
    ],
    chain=[
        r"\ln P(X \mid \Theta)",
        step(
            r"= \ln \sum_Z P(X, Z \mid \Theta) \tag{7.35}",
            en=r"Add up over all values of $Z$. This is $LL(\Theta \mid X)$.",
            zh=r"对 $Z$ 的所有取值求和。这就是 $LL(\Theta \mid X)$。",
        ),
    ],
    closing=[
        definition(
            r"Q(\Theta \mid \Theta^t) = \mathbb{E}_{Z \mid X, \Theta^t} \ln P(X, Z \mid \Theta) \tag{7.36}",
            en="The E step finds the posterior of $Z$ under the old parameters, and takes the expectation under it. "
            "Now the logarithm is inside the sum.",
            zh="E 步用旧参数求出 $Z$ 的后验分布，并按它求期望。这样对数就到了求和号里面。",
        ),
        definition(
            r"\Theta^{t+1} = \arg\max_\Theta Q(\Theta \mid \Theta^t) \tag{7.37}",
            en="The M step maximises that.",
            zh="M 步使这个期望最大。",
        ),
    ],
)
em.formula(
    en=r"Write $b_z$ for $P(X, Z = z \mid \Theta)$. Any distribution $q_z$ gives a lower bound on (7.35). But for a "
    r"term with no $\Theta$, the bound is the expectation of $\ln b_z$.",
    zh=r"记 $b_z = P(X, Z = z \mid \Theta)$。任何分布 $q_z$ 都给出式 (7.35) 的一个下界。除去与 $\Theta$ 无关的一项，"
    r"这个下界就是 $\ln b_z$ 的期望。",
    given=["b_z > 0", "q_z > 0", EACH + "q_z = 1"],
    chain=[
        r"\ln " + EACH + "b_z",
        step(
            r"= \ln " + EACH + r"q_z \frac{b_z}{q_z}",
            en="Multiply and divide each term by $q_z$. The sum is now an expectation.",
            zh="每一项同乘同除以 $q_z$，和式就成了一个期望。",
        ),
        step(
            r"\ge " + EACH + r"q_z \ln \frac{b_z}{q_z}",
            en="The logarithm is concave (Jensen's inequality).",
            zh="对数函数是凹函数（Jensen 不等式）。",
        ),
    ],
    numbers={"b": [0.4, 0.1], "q": [0.5, 0.5]},
)
em.formula(
    en="The E step picks the posterior because it makes the bound touch. Write $a_z$ for the joint chance under the "
    "old parameters.",
    zh="E 步之所以取后验分布，是因为它使下界在旧参数处取到等号。记旧参数下的联合概率为 $a_z$。",
    given=["a_z > 0"],
    where=[POSTERIOR],
    chain=[
        EACH + r"q_z \ln \frac{a_z}{q_z}",
        step(
            "= " + EACH + r"q_z \ln \sum_{k=1}^{K} a_k",
            en="The ratio is the same for every $z$.",
            zh="这个比值对每个 $z$ 都相同。",
        ),
        step(r"= \ln " + EACH + "a_z", en="The $q_z$ add up to 1.", zh="各 $q_z$ 之和为 1。"),
    ],
    numbers={"a": [0.3, 0.1]},
)
gain = em.formula(
    en="The M step makes $Q$ as large as it can, and so at least as large as before. With $b_z$ under the new "
    "parameters, the log-likelihood of $X$ gains:",
    zh="M 步使 $Q$ 最大，因而至少不比原来小。以 $b_z$ 表示新参数下的联合概率，则 $X$ 的对数似然的增量为：",
    given=["a_z > 0", "b_z > 0", NEW_Q + r" \ge " + OLD_Q],
    where=[POSTERIOR],
    chain=[
        GAIN,
        step(
            r"= \ln " + EACH + r"q_z \frac{b_z}{a_z}",
            en="Make it one logarithm, and multiply and divide each term by $a_z$.",
            zh="合并成一个对数，每一项同乘同除以 $a_z$。",
        ),
        step(
            r"\ge " + EACH + r"q_z \ln \frac{b_z}{a_z}",
            en="The logarithm is concave (Jensen's inequality).",
            zh="对数函数是凹函数（Jensen 不等式）。",
        ),
        step(f"= {NEW_Q} - {OLD_Q}", en="This is what the M step gains.", zh="这正是 M 步使期望增加的量。"),
        step(r"\ge 0", en="The M step could have kept the old parameters.", zh="M 步至少可以保持原来的参数不变。"),
    ],
    slips=[
        slip(
            f"= {NEW_Q} - {OLD_Q}",
            en="The likelihood is taken to gain just what the M step gains. It usually gains more.",
            zh="以为似然的增量恰好等于 M 步的增量，其实通常更多。",
        ),
    ],
    numbers={"a": [0.1, 0.1], "b": [0.4, 0.1]},
)
em.concludes(gain)
em.formula(
    en="For independent samples, $Q$ needs no sum over all combinations of their hidden values. Take two, with the "
    "posteriors $q_z$ and $r_k$ and the joint chances $b_z$ and $c_k$. More samples split off in the same way.",
    zh="样本相互独立时，计算 $Q$ 不必遍历各隐变量取值的所有组合。以两个样本为例，设后验分别为 $q_z$、$r_k$，"
    "联合概率分别为 $b_z$、$c_k$。样本更多时可以照此逐个分出。",
    given=["b_z > 0", "c_k > 0", EACH + "q_z = 1", r"\sum_{k=1}^{K} r_k = 1"],
    chain=[
        EACH + r"\sum_{k=1}^{K} q_z r_k \ln(b_z c_k)",
        step(
            "= " + NEW_Q + r" + \sum_{k=1}^{K} r_k \ln c_k",
            en="The logarithm splits in two. In each part, the other sample's posterior adds up to 1.",
            zh="对数拆成两部分；在每一部分中，另一个样本的后验之和为 1。",
        ),
    ],
)

TOSSES = np.array([[1, 1, 1, 1, 0], [1, 1, 0, 1, 1], [0, 0, 1, 0, 0], [0, 0, 0, 0, 0]])


def coin_rounds(tosses: Any, first: float, second: float, rounds: int) -> list[Floats]:
    path = [np.array([[0.5, first], [0.5, second]])]
    for _ in range(rounds):
        path.append(coin_round(tosses, path[-1]))
    return path


def log_likelihood(tosses: Any, coins: Floats) -> float:
    return float(np.log(coin_chances(tosses, coins).sum(axis=1)).sum())


@gain.by_running(
    en="Four rows of tosses each come from one of two coins. Run EM, and list the 16 ways to assign the coins. Only "
    "rounds that meet the condition count.",
    zh="四组抛掷结果各来自两枚硬币之一。运行 EM，并列出硬币的 16 种指派。只计入满足条件的轮次。",
    measures=GAIN,
)
def rounds_on_coins(rng: np.random.Generator) -> Iterator[Case]:
    hidden = all_vectors(len(TOSSES))
    for first, second in rng.uniform(0.2, 0.8, (4, 2)):
        for old, new in pairwise(coin_rounds(TOSSES, first, second, 3)):
            a, b = (coin_chances(TOSSES, coins)[range(len(TOSSES)), hidden].prod(axis=1) for coins in (old, new))
            yield Case(log_likelihood(TOSSES, new) - log_likelihood(TOSSES, old), a=a, b=b)


@em.figure(
    en="EM on the two coins, from three guesses at their chances of heads. If the guesses are equal, it never tells "
    "the coins apart.",
    zh="从三组初始的正面概率出发，对两枚硬币运行 EM。若两个初值相同，它永远分不开这两枚硬币。",
)
def climbs(canvas: Canvas) -> None:
    for first, second in [(0.3, 0.8), (0.6, 0.62), (0.7, 0.7)]:
        heights = [log_likelihood(TOSSES, coins) for coins in coin_rounds(TOSSES, first, second, 7)]
        canvas.axes.plot(heights, "o-", label=f"{first}, {second}")
    canvas.axes.set(xlabel=canvas.say("round", "轮次"), ylabel=canvas.say("log-likelihood", "对数似然"))
    canvas.axes.legend(title=canvas.say("start", "初值"))
