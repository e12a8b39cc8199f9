# A query in words
sum: {en: "total {column}", zh: "{column}合计"}
avg: {en: "average {column}", zh: "{column}平均值"}
median: {en: "median {column}", zh: "{column}中位数"}
min: {en: "minimum {column}", zh: "{column}最小值"}
max: {en: "maximum {column}", zh: "{column}最大值"}
count: {en: "number of {noun}", zh: "{noun}数"}
row_noun: {en: rows, zh: 行}
period_column: {en: "for {column}", zh: "{column}"}
distinct: {en: "number of different {column} values", zh: "不同{column}的个数"}
per: {en: "{measure} per {key}, on average", zh: "平均每个{key}的{measure}"}
rows: {en: "the {noun}", zh: 明细}
cells_of: {en: "{columns} of {row}", zh: "{row}的{columns}"}
cells_in: {en: "{row} in {columns}", zh: "{columns}的{row}"}
by: {en: "{measure} by {keys}", zh: "按{keys}分组的{measure}"}
with_share: {en: "{measure} and its share", zh: "{measure}及其占比"}
part: {en: "share of the {measure} for which {part}", zh: "{part}的部分在{measure}中的占比"}
part_counted: {en: "share of {noun} for which {part}", zh: "{part}的{measure}占比"}
sides: {en: "{measure} for {one} minus that for {other}", zh: "{one}的{measure}减去{other}的{measure}"}
group_desc: {en: "the {keys} with the highest {measure}", zh: "{measure}最高的{keys}"}
group_asc: {en: "the {keys} with the lowest {measure}", zh: "{measure}最低的{keys}"}
group_desc_counted: {en: "the {keys} with the most {noun}", zh: "{measure}最多的{keys}"}
group_asc_counted: {en: "the {keys} with the fewest {noun}", zh: "{measure}最少的{keys}"}
groups_desc: {en: "the top {count} of {keys} by {measure}", zh: "{measure}最高的 {count} 个{keys}"}
groups_asc: {en: "the bottom {count} of {keys} by {measure}", zh: "{measure}最低的 {count} 个{keys}"}
row_desc: {en: "the row with the highest {measure}", zh: "{measure}最大的一行"}
row_asc: {en: "the row with the lowest {measure}", zh: "{measure}最小的一行"}
rows_desc: {en: "the {count} {noun} with the highest {measure}", zh: "{measure}最大的 {count} 行"}
rows_asc: {en: "the {count} {noun} with the lowest {measure}", zh: "{measure}最小的 {count} 行"}
having: {en: "{query}, if that {test}", zh: "{query}（只列出{test}的）"}
where: {en: "{query} where {conditions}", zh: "{query}（条件：{conditions}）"}
holds: {en: "{column} {test}", zh: "{column}{test}"}
affirmed: {en: "is {test}", zh: "{test}"}
negated: {en: "is not {test}", zh: "不{test}"}
test in: {en: "{values}", zh: "为“{values}”"}
test >: {en: "over {values}", zh: "大于 {values}"}
test >=: {en: "at least {values}", zh: "大于等于 {values}"}
test <: {en: "under {values}", zh: "小于 {values}"}
test <=: {en: "at most {values}", zh: "小于等于 {values}"}
test between: {en: "from {first} to {last} inclusive", zh: "在 {first} 至 {last} 之间（含两端）"}
test blank: {en: empty, zh: 为空}
test contains: {en: "text with “{values}” in it", zh: "包含“{values}”"}
test on: {en: "{values}", zh: "为 {values}"}
test time in: {en: "in {values}", zh: "在 {values} 内"}
test time >: {en: "after {values}", zh: "晚于 {values}"}
test time >=: {en: "{values} or later", zh: "在 {values} 或之后"}
test time <: {en: "before {values}", zh: "早于 {values}"}
test time <=: {en: "{values} or earlier", zh: "在 {values} 或之前"}
any_year: {en: "{months} of all years", zh: "所有年份的{months}"}
and: {en: " and ", zh: "、"}
also: {en: " and ", zh: "，且"}
either: {en: " or ", zh: "或"}
space: {en: " ", zh: ""}
holds_cell: {en: "{column} {cell}", zh: "{column} {cell}"}
first_bars: {en: "first {count}", zh: "前 {count} 项"}
comma: {en: ", ", zh: "、"}
aside: {en: " ({text})", zh: "（{text}）"}
year: {en: Year, zh: 年份}
quarter: {en: Quarter, zh: 季度}
month: {en: Month, zh: 月份}
week: {en: Week, zh: 周}
month_of_year: {en: Month, zh: 月份}
weekday: {en: Weekday, zh: 星期}
grain_of: {en: "{grain} of {column}", zh: "{column}的{grain}"}
weekdays: {en: Monday Tuesday Wednesday Thursday Friday Saturday Sunday, zh: 周一 周二 周三 周四 周五 周六 周日}
months:
  en: January February March April May June July August September October November December
  zh: 1月 2月 3月 4月 5月 6月 7月 8月 9月 10月 11月 12月
