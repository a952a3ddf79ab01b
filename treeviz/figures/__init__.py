"""Plotly figures, Graphviz trees and the player. Nothing here imports Streamlit."""
