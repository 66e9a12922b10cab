"""The server in its own process, spoken to as an editor would."""

import json
import subprocess
import sys
import threading

import pytest

TEXT = "# 平方\r\n\r\n"
TEXT += "🍉西瓜书：展开得 $(a+b)^2 = a^2 - 2ab + b^2$，而 $1 + 1 = 2$。\r\n\r\n$$L = \\sum_{i=1}^n f(x_j)$$\r\n"


class Editor:
    def __init__(self, process, uri):
        self.process, self.document, self.version = process, {"uri": uri}, 0

    def send(self, method, id=None, **params):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params} | ({"id": id} if id else {})).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self, wanted):
        while True:
            headers = dict(line.split(b": ") for line in iter(lambda: self.process.stdout.readline().strip(), b""))
            if wanted(message := json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))):
                return message

    def ask(self, method, **params):
        self.send(method, id=1, **params)
        return self.receive(lambda message: message.get("id") == 1)["result"]

    def type(self, text):
        self.version += 1
        document = self.document | {"version": self.version}
        if self.version == 1:
            self.send("textDocument/didOpen", textDocument=document | {"languageId": "markdown", "text": text})
        else:
            self.send("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])

    def diagnostics(self):
        return self.receive(lambda message: message.get("params", {}).get("version") == self.version)["params"][
            "diagnostics"
        ]


@pytest.fixture
def editor(tmp_path):
    command = [sys.executable, "-m", "melon_proofs", "lsp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        watchdog = threading.Timer(120, process.kill)  # so that a missing answer fails the test, and does not hang it
        watchdog.daemon = True
        watchdog.start()
        editor = Editor(process, (tmp_path / "未保存.md").as_uri())
        editor.ask("initialize", capabilities={})
        editor.send("initialized")
        yield editor
        editor.ask("shutdown")
        editor.send("exit")
    watchdog.cancel()
    assert process.returncode == 0


def cut(text, where):
    """What stands before, in and after a range of one line. The protocol counts in units of UTF-16."""
    lines = text.splitlines(keepends=True)
    row, start, end = where["start"]["line"], 2 * where["start"]["character"], 2 * where["end"]["character"]
    units = lines[row].encode("utf-16-le")
    before, inside, after = (part.decode("utf-16-le") for part in (units[:start], units[start:end], units[end:]))
    return "".join(lines[:row]) + before, inside, after + "".join(lines[row + 1 :])


def test_a_mistake_is_marked_explained_and_mended_in_unsaved_text(editor):
    editor.type(TEXT)
    error, warning = editor.diagnostics()
    assert (error["severity"], cut(TEXT, error["range"])[1]) == (1, "(a+b)^2 = a^2 - 2ab + b^2")
    assert (warning["severity"], cut(TEXT, warning["range"])[1]) == (2, r"L = \sum_{i=1}^n f(x_j)")

    def hover(character):
        found = editor.ask(
            "textDocument/hover", textDocument=editor.document, position={"line": 2, "character": character}
        )
        return found and found["contents"]["value"].split()[0]

    assert [hover(1), hover(12), hover(44)] == [None, "refuted", "proved"]
    asked = {"textDocument": editor.document, "range": error["range"], "context": {"diagnostics": []}}
    (fix,) = editor.ask("textDocument/codeAction", **asked)
    (change,) = fix["edit"]["changes"][editor.document["uri"]]
    before, _, after = cut(TEXT, change["range"])
    assert before + change["newText"] + after == TEXT.replace("- 2ab", "+ 2ab")
    editor.type("$2 + 2 = 5$")  # overtaken by the next
    editor.type(before + change["newText"] + after)
    assert [found["severity"] for found in editor.diagnostics()] == [2]


def test_bad_settings_are_shown_and_the_server_goes_on(editor, write):
    settings = write("melon.toml", "colour = 1")
    editor.type("$2 + 2 = 5$")
    assert "colour is no setting" in editor.diagnostics()[0]["message"]
    settings.unlink()
    editor.type("$2 + 2 = 6$")
    assert editor.diagnostics()[0]["code"] == "refuted"
