cases:
  - name: the design is at fault
    input:
      prd: {}
      result: {failure: KeyError, rounds: [{tests_at_fault: false, summary: ""}], latest: {design: {}, code: [], tests: []}}
    given: {reply: "**Architect**: nothing holds the prices."}
    expect: {back_to: architect, fault: nothing holds the prices.}
    prompt_has: KeyError
  - name: a model cannot blame the tests
    input:
      prd: {}
      result: {failure: "", rounds: [{tests_at_fault: false, summary: ""}], latest: {design: {}, code: [], tests: []}}
    given: {reply: "qa: the tests are too strict."}
    expect: {back_to: engineer}
  - name: tests that cannot be used need no model
    input: {prd: {}, result: {failure: "", rounds: [{tests_at_fault: true, summary: None found.}], latest: {}}}
    expect: {back_to: qa, fault: None found.}
  - name: no result
    input: {prd: {}}
    fails: result
  - name: a result with no rounds
    input: {prd: {}, result: {failure: "", latest: {}}}
    fails: rounds
