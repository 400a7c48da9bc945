package model_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/encoder/encodertest"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/model"
	"github.com/open-memex/open-memex/cmd/internal/ops/search"
	"github.com/open-memex/open-memex/cmd/internal/ops/tidy"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/memex"
)

func tiny() encodertest.Files {
	return encodertest.BERT("money amounts lolly", "cents dosh", "deploys releases", "tuesdays weekday", "doctor physician")
}

func withModel(t *testing.T) *storetest.Store {
	t.Helper()
	t.Parallel()
	s := storetest.NewRepo(t)
	s.Put(memex.InOutbox, memex.Memory{ID: "cents", Content: "Amounts are cents", Type: memex.TypeDecision})
	s.Put(memex.InRepo, memex.Memory{ID: "deploys", Content: "Deploys are on Tuesdays"})
	s.Put(memex.InPersonal, memex.Memory{ID: "doctor", Content: "My doctor is far away"})
	dir := filepath.Join(t.TempDir(), "tiny")
	if err := tiny().Write(dir); err != nil {
		t.Fatal(err)
	}
	got := storetest.Run(s, model.Install, model.InstallRequest{Name: dir})
	if want := (model.Status{Name: "tiny", Installed: true, Embedding: store.Embedding{Embedded: 3}}); got != want {
		t.Fatalf("%+v", got)
	}
	return s
}

func found(t *testing.T, ws *store.Workspace, req search.Request) (ids string) {
	t.Helper()
	result, err := search.Search(t.Context(), ws, req)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range result.Memories {
		ids += string(m.ID)
	}
	return ids
}

func TestMeaningKeepsToFiltersAndAccess(t *testing.T) {
	s := withModel(t)
	guest := store.Options{Access: store.Access{Scope: memex.Project}}
	for _, tt := range []struct {
		as   store.Options
		req  search.Request
		want string
	}{
		{req: search.Request{Query: "lolly dosh"}, want: "cents"},
		{req: search.Request{Query: "lolly dosh", WordsOnly: true}},
		{req: search.Request{Query: "lolly dosh", Type: "fact"}},
		{req: search.Request{Query: "lolly dosh", AllWords: true}},
		{req: search.Request{Query: "physician"}, want: "doctor"},
		{as: guest, req: search.Request{Query: "physician"}},
	} {
		if got := found(t, s.OpenAs(tt.as), tt.req); got != tt.want {
			t.Errorf("%+v found %q", tt.req, got)
		}
	}
	reasons := storetest.Run(s, search.Search, search.Request{Query: "lolly cents", Explain: true}).Memories[0].Explain
	if text := fmt.Sprint(reasons); !strings.Contains(text, "meaning") || !strings.Contains(text, "cents") {
		t.Errorf("explained as %s", text)
	}
}

func TestARewordingIsPointedOut(t *testing.T) {
	s := withModel(t)
	added := storetest.Run(s, memories.Add, memories.AddRequest{Content: "Lolly goes by dosh"})
	findings := storetest.Run(s, tidy.Run, tidy.Request{}).Findings
	if !slices.Equal(added.Similar, []memex.ID{"cents"}) || len(findings) != 1 || findings[0].Safe {
		t.Errorf("%+v, %+v", added, findings)
	}
}

func TestForgettingErasesTheVector(t *testing.T) {
	s := withModel(t)
	path := filepath.Join(s.Home, "vectors", "personal", "vectors")
	before, _ := os.ReadFile(path)
	storetest.Run(s, memories.Forget, memories.ForgetRequest{ID: "doctor"})
	if after, err := os.ReadFile(path); err != nil || len(after) > 8 || len(before) <= 8 {
		t.Errorf("%d bytes of %d are left: %v", len(after), len(before), err)
	}
}

func TestAServerCatchesUpWhenIdle(t *testing.T) {
	s := withModel(t)
	s.Put(memex.InOutbox, memex.Memory{Content: "Releases need two people"})
	config := s.Config()
	config.Server = true
	server := store.Open(config)
	defer server.Close()
	ws, err := server.Workspace(t.Context(), store.Options{Dir: s.Dir})
	if err != nil {
		t.Fatal(err)
	}
	ws.Close()
	for tries := 0; storetest.Run(s, model.Describe, ops.None{}).Pending > 0; tries++ {
		if tries == 600 {
			t.Fatal("the memory is still pending")
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func TestAFailedInstallLeavesTheOldModel(t *testing.T) {
	serve := func(change func(w http.ResponseWriter, file string, data []byte) []byte) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			_, file, _ := strings.Cut(r.URL.Path, "/main/")
			_, _ = w.Write(change(w, file, tiny()[file]))
		}
	}
	for want, hub := range map[string]http.HandlerFunc{
		"404": http.NotFound,
		"the download stopped": serve(func(w http.ResponseWriter, _ string, data []byte) []byte {
			w.Header().Set("Content-Length", fmt.Sprint(2*len(data)))
			return data
		}),
		"the checksum is": serve(func(w http.ResponseWriter, _ string, data []byte) []byte {
			w.Header().Set("X-Linked-Etag", strings.Repeat("0", 64))
			return data
		}),
		`"llama" is not supported`: serve(func(_ http.ResponseWriter, _ string, data []byte) []byte {
			return bytes.ReplaceAll(data, []byte(`"bert"`), []byte(`"llama"`))
		}),
	} {
		t.Run(want, func(t *testing.T) {
			s := withModel(t)
			server := httptest.NewServer(hub)
			defer server.Close()
			s.Env["HF_ENDPOINT"] = server.URL
			_, err := model.Install(t.Context(), s.Open(), model.InstallRequest{Name: "acme/other"})
			if name := storetest.Run(s, model.Describe, ops.None{}).Name; !strings.Contains(fmt.Sprint(err), want) || name != "tiny" {
				t.Errorf("%v, and the model is %q", err, name)
			}
		})
	}
}

func TestWithoutASoundModelWordsStillWork(t *testing.T) {
	s := withModel(t)
	if err := os.Truncate(s.Open().Paths.ModelPath(), 100); err != nil {
		t.Fatal(err)
	}
	ws := s.Open()
	if got := found(t, ws, search.Request{Query: "cents"}); got != "cents" || len(ws.Warnings()) > 0 {
		t.Errorf("%q, %v", got, ws.Warnings())
	}
	storetest.Run(s, model.Remove, ops.None{})
	if _, err := os.Stat(filepath.Join(s.Home, "vectors")); err == nil {
		t.Error("the vectors are still there")
	}
}

func TestRemoveTakesTheVectorsOfEverySpace(t *testing.T) {
	s := withModel(t)
	var folders []string
	for _, as := range []store.Options{{Namespace: "work"}, {Access: store.Access{Scope: memex.Project, SharedOnly: true}}} {
		ws := s.OpenAs(as)
		ws.Embed(t.Context())
		folder := filepath.Join(ws.Paths.Data, "vectors")
		if _, err := os.Stat(folder); err != nil {
			t.Fatal(err)
		}
		folders = append(folders, folder)
	}
	storetest.Run(s, model.Remove, ops.None{})
	for _, folder := range folders {
		if _, err := os.Stat(folder); err == nil {
			t.Errorf("%s is still there", folder)
		}
	}
}
