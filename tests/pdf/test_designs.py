import random

import pytest

from tests.pdf.designs import CONTENTS, LOOKS, design
from tests.pdf.making import prose, read, typeset


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("content", CONTENTS)
def test_a_table_is_read_whatever_its_design(content, look):
    rows, header_rows, _, _ = CONTENTS[content]
    for seed in range(4):
        story = [prose(), design(content, look, random.Random(seed)), prose()]
        (table,) = read(typeset(story)).tables
        assert [list(row) for row in table.rows] == rows, seed
        assert (table.header_rows, table.header_columns) == (header_rows, 1), seed


@pytest.mark.parametrize("look", LOOKS)
def test_a_table_in_one_of_two_columns(look):
    story = [prose(4), design("sections", look, random.Random(1)), prose(20)]
    (table,) = read(typeset(story, columns=2)).tables
    assert [list(row) for row in table.rows] == CONTENTS["sections"][0]
