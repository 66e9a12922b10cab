"""Approximate inference by sampling: Monte Carlo means, Metropolis-Hastings and Gibbs."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.book.ch14.chains import long_run, transitions
from melon_proofs.book.procedures.random_inputs import conditional_table, probability_table
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_vectors

VARIANCE = r"\sum_{k=1}^{K} p_k (f_k - \mu)^2"
ACROSS = r"\sum_{k=1}^{K} \sum_{l=1}^{K} p_k p_l (f_k - \mu) (f_l - \mu)"
COIN = {"p": [0.25, 0.75], "f": [4, 0], "N": 4}
LIST_SAMPLES: dict[str, Any] = {
    "en": "List every sample of $N$ draws, with its chance and its average.",
    "zh": "列出 $N$ 次抽样的所有结果，以及各自的概率和平均值。",
    "N": sweep(range(1, 5), deep=range(1, 8), most=8),
}

average = Claim(
    "ch14.monte-carlo-mean",
    en="The Monte Carlo estimate of an expectation",
    zh="期望的蒙特卡罗估计",
    question=(
        "An expectation is too hard to add up. So we draw $N$ independent samples, and average the function over them. "
        "How good is that?",
        "期望难以直接计算，于是独立地抽取 $N$ 个样本，对函数值求平均。这样的估计有多好？",
    ),
    says=(
        "It is right on average. A draw is state $k$ with chance $p_k$, and there the function is $f_k$. The "
        "expectation of an average is the average of the expectations.",
        "它是无偏的。每次抽到状态 $k$ 的概率是 $p_k$，该处的函数值是 $f_k$。平均值的期望等于各期望的平均值。",
    ),
    source=Source(section="14.5.1", equations="14.21, 14.22"),
    given=["p_k > 0", r"\sum_{k=1}^{K} p_k = 1"],
    where=[r"\mu = \sum_{k=1}^{K} p_k f_k"],
    chain=[
        r"\frac{1}{N} \sum_{i=1}^{N} \sum_{k=1}^{K} p_k f_k",
        step(r"= \sum_{k=1}^{K} p_k f_k", en="Every draw has the same distribution.", zh="每次抽样的分布都相同。"),
    ],
    numbers=COIN,
)
spread = average.formula(
    en="Its variance is our addition. Square the average's distance from the mean: of the $N^2$ products, $N$ pair a "
    "draw with itself, and the rest pair two independent draws.",
    zh="它的方差是我们补充的。把平均值与期望之差平方，得到 $N^2$ 个乘积：其中 $N$ 个是同一次抽样自乘，"
    "其余都来自两次独立的抽样。",
    given=[r"N \in \mathbb{N}^+"],
    chain=[
        r"\frac{1}{N^2} \left(N " + VARIANCE + " + (N^2 - N) " + ACROSS + r"\right)",
        step(
            r"= \frac{1}{N} " + VARIANCE + r" + \frac{N - 1}{N} \left(\sum_{k=1}^{K} p_k (f_k - \mu)\right)^2",
            en="The double sum is a square.",
            zh="二重求和是一个和的平方。",
        ),
        step(r"= \frac{1}{N} " + VARIANCE, en="Deviations from the mean average to 0.", zh="与期望之差的平均值为 0。"),
    ],
    slips=[
        slip(
            r"\frac{1}{N^2} " + VARIANCE,
            en="The factor $1/N$ is squared, but the $N$ variances are not added up.",
            zh="把系数 $1/N$ 平方了，却忘了有 $N$ 个方差相加。",
        )
    ],
    numbers=COIN,
)


@average.by_enumeration(**LIST_SAMPLES, value="mean")
@spread.by_enumeration(**LIST_SAMPLES, value="variance")
def all_samples(N: int) -> Iterator[Case]:
    for tickets, values in [((1, 3), (4, 0)), ((1, 2, 4), (5, -1, 2))]:
        p, samples = np.array([Fraction(count, sum(tickets)) for count in tickets]), all_vectors(N, range(len(tickets)))
        chances, averages = p[samples].prod(axis=1), np.array([Fraction(v) for v in values])[samples].sum(axis=1) / N
        mean = chances @ averages
        yield Case(mean=mean, variance=chances @ (averages - mean) ** 2, visited=len(samples), p=p, f=values)


TWO_STATES = {"p": [0.25, 0.75], "Q": [[0.5, 0.5], [0.5, 0.5]], "j": 1}
POSITIVE = [
    r"Q \in \mathbb{R}^{n \times n}",
    "p_k > 0",
    "Q_{kl} > 0",
    r"\sum_{k=1}^{n} p_k = 1",
    r"\sum_{l=1}^{n} Q_{kl} = 1",
]

metropolis = Claim(
    "ch14.metropolis-hastings",
    en="Metropolis-Hastings has the right stationary distribution",
    zh="Metropolis-Hastings 算法的平稳分布",
    question=(
        "We want samples from $p$, but can only propose a move from state $i$ to $j$, with chance $Q_{ij}$. How does "
        "refusing some moves put that right?",
        "我们想从分布 $p$ 采样，却只能以概率 $Q_{ij}$ 提议从状态 $i$ 转移到 $j$。"
        "为什么拒绝一部分提议就能得到正确的分布？",
    ),
    says=(
        "A move is accepted with chance $A$. Then as much probability flows from $i$ to $j$ as flows back: this is "
        "detailed balance.",
        "以概率 $A$ 接受提议。这样，从 $i$ 流向 $j$ 的概率与反向流回的一样多，这就是细致平衡。",
    ),
    source=Source(section="14.5.1", equations="14.26-14.28"),
    given=[*POSITIVE, r"1 \le j \le n", r"1 \le i \le n"],
    where=[r"A(k, l) = \min\left(1, \frac{p_l Q_{lk}}{p_k Q_{kl}}\right)"],
    chain=[
        "p_i Q_{ij} A(i, j)",
        step(
            r"= \min(p_i Q_{ij}, p_j Q_{ji})",
            en="A positive factor may move into a minimum.",
            zh="正的因子可以乘到最小值里面。",
        ),
        step(
            "= p_j Q_{ji} A(j, i)",
            en="That is the same with $i$ and $j$ exchanged.",
            zh="这个式子关于 $i$ 和 $j$ 对称。",
        ),
    ],
    slips=[
        slip(
            "p_j Q_{ji} A(j, i)",
            where=[r"A(k, l) = \min\left(1, \frac{p_l}{p_k}\right)"],
            en="The proposals are left out of the ratio. That is right only if they are symmetric.",
            zh="接受率中漏掉了提议分布。只有提议分布对称时才可以这样做。",
        )
    ],
    numbers={**TWO_STATES, "i": 2},
)
stationary = metropolis.formula(
    en="A refused move stays where it is. So if the chain is spread as $p$, its chance of being at $j$ after one more "
    "step is:",
    zh="提议被拒绝时留在原地。所以若链当前的分布是 $p$，再走一步后处于 $j$ 的概率是：",
    inherit=False,
    given=[*POSITIVE, r"1 \le j \le n"],
    where=[r"A(k, l) = \min\left(1, \frac{p_l Q_{lk}}{p_k Q_{kl}}\right)"],
    chain=[
        r"\sum_{i=1}^{n} p_i Q_{ij} A(i, j) + p_j \left(1 - \sum_{i=1}^{n} Q_{ji} A(j, i)\right)",
        step(
            r"= p_j + \sum_{i=1}^{n} (p_i Q_{ij} A(i, j) - p_j Q_{ji} A(j, i))",
            en="Pair each flow in with the flow out.",
            zh="把每一项流入与相应的流出配成一对。",
        ),
        step("= p_j", en="By detailed balance, each pair cancels.", zh="由细致平衡，每一对都相互抵消。"),
    ],
    numbers=TWO_STATES,
)


@metropolis.by_running(
    en="Build the chain from lopsided proposals, run it until it settles, and measure the flow between two states.",
    zh="由不对称的提议分布构造马尔可夫链，运行到平稳后，测量两个状态之间的流量。",
    n=[2, 4],
)
def settled_flows(n: int, rng: np.random.Generator) -> Iterator[Case]:
    p, Q = probability_table(rng, n), conditional_table(rng, n, n)
    table = transitions(p, Q)
    flows = long_run(table)[:, None] * table
    return (Case(flow, i=i + 1, j=j + 1, p=p, Q=Q) for (i, j), flow in np.ndenumerate(flows) if i != j)


@stationary.by_running(
    en="Start the chain in one state, and see where it is after thousands of steps.",
    zh="让链从某一个状态出发，看几千步之后的分布。",
    n=[2, 4],
)
def settled_chains(n: int, rng: np.random.Generator) -> Iterator[Case]:
    p, Q = probability_table(rng, n), conditional_table(rng, n, n)
    return (Case(chance, j=j, p=p, Q=Q) for j, chance in enumerate(long_run(transitions(p, Q)), 1))


@metropolis.figure(
    en="The chain starts in state 1, which the proposals favour. Its distribution still tends to the target (dashed).",
    zh="链从状态 1 出发，提议分布也偏向它，但链的分布仍趋于目标分布（虚线）。",
)
def settling(canvas: Canvas) -> None:
    target = np.array([0.1, 0.3, 0.6])
    table = transitions(target, np.tile([0.5, 0.3, 0.2], (3, 1)))
    history = np.array([np.linalg.matrix_power(table, steps)[0] for steps in range(13)])
    for state, chance in enumerate(target):
        canvas.axes.plot(history[:, state], f"C{state}o-", label=canvas.say("state ", "状态 ") + str(state + 1))
        canvas.axes.axhline(chance, color=f"C{state}", linestyle="--")
    canvas.axes.set(xlabel=canvas.say("steps", "步数"), ylabel=canvas.say("chance", "概率"))
    canvas.axes.legend()


gibbs = Claim(
    "ch14.gibbs-accepts",
    en="Gibbs sampling never refuses a move",
    zh="吉布斯采样从不拒绝提议",
    question=(
        "Gibbs sampling draws one variable anew, given all the others. Why does it need no step that accepts or "
        "refuses?",
        "吉布斯采样每次固定其余变量，只重新抽取一个变量。它为什么不需要接受或拒绝这一步？",
    ),
    says=(
        "Hold the others fixed, and let $p_k$ be the joint chance when this variable is $k$. The proposal $Q$ is its "
        "conditional distribution. For a move from $i$ to $j$, the ratio of Metropolis-Hastings is:",
        "固定其余变量，记该变量取 $k$ 时的联合概率为 $p_k$。提议分布 $Q$ 就是它的条件分布。从 $i$ 转移到 $j$ 时，"
        "Metropolis-Hastings 算法中的比值为：",
    ),
    source=Source(section="14.5.1"),
    given=["p_k > 0", r"1 \le i \le n", r"1 \le j \le n"],
    where=[r"Q(l) = \frac{p_l}{\sum_{k=1}^{n} p_k}"],
    chain=[
        r"\frac{p_j Q(i)}{p_i Q(j)}",
        step(
            r"= \frac{p_j p_i}{p_i p_j}",
            en="The others do not move, so both proposals have the same denominator.",
            zh="其余变量没有变，所以两个提议概率的分母相同。",
        ),
        step("= 1", en="Cancel.", zh="约分。"),
    ],
    slips=[
        slip(
            r"\frac{p_j}{p_i}",
            en="The proposal is taken to be symmetric, and left out.",
            zh="以为提议分布是对称的，把它略去了。",
        )
    ],
    numbers={"p": [0.1, 0.3], "i": 1, "j": 2},
)


@gibbs.by_running(
    en="In a random joint table of three variables, redraw each in turn, and compare the flow back with the flow "
    "forth.",
    zh="在三个变量的随机联合概率表中，依次重抽每个变量，比较反向与正向的流量。",
)
def redrawn_variables(rng: np.random.Generator) -> Iterator[Case]:
    joint = probability_table(rng, 2, 3, 2)
    for variable, size in enumerate(joint.shape):
        for line in np.moveaxis(joint, variable, -1).reshape(-1, size):
            flows = np.outer(line, line / line.sum())
            yield from (
                Case(ratio, i=i + 1, j=j + 1, p=line) for (i, j), ratio in np.ndenumerate(flows.T / flows) if i != j
            )
