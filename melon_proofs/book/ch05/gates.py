"""The gates that a threshold unit can be, and the one that it cannot."""

from collections.abc import Iterator
from fractions import Fraction

from melon_proofs.book.ch05.threshold_units import CORNERS, TRUTH_TABLES, XOR, is_separable, output, truth_table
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
    keywords=[("perceptron", "感知机"), ("M-P neuron", "M-P 神经元"), ("threshold logic unit", "阈值逻辑单元")],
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
    keywords=[("XOR", "异或"), ("perceptron", "感知机"), ("linearly separable", "线性可分"), ("hidden layer", "隐层")],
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
xor.concludes(xor)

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
