"""`melon derive --out`: one derivation as a page, and as a file."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from melon_proofs.claims.authoring.words import Language
from melon_proofs.reasons import Reason
from melon_proofs.reasons.deriving import Deriving
from melon_proofs.report.documents import html, markdown, pdf
from melon_proofs.report.documents.folder import digest
from melon_proofs.report.documents.page import Block, DocumentError, Formula, Item, Page, Paragraph, Strong, prose
from melon_proofs.report.documents.voice import Voice
from melon_proofs.results import Derivation

# A file ends in a comment with the digest of the rest, by which we know that it is ours and was not edited.
_SEALS = {".md": "<!-- melon derive {} -->\n", ".html": "<!-- melon derive {} -->\n", ".pdf": "\n% melon derive {}\n"}
_SEALED = re.compile(rb"(.*)(?:<!-- melon derive (\w+) -->|\n% melon derive (\w+))\r?\n", re.DOTALL)


def page_of(derivation: Derivation) -> Page:
    language: Language = "zh" if derivation.language == "zh" else "en"
    title = (Deriving.A_DERIVATION().text(language),)
    return Page("derivation", language, title, tuple(_blocks(derivation, Voice(language))))


def _blocks(derivation: Derivation, voice: Voice) -> Iterator[Block]:
    def heading(label: Reason) -> Strong:
        return Strong(voice.label(label.text(voice.language).capitalize()))

    yield Paragraph((heading(Deriving.READ_AS()),))
    yield Formula(derivation.question or "")
    if derivation.source.given:
        yield Paragraph((heading(Deriving.GIVEN_THAT()), " ", *voice.formulas(derivation.source.given)))
    for number, (step, latex) in enumerate(derivation.calculation(), 1):
        body: list[Block] = [Formula(latex if latex.startswith(step.left or "") else "{}" + latex)]
        body += [Paragraph((heading(Deriving.ASSUMING_THAT()), " ", *voice.formulas(step.provided)))] * bool(
            step.provided
        )
        rule = prose(step.rule.text(voice.language)) if step.rule else ()
        yield Item(f"{number}.", rule, voice.badge(step.verdict), tuple(body))
    yield Paragraph((heading(Deriving.THE_RESULT()),))
    yield Formula(derivation.answer + (rf" \approx {derivation.decimal}" if derivation.decimal else ""))
    if derivation.assuming:
        yield Paragraph((heading(Deriving.ASSUMING_THAT()), " ", *voice.formulas(derivation.assuming)))


def check_can_write(path: Path) -> None:
    """The refusals that need not wait for the derivation."""
    if path.suffix.lower() not in _SEALS:
        raise DocumentError(f"--out takes a file that ends in .md, .html or .pdf, not {path}.")
    if path.suffix.lower() == ".pdf":
        pdf.require_extra()
    try:
        if (path.exists() or path.is_symlink()) and not _is_ours(path):
            why = "melon derive did not write it, or it was edited since"
            raise DocumentError(f"Nothing was written. Move or delete {path}, or choose another --out: {why}.")
    except OSError as error:
        raise DocumentError(f"Cannot read {path}: {error.strerror}") from error


def write(derivation: Derivation, path: Path) -> None:
    """All of the file or none."""
    check_can_write(path)
    page, kind = page_of(derivation), path.suffix.lower()
    if kind == ".pdf":
        content = pdf.pdf([page], {})
    else:
        content = (markdown.markdown(page) + "\n" if kind == ".md" else html.html(page, embedded=True)).encode()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".melon-", dir=path.parent) as staging:
            staged = Path(staging, path.name)
            staged.write_bytes(content + _SEALS[kind].format(digest(content)).encode())
            os.replace(staged, path)
    except OSError as error:
        raise DocumentError(f"Cannot write {path}: {error.strerror}") from error


def _is_ours(path: Path) -> bool:
    sealed = _SEALED.fullmatch(path.read_bytes()) if path.is_file() and not path.is_symlink() else None
    return sealed is not None and (sealed[2] or sealed[3]).decode() == digest(sealed[1])
