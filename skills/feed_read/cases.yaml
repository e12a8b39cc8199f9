cases:
  - name: newest first, and the old ones marked
    input: {source: a.json, since: 1 day}
    given:
      files:
        a.json: >-
          {"version": "https://jsonfeed.org/version/1.1", "title": "Port news", "items": [
          {"title": "Dock shut", "date_published": "2026-12-01T08:00:00Z"},
          {"title": "Dock opens", "content_text": "It opens today.", "date_published": "2027-01-04T08:00:00Z"}]}
    expect: {name: Port news, items: [{title: Dock opens, old: false}, {title: Dock shut, old: true}]}
  - name: an item with neither date nor title is kept
    input: {source: a.json, since: 1 day}
    given:
      files:
        a.json: '{"version": "https://jsonfeed.org/version/1", "items": [{"content_text": "Cranes arrive."}]}'
    expect: {name: a.json, items: [{title: Cranes arrive., time: null, old: false}]}
  - name: a dead feed is named
    input: {source: gone.xml}
    expect: {name: gone.xml, items: [], problem: There is no gone.xml. Check the path.}
  - name: no source
    fails: source
  - name: not a date
    input: {source: a.json, since: soonish}
    fails: not a date
