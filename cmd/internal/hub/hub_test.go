package hub

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/encoder"
)

func TestNamed(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"MiniLM": "pinned", "all-MiniLM-L6-v2": "pinned", "ibm-granite/granite-embedding-small-english-r2": "pinned",
		"acme/small-1.5": "newest", "small": "", "../small": "", "acme/small?x": "", "a/b/c": "",
	} {
		got := ""
		if model, ok := Named(name); ok && model.sums != nil {
			got = "pinned"
		} else if ok && model.Revision == "main" {
			got = "newest"
		}
		if got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestADownloadIsWholeAndWithinItsLimit(t *testing.T) {
	t.Parallel()
	const file = encoder.ConfigFile
	full := strings.Repeat("a", int(encoder.MaxBytes(file)))
	sum := fmt.Sprintf("%x", sha256.Sum256([]byte(full)))
	for name, c := range map[string]struct{ header, value, body, pinned, want string }{
		"at the limit":        {"Etag", sum, full, sum, ""},
		"past it":             {"Etag", "", full + "a", "", "over the limit of 1048576 bytes"},
		"a size past it":      {"Content-Length", "1099511627776", "{}", "", "over the limit of 1048576 bytes"},
		"cut short":           {"Content-Length", "9", "{}", "", "stopped after 2 bytes"},
		"not what was stated": {"X-Linked-Etag", `"` + sum + `"`, "{}", "", "the checksum is"},
		"not what was pinned": {"Etag", "", "{}", sum, "the checksum is"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/a/b/resolve/main/"+file {
				http.NotFound(w, r)
				return
			}
			w.Header().Set(c.header, c.value)
			_, _ = io.WriteString(w, c.body)
		}))
		model := Model{Repository: "a/b", Revision: "main", sums: map[string]string{file: c.pinned}}
		data, err := Client{Endpoint: server.URL + "/", Progress: func(int, int) {}}.Read(t.Context(), model, file)
		server.Close()
		if c.want == "" && string(data) != c.body || c.want != "" && !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: %d bytes and %v, want %q", name, len(data), err, c.want)
		}
	}
}
