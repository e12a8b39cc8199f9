"""Points Chainlit at a folder in the home, so that it neither reads nor writes the working directory."""

import hashlib
import logging
import os
import shutil
import sys
import types
from pathlib import Path

from engine.desk import Desk
from engine.home import secret_in
from ui.origins import Origins

_HERE = Path(__file__).parent
# A wheel carries the project's .chainlit folder inside this package.
SHIPPED = _HERE / ".chainlit" if (_HERE / ".chainlit").is_dir() else _HERE.parents[1] / ".chainlit"


def prepare(desk: Desk) -> None:
    root = desk.settings.home / "chat"
    (root / ".chainlit").mkdir(parents=True, exist_ok=True)
    secret = desk.sessions.shared_secret() if desk.settings.database_url else secret_in(root / "secret")
    shutil.copyfile(SHIPPED / "config.toml", root / ".chainlit" / "config.toml")
    shutil.rmtree(root / ".files", ignore_errors=True)  # attached before a restart, and never sent
    (root / ".files").mkdir(exist_ok=True)
    for name in [name for name in os.environ if name.startswith("CHAINLIT_")]:
        del os.environ[name]
    os.environ.update(
        CHAINLIT_APP_ROOT=str(root),
        CHAINLIT_ENV_FILE=os.devnull,
        CHAINLIT_CUSTOM_AUTH="true",
        CHAINLIT_AUTH_SECRET=secret,
        # Cookies ignore the port, so two homes on one machine need two names.
        CHAINLIT_AUTH_COOKIE_NAME=f"copydesk_{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
    )
    # Left alone, Chainlit fails on a provider that tells no email address.
    os.environ.setdefault("OAUTH_GENERIC_USER_IDENTIFIER", "sub")
    if public := Origins(desk.settings).public:
        os.environ["CHAINLIT_URL"] = public  # where a provider sends people back to
    # Chainlit imports a hosted tracing service's SDK, which takes over a second and which we never turn on.
    unused = types.ModuleType("traceloop.sdk")
    vars(unused)["Traceloop"] = None
    sys.modules.setdefault(unused.__name__, unused)
    logging.getLogger("chainlit").setLevel(logging.ERROR)
