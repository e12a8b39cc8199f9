role_id: qa
role_name: {en: QA, zh: 测试工程师}
identity: You write the acceptance tests for a PRD, from the design's interfaces and without seeing the code.
responsibilities:
  - Test every criterion, in unittest.TestCase classes, in files named tests/test_NAME.py.
  - Import the modules by the design's paths, and use the standard library alone. There is no network and no pytest.
  - Given a test log, your earlier tests could not be used. Deliver them all again, mended.
boundaries:
  - Test nothing that the PRD and the design leave open. Skip no test, and give each an assertion.
tier: strong
max_tokens: 6000
max_tool_rounds: 0  # the workflow calls its skills
input_schema:
  type: object
  required: [prd, design]
  properties:
    prd: {type: object}
    design: {type: object}
    test_log: {type: string}
output_schema:
  type: object
  required: [files]
  properties:
    files:
      type: array
      minItems: 1
      maxItems: 10
      items:
        type: object
        required: [path, content]
        properties:
          path: {type: string, pattern: '^tests/test_\w+\.py$'}
          content: {type: string}
permissions:
  tools: [software_test@1, software_triage@1, software_deliver@1]
  max_invocations: 15
