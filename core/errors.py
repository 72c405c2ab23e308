"""The one exception that users are meant to read."""


class Refusal(Exception):
    """Something cannot be done. The message is one line that names the cause and the way out."""
