"""No Free Lunch: summed over all target functions, every learner makes the same error on unseen points."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from melon_proofs.book.ch01.learners import Lottery, every_learner, surely, usual_learners
from melon_proofs.book.ch01.targets import all_targets, mistakes, packed_tally
from melon_proofs.claims import Canvas, Case, Claim, Source, derived, in_prose, slip, step, sweep

POINTS = r"X \subseteq \mathcal{X}"
HYPOTHESES = r"h \in \{0,1\}^{\mathcal{X}}"
TARGETS = r"f \in \{0,1\}^{\mathcal{X}}"
SPLIT_TARGETS = [r"g \in \{0,1\}^{X}", r"u \in \{0,1\}^{\mathcal{X}-X}"]
UNSEEN = r"\sum_{x \in \mathcal{X}-X} P(x)"
WRONG = r"\mathbb{I}(h(x) \ne f(x))"
WRONG_ON_U = r"\mathbb{I}(h(x) \ne u(x))"
LEARNER = r"P(h \mid X, \mathfrak{L})"
ANY_TOTAL = rf"\sum_g \sum_u \sum_h {UNSEEN} {WRONG_ON_U} P(h \mid g)"
FOUR_POINTS = {"X": [1, 1, 0, 0], "P": [Fraction(tenths, 10) for tenths in (1, 2, 3, 4)]}

NAMES = {
    "always 0": "总猜 0",
    "majority": "多数标记",
    "anti-majority": "少数标记",
    "nearest neighbour": "最近邻",
    "random copy": "随机照抄",
}


def rising_chances(points: int) -> list[Fraction]:
    """Chances in the ratio 1 : 2 : 3 ..., so that no two points weigh the same. For four points, .1, .2, .3, .4."""
    weights = range(1, points + 1)
    return [Fraction(weight, sum(weights)) for weight in weights]


def training_set(points: int, trained: int) -> list[int]:
    return [int(point < trained) for point in range(points)]


def off_training(wrong: Sequence[int], trained: int) -> Fraction:
    """Mistakes at each point, weighed by how often the point occurs. The training points are left out."""
    chances = rising_chances(len(wrong))
    return sum((chances[point] * wrong[point] for point in range(trained, len(wrong))), Fraction())


def total_error(learner: Lottery, points: int, trained: int) -> Case:
    """Train the learner on every target, and add up its errors off the training set."""
    tallies = [(chance, packed_tally(behaviour, points, trained)) for chance, behaviour in learner]
    total = sum(chance * off_training(tally.mistakes, trained) for chance, tally in tallies)
    return Case(total, visited=tallies[0][1].targets, X=training_set(points, trained), P=rising_chances(points))


def errors_by_target(learner: Lottery, points: int, trained: int) -> list[Fraction]:
    tables = [(chance, mistakes(behaviour, all_targets(points), trained).tolist()) for chance, behaviour in learner]
    return [
        sum((chance * off_training(wrong[target], trained) for chance, wrong in tables), Fraction())
        for target in range(2**points)
    ]


functions = Claim(
    "ch01.target-functions",
    en="Counting the target functions",
    zh="目标函数的个数",
    question=(
        r"A target function $f$ gives the true label, 0 or 1, of each point of a finite set $\mathcal{X}$. How many "
        "targets are there, and on how many of them is a given guess wrong?",
        r"目标函数 $f$ 给有限集合 $\mathcal{X}$ 中的每个点一个真实标记，0 或 1。"
        "这样的目标函数有多少个？一个给定的猜测在其中多少个上是错的？",
    ),
    says=("Count 1 for each target.", "每个目标函数记 1 个。"),
    source=Source(section="1.4", notes="B 1.4"),
    keywords=[("target function", "目标函数"), ("No Free Lunch", "没有免费的午餐")],
    given=[TARGETS],
    chain=[
        r"\sum_f 1",
        step(
            r"= \prod_{x \in \mathcal{X}} 2",
            en="Each point has two labels to choose from, whatever the others chose.",
            zh="不论别的点怎么选，每个点都有两种标记可选。",
        ),
        step(r"= 2^{|\mathcal{X}|}", en="There is one factor for each point.", zh="每个点对应一个因子。"),
    ],
    slips=[slip(r"|\mathcal{X}|^2", en="The base and the exponent are swapped.", zh="把底数和指数弄反了。")],
    numbers={"size_X": 3},
)
functions.concludes(functions, lemma="count-of-functions")


@functions.by_enumeration(en="List them.", zh="逐一列出。", points=sweep(range(1, 11), deep=range(1, 19), most=20))
def listed_targets(points: int) -> Case:
    targets = set(product((0, 1), repeat=points))
    return Case(len(targets), visited=len(targets), size_X=points)


half = functions.formula(
    en="Fix a hypothesis $h$ and a point $x$. Exactly half of the targets disagree with $h$ there.",
    zh="固定假设 $h$ 和点 $x$，恰有一半的目标函数在该点与 $h$ 不同。",
    given=[HYPOTHESES, r"x \in \mathcal{X}"],
    chain=[
        r"\sum_f " + WRONG,
        step(
            r"= \frac{1}{2} \cdot 2^{|\mathcal{X}|}",
            en="Pair each target with the one that differs from it only at $x$. In each pair, just one disagrees.",
            zh="把每个目标函数与只在 $x$ 处和它不同的那个配成一对，每对中恰有一个与 $h$ 不同。",
        ),
    ],
)


@half.by_enumeration(
    en="For every hypothesis and point, count the targets that disagree.",
    zh="对每个假设和每个点，数出与之不同的目标函数。",
    points=sweep(range(1, 5), deep=range(1, 9), most=9),
)
def counted_disagreements(points: int) -> Iterator[Case]:
    targets = list(product((0, 1), repeat=points))
    for h, x in product(targets, range(points)):
        yield Case(sum(f[x] != h[x] for f in targets), visited=len(targets), size_X=points)


lunch = Claim(
    "ch01.no-free-lunch",
    en="No Free Lunch",
    zh="没有免费的午餐",
    question=(
        r"Can one learner be better than another on all problems taken together? A problem is a target $f$, which "
        r"labels each point of a finite set $\mathcal{X}$ with 0 or 1. The point $x$ turns up with chance $P(x)$. A "
        r"learner $\mathfrak{L}$ is shown the labels of a training set $X$, and answers with a hypothesis $h$, its "
        "own labelling of all the points. It is judged only on the points that it was not shown.",
        r"把所有问题合在一起看，一个学习算法能比另一个更好吗？一个问题就是一个目标函数 $f$，"
        r"它把有限集合 $\mathcal{X}$ 中的每个点标为 0 或 1；点 $x$ 出现的概率是 $P(x)$。"
        r"算法 $\mathfrak{L}$ 看到训练集 $X$ 的标记后给出假设 $h$，"
        r"即它自己对所有点的标记。我们只在它没见过的点上考它。",
    ),
    says=(
        "No. Whatever a learner guesses at an unseen point, for each target on which it is right there is a twin, "
        "alike but for that one label, on which it is wrong.\n\n"
        rf"The book puts this in sums. The learner answers $h$ with chance ${LEARNER}$, and ${WRONG}$ is 1 where "
        r"$h$ is wrong and 0 where it is right. So its expected error off the training set, "
        r"the book's $E_{ote}(\mathfrak{L} \mid X, f)$, is $E_{ote}(f)$ below. Add that up over every target.",
        "不能。在没见过的点上无论算法怎么猜，每有一个让它猜对的目标函数，就有一个只在该点不同的“孪生”目标函数让它猜错。\n\n"
        rf"原书用求和式来表达这一点。算法以概率 ${LEARNER}$ 给出 $h$；${WRONG}$ 在 $h$ 出错处为 1，否则为 0。"
        r"所以训练集外误差的期望，即原书的 $E_{ote}(\mathfrak{L} \mid X, f)$，就是下面的 $E_{ote}(f)$。"
        r"把它对所有目标函数求和。",
    ),
    source=Source(section="1.4", notes="A 1.3; B 1.4"),
    keywords=[("No Free Lunch theorem", "没有免费的午餐定理"), "NFL", ("off-training-set error", "训练集外误差")],
    given=[POINTS, TARGETS, HYPOTHESES, rf"\sum_h {LEARNER} = 1"],
    where=[rf"E_{{ote}}(f) = \sum_h {UNSEEN} {WRONG} {LEARNER} \tag{{1.1}}"],
    chain=[
        r"\sum_f E_{ote}(f)",
        step(
            rf"= \sum_f \sum_h {UNSEEN} {WRONG} {LEARNER}",
            en="Write the error out. Every target counts alike: this is where they are taken to be equally likely.",
            zh="把误差写开。每个目标函数的权重相同，“目标函数均匀分布”的假设就用在这里。",
        ),
        step(
            rf"= {UNSEEN} \sum_h {LEARNER} \sum_f {WRONG}",
            en="Finite sums may be taken in any order. Sum over $f$ first, and move out the factors with no $f$.",
            zh="有限项求和可以任意交换次序。先对 $f$ 求和，把不含 $f$ 的因子提到外面。",
        ),
        step(
            rf"= {UNSEEN} \sum_h {LEARNER} \cdot \frac{{1}}{{2}} \cdot 2^{{|\mathcal{{X}}|}}",
            en=r"With two labels for each point there are $2^{|\mathcal{X}|}$ targets. Half of them give $x$ the "
            "label 0 and half 1, so whatever $h$ says there, it is wrong on half.",
            zh=r"每个点有两种标记，目标函数共 $2^{|\mathcal{X}|}$ 个。其中一半把 $x$ 标为 0，一半标为 1，"
            "所以无论 $h$ 在该点怎么猜，都恰好错一半。",
        ),
        step(
            rf"= 2^{{|\mathcal{{X}}|-1}} {UNSEEN} \sum_h {LEARNER}",
            en="That count is the same for every $x$ and $h$. Move it to the front.",
            zh="这个数与 $x$ 和 $h$ 都无关，把它提到最前面。",
        ),
        step(
            rf"= 2^{{|\mathcal{{X}}|-1}} {UNSEEN} \tag{{1.2}}",
            en="The learner gives some answer, so its chances add up to 1. Now it has gone from the formula: any two "
            "learners have the same total.",
            zh="算法总要给出某个假设，这些概率之和为 1。至此式中已不含算法：任何两个算法的总误差都相同。",
        ),
    ],
    slips=[
        slip(
            rf"2^{{|\mathcal{{X}}|}} {UNSEEN}",
            en="The half is lost, as if every guess were wrong on every target.",
            zh="丢了二分之一，好像每个猜测对每个目标函数都是错的。",
        ),
        slip(
            r"2^{|\mathcal{X}|-1} \sum_{x \in \mathcal{X}} P(x)",
            en="The training points are summed over too. The theorem is only about the unseen ones.",
            zh="把训练集中的点也加了进去。定理只涉及没见过的点。",
        ),
    ],
    numbers=FOUR_POINTS,
)

any_learner = lunch.formula(
    en=r"That argument has a gap. To swap the sums, the learner's answer must not depend on $f$, but a real learner "
    r"reads the labels that $f$ gives the training set. So cut each target in two: $g$, the training labels, which the "
    r"learner sees, and $u$, the others, which it does not. It now answers $h$ with chance $P(h \mid g)$, and the "
    r"same idea works with $u$ in the place of $f$.",
    zh=r"上面的论证有个漏洞：交换求和次序要求算法的输出与 $f$ 无关，可真正的算法会读取 $f$ 在训练集上的标记。"
    r"为此把每个目标函数分成两段：算法看得见的训练标记 $g$，和看不见的其余标记 $u$。"
    r"算法以概率 $P(h \mid g)$ 给出 $h$，把 $f$ 换成 $u$，同样的思路依然可行。",
    inherit=False,
    given=[POINTS, *SPLIT_TARGETS, HYPOTHESES, r"\sum_h P(h \mid g) = 1"],
    chain=[
        ANY_TOTAL,
        step(
            rf"= \sum_g {UNSEEN} \sum_h P(h \mid g) \sum_u {WRONG_ON_U}",
            en="Sum over $u$ first. The learner never sees $u$, so this time its factor may really move out.",
            zh="先对 $u$ 求和。算法看不到 $u$，所以这一次它的因子确实可以提出来。",
        ),
        step(
            rf"= \sum_g {UNSEEN} \sum_h P(h \mid g) \cdot 2^{{|\mathcal{{X}}|-|X|-1}}",
            en=r"The unseen points have $2^{|\mathcal{X}|-|X|}$ labellings, and $h(x)$ is wrong on half of them.",
            zh=r"没见过的点共有 $2^{|\mathcal{X}|-|X|}$ 种标记方式，$h(x)$ 在其中一半上是错的。",
        ),
        step(
            rf"= \sum_g {UNSEEN} \cdot 2^{{|\mathcal{{X}}|-|X|-1}}",
            en="Whatever labels the learner saw, its chances add up to 1.",
            zh="无论算法看到什么标记，它的各个概率之和都是 1。",
        ),
        derived(
            en="Nothing depends on $g$ any more, so multiply by the number of them, $2^{|X|}$. The total is the "
            "book's, now for every learner. So a learner can beat another only on some problems, and pays for it on "
            "the rest: which is better depends on the problems that really occur.",
            zh="各项已与 $g$ 无关，乘上 $g$ 的个数 $2^{|X|}$ 即可。结果与原书相同，而这次对任何算法都成立。"
            "所以一个算法只能在某些问题上胜过另一个，并在其余问题上还回去：孰优孰劣，取决于实际遇到的是哪些问题。",
        ),
    ],
    numbers=FOUR_POINTS,
    closing=[
        in_prose(
            r"\sum_f E_{ote}(\mathfrak{L}_a \mid X, f) = \sum_f E_{ote}(\mathfrak{L}_b \mid X, f) \tag{1.3}",
            en="The result names no learner, so it is the same for any two.",
            zh="结果中不含算法，所以对任意两个算法都有：",
        )
    ],
)
lunch.concludes(any_learner)
lunch.formula(
    en="As a check on those steps, the engine is given the first line alone.",
    zh="为检验上述步骤，只把第一行交给引擎。",
    inherit=False,
    given=any_learner.given,
    chain=[ANY_TOTAL, derived(en="It finds the same total by itself.", zh="它独立得出了同样的结果。")],
)


@lunch.by_enumeration(
    en="Train five learners on every target: always 0, the majority label, its opposite, the nearest neighbour, and a "
    "copy of a random training label. Each target counts as a case once for each learner.",
    zh="在每个目标函数上训练五种算法：总猜 0、取多数标记、取少数标记、最近邻、随机照抄一个训练标记。"
    "每种算法遇到的每个目标函数记为一例。",
    points=sweep([2, 3, 4, 5, 8, 12, 16, 20], deep=[2, 3, 4, 5, 8, 12, 16, 20, 24], most=30),
)
def usual_learners_on_every_target(points: int) -> Iterator[Case]:
    for trained in range(1, min(points, 4)):
        for learner in usual_learners(trained).values():
            yield total_error(learner, points, trained)


@any_learner.by_enumeration(
    en="Train every deterministic learner that there is on every target, with one training point.",
    zh="只用一个训练点，在每个目标函数上训练所有可能的确定性算法。",
    points=sweep([2, 3], deep=[2, 3, 4, 5], most=5),
)
def every_learner_on_every_target(points: int) -> Iterator[Case]:
    return (total_error(surely(learner), points, 1) for learner in every_learner(points, 1))


@any_learner.by_enumeration(
    en="Train the nearest neighbour on every target of a large space, comparing 64 targets at a time.",
    zh="在一个大空间的每个目标函数上训练最近邻算法，每次比较 64 个目标函数。",
    points=sweep([24], deep=[30], most=32),
)
def one_learner_on_a_large_space(points: int) -> Case:
    trained = min(points - 1, 5)
    return total_error(usual_learners(trained)["nearest neighbour"], points, trained)


four_points = lunch.fact(
    en="Four points have the chances 0.1, 0.2, 0.3 and 0.4, and the first two are the training set. For each of five "
    "learners, the errors on the 16 targets add up to 28/5, which is 8 times 0.7.",
    zh="四个点的概率为 0.1、0.2、0.3、0.4，前两个点是训练集。"
    "五种算法在 16 个目标函数上的误差之和都是 28/5，即 0.7 的 8 倍。",
    expected=[Fraction(28, 5)] * len(NAMES),
)


@four_points.by_enumeration(en="Add up the columns of the table of targets.", zh="把目标函数表的各列分别相加。")
def column_totals() -> Case:
    columns = [errors_by_target(learner, 4, 2) for learner in usual_learners(2).values()]
    return Case([sum(errors) for errors in columns], visited=sum(map(len, columns)))


def target_names() -> list[str]:
    return ["{}{} {}{}".format(*target) for target in all_targets(4).astype(int)]


@lunch.table(
    en="Each learner's error on every target of those four points. A target is written as its two training labels, "
    "then its two unseen ones. Within a group of four rows the learner sees the same, so it guesses the same, and "
    "meets each of the four possible truths once.",
    zh="各算法在这四个点的每个目标函数上的误差。目标函数先写两个训练标记，再写两个未见的标记。"
    "每四行一组，算法看到的相同，猜的也就相同，而四种可能的真相恰好各出现一次。",
    columns=[("target", "目标函数"), *NAMES.items()],
)
def table_of_targets() -> Iterator[tuple[object, ...]]:
    columns = [errors_by_target(learner, 4, 2) for learner in usual_learners(2).values()]
    for name, *errors in zip(target_names(), *columns, strict=True):
        yield name, *(f"{float(error):g}" for error in errors)
    yield "Σ", *(f"{float(sum(errors)):g}" for errors in columns)


@lunch.figure(
    en="The learners fail on different targets, but the bars of each add up to the same total.",
    zh="各算法在不同的目标函数上出错，但每种算法的误差总和都相同。",
)
def errors_target_by_target(canvas: Canvas) -> None:
    learners = usual_learners(2)
    plots = canvas.figure.subplots(len(learners), sharex=True, sharey=True)
    canvas.figure.set_figheight(5.5)
    for number, (axes, (name, learner)) in enumerate(zip(plots, learners.items(), strict=True)):
        errors = errors_by_target(learner, 4, 2)
        axes.bar([target.replace(" ", "\n") for target in target_names()], list(map(float, errors)), color=f"C{number}")
        axes.set_title(canvas.say(name, NAMES[name]), loc="left", fontsize="medium")
        axes.set_title(f"{canvas.say('total', '总和')} {float(sum(errors)):g}", loc="right", fontsize="medium")
    plots[-1].set_xlabel(
        canvas.say("target: training labels above unseen labels", "目标函数：上为训练标记，下为未见的标记")
    )
    canvas.figure.supylabel(canvas.say("error off the training set", "训练集外误差"), fontsize="medium")
