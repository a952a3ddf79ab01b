"""Keep a user's text literal where Streamlit reads Markdown."""

import re

import streamlit as st


def literal(text: object) -> str:
    """A code span, for labels, tabs, metrics and alerts. Escapes alone would not stop Streamlit
    from making links, emoji and arrows."""
    line = " ".join(str(text).splitlines()) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}"


def alert(message: object, icon: str = "error") -> None:
    """A boxed message in plain text. The icon is the name of a Material symbol."""
    colour = "red" if icon == "error" else "orange"
    with st.container(border=True, horizontal=True, wrap=False, vertical_alignment="center"):
        st.markdown(f":{colour}[:material/{icon}:]", width="content")
        st.text(str(message), width="stretch")
