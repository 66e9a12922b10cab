"""The error rate, accuracy and mean squared error, and why the training error is not to be trusted."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from statistics import mean

from melon_proofs.claims import Case, Cases, Claim, Draw, Source, Words, definition, slip, step, sweep
from melon_proofs.numeric.arrays.enumeration import all_vector_pairs

WRONG, RIGHT = r"\mathbb{I}(f_i \ne y_i)", r"\mathbb{I}(f_i = y_i)"
MEAN = r"\frac{1}{m} \sum_{i=1}^{m}"
MSE = MEAN + r" (f_i - y_i)^2"

accuracy = Claim(
    "ch02.error-accuracy",
    en="Error rate and accuracy",
    zh="错误率与精度",
    question=(
        "A classifier predicts $f_i$ for sample $i$, whose label is $y_i$. It gets $a$ of the $m$ samples wrong, so "
        "its error rate is $E = a/m$. Why is its accuracy $1 - E$, however many classes there are?",
        "分类器对第 $i$ 个样本的预测是 $f_i$，真实标记是 $y_i$。$m$ 个样本中错了 $a$ 个，错误率就是 $E = a/m$。"
        "为什么无论有几个类别，精度都是 $1 - E$？",
    ),
    says=(
        r"The indicator $\mathbb{I}$ is 1 if what it holds is true and 0 if not, so a sum of indicators is a count. "
        "Accuracy is the share of right answers.",
        r"指示函数 $\mathbb{I}$ 在括号内为真时取 1，否则取 0，所以对它求和就是计数。精度是分对的样本所占的比例。",
    ),
    source=Source(section="2.1", notes="A 2.1; A 2.3.2; B 2.1"),
    keywords=[("error rate", "错误率"), ("accuracy", "精度"), ("indicator function", "指示函数")],
    where=[r"a = \sum_{i=1}^{m} " + WRONG, rf"E = {MEAN} {WRONG} \tag{{2.4}}", rf"\mathrm{{acc}} = {MEAN} {RIGHT}"],
    chain=[
        r"\mathrm{acc}",
        step(f"= {MEAN} (1 - {WRONG})", en="Each answer is right or wrong, and not both.", zh="每个预测非对即错。"),
        step(
            r"= \frac{m - a}{m}",
            en="The ones add up to $m$, and the indicators to $a$.",
            zh="各个 1 之和为 $m$，指示函数之和为 $a$。",
        ),
        step(r"= 1 - E \tag{2.5}", en="Divide each term by $m$.", zh="逐项除以 $m$。"),
    ],
    slips=[slip(r"1 - a", en="The number of mistakes is used for their share.", zh="把错误的个数当成了错误的比例。")],
    numbers={"f": [1, 2, 2, 3], "y": [1, 2, 3, 3]},
)
accuracy.concludes(accuracy)
error = accuracy.formula(
    en="Note A squares the indicators in the error rate. That is needless, but changes nothing.",
    zh="笔记 A 在错误率中给指示函数加了平方。这是多余的，但不影响结果。",
    chain=[
        f"{MEAN} {WRONG}^2",
        step(f"= {MEAN} {WRONG}", en="0 and 1 are their own squares.", zh="0 和 1 的平方都是它们自己。"),
        step(r"= \frac{a}{m}", en="The sum counts the mistakes.", zh="这个和就是错误的个数。"),
    ],
    numbers={"f": [1, 2, 2, 3], "y": [1, 2, 3, 3]},
)
accuracy.formula(
    en="Nor does its square in the accuracy.",
    zh="精度中的平方同样不影响结果。",
    chain=[f"{MEAN} {RIGHT}^2", step(f"= {MEAN} {RIGHT}", en="For the same reason.", zh="理由同上。")],
    numbers={"f": [1, 2, 2, 3], "y": [1, 2, 3, 3]},
)
accuracy.formula(
    en="A mean gives each sample the weight $1/m$. For a whole distribution, weigh each input by its density $p$. "
    "The accuracy is again 1 less the error rate.",
    zh="求平均相当于给每个样本 $1/m$ 的权重。对整个数据分布，改用概率密度 $p$ 加权，精度仍等于 1 减错误率。",
    inherit=False,
    where=[r"E = \int \mathbb{I}(f(x) \ne y) p(x) dx \tag{2.6}"],
    chain=[
        r"\int \mathbb{I}(f(x) = y) p(x) dx",
        step(
            r"= \int (1 - \mathbb{I}(f(x) \ne y)) p(x) dx",
            en="Each answer is right or wrong, and not both.",
            zh="每个预测非对即错。",
        ),
        step(r"= 1 - E \tag{2.7}", en="A density integrates to 1.", zh="概率密度的积分为 1。"),
    ],
)
SIZES = sweep(range(1, 5), deep=range(1, 7), most=6)


@accuracy.by_enumeration(
    en="Mark all predictions against all labels, with two classes and with three.",
    zh="在两类和三类的情形下，用所有标记批改所有预测。",
    value="right",
    m=SIZES,
)
@error.by_enumeration(en="Count the wrong ones among them.", zh="数出其中错的。", value="wrong", m=SIZES)
def marked(m: int) -> Iterator[Cases]:
    for classes in (2, 3):
        y, f = all_vector_pairs(m, range(classes))
        yield Cases(right=(f == y).mean(axis=1), wrong=(f != y).mean(axis=1), f=f, y=y)


overfitting = Claim(
    "ch02.overfitting",
    en="No training error, and nothing learnt",
    zh="训练误差为零，却什么也没学到",
    question=(
        "Does a small training error promise a small error on new samples?",
        "训练误差小，在新样本上的误差就一定小吗？",
    ),
    source=Source(section="2.1", notes="A 2.1; B 2.1"),
    keywords=[("overfitting", "过拟合"), ("training error", "训练误差"), ("generalisation error", "泛化误差")],
)
memorised = overfitting.fact(
    en="Label distinct inputs by tossing a fair coin. A learner that memorises its $m$ examples makes no training "
    "error. But a new input's label is a fresh toss, so whatever the learner says there is wrong half of the time. "
    "Its training error and its expected error on new inputs are these.",
    zh="用抛硬币的办法给互不相同的输入定标记。把 $m$ 个样例背下来的算法没有训练误差；"
    "但新输入的标记是重新抛出来的，无论它怎么回答，都有一半的可能出错。它的训练误差和在新输入上的期望误差依次如下。",
    expected=(0, Fraction(1, 2)),
    slips=[
        slip(
            (0, 0),
            en="The training error is taken as an estimate of the generalisation error.",
            zh="把训练误差当成了泛化误差的估计。",
        )
    ],
)


def recite(memory: dict[int, int], x: int) -> int:
    """The label of the nearest remembered input, which for a training input is its own."""
    return memory[min(memory, key=lambda seen: abs(seen - x))]


@memorised.by_enumeration(
    en="Average both errors over every labelling of the training inputs and two new ones.",
    zh="对训练输入和两个新输入的所有标记方式，求两种误差的平均值。",
    m=sweep(range(1, 7), deep=range(1, 12), most=12),
)
def every_labelling(m: int) -> Case:
    on_old, on_new = [], []
    for labels in product((0, 1), repeat=m + 2):
        memory = dict(enumerate(labels[:m]))
        wrong = [recite(memory, x) != label for x, label in enumerate(labels)]
        on_old.append(Fraction(sum(wrong[:m]), m))
        on_new.append(Fraction(sum(wrong[m:]), 2))
    return Case((mean(on_old), mean(on_new)), visited=len(on_old))


@overfitting.table(
    en="Memorise the labels of inputs 1 and 2, and answer with that of the nearest one. Input 3 is new. The eight "
    "labellings are equally likely.",
    zh="背下输入 1 和 2 的标记，用最近的那个的标记作答；输入 3 是新的。八种标记方式的可能性相同。",
    columns=[
        ("labels of 1, 2, 3", "1、2、3 的标记"),
        ("answers", "回答"),
        ("training error", "训练误差"),
        ("error on the new input", "新输入上的误差"),
    ],
)
def two_memorised() -> Iterator[tuple[object, ...]]:
    errors = []
    for labels in product((0, 1), repeat=3):
        memory = dict(enumerate(labels[:2], start=1))
        answers = [recite(memory, x) for x in (1, 2, 3)]
        *on_old, on_new = (Fraction(answer != label) for answer, label in zip(answers, labels, strict=True))
        errors.append((mean(on_old), on_new))
        yield labels, answers, *errors[-1]
    yield Words("mean", "平均"), "—", *map(mean, zip(*errors, strict=True))


mse = Claim(
    "ch02.mse",
    en="Mean squared error",
    zh="均方误差",
    question=(
        "A regression model predicts $f_i$ where the truth is $y_i$. Why square each miss before taking the mean?",
        "回归模型的预测是 $f_i$，真实值是 $y_i$。为什么要先把每个偏差平方，再取平均？",
    ),
    says=("So that misses in opposite directions cannot cancel.", "这样，方向相反的偏差就不会相互抵消。"),
    source=Source(section="2.3", notes="A 2.3.1; B 2.3"),
    keywords=[("mean squared error", "均方误差"), "MSE", ("regression", "回归")],
    chain=[
        "E",
        step(r"\ge 0", en="No square is negative.", zh="平方都不是负数。"),
    ],
    where=["E = " + MSE + r" \tag{2.2}"],
    closing=[
        definition(
            r"E(f; \mathcal{D}) = \int_{x \sim \mathcal{D}} (f(x) - y)^2 p(x) \, dx \tag{2.3}",
            en="For a whole distribution, the density $p$ takes the place of the equal weights $1/m$.",
            zh="对整个数据分布，用概率密度 $p$ 代替相等的权重 $1/m$。",
        )
    ],
    slips=[
        slip(
            MSE + r" = \left(" + MEAN + r" (f_i - y_i)\right)^2",
            en="The mean is taken first and squared afterwards, which lets the misses cancel.",
            zh="先取平均再平方，偏差就相互抵消了。",
        )
    ],
    numbers={"f": [1, 3, 2], "y": [2, 1, 2]},
)
mse.concludes(mse)
perfect = mse.fact(
    en="It is 0 only for a perfect fit: a sum of squares is 0 only if each of them is.",
    zh="只有完全拟合时它才为 0：平方和为 0，每一项都必须为 0。",
    always=lambda score, exact: (score == 0) == exact,
)


@mse.by_enumeration(
    en="Score all small whole-number predictions against all such truths.",
    zh="用所有小整数真实值，给所有小整数预测打分。",
    measures=MSE,
    value="score",
    recomputes=True,
    m=sweep(range(1, 4), deep=range(1, 5), most=4),
)
@perfect.by_enumeration(
    en="See which of them score 0.", zh="看哪些得分为 0。", m=sweep(range(1, 4), deep=range(1, 5), most=4)
)
def small_numbers(m: int) -> Cases:
    y, f = all_vector_pairs(m, range(-1, 3))
    return Cases(score=((f - y) ** 2).mean(axis=1), exact=(f == y).all(axis=1), f=f, y=y)


@mse.by_property(en="Score fractions, exactly.", zh="对分数作精确计算。", measures=MSE, recomputes=True)
def drawn_fractions(draw: Draw) -> Case:
    m = draw.integer(1, 6)
    f, y = draw.fractions(-5, 5, m), draw.fractions(-5, 5, m)
    return Case(mean((said - truth) ** 2 for said, truth in zip(f, y, strict=True)), f=f, y=y)


binary = mse.formula(
    en="When predictions and labels are 0 or 1, it is the error rate.",
    zh="预测和标记都只取 0 或 1 时，它就是错误率。",
    given=[r"f_i \in \{0, 1\}", r"y_i \in \{0, 1\}"],
    chain=[
        MSE,
        step(
            f"= {MEAN} {WRONG}", en="A miss is 1 or −1, and its square is 1.", zh="出错时偏差是 1 或 −1，平方都是 1。"
        ),
    ],
    numbers={"f": [1, 0, 1], "y": [1, 1, 0]},
)


@binary.by_enumeration(
    en="Score all 0/1 vectors.", zh="给所有 0/1 向量打分。", m=sweep(range(1, 6), deep=range(1, 10), most=9)
)
def zeros_and_ones(m: int) -> Cases:
    y, f = all_vector_pairs(m)
    return Cases(((f - y) ** 2).mean(axis=1), f=f, y=y)
