"""The page that leads from each statement of the study notes to its lesson."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from melon_proofs.book.study_notes import noted_statements
from melon_proofs.report.documents import words
from melon_proofs.report.documents.page import Block, Heading, Paragraph, Table, Text
from melon_proofs.report.documents.voice import Voice
from melon_proofs.report.documents.words import Phrase

TITLE = Phrase("The study notes, statement by statement", "学习笔记逐条对照")
_ABOUT = Phrase(
    "Each formula or checkable statement of the two study notes, and the lesson that tests it. A statement is listed "
    "as its note makes it, even where the lesson corrects it. Terms are in the glossary. The history of the field, "
    "Occam's razor and the argument from P ≠ NP cannot be tested.",
    "下面列出两份学习笔记中的每个公式和每条可检验的论断，以及检验它的讲解。论断按笔记的原意列出，"
    "即使讲解对它作了更正。术语见术语表；发展史、奥卡姆剃刀和基于 P ≠ NP 的论证无法检验。",
)
_NOTE = Phrase("Note {name}", "笔记 {name}")
_SAYS = Phrase("The note says", "笔记的内容")


def listing(links: Mapping[str, Text], voice: Voice) -> Iterator[Block]:
    """`links` lead to the lessons that are here, by id. The statements of any other are left out."""
    listed = [noted for noted in noted_statements() if noted.claim in links]
    if listed:
        yield Paragraph(voice.say(_ABOUT))
    for name, of_note in groupby(listed, key=lambda noted: noted.note):
        rows = tuple((voice.prose(row.section), voice.prose(row.statement), links[row.claim]) for row in of_note)
        yield Heading(2, voice.say(_NOTE, name=name))
        yield Table((voice.say(words.SECTIONS), voice.say(_SAYS), voice.say(words.CLAIM)), rows)
