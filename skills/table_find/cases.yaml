cases:
  - name: a query
    input: {turns: ["total revenue"]}
    given: {tables: {find: {plan: {query: {measures: [{op: sum, column: Revenue}]}}}}}
    expect: {plan: {query: {measures: [{op: sum}]}}}
  - name: a question back
    input: {turns: ["what is the total"], files: [sales.csv]}
    given: {tables: {find: {section: {id: answer, notes: ["Which do you mean?"]}}}}
    expect: {section: {notes: ["Which do you mean?"]}}
  - name: not about a table
    input: {turns: ["who approves leave"], insist: false}
    given: {tables: {find: {pass: true}}}
    expect: {pass: true}
  - name: an empty question
    input: {turns: [" "]}
    fails: empty
  - name: no question
    input: {}
    fails: turns
