"""The version space: the hypotheses that agree with every training example."""

from collections.abc import Iterator
from itertools import combinations, product

from melon_proofs.book.ch01.concepts import (
    ANY,
    NOTHING,
    Attributes,
    Example,
    Hypothesis,
    all_written,
    attributes_in,
    attributes_of_sizes,
    covers,
    generalisations,
    hypothesis_space,
    in_words,
    instances,
    melon_space,
    melons,
    training_errors,
    version_space,
    written,
)
from melon_proofs.claims import Canvas, Case, Claim, Draw, Source, Words, erratum, slip

NOTE_A: list[Example] = [(("A", "a", "1"), True), (("B", "b", "2"), False), (("A", "c", "1"), True)]
GOOD, BAD = Words("good", "好"), Words("bad", "坏")

small = Claim(
    "ch01.version-space",
    en="Finding a version space",
    zh="求版本空间",
    question=(
        "(A, a, 1) is good, (B, b, 2) is bad and (A, c, 1) is good. A hypothesis names a value for each attribute, "
        "or * for any value, and calls good whatever matches. "
        "Which hypotheses agree with all three examples? They are the version space.",
        "(A, a, 1) 是好的，(B, b, 2) 是坏的，(A, c, 1) 是好的。"
        "假设为每个属性指定一个取值，或用 * 表示任意取值，与之相符的就判为好的。"
        "哪些假设与这三个样例都一致？它们就是版本空间。",
    ),
    source=Source(section="1.3", notes="A 1.2; B 1.3"),
    keywords=[("version space", "版本空间"), ("concept learning", "概念学习"), ("consistent hypothesis", "一致的假设")],
)
three_left = small.fact(
    en="The good examples differ in the second attribute, so that must be a wildcard. Of the four hypotheses that "
    "this leaves, the one with three wildcards calls the bad example good. Three remain.",
    zh="两个正例的第二个属性不同，所以那里只能是通配符。"
    "这样剩下四个假设，其中全是通配符的那个会把反例判为好的，最后剩下三个。",
    expected={"(A, *, 1)", "(*, *, 1)", "(A, *, *)"},
    slips=[
        slip(
            {"(A, *, 1)", "(*, *, 1)", "(A, *, *)", "(*, *, *)"},
            en="Only the good examples are used. They cannot remove a hypothesis that is too general.",
            zh="只用了正例。正例无法排除过于一般的假设。",
        )
    ],
)


@three_left.by_enumeration(en="Try every hypothesis on every example.", zh="用每个样例检验每个假设。")
def filtered() -> Case:
    space = hypothesis_space(attributes_in(NOTE_A))
    return Case(all_written(version_space(space, NOTE_A)), visited=len(space))


@three_left.by_enumeration(
    en="As in note A: intersect the generalisations of the good examples, and remove those of the bad one.",
    zh="按笔记 A 的做法：对各正例的泛化取交集，再去掉反例的泛化。",
)
def intersected() -> set[str]:
    kept = set.intersection(*(generalisations(instance) for instance, good in NOTE_A if good))
    return all_written(kept.difference(*(generalisations(instance) for instance, good in NOTE_A if not good)))


@small.table(
    en="One example at a time",
    zh="逐个加入样例",
    columns=[("example", "样例"), ("label", "标记"), ("hypotheses left", "剩余假设数")],
)
def example_by_example() -> Iterator[tuple[object, ...]]:
    space = hypothesis_space(attributes_in(NOTE_A))
    yield Words("none yet", "尚无"), "—", len(space)
    for seen, (instance, good) in enumerate(NOTE_A, start=1):
        yield written(instance), GOOD if good else BAD, len(version_space(space, NOTE_A[:seen]))


