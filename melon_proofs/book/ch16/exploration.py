"""Choosing what to try: ε-greedy and softmax."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.book.ch16.bandits import BANDIT
from melon_proofs.claims import Canvas, Case, Claim, Draws, Source, definition, in_prose, slip, step

EXPLORING = ("exploration and exploitation", "探索与利用")
ACTIONS = [r"j, k, K \in \mathbb{N}^+", r"1 \le k \le K", r"1 \le j \le K"]
SOFTMAX = r"\frac{e^{Q_k / \tau}}{\sum_{i=1}^{K} e^{Q_i / \tau}}"

greedy = Claim(
    "ch16.exploration",
    en="How often ε-greedy tries each action",
    zh="ε-贪心法选中各动作的概率",
    question=(
        "Of $K$ actions, action $j$ alone has the best estimate so far. "
        "To keep learning we must sometimes try another. "
        "How often is action $k$ chosen?",
        "$K$ 个动作中，目前估值最高的只有动作 $j$。为了继续学习，有时必须尝试别的动作。动作 $k$ 被选中的概率是多少？",
    ),
    says=(
        r"With chance $\epsilon$, the greedy choice gives way to a draw from all $K$ actions, the best one included.",
        r"ε-贪心法以概率 $\epsilon$ 放弃贪心选择，改为从全部 $K$ 个动作（包括最优动作）中均匀地抽一个。",
    ),
    source=Source(section="16.2.2"),
    keywords=[("epsilon-greedy", "ε-贪心"), EXPLORING, BANDIT, "GLIE"],
    opening=[
        definition(
            r"\pi^\epsilon(x) = \begin{cases} \pi(x), & P = 1 - \epsilon \\ a \sim U(A), & P = \epsilon "
            r"\end{cases} \tag{16.20}",
            en=r"The ε-greedy form of a policy $\pi$ sometimes draws an action from all of $A$, with the chances "
            "shown. If "
            r"$\epsilon$ falls like one over the number of rounds, it explores for ever and yet tends to the greedy "
            "policy.",
            zh=r"策略 $\pi$ 的 ε-贪心形式：按式中所示的概率，有时改为从动作空间 $A$ 中均匀地抽取动作。"
            r"若 $\epsilon$ 按轮数的倒数减小，它既永不停止探索，又趋于贪心策略。",
        )
    ],
    given=[*ACTIONS, r"0 \le \epsilon \le 1"],
    chain=[
        r"(1 - \epsilon) \mathbb{I}(k = j) + \epsilon \sum_{i=1}^{K} \frac{1}{K} \mathbb{I}(i = k)",
        step(
            r"= (1 - \epsilon) \mathbb{I}(k = j) + \frac{\epsilon}{K}",
            en=r"One draw in $K$ gives $k$. So the best has $1 - \epsilon + \epsilon / K$, "
            r"and each other $\epsilon / K$.",
            zh=r"抽到 $k$ 的概率是 $1/K$。所以最优动作的概率为 $1 - \epsilon + \epsilon / K$，"
            r"其余各为 $\epsilon / K$。",
        ),
    ],
    slips=[
        slip(
            r"(1 - \epsilon) \mathbb{I}(k = j) + \frac{\epsilon}{K} \mathbb{I}(k \ne j)",
            en="It is forgotten that exploring can hit the best action too.",
            zh="忘了探索时也可能抽到最优动作。",
        )
    ],
    numbers={"K": 4, "k": 2, "j": 2, "epsilon": Fraction(1, 5)},
)


@greedy.by_enumeration(
    en="Go through every face of a ten-sided die, which says whether to explore, and every draw.",
    zh="用一个十面骰子决定是否探索，列出骰子的每一面与每一种抽取结果。",
    K=(2, 3),
    epsilon=(Fraction(1, 10), Fraction(7, 10)),
)
def die_and_draw(K: int, epsilon: Fraction) -> Iterator[Case]:
    actions = range(1, K + 1)
    for j, k in product(actions, actions):
        chosen = [drawn if face < 10 * epsilon else j for face, drawn in product(range(10), actions)]
        yield Case(Fraction(chosen.count(k), len(chosen)), visited=len(chosen), j=j, k=k)


warm = Claim(
    "ch16.softmax",
    en="Softmax runs from greedy to uniform",
    zh="Softmax 随温度从贪心过渡到均匀",
    question=(
        r"Softmax favours the actions with better estimates $Q_k$, at a temperature $\tau$. What does the temperature "
        "do?",
        r"Softmax 法偏向估值 $Q_k$ 较高的动作，其中有一个温度参数 $\tau$。温度起什么作用？",
    ),
    says=(
        "The odds of two actions depend on their difference, measured in temperatures.",
        "两个动作被选中的概率之比，取决于估值之差是温度的多少倍。",
    ),
    source=Source(section="16.2.3"),
    keywords=["Softmax", ("Boltzmann distribution", "Boltzmann 分布"), ("temperature", "温度"), EXPLORING, BANDIT],
    given=[*ACTIONS, r"\tau > 0"],
    where=["P_k = " + SOFTMAX + r" \tag{16.4}"],
    chain=[
        r"\frac{P_k}{P_j}",
        step(r"= e^{(Q_k - Q_j) / \tau}", en="The sum cancels. Subtract the exponents.", zh="约去和式，再把指数相减。"),
    ],
    slips=[
        slip(
            r"\frac{Q_k}{Q_j}",
            en=r"The chance is taken to be in proportion to $Q_k / \tau$, as pumpkin-book writes. It only rises with "
            "it.",
            zh=r"像南瓜书那样，以为概率正比于 $Q_k / \tau$。其实它只是随之增大。",
        )
    ],
    numbers={"Q": [1, 2], "k": 1, "j": 2, "tau": 1},
)
worse = warm.formula(
    en="Compare an action with the best one, $j$.",
    zh="把一个动作与最优动作 $j$ 相比。",
    inherit=False,
    given=[*ACTIONS, r"\tau > 0"],
    chain=[
        SOFTMAX,
        step(r"\le \frac{e^{Q_k / \tau}}{e^{Q_j / \tau}}", en="Keep one term of the sum.", zh="分母只保留一项。"),
        step(r"= e^{-(Q_j - Q_k) / \tau}", en="Subtract the exponents.", zh="指数相减。"),
    ],
    numbers={"Q": [1, 2], "k": 1, "j": 2, "tau": 1},
)
cold = warm.formula(
    en="So as the temperature falls, an action that is worse by $D$ is never chosen. Softmax becomes greedy.",
    zh="因此温度趋于 0 时，估值低了 $D$ 的动作不再被选中，Softmax 变成贪心法。",
    inherit=False,
    given=["D > 0"],
    chain=[
        r"\lim_{\tau \to 0^+} e^{-D / \tau}",
        step("= 0", en="The exponent falls without end.", zh="指数趋于负无穷。"),
    ],
    numbers={"D": 1},
)
level = warm.formula(
    en="In the other direction, let no estimate be more than $D$ below $Q_k$.",
    zh="再看另一个方向。设所有估值比 $Q_k$ 至多低 $D$。",
    inherit=False,
    given=[r"1 \le k \le K", r"\tau > 0", r"Q_i - Q_k \ge -D"],
    chain=[
        SOFTMAX,
        step(
            r"= \frac{1}{\sum_{i=1}^{K} e^{(Q_i - Q_k) / \tau}}",
            en="Divide above and below by the numerator.",
            zh="分子分母同除以分子。",
        ),
        step(
            r"\le \frac{e^{D / \tau}}{K}",
            en=r"Each term is at least $e^{-D / \tau}$.",
            zh=r"每一项都不小于 $e^{-D / \tau}$。",
        ),
    ],
    numbers={"Q": [1, 2], "k": 2, "D": 1, "tau": 10},
)
hot = warm.formula(
    en="As the temperature rises, that bound tends to $1/K$. The $K$ chances add up to 1, so each tends to $1/K$.",
    zh="温度趋于无穷时，这个上界趋于 $1/K$。而 $K$ 个概率之和为 1，所以每一个都趋于 $1/K$。",
    inherit=False,
    given=[r"K \in \mathbb{N}^+", r"D \ge 0"],
    chain=[
        r"\lim_{\tau \to \infty} \frac{e^{D / \tau}}{K}",
        step(r"= \frac{1}{K}", en="The exponent tends to 0.", zh="指数趋于 0。"),
    ],
    numbers={"D": 1, "K": 3},
    closing=[
        in_prose(
            r"\lim_{\tau \to 0^+} P_k = \mathbb{I}(k = j), \qquad \lim_{\tau \to \infty} P_k = \frac{1}{K}",
            en="So if action $j$ alone is best, a cold softmax only exploits, and a hot one only explores.",
            zh="所以，若最优动作只有 $j$，温度极低时 Softmax 仅利用，温度极高时仅探索。",
        )
    ],
)
warm.concludes(hot.closing[0])


def softmax(Q: Any, tau: float) -> Any:
    heights = np.exp((Q - np.max(Q)) / tau)
    return heights / heights.sum()


ESTIMATES = np.array([0.5, 2, 1.25])


@worse.by_simulation(
    en="Add Gumbel noise to the estimates and take the best, which samples from softmax.",
    zh="给各估值加上 Gumbel 噪声后取最大者，这等价于按 Softmax 采样。",
    measures=SOFTMAX,
    tau=(0.5, 2),
    k=(1, 2),
)
def noisy_best(tau: float, k: int, rng: np.random.Generator) -> Draws:
    chosen = (ESTIMATES + rng.gumbel(scale=tau, size=(20_000, 3))).argmax(axis=1)
    return Draws(chosen == k - 1, Q=ESTIMATES, K=3, j=2)


@worse.by_running(
    en="Run softmax on an action that is far behind, where the bound is all but met.",
    zh="对远远落后的动作运行 Softmax，此时上界几乎取到。",
    tolerance=1e-4,
)
def far_behind() -> Case:
    Q = np.array([0.5, 4.5])
    return Case(softmax(Q, 0.7)[0], tight=True, Q=Q, tau=0.7, k=1, j=2)


@level.by_running(
    en="Run softmax at several temperatures.", zh="在几个温度下运行 Softmax。", tau=(0.5, 3, 400), tolerance=1e-4
)
def barely_ahead(tau: float) -> Iterator[Case]:
    yield Case(softmax(ESTIMATES, tau)[1], Q=ESTIMATES, k=2, K=3, D=1.5)
    crowd = np.array([tau / 10] + [0] * 499)  # with one action ahead of a crowd, the bound is all but met
    yield Case(softmax(crowd, tau)[0], tight=True, Q=crowd, k=1, K=500, D=tau / 10)


@cold.by_running(value="cold", en="Run softmax at a tiny temperature.", zh="在极低的温度下运行 Softmax。", k=(1, 3))
@hot.by_running(value="hot", en="Run softmax at a huge temperature.", zh="在极高的温度下运行 Softmax。", k=(1, 2, 3))
def extremes(k: int) -> Case:
    behind = ESTIMATES.max() - ESTIMATES[k - 1]
    return Case(cold=softmax(ESTIMATES, 1e-3)[k - 1], hot=softmax(ESTIMATES, 1e9)[k - 1], D=behind, K=3)


@warm.figure(en="Softmax goes from greedy to uniform as it warms.", zh="随着温度升高，Softmax 从贪心过渡到均匀。")
def warming(canvas: Canvas) -> None:
    taus = np.geomspace(0.05, 50, 60)
    canvas.axes.semilogx(taus, [softmax(ESTIMATES, tau) for tau in taus], label=[f"Q = {Q:g}" for Q in ESTIMATES])
    canvas.axes.set(xlabel=canvas.say("temperature τ", "温度 τ"), ylabel=canvas.say("chance", "被选中的概率"))
    canvas.axes.legend()
