import pytest

from tests.structure.documents import all_text, document, front, outline

BODY = "\n# A heading\n\nSome text.\n"


@pytest.mark.parametrize(
    "block",
    [
        "---\ntitle: 'Tides: a guide'\nauthor: [Ingrid Holm, Bo Ito]\ndate: 2003-04-01 23:00 "
        "-0800\n---",
        "---\ntitle: Tides: a guide\nauthor: Ingrid Holm and Bo Ito\ndate: April 1, 2003\n---",
        "\n\n---\r\nTitle: 'Tides: a guide'\r\nauthors:\r\n- name: Holm, Ingrid\r\n- name: Bo "
        "Ito\r\ndate: 2003/4/1\r\n...",
        '+++\ntitle = "Tides: a guide"\nauthors = ["Ingrid Holm", "Bo Ito"]\ndate = '
        "2003-04-01\n+++",
        "% Tides: a guide\n% Ingrid Holm; Bo Ito\n% 1 April 2003",
    ],
)
def test_front_matter(block):
    found = document((block + BODY).encode(), "a.md")
    assert front(found) == ("Tides: a guide", ["Ingrid Holm", "Bo Ito"], "2003-04-01", [])
    assert outline(found) == ["A heading"]
    assert "Holm" not in all_text(found)


def test_without_front_matter():
    found = document(
        """
        # Tides

        Ingrid Holm
        1 April 2003

        - [Spring](#spring)
        - [Neap](#neap)

        ## Spring

        ```sh
        # not a heading
        ```

        Neap
        ----

        1. Wait
           - a while
        """,
        "a.md",
    )
    assert front(found) == ("Tides", ["Ingrid Holm"], "2003-04-01", [])
    assert (found.creators[0].line, found.date.line) == (3, 4)
    assert outline(found) == ["Spring", "Neap", "  [1. Wait]", "    [a while]"]


def test_text_between_two_rules_is_no_front_matter():
    assert "Just words" in all_text(document("---\n\nJust words.\n\n---\n", "a.md"))


def test_colour_codes_are_not_text():
    found = document("It \x1b[32mturns\x1b[0m twice.", "a.md")
    assert found.text == "It turns twice."


def test_a_no_break_space_beside_a_mark_is_a_space():
    text = "# Packing\n\n- Bring a coat\n  1. a warm one\n- Tell the guard\n\n## Going\n\nSoon.\n"
    pasted = text.replace("# ", "#\xa0").replace("- ", "-\xa0").replace("  1. ", "\xa0\xa01.\xa0")
    clean, read = document(text, "a.md"), document(pasted, "a.md")
    assert (outline(read), read.language) == (outline(clean), "en")
