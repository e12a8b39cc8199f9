cases:
  - name: a pass, by tests that fail without the code
    input:
      design: {modules: []}
      tasks: []
      code: [{path: a.py, content: ""}, {path: tests/test_a.py, content: mine}, {path: ../b.py, content: ""}]
      tests: [{path: tests/test_a.py, content: theirs}]
    given:
      sandbox:
        - reports: [{written: 1}, {passed: one}, {ended: true, tampered: false}]
        - reports: [{written: 1}, {failed: one, detail: ImportError}, {ended: true, tampered: false}]
    expect: {status: passed, best: {code: [{path: a.py}], tests: [{content: theirs}]}}
  - name: a program that prints OK and leaves
    input: {design: {modules: []}, tasks: [], code: [], tests: []}
    given: {sandbox: [{output: OK, reports: [{written: 1}]}]}
    expect: {status: failed, rounds: [{passed: 0, total: 1, problem: exited}]}
  - name: no sandbox
    input: {design: {modules: []}, tasks: [], code: [], tests: []}
    expect: {status: not_tested, rounds: []}
  - name: a first round with no tests
    input: {design: {modules: []}, tasks: [], code: []}
    fails: cannot take this input
  - name: a file with no content
    input: {design: {modules: []}, tasks: [], code: [{path: a.py}], tests: []}
    fails: content
