"""Counting what the default graph holds, as VoID. This scans the store, in a worker."""

from collections.abc import Iterator
from dataclasses import dataclass

from pyoxigraph import BlankNode, Literal, NamedNode, QuerySolutions, Store, Triple

from hub.store.generations import Generation
from hub.vocabulary import RDF, VOID

_MEMBER = RDF["_"].value  # rdf:_1, rdf:_2, … are positions, not properties worth a partition


@dataclass(frozen=True)
class Counts:
    properties: dict[str, int]
    classes: dict[str, int]
    class_properties: dict[str, dict[str, int]]


def count(generation: Generation) -> Counts:
    store = generation.store
    class_properties: dict[str, dict[str, int]] = {}
    for (type, name), triples in _counted(store, "?c ?p", "?s a ?c ; ?p ?o"):
        class_properties.setdefault(type, {})[name] = triples
    return Counts(
        {name: triples for (name,), triples in _counted(store, "?p", "?s ?p ?o")},
        {type: entities for (type,), entities in _counted(store, "?c", "?s a ?c")},
        class_properties,
    )


def _counted(store: Store, groups: str, pattern: str) -> Iterator[tuple[list[str], int]]:
    rows = store.query(f"SELECT {groups} (COUNT(*) AS ?n) {{ {pattern} }} GROUP BY {groups}")
    assert isinstance(rows, QuerySolutions)
    for *terms, number in rows:
        if all(isinstance(term, NamedNode) for term in terms):
            yield [term.value for term in terms], int(number.value)


def describe_counts(dataset: NamedNode, counts: Counts) -> Iterator[Triple]:
    yield Triple(dataset, VOID.triples, Literal(sum(counts.properties.values())))
    yield Triple(dataset, VOID.classes, Literal(len(counts.classes)))
    yield Triple(dataset, VOID.properties, Literal(len(counts.properties)))
    yield from _property_partitions(dataset, "p", counts.properties)
    for number, (type, entities) in enumerate(sorted(counts.classes.items())):
        partition = BlankNode(f"c{number}")
        yield Triple(dataset, VOID.classPartition, partition)
        yield Triple(partition, VOID["class"], NamedNode(type))
        yield Triple(partition, VOID.entities, Literal(entities))
        yield from _property_partitions(partition, f"c{number}p", counts.class_properties[type])


def _property_partitions(
    whole: NamedNode | BlankNode, label: str, counts: dict[str, int]
) -> Iterator[Triple]:
    for number, (name, triples) in enumerate(sorted(counts.items())):
        if not name.startswith(_MEMBER):
            partition = BlankNode(f"{label}{number}")
            yield Triple(whole, VOID.propertyPartition, partition)
            yield Triple(partition, VOID.property, NamedNode(name))
            yield Triple(partition, VOID.triples, Literal(triples))
