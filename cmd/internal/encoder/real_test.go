//go:build model

package encoder_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/encoder"
	"github.com/open-memex/open-memex/cmd/internal/encoder/kernel"
)

var (
	modelName = flag.String("model.name", "granite", "the model whose reference to compare with")
	modelFile = flag.String("model.file", "", "that model, as `open-memex model install` stores it")
	everyNth  = flag.Int("model.every", 1, "embed only every nth text, for a slow machine")
)

// sample is a text, and what testdata/reference.py made of it.
type sample struct {
	text   string
	ids    []uint16
	vector []int8
}

func realModel(t testing.TB) (*encoder.Model, []sample) {
	m, err := encoder.Open(*modelFile)
	if err != nil {
		t.Fatalf("%v; run these tests through .ci/model", err)
	}
	texts, textsErr := os.ReadFile(filepath.Join("testdata", "texts.jsonl"))
	packed, packedErr := os.ReadFile(filepath.Join("testdata", *modelName+".reference.gz"))
	reference, err := gzip.NewReader(bytes.NewReader(packed))
	if err := errors.Join(textsErr, packedErr, err); err != nil {
		t.Fatal(err)
	}
	read := func(into any) {
		if err := binary.Read(reference, binary.LittleEndian, into); err != nil {
			t.Fatalf("%v; run testdata/reference.py", err)
		}
	}
	var samples []sample
	for line := range bytes.Lines(texts) {
		var count uint16
		read(&count)
		s := sample{ids: make([]uint16, count), vector: make([]int8, m.Dimensions())}
		read(s.ids)
		read(s.vector)
		if err := json.Unmarshal(line, &s.text); err != nil {
			t.Fatal(err)
		}
		samples = append(samples, s)
	}
	return m, samples
}

func TestTokensEqualPythons(t *testing.T) {
	m, samples := realModel(t)
	for _, s := range samples {
		got := m.Tokens(s.text)
		if !slices.EqualFunc(got, s.ids, func(a int32, b uint16) bool { return a == int32(b) }) {
			t.Errorf("%q\n got %v\nwant %v", s.text, got, s.ids)
		}
	}
}

func TestVectorsAreCloseToPythons(t *testing.T) {
	m, samples := realModel(t)
	e := m.Encoder(kernel.Fastest())
	least := 1.0
	for i := 0; i < len(samples); i += *everyNth {
		s := samples[i]
		var dot, squares float64
		for j, value := range e.Embed(s.text) {
			dot += float64(value) * float64(s.vector[j])
			squares += float64(s.vector[j]) * float64(s.vector[j])
		}
		cosine := dot / math.Sqrt(squares)
		least = min(least, cosine)
		if cosine < 0.995 || math.IsNaN(cosine) {
			t.Errorf("%q has a cosine of %.4f", s.text, cosine)
		}
	}
	t.Logf("%s with the %s kernels: the least cosine is %.4f", m.Name, kernel.Fastest().Name, least)
}

// For comparison, on these texts and one AVX-512 thread, onnxruntime 1.32 in
// float32 read 5,500 tokens a second, or 7,200 in batches of eight.
func BenchmarkEmbed(b *testing.B) {
	m, samples := realModel(b)
	for _, set := range kernel.Available() {
		b.Run(set.Name, func(b *testing.B) {
			e := m.Encoder(set)
			tokens := 0
			for i := 0; b.Loop(); i++ {
				s := samples[i*7%len(samples)]
				e.Embed(s.text)
				tokens += len(s.ids)
			}
			b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
		})
	}
}
