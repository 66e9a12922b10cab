"""What the pages of a user's notes say in their own voice."""

from melon_proofs.notes.regions import BlockKind
from melon_proofs.report.documents.words import Phrase

SUSPECT = Phrase("suspect", "可疑")
COUNTED = Phrase("{count} {verdict}", "{verdict} {count}")
COVERAGE = Phrase(
    "Claims checked: {checked} of {claims}. What was not checked may still be wrong.",
    "共 {claims} 个论断，已检验 {checked} 个。未经检验的论断仍可能有误。",
)
ALL_CHECKED = Phrase("Claims checked: {claims} of {claims}.", "共 {claims} 个论断，均已检验。")
ON_TRUST = Phrase(
    "A given step is taken on trust, as a definition or a condition.", "“给定”的步骤视为定义或条件，不作检验。"
)
NO_MATH = Phrase("No math to check was found, so nothing was checked.", "没有找到可检验的公式，因此未作任何检验。")
LINE = Phrase("Line {line}", "第 {line} 行")
CELL_LINE = Phrase("Cell {cell}, line {line}", "单元格 {cell}，第 {line} 行")
IN_FILE = Phrase("{place} of {file}", "{file} {place}")
HOLDS_AS = Phrase("It holds as", "改为下式则成立")
PROVIDED = Phrase("{verdict} for {conditions}", "在 {conditions} 时{verdict}")
IMAGE = Phrase("[Image: {text}]", "［图：{text}］")
NOTES = Phrase("Checked notes", "笔记检验结果")
UNREADABLE = Phrase("{file} cannot be read: {cause}", "{file} 无法读取（英文原文）：{cause}")

BLOCKS = {
    BlockKind.DEFINITION: Phrase("Definition", "定义"),
    BlockKind.THEOREM: Phrase("Theorem", "定理"),
    BlockKind.PROOF: Phrase("Proof", "证明"),
    BlockKind.EXAMPLE: Phrase("Example", "例"),
    BlockKind.EXERCISE: Phrase("Exercise", "习题"),
    BlockKind.SOLUTION: Phrase("Solution", "解答"),
    BlockKind.ALGORITHM: Phrase("Algorithm", "算法"),
    BlockKind.REMARK: Phrase("Note", "注"),
}
