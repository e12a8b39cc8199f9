passed: {en: "Round {round} passes: {passed} of {total} tests.", zh: "第 {round} 轮通过：{passed} / {total} 项测试。"}
failed: {en: "Round {round} fails: {passed} of {total} tests passed.", zh: "第 {round} 轮未通过：{passed} / {total} 项测试通过。"}
unavailable: {en: "Not tested: {why}.", zh: "未测试：{why}。"}
