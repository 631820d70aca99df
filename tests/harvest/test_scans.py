from tests.harvest.sites import Reply
from tests.ocr.making import page, scanned
from tests.pdf.making import drawn


def test_a_scanned_pdf_is_read_and_its_transcript_is_kept(hub, serve, crawl):
    pdf = Reply(drawn(scanned(page())), headers={"Content-Type": "application/pdf"})
    crawl(serve({"/survey.pdf": pdf}), "/survey.pdf")
    assert hub.titles() == ["Harbour Survey"]
    assert len(list(hub.path.glob("ocr/*/*.json"))) == 1
