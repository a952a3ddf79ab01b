"""Widgets that show a setting and change it. Each takes the name of a field of `Settings`.

Further keywords go to the Streamlit widget. A second widget for one setting on a page needs a
`key` of its own.
"""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from treeviz.ui import state
from treeviz.ui.fields import Number, Option
from treeviz.ui.parameters import SKLEARN_NAMES
from treeviz.ui.settings import FIELDS


def bound(
    widget: Callable[..., Any],
    name: str,
    *,
    shown: Any = ...,
    store: Callable[[Any], Any] = lambda value: value,
    key: str | None = None,
    **options: Any,
) -> Any:
    """Any widget as a view of one setting.

    `shown` is the widget's value where it differs from the setting's, such as a default that was
    decided for the user. `store` turns the widget's value into the setting's.
    """
    key = key or f"setting_{name}"
    st.session_state[key] = getattr(state.settings(), name) if shown is ... else shown
    options.setdefault("label", FIELDS[name].label)
    if name in SKLEARN_NAMES:
        options.setdefault("help", f"scikit-learn: `{SKLEARN_NAMES[name]}`")
    return widget(
        key=key, on_change=lambda: state.change(**{name: store(st.session_state[key])}), **options
    )


def toggle(name: str, **options: Any) -> bool:
    return bound(st.toggle, name, **options)


def number(name: str, **options: Any) -> Any:
    field = _field(name, Number)
    usual = _range(field)
    usual["format"] = "%g" if isinstance(field.low, float) else "%d"
    if field.blank:
        usual |= {"value": None, "placeholder": field.blank}
    return bound(st.number_input, name, **usual | options)


def slider(name: str, **options: Any) -> Any:
    """A slider over the field's range, or up to `max_value` where the setting is not beyond."""
    usual = _range(_field(name, Number)) | options
    usual["max_value"] = max(usual["max_value"], getattr(state.settings(), name))
    return bound(st.slider, name, **usual)


def limit_slider(name: str, stops: Iterable[int], **options: Any) -> Any:
    """A slider over some values of a limit, whose last stop is no limit."""
    blank, value = _field(name, Number).blank, getattr(state.settings(), name)
    return bound(
        st.select_slider,
        name,
        options=[*sorted({*stops, value} - {None}), blank],
        shown=blank if value is None else value,
        store=lambda stop: None if stop == blank else stop,
        **options,
    )


def select(name: str, values: Iterable[Any] | None = None, **options: Any) -> Any:
    """A drop-down list of the field's options, or of `values`."""
    return _choose(st.selectbox, name, values, **options)


def segments(name: str, values: Iterable[Any] | None = None, **options: Any) -> Any:
    """A row of buttons for the field's options, or for `values`."""
    return _choose(st.segmented_control, name, values, required=True, **options)


def _choose(
    widget: Callable[..., Any],
    name: str,
    values: Iterable[Any] | None,
    shown: Any = ...,
    format_func: Callable[[Any], str] | None = None,
    **options: Any,
) -> Any:
    """The widget holds labels, because to Streamlit None means that nothing is chosen."""
    field = _field(name, Option)
    describe = format_func or field.describe
    current = getattr(state.settings(), name) if shown is ... else shown
    by_label = {describe(value): value for value in [*(values or field.options), current]}
    label = bound(
        widget, name, options=list(by_label), shown=describe(current), store=by_label.get, **options
    )
    return by_label[label]


def _range(field: Number) -> dict[str, Any]:
    return {"min_value": field.low, "max_value": field.high, "step": field.step}


def _field(name: str, kind: type) -> Any:
    field = FIELDS[name]
    if not isinstance(field, kind):
        raise TypeError(f"The setting {name} is not a {kind.__name__}.")
    return field
