cases:
  - name: all were delivered
    input: {items: [{id: a, keys: [x]}, {id: b, keys: [y]}], delivered: [opening, a, b]}
    expect: {remembered: 2}
  - name: one was struck out
    input: {items: [{id: a, keys: [x]}, {id: b, keys: [y]}], delivered: [b]}
    expect: {remembered: 1}
  - name: none
    input: {items: [], delivered: []}
    expect: {remembered: 0}
  - name: an item without keys
    input: {items: [{id: a}], delivered: [a]}
    fails: keys
  - name: no word of what was delivered
    input: {items: []}
    fails: delivered
