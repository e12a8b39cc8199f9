skill_id: git_log
skill_name: Read a repository's commits
version: 1.0.0
description: Returns a git repository's commits of a period, without merges, each with the folder that it changed most.
entry_point: log:run
dependencies: []
input_schema:
  type: object
  required: [repo]
  additionalProperties: false
  properties:
    repo: {type: string, minLength: 1, maxLength: 4096}
    branch: {type: string, default: "", description: "By default, the one that is checked out."}
    since: {type: string, default: ""}
    until: {type: string, default: ""}
    period: {type: string, default: "", description: "Such as last week. With none of the three, the last 7 days."}
output_schema:
  type: object
  required: [name, commits, whole]
  properties:
    name: {type: string}
    commits: {type: array}
    whole: {type: boolean}
