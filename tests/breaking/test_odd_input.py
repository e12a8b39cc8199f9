def test_odd_names_and_messages_come_back_as_they_were_sent(server):
    person = server.person("odd")
    names = [
        "a" * 252 + ".md",
        "文" * 84 + ".md",
        "..",
        "../up.md",
        "a/b\\c.md",
        "\u202edm.md",
        "😀<b>*[x](y).md",
    ]
    added = person.add({name: f"Zebra{n} has {n} stripes." for n, name in enumerate(names)})
    assert [document["name"] for document in added] == names
    assert len(list(server.home.parent.rglob("up.md"))) == 0
    for message in [
        "\0",
        "\u202e\u200b",
        "كم عدد المكاتب؟",
        "{0} %s {{7*7}} <script>",
        "😀" * 100_000,
        "(" * 100_000,
    ]:
        run = person.ask(message)
        assert (run["status"], run["message"]) == ("done", message)


def test_an_upload_takes_its_thousand_files_with_paths_and_labels(server):
    def sent(count):
        names = [f"{n}.md" for n in range(count)]
        files, fields = [("file", (name, b"")) for name in names], {"path": names, "scope": "draft"}
        return server.api.post("/api/documents", files=files, data=fields)

    assert len(sent(1000).json()["documents"]) == 1000
    assert (past := sent(1001)).status_code == 400 and "1000" in past.text
