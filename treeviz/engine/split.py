"""One question to ask of a row."""

from dataclasses import dataclass

import numpy as np

from treeviz.engine.nodes import NONE, Floats, Ints, Struct, Structs


@dataclass(frozen=True)
class Split:
    """A threshold on a number, or a branch for each of some categories.

    A threshold of infinity parts present values from missing ones.
    """

    feature: int
    threshold: float = np.nan
    codes: tuple[int, ...] = ()  # ascending
    branches: tuple[int, ...] = ()  # one for each code
    missing_branch: int = NONE
    saw_missing: bool = False
    other_branch: int = NONE  # for the categories that are not in `codes`

    @property
    def n_branches(self) -> int:
        return max(1, self.missing_branch, *self.branches) + 1

    def branch_of(self, values: Floats) -> Ints:
        """The branch of each encoded value."""
        if self.codes:
            place = np.minimum(np.searchsorted(self.codes, values), len(self.codes) - 1)
            known = np.take(self.codes, place) == values
            branch = np.where(known, np.take(self.branches, place), self.other_branch)
        else:
            branch = (values > self.threshold).astype(np.int64)
        return np.where(np.isnan(values), self.missing_branch, branch)


def levels_of(holder: Struct, levels: Structs) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The codes and branches of a node or a cut."""
    own = levels[holder.first_level : holder.first_level + holder.n_levels]
    return tuple(own["code"].tolist()), tuple(own["branch"].tolist())
