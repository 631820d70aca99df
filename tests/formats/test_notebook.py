import json

import pytest

from ingest.errors import Unreadable
from tests.structure.documents import all_text, document, front, outline, readings
from tests.support.containers import notebook_of


def code(source, *outputs):
    return {"cell_type": "code", "source": source.splitlines(True), "outputs": outputs}


def test_markdown_gives_the_outline_and_code_only_text():
    outputs = {"text": ["\x1b[31m42 snails\x1b[0m"]}, {"data": {"image/png": "iVBORw0KGgo"}}
    cells = "# Snails", "## Counting\n```\nopen", code("# a comment\n```\ncount()", *outputs)
    found = document(notebook_of(*cells, "## Result\nMany."), "a.ipynb")
    assert (found.title.value, outline(found)) == ("Snails", ["Counting", "Result"])
    text = all_text(found)
    assert "count()" in text and "42 snails" in text
    assert "iVBOR" not in text and "[31m" not in text


def test_metadata_and_front_matter_name_the_work():
    stated = notebook_of("Slow.", title="Snails", authors=[{"name": "Ann Lee"}])
    raw = {"cell_type": "raw", "source": "---\ntitle: Snails\nauthor: Ann Lee\n---"}
    for data in stated, notebook_of(raw, "Slow."):
        assert front(document(data, "a.ipynb"))[:2] == ("Snails", ["Ann Lee"])


def test_a_data_frame_is_a_table():
    html = "<table>\n\n<tr><th>Kind<th>Size\n    <tr><td>Roman<td>45<tr><td>Grove<td>20</table>"
    (found,) = readings(notebook_of(code("frame", {"data": {"text/html": html}})), "a.ipynb")
    assert len(found.tables) == 1


def test_version_3():
    cells = [{"cell_type": "heading", "source": "Snails"}, {"cell_type": "code", "input": "go()"}]
    found = document(json.dumps({"worksheets": [{"cells": cells}]}), "a.ipynb")
    assert found.title.value == "Snails"
    assert "go()" in all_text(found)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (notebook_of(code("")), "it is empty"),
        (notebook_of("# Snails")[:-9], "cut off"),
        (b"[1, 2]", "not the cells of a notebook"),
        (b'{"cells": [7]}', "not the cells of a notebook"),
    ],
)
def test_a_bad_notebook_gets_a_clear_line(data, cause):
    with pytest.raises(Unreadable, match=cause):
        readings(data, "a.ipynb")
