heading: {en: "Weekly report, {dates}", zh: "周报（{dates}）"}
heading_of: {en: "Weekly report on {name}, {dates}", zh: "{name} 周报（{dates}）"}
from_to: {en: "{first} to {last}", zh: "{first} 至 {last}"}
up_to: {en: "up to {last}", zh: "截至 {last}"}
gap: {en: " ", zh: ""}
comma: {en: "; ", zh: "；"}
commits: {en: "Commits: {commits:,}. Authors: {people}.", zh: "{people} 人共提交 {commits:,} 次。"}
notes: {en: "Notes: {count:,}.", zh: "成员记录 {count:,} 份。"}
conflict_count: {en: "Conflicts to settle: {count}.", zh: "有 {count} 处说法冲突，需要确认。"}
nothing: {en: "Nothing to report: there are no commits or notes in this period.", zh: 没有可汇报的内容：此期间没有提交，也没有记录。}
not_whole: {en: "Only the newest {count:,} commits were read. Give a shorter period.", zh: "只读取了最新的 {count:,} 次提交，请缩短时间范围。"}
outside: {en: "Notes left out, as they are dated outside the period: {count} ({names}).", zh: "有 {count} 份记录的日期不在此期间，未予采用（{names}）。"}
skipped: {en: "Left out: {reason}", zh: "未能采用：{reason}"}
more_skipped: {en: "Other files left out: {count}.", zh: "另有 {count} 个文件未能采用。"}

conflicts: {en: Conflicts, zh: 说法冲突}
progress: {en: Progress, zh: 本期进展}
changes: {en: Changes in the repository, zh: 代码变更}
fixes: {en: Fixes, zh: 问题修复}
problems: {en: Problems and risks, zh: 问题与风险}
plans: {en: Next, zh: 下一步}

conflict.first: {en: "\n- **Conflict:**\n  - {source}: ", zh: "\n- **冲突**：\n  - {source}："}
conflict.other: {en: "\n  - {source}: ", zh: "\n  - {source}："}
commit: {en: "Commit {id}", zh: "提交 {id}"}
dated: {en: "{source} ({date})", zh: "{source}（{date}）"}
person: {en: "\n- **{who}**: ", zh: "\n- **{who}**："}
area: {en: "\n- **{name}** ({about}): ", zh: "\n- **{name}**（{about}）："}
one_commit: {en: 1 commit, zh: 1 次提交}
commit_count: {en: "{count:,} commits", zh: "{count:,} 次提交"}
elsewhere: {en: Elsewhere, zh: 其他}
everywhere: {en: Across the repository, zh: 整个仓库}
largest: {en: "Each area is told by its largest commits.", zh: 每个部分只列出其中较大的提交。}
more_fixes: {en: "Smaller fixes, not listed: {count:,}.", zh: "另有 {count:,} 处较小的修复未列出。"}
more_in_notes: {en: "The notes hold more under “{kind}”: {names}.", zh: "记录中还有更多“{kind}”的内容：{names}。"}

# For a capable model
progress.ask: {en: "{who}: what they got done", zh: "{who}：完成了什么"}
problems.ask: {en: "{who}: what is in their way", zh: "{who}：遇到的问题"}
plans.ask: {en: "{who}: what they will do next", zh: "{who}：下一步做什么"}
commit.ask: {en: "The change, in the past tense", zh: 这次变更}
area.ask: {en: "{name}: the main changes, in one or two sentences in the past tense", zh: "{name}：用一两句话概括主要变更"}
