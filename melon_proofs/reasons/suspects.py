"""Concrete grounds to doubt a step, which its author can settle at a glance. docs/suspects.md shows each."""

from melon_proofs.reasons import Code


class Suspects(Code):
    ONE_EDIT = ("it holds with ${new}$ in the place of ${old}$", "把 ${old}$ 改为 ${new}$ 则成立")
    ONE_EDIT_FROM_FOLLOWING = (
        "it follows from the rows before it with ${new}$ in the place of ${old}$",
        "把 ${old}$ 改为 ${new}$ 才能由前面的式子推出",
    )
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
    DIFFERENTIAL_NOT_IN_INTEGRAND = (
        "the integral is over ${variable}$, but its integrand has only ${other}$",
        "积分变量是 ${variable}$，但被积函数中只有 ${other}$",
    )
    ARGUMENT_UNUSED = (
        "the function is one of ${argument}$, but its formula has only ${other}$",
        "函数的自变量是 ${argument}$，但公式中只有 ${other}$",
    )
    SAME_THING_TWICE = ("${place}$ has ${twice}$ twice", "${place}$ 中 ${twice}$ 出现了两次")
    PATTERN_BREAKS = ("the pattern breaks in ${items}$", "${items}$ 的规律不一致")
    SHAPES_CLASH = ("with the declared shapes, {why}", "按声明的形状，{why}")


class Entailing(Code):
    """Why it is not known whether a row follows."""

    FOLLOWS_IF_POSITIVE = ("it follows from the rows before it if {facts}", "若 {facts}，则可由前面的式子推出")
    ROW_UNUSABLE = ("an earlier row cannot serve as a premise", "前面有一个式子无法用作前提")
