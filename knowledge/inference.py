"""Local pretrained models: fetched once, loaded on first use, in the precision that suits this machine."""

import os
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from knowledge import downloads
from knowledge.errors import ModelUnavailable
from knowledge.memory import be_frugal, scraps_returned

T = TypeVar("T")

# transformers imports lazily and changes torch's defaults while it loads, so loads take turns.
_loading = threading.Lock()

os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
be_frugal()  # before there are threads


@dataclass
class ModelState:
    name: str
    purpose: str
    stage: Literal["waiting", "downloading", "loading", "ready", "failed"] = "waiting"
    downloaded: int = 0
    size: int = 0
    error: str = ""


class Pretrained(Generic[T]):
    """One model, by hub name or folder. `get` blocks, so call it off the event loop."""

    def __init__(self, name: str, purpose: str, load: Callable[[Path], T]) -> None:
        self.state = ModelState(name, purpose)
        self._load = load
        self._lock = threading.Lock()
        self._model: T | None = None

    @property
    def ready(self) -> bool:
        return self._model is not None

    def get(self) -> T:
        """A failure raises ModelUnavailable, and the next call tries again."""
        with self._lock:
            if self._model is None:
                try:
                    folder = self._fetch()
                except Exception as error:
                    raise self._failed("downloading", downloads.why_not(error)) from error
                self.state.stage = "loading"
                try:
                    with _loading, scraps_returned():
                        self._model = self._load(folder)
                except Exception as error:
                    raise self._failed("loading", self._why_not_loaded(error)) from error
                self.state.stage, self.state.error = "ready", ""
            return self._model

    def _fetch(self) -> Path:
        state = self.state
        if folder := Path(state.name) if Path(state.name).is_dir() else downloads.cached(state.name):
            return folder

        def advance(written: int, size: int) -> None:
            state.downloaded, state.size = state.downloaded + written, size

        state.stage, state.downloaded = "downloading", 0
        return downloads.download(state.name, advance)

    def _why_not_loaded(self, error: Exception) -> str:
        name, cause = self.state.name, str(error).strip().partition("\n")[0] or type(error).__name__
        again = "" if Path(name).is_dir() else f"delete {downloads.folder_of(name)} to fetch it again, "
        return f"{cause.rstrip('.')}. Check the free memory, {again}or name another model or folder."

    def _failed(self, doing: str, why: str) -> ModelUnavailable:
        state = self.state
        state.error, state.stage = (
            f"The {state.purpose} model {state.name} failed while {doing}: {why}",
            "failed",
        )
        return ModelUnavailable(state.error)


def device() -> str:
    import torch

    accelerator = torch.accelerator.current_accelerator(check_available=True)
    return str(accelerator.type) if accelerator else "cpu"


def precision() -> Literal["float16", "bfloat16", "int8"]:
    """bfloat16 is emulated, ten times slower, on CPUs that lack it; those multiply in int8."""
    import torch

    if device() != "cpu":
        return "float16"
    features = torch.cpu.get_capabilities()
    return "bfloat16" if any(features.get(name) for name in ("avx512_bf16", "amx_bf16", "bf16")) else "int8"


def fit(model: T) -> T:
    """Puts a torch model on this machine's device, in its precision."""
    import torch

    from knowledge.vocabulary import leave_words_on_disk

    module: Any = model
    module.eval()
    if device() == "cpu" and not hasattr(module, "lm_head"):  # a writer's table is its output layer too
        leave_words_on_disk(next(part for part in module.modules() if hasattr(part, "get_input_embeddings")))
    if precision() != "int8":
        module.to(device(), getattr(torch, precision()))
        return model
    # One tensor that still points into the weights file would keep all of that file in memory.
    replaced = {layer.weight for layer in module.modules() if type(layer) is torch.nn.Linear}
    for tensor in {*module.parameters(), *module.buffers()} - replaced:
        tensor.data = tensor.data.clone()
    quantization = torch.ao.quantization
    with warnings.catch_warnings(action="ignore"):  # its announced successor is not part of torch
        quantization.quantize_dynamic(
            module.float(), {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}, inplace=True
        )
    return model
