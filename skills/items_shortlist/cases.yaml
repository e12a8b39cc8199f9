cases:
  - name: a repeat and an item off the topic are left out
    input:
      topic: ports
      feeds: &feeds
        - name: Harbour news
          items:
            - &dock
              title: New port opens in the north
              text: The port opened today with six cranes. Building began in 2021.
              link: https://example.org/port
              time: "2027-01-04T08:00:00+00:00"
              old: false
              cut: false
            - {<<: *dock, title: Bakery wins a prize, text: Its rye won., link: https://example.org/rye}
        - name: Trade news
          items: [{<<: *dock, link: "https://www.example.org/port/?utm_source=feed"}]
    expect:
      stories:
        - heading: New port opens in the north
          outline:
            - excerpts: [{text: The port opened today with six cranes.}]
            - excerpts: [{text: Building began in 2021.}]
          notes: ["Harbour news, Trade news · 2027-01-04 08:00 UTC · https://example.org/port"]
  - name: what was covered is left out
    input: {topic: ports, feeds: *feeds}
    given: {covered: ["link example.org/port?#"]}
    expect: {stories: [], opening: [{abstained: true}]}
  - name: the person's rules change the order
    input: {top: 1, feeds: *feeds}
    given: {files: {briefing-rules: +5 rye}}
    expect: {stories: [{heading: Bakery wins a prize}]}
  - name: a rule that is none
    input: {rules: more rye, feeds: *feeds}
    fails: neither a scoring rule
  - name: every feed is dead
    input: {feeds: [{name: gone.xml, items: [], problem: There is no gone.xml.}]}
    fails: No feed could be read
