skill_id: items_remember
skill_name: Remember what was delivered
version: 1.0.0
description: Records the shortlisted items that were delivered, so that later runs leave them out.
entry_point: remember:run
dependencies: []
input_schema:
  type: object
  required: [items, delivered]
  additionalProperties: false
  properties:
    items: {type: array, items: {type: object, required: [id, keys]}}
    delivered: {type: array, items: {type: string}, description: The ids of those that the person got.}
output_schema:
  type: object
  required: [remembered]
  properties:
    remembered: {type: integer}
