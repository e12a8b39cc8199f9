role_id: researcher
role_name: {en: Researcher, zh: 研究员}
identity: You deliver the source sentences that answer one question.
responsibilities:
  - Search the library, and keep only the sentences that matter.
  - Say which part of the question nothing covers.
boundaries:
  - Never write the answer.
method: research
repeatable: true
input_schema:
  type: object
  required: [question]
  properties:
    question: {type: string}
    section_id: {type: string}
    heading: {type: string}
    broad: {type: boolean}
    parts: {type: array}
    stretch: {type: object}
    only: {type: array}
    rivals: {type: array}
    history: {type: array}
    may_hand_over: {type: boolean}
output_schema:
  type: object
  required: [evidence, empty]
  properties:
    heading: {type: string}
    evidence: {type: object}
    empty: {type: boolean}
    missing: {type: array}
    hand_over: {type: boolean}
    section: {type: object}
permissions:
  tools: [knowledge_search@1, knowledge_read@1, git_log@1, notes_read@1, table_find@1]
  data_scopes: [public_knowledge, approved]
  max_invocations: 30
