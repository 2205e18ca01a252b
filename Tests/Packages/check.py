"""Generates packages, builds them with warnings as errors, and uses them.

Usage: check.py PRODUCTS sample | all | gitea GITEA | plugin GITEA | DESCRIPTION…
PRODUCTS is the folder of a debug build with its tests.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml
from valid_values import TooDeepError, ValueMaker

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SHOP = ROOT / "Tests/Fixtures/packages/shop.yaml"
CORPUS = os.environ.get("LIBRETTO_CORPUS")
SAMPLE = ["openapi/readme/petstore-3.1.json", "openapi/readme/schema-circular.json", "openapi/oai/v3.1/tictactoe.yaml"]
SEED = int(os.environ.get("LIBRETTO_SEED", "21"))
# So many values for each description, shared between its types.
VALUES = 2000
PLUGIN_MANIFEST = """// swift-tools-version: 6.2
import PackageDescription
let package = Package(
    name: "App", dependencies: [.package(url: "URL", branch: "main")],
    targets: [
        .executableTarget(
            name: "App", dependencies: [.product(name: "Libretto", package: "Libretto")],
            plugins: [.plugin(name: "LibrettoGenerator", package: "Libretto")])
    ])
"""


def run(*command: object, **options: Any) -> subprocess.CompletedProcess[str]:
    result = subprocess.run([str(word) for word in command], text=True, check=False, **options)
    if result.returncode != 0:
        sys.exit(f"{command[0]} failed with status {result.returncode}.")
    return result


def qualified(spelling: str, route: str, members: str) -> str:
    """A type that is spelled inside a route, as code outside it has to spell it."""
    inner = re.findall(r"^    public nonisolated [\w ]+ (\w+):", members, re.MULTILINE)
    return re.sub(r"(?<![\w.])\w+", lambda name: f"{route}.{name[0]}" if name[0] in inner else name[0], spelling)


class Package:
    """A generated package, compiled against the SDK's modules that are built already."""

    def __init__(self, products: Path, source: Path, module: str, folder: Path) -> None:
        self.products, self.source, self.module, self.folder = products, source, module, folder
        run(products / "libretto-cli", "swift", source, "--package", folder, "--name", module)

    def swiftc(self, *arguments: object) -> None:
        folders = [self.products / "Modules", *ROOT.glob("Modules/C*"), self.folder]
        flags = ["-swift-version", "6", "-warnings-as-errors", "-wmo", "-package-name", self.module]
        flags += ["-module-cache-path", self.products / "ModuleCache", *(f"-I{folder}" for folder in folders)]
        run("swiftc", *flags, *arguments, cwd=self.folder)

    def sources(self, module: str) -> list[Path]:
        return sorted((self.folder / "Sources" / module).rglob("*.swift"))

    def build(self, *flags: str) -> None:
        for module in [self.module, self.module + "Testing"]:
            outputs = ["-c", "-o", module + ".o", "-emit-module-path", module + ".swiftmodule"]
            self.swiftc("-parse-as-library", "-module-name", module, *outputs, *flags, *self.sources(module))

    def program(self, *sources: Path) -> Path:
        # A module's build folder keeps the objects of deleted sources, so the test bundle's own list is read.
        listed = next(self.products.glob("*Tests.product/Objects.LinkFileList")).read_text().replace("'", "")
        objects = [path for path in listed.splitlines() if re.search(r"/Libretto\w*(?<!Tests)\.build/[^/]+$", path)]
        # A type inside a deprecated route is deprecated too, and is tried like any other.
        flags = ["-Wwarning", "DeprecatedDeclaration", "-module-name", "User", "-o", "program"]
        self.swiftc(*sources, *self.folder.glob("*.o"), *objects, *flags)
        return self.folder / "program"

    def typed_schemas(self, maker: ValueMaker) -> Iterator[tuple[str, dict[str, Any]]]:
        """The Swift type of each operation's JSON reply and body, with its schema."""
        text = "".join(path.read_text() for path in self.sources(self.module))
        pattern = r"^/// (\w+) (\S+).*\n(?:@available.*\n)?public nonisolated struct (\w+): \w+Route.*\n((?:(?!}).*\n)*)"
        seen = set()
        for method, path, route, members in re.findall(pattern, text, re.MULTILINE):
            item = maker.resolved(maker.document["paths"].get(path, {}))
            if (method, path) in seen or not (operation := item.get(method.lower())):
                continue
            seen.add((method, path))
            replies = operation.get("responses", {})
            success = min((status for status in replies if str(status).startswith("2")), default=None, key=str)
            parameters = [maker.resolved(parameter) for parameter in operation.get("parameters", [])]
            body = next((each for each in parameters if each["in"] == "body"), operation.get("requestBody", {}))
            for declaration, holder in [("typealias Output =", replies.get(success, {})), ("var body:", body)]:
                holder = maker.resolved(holder)
                schema = holder.get("content", {}).get("application/json", holder).get("schema")
                found = re.search(rf"^    public {declaration} (.+?)\??\n", members, re.MULTILINE)
                if found and found[1] == "Success":
                    found = re.search(r"enum Success.*\n(?: *///.*\n)*.*case \w+\((.+?)\??\)", members)
                if schema and found and found[1] not in ["Data", "String", "UploadContent"]:
                    yield qualified(found[1], route, members), schema

    def round_trips(self) -> int:
        text = self.source.read_text()
        document = json.loads(text) if self.source.suffix == ".json" else yaml.load(text, TextDateLoader)
        # The values are made from one OpenAPI document.
        if "paths" not in document or re.search(r"\$ref\"?: *+['\"]?+[^#]", text):
            return 0
        maker = ValueMaker(document, SEED)
        schemas = dict(self.typed_schemas(maker))
        cases = []
        for position, schema in enumerate(schemas.values()):
            for _ in range(max(10, VALUES // len(schemas))):
                with suppress(TooDeepError):
                    ties = maker.ties
                    cases.append((position, maker.value(schema), maker.ties > ties))
        main = self.folder / "main.swift"
        additions = "".join(f"types.append({name}.self)\n" for name in schemas)
        table = f"var types: [any (Codable & Equatable).Type] = []\n{additions}" if schemas else ""
        if not table:
            return 0
        main.write_text(f"import {self.module}\n{table}runRoundTrips(of: types)\n")
        lines = "".join(f"{position}\t{json.dumps(value)}\n" for position, value, _ in cases)
        output = run(self.program(main, HERE / "RoundTrip.swift"), input=lines, stdout=subprocess.PIPE).stdout
        results = [json.loads(line) for line in output.split("\n")[:-1]]
        faults = [
            f"{list(schemas)[position]}: {json.dumps(value)[:600]}\n  gave {json.dumps(result)[:600]}"
            for (position, value, has_tie), result in zip(cases, results, strict=True)
            if "error" in result or result["value"] != value or (result["isUnknown"] and not has_tie)
        ]
        if faults:
            sys.exit("\n".join([*sorted(faults, key=len)[:5], f"{len(faults)} of {len(cases)} values failed."]))
        return len(cases)


class TextDateLoader(yaml.CSafeLoader):
    """Leaves dates as the text that they are in JSON."""


TextDateLoader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def check(products: Path, source: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        package = Package(products, source, "Shop", Path(folder))
        start = time.monotonic()
        package.build(*(["-default-isolation", "MainActor"] if source == SHOP else []))
        print(f"{source.name} builds in {time.monotonic() - start:.0f} s", flush=True)
        if source == SHOP:
            claims = run(package.program(HERE / "Shop/main.swift"), stdout=subprocess.PIPE).stdout
            print(claims, end="")
            if "FAILED" in claims:
                sys.exit(1)
        count = package.round_trips()
        if count == 0 and source == SHOP:
            sys.exit("No values were made.")
        print(f"{count} values decode and encode back equal", flush=True)


def check_gitea(products: Path, gitea: str) -> None:
    """SwiftPM builds this one, in a folder that is kept so that a second run does not build the SDK again."""
    sys.path.append(str(ROOT / "Tests/Servers"))
    import gitea_server

    folder = ROOT / ".build/gitea-package"
    (folder / "User/Sources/User").mkdir(parents=True, exist_ok=True)
    shutil.copy(HERE / "GiteaUser/main.swift", folder / "User/Sources/User")
    (folder / "User/Package.swift").write_text(
        "// swift-tools-version: 6.2\nimport PackageDescription\n"
        'let package = Package(name: "User", dependencies: [.package(path: "../Gitea")],\n'
        '    targets: [.executableTarget(name: "User", dependencies: ["Gitea"])])\n'
    )
    with gitea_server.running(gitea) as base:
        options = ["--package", "Gitea", "--name", "Gitea", "--libretto", "../.."]
        run(products / "libretto-cli", "swift", base + "/swagger.v1.json", *options, cwd=folder)
        flags = ["--product", "User", "-Xswiftc", "-warnings-as-errors", "-debug-info-format", "none"]
        run("swift", "build", "--quiet", "--disable-index-store", *flags, cwd=folder / "User")
        run(folder / "User/.build/debug/User", base + "/api/v1", "tester", gitea_server.PASSWORD)


def check_plugin(gitea: str) -> None:
    """An outside package that has only a description and a program, and gets Libretto by a git URL."""
    sys.path.append(str(ROOT / "Tests/Servers"))
    import gitea_server

    with tempfile.TemporaryDirectory() as name, gitea_server.running(gitea) as base:
        folder = Path(name)
        run("git", "init", "-q", "--bare", folder / "Libretto")
        run("git", "-C", folder / "Libretto", "fetch", "-q", "--depth", "1", ROOT, "HEAD:refs/heads/main")
        target = folder / "App/Sources/App"
        target.mkdir(parents=True)
        (folder / "App/Package.swift").write_text(PLUGIN_MANIFEST.replace("URL", (folder / "Libretto").as_uri()))
        shutil.copy(HERE / "PluginUser/main.swift", target)
        with urllib.request.urlopen(base + "/swagger.v1.json") as reply:
            (target / "openapi.yaml").write_text(yaml.dump(json.load(reply), Dumper=yaml.CSafeDumper, sort_keys=False))

        def generates() -> bool:
            flags = ["-Xswiftc", "-warnings-as-errors", "--disable-index-store"]
            result = subprocess.run(["swift", "build", *flags], cwd=folder / "App", capture_output=True, text=True, check=False)
            log = result.stdout + result.stderr
            if result.returncode != 0 or "warning:" in log:
                sys.exit(log[-3000:])
            return "Generating the API of App" in log

        runs = [generates()]
        run(folder / "App/.build/debug/App", base + "/api/v1", "tester", gitea_server.PASSWORD)
        # SwiftPM links any plugin's tool anew in the second build, and so runs it once more.
        generates()
        runs.append(generates())
        (target / "libretto.yaml").write_text("operations: [createCurrentUserRepo, issueCreateIssue, issueListIssues]\n")
        runs.append(generates())
        if runs != [True, False, True]:
            sys.exit(f"The plugin has to run for the first build and for a new input alone, but its runs were {runs}.")
        tool = next((folder / "App/.build/debug").glob("LibrettoGeneratorTool-tool"))
        if re.search("curl|curses", run("ldd", tool, stdout=subprocess.PIPE).stdout):
            sys.exit("The plugin's tool links libcurl or ncurses.")
        print("The plugin runs only when its inputs change")


def main() -> None:
    products, words = Path(sys.argv[1]).resolve(), sys.argv[2:]
    if words[0] == "gitea":
        check_gitea(products, words[1])
        return
    if words[0] == "plugin":
        check_plugin(words[1])
        return
    if words == ["sample"]:
        sources = [SHOP, ROOT / "Tests/Fixtures/export/awkward.yaml"]
        sources += [Path(CORPUS, name) for name in SAMPLE if CORPUS]
    elif words == ["all"]:
        rows = Path(CORPUS or sys.exit("Set LIBRETTO_CORPUS."), "expected.tsv").read_text().splitlines()[1:]
        sources = [Path(CORPUS, row.split("\t")[0]) for row in rows if not row.endswith("\t0")]
    else:
        sources = [Path(word).resolve() for word in words]
    for source in sources:
        check(products, source)


if __name__ == "__main__":
    main()
