"""Exact inference: variable elimination and belief propagation."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from melon_proofs.book.ch14.inference import Potentials, beliefs, listed_marginals
from melon_proofs.book.procedures.random_inputs import conditional_table, probability_table
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step, sweep

OVER_I, OVER_J, OVER_K, OVER_L = (rf"\sum_{{{index}=1}}^{{{size}}} " for index, size in ("iN", "jJ", "kK", "lL"))
NOISY = [[0.9, 0.1], [0.2, 0.8]]

elimination = Claim(
    "ch14.variable-elimination",
    en="Variable elimination",
    zh="变量消去",
    question=(
        "A network has the edges 1 → 2 → 3, 3 → 4 and 3 → 5. The chance of a value of $x_5$ is a sum over the four "
        "other variables. Must we go through all their combinations?",
        "某网络的边为 1 → 2 → 3、3 → 4 和 3 → 5。求 $x_5$ 取某个值的概率，要对其余四个变量求和。"
        "必须遍历它们的所有组合吗？",
    ),
    says=(
        "No: sum out one at a time. Let $x_1$ to $x_4$ have the values $i$, $j$, $k$ and $l$. The table of $x_1$ is "
        "$p$, and those of $x_2$, $x_3$ and $x_4$ are $A$, $B$ and $C$, with a row for each value of the parent. The "
        "wanted value of $x_5$ has the chance $d_k$.",
        "不必，可以逐个消去。设 $x_1$ 到 $x_4$ 的取值为 $i$、$j$、$k$、$l$。$x_1$ 的概率表是 $p$，$x_2$、$x_3$、$x_4$ "
        "的条件概率表是 $A$、$B$、$C$，每行对应父结点的一个取值。$x_5$ 取所求值的条件概率是 $d_k$。",
    ),
    source=Source(section="14.4.1", equations="14.14-14.16"),
    given=[OVER_L + "C_{kl} = 1"],
    where=[
        "m_{12}(j) = " + OVER_I + "p_i A_{ij}",
        "m_{23}(k) = " + OVER_J + "B_{jk} m_{12}(j)",
        "m_{43}(k) = " + OVER_L + "C_{kl}",
    ],
    chain=[
        OVER_L + OVER_K + OVER_J + OVER_I + "p_i A_{ij} B_{jk} C_{kl} d_k",
        step(
            "= " + OVER_L + OVER_K + OVER_J + "B_{jk} C_{kl} d_k m_{12}(j)",
            en="Only two factors hold $x_1$. Their sum is a message to $x_2$.",
            zh="只有两个因子含 $x_1$，对它求和，得到传给 $x_2$ 的消息。",
        ),
        step("= " + OVER_L + OVER_K + "C_{kl} d_k m_{23}(k)", en="Do the same with $x_2$.", zh="同样消去 $x_2$。"),
        step("= " + OVER_K + r"d_k m_{23}(k) \cdot m_{43}(k)", en="And with $x_4$.", zh="再消去 $x_4$。"),
        step(
            "= " + OVER_K + "d_k m_{23}(k)",
            en="That last message is 1: a child that is not observed tells nothing.",
            zh="最后这条消息等于 1：未被观测的子结点不提供任何信息。",
        ),
    ],
    slips=[
        slip(
            OVER_K + "d_k m_{43}(k)",
            en="The wrong message is dropped. The one from the parent is not 1.",
            zh="略去的消息不对。来自父结点的消息并不等于 1。",
        )
    ],
    numbers={"p": [0.5, 0.5], "A": NOISY, "B": NOISY, "C": NOISY, "d": [0.9, 0.2]},
)


@elimination.by_enumeration(
    en="Build the whole joint table of a random network, and add up its entries.",
    zh="构造随机网络的完整联合概率表，再把各项相加。",
)
def whole_tables(rng: np.random.Generator) -> Iterator[Case]:
    for one, two, three, four, five in [(2, 2, 2, 2, 2), (2, 3, 4, 5, 3), (4, 3, 2, 3, 2)]:
        p = probability_table(rng, one)
        A, B, C, D = (
            conditional_table(rng, *shape) for shape in [(one, two), (two, three), (three, four), (three, five)]
        )
        for table, d in zip(np.einsum("i,ij,jk,kl,kn->nijkl", p, A, B, C, D), D.T, strict=True):
            yield Case(table.sum(), visited=table.size, p=p, A=A, B=B, C=C, d=d)


@elimination.figure(en="Messages flow towards the variable that is asked about.", zh="消息朝着所求的变量传递。")
def flow(canvas: Canvas) -> None:
    places = {1: (0.05, 0.5), 2: (0.35, 0.5), 3: (0.65, 0.5), 4: (0.95, 0.85), 5: (0.95, 0.15)}
    axes, gaps = canvas.axes, {"shrinkA": 13, "shrinkB": 13, "arrowstyle": "->"}
    for node, place in places.items():
        axes.text(*place, f"x{node}", ha="center", va="center", bbox={"boxstyle": "circle", "facecolor": "white"})
    for sender, receiver in [(1, 2), (2, 3), (4, 3), (3, 5)]:
        axes.annotate("", places[max(sender, receiver)], places[min(sender, receiver)], arrowprops=gaps)
        bent = {**gaps, "color": "C3", "linestyle": "--", "connectionstyle": "arc3,rad=0.35"}
        axes.annotate("", places[receiver], places[sender], arrowprops=bent)
    axes.plot([], [], "k-", label=canvas.say("edge", "边"))
    axes.plot([], [], "C3--", label=canvas.say("message", "消息"))
    axes.set(xlim=(0, 1), ylim=(0, 1))
    axes.legend(loc="upper left")
    axes.set_axis_off()
    canvas.figure.set_size_inches(6, 2.4)


propagation = Claim(
    "ch14.belief-propagation",
    en="Belief propagation is exact on a tree",
    zh="信念传播在树上是精确的",
    question=(
        "Variable elimination finds one marginal. Can its messages be used again, to find them all?",
        "变量消去一次只求出一个边际分布。能否重复利用其中的消息，把所有边际分布都求出来？",
    ),
    says=(
        r"Yes, on a tree. Take an edge with the potential $\psi_i$, for the state $i$ of the sender and a fixed state "
        r"of the receiver. Behind the sender hang two branches, with the weights $U_{ik}$ and $V_{il}$ in their "
        r"settings $k$ and $l$. Summing out all of that needs only each branch's own sum, which is its message.",
        r"在树上可以。取一条边，固定接收方的状态，发送方的状态为 $i$ 时势函数为 $\psi_i$。发送方身后连着两个分支，"
        r"它们分别取第 $k$ 种和第 $l$ 种状态组合时，权重为 $U_{ik}$ 和 $V_{il}$。要把这一切都求和消去，"
        r"只需要每个分支各自的和，也就是它传来的消息。",
    ),
    source=Source(section="14.4.2", equations="14.17-14.20"),
    chain=[
        OVER_I + OVER_K + OVER_L + r"\psi_i U_{ik} V_{il}",
        step(
            "= " + OVER_I + r"\psi_i \left(" + OVER_K + r"U_{ik}\right) \left(" + OVER_L + r"V_{il}\right)",
            en="In a tree the branches share no variable, so their sums come apart. More branches give more factors.",
            zh="树的各分支没有公共变量，所以求和可以拆开。分支更多时，因子也相应增多。",
        ),
    ],
    numbers={"psi": [2, 1], "U": [[1, 2], [3, 1]], "V": [[1, 1], [1, 4]]},
)


@propagation.by_enumeration(
    en="Add up the weights of all the settings of the three.", zh="把三者所有状态组合的权重相加。", states=[2, 3]
)
def all_settings(states: int, rng: np.random.Generator) -> Case:
    psi, U, V = rng.integers(1, 9, states), rng.integers(1, 9, (states, 4)), rng.integers(1, 9, (states, 5))
    weights = np.einsum("i,ik,il->ikl", psi, U, V)
    return Case(int(weights.sum()), visited=weights.size, psi=psi, U=U, V=V)


exact = propagation.fact(
    en=r"So node $i$ sends $m_{ij}(x_j) = \sum_{x_i} \psi_{ij}(x_i, x_j) \prod_k m_{ki}(x_i)$, where $k$ runs over its "
    r"neighbours other than $j$. The marginal of a node is in proportion to the product of all that it receives. This "
    r"is tested with random potentials, on every shape of tree with up to five nodes.",
    zh=r"于是结点 $i$ 发出消息 $m_{ij}(x_j) = \sum_{x_i} \psi_{ij}(x_i, x_j) \prod_k m_{ki}(x_i)$，其中 $k$ 取遍它除 "
    r"$j$ 以外的邻居。结点的边际分布正比于它收到的所有消息之积。这一点用随机的势函数，"
    r"在不超过五个结点的各种形状的树上作了检验。",
    always=lambda loops, gap: loops > 0 or gap < 1e-12,
    slips=[
        slip(
            lambda gap: gap < 1e-6,
            en="Passing messages until they settle gives the true marginals on any graph.",
            zh="在任何图上，把消息传递到收敛，都能得到真实的边际分布。",
        )
    ],
)


def compared(potentials: Potentials, rounds: int) -> Case:
    truth = listed_marginals(potentials, 3)
    gap = abs(beliefs(potentials, 3, rounds) - truth).max()
    return Case(visited=3 ** len(truth), edges=list(potentials), loops=len(potentials) - len(truth) + 1, gap=gap)


@exact.by_running(
    en="Pass the messages, and compare every marginal with the one from the whole joint table.",
    zh="传递消息，再把每个边际分布与完整联合概率表给出的结果比较。",
    nodes=sweep(range(2, 6), deep=range(2, 8), most=7),
)
def all_trees(nodes: int, rng: np.random.Generator) -> Iterator[Case]:
    for parents in product(*map(range, range(1, nodes))):
        yield compared({(parent, child): rng.uniform(0.1, 3, (3, 3)) for child, parent in enumerate(parents, 1)}, nodes)


@exact.by_running(
    en="Do the same on a triangle, where a node's own message comes back to it.",
    zh="在三角形上作同样的比较，此时结点自己发出的消息会绕回来。",
)
def triangle() -> Case:
    return compared(dict.fromkeys([(0, 1), (1, 2), (2, 0)], 1 + np.diag([3.0, 2, 1])), 50)
