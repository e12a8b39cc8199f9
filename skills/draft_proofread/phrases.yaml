uncited: {en: "Each line must cite a source, and this one cites none.", zh: 每一行都要有出处，这一句没有。}
spelling: {en: "Spelling or punctuation: {changes}.", zh: "错别字或标点：{changes}。"}
change: {en: "“{old}” → “{new}”", zh: "“{old}”→“{new}”"}
comma: {en: ", ", zh: "，"}
checked: {en: "Sentences checked for format and spelling: {count}. Findings: {found}.", zh: "检查了 {count} 句的格式和拼写，有 {found} 条意见。"}
