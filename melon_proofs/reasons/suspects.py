"""Concrete grounds to doubt a step, which its author can settle at a glance. docs/suspects.md shows each."""

from melon_proofs.reasons import Code


class Suspects(Code):
    ONE_EDIT = ("it holds with ${new}$ in the place of ${old}$", "把 ${old}$ 改为 ${new}$ 则成立")
    ONE_EDIT_FROM_FOLLOWING = (
        "it follows from the rows before it with ${new}$ in the place of ${old}$",
        "把 ${old}$ 改为 ${new}$ 才能由前面的式子推出",
    )
    PATH_LOST = (
        "a path may be missing: with the note's formulas put in, it fails at ${at}$",
        "可能漏了一条路径：代入文中的公式后，在 ${at}$ 处不成立",
    )
    NO_VALUE_THERE = ("a side has no value where ${fact}$", "当 ${fact}$ 时，有一边没有值")
    INDEX_NOT_IN_TERM = (
        "${operator}$ runs over ${index}$, but its term has only ${other}$",
        "${operator}$ 的变量是 ${index}$，但各项中只有 ${other}$",
    )
    INDEX_BOUND_TWICE = (
        "${index}$ is the variable of ${operator}$ and stands in its limit too",
        "${index}$ 既是 ${operator}$ 的变量，又出现在它的上限中",
    )
    INDEX_ON_ONE_SIDE = (
        "the left side depends on ${left}$, but the right side on ${right}$",
        "左边依赖 ${left}$，右边却依赖 ${right}$",
    )
    INDEX_ESCAPES = (
        "${index}$ is summed over, but stands outside its sum in ${place}$",
        "${index}$ 是求和变量，却在 ${place}$ 中出现于求和之外",
    )
    INDEX_FROM_NOWHERE = (
        "${index}$ stands in ${place}$, and nowhere else in the step",
        "${index}$ 只出现在 ${place}$ 中，式子别处都没有",
    )
    INDEX_MISPLACED = (
        "under ${operator}$, ${place}$ seems to need ${new}$ in the place of ${old}$",
        "在 ${operator}$ 中，${place}$ 的 ${old}$ 似应为 ${new}$",
    )
    NORMALISER_DIFFERS = (
        "the numerator is ${numerator}$, but the denominator sums ${term}$",
        "分子是 ${numerator}$，分母却对 ${term}$ 求和",
    )
    RECURRENCE_STANDS_STILL = (
        "${name}$ is worked out from itself, not from the value before it",
        "${name}$ 由它自身算出，而不是由前一步的值算出",
    )
    CASES_OVERLAP = (
        "one case is for ${one}$, and another for ${other}$",
        "一种情形的条件是 ${one}$，另一种却也是 ${other}$",
    )
    DIFFERENTIAL_NOT_IN_INTEGRAND = (
        "the integral is over ${variable}$, but its integrand has only ${other}$",
        "积分变量是 ${variable}$，但被积函数中只有 ${other}$",
    )
    ARGUMENT_UNUSED = (
        "the function is one of ${argument}$, but its formula has only ${other}$",
        "函数的自变量是 ${argument}$，但公式中只有 ${other}$",
    )
    LETTER_FROM_NOWHERE = (
        "${letter}$ is no argument of ${name}$, and stands nowhere else nearby",
        "${letter}$ 不是 ${name}$ 的自变量，附近也没有出现过",
    )
    ARG_LOST = (
        "${operator}$ gives a value, so ${name}$ seems to need an arg before it",
        "${operator}$ 得到的是最值，求 ${name}$ 似应加上 arg",
    )
    ARGUMENT_BOUND = (
        "the left side depends on ${argument}$, but on the right ${operator}$ takes it up",
        "左边依赖 ${argument}$，右边的 ${operator}$ 却把它消去了",
    )
    PART_MISSING = ("${place}$ has ${part}$ on one side of its bar only", "${place}$ 只有分数线一侧有 ${part}$")
    LIMIT_WITHOUT_VARIABLE = ("${place}$ has no variable", "${place}$ 缺少变量")
    LIMIT_SETS_NO_INDEX = ("the lower limit of ${operator}$ sets no index", "${operator}$ 的下限没有给出求和变量")
    ORDERS_DIFFER = (
        "${place}$ is of one order above its bar, and of another below",
        "${place}$ 分子与分母的求导阶数不同",
    )
    UPDATE_MIXED = (
        "the step updates ${name}$, but has ${other}$ in its place on the right",
        "此式更新的是 ${name}$，右边相应位置却是 ${other}$",
    )
    SUM_WITHOUT_TERM = ("nothing follows ${operator}$", "${operator}$ 后面缺少通项")
    SCRIPT_MARK_LOST = ("${place}$ looks meant for ${meant}$", "${place}$ 似应为 ${meant}$")
    CHAIN_RULE_BREAKS = (
        "the derivatives cancel but for ${one}$ and ${other}$",
        "链式法则中 ${one}$ 与 ${other}$ 对不上",
    )
    OUT_OF_STEP = (
        "going by those beside it, ${place}$ would have ${new}$ in the place of ${old}$",
        "按相邻各项的规律，${place}$ 中的 ${old}$ 应为 ${new}$",
    )
    HALF_RENAMED = (
        "the copy has ${new}$ for ${old}$, except at ${place}$",
        "照抄时 ${old}$ 换成了 ${new}$，只有 ${place}$ 处没有换",
    )
    TWO_VALUES = (
        "${name}$ has just been given as ${value}$, so another quantity may be meant",
        "${name}$ 刚刚已给出为 ${value}$，这里可能指另一个量",
    )
    MOMENT_DIFFERS = (
        "${moment}$ is ${value}$, but ${stated}$ under this law, at ${at}$",
        "取 ${at}$ 时，${moment}$ 为 ${value}$，按该分布却是 ${stated}$",
    )
    TRANSPOSE_LOST = (
        "${vector}$ is a column, so ${place}$ seems to lack a transpose",
        "${vector}$ 是列向量，${place}$ 似乎漏了转置",
    )
    SQUARE_ONLY = (
        "${place}$ fits only if ${matrix}$ is square, so a transpose seems lost or misplaced",
        "只有 ${matrix}$ 是方阵时 ${place}$ 才能相乘，似乎漏了转置或放错了位置",
    )
    INVERSE_LOST = ("${place}$ seems to lack its inverse", "${place}$ 似乎漏了求逆")
    FORM_LOPSIDED = (
        "in ${place}$, just one of the two brackets should be transposed",
        "${place}$ 的两个括号中应恰有一个转置",
    )
    SHAPE_DIFFERS = ("by the declared shapes, ${product}$ is ${shape}$", "按已声明的形状，${product}$ 是 ${shape}$ 的")
    RANGE_DIFFERS = (
        "${family}$ runs to ${here}$ here, and to ${elsewhere}$ nearby",
        "${family}$ 的下标在此处到 ${here}$，附近却到 ${elsewhere}$",
    )
    SUBSCRIPT_DIFFERS = (
        "${name}$ stands only here, among many of ${usual}$",
        "${name}$ 只在此处出现，前后都是 ${usual}$",
    )
    MEAN_MISCOUNTED = ("${operator}$ is divided by ${divisor}$", "${operator}$ 却除以 ${divisor}$")
    MEAN_OFF_BY_ONE = (
        "${operator}$ has one term more than the ${divisor}$ that it is divided by",
        "${operator}$ 的项数比除数 ${divisor}$ 多一",
    )
    CENTRE_DIFFERS = (
        "${place}$ takes off the mean of another variable, not ${mean}$",
        "${place}$ 减去的是另一个变量的均值，而不是 ${mean}$",
    )
    SAME_THING_TWICE = ("${place}$ has ${twice}$ twice", "${place}$ 中 ${twice}$ 出现了两次")
    APPLIED_TO_ITSELF = ("in ${place}$, ${letter}$ is applied to itself", "${place}$ 中 ${letter}$ 以自身为自变量")
    DENSITY_AND_VARIABLE = (
        "${letter}$ is both a density and a variable, in ${place}$",
        "${place}$ 中的 ${letter}$ 既是密度又是变量",
    )
    PATTERN_BREAKS = ("the pattern breaks in ${items}$", "${items}$ 的规律不一致")
    ENDS_DIFFER = (
        "the dots run to ${one}$ in one place, and to ${other}$ in another",
        "省略号一处到 ${one}$，另一处却到 ${other}$",
    )
    MATRICES_CLASH = ("a matrix of {one} meets one of {other}", "{one} 的矩阵与 {other} 的矩阵不匹配")
    SHAPES_CLASH = ("the declared shapes need ${new}$ in the place of ${old}$", "按声明的形状，${old}$ 应为 ${new}$")
    UNLIKE_KNOWN = ("{formula} has ${new}$ in the place of ${old}$", "{formula}中的 ${old}$ 应为 ${new}$")
    UNLIKE_MEASURE = ("{measure} is usually defined as ${formula}$", "{measure} 通常定义为 ${formula}$")
    MASS_NOT_ONE = ("over $({ends})$ the density integrates to {mass}", "该密度在 $({ends})$ 上的积分为 {mass}")

    # Going by the steps around it
    DIFFERS_FROM_LINE = ("line {line} has ${new}$ in the place of ${old}$", "此处的 ${old}$ 在第 {line} 行是 ${new}$")
    RECURRENCE_UNMET = (
        "it does not meet the recurrence of line {line} at ${at}$",
        "此式在 ${at}$ 处不满足第 {line} 行的递推式",
    )
    PUT_IN_WRONGLY = (
        "putting in line {line} gives ${new}$ in the place of ${old}$",
        "代入第 {line} 行，得到的是 ${new}$ 而不是 ${old}$",
    )
    ODD_LINK_OUT = (
        "the steps beside it hold, but its own sides differ at ${at}$",
        "相邻的步骤都成立，但此步两边在 ${at}$ 处不相等",
    )
    ODD_LINE_OUT = (
        "the lines before and after it are equal, but it differs from them at ${at}$",
        "前后两行相等，而此行在 ${at}$ 处与它们不同",
    )
    FAILS_BY_ITSELF = (
        "no equation before it ties its letters together, and its sides differ at ${at}$",
        "前文没有联系这些字母的等式，而此步两边在 ${at}$ 处不相等",
    )
    STRAY_EQUALS = (
        "it holds with ${sign}$ in the place of this $=$",
        "把这个 $=$ 换成 ${sign}$，推导即成立",
    )
    NOT_FOR_ANY_FUNCTION = (
        "nothing is said of its functions, and it fails at ${at}$",
        "文中没有说明其中的函数，而此式在 ${at}$ 处不成立",
    )


class Entailing(Code):
    """Why it is not known whether a row follows."""

    LETTERS_POSITIVE = ("its letters are taken to lie between 0 and 1", "各字母均取 0 与 1 之间的值")
    FOLLOWS_IF_POSITIVE = ("it follows from the rows before it if {facts}", "若 {facts}，则可由前面的式子推出")
    ONE_SOLUTION = (
        "it solves the row before it, which may have other solutions",
        "它是前一个式子的解，但可能还有别的解",
    )
    ROW_UNUSABLE = ("an earlier row cannot serve as a premise", "前面有一个式子无法用作前提")
