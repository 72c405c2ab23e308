"""What all figures share."""

import re
from typing import Any

import plotly.graph_objects as go
import streamlit as st

# No button that sends a chart to another site.
CONFIG = {"displaylogo": False, "showSendToCloud": False, "displayModeBar": True}
PNG_SCALE = 2  # Sharp enough for a slide.
MUTED = "#8A909A"


def ink() -> str:
    """The colour of text, in the light or the dark theme."""
    return "#F2F4F7" if st.context.theme.type == "dark" else "#1C2330"


def figure(height: int, x: str = "", y: str = "", **layout: Any) -> go.Figure:
    chart = go.Figure()
    chart.update_layout(
        height=height,
        margin={"l": 0, "r": 10, "t": 24, "b": 0},
        xaxis={"title": x, "fixedrange": True},
        yaxis={"title": y, "fixedrange": True},
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        hoverlabel={"align": "left"},
    )
    return chart.update_layout(layout)


def show(chart: go.Figure, how_to_read: str, key: str, **options: Any) -> Any:
    """Draw a chart, with a button that saves it as a PNG named after `key`."""
    config = CONFIG | options.pop("config", {})
    own = [button for group in config.get("modeBarButtons", []) for button in group]
    # Plotly stops drawing a chart that names a button twice.
    config["modeBarButtons"] = [list(dict.fromkeys([*own, "toImage"]))]
    name = "-".join(["themescope", *re.findall(r"[^\W_]+", key)[:4]])
    config["toImageButtonOptions"] = {"format": "png", "filename": name, "scale": PNG_SCALE}
    event = st.plotly_chart(chart, key=key, config=config, **options)
    st.caption(how_to_read)
    return event


def load_ahead() -> None:
    """Draw an unseen chart, so that the server and the browser have Plotly ready for the next."""
    with st.container(key="unseen"):
        st.plotly_chart(
            figure(100).add_scatter(x=[0], y=[0]).add_annotation(text=""), config=CONFIG
        )


def errors(values: Any, low: Any, high: Any) -> dict[str, Any]:
    return {"array": high - values, "arrayminus": values - low, "color": ink(), "thickness": 1.2}
