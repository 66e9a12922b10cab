"""The value of a policy, one step at a time."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch16.processes import (
    Process,
    action_values,
    discounted_values,
    mean_reward,
    random_chances,
    random_process,
    trajectories,
)
from melon_proofs.claims import Case, Claim, Source, definition, slip, step, sweep

DISCOUNT = r"0 \le \gamma < 1"
MOVE, REWARD = r"P_{x \to x'}^{(a)}", r"R_{x \to x'}^{(a)}"
ACTING, MOVING = r"\sum_{a=1}^{K} \pi(x, a) ", rf"\sum_{{x'=1}}^{{n}} {MOVE} \cdot "
SOME_ACTION = r"1 \le a \le K"
BELLMAN = (
    ("Bellman equation", "Bellman 等式"),
    ("value function", "值函数"),
    ("Markov decision process", "马尔可夫决策过程"),
    "MDP",
)
EXAMPLE = {"pi": [Fraction(1, 2)] * 2, "P_x": [[1, 0], [0, 1]], "R_x": [[1, 0], [0, 3]], "rho": [[1, 1], [3, 3]]}
TWO_ACTIONS: dict[str, Any] = {"P_x": [[0.5, 1], [0.5, 0]], "R_x": [[1, 0], [3, 0]], "a": 1, "gamma": 0.5}


def leaving(process: Process, x: int) -> dict[str, Any]:
    """The moves out of one state, as the formulas index them: by next state, and then by action."""
    return {"P_x": process.P[x].T, "R_x": process.R[x].T}


SPLIT_MEAN = (
    rf"\left(\frac{{1}}{{T}} {REWARD} + \frac{{T - 1}}{{T}} "
    rf"\cdot \frac{{1}}{{T - 1}} \sum_{{t=1}}^{{T-1}} \rho_{{x', t}}\right)"
)
MEAN_BACKUP = MOVING + rf"\left(\frac{{1}}{{T}} {REWARD} + \frac{{T - 1}}{{T}} V_{{T-1}}(x')\right)"
REST_MEAN = r"V_{T-1}(x') = \frac{1}{T - 1} \sum_{t=1}^{T-1} \rho_{x', t}"

t_step = Claim(
    "ch16.bellman-t-step",
    en="The Bellman equation for the mean reward of T steps",
    zh="T 步累积奖赏的 Bellman 等式",
    question=(
        rf"In state $x$, the policy takes action $a$ with chance $\pi(x, a)$. That leads to $x'$ with chance ${MOVE}$, "
        f"and pays ${REWARD}$. How does the value for $T$ steps follow from those for $T - 1$?",
        rf"在状态 $x$ 下，策略以概率 $\pi(x, a)$ 选择动作 $a$，随后以概率 ${MOVE}$ 转移到 $x'$ 并得到奖赏 ${REWARD}$。"
        "怎样由 $T - 1$ 步的值求出 $T$ 步的值？",
    ),
    says=(
        "Split the average into its first reward and the average of the rest.",
        "先把平均奖赏拆成第一步的奖赏和其余各步的平均。",
    ),
    source=Source(section="16.3.1"),
    keywords=[*BELLMAN, ("policy evaluation", "策略评估")],
    opening=[
        definition(
            r"V_T^\pi(x) = \mathbb{E}_\pi\left[\frac{1}{T} \sum_{t=1}^{T} r_t \mid x_0 = x\right], \qquad "
            r"V_\gamma^\pi(x) "
            r"= \mathbb{E}_\pi\left[\sum_{t=0}^{\infty} \gamma^t r_{t+1} \mid x_0 = x\right] \tag{16.5}",
            en="The value of a state is what the policy earns from it: the average of $T$ rewards, or a discounted sum "
            "of "
            "all. The value $Q(x, a)$ of an action is the same with the first action fixed.",
            zh="状态的值是从它出发按策略所能得到的累积奖赏：或者是 $T$ 步奖赏的平均，或者是全部奖赏的折扣和。"
            "把第一个动作固定下来，就得到状态-动作值 $Q(x, a)$。",
        )
    ],
    given=[r"T \in \mathbb{N}", r"T \ge 2"],
    chain=[
        r"\frac{1}{T} \sum_{t=1}^{T} r_t",
        step(
            r"= \frac{1}{T} r_1 + \frac{T - 1}{T} \cdot \frac{1}{T - 1} \sum_{t=2}^{T} r_t",
            en="Set the first term aside. Multiply and divide the rest by their number.",
            zh="把第一项单独写出，其余各项同乘同除以项数。",
        ),
    ],
    numbers={"T": 3, "r": [1, 3, 5]},
)
of_state = t_step.formula(
    en="Now take the expectation, case by case: each action, and each next state, with its chance. From $x'$ on, it "
    "does not matter how we came there (the Markov property). So step $t$ of the rest has an expected reward "
    r"$\rho_{x', t}$, as if we had started in $x'$.",
    zh="再按全概率公式求期望：枚举每个动作和每个下一状态，并乘以相应的概率。"
    r"到达 $x'$ 之后的情形与如何到达无关（马尔可夫性），所以此后第 $t$ 步的期望奖赏 $\rho_{x', t}$ 与从 $x'$ "
    "出发时相同。",
    where=[REST_MEAN],
    quantity=r"V_T^\pi(x)",
    chain=[
        ACTING + MOVING + SPLIT_MEAN,
        step(
            "= " + ACTING + MEAN_BACKUP + r" \tag{16.7}",
            en="The average of the rest is the value of $x'$ for $T - 1$ steps.",
            zh="其余各步的平均奖赏，正是 $x'$ 的 $T - 1$ 步的值。",
        ),
    ],
    slips=[
        slip(
            ACTING + MOVING + rf"({REWARD} + V_{{T-1}}(x'))",
            en="That is the equation for totals. The book's value is an average.",
            zh="这是总奖赏满足的等式，而书中的值是平均奖赏。",
        )
    ],
    numbers=EXAMPLE | {"T": 3},
)
t_step.concludes(of_state)
of_action = t_step.formula(
    en="If the first action is given, the sum over actions goes.",
    zh="若第一个动作已经给定，就不再对动作求和。",
    given=[SOME_ACTION],
    where=[REST_MEAN],
    quantity=r"Q_T^\pi(x, a)",
    chain=[MEAN_BACKUP + r" \tag{16.10}"],
    numbers=EXAMPLE | {"T": 3, "a": 2},
)
LISTED: dict[str, Any] = {
    "en": "List every trajectory of a random process, and average its rewards.",
    "zh": "列出一个随机生成的决策过程的所有轨迹，求平均奖赏。",
    "T": sweep([2, 3], deep=[2, 3, 4, 5], most=6),
}


@of_state.by_enumeration(value="of_state", **LISTED)
@of_action.by_enumeration(value="of_action", **LISTED)
def all_trajectories(T: int, rng: np.random.Generator) -> Iterator[Case]:
    process, policy = random_process(rng, 2, 3), random_chances(rng, 2, 3)
    rests = [trajectories(process, policy, y, T - 1) for y in range(2)]
    rho = [sum(path.chance * np.array(path.rewards) for path in paths) for paths in rests]
    for x, a in ((0, 2), (1, 0)):
        found = {
            "of_state": mean_reward(process, policy, x, T),
            "of_action": mean_reward(process, policy, x, T, first=a),
        }
        yield Case(**found, visited=6**T, a=a + 1, pi=policy[x], rho=rho, **leaving(process, x))


def backup(value: str) -> str:
    """The worth of action a in state x, if each next state has this value."""
    return MOVING + rf"\left({REWARD} + \gamma {value}\right)"


discounted = Claim(
    "ch16.bellman-discounted",
    en="The Bellman equation with a discount",
    zh="γ 折扣累积奖赏的 Bellman 等式",
    question=(
        r"A reward that comes $t$ steps later counts $\gamma^t$ times as much. How is the value of a state tied to "
        "those of the states after it?",
        r"晚 $t$ 步得到的奖赏要乘以 $\gamma^t$。一个状态的值与其后继状态的值有什么关系？",
    ),
    says=(
        r"Look any number of steps ahead. The sum is the first reward, and $\gamma$ times a sum of the same kind.",
        r"向前看任意多步。折扣和等于第一步的奖赏，加上同样形式的折扣和的 $\gamma$ 倍。",
    ),
    source=Source(section="16.3.1"),
    keywords=[*BELLMAN, ("discounted return", "折扣累积奖赏"), ("policy evaluation", "策略评估")],
    given=[r"0 < \gamma < 1"],
    chain=[
        r"\sum_{t=0}^{T} \gamma^t r_{t+1}",
        step(r"= r_1 + \sum_{t=1}^{T} \gamma^t r_{t+1}", en="Set the first term aside.", zh="把第一项单独写出。"),
        step(
            r"= r_1 + \gamma \sum_{t=0}^{T-1} \gamma^t r_{t+2}",
            en=r"Take out $\gamma$, and count the time from the second step.",
            zh=r"提出 $\gamma$，并改从第二步开始计时。",
        ),
    ],
    numbers={"T": 2, "r": [1, 2, 4], "gamma": Fraction(1, 2)},
)
state = discounted.formula(
    en="Take the expectation over the first action and the next state, as in 16.7. From $x'$ on, step $t$ has the "
    r"expected reward $\rho_{x', t}$. The lines hold for every horizon $T$. What lies beyond it is at most "
    r"$\gamma^T / (1 - \gamma)$ times the largest reward, and vanishes as $T$ grows.",
    zh="与式 16.7 一样，对第一个动作和下一个状态按全概率公式展开。从 $x'$ 出发，"
    r"第 $t$ 步的期望奖赏记为 $\rho_{x', t}$。下面的等式对任何步数 $T$ 都成立；"
    r"$T$ 步之后的部分至多是最大奖赏的 $\gamma^T / (1 - \gamma)$ 倍，随 $T$ 增大而趋于 0。",
    where=[r"V(x') = \sum_{t=1}^{T} \gamma^{t-1} \rho_{x', t}"],
    quantity=r"V_\gamma^\pi(x)",
    chain=[
        ACTING + backup(r"\sum_{t=1}^{T} \gamma^{t-1} \rho_{x', t}"),
        step(
            "= " + ACTING + backup("V(x')") + r" \tag{16.8}",
            en=r"What $\gamma$ multiplies is the value of $x'$ under the same policy.",
            zh=r"$\gamma$ 所乘的正是同一策略下 $x'$ 的值。",
        ),
    ],
    slips=[
        slip(
            ACTING + MOVING + rf"\gamma ({REWARD} + V(x'))",
            en="The first reward is discounted too.",
            zh="把第一步的奖赏也打了折扣。",
        )
    ],
    numbers=EXAMPLE | {"gamma": Fraction(1, 2)},
)
discounted.concludes(state)
action = discounted.formula(
    en="With the first action given, the sum over actions goes. So the value of a state is the mean of the values of "
    "its actions.",
    zh="第一个动作给定时，不再对动作求和。可见状态的值就是各个状态-动作值按策略的加权平均。",
    given=[SOME_ACTION],
    where=[r"V(x') = \sum_{b=1}^{K} \pi(x', b) Q(x', b)"],
    quantity=r"Q_\gamma^\pi(x, a)",
    chain=[
        backup("V(x')") + r" \tag{16.10}",
        step(
            "= " + backup(r"\sum_{b=1}^{K} \pi(x', b) Q(x', b)") + r" \tag{16.30}",
            en="Use that at $x'$, where the next action is $b$. Only action values are left.",
            zh="对 $x'$ 使用这一点，下一个动作记为 $b$，式中就只剩状态-动作值了。",
        ),
    ],
    numbers=TWO_ACTIONS | {"pi": [[0.5, 0.5], [1, 0]], "Q": [[2, 6], [4, 8]]},
)
discounted.formula(
    en="The step from the expectation to the sums, proved for every process. This is the notation of most other "
    r"books: $s$ is the state, $p(s' \mid s, a)$ the chance of a move, $r$ its reward, and $G$ the discounted sum of "
    "the rewards to come.",
    zh="从期望到求和的那一步，对任何决策过程都可以证明。这里改用其他教材常见的记号：$s$ 是状态，"
    r"$p(s' \mid s, a)$ 是转移概率，$r$ 是奖赏，$G$ 是此后各奖赏的折扣和。",
    chain=[
        r"V^\pi(s)",
        step(
            r"= \mathbb{E}_\pi[R_{t+1} + \gamma G_{t+1} \mid S_t = s]",
            en="Split off the first reward, as in the first statement.",
            zh="像第一条那样，拆出第一步的奖赏。",
        ),
        step(
            r"= \sum_a \pi(a \mid s) \sum_{s'} p(s' \mid s, a) (r(s, a, s') + \gamma V^\pi(s'))",
            en="The law of total expectation, and the Markov property.",
            zh="全期望公式与马尔可夫性。",
        ),
    ],
)

PUSHED: dict[str, Any] = {
    "en": "Push the chances of a random process forward, and add up the discounted rewards until they vanish.",
    "zh": "在随机生成的决策过程中逐步推进状态分布，累加折扣奖赏，直到它小得可以忽略。",
    "gamma": (0.3, 0.8),
}


@state.by_running(**PUSHED)
def states_pushed_forward(gamma: float, rng: np.random.Generator) -> Iterator[Case]:
    process, policy = random_process(rng, 3, 2, float), random_chances(rng, 3, 2).astype(float)
    V = discounted_values(process, policy, gamma)
    return (Case(V[x], pi=policy[x], V=V, **leaving(process, x)) for x in range(3))


@action.by_running(**PUSHED)
def actions_pushed_forward(gamma: float, rng: np.random.Generator) -> Iterator[Case]:
    process, policy = random_process(rng, 3, 2, float), random_chances(rng, 3, 2).astype(float)
    Q = action_values(process, policy, gamma)
    return (Case(Q[x, a], a=a + 1, pi=policy, Q=Q, **leaving(process, x)) for x, a in np.ndindex(Q.shape))
