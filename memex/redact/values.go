package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/open-memex/open-memex/internal/lazy"
)

// look is how much a value resembles a secret, whatever stands around it.
type look uint8

const (
	standIn  look = iota // $TOKEN, <your key>, ~/.netrc, required
	code                 // cfg.Token, z.string().min(8), upstream_api
	plain                // swordfish
	numbered             // hunter2, but also worker01 and build-42
	suffixed             // letmein99
	serial               // random in one letter case: a key, but also a hash or an id
	random               // a7Kq9Zx2Lm
	styled               // Buster2011, Etcd.Quorum.3, but also Okafor21
	chosen               // summer@24, but also repo#1234
	blatant              // Tr0ub4dor&3, and nothing else
	never                // more than any value looks
)

func lookOf(value string) look {
	const telling = 512 // bytes; more would cost time and change nothing
	value = value[:min(len(value), telling)]
	switch {
	case isWord(value):
		return lookOfWords(value) // most tokens are, and so need no pattern
	case len(value) < 3, strings.Contains(value, Placeholder[1:len(Placeholder)-1]), strings.ContainsFunc(value, isUnspaced), standsIn(value):
		return standIn
	case strings.Contains(value, " "):
		return plain
	case isBlatant(value):
		return blatant
	case strings.ContainsFunc(strings.TrimRight(value, "="), isSign):
		return lookWithSigns(value)
	}
	return lookOfName(value)
}

// isBlatant holds for what only a password looks like: words with digits for
// their letters, or both letter cases with a digit and a sign.
func isBlatant(value string) bool {
	if !strings.ContainsFunc(value, unicode.IsDigit) || !typeable().MatchString(value) || notation().MatchString(value) || figure().MatchString(value) {
		return false
	}
	hasSign, swaps := strings.ContainsFunc(value, isSign), swapsIn(value)
	isMixed := hasSign && !isLower(value) && !isUpper(value) && !signedName().MatchString(value)
	return isMixed || swaps >= 2 || swaps == 1 && (hasSign || !isLower(value)) && wideSwap().MatchString(value)
}

// swapsIn counts the digits that stand for letters in words that can be read aloud.
func swapsIn(value string) int {
	swaps := 0
	for part := range strings.FieldsFuncSeq(term().ReplaceAllString(value, "-"), func(r rune) bool { return !isAlphanumeric(r) }) {
		spelled := slices.Collect(wordsOf(strings.Map(letterFor, strings.TrimRight(part, "0123456789"))))
		isNoise := slices.ContainsFunc(spelled, func(word string) bool { return len(word) < 2 || oddPairs(word) > len(word)/6 })
		if len(part) >= 5 && !isNoise && !hexadecimal().MatchString(part) && !compound().MatchString(part) {
			swaps += len(respelled().FindAllString(part, -1))
		}
	}
	return swaps
}

func letterFor(r rune) rune {
	if '0' <= r && r <= '9' {
		return rune("oi2eas6t89"[r-'0'])
	}
	return r
}

// standsIn holds for what takes the place of a secret or says where one is.
func standsIn(value string) bool {
	return placeholder().MatchString(value) || !isScrambled(value) && reference().MatchString(value)
}

var (
	placeholder = lazy.Regexp(`^(?:\$[A-Z_][A-Z0-9_]*|\$[a-z_]{3,}|\$\d|%\w+%|%[svq]|\$\{\w+\}|\{\w*\}|<[\w-]+>)(?:$|[/:\\])` +
		`|^[a-z][a-z0-9+]+://|^--[a-z][a-z0-9.-]+$|^arn:|^[\w.+-]+@[\w.-]+\.[a-z]{2,}$|^pk_(?:live|test)_|^(?:AAAA[BCE][23]|MFkwEwYH|MIIBIjAN|MCowBQYD|age1)\w|^(?:sha\d+[-:]|h1:)|^\$(?:2[aby]|argon2\w+)\$|^#[0-9a-f]{6}$|a-z|A-Z|0-9\]|\(\?[=:i]|\\[dws][+{]|\[\\[dws]` +
		`|(?i:^[x*.…•_?#-]+$|(?:^|[_-])(?:your|insert|replace)[_-]|(?:key|token|secret|password|value|goes)[_-]here$|change[_-]me$|xxxxx|\*\*\*|\.\.\.)`)
	reference = lazy.Regexp(`^(?:\$[{(]|\$env:|\$[A-Za-z_][A-Za-z_.>-]*$|[#%]?\{.*\}$|\{\{|<.*>$|<[A-Za-z_-]+$|\[.*\]$|%\(|[~.]{0,2}/|[A-Z]:\\|(?:env|file|vault):|--?[A-Z]?[a-z-]+$)|^%?[A-Z][A-Z0-9]*(?:_[A-Z]+\d{0,2})+(?:\.\w+)?$` +
		`|^@?[\w.+/-]+@(?:[v^~]?\d+\.[\d.x]+|v\d+)$`)
)

