skill_id: work_merge
skill_name: Merge commits and notes
version: 1.0.0
description: Outlines a report from commits and notes, saying each thing once and setting conflicts side by side.
entry_point: merge:run
dependencies: []
input_schema:
  type: object
  additionalProperties: false
  properties:
    log: {type: object, required: [name, commits, whole], default: {name: "", commits: [], whole: true}}
    notes: {type: array, items: {type: object, required: [statements, passages]}, default: []}
    since: {type: string, default: ""}
    until: {type: string, default: ""}
    period: {type: string, default: "", description: "Such as last week. With none of the three, the last 7 days."}
output_schema:
  type: object
  required: [parts, opening]
  properties:
    parts: {type: array}
    opening: {type: array}
