"""Resolution, and the operators that run it backwards."""

from collections.abc import Iterator
from itertools import product

from melon_proofs.book.ch15.logic import clauses, counterexamples, holds, resolve, rule, unresolve, worlds
from melon_proofs.claims import Case, Claim, Source, Words, erratum, slip, step

PARENTS = r"\max(a, l) \max(b, 1 - l)"

resolution = Claim(
    "ch15.resolution",
    en="Resolution, and when it can be undone",
    zh="归结，以及何时能够逆转",
    question=(
        r"The clauses $C_1 = A \vee L$ and $C_2 = B \vee \neg L$ resolve to $C = A \vee B$, where $L$ occurs in "
        "neither $A$ nor $B$. "
        "Why is that sound? Can $C_2$ be recovered from $C$ and $C_1$?",
        r"子句 $C_1 = A \vee L$ 与 $C_2 = B \vee \neg L$ 归结得到 $C = A \vee B$，其中 $L$ 不在 $A$、$B$ 中出现。"
        "这为什么是可靠的？能否由 $C$ 和 $C_1$ 还原出 $C_2$？",
    ),
    says=(
        "Let $a$, $b$ and $l$ be 1 if $A$, $B$ and $L$ are true, and 0 if not. 'Or' is a maximum, and 'and' a "
        "product. Whenever both parents are true, so is $C$.",
        "$A$、$B$、$L$ 为真时分别记 $a$、$b$、$l$ 为 1，否则为 0。“或”是取最大值，“且”是相乘。"
        "只要两个亲本子句都为真，$C$ 就为真。",
    ),
    source=Source(section="15.5.2", equations="15.7, 15.9"),
    given=[r"a, b, l \in \{0, 1\}"],
    chain=[
        PARENTS,
        step(
            "= l b + (1 - l) a",
            en="If $L$ is true, the parents say just $B$. If it is false, they say $A$.",
            zh="$L$ 为真时，两个子句合起来就是 $B$；$L$ 为假时就是 $A$。",
        ),
        step(r"\le \max(a, b)", en="Either way, one of the two is true.", zh="无论哪种情形，两者之中都有一个为真。"),
    ],
    slips=[
        slip(
            r"= \max(a, b)",
            en="The resolvent is taken to be equivalent to its parents. It says less.",
            zh="以为归结项与两个亲本子句等价，其实它更弱。",
        )
    ],
    numbers={"a": 1, "b": 0, "l": 1},
)


@resolution.by_enumeration(
    en="Fill in the truth table of both parents, for small clauses.",
    zh="对较小的子句，列出两个亲本子句的真值表。",
    measures=PARENTS,
    value="parents",
)
@resolution.by_enumeration(
    en="Resolve them, and fill in that of the result.",
    zh="对它们作归结，再列出归结项的真值表。",
    measures=r"\max(a, b)",
    value="resolvent",
)
def truth_tables() -> Iterator[Case]:
    for A, B, world in product(clauses("uv"), clauses("v"), worlds("uvL")):
        first, second = A | {("L", True)}, B | {("L", False)}
        yield Case(
            a=int(holds(A, world)),
            b=int(holds(B, world)),
            l=int(world["L"]),
            parents=int(holds(first, world) and holds(second, world)),
            resolvent=int(holds(resolve(first, second, "L"), world)),
        )


inverse = resolution.formula(
    en=r"The inverse guesses $C_2 = (C - (C_1 - \{L\})) \vee \neg L$. Let $a_k$ and $b_k$ be 1 if literal $k$ is in "
    "$A$ and in $B$. "
    "Count the literals that the guess gets wrong. It is right exactly when $A$ and $B$ share none.",
    zh=r"逆归结猜测 $C_2 = (C - (C_1 - \{L\})) \vee \neg L$。第 $k$ 个文字属于 $A$、$B$ 时分别记 $a_k$、$b_k$ 为 1。"
    "数一数这个猜测弄错了几个文字：当且仅当 $A$ 与 $B$ 没有公共文字时，它才完全正确。",
    inherit=False,
    given=[r"a_k \in \{0, 1\}", r"b_k \in \{0, 1\}"],
    chain=[
        r"\sum_{k=1}^{n} \left(b_k - (a_k + b_k - a_k b_k)(1 - a_k)\right)^2",
        step(
            r"= \sum_{k=1}^{n} \left(b_k - b_k (1 - a_k)\right)^2",
            en="Taking $A$ out of the union leaves what is in $B$ alone.",
            zh="从并集中去掉 $A$，剩下的是只属于 $B$ 的文字。",
        ),
        step(
            r"= \sum_{k=1}^{n} a_k b_k", en="So just the shared literals are lost.", zh="所以丢失的恰好是公共的文字。"
        ),
    ],
    slips=[
        slip(
            "0",
            en="The inverse is taken to recover $C_2$ always.",
            zh="以为逆归结总能还原出 $C_2$。",
            erratum=erratum(
                "caveat",
                printed=("15.9 is stated with no condition.", "式 15.9 没有附加条件。"),
                correct=(
                    "It holds exactly when $A$ and $B$ share no literal.",
                    "当且仅当 $A$ 与 $B$ 没有公共文字时它才成立。",
                ),
            ),
        )
    ],
    numbers={"a": [1, 1, 0], "b": [0, 1, 1]},
)


