"""The parts of a formula, as other reasons name them."""

from melon_proofs.reasons import Code


class Part(Code):
    EXPONENT = ("an exponent", "指数")
    POWER = ("a power", "幂")
    DENOMINATOR = ("a denominator", "分母")
    FACTOR_BESIDE_DOTS = ("a factor beside dots", "省略号旁的因子")
    LIMIT = ("a limit", "上下限")
    LOGARITHM_BASE = ("the base of a logarithm", "对数的底")
    TRACE = ("a trace", "迹")
    BINOMIAL_PART = ("a part of a binomial", "二项式系数的上标或下标")
    REMAINDER_PART = ("a part of a remainder", "取模的被除数或模")
    DETERMINANT = ("a determinant", "行列式")
    INTEGRAND = ("the integrand", "被积函数")
    LIMIT_POINT = ("the point of a limit", "极限点")
    ROOT_PART = ("a part of a root", "根式的一部分")
    FACTORIAL_OPERAND = ("what stands before !", "阶乘号前的式子")
    SIZE = ("a size", "尺寸")
    RANGE_START = ("the start of a range", "范围的起点")
    RANGE_END = ("the end of a range", "范围的终点")
    ARGUMENT = ("the argument of a function", "函数的参数")
    INDEX = ("an index", "下标")
    FACTORIAL_ARGUMENT = ("the argument of a factorial", "阶乘的参数")
    DEFINITENESS = ("definiteness", "正定性")
    TERM = ("what stands under the {operation}", "{operation} 所作用的式子")
    INDEX_OF = ("an index of {name}", "{name} 的下标")
    EMPTY_SIDE = ("an empty side", "空的一边")
    NUMBER = ("a number", "一个数")
    NONE = ("none", "无")
