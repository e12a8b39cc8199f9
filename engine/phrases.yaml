# What steps say as they work
searching: {en: "Searching for “{query}”", zh: "正在检索“{query}”"}
found: {en: "Sentences kept: {count}, from {documents}", zh: "从 {documents} 中选出 {count} 句"}
found_nothing: {en: Nothing in the library answers this., zh: 资料库中没有相关内容。}
analysed:
  en: "Lined up the evidence for {covered} of {sides} parts. Points to compare: {rows}."
  zh: "已对齐 {sides} 个部分中 {covered} 个的证据，找到 {rows} 处可对照的内容。"
planned_by_code: {en: "The model gave no usable plan, so this one follows the request.", zh: 模型没有给出可用的计划，此计划依据请求本身生成。}
writing: {en: "Writing from the source sentences ({count})", zh: "正在依据 {count} 句原文撰写"}
wrote: {en: "Sentences written: {count}. Supported by their sources: {supported}.", zh: "写了 {count} 句，其中 {supported} 句有来源支持。"}
assembled: {en: "Sections put together: {count}.", zh: "已整合 {count} 个部分。"}
checking: {en: "Checking sentence {number} of {count}", zh: "正在核对第 {number} 句，共 {count} 句"}
findings: {en: "Findings for you to decide: {count}.", zh: "有 {count} 条审校意见待你决定。"}
no_findings: {en: No findings., zh: 没有审校意见。}
sent_back: {en: "Sent back for more research: {parts}", zh: "退回补充检索：{parts}"}
decided: {en: "Findings decided: {count}.", zh: "已处理 {count} 条意见。"}
using_skill: {en: "Using {skill}", zh: "正在使用 {skill}"}

# Why a path was taken
forced_quick: {en: You chose the quick path., zh: 你选择了快速回答。}
forced_team: {en: You chose the full team., zh: 你选择了完整团队。}
chosen_workflow: {en: "You chose the {workflow} workflow.", zh: "你选择了 {workflow} 工作流。"}
no_worker:
  en: No worker is ready, so this waits until one is. One may be loading its models; if not, an admin can start `copydesk worker`.
  zh: 目前没有就绪的工作进程，此请求会一直等待。它可能正在加载模型；否则请管理员运行 `copydesk worker`。
handed_over:
  en: The first search covered only part of the question, so the team took over.
  zh: 首次检索只覆盖了问题的一部分，已交给团队处理。

# Answers that need no research
no_documents:
  en: Your library is empty. Add some documents (PDF, Word, Markdown and more) or the sample library, then ask again.
  zh: 资料库还是空的。请先添加文档（PDF、Word、Markdown 等）或示例资料库，然后再提问。
holds: {en: "Documents in your library: {count}, with {passages} passages.", zh: "资料库中有 {count} 份文档，共 {passages} 个段落。"}
none: {en: none, zh: 无}
health:
  en: |-
    - Documents: {health.documents}, with {health.passages} passages
    - Duplicates: {duplicates}
    - Expired: {expired}
    - Superseded: {superseded}
    - Questions asked: {health.questions}; hit rate: {hit_rate}
    - Passages never used: {health.unused_passages}
    - Questions that found nothing: {unanswered}
  zh: |-
    - 文档：{health.documents} 份，共 {health.passages} 个段落
    - 重复：{duplicates}
    - 已过期：{expired}
    - 已被取代：{superseded}
    - 提问次数：{health.questions}；命中率：{hit_rate}
    - 从未被引用的段落：{health.unused_passages}
    - 没有找到答案的问题：{unanswered}
which_document: {en: "Which document do you mean? Give its name, or attach it.", zh: "你指的是哪份文档？请告诉我文件名，或直接上传。"}
too_many_documents:
  en: "One summary covers up to {limit} documents, and this names {count}. Which should come first?"
  zh: "一次最多总结 {limit} 份文档，这次涉及 {count} 份。先总结哪几份？"

# Notes beside an answer
not_found:
  en: I could not find the answer in your documents. The nearest passages, if any, are listed as sources.
  zh: 在你的文档中没有找到答案。如有最接近的段落，已列在来源中。
not_found_part: {en: I could not find this in your documents., zh: 在你的文档中没有找到这部分内容。}
missing_part: {en: "Not found in your documents: {part}", zh: "文档中没有找到：{part}"}
barred:
  en: "{documents} may hold the answer, but its scope or list of roles keeps the team from reading it. Change its scope to public_knowledge to use it."
  zh: "{documents} 中可能有答案，但其范围或角色限制使团队无法读取。将范围改为 public_knowledge 即可使用。"
