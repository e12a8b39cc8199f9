"""Times the library beside plain Chroma with a `where` filter and sentence-transformers as it comes.

    python benchmarks/search_speed.py FOLDER [search] [import] [pdf] [--passages 10000 100000] [--keep DIR]

FOLDER holds an English corpus.jsonl and questions.jsonl, as for `copydesk eval search`.

search  Passages are random runs of the corpus's sentences, in files of 1,000 with mixed owners and scopes.
        Their vectors are synthetic, and the same on both sides: embedding them would take hours. Questions
        are embedded and reranked by the real models on both sides. `--keep` saves the stores for another run.
import  The corpus's first records, from bytes to searchable vectors, with the real models on both sides.
pdf     A generated PDF of 100 pages until keywords find it, then searches while its vectors follow.
"""

import argparse
import io
import json
import multiprocessing
import random
import tempfile
import textwrap
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from knowledge.encoders import Encoders
from knowledge.entries import SCOPES, Labels, Rights
from knowledge.evaluation import read_cases
from knowledge.language import sentence_spans
from knowledge.library import CANDIDATES, Library
from knowledge.reading import read
from knowledge.settings import LibrarySettings
from knowledge.windows import headed, windows

SETTINGS = LibrarySettings()
RIGHTS = Rights(owner="reader", scopes=frozenset(SCOPES[:3]), role="researcher")
WHERE = {"$and": [{"holder": {"$in": ["reader", "team"]}}, {"scope": {"$in": list(SCOPES[:3])}}]}
FILE_PASSAGES = 1000
TOPICS = np.random.default_rng(0).normal(size=(2, 256, 384)).astype(np.float32)


def synthetic(texts: Sequence[str]) -> np.ndarray:
    """Clustered, as real vectors are."""
    codes = np.array([zlib.crc32(text.encode()) for text in texts], np.uint32).view(np.uint8).reshape(-1, 4)
    vectors = TOPICS[0, codes[:, 0]] + 0.7 * TOPICS[1, codes[:, 1]] + 0.3 * TOPICS[1, codes[:, 2]]
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


class SyntheticEncoders(Encoders):
    ready = True

    def warm(self) -> None: ...

    def embed(self, texts: Sequence[str], **_: bool) -> np.ndarray:
        return synthetic(texts)


def records(folder: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in (folder / "corpus.jsonl").read_bytes().splitlines()]


def sentences(folder: Path) -> list[str]:
    texts = (record["text"] for record in records(folder))
    return [text[start:end] for text in texts for start, end in sentence_spans(text) if end - start < 240]


