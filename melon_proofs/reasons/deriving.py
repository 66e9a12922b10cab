"""Why nothing was derived."""

from melon_proofs.reasons import Code


class Deriving(Code):
    SOLVER_STOPPED = ("the solver {why}", "求解器{why}")
    NO_ANTIDERIVATIVE = ("no antiderivative was found", "没有找到原函数")
    UNCONFIRMED_FORM = ("the form that was found could not be confirmed", "找到的形式未能得到证实")
    NO_CLOSED_FORM_IN = ("no closed form in {names} was found", "没有找到用 {names} 表示的闭式")
    NO_CLOSED_FORM = ("no closed form was found", "没有找到闭式")
