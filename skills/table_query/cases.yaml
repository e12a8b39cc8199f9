cases:
  - name: one figure
    input: &plan {plan: {sources: []}}
    given: {tables: {query: {result: {rows: [["30"]]}, chart: null}}}
    expect: {result: {rows: [["30"]]}}
  - name: groups, with a chart
    input: *plan
    given: {tables: {query: {result: {rows: [[North, "20"], [South, "10"]]}, chart: {labels: [North, South]}}}}
    expect: {chart: {labels: [North, South]}}
  - name: no rows
    input: *plan
    given: {tables: {query: {result: {rows: []}}}}
    expect: {result: {rows: []}}
  - name: SQL in place of a plan
    input: {plan: SELECT 1}
    fails: plan
  - name: no result comes back
    input: *plan
    given: {tables: {query: {}}}
    fails: output_schema