def files(folder: Path, passages: int) -> Iterator[tuple[int, str, Labels, list[str]]]:
    pool = sentences(folder)
    for number in range(passages // FILE_PASSAGES):
        chance = random.Random(number)
        texts = [" ".join(chance.sample(pool, 4)) for _ in range(FILE_PASSAGES)]
        labels = Labels(scope=SCOPES[max(0, number % 7 - 3)], shared=number % 10 == 9)
        yield number, "colleague" if number % 5 == 4 else "reader", labels, texts


def as_lines(rows: Sequence[dict[str, Any]]) -> bytes:
    return "\n".join(map(json.dumps, rows)).encode()


def plain_collection(folder: Path) -> Any:
    import chromadb

    client = chromadb.PersistentClient(folder, chromadb.config.Settings(anonymized_telemetry=False))
    return client.get_or_create_collection("passages", embedding_function=None)


def timings(work: Callable[[str], object], questions: Sequence[str]) -> dict[str, float]:
    work("A first question, which loads what is needed.")
    seconds = []
    for question in questions:
        start = time.perf_counter()
        work(question)
        seconds.append(time.perf_counter() - start)
    median, slow = np.percentile(seconds, [50, 95]) * 1000
    return {"median_ms": round(median, 1), "p95_ms": round(slow, 1)}


def build(folder: Path, work: Path, passages: int) -> dict[str, Any]:
    start = time.perf_counter()
    with closing(Library(work / "home", SETTINGS, SyntheticEncoders(SETTINGS))) as library:
        for number, owner, labels, texts in files(folder, passages):
            rows = [{"id": place, "text": text} for place, text in enumerate(texts)]
            library.wait(owner, [library.add(owner, f"{number}.jsonl", as_lines(rows), labels=labels).id])
    seconds = time.perf_counter() - start
    plain = plain_collection(work / "plain")
    for number, owner, labels, texts in files(folder, passages):
        ids = [f"{number}-{place}" for place in range(len(texts))]
        if not plain.get(ids[-1:], include=[])["ids"]:
            label = {"holder": "team" if labels.shared else owner, "scope": labels.scope}
            plain.upsert(ids, synthetic(texts), [label] * len(ids), texts)
    return {"storing_without_models_s": round(seconds, 1)}


def search(folder: Path, work: Path, questions: list[str]) -> dict[str, Any]:
    from sentence_transformers import CrossEncoder, SentenceTransformer

    with closing(Library(work / "home", SETTINGS)) as library:
        library.wait("reader", [])
        ours: dict[str, Any] = {
            "candidates": timings(lambda question: library.candidates(question, RIGHTS), questions),
            "reranked": timings(lambda question: library.search(question, RIGHTS), questions),
            "memory_mb": psutil.Process().memory_info().rss // 10**6,
        }
        library.search("这个问题会载入跨语言的向量。", RIGHTS)
        ours["memory_with_both_indexes_mb"] = psutil.Process().memory_info().rss // 10**6
    plain = plain_collection(work / "plain")
    embedder = SentenceTransformer(SETTINGS.english_embedding_model)
    reranker = CrossEncoder(SETTINGS.english_reranker_model)

    def candidates(question: str) -> Any:
        return plain.query(embedder.encode([question]), n_results=CANDIDATES, where=WHERE)["documents"][0]

    def reranked(question: str) -> Any:
        return reranker.rank(question, candidates(question)[: SETTINGS.rerank_candidates])

    theirs = {"candidates": timings(candidates, questions), "reranked": timings(reranked, questions)}
    faster = theirs["candidates"]["median_ms"] / ours["candidates"]["median_ms"]
    return {"copydesk": ours, "plain": theirs, "candidates_times_faster": round(faster, 1)}


def clocks() -> np.ndarray:
    """The wall's, and this process's CPU time."""
    return np.array([time.perf_counter(), time.process_time()])


def importing(folder: Path, work: Path, count: int) -> dict[str, Any]:
    """The plain side gets the same passages and windows, so both embed the same text with the same models."""
    from sentence_transformers import SentenceTransformer

    data = as_lines(records(folder)[:count])
    with closing(Library(work / "home", SETTINGS)) as library:
        library.wait("reader", [library.add("reader", "first.txt", b"This loads what is needed.").id])
        start = clocks()
        library.wait("reader", [library.add("reader", "corpus.jsonl", data).id])
        ours = clocks() - start
    english, general = map(SentenceTransformer, (SETTINGS.english_embedding_model, SETTINGS.embedding_model))
    collections = [plain_collection(work / name) for name in ("english", "general")]
    for model in (english, general):
        model.encode(["This loads what is needed."])
    start = clocks()
    pieces = read("corpus.jsonl", data).pieces
    wholes = [headed(piece.heading, piece.text) for piece in pieces]
    parts = [headed(piece.heading, part) for piece in pieces for part in windows(piece.text)]
    for model, collection, texts in zip((english, general), collections, (wholes, parts), strict=True):
        collection.add([str(place) for place in range(len(texts))], model.encode(texts), documents=texts)
    plain = clocks() - start
    return {
        "passages": len(pieces),
        "copydesk_s": round(ours[0], 1),
        "plain_s": round(plain[0], 1),
        "times_faster": round(plain[0] / ours[0], 2),
        "cpu_s": [round(ours[1], 1), round(plain[1], 1)],
    }


def pdf(folder: Path, work: Path, questions: list[str]) -> dict[str, Any]:
    from reportlab.pdfgen.canvas import Canvas  # type: ignore[import-untyped]

    file, pool, chance = io.BytesIO(), sentences(folder), random.Random(0)
    canvas = Canvas(file)
    for page in range(1, 101):
        lines = textwrap.wrap(
            " ".join([*chance.sample(pool, 10), f"See REF-{page:04}.", *chance.sample(pool, 12)]), 90
        )
        text = canvas.beginText(40, 780)
        text.textLines(lines)
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    with closing(Library(work / "home", SETTINGS)) as library:
        library.wait("reader", [library.add("reader", "first.txt", b"This loads what is needed.").id])
        start = time.perf_counter()
        added = library.add("reader", "report.pdf", file.getvalue())
        found = library.search("REF-0087", RIGHTS)[0].page == 87
        seconds = time.perf_counter() - start

        def ask(question: str) -> float:
            time.sleep(0.5)  # long enough for the import to take up the processor again
            start = time.perf_counter()
            library.search(question, RIGHTS)
            return time.perf_counter() - start

        meanwhile = [ask(q) for q in questions[:20] if library.document("reader", added.id).status != "ready"]
    slow = round(1000 * np.percentile(meanwhile or [np.nan], 95), 1)
    return {
        "passages": added.passage_count,
        "found": found,
        "searchable_s": round(seconds, 2),
        "search_meanwhile_p95_ms": slow,
    }


def alone(part: Callable[..., dict[str, Any]], *arguments: Any) -> str:
    """In a process of its own, so that its memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return json.dumps(pool.submit(part, *arguments).result())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", metavar="search|import|pdf")
    parser.add_argument("--passages", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--questions", type=int, default=50)
    parser.add_argument("--records", type=int, default=200, help="how many to import")
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    parts = options.parts or ["search", "import", "pdf"]
    if unknown := set(parts) - {"search", "import", "pdf"}:
        parser.error(f"unknown part: {', '.join(unknown)}")
    folder = options.folder
    questions = [case.question for case in read_cases(folder / "questions.jsonl", options.questions)]
    with tempfile.TemporaryDirectory() as scratch:
        for passages in options.passages if "search" in parts else []:
            work = (options.keep or Path(scratch)) / str(passages)
            if not (work / "built").exists():
                print(f"build {passages}", alone(build, folder, work, passages), flush=True)
                (work / "built").touch()
            print(f"search {passages}", alone(search, folder, work, questions), flush=True)
        if "import" in parts:
            print("import", alone(importing, folder, Path(scratch, "import"), options.records), flush=True)
        if "pdf" in parts:
            print("pdf", alone(pdf, folder, Path(scratch, "pdf"), questions), flush=True)


if __name__ == "__main__":
    main()
