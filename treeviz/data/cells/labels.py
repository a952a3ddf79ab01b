"""Labels and booleans, and the spellings that mean the same."""

import pandas as pd

BOOLEANS = {
    **dict.fromkeys(("true", "t", "yes", "y", "on", "1", "wahr", "vrai", "verdadero"), True),
    **dict.fromkeys(("false", "f", "no", "n", "off", "0", "falsch", "faux", "falso"), False),
}
_ONLY_BOOLEAN = {"true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "falso"}


def parse_booleans(texts: pd.Series) -> pd.Series:
    return texts.str.lower().map(BOOLEANS).astype("boolean")


def are_booleans(distinct: pd.Series) -> bool:
    """True and false are booleans. Yes and no stay labels, unless mixed with other spellings."""
    if len(distinct) > 4 * len(BOOLEANS):
        return False
    words = set(distinct.str.lower())
    return words <= BOOLEANS.keys() and (
        bool(words & _ONLY_BOOLEAN) or (len(words) > 2 and bool(words & {"yes", "no"}))
    )


def is_code_list(distinct: pd.Series) -> bool:
    """Whether labels are short upper-case codes, such as those of regions or countries."""
    return bool(
        distinct.str.fullmatch("[A-Z]{2,5}").all()
        and (distinct.str.len() <= 4).any()
        and not distinct.str.lower().isin(BOOLEANS).all()
    )


def spelling_keys(distinct: pd.Series) -> pd.Series:
    """A key for each label that ignores spacing, and ignores case in words but not in codes."""
    spaced = distinct.str.replace("[\\s\u00a0]+", " ", regex=True)
    lower = spaced.str.lower()
    if lower.isin(("y", "n")).all():
        return lower
    clashing = lower[lower.duplicated(keep=False)]
    return spaced.mask(lower.isin([text for text in clashing.unique() if _is_word(text)]), lower)


def respellings(counts: pd.Series) -> dict[str, str]:
    """From each rarer spelling of a label to its commonest one, given each spelling's count."""
    spellings = pd.Series(counts.sort_values(ascending=False, kind="stable").index, dtype="str")
    keys = spelling_keys(spellings)
    shared = keys.duplicated(keep=False)
    commonest: dict[str, str] = {}
    pairs = zip(spellings[shared], keys[shared], strict=True)
    return {
        text: usual for text, key in pairs if (usual := commonest.setdefault(key, text)) != text
    }


def _is_word(lower: str) -> bool:
    """`red` and `no` are words; `aa`, `baa` and `aabb` are codes, where case has meaning."""
    letters = [character for character in lower if character.isalpha()]
    return len(set(letters)) >= 3 or len(letters) >= 5 or lower in ("no", "on", "off", "ok")
