"""Learning from samples: from another policy's trajectories."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

import numpy as np

from melon_proofs.book.ch16.processes import Process, always, random_chances, random_process, trajectories
from melon_proofs.claims import Case, Claim, Draws, Source, definition, erratum, slip, step, sweep

HALVES = [Fraction(1, 2)] * 2
OFF_POLICY = [("off-policy", "异策略"), ("Monte Carlo reinforcement learning", "蒙特卡罗强化学习")]

importance = Claim(
    "ch16.importance-sampling",
    en="Importance sampling",
    zh="重要性采样",
    question=(
        "We want the mean of $f$ under the distribution $p$, but our samples come from $q$. Can they be used?",
        "想求 $f$ 在分布 $p$ 下的期望，手头的样本却是按分布 $q$ 采得的。它们还能用吗？",
    ),
    says=(
        "Yes. Weigh each sample by $p / q$, its importance weight.",
        "能。给每个样本乘以 $p / q$ 即可，这个比值称为重要性权重。",
    ),
    source=Source(section="16.4.1"),
    keywords=[("importance sampling", "重要性采样"), ("importance weight", "重要性权重"), *OFF_POLICY],
    chain=[
        r"\mathbb{E}_{x \sim p}[f(x)]",
        step(r"= \int p(x) f(x) \, dx", en="The definition of an expectation.", zh="期望的定义。"),
        step(
            r"= \int q(x) \frac{p(x)}{q(x)} f(x) \, dx \tag{16.23}",
            en="Multiply and divide by $q$. This is an expectation under $q$.",
            zh="同乘同除以 $q$，这就成了分布 $q$ 下的期望。",
        ),
    ],
    closing=[
        definition(
            r"\hat{\mathbb{E}}[f] = \frac{1}{m} \sum_{i=1}^{m} \frac{p(x_i')}{q(x_i')} f(x_i') \tag{16.24}",
            en="So it is estimated by an average over samples $x_i'$ from $q$.",
            zh="于是可以用从 $q$ 采得的样本 $x_i'$ 的平均值来估计它。",
        )
    ],
)
importance.concludes(importance)
support = importance.formula(
    en="Where $q$ is 0 we cannot divide. It is enough that $q$ can give every outcome that $p$ can.",
    zh="$q$ 为 0 之处不能作除法。只要 $p$ 下可能出现的结果在 $q$ 下也都可能出现，结论仍然成立。",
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
    opening=[
        definition(
            r"Q(x, a) = \frac{1}{m} \sum_{i=1}^{m} R_i \tag{16.25}",
            en=r"A policy $\pi$ is judged by the mean return $R_i$ of its own trajectories.",
            zh=r"用策略 $\pi$ 自己的轨迹评估它时，对各条轨迹的累积奖赏 $R_i$ 求平均。",
        ),
        definition(
            r"Q(x, a) = \frac{1}{m} \sum_{i=1}^{m} \frac{P_i^\pi}{P_i^{\pi'}} R_i \tag{16.26}",
            en=r"If they come from another policy $\pi'$, each is weighed by the ratio of its chances under the two.",
            zh=r"若轨迹来自另一个策略 $\pi'$，每条轨迹要乘以它在两个策略下的概率之比。",
        ),
        definition(
            r"P^\pi = \prod_{i=0}^{T-1} \pi(x_i, a_i) P_{x_i \to x_{i+1}}^{a_i} \tag{16.27}",
            en="The chance of a trajectory has a factor for each action, and one for each move.",
            zh="轨迹的概率是各步选择动作的概率与状态转移概率之积。",
        ),
    ],
    en=r"In step $i$ of a trajectory, the action taken has chance $\pi_i$ under the policy to be judged and $b_i$ "
    "under "
    "the one that acts, and the move has chance $P_i$. The weight needs no knowledge of the moves.",
    zh=r"在轨迹的第 $i$ 步，所执行的动作在待评估策略下的概率为 $\pi_i$，在行为策略下为 $b_i$，状态转移的概率为 $P_i$。"
    "计算权重不需要知道转移概率。",
    inherit=False,
    given=[r"\pi_i \ge 0", "b_i > 0", "P_i > 0"],
    chain=[
        r"\frac{\prod_{i=1}^{T} \pi_i P_i}{\prod_{i=1}^{T} b_i P_i}",
        step(
            r"= \prod_{i=1}^{T} \frac{\pi_i}{b_i} \tag{16.28}",
            en="The chances of the moves cancel.",
            zh="转移概率全部约去。",
        ),
    ],
    slips=[slip(r"\prod_{i=1}^{T} \frac{b_i}{\pi_i}", en="The ratio is upside down.", zh="把比值写反了。")],
    numbers={"pi": [1, Fraction(3, 4)], "b": HALVES, "P": [Fraction(1, 3), 1]},
)


@support.by_simulation(en="Draw from $q$, and weigh the draws.", zh="按 $q$ 采样并加权。")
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
    keywords=[*OFF_POLICY, ("importance sampling", "重要性采样")],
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
            erratum=erratum("ours", at=("Figure 16.11", "图 16.11"), printed=f"${PRINTED}$", correct=f"${ESTIMATE}$"),
        )
    ],
)
off_policy.concludes(unbiased)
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
