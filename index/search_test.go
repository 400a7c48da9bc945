package index_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

type query = index.Query

func TestFindsWhatPeopleType(t *testing.T) {
	t.Parallel()
	s := holding(t,
		"retry: Billing retries use backoff, see pay/retry.go",
		"billing: Billing runs nightly",
		"camel: Call parseHTTPRequest before routing",
		"parts: We parse each request that arrives over HTTP",
		"snake: Raise max_open_conns with care",
		"cpp: The engine is C++", "csharp: The plug is C#", "c: The driver is C",
		"dotnet: The kiosk needs .NET", "net: Mend the fishing net",
		"version: Pinned at v1.22.3", "other: Pinned at v1.3.22",
		"accents: Zoë prefers the café in Straßburg",
		"wide: ＡＢＣ１２３ ｶﾞｲﾄﾞ",
		"zh: 发布前先运行make检查数据库", "zh2: 发现问题请联系数字团队",
		"ja: 請求書は月末に送ります", "ko: 배포는 금요일에 하지 않습니다", "th: ห้ามลบฐานข้อมูล",
		"ru: Резервные копии хранятся неделю", "ar: يتم حفظ الفواتير لمدة سنة", "hi: भुगतान हर महीने होता है",
		"irregular: The children wrote indices",
		"k8s: Kubernetes evicts the worker", "sso: 员工通过单点登录访问", "pr: Keep each pull request small",
		"idem: Handlers must be idempotent", "timeout: The timeout is 30s", "spaced: The check list is laminated",
		"emoji: Party 🎉", "hamlet: To be or not to be",
		"labelled: Amounts are integers\ntags: [money]\naliases: [minor units]\nanchors: [{path: ledger/post.go}]",
	)
	for text, want := range map[string]string{
		"why doesn't billing use backoff?": "retry", "retry.go": "retry", "pay/retry.go": "retry",
		"parseHTTPRequest": "camel", "parsehttprequest": "camel", "parse_http_request": "camel",
		"maxOpenConns": "snake", "conns": "snake",
		"c++": "cpp", "C#": "csharp", "c": "c", ".NET": "dotnet", "dotnet": "dotnet",
		"1.22": "version", "v1.22.3": "version",
		"zoe": "accents", "CAFE": "accents", "strassburg": "accents", "abc123": "wide", "ガイド": "wide",
		"数据库": "zh", "发布": "zh", "make": "zh", "怎么检查数据库？": "zh", "database": "zh",
		"請求書": "ja", "배포": "ko", "ฐานข้อมูล": "th", "резервная копия": "ru", "فواتير": "ar", "भुगतान": "hi",
		"child": "irregular", "write": "irregular", "index": "irregular",
		"k8s": "k8s", "SSO": "sso", "single sign-on": "sso", "PRs": "pr",
		"idemp": "idem", "idempotnet": "idem", "hanlders": "idem", "time out": "timeout", "checklist": "spaced", "30 seconds": "timeout",
		"🎉": "emoji", "to be or not": "hamlet",
		"money": "labelled", "minor unit": "labelled", "post.go": "labelled",
	} {
		s.expectFirst(text, want)
	}
	s.expect(query{Text: "发布"}, "zh") // not 发现, which shares a character
	s.expect(query{Text: "the zebra"}, "")
	s.expect(query{Text: "abc456"}, "") // shares only a fragment with ABC123
}

func TestScoresAreBM25(t *testing.T) {
	t.Parallel()
	s := holding(t, "a: plum kiwi kiwi", "b: plum kiwi lime mango pear", "c: plum fig", "d: plum date",
		"gone: plum kiwi kiwi kiwi\nstatus: retracted")
	const k1, b, memories, mean = 0.9, 0.4, 4, 3.0
	idf := math.Log(1 + (memories-2+0.5)/(2+0.5))
	hits := s.search(query{Text: "kiwi"}).Hits
	for i, doc := range []struct{ count, length float64 }{{2, 3}, {1, 5}} {
		want := idf * doc.count * (k1 + 1) / (doc.count + k1*(1-b+b*doc.length/mean))
		if got := hits[i].Reasons[0].Points; math.Abs(got-want) > 1e-4 {
			t.Errorf("%s has %v points for the word, want %v", hits[i].ID, got, want)
		}
	}
	s.expectFirst("plum fig", "c")
}

