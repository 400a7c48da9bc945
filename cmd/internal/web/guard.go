package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// policy lets a page load only our own files. Trusted Types switch off
// innerHTML and its kin, so no script can turn a memory's text into markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// guard refuses what another website could make a browser send, and bounds the body.
func guard(hosts []string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		switch {
		case !ownHost(r, hosts):
			writeError(w, r, memex.Errorf(memex.CodeForbidden, "this server does not answer to the host %.80q", r.Host).
				WithHint("use the address that it printed, or start it with --allow-host NAME"))
		case !ownOrigin(r, hosts):
			writeError(w, r, memex.Errorf(memex.CodeForbidden, "requests from other websites are refused").
				WithHint("open the server's own address in the browser"))
		case r.ContentLength > store.MaxRequestBytes:
			writeError(w, r, &http.MaxBytesError{Limit: store.MaxRequestBytes})
		default:
			r.Body = http.MaxBytesReader(w, r.Body, store.MaxRequestBytes)
			next.ServeHTTP(w, r)
		}
	})
}

// ownHost defeats DNS rebinding, where a foreign name is made to point here.
// The port plays no part, since a tunnel may change it.
func ownHost(r *http.Request, names []string) bool {
	host := hostname(r.Host)
	if isLoopback(host) || isNamed(host, names) {
		return true
	}
	local, ok := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	return ok && hostname(local.String()) == host
}

// ownOrigin is stricter than http.CrossOriginProtection, which lets every GET
// through. Another port of this machine is foreign too, though it gets our cookie.
func ownOrigin(r *http.Request, names []string) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		u, err := url.Parse(origin)
		if err != nil {
			return false
		}
		// A proxy may put our own address in Host. The browser then vouches for the page.
		proxied := r.Header.Get("Sec-Fetch-Site") == "same-origin" && isNamed(hostname(u.Host), names)
		if !proxied && !strings.EqualFold(u.Host, r.Host) {
			return false
		}
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return true
	}
	// A person may follow a link to a page, which the linking site cannot read.
	return r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document" && (r.URL.Path == "/" || r.URL.Path == loginPath)
}

func isNamed(host string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return hostname(name) == host })
}

func hostname(hostport string) string {
	return strings.ToLower((&url.URL{Host: hostport}).Hostname())
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}
