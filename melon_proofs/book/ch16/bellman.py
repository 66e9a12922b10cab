"""The value of a policy, one step at a time."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch16.processes import (
    action_values,
    discounted_values,
    mean_reward,
    random_chances,
    random_process,
)
from melon_proofs.claims import Case, Claim, Source, slip, step, sweep

DISCOUNT = r"0 \le \gamma < 1"
FIRST_STEP = r"\sum_{a=1}^{K} \pi_a \sum_{j=1}^{n} P_{aj} "
REST = r"\sum_{s=1}^{N} p_{js} = 1"
EXAMPLE = {
    "pi": [Fraction(1, 2)] * 2,
    "P": [[1, 0], [0, 1]],
    "R": [[1, 0], [0, 3]],
    "p": [[1], [1]],
    "G": [[2], [6]],
}

t_step = Claim(
    "ch16.bellman-t-step",
    en="The Bellman equation for the mean reward of T steps",
    zh="T 步累积奖赏的 Bellman 等式",
    question=(
        r"Fix a state. The policy takes action $a$ with chance $\pi_a$, which leads to state $j$ with chance $P_{aj}$ "
        "and pays $R_{aj}$. The state's value is the expected average reward of $T$ steps. How does it follow from the "
        "values $V_j$ for $T - 1$ steps?",
        r"固定一个状态。策略以概率 $\pi_a$ 选择动作 $a$，随后以概率 $P_{aj}$ 转移到状态 $j$ 并得到奖赏 $R_{aj}$。"
        "状态的值是 $T$ 步平均奖赏的期望。怎样由 $T - 1$ 步的值 $V_j$ 求出它？",
    ),
    says=(
        "Split a trajectory into its first step and the rest. The rest $s$ has chance $p_{js}$ and total reward "
        "$G_{js}$, which depend on $j$ but not on how we got there: this is the Markov property.",
        "把轨迹分成第一步和其余部分。其余部分 $s$ 的概率为 $p_{js}$，总奖赏为 $G_{js}$，"
        "它们只与 $j$ 有关，与如何到达 $j$ 无关，这就是马尔可夫性。",
    ),
    source=Source(section="16.3.1", equations="16.5, 16.7"),
    given=[r"T \in \mathbb{N}", r"T \ge 2", REST],
    where=[r"V_j = \sum_{s=1}^{N} p_{js} \frac{G_{js}}{T - 1}"],
    chain=[
        FIRST_STEP + r"\sum_{s=1}^{N} p_{js} \frac{R_{aj} + G_{js}}{T}",
        step(
            "= " + FIRST_STEP + r"\cdot \left(\frac{1}{T} R_{aj} + \frac{1}{T} \sum_{s=1}^{N} p_{js} G_{js}\right)",
            en="The first reward is the same for every rest, and their chances add up to 1.",
            zh="第一步的奖赏与其余部分无关，而其余部分的概率之和为 1。",
        ),
        step(
            "= " + FIRST_STEP + r"\cdot \left(\frac{1}{T} R_{aj} + \frac{T - 1}{T} V_j\right)",
            en="The expected total of the rest is $T - 1$ times its average.",
            zh="其余部分总奖赏的期望，是其平均奖赏的 $T - 1$ 倍。",
        ),
    ],
    slips=[
        slip(
            FIRST_STEP + r"\cdot (R_{aj} + V_j)",
            en="That is the equation for totals. The book's value is an average.",
            zh="这是总奖赏满足的等式，而书中的值是平均奖赏。",
        )
    ],
    numbers=EXAMPLE | {"T": 3},
)


@t_step.by_enumeration(
    en="List every trajectory of a random process, and average its rewards.",
    zh="列出一个随机生成的决策过程的所有轨迹，求平均奖赏。",
    T=sweep([2, 3], deep=[2, 3, 4, 5], most=6),
)
def all_trajectories(T: int, rng: np.random.Generator) -> Iterator[Case]:
    process, policy = random_process(rng, 3, 2), random_chances(rng, 3, 2)
    V = [mean_reward(process, policy, j, T - 1) for j in range(3)]
    for x in range(3):
        yield Case(mean_reward(process, policy, x, T), visited=6**T, pi=policy[x], P=process.P[x], R=process.R[x], V=V)


BACKUP = r"\sum_{j=1}^{n} P_{aj} \cdot (R_{aj} + \gamma V_j)"

discounted = Claim(
    "ch16.bellman-discounted",
    en="The Bellman equation with a discount",
    zh="γ 折扣累积奖赏的 Bellman 等式",
    question=(
        r"A reward that comes $t$ steps later counts $\gamma^t$ times as much. From a fixed state, action $a$ has "
        r"chance $\pi_a$, leads to state $j$ with chance $P_{aj}$, and pays $R_{aj}$. How is the value of that state "
        "tied to the values $V_j$?",
        r"晚 $t$ 步得到的奖赏要乘以 $\gamma^t$。在一个固定的状态下，动作 $a$ 的概率为 $\pi_a$，"
        "它以概率 $P_{aj}$ 转移到状态 $j$ 并得到奖赏 $R_{aj}$。这个状态的值与各个 $V_j$ 有什么关系？",
    ),
    says=(
        "Look any finite number of steps ahead. After the first step, "
        "the rest $s$ has chance $p_{js}$ and pays $r_{j,s,t}$ "
        "in its step $t$, however we came to $j$. The last two statements show that what lies further ahead vanishes.",
        "向前看任意有限步。第一步之后，其余部分 $s$ 的概率为 $p_{js}$，其第 $t$ 步的奖赏为 $r_{j,s,t}$，"
        "与如何到达 $j$ 无关。"
        "最后两条说明，更远处的奖赏趋于 0。",
    ),
    source=Source(section="16.3.1", equations="16.8, 16.10, 16.30"),
    given=[DISCOUNT, REST],
    where=[r"V_j = \sum_{s=1}^{N} p_{js} \sum_{t=1}^{T} \gamma^{t-1} r_{j,s,t}"],
    chain=[
        FIRST_STEP + r"\sum_{s=1}^{N} p_{js} \cdot \left(R_{aj} + \sum_{t=1}^{T} \gamma^t r_{j,s,t}\right)",
        step(
            "= "
            + FIRST_STEP
            + r"\cdot \left(R_{aj} + \gamma \sum_{s=1}^{N} p_{js} \sum_{t=1}^{T} \gamma^{t-1} r_{j,s,t}\right)",
            en=r"The chances of the rest add up to 1. Every later reward has a factor $\gamma$ to spare.",
            zh=r"其余部分的概率之和为 1。此后的每个奖赏都可以提出一个因子 $\gamma$。",
        ),
        step(
            r"= \sum_{a=1}^{K} \pi_a " + BACKUP,
            en="What it multiplies is the value of state $j$.",
            zh="它所乘的正是状态 $j$ 的值。",
        ),
    ],
    slips=[
        slip(
            FIRST_STEP + r"\cdot (\gamma R_{aj} + \gamma V_j)",
            en="The first reward is discounted too.",
            zh="把第一步的奖赏也打了折扣。",
        )
    ],
    numbers={name: EXAMPLE[name] for name in ("pi", "P", "R", "p")} | {"r": [[[2]], [[6]]], "gamma": Fraction(1, 2)},
)
action = discounted.formula(
    en="The inner sum is $Q_a$, the value of taking action $a$ first and following the policy after. So the value of "
    r"the state is the mean of the $Q_a$, weighed by $\pi_a$.",
    zh=r"内层的和就是 $Q_a$，即先执行动作 $a$、此后遵循策略的值。所以状态的值是各 $Q_a$ 按 $\pi_a$ 的加权平均。",
    given=[r"1 \le a \le K"],
    chain=[
        r"\sum_{j=1}^{n} P_{aj} \sum_{s=1}^{N} p_{js} \cdot \left(R_{aj} + \sum_{t=1}^{T} \gamma^t r_{j,s,t}\right)",
        step("= " + BACKUP, en="The same steps, for one action.", zh="对单个动作重复同样的步骤。"),
    ],
)
far_ahead = discounted.formula(
    en="If no reward is larger than $M$ in size, all that comes after $T$ steps is worth at most this.",
    zh="若奖赏的绝对值都不超过 $M$，则 $T$ 步之后的全部奖赏至多值这么多。",
    inherit=False,
    given=[r"0 < \gamma < 1", "M > 0", r"T \in \mathbb{N}^+"],
    chain=[
        r"\gamma^T \sum_{t=0}^{\infty} \gamma^t M",
        step(r"= \frac{\gamma^T M}{1 - \gamma}", en="Add up the geometric series.", zh="等比级数求和。"),
    ],
    numbers={"gamma": Fraction(1, 2), "T": 10, "M": 1},
)
discounted.formula(
    en="That bound vanishes as we look further, so the equation holds for an endless future too.",
    zh="看得越远，这个上界越接近 0，所以等式对无限长的未来也成立。",
    inherit=False,
    given=[r"0 < \gamma < 1", "M > 0"],
    chain=[
        r"\lim_{T \to \infty} \frac{\gamma^T M}{1 - \gamma}",
        step("= 0", en="Powers of a number under 1 tend to 0.", zh="小于 1 的正数，其幂趋于 0。"),
    ],
)

PUSHED: dict[str, Any] = {
    "en": "Push the chances of a random process forward, and add up the discounted rewards until they vanish.",
    "zh": "在随机生成的决策过程中逐步推进状态分布，累加折扣奖赏，直到它小得可以忽略。",
    "gamma": (0.3, 0.8),
}


@discounted.by_running(value="of_state", **PUSHED)
@action.by_running(value="of_action", **PUSHED)
def pushed_forward(gamma: float, rng: np.random.Generator) -> Iterator[Case]:
    process, policy = random_process(rng, 3, 2, float), random_chances(rng, 3, 2).astype(float)
    V, Q = discounted_values(process, policy, gamma), action_values(process, policy, gamma)
    for x, a in np.ndindex(Q.shape):
        yield Case(of_state=V[x], of_action=Q[x, a], a=a + 1, pi=policy[x], P=process.P[x], R=process.R[x], V=V)


@far_ahead.by_running(
    en="Add up the later rewards, all as large as allowed.",
    zh="让此后的奖赏都取最大值并累加。",
    T=(1, 4),
    gamma=(0.3, 0.8),
)
def later_rewards(T: int, gamma: float) -> Case:
    return Case(sum(gamma**t * 3 for t in range(T, 200)), M=3)
