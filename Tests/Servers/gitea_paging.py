"""Starts a Gitea that calls out to nothing, fills it, and checks `--all` on it. Usage: gitea_paging.py GITEA LIBRETTO"""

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
from pathlib import Path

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
    for _ in range(300):
        try:
            urllib.request.urlopen(base + "/api/healthz", timeout=5).close()
            return
        except OSError:
            time.sleep(0.2)
    sys.exit("Gitea did not start.")


def fill(base: str) -> None:
    def post(path: str, body: dict[str, str]) -> None:
        headers = {"Authorization": LOGIN, "Content-Type": "application/json"}
        request = urllib.request.Request(base + "/api/v1" + path, json.dumps(body).encode(), headers)
        urllib.request.urlopen(request, timeout=60).close()

    post("/user/repos", {"name": "parts"})
    for number in range(120):
        post("/repos/tester/parts/issues", {"title": f"Issue {number}"})
    for number in range(60):
        post("/repos/tester/parts/issues/1/comments", {"body": f"Comment {number}"})
    for number in range(75):
        post("/repos/tester/parts/labels", {"name": f"label {number}", "color": "#336699"})


def check(libretto: str, base: str) -> int:
    """The number of failures. Each list has to come whole, with a proven end."""
    repository = base + "/api/v1/repos/tester/parts"
    call = ["call", base + "/swagger.v1.json"]
    names = ["owner=tester", "repo=parts"]
    cases = [
        (["get", repository + "/issues"], 120, 4),
        (["get", repository + "/issues?limit=1000"], 120, 3),
        (["get", repository + "/issues?limit=10", "--parallel", "4"], 120, 12),
        (["get", repository + "/issues?since=2020-01-01T00:00:00Z"], 120, 4),
        # Its timeline states the length of the page as the total, so a round total like this one is probed.
        (["get", repository + "/issues/1/comments"], 60, 5),
        (["get", repository + "/labels?page=1"], 75, 3),
        (["get", repository + "/labels?limit=1000"], 75, 5),
        (["get", base + "/api/v1/repos/search"], 1, 1),
        ([*call, "issueListIssues", *names], 120, 4),
        ([*call, "issueListLabels", *names], 75, 4),
        ([*call, "issueGetComments", *names, "index=1"], 60, 5),
    ]
    failures = 0
    for arguments, count, most_requests in cases:
        command = [libretto, *arguments, "--strict", "-v", "-H", f"Authorization: {LOGIN}"]
        result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
        ids = [json.loads(line)["id"] for line in result.stdout.splitlines()]
        requests = sum("--> GET" in line and "/api/v1/" in line for line in result.stderr.splitlines())
        if result.returncode != 0 or len(set(ids)) != count or len(ids) != count or not 0 < requests <= most_requests:
            failures += 1
            print(f"{arguments}: {len(ids)} of {count} items in {requests} requests\n{result.stderr[-1000:]}")
    print(f"Gitea: {len(cases) - failures} passed, {failures} failed")
    return failures


def main(gitea: str, libretto: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        server, base = start(gitea, Path(folder))
        try:
            wait_for(base)
            fill(base)
            failures = check(libretto, base)
        finally:
            server.terminate()
            server.wait()
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
