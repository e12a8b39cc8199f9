heading.passed: {en: Tests passed, zh: 测试通过}
heading.failed: {en: "Best attempt: the tests do not pass", zh: 最佳尝试：测试未通过}
heading.not_tested: {en: Not tested, zh: 未测试}
heading.rounds: {en: Rounds, zh: 各轮结果}
heading.criteria: {en: Acceptance criteria, zh: 验收标准}
heading.assumptions: {en: Assumptions, zh: 假设}
heading.design: {en: Design, zh: 设计}
heading.tasks: {en: Tasks, zh: 任务}

passed: {en: "{passed} of {total} tests passed, in round {round}.", zh: "第 {round} 轮的 {total} 项测试全部通过。"}
failed:
  en: "The best attempt is round {round}'s, where {passed} of {total} tests passed."
  zh: "最佳尝试来自第 {round} 轮，{total} 项测试中通过 {passed} 项。"
failing: {en: "Failing: {names}.", zh: "未通过：{names}。"}
not_tested:
  en: "This code is not tested: it was not run, as there is no working sandbox ({why}). It runs only inside bubblewrap, on Linux."
  zh: "代码未测试：没有可用的沙箱（{why}），因此没有运行。代码只在 Linux 的 bubblewrap 沙箱中运行。"
stopped:
  en: The team stopped early because a step failed. That step gives the cause.
  zh: 有一个步骤失败，团队提前停止。原因见该步骤。
contents:
  en: "The archive holds {paths}, the PRD, the design and the tasks. A model wrote the code and the tests: read them before you run them."
  zh: "压缩包内有 {paths}，以及需求文档、设计和任务清单。代码和测试均由模型编写，运行前请先阅读。"
how: {en: "Run the tests in project/ with: python -m unittest", zh: "在 project/ 中运行测试：python -m unittest"}
comma: {en: ", ", zh: 、}
space: {en: " ", zh: ""}

columns: {en: "| Round | Work | Tests passed |", zh: "| 轮次 | 工作 | 通过的测试 |"}
count: {en: "{passed} of {total}", zh: "{passed} / {total}"}
by.: {en: First attempt, zh: 首次实现}
by.engineer: {en: The engineer's fix, zh: 工程师修复}
by.architect: {en: "The architect's redesign, with new tests", zh: 架构师重新设计，并重写测试}
by.qa: {en: QA's new tests, zh: 测试工程师重写测试}
serves: {en: " (criteria {numbers})", zh: "（验收标准 {numbers}）"}

problem.unusable: {en: The tests could not be used., zh: 测试无法使用。}
problem.uncollected: {en: "No tests were found, or not all.", zh: 没有找到测试，或未能找全。}
problem.vacuous: {en: The tests pass without the code too., zh: 没有代码时测试也能通过。}
problem.tampered: {en: The code interfered with the tests., zh: 代码干扰了测试。}
problem.exited: {en: The program ended before the tests did., zh: 程序在测试结束前退出。}
problem.time: {en: It was stopped at the time limit., zh: 运行超时，已被终止。}
problem.memory: {en: It was stopped at the memory limit., zh: 内存超限，已被终止。}
problem.output: {en: It was stopped for printing too much., zh: 输出过多，已被终止。}
