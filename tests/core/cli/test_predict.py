import json
import subprocess
import sys

import pytest


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_columns_are_kept_and_overwrite_nothing(logic, write):
    row = {"premise": "p(A)", "hypothesis": "p(A)", "label": 2, "status": "x", "input_status": "y"}
    (record,) = records(logic("predict", write("p.jsonl", json.dumps(row))).out)
    assert (record["label"], record["status"], record["gold_label"]) == ("entailment", "ok", 2)
    assert (record["input_input_status"], record["input_status"]) == ("x", "y")


def test_the_output_is_whole_when_a_row_is_bad(logic, pairs, tmp_path):
    pairs.write_text(pairs.read_text() + "torn\np(B)\tp(B)\n")
    run = logic("predict", pairs, "--output", tmp_path / "out.jsonl")
    *_, bad, last = found = records((tmp_path / "out.jsonl").read_text())
    assert (run.status, len(found), last["label"]) == (1, 14, "entailment")
    assert (bad["status"], bad["message"]) == ("invalid", "line 14: expected 4 cells, not 1.")


def test_the_input_is_never_overwritten(logic, pairs, tmp_path):
    before = pairs.read_text()
    (tmp_path / "link").symlink_to(pairs)
    assert logic("predict", pairs, "--output", tmp_path / "link").status == 2
    assert pairs.read_text() == before


def test_ctrl_c_keeps_the_old_output_and_the_new_lines(logic, pairs, write, install):
    source = """
        from thence.hooks import hookimpl

        class Impatient:
            @hookimpl
            def observe_result(self, result):
                if result.label == "contradiction":
                    raise KeyboardInterrupt
    """
    install("impatient", source, hooks={"impatient": "Impatient"})
    output = write("out.jsonl", "earlier")
    assert logic("predict", pairs, "-o", output, "--set", "hooks=[impatient]").status == 130
    assert output.read_text() == "earlier"
    assert len(records(output.with_suffix(".jsonl.partial").read_text())) == 2


def test_a_full_disk_keeps_the_old_output_and_whole_lines(logic_config, pairs, write):
    resource = pytest.importorskip("resource")
    output = write("out.jsonl", "earlier")
    run = subprocess.run(
        [sys.executable, "-Bm", "thence", "predict", pairs, "-c", logic_config, "-o", output],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        capture_output=True,
        text=True,
    )
    assert (run.returncode, output.read_text()) == (2, "earlier")
    assert "cannot write" in run.stderr
    assert 0 < len(records(output.with_suffix(".jsonl.partial").read_text())) < 12
