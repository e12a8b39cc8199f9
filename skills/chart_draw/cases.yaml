cases:
  - name: bars
    input: {title: Revenue, labels: [North, South], values: [20, -10]}
    expect: {files: [{name: chart.png, media_type: image/png}]}
  - name: Chinese labels stay text
    input: {title: 收入, labels: [华北, 华南], values: [20, 10], marked: [0]}
    expect: {files: [{name: chart.svg, media_type: image/svg+xml}]}
  - name: a line
    input: {title: 收入, kind: line, labels: [2024-01, 2024-02], values: [1.5, 2]}
    expect: {files: [{name: chart.svg}]}
  - name: a label with no value
    input: {title: Revenue, labels: [North, South], values: [20]}
    fails: one value for each label
  - name: nothing to draw
    input: {title: Revenue, labels: [], values: []}
    fails: labels