share: {en: Share, zh: 占比}
the_part: {en: Part, zh: 该部分}
the_whole: {en: Whole, zh: 总体}
difference: {en: Difference, zh: 差值}
empty_cell: {en: (empty), zh: （空）}

# The answer
stated: {en: "{query}: {figures}.", zh: "{query}：{figures}。"}
listed: {en: "{query}:", zh: "{query}："}
no_rows: {en: "{query}: no row matches.", zh: "{query}：没有符合条件的行。"}
chart_data: {en: Figures of the chart, zh: 图表数据}
result: {en: Query result, zh: 查询结果}
basis: {en: "Calculated from {used} of the {rows} rows in {table}.", zh: "根据 {table} 共 {rows} 行中的 {used} 行计算。"}
basis_sql: {en: "Calculated from {table}.", zh: "根据 {table} 计算。"}
cut: {en: "Only the first {shown} of {count} result rows are shown.", zh: "结果共 {count} 行，只显示前 {shown} 行。"}
blanks: {en: "Rows with no {column}, which are left out: {count}.", zh: "有 {count} 行的{column}为空，未计入。"}
totals: {en: "Left out as totals of other rows: {labels}.", zh: "已排除汇总行：{labels}。"}
overlaps: {en: "Left out, so that no figure counts twice: {labels}.", zh: "为避免重复计算，已排除：{labels}。"}
suspects:
  en: "These rows were counted, but may be totals of others: {labels}."
  zh: "以下各行已计入，但可能是其他行的汇总：{labels}。"
assumed: {en: "In {column}, {cell} was read as {value}.", zh: "{column}中的 {cell} 按 {value} 读取。"}
chosen: {en: "As you chose: {reading}.", zh: "按你的选择：{reading}。"}
alike: {en: "{column} also has {values}, taken as different.", zh: "{column}中另有{values}，按不同的值处理。"}
span: {en: "{column} runs from {first} to {last}.", zh: "{column}的范围是 {first} 至 {last}。"}
title: {en: "The table is headed “{title}”.", zh: "表格标题为“{title}”。"}
taken_as: {en: "“{word}” was taken as: {meaning}.", zh: "“{word}”理解为：{meaning}。"}
left_out: {en: "As you chose, this leaves out {words}.", zh: "按你的选择，未考虑{words}。"}
by_model: {en: "The model chose this query, so check that it is what you meant.", zh: "这个查询由模型选定，请确认它符合你的本意。"}
sql_by_model:
  en: The model wrote this SQL and its description, so check that it is what you meant.
  zh: 这条 SQL 及其说明由模型编写，请确认它符合你的本意。

# Questions back
quote: {en: "“{text}”", zh: "“{text}”"}
choose: {en: "That can be read in more than one way. Which do you mean?", zh: "这个问题有不止一种理解，你指的是哪一种？"}
unknown: {en: "I could not match {words} to a column or a value in {table}.", zh: "在 {table} 中找不到与{words}对应的列或值。"}
beyond:
  en: >-
    I could not turn that into one calculation on {table}. I can give totals, counts, averages, extremes, shares and
    differences, with filters and groups. Could you ask for one at a time?
  zh: 我无法把这个问题变成对 {table} 的一次计算。我可以按条件或分组求合计、个数、平均值、最值、占比和差值。能否每次只问一项？
did_you_mean: {en: "Did you mean this?", zh: "你是想问这个吗？"}
without: {en: "Shall I leave that out, and calculate this?", zh: "是否不考虑它，改为计算下面这项？"}
reword: {en: "Which column or value do you mean?", zh: "你指的是哪一列或哪个值？"}
reply_number: {en: "Reply with a number, or ask in other words.", zh: "请回复序号，或换一种问法。"}
reply_yes: {en: "Reply “yes”, or ask in other words.", zh: "请回复“是”，或换一种问法。"}
columns: {en: "Its columns: {columns}.", zh: "它的列有：{columns}。"}
caution undated:
  en: "{table} has no date for “{word}”, so it cannot tell when that happened. It can only go by {column}."
  zh: "{table} 没有记录“{word}”的日期，无法得知发生的时间，只能按{column}计算。"