def draw_lattice(canvas: Canvas, examples: list[Example], space: list[Hypothesis]) -> None:
    """The generalisations of the first example, each joined to those with one more wildcard."""
    axes, kept = canvas.axes, version_space(space, examples)
    candidates = sorted(generalisations(examples[0][0]), reverse=True)
    levels = [[h for h in candidates if h.count(ANY) == wildcards] for wildcards in range(len(candidates[0]) + 1)]
    place = {h: (i - (len(level) - 1) / 2, height) for height, level in enumerate(levels) for i, h in enumerate(level)}
    for lower, upper in product(candidates, repeat=2):
        if covers(upper, lower) and upper.count(ANY) == lower.count(ANY) + 1:
            colour = "C2" if {lower, upper} <= kept else "lightgrey"
            axes.plot(*zip(place[lower], place[upper], strict=True), color=colour)
    for h, (x, y) in place.items():
        name = in_words(h).pick(canvas.lang)
        box = {
            "boxstyle": "round",
            "fc": "honeydew" if h in kept else "white",
            "ec": "C2" if h in kept else "lightgrey",
        }
        axes.text(x, y, name, ha="center", va="center", color="black" if h in kept else "grey", bbox=box)
    axes.set(xlim=(-1.6, 1.6), ylim=(-0.4, len(levels) - 0.6), xticks=[])
    axes.set_yticks([0, len(levels) - 1], [canvas.say("specific", "特殊"), canvas.say("general", "一般")])
    axes.spines[:].set_visible(False)
    axes.grid(False)


@small.figure(
    en="The eight hypotheses that cover the first example. The other two examples strike out the grey ones.",
    zh="覆盖第一个样例的八个假设。灰色的被另外两个样例排除。",
)
def lattice(canvas: Canvas) -> None:
    draw_lattice(canvas, NOTE_A, hypothesis_space(attributes_in(NOTE_A)))


of_melons = Claim(
    "ch01.version-space-melons",
    en="The version space of table 1.1",
    zh="表 1.1 的版本空间",
    question=(
        "Table 1.1 has four melons, described by colour, root and sound. Which hypotheses fit all four, and how many "
        "fit only its first and last?",
        "表 1.1 用色泽、根蒂、敲声描述了四个西瓜。哪些假设与四个都一致？若只留第一个和最后一个，又有多少？",
    ),
    source=Source(section="1.3", exercise="1.1", notes="B 1.4; B exercise 1.1"),
    keywords=[("version space", "版本空间"), ("watermelon data set", "西瓜数据集")],
)
all_four = of_melons.fact(
    en="The two good melons differ only in colour. Each bad one has another root and another sound, so a curly root "
    "(蜷缩), a muffled sound (浊响), or both, tell them apart.",
    zh="两个好瓜只有色泽不同；每个坏瓜的根蒂和敲声都与好瓜不同。所以凭根蒂蜷缩、敲声浊响，或两者兼具，都能把它们分开。",
    expected={"(*, 蜷缩, *)", "(*, *, 浊响)", "(*, 蜷缩, 浊响)"},
)
of_melons.concludes(all_four)
first_and_last = of_melons.fact(
    en="Melons 1 and 4 alone leave 7. Eight hypotheses cover melon 1. Melon 4 shares no value with it, and so removes "
    "only the one made of wildcards.",
    zh="只用 1 号和 4 号瓜，剩下 7 个。覆盖 1 号瓜的假设有 8 个；"
    "4 号瓜与它没有任何相同的取值，只能排除全是通配符的那个。",
    expected=7,
    slips=[slip(8, en="The hypothesis that every melon is good is kept.", zh="保留了“所有瓜都是好瓜”这个假设。")],
)


@all_four.by_enumeration(en="Try every hypothesis on every melon.", zh="用每个西瓜检验每个假设。")
def filtered_by_four() -> Case:
    return Case(all_written(version_space(melon_space(), melons())), visited=len(melon_space()))


@first_and_last.by_enumeration(en="Try every hypothesis on the two melons.", zh="用这两个西瓜检验每个假设。")
def filtered_by_two() -> Case:
    first, *_, last = melons()
    return Case(len(version_space(melon_space(), [first, last])), visited=len(melon_space()))


@of_melons.table(
    en="Table 1.1, one melon at a time",
    zh="逐个加入表 1.1 的西瓜",
    columns=[("colour, root, sound", "色泽、根蒂、敲声"), ("label", "标记"), ("hypotheses left", "剩余假设数")],
)
def melon_by_melon() -> Iterator[tuple[object, ...]]:
    for seen, (melon, good) in enumerate(melons(), start=1):
        yield in_words(melon), GOOD if good else BAD, len(version_space(melon_space(), melons()[:seen]))


