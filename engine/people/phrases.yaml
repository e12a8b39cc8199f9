limit.runs:
  en: You have reached your limit of {limit:,} runs a minute. Try again in {seconds} s.
  zh: 已达到每分钟 {limit:,} 次运行的上限。请在 {seconds} 秒后重试。
limit.searches:
  en: You have reached your limit of {limit:,} searches a minute. Try again in {seconds} s.
  zh: 已达到每分钟 {limit:,} 次搜索的上限。请在 {seconds} 秒后重试。
limit.claims:
  en: You have reached your limit of {limit:,} checked claims a minute. Try again in {seconds} s.
  zh: 已达到每分钟核查 {limit:,} 条陈述的上限。请在 {seconds} 秒后重试。
limit.files:
  en: You have reached your limit of {limit:,} files a minute. Try again in {seconds} s.
  zh: 已达到每分钟 {limit:,} 个文件的上限。请在 {seconds} 秒后重试。
limit.at_once:
  en: You have reached your limit of {limit:,} runs at once. Wait for one to end, or stop one.
  zh: 已达到同时 {limit:,} 个运行的上限。请等其中一个结束，或停止一个。
limit.tokens:
  en: You have used your {limit:,} model tokens for today. They renew at midnight UTC, or an admin can raise the limit.
  zh: 你今天的 {limit:,} 个模型词元已用完。额度在 UTC 零点恢复，也可以请管理员提高上限。
limit.too_many:
  en: One request can hold {limit:,} at most, and this has {amount:,}. Send it in parts.
  zh: 一次请求最多 {limit:,} 项，而这次有 {amount:,} 项。请分批发送。
removed:
  en: This account has been removed. An admin can restore it.
  zh: 该账户已被移除。管理员可以恢复它。
signin.wrong:
  en: That name and password do not match. Try again, or ask an admin for a new password.
  zh: 用户名或密码不正确。请重试，或请管理员重设密码。
signin.token:
  en: That link or token is not valid here.
  zh: 该链接或令牌在这里无效。
signin.throttled:
  en: Too many failed attempts. Try again in {minutes} min, or sign in with a token.
  zh: 失败次数过多。请在 {minutes} 分钟后重试，或改用令牌登录。
password.length:
  en: A password has {shortest} to {longest:,} characters. A few words in a row make a good one.
  zh: 密码长度须为 {shortest} 到 {longest:,} 个字符。几个词连在一起就是不错的密码。
password.current:
  en: The current password is not right. If it is lost, ask an admin for a new one.
  zh: 当前密码不正确。如果忘记了，请管理员重设。
password.provider:
  en: You sign in through your organisation. Only an admin can give you a password as well.
  zh: 你通过所在组织登录。只有管理员才能另外为你设置密码。
not_yours:
  en: This document was shared with you to read. Only its owner can change or delete it.
  zh: 这份文档是共享给你阅读的。只有所有者才能修改或删除。
