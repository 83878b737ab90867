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
from scripts.reference_pages import generated_pages
from tests.builders import clique, network
from tests.go_files import gaf, gaf_row, obo

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
RECIPE = ROOT / "docs" / "architecture.md"
# Lines that install or serve are left to the packaging and browser tests.
COMMAND = re.compile(r"^(?:moduscape|python start\.py) ([a-z].*)", re.MULTILINE)
LINK = re.compile(r'(?:\]\(|src=")(?!https?:)([^)"]+)')


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def pages_with(language):
    pages = [page for page in PAGES if page != RECIPE and blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """The dashboard's example uploads, and the files of their own that the manual gives readers."""
    monkeypatch.chdir(shutil.copytree(ROOT / "assets" / "examples", tmp_path / "reader"))
    shutil.copytree(ROOT / "assets" / "examples", "assets/examples")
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


def anchors(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(origin, target):
    file, _, anchor = target.partition("#")
    page = origin.parent / file if file else origin
    return page.exists() and (not anchor or anchor in anchors(page))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = LINK.findall(page.read_text(encoding="utf-8"))
    assert [target for target in targets if not leads_somewhere(page, target)] == []


def test_the_code_names_only_pages_that_exist():
    folders = ("engine", "pages", "assets", "benchmarks", "scripts")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    texts = (file.read_text(encoding="utf-8") for file in [*files, *ROOT.glob("*.py")])
    named = {target for text in texts for target in re.findall(r"docs/[\w-]+\.md[#\w-]*", text)}
    assert named
    assert [target for target in named if not leads_somewhere(PAGES[0], target)] == []


def test_generated_pages_are_current():
    for page, text in generated_pages().items():
        assert page.read_text(encoding="utf-8") == text, "python -m scripts.reference_pages"
