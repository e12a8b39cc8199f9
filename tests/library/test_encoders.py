from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors import safe_open
from tokenizers import Tokenizer

from knowledge.inference import Pretrained
from knowledge.settings import LibrarySettings
from knowledge.vocabulary import WordTable, lean

FILLER = "The weather was mild and nothing much happened. " * 80


def test_a_translation_is_nearer_than_another_subject(encoders):
    vectors = encoders.embed(["How do I get my money back?", "如何退款？", "Penguins live on ice."])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-4)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3


def test_text_past_the_window_still_counts(encoders):
    texts = [FILLER + "Volcanoes erupt lava. " * 40, FILLER + "Banks lend money. " * 40, "volcano"]
    lava, banks, query = encoders.embed(texts, english=True)
    assert lava @ query > banks @ query + 0.05
    texts = [FILLER + "Paris is the capital of France. " * 50, FILLER]
    answer, nothing = encoders.rerank("What is the capital of France?", texts, english=True)
    assert answer > nothing + 3


def test_the_reranker_reads_across_languages_and_takes_any_text(encoders):
    right, wrong, _ = encoders.rerank(
        "法国的首都是哪里？", ["Paris is the capital of France.", "Dogs bark.", "\ud800"]
    )
    assert right > wrong + 2
    assert len(encoders.rerank("why " * 2000, ["Because."], english=True)) == 1
    assert encoders.rerank("anything", []) == []


@pytest.fixture(scope="module")
def multilingual():
    return Pretrained(LibrarySettings().reranker_model, "reranking", Path).get()


@pytest.fixture(scope="module")
def tokenizers(multilingual):
    whole, other = (Tokenizer.from_file(str(multilingual / "tokenizer.json")) for _ in range(2))
    return whole, lean(other)


@given(
    st.lists(
        st.sampled_from(["refunds", "Dice", " ", "\n", "退款政策", "ﬁ①", "Привет", "𓀀", "4.5%"]) | st.text()
    )
)
def test_the_lean_tokenizer_gives_the_ids_of_the_whole_one(tokenizers, parts):
    text = "".join(parts).replace("<", "")  # it takes `<s>` in a document for text
    whole, small = (tokenizer.encode(text, "Is it?").ids for tokenizer in tokenizers)
    assert small == whole


def test_words_read_from_the_file_are_the_model_s_own(multilingual):
    ids = [[0, 250_001, 7], [7, 99_999, 1]]
    with safe_open(multilingual / "model.safetensors", "np") as weights:
        words = weights.get_slice("roberta.embeddings.word_embeddings.weight")
        assert np.array_equal(WordTable.of(multilingual)[ids], [[words[id] for id in row] for row in ids])
