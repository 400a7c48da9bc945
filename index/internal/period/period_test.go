package period

import (
	"fmt"
	"testing"
	"time"
)

// now is a Wednesday.
func now() time.Time { return time.Date(2026, time.June, 17, 12, 0, 0, 0, time.UTC) }

func TestFind(t *testing.T) {
	for query, want := range map[string]string{
		"what broke in March?":     "March 2026-03-01 2026-04-01 yearly",
		"on May 8, 2023, at noon":  "May 8, 2023 2023-05-08 2023-05-09",
		"the 3rd of Feb 2024":      "3rd of Feb 2024 2024-02-03 2024-02-04",
		"in may":                   "may 2026-05-01 2026-06-01 yearly",
		"during 2023":              "2023 2023-01-01 2024-01-01",
		"2024-02-29.":              "2024-02-29 2024-02-29 2024-03-01",
		"summer of 2022":           "summer of 2022 2022-06-01 2022-09-01",
		"Q4 2025":                  "Q4 2025 2025-10-01 2026-01-01",
		"Yesterday":                "Yesterday 2026-06-16 2026-06-17",
		"decided last week":        "last week 2026-06-08 2026-06-15",
		"last Wednesday":           "last Wednesday 2026-06-10 2026-06-11",
		"this quarter":             "this quarter 2026-04-01 2026-07-01",
		"seven months ago":         "seven months ago 2025-11-01 2025-12-01",
		"the last 3 days":          "last 3 days 2026-06-14 2026-06-17",
		"上个月的故障":                   "上个月 2026-05-01 2026-06-01",
		"在2025年3月5日":               "2025年3月5日 2025-03-05 2025-03-06",
		"十一月份":                     "十一月份 2026-11-01 2026-12-01 yearly",
		"2025年3月45日":               "2025年3月45日 2025-03-01 2025-04-01",
		"may I use port 2024":      "",
		"beans in Spring":          "",
		"the last day of a month":  "",
		"keep 3 months of backups": "",
		"保留3个月":                    "",
	} {
		got := ""
		if p, ok := Find(query, now()); ok {
			got = fmt.Sprint(query[p.Start:p.End], " ", p.From.Format(time.DateOnly), " ", p.To.Format(time.DateOnly))
			if p.Yearly {
				got += " yearly"
			}
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", query, got, want)
		}
	}
}

func TestAYearlyPeriodComesRound(t *testing.T) {
	winter, _ := Find("in winter", now())
	for date, want := range map[string]int{"2019-12-01": 0, "2020-02-20": 0, "2021-03-03": 2} {
		at, _ := time.Parse(time.DateOnly, date)
		if got := int(winter.Since(at).Hours() / 24); got != want {
			t.Errorf("%s is %d days after winter, want %d", date, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, query := range []string{"31st of Feb of 2024", "last few", "0000年00月99日", "İ in MAY.:", "1000 years ago"} {
		f.Add(query)
	}
	f.Fuzz(func(t *testing.T, query string) {
		if p, ok := Find(query, now()); ok && (!p.From.Before(p.To) || p.Start >= p.End || p.End > len(query)) {
			t.Errorf("%+v is malformed", p)
		}
	})
}
