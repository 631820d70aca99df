"""The commands and environments that mean more than their text.

Arguments are spelled as pylatexenc does: { for a group, [ for an option, * for a star.
"""

from typing import NamedTuple


class Command(NamedTuple):
    arguments: str
    html: str
    """{0} is the first argument. That of an environment has its content as {body}."""


def _table(*rows: tuple[str, str, str]) -> dict[str, Command]:
    return {name: Command(spec, html) for names, spec, html in rows for name in names.split()}


BREAK = "<p></p>"
"""Between paragraphs. An open <p> would keep the element around it from closing."""

COMMANDS = _table(
    ("part", "*[{", "<h1>{2}</h1>"),
    ("chapter", "*[{", "<h2>{2}</h2>"),
    ("section", "*[{", "<h3>{2}</h3>"),
    ("subsection frametitle", "*[{", "<h4>{2}</h4>"),
    ("subsubsection", "*[{", "<h5>{2}</h5>"),
    ("paragraph subparagraph", "*[{", BREAK + "<b>{2}</b> "),
    ("par maketitle newpage clearpage bigskip medskip smallskip", "", BREAK),
    ("\\ newline linebreak tabularnewline", "*[", "<br>"),
    ("item", "[", "<li>{0} "),
    ("bibitem", "[{", "<li>"),
    ("caption", "*[{", BREAK + "{2}" + BREAK),
    ("textbf", "{", "<b>{0}</b>"),
    ("emph textit textsl", "{", "<i>{0}</i>"),
    ("textsuperscript", "{", "<sup>{0}</sup>"),
    ("centerline", "{", "<center>{0}</center>"),
    ("texttt textsc textsf textrm textup textmd text mbox fbox underline", "{", "{0}"),
    ("IEEEauthorblockN", "{", "{0}<br>"),
    ("makebox framebox", "[[{", "{2}"),
    ("parbox raisebox scalebox rotatebox", "[{[{", "{3}"),
    ("resizebox", "*{{{", "{3}"),
    ("textcolor colorbox", "[{{", "{2}"),
    ("hyperref makecell shortstack", "[{", "{1}"),
    ("texorpdfstring ruby", "{{", "{0}"),
    ("multicolumn", "{{{", "{2}"),
    ("multirow", "[{[{[{", "{5}"),
    ("TeX", "", "TeX"),
    ("LaTeX LaTeXe", "", "LaTeX"),
    ("S", "", "§"),
    ("copyright", "", "©"),
    ("hfill quad qquad and And AND", "", " "),
    # The day of typesetting is no date of the document.
    ("today hline noindent centering tableofcontents protect", "", ""),
    ("endhead endfirsthead endfoot endlastfoot", "", ""),
    ("toprule midrule bottomrule addlinespace", "[", ""),
    ("cite citep citet nocite autocite parencite textcite", "*[[{", ""),
    ("label ref eqref pageref autoref cref Cref index hspace vspace includegraphics", "*[{", ""),
    ("pagestyle thispagestyle pagenumbering bibliography bibliographystyle color", "[{", ""),
    ("documentclass documentstyle usepackage hypersetup lstset markright cline", "[{", ""),
    ("inst orcid orcidID orcidlink thanksref IEEEauthorrefmark cellcolor rowcolor", "[{", ""),
    ("footnotemark", "[", ""),
    ("setlength addtolength setcounter addtocounter newtheorem rule fontsize markboth", "[{{", ""),
    ("addcontentsline definecolor", "{{{", ""),
)

ENVIRONMENTS = _table(
    ("itemize description", "[", "<ul>{body}</ul>"),
    ("enumerate", "[", "<ol>{body}</ol>"),
    ("list", "{{", "<ul>{body}</ul>"),
    ("thebibliography", "{", "<h3>References</h3><ol>{body}</ol>"),
    ("center", "", "<center>{body}</center>"),
    ("flushright", "", "<div align=right>{body}</div>"),
    ("quote quotation verse", "", "<blockquote>{body}</blockquote>"),
    ("minipage multicols column spacing subfigure", "[[[{", "<div>{body}</div>"),
    ("CJK CJK*", "[{{", "<div>{body}</div>"),
    ("wrapfigure wraptable", "[{[{", "<div>{body}</div>"),
    ("figure figure* table table* frame", "[", "<div>{body}</div>"),
    ("picture tikzpicture CCSXML", "", ""),
)

TABULARS = {"tabular": "[{", "longtable": "[{", "tabular*": "{[{", "tabularx": "{[{"}

# The sizes are those of the standard classes, scaled to a browser's 16 pixels.
_SIZES = {"normalsize": 16, "large": 19, "Large": 23, "LARGE": 28, "huge": 33, "Huge": 40}
DECLARATIONS = {
    **{name: f"font-size:{size}px" for name, size in _SIZES.items()},
    **dict.fromkeys(("bf", "bfseries"), "font-weight:bold"),
    **dict.fromkeys(("it", "itshape", "em"), "font-style:italic"),
    **dict.fromkeys(("rm", "normalfont"), "font-weight:normal;font-style:normal"),
}

NOTES = {"footnote", "footnotetext", "thanks", "marginpar"}
AFFILIATIONS = {"affiliation", "affil", "institute", "address", "email", "IEEEauthorblockA"}
INCLUDES = {"input", "include", "subfile", "lstinputlisting", "verbatiminput"}
# By the field that each gives. Japanese societies' classes put a j before the name.
FIELDS = {
    prefix + name: name.removesuffix("s")
    for name in ("title", "subtitle", "author", "date", "abstract", "keyword", "keywords")
    for prefix in ("", "j")
} | {"IEEEkeywords": "keyword"}