caution perhaps_subtotals:
  en: "In {table}, the figures of {labels} equal those of other rows taken together, so they may be subtotals."
  zh: "{table} 中{labels}的数字与其他几行合起来相等，可能是汇总行。"
caution differences:
  en: "In {table}, {labels} can be worked out from other rows, some of them subtracted, so the rows make no plain total."
  zh: "{table} 中的{labels}由其他行加减得出，因此各行不能直接相加。"
without_rows: {en: "without {labels}", zh: "不含{labels}"}
every_row: {en: counting every row, zh: 计入所有行}
doubt separator:
  en: "In {table}, {column} has “{example}” in data row {row}, and nothing shows whether its mark sets off decimals or thousands."
  zh: "{table} 的{column}在第 {row} 个数据行是“{example}”，无法判断其中的符号是小数点还是千位分隔符。"
doubt day_order:
  en: "In {table}, {column} has “{example}” in data row {row}, and nothing shows whether the day or the month comes first."
  zh: "{table} 的{column}在第 {row} 个数据行是“{example}”，无法判断是日在前还是月在前。"
doubt not_numbers:
  en: "In {table}, {column} has “{example}” in data row {row}, which is not a number."
  zh: "{table} 的{column}在第 {row} 个数据行是“{example}”，这不是数字。"
doubt not_dates:
  en: "In {table}, {column} has “{example}” in data row {row}, which is not a date."
  zh: "{table} 的{column}在第 {row} 个数据行是“{example}”，这不是日期。"
doubt units:
  en: "In {table}, {column} mixes units: “{example}” in data row {row} differs from the cells before it."
  zh: "{table} 的{column}混用了不同单位：第 {row} 个数据行的“{example}”与其他单元格不同。"
doubt gaps:
  en: "In {table}, {column} is empty in data row {row} and others, which may mean “as above”."
  zh: "{table} 的{column}在第 {row} 个数据行等处为空，可能表示“同上”。"
mend: {en: "Make the column's cells alike, and upload the file again.", zh: "请统一这一列的写法后重新上传。"}
reading point: {en: "{column} has a decimal point, as in 1,234.5", zh: "{column}以点作小数点，如 1,234.5"}
reading comma: {en: "{column} has a decimal comma, as in 1.234,5", zh: "{column}以逗号作小数点，如 1.234,5"}
reading day_first: {en: "{column} has the day first", zh: "{column}是日在前"}
reading month_first: {en: "{column} has the month first", zh: "{column}是月在前"}
reading skip: {en: "cells of {column} that cannot be read are left out", zh: "不计{column}中无法读取的单元格"}
reading fill_down: {en: "an empty {column} means as above", zh: "{column}为空表示同上"}
reading as_written: {en: "an empty {column} stays empty", zh: "{column}为空即为空"}
no_tables:
  en: There is no table to calculate on. Upload a CSV file or a workbook, and ask again.
  zh: 没有可供计算的表格。请上传 CSV 文件或工作簿后再问。
no_such_table:
  en: "There is no current table “{name}” that this role may read. Add the file, or name one of: {names}."
  zh: "没有这个角色可读取的现行表格“{name}”。请先添加文件，或从以下表格中选择：{names}。"
gone:
  en: "The table has just been changed or deleted, or the role {role} may not read it. Check its labels, and ask again."
  zh: "表格刚被修改或删除，或角色 {role} 无权读取。请检查它的标签后重新提问。"
too_heavy:
  en: The query needs more time or memory than it may have. Ask for less at once.
  zh: 这个查询需要的时间或内存超出了限制，请缩小问题的范围。

# Steps
opening: {en: "Reading {files}", zh: "正在读取 {files}"}
asking: {en: The question leaves something open., zh: 问题还有不明确之处。}
passing: {en: "The tables cannot answer this, so the documents are searched.", zh: 表格无法回答这个问题，改为检索文档。}
ran: {en: "Rows in the result: {count}", zh: "结果共 {count} 行"}
checked: {en: "Lines checked against the result: {count}. Supported: {supported}.", zh: "已对照查询结果核对 {count} 行，其中 {supported} 行有依据。"}

# On the quick path
only_a_sample:
  en: >-
    That needs a calculation over all the rows of {tables}, and a search sees only a few of them. Ask with the names of
    the table's columns, or use /data-analysis.
  zh: 这个问题需要对 {tables} 的所有行进行计算，而检索只能看到其中几行。请用表格的列名提问，或使用 /data-analysis。
