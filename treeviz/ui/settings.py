"""Everything that a visitor has chosen: the cache's key and the content of the URL."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, get_type_hints

from treeviz.data.datasets import DATASETS, DEFAULT_NOISE, DEFAULT_SIZE
from treeviz.data.problem import Split
from treeviz.data.target import Task
from treeviz.figures.overfitting_text import PARAMETERS
from treeviz.ui.fields import Field, Flag, NamedNumbers, Names, Number, Option, Portion

UPLOAD = "upload"
SOURCES = {key: dataset.title for key, dataset in DATASETS.items()} | {UPLOAD: "Your table"}
TASKS = {None: "Automatic", "classification": "Classification", "regression": "Regression"}
SPLITS = {"stratified": "Stratified", "random": "Random", "order": "In order"}
ALGORITHMS = {"cart": "CART", "id3": "ID3", "c4.5": "C4.5"}
CRITERIA: dict[str, dict[str, str]] = {
    "classification": {"gini": "Gini", "entropy": "Entropy"},
    "regression": {"squared_error": "Squared error", "absolute_error": "Absolute error"},
}
ANY_CRITERION = CRITERIA["classification"] | CRITERIA["regression"]
WEIGHTS = {None: "Equal for each row", "balanced": "Equal for each class"}
ALL = {None: "All"}
DRAWS = {None: "All", "sqrt": "Square root", "log2": "Logarithm"}
VOTES = {"soft": "Soft", "hard": "Hard"}
MODELS = {"tree": "Tree", "forest": "Forest"}
ORDERS = {"best": "Best first", "level": "Level by level", "depth": "Depth first"}
DEMOS = {
    "curve": "Curve",
    "three": "Three trees",
    "memorising": "Memorising",
    "pruning": "Pruning",
    "instability": "Instability",
    "bias": "Bias, variance",
    "learning": "More rows",
}
FOREST_PARTS = {
    "watch": "Watch",
    "ensembles": "Ensembles",
    "gallery": "Gallery",
    "votes": "Votes",
    "importance": "Importance",
    "why": "Why vote",
}
MANY = 1_000_000
SEEDS: dict[str, Any] = {"low": 0, "high": 2**32 - 1}


@dataclass(frozen=True)
class Settings:
    """Each field carries its name in a link, its label and its range. Users store links, so a
    link name or a default must not change. None means "no limit" or "decide for me"."""

    # The table
    data: Annotated[str, Option("data", "Data", options=SOURCES)] = "penguins"
    size: Annotated[int, Number("size", "Rows", low=10, high=MANY, step=100)] = DEFAULT_SIZE
    noise: Annotated[float, Number("noise", "Noise", low=0.0, high=1.0, step=0.05)] = DEFAULT_NOISE
    data_seed: Annotated[int, Number("data_seed", "Seed of the data", **SEEDS)] = 0

    # What to predict, and on which rows: the fields of `Choices`
    target: Annotated[str | None, Field("target", "Target")] = None
    features: Annotated[tuple[str, ...] | None, Names("feature", "Features")] = None
    left_out: Annotated[tuple[str, ...], Names("without")] = ()
    put_back: Annotated[tuple[str, ...], Names("with")] = ()
    as_labels: Annotated[tuple[str, ...], Names("as_labels")] = ()
    task: Annotated[Task | None, Option("task", "Task", options=TASKS)] = None
    classes: Annotated[tuple[str, ...] | None, Names("class", "Classes")] = None
    complete_rows: Annotated[bool, Flag("complete", "Only complete rows")] = False
    test_share: Annotated[float, Number("test", "Test share", low=0.0, high=0.9, step=0.05)] = 0.25
    split: Annotated[Split, Option("split", "Test rows", options=SPLITS)] = "stratified"
    order_by: Annotated[str | None, Field("order_by", "In the order of")] = None
    seed: Annotated[int, Number("seed", "Seed of the split", **SEEDS)] = 0
    label_noise: Annotated[float, Number("flip", "Label noise", low=0.0, high=1.0, step=0.05)] = 0.0

    # The picture
    plot: Annotated[tuple[str, ...] | None, Names("plot")] = None
    held: Annotated[tuple[tuple[str, float], ...], NamedNumbers("hold")] = ()
    train_on_plot: Annotated[bool, Flag("two", "Train on plotted")] = False

    # The tree: named as the estimators' parameters
    algorithm: Annotated[str, Option("algorithm", "Algorithm", options=ALGORITHMS)] = "cart"
    confidence: Annotated[
        float, Number("confidence", "Pruning confidence", low=0.01, high=0.5, step=0.05)
    ] = 0.25
    criterion: Annotated[str | None, Option("criterion", "Impurity", options=ANY_CRITERION)] = None
    max_depth: Annotated[
        int | None, Number("depth", "Depth limit", low=1, high=MANY, blank="No limit")
    ] = 3
    min_samples_leaf: Annotated[
        int, Number("min_leaf", "Fewest rows in a leaf", low=1, high=MANY)
    ] = 1
    min_samples_split: Annotated[
        int, Number("min_split", "Fewest rows to split", low=2, high=MANY)
    ] = 2
    min_weight_fraction_leaf: Annotated[
        float, Number("min_share", "Smallest share in a leaf", low=0.0, high=0.5, step=0.01)
    ] = 0.0
    max_leaf_nodes: Annotated[
        int | None, Number("leaves", "Most leaves", low=2, high=MANY, blank="No limit")
    ] = None
    min_impurity_decrease: Annotated[
        float, Number("min_gain", "Smallest gain", low=0.0, high=1e300, step=0.005)
    ] = 0.0
    ccp_alpha: Annotated[
        float, Number("alpha", "Pruning strength", low=0.0, high=1e300, step=0.005)
    ] = 0.0
    max_features: Annotated[
        str | float | None, Portion("tried", "Features tried at a node", options=DRAWS)
    ] = None
    class_weight: Annotated[str | None, Option("weight", "Weights", options=WEIGHTS)] = None
    random_state: Annotated[int, Number("tree_seed", "Seed of the model", **SEEDS)] = 0

    # The forest, whose members also take the tree's settings
    n_estimators: Annotated[int, Number("trees", "Trees", low=1, high=1000)] = 50
    bootstrap: Annotated[bool, Flag("bootstrap", "Draw rows with replacement")] = True
    max_samples: Annotated[float | None, Portion("rows", "Rows for a tree", options=ALL)] = None
    forest_max_features: Annotated[
        str | float | None, Portion("forest_tried", "Features tried at a node", options=DRAWS)
    ] = "sqrt"
    tree_features: Annotated[
        str | float | None, Portion("tree_features", "Features for a tree", options=DRAWS)
    ] = None
    voting: Annotated[str, Option("voting", "Voting", options=VOTES)] = "soft"
    model: Annotated[str, Option("model", "Model", options=MODELS)] = "tree"

    # Overfitting
    demo: Annotated[str, Option("demo", "Demonstration", options=DEMOS)] = "curve"
    over: Annotated[str, Option("over", "Measure of complexity", options=PARAMETERS)] = "max_depth"
    point: Annotated[
        float | None, Number("at", "Tree on show", low=0.0, high=1e300, blank="The largest")
    ] = None
    all_rows: Annotated[bool, Flag("all_rows", "Use all rows")] = False

    # The Forest page
    forest_part: Annotated[str, Option("part", "Show", options=FOREST_PARTS)] = "watch"
    member: Annotated[int | None, Number("member", "Tree", low=1, high=1000, blank="All")] = None
    voted_row: Annotated[
        int | None, Number("voted_row", "Row", low=1, high=10**9, blank="Most disputed")
    ] = None
    voter: Annotated[float, Number("voter", "One voter is right", low=0.0, high=1.0, step=0.01)] = (
        0.51
    )

    # By hand
    hand: Annotated[str | None, Field("hand")] = None

    # The show
    order: Annotated[str, Option("order", "Replay order", options=ORDERS)] = "best"
    step: Annotated[int | None, Number("step", low=0, high=MANY, blank="The last")] = None
    presenting: Annotated[bool, Flag("present", "Present")] = False
    lesson: Annotated[str | None, Field("lesson", "Lesson")] = None

    @classmethod
    def opening(cls, data: str = "penguins") -> "Settings":
        """How a table opens.

        The penguins train on two features, so picture and tree agree. Play tennis trains on all
        its rows, so the gains are the textbook's.
        """
        test_share = 0.0 if data == "tennis" else cls.test_share
        return cls(data=data, train_on_plot=data == "penguins", test_share=test_share)

    def pick(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}

    @property
    def of_this_table(self) -> tuple[str, ...]:
        """The settings that make no sense on another table."""
        names = _OF_ONE_TABLE
        if self.ccp_alpha:  # it is in the target's units, and it stood in for a depth limit
            names += ("ccp_alpha", "max_depth")
        if self.test_share == Settings.opening(self.data).test_share:  # the visitor chose none
            names += ("test_share",)
        return names

    def changed(self, **changes: Any) -> "Settings":
        """A copy with the changes, and with whatever they outdate back at its default."""
        differing = {name for name, value in changes.items() if value != getattr(self, name)}
        outdated = [name for cause in differing for name in _OUTDATES.get(cause, ())]
        if "data" in differing:
            outdated += self.of_this_table
        if differing - _KEEP_THE_STEP:
            outdated.append("step")
        defaults = Settings.opening(changes.get("data", self.data))
        return replace(self, **defaults.pick(*outdated) | changes)


FIELDS: dict[str, Field] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Settings, include_extras=True).items()
}

_OF_ONE_TABLE: tuple[str, ...] = (
    *("target", "features", "task", "classes", "complete_rows", "order_by"),
    *("left_out", "put_back", "as_labels"),
    *("plot", "held", "train_on_plot", "point", "all_rows", "lesson"),
    *("voted_row", "hand", "min_impurity_decrease"),
)
_OUTDATES = {
    "target": ("task", "classes", "hand"),
    "task": ("classes", "hand"),
    "features": ("left_out", "put_back"),
    "over": ("point",),
}
_KEEP_THE_STEP = {"presenting", "lesson", "hand"}
