import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.reading import read

GUIDE = """\
# Guide

## Returns

Send **unused** goods to the [depot](https://example.org/x) within
30 days. ![logo](a.png) Pass a List<String> or a <title> tag.

| Plan | Days |
| --- | --- |
| Pro | 60 |

### Script

```python
# not a heading

print(1)
```

## References

Lee, A. (2019). Returns. Journal of Parcels.
"""


def test_markdown(reading):
    found = reading("a.md", GUIDE)
    assert found.title == "Guide"
    assert [(piece.kind, piece.heading, piece.text) for piece in found.pieces] == [
        (
            "prose",
            "Guide > Returns",
            "Guide\nReturns\nSend unused goods to the depot within 30 days. "
            "Pass a List<String> or a <title> tag.",
        ),
        ("table", "Guide > Returns", "Plan: Pro; Days: 60"),
        ("code", "Guide > Returns > Script", "Script\n# not a heading\n\nprint(1)"),
        ("references", "Guide > References", "References\nLee, A. (2019). Returns. Journal of Parcels."),
    ]


def test_a_job_reference_is_no_reference_list(reading):
    assert reading("a.md", "# References\n\nWe ask for two references.").pieces[0].kind == "prose"


def test_wrapped_lines_join_and_others_do_not(texts):
    wrapped = (
        "The depot takes parcels from every shop in the north, and Mr.\n"
        "Wu sends them on to the carrier that serves the whole of\nNorway."
    )
    kept = "Owner: Finance\nStatus: Approved\n1. Pack it\n2. Send it"
    assert texts("a.txt", f"{wrapped}\n\n{kept}") == [wrapped.replace("\n", " ") + "\n" + kept]


def test_a_list_of_long_lines_is_not_joined(texts):
    lines = "Parcels for the north leave the depot in Oslo each Monday\n"
    lines += "Letters for the south leave the depot in Bergen each Friday"
    assert texts("a.txt", lines) == [lines]


def test_a_menu_of_dishes_is_content(texts):
    page = "<p>We are open on each day of the week.</p>"
    page += "<div class=menu>Soup, $5</div><div class=menu><a>Home</a></div>"
    assert texts("a.html", page) == ["We are open on each day of the week.\nSoup, $5"]


def test_chinese_chapters_and_sentence_ends(reading):
    pieces = reading("a.txt", "第一章 总则\n\n" + "员工每年可以享受十五天带薪年假。" * 100).pieces
    assert {piece.heading for piece in pieces} == {"第一章 总则"}
    assert all(200 < len(piece.text) <= 450 and piece.text.endswith("。") for piece in pieces)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["Word ", "It ends. ", "中文", "句。", "x", "\n\n", "a, "]), st.integers(1, 700)
        ),
        max_size=8,
    )
)
def test_passages_fit_and_lose_nothing(runs):
    text = "Start " + "".join(unit * count for unit, count in runs)
    parts = [piece.text for piece in read("a.txt", text.encode()).pieces]
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(len(part) + 1.2 * sum(not c.isascii() for c in part) <= 1001 for part in parts)


def test_source_code_keeps_definitions_whole(texts):
    functions = [f"def step_{n}():\n    first = {n}\n\n    return first" for n in range(300)]
    parts = texts("a.py", "\n\n".join(functions))
    assert len(parts) > 3
    assert all(any(function in part for part in parts) for function in functions)


def test_a_web_page_without_its_furniture(texts):
    page = """<title>Shop</title><style>p {}</style><nav>Home</nav><div class="cookie-banner">Accept</div>
    <ul><li><a href=a>One</a><li><a href=b>Two</a><li><a href=c>Three</a></ul>
    <h1>Fees</h1><p>We ship 10<sup>6</sup> par<b>cels</b> &amp; letters<sup><a href=#n>[1]</a></sup>
    for <del>$9</del> $5.<p hidden>Secret<script>x()</script></p><ol start=3><li><p>Pay</ol>
    <table><tr><th rowspan=2>Zone<th colspan=2>Fee<tr><th>Small<th>Large<tr><td>EU<td>5<td>9</table>
    <footer>Imprint</footer>"""
    assert texts("a.html", page) == [
        "Fees\nWe ship 10⁶ parcels & letters for $5.\n3. Pay",
        "Zone: EU; Fee Small: 5; Fee Large: 9",
    ]


def test_deep_markup_is_read_or_refused_but_never_cut(texts, refusal):
    assert texts("a.html", "<div>" * 900 + "Deep.") == ["Deep."]
    assert "nested" in refusal("a.html", "Top." + "<div>" * 9000 + "Deep.")
    assert "nested" in refusal("a.json", "[" * 100_000)


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_records(reading, name):
    rows = [
        {"id": 7, "title": "Tea", "text": "It grows\u2028on hills."},
        {"id": "b", "content": "Rice is a grass. " * 80},
        {"id": "c", "title": "Oil", "text": "It is pressed.", "price": 3},
    ]
    pieces = reading(name, "\n\n".join(json.dumps(row, ensure_ascii=False) for row in rows)).pieces
    assert [(piece.record_id, piece.heading) for piece in pieces] == [
        ("7", "Tea"),
        ("b", ""),
        ("b", ""),
        ("c", "Oil"),
    ]
    assert (pieces[0].text, pieces[3].text) == ("It grows on hills.", "It is pressed.\nprice: 3")


