import csv
import io

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.reviews import mask_contacts, read_table, to_csv, to_xlsx

FRAME = pd.DataFrame({"=name": ["=1+1", "-1", None], "n": [-1, 2, 3], "x": [0.5, None, -2.5]})
PIECES = [*"=+-@'\"\t\r\n ,;|\\1", "été", "Prix", "😡", "<r>", "</r>", "_x000D_", "œ"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


def test_plain_csv():
    assert to_csv(FRAME) == b"'=name,n,x\n'=1+1,-1,0.5\n'-1,2,\n,3,-2.5\n"


def test_csv_for_a_french_excel():
    expected = "\ufeff'=name;n;x\r\n'=1+1;-1;0,5\r\n'-1;2;\r\n;3;-2,5\r\n"
    assert to_csv(FRAME, excel=True).decode() == expected


def test_a_workbook_holds_no_formula():
    book = openpyxl.load_workbook(io.BytesIO(to_xlsx({"a/b": FRAME, "A:B": FRAME})))
    assert book.sheetnames == ["a b", "A B (2)"]
    assert [(cell.value, cell.data_type) for cell in book.active[2]] == [
        ("=1+1", "s"),
        (-1, "n"),
        (0.5, "n"),
    ]
    assert book.active["A1"].data_type == "s"


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.lists(TEXTS, min_size=1, max_size=4))
def test_exports_read_back_unchanged(texts):
    frame = pd.DataFrame({"id": range(len(texts)), "text": texts, "cluster": -1})
    for data in to_csv(frame), to_csv(frame, excel=True), to_xlsx({"Avis": frame}):
        assert read_table(data, "export").frame["text"].tolist() == texts
    for row in csv.DictReader(io.StringIO(to_csv(frame).decode(), newline="")):
        assert not row["text"].lstrip().startswith(tuple("=+-@"))


def test_other_peoples_apostrophes_are_kept():
    texts = ["'-5' is my mark", "- slow", "'tis fine"]
    assert read_table("\n".join(["text", *texts]).encode(), "a").frame["text"].tolist() == texts


@pytest.mark.parametrize(
    "number",
    [
        "0612345678",
        "06 12 34 56 78",
        "06.12.34.56.78",
        "06-12-34-56-78",
        "06 12 19 56 78",
        "+33 6 12 34 56 78",
        "+33 (0)6 12 34 56 78",
        "0033612345678",
        "+44 20 7946 0958",
        "020 7946 0958",
        "(415) 555-0132",
        "415-555-0132",
        "0470/12.34.56",
    ],
)
def test_phone_numbers_are_masked(number):
    assert mask_contacts(f"Tél:{number}, merci.") == "Tél:[phone], merci."
    if "44" not in number:  # Lengths vary abroad, so a digit too many may be masked.
        assert mask_contacts(f"Au {number} 2 fois") == "Au [phone] 2 fois"


def test_addresses_are_masked():
    assert mask_contacts("Voir léa.b+x@mail.example.fr.") == "Voir [e-mail]."


@pytest.mark.parametrize(
    "text",
    [
        "7,99 € puis 1 299,00 € et +1 000 000 000 €",
        "le 02/03/2026 09:30, le 02.03.2026 10h, le 02 03 2026 10 fois, le 2026-03-02",
        "version 4.556.10005, 10.0.19045.3803 et 01.02.03",
        "@support, 5@3.50",
    ],
)
def test_prices_dates_and_versions_are_kept(text):
    assert mask_contacts(text) == text
