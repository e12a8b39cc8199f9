remembered: {en: "Items that later briefings will leave out: {count}.", zh: "已记下 {count} 条，以后的简报不再重复。"}
