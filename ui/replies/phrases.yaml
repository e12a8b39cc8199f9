sources: {en: Sources, zh: 来源}
files: {en: Files, zh: 文件}
findings: {en: Open findings, zh: 待决定的问题}
finding: {en: "finding {n}", zh: "问题 {n}"}
draft: {en: "This is a draft until you decide them.", zh: 在你决定之前，以上只是草稿。}
decide: {en: Decide in Copydesk, zh: 在 Copydesk 中决定}
proposal: {en: "Proposed: “{text}”", zh: "建议改为：“{text}”"}
removal: {en: "Proposed: remove the sentence.", zh: 建议删除这句话。}
unchecked: {en: This text was not checked against any source., zh: 以上内容未与任何来源核对。}
revised:
  en: "The text above is withdrawn: it changed after it was sent. The answer follows in full."
  zh: 以上内容在发出后有改动，现予撤回。完整回答如下。
broken: {en: "The text above is incomplete, and its checks did not finish.", zh: 以上内容不完整，核查也未完成。}
failed: {en: "The run failed: {error}", zh: "运行失败：{error}"}
cancelled: {en: The run was stopped before its end. Ask again., zh: 运行在结束前被停止。请重新提问。}
no_such_run:
  en: There is no such run. It may have been deleted, or belong to someone else.
  zh: 没有这次运行。它可能已被删除，或属于其他人。
