needs_model:
  en: "{role} needs a chat model, and none is in use. Connect one, or set COPYDESK_MODEL."
  zh: "{role} 需要对话模型，但当前没有可用的模型。请连接一个模型，或设置 COPYDESK_MODEL。"
needs_language:
  en: "{role} would have to work in a language that {model} does not write. Connect another model."
  zh: "{role} 需要使用中文，但 {model} 不支持中文。请连接其他模型。"
needs_structure:
  en: "{role} delivers more than one text, which {model} is too small to do reliably. Connect a larger model, or give its output_schema one string."
  zh: "{role} 的交付物不止一段文字，{model} 无法可靠完成。请连接更大的模型，或让 output_schema 只含一个字符串。"
needs_tools:
  en: "{role} calls skills, which {model} cannot do. Connect a larger model, or call them from a workflow with 'skill:'."
  zh: "{role} 需要调用技能，但 {model} 不支持。请连接更大的模型，或在工作流中用 skill: 调用。"
model_loading: {en: Waiting for the built-in model to load., zh: 正在等待内置模型加载。}

# A workflow's inputs
missing_input:
  en: "Workflow {workflow} needs {needs}. For example: {example}"
  zh: "工作流 {workflow} 还需要 {needs}。例如：{example}"
unknown_input:
  en: "Workflow {workflow} has no input '{name}'. {hint} For example: {example}"
  zh: "工作流 {workflow} 没有名为“{name}”的输入。可以这样写：{example}"
bad_input:
  en: "Workflow {workflow} cannot take these inputs: {problem}. For example: {example}"
  zh: "工作流 {workflow} 无法使用这些输入（{problem}）。可以这样写：{example}"
described: {en: "{name} ({about})", zh: "{name}（{about}）"}
or: {en: " or ", zh: "或 "}
and: {en: ", and ", zh: "和 "}
bad_date:
  en: "'{text}' is not a date that I can read. Write it as 2026-12-28, 28 Dec, monday, 3 days, last week, 2026-12-28..2027-01-03 or any."
  zh: "无法识别日期“{text}”。请写成 2026-12-28、12月28日、周一、最近3天、上周、12月28日至1月3日或“不限”。"
ambiguous_date:
  en: "'{text}' could start with the day or with the month. Write the year first, as in 2027-01-02, or name the month."
  zh: "无法确定“{text}”是月在前还是日在前。请写成 2027-01-02 或 1月2日。"
backwards:
  en: "The period would start on {start}, which is not before its end. Check the dates."
  zh: "起始时间 {start} 不早于结束时间，请检查日期。"
bad_zone:
  en: "There is no time zone '{text}'. Give one such as Europe/London or Asia/Shanghai."
  zh: "没有名为“{text}”的时区。请写成 Asia/Shanghai 这样的名称。"
