package text

import (
	"strings"
	"sync"
)

// IsStop reports whether a folded word is only grammar. Such words are indexed,
// but count only in a phrase, or in a query that has no others.
func IsStop(form string) bool { return stopNumbers()[form] != 0 }

// stopNumbers numbers the stop words from 1; there are fewer than stopCodes.
var stopNumbers = sync.OnceValue(func() map[string]uint16 {
	list := strings.Fields(stopWords)
	numbers := make(map[string]uint16, len(list))
	for i, word := range list {
		numbers[word] = uint16(i + 1)
	}
	return numbers
})

const stopWords = `a about above after again against all also am an and any are as at be because been before being
below between both but by can cannot could did do does doing done down during each either else ever few for from had
has have having he her here hers herself him himself his how i if in into is it its itself just me might more most much
many must my myself no nor not of off on once onto or other our ours ourselves out over own please same shall she
should so some such than that the their theirs them themselves then there these they this those through to too under
until up upon us very via was we were what whats when where whether which while who whom whose why will with would you
your yours yourself dont doesnt didnt isnt arent cant wont shouldnt anyone anything someone something`

// GrammarChars returns how many of the characters at the start of s are the
// grammar of a Chinese, Japanese or Korean question.
func GrammarChars(s string) int {
	for phrase := range strings.FieldsSeq(`为什么 怎么样 是不是 有没有 能不能 可不可以 什么时候 什么 怎么 怎样 如何 哪里 哪个 哪些
		哪儿 多少 我们 你们 他们 咱们 这个 那个 这些 那些 可以 应该 需要 是否 一下 一个 请问 还是 的 了 吗 呢 吧 啊 是 在 和 我 你 谁 哪 把 被 都 也
		ですか ますか です ます どう なぜ の は が を に か 무엇 어떻게 인가요 나요 왜`) {
		if strings.HasPrefix(s, phrase) {
			return len(phrase) / len("的")
		}
	}
	return 0
}
