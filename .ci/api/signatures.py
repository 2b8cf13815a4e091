"""Types, bounds and signatures from rustdoc's JSON, written much as Rust writes them."""

from dataclasses import dataclass
from typing import Any

Json = Any


def variant_of(value: Json) -> tuple[str, Json]:
    """The name and the content of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def enclosed(parts: list[str], before: str = "<", after: str = ">") -> str:
    return before + ", ".join(parts) + after if parts else ""


@dataclass(frozen=True)
class Writer:
    paths: dict[str, Json]

    def name(self, identifier: int, fallback: str) -> str:
        """An item's crate and name, without the modules between, which may be private."""
        path = self.paths.get(str(identifier), {"path": [fallback]})["path"]
        is_standard = path[0] in {"core", "alloc", "std"}
        return str(path[-1] if is_standard or len(path) == 1 else f"{path[0]}::{path[-1]}")

    def path(self, path: Json) -> str:
        return self.name(path["id"], path["path"]) + self.arguments(path["args"])

    def arguments(self, arguments: Json) -> str:
        if not arguments:
            return ""
        kind, inner = variant_of(arguments)
        if kind == "parenthesized":
            return self.call(inner["inputs"], inner["output"])
        parts = [self.term(argument) for argument in inner["args"]]
        for constraint in inner["constraints"]:
            kind, binding = variant_of(constraint["binding"])
            rule = f" = {self.term(binding)}" if kind == "equality" else f": {self.bounds(binding)}"
            parts.append(constraint["name"] + rule)
        return enclosed(parts)

    def term(self, term: Json) -> str:
        kind, inner = variant_of(term)
        if kind == "type":
            return self.type(inner)
        return str(inner if kind == "lifetime" else inner["expr"])

    def bounds(self, bounds: Json) -> str:
        parts = []
        for kind, inner in map(variant_of, bounds):
            if kind == "trait_bound":
                parts.append("?" * (inner["modifier"] == "maybe") + self.path(inner["trait"]))
            elif kind == "use":
                parts.append(f"use<{', '.join(variant_of(one)[1] for one in inner)}>")
            else:
                parts.append(inner)
        return " + ".join(parts)

    def type(self, type_: Json) -> str:
        kind, inner = variant_of(type_)
        match kind:
            case "generic" | "primitive":
                text = inner
            case "resolved_path":
                text = self.path(inner)
            case "tuple":
                text = f"({', '.join(map(self.type, inner))})"
            case "slice":
                text = f"[{self.type(inner)}]"
            case "array":
                text = f"[{self.type(inner['type'])}; {inner['len']}]"
            case "borrowed_ref":
                lifetime = f"{inner['lifetime']} " if inner["lifetime"] else ""
                text = f"&{lifetime}{'mut ' * inner['is_mutable']}{self.type(inner['type'])}"
            case "impl_trait":
                text = f"impl {self.bounds(inner)}"
            case "dyn_trait":
                text = "dyn " + " + ".join(self.path(one["trait"]) for one in inner["traits"])
                text += f" + {inner['lifetime']}" if inner["lifetime"] else ""
            case "function_pointer":
                text = "fn" + self.signature(inner["sig"])
            case "qualified_path":
                text = f"{self.type(inner['self_type'])}::{inner['name']}"
            case _:
                raise NotImplementedError(f"a type of the kind {kind}")
        return str(text)

    def call(self, inputs: Json, output: Json) -> str:
        result = f" -> {self.type(output)}" if output else ""
        return f"({', '.join(map(self.type, inputs))}){result}"

    def signature(self, signature: Json) -> str:
        return self.call([type_ for _, type_ in signature["inputs"]], signature["output"])

    def generics(self, generics: Json) -> str:
        """The parameters, and after them what `where` asks of them."""
        parts = []
        for parameter in generics["params"]:
            kind, inner = variant_of(parameter["kind"])
            if kind == "lifetime":
                bounds = " + ".join(inner["outlives"])
            elif kind == "const":
                bounds = self.type(inner["type"])
            elif inner["is_synthetic"]:
                continue
            else:
                bounds = self.bounds(inner["bounds"])
                bounds += f" = {self.type(inner['default'])}" if inner["default"] else ""
            parts.append(parameter["name"] + (f": {bounds}" if bounds else ""))
        for kind, inner in map(variant_of, generics["where_predicates"]):
            if kind == "bound_predicate":
                parts.append(f"{self.type(inner['type'])}: {self.bounds(inner['bounds'])}")
            else:
                parts.append(f"{inner['lifetime']}: {' + '.join(inner['outlives'])}")
        return enclosed(parts)
