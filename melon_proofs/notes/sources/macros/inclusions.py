"""The commands that ask for another file or for a package."""

from dataclasses import dataclass

from melon_proofs.notes.sources.macros.stream import Stream, spelt

_SUFFIXES = dict.fromkeys((r"\usepackage", r"\RequirePackage", r"\RequirePackageWithOptions", r"\require"), ".sty")
_SUFFIXES |= dict.fromkeys((r"\documentclass", r"\LoadClass", r"\LoadClassWithOptions"), ".cls")
_IMPORTS = {rf"\{sub}{name}" for sub in ("", "sub") for name in ("import", "inputfrom", "includefrom")}
INCLUDERS = {r"\input", r"\include", r"\subfile", r"\subfileinclude", r"\InputIfFileExists", *_SUFFIXES, *_IMPORTS}


@dataclass(frozen=True)
class Inclusion:
    command: str
    name: str
    offset: int
    required: bool = True  # packages, and inputs without braces, are mostly TeX's own files
    folder: str | None = None  # of an import, in which the file's own inputs are then sought

    @property
    def is_relative(self) -> bool:
        """Whether its folder starts from that of the import around it."""
        return self.command.startswith(r"\sub")

    @property
    def package_suffix(self) -> str | None:
        return _SUFFIXES.get(self.command)


def inclusions(command: str, offset: int, stream: Stream) -> list[Inclusion]:
    stream.accept("*")
    stream.optional()
    if command in _IMPORTS:
        folder = stream.word()
        return [Inclusion(command, stream.word(), offset, folder=folder)]
    if command == r"\InputIfFileExists":
        name, _, _ = stream.word(), stream.argument(), stream.argument()
        return [Inclusion(command, name, offset, required=False)]
    if stream.accept("{", past_lines=True):
        text, is_package = spelt(stream.until("}")), command in _SUFFIXES
        names = text.split(",") if is_package else [text]
        return [Inclusion(command, name.strip().strip('"'), offset, required=not is_package) for name in names]
    name = ""
    while (token := stream.take()).text == " " and not name or _is_in_name(token.text) and not token.is_space:
        name += token.text.strip()
    stream.put_back([token] if token.text else [])
    return [Inclusion(command, name, offset, required=False)]


def _is_in_name(text: str) -> bool:
    return text not in ("", "}") and not text.startswith("\\")
