cases:
  - name: a pass
    input:
      prd: {title: Sum, goal: Adds., criteria: [1 + 1 gives 2.]}
      result:
        status: passed
        rounds: [{round: 1, passed: 2, total: 2, problem: "", failing: [], summary: 2 of 2 tests passed., details: ""}]
        best: {round: 1, design: {approach: "", modules: []}, tasks: [], code: [], tests: []}
    expect:
      sections:
        - {heading: Tests passed, sentences: [{text: "2 of 2 tests passed, in round 1."}], files: [{name: software.zip}]}
        - {id: criteria}
  - name: a best attempt
    input:
      prd: {title: 求和, goal: 相加。, criteria: [1 + 1 得 2。]}
      result:
        status: failed
        rounds: [{round: 1, passed: 0, total: 2, problem: time, failing: [], summary: 0 of 2 tests passed., details: ""}]
        best: {round: 1, design: {approach: "", modules: []}, tasks: [], code: [], tests: []}
    expect: {sections: [{heading: "Best attempt: the tests do not pass"}, {id: criteria}]}
  - name: no sandbox
    input:
      prd: {title: Sum, goal: Adds., criteria: [1 + 1 gives 2.]}
      result:
        status: not_tested
        unavailable: bubblewrap is not installed
        rounds: []
        best: {round: 1, design: {approach: "", modules: []}, tasks: [], code: [], tests: []}
    expect: {sections: [{heading: Not tested, sentences: []}, {id: criteria}]}
  - name: a path that would leave the archive
    input:
      prd: {title: Sum, goal: Adds., criteria: []}
      result:
        status: not_tested
        unavailable: ""
        rounds: []
        best: {design: {approach: "", modules: []}, tasks: [], code: [{path: ../a.py, content: ""}], tests: []}
    fails: cannot go in an archive
  - name: no result
    input: {prd: {title: Sum, goal: Adds., criteria: []}}
    fails: result
