"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import moduscape
from moduscape import methods
from moduscape.cli import main
from moduscape.methods.registry import all_methods
from tests.builders import clique, network
from tests.go_files import gaf, gaf_row, obo

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
RECIPE = ROOT / "docs" / "architecture.md"
# Lines that install or serve are left to the packaging and browser tests.
COMMAND = re.compile(r"^moduscape ([a-z].*)", re.MULTILINE)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def pages_with(language):
    pages = [page for page in PAGES if page != RECIPE and blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """The dashboard's example uploads, and the files of their own that the manual gives readers."""
    monkeypatch.chdir(shutil.copytree(ROOT / "assets" / "examples", tmp_path / "reader"))
    genes = ["PSMA1", "PSMA2", "PSMA3"]
    Path("pathways.gmt").write_text("\t".join(["Proteasome", "", *genes]))
    Path("annotations.gaf").write_bytes(gaf(*(gaf_row(gene, "GO:1") for gene in genes)).content)
    Path("go-basic.obo").write_bytes(obo({"GO:1": ["namespace: molecular_function"]}).content)


@pages_with("sh")
def test_commands_run(page, readers_folder):
    for line in COMMAND.findall("".join(blocks(page, "sh")).replace("\\\n", " ")):
        main(shlex.split(line, comments=True))
        assert all(Path(name).stat().st_size for name in re.findall(r"-o (\S+)", line))


@pages_with("python")
def test_python_runs_on_public_names_alone(page, readers_folder):
    script = "".join(blocks(page, "python"))
    assert not re.search(r"(from|import) moduscape\.", script)
    exec(script, {})
    assert all(Path(name).stat().st_size for name in re.findall(r'save\w*\("(.*?)"', script))


def test_a_new_method_is_one_file(tmp_path, monkeypatch, request):
    (tmp_path / "components.py").write_text(blocks(RECIPE, "python")[0])
    monkeypatch.setattr(methods, "__path__", [*methods.__path__, str(tmp_path)])
    all_methods.cache_clear()
    request.addfinalizer(all_methods.cache_clear)
    dataset = network([*clique("abc"), ("d", "e")])
    assert moduscape.cluster(dataset, "components", smallest=2).clusters()["size"].tolist() == [
        3,
        2,
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
