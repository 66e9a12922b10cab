"""Why a step of a note is given or undecided."""

from melon_proofs.reasons import Code


class Notes(Code):
    TO_SOLVE = ("an equation to solve", "待解的方程")
    REARRANGED = ("an equation is rearranged", "方程的变形")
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
    CONDITION_AGAIN = ("a condition, stated again", "重述的条件")
    ROUGH_VALUE = ("a name gets a rough value", "给名称赋了近似值")
    FIRST_VALUE = ("a function gets its first value", "首次给出函数的值")
    NEW_DEFINITION = ("a new definition", "新的定义")
    SKIPPED = ("skipped by a comment", "已按注释跳过")
    LEFT_UNREAD = ("its left side is unread", "左边无法解析")
    CITES_REASON = ("its relation sign cites a reason that we cannot follow", "关系符上注明的理由无法使用")
    ROUND_NUMBER = ("it holds if the result is only a round number", "若结果只是约数则成立")
    PLAIN_NUMBERS = (
        "two plain numbers are set equal, which cannot be meant as arithmetic",
        "两个不同的数被写成相等，不会是指算术",
    )
    HOLDS_IF = ("holds if {facts}", "若 {facts} 则成立")
    RESTS_ON_EARLIER = ("it may rest on what the note says of ${name}$ further up", "可能依赖前文关于 ${name}$ 的叙述")
    DENIED = ('the text may mean it to be false ("{words}")', "正文可能有意写错（“{words}”）")
    NOT_EXACT = ('the text may not mean it exactly ("{words}")', "正文可能不是指精确相等（“{words}”）")
    OLD_DEFINITION = (
        "it fails with the definition of ${name}$ from further up, which may no longer be meant",
        "按前文 ${name}$ 的定义不成立，但该定义可能已不适用",
    )
    DEFINED_TWIN = ("the note has just defined ${name}$, which may be meant", "笔记刚定义了 ${name}$，可能指的是它")
    OLD_SHAPES = ("{why}, with the shapes declared further up", "按前文声明的形状，{why}")
    IF_NUMBERS = ("{why}, if its letters are numbers", "若各字母都是数，则{why}")
    ONE_SIDED = (
        "${name}$ stands on one side only, and the note may say more of it elsewhere",
        "${name}$ 只出现在一边，笔记别处可能另有说明",
    )
    UNWRITTEN_FACT = (
        "the text suggests a fact that is not written as a formula: {fact}",
        "正文提到了没有写成公式的事实：{fact}",
    )
    CHECKER_FAILED = ("the checker failed ({kind}: {error})", "检查器出错（{kind}: {error}）")
