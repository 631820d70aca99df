"""A seeded collection of documents in English and Japanese, with link collections about them.

Words, creators and aspects follow Zipf's law, and recent years have more documents.
"""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, product
from pathlib import Path

BASE = "https://archive.example/"
JAPANESE_SHARE = 0.3
LINKS_A_LIST = 200

_SYLLABLES = [c + v for c in "bdfgklmnprtvz" for v in "aeiou"]
_KANJI = "海山川森港島潮風波砂岩星月光雨雪花草鳥魚貝船橋道町村田畑米茶石鉄火水空雲谷岸浜湖"
_SURNAMES = ["佐藤", "鈴木", "高橋", "田中", "伊藤", "渡辺", "山本", "中村", "小林", "加藤"]
_MONTHS = "January February March April May June July August September October November December"


class Zipf:
    def __init__(self, values: Sequence[str]) -> None:
        self.values = values
        self._weights = list(accumulate(1 / rank for rank in range(2, len(values) + 2)))

    def pick(self, chance: random.Random, count: int = 1) -> list[str]:
        return chance.choices(self.values, cum_weights=self._weights, k=count)


@dataclass(frozen=True)
class Work:
    number: int
    is_japanese: bool
    title: str
    creator: str
    year: int
    month: int
    day: int
    topics: tuple[str, ...]

    @property
    def date(self) -> str:
        return f"{self.year}-{self.month:02}-{self.day:02}"

    @property
    def path(self) -> str:
        return f"{self.number // 1000}/{self.number}.{('html', 'md', 'txt')[self.number % 3]}"


