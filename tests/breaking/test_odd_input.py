import resource

import psutil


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


def test_a_file_too_large_for_the_memory_is_refused_and_a_small_one_is_not(server):
    def sent(size):
        return server.api.post("/api/documents", files={"file": ("blank.zip", bytes(size))})

    pid = server.process.pid
    cap = psutil.Process(pid).memory_info().data + 80_000_000
    usual = resource.prlimit(pid, resource.RLIMIT_DATA, (cap, resource.RLIM_INFINITY))
    try:
        large, small = sent(160_000_000), sent(2_000_000)
    finally:
        resource.prlimit(pid, resource.RLIMIT_DATA, usual)
    assert (large.status_code, "out of memory" in large.text, small.status_code) == (503, True, 200)
