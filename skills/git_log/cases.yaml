cases:
  - name: tests beside code do not decide the folder
    input: {repo: shop}
    given:
      commits:
        shop:
          - &one
            id: a1
            author: dev
            time: "2027-01-02T09:00:00+00:00"
            message: Add refunds
            files: [src/pay/refunds.py, tests/test_a.py, tests/test_b.py]
    expect: {commits: [{folder: src/pay, size: 3}]}
  - name: trailers go
    input: {repo: shop}
    given:
      commits:
        shop: [{<<: *one, message: "Add refunds\n\nSigned-off-by: dev", files: [docs/refunds.md]}]
    expect: {commits: [{message: Add refunds, folder: docs}]}
  - name: a quiet week
    input: {repo: shop, period: last week}
    given: {commits: {shop: []}}
    expect: {commits: [], whole: true}
  - name: not a repository
    input: {repo: photos}
    fails: not a git repository
  - name: a date that reads two ways
    input: {repo: shop, since: 01/02/2026}
    fails: day or with the month
