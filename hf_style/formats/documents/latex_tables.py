"""What LaTeX's usual commands and environments do to the text around them."""

import re

from hf_style.text.placeholders import HEADING
from hf_style.text.spelling import word_set

ITALICS = word_set("emph textit textsl em it itshape slshape")
QUOTES = word_set("enquote textquote say blockquote")
LINKS = word_set("href hyperref hyperlink hypertarget")
# Their last argument is prose within the sentence. The number is of the arguments before it.
STYLES = {
    **dict.fromkeys(word_set("emph textit textsl textbf textsc textsf textrm textup textmd"), 0),
    **dict.fromkeys(word_set("textnormal underline uline ul sout st hl mbox fbox text alert"), 0),
    **dict.fromkeys(word_set("added MakeUppercase uppercase centerline hyperref only uncover"), 0),
    **dict.fromkeys(QUOTES, 0),
    **dict.fromkeys(word_set("href hyperlink hypertarget textcolor colorbox"), 1),
}
# Their last argument is a passage of its own.
HEADINGS = {
    **dict.fromkeys(word_set("part chapter title frametitle addchap"), HEADING),
    **dict.fromkeys(word_set("section subtitle framesubtitle addsec"), HEADING * 2),
    **dict.fromkeys(word_set("subsection subsubsection paragraph subparagraph"), HEADING * 3),
}
PASSAGES = {
    **dict.fromkeys(word_set("caption subcaption abstract"), 0),
    **dict.fromkeys(word_set("captionof parbox"), 1),
    **dict.fromkeys(word_set("multicolumn multirow resizebox"), 2),
}
NOTES = word_set("footnote footnotetext endnote sidenote marginpar marginnote thanks")
WITH_PROSE = {**STYLES, **PASSAGES, **dict.fromkeys([*HEADINGS, *NOTES], 0)}
MARKS = word_set("footnotemark textsuperscript citep parencite autocite footcite supercite")
LINE_BREAKS = word_set("\\ newline linebreak")
DECLARATIONS = word_set(
    "em it bf sc sl sf rm itshape slshape bfseries scshape sffamily rmfamily upshape mdseries "
    "normalfont tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge"
)
# These show nothing, and take no argument.
SWITCHES = DECLARATIONS | word_set(
    "noindent indent protect relax xspace hfill vfill centering raggedright raggedleft sloppy "
    "phantomsection tightlist allowbreak leavevmode unskip pause strut"
)
# These show nothing, and neither do their arguments.
INVISIBLE = word_set(
    "label index glossary nocite vspace hspace color pagebreak nopagebreak nolinebreak todo "
    "deleted selectlanguage setlength setcounter addtocounter addcontentsline thispagestyle "
    "pagestyle markboth markright"
)
BORDERS = word_set(
    "par maketitle tableofcontents newpage clearpage cleardoublepage bigskip medskip smallskip "
    "hline cline toprule midrule bottomrule cmidrule endhead endfirsthead endfoot endlastfoot "
    "tabularnewline input include bibliography bibliographystyle printbibliography appendix "
    "author date usepackage documentclass frontmatter mainmatter backmatter"
)
DEFINITIONS = re.compile(r"[egx]?def|(?:re)?new(?:command|environment)|providecommand|Declare\w+")
VERBATIM = word_set("verb Verb lstinline mintinline url path nolinkurl")
ACCENTS = frozenset([*"'`^\"~=.", *"cvuHkrdb"])
SIGNS = {
    **{mark: mark for mark in "&%$#_{}"},
    **dict.fromkeys(" ,;:\n\r\t", " "),
    "-": "\u00ad",
}
QUOTATION_MARKS = {"glqq": "„", "grqq": "“", "flqq": "«", "frqq": "»", "og": "«", "fg": "»"}
LETTERS = word_set("ss ae AE oe OE aa AA o O l L i")
SYMBOLS = word_set(
    "ldots dots textellipsis textemdash textendash pounds euro textquotesingle textquotedblleft "
    "textquotedblright textquoteleft textquoteright textquotedbl textless textgreater textbar "
    "textdegree textsterling guillemotleft guillemotright"
)

MATHS = re.compile(
    r"(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|subequations"
    r"|dmath|IEEEeqnarray)\*?"
)
CODE = re.compile(
    r".*(?:verbatim|listing|minted|code|picture|algorithm|filecontents).*|alltt|comment|shaded"
    r"|highlighting|tikzcd|circuitikz|forest|prooftree|sinput|soutput|ccsxml",
    re.IGNORECASE,
)
QUOTATIONS = word_set("quote quotation displayquote")
TABLES = re.compile(r".*tab(?:ular|u).*|longtable|tblr")
