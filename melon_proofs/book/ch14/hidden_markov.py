"""Hidden Markov models: the joint distribution, and the forward recursion."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.ch14.inference import HiddenChain, forward, generated, path_chances, random_chain
from melon_proofs.claims import Case, Claim, Draws, Source, definition, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_vectors

LENGTHS = sweep([2, 3, 4], deep=range(2, 7), most=6)
STEP_ON = r"\sum_{j=1}^{N} \sum_{k=1}^{M} "
MOVES = [[0.7, 0.3], [0.4, 0.6]]
EMITS = [[0.9, 0.1], [0.2, 0.8]]
ADD_ALL: dict[str, Any] = {
    "en": "Add up the chances of all paths with all sequences of symbols.",
    "zh": "对所有状态路径和所有观测序列，把联合概率相加。",
}
HMM = (("hidden Markov model", "隐马尔可夫模型"), "HMM")

hidden = Claim(
    "ch14.hmm-joint",
    en="The joint distribution of a hidden Markov model",
    zh="隐马尔可夫模型的联合分布",
    question=(
        "A chain of hidden states $y_i$ moves on, and each state shows a symbol $x_i$. What is the chance of a whole "
        "sequence of states and symbols?",
        "隐藏的状态 $y_i$ 逐步转移，每个状态产生一个观测 $x_i$。整个状态序列和观测序列的联合概率是多少？",
    ),
    says=(
        r"The joint chance is $P(x \mid y) P(y)$. Start with $P(y)$, which can be split like this for any sequence.",
        r"联合概率等于 $P(x \mid y) P(y)$。先看 $P(y)$，任何序列的概率都可以这样分解。",
    ),
    source=Source(section="14.1"),
    keywords=[*HMM, ("Markov chain", "马尔可夫链"), ("generative model", "生成式模型")],
    chain=[
        r"P(y_1, \dots, y_n)",
        step(
            r"= P(y_1) \prod_{i=2}^{n} P(y_i \mid y_{1:i-1})",
            en=r"Split off the last state by $P(A B) = P(A \mid B) P(B)$, again and again.",
            zh=r"利用 $P(A B) = P(A \mid B) P(B)$，反复拆出最后一个状态。",
        ),
    ],
    closing=[
        definition(
            r"P(y_i \mid y_{1:i-1}) = P(y_i \mid y_{i-1}), \qquad P(x_1, \dots, x_n \mid y_1, \dots, y_n) = "
            r"\prod_{i=1}^{n} P(x_i \mid y_i)",
            en="The model makes two assumptions. A state depends on the past only through the state before it, and a "
            "symbol depends only on its own state.",
            zh="模型作了两个假设：每个状态只通过前一个状态依赖于过去；每个观测只依赖于同一时刻的状态。",
        )
    ],
)
hidden.formula(
    en=r"Multiply the two. The joint chance is the first line.",
    zh="把两部分相乘，第一行就是联合概率。",
    chain=[
        r"\left(\prod_{i=1}^{n} P(x_i \mid y_i)\right) P(y_1) \prod_{i=2}^{n} P(y_i \mid y_{i-1})",
        step(
            r"= P(y_1) P(x_1 \mid y_1) \prod_{i=2}^{n} P(y_i \mid y_{i-1}) P(x_i \mid y_i) \tag{14.1}",
            en="Take out the first symbol, and pair each later one with the move before it.",
            zh="把第一个观测单独写出，其余每个观测与它前面的那次转移配成一对。",
        ),
    ],
)
in_tables = hidden.formula(
    en=r"So three tables fix the model. The first state is $s$ with chance $\pi_s$, state $s$ moves to $t$ with "
    "chance $A_{st}$, and it shows symbol $o$ with chance $B_{so}$.",
    zh=r"所以模型由三组参数确定：初始状态为 $s$ 的概率 $\pi_s$，从状态 $s$ 转移到 $t$ 的概率 $A_{st}$，"
    "以及状态 $s$ 产生观测 $o$ 的概率 $B_{so}$。",
    given=[r"x_i, y_i \in \mathbb{N}^+"],
    quantity=r"P(x_1, y_1, \dots, x_n, y_n)",
    chain=[r"\pi_{y_1} \prod_{i=2}^{n} A_{y_{i-1}, y_i} \cdot \prod_{i=1}^{n} B_{y_i, x_i}"],
    slips=[
        slip(
            r"\pi_{y_1} \prod_{i=2}^{n} A_{y_i, y_{i-1}} \cdot \prod_{i=1}^{n} B_{y_i, x_i}",
            en="The table of moves is read from column to row.",
            zh="把转移矩阵的行与列弄反了。",
        )
    ],
    numbers={"pi_y_1": 0.5, "A": MOVES, "B": EMITS, "y": [1, 1, 2], "x": [1, 1, 2]},
)
hidden.concludes(in_tables)


@in_tables.by_simulation(
    en="Let the model run, and count how often a given sequence comes out.",
    zh="让模型反复生成序列，统计给定序列出现的频率。",
)
def generated_sequences(rng: np.random.Generator) -> Iterator[Draws]:
    chain = HiddenChain(np.array([0.3, 0.7]), np.array(MOVES), np.array(EMITS))
    states, symbols = generated(chain, 3, 40_000, rng) + 1
    for y, x in (([1, 1, 1], [1, 1, 1]), ([2, 2, 1], [2, 2, 1]), ([2, 1, 1], [1, 1, 1]), ([2, 2, 2], [2, 1, 2])):
        yield Draws(
            ((states == y) & (symbols == x)).all(axis=1), pi_y_1=chain.start[y[0] - 1], A=MOVES, B=EMITS, x=x, y=y
        )


EMITTING = ["B_{jk} > 0", r"\sum_{k=1}^{M} B_{jk} = 1"]
first = hidden.formula(
    en="We add that these chances add up to 1, by induction on the length. The first state is $j$ with chance $p_j$, "
    "and state $j$ "
    "shows symbol $k$ with chance $B_{jk}$. For the length 1:",
    zh="我们补充：对长度作归纳，可知概率之和为 1。初始状态为 $j$ 的概率是 $p_j$，"
    "状态 $j$ 产生观测 $k$ 的概率是 $B_{jk}$。长度为 "
    "1 时：",
    given=[*EMITTING, "p_j > 0", r"\sum_{j=1}^{N} p_j = 1"],
    chain=[
        STEP_ON + "p_j B_{jk}",
        step(r"= \sum_{j=1}^{N} p_j", en="Every state shows some symbol.", zh="每个状态总要产生某个观测。"),
        step("= 1", en="The chain starts somewhere.", zh="初始状态总要取某个值。"),
    ],
    numbers={"p": [0.5, 0.5], "B": EMITS},
)
longer = hidden.formula(
    en="Let $w_i$ be the total chance of the sequences of some length that end in state $i$, and let $A_{ij}$ be the "
    "chance of moving from $i$ to $j$. One more step keeps the total.",
    zh="对某个长度，记以状态 $i$ 结尾的所有序列的总概率为 $w_i$，从状态 $i$ 转移到 $j$ 的概率为 $A_{ij}$。再多走一步，"
    "总和不变。",
    given=[*EMITTING, "A_{ij} > 0", r"\sum_{j=1}^{N} A_{ij} = 1", r"\sum_{i=1}^{N} w_i = 1"],
    chain=[
        r"\sum_{i=1}^{N} " + STEP_ON + "w_i A_{ij} B_{jk}",
        step(r"= \sum_{i=1}^{N} \sum_{j=1}^{N} w_i A_{ij}", en="Sum out the new symbol.", zh="对新的观测求和。"),
        step(r"= \sum_{i=1}^{N} w_i", en="Sum out the new state.", zh="对新的状态求和。"),
        step("= 1", en="The shorter sequences add up to 1.", zh="由归纳假设，较短序列的概率之和为 1。"),
    ],
    numbers={"w": [0.5, 0.5], "A": MOVES, "B": EMITS},
)


def ending_in(chain: Any, length: int) -> Any:
    states, symbols = chain.emits.shape
    return sum(
        path_chances(chain, seen).reshape(-1, states).sum(axis=0) for seen in all_vectors(length, range(symbols))
    )


@first.by_enumeration(**ADD_ALL, N=[1, 2, 3])
def single_steps(N: int, rng: np.random.Generator) -> Case:
    chain = random_chain(rng, N, 4)
    return Case(ending_in(chain, 1).sum(), visited=4 * N, p=chain.start, B=chain.emits)


@longer.by_enumeration(**ADD_ALL, n=LENGTHS)
def all_sequences(n: int, rng: np.random.Generator) -> Case:
    chain = random_chain(rng, 3, 2)
    return Case(ending_in(chain, n).sum(), visited=6**n, w=ending_in(chain, n - 1), A=chain.moves, B=chain.emits)


paths = Claim(
    "ch14.hmm-forward",
    en="The forward recursion gives the chance of the symbols",
    zh="用前向递推计算观测序列的概率",
    question=(
        "In a hidden Markov model, $P(x)$ is the sum of 14.1 over all paths of states. Can it be found without listing "
        "them?",
        "在隐马尔可夫模型中，$P(x)$ 是式 14.1 对所有状态路径之和。不列出所有路径，能求出它吗？",
    ),
    source=Source(section="14.1"),
    keywords=[*HMM, ("forward algorithm", "前向算法")],
)
recursion = paths.formula(
    en="The forward recursion is our addition. Fix the symbols, and let $W_{ki}$ be their chance so far, together with "
    "the earlier path $k$ and the present state $i$. State $j$ shows the next symbol with chance $b_j$. The chance of "
    "all these symbols and the next state $j$ needs only the sums $a_i$, and not the paths.",
    zh="前向递推是我们补充的。固定观测序列，记到目前为止的观测、此前的第 $k$ 条路径与当前状态 $i$ 的联合概率为 "
    "$W_{ki}$，状态 $j$ 产生下一个观测的概率为 $b_j$。求这些观测与下一个状态 $j$ 的联合概率，只需要各个和 $a_i$，"
    "不必记住路径。",
    given=[r"1 \le j \le N"],
    where=[r"a_i = \sum_{k=1}^{K} W_{ki}"],
    chain=[
        r"\sum_{k=1}^{K} \sum_{i=1}^{N} W_{ki} A_{ij} b_j",
        step(
            r"= b_j \sum_{i=1}^{N} A_{ij} \sum_{k=1}^{K} W_{ki}",
            en="The next step does not depend on the earlier path.",
            zh="下一步与此前的路径无关。",
        ),
        step(
            r"= b_j \sum_{i=1}^{N} a_i A_{ij}",
            en="This is the next $a_j$. The first is $p_j b_j$.",
            zh="这就是下一时刻的 $a_j$；最初的 $a_j$ 是 $p_j b_j$。",
        ),
    ],
    slips=[
        slip(
            r"b_j \sum_{i=1}^{N} a_i A_{ji}",
            en="The table of moves is read from column to row.",
            zh="把转移矩阵的行与列弄反了。",
        ),
        slip(
            r"b_j \max_{1 \le i \le N} (a_i A_{ij})",
            en="Only the best way in is kept, as in Viterbi's algorithm.",
            zh="像 Viterbi 算法那样，只保留了最好的一条来路。",
        ),
    ],
    numbers={"W": [[0.45, 0.1]], "A": MOVES, "b": [0.1, 0.8], "j": 2},
)
evidence = paths.formula(
    en="At the end, $P(x)$ is the sum of the last $a_i$. The work grows in proportion to the length, though the number "
    "of paths grows exponentially.",
    zh="最后，$P(x)$ 就是末时刻各 $a_i$ 之和。路径的条数随长度指数增长，计算量却只与长度成正比。",
    where=[r"a_i = \sum_{k=1}^{K} W_{ki}"],
    chain=[
        r"\sum_{k=1}^{K} \sum_{i=1}^{N} W_{ki}",
        step(r"= \sum_{i=1}^{N} a_i", en="Group the paths by their last state.", zh="把路径按最后的状态分组。"),
    ],
    numbers={"W": [[0.0315, 0.108], [0.004, 0.048]]},
)
paths.concludes(evidence)
AGAINST: dict[str, Any] = {
    "en": "Add up the chances of all paths, and compare with the $a_i$ that the recursion gives.",
    "zh": "把所有路径的概率相加，与递推得到的 $a_i$ 比较。",
}


@recursion.by_enumeration(**AGAINST, n=LENGTHS)
def paths_by_last_state(n: int, rng: np.random.Generator) -> Iterator[Case]:
    chain, seen = random_chain(rng, 3, 2), rng.integers(2, size=n)
    for j, total in enumerate(path_chances(chain, seen).reshape(-1, 3).sum(axis=0), 1):
        yield Case(
            total, visited=3 ** (n - 1), j=j, a=forward(chain, seen[:-1]), A=chain.moves, b=chain.emits[:, seen[-1]]
        )


@evidence.by_enumeration(**AGAINST, n=LENGTHS)
def all_paths(n: int, rng: np.random.Generator) -> Case:
    chain, seen = random_chain(rng, 3, 2), rng.integers(2, size=n)
    return Case(path_chances(chain, seen).sum(), visited=3**n, a=forward(chain, seen))
