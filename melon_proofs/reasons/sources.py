"""Why a formula could not be taken from its file."""

from melon_proofs.reasons import Code


class Sources(Code):
    REGION_TOO_LONG = ("the formula is longer than {limit} characters", "公式超过了 {limit} 个字符")
    UNKNOWN_COMMENT = (
        "a melon comment is `melon: skip` or `melon: assume CONDITION`",
        "melon 注释应为 `melon: skip` 或 `melon: assume 条件`",
    )
    DELIMITER_NEVER_CLOSED = ("{opener} is never closed", "{opener} 没有闭合")
    LINE_TOO_LONG = ("the line is longer than {limit} characters", "这一行超过了 {limit} 个字符")
    COPIED_TEXT = ("the LaTeX cannot be told from the copied text around it", "无法把 LaTeX 与周围复制来的文字分开")
    MACRO_REFUSED = ("{message}", "（英文原文）{message}")
