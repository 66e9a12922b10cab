"""Naive Bayes: its rule, and the two scores of the test melon."""

from collections.abc import Iterator

from melon_proofs.book.ch04.melons import ATTRIBUTES, RIPE, UNRIPE, attribute_words, value_words
from melon_proofs.book.ch07.estimates import LABELS, MEASURES, factors, new_melon, score
from melon_proofs.book.ch07.naive import BELL, MULTIPLY, ROUND, score_latex
from melon_proofs.claims import Case, Claim, Source, Words, definition, erratum, in_prose, slip, step

FOR_RIPE = score_latex(RIPE, (8, 17), (3, 5, 6, 7, 5, 6), [8] * 6)
FOR_UNRIPE = score_latex(UNRIPE, (9, 17), (3, 3, 4, 2, 2, 6), [9] * 6)

scores = Claim(
    "ch07.nb-score",
    en="Naive Bayes calls the test melon ripe",
    zh="朴素贝叶斯把测试样本判为好瓜",
    question=(
        r"Naive Bayes takes the attributes to be independent within a class, and gives the class $c$ the score "
        r"$P(c) \prod_i P(x_i \mid c)$. Which class wins for the test melon?",
        r"朴素贝叶斯假设同一类中各属性相互独立，于是类别 $c$ 的得分是 $P(c) \prod_i P(x_i \mid c)$。对测试样本，"
        r"哪一类得分高？",
    ),
    says=(
        "Start from Bayes' theorem. Take two attributes, which are independent within a class.",
        "从贝叶斯定理出发。先看两个属性，设它们在给定类别时相互独立。",
    ),
    source=Source(section="7.3"),
    keywords=[
        ("naive Bayes", "朴素贝叶斯"),
        ("attribute conditional independence", "属性条件独立性假设"),
        ("Bayes' theorem", "贝叶斯定理"),
    ],
    given=[r"x_1 \perp x_2 \mid c"],
    chain=[
        r"P(c \mid x_1, x_2)",
        step(
            r"= \frac{P(c) P(x_1, x_2 \mid c)}{P(x_1, x_2)}",
            en="This is (7.8). Most combinations of values are never seen, so their joint chance cannot be counted.",
            zh="这就是式 (7.8)。属性取值的组合大多没有出现过，联合概率无法靠计数估计。",
        ),
        step(
            r"= \frac{P(c)}{P(x_1, x_2)} P(x_1 \mid c) P(x_2 \mid c)",
            en="Independence splits it into factors that can.",
            zh="由条件独立性，它分解成可以分别估计的因子。",
        ),
    ],
    closing=[
        in_prose(
            r"P(c \mid x) = \frac{P(c)}{P(x)} \prod_{i=1}^{d} P(x_i \mid c) \tag{7.14}",
            en="With $d$ attributes there are $d$ factors.",
            zh="有 $d$ 个属性时就有 $d$ 个因子。",
        ),
        definition(
            r"h_{nb}(x) = \arg\max_{c \in \mathcal{Y}} P(c) \prod_{i=1}^{d} P(x_i \mid c) \tag{7.15}",
            en="$P(x)$ is the same for every class, so the classifier leaves it out.",
            zh="$P(x)$ 对所有类别都相同，所以分类时可以略去。",
        ),
    ],
)
ripe_score = scores.formula(
    en="For ripe, multiply the prior, six shares and two normal densities. Here $g$ is the density at $x$ that is "
    "fitted to $n$ values with the sum $t$ and the sum of squares $q$, all counted in thousandths.",
    zh="好瓜的得分是先验概率、六个比例和两个正态密度之积。其中 $g$ 是 $x$ 处的密度，由和为 $t$、"
    "平方和为 $q$ 的 $n$ 个数估计而得，各取值都以千分之一为单位。",
    inherit=False,
    where=BELL,
    chain=[FOR_RIPE, step(r"\approx 0.0523787", **ROUND)],
    slips=[
        slip(
            r"\approx 0.063",
            en="This comes out if hollow is counted as 6/8.",
            zh="把脐部凹陷算作 6/8，就会得到这个数。",
            erratum=erratum(
                "reprint",
                printed=(
                    "The score of ripe is quoted as 0.038, as 0.063 and as 0.052.",
                    "好瓜的得分有 0.038、0.063 和 0.052 三种印法。",
                ),
                correct=(
                    "It is 0.052. How the other two came about is our inference.",
                    "应为 0.052。另外两个数的来历是我们的推测。",
                ),
                at=("section 7.3", "7.3 节"),
            ),
        ),
        slip(
            r"\approx 0.038",
            en="This comes out if curly is also counted as 3/8.",
            zh="再把根蒂蜷缩算作 3/8，就会得到这个数。",
        ),
    ],
)
unripe_score = scores.formula(
    en="The same for unripe.",
    zh="坏瓜的得分同理。",
    inherit=False,
    where=BELL,
    chain=[FOR_UNRIPE, step(r"\approx 6.85842 \times 10^{-5}", **ROUND)],
    slips=[
        slip(
            r"\approx 6.80 \times 10^{-5}",
            en="The factors are rounded to three places before they are multiplied.",
            zh="先把各因子舍入到三位小数，再相乘。",
            erratum=erratum(
                "rounding",
                printed=(r"The score of unripe is $6.80 \times 10^{-5}$.", r"坏瓜的得分为 $6.80 \times 10^{-5}$。"),
                correct=(
                    r"It is $6.86 \times 10^{-5}$. The decision is the same.",
                    r"应为 $6.86 \times 10^{-5}$，不影响判别结果。",
                ),
                at=("section 7.3", "7.3 节"),
            ),
        )
    ],
)
verdict = scores.formula(
    en="So the score $S_1$ of ripe beats the score $S_0$ of unripe. They are not posteriors until they are divided by "
    "their sum.",
    zh="所以好瓜的得分 $S_1$ 高于坏瓜的得分 $S_0$。两个得分除以它们的和，才是后验概率。",
    inherit=False,
    where=[*BELL, "S_1 = " + FOR_RIPE, "S_0 = " + FOR_UNRIPE],
    chain=["S_1", step("> 700 S_0", en="Compare the two numbers.", zh="比较这两个数即可。")],
)
scores.concludes(verdict)


@ripe_score.by_running(**MULTIPLY)
def multiplied_for_ripe() -> Case:
    return Case(score(new_melon(), RIPE))


@unripe_score.by_running(**MULTIPLY)
def multiplied_for_unripe() -> Case:
    return Case(score(new_melon(), UNRIPE))


@scores.table(
    en="The eight factors",
    zh="八个因子",
    columns=[("attribute", "属性"), ("value", "取值"), ("ripe", "好瓜"), ("unripe", "坏瓜")],
)
def eight_factors() -> Iterator[tuple[object, ...]]:
    melon = new_melon()
    both = [factors(melon, label) for label in LABELS]
    for name in ATTRIBUTES:
        yield attribute_words(name), value_words(name, melon[name]), *(found[name] for found in both)
    for name, chinese in MEASURES.items():
        yield Words(name, chinese), f"{float(melon[name]):.3f}", *(f"{found[name]:.3f}" for found in both)
