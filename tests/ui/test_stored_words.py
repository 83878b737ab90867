"""However the dashboard comes by a stored run, it shows the words that the run was stored with."""

import shutil
from pathlib import Path

import pytest

import moduscape
from moduscape.cli import main
from moduscape.core.codec import digest
from moduscape.data.files import Upload
from moduscape.data.recipes import Recipe
from moduscape.export.formats import run_bytes
from moduscape.runs import store
from moduscape.studies.attachments import words_of
from moduscape.ui.state import changes
from moduscape.ui.state.opening import open_run_file, open_saved_run
from moduscape.ui.state.recent import Recent
from tests.builders import clique
from tests.later_release import GENES, GROUPS, is_renamed, upgrade, words
from tests.ui.driving import choose, click, history, kept, settle

EDGES = "from\tto\n" + "".join(f"{a}\t{b}\n" for group in GROUPS for a, b in clique(group))


@pytest.fixture
def restart(visitors, monkeypatch):
    def restart():
        upgrade(monkeypatch)
        monkeypatch.setitem(vars(visitors.shared), "recent", Recent())

    return restart


def saved_names(tab):
    [summary] = history(tab)
    return list(words_of(store.saved_run(tab.visitor.owner, summary.id)).names)


def test_from_the_history_its_link_and_its_download(tab, new_tab, restart):
    tab.try_data(Recipe(kept(tab, "edges.tsv", EDGES)))
    settle(tab)
    tab.change(changes.with_knowledge, evidence="experimental")
    made, [summary] = words(settle(tab).findings), history(tab)
    restart()
    assert words(settle(new_tab(tab.link())).findings) == made
    open_saved_run(other := new_tab({"example": "mnist"}), summary)
    result = settle(other)
    assert words(result.findings) == made
    download = Upload("a.moduscape", run_bytes(result.run, result.findings, ".moduscape"))
    open_run_file(stranger := new_tab(owner="another"), download)
    assert words(settle(stranger).findings) == made
    assert is_renamed(settle(choose(stranger, "leiden")).findings)


def test_as_a_published_example(new_tab, restart, tmp_path):
    (made := moduscape.cluster(GENES, "leiden")).save(file := tmp_path / "a.moduscape")
    restart()
    main(["publish", str(file), "--name", "genes"])
    tab = new_tab({"example": "genes"})
    for each in (tab, new_tab(tab.link(), owner="another")):
        assert words(settle(each).findings) == words(made.findings)


def test_names_follow_a_choice_and_only_renaming_replaces_the_saved_ones(tab, restart, visit):
    made = moduscape.cluster(GENES, "leiden")
    file = Upload("a.moduscape", run_bytes(made.run, made.findings, ".moduscape"))
    restart()
    open_run_file(tab, file)
    tab.change(changes.with_knowledge, background="genome")
    assert is_renamed(settle(tab).findings)
    assert saved_names(tab) == made.findings.names

    own = kept(tab, "own.gmt", "\t".join(["Mine", "na", *GROUPS[0]]))
    tab.change(changes.with_knowledge, background="network", reference=own)
    assert settle(tab).findings.names == made.findings.names
    assert settle(tab).findings.cluster_table["known_complex"].tolist() == ["Mine", "", ""]

    app = click(visit("enrichment"), "Rename by today")
    assert is_renamed(settle(tab).findings)
    assert saved_names(tab) == settle(tab).findings.names
    click(app, "Back to the saved names")
    assert settle(tab).findings.names == saved_names(tab) == made.findings.names


def test_a_folder_of_format_1_opens_and_says_so(tab, home, visit):
    old = Path(__file__).parents[1] / "runs" / "formats" / "saved-runs-1"
    shutil.copytree(old, home / "runs" / digest(tab.visitor.owner))
    names = {}
    for summary in history(tab):
        open_saved_run(tab, summary)
        result = settle(tab)
        assert (result.run.id, result.run.clustering.sizes.tolist()) == (summary.id, [7, 6, 5])
        assert any("kept no names" in caption.value for caption in visit("explore").caption)
        names[summary.method] = result.findings.names
    assert names["mcl"] == ["Barrel", "Ring", "Branch"]
    assert names["complexes"] == moduscape.cluster(GENES).findings.names
