read: {en: "{name}: {count} items, {recent} of them in the period.", zh: "{name}：共 {count} 条，其中 {recent} 条在时间范围内。"}
broken_off: {en: "{name} breaks off, so some of its items may be missing.", zh: "{name} 的内容不完整，可能缺少部分条目。"}
too_many:
  en: "{name} has {count:,} items in the period. Only the newest {limit} were read."
  zh: "{name} 在时间范围内有 {count:,} 条，只读取了最新的 {limit} 条。"
