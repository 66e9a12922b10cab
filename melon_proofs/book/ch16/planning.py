"""Finding the best policy when the process is known."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch16.bellman import BACKUP, DISCOUNT
from melon_proofs.book.ch16.processes import (
    Process,
    action_values,
    always,
    best_policy,
    discounted_values,
    random_chances,
    random_process,
    value_iteration,
)
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step

NEXT_STATE = [r"P_j \ge 0", r"\sum_{j=1}^{n} P_j = 1"]
HALVES = [Fraction(1, 2)] * 2
BEST = r"\max_{1 \le a \le K} "

optimal = Claim(
    "ch16.bellman-optimal",
    en="The optimal Bellman equation and value iteration",
    zh="最优 Bellman 等式与值迭代",
    question=(
        "The optimal value $V_j$ of a state is the most that any policy earns from it. Can it be found without trying "
        "every policy? From a fixed state, action $a$ leads to state $j$ with chance $P_{aj}$ and pays $R_{aj}$.",
        "状态的最优值 $V_j$ 是所有策略从它出发所能得到的最大值。不逐个尝试策略，能求出它吗？"
        "在一个固定的状态下，动作 $a$ 以概率 $P_{aj}$ 转移到状态 $j$ 并得到奖赏 $R_{aj}$。",
    ),
    says=(
        "The optimal value of that state is that of its best action. This is tested on random processes, against all "
        "deterministic policies.",
        "该状态的最优值就是最优动作的值。这里在随机生成的决策过程上，与所有确定性策略对照来检验。",
    ),
    source=Source(section="16.3.2", equations="16.13-16.15, 16.19"),
    given=[DISCOUNT],
    chain=[BEST + BACKUP],
    slips=[
        slip(
            r"\sum_{j=1}^{n} \max_{1 \le a \le K} P_{aj} \cdot (R_{aj} + \gamma V_j)",
            en="The action is chosen after the next state is known.",
            zh="等知道了下一个状态才选动作。",
        )
    ],
    numbers={"P": [[1, 0], [0, 1]], "R": [[1, 0], [0, 0]], "V": [3, 6], "gamma": Fraction(1, 2)},
)
best_action = optimal.formula(
    en="That is, it is the largest of the optimal action values $Q_a$.",
    zh="也就是说，它是各个最优动作值 $Q_a$ 中的最大者。",
    inherit=False,
    chain=[BEST + "Q_a"],
    numbers={"Q": [2.5, 3]},
)
contraction = optimal.formula(
    en="Why the solution is unique. Let a guess $U$ exceed a guess $V$ by at most $D$ in every state. "
    "After one update, "
    r"the gap for any one action is at most $\gamma D$.",
    zh="解为什么唯一。设在每个状态上，估计 $U$ 比估计 $V$ 至多高出 $D$。更新一次之后，"
    r"任何一个动作上的差距至多是 $\gamma D$。",
    given=[*NEXT_STATE, r"U_j - V_j \le D"],
    chain=[
        r"\sum_{j=1}^{n} (R_j + \gamma U_j) P_j - \sum_{j=1}^{n} (R_j + \gamma V_j) P_j",
        step(r"= \gamma \sum_{j=1}^{n} (U_j - V_j) P_j", en="The rewards cancel.", zh="奖赏相消。"),
        step(r"\le \gamma D", en="A mean is at most the largest term.", zh="加权平均不超过最大的一项。"),
    ],
    slips=[slip(r"\gamma^2 D", en="One update discounts only once.", zh="一次更新只打一次折扣。")],
    numbers={"P": HALVES, "R": [1, 0], "U": [4, 3], "V": [2, 2], "D": 2, "gamma": Fraction(1, 2)},
)
optimal.formula(
    en="Taking the best action does not widen it. So two solutions cannot differ, and each update shrinks the distance "
    r"to the solution by the factor $\gamma$.",
    zh=r"取最优动作不会扩大这个差距。所以两个解不可能不同，而且每更新一次，到解的距离就缩小为至多 $\gamma$ 倍。",
    inherit=False,
    chain=[
        BEST + "u_a - " + BEST + "v_a",
        step(
            r"\le " + BEST + "(u_a - v_a)",
            en="Take the action that is best for $u$. For $v$ it is no better than the best.",
            zh="取对 $u$ 最优的动作，它对 $v$ 而言不会好过最优动作。",
        ),
    ],
    numbers={"u": [5, 1], "v": [2, 3]},
)
converges = optimal.fact(
    en="From any start, repeating the update leads to the optimal values, and no policy beats them in any state. This "
    "is tested from random starts, and against a random policy.",
    zh="从任何初值出发反复更新，都会收敛到最优值，并且没有策略能在任何状态上超过它。这里用随机的初值和随机的策略检验。",
    always=lambda distance, excess: distance < 1e-6 and excess < 1e-9,
)

TRIED: dict[str, Any] = {
    "en": "Evaluate every deterministic policy of a random process, and keep the best.",
    "zh": "对随机生成的决策过程，评估每一个确定性策略，留下最好的。",
    "gamma": (0.3, 0.7),
}


@optimal.by_running(value="best", **TRIED)
@best_action.by_running(value="best", **TRIED)
def every_policy(gamma: float, rng: np.random.Generator) -> Iterator[Case]:
    for states, actions in ((4, 2), (2, 3), (3, 2)):
        process = random_process(rng, states, actions, float)
        policy = best_policy(process, gamma)
        V, Q = discounted_values(process, policy, gamma), action_values(process, policy, gamma)
        yield from (Case(best=V[x], P=process.P[x], R=process.R[x], V=V, Q=Q[x]) for x in range(states))


@contraction.by_running(
    en="Update two guesses. If they differ by the same amount everywhere, the bound is met.",
    zh="分别更新两个估计。若它们处处相差同一个数，上界恰好取到。",
    gamma=(0.3, 0.7),
)
def two_guesses(gamma: float, rng: np.random.Generator) -> Iterator[Case]:
    process, V = random_process(rng, 3, 1, float), rng.integers(-5, 5, 3)
    for gaps in (np.array([3, 3, 3]), np.array([3, -1, 2])):
        high, low = (value_iteration(process, gamma, guess, 1)[-1][0] for guess in (V + gaps, V))
        yield Case(high - low, tight=min(gaps) == 3, P=process.P[0, 0], R=process.R[0, 0], U=V + gaps, V=V, D=3)


@converges.by_running(**TRIED)
def iterated(gamma: float, rng: np.random.Generator) -> Iterator[Case]:
    process = random_process(rng, 3, 2, float)
    best = discounted_values(process, best_policy(process, gamma), gamma)
    for _ in range(4):
        end = value_iteration(process, gamma, rng.normal(scale=50, size=3), 80)[-1]
        other = discounted_values(process, random_chances(rng, 3, 2).astype(float), gamma)
        yield Case(distance=abs(end - best).max(), excess=(other - best).max())


@optimal.figure(
    en="Value iteration on two states. Staying pays 1 in the first and 3 in the second, and moving pays nothing.",
    zh="两个状态上的值迭代。留在第一个状态得 1，留在第二个状态得 3，转移没有奖赏。",
)
def closing_in(canvas: Canvas) -> None:
    stay_or_move = np.array([[[1, 0], [0, 1]], [[0, 1], [1, 0]]])
    process = Process(stay_or_move, stay_or_move * np.array([[[1], [0]], [[3], [0]]]))
    for gamma in (0.5, 0.7, 0.9):
        best = discounted_values(process, best_policy(process, gamma), gamma)
        distances = [abs(V - best).max() for V in value_iteration(process, gamma, np.zeros(2), 20)]
        canvas.axes.semilogy(distances, ".-", label=f"γ = {gamma}")
    canvas.axes.set(xlabel=canvas.say("round", "轮数"), ylabel=canvas.say("distance to the optimum", "到最优值的距离"))
    canvas.axes.set_xticks(range(0, 21, 5))
    canvas.axes.legend()


OLD_AFTER = r"\sum_{j=1}^{n} (R_j + \gamma V_j) P_j"

improvement = Claim(
    "ch16.policy-improvement",
    en="A policy that is better for one step is better for good",
    zh="策略改进：一步更好，则始终更好",
    question=(
        "In every state, taking a new policy's action once, and following the old policy after, is at least as good as "
        "the old policy. Is it safe to follow the new one for ever?",
        "在每个状态下，先按新策略走一步、此后仍按旧策略，都不比旧策略差。那么一直按新策略走，是否也不会更差？",
    ),
    says=(
        "Yes. Let $V_j$ be the old values and $U_j$ the new. Look at the state that gains least: its old value is $v$ "
        "and its new value $u$, and the new action leads from it to $j$ with chance $P_j$ and pays $R_j$. Even it does "
        "not lose.",
        "是的。记旧策略的值为 $V_j$，新策略的值为 $U_j$。考察增益最小的那个状态：它原来的值是 $v$，现在的值是 $u$，"
        "新动作以概率 $P_j$ 从它转移到 $j$ 并得到奖赏 $R_j$。连这个状态也不会变差。",
    ),
    source=Source(section="16.3.2", equations="16.16, 16.17"),
    given=[DISCOUNT, *NEXT_STATE, r"U_j - V_j \ge u - v", OLD_AFTER + r" \ge v"],
    where=[r"u = \sum_{k=1}^{n} (R_k + \gamma U_k) P_k"],
    chain=[
        "u - v",
        step(
            r"= \frac{1}{1 - \gamma} \left("
            + OLD_AFTER
            + r" - v + \gamma \sum_{j=1}^{n} (U_j - V_j - (u - v)) P_j\right)",
            en=r"By the Bellman equation for $u$, the gain is that of one step plus $\gamma$ times the mean gain after "
            r"it. Take $\gamma (u - v)$ from both sides, and divide.",
            zh=r"由 $u$ 的 Bellman 等式，增益等于一步的增益加上此后平均增益的 $\gamma$ 倍。"
            r"两边同减 $\gamma (u - v)$，再相除。",
        ),
        step(
            r"\ge \frac{1}{1 - \gamma} \left(" + OLD_AFTER + r" - v\right)",
            en="No state gains less than this one.",
            zh="没有哪个状态的增益比它更小。",
        ),
        step(r"\ge 0", en="One step of the new policy does not lose.", zh="按新策略走一步不会变差。"),
    ],
    slips=[slip("> 0", en="An optimal policy cannot be strictly improved.", zh="最优策略不可能再严格改进。")],
    numbers={"P": [1, 0], "R": [2, 0], "V": [2, 0], "U": [4, 3], "v": 2, "gamma": Fraction(1, 2)},
)
greedy = improvement.formula(
    en="The greedy policy meets the condition. The old value is a mean of the action values $Q_a$, "
    r"weighed by $\pi_a$.",
    zh=r"贪心策略满足这个条件，因为原来的值是各动作值 $Q_a$ 按 $\pi_a$ 的加权平均。",
    inherit=False,
    given=[r"\pi_a \ge 0", r"\sum_{a=1}^{K} \pi_a = 1"],
    chain=[
        r"\sum_{a=1}^{K} \pi_a Q_a",
        step(r"\le " + BEST + "Q_a", en="A mean is at most the largest term.", zh="加权平均不超过最大的一项。"),
    ],
    numbers={"pi": HALVES, "Q": [1, 3]},
)

IMPROVED: dict[str, Any] = {
    "en": "Make a random policy greedy, again and again until nothing changes, and evaluate each.",
    "zh": "从随机的策略开始，反复改为贪心策略直到不再变化，并评估每一个策略。",
    "gamma": (0.3, 0.7),
}


@improvement.by_running(value="least_gain", **IMPROVED)
@greedy.by_running(value="before", **IMPROVED)
def policy_iteration(gamma: float, rng: np.random.Generator) -> Iterator[Case]:
    process, policy, settled = random_process(rng, 4, 3, float), random_chances(rng, 4, 3).astype(float), False
    while not settled:
        V, Q = discounted_values(process, policy, gamma), action_values(process, policy, gamma)
        better = always(Q.round(9).argmax(axis=1), 3)
        gains, settled = discounted_values(process, better, gamma) - V, bool((better == policy).all())
        for x in range(4):
            yield Case(least_gain=gains.min(), before=V[x], tight=settled, pi=policy[x], Q=Q[x])
        policy = better
