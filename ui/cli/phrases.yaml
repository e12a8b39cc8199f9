page: {en: "p. {page}", zh: "第 {page} 页"}
outdated: {en: outdated, zh: 已过时}
sources: {en: Sources, zh: 来源}
nearest: {en: Nearest passages, zh: 最接近的段落}
labelled: {en: "{label}: ", zh: "{label}："}

verdict.supported: {en: Supported, zh: 有依据}
verdict.unsupported: {en: Unsupported, zh: 无依据}
verdict.contradicted: {en: Contradicted, zh: 与来源矛盾}
verdict.unverified: {en: Unverified, zh: 未核实}
verdict.opinion: {en: Opinion, zh: 观点}
verdict.edited: {en: Edited by you, zh: 由你编辑}

path.quick: {en: Quick path, zh: 快速路径}
path.team: {en: Full team, zh: 完整团队}
verified: {en: "{supported} of {total} sentences verified", zh: "{total} 句中 {supported} 句已核实"}
seconds: {en: "{seconds:.1f} s", zh: "{seconds:.1f} 秒"}
tokens: {en: "{count:,} tokens", zh: "{count:,} 个词元"}
cost: {en: "cost {cost:.4f}", zh: "费用 {cost:.4f}"}
model: {en: "Model: {name}", zh: "模型：{name}"}
no_model: {en: No chat model, zh: 未使用对话模型}
stayed: {en: no text left this machine, zh: 文本未离开本机}
left: {en: text left this machine, zh: 文本已发往外部}
run: {en: "Run {id}", zh: "任务 {id}"}

step.waiting: {en: waiting, zh: 等待中}
step.running: {en: running, zh: 进行中}
step.yours: {en: waits for you, zh: 待你决定}
step.failed: {en: failed, zh: 失败}
step.skipped: {en: not needed, zh: 无需执行}
step.cancelled: {en: stopped, zh: 已停止}

finding: {en: "Finding {id}", zh: "意见 {id}"}
finding.sentence: {en: Sentence, zh: 原句}
finding.evidence: {en: Evidence, zh: 证据}
finding.proposal: {en: Proposed, zh: 建议}
finding.remove: {en: Remove the sentence., zh: 删除此句。}
finding.choices:
  en: "[a]ccept, [d]ismiss, [e]dit, accept [all], or [l]ater? "
  zh: "接受 [a]、忽略 [d]、编辑 [e]、全部接受 [all]，还是稍后 [l]？"
finding.wording: {en: "Your wording: ", zh: "你的措辞："}
finding.checking: {en: Checking the new wording, zh: 正在核查新的措辞}
decisions: {en: Decisions, zh: 决定}
decision.accept: {en: Accepted, zh: 已接受}
decision.dismiss: {en: Dismissed, zh: 已忽略}
decision.edit: {en: Edited, zh: 已编辑}
waiting:
  en: "This is a draft. Decide its findings with: copydesk decide {id}"
  zh: "这是草稿。请用此命令决定各条意见：copydesk decide {id}"
cancelled: {en: The run was stopped before its end., zh: 任务已中途停止。}
files: {en: Files, zh: 文件}
files.save: {en: "Save them with: copydesk files {id} --save FOLDER", zh: "用此命令保存：copydesk files {id} --save 文件夹"}
