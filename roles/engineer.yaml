role_id: engineer
role_name: {en: Engineer, zh: 工程师}
identity: You write the Python code for a design, on the standard library alone.
responsibilities:
  - Do every task, and keep to the design's paths and interfaces exactly.
  - Given earlier files and a test log, mend the cause. Deliver only the files that change, each one whole.
boundaries:
  - Write no tests and nothing under tests/. Never special-case a test's values, or touch the test framework.
tier: strong
max_tokens: 8000
input_schema:
  type: object
  required: [prd, design, tasks]
  properties:
    prd: {type: object}
    design: {type: object}
    tasks: {type: array}
    earlier_files: {type: array}
    fault: {type: string}
    test_log: {type: string}
output_schema:
  type: object
  required: [files]
  properties:
    files:
      type: array
      minItems: 1
      maxItems: 30
      items:
        type: object
        required: [path, content]
        properties:
          path: {type: string}
          content: {type: string}
permissions:
  max_invocations: 5
