"""The usual way to build the Grow page: scikit-learn, a mesh contour and `st.graphviz_chart`."""

from pathlib import Path

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, export_graphviz

FEATURES = ["age", "fare"]
MESH = 200


@st.cache_data
def titanic() -> list[np.ndarray]:
    table = pd.read_csv(Path(__file__).parents[1] / "data" / "titanic.csv", na_values="?")
    X, y = table[FEATURES].to_numpy(), table["survived"].to_numpy()
    return train_test_split(X, y, stratify=y, random_state=0)


st.set_page_config(layout="wide")
X, X_test, y, y_test = titanic()
leaves = st.sidebar.number_input("Most leaves", 2, value=int(st.query_params.get("leaves", 8)))
model = DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=0).fit(X, y)
st.write(f"Train {model.score(X, y):.1%}, test {model.score(X_test, y_test):.1%}")

xs, ys = np.linspace(np.nanmin(X, axis=0), np.nanmax(X, axis=0), MESH).T
mesh = np.column_stack([axis.ravel() for axis in np.meshgrid(xs, ys)])
figure = go.Figure()
figure.add_contour(x=xs, y=ys, z=model.predict(mesh).reshape(MESH, MESH), opacity=0.3)
for rows, classes, symbol in (X, y, "circle"), (X_test, y_test, "diamond-open"):
    marker = {"color": classes, "symbol": symbol}
    figure.add_scatter(x=rows[:, 0], y=rows[:, 1], mode="markers", marker=marker)

left, right = st.columns(2)
left.graphviz_chart(export_graphviz(model, feature_names=FEATURES, filled=True))
right.plotly_chart(figure, key="regions")
