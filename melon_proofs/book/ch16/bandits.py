"""One state and several actions: keeping an average, and choosing what to try."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.claims import Canvas, Case, Claim, Draws, Source, slip, step, sweep

COUNT, RATE = r"n \in \mathbb{N}^+", r"0 < \alpha < 1"
UPDATED: dict[str, Any] = {
    "en": "Run the update on random rewards, in fractions.",
    "zh": "对随机的奖赏逐个更新，用分数精确计算。",
    "n": sweep(range(1, 6), most=100),
}

running_mean = Claim(
    "ch16.incremental-mean",
    en="Averaging rewards one at a time",
    zh="增量式地计算平均奖赏",
    question=(
        "An action has given the rewards $v_i$. Must we store them all to know their mean? And what is computed if "
        "the step towards each new reward is a constant?",
        "一个动作先后得到奖赏 $v_i$。要知道平均奖赏，必须把它们全存下来吗？如果每次向新奖赏靠近的步长是常数，"
        "算出的又是什么？",
    ),
    says=(
        "The old mean $Q$ and the count are enough. Move $1/n$ of the way to the new reward. "
        "The first reward simply replaces the start.",
        "只需记住原来的均值 $Q$ 和次数，再向新奖赏靠近 $1/n$。第一个奖赏则直接取代初值。",
    ),
    source=Source(section="16.2.2", equations="16.2, 16.3, 16.29"),
    given=[COUNT, r"n \ge 2"],
    where=[r"Q = \frac{1}{n - 1} \sum_{i=1}^{n-1} v_i"],
    chain=[
        r"Q + \frac{1}{n} (v_n - Q)",
        step(r"= \frac{(n - 1) Q + v_n}{n}", en="Use the common denominator.", zh="通分。"),
        step(
            r"= \frac{1}{n} \sum_{i=1}^{n} v_i",
            en="$(n - 1) Q$ is the sum of the earlier rewards.",
            zh="$(n - 1) Q$ 就是此前各次奖赏之和。",
        ),
    ],
    slips=[
        slip(
            r"\frac{Q + v_n}{2}",
            en="The old mean and the new reward are given equal weight.",
            zh="给了原来的均值和新奖赏相同的权重。",
        )
    ],
    numbers={"n": 3, "v": [1, 3, 8]},
)
forgetting = running_mean.formula(
    en=r"With a constant step $\alpha$ from a start $q$, old rewards fade. By induction: if the result "
    "holds for $n - 1$ rewards, giving $Q$, then one more update gives it for $n$.",
    zh=r"从初值 $q$ 出发并使用固定步长 $\alpha$ 时，旧的奖赏逐渐被淡忘。用归纳法："
    "若结论对 $n - 1$ 个奖赏成立，所得为 $Q$，则再更新一次，结论对 $n$ 也成立。",
    inherit=False,
    given=[COUNT, RATE],
    where=[r"Q = (1 - \alpha)^{n-1} q + \sum_{i=1}^{n-1} (1 - \alpha)^{n-1-i} \alpha v_i"],
    chain=[
        r"Q + (v_n - Q) \alpha",
        step(r"= (1 - \alpha) Q + \alpha v_n", en="Collect the terms in $Q$.", zh="合并含 $Q$ 的项。"),
        step(
            r"= (1 - \alpha)^n q + \sum_{i=1}^{n} (1 - \alpha)^{n-i} \alpha v_i",
            en=r"Each old weight shrinks by $1 - \alpha$, and the new reward joins the sum.",
            zh=r"原有的权重都乘以 $1 - \alpha$，新奖赏并入和式。",
        ),
    ],
    numbers={"n": 2, "v": [4, 8], "q": 0, "alpha": Fraction(1, 2)},
)
weights = running_mean.formula(
    en="It is still a weighted mean, if the weight of the start is counted.",
    zh="把初值的权重也算上，它仍是一个加权平均。",
    inherit=False,
    given=[COUNT, RATE],
    chain=[
        r"(1 - \alpha)^n + \sum_{i=1}^{n} (1 - \alpha)^{n-i} \alpha",
        step(r"= (1 - \alpha)^n + 1 - (1 - \alpha)^n", en="Add up the geometric series.", zh="等比数列求和。"),
        step("= 1", en="The powers cancel.", zh="两个幂相消。"),
    ],
    slips=[
        slip(
            r"\sum_{i=1}^{n} (1 - \alpha)^{n-i} \alpha = 1",
            en="The weight of the start is forgotten.",
            zh="漏掉了初值的权重。",
        )
    ],
    numbers={"n": 2, "alpha": Fraction(1, 2)},
)


def updated(estimate: Fraction, rewards: list[int], alpha: Fraction | None = None) -> Fraction:
    """With no `alpha`, the step is one over the count."""
    for count, reward in enumerate(rewards, 1):
        estimate += (reward - estimate) * (alpha or Fraction(1, count))
    return estimate


@running_mean.by_enumeration(**UPDATED)
def shrinking_steps(n: int, rng: np.random.Generator) -> Case:
    v = rng.integers(2, 20, n).tolist()
    return Case(updated(Fraction(7), v), v=v)


@forgetting.by_enumeration(alpha=(Fraction(1, 3), Fraction(3, 4)), **UPDATED)
def constant_steps(n: int, alpha: Fraction, rng: np.random.Generator) -> Case:
    q, *v = rng.integers(2, 20, n + 1).tolist()
    return Case(updated(Fraction(q), v, alpha), v=v, q=q)


@weights.by_enumeration(en="Let the start and all the rewards be 1.", zh="令初值和所有奖赏都为 1。", n=(1, 4))
def all_ones(n: int) -> Case:
    return Case(updated(Fraction(1), [1] * n, Fraction(1, 3)), alpha=Fraction(1, 3))


ACTIONS = [r"j, k, K \in \mathbb{N}^+", r"1 \le k \le K", r"1 \le j \le K"]
SOFTMAX = r"\frac{e^{Q_k / \tau}}{\sum_{i=1}^{K} e^{Q_i / \tau}}"

greedy = Claim(
    "ch16.exploration",
    en="Two ways to explore: ε-greedy and softmax",
    zh="两种探索方式：ε-贪心与 Softmax",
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
    source=Source(section="16.2.2", equations="16.4, 16.20"),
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


worse = greedy.formula(
    en=r"Softmax favours the better estimates $Q_k$, at a temperature $\tau$. Compare an action with the best.",
    zh=r"Softmax 法按温度 $\tau$ 偏向估值 $Q_k$ 较高的动作。把一个动作与最优动作相比。",
    inherit=False,
    given=[*ACTIONS, r"\tau > 0"],
    chain=[
        SOFTMAX,
        step(r"\le \frac{e^{Q_k / \tau}}{e^{Q_j / \tau}}", en="Keep one term of the sum.", zh="分母只保留一项。"),
        step(r"= e^{-(Q_j - Q_k) / \tau}", en="Subtract the exponents.", zh="指数相减。"),
    ],
    numbers={"Q": [1, 2], "k": 1, "j": 2, "tau": 1},
)
cold = greedy.formula(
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
level = greedy.formula(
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
hot = greedy.formula(
    en="As the temperature rises, that bound tends to $1/K$. The $K$ chances add up to 1, so each tends to $1/K$.",
    zh="温度趋于无穷时，这个上界趋于 $1/K$。而 $K$ 个概率之和为 1，所以每一个都趋于 $1/K$。",
    inherit=False,
    given=[r"K \in \mathbb{N}^+", r"D \ge 0"],
    chain=[
        r"\lim_{\tau \to \infty} \frac{e^{D / \tau}}{K}",
        step(r"= \frac{1}{K}", en="The exponent tends to 0.", zh="指数趋于 0。"),
    ],
    numbers={"D": 1, "K": 3},
)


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


@greedy.figure(en="Softmax goes from greedy to uniform as it warms.", zh="随着温度升高，Softmax 从贪心过渡到均匀。")
def warming(canvas: Canvas) -> None:
    taus = np.geomspace(0.05, 50, 60)
    canvas.axes.semilogx(taus, [softmax(ESTIMATES, tau) for tau in taus], label=[f"Q = {Q:g}" for Q in ESTIMATES])
    canvas.axes.set(xlabel=canvas.say("temperature τ", "温度 τ"), ylabel=canvas.say("chance", "被选中的概率"))
    canvas.axes.legend()
