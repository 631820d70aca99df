"""Characters that are never seen, that only look like others, or that stand above the line."""

import re
import unicodedata

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
RAISED_LETTERS = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
LOWERED_DIGITS = "₀₁₂₃₄₅₆₇₈₉"
RAISED = str.maketrans(
    "0123456789abcdefghijklmnoprstuvwxyz+-−–()", f"{RAISED_DIGITS}{RAISED_LETTERS}⁺⁻⁻⁻⁽⁾"
)
LOWERED = str.maketrans("0123456789+-−", f"{LOWERED_DIGITS}₊₋₋")

# Unicode's Equivalent_Unified_Ideograph for the supplement, which NFKC leaves as it is.
_SUPPLEMENT = (
    "⺁⺂⺃⺄⺅⺆⺇⺈⺉⺊⺋⺌⺍⺎⺏⺐⺑⺒⺓⺔⺕⺖⺗⺘⺙⺛⺜⺝⺞⺟⺠⺡⺢⺣⺤⺥⺦⺧⺨⺩"
    "⺪⺫⺬⺭⺮⺯⺰⺱⺲⺳⺴⺵⺶⺷⺸⺹⺺⺻⺼⺽⺾⺿⻀⻁⻂⻃⻄⻅⻆⻇⻈⻉⻊⻋⻌⻍⻎⻏⻐⻑"
    "⻒⻓⻔⻕⻖⻗⻘⻙⻚⻛⻜⻝⻞⻟⻠⻡⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳"
)
_EQUIVALENTS = (
    "厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑彐忄心扌攵旡日月歺母民氵氺灬爫爫丬牛犭王"
    "𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑钅長"
    "镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟"
)
_LEGIBLE: dict[int, str] = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)},
    **dict(zip(map(ord, _SUPPLEMENT), _EQUIVALENTS, strict=True)),
    # NFKC gives the old forms of these two.
    ord("⼾"): "戸",
    ord("⿊"): "黒",
    0xAD: "",
}
_ILLEGIBLE = re.compile(r"[\xad\u2e80-\u2fd5]")
_UNSEEN = re.compile(r"[\u034f\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]")


def legible(text: str) -> str:
    """Without soft hyphens, and with kanji for the radicals that fonts put in their place."""
    return text if text.isascii() or not _ILLEGIBLE.search(text) else text.translate(_LEGIBLE)


def bare(text: str) -> str:
    """Legible, and without joiners and the selectors of a letter's variants: for comparing."""
    return text if text.isascii() else _UNSEEN.sub("", legible(text))
