package redact

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/memex"
)

// Made-up secrets are put together here, so that no scanner takes this file for a leak.
func mixed(n int) string { return strings.Repeat("a7Kq9Zx2Lm", n/10+1)[:n] }
func hex(n int) string   { return strings.Repeat("3fa9c07be1", n/10+1)[:n] }
func upper(n int) string { return strings.ToUpper(mixed(n)) }

func pem(edge string) string { return "-----" + edge + " RSA PRIVATE" + " KEY-----" }

func mask(text string) (string, []Finding) { return (*Redactor)(nil).Mask(text) }

func TestProviderKeysAreMaskedAnywhere(t *testing.T) {
	samples := map[string]string{
		"private-key": pem("BEGIN") + "\n" + mixed(64) + "\nAb==\n" + pem("END"),
		"age-key":     "AGE-SECRET-" + "KEY-1" + upper(58), "jwt": "eyJ" + mixed(20) + ".eyJ" + mixed(30) + "." + mixed(43),
		"anthropic-key": "sk-ant-" + "api03-" + mixed(90), "openai-key": "sk-" + "proj-" + mixed(48),
		"open-memex-token": "omx_" + strings.Repeat("K7QZ", 13),
		"groq-key":         "gsk_" + mixed(52), "xai-key": "xai-" + mixed(80), "perplexity-key": "pplx-" + mixed(48),
		"huggingface-token": "hf_" + mixed(34), "replicate-token": "r8_" + mixed(37), "aws-key": "AKIA" + upper(16),
		"google-key": "AIza" + mixed(35), "azure-secret": "abc8Q~" + mixed(34), "alibaba-key": "LTAI" + mixed(20),
		"tencent-key": "AKID" + mixed(32), "digitalocean-token": "dop_v1_" + hex(64), "fly-token": "fo1_" + mixed(43),
		"heroku-key": "HRKU-" + mixed(60), "netlify-token": "nfp_" + mixed(36), "supabase-key": "sbp_" + hex(40),
		"planetscale-token": "pscale_pw_" + mixed(43), "databricks-token": "dapi" + hex(32),
		"tailscale-key": "tskey-auth-" + mixed(40), "vault-token": "hvs." + mixed(90),
		"terraform-token": mixed(14) + ".atlasv1." + mixed(64), "pulumi-token": "pul-" + hex(40),
		"doppler-token": "dp.pt." + mixed(43), "1password-token": "ops_eyJ" + mixed(200), "github-token": "ghp_" + mixed(36),
		"gitlab-token": "glpat-" + mixed(20), "atlassian-token": "ATATT3" + mixed(180), "npm-token": "npm_" + mixed(36),
		"pypi-token": "pypi-Ag" + mixed(70), "rubygems-key": "rubygems_" + hex(48), "docker-token": "dckr_pat_" + mixed(27),
		"circleci-token": "CCIPAT_" + mixed(60), "sonar-token": "sqp_" + hex(40), "grafana-token": "glsa_" + mixed(41),
		"sentry-token": "sntryu_" + hex(64), "newrelic-key": "NRAK-" + upper(27), "postman-key": "PMAK-" + hex(24) + "-" + hex(34),
		"linear-key": "lin_api_" + mixed(40), "notion-token": "ntn_" + mixed(46), "figma-token": "figd_" + mixed(40),
		"stripe-key": "sk_live_" + mixed(24), "square-token": "sq0atp-" + mixed(22), "shopify-token": "shpat_" + hex(32),
		"sendgrid-key": "SG." + mixed(22) + "." + mixed(43), "mailchimp-key": hex(32) + "-us14",
		"slack-token": "xoxb-" + "1234567890-" + mixed(24), "telegram-token": "123456789:AA" + mixed(33),
	}
	for _, rule := range providerRules() {
		if _, ok := samples[rule.name]; !ok && rule.name != "webhook" {
			t.Errorf("rule %s has no sample", rule.name)
		}
	}
	for name, secret := range samples {
		got, found := mask("first line\n用" + secret + ", then deploy")
		if got != "first line\n用[REDACTED], then deploy" || !slices.Equal(found, []Finding{{name, 2}}) {
			t.Errorf("%s: got %q, %v", name, got, found)
		}
	}
}

