"""A project's settings. Each has a type, a default, and a key that is part of the file format."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .database import Store


def _as_is(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Setting[Value]:
    """`decode` and `encode` go from and to what JSON can hold."""

    key: str
    default: Value
    decode: Callable[[Any], Value] = _as_is
    encode: Callable[[Value], Any] = _as_is

    def get(self, store: Store) -> Value:
        found = store.rows("SELECT value FROM settings WHERE name = ?", self.key, key=self.key)
        return self.decode(json.loads(found[0][0])) if found else self.default

    def set(self, store: Store, value: Value) -> None:
        store.write(
            "INSERT INTO settings VALUES (?, ?) "
            "ON CONFLICT DO UPDATE SET value = excluded.value WHERE value != excluded.value",
            self.key,
            json.dumps(self.encode(value)),
            key=self.key,
        )


IDENTITY = Setting("identity", "")  # Tells a file from another that took its place.
NAME = Setting("name", "")
IS_DEMO = Setting("demo", False)
IS_SAMPLE = Setting("sample", False)  # A first look, which is soon thrown away.
LANGUAGES: Setting[tuple[str, ...]] = Setting("languages", (), tuple)  # Commonest first.
STARTED_LARGE = Setting("started_large", False)  # English is then read quickly.
# Model names or folders. "" is the automatic choice.
EMBEDDING_MODEL = Setting("model", "")
TRANSLATOR = Setting("translator", "")
ENTAILER = Setting("entailer", "")
THRESHOLDS: Setting[dict[str, float]] = Setting("thresholds", {})  # Set by hand, by method.
CHOSEN_TOPIC_MODEL = Setting("topic", "")
