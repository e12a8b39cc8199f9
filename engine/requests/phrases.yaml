# Why a request takes its path.
question: {en: A single question., zh: 这是一个单一的问题。}
comparison: {en: A comparison needs research on each side., zh: 比较需要分别查找各方的资料。}
report: {en: A report draws on many sources., zh: 报告需要综合多处资料。}
many_parts: {en: "The request has {count} parts.", zh: "这个请求包含{count}个部分。"}
detail: {en: A detailed answer draws on many sources., zh: 详细的回答需要综合多处资料。}
long: {en: A long request with several sides., zh: 这是一个涉及多个方面的长请求。}
summary: {en: A summary covers the whole document., zh: 摘要需要通读整份文档。}
restyle: {en: The last answer in another form., zh: 换一种形式给出上一个回答。}
greeting: {en: No research is needed., zh: 无需查找资料。}
library: {en: A question about the library itself., zh: 这是关于资料库本身的问题。}
health: {en: A check of the library's health., zh: 检查资料库的健康状况。}
vague: {en: There is too little to search for., zh: 信息太少，无法检索。}

# Replies to small talk.
hello:
  en: Hello. Ask a question about your documents, or ask for a comparison, a summary or a report.
  zh: 你好。你可以就文档提问，也可以让我做比较、写摘要或写报告。
thanks: {en: You're welcome., zh: 不客气。}
farewell: {en: Goodbye., zh: 再见。}
noted: {en: Ask whenever you're ready., zh: 有问题随时问我。}
abilities:
  en: >-
    I'm Copydesk. Add your documents, and I answer questions from them, compare things, summarise files and
    write reports, in English or Chinese. Each sentence is checked against its source, and you decide what
    happens to any that fails. I can also check a draft of your own against the library.
  zh: 我是 Copydesk。添加文档后，我可以用中文或英文据此回答问题、做比较、写摘要和报告。每句话都会与来源核对，未通过的句子由你决定如何处理。我也可以对照资料库核查你自己的草稿。

# The one question back. These are recognised in the history by their exact words.
ask_topic: {en: "Which topic or document do you mean?", zh: 你指的是哪个主题或哪份文档？}
ask_report_topic: {en: "What should it be about?", zh: 要写哪个主题？}
ask_things: {en: "Which things should I compare?", zh: 要比较哪些对象？}

# Pieces from which standalone questions are built.
and: {en: " and ", zh: 和}
or: {en: " or ", zh: 还是}
comma: {en: ", ", zh: 、}
link: {en: for, zh: ""}
link_period: {en: in, zh: ""}
ask: {en: "{text}?", zh: "{text}？"}
task: {en: "{text}.", zh: "{text}。"}
possessive: {en: "{topic}'s", zh: "{topic}"}
place: {en: "in {topic}", zh: "{topic}"}
person_who: {en: "the person who {rest}", zh: "{rest}"}
asked_again: {en: "{word} {rest}?", zh: "{rest}，{word}？"}
attribute_of: {en: "{before} of {topic}?", zh: "{topic}的{before}？"}
regarding: {en: "Regarding {topic}, {question}?", zh: "{topic}{question}？"}
on_action: {en: "If I {action}, {question} that?", zh: "{action}之后{question}？"}
narrowed: {en: "{question} {link} {new}?", zh: "{link}{new}{question}？"}
choice: {en: "{question}, {things}?", zh: "{things}，{question}？"}
compare: {en: "Compare {topic}.", zh: "比较{topic}。"}
compare_on: {en: "Compare {things} in terms of {aspect}.", zh: "比较{things}的{aspect}。"}
report_on: {en: "Write a report on {topic}.", zh: "写一份关于{topic}的报告。"}
summarise: {en: "Summarise {topic}.", zh: "总结{topic}。"}
summarise_this: {en: Summarise this file., zh: 总结这份文档。}
tell_about: {en: "What is known about {topic}?", zh: "{topic}是怎样的？"}
topic_within: {en: "What is known about {topic} in {subject}?", zh: "{subject}的{topic}如何？"}
what_is_of: {en: "What is the {aspect} of {thing}?", zh: "{thing}的{aspect}是什么？"}
what_are_of: {en: "What are the {aspect} of {thing}?", zh: "{thing}的{aspect}是什么？"}
thing_and_words: {en: "{thing}: {words}?", zh: "{thing}：{words}？"}
table: {en: This is a question about a table., zh: 这是关于表格的问题。}
