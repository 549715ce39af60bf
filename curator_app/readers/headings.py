"""Telling the kind of a section from its heading, and a legend from its label."""

import re

from curator_app.domain.article import SectionKind

BODY_KINDS = (SectionKind.INTRODUCTION, SectionKind.METHODS, SectionKind.RESULTS, SectionKind.DISCUSSION)
MAX_HEADING_LENGTH = 250  # Results are often headed by a whole finding, but hardly ever by a longer one.
_MAX_USUAL_LENGTH = 80  # Of a heading that names its kind.

# The first pattern that matches decides, so that "Results and Discussion" is results.
_NAMES = {
    SectionKind.ABSTRACT: r"(?:structured |graphical |lay |plain language |elife )?(?:abstract|digest)|summary"
    r"|authors? summary|editors summary|synopsis|significance(?: statement)?|highlights|in brief|importance"
    r"|resum(?:en|o)|résumé|zusammenfassung",
    SectionKind.INTRODUCTION: r"intro|introduction|background|introducción|introdução|einleitung",
    SectionKind.RESULTS: r"(?:experimental )?results?|findings|observations|resultados|résultats|ergebnisse",
    SectionKind.METHODS: r"(?:(?:materials?|patients|subjects|data|models?|animals) (?:and )?)?"
    r"(?:online |star |supplement(?:al|ary) |extended |experimental |detailed |research design and )?"
    r"(?:methods?|methodology)(?: summary| details)?|materials|(?:\w+ )?materials? and methods?"
    r"|(?:supplement(?:al|ary) |extended )?experimental(?: procedures?| section| details| design)?"
    r"|(?:materia(?:les|is|l) [ye] )?métodos?|metodolog[ií]a|(?:matériels? et )?méthodes|(?:material und )?methoden",
    SectionKind.DISCUSSION: r"(?:general )?discussions?|conclusions?|concluding remarks|summary and conclusions?"
    r"|perspectives|outlook|discusión|discussão|diskussion|conclusi(?:ón|ones)|conclus(?:ão|ões)",
    SectionKind.REFERENCES: r"references?(?: cited| list)?|ref list|literature(?: cited)?|bibliography|works cited"
    r"|refer[eê]ncias|références|literatur",
    SectionKind.LEGEND: r"(?:figures? )?(?:legends|captions)(?: (?:to|for) figures)?|figure legend|figures",
    SectionKind.TABLE: r"tables",
    SectionKind.BACK: r"acknowledge?ments?|funding(?: statement| information| sources)?"
    r"|financial (?:support|disclosure)|contributors?(?: information)?|online data"
    r"|(?:credit )?author(?:s|ship)? (?:contributions?|information|details)(?: statement)?"
    r"|(?:declaration of )?(?:competing (?:financial )?|conflicts? of )interests?(?: statement)?"
    r"|declarations?(?: of interests?)?|disclosures?|(?:list of )?abbreviations(?: used(?: in this paper)?)?|glossary"
    r"|footnotes|notes"
    r"|(?:data|code)(?: and \w+)? (?:availability|accessibility)(?: statement)?|availability of (?:supporting )?data"
    r"|(?:electronic )?(?:supporting|supplement(?:al|ary)|additional) (?:information|materials?|data|files?)"
    r"|associated data|pre publication history|publishers note|agradecimi?entos",
}
_ANY_NAME = "|".join(f"(?P<{kind.name}>{names})" for kind, names in _NAMES.items())
_HEADING = re.compile(rf"(?:(?:\d+ )+|[ivx]+ |[a-h] )?(?:{_ANY_NAME})(?: (?:and|y|e|et|und)(?: \w+){{1,3}})?")
_NOT_THE_PAPER = re.compile(
    r"(?:(?:open |transparent )?peer reviews?(?: history| reports?)?|decision letter.*"
    r"|author(?:s'?|'s)? responses?.*|editor's evaluation"
    r"|(?:reviewer|referee)(?: #?\d.*| reports?)|(?:similar|related|recommended) (?:articles|content).*"
    r"|cited by.*|this article is cited by|(?:reader )?comments|share this article|metrics|rights and permissions)",
    re.IGNORECASE,
)
_NOT_A_WORD = re.compile(r"[\W_]+")
_LABEL = re.compile(
    r"(?:(?:supplementa(?:ry|l)|extended data|appendix)\s+)?"
    r"(?:(?:fig(?:ure|ura|\.)?|scheme|video|movie)\s*|(?P<table>tab(?:le|la|ela|\.))\s*)"
    r"(?:[A-Z]{0,2}\d{1,3}|(?-i:[IVX]{1,5}))\b(?:[—–-]figure supplement \d+)?"
    r"|S\d{1,3}\s+(?:fig(?:ure)?|video|movie|(?P<table_last>table))\b",
    re.IGNORECASE,
)
# What follows a legend's label, as against "Figure 2 shows" or "Figure 2, which" in running text.
_AFTER_LABEL = re.compile(r"\s*(?:$|[.:|](?!\d)|[—–-]\s*[^\W\d])|\s+(?:[A-Z]|[a-z]+[A-Z\d-]|[^\x00-\x7f]|\([aA]\))")


def heading_kind(heading: str) -> SectionKind | None:
    """The kind that a usual heading names, whatever its number and letter case; None for any other text."""
    if len(heading) > _MAX_USUAL_LENGTH or heading.count("\t") > 1:
        return None
    plain = heading.lower().replace("'", "").replace("’", "").replace("&", " and ").replace("/", " and ")
    match = _HEADING.fullmatch(_NOT_A_WORD.sub(" ", plain).strip())
    return SectionKind[match.lastgroup] if match and match.lastgroup else None


def is_outside_the_paper(heading: str) -> bool:
    """Whether this heads the peer reviews, or a journal's list of other papers."""
    return len(heading) <= MAX_HEADING_LENGTH and _NOT_THE_PAPER.fullmatch(heading.replace("’", "'")) is not None


def legend_label(paragraph: str) -> tuple[SectionKind, str] | None:
    """LEGEND or TABLE, and the label, if the paragraph starts as a legend does: "Fig. 2. Loss of...", "Table S1"."""
    match = _LABEL.match(paragraph)
    if match is None or paragraph[0].islower() or not _AFTER_LABEL.match(paragraph, match.end()):
        return None
    return SectionKind.TABLE if match.lastgroup else SectionKind.LEGEND, match.group()


def looks_like_heading(paragraph: str) -> bool:
    """For text without mark-up: short, and not punctuated as a sentence or an entry of a list."""
    return (
        2 < len(paragraph) <= MAX_HEADING_LENGTH
        and paragraph[-1] not in ".,;:!"
        and paragraph[0] not in "([•*-"
        and not any(sign in paragraph for sign in ("\t", " - ", "=", "://"))
        and any(map(str.isalpha, paragraph))
    )


def numbered_level(heading: str) -> int | None:
    """2 for "3.1 Mice"; None for a heading without a number."""
    match = re.match(r"\d{1,2}((?:\.\d{1,2})*)\.?\s+\S", heading)
    return match[1].count(".") + 1 if match else None
