from playwright.sync_api import expect


def test_a_refusal_comes_in_the_language_of_the_page(visit, person):
    tab = visit(person.token, locale="zh-CN")
    turn = tab.send(files={"合同.docx": b"Not a Word file."})
    expect(turn.get_by_role("alert")).to_contain_text("无法读取 合同.docx：文件已损坏，或内容与扩展名不符。")
