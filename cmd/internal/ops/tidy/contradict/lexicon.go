package contradict

import "strings"

// role is the part that a word plays in a statement.
type role int

const (
	plain role = iota
	filler
	end
	reason
	negation
	contrast
	condition
	copula
	colon
	// choosing verbs are followed by the one thing chosen.
	choosing
	// label opens a note, as in "Decision: …".
	label
	quality
	quantity
	unit
	// undecidable marks a question, the past, a hedge or a subject given elsewhere.
	undecidable
)

// marks are the punctuation that has a role.
const marks = ".!;\n。！；?？:=：,"

// The measures. Only quantities of one measure can dispute each other.
const (
	number   = "number"
	duration = "duration"
	size     = "size"
	weekday  = "weekday"
	period   = "period"
)

type entry struct {
	role role
	stem string
	// opposite is set for a word that denies its stem, as "disabled" does "enable".
	opposite bool
	measure  string
	// size is a unit's worth in the smallest of its measure.
	size float64
}

// lexicon holds the words that have a role. It knows English, and the
// commonest Chinese negations and verbs.
type lexicon map[string]entry

func newLexicon() lexicon {
	l := lexicon{"\n": {role: end}}
	for r, words := range map[role]string{
		filler: `, a an the we our i my please do does must should shall will can always currently now
			set to of in on at by with as than 的 要 了 能 以 可 使 我 们`,
		end:       ". ! ; 。 ！ ；",
		reason:    "because since so which",
		negation:  "not no never cannot dont avoid 不 别 勿 没",
		contrast:  "instead rather",
		condition: "for if when",
		copula:    "is are be equals = 是 为",
		colon:     ": ：",
		label:     "note decision rule convention important reminder",
		quality: `fast slow big small large huge old new good bad great fine nice safe hard simple complex cheap
			free open secure stateless up down here there done broken green red full long short high low`,
		undecidable: "? ？ 吗 was were had did wasn't weren't didn't might maybe sometimes also too some it it's that's they he she you",
	} {
		for w := range strings.FieldsSeq(words) {
			l[w] = entry{role: r, stem: stem(w)}
		}
	}
	l["longer"] = entry{role: filler} // "no longer"
	for _, verbs := range []string{"use uses using 用", "prefer prefers", "live lives", "stored kept", "hosted", "written", "owned", "named called", "defaults"} {
		l.add(verbs, entry{role: choosing})
	}
	for _, pair := range [][2]string{
		{"enable enables enabled", "disable disables disabled off"},
		{"allow allows allowed permitted", "forbid forbids forbidden disallowed prohibited banned"},
		{"require requires required mandatory", "optional"},
		{"include includes included", "exclude excludes excluded"},
		{"support supports supported", "unsupported"},
		{"like likes", "dislike dislikes hate hates"},
		{"true", "false"},
	} {
		l.add(pair[0], entry{})
		l.add(pair[1], entry{stem: strings.Fields(pair[0])[0], opposite: true})
	}
	l.addQuantities()
	return l
}

// add gives each of words the entry e. Unless e has a stem, it is the first word.
func (l lexicon) add(words string, e entry) {
	for w := range strings.FieldsSeq(words) {
		if e.stem == "" {
			e.stem = w
		}
		l[w] = e
	}
}

func (l lexicon) addQuantities() {
	for _, n := range []string{"1 one once", "2 two twice", "3 three", "4 four", "5 five", "6 six", "7 seven", "8 eight", "9 nine", "10 ten"} {
		l.add(n, entry{role: quantity, measure: number})
	}
	for day := range strings.FieldsSeq("monday tuesday wednesday thursday friday saturday sunday") {
		l.add(day+" "+day+"s", entry{role: quantity, measure: weekday})
	}
	for _, every := range []string{"hourly", "daily nightly", "weekly", "monthly", "quarterly", "yearly annually"} {
		l.add(every, entry{role: quantity, measure: period})
	}
	for words, seconds := range map[string]float64{
		"ms milliseconds": 0.001, "s sec second seconds": 1, "m min minute minutes": 60,
		"h hour hours": 3600, "d day days": 86400, "week weeks": 7 * 86400,
	} {
		l.add(words, entry{role: unit, measure: duration, size: seconds})
	}
	for words, bytes := range map[string]float64{"byte bytes": 1, "kb kib": 1 << 10, "mb mib": 1 << 20, "gb gib": 1 << 30} {
		l.add(words, entry{role: unit, measure: size, size: bytes})
	}
}