@of_melons.figure(
    en="The hypotheses that cover melon 1. The green ones fit the other three melons too.",
    zh="覆盖 1 号瓜的假设。绿色的与其余三个西瓜也一致。",
)
def melon_lattice(canvas: Canvas) -> None:
    draw_lattice(canvas, melons(), melon_space())


shrinks = Claim(
    "ch01.version-space-shrinks",
    en="More examples never enlarge the version space",
    zh="样例越多，版本空间只会不变或变小",
    question=("What does one more training example do to the version space?", "多一个训练样例，版本空间会怎样变化？"),
    source=Source(section="1.3", notes="A 1.2; B 1.3"),
    keywords=[("version space", "版本空间"), ("empty concept", "空概念")],
    errata=[
        erratum(
            "notes",
            at="B 1.3",
            printed=(
                "Note B once calls the version space a set of the training samples.",
                "笔记 B 有一处把版本空间说成训练样本的集合。",
            ),
            correct=(
                "Its members are hypotheses: those that fit the training samples.",
                "版本空间的元素是假设，即与训练样本一致的那些假设。",
            ),
        )
    ],
)
nested = shrinks.fact(
    en="A hypothesis that fits all the examples fits the earlier ones. So the version space after a new example lies "
    "within the one before it, which lies within the hypothesis space.",
    zh="与全部样例一致的假设，当然与先前的样例一致。"
    "所以加入新样例后的版本空间包含于原来的版本空间，后者又包含于假设空间。",
    always=lambda before, after, in_the_space: after <= before and in_the_space,
    slips=[
        slip(
            lambda before, after: after < before or not before,
            en="Each new example removes a hypothesis, as long as any is left.",
            zh="只要还有假设剩下，每个新样例都会排除至少一个。",
        )
    ],
)
shrinks.concludes(nested)
not_empty = shrinks.fact(
    en="A single good example removes the empty concept, which calls everything bad.",
    zh="只要有一个正例，把一切都判为反例的空概念就被排除了。",
    always=lambda last_is_good, after: not last_is_good or written(NOTHING) not in after,
)


def one_more(attributes: Attributes, examples: list[Example], new: Example) -> Case:
    space = hypothesis_space(attributes)
    before, after = version_space(space, examples), version_space(space, [*examples, new])
    return Case(
        examples=[f"{written(instance)} {'+' if good else '−'}" for instance, good in [*examples, new]],
        last_is_good=new[1],
        before=all_written(before),
        after=all_written(after),
        in_the_space=before <= set(space),
    )


@nested.by_enumeration(
    en="Add each unseen example to each small training set.", zh="向每个小训练集加入每个未见过的样例。"
)
@not_empty.by_enumeration(en="Look for it after each new example.", zh="每加入一个样例，就查看它是否还在。")
def small_training_sets(deep: bool) -> Iterator[Case]:
    attributes = attributes_of_sizes([2, 3] if deep else [2, 2])
    everything = instances(attributes)
    for seen in (seen for size in range(len(everything)) for seen in combinations(everything, size)):
        for *labels, label in product([True, False], repeat=len(seen) + 1):
            for new in sorted(set(everything) - set(seen)):
                yield one_more(attributes, list(zip(seen, labels, strict=True)), (new, label))


@nested.by_property(
    en="Draw larger spaces, and label examples by one of their hypotheses.",
    zh="随机取更大的空间，用其中一个假设来标记样例。",
)
def larger_training_sets(draw: Draw) -> Case:
    attributes = attributes_of_sizes(draw.integers(2, 3, size=draw.integer(2, 4)))
    truth = draw.choice(hypothesis_space(attributes))
    drawn = [draw.choice(instances(attributes)) for _ in range(draw.integer(1, 6))]
    *examples, new = [(instance, covers(truth, instance)) for instance in drawn]
    return one_more(attributes, examples, new)


