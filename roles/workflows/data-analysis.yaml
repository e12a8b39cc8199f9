workflow_id: data-analysis
description: Calculate an answer from a CSV file or a workbook, with the query, a table and a chart.
takes: request.tables
priority: 5
input_schema:
  type: object
  required: [question]
  properties:
    question:
      type: string
      description: what to calculate
      examples: [total revenue by region]
      x-names: [问题]
      x-zh: {description: 要计算什么, example: 各地区的总收入}
    file:
      type: string
      format: path
      description: the table, if there are several
      examples: [sales.csv]
      x-takes: [document]
      x-names: [文件, table]
      x-zh: {description: 有多个表格时，指定其中一个}
nodes:
  - id: find
    role: researcher
    skill: table_find
    inputs:
      turns: request.table_turns || [inputs.question]
      files: (inputs.file && [inputs.file]) || request.tables
      insist: "!(request.tables)"

  - id: calculate
    role: analyst
    skill: table_query
    when: find.plan
    inputs: {plan: find.plan}

  - id: report
    role: writer
    skill: table_report
    when: calculate
    inputs: {result: calculate.result}

  - id: draw
    role: formatter
    skill: chart_draw
    when: calculate.chart
    on_failure: skip
    inputs:
      title: calculate.chart.title
      kind: calculate.chart.kind
      labels: calculate.chart.labels
      values: calculate.chart.values
      texts: calculate.chart.texts
      marked: calculate.chart.marked

  # The table cannot answer, and another document does.
  - id: write
    role: writer
    when: find.evidence && request.route == 'quick'
    inputs: {question: request.question, request: request.context, style: request.style, evidence: find.evidence}

  - id: review
    role: reviewer
    when: (report || write).doubts
    inputs: {section: (report || write).section, doubts: (report || write).doubts}

  - id: decide
    person: true
    when: review.findings
    inputs: {sections: "[merge(review.section, draw || `{}`)]", findings: review.findings}

  - id: quick
    workflow: quick
    when: find.pass && request.route == 'quick'

  - id: team
    workflow: team
    when: (find.pass || find.evidence) && request.route == 'team'

output: >-
  quick || team || decide || (report && {section: merge((review || report).section, draw || `{}`)})
  || review || write || find
