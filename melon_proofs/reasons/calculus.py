"""Why a derivative, an integral, a limit or an optimum is given no value, or its reading is in doubt."""

from melon_proofs.reasons import Code


class Calculus(Code):
    D_MAY_BE_DIFFERENTIAL = ("d may be a differential", "d 可能是微分")
    INTEGRAL_WITHOUT_DX = ("an integral with no dx", "积分没有 dx")
    GRADIENT_WITHOUT_VARIABLE = ("nothing says by what this gradient is taken", "没有说明对什么求梯度")
    DERIVATIVE_BY_EXPRESSION = ("a derivative by {text}", "对 {text} 求导")
    DERIVATIVE_ORDER_UNCLEAR = ("the order of this derivative is not understood", "无法理解这个导数的阶")
    DEPENDENCE_NOT_WRITTEN = ("nothing says how {name} depends on the variable", "没有说明 {name} 如何依赖于自变量")
    VARIABLE_NOT_UNDER_DERIVATIVE = (
        "the variable does not occur under the derivative",
        "自变量没有出现在被求导的式子中",
    )
    DERIVATIVE_IS_TENSOR = ("this derivative would have more than two indices", "这个导数会有两个以上的指标")
    DERIVATIVE_UNCLEAR = ("the derivative {text} is not understood", "无法理解导数 {text}")
    DERIVATIVE_WITHOUT_VARIABLE = ("nothing says by what {name} is differentiated", "没有说明 {name} 对什么求导")
    DERIVATIVE_OF_SEVERAL_ARGUMENTS = ("a derivative of a function of several arguments", "多元函数的导数")
    DEFINITION_HIDES_VARIABLE = ("the definition of {name} does not show its variable", "{name} 的定义中看不出自变量")
    INTEGRAL_BY_EXPRESSION = ("an integral by {text}", "对 {text} 积分")
    INTEGRAL_OVER_VECTOR = ("an integral over a vector", "对向量积分")
    INTEGRAL_WITHOUT_LIMITS = ("the integral has no limits", "积分没有上下限")
    LIMIT_WITHOUT_TARGET = ("this limit does not say what tends where", "这个极限没有说明什么趋于什么")
    LIMIT_OF_VECTOR = ("a limit of a vector", "向量的极限")
    LIMIT_DEPENDENCE_NOT_WRITTEN = ("nothing says how this depends on {name}", "没有说明它如何依赖于 {name}")
    BAR_WITHOUT_LETTER = ("nothing says which letter takes the values after the bar", "没有说明竖线后的值赋给哪个字母")
    BAR_REACH_UNCLEAR = ("the bar may belong to the last term only", "竖线可能只作用于最后一项")
    VALUE_AT_INFINITY = ("a value at infinity", "无穷远处的值")
    PARTIAL_DERIVATIVE_AT_POINT = ("a partial derivative at a point", "某一点处的偏导数")
    DERIVATIVE_OF_NOTHING = ("a derivative of nothing", "导数没有作用对象")
    OBJECTIVES_DIFFER = ("different objectives may have the same optimum", "不同的目标函数可能有相同的最优解")
    LETTERS_INDEPENDENT = ("nothing says how these letters depend on the variable", "没有说明这些字母如何依赖于自变量")
