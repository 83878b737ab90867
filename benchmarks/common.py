"""What the benchmarks share: their options, a stopwatch and Markdown tables.

They need `pip install -e ".[dev,benchmarks]"` and the `mcl` program. `--data FOLDER` names a folder
of public files that Moduscape does not ship:

yeast/       collins2007.tsv, krogan2006_core.tsv, dip.tsv.gz and biogrid_physical.tsv.gz (Nepusz et
             al. 2012); cyc2008.complexes.gmt and complexportal.complexes.gmt
human/       string_bundled.tsv.gz (`human-string`), string700.tsv.gz (STRING from 0.7),
             string700_corum_proteins.tsv.gz (Omranian et al. 2021), huri.tsv.gz (Luck et al. 2020),
             bioplex3.tsv.gz (Huttlin et al. 2021) and complexportal.complexes.gmt
formats/     gavin2006_purifications.txt.gz and Tarassov_2008_PPI.xls.gz
hits/        gordon2020_baits.tsv, bojkova2020_timecourse.csv.gz, bioid_saint.tsv.gz
             (Samavarchi-Tehrani et al. 2020), dep_three_contrasts.csv (Shah et al. 2020) and
             maxquant_proteinGroups.txt.gz
go/          go_2019-01-27.obo.gz and goa_yeast_2020.gaf.gz
attributed/  cora_ml.npz and dblp.npz (Bojchevski and Günnemann 2018), with `edges`, CSR features
             `x_data`, `x_indices`, `x_indptr` and `x_shape`, and the labels `y`
"""

import argparse
import sys
import time
from pathlib import Path


def options(description, needs_data=False):
    """A parser to add to. `--data` holds the public files listed above."""
    parser = argparse.ArgumentParser(description=description)
    if needs_data:
        parser.add_argument("--data", type=Path, required=True, metavar="FOLDER")
    return parser


def timed(work, repeats=1):
    """The last result, and the median of the wall-clock seconds."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return result, sorted(seconds)[repeats // 2]


def peak_megabytes():
    """The most memory that this process has held so far. Not on Windows."""
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit >> 20


def print_table(rows):
    """Rows are dicts with the same keys. A generator's are printed as they come."""
    for number, row in enumerate(rows):
        heading = [] if number else [row.keys(), ["---"] * len(row)]
        for cells in [*heading, row.values()]:
            texts = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells)
            print("|", " | ".join(texts), "|", flush=True)
    print(flush=True)
