"""Feeding a model: texts into tokens, tokens into batches, and a batch to each core."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np

from knowledge.inference import device

# A batch this small stays in the processor's cache and needs next to no padding.
CPU_BATCH_TOKENS = 256
GPU_BATCH_TOKENS = 16_384

Tokens = tuple[list[int], list[int]]  # ids, and which of a pair each belongs to


@dataclass
class Encoder:
    """A sentence-transformers model, fed batches of even length. What overflows its window is read too."""

    model: Any
    tokenizer: Any
    window: int
    output: str

    def vectors(self, texts: Sequence[str], give_way: Callable[[], None] | None = None) -> np.ndarray:
        parts, sources = self._tokens(texts, None)
        weighted = self._run(parts, give_way) * np.array([[len(ids)] for ids, _ in parts])
        sums = np.add.reduceat(weighted, sources)
        return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True), np.float32)

    def logits(self, query: str, texts: Sequence[str]) -> np.ndarray:
        parts, sources = self._tokens(texts, query)
        return np.asarray(np.maximum.reduceat(self._run(parts, None)[:, 0], sources))

    def _tokens(self, texts: Sequence[str], query: str | None) -> tuple[list[Tokens], list[int]]:
        """The parts of all texts, and where each text's parts begin."""
        encode = partial(self.tokenizer.encode, add_special_tokens=False)
        lead = [] if query is None else [encode(_encodable(query))]
        # Cut as text: a truncated encoding keeps its overflow, which would be paired with every part.
        while query and len(lead[0]) > self.window // 2:
            query = query[: len(query) * (self.window // 2) // len(lead[0])]
            lead = [encode(_encodable(query))]
        room = self.window - 4 - sum(map(len, lead))
        parts: list[Tokens] = []
        starts = []
        for text in texts:
            encoding = encode(_encodable(text))
            encoding.truncate(room)
            # One by one: the overflow of a processed pair is not marked as the pair's second half.
            framed = (self.tokenizer.post_process(*lead, part) for part in (encoding, *encoding.overflowing))
            starts.append(len(parts))
            parts += [(part.ids, part.type_ids) for part in framed]
        return parts, starts

    def _run(self, parts: list[Tokens], give_way: Callable[[], None] | None) -> np.ndarray:
        pool, workers = one_core_workers("encoder")
        batches = list(_batches([len(ids) for ids, _ in parts]))
        submit: Any = partial(_submit_in_turn, pool, _places(workers)) if give_way else pool.submit
        running = []
        for number, batch in enumerate(batches):
            if give_way and number % workers == 0:
                give_way()
            running.append(submit(self._forward, [parts[index] for index in batch]))
        return np.concatenate([batch.result() for batch in running])[np.argsort(np.concatenate(batches))]

    def _forward(self, batch: list[Tokens]) -> np.ndarray:
        import torch

        inputs = np.zeros((3, len(batch), len(batch[0][0])), np.int64)
        inputs[0] = self.model.tokenizer.pad_token_id
        for row, (ids, types) in enumerate(batch):
            inputs[:, row, : len(ids)] = ids, [1] * len(ids), types
        typed = getattr(self.model[0].config, "type_vocab_size", 0) > 1
        names = ["input_ids", "attention_mask"] + ["token_type_ids"] * typed
        with torch.inference_mode():
            features = dict(zip(names, torch.from_numpy(inputs).to(device()), strict=False))
            return np.asarray(self.model(features)[self.output].float().cpu()).reshape(len(batch), -1)


@cache
def one_core_workers(name: str) -> tuple[ThreadPoolExecutor, int]:
    """A batch to each core. Threads that share a batch wait on each other, for ages on a busy machine."""
    import torch
    from threadpoolctl import threadpool_limits

    def use_one_core() -> None:
        torch.get_num_threads()  # torch's first call in a thread would otherwise undo the next line
        threadpool_limits(1, "openmp")

    count = torch.get_num_threads() if device() == "cpu" else 1
    return ThreadPoolExecutor(count, name, use_one_core), count


@cache
def _places(workers: int) -> threading.Semaphore:
    return threading.Semaphore(workers)


def _submit_in_turn(pool: ThreadPoolExecutor, free: threading.Semaphore, *work: Any) -> Future[Any]:
    """Waits for a free core, so that a question never queues behind an import's batches."""
    free.acquire()
    running = pool.submit(*work)
    running.add_done_callback(lambda _: free.release())
    return running


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    budget = CPU_BATCH_TOKENS if device() == "cpu" else GPU_BATCH_TOKENS
    order = sorted(range(len(lengths)), key=lambda index: -lengths[index])
    batch: list[int] = []
    for index in order:
        width = lengths[batch[0]] if batch else 0
        if batch and (width * (len(batch) + 1) > budget or lengths[index] < 0.8 * width - 4):
            yield batch
            batch = []
        batch.append(index)
    yield batch
