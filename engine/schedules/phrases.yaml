unread:
  en: "“{when}” cannot be read as a schedule. Write it like “weekdays at 9:00”, “Mondays at 5:30pm”, “monthly on the 1st at 9:00” or “every 2 hours”, or as cron."
  zh: "无法把“{when}”理解为定时安排。请写成“工作日 9:00”“每周一下午5点半”“每月1号 9:00”“每2小时”这样，或使用 cron 表达式。"
no_time:
  en: "“{when}” gives no time of day. Add one, such as “at 9:00”."
  zh: "“{when}”没有说明几点。请加上时间，例如“9:00”。"
uneven:
  en: "“{when}” does not divide an hour or a day evenly. Choose minutes that divide 60, or hours that divide 24."
  zh: "“{when}”不能整除一小时或一天。分钟数须能整除 60，小时数须能整除 24。"
minutes_differ:
  en: "The times in “{when}” have different minutes. Make a schedule for each."
  zh: "“{when}”中各个时间的分钟数不同。请分别创建定时任务。"
never: {en: "“{when}” never comes. Check its day and month.", zh: "“{when}”永远不会到来。请检查日期和月份。"}
too_often:
  en: "Runs of a schedule must be at least {minutes:g} minutes apart. Choose a longer gap."
  zh: "同一定时任务的两次运行须至少间隔 {minutes:g} 分钟。请加长间隔。"
too_many:
  en: "You may have {limit} schedules. Remove one first."
  zh: "你最多可以有 {limit} 个定时任务。请先删除一个。"
too_long:
  en: "A scheduled request may have {limit:,} characters, and no chat history. Shorten it."
  zh: "定时任务的请求最多 {limit:,} 个字符，且不能带对话历史。请缩短。"
no_request:
  en: That is too little to work on unattended. Write the whole question, or choose a workflow.
  zh: 这句话不足以自动运行。请写出完整的问题，或选择一个工作流。
no_zone:
  en: "“{zone}” is not a time zone. Give a name such as Europe/London or Asia/Shanghai."
  zh: "“{zone}”不是时区。请使用 Asia/Shanghai 或 Europe/London 这样的名称。"
broke:
  en: The scheduled run could not be started. The server's log has the details.
  zh: 定时任务未能启动。详情见服务器日志。
