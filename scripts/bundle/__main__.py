"""Rewrite the bundled data from the packages that docs/data-credits.md lists."""

import argparse
from pathlib import Path

from scripts.bundle.examples import convert_examples
from scripts.bundle.go import convert_ontology
from scripts.bundle.human import convert_human
from scripts.bundle.networks import convert_networks, published_networks
from scripts.bundle.orthologues import convert_orthologues
from scripts.bundle.prepared import prepare_examples
from scripts.bundle.sources import Sources
from scripts.bundle.yeast import convert_yeast

parser = argparse.ArgumentParser(prog="python -m scripts.bundle", description=__doc__)
parser.add_argument("folder", type=Path, help="where the downloaded packages are")
sources = Sources(parser.parse_args().folder)
convert_examples(sources)
convert_ontology(sources)
networks = published_networks(sources)
human = convert_human(sources, networks)
mouse_genes = convert_orthologues(sources, human, networks)
convert_networks(networks, human, mouse_genes)
convert_yeast(sources)
prepare_examples()
