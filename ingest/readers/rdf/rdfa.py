"""RDFa 1.1 in HTML. Step numbers are those of RDFa Core, section 7.5."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pyoxigraph import BlankNode, Literal, NamedNode, Quad
from selectolax.lexbor import LexborHTMLParser, LexborNode

from ingest.readers.rdf.curies import RDFA, Scope
from ingest.readers.rdf.meta import OPEN_GRAPH
from ingest.readers.rdf.terms import RDF, TYPE, Resource, Term, iri, temporal, text, typed_text
from ingest.urls import without_fragment

_FIRST, _REST, _NIL = (NamedNode(RDF + name) for name in ("first", "rest", "nil"))
_COPY, _PATTERN = NamedNode(f"{RDFA}copy"), NamedNode(f"{RDFA}Pattern")
_USES_VOCABULARY = NamedNode(f"{RDFA}usesVocabulary")
_MARKUP = {f"{RDF}XMLLiteral", f"{RDF}HTML"}
# Every page has links with a `rel`; only these say that its author meant RDFa.
_SIGNS = """[typeof], [about], [vocab], [rev*=":"], [rel*=":"]:not([rel*="//"]),
    [rel~=license i], [rel~=describedby i]"""

Attributes = dict[str, str]
Lists = dict[NamedNode, list[Term]]


@dataclass(frozen=True)
class _Context:
    """What an element hands down to its children."""

    scope: Scope
    subject: Resource
    object: Resource
    language: str = ""
    lists: Lists = field(default_factory=dict)
    # A `rel` or `rev` without an object waits for the descendants to give some.
    forward: tuple[NamedNode, ...] = ()
    backward: tuple[NamedNode, ...] = ()
    listed: tuple[list[Term], ...] = ()


def read_rdfa(tree: LexborHTMLParser, base: str) -> list[Quad]:
    """All but the Open Graph tags, which describe the page whatever its base or prefixes."""
    properties = [element for element in tree.css("[property]") if not _is_open_graph(element)]
    if not tree.root or not (properties or tree.css_first(_SIGNS)):
        return []
    speaking = [*properties, *tree.css("[typeof], [vocab], [rel], [rev]")]
    return _with_patterns_copied(_Processor(base).run(tree.root, _with_ancestors(speaking)))


def _is_open_graph(element: LexborNode) -> bool:
    names = element.attrs.sget("property").split()
    return element.tag == "meta" and len(names) == 1 and names[0].partition(":")[0] in OPEN_GRAPH


def _with_ancestors(elements: list[LexborNode]) -> set[int]:
    """The walk visits only these, and so passes over most of a page."""
    found: set[int] = set()
    node: LexborNode | None
    for node in elements:
        while node and node.mem_id not in found:
            found.add(node.mem_id)
            node = node.parent
    return found


class _Processor:
    def __init__(self, base: str) -> None:
        self._document = NamedNode(without_fragment(base))
        self._quads: list[Quad] = []
        self._lists: list[tuple[Resource, Lists]] = []

    def run(self, root: LexborNode, wanted: set[int]) -> list[Quad]:
        start = _Context(Scope(self._document.value), self._document, self._document)
        self._lists.append((self._document, start.lists))
        pending = [(root, start)]
        while pending:
            element, context = pending.pop()
            context = self._visit(element, context)
            waiting = context.forward or context.backward or context.listed
            pending += [
                (child, context)
                for child in element.iter()
                if child.mem_id in wanted or (waiting and child.is_element_node)
            ][::-1]
        for subject, lists in self._lists:  # step 14
            for predicate, members in lists.items():
                self._quads += _collection(subject, predicate, members)
        return self._quads

    def _visit(self, element: LexborNode, parent: _Context) -> _Context:
        attributes = _attributes(element)
        scope = parent.scope.within(attributes)  # steps 2 to 4
        language = attributes.get("xml:lang", attributes.get("lang", parent.language))
        if "vocab" in attributes and scope.vocabulary:
            self._quads.append(Quad(self._document, _USES_VOCABULARY, NamedNode(scope.vocabulary)))

        subject, object, typed = self._resources(element, attributes, scope, parent)
        if subject is None:
            unchanged = scope is parent.scope and language == parent.language
            return parent if unchanged else replace(parent, scope=scope, language=language)
        if typed:  # step 7
            self._quads += [Quad(typed, TYPE, type) for type in scope.terms(attributes["typeof"])]
        lists = parent.lists
        if subject != parent.object or parent.subject != parent.object:  # step 8
            self._lists.append((subject, lists := {}))

        context = _Context(scope, subject, object or subject, language, lists)
        if "rel" in attributes or "rev" in attributes:
            context = self._relate(attributes, context, object)
        if predicates := scope.predicates(attributes.get("property", "")):  # step 11
            self._state(
                context, predicates, _value(element, attributes, context, typed), attributes
            )
        self._complete(parent, subject)
        return context

    def _resources(
        self, element: LexborNode, attributes: Attributes, scope: Scope, parent: _Context
    ) -> tuple[Resource | None, Resource | None, Resource | None]:
        """Steps 5 and 6: the subject (None to skip the element), the object, what is typed."""
        about, target = scope.resource(attributes.get("about")), _target(attributes, scope)
        is_typed, is_relation = "typeof" in attributes, "rel" in attributes or "rev" in attributes
        is_literal = "content" in attributes or "datatype" in attributes
        root = self._document if element.tag == "html" else None
        if is_relation or ("property" in attributes and not is_literal):
            about = about or root
            if is_typed and not about:
                object = target or BlankNode()
                return parent.object, object, object
            return (
                about or parent.object,
                target if is_relation else None,
                about if is_typed else None,
            )
        inherited = parent.object if element.tag in ("head", "body") else None
        subject = about or target or root or inherited or (BlankNode() if is_typed else None)
        if subject is None and "property" in attributes:
            subject = parent.object
        return subject, None, subject if is_typed else None

    def _relate(self, attributes: Attributes, here: _Context, object: Resource | None) -> _Context:
        """Steps 9 and 10."""
        forward = here.scope.predicates(attributes.get("rel", ""))
        backward = here.scope.predicates(attributes.get("rev", ""))
        if object:
            self._state(here, forward, object, attributes)
            self._quads += [Quad(object, predicate, here.subject) for predicate in backward]
            return here
        if not forward and not backward:
            return here
        here = replace(here, object=BlankNode(), backward=(*backward,))
        if "inlist" in attributes:
            return replace(here, listed=(*(here.lists.setdefault(p, []) for p in forward),))
        return replace(here, forward=(*forward,))

    def _state(
        self, here: _Context, predicates: list[NamedNode], value: Term, attributes: Attributes
    ) -> None:
        for predicate in predicates:
            if "inlist" in attributes:
                here.lists.setdefault(predicate, []).append(value)
            else:
                self._quads.append(Quad(here.subject, predicate, value))

    def _complete(self, parent: _Context, subject: Resource) -> None:
        """Step 12."""
        self._quads += [Quad(parent.subject, predicate, subject) for predicate in parent.forward]
        self._quads += [Quad(subject, predicate, parent.subject) for predicate in parent.backward]
        for members in parent.listed:
            members.append(subject)


def _attributes(element: LexborNode) -> Attributes:
    attributes = {name: value or "" for name, value in element.attributes.items()}
    if "property" in attributes:
        if _is_open_graph(element):
            return {}
        for name in ("rel", "rev"):  # HTML+RDFa: beside a property, HTML's link types are mute
            curies = [value for value in attributes.pop(name, "").split() if ":" in value]
            if curies:
                attributes[name] = " ".join(curies)
    return attributes


def _target(attributes: Attributes, scope: Scope) -> Resource | None:
    link = attributes.get("href", attributes.get("src"))
    resource = scope.resource(attributes.get("resource"))
    return resource or (None if link is None else iri(link, scope.base))


def _value(
    element: LexborNode, attributes: Attributes, here: _Context, typed: Resource | None
) -> Term:
    written = attributes.get("content", attributes.get("datetime"))
    if "datatype" in attributes:
        datatype = next(iter(here.scope.predicates(attributes["datatype"])), None)
        if datatype and datatype.value in _MARKUP:
            return Literal(element.inner_html or "", datatype=datatype)
        value = element.text() if written is None else written
        return typed_text(value, datatype, here.language)
    if "content" in attributes:
        return text(attributes["content"], here.language)
    if written is not None or element.tag == "time":
        return temporal(element.text() if written is None else written, here.language)
    is_relation = "rel" in attributes or "rev" in attributes
    if not is_relation and (target := _target(attributes, here.scope)):
        return target
    return typed if typed and "about" not in attributes else text(element.text(), here.language)


def _collection(subject: Resource, predicate: NamedNode, members: list[Term]) -> Iterator[Quad]:
    for member in members:
        cell = BlankNode()
        yield Quad(subject, predicate, cell)
        yield Quad(cell, _FIRST, member)
        subject, predicate = cell, _REST
    yield Quad(subject, predicate, _NIL)


def _with_patterns_copied(quads: list[Quad]) -> list[Quad]:
    """HTML+RDFa, section 3.5: `rdfa:copy` stands for the properties of an `rdfa:Pattern`."""
    copies = [quad for quad in quads if quad.predicate == _COPY]
    if not copies:
        return quads
    patterns = {quad.subject for quad in quads if (quad.predicate, quad.object) == (TYPE, _PATTERN)}
    used = patterns & {quad.object for quad in copies}
    properties: dict[object, list[Quad]] = defaultdict(list)
    for quad in quads:
        if quad.subject in used and quad.object != _PATTERN:
            properties[quad.subject].append(quad)

    result = [quad for quad in quads if quad.subject not in used]
    seen = set(result)
    for quad in result:  # it grows meanwhile, since a pattern may copy another
        if quad.predicate == _COPY:
            copied = (Quad(quad.subject, q.predicate, q.object) for q in properties[quad.object])
            result += (new := [q for q in copied if q not in seen])
            seen.update(new)
    return [quad for quad in result if not (quad.predicate == _COPY and quad.object in used)]