def test_records_inside_an_object(reading):
    [piece] = reading("a.json", '{"documents": [{"id": 1, "text": "Tea grows."}]}').pieces
    assert (piece.record_id, piece.text) == ("1", "Tea grows.")


def test_chinese_markdown(texts):
    assert (
        texts("a.md", "**重点：**退货期限是\n三十天[^1]，\n运费自理。")[0].replace("\n", "")
        == "重点：退货期限是三十天，运费自理。"
    )


def test_a_broken_record_is_named(refusal):
    assert "damaged at line 2" in refusal("a.jsonl", '{"text": "a"}\n{"text": "b"\n{"text": "c"}')


def test_nested_data(texts):
    data = '{"name": "Shop", "site": {"city": "Oslo"}, '
    data += '"items": [{"sku": "A", "price": 19.90, "tags": ["x", "y"]}]}'
    assert texts("a.json", data) == [
        "name: Shop; site city: Oslo\nShop > items > sku: A; price: 19.90; tags: x, y"
    ]
    assert texts("a.xml", "<r><i n='1'><v>5</v></i><i n='2'><v>6</v></i></r>") == [
        "i > n: 1; v: 5\ni > n: 2; v: 6"
    ]


def test_links_that_a_paragraph_introduces_are_content(texts):
    links = "".join(f"<li><a href=x>{name}</a>" for name in ("Acme", "Bolt", "Cogs"))
    page = f"<div class=navheader>Next</div><p>Buy only from these suppliers:</p><div><ul>{links}</ul></div>"
    assert texts("a.html", page) == ["Buy only from these suppliers:\nAcme\nBolt\nCogs"]


def test_a_drawn_table_names_its_columns(texts):
    lines = ["+---+---+", "|按键|功能|", "|---+---|", "|Ctrl-U|删除光标前|", "| |的字符|", "|---+---|"]
    table = "\n".join(f"    {line}" for line in [*lines, "|Tab|补全|", "+---+---+"])
    assert texts("a.txt", table) == ["按键: Ctrl-U; 功能: 删除光标前的字符\n按键: Tab; 功能: 补全"]


def test_a_drawn_box_keeps_its_words(texts):
    assert texts("a.txt", "+------+\n| Stop |\n+------+\n") == ["| Stop |"]


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("=====\nGuide\n=====\n\nFees\n====\n\nCards\n^^^^^\n\nPay.", "Guide > Fees > Cards"),
        ("2. Fees\n\n2.1.\xa0Cards\n\n2.1.1. Who pays?\n\nPay.", "2. Fees > 2.1. Cards > 2.1.1. Who pays?"),
        ("2.3 Cash\n\n2.4.1 Cards\n\nPay.", "2.4.1 Cards"),
        ("1. Mix the dough\n\n2. Bake it\n\n1.5 kg flour\n\n7.1 The buyer pays.\n\nPay.", ""),
    ],
)
def test_headings_of_a_plain_manual(reading, text, heading):
    assert reading("a.txt", text).pieces[-1].heading == heading


def test_a_wrapped_web_address_is_whole(texts):
    assert texts("a.txt", "The terms are at https://shop.\nexample.org/terms for all.") == [
        "The terms are at https://shop.example.org/terms for all."
    ]


def test_commands_keep_their_lines(texts):
    commands = ["$ tar --create --file backup.tar --exclude cache documents", "backup complete", "$ ls"]
    assert texts("a.txt", "\n".join(commands)) == ["\n".join(commands)]


def test_a_list_of_sections_is_not_content(reading):
    titles = "".join(f"<li>3.{number}. Refunds</li>" for number in range(1, 7))
    clauses = titles.replace("Refunds", "Refunds take a week.")
    assert [reading("a.html", page).pieces[0].kind for page in (titles, clauses)] == ["references", "prose"]


def test_a_tip_heads_nothing_after_it(reading):
    page = "<h1>Fees</h1><div class=tip><h3>Tip</h3><p>Pay early.</p></div><p>Cards cost 2%.</p>"
    [piece] = reading("a.html", page).pieces
    assert (piece.heading, piece.text) == ("Fees", "Fees\nTip\nPay early.\nCards cost 2%.")


def test_a_closed_tab_is_content(texts):
    assert texts("a.html", "<p>Plans<div role=tabpanel hidden>Pro is $9.</div>") == ["Plans\nPro is $9."]
