"""The epsilon curve, its slider, and the sweep."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from components import charts, session
from components.text import md, plural
from core.analysis import groups, review_map
from core.analysis.project import Project
from core.discovery.epsilon import MIN_SAMPLES
from core.output.colours import BAD, GOOD, GREY, PALETTE
from core.output.map_layout import framed
from core.vectors import uncrowded

SWEEP_FRAMES = 45
SWEEP_POINTS = 2500
# Plotly cannot start an animation by itself, so this presses its Play button.
_PRESS_PLAY = """<script>(function press(tries) {
  const play = document.querySelector('[role=dialog] .updatemenu-button');
  if (play) play.dispatchEvent(new MouseEvent('click', {bubbles: true}));
  else if (tries) setTimeout(() => press(tries - 1), 200);
})(50)</script>"""


def epsilon_picker(project: Project, found: groups.Groups) -> None:
    curve, choice = review_map.density(project).curve, groups.choice(project)
    frame = curve.frame
    wide = choice.search == "dichotomy" or frame["epsilon"].max() > 1000 * frame["epsilon"].min()
    chart = charts.figure(
        215,
        xaxis={"type": "log", "title": None, "tickformat": ".2~g", "dtick": 1 if wide else "D2"},
        yaxis={"rangemode": "tozero", "title": None},
        yaxis2={
            "overlaying": "y",
            "side": "right",
            "tickformat": ".0%",
            "range": [0, 1.02],
            "showgrid": False,
            "fixedrange": True,
            "dtick": 0.5,
        },
        hovermode="x",
        clickmode="event+select",
    )
    kept = {"marker": {"opacity": 1}}
    chart.add_scatter(
        x=frame["epsilon"],
        y=frame["clusters"],
        name="Clusters",
        mode="lines+markers",
        marker={"size": 3, "color": GOOD},
        unselected=kept,
        hovertemplate="%{y} clusters<extra></extra>",
    )
    chart.add_scatter(
        x=frame["epsilon"],
        y=frame["outliers"],
        name="Outliers",
        yaxis="y2",
        mode="lines+markers",  # Only a trace with markers answers a click.
        marker={"size": 1},
        line={"color": GREY, "dash": "dot"},
        hovertemplate="%{y:.0%} outliers<extra></extra>",
    )
    tree = review_map.density(project).tree
    for name, epsilon, symbol, colour in (
        ("Recommended", curve.recommended, "star", PALETTE[2]),
        ("Transition", curve.transition, "triangle-down", BAD),
    ):
        marker = {"symbol": symbol, "size": 13, "color": colour}
        count = tree.cluster_counts(np.array([epsilon]))
        chart.add_scatter(
            x=[epsilon],
            y=count,
            name=name,
            mode="markers",
            marker=marker,
            unselected=kept,
            hoverinfo="name",
        )
    if choice.search == "dichotomy":
        steps = np.array(groups.search(project).steps)
        counts = tree.cluster_counts(steps)
        spots = (
            np.c_[
                np.log(steps) / max(np.ptp(np.log(steps)), 1e-9) * 330,
                counts / max(frame["clusters"].max(), 1) * 130,
            ]
            if len(steps)
            else np.zeros((0, 2))
        )
        clear = uncrowded(spots, np.full(len(steps), 16), 13)
        numbers = np.arange(1, len(steps) + 1)
        chart.add_scatter(
            x=steps,
            y=counts,
            text=np.where(clear, numbers.astype(str), ""),
            customdata=numbers,
            name="Search steps",
            mode="markers+text",
            textposition="top center",
            marker={"symbol": "circle-open", "size": 9, "color": PALETTE[1]},
            hovertemplate="step %{customdata}<extra></extra>",
        )
    chart.add_vline(found.epsilon, line={"color": charts.MUTED, "width": 2})

    def move(epsilon: float) -> None:
        groups.choose(project, search="manual", epsilon=epsilon)

    def clicked() -> None:
        for point in st.session_state["curve"].selection.points[:1]:
            move(point["x"])

    charts.show(
        chart,
        "Epsilon is how close reviews must be to count as alike. Past the transition, one "
        "cluster swallows the others. Click the curve or slide.",
        "curve",
        on_select=session.action(clicked),
        selection_mode="points",
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.select_slider(
            "Epsilon",
            sorted({*frame["epsilon"], found.epsilon}),
            found.epsilon,
            format_func="{:.4g}".format,
            label_visibility="collapsed",
            **session.mirror("epsilon", found.epsilon, move),
        )
        reset = session.action(groups.choose, project, search="recommended")
        st.button(
            "Reset",
            on_click=reset,
            disabled=choice.search == "recommended",
            help="Back to the recommended epsilon",
        )
        if st.button("Watch", icon=":material/play_arrow:"):
            _watch(project)
    if unusual := _unusual(project, found):
        st.caption(f":orange[{md(' '.join(unusual))}]")


def _unusual(project: Project, found: groups.Groups) -> list[str]:
    """What the expert settings have changed, since they are folded away."""
    (space, min_samples), said = review_map.space(project), []
    if groups.choice(project).search == "dichotomy":
        search = groups.search(project)
        steps = plural(len(search.steps), "step")
        said += [
            f"The dichotomy search chose epsilon {found.epsilon:.4g} in {steps}.",
            search.reason,
        ]
    if space != "umap":
        name = "PCA" if space == "pca" else "raw embeddings"
        said.append(f"Clusters are found on {name}, so they need not match the map's islands.")
    if min_samples != MIN_SAMPLES:
        said.append(f"It takes {min_samples} reviews to start a cluster.")
    return list(filter(None, said))


@st.dialog("From all outliers to one cluster", width="large")
def _watch(project: Project) -> None:
    drawn, density = review_map.current(project), review_map.density(project)
    curve = density.curve.frame
    steps = curve.iloc[np.unique(np.linspace(0, len(curve) - 1, SWEEP_FRAMES).astype(int))]
    shown = np.random.default_rng(0).permutation(len(drawn.counts))[:SWEEP_POINTS]
    frames = []
    for step in steps.to_dict("records"):
        labels = density.tree.labels(step["epsilon"])[shown]
        # A cluster is coloured by its first point, so it keeps its colour as it grows.
        _, first, owner = np.unique(labels, return_index=True, return_inverse=True)
        shades = np.where(labels < 0, 0, first[owner] % len(PALETTE) + 1).astype("int8")
        count = plural(int(step["clusters"]), "cluster")
        said = f"Epsilon {step['epsilon']:.3g}: {count}, {step['outliers']:.0%} outliers"
        frames.append(
            go.Frame(data=[go.Scatter(marker={"color": shades})], layout={"title": {"text": said}})
        )
    play = {
        "frame": {"duration": 220, "redraw": True},
        "transition": {"duration": 0},
        "mode": "immediate",
    }
    chart = charts.figure(
        470,
        margin={"t": 50},
        xaxis={"visible": False},
        yaxis={"visible": False},
        title=frames[0].layout.title,
        updatemenus=[
            {
                "type": "buttons",
                "x": 1,
                "y": 1.1,
                "showactive": False,
                "buttons": [{"label": "Play again", "method": "animate", "args": [None, play]}],
            }
        ],
    )
    x, y = framed(drawn.layout.map)[shown].T
    marker = {
        "color": frames[0].data[0].marker.color,
        "colorscale": [GREY, *PALETTE],
        "cmin": 0,
        "cmax": len(PALETTE),
    }
    chart.add_scatter(x=x, y=y, mode="markers", marker=marker, hoverinfo="skip")
    chart.frames = frames
    charts.show(
        chart, "Grey reviews are outliers. As epsilon grows, clusters appear, then merge.", "sweep"
    )
    st.html(_PRESS_PLAY, unsafe_allow_javascript=True)
