workflow_id: software
description: Specify, design, write and test a small Python program, and deliver it as one archive.
input_schema:
  type: object
  required: [requirement]
  properties:
    requirement:
      type: string
      pattern: '\S'
      description: What the program has to do
      examples: [A function that turns Roman numerals into numbers]
      x-names: [需求]
      x-zh: {description: 程序要做什么, example: 写一个把罗马数字转成整数的函数}
budget: {tokens: 600000, seconds: 7200}
nodes:
  - {id: prd, role: product_manager, inputs: {requirement: inputs.requirement}}
  - {id: design, role: architect, inputs: {prd: prd}}
  - {id: tasks, role: project_manager, inputs: {prd: prd, design: design}}
  - {id: code, role: engineer, timeout: 600, inputs: {prd: prd, design: design, tasks: tasks.tasks}}
  - {id: tests, role: qa, timeout: 600, inputs: {prd: prd, design: design}}
  - id: first
    role: qa
    skill: software_test
    timeout: 900
    inputs: {design: design, tasks: tasks.tasks, code: code.files, tests: tests.files}

  # Rounds two to five. If a model fails in one, the attempts so far are still delivered.
  - id: later
    when: first.status == 'failed'
    repeat: {until: status != 'failed', max_rounds: 4}
    inputs: {last: previous || first}
    output: "again || merge(inputs.last, {status: 'stopped'})"
    nodes:
      - id: again
        on_failure: skip
        timeout: 900
        output: retest
        nodes:
          - id: triage
            role: qa
            skill: software_triage
            inputs: {prd: prd, result: inputs.last}
          - id: redesign
            role: architect
            when: triage.back_to == 'architect'
            inputs:
              prd: prd
              earlier_design: inputs.last.latest.design
              fault: triage.fault
              test_log: inputs.last.failure
          - id: replan
            role: project_manager
            when: redesign
            inputs: {prd: prd, design: redesign}
          - id: fix
            role: engineer
            when: triage.back_to != 'qa'
            inputs:
              prd: prd
              design: redesign || inputs.last.latest.design
              tasks: replan.tasks || inputs.last.latest.tasks
              earlier_files: inputs.last.latest.code
              fault: triage.fault
              test_log: inputs.last.failure
          # The tests change only with the design, or when they could not be used at all.
          - id: rewrite
            role: qa
            when: triage.back_to != 'engineer'
            inputs:
              prd: prd
              design: redesign || inputs.last.latest.design
              test_log: "triage.back_to == 'qa' && inputs.last.failure || `null`"
          - id: retest
            role: qa
            skill: software_test
            inputs:
              earlier: inputs.last
              design: redesign
              tasks: replan.tasks
              code: fix.files
              tests: rewrite.files

  - id: deliver
    role: qa
    skill: software_deliver
    inputs: {prd: prd, result: later || first}
