"""Learned aspects in a real hub: who gets them, and when the models are trained."""

import io

from hypothesis import given, settings
from hypothesis import strategies as st

from hub import corrections
from hub.dumps import restore_dump, write_dump
from hub.learning import learner
from hub.store.backup import back_up
from hub.store.generations import lease
from hub.store.turns import Access
from hub.writer import Writer
from tests.support.hubs import BASE
from tests.support.topics import body, note, tagged, topic_of, untagged

ASPECTS = """SELECT ?doc ?basis ?keyword {
    ?doc mh:aspect [ mh:basis ?basis ; mh:keywordText ?keyword ] } ORDER BY ?doc ?basis ?keyword"""


def learned(hub):
    """By the note's number."""
    rows = [row for row in hub.select(ASPECTS) if row["basis"] == "learned"]
    return {int(row["doc"].rpartition("/")[2][:-3]): row["keyword"] for row in rows}


def models(hub):
    with lease(hub.folder) as generation:
        return {path.name: path.read_bytes() for path in generation.path.glob("*/*.safetensors")}


def correct(hub, number, **changes):
    with Writer(hub.folder, access=Access.BRIEF) as writer:
        corrections.correct(writer, f"{BASE}{number}.md", changes)


def assert_most_are_right(found, numbers):
    assert all(n in numbers and word.title() == topic_of(n) for n, word in found.items())
    assert len(found) >= 0.7 * len(numbers)


def test_tags_go_to_the_untagged_with_evidence_and_leave_with_their_examples(hub):
    hub.ingest(untagged(range(40, 60)) | tagged(range(40)))
    assert_most_are_right(found := learned(hub), range(40, 60))
    rows = hub.saved("document-aspects", doc=f"{BASE}{min(found)}.md")
    assert (rows[0]["basis"], "% confident; shares words" in rows[0]["evidence"]) == (
        "learned",
        True,
    )
    assert hub.search(aspect="baking", basis="learned")["total"] == [*found.values()].count(
        "Baking"
    )
    hub.remove(*tagged(range(21)))
    assert (learned(hub), models(hub)) == ({}, {})


def test_a_folder_that_all_share_does_not_make_the_untagged_examples_of_lacking_tags(hub):
    files = untagged(range(40, 100)) | tagged(range(40))
    hub.write({f"diary/{name}": text for name, text in files.items()})
    hub.ingest_folder(hub.files, BASE)
    assert_most_are_right(learned(hub), range(40, 100))


def test_folders_teach_the_documents_that_are_in_none(hub):
    hub.write({f"{topic_of(n)}/{n}.md": note(n) for n in range(40)} | untagged(range(40, 60)))
    hub.ingest_folder(hub.files, BASE)
    assert_most_are_right(learned(hub), range(40, 60))
    assert hub.column("SELECT DISTINCT ?basis { ?aspect mh:learnedFrom ?basis }") == ["filed"]


def test_link_collections_teach_by_the_pages_that_the_hub_has_read(hub):
    links = "".join(
        f"## {topic_of(first)}\n"
        + "".join(f"- [Note]({BASE}{n}.md)\n" for n in range(first, 40, 4))
        for first in range(4)
    )
    hub.ingest({"https://lists.example/links.md": f"# Links\n{links}"})
    assert models(hub) == {}
    hub.ingest(untagged(range(60)))
    assert_most_are_right(learned(hub), range(40, 60))


def test_a_key_phrase_is_dropped_where_people_would_not_give_that_tag(hub):
    def phrased(number, *tags):
        return note(number, *tags, text=f"# Sailing\n\nSailing is our club. {body(number)}")

    hub.ingest({f"{n}.md": phrased(n) for n in range(40, 80, 4)})
    assert hub.search(aspect="sailing", basis="extracted")["total"] == 10
    hub.ingest({f"{n}.md": phrased(n, topic_of(n)) for n in range(40)})
    rows = [row for row in hub.select(ASPECTS) if row["basis"] == "learned"]
    assert len(rows) >= 7
    for row in rows:
        assert "Sailing" not in [
            r["keyword"] for r in hub.saved("document-aspects", doc=row["doc"])
        ]


