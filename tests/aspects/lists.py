"""Small link collections, and what the readers make of them."""

from collections import defaultdict

from ingest.aspects.aspects import aspects_of
from ingest.aspects.independence import Independence
from ingest.aspects.weighing import opinions_of
from ingest.content import Content
from ingest.readers.formats import read
from ingest.urls import address_of

PAGE = "https://lists.example/page"


def url(name):
    return f"https://{name}.example/"


def a(name, text=None):
    return f'<a href="{url(name)}">{text or name.title()}</a>'


def ul(*names):
    return "<ul>" + "".join(f"<li>{a(name)}" for name in names) + "</ul>"


def markdown(title, sections):
    """From {heading: "names with spaces between"}."""
    lines = [f"# {title}"]
    for heading, names in sections.items():
        lines += ["", f"## {heading}", ""]
        lines += [f"- [{name.title()}]({url(name)})" for name in names.split()]
    return "\n".join(lines) + "\n"


def links_of(body, name="page.html", at=PAGE):
    (reading,) = read(Content(at, body if isinstance(body, bytes) else body.encode(), name=name))
    return reading.links


def link_page(body):
    return links_of(f"<!doctype html><title>Links</title><h1>Links</h1>{body}")


def filed(links):
    """{a target's name: its headings, the nearest first}"""
    return {
        entry.url.removeprefix("https://").removesuffix(".example/"): [h.text for h in s.chain]
        for s in links.sections
        for entry in s.entries
    }


def entries(links):
    return [entry for section in links.sections for entry in section.entries]


def aspects_in(collections):
    """From {URL: Links or Markdown} to {address: aspects}."""
    opinions = defaultdict(set)
    for at, links in collections.items():
        links = links_of(links, "list.md", at) if isinstance(links, str) else links
        for section, opinion in zip(links.sections, opinions_of(at, links), strict=True):
            for entry in section.entries:
                opinions[address_of(entry.url)].add(opinion)
    return {address: aspects_of(said, Independence(said)) for address, said in opinions.items()}


def sources(aspect):
    return sorted({opinion.collection.url for opinion in aspect.opinions})


def words(aspect):
    return [keyword.text for keyword in aspect.keywords]
