import re
import shutil

import pytest
from attrs import evolve

import thence
from thence.views import proof_fragment, proof_style

HOSTILE = '=1+1 <script>document.title="run"</script> <img src=x> $\\alpha_1$ & 100% {#}'


@pytest.fixture(scope="module")
def entail():
    return thence.load("strict", kb_sources=[]).with_rules("poodle => dog @ 0.9").entail


def marked(html, kind):
    return re.findall(rf'<g class="word {kind}">.*?>([^<>]+)</text>', html)


def test_a_rule_is_drawn_with_its_source_and_effect(entail):
    html = entail("A poodle barks.", "A dog barks.")._repr_html_()
    assert marked(html, "rule") == ["poodle", "dog"]
    assert html.count('<path class="same"') == 1
    cells = ["poodle =&gt; dog", "handcoded", "2.20", "<b>0.00</b>", "exists x1"]
    assert [cell for cell in cells if cell not in html] == []


def test_a_neutral_answer_shows_what_is_missing(entail):
    html = proof_fragment(entail("A poodle naps.", "A dog sleeps."))
    assert (marked(html, "missing"), marked(html, "assumed")) == (["sleeps"], ["naps"])
    assert "An assumption" in html
    assert "<pre>- nap =&gt; sleep</pre>" in html


def test_a_result_without_its_case_is_still_drawn(entail):
    bare = evolve(
        entail("Two poodles are barking.", "Two dogs are barking."), case=None, pipeline=None
    )
    html = proof_fragment(bare, styled=False)
    assert marked(html, "rule") == ["poodles", "dogs"]
    assert "without it" not in html
    assert "<style>" not in html
    assert proof_style() in proof_fragment(bare)


def test_only_the_sentences_that_matter_are_drawn(entail):
    html = proof_fragment(entail("A cat sleeps. A poodle barks. Kim sings.", "A dog barks."))
    assert (html.count("<svg"), "<mark>A poodle barks.</mark>" in html) == (1, True)


@pytest.mark.parametrize("hypothesis", [HOSTILE, ""])
def test_text_stays_text(entail, hypothesis):
    html = entail(HOSTILE, hypothesis).to_html()
    assert "&lt;script&gt;" in html
    assert not re.search("<script|<img", html)


def test_in_a_browser(entail, tmp_path):
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (driver := shutil.which("chromedriver")):
        pytest.skip("there is no browser")
    page = tmp_path / "proof.html"
    result = entail(["A very small poodle naps in a meadow.", HOSTILE], "A dog sleeps.")
    # Without the page's own content policy, as in a notebook.
    page.write_text(f"<!DOCTYPE html><meta charset=utf-8>{proof_fragment(result)}", "utf-8")
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--window-size=500,900"):
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        browser.get(page.as_uri())
        assert HOSTILE in browser.find_element("css selector", ".sentences").text
        assert browser.title != "run"
        assert browser.find_element("css selector", ".assumption pre").text == "- nap => sleep"
        words = browser.find_elements("css selector", ".word")
        overflows = "const [box, text] = arguments[0].children; "
        overflows += "return text.getBBox().width > box.width.baseVal.value"
        assert words
        assert not [word.text for word in words if browser.execute_script(overflows, word)]
        assert browser.execute_script("return document.body.scrollWidth <= innerWidth")