func TestSecretsAreMaskedByTheirContext(t *testing.T) {
	weak := "hunter" + "2"
	for _, c := range []struct{ form, secret string }{
		{"export API_TOKEN=§", mixed(24)},
		{"export API_TOKEN=§ && make", "madeup" + "value"},
		{`export DB_PASSWORD="§"`, "correct horse " + "battery"},
		{"PGPASSWORD=§ psql", "sword" + "fish"},
		{"DB_PASS=§", "p@ss,w0rd&" + "x!"},
		{"db:\n  password: §\n  port: 5432", "sword" + "fish"},
		{`{"client_secret": "§", "id": 4}`, hex(32)},
		{`{\"password\":\"§\"}`, weak},
		{`apiKey := "§"`, mixed(20)},
		{"aws_secret_access_key = §", mixed(20) + "/" + mixed(19)},
		{"STRIPE_KEY=§", hex(24)},
		{"HEROKU_API_KEY=§", "550e8400-e29b-41d4-a716-446655440000"},
		{"Server=db;Password=§;Pooling=true", weak},
		{"The staging password is §.", weak},
		{"the password for the admin user is `§`", weak},
		{"use password: § to log in", "Tr0ub4dor" + "&3"},
		{"**Password:** §", weak},
		{"my api key is §, keep it", hex(32)},
		{"use the token § for now", mixed(24)},
		{"数据库密码是§，别外传", weak},
		{"密钥：§", mixed(16)},
		{"postgres://app:§@db.internal:5432/app", "sword" + "fish"},
		{"redis://:§@cache", "p@ss" + "word1"},
		{"amqp://app:§@mq.internal/", "ab/c9" + "Xy7z"},
		{"app:§@tcp(db:3306)/app", weak},
		{"https://§@git.example.com/a.git", hex(40)},
		{"https://a.example/f?v=1&sig=§&x=2", mixed(40) + "%3D"},
		{"https://hooks.slack.com/services/§", "T000/B000/" + mixed(24)},
		{`curl -H "Authorization: Bearer §" x`, mixed(12)},
		{"Authorization: Basic §", "dXNlcjpw" + "YXNz"},
		{"Cookie: sid=§; theme=dark", mixed(26)},
		{"curl -s -u admin:§ https://a.example", "sword" + "fish"},
		{"mysql -u root -p§ app", weak},
		{"login --password § --verbose", weak},
		{"redis-cli -h cache -a § ping", weak},
		{"CREATE USER app WITH PASSWORD '§';", "sword" + "fish"},
		{"alter user app identified by '§'", weak},
		{"machine git.example.com login ann password §", "sword" + "fish"},
		{"log in with password § today", mixed(16)},
		{`const apiKey: string = "§"`, mixed(24)},
		{`password: str = "§"`, weak},
		{"env:\n  - name: DB_PASSWORD\n    value: §\n", weak},
		{"- name: API_TOKEN\r\n  value: \"§\"", mixed(20)},
		{"gh secret set DEPLOY --body §", mixed(30)},
		{"<password>§</password>", weak},
		{"key:\n§\nthat was all", pem("BEGIN") + "\n" + mixed(64) + "\n" + mixed(64)},
		{`{"k": "§\n"}`, pem("BEGIN") + `\n` + mixed(64) + `\n` + pem("END")},
		{"log in with username admin and password §", "Tr0ub4dor" + "-x91"},
		{"staging login is admin / §", weak},
		{"user: admin pass: §", "sword" + "fish"},
		{"Passwort: §", weak},
		{"パスワードは§です", weak},
		{"docker login -u ann -p §", weak},
		{"deploy --api-key § --force", hex(32)},
		{"define('DB_PASSWORD', '§')", "sword" + "fish"},
		{`os.Setenv("API_TOKEN", "§")`, "madeup" + "value"},
		{"DB_PASSWORD_READONLY=§", "sword" + "fish"},
		{`{"name":"DB_PASSWORD","value":"§"}`, "sword" + "fish"},
		{"| Stage | User | Password |\n|---|---|---|\n| prod | ann01 | § |", weak},
		{"host,password,port\ndb01,§,5432", weak},
		{`DB_PASSWORD="§"`, "{k9Zq" + "!x2"},
		{"Here is the token:\n```\n§\n```", mixed(20)},
		{"docker run -e MYSQL_ROOT_PASSWORD=§ -p 3306:3306 mysql:8", weak},
		{"id,name,password\n1,al,§", "Pa$$" + "w0rd!"},
		{"| User | Password |\n|---|---|\n| admin01 | § |", weak},
		{"at the prompt for a password type § and wait", "y7&Dd2" + "@mWq"},
		{"the password for the demo is §", "marma" + "lade"},
		{"the password to my account is §", weak},
		{"Passwort vom Benutzer: §", weak},
		{"Password reset to §", weak},
		{`secret: "§"`, "purplemonkey" + "wrench"},
		{"my PIN is §", "4821"},
		{"Authorization: Token §", hex(40)},
		{`MATCH_PASSWORD="§"`, "lemon drizzle " + "on tuesdays"},
		{"session({ secret: '§' })", "grumpy-walrus" + "-tango"},
		{"Palvelimen salasana on §", "lumiukko" + "42"},
		{"try § on the old box", "Tr0ub4dor" + "&3"},
		{"the public key is in git, the secret key is §", mixed(24)},
		{"List<Private> holds §.", "<private>my notes</private>"},
		{"a§ b", "<Private>my notes</Private>"},
		{"a § b", "<private>my\nsalary</private>"},
		{"a § b", "<PRIVATE>x <private>y</private> z</Private>"},
		{"a §", "<private>never closed\nat all"},
	} {
		text, want := strings.Replace(c.form, "§", c.secret, 1), strings.Replace(c.form, "§", Placeholder, 1)
		if got, found := mask(text); got != want || len(found) != 1 {
			t.Errorf("Mask(%q) = %q, %v", text, got, found)
		}
	}
}

