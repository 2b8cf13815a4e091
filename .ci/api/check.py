"""Fails if a published crate has lost or changed anything that its last release promised.

The promises are read from rustdoc's JSON, under each feature in turn, and compared with those in
released.tsv. Run it on the oldest supported Rust, for which that file is written.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from promises import Crate, Promise
from signatures import Json

RELEASED = Path(__file__).with_name("released.tsv")
# Each of these features implies those before it.
FEATURES = ["", "vision", "ocr", "tesseract"]
# A new major version of one of these breaks dependents.
REEXPORTED = {"image", "nalgebra", "ndarray"}

# The promises under each feature.
Api = dict[str, set[Promise]]


def cargo(*arguments: str) -> str:
    # Only rustdoc's JSON needs unstable options, and only our crates are allowed them.
    crates = ",".join(f"gamevision_{name}" for name in ("adb", "core", "set", "tents", "words"))
    environment = {**os.environ, "RUSTC_BOOTSTRAP": crates}
    return subprocess.check_output(["cargo", *arguments], env=environment, text=True)


def of_manifest(package: Json) -> Iterator[Promise]:
    for feature, enabled in package["features"].items():
        yield "", f"feature {feature}"
        yield from (("", f"{feature} enables {one}") for one in enabled if one in FEATURES)
    for dependency in package["dependencies"]:
        if dependency["name"] in REEXPORTED and dependency["kind"] is None:
            yield "", f"{dependency['name']} {'.'.join(dependency['req'].split('.')[:2])}"


def of_library(package: Json, feature: str, target: Path) -> Iterator[Promise]:
    rustdoc = target / "doc" / f"{package['name'].replace('-', '_')}.json"
    # Every choice of features writes this file, so one that is left over proves nothing.
    rustdoc.unlink(missing_ok=True)
    choice = ["--package", package["name"], "--no-default-features", "--features", feature]
    cargo(
        "rustdoc", "--quiet", "--lib", *choice, "--", "-Zunstable-options", "--output-format=json"
    )
    return Crate(json.loads(rustdoc.read_text())).promises()


def current() -> Api:
    workspace = json.loads(cargo("metadata", "--no-deps", "--format-version=1"))
    api: Api = defaultdict(set)
    for package in (one for one in workspace["packages"] if one["publish"] is None):
        for feature in (one for one in FEATURES if not one or one in package["features"]):
            found = of_library(package, feature, Path(workspace["target_directory"]))
            promises = [*of_manifest(package), *found]
            api[feature] |= {(package["name"] + path, fact) for path, fact in promises}
    return api


def write(api: Api) -> None:
    """A line for each path: the first feature that has it, the path, and its facts."""
    seen: set[Promise] = set()
    lines: dict[str, list[str]] = defaultdict(list)
    for feature in FEATURES:
        for path, fact in sorted(api[feature] - seen):
            lines[f"{feature or '-'}\t{path}"].append(fact.strip())
        seen |= api[feature]
    RELEASED.write_text("".join("\t".join([key, *facts]) + "\n" for key, facts in lines.items()))


def broken(api: Api) -> Iterator[str]:
    kept = {(key or "-", path, fact.strip()) for key in api for path, fact in api[key]}
    for line in RELEASED.read_text().splitlines():
        feature, path, *facts = line.split("\t")
        yield from (f"{path}: {fact}" for fact in facts if (feature, path, fact) not in kept)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", action="store_true", help="rewrite released.tsv instead")
    if parser.parse_args().release:
        write(current())
        return 0
    losses = list(broken(current()))
    print(*(f"no longer so: {loss}" for loss in losses), f"{len(losses)} promises broken", sep="\n")
    return 1 if losses else 0


if __name__ == "__main__":
    sys.exit(main())
