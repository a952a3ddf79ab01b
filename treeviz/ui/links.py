"""Settings as the query of a URL, and back."""

from collections.abc import Mapping
from dataclasses import replace

from treeviz.ui.settings import FIELDS, Settings

Query = Mapping[str, list[str]]
_BY_LINK_NAME = {field.link: name for name, field in FIELDS.items()}


def to_query(settings: Settings) -> Query:
    """Only what differs from the way the table opens."""
    usual = replace(Settings.opening(settings.data), data=Settings.data)
    query = {
        field.link: field.write(value)
        for name, field in FIELDS.items()
        if (value := getattr(settings, name)) != getattr(usual, name)
    }
    return {link: texts for link, texts in query.items() if texts}


def from_query(query: Query) -> tuple[Settings, list[str]]:
    """The settings in a link, and the parts of it that made no sense."""
    values, ignored = {}, []
    for link, texts in query.items():
        try:
            name = _BY_LINK_NAME[link]
            values[name] = FIELDS[name].read(texts)
        except (KeyError, ValueError):
            ignored.append(f"{link}={texts[-1]}")
    return replace(Settings.opening(values.get("data", Settings.data)), **values), ignored
