"""The SDK's public declarations, read from the compiler's symbol graphs, and which of them can stand for which."""

import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from lib.samples import import_flags, run

# Every other product is a part of the first.
OUTER_MODULES: tuple[str, ...] = ("Libretto", "LibrettoAPISupport", "LibrettoTesting", "LibrettoURLSession")
TYPE_KINDS: set[str] = {"struct", "class", "enum", "protocol", "typealias", "associatedtype"}


@dataclass(frozen=True)
class Parameter:
    label: str
    type: str
    has_default: bool


@dataclass(frozen=True)
class Declaration:
    owner: str
    name: str
    text: str
    is_type: bool
    is_static: bool
    is_settable: bool
    # What a caller has to allow for, such as `throws`.
    demands: frozenset[str]
    parameters: tuple[Parameter, ...]
    # The type of a property, or what follows a function's parameters and effects.
    result: str

    @property
    def path(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    def stands_for(self, old: "Declaration", shown: set[str]) -> bool:
        """Whether a use of `old` still compiles, if it passes only what is required and the labels in `shown`."""
        if old.is_type or self.is_type:
            return old.is_type == self.is_type
        if (self.is_static, self.result) != (old.is_static, old.result) or not self.demands <= old.demands:
            return False
        if old.is_settable and not self.is_settable:
            return False
        passed = [one for one in old.parameters if not one.has_default or one.label in shown or one.label == "_"]
        for parameter in self.parameters:
            if passed and (parameter.label, parameter.type) == (passed[0].label, passed[0].type):
                if passed.pop(0).has_default and not parameter.has_default:
                    return False
            elif not parameter.has_default:
                return False
        return not passed


def split_arguments(text: str, brackets: str = "([{") -> tuple[list[str], str]:
    """Cuts what follows an opening parenthesis into its arguments, and what is after the closing one."""
    closing = {")", "]", "}"} | ({">"} if "<" in brackets else set())
    arguments, depth = [""], 0
    for token in re.finditer(r'->|"[^"]*"|.', text, re.DOTALL):
        depth += (token[0] in set(brackets)) - (token[0] in closing)
        if depth < 0:
            return [argument.strip() for argument in arguments if argument.strip()], text[token.end() :]
        if token[0] == "," and depth == 0:
            arguments.append("")
        else:
            arguments[-1] += token[0]
    return [], ""


def read_declaration(symbol: dict[str, Any]) -> Declaration:
    *owner, title = symbol["pathComponents"]
    kind = symbol["kind"]["identifier"].removeprefix("swift.")
    text = "".join(fragment["spelling"] for fragment in symbol["declarationFragments"])
    name, _, labels = title.partition("(")
    # A caller never writes the name of a generic parameter.
    plain = text.replace("Self.", "")
    for generic in symbol.get("swiftGenerics", {}).get("parameters", []):
        plain = re.sub(rf"(?<![.\w]){generic['name']}\b", f"T{generic['depth']}_{generic['index']}", plain)
    head, _, tail = plain.partition(f" {name}" if f" {name}" in plain else name)
    parameters: list[Parameter] = []
    if labels:
        opening, _, tail = tail.partition("(")
        head += " failable" * opening.startswith("?")
        arguments, tail = split_arguments(tail, "([{<")
        for label, argument in zip(labels.split(":"), arguments):
            spelling, equals, _ = argument.split(": ", 1)[-1].partition(" = ")
            parameters.append(Parameter(label, spelling, bool(equals)))
    tail, _, accessors = tail.partition(" {")
    effects = re.match(r"( async| throws(\(\w+\))?| rethrows)*", tail)[0]
    return Declaration(
        owner=".".join(owner),
        name=name,
        text=text,
        is_type=kind in TYPE_KINDS,
        is_static=kind.startswith("type.") or kind == "enum.case",
        is_settable="set" in accessors or ("var" in head.split() and not accessors),
        demands=frozenset(re.findall(r"async|throws|mutating|failable|@MainActor", head + effects + accessors)),
        parameters=tuple(parameters),
        result=tail.removeprefix(effects),
    )


class SDK:
    """One version's declarations."""

    def __init__(self, graphs: Path) -> None:
        parts = [json.loads(file.read_text()) for file in sorted(graphs.glob("*.symbols.json"))]
        symbols = {symbol["identifier"]["precise"]: symbol for part in parts for symbol in part["symbols"]}
        self.by_name: dict[str, list[Declaration]] = defaultdict(list)
        for declaration in map(read_declaration, symbols.values()):
            self.by_name[declaration.name].append(declaration)
        paths = {key: ".".join(symbol["pathComponents"]) for key, symbol in symbols.items()}
        self.protocols: set[str] = {
            paths[key] for key, symbol in symbols.items() if symbol["kind"]["identifier"] == "swift.protocol"
        }
        self.parents: dict[str, set[str]] = defaultdict(set)
        for link in (link for part in parts for link in part["relationships"]):
            if link["kind"] in ("conformsTo", "inheritsFrom") and link["source"] in paths:
                parent = paths.get(link["target"]) or link.get("targetFallback", "").rpartition(".")[2]
                self.parents[paths[link["source"]]].add(parent)

    def lineage(self, path: str) -> set[str]:
        """A type, and all that it conforms to or inherits from."""
        return {path}.union(*(self.lineage(parent) for parent in self.parents.get(path, ())))

    def members(self, owner: str, name: str) -> list[Declaration]:
        lineage = self.lineage(owner)
        return [declaration for declaration in self.by_name.get(name, []) if declaration.owner in lineage]


def must(command: list[str], folder: Path) -> None:
    for fault in run(command, str(folder)):
        sys.exit(fault)


def products(checkout: Path) -> set[str]:
    return {folder.name for folder in checkout.glob("Modules/Libretto*")} - {"LibrettoPlumbing"}


def write_graphs(modules: Path, checkout: Path, graphs: Path) -> None:
    target = json.loads(subprocess.check_output(["swiftc", "-print-target-info"]))["target"]["triple"]
    command = ["swift", "symbolgraph-extract", "-target", target, "-skip-synthesized-members", "-output-dir", "."]
    command += [*import_flags(modules, checkout)]
    command += ["-experimental-allowed-reexported-modules=" + ",".join(sorted(products(checkout)))]
    for module in products(checkout).intersection(OUTER_MODULES):
        must([*command, "-module-name", module], graphs)


def write_graphs_from_source(checkout: Path, graphs: Path) -> None:
    """Compiles declarations alone, which takes seconds where a build takes minutes."""
    sources = {folder.name: sorted(folder.rglob("*.swift")) for folder in checkout.glob("Modules/Libretto*")}
    imports = {
        module: {
            name for file in files for name in re.findall(r"\bimport (Libretto\w*)$", file.read_text(), re.MULTILINE)
        }
        for module, files in sources.items()
    }
    with tempfile.TemporaryDirectory() as modules:
        command = ["swiftc", "-emit-module", "-wmo", "-parse-as-library", "-swift-version", "6", "-package-name", "sdk"]
        command += ["-Xfrontend", "-experimental-skip-non-inlinable-function-bodies-without-types"]
        command += import_flags(Path(modules), checkout)
        for module in TopologicalSorter(imports).static_order():
            must([*command, *map(str, sources[module]), "-module-name", module], Path(modules))
        write_graphs(Path(modules), checkout, graphs)
