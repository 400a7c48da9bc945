package capture

// englishRules are the signs of being told how work is done here.
func englishRules() []sign {
	// A report, not a rule: "never worked", "always fails".
	report := like(`\b(?:always|never) (?:\w{2,}[^e]ed|\w{2,}ing|\w+[^sua\W]s|been|seen|saw|heard|had|have|got|thought|knew|was|did|` +
		`made|ran|went|know|understood|get|end|forget|mix|again|the|an?|so|too|good|nice|happy|fun|empty)\b`)
	// A guess or a regret: "it must be a race".
	guess := like(`\bmust (?:have (?:been|\w+ed|\w+en|got|run)|be (?:an?|some\w*|\w+ing|wrong|it|stale))\b`,
		`\b(?:i|there|something|it|that|this) (?:must|should|has to|needs? to|have to|can't)\b`,
		`\bshould (?:pass|work|never have|be (?:able|an?|fine|ok|passing))\b`)
	return []sign{
		{4, Constraint, wording{shape: like(`\b(?:always|never)(?: ever)? (?:use|commit|push|force\W?push|run|merge|rebase|` +
			`squash|edit|touch|modify|deploy|ask|write|prefer|follow|put|pin|hard-?code|mock|log|rely|` +
			`reply|respond|answer|explain|tell|confirm|assume|guess) \S`)}},
		{3, Constraint, wording{
			shape:  like(`^(?:(?:can|could|would|please|you|we|make sure|be sure|to|must|should) )*(?:always|never) \w+ \S`),
			except: report,
		}},
		{2, Constraint, wording{
			phrases: `from now on, going forward, moving forward, next time, in future, in the future, as a rule`,
		}},
		{1, "", wording{phrases: `always, never, ever`, except: report}},
		{3, Constraint, wording{
			phrases: `must, mustn't, has to, have to, need to be, needs to be, should never, should always, can never, can only,
				may only, we can't, ^can't use, we require, it is required, it's important that, i want every, i want all, ^nobody,
				^no one`,
			except: guess,
		}},
		{1, Constraint, wording{phrases: `should, shouldn't, need, needs, requires, may`, except: guess}},
		{3, Constraint, wording{shape: like(`^(?:don't|avoid|only) `+enHabit+` \S`, `^(?:use|avoid|prefer|stick to|stick with) \S`,
			`^no (?:\S+ ){1,3}(?:in|on|without|anywhere|allowed)\b`, `^(?:keep|name|prefix|put|write|store) (?:\w+ ){0,2}\w+s `)}},
		{2, Constraint, wording{
			shape: like(`^(?:when|if) you (?:add|change|touch|create|write|make|give|edit|open) `, `^(?:when|before|after) \w+ing\b`),
		}},
		{4, Constraint, wording{
			phrases: `our rule, the rule is, rule here, hard rule, house rule, house style, team rule, ^rule$, convention,
				conventions, team policy, company policy, our policy, the policy is, ^policy$, style guide, our standard,
				definition of done, legal requirement, compliance, non-negotiable, how we do, not allowed, allowed to, banned,
				forbidden, forbids, prohibited, off limits, off-limits, mandatory, sure you always, sure to always`,
		}},
		{6, Correction, wording{
			phrases: `i told you, already told you, keep telling you, how many times, for the last time, you keep, ^correction,
				quick correction`,
			shape:  like(`^(?:\w+ you (?:please )?)?(?:stop|quit) \w+ing \S`),
			except: like(`^stop \w+ing (?:and|so|it|the tests)\b`),
		}},
		{2, Correction, wording{shape: like(`\bit's \S+(?: here)?\snot \S`, `\bnot \S+\sit's \S`)}},
		{1, Correction, wording{
			phrases: `^no$, ^nope, ^nah, ^wrong, ^no we, ^no that's, that's wrong, that's not, incorrect, ^actually, ^not quite`,
		}},
	}
}

