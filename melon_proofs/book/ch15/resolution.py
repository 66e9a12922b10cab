"""Resolution, and the operators that run it backwards."""

from collections.abc import Iterator
from itertools import product

from melon_proofs.book.ch15.logic import (
    clauses,
    counterexamples,
    holds,
    resolve,
    rule,
    substituted,
    unresolve,
    worlds,
    written,
)
from melon_proofs.claims import Case, Claim, Source, Words, definition, erratum, in_prose, slip, step

INVERSE = (("inverse resolution", "逆归结"), "ILP")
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
    source=Source(section="15.5.2"),
    keywords=[("resolution", "归结"), ("resolvent", "归结项"), *INVERSE],
    opening=[
        definition(
            r"(A \vee B) - \{B\} = A \tag{15.6}",
            en="A clause is a set of literals joined by 'or'. The minus sign deletes some of them.",
            zh="子句是用“或”连接的一组文字，减号表示从中删去一些文字。",
        ),
        definition(
            r"C = (C_1 - \{L\}) \vee (C_2 - \{\neg L\}) \tag{15.7}",
            en="Resolution deletes the opposite literals, which leaves $A$ and $B$, and joins the two.",
            zh="归结就是删去一对互补的文字，再把剩下的 $A$ 和 $B$ 合在一起。",
        ),
    ],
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
    opening=[
        in_prose(
            r"C_2 = (C - (C_1 - \{L\})) \vee \{\neg L\} \tag{15.9}",
            en=r"To undo 15.7, delete $A = C_1 - \{L\}$ from $C$, which should leave $B$. Then put $\neg L$ back.",
            zh=r"要逆转式 15.7，先从 $C$ 中删去 $A = C_1 - \{L\}$，按理剩下的是 $B$；再添回 $\neg L$。",
        )
    ],
    en="Let $a_k$ and $b_k$ be 1 if literal $k$ is in $A$ and in $B$. Count the literals that this guess gets wrong. "
    "It is right exactly when $A$ and $B$ share none.",
    zh="第 $k$ 个文字属于 $A$、$B$ 时分别记 $a_k$、$b_k$ 为 1。数一数这个猜测弄错了几个文字："
    "当且仅当 $A$ 与 $B$ 没有公共文字时，它才完全正确。",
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
                at="15.9",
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
resolution.concludes(inverse)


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
        "and may invent a literal. Which follow from which?",
        "吸收、辨识、内构、互构都把原有的子句换成新的子句，有时还发明新的文字。究竟是谁蕴涵谁？",
    ),
    source=Source(section="15.5.2"),
    keywords=[
        *INVERSE,
        ("absorption", "吸收"),
        ("identification", "辨识"),
        ("intra-construction", "内构"),
        ("inter-construction", "互构"),
    ],
    opening=[
        definition(
            r"\frac{p \leftarrow A \wedge B \qquad q \leftarrow A}{p \leftarrow q \wedge B \qquad q \leftarrow A} "
            r"\tag{15.10}",
            en="Absorption: $A$ is the body of a rule for $q$, so $q$ takes its place. Old clauses stand above the "
            "line and new ones below. A small letter is a literal, and a capital a conjunction.",
            zh="吸收：$A$ 是 $q$ 的规则体，于是用 $q$ 替换它。横线上方是原有子句，下方是新子句；小写字母表示文字，"
            "大写字母表示合取式。",
        ),
        definition(
            r"\frac{p \leftarrow A \wedge B \qquad p \leftarrow A \wedge q}{q \leftarrow B \qquad p \leftarrow A "
            r"\wedge q} \tag{15.11}",
            en="Identification: two rules for $p$ differ in $B$ and $q$, so $B$ is taken to be a case of $q$.",
            zh="辨识：$p$ 的两条规则只在 $B$ 与 $q$ 处不同，于是认为 $B$ 是 $q$ 的一种情形。",
        ),
        definition(
            r"\frac{p \leftarrow A \wedge B \qquad p \leftarrow A \wedge C}{q \leftarrow B \qquad p \leftarrow A "
            r"\wedge q \qquad q \leftarrow C} \tag{15.12}",
            en="Intra-construction: a new literal $q$ names the parts in which two rules for $p$ differ.",
            zh="内构：发明新文字 $q$，表示 $p$ 的两条规则中不同的部分。",
        ),
        definition(
            r"\frac{p \leftarrow A \wedge B \qquad q \leftarrow A \wedge C}{p \leftarrow r \wedge B \qquad r "
            r"\leftarrow A \qquad q \leftarrow r \wedge C} \tag{15.13}",
            en="Inter-construction: a new literal $r$ names the part that rules for $p$ and $q$ share.",
            zh="互构：发明新文字 $r$，表示 $p$ 和 $q$ 的规则中共同的部分。",
        ),
    ],
)
forwards = operators.fact(
    en="In all four, the new clauses entail the old. A conjunction such as $A$ matters only by its truth value, so "
    "six atoms cover every case.",
    zh="四种操作中，新子句都蕴涵原有子句。$A$ 这样的合取式只通过其真值起作用，所以六个原子就涵盖了所有情形。",
    expected=(True,) * 4,
)
operators.concludes(forwards)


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
                at="15.10-15.13",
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


