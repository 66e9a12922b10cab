"""Learning by EM when something is hidden."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from melon_proofs.book.ch07.models import coin_chances, coin_round
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step
from melon_proofs.numeric.arrays.enumeration import all_vectors

EACH = r"\sum_{z=1}^{K} "
GAIN = r"\ln " + EACH + r"b_z - \ln " + EACH + "a_z"
NEW_Q, OLD_Q = EACH + r"q_z \ln b_z", EACH + r"q_z \ln a_z"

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
        "Write $a_z$ for the chance of $X$ and $Z = z$ under the old parameters, and $b_z$ for that under the new. The "
        "E step finds the posterior $q_z$. The M step makes the expectation under it as large as it can, and so at "
        "least as large as before. Then the log-likelihood of $X$ gains:",
        "记旧参数下 $X$ 与 $Z = z$ 的联合概率为 $a_z$，新参数下为 $b_z$。E 步求出后验概率 $q_z$；M "
        "步使该后验下的期望最大，因而至少不比原来小。于是 $X$ 的对数似然的增量为：",
    ),
    source=Source(section="7.6", equations="7.35-7.37"),
    given=["a_z > 0", "b_z > 0", NEW_Q + r" \ge " + OLD_Q],
    where=[r"q_z = \frac{a_z}{\sum_{k=1}^{K} a_k}"],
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
TOSSES = np.array([[1, 1, 1, 1, 0], [1, 1, 0, 1, 1], [0, 0, 1, 0, 0], [0, 0, 0, 0, 0]])


def coin_rounds(tosses: Any, first: float, second: float, rounds: int) -> list[Floats]:
    path = [np.array([[0.5, first], [0.5, second]])]
    for _ in range(rounds):
        path.append(coin_round(tosses, path[-1]))
    return path


def log_likelihood(tosses: Any, coins: Floats) -> float:
    return float(np.log(coin_chances(tosses, coins).sum(axis=1)).sum())


@em.by_running(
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
