package web

import (
	"errors"
	"mime"
	"net/http"
	"net/url"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

const loginPath = "/login"

// authenticated runs next with the options that open the caller's workspace.
func (s *Server) authenticated(next func(http.ResponseWriter, *http.Request, store.Options)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		who, err := s.identify(r)
		if err == nil {
			next(w, r, who)
			return
		}
		w.Header().Set("WWW-Authenticate", `Bearer realm="open-memex"`)
		if r.Method == http.MethodGet && r.URL.Path == "/" {
			signInPage(w, r, "")
			return
		}
		writeError(w, r, err)
	}
}

// private is authenticated for what is the same to every caller.
func (s *Server) private(next http.HandlerFunc) http.HandlerFunc {
	return s.authenticated(func(w http.ResponseWriter, r *http.Request, _ store.Options) { next(w, r) })
}

func (s *Server) identify(r *http.Request) (store.Options, error) {
	if scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return s.bearer(r, secret)
	}
	var signedIn login
	cookie, err := r.Cookie(cookieName(r))
	known := err == nil
	if known {
		signedIn, known = s.sessions.find(cookie.Value, s.config.Now())
	}
	switch kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); {
	case !known && (err == nil || r.Header.Get("Sec-Fetch-Site") != ""): // a browser
		return store.Options{}, memex.Errorf(codeUnauthorized, "you are not signed in; a sign-in ends after a week, or when the server stops").
			WithHint("run `open-memex ui` for a new link, or load this page again to paste a token")
	case !known:
		return store.Options{}, memex.Errorf(codeUnauthorized, "this request has no token and is not signed in").
			WithHint("send `Authorization: Bearer TOKEN`; `open-memex token create NAME` makes one, and `open-memex ui` signs a browser in")
	case r.Method == http.MethodPost && kind != "application/json":
		// A form on another site could bring the cookie along, but cannot have this type.
		return store.Options{}, memex.Errorf(memex.CodeForbidden, "forms are refused").WithHint("send application/json")
	case signedIn.secret != "":
		return s.bearer(r, signedIn.secret)
	}
	return s.config.Owner, nil
}

// bearer asks the store every time, which is what makes revocation immediate.
func (s *Server) bearer(r *http.Request, secret string) (store.Options, error) {
	token, ok := s.config.Tokens.Verify(strings.TrimSpace(secret))
	if !ok {
		return store.Options{}, memex.Errorf(codeUnauthorized, "this token is unknown or revoked").
			WithHint("on the server's machine, `open-memex token create NAME` makes a new one")
	}
	entryOf(r.Context()).token = token.Name
	return store.Options{
		Dir: s.config.Owner.Dir, Namespace: token.Namespace, Agent: true,
		Access: store.Access{Scope: token.Scope, ReadOnly: token.ReadOnly, SharedOnly: token.SharedOnly, Guest: true},
	}, nil
}

// LoginLink returns an address below base that signs one browser in as the owner, once.
func (s *Server) LoginLink(base string) string {
	return base + loginPath + "?code=" + s.links.add("", s.config.Now(), linkLife)
}

func (s *Server) followLink(w http.ResponseWriter, r *http.Request) {
	code := r.URL.Query().Get("code")
	if r.Method == http.MethodGet && s.links.take(code, s.config.Now()) { // a link checker's HEAD does not use it up
		s.startSession(w, r, "")
		return
	}
	switch _, err := s.identify(r); {
	case err == nil:
		http.Redirect(w, r, "/", http.StatusSeeOther)
	case code == "":
		signInPage(w, r, "")
	default:
		signInPage(w, r, "That link was used already, or has expired.")
	}
}

// signIn trades a token for a cookie, so that the browser need not keep the token.
func (s *Server) signIn(w http.ResponseWriter, r *http.Request) {
	if err, ok := errors.AsType[*http.MaxBytesError](r.ParseForm()); ok {
		writeError(w, r, err)
		return
	}
	secret := strings.TrimSpace(r.PostForm.Get("token"))
	if _, err := s.bearer(r, secret); err != nil {
		signInPage(w, r, "That token is unknown or revoked.")
		return
	}
	s.startSession(w, r, secret)
}

func (s *Server) startSession(w http.ResponseWriter, r *http.Request, secret string) {
	http.SetCookie(w, &http.Cookie{
		Name: cookieName(r), Value: s.sessions.add(secret, s.config.Now(), sessionLife),
		Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode,
		Secure: r.TLS != nil || strings.HasPrefix(r.Header.Get("Origin"), "https:"), // the latter behind a proxy
	})
	http.Redirect(w, r, "/", http.StatusSeeOther)
}

func (s *Server) signOut(w http.ResponseWriter, r *http.Request) {
	if cookie, err := r.Cookie(cookieName(r)); err == nil {
		s.sessions.take(cookie.Value, s.config.Now())
	}
	http.SetCookie(w, &http.Cookie{Name: cookieName(r), Path: "/", MaxAge: -1})
	writeJSON(w, http.StatusOK, struct{}{})
}

// cookieName holds the port, since browsers share cookies between the ports of
// a host, and two projects' servers would sign each other out.
func cookieName(r *http.Request) string { return "open-memex-" + (&url.URL{Host: r.Host}).Port() }
