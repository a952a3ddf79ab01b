"""The controls for how a file is read. Each shows what was assumed, and a change reads it again."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from treeviz.data.formats.delimited import SEPARATORS
from treeviz.data.formats.source import ENCODINGS
from treeviz.data.options import Options
from treeviz.data.wording import quoted
from treeviz.ui import reading, state
from treeviz.ui.reading import Attempt
from treeviz.ui.text import alert

_WIDTH = 165
_QUOTES = {'"': 'Double (")', "'": "Single (')", "": "None"}
_DECIMALS = {".": "Point (1,234.5)", ",": "Comma (1.234,5)"}
_DATE_ORDERS = {True: "Day first", False: "Month first"}
_SPELLINGS = {True: "One label", False: "Different labels"}


def failure_panel() -> None:
    """Why the last file could not be read, with the options that might mend it."""
    if (failed := reading.failure()) is None:
        return
    with st.container(key="failure", gap="xsmall"):
        alert(f"{quoted(failed.name)} was not read. {failed.error}")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            own = state.upload()
            if own is None or own.source is not failed.source:  # else its controls are below
                Assumptions(failed, "retry").of_the_file()
            st.button("Dismiss", on_click=reading.dismiss_failure)


@dataclass(frozen=True)
class Assumptions:
    """Only the controls that bear on this file are drawn. Put them in a horizontal container."""

    attempt: Attempt
    key: str

    def of_the_file(self) -> None:
        sheets = [name for note in self._notes("sheet") for name in note.options]
        if sheets:
            self._choice("sheet", "Sheet", {name: name for name in sheets})
        elif self._notes("encoding") or self.attempt.error:
            names = {name: name for name in ENCODINGS}
            self._choice("encoding", "Encoding", names, accept_new_options=True)
        if self._notes("separator"):
            titles = {mark: title.capitalize() for mark, title in SEPARATORS.items()}
            self._choice("separator", "Separator", titles, accept_new_options=True)
            self._choice("quote", "Quotation marks", _QUOTES)
        if self._notes("header") or self._notes("separator") or sheets:
            self._widget(
                st.number_input,
                "header",
                self._value("header"),
                label="Names on line",
                help="0 if the columns have no names.",
                min_value=0,
                value=None,
                placeholder="Automatic",
            )
            skipped = map(str, self._value("skip_rows") or ())
            self._list("skip_rows", "Lines to leave out", skipped, store=_line_numbers)

    def of_the_cells(self) -> None:
        options = self.attempt.options
        self._list("missing", "More missing marks", map(str, options.missing), hint="Such as -999")
        found = {mark for note in self._notes("missing") for mark in note.value}
        if usual := sorted(found - set(options.missing) | set(options.not_missing)):
            self._list("not_missing", "Not missing", options.not_missing, usual, "Choose marks")
        self._choice("decimal", "Decimal mark", _DECIMALS)
        if self._value("day_first") is not None:
            self._choice("day_first", "01/02/2024", _DATE_ORDERS)
        if self._notes("merge_labels") or not options.merge_labels:
            self._choice("merge_labels", "Yes and YES", _SPELLINGS)
        if options != Options():
            afresh = Attempt(self.attempt.source, self.attempt.name)
            st.button("Undo my changes", on_click=reading.request, args=[afresh])

    def _notes(self, keyword: str) -> list[Any]:
        return [note for note in self.attempt.notes if note.keyword == keyword]

    def _value(self, keyword: str) -> Any:
        """What the user chose, or else what was assumed, if that is one thing."""
        if (chosen := getattr(self.attempt.options, keyword)) is not None:
            return chosen
        assumed = {note.value for note in self._notes(keyword)}
        return assumed.pop() if len(assumed) == 1 else None

    def _choice(self, keyword: str, label: str, titles: Mapping[Any, str], **more: Any) -> None:
        value = self._value(keyword)
        titles = titles if value is None else {value: str(value), **titles}
        values = {title: each for each, title in titles.items()}
        self._widget(
            st.selectbox,
            keyword,
            titles.get(value),
            store=lambda title: values.get(title, title),
            label=label,
            options=list(values),
            placeholder="Automatic",
            **more,
        )

    def _list(
        self,
        keyword: str,
        label: str,
        chosen: Iterable[str],
        offered: Iterable[str] = (),
        hint: str = "Type a number",
        store: Callable[[Any], Any] = tuple,
    ) -> None:
        shown = list(chosen)
        self._widget(
            st.multiselect,
            keyword,
            shown,
            store=store,
            label=label,
            options=list(offered) or shown,
            accept_new_options=not offered,
            placeholder=hint,
        )

    def _widget(
        self,
        widget: Callable[..., Any],
        keyword: str,
        shown: Any,
        store: Callable[[Any], Any] = lambda value: value,
        **more: Any,
    ) -> None:
        key = f"{self.key}_{keyword}"
        st.session_state[key] = shown

        def read_again() -> None:
            reading.request(self.attempt, **{keyword: store(st.session_state[key])})

        widget(key=key, on_change=read_again, width=_WIDTH, **more)


def _line_numbers(texts: list[str]) -> tuple[int | str, ...]:
    """As messages write them, `2,002`. The reader refuses what is not a number."""
    digits = (text.replace(",", "").strip() for text in texts)
    return tuple(int(text) if text.isdecimal() and len(text) < 10 else text for text in digits)
