# Refusals and notes are stored in English, and put into a reader's language by matching that wording.
# So a change to an `en` leaves the ones already stored in English. A {reason} is another phrase of this file.
cannot_read:
  en: "Cannot read {name}: {reason}"
  zh: "无法读取 {name}：{reason}"
empty:
  en: it is empty. Check that it was saved or downloaded in full.
  zh: 文件是空的。请确认它已完整保存或下载。
no_text:
  en: "it is empty: there is no text in it. Check that it is the file you meant."
  zh: 文件里没有文字。请确认选对了文件。
damaged:
  en: it is damaged, or is not the kind of file its name says. Open it, and save a fresh copy.
  zh: 文件已损坏，或内容与扩展名不符。请打开后另存一份。
crashed:
  en: its reader crashed, so it is probably damaged. Open it, and save a fresh copy.
  zh: 读取程序意外退出，文件可能已损坏。请打开后另存一份。
locked:
  en: it is protected by a password. Remove the password, save a copy and add that.
  zh: 文件有密码保护。请去掉密码，另存一份后再添加。
drm:
  en: it is locked by DRM or a password. Add a copy without that protection.
  zh: 文件受 DRM 或密码保护。请添加没有保护的副本。
convert:
  en: "{suffix} files are not supported. Save it as {format} and add that."
  zh: "不支持 {suffix} 文件。请另存为 {format} 后再添加。"
convert_or_print:
  en: "{suffix} files are not supported. Save it as {format} or PDF and add that."
  zh: "不支持 {suffix} 文件。请另存为 {format} 或 PDF 后再添加。"
unsupported:
  en: "{suffix} files are not supported. Unpack it, or save it as PDF, DOCX, CSV or text."
  zh: "不支持 {suffix} 文件。请先解压，或另存为 PDF、DOCX、CSV 或文本文件。"
not_text:
  en: it is damaged, or is not text in a known encoding. Save it as UTF-8 and add it again.
  zh: 文件已损坏，或文字编码无法识别。请另存为 UTF-8 编码后重新添加。
unsure_encoding:
  en: "its encoding cannot be told for sure: the best guess gives “{word}”. Save it as UTF-8 and add it again."
  zh: "无法确定文字编码：按最可能的编码读出的是“{word}”。请另存为 UTF-8 编码后重新添加。"
not_a_table:
  en: it is not a table. Save it as CSV or XLSX.
  zh: 文件不是表格。请另存为 CSV 或 XLSX。
open_quote:
  en: "it is damaged: a quote in row {row} is never closed. Close or remove it."
  zh: "文件已损坏：第 {row} 行的引号没有闭合。请补上或删去这个引号。"
bad_line:
  en: it is damaged at line {line} ({cause}). Correct or remove that line.
  zh: "文件第 {line} 行有误（{cause}）。请改正或删去这一行。"
not_a_feed:
  en: it is not an RSS, Atom or JSON feed. Check its address.
  zh: 这不是 RSS、Atom 或 JSON 订阅源。请检查地址。
cut_feed:
  en: "it is damaged: the feed breaks off before its first item. Download it again."
  zh: 文件已损坏：订阅源在第一个条目之前就中断了。请重新下载。
not_mail:
  en: "it is damaged: it has no mail headers. Export it again from your mail program."
  zh: 文件已损坏：没有邮件头。请从邮件程序重新导出。
encrypted_mail:
  en: it is encrypted with a key or password. Save a decrypted copy and add that.
  zh: 邮件已用密钥或密码加密。请保存解密后的副本再添加。

too_large:
  en: it is larger than the limit of {megabytes} MB. Split it into parts.
  zh: "文件超过 {megabytes} MB 的上限。请拆分成几个文件。"
unpacks_too_large:
  en: it unpacks to more than the limit of {megabytes} MB or {parts} parts. Split it into smaller files.
  zh: "文件解压后超过 {megabytes} MB 或 {parts} 个部件的上限。请拆分成较小的文件。"
too_many_pages:
  en: it has more than the limit of {pages} pages. Split it into parts.
  zh: "文件超过 {pages} 页的上限。请拆分成几个文件。"
too_many_cells:
  en: it has more than the limit of {cells} cells. Split it into smaller files.
  zh: "文件超过 {cells} 个单元格的上限。请拆分成较小的文件。"
