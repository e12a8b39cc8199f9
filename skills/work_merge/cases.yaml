cases:
  - name: a note that a commit belies
    input:
      log: &log
        name: shop
        whole: true
        commits:
          - {id: a1b2c3d4, author: dev, time: "2027-01-01T09:00:00+00:00", message: "feat: add CSV export", size: 2, folder: src}
          - {id: e5f6a7b8, author: dev, time: "2027-01-01T08:00:00+00:00", message: Fix the totals, size: 1, folder: src}
      notes:
        - count: 1
          outside: []
          skipped: []
          passages: [{id: n, document_id: "", document: qa.md, text: The CSV export is not done.}]
          statements:
            - {passage_id: n, start: 0, end: 27, text: The CSV export is not done., author: qa, date: null, kind: problems}
    expect:
      parts:
        - id: conflicts
          outline: [{excerpts: [{passage_id: n}]}, {excerpts: [{text: add CSV export}]}]
        - id: fixes
  - name: commits alone
    input: {log: *log}
    expect: {parts: [{id: changes}, {id: fixes}], opening: [{heading: "Weekly report on shop, 2026-12-28 to 2027-01-04"}]}
  - name: nothing happened
    expect: {parts: [], opening: [{abstained: true}]}
  - name: not a log
    input: {log: {name: shop}}
    fails: required
  - name: not a period
    input: {period: the olden days}
    fails: not a date
