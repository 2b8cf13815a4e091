"""What a crate promises its dependents, as facts about each public path.

A compatible change only adds facts. So where an addition would break a dependent, as a variant of
an exhaustive enum does, the whole list is one fact.
"""

from collections.abc import Iterator

from signatures import Json, Writer, variant_of

# A public path, and one fact about it.
Promise = tuple[str, str]

UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "UnsafeUnpin"}


class Crate:
    def __init__(self, rustdoc: Json) -> None:
        self.index: dict[str, Json] = rustdoc["index"]
        self.root: int = rustdoc["root"]
        self.write = Writer(rustdoc["paths"])

    def promises(self) -> Iterator[Promise]:
        return self.members("", self.index[str(self.root)]["inner"]["module"]["items"])

    def items(self, identifiers: list[int | None]) -> list[Json]:
        return [self.index[str(one)] for one in identifiers if str(one) in self.index]

    def members(self, parent: str, identifiers: list[int | None]) -> Iterator[Promise]:
        for item in self.items(identifiers):
            if use := item["inner"].get("use"):
                yield from self.reexport(parent, use)
            else:
                yield from self.item(f"{parent}::{item['name']}", item)

    def reexport(self, parent: str, use: Json) -> Iterator[Promise]:
        path = f"{parent}::{use['name']}"
        target = self.index.get(str(use["id"]))
        if target is None or target["crate_id"] != 0:
            yield path, "use " + self.write.name(use["id"], use["source"]) + "::*" * use["is_glob"]
        elif use["is_glob"]:
            yield from self.members(parent, target["inner"]["module"]["items"])
        else:
            yield from self.item(path, target)

    def item(self, path: str, item: Json) -> Iterator[Promise]:
        kind, inner = variant_of(item["inner"])
        generics = self.write.generics(inner["generics"]) if "generics" in inner else ""
        is_open = "non_exhaustive" in item["attrs"]
        match kind:
            case "module":
                yield path, "mod"
                yield from self.members(path, inner["items"])
            case "function":
                unsafe = "unsafe " * inner["header"]["is_unsafe"]
                yield path, f"{unsafe}fn{generics}{self.write.signature(inner['sig'])}"
                if inner["header"]["is_const"]:
                    yield path, "const"
            case "struct" | "variant":
                yield path, kind + generics
                yield from self.fields(path, inner["kind"], is_open=is_open)
            case "enum":
                yield path, kind + generics
                yield from self.variants(path, inner["variants"], is_open=is_open)
            case "trait":
                yield path, f"trait{generics}: {self.write.bounds(inner['bounds'])}"
                yield from self.trait(path, inner)
            case "struct_field":
                yield path, self.write.type(inner)
            case "constant" | "assoc_const" | "static" | "type_alias" | "assoc_type":
                type_ = self.write.type(inner["type"]) if inner["type"] else ""
                yield path, f"{kind}{generics} {type_}"
            case _:
                yield path, kind
        if kind in {"struct", "enum"}:
            yield from self.impls(path, inner["impls"])

    def fields(self, path: str, shape: Json, *, is_open: bool) -> Iterator[Promise]:
        kind, inner = variant_of(shape)
        fields, hides_some = inner or [], None in (inner or [])
        if isinstance(inner, dict):
            fields, hides_some = inner["fields"], inner["has_stripped_fields"]
        yield from self.members(path, fields)
        if not (is_open or hides_some):
            names = sorted(field["name"] for field in self.items(fields))
            yield path, f"{kind} of exactly {{{', '.join(names)}}}"

    def variants(self, path: str, variants: Json, *, is_open: bool) -> Iterator[Promise]:
        yield from self.members(path, variants)
        items = self.items(variants)
        if not is_open:
            yield path, f"of exactly {{{', '.join(item['name'] for item in items)}}}"
        if all(item["inner"]["variant"]["kind"] == "plain" for item in items):
            value = -1
            for item in items:
                given = item["inner"]["variant"]["discriminant"]
                value = int(given["value"]) if given else value + 1
                yield f"{path}::{item['name']}", f"= {value}"

    def trait(self, path: str, trait: Json) -> Iterator[Promise]:
        yield from self.members(path, trait["items"])
        items = self.items(trait["items"])
        required = [one for one in items if not one["inner"].get("function", {}).get("has_body")]
        yield path, f"requires {{{', '.join(sorted(item['name'] for item in required))}}}"
        if trait["is_dyn_compatible"]:
            yield path, "dyn"
        for impl in self.items(trait["implementations"]):
            yield path, "for " + self.write.type(impl["inner"]["impl"]["for"])

    def impls(self, path: str, identifiers: Json) -> Iterator[Promise]:
        for impl in (item["inner"]["impl"] for item in self.items(identifiers)):
            if impl["trait"] is None:
                yield from self.members(path, impl["items"])
            elif not (impl["blanket_impl"] or impl["is_negative"]):
                trait = self.write.path(impl["trait"])
                if trait not in UNSTABLE_TRAITS:
                    yield path, self.header(path, trait, impl)

    def header(self, path: str, trait: str, impl: Json) -> str:
        """An impl of a trait, with as much as tells it from another."""
        subject = self.write.type(impl["for"])
        is_own = subject.partition("<")[0].endswith("::" + path.rpartition("::")[2])
        text = f"impl{self.write.generics(impl['generics'])} {trait}"
        text += "" if is_own else f" for {subject}"
        for item in self.items(impl["items"]):
            if chosen := item["inner"].get("assoc_type"):
                text += f", {item['name']} = {self.write.type(chosen['type'])}"
        return text
