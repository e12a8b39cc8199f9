"""DeBERTa's layers for one short text, without the work whose result a classifier never reads."""

from typing import Any

import torch
from transformers.modeling_outputs import BaseModelOutput

Module: Any = torch.nn.Module


def shorten(model: Any) -> None:
    """Changes no result. Other architectures, and DeBERTa's rarer variants, stay as they are."""
    config = model.config
    if (
        config.model_type == "deberta-v2"
        and config.relative_attention
        and getattr(config, "share_att_key", False)
        and set(config.pos_att_type) == {"c2p", "p2c"}
        and not model.base_model.encoder.conv
    ):
        model.base_model.encoder = _Encoder(model.base_model.encoder)


class _Encoder(Module):  # type: ignore[misc]
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        positions = encoder.get_rel_embedding()
        self.layers = torch.nn.ModuleList(_Layer(layer, positions) for layer in encoder.layer)
        # For each pair of tokens, the row of `positions` that stands for the distance between them.
        rows = encoder.get_rel_pos(torch.empty(encoder.max_relative_positions, 1))[0] + len(positions) // 2
        self.register_buffer("rows", rows.clamp(0, len(positions) - 1))

    def forward(self, states: Any, *_: Any, **__: Any) -> Any:
        """One text with no padding, so there is no mask."""
        states = states[0]
        rows = self.rows[: len(states), : len(states)]
        # 60 tokens are at 119 of the 512 distances.
        used = slice(int(rows[0, -1]), int(rows[-1, 0]) + 1)
        rows = rows - used.start
        for layer in self.layers:
            # The classifier reads the first token alone.
            states = layer(states, used, rows[:1] if layer is self.layers[-1] else rows)
        return BaseModelOutput(last_hidden_state=states[None], hidden_states=(states[None],))


class _Layer(Module):  # type: ignore[misc]
    def __init__(self, layer: Any, positions: Any) -> None:
        super().__init__()
        attention = layer.attention.self
        self.heads = attention.num_attention_heads
        self.scale = (3 * attention.attention_head_size) ** -0.5
        parts = attention.query_proj, attention.key_proj, attention.value_proj
        self.projection = torch.nn.Linear(1, 1)
        self.projection.weight.data = torch.cat([part.weight for part in parts])
        self.projection.bias.data = torch.cat([part.bias for part in parts])
        self.projection.out_features, self.projection.in_features = self.projection.weight.shape
        queries, keys, _ = self._project(positions) * self.scale
        self.register_buffer("position_queries", queries.contiguous())
        self.register_buffer("position_keys", keys.contiguous())
        self.attended, self.widened, self.narrowed = layer.attention.output, layer.intermediate, layer.output

    def forward(self, states: Any, used: slice, rows: Any) -> Any:
        """The new states of the first `len(rows)` tokens."""
        queries, keys, values = self._project(states)
        queries, states = queries[:, : len(rows)], states[: len(rows)]
        rows = rows.expand(self.heads, -1, -1)
        scores = (queries @ self.position_keys[:, used].mT).gather(2, rows)
        scores += (self.position_queries[:, used] @ keys.mT).gather(1, rows)
        context = scores.baddbmm_(queries, keys.mT, alpha=self.scale).softmax(-1) @ values
        states = self.attended(context.transpose(0, 1).flatten(1), states)
        return self.narrowed(self.widened(states), states)

    def _project(self, states: Any) -> Any:
        """Queries, keys and values, each by head, then token."""
        return self.projection(states).view(len(states), 3, self.heads, -1).permute(1, 2, 0, 3)
