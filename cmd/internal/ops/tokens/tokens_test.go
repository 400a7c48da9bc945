package tokens

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/memex"
)

func create(t *testing.T, s *storetest.Store, name, out string) (string, error) {
	created, err := Create(t.Context(), s.Open(), CreateRequest{Name: name, Scope: "project", ReadOnly: true, Out: out})
	return created.Secret, err
}

func revoke(t *testing.T, s *storetest.Store, name string) error {
	_, err := Revoke(t.Context(), s.Open(), RevokeRequest{name})
	return err
}

func TestASecretWorksUntilRevokedAndIsStoredNowhere(t *testing.T) {
	s := storetest.New(t)
	data := s.Home
	store := In(data)
	secret, err := create(t, s, "ci", "")
	if err != nil {
		t.Fatal(err)
	}
	if got, ok := In(data).Verify(secret); !ok || got.Name != "ci" || got.Scope != memex.Project || !got.ReadOnly {
		t.Errorf("Verify = %+v, %v", got, ok)
	}
	stored := strings.TrimSuffix(filepath.Base(store.pathOf(secret)), recordSuffix)
	for _, wrong := range []string{"", "ci", secret[:len(secret)-1], secret + " ", stored} {
		if _, ok := store.Verify(wrong); ok {
			t.Errorf("Verify(%q) passed", wrong)
		}
	}
	err = fs.WalkDir(os.DirFS(data), ".", func(path string, _ fs.DirEntry, err error) error {
		if text, _ := os.ReadFile(filepath.Join(data, path)); strings.Contains(path+string(text), secret[len(secretPrefix):]) {
			t.Errorf("%s holds the secret", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}

	if err := revoke(t, s, "ci"); err != nil {
		t.Fatal(err)
	}
	if _, ok := store.Verify(secret); ok {
		t.Error("a revoked token passed")
	}
	if err := revoke(t, s, "ci"); !memex.HasCode(err, memex.CodeNotFound) {
		t.Errorf("a second Revoke = %v", err)
	}
}

func TestOneOfManyRacersGetsAName(t *testing.T) {
	s := storetest.New(t)
	store := In(s.Home)
	var created atomic.Int32
	var racers sync.WaitGroup
	for range 8 {
		racers.Go(func() {
			if _, err := create(t, s, "ci", ""); err == nil {
				created.Add(1)
			}
		})
	}
	racers.Wait()
	if list, _, _ := store.List(); created.Load() != 1 || len(list) != 1 {
		t.Errorf("%d created, %d listed", created.Load(), len(list))
	}
}

func TestADamagedRecordOpensNothingAndHidesNoOther(t *testing.T) {
	for _, record := range []string{"", "{", "{}", `{"name":"a","namespace":"default"}`, `{"name":"a","scope":"both"}`} {
		s := storetest.New(t)
		store := In(s.Home)
		damaged, _ := create(t, s, "a", "")
		good, _ := create(t, s, "b", "")
		if err := os.WriteFile(store.pathOf(damaged), []byte(record), 0o600); err != nil {
			t.Fatal(err)
		}
		_, damagedOK := store.Verify(damaged)
		_, goodOK := store.Verify(good)
		list, problems, err := store.List()
		if damagedOK || !goodOK || len(list) != 1 || len(problems) != 1 || err != nil {
			t.Errorf("%q: damaged passes %v, good passes %v; List = %v, %v, %v", record, damagedOK, goodOK, list, problems, err)
		}
	}
}

func TestKeyFile(t *testing.T) {
	s := storetest.New(t)
	store, path := In(s.Home), filepath.Join(t.TempDir(), "key")
	if err := os.WriteFile(path, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := create(t, s, "a", path); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("mode = %v", info.Mode())
	}
	for _, taken := range []string{path, filepath.Join(path, "below-a-file")} {
		if _, err := create(t, s, "b", taken); err == nil {
			t.Errorf("wrote %s", taken)
		}
	}
	secret, err := ReadKeyFile(path)
	if got, ok := store.Verify(secret); err != nil || !ok || got.Name != "a" {
		t.Errorf("the file's secret gives %+v, %v, %v", got, ok, err)
	}
	if list, _, _ := store.List(); len(list) != 1 {
		t.Errorf("a failed write left its token: %v", list)
	}
}

func TestParseKey(t *testing.T) {
	for text, want := range map[string]bool{
		"omx_AB27":                            true,
		"\ufeff omx_AB27\r\n\r\n":             true,
		"\xff\xfeo\x00m\x00x\x00_\x00A\x00":   true,
		"":                                    false,
		"omx_":                                false,
		"omx_AB27\nomx_CD27":                  false,
		"-----BEGIN OPENSSH PRIVATE KEY-----": false,
	} {
		if _, ok := parseKey([]byte(text)); ok != want {
			t.Errorf("parseKey(%q) = %v", text, ok)
		}
	}
}

func FuzzParseKey(f *testing.F) {
	f.Add([]byte("omx_AB27\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if secret, ok := parseKey(data); ok && strings.ContainsFunc(secret, func(r rune) bool { return r <= ' ' || r > '~' }) {
			t.Errorf("%q would break its header", secret)
		}
	})
}

// The first release takes a record only if its scope is one that it knows.
func TestASharedOnlyTokenOpensNothingInTheFirstRelease(t *testing.T) {
	s := storetest.New(t)
	secret := storetest.Run(s, Create, CreateRequest{Name: "ci", SharedOnly: true}).Secret
	if token, ok := In(s.Home).Verify(secret); !ok || !token.SharedOnly || token.Scope != memex.Project {
		t.Errorf("Verify = %+v, %v", token, ok)
	}
	var record struct{ Scope string }
	data, err := os.ReadFile(In(s.Home).pathOf(secret))
	if err != nil || json.Unmarshal(data, &record) != nil {
		t.Fatal(string(data), err)
	}
	if scope, err := memex.ParseScope(record.Scope); err == nil {
		t.Errorf("it would see the scope %s", scope)
	}
}
