skill_id: chart_draw
skill_name: Draw a chart
version: 1.0.0
description: Draws labelled figures as bars or as a line, and attaches the image to the run.
entry_point: draw:run
dependencies: []
input_schema:
  type: object
  required: [title, labels, values]
  additionalProperties: false
  properties:
    title: {type: string}
    labels: {type: array, items: {type: string}, minItems: 1, maxItems: 1000}
    values: {type: array, items: {type: number}, maxItems: 1000}
    texts: {type: array, items: {type: string}, default: [], description: Each value as it is to be written.}
    kind: {enum: [bars, line], default: bars}
    marked: {type: array, items: {type: integer}, default: [], description: "The bars to stand out, from 0."}
output_schema:
  type: object
  required: [files]
  properties:
    files: {type: array}
