read: {en: "Commits of {name} in the period: {count:,}.", zh: "{name} 在此期间有 {count:,} 次提交。"}
