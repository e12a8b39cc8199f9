"""Long PDFs with bookmarks, running heads, listings and captions."""

BOLD = "Helvetica-Bold"
BODY = "The buyer pays within thirty days of the invoice, and the seller sends a receipt."


def test_bookmarks_rank_the_headings(reading, pdf):
    def page(canvas):
        entries = [("Fees", 0, 14), ("Cards", 1, 14), ("Debit", 2, 10), ("Leave", 0, 14), ("Index", None, 14)]
        canvas.setFont(BOLD, 20)
        canvas.drawString(60, 800, "Handbook")
        for number, (title, level, size) in enumerate(entries):
            canvas.setFont("Helvetica", size)
            canvas.drawString(60, 740 - number * 90, title)
            canvas.setFont("Helvetica", 10)
            canvas.drawString(60, 700 - number * 90, BODY)
            if level is not None:
                canvas.bookmarkPage(title)
                canvas.addOutlineEntry(title, title, level)

    paths = ["Fees", "Fees > Cards", "Fees > Cards > Debit", "Leave", "Index"]
    assert [piece.heading for piece in reading("a.pdf", pdf(page)).pieces] == [
        f"Handbook > {p}" for p in paths
    ]


def test_a_running_head_that_follows_the_section_is_dropped(texts, pdf):
    titles = ["Fees", "Leave", "Travel", "Safety"]
    pages = [
        [
            (60, 40, f"CHAPTER {number}. {title.upper()}" + " 1.1. FEES" * (number == 2)),
            (500, 40, "iv" if number == 4 else str(number)),
            (60, 120, f"{number} {title}", 16, BOLD),
            (60, 150, f"{title} has rules of its own, which the next pages give in full."),
        ]
        for number, title in enumerate(titles, 1)
    ]
    found = texts("a.pdf", pdf(*pages))
    assert found == [f"{page[2][2]}\n{page[3][2]}" for page in pages]


def test_a_running_head_that_is_cut_short_and_never_repeats_is_dropped(texts, pdf):
    topics = ["Fees", "Leave", "Travel", "Safety"]
    pages = [
        [
            (60, 40, f"CHAPTER {number}. {topic.upper()} AND ALL THAT…"),
            (360, 40, f"{number}.2. WHO DECIDES ON {topic.upper()}?"),
            (60, 120, f"{topic} has rules of its own, which the next pages give in full."),
        ]
        for number, topic in enumerate(topics, 1)
    ]
    assert texts("a.pdf", pdf(*pages)) == [page[2][2] for page in pages]


def test_a_listing_keeps_its_lines_and_indents(reading, pdf):
    code = [(60, "if paid:"), (84, "total = price * units - discount"), (60, "send(total)")]
    lines = [(x, 130 + 12 * number, text, 10, "Courier") for number, (x, text) in enumerate(code)]
    comment = (180, 154, "# by mail", 10, "Courier")
    pieces = reading("a.pdf", pdf([(60, 100, BODY), *lines, comment, (60, 190, BODY)])).pieces
    assert [piece.kind for piece in pieces] == ["prose", "code", "prose"]
    assert pieces[1].text == "if paid:\n    total = price * units - discount\nsend(total)         # by mail"


def test_a_command_stays_in_its_place_in_the_sentence(texts, pdf):
    before, after = "To see the orders that are still open, you can run", "and read the last column."
    page = [(60, 100, before), (80, 118, "orders --open", 10, "Courier"), (60, 136, after)]
    assert texts("a.pdf", pdf(page)) == [f"{before}\norders --open\n{after}"]


def test_a_typewritten_page_is_prose(texts, pdf):
    lines = [
        "The buyer pays within thirty days of the date of",
        "the invoice, and the seller then sends a",
        "receipt.",
    ]
    page = [(60, 100 + 12 * number, line, 10, "Courier") for number, line in enumerate(lines)]
    assert texts("a.pdf", pdf(page)) == [" ".join(lines)]


def test_a_caption_names_its_table(reading, pdf):
    rows = [("Zone", "Fee"), ("North", "5"), ("South", "9")]
    cells = [(60 + 150 * x, 100 + 14 * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    table = reading("a.pdf", pdf([*cells, (100, 170, "Table 1.2: Delivery fees")])).pieces[0]
    assert (table.kind, table.heading) == ("table", "Table 1.2: Delivery fees")


def test_numbered_chinese_headings_are_no_table(reading, pdf):
    page = [
        (60, 100, "2.4", 14, BOLD),
        (94, 100, "软件包管理", 14),
        (60, 130, "2.4.1", 12, BOLD),
        (99, 130, "命令行操作", 12),
        (60, 160, "下面列出了一些其它的软件包管理操作，这些操作过于高级。"),
    ]
    assert reading("a.pdf", pdf(page)).pieces[0].heading == "2.4 软件包管理 > 2.4.1 命令行操作"


def test_a_line_of_the_contents_is_no_heading(reading, pdf):
    lines = [(60, 100 + 30 * n, f"{n} Fees {'. ' * 40}{n}", 12, BOLD) for n in (1, 2, 3)]
    contents, body = reading("a.pdf", pdf(lines, [(60, 100 + 20 * n, BODY) for n in range(5)])).pieces
    assert (contents.kind, contents.text.split("\n")[0], body.heading) == ("references", "1 Fees ..... 1", "")


def test_groff_words_are_parted_where_the_gaps_are(texts, pdf):
    def page(canvas):
        canvas.setCreator("groff version 1.22.4")
        text = canvas.beginText(60, 700)
        text.setFont("Times-Roman", 10)
        for letters, between, space in [("It wa", 0, 0), ("si", 3, 0), ("nv oked.", 0, -2.5)]:
            text.setCharSpace(between)
            text.setWordSpace(space)
            if letters.startswith("n"):
                text.moveCursor(canvas.stringWidth("It wasi", "Times-Roman", 10) + 3, 0)
            text.textOut(letters)
        canvas.drawText(text)

    assert texts("a.pdf", pdf(page)) == ["It was invoked."]
