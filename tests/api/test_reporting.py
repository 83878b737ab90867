import sys

from moduscape.cli.reporting import Reporter
from moduscape.core.context import Progress
from tests.waiting import wait_until


def heard(capsys, text):
    said = []
    wait_until(lambda: said.append(capsys.readouterr().err) or text in "".join(said), 30)
    return "".join(said)


def test_a_step_that_cannot_report_is_still_shown_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with Reporter() as reporter:
        reporter.begin("Writing \x1b[2Jout.xlsx")
        assert "\n" not in heard(capsys, r"1 s  Writing \x1b[2Jout.xlsx")
    assert capsys.readouterr().err.split("\r")[-2].isspace(), "the line is wiped at the end"


def test_a_log_gets_one_line_for_a_long_step(capsys):
    with Reporter() as reporter:
        reporter.progress(Progress("Mining", 0.25))
        assert heard(capsys, "Mining, 25%").count("\n") == 1
