"""What is wrong with the values that a witness or a caller passes."""

from melon_proofs.reasons import Code


class Passing(Code):
    RAGGED_INPUT = (
        "{name} is ragged: pass cases of different sizes in separate batches",
        "{name} 各行长度不一：大小不同的情形请分批给出",
    )
    INPUT_WITHOUT_NUMBERS = ("{name} does not hold numbers", "{name} 中不是数")
    CASE_COUNT_DIFFERS = (
        "the first axis of {name} has length {length}, but there are {count} cases",
        "{name} 的第一个轴长度为 {length}，情形却有 {count} 个",
    )
    CASES_OF_SEVERAL_SIZES = (
        "the cases give matrices of different sizes: pass them in separate batches",
        "各情形给出的矩阵大小不同：请分批给出",
    )
    INPUT_SIZES_MISFIT = ("matrices of sizes {sizes} do not fit together", "大小为 {sizes} 的矩阵不匹配")
    INPUT_NOT_SQUARE = ("a matrix of size {size} must be square", "大小为 {size} 的矩阵应为方阵")
    BATCH_AXES_MISSING = (
        "{name} needs an axis of cases, then one for each of its {count} indices",
        "{name} 需要一个情形轴，其 {count} 个下标还各需一个轴",
    )
    BATCH_SHAPE_WRONG = (
        "in each case {name} is {found}, where {needed} is needed",
        "每个情形中 {name} 是 {found}，而需要的是 {needed}",
    )
    INPUTS_CANNOT_MULTIPLY = (
        "matrices of sizes {first} and {second} cannot be multiplied",
        "大小为 {first} 和 {second} 的矩阵不能相乘",
    )
    INPUT_BLOCKS_MISFIT = ("the blocks of a matrix do not fit together", "矩阵的分块不匹配")
    INPUT_MISSING = ("no value for {names} (the keywords passed: {passed})", "缺少 {names} 的值（已给出：{passed}）")
    INPUT_NOT_A_NUMBER = ("{value} is not a number", "{value} 不是数")
    AXES_MISSING = ("{name} needs an axis for each of its {count} indices", "{name} 的 {count} 个下标各需一个轴")
    SHAPE_WRONG = ("{name} is {found}, where {needed} is needed", "{name} 是 {found}，而需要的是 {needed}")
    TOO_FEW_DRAWS = ("a simulation needs at least two draws", "模拟至少需要两次抽样")
    DRAW_NOT_FINITE = ("a draw is NaN or infinite", "有一次抽样是 NaN 或无穷")
    BAD_BOUNDS = (
        "the bounds of the draws must be low before high, and not {bounds}",
        "抽样的界应先下界后上界，而不是 {bounds}",
    )
    TOO_FEW_UNBOUNDED_DRAWS = (
        "draws with no bounds must be at least {count}; draw more, or give `between`",
        "没有界的抽样至少需要 {count} 次；请增加次数，或给出 `between`",
    )
    TAILS_TOO_HEAVY = (
        "the spread of the draws rests on one of them or on none, so their mean shows nothing; "
        "draw more, give `between` or `variance`, or simulate an indicator",
        "抽样的离散程度只取决于至多一次抽样，其均值说明不了问题；"
        "请增加次数、给出 `between` 或 `variance`，或改为模拟指示函数",
    )
    DRAWS_OUT_OF_BOUNDS = (
        "the draws reach from {low} to {high}, and are not between {bounds}",
        "抽样值从 {low} 到 {high}，不在 {bounds} 之间",
    )
    BAD_VARIANCE = ("{value} is not a variance", "{value} 不是方差")
