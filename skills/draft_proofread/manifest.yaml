skill_id: draft_proofread
skill_name: Check format and spelling
version: 1.0.0
description: Adds a finding for each line that is misspelt, repeats a word, or cites nothing.
entry_point: proofread:run
dependencies: []
input_schema:
  type: object
  required: [sections]
  additionalProperties: false
  properties:
    sections: {type: array, items: {type: object, required: [sentences]}}
    findings: {type: array, default: [], description: Those so far. Their sentences get no second one.}
output_schema:
  type: object
  required: [findings]
  properties:
    findings: {type: array}
