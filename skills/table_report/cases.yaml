cases:
  - name: a section
    input: &result {result: {rows: [["30"]]}}
    given: {tables: {report: {section: {id: answer}, doubts: []}}}
    expect: {section: {id: answer}, doubts: []}
  - name: a line that failed its check
    input: *result
    given: {tables: {report: {section: {id: answer}, doubts: [{id: answer.1}]}}}
    expect: {doubts: [{id: answer.1}]}
  - name: no rows
    input: {result: {rows: []}}
    given: {tables: {report: {section: {id: answer, notes: [No row matches.]}, doubts: []}}}
    expect: {section: {notes: [No row matches.]}}
  - name: no result
    input: {}
    fails: result
  - name: an unchecked section
    input: *result
    given: {tables: {report: {section: {id: answer}}}}
    fails: doubts
