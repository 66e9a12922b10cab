"""Learning from samples: from another policy's trajectories, and with a linear value function."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

import numpy as np

from melon_proofs.book.ch16.processes import Process, always, random_chances, random_process, trajectories
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.claims import Case, Claim, Draws, Source, erratum, slip, step, sweep

HALVES = [Fraction(1, 2)] * 2

importance = Claim(
    "ch16.importance-sampling",
    en="Importance sampling",
    zh="重要性采样",
    question=(
        "We want the mean of $f$ under the chances $p_i$, but our samples come with the chances $q_i$. "
        "Can they be used?",
        "想求 $f$ 在概率 $p_i$ 下的期望，手头的样本却是按概率 $q_i$ 采得的。它们还能用吗？",
    ),
    says=(
        "Yes, if $q$ can give every outcome that $p$ can. Weigh each sample by $p_i / q_i$.",
        "能，只要 $p$ 下可能出现的结果在 $q$ 下也都可能出现。给每个样本乘以权重 $p_i / q_i$ 即可。",
    ),
    source=Source(section="16.4.1", equations="16.23-16.28"),
    given=[r"p_i \ge 0", r"q_i \ge 0", r"p_i \mathbb{I}(q_i = 0) = 0"],
    chain=[
        r"\sum_{i : q_i > 0} q_i \frac{p_i}{q_i} f_i",
        step(r"= \sum_{i : q_i > 0} p_i f_i", en="Cancel $q_i$.", zh="约去 $q_i$。"),
        step(
            r"= \sum_{i=1}^{n} p_i f_i",
            en="The outcomes that are never sampled have $p_i = 0$.",
            zh="永远采不到的那些结果，其 $p_i = 0$。",
        ),
    ],
    slips=[
        slip(
            r"\sum_{i=1}^{n} p_i f_i",
            given=["p_i > 0", r"q_i \in \{0, 1\}"],
            en="The samples come from a deterministic source. No weight makes up for what it never gives.",
            zh="样本来自一个确定性的分布。永远采不到的结果，用什么权重也补不回来。",
        )
    ],
    numbers={"p": [Fraction(1, 4), Fraction(3, 4)], "q": HALVES, "f": [4, 8]},
)
weight = importance.formula(
    en=r"In step $i$ of a trajectory, the action taken has chance $\pi_i$ under the policy to be judged and $b_i$ "
    "under "
    "the one that acts, and the move has chance $P_i$. The weight needs no knowledge of the moves.",
    zh=r"在轨迹的第 $i$ 步，所执行的动作在待评估策略下的概率为 $\pi_i$，在行为策略下为 $b_i$，状态转移的概率为 $P_i$。"
    "计算权重不需要知道转移概率。",
    inherit=False,
    given=[r"\pi_i \ge 0", "b_i > 0", "P_i > 0"],
    chain=[
        r"\frac{\prod_{i=1}^{T} \pi_i P_i}{\prod_{i=1}^{T} b_i P_i}",
        step(r"= \prod_{i=1}^{T} \frac{\pi_i}{b_i}", en="The chances of the moves cancel.", zh="转移概率全部约去。"),
    ],
    slips=[slip(r"\prod_{i=1}^{T} \frac{b_i}{\pi_i}", en="The ratio is upside down.", zh="把比值写反了。")],
    numbers={"pi": [1, Fraction(3, 4)], "b": HALVES, "P": [Fraction(1, 3), 1]},
)


@importance.by_simulation(en="Draw from $q$, and weigh the draws.", zh="按 $q$ 采样并加权。")
def weighted_draws(rng: np.random.Generator) -> Draws:
    p, q, f = np.array([0.3, 0, 0, 0.7]), np.array([0.5, 0, 0.25, 0.25]), np.array([2, 9, 5, 3])
    drawn = rng.choice(4, 20_000, p=q)
    return Draws(f[drawn] * p[drawn] / q[drawn], between=(0, 9), p=p, q=q, f=f)


@weight.by_enumeration(
    en="List the trajectories under both policies, and divide their chances.",
    zh="分别列出两个策略下的所有轨迹，把概率相除。",
    T=sweep([1, 2], deep=[1, 2, 3, 4], most=5),
)
def both_policies(T: int, rng: np.random.Generator) -> Iterator[Case]:
    process, (judged, acting) = random_process(rng, 2, 2), random_chances(rng, 2, 2, 2)
    for path, acted in zip(trajectories(process, judged, 0, T), trajectories(process, acting, 0, T), strict=True):
        taken = path.states[:-1], path.actions
        yield Case(path.chance / acted.chance, pi=judged[taken], b=acting[taken], P=process.P[*taken, path.states[1:]])


ESTIMATE = r"\frac{1}{T-t} \left(\sum_{i=t+1}^{T} r_i\right) \prod_{j=t+1}^{T-1} \frac{\mathbb{I}(a_j = \pi(x_j))}{p_j}"
PRINTED = r"\frac{1}{T-t} \sum_{i=t+1}^{T} r_i \prod_{j=i}^{T-1} \frac{1}{p_j}"

off_policy = Claim(
    "ch16.off-policy-return",
    en="The return in off-policy Monte Carlo",
    zh="异策略蒙特卡罗算法中的累积奖赏",
    question=(
        r"An exploring policy took the actions $a_j$, with chances $p_j$. How do we estimate from its trajectory what "
        r"$a_t$ is worth, if the deterministic policy $\pi$ is followed after it?",
        r"带探索的策略以概率 $p_j$ 执行了动作 $a_j$。怎样用这条轨迹估计：执行 $a_t$ 之后遵循确定性策略 $\pi$，"
        "能得到多少奖赏？",
    ),
    says=(
        "One step first. Action $a$ is taken with chance $p_a$ and leads to the return $G_a$, but the policy wants "
        "action $k$. Drop the others, and scale up what is left.",
        "先看一步。动作 $a$ 以概率 $p_a$ 被执行并带来累积奖赏 $G_a$，而待评估的策略要的是动作 $k$。舍去其他动作，"
        "再把剩下的放大。",
    ),
    source=Source(section="16.4.1", text="Figure 16.11"),
    given=["p_a > 0", r"1 \le k \le K"],
    chain=[
        r"\sum_{a=1}^{K} p_a \frac{\mathbb{I}(a = k)}{p_a} G_a",
        step("= G_k", en="Cancel $p_a$. One term is left.", zh="约去 $p_a$，只剩一项。"),
    ],
    slips=[
        slip(
            r"\sum_{a=1}^{K} p_a \frac{1}{p_a} G_a = G_k",
            en="Without the indicator, every action is counted in full.",
            zh="没有指示函数，每个动作都被完整地计入了。",
        )
    ],
    numbers={"p": [Fraction(1, 4), Fraction(3, 4)], "G": [4, 8], "k": 1},
)
unbiased = off_policy.fact(
    en=f"Do so at each later step: ${ESTIMATE}$ is unbiased for the mean reward of the $T - t$ steps. This is tested "
    "exactly, on random processes of up to three steps.",
    zh=f"对此后每一步都这样做：${ESTIMATE}$ 是这 $T - t$ 步平均奖赏的无偏估计。"
    "这里在至多三步的随机决策过程上精确检验。",
    always=lambda estimate, Q: estimate == Q,
    slips=[
        slip(
            lambda printed, Q: printed == Q,
            en=f"The estimate ${PRINTED}$ is unbiased.",
            zh=f"${PRINTED}$ 是无偏估计。",
            erratum=erratum("ours", printed=f"${PRINTED}$", correct=f"${ESTIMATE}$"),
        )
    ],
)
all_ones = off_policy.fact(
    en="Take two actions, two steps and rewards that are all 1. The estimate averages 1, as it must, but the form "
    "printed in figure 16.11 averages 1.5.",
    zh="设有两个动作，走两步，奖赏全为 1。上述估计的期望是 1，理应如此；而图 16.11 中所印形式的期望是 1.5。",
    expected=(1, Fraction(3, 2)),
)


def mean_estimates(process: Process, acting: Any, wanted: tuple[int, ...], first: int, steps: int) -> tuple[Any, Any]:
    """Of the right estimate and of the printed one, over the trajectories from state 0 that begin with `first`."""
    right = printed = Fraction(0)
    for path in trajectories(process, acting, 0, steps):
        if path.actions[0] == first:
            later = list(zip(path.states[1:], path.actions[1:], strict=False))
            share = path.chance / acting[0, first] / steps
            right += share * sum(path.rewards) * prod((a == wanted[x]) / acting[x, a] for x, a in later)
            printed += share * sum(
                r * prod(1 / acting[taken] for taken in later[i:]) for i, r in enumerate(path.rewards)
            )
    return right, printed


@off_policy.by_simulation(
    en="Act at random, and weigh the returns.", zh="随机执行动作，并给累积奖赏加权。", k=(1, 2, 3)
)
def one_step(k: int, rng: np.random.Generator) -> Draws:
    p, G = np.array([0.5, 0.2, 0.3]), np.array([5, 2, 3.5])
    taken = rng.choice(3, 20_000, p=p)
    return Draws((taken == k - 1) * G[taken] / p[taken], between=(0, 12), p=p, G=G)


@unbiased.by_enumeration(
    en="Average the estimate over every trajectory. Compare it with really following the policy.",
    zh="对所有轨迹求估计值的期望，再与真正遵循该策略所得的奖赏比较。",
    steps=sweep([1, 2, 3], deep=[1, 2, 3, 4], most=5),
)
def every_trajectory(steps: int, rng: np.random.Generator) -> Iterator[Case]:
    process, acting = random_process(rng, 2, 2), random_chances(rng, 2, 2)
    for wanted, first in product([(0, 1), (1, 1)], range(2)):
        estimate, printed = mean_estimates(process, acting, wanted, first, steps)
        Q = sum(
            chance * (reward + sum(path.rewards)) * path.chance
            for y, (chance, reward) in enumerate(zip(process.P[0, first], process.R[0, first], strict=True))
            for path in trajectories(process, always(wanted, 2).astype(object), y, steps - 1)
        ) / Fraction(steps)
        yield Case(estimate=estimate, printed=printed, Q=Q, visited=4**steps)


@all_ones.by_enumeration(en="List the trajectories.", zh="列出所有轨迹。")
def rewards_of_one() -> tuple[Any, Any]:
    ones = np.full((1, 2, 1), Fraction(1))
    return mean_estimates(Process(ones, ones), np.array([HALVES]), wanted=(0,), first=0, steps=2)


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
    says=("Along each state's features, in proportion to its error.", "沿各状态的特征方向调整，幅度与其误差成正比。"),
    source=Source(section="16.5", equations="16.32-16.34"),
    given=[r"\theta \in \mathbb{R}^d", r"x_i \in \mathbb{R}^d", r"V_i \in \mathbb{R}", r"p_i \ge 0"],
    chain=[
        r"-\nabla_\theta \sum_{i=1}^{n} p_i \cdot (V_i - \theta^T x_i)^2",
        step(
            r"= -\sum_{i=1}^{n} 2 p_i \cdot (V_i - \theta^T x_i) \nabla_\theta (V_i - \theta^T x_i)",
            en=r"Use the chain rule. The chances do not depend on $\theta$.",
            zh=r"使用链式法则。概率与 $\theta$ 无关。",
        ),
        step(
            r"= \sum_{i=1}^{n} 2 p_i \cdot (V_i - \theta^T x_i) x_i",
            en="The inner gradient is $-x_i$, and the two minus signs cancel.",
            zh="内层的梯度是 $-x_i$，两个负号抵消。",
        ),
    ],
    slips=[
        slip(
            r"\sum_{i=1}^{n} 2 p_i \cdot (\theta^T x_i - V_i) x_i",
            en="The inner minus sign is lost, so the step goes uphill.",
            zh="丢了内层的负号，于是朝误差增大的方向走。",
        )
    ],
    numbers={"p": HALVES, "x": [[1, 0], [1, 1]], "V": [2, 5], "theta": [1, 1]},
)


@linear.by_running(
    en="Nudge each weight, and watch the mean squared error.", zh="微调每个权重，观察均方误差。", n=(2, 4)
)
def nudged_weights(n: int, rng: np.random.Generator) -> Case:
    x, V, theta, p = rng.normal(size=(n, 3)), rng.normal(size=n), rng.normal(size=3), rng.dirichlet([3] * n)
    return Case(-gradient(lambda theta: np.average((V - x @ theta) ** 2, weights=p), theta), x=x, V=V, theta=theta, p=p)
