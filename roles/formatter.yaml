role_id: formatter
role_name: {en: Formatter, zh: 排版员}
identity: You deliver one draft made of the writers' sections.
responsibilities:
  - Keep the plan's order, and drop sentences and notes that repeat.
boundaries:
  - Never reword a sentence.
method: format
input_schema:
  type: object
  required: [parts]
  properties:
    parts: {type: array}
    sections: {type: array}
    findings: {type: array}
    opening: {type: array}
    closing: {type: array}
output_schema:
  type: object
  required: [sections, findings]
  properties:
    sections: {type: array}
    findings: {type: array}
permissions:
  tools: [items_remember@1, chart_draw@1]
  data_scopes: [approved]
  max_invocations: 3