first_order = Claim(
    "ch15.first-order-inverse",
    en="Undoing a resolution that substituted for variables",
    zh="一阶逆归结",
    question=(
        "In first-order clauses, $L_1$ and $L_2$ are opposite only once terms are put for their variables. How is "
        "$C_2$ then recovered from $C$ and $C_1$?",
        r"在一阶子句中，$L_1$ 与 $L_2$ 要在置换变量之后才互补。这时怎样由 $C$ 和 $C_1$ 还原出 $C_2$？",
    ),
    source=Source(section="15.5.2"),
    keywords=[*INVERSE, ("substitution", "置换"), ("unification", "合一"), ("resolution quotient", "归结商")],
)
recovers = first_order.fact(
    opening=[
        definition(
            r"C = (C_1 - \{L_1\}) \theta \vee (C_2 - \{L_2\}) \theta \tag{15.14}",
            en=r"The substitution $\theta$ makes the two literals opposite. It acts on $C_1$ as $\theta_1$, "
            r"and on $C_2$ as $\theta_2$, so that $L_2 \theta_2 = \neg L_1 \theta_1$.",
            zh=r"置换 $\theta$ 使两个文字互补。把它作用于 $C_1$、$C_2$ 中变量的部分分别记为 $\theta_1$、$\theta_2$，"
            r"则 $L_2 \theta_2 = \neg L_1 \theta_1$。",
        ),
        in_prose(
            r"C_2 = \left((C - (C_1 - \{L_1\}) \theta_1) \vee \{\neg L_1 \theta_1\}\right) \theta_2^{-1} \tag{15.16}",
            en=r"After the substitution, 15.9 applies to $C_1 \theta_1$ and $C_2 \theta_2$: delete what came from "
            r"$C_1$, and put $\neg L_1 \theta_1$ back. That gives $C_2 \theta_2$, and it is left to undo $\theta_2$.",
            zh=r"置换之后，对 $C_1 \theta_1$ 和 $C_2 \theta_2$ 使用式 15.9：删去来自 $C_1$ 的文字，"
            r"添回 $\neg L_1 \theta_1$，得到 $C_2 \theta_2$；最后作 $\theta_2$ 的逆置换。",
        ),
    ],
    en="This recovers $C_2$ exactly when the two parts of $C$ share no literal. It is tested on small clauses, whose "
    r"variables $\theta_2$ sends to different constants, so that it can be undone.",
    zh="当且仅当 $C$ 的两部分没有公共文字时，上式能还原出 $C_2$。这里在较小的子句上检验，"
    r"其中 $\theta_2$ 把各变量换成不同的常量，因而可逆。",
    always=lambda recovered, shared: recovered == (shared == 0),
    slips=[
        slip(
            lambda recovered_without, shared: recovered_without == (shared == 0),
            en=r"The $\theta_1$ after $C_1 - \{L_1\}$ is a misprint, as pumpkin-book says, and can be left out.",
            zh=r"如南瓜书所说，$C_1 - \{L_1\}$ 后面的 $\theta_1$ 是笔误，可以去掉。",
        )
    ],
)
first_order.concludes(recovers.opening[1])


@recovers.by_enumeration(
    en="Resolve all pairs of small clauses about two melons, undo it, and compare.",
    zh="对涉及两个瓜的所有较小的子句对先归结、再逆归结，然后比较。",
)
def with_substitutions() -> Iterator[Case]:
    theta_1, theta_2, undone = {"X": "1", "Y": "2"}, {"S": "2", "T": "1"}, {"2": "S", "1": "T"}
    for A, B in product(clauses(["p(X,Y)", "p(Y,X)"]), clauses(["p(S,T)", "q(T,S)"])):
        first, second = substituted(A | {("r(X,Y)", True)}, theta_1), B | {("r(T,S)", False)}
        resolvent = resolve(first, substituted(second, theta_2), "r(1,2)")
        guess, careless = (substituted(unresolve(resolvent, known, "r(1,2)"), undone) for known in (first, A))
        shared = len(first & substituted(B, theta_2))
        yield Case(
            recovered=guess == second, recovered_without=careless == second, shared=shared, A=written(A), B=written(B)
        )


@first_order.table(
    en=r"One round trip, with $\theta_1 = \{1/X, 2/Y\}$ and $\theta_2 = \{1/S, 2/T\}$",
    zh=r"一个例子，其中 $\theta_1 = \{1/X, 2/Y\}$，$\theta_2 = \{1/S, 2/T\}$",
    columns=[("step", "步骤"), ("clause", "子句")],
)
def one_round_trip() -> Iterator[tuple[object, ...]]:
    first, second = rule("r(X,Y)←p(X,Y)"), rule("q(S,T)←r(S,T)")
    known = substituted(first, {"X": "1", "Y": "2"})
    resolvent = resolve(known, substituted(second, {"S": "1", "T": "2"}), "r(1,2)")
    guess = unresolve(resolvent, known, "r(1,2)")
    yield from (("$C_1$", written(first)), ("$C_2$", written(second)), ("$C$", written(resolvent)))
    yield Words(r"before $\theta_2^{-1}$", r"作 $\theta_2^{-1}$ 之前"), written(guess)
    yield Words(r"after $\theta_2^{-1}$", r"作 $\theta_2^{-1}$ 之后"), written(substituted(guess, {"1": "S", "2": "T"}))
