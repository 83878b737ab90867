"""The paper's values, and Moduscape's own for networks with and without features."""

from typing import Any

PAPER: dict[str, Any] = {
    "condense": False,
    "feature_weight": 0.0,
    "dropout": 0.0,
    "order": 2,
    "weighted_attention": False,
    "hidden_width": 256,
    "embedding_width": 16,
    "activation": True,
    "layer_norm": True,
    "centre": False,
    "unit_rows": False,
    "balance": False,
    "sample_pairs": False,
    "margin": 0.0,
    "temperature": 1.0,
    "pretrain_epochs": 100,
    "pretrain_rate": 1e-4,
    "weight_decay": 0.0,
    "plain_start": False,
    "context_size": 20_000,
    "feedforward_width": 2048,
    "sharpening": 2.0,
    "even_sizes": True,
    "epochs": 100,
    "rate": 1e-4,
}

_RECOMMENDED: dict[str, Any] = {
    "order": 1,
    "activation": False,
    "layer_norm": False,
    "centre": True,
    "balance": True,
    "sample_pairs": True,
    "weight_decay": 0.0,
    "plain_start": True,
    "context_size": 64,
    "feedforward_width": 64,
    "even_sizes": False,
}

WITH_FEATURES = _RECOMMENDED | {
    "condense": True,
    "feature_weight": 6.0,
    "dropout": 0.6,
    "hidden_width": 48,
    "embedding_width": 24,
    "margin": 0.8,
    "temperature": 0.1,
    "pretrain_epochs": 50,
    "pretrain_rate": 0.02,
    "sharpening": 6.0,
    "epochs": 40,
    "rate": 0.005,
}

FOR_PROTEINS = _RECOMMENDED | {
    "weighted_attention": True,
    "dropout": 0.5,
    "hidden_width": 64,
    "margin": 0.3,
    "temperature": 0.2,
    "pretrain_epochs": 30,
    "pretrain_rate": 0.003,
    "sharpening": 4.0,
    "epochs": 20,
    "rate": 0.003,
}
