"""Why a step of a note is given or undecided."""

from melon_proofs.reasons import Code


class Notes(Code):
    TO_SOLVE = ("an equation to solve", "待解的方程")
    CONDITION = ("a condition", "条件")
    DEFINITION = ("a definition", "定义")
    VALUE_IMPOSED = ("a value is imposed", "指定了取值")
    DIFFERENT_QUANTITIES = ("an equation between different quantities", "不同量之间的方程")
    UPDATE = ("an update", "更新")
    DECLARATION = ("a declaration", "声明")
    DISTRIBUTION = ("a distribution", "分布")
    SIDE_IN_PROSE = ("one side is in the prose", "有一边在正文中")
    NO_COMPARISON = ("neither an equation nor an inequality", "既非等式也非不等式")
    CONSTRAINT = ("a constraint", "约束")
    RANGE = ("a range or a list", "范围或列表")
    ROUGH_VALUE = ("a name gets a rough value", "给名称赋了近似值")
    NEW_DEFINITION = ("a new definition", "新的定义")
    SKIPPED = ("skipped by a comment", "已按注释跳过")
    LEFT_UNREAD = ("its left side is unread", "左边无法解析")
    CITES_REASON = ("its relation sign cites a reason that we cannot follow", "关系符上注明的理由无法使用")
    TWO_PRODUCTS = (
        "it has two signs for a product, so one may be another operation",
        "式中有两种乘号，其一可能是别的运算",
    )
    ROUND_NUMBER = ("it holds if the result is only a round number", "若结果只是约数则成立")
    CARRIED_DIGITS = (
        "it holds with the digits that were rounded off in the step before",
        "若保留上一步舍去的数位则成立",
    )
    ROUNDED_ON_THE_WAY = ("it holds if each inner value is rounded before it is used", "若中间结果先舍入再代入，则成立")
    RUNNING_EQUALS = (
        "its right side goes on from the value of its left, as on a calculator",
        "右边是在左边的结果上接着运算",
    )
    HOLDS_MODULO = ("it holds modulo ${modulus}$", "在模 ${modulus}$ 意义下成立")
    MAY_BE_NAMES = ("a prime or a bracket in it may be part of a name", "其中的撇号或方括号可能是名称的一部分")
    MAY_BE_UNITS = ("its letters may be units", "其中的字母可能是单位")
    SOME_MEMBERS_KNOWN = (
        "the note gives a value to some of the terms of its sum only, which is not put in",
        "文中只给出了求和中部分项的值，未能代入",
    )
    MAY_BE_SETS = ("its capitals may be sets or events, and no numbers", "式中的大写字母可能是集合或事件，而不是数")
    ITEM_NUMBER = ("the number in brackets may count the items of a list", "括号中的数字可能是条目的编号")
    MAY_BE_BLOCKS = ("the entries of its matrices may be blocks", "矩阵的元素可能是分块")
    PLAIN_NUMBERS = (
        "two plain numbers are set equal, which cannot be meant as arithmetic",
        "两个不同的数被写成相等，不会是指算术",
    )
    DENIED = ('the text may mean it to be false ("{words}")', "正文可能有意写错（“{words}”）")
    NOT_EXACT = ('the text may not mean it exactly ("{words}")', "正文可能不是指精确相等（“{words}”）")
    PROPERTY_UNUSED = (
        'the text says of ${name}$ what was not used ("{words}"), and `melon: assume` can state',
        "正文对 ${name}$ 的描述（“{words}”）未能使用，可用 `melon: assume` 声明",
    )
    NUMBERS_PUT_IN = (
        "it may only put in numbers that the text gives in words",
        "可能只是代入了正文用文字给出的数值",
    )
    DIVIDED_THROUGH = (
        "its sides differ, but are 0 at the same points, and the chain equals 0",
        "两边不同，但零点相同，而整条等式等于 0",
    )
    LIMIT_UNWRITTEN = ("it may take the limit that its chain began with", "可能是在取该式开头的极限")
    MAY_BE_EXPANSION = ("it may be an expansion that is cut short", "可能是截断的展开式")
    ONLY_SUBSTITUTES = ("it only puts in the equations that are listed", "只是代入了所列的等式")
    SAID_AGAIN = ("said again", "重述")
    GOAL = ("stated as what is to be shown", "待证的结论")
    HOLDS_IF = ("holds if {facts}, which `melon: assume` can state", "若 {facts} 则成立，可用 `melon: assume` 声明")
    WOULD_HOLD_IF = ("it would hold if {facts}", "若 {facts} 则成立")
    RESTS_ON_UNSETTLED = ("it follows from line {line}, which is not settled", "可由第 {line} 行推出，但该行尚未判定")
    REPORTED_ABOVE = ("it rests on line {line}, which is reported", "依赖第 {line} 行，该行已被报告")
    EMPTY_PROOF = (
        "it holds with what line {line} says, but then so does a wrong sign",
        "按第 {line} 行所述成立，但此时改变一个符号也成立",
    )
    FOREIGN_PREMISE = (
        "it holds with what line {line} says, which may be meant for another case",
        "按第 {line} 行所述成立，但那可能是另一种情形",
    )
    OTHER_CONVENTION = (
        "it holds only for another base of log, layout, or choice of rows and columns than the text names",
        "只有对数的底、导数的布局或行列的取法与正文所述不同时才成立",
    )
    NAME_HELD_FIXED = ("it holds if ${name}$ is held fixed", "若把 ${name}$ 看作常数则成立")
    MAY_BE_SHAPES = ("its products may be the sizes of matrices", "其中的乘积可能是矩阵的形状")
    FAILS_WHEN_PUT_IN = (
        "it is the chain rule for some functions, but fails with the note's own formulas put in",
        "作为链式法则形式上成立，但代入文中的公式后不成立",
    )
    MAY_HAVE_LAPSED = ("what line {line} says may no longer be meant", "第 {line} 行所述可能已不再适用")
    IN_A_SETTING = ('it may be meant for one point or case only ("{words}")', "可能只针对某一点或某种情形（“{words}”）")
    RULED_OUT = (
        "it holds wherever both sides have a value, but under what line {line} says one has none",
        "两边都有值时成立，但按第 {line} 行所述，有一边没有值",
    )
    ONLY_STATIONARY = (
        "the derivative is 0 there, but it was not shown to be the optimum",
        "该处导数为 0，但未能证明它是最优点",
    )
    DOES_NOT_FOLLOW = ("it does not follow from the formulas before it alone", "仅由前面的公式推不出此式")
    NEEDS_MORE = (
        "it fails for arbitrary values, and may rest on something that is said in words or further up",
        "对任意取值不成立，可能依赖文字叙述或前文的内容",
    )
    TOO_MANY_CONDITIONS = (
        "the note has more conditions than can be used at once; state those that it needs with `melon: assume`",
        "文中的条件太多，无法同时使用；所需的条件请用 `melon: assume` 声明",
    )
    SHAPES_IN_DOUBT = ("{why}, if its letters have the shapes that we took", "若各字母的形状如我们所读，则{why}")
    CHECKER_FAILED = ("the checker failed ({kind}: {error})", "检查器出错（{kind}: {error}）")