table_too_large:
  en: a table has more than the limit of {cells} cells. Split it into parts.
  zh: "有一张表格超过 {cells} 个单元格的上限。请把它拆开。"
too_many_pixels:
  en: it has more than the limit of {megapixels} megapixels. Scale it down.
  zh: "图片超过 {megapixels} 百万像素的上限。请缩小后再添加。"
too_deep:
  en: it is nested too deeply. Flatten it, or export it as text.
  zh: 文件的嵌套层级太深。请减少层级，或导出为文本。
attached_too_deep:
  en: it lies over {depth} attachments deep. Add it by itself.
  zh: "附件的嵌套超过 {depth} 层。请单独添加这个文件。"
out_of_memory:
  en: it needs too much memory. Split it into parts.
  zh: 读取它需要的内存太多。请拆分成几个文件。
over_memory:
  en: it needs more than the limit of {megabytes} MB of memory. Split it into parts.
  zh: "读取它需要的内存超过 {megabytes} MB 的上限。请拆分成几个文件。"
over_time:
  en: it took more than the limit of {seconds} seconds. Split it, or save a fresh copy.
  zh: "读取时间超过 {seconds} 秒的上限。请拆分文件，或另存一份。"

only_pictures:
  en: it holds pictures and no text layer. Export it as a PDF, which OCR can read.
  zh: 文件里只有图片，没有文字层。请导出为 PDF，以便用 OCR 识别。
picture:
  en: it is a picture, with no text layer. {reason}
  zh: "这是图片，没有文字层。{reason}"
blank_picture:
  en: it has no text layer, and OCR found no text in it. Try a sharper scan.
  zh: 图片没有文字层，OCR 也没有识别出文字。请换一份更清晰的扫描件。
scanned:
  en: it has no text layer. {reason}
  zh: "文件没有文字层。{reason}"
garbled:
  en: it has a garbled text layer. {reason}
  zh: "文件的文字层是乱码。{reason}"
garbled_scanned:
  en: it has a garbled text layer or no text layer. {reason}
  zh: "文件的文字层是乱码，或没有文字层。{reason}"
install_ocr:
  en: "To read it, install OCR with: pip install 'copydesk[ocr]'"
  zh: "如需读取，请安装 OCR：pip install 'copydesk[ocr]'"
ocr_limit:
  en: OCR reads at most {pages} pages of a file. Split it into parts.
  zh: "OCR 每个文件最多识别 {pages} 页。请拆分成几个文件。"
ocr_found_nothing:
  en: OCR found no text there. Try a sharper scan.
  zh: OCR 没有识别出文字。请换一份更清晰的扫描件。

# The library's own refusals.
long_path:
  en: A file's name and path can have {characters} characters at most. Rename it.
  zh: "文件名和路径最多 {characters} 个字符。请重命名。"
holds_no_text:
  en: "{name} holds no text. Check that it is the right file."
  zh: "{name} 里没有文字。请确认选对了文件。"
not_stored:
  en: "{name} could not be stored: {cause}. Check the free space on the disk."
  zh: "无法保存 {name}：{cause}。请检查磁盘剩余空间。"

# Notes on a file that went in.
scanned_pages:
  en: Pages with no text layer were left out ({pages}). {reason}
  zh: "已略过没有文字层的页面（第 {pages} 页）。{reason}"
garbled_pages:
  en: Pages with a garbled text layer were left out ({pages}). {reason}
  zh: "已略过文字层为乱码的页面（第 {pages} 页）。{reason}"
garbled_scanned_pages:
  en: Pages with a garbled text layer or no text layer were left out ({pages}). {reason}
  zh: "已略过文字层为乱码或没有文字层的页面（第 {pages} 页）。{reason}"
feed_breaks_off:
  en: The feed breaks off. Download it again.
  zh: 订阅源不完整。请重新下载。
unformatted:
  en: Its number formats are damaged, so 12.5% may read as 0.125. Open it, and save a fresh copy.
  zh: 文件的数字格式已损坏，12.5% 可能被读成 0.125。请打开后另存一份。
message_left_out:
  en: "Message {number} was left out: {reason}"
  zh: "已略过第 {number} 封邮件：{reason}"
attachment_left_out:
  en: An attachment was left out. {reason}
  zh: "已略过一个附件。{reason}"
in_attachment:
  en: "{name}: {reason}"
  zh: "{name}：{reason}"
