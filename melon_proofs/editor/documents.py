"""An open document and what was found in it, in the protocol's terms."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from lsprotocol import types
from pygls.workspace import PositionCodec

from melon_proofs.editor.mending import change_for
from melon_proofs.notes.regions import Position, Region
from melon_proofs.report.math_text import math_text, prose_text
from melon_proofs.report.terminal import details, statement_text, step_text
from melon_proofs.results import StepResult

SOURCE = "melon"
_LINE_END = re.compile(r"\r\n?|\n")  # the protocol knows no others


@dataclass(frozen=True)
class Finding:
    step: StepResult
    region: Region
    in_baseline: bool = False


@dataclass(frozen=True)
class Checked:
    uri: str
    version: int
    text: str
    codec: PositionCodec
    findings: Sequence[Finding] = ()
    trouble: str | None = None  # why it could not be checked

    def diagnostics(self) -> list[types.Diagnostic]:
        if self.trouble:
            top = types.Range(types.Position(0, 0), types.Position(0, 0))
            return [types.Diagnostic(top, self.trouble, types.DiagnosticSeverity.Error, source=SOURCE)]
        return [self._diagnostic(finding) for finding in self._reported()]

    def hover(self, at: types.Position) -> types.Hover | None:
        """The steps of the formula there: those of that row, if it has any."""
        inside = [finding for finding in self.findings if _overlap(self._range(finding), types.Range(at, at))]
        shown = [finding for finding in inside if finding.step.line == at.line + 1] or inside
        if not shown:
            return None
        text = "\n\n".join(str(step_text(finding.step)) for finding in shown)
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), self._range(shown[0]))

    def quick_fixes(self, wanted: types.Range) -> Iterator[types.CodeAction]:
        for finding in (finding for finding in self._reported() if _overlap(self._range(finding), wanted)):
            first, last = self._offset(finding.region.start), self._offset(finding.region.end)
            if change := change_for(finding.step, self.text[first:last]):
                where = types.Range(self._position(first + change.start), self._position(first + change.end))
                yield types.CodeAction(
                    f"Change to {math_text(finding.step.edit or '')}",
                    types.CodeActionKind.QuickFix,
                    [self._diagnostic(finding)],
                    edit=types.WorkspaceEdit({self.uri: [types.TextEdit(where, change.text)]}),
                )

    def _reported(self) -> Iterator[Finding]:
        return (finding for finding in self.findings if finding.step.is_finding and not finding.in_baseline)

    def _diagnostic(self, finding: Finding) -> types.Diagnostic:
        step, levels = finding.step, types.DiagnosticSeverity
        if step.suspect:
            message = f"Suspect: {prose_text(step.suspect.message)}"
            return types.Diagnostic(self._range(finding), message, levels.Warning, step.suspect.code, source=SOURCE)
        message = "\n".join([f"Refuted: {statement_text(step)}", *map(str, details(step))])
        return types.Diagnostic(self._range(finding), message, levels.Error, str(step.verdict), source=SOURCE)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in _LINE_END.finditer(self.text))]

    def _offset(self, position: Position) -> int:
        return self._line_starts[position.line - 1] + position.column

    def _position(self, offset: int) -> types.Position:
        line = bisect_right(self._line_starts, offset) - 1
        return types.Position(line, self.codec.client_num_units(self.text[self._line_starts[line] : offset]))

    def _range(self, finding: Finding) -> types.Range:
        return types.Range(*(self._position(self._offset(end)) for end in (finding.region.start, finding.region.end)))


def _overlap(first: types.Range, second: types.Range) -> bool:
    return not (first.end < second.start or second.end < first.start)
