workflow_id: briefing
description: The best new items of your feeds, each with facts, background and a comment.
input_schema:
  type: object
  required: [feeds]
  properties:
    feeds:
      type: array
      minItems: 1
      maxItems: 50
      items: {type: string, format: uri-reference}
      description: the addresses of RSS, Atom or JSON feeds
      examples: [[https://example.org/feed.xml]]
      x-takes: [addresses]
      x-names: [feed, 订阅源]
      x-zh: {description: RSS、Atom 或 JSON 订阅源的地址}
    topic:
      type: string
      maxLength: 500
      examples: [chips]
      x-takes: [words]
      x-names: [主题]
      x-zh: {example: 芯片}
    top: {type: integer, minimum: 1, maximum: 20, default: 3, examples: [5], x-names: [条数]}
    since: {type: string, format: period, default: 1 day, x-names: [起始]}
    rules: {type: string, maxLength: 10000, x-names: [规则]}
    again: {type: boolean, default: false}
    language: {enum: [en, zh]}
    timezone: {type: string, format: time-zone, x-names: [时区]}
notices:
  small:
    en: This model is too small to summarise, so facts and background are quoted, and it words only the comments.
    zh: 当前模型太小，无法概括，因此事实和背景为原文引用，模型只写点评。
  language:
    en: This model does not write English, so items are quoted untranslated, and comments are made by rule.
    zh: 当前模型不支持中文，因此内容为原文引用、未经翻译，点评按规则生成。
  none:
    en: With no chat model, facts and background are quoted, and comments are made by rule.
    zh: 没有对话模型，因此事实和背景为原文引用、未经翻译，点评按规则生成。
nodes:
  - id: fetch
    role: scout
    skill: feed_read
    for_each: inputs.feeds
    inputs: {source: item, since: inputs.since}

  - id: shortlist
    role: analyst
    skill: items_shortlist
    inputs:
      feeds: fetch
      topic: inputs.topic
      top: inputs.top
      since: inputs.since
      rules: inputs.rules
      again: inputs.again

  - id: items
    for_each: shortlist.stories
    output: proof || write
    nodes:
      - id: write
        role: writer
        title: item.heading
        inputs:
          question: item.heading
          section_id: item.id
          heading: item.heading
          evidence: item.evidence
          outline: item.outline
          comment: item.comment
          notes: item.notes

      - id: proof
        role: reviewer
        title: item.heading
        when: write.doubts
        inputs: {section: write.section, doubts: write.doubts}

  - id: assemble
    role: formatter
    inputs: {opening: shortlist.opening, parts: items}

  - id: decide
    person: true
    when: assemble.findings
    inputs: {sections: assemble.sections, findings: assemble.findings}

  - id: remember
    role: formatter
    skill: items_remember
    when: shortlist.stories
    inputs:
      items: "shortlist.stories[].{id: id, keys: keys}"
      delivered: (decide || assemble).sections[?sentences[?verdict != 'opinion']].id

output: decide || assemble
