import pytest

LEAVE = "How many days of annual leave do employees get?"
PRICE = "What is the price of the Breeze 200?"
OFFICE = "Where is the Lisbon office?"


@pytest.mark.parametrize(
    ("messages", "question"),
    [
        ([LEAVE, "and for contractors?"], "How many days of annual leave do contractors get?"),
        (
            [LEAVE, "and for contractors?", "thanks", "what about sick leave?", "shorter", "and in 2024?"],
            "How many days of sick leave do contractors get in 2024?",
        ),
        (
            ["How many desks does the Harbour office have?", "and the Hill office?"],
            "How many desks does the Hill office have?",
        ),
        (["What was revenue in 2025?", "what about 2024?"], "What was revenue in 2024?"),
        ([OFFICE, "when did it open?"], "When did the Lisbon office open?"),
        ([OFFICE, "who runs it?", "what about Porto?"], "Who runs the Porto office?"),
        ([PRICE, "and the warranty?", "And the Gale 500?"], "What is the warranty of the Gale 500?"),
        (
            [PRICE, "and the Gale 500?", "Which is cheaper?"],
            "Which is cheaper, the Breeze 200 or the Gale 500?",
        ),
        (["Tell me about the Gale 500", "What is the price?"], "What is the price of the Gale 500?"),
        (["Compare Acme and Globex", "Who owns the latter?"], "Who owns Globex?"),
        (["Compare Acme and Globex", "what about support?"], "Compare Acme and Globex in terms of support."),
        ([("Who founded Acme?", "Ada Quill did [1]."), "When was she born?"], "When was Ada Quill born?"),
        (["Can I carry over leave?", "what if I am part-time?"], "Can I carry over leave if I am part-time?"),
        (["How do I delete old data?", "Oops, I meant personal data"], "How do I delete personal data?"),
        (
            ["What is the notice period for managers?", "and cleaners?"],
            "What is the notice period for cleaners?",
        ),
        (["Summarise ibm.md", "what about the handbook?"], "Summarise the handbook."),
        (
            ["How do I put an order on hold?", "and how do I undo that?"],
            "If I put an order on hold, how do I undo that?",
        ),
        (["怎么冻结账户？", "怎么撤销？"], "冻结账户之后怎么撤销？"),
        (
            ["How much memory do I need to run Ledger?", "and disk space?"],
            "How much disk space do I need to run Ledger?",
        ),
        ([LEAVE, "Are you sure?"], LEAVE),
        ([OFFICE, "Is that far?"], "Is the Lisbon office far?"),
        (["What is the leave policy?", "那外包人员呢？"], "What is the leave policy for 外包人员?"),
        (["Did revenue fall in 2025?", "why?"], "Why did revenue fall in 2025?"),
        (["员工出差的住宿费上限是多少？", "那外包人员呢？"], "外包人员出差的住宿费上限是多少？"),
        (["标准版的价格是多少？", "专业版呢？", "响应时间呢"], "专业版的响应时间是多少？"),
        (["标准版的价格是多少？", "专业版呢？", "两者有什么区别？"], "标准版和专业版有什么区别？"),
        (["苏州工厂在哪里？", "它是什么时候投产的？", "有多少员工？"], "苏州工厂有多少员工？"),
    ],
)
def test_a_follow_up_is_completed(chat, messages, question):
    request = chat(*messages)
    assert (request.question, request.follow_up) == (question, True)


@pytest.mark.parametrize(
    "message",
    [
        LEAVE,
        "Is it possible to work from home?",
        "How long does it take to get a visa?",
        "Who founded Acme and when did it list?",
        "Where can I park?",
        "When do I get paid?",
        "What was revenue in 2025?",
        "Is there a gym?",
        "怎么请假？",
    ],
)
def test_a_change_of_subject_is_left_alone(chat, message):
    request = chat(OFFICE, message)
    assert (request.question, request.follow_up) == (message, False)


@pytest.mark.parametrize(
    ("messages", "style", "language"),
    [
        (["shorter"], ["shorter"], "en"),
        (["That's too long"], ["shorter"], "en"),
        (["less detail"], ["shorter"], "en"),
        (["Could you put that in a table, please?"], ["table"], "en"),
        (["in Chinese"], [], "zh"),
        (["as a table", "shorter", "in Chinese", "more detail"], ["table", "longer"], "zh"),
        (["as a table", "bullet points instead"], ["bullets"], "en"),
        (["简短一点"], ["shorter"], "zh"),
        (["用表格", "翻译成英文"], ["table"], "en"),
    ],
)
def test_a_restyle_keeps_the_request_before_it(chat, messages, style, language):
    first = chat("Compare Acme and Globex")
    request = chat(first.text, *messages)
    assert (request.kind, request.style, request.language) == ("restyle", style, language)
    assert (request.question, request.parts, request.route) == (first.question, first.parts, "team")


def test_a_bare_year_keeps_the_language_of_the_conversation(chat):
    request = chat("苏州工厂2025年的产量是多少？", "2024?")
    assert (request.language, request.question) == ("zh", "苏州工厂2024年的产量是多少？")


@pytest.mark.parametrize(
    ("vague", "reply", "question", "route"),
    [
        ("write a report", "the Lisbon office", "Write a report on the Lisbon office.", "team"),
        ("Compare them", "Acme and Globex", "Compare Acme and Globex", "team"),
        ("How much is it?", "the Gale 500", "How much is the Gale 500?", "quick"),
        ("what about that?", LEAVE, LEAVE, "quick"),
        ("帮我写一份报告", "苏州工厂", "写一份关于苏州工厂的报告。", "team"),
        ("这个怎么样？", "专业版", "专业版怎么样？", "quick"),
    ],
)
def test_the_reply_to_our_question_continues_the_request(chat, vague, reply, question, route):
    assert chat(vague).kind == "vague"
    request = chat(vague, reply)
    assert (request.question, request.route) == (question, route)


def test_the_language_asked_for_survives_our_question(chat):
    assert chat("write a report in Chinese", "the Lisbon office").language == "zh"


def test_only_one_question_is_asked_back(chat):
    assert chat("tell me about it", "that thing").kind != "vague"


def test_naming_the_document_continues_a_summary(chat):
    request = chat(("summarise this file briefly", "Which document do you mean?"), "the trustee handbook")
    assert (request.kind, request.subject, request.style) == ("summary", "the trustee handbook", ["shorter"])
