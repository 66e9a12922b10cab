"""FOIL's first literal, and a least general generalisation, on data set 5.0."""

from collections.abc import Iterator
from typing import Any

from melon_proofs.book.ch15.pruning import ALL, COUNTS, COVERED
from melon_proofs.book.ch15.relations import Atom, background, covered, facts_about, foil_gain, foil_merit, generalise
from melon_proofs.book.datasets import dataset
from melon_proofs.claims import Case, Claim, Source, Words, definition, in_prose, slip, step

DARKER, HOLLOWER = ("darker_color", "X", "Y"), ("hollower_umbilicus", "X", "Y")


def literals() -> list[Atom]:
    return [
        (predicate, *order)
        for predicate in sorted({fact[0] for fact in background()})
        for order in (("X", "Y"), ("Y", "X"))
    ]


def in_words(atoms: list[Atom]) -> Words:
    chinese = {row["predicate"]: row["predicate_zh"] for row in dataset("watermelon_5_0").rows}
    return Words(
        " ∧ ".join(f"{predicate.replace('_', ' ')}({x}, {y})" for predicate, x, y in atoms),
        " ∧ ".join(f"{chinese[predicate]}({x}, {y})" for predicate, x, y in atoms),
    )


foil = Claim(
    "ch15.foil-worked",
    en="The first literal that FOIL picks",
    zh="FOIL 选出的第一个文字",
    question=(
        "Data set 5.0 has 25 pairs in which melon X is better than Y, and 25 in which it is not. Which comparison of "
        "X and Y should a rule for 'better' test first?",
        "西瓜数据集 5.0 中，X 比 Y 更好的样本对有 25 个，反例也有 25 个。"
        "关于“更好”的规则应当先加入 X 与 Y 的哪一种比较？",
    ),
    says=(
        r"A new literal leaves $\hat{m}_+$ of the rule's $m_+$ positives, and $\hat{m}_-$ of its $m_-$ negatives. The "
        "first line is its FOIL gain. It looks only at the positives, which in relational data are far the rarer.",
        r"加入一个文字后，规则原先覆盖的 $m_+$ 个正例剩下 $\hat{m}_+$ 个，$m_-$ 个反例剩下 $\hat{m}_-$ 个。"
        "第一行是该文字的 FOIL 增益。它只考虑正例，因为关系数据中的正例往往远少于反例。",
    ),
    source=Source(section="15.4"),
    keywords=["FOIL", ("FOIL gain", "FOIL 增益"), ("first-order rule", "一阶规则")],
    given=COUNTS,
    chain=[
        rf"\hat{{m}}_+ \left(\log_2 \frac{{\hat{{m}}_+}}{{{COVERED}}} - \log_2 \frac{{m_+}}{{{ALL}}}\right) "
        r"\tag{15.3}",
        step(
            rf"= \hat{{m}}_+ \log_2 \frac{{\hat{{m}}_+ / ({COVERED})}}{{m_+ / ({ALL})}}",
            en="A difference of logarithms is that of a quotient. This is the first term in the bracket of 15.2.",
            zh="对数之差等于商的对数。这正是式 15.2 括号中的第一项。",
        ),
    ],
)
darker = foil.formula(
    en="'X is darker than Y' keeps 16 positives and 2 negatives.",
    zh="“X 比 Y 色泽更深”保留了 16 个正例、2 个反例。",
    inherit=False,
    chain=[
        r"16 \left(\log_2 \frac{16}{16 + 2} - \log_2 \frac{25}{25 + 25}\right)",
        step(
            r"= 16 \log_2 \frac{16}{9}",
            en="A difference of logarithms is that of a quotient.",
            zh="对数之差等于商的对数。",
        ),
        step(r"\approx 13.28", en="Each positive saves 0.83 bits.", zh="每个正例节省 0.83 比特。"),
    ],
    slips=[
        slip(
            r"18 \log_2 \frac{16}{9}",
            en="Every covered pair is counted. FOIL weighs by the positives alone.",
            zh="按覆盖的全部样本对加权了。FOIL 只按正例数加权。",
        )
    ],
)


@darker.by_running(
    en="Count in the table, for darker color and for hollower umbilicus.",
    zh="在数据表中对“色泽更深”和“脐部更凹”分别计数。",
)
def counted_gains() -> Iterator[Case]:
    return (Case(foil_gain(literal)) for literal in (DARKER, HOLLOWER))


best = foil.fact(
    en="Of the $n = 12$ literals in (X, Y) or (Y, X), two are best: darker color and hollower umbilicus. Each covers "
    "16 positives and 2 negatives. Literals with a new variable are not tried.",
    zh="在以 (X, Y) 或 (Y, X) 为变量的 $n = 12$ 个文字中，最好的有两个：色泽更深和脐部更凹，各覆盖 16 个正例、"
    "2 个反例。这里没有尝试引入新变量的文字。",
    expected={"n": 12, "L": (DARKER, HOLLOWER), "m̂": ((16, 2), (16, 2))},
)
foil.concludes(best)


@best.by_enumeration(en="Compare the twelve gains exactly.", zh="精确比较十二个增益。")
def best_literals() -> dict[str, Any]:
    merits = {literal: foil_merit(literal) for literal in literals()}
    winners = [literal for literal, merit in merits.items() if merit == max(merits.values())]
    return {"n": len(merits), "L": winners, "m̂": [[len(pairs) for pairs in covered({literal})] for literal in winners]}