func TestTiersOrderOnlyWhatRelevanceChose(t *testing.T) {
	t.Parallel()
	s := holding(t,
		"best: kiwi mango lime",
		"deprecated: some kiwi mango\nstatus: deprecated\nreview_state: published",
		"reviewed: a lime among very many other fruits\nreview_state: published",
		"edited: a mango\nreview_state: approved\napproved_hash: 0000000000000000",
		"rejected: kiwi mango lime\nreview_state: rejected",
		"archived: kiwi mango lime\nstatus: archived",
		"expired: kiwi mango lime\nexpires_at: 2026-06-01",
	)
	s.expect(query{Text: "kiwi mango lime"}, "reviewed best edited deprecated")
	s.expect(query{Text: "kiwi mango lime", Limit: 1}, "best")
	s.expect(query{Text: "kiwi mango lime", AllWords: true}, "best")
	s.expect(query{Text: "mango", Filter: func(e index.Entry) bool { return e.ID == "edited" }}, "edited")
	s.expect(query{Text: "lime kiwi", Limit: 3, State: func(index.Entry) memex.ReviewState { return memex.Proposed }}, "best reviewed deprecated")
}

func TestAFilterReachesPastBetterMatches(t *testing.T) {
	t.Parallel()
	s := holding(t, "odd: a widget that is named among a great many other things\ntype: gotcha")
	s.fill(200)
	s.expect(query{Text: "widget shelf", Filter: func(e index.Entry) bool { return e.Type == memex.TypeGotcha }}, "odd")
}

func TestASupersededMatchLeadsToItsSuccessor(t *testing.T) {
	t.Parallel()
	s := holding(t,
		"first: We use zookeeper\nstatus: superseded\nsuperseded_by: second",
		"second: We use zookeeper and consul\nstatus: superseded",
		"third: Now it is etcd\nsupersedes: second",
		"ping: pinball\nstatus: superseded\nsuperseded_by: pong", "pong: pinball\nstatus: superseded\nsuperseded_by: ping",
		"orphan: pinball\nstatus: superseded\nsuperseded_by: nobody",
	)
	s.expect(query{Text: "zookeeper"}, "third")
	s.expect(query{Text: "pinball"}, "")
	if got := s.search(query{Text: "consul"}).Hits[0].Replaces; got != "second" {
		t.Errorf("found through %q", got)
	}
}

func TestPhrases(t *testing.T) {
	t.Parallel()
	s := holding(t, "together: The connection pool is full", "apart: The pool lost a connection",
		"across: Mind the connection\ntags: [pool]", "kiwi: A kiwi")
	s.expect(query{Text: `"connection pool"`}, "together")
	s.expect(query{Text: `“pool is full”`}, "together")
	s.expect(query{Text: `"pool connection"`}, "")
	s.expect(query{Text: `"connection pool" kiwi`}, "together kiwi")
	s.expectFirst(`what about "lost connection pool" errors`, "apart") // misquoted, so loose words
	s.expectFirst(`"lost`, "apart")
}

func TestDeclaredSynonyms(t *testing.T) {
	t.Parallel()
	s := holding(t, "pair: A nickname\nalias: Big Bird\ntarget: paycore", "name: paycore restarts hourly", "nick: Big Bird is slow",
		"dead: Another\nalias: walrus\ntarget: paycore\nstatus: archived")
	nameOnly := func(e index.Entry) bool { return e.ID != "pair" }
	s.expect(query{Text: "big bird", Filter: nameOnly}, "nick name")
	s.expect(query{Text: "paycore", Filter: nameOnly}, "name nick")
	s.expect(query{Text: "walrus"}, "")
	s.expect(query{Text: "walrus", Synonyms: [][]string{{"Walrus", "hourly"}}}, "name")
}

func TestTyposOnlyWhenNothingMatches(t *testing.T) {
	t.Parallel()
	s := holding(t, "mango: ripe mango", "tango: dance the tango")
	s.expect(query{Text: "mango"}, "mango")
	s.expect(query{Text: "tnago"}, "tango")
	s.expect(query{Text: "ma"}, "")
	s.expect(query{Text: "ma", Prefix: true}, "mango")
	s.expect(query{Text: "ma ", Prefix: true}, "")
}

func TestDates(t *testing.T) {
	t.Parallel()
	s := holding(t, "march: The outage hit invoices\ncreated_at: 2026-03-10", "june: The outage hit invoices\ncreated_at: 2026-06-10",
		"earlier: The outage hit invoices\ncreated_at: 2025-09-02")
	s.expectFirst("outage in March", "march")
	s.expectFirst("outage on 2 September 2025", "earlier")
	s.expectFirst("outage 去年", "earlier")
	s.expect(query{Text: "what happened last week?"}, "june")
	s.expect(query{Text: "zebra last week"}, "")
}

