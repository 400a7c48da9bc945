package contradict

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestContradictions(t *testing.T) {
	for _, c := range []struct{ a, b, values string }{
		{"The API timeout is 30 seconds.", "API timeout is set to 2 minutes, because uploads are slow.", "30 seconds|2 minutes"},
		{"The cache TTL is 30s", "The cache TTL is 5m", "30s|5m"},
		{"The dev server listens on port 8080.", "The dev server listens on port 9090.", "8080|9090"},
		{"Production runs Postgres 15.4", "Production runs Postgres 16", "15.4|16"},
		{"Failed jobs are retried three times", "Failed jobs are retried 5 times", "three|5"},
		{"Releases go out on Tuesdays", "Releases go out on Thursday", "Tuesdays|Thursday"},
		{"Webhooks are retried for 72 hours, after which we give up", "Webhooks are retried for 1 day", "72 hours|1 day"},
		{"Backups run nightly", "Backups run weekly", "nightly|weekly"},
		{"The default branch is main", "The default branch is master", "main|master"},
		{"The database is Postgres", "Our database is MySQL. Ask Ann why.", "Postgres|MySQL"},
		{"We use pnpm for installs", "Decision: use yarn for installs", "pnpm|yarn"},
		{"Ann prefers black tea", "Ann prefers green tea", "black|green"},
		{"Migrations live in db/migrations", "Migrations live in internal/schema", "db/migrations|internal/schema"},
		{"log level: debug", "Log level = warn", "debug|warn"},
		{"Use tabs, not spaces", "Use spaces instead of tabs", "tabs|spaces"},
		{"服务端口是8080", "服务端口是9090", "8080|9090"},
		{"Billing retries failed charges", "Billing doesn’t retry failed charges", "|"},
		{"Always squash commits before merging", "Never squash commits before merging.", "|"},
		{"We deploy on Fridays", "We no longer deploy on Fridays, since the outage", "|"},
		{"Force pushes are allowed", "Force pushes are forbidden", "|"},
		{"The audit log is enabled in staging", "The audit log is disabled in staging", "|"},
		{"发布前要运行测试", "发布前不要运行测试", "|"},
	} {
		var got []string
		for _, p := range Find([]string{"An unrelated note", c.a, c.b}) {
			got = append(got, fmt.Sprint(p.A, p.B, " ", p.Values[0], "|", p.Values[1]))
		}
		if want := "1 2 " + c.values; !slices.Equal(got, []string{want}) {
			t.Errorf("%q against %q: got %q, want %q", c.a, c.b, got, want)
		}
	}
}

func TestNoFalseAlarm(t *testing.T) {
	for _, texts := range [][]string{
		{"Staging listens on port 8080", "Production listens on port 9090"},
		{"The timeout is 30 seconds in staging", "The timeout is 60 seconds in production"},
		{"The timeout is 60 seconds", "The timeout is 1 minute"},
		{"The page limit is 1,000 rows", "The page limit is 1000 rows"},
		{"Billing worker 1 uses Redis", "Billing worker 2 uses Redis"},
		{"Shard 1 is on host 3", "Shard 2 is on host 4"},
		{"Error 404 means a missing invoice", "Error 410 means a missing invoice"},
		{"The seat limit is 5 for plan 1", "The seat limit is 5 for plan 2"},
		{"The payment API is fast", "The payment API is idempotent"},
		{"The payment API is public", "The payment API is versioned"},
		{"Ann likes tea", "Ann likes cycling"},
		{"Never use floats for money", "Never use strings for money"},
		{"Do not use floats for money", "Use integers for money"},
		{"Use pnpm, not npm", "Use pnpm", "Don't use npm", "Use pnpm rather than yarn"},
		{"Tracing is not disabled", "Tracing is enabled"},
		{"Never force-push to main", "Do not force-push to main"},
		{"The build was 5 minutes", "The build was 7 minutes"},
		{"Is the default branch main?", "Is the default branch master?"},
		{"The portal uses React", "The portal also uses Vite"},
		{"The portal uses React", "The portal uses Vite", "The portal uses Redux", "The portal uses Sass"},
		{"Staging is small. The timeout is 5s.", "Production is big. The timeout is 9s."},
		{"Billing: Stripe sends webhooks", "Billing: Adyen sends webhooks"},
		{"Gotcha: flaky", "Gotcha: slow"},
		{"Run the tests before merging", "Don't run the tests after merging"},
		{"The upload limit is 5 MB", "The upload limit is 30 seconds"},
		{"", "...", "not", "no, not"},
	} {
		if found := Find(texts); len(found) > 0 {
			t.Errorf("%q: %+v", texts, found)
		}
	}
}

func TestRepeatedTextsAreReportedOnce(t *testing.T) {
	texts := slices.Repeat([]string{"Deploys need approval", "Deploys do not need approval"}, 500)
	if found := Find(texts); !slices.Equal(found, []Pair{{A: 0, B: 1}}) {
		t.Errorf("%d pairs, want the first alone", len(found))
	}
}

func FuzzFind(f *testing.F) {
	f.Add("Use tabs, not spaces", "The limit is 1,000 ms: v2.")
	f.Add("不要, not", strings.Repeat("é", 700))
	f.Fuzz(func(t *testing.T, a, b string) {
		if len(Find([]string{a, b})) != len(Find([]string{b, a})) {
			t.Error("the order of the texts matters")
		}
	})
}

func BenchmarkFind(b *testing.B) {
	texts := make([]string, 10_000)
	for i := range texts {
		texts[i] = fmt.Sprintf("The retry limit of service-%d is %d in the billing cluster, because of the outage.", i/2, i%7)
	}
	for b.Loop() {
		Find(texts)
	}
}
