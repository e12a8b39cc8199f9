"""The command line that walls a Python program in."""

import os
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from engine.sandbox.settings import SandboxSettings

PROCESSES = 32  # threads count too
FOLDER_BYTES = 32_000_000  # for each of the writable folders, which are in memory

_SYSTEM = ("/usr", "/bin", "/lib", "/lib64")
_WRITABLE = ("/work", "/tmp", "/dev/shm")
_NOBODY = "65534"
# One arena, or each thread would reserve 64 MB of the address space.
_VARIABLES = {"HOME": "/tmp", "LANG": "C.UTF-8", "MALLOC_ARENA_MAX": "1", "PYTHONDONTWRITEBYTECODE": "1"}


def pythons() -> list[Path]:
    """Copydesk's own, outside its environment, and then the system's."""
    own = Path(sys.base_prefix, "bin", "python{}.{}".format(*sys.version_info))
    return [own, Path("/usr/bin/python3")]


def command(settings: SandboxSettings, python: Path, files: Mapping[str, int]) -> list[str]:
    """`files` are open descriptors by path, so no name from a model is ever a path on this machine."""
    # The kernel does not hold root to a number of processes.
    words = ["setpriv", "--reuid", _NOBODY, "--regid", _NOBODY, "--clear-groups"] if os.getuid() == 0 else []
    words += [shutil.which(settings.sandbox) or settings.sandbox, "--unshare-all", "--unshare-user"]
    words += ["--disable-userns", "--die-with-parent", "--new-session", "--hostname", "sandbox"]
    for folder in _SYSTEM:
        words += ["--ro-bind-try", folder, folder]
    if not python.is_relative_to("/usr"):
        # Only the interpreter and its library: the rest of its prefix may be someone's own files.
        for part in (python, python.parents[1] / "lib"):
            words += ["--ro-bind", str(part), str(part)]
    words += ["--proc", "/proc", "--dev", "/dev"]
    for folder in _WRITABLE:
        words += ["--size", str(FOLDER_BYTES), "--tmpfs", folder]
    for path, descriptor in files.items():
        words += ["--ro-bind-data", str(descriptor), f"/work/{path}"]
    words += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/work", "--clearenv"]
    for name, value in (_VARIABLES | {"PATH": f"{python.parent}:/usr/bin:/bin"}).items():
        words += ["--setenv", name, value]
    words += ["prlimit", f"--as={settings.sandbox_megabytes << 20}", f"--nproc={PROCESSES}", "--core=0"]
    words += [f"--fsize={FOLDER_BYTES}", "--nofile=256", "nice", str(python), "-I", "-S", "-B", "-u", "-"]
    return words
