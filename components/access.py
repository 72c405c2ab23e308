"""The password that serving anyone but this computer requires."""

import hmac
import os
import threading
import time

import streamlit as st

LOCAL = {"localhost", "127.0.0.1", "::1"}

_guessing = threading.Lock()


def serves_others() -> bool:
    hosts = set(st.get_option("server.allowedHosts") or ["*"])
    return not {st.get_option("server.address"), *hosts} <= LOCAL


def granted() -> bool:
    password = os.environ.get("THEMESCOPE_PASSWORD")
    if not password:
        if serves_others():
            st.error(
                "Serving other computers needs a password. Set THEMESCOPE_PASSWORD and restart."
            )
        return not serves_others()
    if st.session_state.get("signed_in"):
        return True
    with st.form("sign_in", width=400):
        st.title("Themescope", anchor=False)
        typed = st.text_input("Password", type="password")
        if st.form_submit_button("Sign in", type="primary"):
            with _guessing:  # One wrong guess a second, however many tabs try.
                if hmac.compare_digest(typed.encode(), password.encode()):
                    st.session_state["signed_in"] = True
                    st.rerun()
                time.sleep(1)
            st.error("That is not the password.")
    return False
