"""Learning a step at a time: temporal differences, and a linear value function."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from melon_proofs.book.ch16.bellman import DISCOUNT, MOVE, REWARD, SOME_ACTION, TWO_ACTIONS, backup, leaving
from melon_proofs.book.ch16.processes import action_values, random_chances, random_process
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.claims import Case, Claim, Draws, Source, definition, slip, step

differences = Claim(
    "ch16.temporal-difference",
    en="A temporal-difference update aims at the true action value",
    zh="时序差分更新的目标平均而言就是真实的状态-动作值",
    question=(
        "Monte Carlo learning must wait for the end of a trajectory. Why may an estimate be updated after a single "
        "step?",
        "蒙特卡罗强化学习必须等一条轨迹结束才能更新。为什么只走一步也可以更新估计？",
    ),
    says=(
        "Let $Q_t$ be the mean of the first $t$ returns $r_i$ that followed some state and action. It can be kept up "
        "one return at a time, as in 16.3.",
        "设 $Q_t$ 是某个状态-动作对的前 $t$ 个累积奖赏 $r_i$ 的平均。与式 16.3 一样，它可以增量式地更新。",
    ),
    source=Source(section="16.4.2"),
    keywords=[
        ("temporal difference", "时序差分"),
        "TD",
        "Sarsa",
        ("Q-learning", "Q-学习"),
        ("model-free learning", "免模型学习"),
    ],
    given=[r"t \in \mathbb{N}^+"],
    where=[r"Q_n = \frac{1}{n} \sum_{i=1}^{n} r_i"],
    chain=[
        "Q_{t+1}",
        step(
            r"= Q_t + \frac{1}{t + 1} (r_{t+1} - Q_t) \tag{16.29}",
            en="The new sum is $t Q_t + r_{t+1}$. Divide it by $t + 1$.",
            zh="新的总和是 $t Q_t + r_{t+1}$，再除以 $t + 1$。",
        ),
    ],
    numbers={"t": 2, "r": [1, 3, 8]},
    closing=[
        definition(
            r"Q_{t+1}^\pi(x, a) = Q_t^\pi(x, a) + \alpha \left(R_{x \to x'}^{a} + \gamma Q_t^\pi(x', a') - Q_t^\pi(x, "
            r"a)\right) \tag{16.31}",
            en=r"Sarsa makes two changes. The step becomes a small $\alpha$. The whole return becomes a target: the "
            "one "
            "reward that was seen, and the discounted estimate for the next state and action.",
            zh=r"Sarsa 算法作了两处改动：步长换成一个较小的数 $\alpha$；整条轨迹的累积奖赏换成一个更新目标，"
            "即刚得到的一步奖赏，加上下一个状态-动作对的估值的折扣。",
        )
    ],
)
target = differences.formula(
    en="Why that target will do. The first line is its mean, over the next state and the next action $b$. The last is "
    "the right side of 16.30. So if $Q$ is the true value, the update is 0 on average.",
    zh="为什么可以用这个目标。第一行是它对下一个状态和下一个动作 $b$ 的期望，最后一行是式 16.30 的右边。"
    "所以当 $Q$ 是真实的值时，更新量的期望为 0。",
    inherit=False,
    given=[DISCOUNT, SOME_ACTION, r"\sum_{b=1}^{K} \pi_{j, b} = 1"],
    chain=[
        rf"\sum_{{x'=1}}^{{n}} \sum_{{b=1}}^{{K}} {MOVE} \pi_{{x', b}} \cdot ({REWARD} + \gamma Q_{{x', b}})",
        step(
            "= " + backup(r"\sum_{b=1}^{K} \pi_{x', b} Q_{x', b}"),
            en="The reward does not depend on the next action, whose chances add up to 1.",
            zh="这一步的奖赏与下一个动作无关，而下一个动作的概率之和为 1。",
        ),
    ],
    slips=[
        slip(
            backup(r"\max_{1 \le b \le K} Q_{x', b}"),
            en="That is the target of Q-learning, which judges the greedy policy and not the one that acts.",
            zh="这是 Q-学习的更新目标，它评估的是贪心策略，而不是实际执行的策略。",
        )
    ],
    numbers=TWO_ACTIONS | {"pi": [[0.5, 0.5], [1, 0]], "Q": [[2, 6], [4, 8]]},
)
differences.concludes(target)


@target.by_simulation(
    en="In a random process, take one step and choose the next action, many times, and record the targets.",
    zh="在随机生成的决策过程中，反复走一步并选择下一个动作，记录每次的更新目标。",
    a=(1, 2),
)
def sampled_targets(a: int, rng: np.random.Generator) -> Iterator[Draws]:
    process, policy = random_process(rng, 3, 2, float), random_chances(rng, 3, 2).astype(float)
    Q = action_values(process, policy, 0.5)
    states = rng.choice(3, 20_000, p=process.P[0, a - 1])
    actions = (rng.random(20_000) > policy[states, 0]).astype(int)
    targets = process.R[0, a - 1, states] + 0.5 * Q[states, actions]
    yield Draws(targets, between=(-8, 18), pi=policy, Q=Q, gamma=0.5, **leaving(process, 0))


linear = Claim(
    "ch16.value-gradient",
    en="The gradient for a linear value function",
    zh="线性值函数近似的梯度",
    question=(
        r"State $i$ has features $x_i$, true value $V_i$ and a fixed chance $p_i$. We approximate its value by "
        r"$\theta^T x_i$. Which way should $\theta$ move to lower the mean squared error?",
        r"状态 $i$ 的特征为 $x_i$，真实的值为 $V_i$，出现的概率固定为 $p_i$。用 $\theta^T x_i$ 近似它的值。"
        r"要减小均方误差，$\theta$ 该朝哪个方向调整？",
    ),
    says=(
        "Along each state's features, in proportion to its error. The sums weighed by $p_i$ are the book's "
        r"$\mathbb{E}_{x \sim \pi}$.",
        r"沿各状态的特征方向调整，幅度与其误差成正比。按 $p_i$ 加权的和就是书中的 $\mathbb{E}_{x \sim \pi}$。",
    ),
    source=Source(section="16.5"),
    keywords=[
        ("value function approximation", "值函数近似"),
        ("least squares", "最小二乘"),
        ("gradient descent", "梯度下降"),
    ],
    opening=[
        definition(
            r"V_\theta(x) = \theta^T x \tag{16.32}",
            en="With too many states for a table, the value is taken to be linear in the state's features.",
            zh="状态多到无法列表时，假定值函数是状态特征的线性函数。",
        )
    ],
    where=[r"E = \sum_{i=1}^{n} p_i \cdot (V_i - \theta^T x_i)^2 \tag{16.33}"],
    given=[r"\theta \in \mathbb{R}^d", r"x_i \in \mathbb{R}^d", r"V_i \in \mathbb{R}", r"p_i \ge 0"],
    chain=[
        r"-\nabla_\theta E",
        step(
            r"= \sum_{i=1}^{n} 2 p_i \cdot (V_i - \theta^T x_i) \nabla_\theta (\theta^T x_i)",
            en="Use the chain rule. The inner minus sign cancels the outer. The chances and the true values do not "
            r"depend on $\theta$.",
            zh=r"使用链式法则，内层的负号与外面的负号抵消。概率和真实的值都与 $\theta$ 无关。",
        ),
        step(
            r"= \sum_{i=1}^{n} 2 p_i \cdot (V_i - \theta^T x_i) x_i \tag{16.34}",
            en=r"The slope of $\theta^T x_i$ along each entry of $\theta$ is the matching entry of $x_i$.",
            zh=r"$\theta^T x_i$ 对 $\theta$ 每个分量的偏导数，就是 $x_i$ 的对应分量。",
        ),
    ],
    slips=[
        slip(
            r"\sum_{i=1}^{n} 2 p_i \cdot (\theta^T x_i - V_i) x_i",
            en="The inner minus sign is lost, so the step goes uphill.",
            zh="丢了内层的负号，于是朝误差增大的方向走。",
        )
    ],
    numbers={"p": [Fraction(1, 2)] * 2, "x": [[1, 0], [1, 1]], "V": [2, 5], "theta": [1, 1]},
)


@linear.by_running(
    en="Nudge each weight, and watch the mean squared error.", zh="微调每个权重，观察均方误差。", n=(2, 4)
)
def nudged_weights(n: int, rng: np.random.Generator) -> Case:
    x, V, theta, p = rng.normal(size=(n, 3)), rng.normal(size=n), rng.normal(size=3), rng.dirichlet([3] * n)
    return Case(-gradient(lambda theta: np.average((V - x @ theta) ** 2, weights=p), theta), x=x, V=V, theta=theta, p=p)
