"""What the public Python functions give for a tab's choices: the walks' independent answer."""

import moduscape
from moduscape.ui.state.choices import OWN_NETWORK
from moduscape.ui.state.example_tables import example_table
from moduscape.ui.state.uploads import KeptFile


class PythonSide:
    def __init__(self, folder):
        self._folder = folder

    def result(self, choices, uploads):
        data = choices.data

        def path(value):
            return self._path(value, uploads) if isinstance(value, KeptFile) else value

        pasted = isinstance(data.proteins, str)
        cutoffs = data.hits.cutoffs
        dataset = moduscape.load(
            path(data.source),
            features=path(data.features),
            values=path(data.values),
            go_features=data.go_features,
            proteins=data.proteins.split() if pasted else path(data.proteins),
            cutoffs=None if cutoffs is None else list(map(str, cutoffs)),
            linkers=data.linkers,
            around=data.around,
            size=data.size,
            **data.options.chosen(),
        )
        return moduscape.cluster(dataset, choices.method, seed=choices.seed, **choices.settings)

    def terms(self, result, choices, uploads):
        known = choices.knowledge
        is_a_list = isinstance(known.background, KeptFile)
        return moduscape.enrich(
            result,
            gmt=known.gmt and self._path(known.gmt, uploads),
            background=self._path(known.background, uploads) if is_a_list else known.background,
            evidence=known.evidence,
            aspects=known.aspects,
        ).to_frame()

    def findings(self, choices, uploads):
        chosen, options = choices.experiment, choices.experiment.options
        table = example_table(chosen.example).path if chosen.table is None else chosen.table
        if isinstance(table, KeptFile):
            table = self._path(table, uploads)
        is_own = chosen.network == OWN_NETWORK
        return moduscape.hits(
            table.split() if isinstance(table, str) else table,
            self.result(choices, uploads) if is_own else chosen.network,
            cutoffs=None if options.cutoffs is None else list(map(str, options.cutoffs)),
            background=chosen.background and self._path(chosen.background, uploads),
            max_q=chosen.max_q,
            **{name: v for name, v in vars(options).items() if name != "cutoffs"},
        ).to_frame()

    def _path(self, file, uploads):
        path = self._folder / file.digest / file.name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(uploads.opened(file).content)
        return path
