import shutil
from dataclasses import replace

import pytest

from melon_proofs.book.loader import catalogue, find
from melon_proofs.claims import verification
from melon_proofs.report.documents.html import html
from melon_proofs.report.documents.lesson import lesson
from melon_proofs.report.documents.page import Formula, Page, Picture, Tag
from melon_proofs.report.documents.publish import publish_site

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(not BROWSER, reason="the HTML pages are not tested: no chromium is on PATH")

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]
INSPECT = """async () => {
    const fonts = await document.fonts.load('1em "Melon Math"');
    const prose = document.body.cloneNode(true);
    prose.querySelectorAll("pre").forEach(command => command.remove());
    const edge = document.documentElement.clientWidth + 1;
    return {
        font: fonts.length,
        latex: prose.textContent.match(/\\\\[A-Za-z]+|\\$|[_^]\\{/g),
        links: [...document.links].map(link => link.href),
        ids: [...document.querySelectorAll("[id]")].map(element => element.id),
        missing: [...document.images].filter(image => !image.naturalWidth).map(image => image.src),
        wide: document.documentElement.scrollWidth > edge,
        cut: [...document.querySelectorAll("math")].filter(m => m.getBoundingClientRect().right > edge).length,
    };
}"""

# The page takes the place of the one that is open, whose style sheet and font stay loaded.
MEASURE = """source => {
    const page = new DOMParser().parseFromString(source, "text/html");
    document.body.replaceChildren(...page.body.childNodes);
    document.querySelectorAll("details").forEach(fold => fold.open = true);
    const all = selector => [...document.querySelectorAll(selector)];
    const size = element => parseFloat(getComputedStyle(element).fontSize);
    const texts = all("body *").filter(element => !element.children.length && element.textContent.trim());
    const isTooWide = math => math.getBoundingClientRect().width > math.closest("p, li, .formula").clientWidth + 1;
    const lists = all(":is(p, li, .formula) math").filter(math => !math.querySelector("mtable, mfrac mfrac"));
    return {
        smallest: Math.min(...texts.map(size)),
        cut: lists.filter(isTooWide).map(math => math.textContent).filter(text => /(\\d,-?.*){3}/.test(text)),
        wide: document.documentElement.scrollWidth > document.documentElement.clientWidth + 1,
    };
}"""
SMALLEST = 10  # pixels


@pytest.fixture(scope="module")
def site(tmp_path_factory, verified):
    real = [(entry, verification.verified(entry.claim)) for entry in find(["ch01.no-free-lunch"])]
    out = tmp_path_factory.mktemp("site")
    publish_site([*real, *verified], out, "html", ["en", "zh"])
    return out


@pytest.fixture(scope="module")
def tab():
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE)
        yield browser.new_context(offline=True).new_page()
        browser.close()


@pytest.mark.parametrize(("width", "media"), [(360, "screen"), (680, "print")])
def test_every_page_is_whole_and_fits(site, tab, width, media):
    tab.set_viewport_size({"width": width, "height": 800})
    tab.emulate_media(media=media)
    requests, pages = [], {}
    tab.on("request", lambda request: requests.append(request.url))
    for path in site.rglob("*.html"):
        tab.goto(path.as_uri())
        pages[path.as_uri()] = tab.evaluate(INSPECT)
    assert len(pages) > 12 and all(url.startswith(("file:", "data:")) for url in requests)
    for url, found in pages.items():
        assert (found["font"], found["latex"], found["missing"], found["wide"]) == (1, None, [], False), url
        assert media == "screen" or not found["cut"], url
        for target, _, anchor in (link.partition("#") for link in found["links"]):
            assert target in pages and (not anchor or anchor in pages[target]["ids"]), (url, target, anchor)


def test_a_reader_reaches_a_lesson_its_parts_and_its_translation(site, tab):
    tab.emulate_media(media="screen")
    tab.goto((site / "index.html").as_uri())
    for name in ("Index", "Sorting", "How it was checked", "中文"):
        tab.get_by_role("link", name=name, exact=True).click()
    assert tab.inner_text("h1") == "排序"


def test_chinese_in_a_formula_stays_on_its_line(site, tab, tmp_path):
    page = Page("bound", "zh", ("上界",), (Formula(r"\text{该量} \le \exp\left(-2 m \epsilon^2\right)"),))
    (tmp_path / "bound.html").write_text(html(page, root=f"{site.as_uri()}/"), "utf-8")
    tab.goto((tmp_path / "bound.html").as_uri())
    lines = "text => { const all = new Range(); all.selectNodeContents(text); return all.getClientRects().length }"
    assert tab.locator("mtext").evaluate(lines) == 1


@pytest.fixture
def measured(site, tab):
    """What a page is like on a phone, where its text is smallest and its lines shortest."""
    tab.set_viewport_size({"width": 390, "height": 800})
    tab.emulate_media(media="screen")
    tab.goto((site / "en/index.html").as_uri())
    tab.evaluate("""document.fonts.load('1em "Melon Math"')""")

    def measure(page):
        blocks = tuple(block for block in page.blocks if not isinstance(block, Picture))
        return tab.evaluate(MEASURE, html(replace(page, blocks=blocks)))

    return measure


def test_no_lesson_has_text_too_small_to_read_or_a_list_that_is_cut(measured):
    faults = {}
    for claim in (entry.claim for entry in catalogue()):
        for language in ("en", "zh"):
            found = measured(lesson(claim, verification.verified(claim), language))
            if found["smallest"] < SMALLEST or found["cut"] or found["wide"]:
                faults[claim.id, language] = found
    assert faults == {}


def test_scripts_stop_shrinking_and_two_fractions_stand_apart(measured, tab):
    deep = r"\frac{1}{1 + e^{-\frac{1}{1 + e^{-x_{i_j}^2}}}} \frac{1}{2}"
    assert measured(Page("deep", "en", ("Deep",), (Formula(deep),)))["smallest"] >= SMALLEST
    first, second = (box.bounding_box() for box in tab.locator("math > mfrac, math > mrow > mfrac").all())
    assert second["x"] - first["x"] - first["width"] > 2


def test_an_equation_number_stands_at_the_right_of_its_line(measured, tab):
    measured(Page("tag", "en", ("Tag",), (Formula("a = b", tags=(Tag("3.27", "eq-3.27"),)),)))
    line, number = tab.locator("math").bounding_box(), tab.get_by_text("(3.27)").bounding_box()
    assert number["x"] + number["width"] > 370 and number["y"] < line["y"] + line["height"] / 2 < number["y"] + 30
