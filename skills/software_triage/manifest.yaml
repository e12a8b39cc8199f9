skill_id: software_triage
skill_name: Find whose fault a failure is
version: 1.0.0
description: Sends a failed round back to the engineer, to the architect, or to QA if the tests could not be used.
entry_point: triage:run
dependencies: []
input_schema:
  type: object
  required: [prd, result]
  additionalProperties: false
  properties:
    prd: {type: object}
    result: {type: object, required: [failure, rounds, latest], description: The output of software_test.}
output_schema:
  type: object
  required: [back_to, fault]
  properties:
    back_to: {enum: [engineer, architect, qa]}
    fault: {type: string}
