//go:build browser

package e2e

import (
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

func TestBrowserSignsInAtALinkedPageAndOut(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	id, token := s.Add("The linked memory"), serveToken(s, "ann")
	server := serveStart(t, s, "serve")
	b := browserStart(t, server.URL+"/#/memory/"+id)
	b.fill("[name=token]", "omx_WRONG"+kb.Enter)
	b.see(".problem", "unknown or revoked")
	b.fill("[name=token]", token+kb.Enter)
	b.see("h1", "The linked memory")

	server.stop()
	serveStart(t, s, "serve", "--listen", strings.TrimPrefix(server.URL, "http://"))
	b.click("nav a", "Statistics")
	b.see(".problem", "you are not signed in")
	b.until(`!document.body.innerText.includes("Bearer")`)
	b.click("main button", "Sign in")
	b.fill("[name=token]", token+kb.Enter)
	b.see("h1", "Statistics")

	b.click("#leave", "")
	b.see("h1", "Sign in")
	b.do(chromedp.Reload())
	b.see("h1", "Sign in")
}

func TestBrowserWorksOverTLS(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	serveCertificate(t, s)
	b := browserStart(t, serveStart(t, s, "ui", "--no-browser", "--tls-cert", "cert.pem", "--tls-key", "key.pem").URL)
	b.savesOverHTTPS()
}

func TestBrowserWorksBehindAReverseProxy(t *testing.T) {
	t.Parallel()
	for name, keepsHost := range map[string]bool{"that keeps the host": true, "that names the server": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := sandbox.NewRepo(t)
			target, err := url.Parse(serveStart(t, s, "serve", "--allow-host", "memex.test").URL)
			serveMust(t, err)
			proxy := httptest.NewTLSServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
				r.SetURL(target)
				r.SetXForwarded()
				if keepsHost {
					r.Out.Host = r.In.Host
				}
			}})
			t.Cleanup(proxy.Close)
			b := browserStart(t, strings.Replace(proxy.URL, "127.0.0.1", "memex.test", 1))
			b.fill("[name=token]", serveToken(s, "ann")+kb.Enter)
			b.savesOverHTTPS()
		})
	}
}

func (b browserTab) savesOverHTTPS() {
	b.t.Helper()
	b.click(".empty button", "Write the first one")
	b.fill("dialog textarea", "Amounts are integer cents")
	b.confirm("Save")
	b.see(browserColumn("draft"), "Amounts are integer cents")
	b.until(`location.protocol === "https:"`)
}
