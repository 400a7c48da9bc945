package period

import (
	"slices"
	"strings"
	"time"
)

// absolute reads a calendar date at the start of w, and returns how many words it took.
func absolute(previous string, w words, now time.Time) (Period, int) {
	if t, err := time.Parse(time.DateOnly, w.at(0)); err == nil {
		return dated(t.Year(), t.Month(), t.Day(), now), 1
	}
	if t, err := time.Parse("2006-01", w.at(0)); err == nil {
		return dated(t.Year(), t.Month(), 0, now), 1
	}
	introduced := slices.Contains([]string{"in", "during", "of", "from", "since", "last", "this", "early", "late", "mid", "around"}, previous)
	if year, ok := yearOf(w.at(0)); ok && introduced {
		return months(year, time.January, 12, now), 1
	}
	used := 0
	take := func(ok bool) bool {
		if ok {
			used++
		}
		return ok
	}
	day, ok := dayOf(w.at(0))
	if take(ok) {
		take(w.at(used) == "of")
	}
	name := w.at(used)
	month, count := monthsOf(name)
	if !take(count > 0) {
		return Period{}, 0
	}
	if day == 0 {
		day, ok = dayOf(w.at(used))
		take(ok)
	}
	if _, ok := yearOf(w.at(used + 1)); ok {
		take(w.at(used) == "of")
	}
	year, ok := yearOf(w.at(used))
	take(ok)
	// Alone, "may", "spring" and "dec" are more likely something else.
	if used == 1 && (len(name) <= 3 && name[0] != 'q' || count > 1 && name[0] != 'q') && (!introduced || name == "spring") {
		return Period{}, 0
	}
	if count > 1 {
		return months(year, month, count, now), used
	}
	return dated(year, month, day, now), used
}

func yearOf(s string) (int, bool) { return number(s, 1970, 2200) }

func dayOf(s string) (int, bool) {
	for _, suffix := range [...]string{"st", "nd", "rd", "th"} {
		s = strings.TrimSuffix(s, suffix)
	}
	return number(s, 1, 31)
}

// monthsOf reads the name of a month, a quarter or a northern season.
func monthsOf(name string) (first time.Month, count int) {
	for m := time.January; m <= time.December; m++ {
		if full := m.String(); strings.EqualFold(name, full) || strings.EqualFold(name, full[:3]) || m == time.September && name == "sept" {
			return m, 1
		}
	}
	if i := slices.Index([]string{"q1", "q2", "q3", "q4"}, name); i >= 0 {
		return time.Month(1 + 3*i), 3
	}
	if i := slices.Index([]string{"spring", "summer", "autumn", "winter"}, name); i >= 0 {
		return time.Month(3 + 3*i), 3
	}
	return 0, 0
}

// relative reads a time that is counted from now.
func relative(w words, now time.Time) (Period, int) {
	first, second := w.at(0), w.at(1)
	found := func(p Period, ok bool, used int) (Period, int) {
		if !ok {
			return Period{}, 0
		}
		return p, used
	}
	switch first {
	case "today", "yesterday":
		p, ok := unitAgo("day", slices.Index([]string{"today", "yesterday"}, first), now)
		return found(p, ok, 1)
	case "this":
		p, ok := unitAgo(second, 0, now)
		return found(p, ok, 2)
	case "last", "past", "previous":
		if n, ok := countOf(second); ok {
			p, ok := unitAgo(w.at(2), n, now)
			p.To = now
			return found(p, ok, 3)
		}
		for ago := 1; ago <= 7; ago++ {
			if day, _ := unitAgo("day", ago, now); strings.EqualFold(second, day.From.Weekday().String()) {
				return day, 2
			}
		}
		p, ok := unitAgo(second, 1, now)
		if first == "past" {
			p.To = now
		}
		return found(p, ok && second != "day", 2) // "the last day of the month"
	}
	n, counted := countOf(first)
	p, ok := unitAgo(second, n, now)
	return found(p, ok && counted && w.at(2) == "ago", 3)
}

func countOf(s string) (int, bool) {
	if i := slices.Index([]string{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}, s); i >= 0 {
		return i + 1, true
	}
	switch s {
	case "a":
		return 1, true
	case "few":
		return 3, true
	}
	return number(s, 1, 1000)
}

// unitAgo returns the calendar day, week, month, quarter or year that lies n before now's.
func unitAgo(unit string, n int, now time.Time) (Period, bool) {
	year, month, day := now.Date()
	today := dated(year, month, day, now).From
	switch strings.TrimSuffix(unit, "s") {
	case "day":
		return Period{From: today.AddDate(0, 0, -n), To: today.AddDate(0, 0, 1-n)}, true
	case "week":
		monday := today.AddDate(0, 0, -int(now.Weekday()+6)%7-7*n)
		return Period{From: monday, To: monday.AddDate(0, 0, 7)}, true
	case "month":
		return months(year, month-time.Month(n), 1, now), true
	case "quarter":
		return months(year, month-(month-1)%3-time.Month(3*n), 3, now), true
	case "year":
		return months(year-n, time.January, 12, now), true
	}
	return Period{}, false
}
