# Plain words
accept: {en: Accept, zh: 接受}
add: {en: Add, zh: 添加}
cancel: {en: Cancel, zh: 取消}
checking: {en: Checking, zh: 核查中}
close: {en: Close, zh: 关闭}
colon: {en: ": ", zh: "："}
copy: {en: Copy, zh: 复制}
delete: {en: Delete, zh: 删除}
dismiss: {en: Dismiss, zh: 忽略}
edit: {en: Edit, zh: 编辑}
next: {en: Next, zh: 下一页}
page: {en: "p. {page}", zh: "第 {page} 页"}
passages: {en: "{count} passages", one: 1 passage, zh: "{count} 个段落"}
previous: {en: Previous, zh: 上一页}
retry: {en: Retry, zh: 重试}
save_changes: {en: Save, zh: 保存}
saved: {en: Saved., zh: 已保存。}
search: {en: Search, zh: 搜索}
seconds: {en: "{seconds} s", zh: "{seconds} 秒"}
you: {en: You, zh: 你}
undated: {en: No date, zh: 无日期}

# Used by the page's scripts
script.offline: {en: Copydesk cannot be reached. Check that it is running and try again., zh: 无法连接 Copydesk。请确认它仍在运行，然后重试。}
script.failed: {en: That did not work. Reload the page and try again., zh: 操作未成功。请刷新页面后重试。}
script.copied: {en: Copied with its footnotes., zh: 已连同脚注一起复制。}
script.busy: {en: "Wait for the current answer, or stop it.", zh: 请等当前回答结束，或先将其停止。}
script.send: {en: Send, zh: 发送}
script.stop: {en: Stop, zh: 停止}
script.attach: {en: Attach files, zh: 附加文件}
script.new: {en: New chat, zh: 新建对话}
script.search: {en: Search chats, zh: 搜索对话}
script.sidebar: {en: Past chats, zh: 历史对话}

# Signing in
signin: {en: Sign in, zh: 登录}
signin.link:
  en: To sign in, open the link that Copydesk printed in its terminal when it started.
  zh: 请打开 Copydesk 启动时在终端里显示的链接来登录。
signin.team:
  en: On a team's server, an admin gives you a password or a token with
  zh: 在团队服务器上，管理员可以用以下命令为你创建密码或令牌：
signin.name: {en: Name, zh: 用户名}
signin.password: {en: Password, zh: 密码}
signin.token: {en: Your token, zh: 你的令牌}
signin.by_token: {en: Use a token or link instead, zh: 改用令牌或链接}
signin.provider: {en: "Sign in with {name}", zh: "通过{name}登录"}
signin.organisation: {en: your organisation, zh: 所在组织}
signin.not_admitted:
  en: That sign-in did not go through, or you have no account here yet. Try again, or ask an admin to add you.
  zh: 登录未成功，或你在这里还没有账户。请重试，或请管理员添加你。
signin.offered:
  en: "Another site sent you here to sign in as {name}. Go on only if that account is yours."
  zh: "另一个网站让你以 {name} 的身份登录。请确认这是你自己的账户再继续。"
signin.ended: {en: You are signed out. Sign in again., zh: 你已退出登录。请重新登录。}
account: {en: Account, zh: 账户}
account.admin: {en: Admin, zh: 管理员}
account.sign_out: {en: Sign out, zh: 退出登录}
account.used: {en: "{used:,} of {limit:,} model tokens used today", zh: "今天已用 {used:,} / {limit:,} 个模型词元"}
account.rename: {en: Change name, zh: 修改用户名}
account.current: {en: Current password, zh: 当前密码}
account.new: {en: "New password, {shortest} characters or more", zh: "新密码（至少 {shortest} 个字符）"}
account.again: {en: New password again, zh: 再次输入新密码}
account.differ: {en: The two new passwords differ. Type them again., zh: 两次输入的新密码不一致。请重新输入。}
account.set: {en: Set password, zh: 设置密码}
account.changed: {en: Password saved. Your other browsers are signed out., zh: 密码已保存。你的其他浏览器已退出登录。}
account.provider: {en: You sign in through your organisation., zh: 你通过所在组织登录。}
tokens: {en: API tokens, zh: API 令牌}
tokens.about:
  en: A token lets a program act as you. Revoking one also signs out any browser that signed in with it.
  zh: 程序可以凭令牌以你的身份操作。撤销令牌后，用它登录的浏览器也会退出。
