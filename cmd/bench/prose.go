package main

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode"
)

// paragraphs returns at least count texts, if there are as many, in a seeded
// order. They are the comments of Go's own source: real technical prose with a
// real vocabulary, which whoever can run this program has at hand.
func (l *lab) paragraphs(count int) ([]string, error) {
	if len(l.prose) >= count {
		return l.prose, nil
	}
	root, err := output(exec.CommandContext(l.ctx, "go", "env", "GOROOT"))
	if err != nil {
		return nil, err
	}
	var files []string
	err = filepath.WalkDir(filepath.Join(strings.TrimSpace(root), "src")+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && strings.HasSuffix(path, ".go") {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	shuffle(files)
	l.prose = nil
	seen := map[string]bool{}
	for _, path := range files {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for _, paragraph := range comments(string(source)) {
			if !seen[paragraph] {
				seen[paragraph], l.prose = true, append(l.prose, paragraph)
			}
		}
		if len(l.prose) >= 10*count { // so that a small store is not all from a few files
			break
		}
	}
	if len(l.prose) == 0 {
		return nil, errors.New("this Go installation has no source to take prose from")
	}
	shuffle(l.prose)
	return l.prose, nil
}

func shuffle(items []string) {
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

// comments returns the paragraphs of source's comments that are about as long as a memory.
func comments(source string) (paragraphs []string) {
	var words []string
	for line := range strings.Lines(source) {
		if comment, ok := strings.CutPrefix(strings.TrimSpace(line), "// "); ok {
			words = append(words, strings.Fields(comment)...)
			continue
		}
		if text := strings.Join(words, " "); len(words) <= 80 && len(plainWords(text)) >= 4 && 2*len(plainWords(text)) > len(words)/2 {
			paragraphs = append(paragraphs, text)
		}
		words = words[:0]
	}
	return paragraphs
}

// plainWords returns the words of text that someone might search for.
func plainWords(text string) (words []string) {
	for word := range strings.FieldsSeq(text) {
		word = strings.TrimRight(word, ".,")
		if len(word) > 4 && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
			words = append(words, word)
		}
	}
	return words
}

// query asks for a text in two ways.
type query struct{ question, keywords string }

func queryFor(text string, random *rand.Rand) query {
	frames := [...]string{"why does the % % need a %?", "how do we % the % in %?", "what is the % of a % with %?", "when should I % a % for %?"}
	words := plainWords(text)
	random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	q := query{frames[random.IntN(len(frames))], strings.Join(words[:3], " ")}
	for _, word := range words[:3] {
		q.question = strings.Replace(q.question, "%", word, 1)
	}
	return q
}
