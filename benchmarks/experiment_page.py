"""How long the Experiment page takes to follow a changed cut-off, in a real browser."""

import statistics
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.common import options, print_table
from benchmarks.experiments import Trials, large_tables
from tests.browser.actions import chart, control, settle
from tests.browser.chromium import chromium
from tests.browser.serving import serve

# Milliseconds from the Enter key until the dot plot has changed, and until the script has ended.
_STOPWATCH = """() => { window.stopwatch = new Promise((done) => {
    const app = document.querySelector(".stApp");
    const plot = () => [...document.querySelectorAll(".st-key-chart-findings .scatterlayer")].pop();
    let before, start, drawn;
    const begin = () => ([before, start] = [plot().innerHTML, performance.now()]);
    addEventListener("keydown", begin, {once: true, capture: true});
    const timer = setInterval(() => {
        const dots = plot()?.innerHTML;
        if (start && dots && dots !== before) drawn ??= performance.now() - start;
        if (!drawn || app.dataset.testScriptState === "running") return;
        clearInterval(timer);
        done([drawn, performance.now() - start]);
    }, 10);
}) }"""


def measured(page, file, cutoffs):
    [server] = [p for p in psutil.Process().children() if "moduscape" in p.cmdline()]
    control(page, "experiment_file").locator("input[type=file]").set_input_files(file)
    page.get_by_text(file.name).first.wait_for()
    box, rows = control(page, "guess-cutoffs").locator("input"), []
    for cutoff in cutoffs:
        settle(page)
        chart(page, "findings").locator(".point").first.wait_for()
        box.fill(cutoff)
        page.evaluate(_STOPWATCH)
        busy = sum(server.cpu_times()[:2])
        box.press("Enter")
        rows.append([*page.evaluate("stopwatch"), 1000 * (sum(server.cpu_times()[:2]) - busy)])
    titles = ("To the dot plot, ms", "To the whole page, ms", "The server's processor, ms")
    medians = (round(statistics.median(each)) for each in zip(*rows, strict=True))
    return {"Table": file.name, **dict(zip(titles, medians, strict=True))}


def main():
    parser = options(__doc__)
    parser.add_argument("saint", nargs="?", type=Path, help="SAINT's output, with FoldChange")
    saint = parser.parse_args().saint
    with tempfile.TemporaryDirectory() as name, serve(Path(name)) as address, chromium() as browser:
        table, file = large_tables(Trials(1))["10,000 × 20"], Path(name) / "10000x20.tsv"
        table.to_csv(file, sep="\t", index=False, float_format="%.5g")
        jobs = {file: [f"p < {p}" for p in (0.05, 0.01, 0.02, 0.1, 0.03)]}
        if saint:
            jobs[saint] = [f"FoldChange > {fold}" for fold in (5, 10, 20, 8, 15)]
        page = browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
        page.set_default_timeout(120_000)
        page.goto(f"{address}/experiment")
        page.get_by_text("Change how it is read").click()
        # The server's warm-up would share the processor.
        time.sleep(20)
        print_table(measured(page, file, cutoffs) for file, cutoffs in jobs.items())


if __name__ == "__main__":
    main()
