import csv
import io
import shutil

import pytest

from thence_parsers.logic import LogicParser

SCRIPT = "<script>document.title='run'</script>"
NAME = f"=1+1 & 50% _x_ \\y | {SCRIPT}"


class Commented:
    """Reads a formula that follows any text and a hash sign."""

    def parse(self, texts, terms):
        return LogicParser().parse([(text[0].rpartition("#")[2],) for text in texts], terms)


@pytest.fixture
def report(study, write, tmp_path):
    rows = f"premise\thypothesis\tlabel\tkind\n={SCRIPT}#poodle(A)\tdog(A)\tentailment\t{SCRIPT}\n"
    return study(
        tmp_path / "out",
        title="Odd text",
        test={SCRIPT: write("odd.tsv", rows + "cat(A)\tcat(A)\tentailment\tplain\n")},
        base={"extends": None, "parsers": [Commented()]},
        variants={NAME: {"add": "probe"}, "../../up": {"engine": "psl"}},
        breakdown=["kind"],
    )


def test_text_stays_text_in_every_output(report, tmp_path):
    assert report.to_html().count("<script") == 1
    assert [row[0] for row in csv.reader(io.StringIO(report.to_csv()))][2] == f"'{NAME}"
    assert r"| =1+1 &amp; 50% \_x\_ \\y \| &lt;script&gt;" in report.to_markdown()
    assert r"=1+1 \& 50\% \_x\_ \textbackslash{}y \textbar{} \textless{}s" in report.to_latex()
    assert len(list((tmp_path / "out" / "predictions").glob("*/*.jsonl"))) == 3


def test_in_a_browser_the_table_sorts_and_no_sentence_runs(report, tmp_path):
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (driver := shutil.which("chromedriver")):
        pytest.skip("Chromium's driver is not installed")
    options = webdriver.ChromeOptions()
    options.add_argument("--headless=new")
    options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        browser.get((tmp_path / "out" / "report.html").as_uri())
        browser.find_elements("css selector", "#results button")[1].click()
        assert browser.find_element("css selector", "#results tbody th").text == NAME
        for summary in browser.find_elements("css selector", ".changes summary")[:2]:
            summary.click()
        assert f"={SCRIPT}" in browser.find_element("css selector", ".thence-proof").text
        assert (browser.title, browser.get_log("browser")) == ("Odd text", [])
