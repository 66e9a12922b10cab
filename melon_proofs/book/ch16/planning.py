"""Finding the best policy when the process is known."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch16.bellman import BELLMAN, DISCOUNT, MOVE, REWARD, SOME_ACTION, TWO_ACTIONS, backup, leaving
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
from melon_proofs.claims import Canvas, Case, Claim, Source, definition, in_prose, slip, step

NEXT_STATE = [r"P_j \ge 0", r"\sum_{j=1}^{n} P_j = 1"]
HALVES = [Fraction(1, 2)] * 2
BEST = r"\max_{1 \le a \le K} "

optimal = Claim(
    "ch16.bellman-optimal",
    en="The optimal Bellman equation and value iteration",
    zh="最优 Bellman 等式与值迭代",
    question=(
        "The optimal value $V^*(x)$ of a state is the most that any policy earns from it. Can it be found without "
        "trying every policy?",
        "状态的最优值 $V^*(x)$ 是所有策略从它出发所能得到的最大值。不逐个尝试策略，能求出它吗？",
    ),
    says=(
        "In 16.8 the policy averages over the actions. An optimal policy can do no better than to put all its weight "
        "on the best, so the sum becomes a maximum. This is tested on random processes, against all deterministic "
        "policies.",
        "式 16.8 按策略对各动作求平均。最优策略只需把全部概率放在最好的动作上，于是求和变成了取最大值。"
        "这里在随机生成的决策过程上，与所有确定性策略对照来检验。",
    ),
    source=Source(section="16.3.2"),
    keywords=[
        ("optimal Bellman equation", "最优 Bellman 等式"),
        ("value iteration", "值迭代"),
        ("optimal policy", "最优策略"),
        *BELLMAN[2:],
    ],
    given=[DISCOUNT],
    quantity="V^*(x)",
    chain=[BEST + backup("V^*(x')") + r" \tag{16.13}"],
    slips=[
        slip(
            rf"\sum_{{x'=1}}^{{n}} {BEST} {MOVE} \cdot ({REWARD} + \gamma V^*(x'))",
            en="The action is chosen after the next state is known.",
            zh="等知道了下一个状态才选动作。",
        )
    ],
    numbers={"P_x": [[1, 0], [0, 1]], "R_x": [[1, 0], [0, 0]], "V_star": [3, 6], "gamma": Fraction(1, 2)},
)
optimal.concludes(optimal)
best_action = optimal.formula(
    en="By 16.10, the sum is $Q^*_{x, a}$, the value of taking action $a$ and following the optimal policy after. So "
    "the best is "
    "taken twice: now, and for ever after.",
    zh="由式 16.10，其中的和式就是 $Q^*_{x, a}$，即先执行动作 $a$、此后遵循最优策略的值。所以这里有两层最优："
    "当前的动作最优，"
    "此后的策略也最优。",
    inherit=False,
    quantity="V^*(x)",
    chain=[BEST + r"Q^*_{x, a} \tag{16.14}"],
    numbers={"Q_star": [[2.5, 3], [2, 6]], "x": 1},
)
of_actions = optimal.formula(
    en="Put that into 16.10 for the next state, where the action is $b$.",
    zh="把它用于下一个状态（其动作记为 $b$），代入式 16.10。",
    given=[SOME_ACTION],
    where=[r"V^*(x') = \max_{1 \le b \le K} Q^*_{x', b}"],
    quantity="Q^*_{x, a}",
    chain=[
        backup("V^*(x')"),
        step(
            "= " + backup(r"\max_{1 \le b \le K} Q^*_{x', b}") + r" \tag{16.15}",
            en="The maximum is inside the sum, as the next action is chosen when the next state is known.",
            zh="最大值位于求和号之内，因为下一个动作是在知道下一个状态之后才选的。",
        ),
    ],
    numbers=TWO_ACTIONS | {"Q_star": [[2, 6], [4, 8]]},
)
contraction = optimal.formula(
    en="Why the solution is unique. Let one action lead to state $j$ with chance $P_j$ and pay $R_j$. Let a guess $U$ "
    "exceed a guess $V$ by at most $D$ in every state. "
    "After one update, "
    r"the gap for any one action is at most $\gamma D$.",
    zh="解为什么唯一。设某个动作以概率 $P_j$ 转移到状态 $j$ 并得到奖赏 $R_j$，又设在每个状态上，"
    "估计 $U$ 比估计 $V$ 至多高出 $D$。更新一次之后，"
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
    opening=[
        definition(
            r"\forall x \in X: \quad V'(x) = \max_{a \in A} \sum_{x' \in X} P_{x \to x'}^{a} \left(R_{x \to x'}^{a} + "
            r"\gamma V(x')\right) \tag{16.19}",
            en="Value iteration uses 16.13 as an update.",
            zh="值迭代把式 16.13 当作更新规则来使用。",
        )
    ],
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


def solved_processes(gamma: float, rng: np.random.Generator) -> Iterator[tuple[Process, Any, Any]]:
    """Each with the values of its states and of its actions, under the best policy."""
    for states, actions in ((2, 3), (3, 2)):
        process = random_process(rng, states, actions, float)
        policy = best_policy(process, gamma)
        yield process, discounted_values(process, policy, gamma), action_values(process, policy, gamma)


@optimal.by_running(**TRIED)
@best_action.by_running(**TRIED)
def best_of_states(gamma: float, rng: np.random.Generator) -> Iterator[Case]:
    for process, V, Q in solved_processes(gamma, rng):
        yield from (Case(V[x], V_star=V, Q_star=Q, x=x + 1, **leaving(process, x)) for x in range(len(V)))


@of_actions.by_running(**TRIED)
def best_of_actions(gamma: float, rng: np.random.Generator) -> Iterator[Case]:
    for process, _, Q in solved_processes(gamma, rng):
        yield from (Case(Q[x, a], a=a + 1, Q_star=Q, **leaving(process, x)) for x, a in np.ndindex(Q.shape))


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
        r"Yes. Let $V$ hold the old values. Under the new policy $\pi'$, state $i$ leads to $j$ with chance $P_{ij}$ "
        r"and pays $R_{ij}$. The last condition says that $V^\pi(x) \le Q^\pi(x, \pi'(x))$ in every state. Use it "
        "again and again.",
        r"是的。记旧策略的值为 $V$。在新策略 $\pi'$ 下，状态 $i$ 以概率 $P_{ij}$ 转移到 $j$ 并得到奖赏 $R_{ij}$。"
        r"最后一个条件就是：对每个状态都有 $V^\pi(x) \le Q^\pi(x, \pi'(x))$。反复使用它。",
    ),
    source=Source(section="16.3.2"),
    keywords=[
        ("policy improvement", "策略改进"),
        ("policy iteration", "策略迭代"),
        ("greedy policy", "贪心策略"),
        "MDP",
    ],
    given=[
        DISCOUNT,
        r"P \in \mathbb{R}^{n \times n}",
        r"P_{xy} \ge 0",
        r"1 \le i \le n",
        r"V_x \le \sum_{y=1}^{n} P_{xy} \cdot (R_{xy} + \gamma V_y)",
    ],
    chain=[
        "V_i",
        step(
            r"\le \sum_{j=1}^{n} P_{ij} \cdot (R_{ij} + \gamma V_j)",
            en="One step of the new policy, and then the old.",
            zh="按新策略走一步，此后仍按旧策略。",
        ),
        step(
            r"\le \sum_{j=1}^{n} P_{ij} \cdot \left(R_{ij} + \gamma \sum_{k=1}^{n} P_{jk} \cdot (R_{jk} + \gamma "
            r"V_k)\right)",
            en="Use the condition at each next state; no weight is negative. That is two steps of the new policy, and "
            r"the old values now count only $\gamma^2$ times.",
            zh=r"对每个下一状态再使用该条件，而权重都非负。这相当于按新策略走两步，旧策略的值只剩下系数 $\gamma^2$。",
        ),
    ],
    numbers={"P": [[0, 1], [0, 1]], "R": [[0, 1], [0, 3]], "V": [1, 2], "i": 1, "gamma": Fraction(1, 2)},
    closing=[
        in_prose(
            r"V^\pi(x) \le Q^\pi(x, \pi'(x)) \le \sum_{x' \in X} P_{x \to x'}^{\pi'(x)} \left(R_{x \to x'}^{\pi'(x)} + "
            r"\gamma Q^\pi(x', \pi'(x'))\right) \le \dots \le V^{\pi'}(x) \tag{16.16}",
            en=r"After $t$ rounds the old values count $\gamma^t$ times. In the limit only the rewards of the new "
            "policy "
            "are left.",
            zh=r"展开 $t$ 次之后，旧策略的值的系数是 $\gamma^t$。取极限，就只剩下新策略的奖赏。",
        )
    ],
)
no_loss = improvement.formula(
    en="A proof that needs no limit. Let $U_j$ be the new values. Look at the state that gains least: its old value is "
    "$v$ and its new value $u$, and the new action leads from it to $j$ with chance $P_j$ and pays $R_j$. Even it does "
    "not lose.",
    zh="下面是不用极限的证明。记新策略的值为 $U_j$。考察增益最小的那个状态：它原来的值是 $v$，现在的值是 $u$，"
    "新动作以概率 $P_j$ 从它转移到 $j$ 并得到奖赏 $R_j$。连这个状态也不会变差。",
    inherit=False,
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
improvement.concludes(no_loss)
greedy = improvement.formula(
    opening=[
        definition(
            r"\pi'(x) = \arg\max_{a \in A} Q^\pi(x, a) \tag{16.17}",
            en="Policy iteration changes to the greedy policy, evaluates it, and repeats until nothing changes.",
            zh="策略迭代每次改用贪心策略并重新评估，直到策略不再改变。",
        )
    ],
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


@no_loss.by_running(value="least_gain", **IMPROVED)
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
