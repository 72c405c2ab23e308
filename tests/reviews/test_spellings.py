from hypothesis import given
from hypothesis import strategies as st

from core.reviews.spellings import Spellings

NAMES = ["Prix", "Son, image", "1,5 Go", "Accès; compte", "Pubs"]


@given(st.lists(st.sampled_from(NAMES), unique=True), st.sampled_from(["|", ", ", " ; ", "\n"]))
def test_given_themes_come_back_however_they_are_joined_and_cased(chosen, join):
    known = Spellings(NAMES, {})
    assert known.split(join.join(chosen).upper()) == chosen
    assert known.themes == tuple(NAMES)
