skill_id: software_deliver
skill_name: Deliver the software
version: 1.0.0
description: States the tests' real result, cited to their log, and packs the best attempt into one archive.
entry_point: deliver:run
dependencies: []
input_schema:
  type: object
  required: [prd, result]
  additionalProperties: false
  properties:
    prd: {type: object, required: [title, goal, criteria]}
    result: {type: object, required: [status, rounds, best], description: The output of software_test.}
output_schema:
  type: object
  required: [sections]
  properties:
    sections: {type: array}
