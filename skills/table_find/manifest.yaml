skill_id: table_find
skill_name: Choose a query over a table
version: 1.0.0
description: Turns a question into a query over an uploaded CSV file or workbook, or into a question back.
entry_point: find:run
dependencies: []
input_schema:
  type: object
  required: [turns]
  additionalProperties: false
  properties:
    turns:
      type: array
      items: {type: string}
      minItems: 1
      maxItems: 20
      description: The question, after any earlier messages that it continues.
    files: {type: array, items: {type: string}, default: [], description: "Ids or names. With none, every table."}
    insist: {type: boolean, default: true, description: Look in no other document.}
output_schema:
  type: object
  properties:
    plan: {type: object}
    section: {type: object}
    evidence: {type: object}
    pass: {type: boolean}
