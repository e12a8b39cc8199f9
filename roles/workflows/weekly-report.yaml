workflow_id: weekly-report
description: A report on a week's work, from a git repository and members' notes or mail.
input_schema:
  type: object
  anyOf: [{required: [repo]}, {required: [notes]}]
  properties:
    repo:
      type: string
      format: path
      description: the folder of a git repository
      examples: [/srv/project]
      x-takes: [paths]
      x-names: [repository, 仓库]
      x-zh: {description: git 仓库所在的文件夹}
    notes:
      type: array
      minItems: 1
      maxItems: 25
      items: {type: string, format: path}
      description: folders, files, library documents or attachments
      examples: [[/srv/notes]]
      x-takes: [attachments]
      x-names: [mail, 记录, 笔记, 邮件]
      x-zh: {description: 文件夹、文件、资料库文档或附件}
    period:
      type: string
      format: period
      examples: [last week]
      x-takes: [words]
      x-names: [range, dates, week, 时间]
      x-zh: {example: 上周}
    since: {type: string, format: period, x-names: [from, 起始]}
    until: {type: string, format: period, x-names: [to, 截止]}
    branch: {type: string, maxLength: 200, x-names: [分支]}
    language: {enum: [en, zh]}
    timezone: {type: string, format: time-zone, x-names: [时区]}
notices:
  small:
    en: This model is too small to summarise, so the report groups and quotes the commits and notes.
    zh: 当前模型太小，无法概括，因此周报由提交和记录的原文归类而成，未经翻译。
  none:
    en: With no chat model, the report groups and quotes the commits and notes.
    zh: 没有对话模型，因此周报由提交和记录的原文归类而成，未经翻译。
nodes:
  - id: commits
    role: researcher
    skill: git_log
    when: inputs.repo
    inputs: {repo: inputs.repo, branch: inputs.branch, period: inputs.period, since: inputs.since, until: inputs.until}

  - id: notes
    role: researcher
    skill: notes_read
    for_each: inputs.notes
    inputs: {source: item, period: inputs.period, since: inputs.since, until: inputs.until}

  - id: merge
    role: analyst
    skill: work_merge
    inputs: {log: commits, notes: notes, period: inputs.period, since: inputs.since, until: inputs.until}

  - id: parts
    for_each: merge.parts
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
          notes: item.notes

      - id: proof
        role: reviewer
        title: item.heading
        when: write.doubts
        inputs: {section: write.section, doubts: write.doubts}

  - id: assemble
    role: formatter
    inputs: {opening: merge.opening, parts: parts}

  - id: proofread
    role: reviewer
    skill: draft_proofread
    when: merge.parts
    inputs: {sections: assemble.sections, findings: assemble.findings}

  - id: decide
    person: true
    when: proofread.findings
    inputs: {sections: assemble.sections, findings: proofread.findings}

output: decide || assemble
