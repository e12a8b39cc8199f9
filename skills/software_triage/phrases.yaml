engineer: {en: "Back to the engineer: {fault}", zh: "退回工程师：{fault}"}
architect: {en: "Back to the architect: {fault}", zh: "退回架构师：{fault}"}
qa: {en: "The tests have to be written again.", zh: "测试需要重写。"}
