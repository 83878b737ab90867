"""TGAE's equations as the paper writes them, on n × n matrices. The numbers are the paper's."""

import torch
from torch import nn
from torch.nn import functional


class DenseTgae(nn.Module):
    """Starts from the weights of a sparse model; `links` is A + I."""

    def __init__(self, links, features, settings, model, target=None):
        super().__init__()
        self.settings, self.features, self.target = settings, features, target
        transition = links / links.sum(dim=1, keepdim=True)
        powers = [transition.matrix_power(t + 1) for t in range(settings.order)]
        self.proximity = sum(powers) / settings.order
        self.apart = self.proximity == 0
        self.linked = (links > 0).to(links.dtype)
        # What each pair counts for in the mean; in the paper, all count alike.
        self.shares = torch.where(self.linked > 0, links, 1) / links.numel()
        if settings.balance:
            edges, others = self.linked.sum(), (1 - self.linked).sum()
            self.shares = torch.where(self.linked > 0, links / edges, 1 / others) / 2
        self.weights = {
            name: value.detach().clone().requires_grad_()
            for name, value in model.named_parameters()
        }
        self.attention = {}
        self.layers = len(model.transformer)
        self.transformer = nn.TransformerEncoderLayer(
            settings.embedding_width,
            settings.heads,
            settings.feedforward_width,
            dropout=0.0,
            batch_first=True,
        )

    def attend(self, x, layer):
        w, a = (self.weights[f"autoencoder.encoder.{layer}{end}"] for end in ("", "_attention"))
        h = x @ w
        c = self.proximity * ((h @ a[:, 0])[:, None] + (h @ a[:, 1])[None, :])  # 2
        if self.settings.l2_norm:
            c = functional.normalize(c, dim=0, eps=self.settings.epsilon)  # 1
        alpha = (
            functional.leaky_relu(c, 0.2).masked_fill(self.apart, -torch.inf).softmax(dim=1)
        )  # 4
        if self.settings.weighted_attention:
            alpha = functional.normalize(alpha * self.proximity, p=1)
        self.attention[layer] = alpha.detach()
        return alpha @ h

    def encode(self):
        slope = 0.2 if self.settings.activation else 1.0
        hidden = functional.leaky_relu(self.attend(self.features, "first"), slope)  # 9
        z = self.attend(hidden, "second")
        if self.settings.layer_norm:
            gain, bias = (self.weights[f"autoencoder.encoder.norm.{n}"] for n in ("weight", "bias"))
            z = functional.layer_norm(z, z.shape[1:], gain, bias)  # 5
        z = functional.leaky_relu(z, slope)  # 10
        if self.settings.centre:
            z = z - z.mean(dim=0)
        return functional.normalize(z) if self.settings.unit_rows else z

    def first_stage(self):
        z = self.encode()
        rebuilt = torch.sigmoid((z @ z.T - self.settings.margin) / self.settings.temperature)  # 11
        target, shares = self.linked, self.shares
        entropy = functional.binary_cross_entropy(rebuilt, target, shares, reduction="sum")  # 12
        squares = (shares * (target - rebuilt) ** 2).sum()  # 13
        total = entropy + self.settings.mse_weight * squares  # 14
        parts = {"Cross-entropy": entropy, "Squared error": squares}
        if self.target is not None:
            decoded = z @ self.weights["autoencoder.decoder.weight"]
            parts["Feature error"] = 1 - functional.cosine_similarity(decoded, self.target).mean()
            total = total + self.settings.feature_weight * parts["Feature error"]
        return total, parts, z

    def second_stage(self):
        first, parts, z = self.first_stage()
        for layer in range(self.layers):
            z = torch.func.functional_call(self.transformer, self.layer_weights(layer), z[None])[0]
        q = 1 / (1 + ((z[:, None] - self.weights["centres"]) ** 2).sum(dim=2))
        q = q / q.sum(dim=1, keepdim=True)  # 20
        p = (
            q**self.settings.sharpening / (q.sum(dim=0) if self.settings.even_sizes else 1)
        ).detach()
        p = p / p.sum(dim=1, keepdim=True)  # 21
        divergence = functional.kl_div(q.log(), p, reduction="batchmean")  # 15
        total = divergence + self.settings.gamma * first  # 22
        return total, {**parts, "KL divergence": divergence}, z, q.argmax(dim=1)

    def layer_weights(self, layer):
        """The sparse model's weights under the names that torch's own layer gives them."""
        sources = {
            "self_attn.in_proj_": ("query", "key", "value"),
            "self_attn.out_proj.": ("mix",),
            "linear1.": ("widen",),
            "linear2.": ("narrow",),
            "norm1.": ("first_norm",),
            "norm2.": ("second_norm",),
        }
        return {
            theirs + kind: torch.cat(
                [self.weights[f"transformer.{layer}.{name}.{kind}"] for name in ours]
            )
            for theirs, ours in sources.items()
            for kind in ("weight", "bias")
        }