@inverse.by_enumeration(
    en="Resolve all pairs of clauses on two atoms, undo it, and compare.",
    zh="对两个原子上的所有子句对先归结、再逆归结，然后比较。",
)
def there_and_back() -> Iterator[Case]:
    literals = list(product("uv", (True, False)))
    for A, B in product(clauses("uv"), repeat=2):
        first, second = A | {("L", True)}, B | {("L", False)}
        wrong = unresolve(resolve(first, second, "L"), first, "L") ^ second
        yield Case(
            len(wrong), a=[int(literal in A) for literal in literals], b=[int(literal in B) for literal in literals]
        )


ATOMS = "pqrABC"
OPERATORS = [
    (Words("absorption", "吸收"), "p←A∧B, q←A", "p←q∧B, q←A"),
    (Words("identification", "辨识"), "p←A∧B, p←A∧q", "q←B, p←A∧q"),
    (Words("intra-construction", "内构"), "p←A∧B, p←A∧C", "q←B, q←C, p←A∧q"),
    (Words("inter-construction", "互构"), "p←A∧B, q←A∧C", "p←r∧B, r←A, q←r∧C"),
]


def exceptions(premises: str, conclusions: str) -> list[dict[str, bool]]:
    return counterexamples([*map(rule, premises.split(", "))], [*map(rule, conclusions.split(", "))], ATOMS)


operators = Claim(
    "ch15.inverse-operators",
    en="The inverse operators generalise",
    zh="逆归结的四种操作都是泛化",
    question=(
        "Absorption, identification, intra-construction and inter-construction each replace old clauses by new ones, "
        "as in the table below. Which follow from which?",
        "吸收、辨识、内构、互构都把原有的子句换成新的子句，见下表。究竟是谁蕴涵谁？",
    ),
    source=Source(section="15.5.2", equations="15.10-15.13"),
)
forwards = operators.fact(
    en="In all four, the new clauses entail the old. A conjunction such as $A$ matters only by its truth value, so "
    "six atoms cover every case.",
    zh="四种操作中，新子句都蕴涵原有子句。$A$ 这样的合取式只通过其真值起作用，所以六个原子就涵盖了所有情形。",
    expected=(True,) * 4,
)


@forwards.by_enumeration(
    en="Look through the 64 rows for one where the new clauses hold and the old fail.",
    zh="在真值表的 64 行中，寻找新子句成立而原有子句不成立的行。",
)
def new_to_old() -> Case:
    return Case([not exceptions(new, old) for _, old, new in OPERATORS], visited=len(OPERATORS) * 2 ** len(ATOMS))


backwards = operators.fact(
    en="In none do the old clauses entail the new. These steps are guesses that go beyond what is known.",
    zh="四种操作中，原有子句都不蕴涵新子句。这些步骤是超出已知内容的猜测。",
    expected=(False,) * 4,
    slips=[
        slip(
            (True,) * 4,
            en="The operators are read as deductions, from the old clauses to the new.",
            zh="把这些操作当成了由原有子句推出新子句的演绎。",
            erratum=erratum(
                "ours",
                printed=(
                    "The old clauses entail the new. We saw this in two transcriptions, and pumpkin-book repeats it.",
                    "原有子句蕴涵新子句。我们在两份转录文本中见到这一说法，南瓜书也沿用了它。",
                ),
                correct=("The new clauses entail the old.", "应是新子句蕴涵原有子句。"),
            ),
        )
    ],
)


@backwards.by_enumeration(en="Look through the 64 rows the other way round.", zh="反过来检查这 64 行。")
def old_to_new() -> Case:
    return Case([not exceptions(old, new) for _, old, new in OPERATORS], visited=len(OPERATORS) * 2 ** len(ATOMS))


@operators.table(
    en="The four operators. With just the last column's atoms true, the old clauses hold and the new do not.",
    zh="四种操作。只让最后一列的原子为真时，原有子句成立而新子句不成立。",
    columns=[("operator", "操作"), ("old", "原有子句"), ("new", "新子句"), ("true atoms", "为真的原子")],
)
def the_operators() -> Iterator[tuple[object, ...]]:
    for name, old, new in OPERATORS:
        yield name, old, new, ", ".join(atom for atom, true in exceptions(old, new)[0].items() if true)
