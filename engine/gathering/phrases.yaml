closed_folder:
  en: "{path} is not in a folder that the operator allows. Attach the files, or have the operator list the folder in readable_folders."
  zh: "{path} 不在管理员允许读取的文件夹中。请直接上传文件，或请管理员把该文件夹加入 readable_folders。"
no_path: {en: "There is no {path}. Check the path.", zh: "找不到 {path}，请检查路径。"}
not_a_file: {en: "{path} is not a file. Name the file itself.", zh: "{path} 不是文件，请指定具体的文件。"}
unreadable: {en: "{path} cannot be read ({cause}). Check its permissions.", zh: "无法读取 {path}（{cause}），请检查权限。"}
too_large: {en: "{path} is over {limit:,} bytes. Give a smaller part of it.", zh: "{path} 超过 {limit:,} 字节，请只提供其中一部分。"}
too_many_notes:
  en: "{path} holds over {limit:,} notes. Name the folder for this period."
  zh: "{path} 中的记录超过 {limit:,} 份，请指定本期的文件夹。"
no_repository: {en: "{path} is not a git repository. Give the folder that holds .git.", zh: "{path} 不是 git 仓库。请指定包含 .git 的文件夹。"}
damaged_repository:
  en: "The repository {path} cannot be read ({cause}). Check it with git fsck, or give a full clone."
  zh: "无法读取仓库 {path}（{cause}）。请用 git fsck 检查，或提供完整的克隆。"
no_branch: {en: "{path} has no branch or tag '{branch}'. Check its name.", zh: "{path} 中没有分支或标签“{branch}”，请检查名称。"}

# Why a feed was skipped. The errors' own words are English.
feed_private: {en: "{cause}", zh: "{source} 指向内网地址。管理员可设置 COPYDESK_FETCH_PRIVATE=true 以允许访问。"}
feed_unreachable: {en: "{cause}", zh: "无法访问 {source}，请检查地址或稍后再试。"}
feed_unreadable: {en: "{cause}", zh: "{source} 不是可读的 RSS、Atom 或 JSON 订阅源，请检查地址。"}