class Collection:
    def __init__(self, size: int, linked_share: float, seed: int = 1) -> None:
        self.size = size
        self._linked_share = linked_share
        self._seed = seed
        chance = random.Random(seed)
        words = ["".join(parts) + "n" for parts in product(_SYLLABLES, repeat=3)]
        chance.shuffle(words)
        pairs = ["".join(pair) for pair in product(_KANJI, repeat=2)]
        chance.shuffle(pairs)
        people = max(size // 10, 200)
        given = [word.title() for word in words[-2 * people :]]
        self.words = {False: Zipf(words[:30_000]), True: Zipf(pairs)}
        self.topics = Zipf(words[30_000 : 30_000 + max(int(size**0.5) * 3, 20)])
        self.creators = {
            False: Zipf([f"{a} {b}" for a, b in zip(given[::2], given[1::2], strict=True)]),
            True: Zipf([f"{a} {b}" for b, a in product(pairs, _SURNAMES)][:people]),
        }

    def work(self, number: int) -> Work:
        chance = random.Random(f"{self._seed} {number}")
        is_japanese = chance.random() < JAPANESE_SHARE
        is_linked = chance.random() < self._linked_share
        return Work(
            number,
            is_japanese,
            self._heading(chance, is_japanese, 5),
            self.creators[is_japanese].pick(chance)[0],
            2025 - int(30 * chance.random() ** 1.5),
            chance.randint(1, 12),
            chance.randint(1, 28),
            tuple(self.topics.pick(chance, chance.choice((1, 1, 1, 2)))) if is_linked else (),
        )

    def write_documents(self, folder: Path, numbers: range) -> None:
        for work in map(self.work, numbers):
            path = folder / work.path
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(self._text(work), "utf-8")

    def write_lists(self, folder: Path) -> None:
        """With urls.tsv, which puts each list on a site of its own."""
        folder.mkdir(parents=True)
        urls = ["file\turl"]
        for number, sections in enumerate(self._lists()):
            lines = [f"# Links {number}"]
            for topic, works in sections.items():
                lines += ["", f"## {topic.title()}", ""]
                lines += [f"- [{work.title}]({BASE}{work.path})" for work in works]
            (folder / f"{number}.md").write_text("\n".join(lines), "utf-8")
            urls.append(f"{number}.md\thttps://list{number}.example/")
        (folder / "urls.tsv").write_text("\n".join(urls))

    def write_catalogue(self, file: Path, *, light: bool) -> None:
        """The same works as declared metadata, in N-Triples: 3 triples each if light, else 50."""
        with file.open("w", encoding="utf-8") as out:
            for work in map(self.work, range(self.size)):
                for node, name, value in islice(self._declared(work), 3 if light else None):
                    out.write(f"<{BASE}{work.path}{node}> <http://schema.org/{name}> {value} .\n")

    def _declared(self, work: Work) -> Iterator[tuple[str, str, str]]:
        yield "", "headline", f'"{work.title}"'
        yield "", "author", f'"{work.creator}"'
        yield "", "datePublished", f'"{work.date}"^^<http://www.w3.org/2001/XMLSchema#date>'
        chance, ja = random.Random(work.number), work.is_japanese
        yield "", "description", f'"{self._paragraph(chance, ja, 2)}"'
        yield "", "inLanguage", '"ja"' if ja else '"en"'
        yield "", "identifier", f'"{work.number}"'
        yield "", "publisher", f"<{BASE}publishers/{work.number % 50}>"
        for topic in chance.sample(self.topics.values, 3):
            yield "", "about", f"<{BASE}subjects/{topic}>"
        for number in range(8):
            yield "", "hasPart", f"<{BASE}{work.path}#{number}>"
            yield f"#{number}", "alternateName", f'"{self._heading(chance, ja, 2)}"'
            yield f"#{number}", "position", f'"{number}"'
            yield f"#{number}", "wordCount", f'"{chance.randrange(1000)}"'
            yield f"#{number}", "text", f'"{self._paragraph(chance, ja, 1)}"'

    def _lists(self) -> Iterator[dict[str, list[Work]]]:
        """A list has a few sections of up to 25 entries each."""
        waiting: dict[str, list[Work]] = {}
        sections: dict[str, list[Work]] = {}

        def full_sections() -> Iterator[tuple[str, list[Work]]]:
            for work in map(self.work, range(self.size)):
                for topic in work.topics:
                    waiting.setdefault(topic, []).append(work)
                    if len(waiting[topic]) == 25:
                        yield topic, waiting.pop(topic)
            yield from waiting.items()

        for topic, works in full_sections():
            sections.setdefault(topic, []).extend(works)
            if sum(map(len, sections.values())) >= LINKS_A_LIST:
                yield sections
                sections = {}
        if sections:
            yield sections

    def _text(self, work: Work) -> str:
        chance, ja = random.Random(work.number), work.is_japanese
        sections = [
            (f"{number}. {self._heading(chance, ja, 2)}", self._paragraph(chance, ja, 4))
            for number in range(1, chance.randint(3, 5))
        ]
        if ja:
            byline, date = f"著者：{work.creator}", f"{work.year}年{work.month}月{work.day}日"
        else:
            byline = f"Author: {work.creator}"
            date = f"{work.day} {_MONTHS.split()[work.month - 1]} {work.year}"
        if work.path.endswith(".html"):
            data = {"@context": "https://schema.org", "@type": "Article", "headline": work.title}
            data |= {"author": work.creator, "datePublished": work.date}
            return (
                f'<!doctype html><meta charset="utf-8"><title>{work.title}</title>'
                f'<script type="application/ld+json">{json.dumps(data)}</script>'
                f"<article><h1>{work.title}</h1><p>{byline}</p><p>{date}</p>"
                + "".join(f"<h2>{heading}</h2><p>{text}</p>" for heading, text in sections)
            )
        title, mark = ("# ", "## ") if work.path.endswith(".md") else ("", "")
        body = "".join(f"{mark}{heading}\n\n{text}\n\n" for heading, text in sections)
        return f"{title}{work.title}\n\n{byline}\n\n{date}\n\n{body}"

    def _heading(self, chance: random.Random, is_japanese: bool, length: int) -> str:
        words = self.words[is_japanese].pick(chance, length)
        return "の".join(words) if is_japanese else " ".join(words).title()

    def _paragraph(self, chance: random.Random, is_japanese: bool, sentences: int) -> str:
        drawn = [self.words[is_japanese].pick(chance, 12) for _ in range(sentences)]
        if is_japanese:
            return "".join("と".join(words) + "がある。" for words in drawn)
        return " ".join(f"The {' '.join(words)}." for words in drawn)
