"""The commands' options."""

import argparse
from collections.abc import Callable, Container
from typing import Any, NoReturn, get_args

from moduscape.cli.streams import write_output


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")

    def print_help(self, file: Any = None) -> None:
        write_output(self.format_help().encode())


def parse(arguments: list[str]) -> argparse.Namespace:
    return parsers(arguments)[0].parse_args(arguments)


def parsers(wanted: Container[str]) -> list[argparse.ArgumentParser]:
    """That of `moduscape` itself, then each command's."""
    parser = _Parser(
        prog="moduscape",
        description="Find the modules of a network. With no command, open the dashboard.",
    )
    parser.add_argument("--port", type=int, metavar="N", help="the dashboard's port (8501)")
    parser.add_argument(
        "--host", metavar="ADDRESS", help="listen here; other computers then need the printed link"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (summary, add_options) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        # Options derive from classes that are slow to import, so only the command in use gets them.
        if name in wanted:
            add_options(command)
    return [parser, *commands.choices.values()]


def _cluster(command: argparse.ArgumentParser) -> None:
    _method(command)
    add = command.add_argument
    add("--reruns", action="store_true", help="where q is a bound, sharpen it by reruns")
    add("--stability", action="store_true", help="add how often each cluster comes back")
    add("--embedding", metavar="FILE", help="also write each node's learned vector")
    add("--curves", metavar="FILE", help="also write the losses of each epoch")
    _figure(command, "one of your columns of numbers")
    _convert(command)


def _hits(command: argparse.ArgumentParser) -> None:
    from moduscape.data.experiments.options import HOLDS, SCALES, TESTS

    _output(command)
    add = command.add_argument
    add("table", metavar="TABLE", help="a list, baits and preys, or contrasts; or a saved run")
    add("--network", metavar="NAME|FILE", help="the organism's default, if not given")
    _cutoff(add)
    add("--background", metavar="FILE", help="the proteins that were measured")
    add("--max-q", type=float, metavar="Q", help="the largest q to report (0.05)")
    add = _figure(command, "module, or a column of scores; by default any ratios")
    add("--figure", choices=("Overview", "Dot plot"), help="which to draw (Overview)")
    add = command.add_argument_group(
        "instead of the guesses", "Repeat an option marked + for several, or give it '' for none."
    ).add_argument
    add("--organism", metavar="NAME", help="whose names the table has")
    add("--names", metavar="COLUMN", help="the proteins' names")
    add("--by", action="append", metavar="COLUMN", help="+ each row's bait or contrast")
    add("--comparison", action="append", dest="comparisons", metavar="NAME", help="+ keep this")
    add("--ratios", action="append", metavar="COLUMN", help="+ a contrast's ratios")
    add("--p", action="append", metavar="COLUMN", help="+ its p-values")
    add("--scale", choices=SCALES, help="a halving is 0.5 if plain, and -2 if signed")
    add("--holds", choices=HOLDS, help="whether the rows are all that was measured")
    add("--test", choices=TESTS, help="rank every protein, or count the hits")
    add("--keep-flagged", action="store_true", default=None, help="keep contaminants and decoys")
    add("--sheet", metavar="NAME", help="read only this sheet of a workbook")
    add("--heading", action=argparse.BooleanOptionalAction, help="the first row holds titles")
    add("--decimal", choices=("point", "comma"), help="the decimal mark")


def _figure(command: argparse.ArgumentParser, fills: str) -> Callable[..., Any]:
    add = command.add_argument_group("the figure, with -o FILE.svg, .pdf or .png").add_argument
    add("--width", type=float, metavar="MM", help="89 for a small picture, and else 183")
    add("--colour-by", "--color-by", metavar="COLUMN", help=fills)
    return add


def _cutoff(add: Callable[..., Any]) -> None:
    add("--cutoff", action="append", dest="cutoffs", metavar="RULE", help="such as '|logFC| > 1'")


def _sweep(command: argparse.ArgumentParser) -> None:
    _method(command)
    add = command.add_argument
    add(
        "--vary", action="append", required=True, metavar="NAME=V1,V2,...", help="repeat for a grid"
    )
    add("--seeds", type=int, default=3, metavar="N", help="how many, from --seed up (3)")
    add("--stability", action="store_true", help="also measure that, for ten more runs each")
    _workers(command)
    _convert(command)


def _reproduce(command: argparse.ArgumentParser) -> None:
    from moduscape.studies.experiments import EXPERIMENTS

    command.add_argument("experiment", metavar="EXPERIMENT", help=", ".join(EXPERIMENTS))
    command.add_argument("--full", action="store_true", help="all datasets and more seeds")
    _workers(command)
    _output(command)


def _prepare(command: argparse.ArgumentParser) -> None:
    command.add_argument("examples", nargs="*", metavar="EXAMPLE", help="all, if none is named")


def _publish(command: argparse.ArgumentParser) -> None:
    command.add_argument("input", metavar="INPUT", help="a run file, or data to cluster by default")
    command.add_argument("--name", required=True, help="what links call it, such as week-3")


def _workers(command: argparse.ArgumentParser) -> None:
    command.add_argument("--workers", type=int, metavar="N", help="local processes (up to 4)")
    command.add_argument("--scheduler", metavar="ADDRESS", help="use this Dask cluster instead")


def _method(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--method", default="auto", metavar="NAME", help="`moduscape methods` lists them (auto)")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="a setting; repeat freely")
    add("--preset", metavar="NAME", help="start from a preset of the method's, such as paper")
    add("--seed", type=int, default=0, metavar="N", help="fixes the random choices (0)")
    add("--device", choices=("auto", "cpu", "cuda"), default="auto")


def _convert(command: argparse.ArgumentParser) -> None:
    from moduscape.data.options import ReadOptions, option_name

    _output(command)
    command.add_argument(
        "input", metavar="INPUT", help="a file, an example's name, or string:ORGANISM"
    )
    add = command.add_argument_group(
        "starting from proteins, with INPUT as their network"
    ).add_argument
    add("--proteins", metavar="FILE", help="keep these proteins: a list or a hit table")
    add("--names", metavar="COLUMN", help="the hit table's column of names")
    _cutoff(add)
    add("--bait", metavar="NAME", help="keep one bait's hits, or one of several lists")
    add("--keep-flagged", action="store_true", help="keep contaminants and reverse hits")
    add("--background", metavar="FILE", help="all measured proteins, if the table lacks them")
    add("--linkers", action="store_true", help="add a few proteins that join the hits")
    add("--around", metavar="PROTEIN", help="keep this protein's neighbourhood")
    add("--size", type=int, metavar="N", help="proteins in the neighbourhood (50)")
    add = command.add_argument_group("reading").add_argument
    add("--features", metavar="FILE", help="a table with a heading, and names in its first column")
    add("--go-features", action="store_true", help="use the proteins' GO terms as features")
    add("--labels", metavar="FILE", help="each node's true class, for scores only")
    add("--values", metavar="FILE", help="your numbers for each node, to colour and export")
    for name, field in ReadOptions.model_fields.items():
        if bool in (field.annotation, *get_args(field.annotation)):
            add(option_name(name), action=argparse.BooleanOptionalAction, help=field.description)
        else:
            add(option_name(name), help=field.description)


def _enrich(command: argparse.ArgumentParser) -> None:
    _judged(command)
    add = command.add_argument
    add("--gaf", metavar="FILE", help="your own GO annotations")
    add("--obo", metavar="FILE", help="your own ontology")
    add("--gmt", metavar="FILE", help="gene sets, instead of GO")
    add("--download", action="store_true", help="use GO's current release, downloaded once")
    add("--background", default="network", help="network (the default), genome, or a file of names")
    add("--evidence", choices=("all", "no_electronic", "experimental"), default="all")
    add("--aspects", default="BP,MF,CC,RE", help="parts of GO, and Reactome (BP,MF,CC,RE)")
    add("--max-q", type=float, default=0.05, metavar="Q", help="the largest q to report (0.05)")


def _score(command: argparse.ArgumentParser) -> None:
    _judged(command)
    command.add_argument(
        "--reference",
        required=True,
        metavar="FILE",
        help="known complexes; or go, or complex-portal",
    )


def _judged(command: argparse.ArgumentParser) -> None:
    _output(command)
    command.add_argument(
        "clusters", metavar="CLUSTERS", help="a table of clusters, as `cluster` writes"
    )
    command.add_argument(
        "--organism", metavar="NAME", help="recognised from the names if not given"
    )


def _output(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "-o", "--output", metavar="FILE", help="the extension picks the format (TSV on the screen)"
    )


COMMANDS: dict[str, tuple[str, Callable[[argparse.ArgumentParser], None]]] = {
    "hits": ("find the modules that an experiment points to", _hits),
    "cluster": ("find clusters", _cluster),
    "convert": ("write the cleaned network", _convert),
    "enrich": ("find each cluster's GO terms", _enrich),
    "score": ("score clusters against known complexes", _score),
    "sweep": ("try settings over several seeds", _sweep),
    "reproduce": ("compute one of the papers' experiments", _reproduce),
    "prepare": ("compute the examples and lessons ahead of a class", _prepare),
    "publish": ("offer a dataset or a run to every visitor of the dashboard", _publish),
    "methods": ("list the methods and their settings", lambda command: None),
}
