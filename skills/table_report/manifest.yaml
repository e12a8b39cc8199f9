skill_id: table_report
skill_name: Word a query's result
version: 1.0.0
description: Writes the result of table_query as a section that cites it, and checks each line.
entry_point: report:run
dependencies: []
input_schema:
  type: object
  required: [result]
  additionalProperties: false
  properties:
    result: {type: object}
output_schema:
  type: object
  required: [section, doubts]
  properties:
    section: {type: object}
    doubts: {type: array}
