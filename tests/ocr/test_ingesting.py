import json
import os
from email.message import EmailMessage

import metahub
from hub.api.caller import Caller
from hub.api.ingesting import Ingest
from hub.ingesting.files import Finder
from hub.ingesting.outcome import Status
from tests.ocr.making import page, photograph, saved
from tests.support.hubs import BASE
from tests.support.servers import serving

SCAN = saved(page())


def cached(hub):
    return sorted(hub.path.glob("ocr/*/*.json"))


def message(*images):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "ann@example.org", "Papers"
    mail.set_content("As promised.")
    for number, image in enumerate(images):
        mail.add_attachment(image, "image", "png", filename=f"{number}.png")
    return mail.as_bytes()


def test_the_rest_is_published_before_a_scan_which_is_marked(hub, readers):
    hub.write({"a.png": SCAN, "b.md": "# Notes\n\nText.", "c.jpg": saved(photograph(), "JPEG")})
    seen = []
    run = Ingest(
        Caller(lambda _: None, str),
        Finder(BASE),
        False,
        None,
        None,
        lambda *_: seen.append(hub.titles()),
    )
    report = run.run(hub.path, [str(hub.files)], readers)
    assert [each.status for each in report.outcomes] == [Status.ADDED, Status.SKIPPED, Status.ADDED]
    assert "Notes" in seen[-1]
    assert hub.titles() == ["Harbour Survey", "Notes"]
    assert hub.select("SELECT * { ?doc mh:ocrPage ?page }") == [
        {"doc": BASE + "a.png", "page": "1"}
    ]
    with serving(hub.path) as server:
        shown = server.client.get(
            "/resource", params={"iri": BASE + "a.png"}, headers={"Accept": "text/html"}
        )
    assert "1 scanned page was read by OCR" in shown.text


def test_a_transcript_outlives_the_readers_stamp_and_goes_with_its_last_source(hub, monkeypatch):
    hub.ingest({"a.png": SCAN})
    (entry,) = cached(hub)
    entry.write_text(entry.read_text().replace("Harbour", "Cached"))
    monkeypatch.setattr("hub.ingesting.run.reader_version", lambda: "another")
    hub.ingest({"a.png": SCAN, "b.eml": message(SCAN, saved(photograph()))})
    assert hub.titles() == ["Cached Survey", "Cached Survey", "Papers"]
    hub.remove("a.png")
    assert cached(hub) == [entry]
    hub.remove("b.eml")
    assert not cached(hub)


def test_what_an_interrupted_run_transcribed_is_kept_for_a_week(hub):
    entry = hub.folder.transcripts / "abc" / "engine-1.json"
    entry.parent.mkdir(parents=True)
    entry.write_text(json.dumps([1, 1, []]))
    hub.ingest({"a.md": "# A"})
    assert cached(hub) == [entry]
    os.utime(entry.parent, (0, 0))
    hub.ingest({"b.md": "# B"})
    assert not cached(hub)


def test_a_damaged_page_costs_only_itself(hub):
    both = saved(page(), "TIFF", save_all=True, append_images=[page("Other")])
    (outcome,) = hub.ingest({"a.tif": both[:-50_000]})
    assert outcome.warnings == ("page 2: OCR failed: the image is damaged or cut short",)
    assert hub.titles() == ["Harbour Survey"]


def test_extract_reads_a_scan_without_a_hub(hub):
    (document,) = metahub.extract(hub.write({"a.png": SCAN}))
    assert document["title"] == "Harbour Survey"
