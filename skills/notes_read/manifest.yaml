skill_id: notes_read
skill_name: Read members' notes
version: 1.0.0
description: Returns what notes and mail of a period say, a statement at a time, as progress, a problem or a plan.
entry_point: notes:run
dependencies: []
input_schema:
  type: object
  required: [source]
  additionalProperties: false
  properties:
    source: {type: string, minLength: 1, maxLength: 4096, description: "A folder, a file or a library document."}
    since: {type: string, default: ""}
    until: {type: string, default: ""}
    period: {type: string, default: "", description: "Such as last week. With none of the three, the last 7 days."}
output_schema:
  type: object
  required: [statements, passages, count, outside, skipped]
  properties:
    statements: {type: array}
    passages: {type: array}
    count: {type: integer}
    outside: {type: array, description: The notes that are dated outside the period.}
    skipped: {type: array}
