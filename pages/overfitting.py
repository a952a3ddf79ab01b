"""See a tree overfit, and choose how large it should be."""

from dataclasses import replace

import streamlit as st

from treeviz.ui import clicker, controls
from treeviz.ui.export_menu import export_menu
from treeviz.ui.overfitting import fitting, parts, resampling
from treeviz.ui.overfitting.study import Study
from treeviz.ui.view_controls import view_controls
from treeviz.ui.workspace import current

DEMONSTRATIONS = {
    "curve": fitting.curve,
    "three": fitting.three_trees,
    "memorising": fitting.memorising,
    "pruning": fitting.pruning,
    "instability": resampling.instability,
    "bias": resampling.bias_and_variance,
    "learning": resampling.learning,
}

parts.follow_sidebar()
work = current()
demo = work.settings.demo

row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
with row:
    controls.segments("demo", label_visibility="collapsed", width="content")
    parts.noise_slider()
clicker.turns_views("demo", DEMONSTRATIONS)

study = Study(work, many_trees=demo in ("instability", "bias"))
if study.is_large:
    parts.sample_note(study)
limits = DEMONSTRATIONS[demo](study)

if not work.settings.presenting:
    shown = replace(work, settings=replace(work.settings, **limits))
    with row:
        with st.popover("Plot"):
            view_controls(shown)
        export_menu(shown)
