"""TGAE's settings. Symbols are the paper's. A run starts from `presets`, not these defaults."""

from typing import Any, ClassVar, Self

import pydantic

from moduscape.core.dataset import Dataset
from moduscape.core.settings import Settings, setting, steps
from moduscape.methods.tgae import presets

_RATES = (1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 5e-3, 1e-2, 3e-2, 0.1)


def _has_features(dataset: Dataset) -> bool:
    return dataset.features is not None


class TgaeSettings(Settings):
    clusters: int | None = setting(
        None,
        "Number of clusters (k)",
        "Leave it empty to let the data decide. A network without features then gets many small "
        "clusters, the size of protein complexes.",
        low=1,
    )
    epsilon: float = setting(
        1e-12,
        "Smallest column norm (ε)",
        "Attention scores are divided by their column's norm, or by ε if that is larger. The "
        "paper's values (up to 1e-8) are too small to act; near 1, attention becomes more even.",
        low=0,
        high=1,
        slider=(0.0, *(float(f"1e{power}") for power in range(-15, 1))),
    )
    gamma: float = setting(
        0.1,
        "Reconstruction weight (γ)",
        "How much the second stage still cares about the edges while it tightens the clusters. "
        "It usually moves fewer nodes than another seed does.",
        low=0,
        high=1000,
        slider=(0.0, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0),
    )
    mse_weight: float = setting(
        0.05,
        "Squared-error weight (MSE)",
        "Adds squared error to the cross-entropy of the rebuilt edges; 0 leaves it out. The two "
        "pull the same way, so the clusters change little.",
        low=0,
        high=1000,
        slider=(0.0, 0.01, 0.05, 0.1, 0.5, 1.0, 5.0, 10.0),
    )
    pretrain_epochs: int = setting(
        20,
        "First-stage epochs",
        "How long the autoencoder learns to rebuild the edges. This shapes the clusters most, "
        "and longer is not always better.",
        low=0,
        high=10_000,
        slider=steps(0, 300, 10),
    )
    epochs: int = setting(
        50,
        "Second-stage epochs",
        "How long nodes are drawn towards their cluster's centre. Clusters get tighter, and a "
        "few nodes at their borders change sides.",
        low=0,
        high=10_000,
        slider=steps(0, 300, 10),
    )
    resolution: float = setting(
        0.2,
        "Resolution",
        "Without a number of clusters: roughly the share of its possible edges that a cluster "
        "must have. Higher gives smaller, denser clusters.",
        low=0.001,
        high=1,
        slider=(0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5),
        advanced=True,
        applies=lambda dataset: not dataset.has_own_features,
    )
    l2_norm: bool = setting(
        True,
        "Normalise attention (L2 norm)",
        "Puts the attention scores of all nodes on one scale. Off, ε does nothing.",
        advanced=True,
    )
    layer_norm: bool = setting(
        True, "Normalise the last layer (LayerNorm)", "Standardises each embedding.", advanced=True
    )
    unit_rows: bool = setting(
        True,
        "Unit-length embeddings",
        "Compares nodes by direction alone. The paper leaves their length free.",
        advanced=True,
    )
    weighted_attention: bool = setting(
        False,
        "Attention follows the weights (M)",
        "Multiplies attention by how closely two nodes are linked, so that strong and direct "
        "edges count more. In the paper, that closeness only scales the learned scores.",
        advanced=True,
    )
    balance: bool = setting(
        False,
        "Balance edges against non-edges",
        "Gives the few edges as much say in the loss as all other pairs, which keeps small "
        "clusters together.",
        advanced=True,
    )
    sample_pairs: bool = setting(
        False,
        "Sample the non-edges",
        "Each epoch pairs all nodes with a few of them instead of with all. It is far quicker, and "
        "changes the clusters little.",
        advanced=True,
    )
    margin: float = setting(
        0.0,
        "Margin",
        "Two nodes count as linked once their vectors' product passes this. Near 1, only close "
        "neighbours are drawn together, and distant nodes stop pushing each other.",
        low=0,
        high=1,
        slider=steps(0, 1, 0.1),
        advanced=True,
    )
    temperature: float = setting(
        1.0,
        "Temperature",
        "Divides the products. Lower makes the margin a sharper line between edges and non-edges.",
        low=0.01,
        high=10,
        slider=(0.05, 0.1, 0.2, 0.5, 1.0, 2.0),
        advanced=True,
    )
    condense: bool = setting(
        False,
        "Condense the features",
        "The encoder reads the features' 192 principal components, and a second decoder can "
        "rebuild them. Off, it reads the features as they are.",
        advanced=True,
        applies=_has_features,
    )
    feature_weight: float = setting(
        0.0,
        "Feature decoder weight",
        "How much rebuilding the condensed features counts beside the edges. Higher gives clusters "
        "that follow the features; 0 leaves that decoder out, as the paper does.",
        low=0,
        high=1000,
        slider=(0.0, 1.0, 2.0, 4.0, 6.0, 10.0, 20.0, 50.0),
        advanced=True,
        applies=_has_features,
    )
    spread: float = setting(
        0.95,
        "Spread",
        "How far the condensed features are mixed along the edges before they are rebuilt. Higher "
        "gives smoother clusters.",
        low=0,
        high=0.99,
        slider=(0.0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95),
        advanced=True,
        applies=_has_features,
    )
    dropout: float = setting(
        0.0,
        "Dropout",
        "The share of the features that is hidden in each epoch of the first stage, so that the "
        "clusters rest on many features and depend less on the seed.",
        low=0,
        high=0.9,
        slider=steps(0, 0.9, 0.1),
        advanced=True,
    )
    activation: bool = setting(
        True,
        "Activation (LeakyReLU)",
        "Bends each layer's output. Off, only attention is not linear, and fewer epochs do.",
        advanced=True,
    )
    centre: bool = setting(
        False,
        "Centre the embedding",
        "Takes away what all nodes have in common, so that they spread in every direction.",
        advanced=True,
    )
    plain_start: bool = setting(
        False,
        "Transformer starts neutral",
        "It begins by passing the embedding on as it is. Off, it begins with random weights, "
        "which blur the first stage's clusters.",
        advanced=True,
    )
    transformer: bool = setting(
        True,
        "Transformer",
        "Lets each node see beyond its neighbourhood in the second stage. It changes the "
        "clusters little.",
        advanced=True,
    )
    transformer_layers: int = setting(
        1, "Transformer layers", "Each adds as much time again.", low=1, high=8, advanced=True
    )
    heads: int = setting(
        1,
        "Transformer heads (h)",
        "Parallel attentions in a layer; must divide the embedding width.",
        low=1,
        high=16,
        advanced=True,
    )
    context_size: int = setting(
        256,
        "Transformer context",
        "How many sampled nodes each node attends to. The paper uses all, which is far slower.",
        low=1,
        high=20_000,
        advanced=True,
    )
    order: int = setting(
        2,
        "Neighbourhood order (t)",
        "How many steps away a node looks. More gives smoother, broader clusters.",
        low=1,
        high=4,
        advanced=True,
    )
    hidden_width: int = setting(
        256, "Hidden width", "Numbers per node in the first layer.", low=2, high=2048, advanced=True
    )
    embedding_width: int = setting(
        64,
        "Embedding width",
        "Numbers per node in the embedding. Many small clusters need more than a few broad ones.",
        low=2,
        high=512,
        advanced=True,
    )
    feedforward_width: int = setting(
        256,
        "Transformer width",
        "Size of the Transformer's feed-forward layer. Smaller is quicker.",
        low=2,
        high=4096,
        advanced=True,
    )
    pretrain_rate: float = setting(
        0.005,
        "First-stage learning rate",
        "Too low leaves the embedding near its random start; too high collapses the clusters.",
        low=0,
        high=100,
        slider=_RATES,
        advanced=True,
    )
    rate: float = setting(
        1e-4,
        "Second-stage learning rate",
        "Higher tightens the clusters sooner, and may merge some.",
        low=0,
        high=100,
        slider=_RATES,
        advanced=True,
    )
    weight_decay: float = setting(
        0.005,
        "Weight decay",
        "Pulls the weights towards zero, so that the embedding keeps to broad patterns.",
        low=0,
        high=1,
        slider=(0.0, 1e-4, 5e-4, 1e-3, 5e-3, 1e-2, 5e-2),
        advanced=True,
    )
    target_interval: int = setting(
        5,
        "Epochs between targets (P)",
        "How long the second stage keeps its target assignment. Longer is steadier.",
        low=1,
        high=10_000,
        advanced=True,
    )
    sharpening: float = setting(
        2.0,
        "Sharpening of the target (P)",
        "The power to which Q is raised. Higher draws undecided nodes to one side sooner.",
        low=1,
        high=20,
        slider=(1.0, 2.0, 3.0, 4.0, 6.0, 10.0),
        advanced=True,
    )
    even_sizes: bool = setting(
        True,
        "Target favours small clusters",
        "Divides P by each cluster's size, which evens the sizes out.",
        advanced=True,
    )

    presets: ClassVar[dict[str, dict[str, Any]]] = {"paper": presets.PAPER}

    @classmethod
    def defaults_for(cls, dataset: Dataset) -> dict[str, Any]:
        return dict(presets.WITH_FEATURES if dataset.has_own_features else presets.FOR_PROTEINS)

    @pydantic.model_validator(mode="after")
    def _heads_share_the_width(self) -> Self:
        if self.transformer and self.embedding_width % self.heads:
            raise ValueError(
                f"heads ({self.heads}) must divide embedding_width ({self.embedding_width})."
            )
        return self
