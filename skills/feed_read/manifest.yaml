skill_id: feed_read
skill_name: Read a feed
version: 1.0.0
description: Returns the newest items of an RSS, Atom or JSON feed, or why it cannot be read.
entry_point: feed:run
dependencies: []
input_schema:
  type: object
  required: [source]
  additionalProperties: false
  properties:
    source: {type: string, minLength: 1, maxLength: 4000, description: An address or a path.}
    since: {type: string, default: any, description: Items from before this are marked old.}
output_schema:
  type: object
  required: [name, items]
  properties:
    name: {type: string}
    items: {type: array}
    problem: {type: string}
    notes: {type: array}
