cases:
  - name: slips in both languages
    input:
      sections:
        - sentences:
            - {id: a, text: 新服务已布署，can recieve the the mail., citations: [{passage_id: p}]}
    expect: {findings: [{sentence_id: a, proposal: 新服务已部署，can receive the mail., cosmetic: true}]}
  - name: code and jargon are left alone
    input:
      sections:
        - sentences: [{id: a, text: Moved chromadb and `recieve` to recieve_all., citations: [{passage_id: p}]}]
    expect: {findings: []}
  - name: a line that cites nothing
    input: {sections: [{sentences: [{id: a, text: A good week., citations: []}]}]}
    expect: {findings: [{sentence_id: a}]}
  - name: no sections
    fails: sections
  - name: not sections
    input: {sections: [{text: hello}]}
    fails: sentences
