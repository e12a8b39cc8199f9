import datetime
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from knowledge.entries import Labels, Rights
from knowledge.errors import BadInput, NotFound

GUIDE = "# Refunds\n\nRefunds take {} days.\n\n# Shipping\n\nParcels leave the depot on Mondays.\n"


def test_a_document_is_found_by_keyword_before_any_model_is_imported(tmp_path):
    script = f"""
import sys, pathlib
from knowledge.library import Library, LibrarySettings, Rights
library = Library(pathlib.Path({str(tmp_path)!r}), LibrarySettings())
assert library.add("a", "a.txt", b"Parcels leave on Mondays.").status == "indexing"
assert library.search("parcel", Rights(owner="a"))[0].document == "a.txt"
assert not {{"torch", "chromadb"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_same_bytes_again_change_nothing(shelf):
    first = shelf.add("guide.md", GUIDE.format(30))
    shelf.settle()
    version = shelf.library.version(shelf.owner)
    assert shelf.add("guide.md", GUIDE.format(30)).id == first.id
    assert shelf.library.version(shelf.owner) == version
    assert shelf.add("guide.md", GUIDE.format(30), scope="draft").scope == "draft"


def test_a_changed_file_replaces_its_version_and_embeds_only_the_change(shelf, encoders):
    first = shelf.add("guide.md", GUIDE.format(30), scope="internal_knowledge", roles=["analyst"])
    shelf.settle()
    before = shelf.library.passages(Rights(owner=shelf.owner), first.id)
    encoders.imported.clear()
    second = shelf.add("guide.md", GUIDE.format(14))
    shelf.settle()
    assert (second.id, second.scope, second.roles) == (first.id, "internal_knowledge", ["analyst"])
    assert encoders.imported and all("14 days" in text for text in encoders.imported)
    found = shelf.search("How long do refunds take?")
    assert "14 days" in found[0].text and not any("30 days" in passage.text for passage in found)
    assert shelf.library.passage(Rights(owner=shelf.owner), before[1].id).text == before[1].text
    assert shelf.library.raw(shelf.owner, first.id) == GUIDE.format(14).encode()


def test_keeping_both_gives_a_new_name_once(shelf):
    library, newer = shelf.library, GUIDE.format(14).encode()
    shelf.add("guide.md", GUIDE.format(30))
    assert library.is_taken(shelf.owner, "guide.md", newer)
    assert not library.is_taken(shelf.owner, "guide.md", GUIDE.format(30).encode())
    for _ in range(2):
        library.add(shelf.owner, "guide.md", newer, keep_both=True)
    assert [document.name for document in library.documents(shelf.owner)] == ["guide (2).md", "guide.md"]


@pytest.mark.parametrize("data", [b"", b"%PDF-1.7 broken"])
def test_a_refusal_leaves_the_version_that_was_there(shelf, data):
    kept = shelf.add("guide.md", GUIDE.format(30))
    refused = shelf.library.add(shelf.owner, "guide.pdf", data, path="guide.md")
    assert refused.status == "refused" and "guide.pdf" in refused.reason
    assert [document.id for document in shelf.library.documents(shelf.owner)] == [kept.id]
    assert "30 days" in shelf.search("refund")[0].text


def test_dates_come_from_the_document_unless_a_person_gives_them(shelf):
    dated = "---\ndate: 2020-03-01\nexpires: 2021-03-01\n---\n\nThe fee is 5 euros."
    assert shelf.add("fee.md", dated).date == datetime.date(2020, 3, 1)
    assert shelf.add("fee.md", "The fee is 6 euros.").expires is None
    assert shelf.add("fee.md", dated, date="2024-01-01").date == datetime.date(2024, 1, 1)
    assert shelf.add("fee.md", "The fee is 7 euros.").date == datetime.date(2024, 1, 1)


@pytest.mark.parametrize(
    "changes", [{"scope": "secret"}, {"confidence": 2}, {"owner": "me"}, {"date": "soon"}]
)
def test_a_bad_label_is_named(shelf, changes):
    added = shelf.add("guide.md", GUIDE.format(30))
    with pytest.raises(BadInput, match=next(iter(changes))):
        shelf.library.relabel(shelf.owner, added.id, changes)
    assert shelf.library.document(shelf.owner, added.id).scope == Labels().scope


def test_uploads_searches_and_deletes_may_overlap(shelf):
    def work(number):
        added = shelf.add(f"{number}.txt", f"Crate CR-{number}00 holds pears.")
        assert shelf.names(f"CR-{number}00")[0] == added.name
        shelf.add("same.txt", f"Version {number} of the pear list.")
        if number % 2:
            shelf.library.delete(shelf.owner, added.id)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(8)))
    shelf.settle()
    assert sorted(shelf.names("fruit", k=20)) == ["0.txt", "2.txt", "4.txt", "6.txt", "same.txt"]


def test_the_health_report_counts_what_happened(shelf):
    library = shelf.library
    shelf.add("guide.md", GUIDE.format(30))
    shelf.add("copy.md", GUIDE.format(30))
    used = shelf.add("offer.txt", "The spring offer is ten percent.", expires="2001-01-01")
    library.note_uses([(shelf.owner, "offer?", [library.passages(Rights(owner=shelf.owner), used.id)[0].id])])
    library.note_uses([(shelf.owner, "Who audits us?", [])])
    health = library.health(shelf.owner)
    assert (health.documents, health.passages, health.duplicate_passages, health.unused_passages) == (
        3,
        5,
        2,
        4,
    )
    assert health.duplicates == [health.unused_documents] == [["copy.md", "guide.md"]]
    assert (health.expired, health.hit_rate, health.unanswered) == (["offer.txt"], 0.5, ["Who audits us?"])
    library.delete_owner(shelf.owner)
    assert library.health(shelf.owner) == library.health("nobody")
    with pytest.raises(NotFound):
        library.document(shelf.owner, used.id)


def test_uses_noted_together_count_for_each_owner(shelf, colleague):
    shelf.add("refunds.txt", "Customers are reimbursed within 30 days.")
    used = [passage.id for passage in shelf.search("customers")]
    asked = [(shelf.owner, "When?", used), (shelf.owner, "Who?", []), (shelf.owner, "Why?", [])]
    shelf.library.note_uses([*asked, (colleague.owner, "When?", used)])
    own, other = (shelf.library.health(person.owner) for person in (shelf, colleague))
    assert (own.questions, own.unused_passages, own.unanswered) == (3, 0, ["Why?", "Who?"])
    assert (other.questions, other.unanswered) == (1, [])
