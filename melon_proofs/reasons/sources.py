"""Why a formula could not be taken from its file."""

from melon_proofs.reasons import Code


class Sources(Code):
    REGION_TOO_LONG = ("the formula is longer than {limit} characters", "公式超过了 {limit} 个字符")
    UNKNOWN_COMMENT = (
        "a melon comment is `melon: skip`, `melon: claim` or `melon: assume CONDITION`",
        "melon 注释应为 `melon: skip`、`melon: claim` 或 `melon: assume 条件`",
    )
    DELIMITER_NEVER_CLOSED = ("{opener} is never closed", "{opener} 没有闭合")
    LINE_TOO_LONG = ("the line is longer than {limit} characters", "这一行超过了 {limit} 个字符")
    COPIED_TEXT = ("the LaTeX cannot be told from the copied text around it", "无法把 LaTeX 与周围复制来的文字分开")
    PERCENT_OR_COMMENT = (
        "the % at the end of a line may be per cent or a comment; write \\% for per cent",
        "行末的 % 可能是百分号，也可能是注释；百分号请写作 \\%",
    )
    MACRO_WITHOUT_END = (
        "the macro {macro} expands without end, or to more than {limit} tokens",
        "宏 {macro} 无限展开，或展开后超过 {limit} 个记号",
    )
    MACROS_PAST_LIMIT = (
        "the macro {macro} is past the limit of {limit} tokens of macros in one note",
        "宏 {macro} 超出了每篇笔记 {limit} 个宏记号的上限",
    )
    MACRO_LACKS_ARGUMENT = ("the macro {macro} lacks an argument", "宏 {macro} 缺少参数")
    MACRO_LACKS_CLOSER = ("the macro {macro} lacks a closing {closer}", "宏 {macro} 缺少闭合的 {closer}")