disagree:
  en: "The sources disagree. Current: {current}. Earlier or less trusted: {earlier}."
  zh: "来源说法不一。现行：{current}；较早或可信度较低：{earlier}。"
disagree_undated:
  en: "The sources disagree, and neither is newer or more trusted: {sources}."
  zh: "来源说法不一，且无法判断哪个更新或更可信：{sources}。"
shortened: {en: The list goes on in the source., zh: 来源中的列表还有更多内容。}
no_second_look:
  en: The reviewer's model gave no usable reply, so the local checks alone stand.
  zh: 审校模型没有给出可用的答复，以上仅经过本地核对。
outdated:
  en: "{source} is archived, expired or superseded, so this may no longer hold."
  zh: "{source} 已归档、过期或被取代，内容可能不再适用。"
earlier: {en: "Earlier ({source}): ", zh: "较早的说法（{source}）："}
cut_off: {en: "The model was cut off here, so this is incomplete.", zh: 模型的输出在此中断，内容不完整。}
no_whole_sentence: {en: It sent no whole sentence., zh: 模型没有给出完整的句子。}
quoted_model_loading: {en: "Quoted from the sources: the built-in model is still loading.", zh: 以上为原文引用：内置模型仍在加载。}
quoted_model_failed: {en: "Quoted from the sources: the built-in model could not be loaded.", zh: 以上为原文引用：内置模型加载失败。}
quoted_model_down: {en: "Quoted from the sources, since the model is unavailable. {cause}", zh: "以上为原文引用，因为模型不可用。{cause}"}
quoted_other_language: {en: "Quoted from the sources: this model neither writes nor translates Chinese.", zh: 原文引用：当前模型不支持中文。}
quoted_untranslated: {en: "Quoted from the sources, untranslated.", zh: 原文引用，未经翻译。}
column_source: {en: Source, zh: 来源}
column_says: {en: What it says, zh: 内容}
side_by_side: {en: Side by side, zh: 对照}
summary_of: {en: "The main points of {document}, part {part}", zh: "{document} 第 {part} 部分的要点"}

# Verdicts and findings
quoted_exactly: {en: Quoted word for word., zh: 逐字引用原文。}
models_opinion: {en: "The model's opinion, which no source states.", zh: 这是模型的观点，并非来源所述。}
opinion_by_rule: {en: "An opinion made by rule, which no source states.", zh: 这是按规则给出的观点，并非来源所述。}
cleared_by_reviewer: {en: The reviewer found these words in the source., zh: 审校在来源中找到了依据。}
cites_nothing: {en: "It cites source {n}, which does not exist.", zh: "引用的来源 {n} 并不存在。"}
stale: {en: "This is the older value: {source} says otherwise.", zh: "这是旧的说法，{source} 已有不同规定。"}
only_outdated: {en: "Only {source} says so, and it is outdated. {reason}", zh: "只有已过时的 {source} 这样说。{reason}"}
closed_scope_differs: {en: "An internal or draft document differs. {reason}", zh: "内部文档或草稿的说法不同。{reason}"}
gap: {en: "The draft does not cover: {heading}.", zh: "草稿没有涵盖：{heading}。"}
clash: {en: "It contradicts another section. {problem}", zh: "与另一部分相矛盾。{problem}"}
edited_supported: {en: Edited by you. The source supports it., zh: 由你修改，来源支持这句话。}
edited_unsupported: {en: "Edited by you. {reason}", zh: "由你修改。{reason}"}

# Refusals
already_decided: {en: This finding was already decided another way., zh: 这条意见已经以另一种方式处理过了。}
run_ended: {en: "This run has ended, so its findings can no longer be decided.", zh: 这次任务已结束，无法再处理意见。}
edit_not_applied: {en: " Your edit was not applied: {text}", zh: "你的修改未被采用：{text}"}
no_draft: {en: "There is no text to check. Paste the draft, or attach it.", zh: 没有可核对的文字。请粘贴或上传草稿。}
draft_too_long:
  en: "The draft has {count:,} sentences, and one check takes {limit:,}. Send it in parts."
  zh: "草稿有 {count:,} 句，一次最多核对 {limit:,} 句。请分批发送。"
