"""Sequential covering, and top-down search."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from melon_proofs.book.ch04.melons import ATTRIBUTES, VALUES
from melon_proofs.book.ch15.rules import Body, beam_search, covered, ids, precision, ranked, refinements
from melon_proofs.claims import Claim, Source, Words, slip

GREEN, DARK = ("color", "青绿"), ("color", "乌黑")
RULES: list[Body] = [
    (GREEN, ("root", "稍蜷")),
    (GREEN, ("sound", "浊响")),
    (DARK, ("root", "蜷缩")),
    (DARK, ("texture", "稍糊")),
]
RULE_COLUMNS = [("rule", "规则"), ("melons covered", "覆盖的瓜"), ("precision", "准确率")]


def rule_rows(bodies: list[Body]) -> Iterator[tuple[object, ...]]:
    for body in bodies:
        en = " ∧ ".join(f"{name} = {VALUES[name][value]}" for name, value in body)
        zh = " ∧ ".join(f"{ATTRIBUTES[name]} = {value}" for name, value in body)
        yield Words(en, zh), ids(covered(body)), precision(body)


covering = Claim(
    "ch15.covering-worked",
    en="Four rules cover the good melons",
    zh="四条规则覆盖全部好瓜",
    question=(
        "Sequential covering learns a rule that covers only positives, sets those aside, and goes on. Of the ten "
        "training melons, 1, 2, 3, 6 and 7 are good. Do the book's four rules do the job?",
        "序贯覆盖每次学出一条只覆盖正例的规则，去掉这些正例后再继续。十个训练样本中，1、2、3、6、7 号是好瓜。"
        "书中的四条规则是否做到了？",
    ),
    source=Source(section="15.2"),
    keywords=[("sequential covering", "序贯覆盖"), ("rule learning", "规则学习"), ("propositional rule", "命题规则")],
)
each = covering.fact(
    en="The rules are: green with a slightly curly root; green and muffled; dark with a curly root; dark and slightly "
    "blurry. They cover these melons.",
    zh="四条规则依次是：青绿且根蒂稍蜷；青绿且敲声浊响；乌黑且根蒂蜷缩；乌黑且纹理稍糊。它们覆盖的瓜如下。",
    expected=({6}, {1, 6}, {2, 3}, {7}),
    slips=[
        slip(
            ({6}, {1}, {2, 3}, {7}),
            en="The rules are taken not to overlap. Melon 6 is set aside while the second is learnt, but "
            "still meets it.",
            zh="以为各条规则互不重叠。学习第二条规则时 6 号瓜已被去掉，但它仍然满足这条规则。",
        )
    ],
)


@each.by_enumeration(en="Try each rule on the ten melons.", zh="在十个瓜上逐条检验规则。")
def rule_by_rule() -> list[set[int]]:
    return [ids(covered(body)) for body in RULES]


jointly = covering.fact(
    en="Together they cover all 5 good melons, and 0 bad ones.",
    zh="它们合起来覆盖全部 5 个好瓜、0 个坏瓜。",
    expected=(5, 0),
)
covering.concludes(jointly)


@jointly.by_enumeration(en="Count the labels of the melons that meet some rule.", zh="统计至少满足一条规则的瓜的标记。")
def all_together() -> list[int]:
    labels = {row["id"]: row["good"] for body in RULES for row in covered(body)}
    return [list(labels.values()).count(label) for label in (1, 0)]


@covering.table(en="The four rules", zh="四条规则", columns=RULE_COLUMNS)
def the_rules() -> Iterator[tuple[object, ...]]:
    return rule_rows(RULES)


top_down = Claim(
    "ch15.top-down-worked",
    en="Growing a rule, greedily and with a beam",
    zh="用贪心搜索和集束搜索生成规则",
    question=(
        "Start from the empty rule, and add the test that gives the best precision on the ten training "
        "melons. Ties go to "
        "larger coverage, then to the earlier column. Does keeping two candidates find a better rule?",
        "从空规则出发，每次加入使十个训练样本上准确率最高的文字；并列时先看覆盖的样本数，再看属性的次序。"
        "每轮保留两个候选，能否找到更好的规则？",
    ),
    source=Source(section="15.2"),
    keywords=[("beam search", "集束搜索"), ("top-down search", "自顶向下"), ("sequential covering", "序贯覆盖")],
)


def most_precise(body: Body) -> list[Body]:
    candidates = ranked(refinements(body))
    return [rule for rule in candidates if precision(rule) == precision(candidates[0])]


def last_tests(bodies: list[Body]) -> dict[str, Any]:
    return {"L": [body[-1] for body in bodies], "p": precision(bodies[0])}


first = top_down.fact(
    en="Two single tests $L$ share the best precision $p$: a dark color, and a hollow umbilicus.",
    zh="准确率 $p$ 最高的单个文字 $L$ 有两个：色泽乌黑和脐部凹陷。",
    expected={"L": (DARK, ("umbilicus", "凹陷")), "p": Fraction(3, 4)},
    slips=[
        slip(
            {"p": Fraction(3, 5)},
            en="The good melons covered are divided by all the good ones. That is recall.",
            zh="用覆盖的好瓜数除以全部好瓜数，算成了查全率。",
        )
    ],
)


@first.by_enumeration(en="Try every test.", zh="尝试每个文字。")
def single_tests() -> dict[str, Any]:
    return last_tests(most_precise(()))


second = top_down.fact(
    en="Five tests lift the first to precision 1. Best first, they are a curly root, a hollow umbilicus, a hard "
    "surface, a dull sound and a slightly blurry texture.",
    zh="有五个文字能把前者的准确率提高到 1，按优先次序是：根蒂蜷缩、脐部凹陷、触感硬滑、敲声沉闷、纹理稍糊。",
    expected={
        "L": (("root", "蜷缩"), ("umbilicus", "凹陷"), ("surface", "硬滑"), ("sound", "沉闷"), ("texture", "稍糊")),
        "p": 1,
    },
)


@second.by_enumeration(en="Try every second test.", zh="尝试每个可加入的第二个文字。")
def second_tests() -> dict[str, Any]:
    return last_tests(most_precise((DARK,)))


searches = top_down.fact(
    en="The greedy search ends at dark with a curly root, which covers melons 2 and 3. A beam of width 2 finds hollow "
    "with a curly root, which covers melon 1 as well.",
    zh="贪心搜索得到“色泽乌黑且根蒂蜷缩”，覆盖 2、3 号瓜。宽度为 2 的集束搜索找到“脐部凹陷且根蒂蜷缩”，"
    "还多覆盖了 1 号瓜。",
    expected={"b = 1": (("乌黑", "蜷缩"), {2, 3}), "b = 2": (("凹陷", "蜷缩"), {1, 2, 3})},
    slips=[
        slip(
            {"b = 2": (("乌黑", "蜷缩"), {2, 3})},
            en="The best first test is assumed to lead to the best rule.",
            zh="以为第一步最好的文字一定通向最好的规则。",
        )
    ],
)
top_down.concludes(searches)


@searches.by_enumeration(en="Run the search at both widths.", zh="按两种宽度分别搜索。")
def both_widths() -> dict[str, Any]:
    found = {width: beam_search(width) for width in (1, 2)}
    return {f"b = {width}": ([value for _, value in body], ids(covered(body))) for width, body in found.items()}


@top_down.table(en="The best rules of the two rounds", zh="两轮中最好的规则", columns=RULE_COLUMNS)
def the_candidates() -> Iterator[tuple[object, ...]]:
    return rule_rows([*most_precise(()), *most_precise((DARK,)), beam_search(2)])
