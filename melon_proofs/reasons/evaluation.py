"""Why the evaluator finds no value, or cannot tell whether a step holds."""

from melon_proofs.reasons import Code


class Evaluation(Code):
    RANGE_END_NOT_WHOLE = ("the end of a range is not a whole number", "范围的端点不是整数")
    RANGE_BACKWARDS = ("a range ends before it starts", "范围的终点在起点之前")
    FUNCTIONS_ON_INFINITE_SET = ("it ranges over the functions on an infinite set", "要取遍无限集上的函数")
    EXTREMUM_OF_NOTHING = ("it takes the greatest or least of no values", "对空集取了最大值或最小值")
    CONDITION_IS_INFINITE = ("a condition speaks of infinitely many cases", "某个条件涉及无穷多种情形")
    DERIVATIVE_BY_NON_VARIABLE = ("it differentiates by something that is not a variable", "对不是变量的对象求导")
    MATRIX_BY_MATRIX = ("the derivative of a matrix by a matrix has no agreed layout", "矩阵对矩阵的导数没有公认的布局")
    INTEGRATES_OVER_VECTOR = ("it integrates over a vector", "对向量作了积分")
    LIMIT_AT_VECTOR = ("it takes a limit at a vector", "在向量处取了极限")
    NO_VALUES_NEAR_LIMIT = ("a limit's body has no values near its point", "求极限的式子在该点附近没有值")
    NO_VALUE_FAR_OUT = ("a limit's body has no value far out: {why}", "求极限的式子在远处没有值：{why}")
    LIMIT_DEPENDS_ON_PATH = ("a limit depends on how its point is approached", "极限取决于趋近的方式")
    EXTREMUM_OF_INFINITELY_MANY = (
        "it takes the greatest or least of infinitely many values",
        "对无穷多个值取了最大值或最小值",
    )
    TERM_WITHOUT_VALUE = ("a term of a series has no value: {why}", "级数的某一项没有值：{why}")
    INPUT_NOT_FINITE = ("an input is not finite", "有一个输入不是有限值")
    NO_SUCH_MEMBER = ("{name} has no member at {place}", "{name} 没有下标为 {place} 的项")
    PYTHON_FUNCTION_DIFFERENTIATED = (
        "a function that is given in Python cannot be differentiated",
        "用 Python 给出的函数无法求导",
    )
    EMPTY_MATRIX = ("a matrix has no entries", "矩阵没有元素")
    INDEX_INEXACT = ("an index is not known exactly", "下标的值不精确")
    OUTSIDE_DOMAIN = ("a function is applied outside its domain", "函数的参数超出了定义域")
    NO_CASE_APPLIES = ("none of its cases applies", "没有一种情形适用")
    MATRIX_FOR_NUMBER = ("a matrix stands where a number is needed", "需要数的地方出现了矩阵")
    MATRIX_POWER_NOT_WHOLE = ("it raises a matrix to a power that is not whole", "对矩阵取了非整数次幂")
    INDEX_OUTSIDE_MATRIX = ("an index lies outside its matrix", "下标超出了矩阵的范围")
    UNTESTABLE_CONDITION = ("{relation} is not a condition that can be tested", "{relation} 不是可以检验的条件")
    INTEGRAND_WITHOUT_VALUE = ("an integrand has no value at some point: {why}", "被积函数在某点没有值：{why}")
    INTEGRAL_IMPRECISE = ("an integral could not be estimated closely", "无法足够精确地估计积分")
    SIDES_IMPRECISE = ("the sides could not be computed closely enough to compare", "两边的计算精度不足以比较")
    SIDES_TIED = (
        "the sides seem to be equal at some point, but that cannot be shown exactly",
        "两边在某点似乎相等，但无法精确证实",
    )
    CLOSENESS_UNSTATED = (
        "the sides differ, and no printed digits say how close they are meant to be",
        "两边不相等，也没有小数位数表明应当有多接近",
    )
    BAD_LOGARITHM_BASE = ("the base of a logarithm is 1 or not positive", "对数的底为 1 或不是正数")
    FACTORIAL_OF_FRACTION = ("it takes the factorial of a fraction", "对分数取了阶乘")
    FACTORIAL_OF_NEGATIVE = ("it takes the factorial of a negative number", "对负数取了阶乘")
    BAD_BINOMIAL = (
        "a binomial coefficient has a negative top or a bottom that is not whole",
        "二项式系数的上标为负，或下标不是整数",
    )
    GAMMA_POLE = ("the gamma function has a pole there", "伽马函数在该处有极点")
    DIGAMMA_OF_NEGATIVE = ("the digamma function is computed only for positive numbers", "双伽马函数只对正数计算")
    BAD_ARCSINE = (
        "the argument of an arcsine or arccosine lies outside [-1, 1]",
        "反正弦或反余弦的参数不在 [-1, 1] 内",
    )
    NOT_SQUARE = ("a matrix that must be square is not", "应为方阵的矩阵不是方阵")
    SINGULAR_MATRIX = ("it inverts a singular matrix", "对奇异矩阵求了逆")
    NEARLY_SINGULAR = ("a matrix is too close to singular to tell", "矩阵过于接近奇异，无法判断")
    ARITHMETIC_WITH_INFINITY = ("it does arithmetic with infinity", "对无穷作了运算")
    DERIVATIVE_AT_KINK = (
        "a derivative is taken where the function may have a kink or a jump",
        "在可能有折点或跳跃的地方求了导",
    )
    INEXACT = ("{role} is not known exactly", "{role}的值不精确")
    NOT_WHOLE = ("{role} is not a whole number", "{role}不是整数")
    DIVISION_BY_ZERO = ("it divides by 0", "除数为 0")
    LOGARITHM_OF_NEGATIVE = ("it takes the logarithm of a negative number", "对负数取了对数")
    EVEN_ROOT_OF_NEGATIVE = ("it takes an even root of a negative number", "对负数开了偶次方")
    POWER_OF_NEGATIVE = ("it raises a negative number to a power that is not whole", "对负数取了非整数次幂")
    NOT_A_COMPARISON = ("a condition is not a comparison", "某个条件不是比较式")
    EMPTY_DOMAIN = ("an unknown has an empty domain", "某个未知量的取值范围为空")
    FUNCTION_AS_ARGUMENT = ("a smooth function is given a function as its argument", "光滑函数的参数是一个函数")
    ARGUMENT_INEXACT = ("an argument of an unknown function is not known exactly", "未知函数的参数不精确")
    ROUNDING_TIE = ("the value is too close to a tie to tell how it rounds", "数值过于接近舍入的分界，无法判断")
    TOO_DEEP_TO_EVALUATE = ("it is nested too deeply to evaluate", "嵌套太深，无法求值")
    APPROXIMATION_UNCLEAR = (
        "an approximation with unknowns does not say where it is meant to hold",
        "含未知量的近似式没有说明适用范围",
    )
    DEPENDS_ON_MEANING = ("it depends on what {name} stands for", "结果取决于 {name} 的含义")
    SIDE_WITHOUT_VALUE = ("a side has no value: {why}", "有一边没有值：{why}")
    NO_POINT_WITH_VALUES = ("no point was found at which both sides have a value: {why}", "找不到两边都有值的点：{why}")
    MEMBERS_BEYOND_CONDITIONS = (
        "it reads members of a family beyond those on which its conditions were tested",
        "用到了条件未曾检验的那些项",
    )
    SCALES_TOO_FAR_APART = (
        "its numbers differ too much in size for the sides to be compared",
        "数的量级相差太大，无法比较两边",
    )
    FAILS_ONLY_APPROXIMATELY = (
        "it seems to fail, but only at points that meet the conditions approximately",
        "似乎不成立，但只在近似满足条件的点上如此",
    )
    DIVERGES = ("a series or an integral diverges", "级数或积分发散")
    LOGARITHM_OF_ZERO = ("it takes the logarithm of 0", "对 0 取了对数")
    TOO_CLOSE_TO_TELL = (
        "a value is too close to a jump or to zero to tell its side",
        "数值离跳跃点或零太近，无法判断在哪一侧",
    )
    NUMBER_TOO_LARGE = ("a number is too large to compute", "数太大，无法计算")
    OUT_OF_WORK = ("it takes more operations than the evaluator's limit", "所需运算量超出了求值的上限")
    UNSETTLED = ("a limit or a series does not settle", "极限或级数没有稳定下来")
    INTEGRAL_DIVERGES = ("an integral diverges, or converges too slowly to estimate", "积分发散，或收敛太慢而无法估计")
    SIZES_MISFIT = ("the sizes of two matrices do not fit", "两个矩阵的大小不匹配")
    CONDITIONS_NOT_MET = ("no point was found that meets the conditions", "找不到满足条件的点")
    ROUNDED_INPUTS = (
        "it holds only if the decimals that go into it were themselves rounded",
        "只有把代入的小数看作舍入值，它才成立",
    )
    ROUNDED_TO_WHOLE = (
        "it holds only if a number in it was rounded to a whole one, or cut off",
        "只有把其中的数看作取整或截断的值，它才成立",
    )
    TRUNCATED_RESULT = ("the printed result is cut off, not rounded", "所写的结果是截断值，不是四舍五入值")
    COARSE_ROUNDING = (
        "the printed result is only a coarse rounding of the exact one; ≈ would say so",
        "所写的结果只是精确值的粗略舍入，应当用 ≈",
    )
    TOO_FEW_POINTS = ("too few points were found at which to test it", "找到的可供检验的点太少")
    LOGARITHM_OF_NON_POSITIVE = ("it takes the logarithm of a number that is not positive", "对非正数取了对数")
    RANK_TOO_LOW = (
        "it inverts a matrix of size {size} whose rank is at most {rank}",
        "对秩至多为 {rank} 的 {size} 阶矩阵求了逆",
    )
