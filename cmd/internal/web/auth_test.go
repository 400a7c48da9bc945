package web

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops/tokens"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
)

// site is a server over TLS, with a clock that a test moves.
type site struct {
	*httptest.Server
	t       *testing.T
	server  *Server
	token   string
	elapsed atomic.Int64
}

func newSite(t *testing.T) *site {
	t.Helper()
	data := storetest.New(t)
	opened := store.Open(data.Config())
	t.Cleanup(func() { _ = opened.Close() })
	s := &site{t: t, token: storetest.Run(data, tokens.Create, tokens.CreateRequest{Name: "ann"}).Secret}
	s.server = New(Config{
		Store: opened, Owner: store.Options{Dir: data.Dir}, Tokens: tokens.In(data.Home), Log: slog.New(slog.DiscardHandler),
		Now: func() time.Time { return data.Now.Add(time.Duration(s.elapsed.Load())) },
	})
	s.Server = httptest.NewTLSServer(s.server)
	t.Cleanup(s.Close)
	return s
}

func (s *site) wait(d time.Duration) { s.elapsed.Add(int64(d)) }

// browser has cookies of its own.
func (s *site) browser() *http.Client {
	jar, _ := cookiejar.New(nil)
	return &http.Client{Transport: s.Client().Transport, Jar: jar}
}

// expect sends a request, which is a POST if it has a body, and checks the answer.
func (s *site) expect(client *http.Client, address, kind, body string, status int, text string) {
	s.t.Helper()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(s.t.Context(), method, address, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header.Set("Content-Type", kind)
	response, err := client.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); response.StatusCode != status || !strings.Contains(string(page), text) {
		s.t.Errorf("%s: want %d with %q, got %d %s", address, status, text, response.StatusCode, page)
	}
}

func TestALinkSignsInOnceWithinTenMinutes(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	early, late := s.server.LoginLink(s.URL), s.server.LoginLink(s.URL)
	s.wait(10 * time.Minute)
	s.expect(s.browser(), early, "", "", http.StatusOK, "main.js")
	s.expect(s.browser(), early, "", "", http.StatusUnauthorized, "used already")
	s.wait(time.Second)
	s.expect(s.browser(), late, "", "", http.StatusUnauthorized, "has expired")
}

func TestASignInEndsAfterAWeek(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	owner, guest := s.browser(), s.browser()
	s.expect(owner, s.server.LoginLink(s.URL), "", "", http.StatusOK, "main.js")
	s.expect(guest, s.URL, "application/x-www-form-urlencoded", "token="+s.token, http.StatusOK, "main.js")

	s.wait(7 * 24 * time.Hour)
	s.expect(owner, s.URL+"/api/session", "", "", http.StatusOK, `"owner":true`)
	s.expect(guest, s.URL+"/api/session", "", "", http.StatusOK, `"owner":false`)
	s.wait(time.Second)
	for _, browser := range []*http.Client{owner, guest} {
		s.expect(browser, s.URL+"/api/session", "", "", http.StatusUnauthorized, "you are not signed in")
		s.expect(browser, s.URL, "", "", http.StatusUnauthorized, "Sign in to open-memex")
	}
}

func TestSigningOutEndsEveryCopyOfTheCookie(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	owner, copied := s.browser(), s.browser()
	s.expect(owner, s.server.LoginLink(s.URL), "", "", http.StatusOK, "main.js")
	address, _ := url.Parse(s.URL)
	copied.Jar.SetCookies(address, owner.Jar.Cookies(address))
	s.expect(copied, s.URL+"/api/session", "", "", http.StatusOK, "")
	s.expect(owner, s.URL+"/logout", "application/json", "{}", http.StatusOK, "")
	s.expect(copied, s.URL+"/api/session", "", "", http.StatusUnauthorized, "")
}
