heading: {en: "Briefing, {date}", zh: "简报（{date}）"}
heading_on: {en: "Briefing on {topic}, {date}", zh: "简报：{topic}（{date}）"}
since: {en: " since {start}", zh: "自 {start} 以来"}
undated: {en: no date given, zh: 未注明时间}
gap: {en: " ", zh: ""}
comma: {en: ", ", zh: "，"}
account: {en: "Feeds read: {feeds}. Items{since}: {items}.", zh: "读取了 {feeds} 个订阅源，{since}共 {items} 条。"}
left_out: {en: " Left out: {what}.", zh: "已略去：{what}。"}
repeats: {en: "{count} repeated", zh: "重复的 {count} 条"}
off_topic: {en: "{count} off the topic", zh: "与主题无关的 {count} 条"}
covered: {en: "{count} covered before", zh: "以前讲过的 {count} 条"}
ruled_out: {en: "{count} by your rules", zh: "按你的规则排除的 {count} 条"}
points: {en: "{score:.1f} points ({parts}): {title}", zh: "{score:.1f} 分（{parts}）：{title}"}
skipped: {en: "A feed was skipped: {problem}", zh: "已跳过一个订阅源：{problem}"}

fewer: {en: "There is no more to tell than this.", zh: "符合条件的只有 {count} 条。"}
nothing_recent: {en: "Nothing new: the feeds have no items{since}.", zh: "没有新内容：订阅源{since}没有条目。"}
newest:
  en: "Their newest is from {date}. Add since=any to look further back."
  zh: "最新的一条发布于 {date}。加上 since=any 可查看更早的内容。"
nothing.covered:
  en: "Nothing new: earlier briefings covered all that there is. Add again=true to see it again."
  zh: "没有新内容：相关条目在以前的简报中都已讲过。加上 again=true 可再看一遍。"
nothing.ruled_out: {en: "Nothing to tell: your rules leave out all that there is.", zh: 没有可报的内容：相关条目都被你的规则排除了。}
nothing.off_topic: {en: "Nothing in the feeds is on “{topic}”.", zh: "订阅源中没有关于“{topic}”的内容。"}
no_feeds: {en: No feed could be read., zh: 没有一个订阅源可以读取。}
bad_rule:
  en: "'{line}' is neither a scoring rule nor a text document of yours. Write up to 500 rules such as: +2 chips; -1 rumour; never sponsored; title = 3"
  zh: "“{line}”既不是评分规则，也不是你的文本文档。规则最多 500 条，可以这样写：+2 芯片；-1 传闻；排除 广告；标题 = 3"

facts.lead: {en: "\n\n**Facts:** ", zh: "\n\n**事实**："}
facts.ask: {en: "Facts: what happened, in two or three sentences", zh: 事实：用两三句话说明发生了什么}
background.lead: {en: "\n\n**Background:** ", zh: "\n\n**背景**："}
background.ask: {en: "Background: what led up to it, in one sentence", zh: 背景：用一句话说明来龙去脉}
earlier.lead: {en: "\n\n**Background** (an item of {date}): ", zh: "\n\n**背景**（{date} 的报道）："}
no_background: {en: "The feeds give no background on “{title}”.", zh: "订阅源没有提供“{title}”的背景。"}
comment.lead: {en: "\n\n**Comment (opinion):** ", zh: "\n\n**点评（观点）**："}
comment.several: {en: "More than one of your feeds carries this, so it is probably worth reading in full.", zh: 不止一个订阅源报道了此事，值得读一读原文。}
comment.thin: {en: "The feed says too little to judge this by, so I would read the original first.", zh: 订阅源给出的信息太少，建议先看原文再下判断。}
comment.own_figures: {en: "The figures come from an interested party, so I would check them before quoting them.", zh: 这些数字出自当事方，引用前最好核实一下。}
comment.promise: {en: "Part of this is still only announced, so I would watch for what is delivered.", zh: 其中一部分还只是宣布或计划，值得留意后续能否落实。}
comment.own: {en: "The source is describing its own work, so I would wait for an independent account.", zh: 这是来源方对自身工作的介绍，建议等有独立报道后再下结论。}
comment.single: {en: "This rests on a single feed, so I would look for a second source before acting on it.", zh: 此事只有一个来源，据此行动前最好再找一个来源印证。}
