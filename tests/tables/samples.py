import datetime

from engine.analysis.conversation import follow
from engine.analysis.interpretation import Table
from engine.analysis.running import calculated
from knowledge.sheets.cleaning import read_sheets

SALES = """\
Order ID,Date,Region,Product,Units,Revenue,Returned
A1,2024-01-15,North,Widget,10,1200.50,No
A2,2024-03-02,North,Gadget,3,300.10,Yes
A3,2024-03-20,South,Widget,7,840.20,No
A4,2024-03-31,South,Gadget,1,99.99,No
A5,2024-04-13,East,Widget,20,2400.00,No
A6,2024-07-25,North,Widget,5,600.00,Yes
"""


def tables_of(files):
    tables = []
    for name, data in files.items():
        sheets = read_sheets(name, data.encode() if isinstance(data, str) else data)
        tables += [Table(name, name, at, sheet, len(sheets) == 1) for at, sheet in enumerate(sheets)]
    return tables


def outcome_of(turns, data=SALES, name="sales.csv"):
    tables = tables_of(data if isinstance(data, dict) else {name: data})
    return follow(turns.split(" >> "), tables, datetime.date(2024, 4, 20))[0]


def rows_for(turns, data=SALES, name="sales.csv"):
    outcome = outcome_of(turns, data, name)
    assert outcome and outcome.verdict == "answer", outcome and (outcome.verdict, outcome.unknown)
    return calculated(outcome.table, outcome.options[0].query, "en")[1].rows
