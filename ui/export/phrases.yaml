page: {en: "p. {page}", zh: "第 {page} 页"}
outdated: {en: outdated, zh: 已过时}
verified: {en: "{supported} of {total} sentences verified", zh: "{total} 句中 {supported} 句已核实"}
record: {en: Record of checks and decisions, zh: 核查与决定记录}
table: {en: "Table {n}", zh: "表 {n}"}
files: {en: Files, zh: 文件}
file.left_out: {en: "File: {name} (kept with run {id})", zh: "文件：{name}（随任务 {id} 保存）"}
verdict: {en: Verdict, zh: 核查结果}

checks: {en: Checks, zh: 核查}
checks.columns: {en: Sentence|Verdict|Sources|Reason, zh: 句子|核查结果|来源|原因}
decisions: {en: Decisions, zh: 决定}
decisions.columns: {en: Sentence|Problem|Evidence|Change|Decision|By, zh: 句子|问题|证据|修改|决定|决定者}
sources: {en: Sources, zh: 来源}
sources.columns: {en: No.|Document|Passage, zh: 编号|文档|段落}

status.running: {en: Unfinished draft, zh: 未完成的草稿}
status.awaiting_approval: {en: Draft with open findings, zh: 草稿，尚有待决定的问题}
status.done: {en: Final, zh: 定稿}
status.failed: {en: Failed before the end, zh: 中途失败}
status.cancelled: {en: Stopped before the end, zh: 中途停止}

verdict.supported: {en: Supported, zh: 有依据}
verdict.unsupported: {en: Unsupported, zh: 无依据}
verdict.contradicted: {en: Contradicted, zh: 与来源矛盾}
verdict.unverified: {en: Unverified, zh: 未核实}
verdict.opinion: {en: Opinion, zh: 观点}
verdict.edited: {en: Edited by you, zh: 由你编辑}

decision.open: {en: Open, zh: 待决定}
decision.accept: {en: Accepted, zh: 已接受}
decision.dismiss: {en: Dismissed, zh: 已忽略}
decision.edit: {en: Edited, zh: 已编辑}