// englishFacts are the signs of being told how things are.
func englishFacts() []sign {
	const we = `\b(?:we|i|team|product)(?:'ve| have| has)?(?: all| finally| already| just)? `
	return []sign{
		{6, Decision, wording{
			phrases: `^decision$, ^decided$, final decision, ^decision from, the decision is, the plan is, settled on,
				standardize on, standardise on`,
			shape: like(we+`(?:decided|agreed|chose|picked|standardi[sz]ed|opted|went with|adopted|got rid of|stopped using|`+
				`(?:switched|migrated|moved) (?:to|from|off|away))\b`,
				`\b(?:we're|were|we are|we'll|we will|let's)(?: be| going to)? (?:go(?:ing)? with|stick(?:ing)?|standardi[sz]ing|`+
					`stay(?:ing)? on|adopt(?:ing)?|`+
					`dropping|deprecating|phasing out|(?:switching|moving|migrating) (?:to|from|off))\b`),
			except: like(`\b(?:decided|agreed) (?:nothing|to (?:roll|revert|take|wait|try|meet|skip))\b`,
				`\b(?:chose|picked|go with|i switched to) the \w+`),
		}},
		// What "we" do, in the present tense.
		{4, Decision, wording{
			shape: like(`\bwe`+enAdverb+` \w+ \S`, `\b(?:we're|^were|we are)(?: not| still)? (?:on|using|an?) \S`,
				`\bwe(?:'ll| will)(?: be)? us(?:e|ing)\b`),
			except: like(`\bwe` + enAdverb + ` (?:\w+[^e]ed|need|have|had|want|are|were|get|got|did|(?:did|have|are|were)n't|` +
				`can|could|should|would|must be|went|chose|saw|made|ran|lost|found|keep \w+ing)\b`),
		}},
		{4, "", wording{
			phrases: `fyi, btw, by the way, heads up, heads-up, in mind, so you know, for the record, for context, good to know,
				be aware, ^gotcha, ^careful, ^beware, watch out, ^reminder, ^important, ^nb, ^psa, remember that, remember this,
				remember it, on purpose, intentional, by design, bitten, the reason`,
		}},
		// A subject that is a kind of thing.
		{2, "", wording{
			shape: like(enKind + `(?:is|are|aren't|must|should|may|needs?|requires?|ha(?:ve|s)|go(?:es)?|gets?|lives?|` +
				`belongs?|can|can't|only|always|never|use|run|start|come|stay|happen)\b`),
			except: like(`^(?:the|this|my) .*`, `\b(?:is|are) \w+ing\b`),
		}},
		{1, "", wording{
			phrases: `all, every, any, each, everything, anything, everyone, everywhere, anywhere, nowhere, only, our, whenever,
				automatically`,
			shape: like(`\b(?:for|in|use) (?:\S+ )?(?:\w+[^siu\W]s|code)$`),
		}},
		// Where things belong, and what they are for.
		{3, "", wording{
			phrases: `deprecated, frozen, immutable, read-only, legacy, source of truth, dead code, pinned, protected, idempotent,
				by hand, manually, directly, straight to, means, stands for, belong, belongs, owns, shares, expects, depends on,
				depend on, relies on, rely on, talks to, listens on, runs on, reads from, writes to, resets`,
			shape: like(`\b(?:lives?|go(?:es)?|comes?|stays?|sits?) (?:in|into|under|at|through|via|from|against|next to|behind)\b`,
				`\b(?:is|are|gets?)(?: always| never| only| ever| all)* (?:stored|kept|owned|handled|managed|generated|called|`+
					`named|written|read|sent|shared|deployed|`+
					`hosted|built|defined|configured|served|overwritten|reserved|for)\b`,
				`\b(?:is|are|gets?) (?:always|never|only) \w+(?:ed|en)\b`,
				`\b(?:is|are) (?:never|always) in\b`),
			except: like(`\bis never (?:called|used|\w+ed$)`),
		}},
		// One thing and not another.
		{2, "", wording{
			phrases: `^not, instead of, rather than, no longer, only$`,
			shape:   like(`\n(?:no|never|it's) \S`, `\w \S+ not \S+$`, `\b(?:use|prefer|like) .* over `),
			except:  like(`\b(?:does|did|is|are|was|will) not\b`),
		}},
		// A reason, or what would come of it.
		{2, "", wording{
			phrases: `because, cause, since we, since it, since that's, otherwise, unless, or it, or the, or else, or they, or you,
				that's why, ^so`,
		}},
	}
}

// englishTastes are the signs of being told about the user.
func englishTastes() []sign {
	return []sign{
		{6, Preference, wording{
			phrases: `my preference, my preferred, my favorite, my favourite, ^call me, my name is, my timezone, my editor,
				my shell, my main, team prefers, a fan of, can't stand, for me than, better for me, keep your answers,
				keep your replies, keep answers, keep your responses, be concise, be more concise, be brief`,
			shape: like(`\b(?:i|we)`+enAdverb+` (?:prefer|favou?r) \S`,
				`\b(?:i|we)(?:'?d| would) (?:rather|prefer) (?:.* (?:than|over) |(?:that )?you (?:ask|always|never))`,
				`\bi (?:like|hate|don't like|love) (?:it when you|when you|my)\b`, `^i (?:always|never|don't) want\b`),
			except: like(`\bprefer (?:not to|option|the \w+ (?:one|you))\b`),
		}},
		{4, Preference, wording{
			shape: like(`\bi`+enAdverb+` (?:like|love|hate|dislike|use|work|find|tend|write|read|review|code) \S`,
				`^i(?:'m| am) (?:an? |the only |(?:\w+ )?new to |used to |colou?r ?blind|dyslexic|based |not an? |`+
					`on (?:an? )?(?:mac|windows|linux|arch|ubuntu))`),
			except: like(`\b(?:like|love|hate|use|find|work on) (?:the|you|to (?:say|ask)|when)\b`),
		}},
		// How to be talked to.
		{1, "", wording{
			phrases: `to me, with me, for me, give me, show me, ask me, tell me, answers, replies, explanations, explain, emojis,
				summaries, apologize, apologise`,
		}},
	}
}

// englishDoubts are the signs of talk about the work at hand.
func englishDoubts() []sign {
	return []sign{
		// One thing on a screen.
		{-4, "", wording{
			phrases: `button, modal, dropdown, spinner, sidebar, navbar, footer, toast, tooltip, icon, page, screen, banner,
				checkbox, form, click, clicks, blue, red, green`,
		}},
		// What has just happened.
		{-2, "", wording{
			phrases: `still, again, now$, already, just got, yesterday, lately, suddenly, since the, sometimes, lol, haha, thanks,
				sorry, let me`,
			shape: like(`\b(?:i|it|you|that) (?:just |never )?(?:\w+[^e]ed|was|had|did|didn't|forgot|ran|made|went)\b`,
				`\b(?:is|are|it's|you're|i'm) [a-z]+ing(?: |$)`),
		}},
		// An order about one thing.
		{-3, "", wording{
			shape: like(`\A(?:don't |only |just )?(?:`+enHabit+`|leave|do|change) (?:the|an?|it|that|anything)\b`, `^(?:use|don't|no) .* here\z`),
		}},
		{-3, "", wording{phrases: `don't bother, don't worry, no need, enough$, is fine, another one, unrelated`}},
		// What one piece of work is to be like.
		{-3, "", wording{
			shape: like(`^(?:it|the (?:new \w+|(?:\w+ )?(?:function|script|method|test|fix|output|result))) (?:must|should|needs|has to)\b`),
		}},
	}
}
