"""Picking a lesson, and the line that says what to watch."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from treeviz.data.wording import quoted
from treeviz.ui import navigation, state
from treeviz.ui.lessons import CHAPTERS, LESSONS, Lesson
from treeviz.ui.links import from_query, to_query

_MENU = "lesson_menu"


def on_show() -> Lesson | None:
    """The lesson, for as long as the visitor keeps to its page and its settings."""
    lesson = LESSONS.get(state.settings().lesson or "")
    is_here = lesson and lesson.page == navigation.current_page()
    return lesson if lesson and is_here and lesson.describes(state.settings()) else None


def start(lesson: Lesson) -> None:
    state.adopt(lesson.settings(state.settings().presenting))
    navigation.go_to(lesson.page)
    st.session_state["lessons started"] = st.session_state.get("lessons started", 0) + 1


def start_next(direction: int) -> None:
    """The lesson after the latest one, or with -1 the one before. The first, if there was none."""
    keys, latest = list(LESSONS), state.settings().lesson
    place = (keys.index(latest) if latest in keys else -1) + direction
    if 0 <= place < len(keys):
        start(LESSONS[keys[place]])


def follow_lesson_link() -> None:
    """A link that holds a lesson's name and no settings stands for that lesson's whole link."""
    query = {name: [value] for name, value in st.query_params.items()}
    if set(query) - {"present"} != {"lesson"} or query == st.session_state.get("link"):
        return
    linked, _ = from_query(query)
    if lesson := LESSONS.get(linked.lesson or ""):
        whole = to_query(lesson.settings(linked.presenting))
        st.switch_page(navigation.page_named(lesson.page), query_params=whole)
    state.notify(f"There is no lesson {quoted(linked.lesson)}, so defaults stand in.")
    del st.query_params["lesson"]


def rewound(key: str) -> str:
    """A player's key that changes with each lesson, so that it forgets where it was left."""
    return f"{key}{st.session_state.get('lessons started', '')}"


def lesson_line() -> None:
    if lesson := on_show():
        st.markdown(f":primary[**{lesson.title}.**] {lesson.watch}", width="stretch")


def lesson_menu(**look: Any) -> None:
    """While presenting, it also stands in for the header's links."""
    menu = st.popover("Lessons", key=_MENU, on_change="rerun", **look)
    if not menu.open:
        return
    with menu, st.container(gap="xsmall", width="content"):
        if state.settings().presenting:
            with st.container(horizontal=True, vertical_alignment="center", width="content"):
                st.markdown(":gray[**Pages**]", width="content")
                for name, title in navigation.PAGES.items():
                    is_here = name == navigation.current_page()
                    _entry(f"page_{name}", title, is_here, navigation.go_to, name)
        with st.container(horizontal=True, width="content", gap="medium"):
            for chapter, lessons in CHAPTERS.items():
                with st.container(width="content", gap=None):
                    st.markdown(f":gray[**{chapter}**]", width="content")
                    for each in lessons:
                        _entry(f"lesson_{each.key}", each.title, each is on_show(), start, each)


def _entry(key: str, title: str, is_on: bool, act: Callable[[Any], None], subject: Any) -> None:
    def pick() -> None:
        st.session_state[_MENU] = False
        act(subject)

    st.button(f":primary[**{title}**]" if is_on else title, key, on_click=pick, type="tertiary")
