skill_id: items_shortlist
skill_name: Shortlist feed items
version: 1.0.0
description: Drops repeats and what was covered before, scores the rest, and outlines the best for the writer.
entry_point: shortlist:run
dependencies: []
input_schema:
  type: object
  required: [feeds]
  additionalProperties: false
  properties:
    feeds: {type: array, items: {type: object, required: [name, items]}, description: What feed_read gave.}
    topic: {type: string, default: ""}
    top: {type: integer, minimum: 1, default: 3}
    since: {type: string, default: any}
    rules: {type: string, default: "", description: "Scoring rules, or the name of the person's document of them."}
    again: {type: boolean, default: false, description: Keep what was covered before.}
output_schema:
  type: object
  required: [stories, opening]
  properties:
    stories: {type: array}
    opening: {type: array}