// lookWithSigns tells a password from an expression.
func lookWithSigns(value string) look {
	name := strings.TrimLeft(value, "*&@#!:~^$")
	core := strings.TrimRight(name, "!?*%")
	switch {
	case len(name) < 5, !strings.ContainsFunc(value, unicode.IsLetter), notation().MatchString(value):
		return code
	case strings.ContainsAny(value, `()[]{}<>|\=,;:`):
		return lookWithBrackets(value)
	case name != value && !strings.HasPrefix(value, "#1") && !strings.ContainsFunc(strings.TrimRight(name, "*"), isSign) && lookOfName(name) < random:
		return code // @ann, *Config, #section-2, *stressed*
	case userAtHost().MatchString(value):
		return numbered
	case strings.ContainsFunc(value, unicode.IsDigit), isScrambled(value) && !mostlyWords(value):
		return chosen
	case strings.ContainsFunc(core, isSign):
		return numbered
	}
	return min(lookOfName(core), plain)
}

// lookWithBrackets judges a value that has the punctuation of code.
func lookWithBrackets(value string) look {
	switch {
	case len(value) <= 20 && swapsIn(value) > 0 && wideSwap().MatchString(value):
		return chosen
	case mostlyWords(value):
		return min(lookOfWords(value), code)
	case !isScrambled(value), len(value) < 8:
		return code
	case strings.ContainsFunc(value, unicode.IsDigit) && lookOfNoise(value) == random:
		return chosen
	}
	return numbered
}

var (
	userAtHost = lazy.Regexp(`^[a-z]{2,}@(?:[a-z][a-z-]+\d*|[\d.]{7,})$`)
	// notation is part of a time, a format, an escape, a template or a pinned reference.
	notation = lazy.Regexp(`\d\d:\d\d|%\[\d\]|%[sdvq](?:$|[^A-Za-z0-9])|(?:%[0-9A-F]{2}){3}|\\[xu][0-9a-f]{2}|\{\{|\}\}|^[\w.-]+/[\w./-]+[@#]|[A-Z0-9]{2}_[A-Z]{4}|^%(?:[A-Z][A-Z0-9]{2}|[\d.*$%-]+[a-z])|^#[/\[][a-z$]{3}`)
)

// lookOfName judges letters and digits, and the joiners that names have between them.
func lookOfName(value string) look {
	best, rest := plain, ""
	for part := range strings.FieldsFuncSeq(term().ReplaceAllString(value, ""), isJoiner) {
		if !abbreviation().MatchString(part) {
			best = max(best, lookOfPart(part))
			rest += part
		}
	}
	switch {
	case uuid().MatchString(value), best >= serial && objectID().MatchString(value):
		return serial
	case figure().MatchString(value), rest == "":
		return code
	case best > plain && best < chosen && len(value) >= 8 && len(value) <= 20 && capitalised().MatchString(value) && lookOfWords(value) != standIn:
		return styled
	case wordAndNumber().MatchString(value) && best > plain:
		return suffixed
	case best < chosen && len(rest) >= 12 && isScrambled(rest):
		return lookOfNoise(rest)
	case best > plain:
		return best
	}
	return lookOfWords(value)
}

func lookOfPart(part string) look {
	isHex := hexadecimal().MatchString(part)
	isRespelled := (len(part) >= 7 || !isLower(part)) && swapsIn(part) > 0 && wideSwap().MatchString(part)
	isNoise := len(part) >= 8 && strings.ContainsFunc(part, unicode.IsLetter) && isScrambled(part)
	switch {
	case isRespelled && !isNoise:
		return chosen
	case isNoise, isHex && len(part) >= 16:
		return lookOfNoise(part)
	case strings.ContainsFunc(part, unicode.IsDigit):
		return numbered
	}
	return plain
}

