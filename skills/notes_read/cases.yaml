cases:
  - name: headings and words tell the kind
    input: {source: design.md}
    given:
      files:
        design.md: "# Notes\n\n- Drew the icons.\n- The logo is blocked on legal.\n\n## Next week\n\n- Draw the banner.\n"
    expect:
      statements:
        - {text: Drew the icons., kind: progress, author: Design}
        - {text: The logo is blocked on legal., kind: problems}
        - {text: Draw the banner., kind: plans}
  - name: a mail without its greeting and signature
    input: {source: a.eml}
    given:
      files:
        a.eml: "From: Support <s@example.org>\nDate: Fri, 1 Jan 2027 09:00:00 +0000\n\nHi all,\n\nWe closed the backlog.\n\nThanks,\n\nThe desk\n"
    expect: {statements: [{text: We closed the backlog., author: Support, date: "2027-01-01"}]}
  - name: a note from another week
    input: {source: ops-2026-11-02.txt}
    given: {files: {ops-2026-11-02.txt: We moved the racks.}}
    expect: {statements: [], outside: [ops-2026-11-02.txt]}
  - name: no such note
    input: {source: gone.md}
    fails: There is no gone.md
  - name: a period that runs backwards
    input: {source: a.md, since: "2027-01-03", until: "2027-01-01"}
    fails: not before its end
