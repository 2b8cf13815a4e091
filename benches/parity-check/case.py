"""One call of a primitive, OpenCV's answer to it, and how far ours may be from that."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


@dataclass(frozen=True)
class Tolerance:
    """A value may be out by `absolute` plus `relative` times its size, but only `share` of them."""

    absolute: float = 0.0
    relative: float = 0.0
    share: float = 1.0

    def __str__(self) -> str:
        limits = [(self.absolute, ""), (self.relative, " of the value")]
        error = " + ".join(f"{limit:g}{unit}" for limit, unit in limits if limit) or "nothing"
        return error if self.share == 1 else f"{error}, in {self.share:.2%} of values"


EXACT = Tolerance()


@dataclass(frozen=True)
class Case:
    """`expected` holds NaN where OpenCV's answer is undefined."""

    name: str
    pictures: Sequence[Array]
    expected: Sequence[ArrayLike]
    arguments: dict[str, Any] = field(default_factory=dict)
    tolerance: Tolerance = EXACT
    unit: float = 1.0
    """What both answers are divided by before they are compared."""


@dataclass
class Tally:
    """What has been seen of one primitive."""

    tolerance: Tolerance
    calls: int = 0
    values: int = 0
    differing: int = 0
    worst: float = 0.0
    """The largest error, as a share of what is allowed."""
    first_failure: str = ""

    def add(self, case: Case, ours: Sequence[Array], source: str) -> None:
        self.calls += 1
        expected = [np.ravel(values) for values in case.expected]
        if [values.size for values in ours] != [values.size for values in expected]:
            self.fail(case, source, "the sizes differ")
            return
        for our, their in zip(ours, expected, strict=True):
            if np.array_equal(our, their):
                self.values += their.size
                continue
            is_defined = ~np.isnan(their)
            our, their = (values[is_defined].astype(float) / case.unit for values in (our, their))
            errors = np.abs(our - their)
            allowed = self.tolerance.absolute + self.tolerance.relative * np.abs(their)
            self.values += their.size
            self.differing += int(np.count_nonzero(errors))
            self.worst = max(self.worst, (errors / np.maximum(allowed, 1e-300)).max(initial=0.0))
            if not (errors <= allowed).all():
                self.fail(case, source, f"a value is out by {errors.max():g}")

    def fail(self, case: Case, source: str, reason: str) -> None:
        if not self.first_failure:
            shapes = [picture.shape for picture in case.pictures]
            self.first_failure = f"{reason}: {source} {shapes} {case.arguments!s:.200}"

    def failure(self) -> str:
        """Why the primitive fails, or nothing if it passes."""
        if self.differing > self.tolerance.share * self.values:
            return self.first_failure or "too many values differ"
        return self.first_failure if self.values or self.first_failure else "nothing was compared"
