"""Streamlit widgets and Plotly figures that pages share."""