def test_new_documents_use_the_model_until_a_tenth_of_the_examples_have_changed(hub):
    hub.ingest(tagged(range(40)) | untagged(range(40, 60)))
    first = models(hub)
    hub.ingest(tagged(range(100, 103)) | untagged(range(60, 66)))
    assert models(hub) == first
    assert_most_are_right(learned(hub), range(40, 66))
    hub.remove("0.md")
    assert models(hub) != first


def test_corrections_teach_and_so_do_strikes(hub):
    twins = {f"{n}.md": note(n, text=body(41)) for n in (70, 71, 72)}
    hub.ingest(tagged(range(19)) | untagged(range(19, 40)) | twins)
    assert models(hub) == {}
    correct(hub, 19, aspect=[topic_of(19)])
    assert learned(hub)[72] == "Sailing"
    for twin in (70, 71):
        correct(hub, twin, not_aspect=["sailing"])
    assert learned(hub).keys().isdisjoint({70, 71, 72})
    assert "Sailing" in learned(hub).values()


def test_a_correction_leaves_a_long_training_to_the_next_ingest(hub, monkeypatch):
    monkeypatch.setattr(learner, "_QUICKLY_TRAINED", 10)
    hub.ingest(tagged(range(19)) | untagged(range(19, 40)))
    correct(hub, 19, aspect=[topic_of(19)])
    assert models(hub) == {}
    hub.ingest({})
    assert learned(hub)


def test_a_backup_has_the_models_and_a_restored_dump_trains_the_same(new_hub):
    hub, copy, restored, dump = new_hub(), new_hub(), new_hub(), io.BytesIO()
    hub.ingest(tagged(range(24)) | untagged(range(24, 32)))
    back_up(hub.folder, copy.path)
    with lease(hub.folder) as generation:
        write_dump(generation.store, dump)
    with Writer(restored.folder) as writer:
        restore_dump(writer, io.BytesIO(dump.getvalue()))
    assert models(hub) == models(copy) == models(restored) != {}
    assert restored.quads() == hub.quads()


def test_only_training_imports_scikit_learn_and_a_small_hub_loads_no_model(hub):
    def imported(files):
        paths = hub.write(files)
        report = hub.command("ingest", *paths, PYTHONPROFILEIMPORTTIME="1").stderr
        return {line.rpartition("|")[2].strip() for line in report.splitlines()}

    assert not {"sklearn", "ingest.aspects.learning.bags"} & imported(tagged(range(19)))
    assert "sklearn" in imported(tagged(range(19, 40)))
    judging = imported(untagged(range(40, 44)))
    assert ("ingest.aspects.learning.model" in judging, "sklearn" in judging) == (True, False)
    assert learned(hub)


@settings(max_examples=3)
@given(st.randoms(), st.integers(1, 43))
def test_history_shows_in_learned_aspects_alone_and_only_until_deriving(new_hub, random, cut):
    files = tagged(range(32)) | untagged(range(32, 44))
    hub, afresh, names = new_hub(), new_hub(), random.sample(sorted(files), len(files))
    afresh.ingest(files)
    hub.ingest({name: files[name] for name in names[:cut]} | {"99.md": note(98, "Gone")})
    hub.ingest({name: files[name] for name in names[cut:]})
    hub.remove("99.md")

    def given_by_people(hub):
        return [row for row in hub.select(ASPECTS) if row["basis"] not in ("learned", "extracted")]

    assert given_by_people(hub) == given_by_people(afresh)
    with Writer(hub.folder) as writer:
        writer.derive()
    assert (hub.quads(), models(hub)) == (afresh.quads(), models(afresh))
    assert hub.search(limit=100, facet_size=100) == afresh.search(limit=100, facet_size=100)
    assert learned(hub)