tokens.label: {en: What it is for, zh: 用途}
tokens.make: {en: Make a token, zh: 创建令牌}
tokens.made: {en: "Copy it now. It is not shown again: {token}", zh: "请立即复制，之后不再显示：{token}"}
tokens.unnamed: {en: No label, zh: 未命名}
tokens.revoke: {en: Revoke, zh: 撤销}
shared.by: {en: "Shared by {name}", zh: "由 {name} 共享"}
shared.read_only: {en: "{name} shared this with the team. Only they can change or delete it.", zh: "{name} 将它共享给了团队。只有共享者才能修改或删除。"}
shared.about: {en: "Everyone on the team can search and open a shared document, but only you can change it.", zh: "共享后，团队成员都能搜索和打开这份文档，但只有你能修改。"}

# The first minute
welcome:
  en: Answers from your documents, with every sentence checked against its source.
  zh: 依据你的文档作答，每一句都对照来源核查。
welcome.empty:
  en: Your library is empty. Drop in a PDF, Word, Excel or Markdown file, or paste a link.
  zh: 资料库还是空的。放入 PDF、Word、Excel 或 Markdown 文件，或粘贴一个链接。
welcome.ready:
  en: Your library holds {count} documents. Ask a question, ask for a report, or type /check and paste a draft.
  one: Your library holds 1 document. Ask a question, ask for a report, or type /check and paste a draft.
  zh: 资料库里有 {count} 份文档。可以提问、要一份报告，或输入 /check 后粘贴草稿。
welcome.add: {en: Add your files, zh: 添加文件}
welcome.samples: {en: Try the sample library, zh: 试用示例资料库}
samples.added:
  en: Added the sample documents, about a made-up company.
  zh: 已加入示例文档，内容关于一家虚构的公司。
starter.summarise: {en: "Summarise {name}", zh: "总结 {name}"}
starter.compare: {en: "Compare {first} and {second}", zh: "比较 {first} 和 {second}"}
starter.library: {en: "What is in my library?", zh: 我的资料库里有什么？}

# The composer
route: {en: Path, zh: 路径}
route.auto: {en: Auto, zh: 自动}
route.auto.about: {en: Copydesk chooses and says why, zh: 由 Copydesk 选择，并说明原因}
route.quick: {en: Quick, zh: 快速}
route.quick.about: {en: One researcher and one writer, zh: 一位研究员和一位撰稿人}
route.team: {en: Full team, zh: 完整团队}
route.team.about: {en: "A plan, parallel work and a review", zh: 先规划，再并行工作，最后审校}
command.check: {en: Check my draft against the library, zh: 对照资料库核查我的草稿}
chosen: {en: "Only {names}", zh: "仅限 {names}"}
chosen.clear: {en: Search all documents, zh: 搜索全部文档}
chosen.turn: {en: "Limited to {names}", zh: "仅限 {names}"}
message.empty: {en: "Type or paste some text, or attach a file.", zh: 请输入或粘贴文字，或附加文件。}
message.too_long:
  en: A message can have {limit} characters at most. Save the text as a file and attach that.
  zh: 一条消息最多 {limit} 个字符。请把文字存成文件后附加。