func TestNeighboursNeverOutrankAMatch(t *testing.T) {
	t.Parallel()
	turn := func(id, content string, second int) string {
		return fmt.Sprintf("%s: %s\nsource: import\nsession: talk\ncreated_at: 2026-01-05T10:00:%02dZ", id, content, second)
	}
	s := holding(t, turn("question", "Which kiwi? kiwi kiwi", 1), turn("answer", "The golden sort", 2)+"\nreview_state: published\nimportance: 5",
		turn("after", "Fine", 3), turn("far", "Goodbye", 4),
		"long: "+strings.Repeat("padding ", 2000)+"kiwi\nimportance: 1", "stranger: Unrelated\nsession: other")
	s.expect(query{Text: "kiwi"}, "question long answer after")
	s.expect(query{Text: "kiwi", Limit: 2}, "question long")
	s.expect(query{Text: "kiwi", AllWords: true}, "question long")

	// The neighbour has every advantage: the exact form, and the highest importance.
	s = holding(t, turn("exact", "Mangoes", 1), turn("next", "Fine", 2)+"\nimportance: 5",
		"long: "+strings.Repeat("padding ", 2000)+"mango\nimportance: 1")
	s.fill(20)
	s.expect(query{Text: "mangoes", Limit: 2}, "exact long")
}

func TestAQuestionInAConversationYieldsToAStatement(t *testing.T) {
	t.Parallel()
	s := holding(t, "asks: Is it a kiwi?\nsource: import\nsession: talk", "tells: It is a kiwi\nsource: import\nsession: talk\ncreated_at: 2026-01-04")
	s.expect(query{Text: "kiwi"}, "tells asks")
}

func TestEverydayWordsWeighLess(t *testing.T) {
	t.Parallel()
	s := holding(t, "kafka: Kafka\ncreated_at: 2026-01-01", "several: Several", "finish: Finish", "container: Container\ncreated_at: 2026-01-01", "wine: Wine")
	s.expect(query{Text: "several finished kafka"}, "kafka finish several")
	s.expect(query{Text: "finish containers"}, "container finish") // not a form of "contain"
	s.expect(query{Text: "wide"}, "")                              // a real word, so no typo
}

func TestOnlyAnImportedTranscriptHasNeighbours(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string]string{
		"source: import": "a b", "source: keyword": "a", "source: tool": "a", "source: import\ntype: decision": "a",
	} {
		s := holding(t, "a: Staging is reset nightly\nsession: s\n"+keys, "b: The logo is teal\nsession: s\n"+keys)
		s.expect(query{Text: "staging"}, want)
	}
}

func TestNeitherACapitalNorAnAsideChangesAScore(t *testing.T) {
	t.Parallel()
	s := holding(t, "old: Redis holds sessions\ncreated_at: 2024-01-01", "new: Jobs wait in Redis\ncreated_at: 2026-06-16")
	s.fill(20)
	lead := func(text string) float64 {
		hits := s.search(query{Text: text}).Hits
		return hits[0].Score / hits[1].Score
	}
	for _, text := range []string{"is it Redis", "is it still redis", "is it redis now", "how do I redis"} {
		if got, want := lead(text), lead("is it redis"); math.Abs(got-want) > 0.01 {
			t.Errorf("%q puts the first %.2f times ahead, want %.2f", text, got, want)
		}
	}
}

func TestAWordThatReadsAsADateStillCountsAsAWord(t *testing.T) {
	t.Parallel()
	s := holding(t, "keys: Key length went from 2048 to 4096 bits", "owner: The pager goes to April Chen")
	s.fill(20)
	for _, question := range []string{"why did we move from 2048 bits", "does the pager go to April"} {
		if got := s.search(query{Text: question}).Hits[0].Confidence; !got.AtLeast(index.Medium) {
			t.Errorf("%q is graded %s", question, got)
		}
	}
}

func TestRejectedMemoriesAreFoundOnlyWhenAskedFor(t *testing.T) {
	t.Parallel()
	s := holding(t, "no: Try PgBouncer\nreview_state: rejected", "gone: PgBouncer\nreview_state: rejected\nstatus: archived")
	s.expect(query{Text: "PgBouncer"}, "")
	s.expect(query{Text: "PgBouncer", Rejected: true}, "no")
}

