"""Runs a Gitea on loopback that calls out to nothing, with the user `tester`."""

import base64
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

NOBODY: int = 65534
PASSWORD: str = "correct-horse-9"
LOGIN: str = "Basic " + base64.b64encode(f"tester:{PASSWORD}".encode()).decode()
SETTINGS: str = """
WORK_PATH = {folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
PASSWORD_HASH_ALGO = pbkdf2$1000$32
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[mirror]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = error
"""


def start(gitea: str, folder: Path) -> tuple[subprocess.Popen[bytes], str]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    (folder / "app.ini").write_text(SETTINGS.format(folder=folder, port=port))
    # Gitea refuses root, and another user may not be able to reach the checkout.
    command = [shutil.copy(gitea, folder), "--config", str(folder / "app.ini"), "--work-path", str(folder)]
    environment = {"HOME": str(folder), "PATH": os.environ["PATH"]}
    if os.geteuid() == 0:
        for path in [folder, *folder.iterdir()]:
            os.chown(path, NOBODY, NOBODY)
        command = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", *command]
    user = ["--username", "tester", "--password", PASSWORD, "--email", "tester@example.com"]
    for step in [["migrate"], ["admin", "user", "create", *user, "--must-change-password=false"]]:
        subprocess.run(command + step, env=environment, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    server = subprocess.Popen([*command, "web"], env=environment, cwd=folder, stdout=subprocess.DEVNULL)
    return server, f"http://127.0.0.1:{port}"


def wait_for(base: str) -> None:
    for _ in range(900):
        try:
            urllib.request.urlopen(base + "/api/healthz", timeout=5).close()
            return
        except OSError:
            time.sleep(0.2)
    sys.exit("Gitea did not start.")


@contextmanager
def running(gitea: str) -> Iterator[str]:
    """Yields the base address of a new, empty server."""
    with tempfile.TemporaryDirectory() as folder:
        server, base = start(gitea, Path(folder))
        try:
            wait_for(base)
            yield base
        finally:
            server.terminate()
            server.wait()


def api(base: str, path: str, body: dict[str, Any] | None = None) -> Any:
    """Calls the API as `tester`: a POST with a body, and a GET without."""
    headers = {"Authorization": LOGIN, "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    with urllib.request.urlopen(urllib.request.Request(base + "/api/v1" + path, data, headers), timeout=60) as reply:
        return json.load(reply)
