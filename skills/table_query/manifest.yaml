skill_id: table_query
skill_name: Run a query over a table
version: 1.0.0
description: Runs the plan that table_find made, in a read-only DuckDB that can reach nothing else.
entry_point: query:run
dependencies: []
input_schema:
  type: object
  required: [plan]
  additionalProperties: false
  properties:
    plan: {type: object}
output_schema:
  type: object
  required: [result]
  properties:
    result: {type: object}
    chart: {type: [object, "null"]}