func lookOfNoise(noise string) look {
	if strings.ContainsFunc(noise, unicode.IsLower) && strings.ContainsFunc(noise, unicode.IsUpper) {
		return random
	}
	return serial
}

// lookOfWords tells a word or a passphrase from an identifier and from talk about passwords.
func lookOfWords(value string) look {
	isPhrase := strings.Contains(value, "-") && !strings.Contains(value, "password")
	for word := range wordsOf(value) {
		m := meaningOfWord(strings.ToLower(word))
		isCue := m.cue >= keyCue && utf8.RuneCountInString(word) <= len("wachtwoord")
		if m.role == label || m.role == state || !isPhrase && (isCue || m.role != noRole) {
			return standIn
		}
	}
	switch {
	case strings.ContainsAny(value, "._/"):
		return code
	case strings.Count(value, "-") >= 3:
		return numbered
	}
	return plain
}

var (
	// term is a technical word with a number in it.
	term = lazy.Regexp(`(?i)(?:sha|md|aes|rsa|base|utf|argon|pbkdf|oauth|uuidv?|u?int|float|ipv|pkcs|tlsv?|http|fido|wpa|socks|chacha|poly|secp|iso|rfc` +
		`|python|postgres|mysql|node|java|ubuntu|debian|windows|win|office|\bed|\bx)-?\d{1,5}(?:id)?`)
	abbreviation  = lazy.Regexp(`^(?i:[hrep]s\d{3}|[a-z]\d{1,2}[a-z]?|v\d+(?:alpha|beta)\d*|ec2|auth0|1password|[a-z]{3}4(?:j\w?|net)|\d{1,4}(?:[smhdkx]|ms|[kmg]i?b|px|st|[nr]d|th|fa|bit|min|days?))$`)
	objectID      = lazy.Regexp(`^[a-z]{2,8}_[A-Za-z0-9]+$`)
	wordAndNumber = lazy.Regexp(`^(?:\pL{5,16}_?(?:[1-9]\d+|0[4-9]\d*)\pL?|\pL[\pL_]{8,19}[1-9]\d*|(?:\pL{3,}[.+-]){2,}(?:[1-9]\d|\d{1,3}[1-9])|[a-z]{3,}[34][a-z]{4,})$`)
	// figure is a date, a version, an address, a ticket or a measure.
	figure      = lazy.Regexp(`^(?:v?\d+(?:[./-]\d+)+(?:[T-].*)?|[A-Z]{2,8}(?:-\d+)+|\d{1,3}|\d+(?:-[a-z]+)+|[a-z]{2}-[a-z]+-\d|[\w./-]{2,}\.[a-z]{2,8}|[\w.-]+(?:/[a-z][a-z_.-]{2,}\d?)+)$`)
	uuid        = lazy.Regexp(`^(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	hexadecimal = lazy.Regexp(`^(?i)(?:0x)?[0-9a-f]+$`)
	// constant is a name in capitals that ends in a number, such as MAX_TOKENS_4096.
	constant = lazy.Regexp(`^[A-Z]{2,}(?:_[A-Z]{2,})+_\d+$`)
	// compound may be two words with a digit between them, such as web3auth.
	compound    = lazy.Regexp(`^[a-z]+[34][a-z]{4,}$`)
	capitalised = lazy.Regexp(`^(?:\p{Lu}\p{Ll}|\p{Ll}{2,}[._-]?\p{Lu})[\pL._-]{2,}(?:(?:\d{2,4}|[._+-]\d+|-\pL+\d)\pL{0,2}|[24](?:\p{Lu}\p{Ll}+)+)$`)
	// composite is a mention, a row, a query, a file or an issue, which only close evidence makes a password.
	composite = lazy.Regexp(`^@|[,=\\\[]|%[0-9A-F]{2}|^\d+\*|\.\*|\.[a-z]{2,4}$|\d\.\d+\.\d|^(?:[A-Z]+|[a-z_-]+)#\d+(?:-|$)`)
	longRun   = lazy.Regexp(`[^_./-]{20}`)
	typeable  = lazy.Regexp(`^[\pL\d][\pL\d_.!#$%&*@^+?~-]{7,31}$`)
	// wideSwap is one that no Conv1d or Vec3f has.
	wideSwap = lazy.Regexp(`\pL\d{1,2}\p{Ll}\pL|\pL\d\d\p{Ll}|\p{Lu}\p{Ll}?\d\p{Ll}`)
	// signedName is an issue, an object, an inner class, a cell, an escape or a formula.
	signedName = lazy.Regexp(`#\d+$|#[a-z_]\w+$|@[0-9a-f]{6,}$|\$\d$|^[A-Z]\w+\$[A-Z][a-z]+\d?$|!\$?[A-Z]{1,2}\$?\d+$|%[0-9A-F]{2}|\.\pL|[*^].*[*^+-]|[?*]$|^\d+\*|V\d\pL*!$`)
	// respelled has digits in the place of letters.
	respelled = lazy.Regexp(`\pL[013457]{1,2}\p{Ll}`)
)

// isPassphrase holds for several words, unless they are a message or say where a secret is.
func isPassphrase(text string) bool {
	fields := strings.Split(text, " ")
	for i, field := range fields {
		m := meaningOf(field)
		opensProse := i == 0 && (m.role == owner || !isLower(field) && !strings.ContainsFunc(text, unicode.IsDigit) && isLower(fields[1]))
		isProse := m.cue >= vagueCue || m.role != noRole && m.role != owner && m.role != article
		if opensProse || isProse || field == "" || strings.ContainsFunc(field, isUnspaced) || strings.ContainsAny(field, "{}<>$%.:=+") {
			return false
		}
	}
	return true
}

// mostlyWords holds if signs are all that could make text look scrambled.
func mostlyWords(text string) bool {
	inWords, all := 0, 0
	for word := range wordsOf(text) {
		all += len(word)
		if len(word) >= 3 && oddPairs(word) <= len(word)/6 {
			inWords += len(word)
		}
	}
	return inWords >= 6 && inWords*4 >= all*3
}

// isWord holds for letters that can be read aloud.
func isWord(text string) bool {
	return len(text) >= 3 && prefixOf(text, isLatin) == text && oddPairs(text) == 0
}

// isScrambled reports whether neighbouring characters clash about as often as
// random ones do. In words and identifiers few pairs clash.
func isScrambled(text string) bool {
	return len(text) >= 6 && oddPairs(text)*100 >= 38*len(text)
}

func oddPairs(text string) int {
	odd := 0
	for i := 1; i < len(text); i++ {
		if clash(rune(text[i-1]), rune(text[i])) {
			odd++
		}
	}
	return odd
}

func clash(a, b rune) bool {
	switch {
	case a > unicode.MaxASCII, b > unicode.MaxASCII, isJoiner(a), isJoiner(b):
		return false
	case !unicode.IsLetter(a) || !unicode.IsLetter(b):
		return !unicode.IsDigit(a) || !unicode.IsDigit(b)
	case unicode.IsLower(a) && unicode.IsUpper(b):
		return true
	}
	return !strings.ContainsRune(followers[unicode.ToLower(a)-'a'], unicode.ToLower(b))
}

// followers has, for each letter, those that follow it in 99% of the letter
// pairs of technical English.
var followers = [26]string{
	"abcdfgiklmnprstuvwxy", "abceijlorstuy", "acdeghiklmopqrstuvy", "adefgijlmnorstuvy", "abcdefghiklmnopqrstuvwxy",
	"acdefiloprstuy", "aceghilmnorstu", "aeimorstuy", "abcdefgklmnoprstvxz", "aeosu", "adefgiknpst", "abcdefgiklnopstuvy",
	"abcdeiklmopsu", "abcdefghijklmnopqrstuvwy", "abcdefgiklmnoprstuvwxy", "acdeghiloprstuy", "u", "abcdefgiklmnoprstuvwy",
	"acefghiklmnopstuwy", "acdefghilmnoprstuwy", "abcdefgilmnoprstz", "aeio", "aehilnoprs", "aceipt", "ceilmnopstw", "aeio",
}

func isUpper(text string) bool { return text == strings.ToUpper(text) }

func isNumber(text string) bool { return prefixOf(text, unicode.IsDigit) == text }

func isLower(text string) bool { return text == strings.ToLower(text) }

func isLatin(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func isJoiner(r rune) bool { return r == '-' || r == '_' || r == '.' || r == '/' }

// isSign holds for punctuation that names and Base64 do not have.
func isSign(r rune) bool { return !isAlphanumeric(r) && !isJoiner(r) && r != '+' }
