"""Runs a .http file against a Gitea, green and then red. Usage: gitea_running.py GITEA LIBRETTO"""

import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from gitea_server import PASSWORD, api, running
from gitea_sign_in import User, expect

REQUESTS: str = """
@repo = {{base}}/repos/tester/notes
@token = {{login.response.body.$.sha1}}

# @name login
# @expect status 201
POST {{base}}/users/tester/tokens
Authorization: Basic tester:{{$processEnv GITEA_PASSWORD}}
Content-Type: application/json

{"name": "run-{{$guid}}", "scopes": ["write:issue"]}

###
# @name create
# @expect status 201
POST {{repo}}/issues
Authorization: token {{token}}
Content-Type: application/json

{"title": "Found by a run", "body": "At {{$datetime iso8601}}"}

### Read it back
# @expect $.title == "Found by a run"
# @expect $.body == {{create.request.body.$.body}}
# @expect $.labels count 0
# @expect header Content-Type contains json
GET {{repo}}/issues/{{create.response.body.$.number}}
Authorization: token {{token}}
"""


def check(user: User, base: str, folder: Path) -> None:
    api(base, "/user/repos", {"name": "notes", "private": True})
    user.environment["GITEA_PASSWORD"] = PASSWORD
    file, report = folder / "issues.http", folder / "report.xml"
    (folder / "http-client.env.json").write_text(f'{{"local": {{"base": "{base}/api/v1"}}}}')
    command = ["run", str(file), "--env", "local", "--junit", str(report)]

    file.write_text(REQUESTS)
    # Gitea sends nulls that its description does not allow.
    overlay = folder / "gitea.yaml"
    green = user.run(*command, "--check", base + "/swagger.v1.json", "--mend", str(overlay))
    expect("3 passed" in green and "not checked" not in green, green)
    expect(ElementTree.parse(report).getroot().get("failures") == "0", report.read_text())

    file.write_text(REQUESTS.replace('== "Found', '== "Lost'))
    red = user.run(*command, "-v", status=1)
    expect('expected $.title == "Lost by a run", found "Found by a run"' in red, red)
    expect(len(ElementTree.parse(report).findall(".//failure")) == 1, report.read_text())
    secrets = [PASSWORD] + [token["token_last_eight"] for token in api(base, "/users/tester/tokens")]
    written = green + red + report.read_text() + overlay.read_text()
    expect(not any(secret in written for secret in secrets), "A secret was written")

    user.run("add", "gitea", base)
    file.write_text(f'# @expect $.login == "tester"\nGET /user\n###\nGET {base}/api/v1/repos/tester/notes/issues\n')
    user.run("run", str(file), "--profile", "gitea", status=1)
    user.run("login", "@gitea", "--username", "tester", typed=PASSWORD + "\n")
    signed_in = user.run("run", str(file), "--profile", "gitea", "--check", "--overlay", str(overlay))
    expect("2 passed" in signed_in and "not checked" not in signed_in, signed_in)
    print("Gitea: a .http file runs green, red when a check is changed, and with a stored sign-in")


def main(gitea: str, libretto: str) -> None:
    with running(gitea) as base, tempfile.TemporaryDirectory() as home:
        check(User(libretto, home), base, Path(home))


if __name__ == "__main__":
    main(*sys.argv[1:])