left = foil.fact(
    en="Darker color still covers these negatives, so the rule needs another literal.",
    zh="“色泽更深”仍覆盖以下反例，所以规则还需要再加文字。",
    expected={(15, 1), (15, 6)},
)


@left.by_enumeration(en="Try the 25 negatives.", zh="逐一检验 25 个反例。")
def negatives_left() -> set[tuple[int, int]]:
    return covered({DARKER})[1]


@foil.table(
    en="The literals that keep some positive",
    zh="至少保留一个正例的文字",
    columns=[("literal", "文字"), ("positives", "正例数"), ("negatives", "反例数"), ("gain", "增益")],
)
def all_gains() -> Iterator[tuple[object, ...]]:
    for literal in literals():
        positives, negatives = covered({literal})
        if positives:
            yield in_words([literal]), len(positives), len(negatives), f"{foil_gain(literal):.2f}"


EXAMPLES = [(1, 10), (1, 15), (2, 10)]
SHARED = {"curlier_root", "hollower_umbilicus", "harder_surface"}

lgg = Claim(
    "ch15.lgg-worked",
    en="The least general rule for three examples",
    zh="三个样例的最小一般泛化",
    question=(
        "Melon 1 is better than 10 and 15, and melon 2 is better than 10. Make each a rule, whose body is every "
        "background fact about that pair. "
        "What is the most cautious rule that covers all three?",
        "1 号瓜比 10、15 号瓜好，2 号瓜比 10 号瓜好。把每个样例写成一条规则，规则体是关于这一对瓜的全部背景事实。"
        "能同时覆盖这三者的最保守的规则是什么？",
    ),
    source=Source(section="15.5.1"),
    keywords=[
        "LGG",
        ("least general generalisation", "最小一般泛化"),
        ("inductive logic programming", "归纳逻辑程序设计"),
        "ILP",
    ],
)
first_two = lgg.fact(
    en="Compare the first two rules, place by place. A constant that is the same stays, and 10 and 15 become one "
    "variable. A predicate that one rule lacks is dropped: here the duller sound.",
    zh="逐个位置比较前两条规则：相同的常量保持不变，10 和 15 换成同一个变量；只在一条规则中出现的谓词则删去，"
    "这里是“敲声更沉”。",
    expected={(predicate, 1, "Y") for predicate in SHARED},
    closing=[
        in_prose(
            r"\mathrm{better}(1, Y) \leftarrow \mathrm{curlier}(1, Y) \wedge \mathrm{hollower}(1, Y) \wedge "
            r"\mathrm{harder}(1, Y) \tag{15.4}",
            en="That rule tells only which melons are worse than melon 1.",
            zh="这条规则只能判断哪些瓜不如 1 号瓜。其中的谓词依次为更好、根蒂更蜷、脐部更凹、触感更硬。",
        )
    ],
)


@first_two.by_enumeration(en="Generalise the two rules.", zh="求这两条规则的最小一般泛化。")
def of_melon_one() -> set[Atom]:
    return generalise(EXAMPLES[:2])


body = lgg.fact(
    opening=[
        definition(
            r"\mathrm{better}(2, 10) \leftarrow \mathrm{darker}(2, 10) \wedge \mathrm{curlier}(2, 10) \wedge "
            r"\mathrm{duller}(2, 10) \wedge \mathrm{hollower}(2, 10) \wedge \mathrm{harder}(2, 10) \tag{15.5}",
            en="The third example gives this rule.",
            zh="第三个样例给出下面的初始规则，其中另两个谓词是色泽更深和敲声更沉。",
        )
    ],
    en="Generalise it with 15.4. Melons 1 and 2 become X. The old Y and melon 10 become a new Y. Only predicates found "
    "in every body stay. X is better than Y if it has a curlier root, a hollower umbilicus and a harder surface.",
    zh="再求它与式 15.4 的最小一般泛化：1 和 2 换成 X，Y 和 10 换成新的 Y，只保留每个规则体中都出现的谓词。于是："
    "若 X 比 Y 根蒂更蜷、脐部更凹、触感更硬，"
    "则 X 比 Y 更好。",
    expected=SHARED,
    slips=[
        slip(
            SHARED | {"duller_sound"},
            en="A predicate is kept though one example lacks it: melons 1 and 15 sound alike.",
            zh="保留了并非每个样例都有的谓词：1 号瓜和 15 号瓜的敲声相同。",
        )
    ],
)
lgg.concludes(body)


@body.by_enumeration(en="Generalise the three rules in turn.", zh="依次对三条规则求最小一般泛化。")
def common_predicates() -> set[str]:
    return {predicate for predicate, _, _ in generalise(EXAMPLES)}


coverage = lgg.fact(
    en="We add that this rule covers 6 positives and 0 negatives.",
    zh="我们补充：这条规则覆盖 6 个正例、0 个反例。",
    expected=(6, 0),
)


@coverage.by_enumeration(en="Try it on the 50 pairs.", zh="在 50 个样本对上检验。")
def pairs_covered() -> list[int]:
    return [len(pairs) for pairs in covered(generalise(EXAMPLES))]


@lgg.table(en="The three bodies", zh="三个规则体", columns=[("pair", "样本对"), ("facts", "背景事实")])
def the_bodies() -> list[tuple[object, ...]]:
    return [(pair, in_words(sorted(facts_about(pair)))) for pair in EXAMPLES]
