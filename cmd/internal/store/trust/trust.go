// Package trust knows which texts are on the remote's default branch as last
// fetched. Every search asks, so the answer is cached for each commit.
package trust

import (
	"bytes"
	"context"
	"crypto/sha256"
	"hash/crc32"
	"os"
	"slices"
	"sort"
	"strconv"

	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// Texts is the set of memories on the default branch that are not rejected
// there. The zero value is empty.
//
// It is the cache file's own bytes, so that loading parses nothing: one record
// for each file, sorted. A record is a digest of the memory's id and text, or
// zeros, and then a digest of the file, by which the next commit reuses it.
type Texts struct {
	records []byte
	// partial is set if a partial clone has yet to fetch some of the files.
	partial bool
}

const (
	digestSize = 12
	recordSize = 2 * digestSize
)

type digest [digestSize]byte

func digestOf(a, b string) digest {
	sum := sha256.Sum256([]byte(a + "\x00" + b))
	return digest(sum[:digestSize])
}

// Has reports whether the memory id is there with that memex.ApprovalHash.
func (t Texts) Has(id memex.ID, approvalHash string) bool {
	want := digestOf(string(id), approvalHash)
	_, found := sort.Find(len(t.records)/recordSize, func(i int) int {
		return bytes.Compare(want[:], t.records[i*recordSize:][:digestSize])
	})
	return found
}

// Load returns the texts in dir. A cache that is missing, damaged or cannot be
// written only costs time.
func Load(ctx context.Context, repo gitsync.Repo, dir, cache string) (Texts, error) {
	branch, err := repo.DefaultBranch(ctx)
	if err != nil {
		return Texts{}, err
	}
	if branch.Remote == "" {
		return Texts{}, memex.Errorf(memex.CodeGit, "this clone has not fetched a remote's default branch").
			WithHint("run `git fetch`, then `git remote set-head origin --auto`")
	}
	key := string(branch.Commit) + " " + strconv.Quote(dir)
	cachedKey, texts := readCache(cache)
	if cachedKey == key {
		return texts, nil
	}
	if texts, err = texts.update(ctx, repo, branch.Commit, dir); err != nil {
		return Texts{}, err
	}
	if texts.partial {
		key = "partial"
	}
	_ = durable.Write(cache, slices.Concat([]byte(key+"\n"+checksum(texts.records)+"\n"), texts.records), durable.Private)
	return texts, nil
}

func readCache(path string) (key string, texts Texts) {
	data, _ := os.ReadFile(path)
	parts := bytes.SplitN(data, []byte("\n"), 3)
	if len(parts) < 3 || string(parts[1]) != checksum(parts[2]) || len(parts[2])%recordSize != 0 {
		return "", Texts{}
	}
	return string(parts[0]), Texts{records: parts[2]}
}

// checksum starts with the version of the format.
func checksum(records []byte) string {
	return "2 " + strconv.FormatUint(uint64(crc32.ChecksumIEEE(records)), 16)
}

// update returns the texts at commit, and reads only the files that t does not know.
func (t Texts) update(ctx context.Context, repo gitsync.Repo, commit gitsync.Hash, dir string) (Texts, error) {
	files, err := repo.Files(ctx, commit, dir)
	if err != nil {
		return Texts{}, err
	}
	known := make(map[digest][]byte, len(t.records)/recordSize)
	for record := range slices.Chunk(t.records, recordSize) {
		known[digest(record[digestSize:])] = record
	}
	var records [][]byte
	var names []string
	var unread []gitsync.Hash
	for name, blob := range files {
		if record, ok := known[digestOf(name, string(blob))]; ok {
			records = append(records, record)
		} else {
			names = append(names, name)
			unread = append(unread, blob)
		}
	}
	blobs, err := repo.LocalBlobs(ctx, commit, dir, memex.MaxFileBytes, unread...)
	if err != nil {
		return Texts{}, err
	}
	partial := false
	for i, name := range names {
		if blobs[i] == nil {
			partial = true
			continue
		}
		text, file := textDigest(name, blobs[i]), digestOf(name, string(unread[i]))
		records = append(records, slices.Concat(text[:], file[:]))
	}
	slices.SortFunc(records, bytes.Compare)
	return Texts{bytes.Join(records, nil), partial}, nil
}

func textDigest(name string, data []byte) digest {
	stem, _ := memex.Stem(name)
	m, _, err := memex.Decode(data, memex.ID(stem), memex.InRepo)
	if err != nil || string(m.ID) != stem || m.ReviewState == memex.Rejected {
		return digest{}
	}
	return digestOf(stem, m.ApprovalHash())
}
