"""The shortened DeBERTa against transformers' own."""

import pytest
import torch
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

from engine.checking.deberta import shorten


@pytest.mark.parametrize(("buckets", "shared"), [(16, True), (-1, True), (16, False)])
def test_it_gives_the_same_logits_at_any_length(buckets, shared):
    torch.manual_seed(0)
    config = DebertaV2Config(
        vocab_size=50,
        hidden_size=24,
        pooler_hidden_size=24,
        intermediate_size=32,
        num_attention_heads=3,
        num_hidden_layers=3,
        initializer_range=0.3,
        max_position_embeddings=64,
        relative_attention=True,
        position_buckets=buckets,
        pos_att_type=["p2c", "c2p"],
        share_att_key=shared,
    )
    model = DebertaV2ForSequenceClassification(config).eval()
    texts = [torch.randint(1, 50, (1, length)) for length in (1, 2, 7, 30, 64)]
    with torch.no_grad():
        expected = [model(text).logits for text in texts]
        shorten(model)
        torch.testing.assert_close([model(text).logits for text in texts], expected, atol=1e-4, rtol=0)
