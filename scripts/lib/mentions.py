"""Finds the declarations that a page shows, in its Swift samples and between backticks."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from lib.declarations import SDK, Declaration, split_arguments
from lib.samples import BLOCK

# A name, after what it is a member of or the keyword that declares it.
NAME: re.Pattern[str] = re.compile(r"(?P<keyword>\b(?:func|var|let|typealias) )?\b(?P<name>[A-Za-z_]\w*)")
RECEIVER: re.Pattern[str] = re.compile(r"(\w*)\??\.$")
CALL: re.Pattern[str] = re.compile(r"(?:<[^<>()]*>)?\(")
STRING_OR_COMMENT: re.Pattern[str] = re.compile(r'#".*?"#|""".*?"""|"(?:\\.|[^"\\\n])*"|//[^\n]*', re.DOTALL)


@dataclass(frozen=True)
class Mention:
    name: str
    # `client` in `client.send`, an empty text in `.send`, and None in `send`.
    receiver: str | None
    # None unless it is written as a call.
    labels: frozenset[str] | None
    # A sample declares it, so it is either a protocol's requirement or the sample's own.
    is_declared: bool


def spans(text: str) -> list[str]:
    """What a page has between backticks, outside its blocks."""
    return [match[2] for match in re.finditer(r"(`+)(.+?)\1", BLOCK.sub("", text), re.DOTALL)]


def labels_of(arguments: str) -> frozenset[str]:
    starts = (re.match(r"(?:\w+:)+|\w+(?= \w+:)", argument) for argument in split_arguments(arguments)[0])
    return frozenset(label for start in starts if start for label in start[0].split(":")) - {"", "_"}


def mentions(code: str, is_sample: bool) -> Iterator[Mention]:
    for match in NAME.finditer(code):
        name, is_declared = match["name"], is_sample and bool(match["keyword"])
        receiver = RECEIVER.search(code[max(0, match.start() - 60) : match.start()])
        is_label = code.startswith(":", match.end()) and not match["keyword"]
        if name[0].islower() and not receiver and not is_declared and (is_sample or is_label):
            continue
        call = CALL.match(code, match.end())
        yield Mention(name, receiver and receiver[1], call and labels_of(code[call.end() :]), is_declared)


class Page:
    def __init__(self, text: str, sdk: SDK) -> None:
        self.sdk: SDK = sdk
        samples = [code for language, code in BLOCK.findall(text) if re.match(r"swift(?! Package)", language)]
        pieces = [(code, True) for code in samples] + [(span, False) for span in spans(text)]
        pieces = [(STRING_OR_COMMENT.sub('""', code), is_sample) for code, is_sample in pieces]
        self.has_swift: bool = bool(samples)
        self.words: set[str] = {word for code, _ in pieces for word in re.findall(r"\w+", code)}
        self.mentions: set[Mention] = {mention for piece in pieces for mention in mentions(*piece)}

    def shown(self) -> Iterator[list[Declaration]]:
        """For each thing that the page shows, the overloads that it could be."""
        for mention in self.mentions:
            overloads: dict[str, list[Declaration]] = defaultdict(list)
            for declaration in self.meanings(mention):
                if not declaration.is_type:
                    overloads[declaration.owner].append(declaration)
                    continue
                yield [declaration]
                if mention.labels is not None:
                    overloads[declaration.path] += self.sdk.members(declaration.path, "init")
            yield from filter(None, (closest(group, mention.labels) for group in overloads.values()))

    def meanings(self, mention: Mention) -> list[Declaration]:
        """Prose has no types, so a member belongs to the type that its receiver or else its page suggests."""
        found = self.sdk.by_name.get(mention.name, [])
        if mention.is_declared:
            lineage = set().union(*map(self.sdk.lineage, self.words & self.sdk.protocols))
            return [one for one in found if one.owner in lineage]
        receiver = mention.receiver
        if receiver and receiver[0].isupper():
            types = [one for one in self.sdk.by_name.get(receiver, []) if one.is_type]
            return [member for one in types for member in self.sdk.members(one.path, mention.name)]
        if receiver is None and (top_level := [one for one in found if not one.owner]):
            return top_level
        by_receiver = [one for one in found if receiver and one.owner.lower().endswith(receiver.lower())]
        by_page = [one for one in found if self.words & set(one.owner.split("."))]
        return by_receiver or by_page or (found if self.has_swift else [])


def closest(overloads: list[Declaration], labels: frozenset[str] | None) -> list[Declaration]:
    """The overloads that take these labels, and need the fewest others."""
    if labels is None:
        return overloads

    def lacking(overload: Declaration) -> int:
        return len({one.label for one in overload.parameters if not one.has_default} - labels - {"_"})

    fitting = [overload for overload in overloads if labels <= {one.label for one in overload.parameters}]
    return [overload for overload in fitting if lacking(overload) == min(map(lacking, fitting))]
