skill_id: software_test
skill_name: Run the tests
version: 1.0.0
description: Runs QA's tests on the engineer's code in the sandbox, and adds the round to the earlier ones.
entry_point: rounds:run
dependencies: []
input_schema:
  type: object
  additionalProperties: false
  anyOf: [{required: [design, tasks, code, tests]}, {required: [earlier]}]
  properties:
    earlier: {type: object, description: "This skill's last output. What is not given anew is taken from it."}
    design: {type: object}
    tasks: {type: array}
    code: {type: array, items: {type: object, required: [path, content]}}
    tests: {type: array, items: {type: object, required: [path, content]}}
output_schema:
  type: object
  required: [status, failure, rounds, latest, best]
  properties:
    status: {enum: [passed, failed, not_tested]}
    unavailable: {type: string, description: Why there is no sandbox.}
    failure: {type: string, description: What went wrong in the latest round.}
    rounds: {type: array}
    latest: {type: object}
    best: {type: object}
