"""All of Themescope's logic. Nothing here imports Streamlit, pages or components."""
