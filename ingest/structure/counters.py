"""The numbers of a list in each way of counting, under the names that CSS gives them."""

from string import ascii_lowercase, ascii_uppercase

_LETTERS = {
    **dict.fromkeys(("upper-alpha", "upper-latin"), ascii_uppercase),
    **dict.fromkeys(("lower-alpha", "lower-latin"), ascii_lowercase),
    "circled-decimal": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "katakana": "アイウエオカキクケコサシスセソタチツテトナニヌネノ",
    "katakana-iroha": "イロハニホヘトチリヌルヲワカヨタレソツネナラム",
}
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_TIMES_TEN = str.maketrans("IVX", "XLC")
_KANJI_UNITS = ("", *"一二三四五六七八九")
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def counter(count: int, series: str) -> str:
    """In digits, if the series is unknown or does not reach so far."""
    tens, units = divmod(count, 10)
    if 0 < count <= len(letters := _LETTERS.get(series, "")):
        return letters[count - 1]
    if series in ("upper-roman", "lower-roman") and 0 < count < 100:
        roman = _ROMAN_UNITS[tens].translate(_TIMES_TEN) + _ROMAN_UNITS[units]
        return roman if series == "upper-roman" else roman.lower()
    if series == "japanese-informal" and 0 < count < 100:
        return (_KANJI_UNITS[tens] if tens > 1 else "") + "十" * bool(tens) + _KANJI_UNITS[units]
    return str(count).translate(_FULL_WIDTH) if series == "fullwidth-decimal" else str(count)
