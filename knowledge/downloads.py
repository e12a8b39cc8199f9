"""Fetching a model from the Hugging Face hub into its cache."""

import errno
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from knowledge.disks import disk_trouble

_FILES: dict[str, Any] = {
    "allow_patterns": ["*.json", "*.safetensors", "*.txt", "*.model", "*.jinja"],
    "ignore_patterns": ["onnx/*", "openvino/*", "runs/*"],
}

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")


def cached(name: str) -> Path | None:
    """A model that is already here, whole, costs no request, so Copydesk starts offline."""
    from huggingface_hub import snapshot_download

    with suppress(OSError):
        return Path(snapshot_download(name, local_files_only=True, **_FILES))
    return None


def download(name: str, progress: Callable[[int, int], None]) -> Path:
    """Tells `progress` the bytes just written, and the size of all files begun so far."""
    from huggingface_hub import HfApi, constants, snapshot_download
    from tqdm.auto import tqdm

    class Progress(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            self.counts_file_bytes = options.get("desc", "").startswith("Reconstructing")
            options["disable"] = True
            super().__init__(*args, **options)

        def update(self, n: float | None = 1) -> None:
            if self.counts_file_bytes:
                progress(int(n or 0), int(self.total or 0))

    # The download's own first request has no time limit, and would wait for ever on a silent network.
    HfApi().model_info(name, revision="main", timeout=constants.HF_HUB_ETAG_TIMEOUT)
    _clear_leftovers(folder_of(name))
    return Path(snapshot_download(name, tqdm_class=Progress, **_FILES))


def folder_of(name: str) -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE, "--".join(["models", *name.split("/")]))


def why_not(error: Exception) -> str:
    """The cause of a failed download, and the next step."""
    from huggingface_hub import constants, errors

    status = getattr(getattr(error, "response", None), "status_code", None)
    if isinstance(error, errors.OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE is set. Unset it, or name a folder that holds the model."
    if isinstance(error, errors.HFValidationError):
        return "it is neither a folder nor a name on the hub. Check its spelling."
    if status in (401, 403, 404):
        return (
            f"the hub has no such model, or will not give it out ({status}). "
            "Check its spelling, or set HF_TOKEN if it is private."
        )
    # The Xet client reports a full disk in words alone.
    cause = OSError(errno.ENOSPC, "") if os.strerror(errno.ENOSPC) in str(error) else error
    if trouble := disk_trouble(cause, constants.HF_HUB_CACHE):
        return f"{trouble} HF_HUB_CACHE names another folder."
    return (
        f"the hub did not deliver it ({status or type(error).__name__}). "
        "Check the network, or set HF_ENDPOINT to a mirror. It is tried again shortly."
    )


def _clear_leftovers(folder: Path) -> None:
    """The hub's client never goes back to the part that a killed download left, which may be gigabytes."""
    for part in folder.glob("blobs/*.incomplete"):
        lock = folder.parent / ".locks" / folder.name / f"{part.name.partition('.')[0]}.lock"
        with suppress(OSError), FileLock(lock, timeout=0):  # another process may be writing it
            part.unlink()
