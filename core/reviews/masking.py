"""Hide e-mail addresses and phone numbers in a text that is about to be shared."""

import re

EMAIL = r"(?<![\w.+%-])[\w.+%-]+@[\w-]+(?:\.[\w-]+)*\.[^\W\d_]{2,}"
_GAP = r"[ \xa0\u202f.-]"
_SHAPES = (
    rf"(?:(?:\(?\+ ?|00)33\)?{_GAP}?(?:\(0\){_GAP}?|0)?|0)[1-9](?:[ \xa0\u202f]?\d\d){{4}}",
    rf"(?:\(?\+ ?|00)[1-9]\d{{0,2}}\)?{_GAP}?(?:\(\d{{1,4}}\){_GAP}?)?\d(?:{_GAP}?\d){{6,11}}",
    rf"0[1-9](?:(?P<gap>{_GAP}|/)\d\d)(?:(?P=gap)\d\d){{3}}",  # 06 12 34 56 78
    r"0[1-9](?:[ \xa0\u202f]?\d){8,9}",  # 0612345678, 0 800 or 020 7946 0958
    r"0[1-9]\d\d?[/.-]\d{2,3}(?:[ .-]\d\d){2}",  # 0470/12.34.56
    r"0[1-9]\d{1,3}-\d{3,4}-?\d{3,4}",
    r"0 8\d\d(?: ?\d){6}",
    rf"(?:1{_GAP})?(?:\(\d{{3}}\){_GAP}?\d{{3}}{_GAP}|\d{{3}}{_GAP}\d{{3}}{_GAP})\d{{4}}",
)
_PHONE = re.compile(
    rf"(?<![\d€$£])(?<!\d[.,/-])(?:{'|'.join(_SHAPES)})(?![.,:/]?\d|\s?(?:[€$£%]|euros?\b))"
)
_DATE = re.compile(r"\d\d \d\d (?:19|20)\d\d\b")
_EMAIL = re.compile(EMAIL)


def mask_contacts(text: str) -> str:
    """
    >>> mask_contacts("Appelez le 06 12 34 56 78, j'ai payé 7,99 €")
    "Appelez le [phone], j'ai payé 7,99 €"
    """
    text = _EMAIL.sub("[e-mail]", text)
    return _PHONE.sub(lambda found: found[0] if _DATE.match(found[0]) else "[phone]", text)
