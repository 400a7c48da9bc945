package capture

import (
	"slices"
	"sync"
)

// Pieces of English that several patterns share.
const (
	enPlace  = `(?:repo|repository|project|code ?base|monorepo|team|company|org|service|app|product|stack|package|library|shop)`
	enAdverb = `(?: (?:really|much|strongly|generally|usually|normally|mostly|always|never|only|personally|just|also|all|` +
		`now|still|do|don't|no longer))*`
	// enHabit are the verbs in which working rules are given.
	enHabit = `(?:use|avoid|keep|prefer|write|put|run|name|add|include|follow|stick|commit|push|ask|prefix|wrap|format|` +
		`treat|store|return|log|sign|` +
		`squash|rebase|merge|pin|target|default|document|indent|import|deploy|tag|edit|touch|modify|mock|hard-?code|rely|` +
		`call|introduce|upgrade)`
	// enKind is a subject that is a kind of thing, not one thing: "error messages".
	enKind = `^(?:(?:all|every|each|any|new|our) (?:\S+ ){1,5}|(?:\S+ ){0,2}(?:\w+[^su\W]s|code|data|logic|state|access|` +
		`\w*thing) (?:(?:in|for|to|of|on|from|under) (?:\S+ ){1,3})?)`
)

var english = sync.OnceValue(func() *language {
	return &language{
		shortest: 12,
		leadIn: anyOf(`^(?:(?:ok|okay|oh|ah|also|and|but|so|btw|by the way|fyi|please|hey|hi|yeah|yes|yep|well|alright|` +
			`all right|just so you know|` +
			`just|great|nice|good|cool|perfect|thanks|thank you|thx|nb|important|reminder|heads[- ]up|one more thing|` +
			`for context|again|seriously|` +
			`tbh|imo|hang on|wait|ugh|hm+|though|one thing|quick note|lol|lastly|finally|ps|now|then|first|for the record|actually|` +
			`(?:keep|bear) in mind(?: that)?|honestly|personally|generally|basically|from now on|going forward|in (?:the )?future|` +
			`next time|as a rule|in general|for future reference|in this ` + enPlace + `)(?: |$))+`),
		question: wording{
			phrases: `^why, ^who, ^what's, ^where's, ^any idea, ^any ideas, ^any thoughts, ^wdyt, ^warum, ^wieso, ^pourquoi,
				^por qué`,
			shape: like(`^(?:how|what|where|which) (?:do|does|did|can|should|come|would|to|is|are|was|about|if|long|happens)\b`,
				`^(?:can|could|would|will|should|shall|does|did|is|are|was|have|must)(?:n't)? (?:you|we|i|it|there|they)\b`,
				`^do (?:you|we|i|they)\b`, `^(?:is|does|are|did|should|can) (?:the|this|that|our|my)\b`),
			// A polite way to give a rule.
			except: like(`^(?:can|could|would) you (?:please )?(?:always|never|stop \w+ing) `),
		},
		order: wording{
			shape: like(`^(?:go ahead and |let's |i need you to |i want you to |help me )?(?:fix|add|write|create|implement|`+
				`build|refactor|rename|update|`+
				`change|remove|delete|move|run|rerun|check|find|look|show|list|explain|summari[sz]e|translate|review|debug|`+
				`investigate|generate|`+
				`convert|rewrite|replace|install|open|read|print|search|grep|draft|revert|undo|try|set|give|tell|figure|clean|`+
				`port|migrate|bump|upgrade|`+
				`finish|continue|retry|proofread|reword|extract|split|optimi[sz]e|compare|describe|verify|handle|wire|scaffold|`+
				`recall|remind|forget|`+
				`make|turn|swap|pull|resolve|ignore|skip|hook|profile|comment out|redo)(?: |$)`,
				`^(?:test|commit|push|merge|deploy|document|format|sort) (?:it|this|that|these|the|my|everything)\b`,
				`^(?:i|we) (?:need|want) (?:an?|some) `, `^go through `),
			// A noun that looks like a verb, or a demand on all that is to come.
			except: like(`^\w+ (?:\S+ )?(?:is|are|must|should|go|goes|lives?|needs?|has|have|runs|uses)\b`,
				`^make sure (?:you |to |that )?(?:always|never|every|all|any)\b`,
				`^(?:write|run|build|create) (?:\w+ )?\w+[^s\W]s (?:in|with|as|using) `),
		},
		task: wording{
			phrases: `i want to, i need to, and need to, i'm building, i'm writing, i'm working on, i'm trying, we need to add,
				we need a, we want to, help$, take a look, have a look`,
			shape: like(`(?:^|\band )(?:fix|find|look|try|investigate|figure|debug|implement|refactor)\b`,
				`(?:^|\band )(?:add|remove|delete|update|change|make|move|merge|rename|rewrite|reword|replace|cut|check|`+
					`wire) (?:it|them|that|this|the|an?|some)\b`),
		},
		trouble: wording{
			phrases: `failing, failed, broken, broke, crashing, crashed, crashes, not working, stopped working, didn't work,
				segfaults, too much, too many, too slow, is slow, are slow, the wrong, is wrong, are wrong, confused, confusing,
				twice, are getting, doesn't work, not loading, not showing, i'm getting, i'm seeing, i get a, i get an, i get this,
				i see, i got, we get, is down, it's down, is red, is stuck, is off$, is empty, is missing, the bug, this bug, a bug,
				same error, times out, time out, timing out, hangs, anything happens, nothing happens, undefined, ^weird, 500, 502`,
			shape: like(`\bkeeps? \w+ing\b`, `^but\n(?:never|it) \w+s\b`,
				`\b(?:when|after|time) (?:i|you) (?:click|save|open|start|type|scroll)`),
			except: like(`\byou keep (?:[^g]|g[^e])`, `\bus twice\b`, `\bkeeps? (?:running|working)\b`),
		},
		lasting: wording{
			phrases: `from now on, from here on, going forward, moving forward, henceforth, in future, in the future,
				future reference, next time, for later, by convention, as a rule, general rule, rule of thumb, in general,
				at all times, no exceptions, ever again, ever$, don't ever, never ever, anymore, any more$, permanent, permanently,
				for good, where possible, whenever possible, whenever you, every time you, any time you, anytime you, every time$,
				all the time, by default$, no circumstances`,
			shape: like(`\b(?:all|any|every|whatever)(?: of)?(?: my| our)? (?:new \w+|future|projects?|repos?|chats?|sessions?|`+
				`conversations?|machines)\b`,
				`\b(?:before|after|with|for|on) (?:\w+ing )?(?:every|each|any) `),
			except: like(`\b(?:next time|going forward|moving forward)\s(?:i|it|with)\b`,
				`\bafter (?:every|each) (?:keystroke|click|request|save)`),
		},
		here: wording{
			phrases: `around here, across the board`,
			shape:   like(`(?:^|\b(?:in|for|on|across|throughout|at) )(?:this|our|the whole) `+enPlace+`\b`, `\b`+enPlace+`[- ]wide\b`),
		},
		passing: wording{
			phrases: `for now, right now, for the moment, time being, at the moment, atm, just now, for a sec, for a bit,
				quick hack, quick fix, real quick, to unblock, and see, the demo$, today, tonight, tomorrow, last night, lunch,
				temporary, temporarily, yet$, until i, until we, while i, while we, while you, while you're, about to, by accident,
				i'll, try again, you're done, you finish$, never mind, nevermind, apparently, maybe, perhaps, probably, possibly,
				not sure, pretty sure, idk, wonder, wondering, i guess, i think, i suspect, i wish, i doubt, throwaway,
				quick and dirty, hypothetically, in theory, ideally, ideal world, seems, seem, looks like, could be, might be,
				we might, whether, we used to, kidding, jk, haven't decided, not decided, ^suppose, ^imagine, ^pretend, ^let's say,
				^if we, ^if i, ^act as, said, says qq, wrote, claims, thinks, suggests, suggested, complaining, according to,
				told me, told us, i read that, i heard, last job, old job`,
			shape: like(`\bthis (?:time|once|morning|afternoon|week|sprint|session|chat|conversation|one|task|pr|ticket|case|`+
				`change|commit|run|fix|branch|demo|test)\b`,
				`\blines? \d`, `\b(?:docs?|they|people|users|error|ticket|spec|compiler|it) says?\b`),
			except: like(`\b(?:like|as) i said\b`),
		},
		pointing: wording{
			phrases: `this, these, those, the above, above$, below$, the other, the first one, the second, the last one,
				the previous, the same$, do that, ^like that, that one, that file, use it, use them, i meant, you had, you just,
				you made, you added, my change, your change, your suggestion, your approach, your version, your plan, your idea,
				your fix, the rest`,
			shape: like(`\Ait (?:must|should|has|returns|uses|gets)\b`, `\boption \w\b`,
				`\b(?:like|love|hate|prefer|with|for|about) (?:it$|that$|that one|how\b|where\b|your\b)`),
			except: like(`\bthis (?:\w+ )?`+enPlace+`\b`, `\b(?:remember|save|note) this\b`, `\b(?:we use|use) \S+ for that$`,
				`\bthis (?:has )?(?:bit|bitten|burned)`),
		},
		// In doubt it is personal, since that stays private.
		personal: wording{
			phrases: `i, i'm, i've, i'd, id rather, me, my, myself, answers, replies, your responses, explanations, our chats,
				concise, be brief, apologize, apologise, ich, mir, mich, je, moi, prefiero, soy, prefiro, preferisco, я, мне, 나는, 저는`,
			shape: like(`\b(?:reply|respond|answer) in \w+(?:ish|an|ese|ch)\b`),
			except: like(`\bi(?:'ve)?(?: already)? (?:told|said|talked|keep telling|have to (?:say|tell)|want (?:every|all))\b`,
				`\b(?:with me first|telling me)\b`),
		},
		discovery: wording{
			shape: like(`\broot cause(?: of [\w ]+)?(?:\n| (?:is|was|turned out to be) )(?:\S+\s){3}`, `\bturn(?:s|ed) out\s(?:\S+\s){4}`,
				`\bthe (?:real |actual |underlying )?(?:problem|issue|bug|catch|cause|culprit|trick) (?:is|was)(?: that |\n)(?:\S+\s){3}`,
				`\b(?:was|were|is|are) caused by (?:\S+\s){3}`, `^(?:\w+ ){0,2}(?:gotcha|pitfall|caveat)(?:\n| is that )(?:\S+\s){3}`,
				`^i (?:found|discovered|learned) that .*\b(?:only|requires|must|ignores|silently|unless|because|doesn't|does not)\b`,
				`\b(?:fail(?:s|ed)|was failing|were failing|broke|hung|crashed) because (?:\S+\s){3}`,
				`\bsilently (?:ignores|drops|truncates|skips|swallows)\b`),
			except: like(`(?s).*\b(?:typo|let me|i will|my (?:mistake|change|edit|earlier)|i (?:forgot|missed|had)|` +
				`you were right|unclear|unknown|` +
				`nothing|already|fine|if the|might|likely|(?:may|appears to) be)\b.*`),
		},
		signs: slices.Concat(englishRules(), englishFacts(), englishTastes(), englishDoubts()),
	}
})
