"""Drawing samples with a Markov chain: Metropolis-Hastings and Gibbs."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch14.chains import long_run, redraws, transitions
from melon_proofs.book.procedures.random_inputs import conditional_table, probability_table
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step

MCMC = ("MCMC", ("Markov chain Monte Carlo", "马尔可夫链蒙特卡罗"))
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
        "Write $i$ for the present state $x^{t-1}$ and $j$ for the next, and $T_{ij}$ for the chance of that move. "
        "Suppose that as much probability flows each way between any two states: this is detailed balance. Then a step "
        "leaves $p$ as it is. The first line is the chance of being at $j$ after it.",
        "把当前状态 $x^{t-1}$ 记为 $i$，下一个状态记为 $j$，转移概率记为 $T_{ij}$。"
        "设任何两个状态之间往返流动的概率一样多，这就是细致平衡条件。此时再走一步，分布 $p$ 保持不变。"
        "第一行是走完这一步后处于 $j$ 的概率。",
    ),
    source=Source(section="14.5.1"),
    keywords=[
        *MCMC,
        "Metropolis-Hastings",
        "MH",
        ("detailed balance", "细致平衡"),
        ("stationary distribution", "平稳分布"),
    ],
    given=[
        r"T \in \mathbb{R}^{n \times n}",
        "p_k > 0",
        r"p_k T_{kl} = p_l T_{lk} \tag{14.26}",
        r"\sum_{l=1}^{n} T_{kl} = 1",
        r"1 \le j \le n",
    ],
    chain=[
        r"\sum_{i=1}^{n} p_i T_{ij}",
        step(r"= \sum_{i=1}^{n} p_j T_{ji}", en="Turn each flow round.", zh="由细致平衡，把每一项换成反向的流量。"),
        step("= p_j", en="From $j$ the chain must go somewhere.", zh="从 $j$ 出发的转移概率之和为 1。"),
    ],
    numbers={"p": [0.25, 0.75], "T": [[0.25, 0.75], [0.25, 0.75]], "j": 1},
)
metropolis.formula(
    en="Proposals alone are not balanced. So accept a move from $i$ to $j$ only with some chance $a$, and the move "
    "back with $b$. Let $u = p_i Q_{ij}$ and $v = p_j Q_{ji}$ be the flows that are proposed. To waste few proposals, "
    "$a$ should be as large as balance allows.",
    zh="提议分布本身并不满足细致平衡。于是只以概率 $a$ 接受从 $i$ 到 $j$ 的提议，以概率 $b$ 接受反向的提议。"
    "记两个方向上被提议的流量为 $u = p_i Q_{ij}$ 和 $v = p_j Q_{ji}$。为了少浪费提议，$a$ 应在保持平衡的前提下尽量大。",
    inherit=False,
    given=["u > 0", "v > 0", r"0 \le a \le 1", r"0 \le b \le 1", "u a = v b"],
    chain=[
        "a",
        step(
            r"\le \min\left(1, \frac{v}{u}\right)",
            en="$a$ is a chance, and so is $b = a u / v$. Neither may exceed 1.",
            zh="$a$ 和 $b = a u / v$ 都是概率，都不能超过 1。",
        ),
    ],
)
balance = metropolis.formula(
    en="Metropolis-Hastings accepts with just that chance, $A$. It does balance the flows. As only a ratio of $p$ "
    "enters, $p$ need not be normalised.",
    zh="Metropolis-Hastings 算法正是以这个概率 $A$ 接受提议，它确实使两个方向的流量相等。式中只用到 $p$ 的比值，"
    "所以不必知道规范化因子。",
    inherit=False,
    given=[*POSITIVE, r"1 \le j \le n", r"1 \le i \le n"],
    where=[r"A(k, l) = \min\left(1, \frac{p_l Q_{lk}}{p_k Q_{kl}}\right) \tag{14.28}"],
    chain=[
        "p_i Q_{ij} A(i, j)",
        step(
            r"= \min(p_i Q_{ij}, p_j Q_{ji})",
            en="A positive factor may move into a minimum.",
            zh="正的因子可以乘到最小值里面。",
        ),
        step(
            r"= p_j Q_{ji} A(j, i) \tag{14.27}",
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
metropolis.concludes(stationary)


@balance.by_running(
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
        "Call the variable $x$, and all the others $z$. To move it from $a$ to $b$, the proposal is "
        "$p(x = b \\mid z)$. The first line is the ratio in 14.28, so the chance of accepting is 1.",
        "把被重抽的变量记为 $x$，其余变量合记为 $z$。把 $x$ 由 $a$ 改为 $b$ 的提议概率是 $p(x = b \\mid z)$。"
        "第一行就是式 14.28 中的比值，可见接受概率为 1。",
    ),
    source=Source(section="14.5.1"),
    keywords=[("Gibbs sampling", "吉布斯采样"), *MCMC, "Metropolis-Hastings"],
    chain=[
        r"\frac{p(x = b, z) \, p(x = a \mid z)}{p(x = a, z) \, p(x = b \mid z)}",
        step(
            r"= \frac{p(x = b \mid z) \, p(z) \, p(x = a \mid z)}{p(x = a \mid z) \, p(z) \, p(x = b \mid z)}",
            en="Split each joint chance. The others do not move, so $z$ is the same above and below.",
            zh="把两个联合概率都写成条件概率与 $p(z)$ 之积。其余变量没有变，所以分子分母中的 $z$ 相同。",
        ),
        step("= 1", en="Every factor cancels.", zh="各因子全部约去。"),
    ],
    slips=[
        slip(
            r"\frac{p(x = b, z)}{p(x = a, z)}",
            en="The proposal is taken to be symmetric, and left out.",
            zh="以为提议分布是对称的，把它略去了。",
        )
    ],
    numbers={"p": [[0.1, 0.4], [0.3, 0.2]], "a": 1, "b": 2, "z": 1},
)


@gibbs.by_running(
    en="Run a Gibbs sampler, which refuses nothing, from one state until it settles. Then divide the flow back between "
    "two states by the flow forth.",
    zh="从某一个状态出发，运行不拒绝任何提议的吉布斯采样直至平稳，再求两个状态之间反向流量与正向流量之比。",
)
def settled_sampler(rng: np.random.Generator) -> Iterator[Case]:
    p = probability_table(rng, 3, 2)
    table = redraws(p)
    flows = (long_run(table)[:, None] * table).reshape(3, 2, 3, 2)
    for a, b, z in np.ndindex(3, 3, 2):
        if a != b:
            yield Case(flows[b, z, a, z] / flows[a, z, b, z], p=p, a=a + 1, b=b + 1, z=z + 1)
