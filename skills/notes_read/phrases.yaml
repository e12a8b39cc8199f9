read: {en: "Notes in the period: {count:,}, with {statements:,} statements.", zh: "此期间有 {count:,} 份记录，共 {statements:,} 条内容。"}
too_many:
  en: "{source} holds over {limit:,} statements for the period. Name fewer notes, or a shorter period."
  zh: "{source} 在此期间的内容超过 {limit:,} 条。请减少记录或缩短时间范围。"
