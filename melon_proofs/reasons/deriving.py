"""Why nothing was derived, and the words around a derivation."""

from melon_proofs.reasons import Code


class Deriving(Code):
    SOLVER_STOPPED = ("the solver {why}", "求解器{why}")
    NO_ANTIDERIVATIVE = ("no antiderivative was found", "没有找到原函数")
    UNCONFIRMED_FORM = ("the form that was found could not be confirmed", "找到的形式未能得到证实")
    NO_CLOSED_FORM_IN = ("no closed form in {names} was found", "没有找到用 {names} 表示的闭式")
    NO_CLOSED_FORM = ("no closed form was found", "没有找到闭式")
    SOLVED_ALREADY = ("the equation is solved already", "方程已经是解出的形式")
    NOT_SOLVED = ("no way to solve for {unknown} was found", "没有找到解出 {unknown} 的方法")
    UNKNOWN_DROPS_OUT = (
        "{unknown} drops out, so the equation does not determine it",
        "{unknown} 被消去，方程不能确定它",
    )
    NO_REAL_SOLUTION = ("no real solution meets the conditions", "没有满足条件的实数解")
    UNKNOWN_NOT_NAMED = ("say with --for which letter to solve for", "请用 --for 指明要解出哪个字母")
    NO_SUCH_UNKNOWN = ("{unknown} is not an unknown of the formula", "{unknown} 不是式中的未知量")
    CONDITION_NOT_USABLE = ("{fact} may decide the answer, and cannot be used", "{fact} 可能影响答案，但无法使用")
    NAMES_NEED_EXPRESSION = (
        "--in is for an expression, not an equation or an optimum",
        "--in 只适用于表达式，不适用于方程或最优化问题",
    )
    NO_EQUATION = ("only one equation can be solved for a letter", "只能对一个等式求解")
    NOT_DIFFERENTIATED = ("no rule gave the derivative by {unknown}", "没有法则能求出对 {unknown} 的导数")
    NO_STATIONARY_POINT = (
        "the derivative is 0 at no allowed point, so an optimum could only lie on a boundary or at a kink",
        "在条件允许的范围内导数处处不为 0，最优点只可能在边界或不可导点上",
    )
    NOT_SHOWN_OPTIMAL = ("no stationary point could be shown to be the optimum", "未能证实哪个驻点是最优点")
    WHOLE_VARIABLE = ("{unknown} takes whole values, so it has no derivative", "{unknown} 只取整数，无法对它求导")
    CONSTRAINT_ON_MATRIX = ("a constraint must be on a number or a vector", "约束只能是关于标量或向量的等式")

    A_DERIVATION = ("Derivation", "推导")
    GIVEN_THAT = ("given", "已知")
    READ_AS = ("read as", "读作")
    ASSUMING_THAT = ("assuming", "假设")
    PROVIDED_THAT = ("for {facts}", "须 {facts}")
    THE_RESULT = ("result", "结果")
    NOTHING_WAS_DERIVED = ("Nothing was derived: {why}.", "未能推导出结果：{why}。")