func TestAWordCountsMoreNearTheStart(t *testing.T) {
	t.Parallel()
	s := holding(t, "late: Nobody on the third floor eats kiwi", "early: Kiwi nobody on the third floor eats\ncreated_at: 2025-01-01")
	s.expectFirst("kiwi", "early")
}

func TestSalience(t *testing.T) {
	t.Parallel()
	s := holding(t, "minor: kiwi mango\nimportance: 1", "major: kiwi lime\nimportance: 5", "middling: kiwi plum")
	s.expect(query{Text: "kiwi"}, "major middling minor")
	s.expectFirst("kiwi mango", "minor")
	s.expect(query{Text: "kiwi mango", BySalience: true, Limit: 1, Salience: func(e index.Entry) float64 { return math.Pow(5, float64(e.Importance-4)) }}, "major")
}

func TestReasons(t *testing.T) {
	t.Parallel()
	var got []string
	for _, r := range holding(t, "a: Our SSO needs a webhook").search(query{Text: "单点登录 webhok"}).Hits[0].Reasons {
		got = append(got, strings.TrimSpace(r.Kind+" "+r.Query+" "+r.Match))
	}
	if got, want := strings.Join(got, ", "), "synonym 单点登录 sso, typo webhok webhook, opening, breadth, salience"; got != want {
		t.Errorf("the reasons are %s, want %s", got, want)
	}
}

func TestHighlights(t *testing.T) {
	t.Parallel()
	const content = "Café retries of parseHTTPRequest ship 数据库 in a pull request"
	result := holding(t, "a: "+content).search(query{Text: "cafe retry http deploy 数据 PR"})
	var marked []string
	for _, span := range result.Highlights(content) {
		marked = append(marked, content[span.Start:span.End])
	}
	if got, want := strings.Join(marked, "|"), "Café|retries|HTTP|ship|数据|pull request"; got != want {
		t.Errorf("marked %s, want %s", got, want)
	}
}

func TestConfidence(t *testing.T) {
	t.Parallel()
	s := holding(t, "cents: Amounts are integer cents, because floats drifted", "tests: The tests run against SQLite in memory",
		"deploy: We deploy on Tuesdays", "a: The cache is flushed by hand", "b: The cache is flushed by cron")
	s.fill(20)
	for question, want := range map[string]index.Confidence{
		"why are amounts in cents?":                            index.High,
		"which database do the tests use?":                     index.High,
		"how is the cache flushed?":                            index.Medium,
		"who reviews the mobile translations before we deploy": index.None,
	} {
		if got := s.search(query{Text: question}).Hits[0].Confidence; got != want {
			t.Errorf("%q is graded %s, want %s", question, got, want)
		}
	}
}

// Any text is a query, and its hits are well formed.
func FuzzSearch(f *testing.F) {
	for _, text := range []string{
		``, `"`, `""`, `a AND (b OR NOT c*) ^2 ~ field:"x`, `\`, "\x00\xff", `C++ .NET 1.2.3.`, `the "of the" in May 2026 last 3 days`,
		`2026年13月45日 的`, "e\u0301\u0301 ｶﾞ ﷺ ½", strings.Repeat("kiwi mango_", 1400), "2026-01-05", "yesterday", "how many kiwi are there now?",
	} {
		f.Add(text, false, true)
	}
	const content = "The kiwi of the mango_lime 数据库 C++ v1.2.3"
	snapshot := holding(f, "a: "+content+"\nsource: import\nsession: s", "b: kiwi, May 2026\nsource: import\nsession: s", "c: 的").read()
	f.Fuzz(func(t *testing.T, text string, allWords, prefix bool) {
		result, err := snapshot.Search(query{Text: text, AllWords: allWords, Prefix: prefix, Now: now()})
		if err != nil {
			t.Fatal(err)
		}
		for _, hit := range result.Hits {
			sum := 0.0
			for _, reason := range hit.Reasons {
				sum += reason.Points
			}
			if !(hit.Score > 0 && math.Abs(sum-hit.Score) < hit.Score/1000) {
				t.Errorf("%s scores %v, and its reasons %v", hit.ID, hit.Score, sum)
			}
		}
		end := 0
		for _, span := range result.Highlights(text) {
			if span.Start < end || span.End <= span.Start || span.End > len(text) {
				t.Errorf("bad span %v", span)
			}
			end = span.End
		}
	})
}
