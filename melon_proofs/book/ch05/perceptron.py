"""How a perceptron learns, and when it stops."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.book.ch05.threshold_units import (
    CORNERS,
    TRUTH_TABLES,
    corrections,
    extended,
    is_separable,
    output,
    stops,
)
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.claims import Case, Claim, Source, definition, slip, step

update = Claim(
    "ch05.perceptron-update",
    en="The perceptron rule is a gradient step",
    zh="感知机学习规则就是一步梯度下降",
    question=(
        r"After predicting $\hat y$ for a sample $(x, y)$, a perceptron adds $\eta (y - \hat y) x$ to its weights. "
        "Where does that rule come from?",
        r"感知机对样本 $(x, y)$ 给出预测 $\hat y$ 后，把权重加上 $\eta (y - \hat y) x$。这条规则从何而来？",
    ),
    says=(
        "Add a dummy input that is always $-1$. The threshold is then one more weight, and needs no rule of its own.",
        "添加一个恒为 $-1$ 的哑结点，阈值就成了一个普通的权重，不必另立规则。",
    ),
    source=Source(section="5.2"),
    keywords=[
        ("perceptron", "感知机"),
        ("learning rate", "学习率"),
        ("dummy node", "哑结点"),
        ("stochastic gradient descent", "随机梯度下降"),
    ],
    given=[r"n \in \mathbb{N}^+", "x_{n+1} = -1"],
    where=[r"\theta = w_{n+1}"],
    chain=[
        r"\sum_{i=1}^{n} w_i x_i - \theta",
        step(
            r"= \sum_{i=1}^{n+1} w_i x_i",
            en=r"The new term is $-\theta$. From here on, this sum is $w^T x$.",
            zh=r"新添的一项就是 $-\theta$。下面把这个和写成 $w^T x$。",
        ),
    ],
)
update.formula(
    en=r"The unit says 1 when the sum $z = w^T x$ is not negative. Take $(\hat y - y) z$ as the loss. It is 0 for a "
    "right answer, and grows with the distance to the plane for a wrong one.",
    zh=r"加权和 $z = w^T x$ 非负时，神经元输出 1。取 $(\hat y - y) z$ 作为损失：预测正确时它为 0，预测错误时，"
    "样本离超平面越远它越大。",
    inherit=False,
    given=[r"y \in \{0, 1\}"],
    where=[r"\hat y = \mathbb{I}(z \ge 0)"],
    chain=[
        r"(\hat y - y) z",
        step(
            r"\ge 0",
            en=r"A wrong 1 has $\hat y - y = 1$ and $z \ge 0$. A wrong 0 has both factors negative.",
            zh=r"错判为 1 时 $\hat y - y = 1$ 且 $z \ge 0$；错判为 0 时两个因子都为负。",
        ),
    ],
    numbers={"y": 1, "z": -2},
)
rule = update.formula(
    en="The total loss adds this up over the samples. Stochastic gradient descent takes one sample at a time, and "
    r"steps against the gradient of its term, with $\hat y$ held fixed.",
    zh=r"总损失是各样本的损失之和。随机梯度下降每次只取一个样本，把 $\hat y$ 看作常数，沿该项的负梯度走一步。",
    inherit=False,
    given=[r"w, x \in \mathbb{R}^d", r"y, \hat y \in \{0, 1\}", r"\eta > 0", r"1 \le i \le d"],
    where=[r"L = (\hat y - y) w^T x", r"\Delta w_i = -\eta \frac{\partial L}{\partial w_i}"],
    chain=[
        r"\Delta w_i",
        step(
            r"= -\eta (\hat y - y) x_i",
            en="In $w^T x$, the weight $w_i$ multiplies $x_i$.",
            zh="在 $w^T x$ 中，$w_i$ 的系数是 $x_i$。",
        ),
        step(r"= \eta (y - \hat y) x_i \tag{5.2}", en="Take the minus sign inside.", zh="把负号放进括号。"),
    ],
    closing=[
        definition(
            r"w_i \leftarrow w_i + \Delta w_i \tag{5.1}",
            en="The update. A right answer changes nothing. Where it ends depends on the first weights and on the "
            "order of the samples.",
            zh="更新公式如下。预测正确时权重不变；最终的结果与初始权重和样本的顺序有关。",
        )
    ],
    slips=[
        slip(
            r"\eta (\hat y - y) x_i",
            en="The step goes up the gradient, and makes the mistake worse.",
            zh="沿梯度上升的方向走了一步，错得更厉害。",
        )
    ],
    numbers={"w": [1, 1, 3], "x": [1, 1, -1], "y": 1, "y_hat": 0, "eta": 0.5, "i": 3},
)
update.concludes(rule)


@rule.by_running(
    en="Nudge each weight, and watch how far the sample lies on the wrong side.",
    zh="微调每个权重，观察样本落在错误一侧的程度如何变化。",
    y=(0, 1),
    eta=(0.1, 0.7),
)
def slope_of_the_mistake(y: int, eta: float, rng: np.random.Generator) -> Iterator[Case]:
    x, start = np.append(rng.normal(size=2), -1), rng.normal(size=3)
    for w in (start, -start):
        slope = gradient(lambda weights: max(0, -(weights @ x) if y else weights @ x), w)
        y_hat = output(w.tolist(), 0, x.tolist())
        yield from (Case(-eta * along, w=w, x=x, y_hat=y_hat, i=i) for i, along in enumerate(slope, 1))


@update.table(
    en=r"Learning OR from zero weights, with $\eta = 1$",
    zh=r"从零权重出发学习“或”，$\eta = 1$",
    columns=[("mistake", "第几次出错"), "$x$", r"$(w_1, w_2, \theta)$"],
)
def learning_or() -> list[tuple[object, ...]]:
    made = corrections(CORNERS, (0, 1, 1, 1))
    return [(count, CORNERS[place], weights) for count, (place, weights) in enumerate(made, 1)]


stopping = Claim(
    "ch05.perceptron-stops",
    en="On separable data the perceptron stops",
    zh="数据线性可分时感知机必定收敛",
    question=(
        "The book says that the perceptron converges if a plane separates the classes, and swings for ever if not. "
        "Why?",
        "书中说：两类线性可分时感知机一定收敛，否则会一直振荡。为什么？",
    ),
    source=Source(section="5.2"),
    keywords=[
        ("perceptron", "感知机"),
        ("Novikoff's theorem", "Novikoff 定理"),
        ("convergence", "收敛"),
        ("linearly separable", "线性可分"),
    ],
)

stopping.formula(
    en=r"This is Novikoff's argument. Start at $w = 0$, with $\eta = 1$, so that a mistake adds "
    r"$z = x$ or $z = -x$. If a unit vector $u$ separates the classes with room $\gamma$, then $u^T z \ge \gamma$. Two "
    "bounds hold at $k = 0$ mistakes, and each passes from $k$ to $k + 1$. First, $w$ advances steadily along $u$.",
    zh=r"下面是 Novikoff 的论证。从 $w = 0$ 出发，取 $\eta = 1$，"
    r"每错一次就加上 $z = x$ 或 $z = -x$。"
    r"若单位向量 $u$ 以间隔 $\gamma$ 分开两类，则 $u^T z \ge \gamma$。下面两个界在错误次数 $k = 0$ 时成立，"
    "且都能从 $k$ 推到 $k + 1$。其一，$w$ 沿 $u$ 稳步前进。",
    given=[r"w, u, z \in \mathbb{R}^d", r"u^T w \ge k \gamma", r"u^T z \ge \gamma"],
    chain=["u^T (w + z)", step(r"\ge (k + 1) \gamma", en="Add the two conditions.", zh="把两个条件相加。")],
)

stopping.formula(
    en=r"Second, its length grows slowly. No $x$ is longer than $R$, and a mistake means that $w^T z \le 0$.",
    zh=r"其二，它的长度增长缓慢。每个 $x$ 的长度不超过 $R$，而出错意味着 $w^T z \le 0$。",
    given=[r"w, z \in \mathbb{R}^d", r"\|w\|^2 \le k R^2", r"\|z\|^2 \le R^2", r"w^T z \le 0"],
    chain=[
        r"\|w + z\|^2",
        step(r"= \|w\|^2 + 2 w^T z + \|z\|^2", en="Expand the square.", zh="展开平方。"),
        step(r"\le (k + 1) R^2", en="Bound each of the three terms.", zh="对三项分别使用条件。"),
    ],
)

bound = stopping.formula(
    en="Both cannot go on for ever. They limit the number of mistakes.",
    zh="二者不可能一直并存，这就限制了错误的次数。",
    given=[r"w, u \in \mathbb{R}^d", r"k, \gamma, R > 0", "u^T u = 1", r"u^T w \ge k \gamma", r"\|w\|^2 \le k R^2"],
    chain=[
        "k",
        step(
            r"\le \frac{(u^T w)^2}{k \gamma^2}",
            en=r"Square $u^T w \ge k \gamma$.",
            zh=r"把 $u^T w \ge k \gamma$ 两边平方。",
        ),
        step(
            r"\le \frac{\|w\|^2}{k \gamma^2}",
            en="A projection is no longer than the vector.",
            zh="投影不会比向量本身更长。",
        ),
        step(
            r"\le \frac{R^2}{\gamma^2}",
            en="Use the bound on the length, and cancel $k$.",
            zh="代入长度的上界，约去 $k$。",
        ),
    ],
    numbers={"k": 2, "w": [3, 0], "u": [1, 0], "gamma": 1, "R": 3},
)
stopping.concludes(bound)


@bound.by_running(
    en="Train on separable points, and count the mistakes. Perpendicular points of one length meet the bound.",
    zh="在线性可分的点上训练，数出错误次数。等长且两两垂直的点恰好达到上界。",
)
def counted_mistakes(rng: np.random.Generator) -> Iterator[Case]:
    def trained(points: np.ndarray, u: np.ndarray, tight: bool) -> Case:
        inputs, u = extended(points), u / np.linalg.norm(u)
        made = list(corrections(points, (inputs @ u > 0).astype(int).tolist()))
        room, longest = abs(inputs @ u).min(), np.linalg.norm(inputs, axis=1).max()
        return Case(len(made), tight=tight, k=len(made), w=made[-1][1], u=u, gamma=room, R=longest)

    yield trained(np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1]]), np.array([-1, -1, 1, 3]), tight=True)
    for _ in range(8):
        points = np.vstack([[0, 0], rng.integers(-3, 4, (7, 2))])
        yield trained(points, np.append(rng.integers(-2, 3, 2), 0.5), tight=False)


runs = stopping.fact(
    en="Run from zero on each of the 16 Boolean functions. The rule stops on the 14 separable ones. On XOR and its "
    "negation no weights are right everywhere, so every pass has a mistake, for ever.",
    zh="从零权重出发，对 16 个布尔函数逐一运行。在 14 个线性可分的函数上学习都会停止；"
    "对异或及其否定，没有处处正确的权重，每一轮都会出错，永不停止。",
    always=lambda stopped, separable: stopped == separable,
    slips=[slip(lambda stopped: stopped, en="The rule always stops in the end.", zh="这条规则最终总会停止。")],
)


@runs.by_enumeration(
    en="Train until a pass is clean or the weights enter a cycle.",
    zh="一直训练到某一轮不再出错，或权重陷入循环。",
    complete=True,
)
def trained_on_every_table() -> Iterator[Case]:
    for labels in TRUTH_TABLES:
        yield Case(labels=labels, stopped=stops(CORNERS, labels), separable=is_separable(CORNERS, labels))
