// Package period finds the stretch of time that a query speaks of, in English
// or Chinese: "in March", "8 May 2023", "last week", "上个月".
package period

import (
	"strconv"
	"strings"
	"time"

	"github.com/open-memex/open-memex/internal/lazy"
)

// Period is the time from From up to To.
type Period struct {
	From, To time.Time
	// Yearly is set if the query named no year, so that every year's March will do.
	Yearly bool
	// Start and End are where the query says it, in bytes.
	Start, End int
}

// Since returns how long after p the time t is: 0 within p, negative before it.
func (p Period) Since(t time.Time) time.Duration {
	from, to := p.From, p.To
	if p.Yearly {
		years := t.In(from.Location()).Year() - from.Year()
		if from.AddDate(years, 0, 0).After(t) {
			years--
		}
		from, to = from.AddDate(years, 0, 0), to.AddDate(years, 0, 0)
	}
	if t.Before(from) {
		return t.Sub(from)
	}
	return max(0, t.Sub(to.Add(-time.Nanosecond)))
}

// Find returns the first period in query. Days begin in now's time zone.
func Find(query string, now time.Time) (Period, bool) {
	if p, ok := findChinese(query, now); ok {
		return p, true
	}
	words := split(query)
	for i := range words {
		previous := ""
		if i > 0 {
			previous = words[i-1].text
		}
		p, used := absolute(previous, words[i:], now)
		if used == 0 {
			p, used = relative(words[i:], now)
		}
		if used > 0 {
			p.Start, p.End = words[i].start, words[i+used-1].end
			return p, true
		}
	}
	return Period{}, false
}

type word struct {
	text       string
	start, end int
}

type words []word

// at returns "" past the end.
func (w words) at(i int) string {
	if i < len(w) {
		return w[i].text
	}
	return ""
}

// split keeps 2024-03-05 and v1.2024 whole, and lowers the case.
func split(query string) (all words) {
	for i := 0; i < len(query); {
		n := strings.IndexAny(query[i:], " \t\n,;?!()\"'")
		if n < 0 {
			n = len(query) - i
		}
		if text := strings.TrimRight(query[i:i+n], ".:"); text != "" {
			all = append(all, word{strings.ToLower(text), i, i + len(text)})
		}
		i += n + 1
	}
	return all
}

// number is 0 for anything outside the range.
func number(s string, least, most int) (int, bool) {
	n, err := strconv.Atoi(s)
	if err != nil || n < least || n > most {
		return 0, false
	}
	return n, true
}

// dated returns a day, or with day 0 a month. Year 0 is any year.
func dated(year int, month time.Month, day int, now time.Time) Period {
	p := Period{Yearly: year == 0}
	if p.Yearly {
		year = now.Year()
	}
	p.From = time.Date(year, month, max(1, day), 0, 0, 0, 0, now.Location())
	p.To = p.From.AddDate(0, 0, 1)
	if day == 0 {
		p.To = p.From.AddDate(0, 1, 0)
	}
	return p
}

// months returns count months, from the given one on.
func months(year int, first time.Month, count int, now time.Time) Period {
	p := dated(year, first, 0, now)
	p.To = p.From.AddDate(0, count, 0)
	return p
}

var chineseDate = lazy.Regexp(`(?:(\d{4})\s*年\s*)?(\d{1,2}|十[一二]?|[一二三四五六七八九])\s*月份?(?:\s*(\d{1,2})\s*[日号])?|(\d{4})\s*年`)

func findChinese(query string, now time.Time) (Period, bool) {
	if !strings.ContainsAny(query, "年月周天期") {
		return Period{}, false
	}
	if m := chineseDate().FindStringSubmatch(query); m != nil {
		year, _ := number(m[1]+m[4], 0, 9999)
		day, _ := number(m[3], 0, 31)
		month, ok := number(m[2], 1, 12)
		for i, name := range strings.Fields("一 二 三 四 五 六 七 八 九 十 十一 十二") {
			if name == m[2] {
				month, ok = i+1, true
			}
		}
		p := months(year, time.January, 12, now)
		if ok {
			p = dated(year, time.Month(month), day, now)
		}
		p.Start = strings.Index(query, m[0])
		p.End = p.Start + len(m[0])
		return p, ok || year != 0
	}
	for _, phrase := range []struct {
		names, unit string
		ago         int
	}{
		{"今天", "day", 0}, {"昨天", "day", 1}, {"前天", "day", 2}, {"本周 这周 这个星期", "week", 0}, {"上周 上星期 上个星期", "week", 1},
		{"本月 这个月", "month", 0}, {"上个月 上月", "month", 1}, {"今年", "year", 0}, {"去年", "year", 1},
	} {
		for name := range strings.FieldsSeq(phrase.names) {
			if i := strings.Index(query, name); i >= 0 {
				p, _ := unitAgo(phrase.unit, phrase.ago, now)
				p.Start, p.End = i, i+len(name)
				return p, true
			}
		}
	}
	return Period{}, false
}
