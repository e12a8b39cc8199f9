import gc
import weakref

import pytest
from sqlalchemy import Engine, event

from knowledge.entries import Rights
from knowledge.library import Library
from knowledge.settings import LibrarySettings
from tests.tables.samples import SALES


@pytest.fixture
def library(tmp_path):
    library = Library(tmp_path, LibrarySettings())
    yield library
    library.close()


def test_someone_with_no_table_costs_no_query(library):
    library.add("ada", "sales.csv", SALES.encode())
    assert library.tables.files(Rights(owner="bo")) == []
    statements = []

    def note(*given):
        statements.append(given[2])

    event.listen(Engine, "before_cursor_execute", note)
    try:
        assert library.tables.may_hold("ada") and not library.tables.may_hold("bo")
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert statements == []
    library.add("bo", "own.csv", SALES.encode())
    assert library.tables.may_hold("bo")


def test_a_typed_table_is_kept_until_its_file_is_deleted(library):
    document = library.add("ada", "sales.csv", SALES.encode())
    (file,) = library.tables.files(Rights(owner="ada"))
    sheet = weakref.ref(library.tables.sheets(file)[0])
    assert library.tables.sheets(file)[0] is sheet()
    library.delete("ada", document.id)
    gc.collect()
    assert sheet() is None
