package capture

import (
	"slices"
	"strings"
)

// OwnWords returns a message without what a client or a hook put into it. It
// is empty for a notice of the runtime's own.
func OwnWords(message string) string {
	message = withoutElements(strings.ReplaceAll(message, "\r\n", "\n"))
	if len(message) > maxRead {
		// Whole lines only: half a sentence can mean the opposite.
		message = message[:max(0, strings.LastIndexByte(message[:maxRead], '\n'))]
	}
	message = strings.TrimSpace(message)
	if notice.in(message) {
		return ""
	}
	return message
}

// Declines reports whether the user asks that a message not be saved.
func Declines(prompt string) bool { return declining.in(straighten(prompt)) }

var (
	notice = anyOf(`^(?i:\[(?:request interrupted|system|automated|cron|heartbeat|task)|caveat: the messages below` +
		`|this session is being continued|continue if you have next steps|(?:\w+ )?hook (?:feedback|error)|system(?: notice| message)?:` +
		`|# agents\.md instructions|called the \w+ tool with|the following tool was executed|base directory for this skill` +
		`|your task is to create a detailed summary|/[a-z][\w:-]*(?:\s|$))`)

	declining = anyOf(
		`\b(?:don't|do not|never|no need to|not to) (?:\w+ or )?(?:save|remember|store|record|memori[sz]e|capture|note|log|keep)`+
			`(?: or \w+)?(?: (?:any of )?(?:this|that|it|anything|the following|what i \w+)(?: one| down| part| message| conversation| chat| session)?)?`+
			`(?: *(?:$|[\n.,:;!)—-])| (?:but|please|anywhere|though|from this|(?:to|in|as a) (?:your |the )?memory)\b)`,
		`\b(?:don't|do not) (?:remember|memori[sz]e) (?:this|that)\b`, `\b(?:don't|do not) (?:put|add|write) (?:this|that|it) (?:down|(?:in|to|into) (?:your )?memory)`,
		`\boff the record\b`, `\b(?:out of|not for) (?:your |the )?memory *[.,:]`, `\bbetween (?:you and me|us)[,:]`,
		`(?:不要|别|不用|无需|不必|请勿)(?:把.{1,8})?(?:记住|记下|记录|保存|存|记)(?:下来|了|[这那].{0,3}|[到进入]记忆.?)?(?:$|[\s，。：；！,.:])`)

	// Clients wrap their additions in tags such as <system-reminder> and
	// <hook_context>; HTML's own names have no separator.
	wrapper = anyOf(`<([a-zA-Z]+(?:[-_][a-zA-Z]+)+|system|instructions|INSTRUCTIONS|context|thinking)(?: [^<>]*)?>`)

	// notProse is a line of code, a log, a quotation, a diff or a table.
	notProse = anyOf(
		`^(?:    |\t|[>$|{}@+#]|//|/\*|--|<[!/a-zA-Z])`, `(?:[{}]|\);|=>)\s*$`, `^\s*at \S+ ?\(`, `^\W?\d{2,4}[-/:]\d\d[-/:]\d\d`,
		`^\W*(?:ERROR|WARN(?:ING)?|INFO|DEBUG|FATAL|FAIL(?:ED)?|TRACE|TODO|FIXME|npm (?:ERR|WARN))\b`,
		`^\s*(?i:[\w.]*(?:error|exception|warning)|fatal|panic|hint|remote|usage|traceback|assistant|user)(?:\[\w+\])?:`,
		`^\S+\.\w+[:(]\d+`, `^\s*\d+:\d+ `, `^\s*(?:const|var|let|func|def|import|return) .*[=(;]`)

	bullet = anyOf(`^\s*(?:[-*•]|\d{1,2}[.)])\s+`)

	// presenting ends a line that introduces pasted material.
	presenting = anyOf(`(?i)\b(?:here(?:'s| is| are)|this|these|following|below|says?|said|wrote|reads|output|logs?|errors?|message|got|get)\b.*:$`,
		`(?:如下|下面|以下|这段|报错|日志|写着|说).*[:：]$`)
	ownRules = anyOf(`(?i)\b(?:rules?|conventions?|preferences?|from now on|going forward)\b`, `规则|规范|约定|以后`)
)

func withoutElements(text string) string {
	var out strings.Builder
	for strings.Contains(text, "<") {
		at := wrapper().FindStringSubmatchIndex(text)
		if at == nil {
			break
		}
		_, after, closed := strings.Cut(text[at[1]:], "</"+text[at[2]:at[3]]+">")
		if !closed {
			// At the start of a line it was cut off. Within one it is a <place-holder>.
			if at[0] == 0 || text[at[0]-1] == '\n' {
				return out.String() + text[:at[0]]
			}
			at[0], after = at[1], text[at[1]:]
		}
		out.WriteString(text[:at[0]])
		text = after
		if out.Len() > maxRead {
			break
		}
	}
	return out.String() + text
}

// proseLines returns the lines of text, with each that is not prose left empty.
func proseLines(text string) []string {
	lines := strings.Split(text, "\n")
	fence := ""
	for i, line := range lines {
		trimmed := strings.TrimSpace(line)
		lines[i] = ""
		switch {
		case fence != "":
			if strings.Contains(line, fence) {
				fence = ""
			}
		case opensFence(line) != "":
			fence = opensFence(line)
			lines[i], _, _ = strings.Cut(trimmed, fence)
		case !notProse.in(line):
			lines[i] = trimmed
		}
	}
	return lines
}

func opensFence(line string) string {
	for _, fence := range []string{"```", "~~~", `"""`} {
		if strings.Count(line, fence)%2 == 1 {
			return fence
		}
	}
	return ""
}

// beforePasted drops what follows a line such as "Translate this:".
func beforePasted(lines []string) []string {
	at := slices.IndexFunc(lines, func(line string) bool {
		if !strings.HasSuffix(line, ":") && !strings.HasSuffix(line, "：") {
			return false
		}
		return slices.ContainsFunc(sentencesOf([]string{line}), sentence.aboutWorkAtHand) || presenting.in(line) && !ownRules.in(line)
	})
	if at < 0 {
		return lines
	}
	return lines[:at+1]
}
