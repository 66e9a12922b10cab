"""The protocol's side of the language server. One thread checks, and always turns to the newest text."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from melon_proofs.editor.documents import SOURCE, Checked, Finding
from melon_proofs.judge import DEFAULTS, PROVER
from melon_proofs.notes.baseline import BaselineError, known_by_settings
from melon_proofs.notes.cache import Cache, default_folder
from melon_proofs.notes.check import checked_note
from melon_proofs.notes.regions import Unreadable
from melon_proofs.notes.settings import SettingsError, SettingsFinder
from melon_proofs.notes.sources.files import SUFFIXES, read_text
from melon_proofs.notes.sources.folders import real
from melon_proofs.workers import warm_up

_PAUSE_SECONDS = 0.1  # in the typing, before a check starts
_SUFFIX_OF = {"latex": ".tex", "tex": ".tex", "rst": ".rst", "restructuredtext": ".rst", "plaintext": ".txt"}


class _Outdated(BaseException):
    """The text has changed. It is no Exception, so that the checker does not take it for one step's trouble."""


class _Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__(SOURCE, version("melon-proofs"), text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self.checks: dict[str, asyncio.Task[Checked | None]] = {}  # the newest of each open document
        self.checker = ThreadPoolExecutor(1)

    def recheck(self, uri: str) -> None:
        document = self.workspace.get_text_document(uri)
        unchecked = Checked(uri, document.version or 0, document.source, document.position_codec)
        self.checks[uri] = asyncio.ensure_future(self._check(unchecked, _path_of(uri, document.language_id)))

    async def newest(self, uri: str) -> Checked | None:
        """It waits for the check of the present text, since an answer about an older one would be misplaced."""
        while task := self.checks.get(uri):
            checked = await asyncio.shield(task)
            if self.checks.get(uri) is task:
                return checked
        return None

    async def _check(self, unchecked: Checked, path: Path) -> Checked | None:
        own = asyncio.current_task()

        def stop_if_outdated() -> None:
            if self.checks.get(unchecked.uri) is not own:
                raise _Outdated

        await asyncio.sleep(_PAUSE_SECONDS)
        try:
            checked = await asyncio.wrap_future(self.checker.submit(_checked, unchecked, path, stop_if_outdated))
            stop_if_outdated()
        except _Outdated:
            return None
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(checked.uri, checked.diagnostics(), checked.version)
        )
        return checked


def _path_of(uri: str, language: str | None) -> Path:
    """A text with no telling name is read as its editor says, or else as Markdown."""
    path = Path(to_fs_path(uri) or "untitled")
    return (
        path if path.suffix.lower() in SUFFIXES else path.with_name(path.name + _SUFFIX_OF.get(language or "", ".md"))
    )


def _checked(unchecked: Checked, path: Path, stop_if_outdated: Callable[[], None]) -> Checked:
    stop_if_outdated()
    findings: list[Finding] = []
    settings_for = SettingsFinder()
    try:
        with Cache(default_folder(), DEFAULTS) as cache:
            for note in read_text(unchecked.text, path, settings_for):
                if isinstance(note, Unreadable):
                    if real(Path(note.file)) == real(path):
                        return replace(unchecked, trouble=f"It cannot be read: {note.cause}")
                    continue
                steps = checked_note(note, settings_for(path), DEFAULTS, cache, stop_if_outdated)
                known = known_by_settings(steps, settings_for)
                placed = ((at, step) for at, step in enumerate(steps) if step.region is not None and not step.cell)
                findings += [Finding(step, note.regions[step.region or 0], at in known) for at, step in placed]
    except (SettingsError, BaselineError) as error:
        return replace(unchecked, trouble=str(error))
    except Exception as error:  # silence would look like a clean note
        return replace(unchecked, trouble=f"Nothing was checked: internal error ({type(error).__name__}: {error})")
    return replace(unchecked, findings=findings)


def serve() -> None:
    server = _Server()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
        server.recheck(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(_: types.DidSaveTextDocumentParams) -> None:
        """The file may hold the macros of the others."""
        for uri in list(server.checks):
            server.recheck(uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.checks.pop(params.text_document.uri, None)
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        checked = await server.newest(params.text_document.uri)
        return checked.hover(params.position) if checked else None

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
    async def quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
        checked = await server.newest(params.text_document.uri)
        return list(checked.quick_fixes(params.range)) if checked else []

    warm_up(PROVER)
    try:
        server.start_io()
    finally:
        server.checks.clear()  # which ends the check that is running
