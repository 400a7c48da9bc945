package formats

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/memex"
)

type member struct {
	name, text string
	kind       byte
	size       int64
}

func archiveOf(members ...member) string {
	var out strings.Builder
	w := tar.NewWriter(&out)
	for _, m := range members {
		_ = w.WriteHeader(&tar.Header{Name: m.name, Typeflag: m.kind, Linkname: "elsewhere", Size: cmp.Or(m.size, int64(len(m.text)))})
		_, _ = w.Write([]byte(m.text))
	}
	_ = w.Close()
	return out.String()
}

func gzipped(text string) string {
	var out strings.Builder
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

func TestArchiveOfTheTypeScriptTool(t *testing.T) {
	s := read(t, "x.tar.gz", gzipped(archiveOf(
		member{name: "manifest.json", text: `{"format":"open-memex-export/1","memories":[{"file":"memories\\project\\a.md"},{"file":"memories/project/lost.md"}]}`},
		member{name: "memories/", kind: tar.TypeDir},
		member{name: "./memories/project/a.md", text: sample(t, "typescript.md")},
		member{name: "memories/project/._a.md", text: "\x00\x05\x16\x07"},
		member{name: "../out.yaml", text: "content: a"},
		member{name: "/abs.yaml", text: "content: a"},
		member{name: "memories/project/link.md", kind: tar.TypeSymlink},
	)))
	const outside = "0! this is not an ordinary file inside the archive"
	same(t, []string{"0: Amounts are integer cents: floats drifted (PR #12).", outside, outside, outside,
		"0! the manifest lists this file, but the archive lacks it"}, outlineOf(s))
}

func TestArchivesThatAreRefusedWhole(t *testing.T) {
	good := member{name: "memories/project/a.yaml", text: "content: a"}
	whole := gzipped(archiveOf(good))
	for want, data := range map[string]string{
		"damaged or cut short":       whole[:len(whole)-6],
		"over the limit of 1 GiB":    archiveOf(good, member{name: "huge.md", size: MaxBytes}),
		"newer than this open-memex": archiveOf(good, member{name: "manifest.json", text: `{"format":"open-memex-export/3"}`}),
	} {
		if _, err := Read("x.tgz", strings.NewReader(data)); err == nil || !strings.Contains(memex.Explain(err).Message, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