func TestTechnicalProseSurvives(t *testing.T) {
	for text := range strings.Lines(`the token is refreshed hourly
password: see the vault
fetch needs credentials: 'same-origin'
redis-cli -a $REDIS_PASSWORD ping; gh secret set DEPLOY --body "$KEY"
rows are identified by their id, and users log in with password authentication
name: TOKEN_TTL value: 3600, and name: DB_PASSWORD value: $(DB_PASSWORD)
read the token from $API_TOKEN
export API_TOKEN=$CI_TOKEN PASSWORD=${DB_PASSWORD} SECRET=$(pass show app) TOKEN=%TOKEN%
token: ${{ secrets.GITHUB_TOKEN }}
API_KEY=<your key> or API_KEY=your-api-key-here or password=*** or TOKEN=xxxxxxxxxx or TOKEN=...
fixed in 3fa9c07be13fa9c07be13fa9c07be13fa9c07be1 and 01M6GVBAR0W5C8EJ2MZP6YF1KS
request 550e8400-e29b-41d4-a716-446655440000 failed
rotated the token 3fa9c07be13fa9c07be13fa9c07be13fa9c07be1 introduced
max_tokens=4096 token_ttl=3600000000 password_file=/run/secrets/db PWD=/home/ann
password = os.Getenv("DB_PASSWORD")
token = cfg.Auth.Token; secret=settings.SECRET_KEY; apiKey: process.env.API_KEY
connect(password=password, token=access_token)
The password is argon2id-hashed and the token is base64-encoded.
The secret is HMAC-SHA256 signed; the API key is per-tenant. The token is 32-byte.
The token is RS256/ES256, the secret is in AWS, the password is required.
password: required
password: string
The access token: short-lived, 15min.
the token is GITHUB_TOKEN, the secret is prod/billing/db
postgres://user:password@localhost/db and postgres://app:$PGPASSWORD@db/app and https://u:<token>@host
http://localhost:8080/users/@me and ssh://git@github.com:22/a/b.git and http://localhost:3000/a1b2@v1.2/x
Authorization: Bearer $TOKEN or Bearer <token>; Bearer authentication is used
sk-learn-pipeline-helpers and task-0123456789abcdef0123 and risk-assessment-framework-v2
cache key: user:1234:profile, sort_key=created_at, CACHE_KEY=v2, the primary key is id
docker login --password-stdin; mysql -u root -p app; mysql --port=3306
tests pass: 120/120; bypass=always; first pass is O(n2)
Wrap it in <private> tags.
the file starts with -----BEGIN RSA PRIVATE KEY----- and is PEM
密码是加密存储的，令牌为JWT格式
Use List<Private> for the wrapper, never an array
password: z.string().min(8)
proxy_pass=upstream_api
existingSecret: "postgres-credentials"
password = 'Password is required'
token: MAX_TOKENS_4096
The lexer emits token: TOKEN_EOF_2 at the end
password: "debe tener ocho caracteres"
We moved the password check to worker01
pin the port to 5432, and always pass ctx2 to handler42
ssh root@web01; docker run -u 1000:1000 -p 8080:80 nginx:alpine3
The secret is mounted in pod api-7d9f6c5b84-x2kqp
Make Secret covariant by @bluenote10
fn get(&self, key: &Bound<'_, PyAny>) -> PyResult<Option<&T>>
Use %[1]s--with-token%[1]s to pass in a token
PubKey{ID: "1", Key: "a7Kq9Zx2Lma7Kq9Zx2Lma7Kq9Zx2Lm="}
The deploy key is ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIa7Kq9Zx2Lma7Kq9Zx2Lm
restore with key Linux-node-3fa9c07be13fa9c07be13fa9c07be13fa9c07be1
reset the password for jsmith1985 before Friday
username: jsmith1985, password: see vault
the pin is GPIO17, and we pin jinja2 for mkdocs
pass 30000 as the timeout; all tests pass: 14523
the reset pin is GPIO17; ask jsmith1985 for the password
Password iterations: 600000
The password is mandatory, and the password for staging is different.
the best place for a password is keychain
Connect with pgbouncer16, then sudo mkdir -p release01
We pin 20240101
Neo4jClient, Conv2dTranspose, Matrix4x4 and Log4jConfig; see Sheet1!A12, Object@1b6d3586 and Parser#parse2
set-cookie: theme=dark`) {
		if got, found := mask(text); got != text || found != nil {
			t.Errorf("Mask(%q) = %q, %v", text, got, found)
		}
	}
}

