"""One state and several actions: keeping the average reward of each."""

from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.claims import Case, Claim, Source, slip, step, sweep

COUNT, RATE = r"n \in \mathbb{N}^+", r"0 < \alpha < 1"
BANDIT = ("multi-armed bandit", "K-摇臂赌博机")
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
        "No. The old mean and the count are enough: move $1/n$ of the way to the new reward. The first reward simply "
        "replaces the start. $Q_n$ is the book's $Q_n(k)$, the mean of action $k$ after $n$ tries.",
        "不必。只需记住原来的均值和次数，再向新奖赏靠近 $1/n$；第一个奖赏则直接取代初值。$Q_n$ 即书中的 $Q_n(k)$，"
        "是摇臂 $k$ 被尝试 $n$ 次后的平均奖赏。",
    ),
    source=Source(section="16.2.2"),
    keywords=[BANDIT, ("incremental mean", "增量式计算均值"), ("step size", "更新步长")],
    given=[COUNT, r"n \ge 2"],
    where=[r"Q_t = \frac{1}{t} \sum_{i=1}^{t} v_i"],
    chain=[
        "Q_n",
        step(
            r"= \frac{1}{n} \left(\sum_{i=1}^{n-1} v_i + v_n\right)",
            en="Split off the newest reward.",
            zh="把最新的奖赏单独写出。",
        ),
        step(
            r"= \frac{1}{n} \left((n - 1) Q_{n-1} + v_n\right) \tag{16.2}",
            en="The earlier rewards add up to their number times their mean.",
            zh="此前各次奖赏之和，等于次数乘以它们的均值。",
        ),
        step(
            r"= Q_{n-1} + \frac{1}{n} (v_n - Q_{n-1}) \tag{16.3}",
            en=r"Write $\frac{n - 1}{n}$ as $1 - \frac{1}{n}$.",
            zh=r"把 $\frac{n - 1}{n}$ 写成 $1 - \frac{1}{n}$。",
        ),
    ],
    slips=[
        slip(
            r"\frac{Q_{n-1} + v_n}{2}",
            en="The old mean and the new reward are given equal weight.",
            zh="给了原来的均值和新奖赏相同的权重。",
        )
    ],
    numbers={"n": 3, "v": [1, 3, 8]},
)
running_mean.concludes(running_mean)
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


def updated(estimate: Fraction, rewards: list[int], alpha: Fraction) -> Fraction:
    for reward in rewards:
        estimate += (reward - estimate) * alpha
    return estimate


@running_mean.by_enumeration(
    en="Store all the rewards, and average them.", zh="存下全部奖赏，再求平均。", n=sweep(range(2, 6), most=100)
)
def stored_rewards(n: int, rng: np.random.Generator) -> Case:
    v = rng.integers(2, 20, n).tolist()
    return Case(Fraction(sum(v), n), v=v)


@forgetting.by_enumeration(alpha=(Fraction(1, 3), Fraction(3, 4)), **UPDATED)
def constant_steps(n: int, alpha: Fraction, rng: np.random.Generator) -> Case:
    q, *v = rng.integers(2, 20, n + 1).tolist()
    return Case(updated(Fraction(q), v, alpha), v=v, q=q)


@weights.by_enumeration(en="Let the start and all the rewards be 1.", zh="令初值和所有奖赏都为 1。", n=(1, 4))
def all_ones(n: int) -> Case:
    return Case(updated(Fraction(1), [1] * n, Fraction(1, 3)), alpha=Fraction(1, 3))