@shrinks.table(
    en="One attribute is A or B, the other a or b. The last example is already predicted, and removes nothing.",
    zh="两个属性，分别取 A 或 B、a 或 b。最后一个样例已被预测对，所以没有排除任何假设。",
    columns=[("example", "样例"), ("label", "标记"), ("number removed", "排除的个数"), ("hypotheses left", "剩余假设")],
)
def shrinking() -> Iterator[tuple[object, ...]]:
    examples: list[Example] = [(("A", "a"), True), (("B", "b"), False), (("A", "b"), True), (("B", "a"), False)]
    before = set(hypothesis_space(attributes_in(examples)))
    yield Words("none yet", "尚无"), "—", "—", in_words(*sorted(before))
    for instance, good in examples:
        after = version_space(before, [(instance, good)])
        yield written(instance), GOOD if good else BAD, len(before - after), in_words(*sorted(after))
        before = after


noise = Claim(
    "ch01.version-space-noise",
    en="Noise can empty the version space",
    zh="噪声可能使版本空间为空",
    question=(
        "If some training labels are wrong, is there still a hypothesis that fits? If not, which should be chosen?",
        "如果有些训练标记是错的，还有与之一致的假设吗？如果没有，该选哪个？",
    ),
    source=Source(section="1.3", exercise="1.3", notes="B exercise 1.3"),
    keywords=[("noise", "噪声"), ("version space", "版本空间"), ("training error", "训练误差")],
)
emptied = noise.fact(
    en="Wrong labels can leave no hypothesis that fits. In table 1.1 one is enough: call melon 3 good. It shares no "
    "value with melon 2, so only wildcards cover both, and they cover the bad melon 4 as well.",
    zh="错误的标记可能使所有假设都不一致。在表 1.1 中错一个就够了：把 3 号标成好瓜。"
    "它与 2 号没有相同的取值，只有全通配符能同时覆盖两者，而这样又会覆盖坏瓜 4 号。",
    sometimes=lambda consistent: not consistent,
    slips=[slip(lambda consistent: bool(consistent), en="Some hypothesis always fits.", zh="总有假设与数据一致。")],
)
noise.concludes(emptied)
fewest = noise.fact(
    en="Prefer the hypotheses with the fewest training errors. A finite space always has some, and when a perfect fit "
    "exists they are exactly the version space.",
    zh="可以偏好训练错误最少的假设。有限的空间里它们总是存在；若有完全一致的假设，它们恰好就是版本空间。",
    always=lambda consistent, best: bool(best) and (best == consistent or not consistent),
)


@emptied.by_enumeration(en="Flip the labels of table 1.1 in every way.", zh="以所有可能的方式翻转表 1.1 的标记。")
@fewest.by_enumeration(en="Count each hypothesis's errors under every flipping.", zh="对每种翻转，数出每个假设的错误。")
def flipped_labels() -> Iterator[Case]:
    space, rows = melon_space(), range(1, len(melons()) + 1)
    for flipped in (flipped for size in range(len(rows) + 1) for flipped in combinations(rows, size)):
        examples = [(melon, good != (row in flipped)) for row, (melon, good) in enumerate(melons(), start=1)]
        least = min(training_errors(hypothesis, examples) for hypothesis in space)
        best = [hypothesis for hypothesis in space if training_errors(hypothesis, examples) == least]
        yield Case(flipped=flipped, consistent=all_written(version_space(space, examples)), best=all_written(best))


@noise.table(
    en="Call melon 3 of table 1.1 good. A hypothesis that fits must cover melon 1, so it is one of these eight. "
    "Each gets some melon wrong.",
    zh="把表 1.1 的 3 号瓜标成好瓜。一致的假设必须覆盖 1 号瓜，所以只能是这八个之一，而它们每个都会判错某个瓜。",
    columns=[
        ("hypothesis", "假设"),
        ("melons called good", "判为好瓜的编号"),
        ("melons it gets wrong", "判错的编号"),
    ],
)
def one_wrong_label() -> Iterator[tuple[object, ...]]:
    noisy = {row: (melon, good or row == 3) for row, (melon, good) in enumerate(melons(), start=1)}
    for hypothesis in sorted(generalisations(noisy[1][0]), key=lambda h: (h.count(ANY), h)):
        called_good = {row for row, (melon, _) in noisy.items() if covers(hypothesis, melon)}
        wrong = {row for row, example in noisy.items() if training_errors(hypothesis, [example])}
        yield in_words(hypothesis), called_good, wrong
