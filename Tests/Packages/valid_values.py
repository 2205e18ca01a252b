"""Makes seeded values that a schema allows. It shares no code with the generator, which it checks."""

import random
from typing import Any

WORDS: list[str] = ["plain", "a b", 'q"\\/', "ü€😀", "12"]
FORMATS: dict[str, list[str]] = {
    "date": ["2030-01-31", "0999-12-01"],
    "date-time": ["2030-01-31T12:00:00Z", "2030-01-31T12:00:00.123456+05:30", "2030-01-31T12:00:00"],
}


class TooDeepError(Exception):
    """The schema's required members lead on without end."""


class ValueMaker:
    def __init__(self, document: dict[str, Any], seed: int) -> None:
        self.document = document
        self.random = random.Random(seed)
        # How many objects were made that another alternative takes just as well.
        self.ties = 0

    def resolved(self, node: dict[str, Any]) -> dict[str, Any]:
        while "$ref" in node:
            target = self.document
            for key in node["$ref"].split("/")[1:]:
                target = target[key.replace("~1", "/")]
            node = target
        return node

    def merged(self, *schemas: dict[str, Any]) -> dict[str, Any]:
        """One schema with the keywords of all, and of their `allOf`."""
        result: dict[str, Any] = {}
        for written in schemas:
            schema = self.resolved(written)
            own = {key: value for key, value in schema.items() if key != "allOf"}
            for part in [*(self.merged(part) for part in schema.get("allOf", [])), own]:
                joined = {"required": result.get("required", []) + part.get("required", [])}
                if "properties" in part:
                    joined["properties"] = result.get("properties", {}) | part["properties"]
                result |= part | joined
        return result

    def value(self, written: dict[str, Any], depth: int = 0) -> Any:
        if depth > 24:
            raise TooDeepError
        schema = self.merged(written)
        pick = self.random.choice
        if schema.get("nullable") and depth > 0 and (depth > 4 or self.random.random() < 0.2):
            return None
        if options := schema.get("oneOf") or schema.get("anyOf"):
            return self.alternative(schema, pick(options), depth)
        if "const" in schema or "enum" in schema:
            return pick([value for value in schema.get("enum", [schema.get("const")]) if value is not None] or [None])
        kind = schema.get("type")
        if isinstance(kind, list):
            kind = pick(kind)
            if kind == "string" and schema.get("format", "").startswith("int"):
                return "12"
        if kind is None and "items" in schema:
            kind = "array"
            if isinstance(schema["items"], dict) and self.random.random() < 0.5:
                return self.value(schema["items"], depth + 1)
        if kind == "array":
            count = 0 if depth > 4 else self.random.randint(0, 2)
            items = schema.get("items", {})
            # A list gives the schema of each position.
            return [self.value(each, depth + 1) for each in (items if isinstance(items, list) else [items] * count)]
        if kind == "object" or "properties" in schema or "additionalProperties" in schema:
            return self.object(schema, depth)
        scalars = {
            "null": [None],
            "boolean": [True, False],
            "integer": [0, 7, 2**53 + 1],
            "number": [0.1, 2.5, 3],
            "string": FORMATS.get(schema.get("format", ""), WORDS),
            "file": WORDS,
        }
        return pick(scalars.get(kind, ["any", 1, {"a": [None]}]))

    def alternative(self, schema: dict[str, Any], option: dict[str, Any], depth: int) -> Any:
        shared = {key: schema[key] for key in ["type", "properties", "required"] if key in schema}
        value = self.value(self.merged(shared, option), depth + 1)
        if (discriminator := schema.get("discriminator")) and "$ref" in option:
            key, name = discriminator["propertyName"], option["$ref"].split("/")[-1]
            tags = [tag for tag, target in discriminator.get("mapping", {}).items() if target.split("/")[-1] == name]
            own = self.merged(self.merged(option).get("properties", {}).get(key, {}))
            value[key] = own.get("const", tags[0] if tags else name)
        elif isinstance(value, dict):
            fits = [self.fit(value, self.merged(shared, each)) for each in schema.get("oneOf") or schema["anyOf"]]
            self.ties += max(fits) >= 0 and fits.count(max(fits)) > 1
        return value

    def fit(self, value: dict[str, Any], schema: dict[str, Any]) -> int:
        """How many of the members `schema` describes, or -1 if it rules the object out."""
        properties = {key: self.merged(each) for key, each in schema.get("properties", {}).items()}
        if schema.get("type", "object") != "object" or not set(schema["required"]) <= set(value):
            return -1
        known = [key for key in value if key in properties]
        is_allowed = all(value[key] is None or value[key] in properties[key].get("enum", [value[key]]) for key in known)
        return len(known) if is_allowed else -1

    def object(self, schema: dict[str, Any], depth: int) -> dict[str, Any]:
        properties = schema.get("properties", {})
        members = {
            key: self.value(properties.get(key, {}), depth + 1)
            for key in dict.fromkeys([*properties, *schema["required"]])
            if key in schema["required"] or self.random.random() < 0.7 / (1 + depth)
        }
        extras = schema.get("additionalProperties", True)
        # An object of unknown members alone is rightly taken for a new kind.
        if extras is not False and (members or not properties) and depth < 4 and self.random.random() < 0.3:
            members["added later"] = self.value(extras if isinstance(extras, dict) else {}, depth + 1)
        return members