func TestOwnPatterns(t *testing.T) {
	// The last two also match the placeholder and the empty string.
	r, err := New([]string{`ACME-\d+`, `[A-Z]{8}`, `z*`})
	if err != nil {
		t.Fatal(err)
	}
	got, found := r.Mask("<private>a\nb</private>\nticket ACME-42")
	if want := []Finding{{"private", 1}, {"custom", 3}}; got != "[REDACTED]\nticket [REDACTED]" || !slices.Equal(found, want) {
		t.Errorf("got %q, %v", got, found)
	}
	if _, err := New([]string{`(?=x)`}); !memex.HasCode(err, memex.CodeInvalid) {
		t.Errorf("a bad pattern gave %v", err)
	}
}

func FuzzMaskIsIdempotent(f *testing.F) {
	for _, seed := range []string{"password=" + mixed(9), "a://b:c@d <private>", "token: \"" + mixed(20), "İ\xff" + pem("BEGIN") + mixed(20)} {
		f.Add(seed)
	}
	r, err := New([]string{`D\] ?x`, `ACT`})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		once, found := r.Mask(text)
		if (once != text) != (len(found) > 0) {
			t.Errorf("Mask(%q) = %q, yet found %v", text, once, found)
		}
		if twice, again := r.Mask(once); twice != once || again != nil {
			t.Errorf("%q became %q, then %q", text, once, twice)
		}
	})
}

func TestRandomQuotedPasswordsAreMasked(t *testing.T) {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!#$%&()*+,-./:;<=>?@[]^_{|}~"
	forms := []string{`DB_PASSWORD="§"`, `password: '§'`, `{"password": "§"}`, `password = "§"`}
	dice := rand.New(rand.NewPCG(1, 2))
	for i := range 1000 {
		password := make([]byte, 10+dice.IntN(15))
		for j := range password {
			password[j] = alphabet[dice.IntN(len(alphabet))]
		}
		form := forms[i%len(forms)]
		text := strings.Replace(form, "§", string(password), 1)
		if got, _ := mask(text); got != strings.Replace(form, "§", Placeholder, 1) {
			t.Errorf("Mask(%q) = %q", text, got)
		}
	}
}

func BenchmarkMask(b *testing.B) {
	const plain = "Amounts are integer cents, because floats drifted in the March invoices.\n"
	const keyword = "The token is refreshed hourly, and the password is in the vault.\n"
	for _, c := range []struct{ name, text string }{
		{"plain", plain},
		{"keyword", keyword},
		{"secret", "log in with username admin and password=Tr0ub4dor-x91"},
		{"long", strings.Repeat(strings.Repeat(plain, 19)+keyword, 175)},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				mask(c.text)
			}
		})
	}
}
