"""The perceptron: the gates that it can be, the one that it cannot, and its learning rule."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from melon_proofs.book.ch05.threshold_units import (
    CORNERS,
    TRUTH_TABLES,
    XOR,
    corrections,
    extended,
    is_separable,
    output,
    stops,
    truth_table,
)
from melon_proofs.book.procedures.differences import gradient
from melon_proofs.claims import Canvas, Case, Claim, Source, slip, step

Rational = int | Fraction

HALF = Fraction(1, 2)
GATES: dict[str, tuple[tuple[Rational, Rational], Rational]] = {
    "AND": ((1, 1), 2),
    "OR": ((1, 1), HALF),
    "NOT": ((Fraction(-3, 5), 0), -HALF),
}

gates = Claim(
    "ch05.perceptron-gates",
    en="One unit computes AND, OR and NOT",
    zh="单个神经元实现与、或、非",
    question=(
        r"A threshold unit outputs $y = \mathbb{I}(w^T x - \theta \ge 0)$: it fires when the weighted sum of its "
        "inputs reaches the threshold. Can so simple a thing do logic?",
        r"阈值神经元的输出是 $y = \mathbb{I}(w^T x - \theta \ge 0)$：输入的加权和达到阈值就被激活。"
        "这么简单的模型能做逻辑运算吗？",
    ),
    source=Source(section="5.2"),
)

tables = gates.fact(
    en=r"Take the inputs 00, 01, 10, 11 in turn. The weights $(1, 1)$ count the ones, so $\theta = 2$ gives AND and "
    r"$\theta = 0.5$ gives OR. The weights $(-0.6, 0)$ with $\theta = -0.5$ give NOT $x_1$. Many other weights "
    "would serve; we have not checked these against a printed copy.",
    zh=r"依次取输入 00、01、10、11。权重 $(1, 1)$ 数的是 1 的个数，所以 $\theta = 2$ 得到“与”，"
    r"$\theta = 0.5$ 得到“或”。"
    r"权重 $(-0.6, 0)$ 配上 $\theta = -0.5$ 得到 $x_1$ 的“非”。可用的权重还有很多；这几组未与纸本核对。",
    expected={"AND": (0, 0, 0, 1), "OR": (0, 1, 1, 1), "NOT": (1, 1, 0, 0)},
    slips=[
        slip(
            {"AND": (0, 0, 0, 0)},
            en="The unit is taken to fire only above the threshold. At 11 the sum just equals it, and that is enough.",
            zh="以为必须超过阈值才激活。输入 11 时加权和恰好等于阈值，这就够了。",
        )
    ],
)


@tables.by_enumeration(en="Feed each unit all four inputs.", zh="把四种输入逐一送入每个神经元。")
def three_truth_tables() -> Case:
    return Case({name: truth_table(*unit) for name, unit in GATES.items()}, visited=len(GATES) * len(CORNERS))


@gates.table(
    en=r"The value of $w^T x - \theta$, and then the output",
    zh=r"$w^T x - \theta$ 的值及相应的输出",
    columns=["$x$", ("AND", "与"), ("OR", "或"), ("NOT $x_1$", "非 $x_1$")],
)
def sums_and_outputs() -> Iterator[tuple[object, ...]]:
    for x in CORNERS:
        yield x, *(f"{float(w[0] * x[0] + w[1] * x[1] - bar):g} → {output(w, bar, x)}" for w, bar in GATES.values())


xor = Claim(
    "ch05.xor",
    en="XOR needs a hidden layer",
    zh="异或需要隐层",
    question=(
        "XOR is 1 when exactly one of two inputs is 1. Why can no single threshold unit compute it, and what can?",
        "两个输入中恰有一个为 1 时，异或为 1。为什么单个阈值神经元算不出它？怎样才能算出？",
    ),
    says=(
        "Let $z(a, b)$ be a unit's weighted sum less its threshold. Suppose that it gets 00, 11 and 10 right. Then it "
        "must stay silent at 01, where XOR is 1.",
        "记 $z(a, b)$ 为神经元的加权和减去阈值。假设它在 00、11、10 上都正确，那么它在 01 上必定不被激活，"
        "而此处异或为 1。",
    ),
    source=Source(section="5.2"),
    given=["z(0, 0) < 0", "z(1, 1) < 0", r"z(1, 0) \ge 0"],
    where=[r"z(a, b) = w_1 a + w_2 b - \theta"],
    chain=[
        "z(0, 1)",
        step(
            "= z(0, 0) + z(1, 1) - z(1, 0)",
            en=r"Along either diagonal of the square, the two corners add up to $w_1 + w_2 - 2\theta$.",
            zh=r"正方形任一条对角线的两端相加，都等于 $w_1 + w_2 - 2\theta$。",
        ),
        step(
            "< 0",
            en="Two negative numbers, less one that is not negative.",
            zh="两个负数相加，再减去一个非负数。",
        ),
    ],
    numbers={"w_1": 1, "w_2": -1, "theta": HALF},
)

separable = xor.fact(
    en="Of the 16 Boolean functions of two inputs, one unit can compute 14. It misses XOR and its negation.",
    zh="两个输入的布尔函数共 16 个，单个神经元能实现其中 14 个，做不到的是异或及其否定。",
    expected={"separable": 14, "others": {XOR, (1, 0, 0, 1)}},
    slips=[
        slip(
            {"separable": 15},
            en="Only XOR is left out. A line that served its negation would serve XOR too, with the sides exchanged.",
            zh="只排除了异或。若有直线能分开它的否定，把两侧对调就能分开异或。",
        )
    ],
)


@separable.by_enumeration(
    en="For each truth table, solve the four inequalities exactly, by eliminating one weight at a time.",
    zh="对每张真值表，逐个消去权重，精确判定四个不等式是否有解。",
)
def every_truth_table() -> Case:
    others = {labels for labels in TRUTH_TABLES if not is_separable(CORNERS, labels)}
    return Case({"separable": len(TRUTH_TABLES) - len(others), "others": others}, visited=len(TRUTH_TABLES))


two_layers = xor.formula(
    en="Two layers do it. One hidden unit detects 10, another detects 01, and the output unit is their OR.",
    zh="两层就够了。一个隐层神经元识别 10，另一个识别 01，输出神经元对二者取“或”。",
    inherit=False,
    given=[r"x_1, x_2 \in \{0, 1\}"],
    where=[r"s(z) = \mathbb{I}(z \ge 0)"],
    chain=[
        "s(s(x_1 - x_2 - 0.5) + s(x_2 - x_1 - 0.5) - 0.5)",
        step(
            r"= s(\mathbb{I}(x_1 > x_2) + \mathbb{I}(x_2 > x_1) - 0.5)",
            en="A difference of two bits reaches 0.5 only when it is 1.",
            zh="两个二进制位之差只有等于 1 时才达到 0.5。",
        ),
        step(r"= \mathbb{I}(x_1 \ne x_2)", en="The output fires if either does.", zh="任一个被激活，输出就被激活。"),
    ],
)


@two_layers.by_enumeration(en="Wire up three units, and try every input.", zh="连接三个神经元，尝试所有输入。")
def three_units() -> Iterator[Case]:
    for x in CORNERS:
        hidden = [output(weights, HALF, x) for weights in ((1, -1), (-1, 1))]
        yield Case(output((1, 1), HALF, hidden), x_1=x[0], x_2=x[1])


@xor.figure(
    en="A unit is a line. Filled corners have the output 1. XOR needs two lines.",
    zh="一个神经元就是一条直线，实心点的输出为 1。异或需要两条直线。",
)
def lines(canvas: Canvas) -> None:
    panels = [
        (canvas.say("AND", "与"), (0, 0, 0, 1), [(1.5, -1)]),
        (canvas.say("OR", "或"), (0, 1, 1, 1), [(0.5, -1)]),
        (canvas.say("XOR", "异或"), XOR, [(0.5, 1), (-0.5, 1)]),
    ]
    for axes, (title, labels, cuts) in zip(canvas.figure.subplots(1, 3, sharey=True), panels, strict=True):
        axes.scatter(*zip(*CORNERS, strict=True), s=70, c=["C0" if y else "white" for y in labels], edgecolors="C0")
        for height, slope in cuts:
            axes.axline((0, height), slope=slope, color="C1")
        axes.set(title=title, xlim=(-0.4, 1.4), ylim=(-0.4, 1.4), xticks=[0, 1], yticks=[0, 1], aspect="equal")
        axes.set(xlabel="x₁", ylabel="x₂")
        axes.label_outer()


update = Claim(
    "ch05.perceptron-update",
    en="The perceptron rule, and when it stops",
    zh="感知机学习规则及其何时停止",
    question=(
        r"After predicting $\hat y$ for a sample $(x, y)$, a perceptron adds $\eta (y - \hat y) x$ to its weights. "
        "Where does that rule come from, and does the learning ever end?",
        r"感知机对样本 $(x, y)$ 给出预测 $\hat y$ 后，把权重加上 $\eta (y - \hat y) x$。这条规则从何而来？"
        r"学习会结束吗？",
    ),
    says=(
        r"Give $x$ a last entry $-1$, so that the threshold is one more weight. The loss $(\hat y - y) w^T x$ is 0 for "
        r"a right answer and $|w^T x|$ for a wrong one. The rule is a step down its gradient, "
        r"with $\hat y$ held fixed.",
        r"给 $x$ 添上恒为 $-1$ 的分量，阈值就成了一个普通的权重。损失 $(\hat y - y) w^T x$ 在预测正确时为 0，"
        r"错误时为 $|w^T x|$。把 $\hat y$ 看作常数，沿它的负梯度走一步，就是这条规则。",
    ),
    source=Source(section="5.2", equations="5.1, 5.2"),
    given=[r"w, x \in \mathbb{R}^d", r"y, \hat y \in \{0, 1\}", r"\eta > 0"],
    chain=[
        r"-\eta \nabla_w \left((\hat y - y) w^T x\right)",
        step(r"= -\eta (\hat y - y) x", en="The gradient of $w^T x$ is $x$.", zh="$w^T x$ 的梯度是 $x$。"),
        step(r"= \eta (y - \hat y) x", en="Take the minus sign inside.", zh="把负号放进括号。"),
    ],
    slips=[
        slip(
            r"\eta (\hat y - y) x",
            en="The step goes up the gradient, and makes the mistake worse.",
            zh="沿梯度上升的方向走了一步，错得更厉害。",
        )
    ],
    numbers={"w": [1, 1, 3], "x": [1, 1, -1], "y": 1, "y_hat": 0, "eta": HALF},
)


@update.by_running(
    en="Nudge each weight, and watch how far the sample lies on the wrong side.",
    zh="微调每个权重，观察样本落在错误一侧的程度如何变化。",
    y=(0, 1),
    eta=(0.1, 0.7),
)
def slope_of_the_mistake(y: int, eta: float, rng: np.random.Generator) -> Iterator[Case]:
    x, start = np.append(rng.normal(size=2), -1), rng.normal(size=3)
    for w in (start, -start):
        slope = gradient(lambda weights: max(0, -(weights @ x) if y else weights @ x), w)
        yield Case(-eta * slope, w=w, x=x, y_hat=output(w.tolist(), 0, x.tolist()))


update.formula(
    en=r"Why it stops (Novikoff's argument, our addition). Start at $w = 0$, with $\eta = 1$, so that a mistake adds "
    r"$z = x$ or $z = -x$. If a unit vector $u$ separates the classes with room $\gamma$, then $u^T z \ge \gamma$. Two "
    "bounds hold at $k = 0$ mistakes, and each passes from $k$ to $k + 1$. First, $w$ advances steadily along $u$.",
    zh=r"为什么会停（Novikoff 的论证，系我们补充）。从 $w = 0$ 出发，取 $\eta = 1$，"
    r"每错一次就加上 $z = x$ 或 $z = -x$。"
    r"若单位向量 $u$ 以间隔 $\gamma$ 分开两类，则 $u^T z \ge \gamma$。下面两个界在错误次数 $k = 0$ 时成立，"
    "且都能从 $k$ 推到 $k + 1$。其一，$w$ 沿 $u$ 稳步前进。",
    inherit=False,
    given=[r"w, u, z \in \mathbb{R}^d", r"u^T w \ge k \gamma", r"u^T z \ge \gamma"],
    chain=["u^T (w + z)", step(r"\ge (k + 1) \gamma", en="Add the two conditions.", zh="把两个条件相加。")],
)

update.formula(
    en=r"Second, its length grows slowly. No $x$ is longer than $R$, and a mistake means that $w^T z \le 0$.",
    zh=r"其二，它的长度增长缓慢。每个 $x$ 的长度不超过 $R$，而出错意味着 $w^T z \le 0$。",
    inherit=False,
    given=[r"w, z \in \mathbb{R}^d", r"\|w\|^2 \le k R^2", r"\|z\|^2 \le R^2", r"w^T z \le 0"],
    chain=[
        r"\|w + z\|^2",
        step(r"= \|w\|^2 + 2 w^T z + \|z\|^2", en="Expand the square.", zh="展开平方。"),
        step(r"\le (k + 1) R^2", en="Bound each of the three terms.", zh="对三项分别使用条件。"),
    ],
)

bound = update.formula(
    en="Both cannot go on for ever. They limit the number of mistakes.",
    zh="二者不可能一直并存，这就限制了错误的次数。",
    inherit=False,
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


runs = update.fact(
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


@update.table(
    en=r"Learning OR from zero weights, with $\eta = 1$",
    zh=r"从零权重出发学习“或”，$\eta = 1$",
    columns=[("mistake", "第几次出错"), "$x$", r"$(w_1, w_2, \theta)$"],
)
def learning_or() -> list[tuple[object, ...]]:
    made = corrections(CORNERS, (0, 1, 1, 1))
    return [(count, CORNERS[place], weights) for count, (place, weights) in enumerate(made, 1)]
