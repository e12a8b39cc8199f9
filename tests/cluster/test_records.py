"""Two stores on one PostgreSQL, as two processes have them, adding to the same run."""

import asyncio
import random
import uuid

import pytest
from sqlalchemy import create_engine

from engine.cluster.bus import Bus
from engine.draft import Finding, Section, Sentence
from engine.job import end_early
from engine.record import messages as m
from engine.record.record import Record
from engine.record.store import RecordStore
from engine.tables import open_database
from knowledge.errors import StoreUnavailable

REQUEST = m.Requested(
    owner="owner",
    ask=m.Ask(message="Why?"),
    workflow="w",
    route="quick",
    reason="",
    language="en",
    model="strong",
    leaves_machine=False,
)


@pytest.fixture(scope="module")
def database(postgres):
    database = open_database(postgres.database())
    yield database
    database.dispose()


@pytest.fixture
async def pair(database):
    """Neither hears of the other, so each learns of it only by reading or by losing a race."""
    pair = [RecordStore(database, Bus(database)) for _ in range(2)]
    yield pair
    for store in pair:
        await store.close()


def work(record, name, turn):
    """What a process adds as it carries the run on. Both may do so, when one was wrongly taken for dead."""
    step = f"write{turn}"
    sentence = Sentence(id="s", text=name)
    for body, key in (
        (m.StepStarted(step=m.StepName(id=step, role="writer"), input={}), None),
        (m.SectionWritten(section=Section(id=step)), None),
        (m.Writing(section_id=step, text=name), step),
        (m.SentenceWritten(section_id=step, sentence=sentence), "s"),
        (m.SectionWritten(section=Section(id=step, sentences=[sentence])), None),
        (m.StepFinished(outcome=m.Outcome(output=name)), ""),
    ):
        yield record.add(body, step, key=key)


def carry(record, name):
    yield record.add(REQUEST, "person", key="")
    for turn in range(2):
        if f"write{turn}" not in record.outcomes:
            yield from work(record, name, turn)
    findings = [Finding(id=f"f{n}", problem="Wrong.") for n in range(2)]
    yield record.add(m.Drafted(sections=[Section(id="all")], findings=findings, awaits=True), "ask", key="")
    for finding in findings:
        yield record.add(m.Decided(finding_id=finding.id, action="accept", by=name), "person", key=finding.id)
    yield record.add(m.Finished(status="done"), "scheduler", key="")


@pytest.mark.parametrize("seed", range(60))
async def test_two_writers_in_any_order_come_to_one_record(pair, database, seed):
    chance, run_id = random.Random(seed), uuid.uuid4().hex
    records = [await store.open(run_id) for store in pair]
    carriers = [carry(record, name) for record, name in zip(records, "ab", strict=True)]
    acknowledged = {}
    while not all(record.run.ended for record in records):
        side, luck = chance.randrange(2), chance.random()
        if luck < 0.1:
            await asyncio.gather(*(store.save() for store in pair))
        elif luck < 0.25:
            await pair[side].save()
            acknowledged |= {x.seq: x.as_json for x in records[side].messages if x.seq}
        elif luck < 0.3:
            await pair[side].open(run_id)
        elif luck < 0.31 and records[side].run.owner:
            end_early(records[side], m.Finished(status="cancelled"))
        else:
            for _ in range(chance.randint(1, 4)):
                next(carriers[side], None)
    for store in pair * 2:
        await store.open(run_id)

    reader = RecordStore(database)
    stored = await reader.open(run_id)
    await reader.close()
    assert [x.seq for x in stored.messages] == list(range(1, len(stored.messages) + 1))
    assert acknowledged.items() <= {x.seq: x.as_json for x in stored.messages}.items()
    assert [x.body.type for x in stored.messages].index("finished") == len(stored.messages) - 1
    for step in stored.outcomes:
        assert [x.body.type for x in stored.messages if x.producer == step][-1] == "step_finished"
    for record in records:
        assert [x.as_json for x in record.messages if x.seq] == [x.as_json for x in stored.messages]
        assert (record.outcomes, record.run.findings) == (stored.outcomes, stored.run.findings)
        assert record.run.status == stored.run.status
    listed = await pair[0].find("owner", status=stored.run.status, limit=1)
    assert [record.run.id for record in listed] == [run_id]


async def test_a_deleted_run_ends_for_whoever_holds_it_and_stays_deleted(pair):
    run_id = uuid.uuid4().hex
    record = await pair[0].open(run_id)
    record.add(REQUEST, "person", key="")
    await pair[0].save()
    await pair[1].delete([run_id])
    list(work(record, "late", 0))
    await pair[0].save()
    assert record.run.status == "cancelled"
    assert [(await store.open(run_id)).messages for store in pair] == [[], []]


async def test_a_pool_with_no_connection_to_spare_is_an_outage_like_any_other(database):
    narrow = create_engine(database.url, pool_size=1, max_overflow=0, pool_timeout=0.05)
    store = RecordStore(narrow, Bus(narrow))
    record = store.create(uuid.uuid4().hex)
    with narrow.connect():
        record.add(REQUEST, "person", key="")
        with pytest.raises(StoreUnavailable):
            await store.save()
    await store.insist(record)
    assert record.saved_seq == 1
    await store.close()
    narrow.dispose()


async def test_words_for_a_section_that_is_gone_are_passed_over():
    writer, reader = (Record("run", [], lambda *_: None) for _ in range(2))
    list(work(writer, "a", 0))
    reader.catch_up([x for x in writer.messages if not x.seq])
    assert reader.run.sections == []
