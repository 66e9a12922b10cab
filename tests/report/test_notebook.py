import json
import sys
from html.parser import HTMLParser

import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from melon_proofs import derive, prove


def tags(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.extend([tag, *dict(attributes)])
    parser.feed(html)
    return set(found)


def test_a_real_kernel_shows_typeset_results(tmp_path):
    (tmp_path / "here").mkdir()
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": command, "display_name": "here", "language": "python", "env": {"IPYTHONDIR": str(tmp_path)}}
    (tmp_path / "here" / "kernel.json").write_text(json.dumps(spec))
    specs = KernelSpecManager(kernel_dirs=[str(tmp_path)])
    kernel = KernelManager(kernel_name="here", kernel_spec_manager=specs, connection_file=str(tmp_path / "c.json"))
    kernel.start_kernel()
    client = kernel.client()
    client.start_channels()

    def shown(code):
        messages = []
        reply = client.execute_interactive(code, output_hook=messages.append, timeout=300)
        assert reply["content"]["status"] == "ok", reply["content"]
        return next(m["content"]["data"] for m in messages if m["msg_type"] == "execute_result")

    try:
        client.wait_for_ready(timeout=300)
        start = "import sympy as sp; from melon_proofs import derive, prove; x = sp.Symbol('x');"
        derived = shown(start + "found = derive(sp.Derivative(sp.sin(x**2), x), lang='zh'); found")
        refuted = shown("prove('(a+b)^2 = a^2 + b^2')")
        converted = shown("found.to_sympy() == 2 * x * sp.cos(x**2)")
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    assert {"math", "mfrac"} <= tags(derived["text/html"]) and "链式法则" in derived["text/html"]
    assert derived["text/plain"] == r"<Derivation of 2 x \cos(x^{2}) in 2 lines>"
    assert "msup" in tags(refuted["text/html"])
    assert refuted["text/plain"] == "<ChainResult refuted: (a+b)^2 = a^2 + b^2 at a = 1, b = 1>"
    assert converted["text/plain"] == "True"


@pytest.mark.parametrize(
    "latex",
    [
        "<script>alert(1)</script> = (",
        r"\text{<img src=x onerror=alert(1)>} = 1",
        r"\href{javascript:alert(1)}{x} = x",
        r"\frac{d}{dx} \text{<img src=x onerror=alert(1)>} x^2",
    ],
)
def test_what_the_user_typed_stays_text(latex):
    for result in (prove(latex), prove(latex).steps[0], derive(latex)):
        assert not tags(result._repr_html_()) & {"script", "img", "a", "href", "onerror"}
        assert "table" in tags(result._repr_html_())


def test_a_repr_is_short_and_on_one_line():
    shown = repr(prove("x +\n" * 200 + "x = 201 x = x"))
    assert len(shown) < 200 and "\n" not in shown and shown.startswith("<ChainResult refuted")
