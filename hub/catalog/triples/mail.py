"""What is particular to a message, as triples."""

from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode

from hub.catalog.terms import Statement, mint
from hub.vocabulary import MH, RDF
from ingest.structure.document import Mail


def describe_mail(page: NamedNode, mail: Mail) -> Iterator[Statement]:
    """A reply names its parent's id, not its URL: the parent may come later, or twice."""
    if mail.message_id:
        yield page, MH.messageId, NamedNode(mail.message_id)
    if mail.in_reply_to:
        yield page, MH.inReplyTo, NamedNode(mail.in_reply_to)
    if mail.is_forwarded:
        yield page, MH.forwarded, Literal(True)
    if mail.signature:
        yield page, MH.signature, Literal(mail.signature.text)
    if mail.footer:
        yield page, MH.footer, Literal(mail.footer.text)
    if mail.soft_breaks:
        yield page, MH.softBreaks, Literal(" ".join(map(str, mail.soft_breaks)))
    for number, quote in enumerate(mail.quotes, 1):
        node = mint("quote", page.value, number)
        yield page, MH.quote, node
        yield node, RDF.type, MH.Quote
        yield node, MH.quotedText, Literal(quote.text)
        yield node, MH.firstLine, Literal(quote.lines[0])
        yield node, MH.lastLine, Literal(quote.lines[-1])
        if quote.is_forwarded:
            yield node, MH.forwarded, Literal(True)
        if quote.attribution:
            yield node, MH.attribution, Literal(quote.attribution)