# Models
model: {en: Model, zh: 模型}
model.writes: {en: "Writing with {name}", zh: "由 {name} 撰写"}
model.quotes: {en: "No chat model: answers quote the sources", zh: 未使用对话模型：回答直接引用来源}
model.until: {en: "Answers quote the sources until {name} is ready", zh: "{name} 就绪前，回答直接引用来源"}
model.stays: {en: text stays on this machine, zh: 文本不离开本机}
model.leaves: {en: "questions and passages go to {host}", zh: "问题和段落会发送到 {host}"}
model.quoted: {en: Quoted from the sources, zh: 直接引用来源}
model.left: {en: text left this machine, zh: 文本已发往外部}
model.url: {en: Server address, zh: 服务器地址}
model.name: {en: Model name, zh: 模型名称}
model.incomplete: {en: Enter the server's address and the name it knows the model by., zh: 请输入服务器地址和该模型在服务器上的名称。}
model.variables:
  en: "A change here lasts until the next start, because the environment sets {names}."
  zh: "环境变量设置了 {names}，因此这里的更改只保持到下次启动。"
model.tiers: {en: "settings.yaml keeps its own models for these tiers: {names}.", zh: "settings.yaml 为这些档位另行指定了模型：{names}。"}
model.key: {en: API key, zh: API 密钥}
model.key.kept: {en: Saved for this address. Leave empty to keep it., zh: 已为此地址保存。留空则保持不变。}
model.key.none: {en: Leave empty if the server needs none, zh: 服务器不需要则留空}
model.test: {en: Test, zh: 测试}
model.admin_only: {en: Only an admin can change the model., zh: 只有管理员可以更换模型。}
model.local: {en: Models on this machine, zh: 本机上的模型}
kind.builtin: {en: Built-in model, zh: 内置模型}
kind.builtin.about: {en: "{name}, on this machine. It writes English only.", zh: "{name}，在本机运行，只能撰写英文。"}
kind.extractive: {en: No chat model, zh: 不使用对话模型}
kind.extractive.about: {en: Answers quote the best sentences of the sources., zh: 回答直接引用来源中最相关的句子。}
kind.server: {en: A model server, zh: 模型服务器}
kind.server.about:
  en: Ollama, llama.cpp, vLLM or any service that speaks OpenAI's protocol.
  zh: Ollama、llama.cpp、vLLM 或任何兼容 OpenAI 协议的服务。
stage.waiting: {en: "Waiting to load {name}", zh: "等待加载 {name}"}
stage.downloading: {en: "Downloading {name}", zh: "正在下载 {name}"}
stage.loading: {en: "Warming up {name}", zh: "正在预热 {name}"}
state.waiting: {en: Not loaded yet, zh: 尚未加载}
state.ready: {en: Ready, zh: 就绪}
state.failed: {en: Failed, zh: 失败}

# A turn
path.quick: {en: Quick path, zh: 快速路径}
path.team: {en: Full team, zh: 完整团队}
path.workflow: {en: "Workflow {name}", zh: "工作流 {name}"}
steps: {en: "{count} steps", one: 1 step, zh: "{count} 个步骤"}
step.waiting: {en: Waiting, zh: 等待中}
step.running: {en: Running, zh: 进行中}
step.done: {en: Done, zh: 已完成}
step.failed: {en: Failed, zh: 失败}
step.skipped: {en: Not needed, zh: 无需执行}
step.cancelled: {en: Stopped, zh: 已停止}
turn.starting: {en: Starting…, zh: 正在开始…}
turn.after_files: {en: Your question follows once the files are indexed., zh: 文件索引完成后即回答你的问题。}
turn.undecided: {en: Your question waits for your choice above., zh: 请先在上面做出选择，随后回答你的问题。}
turn.stopped: {en: Stopped., zh: 已停止。}
turn.no_file:
  en: No file went in, so your question was not asked. Retry asks it of the rest of the library.
  zh: 没有文件成功加入，因此问题尚未提出。点“重试”可就资料库中的其他文档提问。
unsaved:
  en: Nothing can be saved just now. Runs wait, and then go on by themselves.
  zh: 目前无法保存。任务会先等待，恢复后自动继续。
turn.broke:
  en: Something went wrong inside Copydesk, and its terminal says what. Try again.
  zh: Copydesk 内部出错，详情见其终端。请重试。
sources.nearest: {en: Nearest passages, zh: 最接近的段落}
sources.more: {en: "{count} more", zh: "还有 {count} 个"}
source: {en: Source, zh: 来源}
source.unknown: {en: This answer no longer uses that passage., zh: 这个回答已不再使用该段落。}
source.gone:
  en: The document has since been changed or deleted. This is the passage as the answer read it.
  zh: 该文档此后已被更改或删除。这里显示的是作答时读到的段落。
file.open: {en: Open the file, zh: 打开文件}
barred.open: {en: Let the roles read it, zh: 允许各角色读取}
barred.again: {en: Ask again, zh: 重新提问}
verdicts.show: {en: Show or hide the verdict of each sentence, zh: 显示或隐藏每句的核查结果}
tokens.used: {en: "{count} tokens", zh: "{count} 个词元"}
tokens.split: {en: "{read} read, {written} written", zh: "读入 {read}，写出 {written}"}
cost: {en: "cost {cost}", zh: "费用 {cost}"}
cost.none: {en: no cost, zh: 无费用}
cost.unknown: {en: no price set, zh: 未设定价格}
rate.up: {en: Helpful, zh: 有帮助}
rate.down: {en: Not helpful, zh: 没有帮助}
ask_team: {en: Ask the full team, zh: 交给完整团队}
download: {en: Download, zh: 下载}
download.md: {en: Markdown, zh: Markdown}
download.docx: {en: Word (DOCX), zh: Word（DOCX）}
download.xlsx: {en: Tables (XLSX), zh: 表格（XLSX）}
save: {en: Save as approved, zh: 存为已审定}
save.about: {en: "Adds this answer to the library, with its sources", zh: 把这个回答连同来源加入资料库}
save.saved: {en: Saved as approved, zh: 已存为已审定}
save.done: {en: "Saved to the library as {name}.", zh: "已存入资料库：{name}。"}

# Findings
findings: {en: Reviewer's findings, zh: 审校意见}
findings.decided: {en: "{decided} of {total} decided", zh: "已决定 {decided} / {total}"}
findings.accept_all: {en: Accept all, zh: 全部接受}
findings.discard: {en: Stop without deciding, zh: 不做决定并停止}
findings.keys: {en: "Keys: A, D or E on a finding", zh: 快捷键：A 接受，D 忽略，E 编辑}
finding.sentence: {en: Sentence, zh: 原句}
finding.evidence: {en: Evidence, zh: 证据}
finding.proposal: {en: Proposed, zh: 建议}
finding.result: {en: Now, zh: 现为}
finding.remove: {en: Remove the sentence., zh: 删除此句。}
finding.nothing: {en: No change to the text., zh: 正文不变。}
finding.yours: {en: Your wording, zh: 你的措辞}
waiting: {en: Waiting for you, zh: 待你决定}
waiting.title: {en: Runs that wait for you, zh: 等待你决定的任务}
waiting.open: {en: "{count} open findings", one: 1 open finding, zh: "{count} 条待决定的意见"}
waiting.chat: {en: from a chat, zh: 来自对话}
waiting.elsewhere: {en: from the command line or the API, zh: 来自命令行或 API}
waiting.review: {en: Review, zh: 查看}
waiting.none: {en: Nothing waits for you., zh: 没有需要你决定的任务。}

# Uploads
upload.reading: {en: Reading…, zh: 正在读取…}
upload.indexing: {en: "Indexing {done} of {total}", zh: "正在索引 {done} / {total}"}
upload.ready: {en: "Ready · {count} passages", one: Ready · 1 passage, zh: "已就绪 · {count} 个段落"}
upload.refused: {en: Not added, zh: 未加入}
upload.gone: {en: Since deleted, zh: 已被删除}
upload.taken: {en: Your library has a different file with this name., zh: 资料库里已有同名但内容不同的文件。}
upload.replace: {en: Replace, zh: 替换}
upload.keep: {en: Keep both, zh: 两份都保留}
upload.dropped: {en: You kept the earlier file., zh: 你保留了原有文件。}
upload.settled: {en: That was already decided in another tab., zh: 这已在另一个标签页中决定。}
upload.disconnected: {en: The page is reconnecting. Attach the file again in a moment., zh: 页面正在重新连接。请稍后再附加文件。}
upload.lost:
  en: Copydesk restarted before your files were sent. Attach them and send your message again.
  zh: 文件发送前 Copydesk 已重启。请重新附加文件并再次发送消息。

# The library
library: {en: Library, zh: 资料库}
tab.library: {en: Documents, zh: 文档}
tab.health: {en: Health, zh: 健康状况}
library.drop: {en: "Drop files here, or choose them", zh: 拖入文件，或点此选择}
library.link: {en: Paste a link, zh: 粘贴链接}
library.search: {en: "Search {count} documents by name or content", one: Search by name or content, zh: "按名称或内容搜索 {count} 份文档"}
library.choose: {en: Tick documents to limit your questions to them., zh: 勾选文档，即可把提问限定在这些文档内。}
library.empty: {en: No documents yet., zh: 还没有文档。}
library.passages: {en: Closest passages, zh: 最相关的段落}
library.nothing: {en: No passage matches., zh: 没有匹配的段落。}
label.scope: {en: Scope, zh: 范围}
label.confidence: {en: Trust (%), zh: 可信度（%）}
label.date: {en: Document's date, zh: 文档日期}
label.expires: {en: Expires, zh: 失效日期}
label.archived: {en: Archived, zh: 已归档}
label.shared: {en: Shared with the team, zh: 与团队共享}
label.roles: {en: "Only these roles may read it: {roles}", zh: "只有这些角色可以读取：{roles}"}
scope.public_knowledge: {en: Public knowledge, zh: 公开知识}
scope.internal_knowledge: {en: Internal knowledge, zh: 内部知识}
scope.draft: {en: Draft, zh: 草稿}
scope.approved: {en: Approved, zh: 已审定}
delete.sure:
  en: >-
    Delete {name} from search and from the disk? Old chats keep their answers and the passages they read
    from it, until you delete those chats. So do answers that you saved as approved.
  zh: 要把 {name} 从搜索和磁盘中删除吗？旧对话仍会保留其回答及当时读到的段落，直到你删除那些对话。已存为“已审定”的回答也会保留。
delete.confirm: {en: Delete for good, zh: 永久删除}
delete.done: {en: Deleted. Old chats keep the passages they read., zh: 已删除。旧对话仍保留当时读到的段落。}
health.all: {en: All, zh: 全部}
health.duplicates: {en: Duplicates, zh: 重复}
health.expired: {en: Expired, zh: 已失效}
health.superseded: {en: Superseded, zh: 已被取代}
health.archived: {en: Archived, zh: 已归档}
health.unused: {en: Never used, zh: 从未用到}
health.unanswered: {en: Questions that found nothing, zh: 未找到结果的问题}
health.passages: {en: "passages: {unused} never used, {repeated} repeated", zh: "个段落：{unused} 个从未用到，{repeated} 个重复"}
health.questions: {en: questions asked, zh: 次提问}
health.hit_rate: {en: found something, zh: 的提问找到了结果}

schedules: {en: Schedules, zh: 定时任务}
schedules.this: {en: Schedule, zh: 定时}
schedules.unread: {en: New results, zh: 新结果}
schedules.none:
  en: You have no schedules. A schedule runs a workflow or a question by itself, and each result appears as a chat.
  zh: 你还没有定时任务。定时任务会自动运行一个工作流或问题，每次的结果显示为一个对话。
schedules.open: {en: Open, zh: 打开}
schedules.new: {en: New schedule, zh: 新建定时任务}
schedules.when: {en: "When ({zone})", zh: "时间（{zone}）"}
schedules.when.example: {en: "weekdays at 9:00", zh: "每周一 9:00"}
schedules.what: {en: What to run, zh: 运行内容}
schedules.question: {en: A question, zh: 一个问题}
schedules.message: {en: "Message, as you would send it", zh: 消息（与平时发送的相同）}
schedules.make: {en: Make schedule, zh: 创建}
schedules.made: {en: Scheduled. Check its next times above., zh: 已创建。请核对上方列出的运行时间。}
schedules.next: {en: Next, zh: 接下来}
schedules.days: {en: Mon Tue Wed Thu Fri Sat Sun, zh: 周一 周二 周三 周四 周五 周六 周日}
schedules.paused: {en: Paused, zh: 已暂停}
schedules.failed: {en: Its last run could not start, zh: 上次未能启动}
schedules.pause: {en: Pause, zh: 暂停}
schedules.resume: {en: Resume, zh: 恢复}
schedules.remove: {en: Remove, zh: 删除}
