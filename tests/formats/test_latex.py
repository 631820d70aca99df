import pytest

from ingest.errors import Unreadable
from tests.structure.documents import all_text, document, front, outline, readings

PAPER = r"""
\documentclass{article}
\usepackage{booktabs}
\newcommand{\beast}{Snail}
\newcommand{\topic}[2][On]{\section{#1 #2}}
\def\be{\begin{equation}} \def\ee{\end{equation}}
\renewcommand{\section}{\@startsection{section}{1}}
\title{The \beast{} \\ at Home\thanks{Paid for by a garden.}} % \title{A draft}
\author{Ren\'e M\"uller$^{1}$ \\ University of Bath \and Ann Lee\thanks{Also at sea.}}
\date{4 March 2021}
\begin{document}
\maketitle
\begin{abstract}We follow snails for a year, and find that they go home at night.\end{abstract}
\keywords{homing, molluscs}
\topic{Shells}\label{shells}
They are 95\% chalk~\cite{lee}.\footnote{By weight.} Call \verb|a_%b|. % a secret
\be x = \alpha \ee
\subsection*{Colour}
\begin{verbatim}
\section{No heading} <b>
\end{verbatim}
\begin{table}[h]\centering\caption{Sizes}
\begin{tabular}{llr}\toprule
Genus & Kind & Size \\ \cmidrule(lr){1-2}
\multirow{2}{*}{Helix} & Roman & 45 \\
 & Turkish & 50 \\ \bottomrule
\end{tabular}\end{table}
\section{Feet}
They have one.
\end{document}
"""


def test_the_title_block_gives_the_record(hub):
    hub.ingest({"a.tex": PAPER})
    card = hub.card("The Snail at Home")
    assert (card["creators"], card["date"]) == (["René Müller", "Ann Lee"], "2021-03-04")
    found = document(PAPER, "a.tex")
    assert found.summary.value.startswith("We follow snails")
    assert {each.value for each in found.keywords} == {"homing", "molluscs"}


@pytest.mark.parametrize(
    "authors",
    [
        r"\author{Ann Lee$^1$ \quad Tom Hill$^2$ \\ $^1$Bath \quad $^2$Penn State}",
        r"\author{Ann Lee \\ Tom Hill \\ John Moores University \\ Mary Street}",
        r"\author{\begin{tabular}{cc}Ann Lee & Tom Hill \\ MIT & CMU\end{tabular}}",
        r"\author[1]{Ann Lee}\affiliation{MIT}\author{Tom Hill\inst{2}}",
        r"\author{\IEEEauthorblockN{Ann Lee, Tom Hill}\IEEEauthorblockA{MIT}}",
    ],
)
def test_authors_as_classes_write_them(authors):
    assert front(document(r"\title{Snails}" + authors, "a.tex"))[1] == ["Ann Lee", "Tom Hill"]


def test_the_frames_of_a_talk():
    frame = r"\begin{frame}[t]{%s}\begin{itemize}\item<2-> Slow\end{itemize}\end{frame}"
    found = document(r"\title{Snails}" + frame % "Shells" + frame % "Feet", "a.tex")
    assert outline(found) == ["Shells", "  [Slow]", "Feet", "  [Slow]"]


def test_sections_and_text():
    found = document(PAPER, "a.tex")
    assert outline(found) == ["On Shells", "  Colour", "Feet"]
    text = all_text(found)
    for kept in "95% chalk", "By weight.", "a_%b", "α", r"\section{No heading} <b>", "of Bath":
        assert kept in text
    assert "secret" not in text and "booktabs" not in text


def test_a_table_has_its_caption_and_spans():
    (table,) = readings(PAPER, "a.tex")[0].tables
    assert table.caption == "Sizes"
    assert table.rows[1:] == (("Helix", "Roman", "45"), (None, "Turkish", "50"))


def test_japanese_in_an_old_encoding():
    source = "\\title{蝸牛の研究}\\author{山田\\quad 太郎}\\date{令和3年3月4日}\n"
    source += "蝸牛はゆっくり\n歩きます。"
    found = document(source.encode("iso-2022-jp"), "a.tex")
    assert front(found)[:3] == ("蝸牛の研究", ["山田 太郎"], "2021-03-04")
    assert "ゆっくり歩きます" in all_text(found)


def test_a_file_of_macros_gives_no_record_and_no_failure(hub):
    (outcome,) = hub.ingest({"a.tex": r"\usepackage{x}\def\a{b}"})
    assert (outcome.errors, hub.titles()) == ((), [])
    assert "no text" in outcome.warnings[0]


def test_today_is_no_date():
    assert document(r"\title{Snails}\date{\today} Slow.", "a.tex").date is None


def test_no_other_file_is_opened(tmp_path):
    (tmp_path / "b.tex").write_text("private")
    (found,) = readings(rf"Slow. \input{{{tmp_path}/b.tex}}", "a.tex")
    assert "private" not in all_text(found.document)
    assert "b.tex" in found.warnings[0]


@pytest.mark.parametrize("slip", ["$", "}", "{", r"\end{itemize}", r"\begin{itemize}", r"\textbf"])
def test_a_slip_loses_no_text(slip):
    found = document(f"One {slip} two.\n\n\\section{{Feet}}\nThe last words.", "a.tex")
    assert "The last words." in all_text(found)


def test_a_cut_file_is_read_up_to_the_cut():
    (found,) = readings(PAPER[: PAPER.index("Turkish")], "a.tex")
    assert "cut off" in found.warnings[0]
    assert "chalk" in all_text(found.document)


def test_a_macro_that_calls_itself_ends():
    assert "Slow." in all_text(document(r"\def\a{\a\a} \a Slow.", "a.tex"))


GROWING = "".join(
    rf"\def\{a}{{{(chr(92) + b) * 30}}}" for a, b in zip("abcde", "bcdef", strict=True)
)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (bytes(range(256)) * 9, "binary"),
        (GROWING + r"\a", "macros expand"),
    ],
    ids=["empty", "binary", "growing"],
)
def test_a_bad_file_gets_a_clear_line(data, cause):
    with pytest.raises(Unreadable, match=cause):
        readings(data, "a.tex")
