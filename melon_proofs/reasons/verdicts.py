"""The verdicts by name."""

from melon_proofs.reasons import Code


class Verdicts(Code):
    PROVED = ("proved", "已证明")
    TESTED = ("tested", "已测试")
    REFUTED = ("refuted", "已推翻")
    UNDECIDED = ("undecided", "未判定")
    UNREAD = ("unread", "无法解析")
    GIVEN = ("given", "给定")
