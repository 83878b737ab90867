"""TGAE, one equation at a time."""

import numpy as np
import torch

from moduscape.analysis.grouping.partitions import k_means
from moduscape.core.arrays import Array, columns_in_row, entries_of_row
from moduscape.core.context import Context
from moduscape.methods.learning.graph import Graph, prepare
from moduscape.methods.learning.training import Phase, restore, train
from moduscape.methods.tgae.model import SelfOptimiser
from moduscape.methods.tgae.settings import TgaeSettings
from moduscape.methods.tgae.stages import SECOND, pretrain
from moduscape.studies.lessons.pictures import BLUE, GREEN, ORANGE, SLATE, bar, bars, grid
from moduscape.studies.lessons.slides import Worked
from moduscape.studies.lessons.toy import NAMES, drawing, names_of, nodes_of, toy

# Without the Transformer, Q is computed from the very vectors that the slide before it shows.
_SETTINGS = TgaeSettings(clusters=2, transformer=False, pretrain_epochs=50, rate=0.005)


def work_out(context: Context) -> Worked:
    a, b, e, j = nodes_of("ABEJ")
    graph = prepare(context, toy(), _SETTINGS.order)
    closeness, near = graph.proximity.toarray()[e], columns_in_row(graph.proximity, e)
    model = _pretrained(context, graph, _SETTINGS)
    unnormed = _pretrained(context, graph, _SETTINGS.model_copy(update={"l2_norm": False}))
    with_norm, without_norm = (_attention(m, graph, e) for m in (model, unnormed))

    z = model.embedding()
    rebuilt = torch.tensor(z @ z.T).sigmoid().numpy()
    linked = toy().network.toarray() > 0
    model.start_from(z, k_means(z, 2, context.random()))
    # The cluster of A comes first, whichever number k-means gave it.
    order = np.argsort(-_assignment(model)[a])
    distances = np.square(z[e] - model.centres.numpy(force=True)[order]).sum(axis=1)
    q, divergence = (
        _assignment(model)[:, order],
        model(torch.tensor(0)).parts["KL divergence"].item(),
    )
    p = model.target.numpy()[:, order]
    train(context, model, Phase(SECOND, _SETTINGS.epochs, _SETTINGS.rate), graph.nodes)
    final = _assignment(model)[:, order]
    sides = final.argmax(axis=1)

    numbers = {
        "settings": _SETTINGS.model_dump(),
        "reach": len(near),
        "M": dict(zip(NAMES, closeness.tolist(), strict=True)),
        "with_norm": with_norm.tolist(),
        "without_norm": without_norm.tolist(),
        "dots": {"AB": float(z[a] @ z[b]), "AJ": float(z[a] @ z[j])},
        "rebuilt": {"AB": float(rebuilt[a, b]), "AJ": float(rebuilt[a, j])},
        "on_edges": float(rebuilt[linked].mean()),
        "elsewhere": float(rebuilt[graph.links.toarray() == 0].mean()),
        "distances": distances.tolist(),
        "q": q[e].tolist(),
        "sizes": q.sum(axis=0).tolist(),
        "p": p[e].tolist(),
        "divergence": divergence,
        "sureness": [float(shares.max(axis=1).mean()) for shares in (q, p, final)],
        "moved": int(np.sum(sides != q.argmax(axis=1))),
        "clusters": [names_of(np.flatnonzero(sides == side)) for side in (0, 1)],
    }
    colours = np.where(closeness > 0, BLUE, SLATE)
    colours[e] = ORANGE
    attention = [
        bar(names_of(near), with_norm, BLUE, "With the L2 norm"),
        bar(names_of(near), without_norm, ORANGE, "Without"),
    ]
    texts = np.char.mod(np.where(linked, "<b>%.2f</b>", "%.2f"), rebuilt)
    share = "Share in A's cluster"
    return Worked.of(
        numbers,
        neighbourhood=drawing(colours, [f"{m:.2f}" if m else "" for m in closeness]),
        attention=bars(
            attention, "Node", "Share of E's attention", ("Even", 1 / len(near))
        ).update_traces(texttemplate=None),
        rebuilt=grid(NAMES, (rebuilt - rebuilt.min()) / np.ptp(rebuilt), texts),
        q=bars([bar(NAMES, q[:, 0], BLUE, "Q")], "Node", share, ("Undecided", 0.5)),
        p=bars(
            [bar(NAMES, q[:, 0], BLUE, "Q"), bar(NAMES, p[:, 0], ORANGE, "P")],
            "Node",
            share,
            ("Undecided", 0.5),
        ).update_traces(texttemplate=None),
        clusters=drawing(np.where(sides, GREEN, BLUE), [f"{s:.2f}" for s in final.max(axis=1)]),
    )


def _pretrained(context: Context, graph: Graph, settings: TgaeSettings) -> SelfOptimiser:
    model = SelfOptimiser(graph, settings, context.random())
    restore(model.autoencoder, pretrain(context, graph, "cpu", **settings.model_dump()).weights)
    return model


def _attention(model: SelfOptimiser, graph: Graph, node: int) -> Array:
    """The node's shares in the last layer."""
    model.embedding()
    return model.autoencoder.encoder.shares[-1].numpy()[entries_of_row(graph.proximity, node)]


def _assignment(model: SelfOptimiser) -> Array:
    return model.assignment(torch.tensor(model.embedding())).numpy(force=True)
