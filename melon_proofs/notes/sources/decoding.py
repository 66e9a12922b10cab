"""From a path to its text."""

import re
import stat
from pathlib import Path

from melon_proofs import limits
from melon_proofs.notes.regions import CannotRead

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")
# Runs of ASCII tell nothing of the encoding, yet the detector would weigh their English for Windows-1252, and take the
# control codes of a pasted log for binary data. Whole pairs go, so that UTF-16 stays in step.
_ASCII = re.compile(rb"(?<![\0\x80-\xff])(?<![\0\x80-\xff].)(?:[\x01-\x7f]{2}(?![\0\x80-\xff]))++", re.DOTALL)


def text_of(path: Path) -> str:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise CannotRead("it is not a regular file")
        _refuse_oversized(status.st_size)
        data = path.read_bytes()
    except OSError as error:
        raise CannotRead((error.strerror or str(error)).lower()) from error
    return decoded(data)


def _refuse_oversized(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise CannotRead(f"it has {size:,} bytes, and the limit is {limits.FILE_BYTES:,}")


def decoded(data: bytes) -> str:
    import chardet

    _refuse_oversized(len(data))
    telling = _ASCII.sub(b"  ", data)
    encoding = chardet.detect(telling, include_encodings=_ENCODINGS, max_bytes=limits.FILE_BYTES)["encoding"]
    if encoding is None:
        raise CannotRead("it is not text")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise CannotRead(f"byte {error.start:,} is not valid {encoding}; save the file as UTF-8") from error
