package encoder_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/encoder"
	"github.com/open-memex/open-memex/cmd/internal/encoder/encodertest"
	"github.com/open-memex/open-memex/cmd/internal/encoder/kernel"
	"github.com/open-memex/open-memex/internal/plaintext"
)

func convert(t *testing.T, files encodertest.Files) []byte {
	t.Helper()
	data, err := encoder.Convert("tiny", files.Read)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func open(t *testing.T, data []byte) (*encoder.Model, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return encoder.Open(path)
}

func model(t *testing.T, files encodertest.Files) *encoder.Model {
	t.Helper()
	m, err := open(t, convert(t, files))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func cosine(a, b []float32) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func TestWordsThatMeanTheSameAreClose(t *testing.T) {
	t.Parallel()
	m := model(t, encodertest.BERT("car automobile", "wash clean", "kiwi"))
	query := m.Embed("Clean the AUTOMÓBILE!")
	same := m.Closeness(cosine(query, m.Embed("wash a car")))
	half := m.Closeness(cosine(query, m.Embed("wash a kiwi")))
	if same < 0.99 || half < 0.49 || half > 0.51 {
		t.Errorf("the same is %v close, and half the same %v", same, half)
	}
}

func TestTokens(t *testing.T) {
	t.Parallel()
	pieces := model(t, encodertest.BERT("un ##do ##ing", "undo"))
	merges := model(t, encodertest.ModernBERT())
	for _, c := range []struct{ got, want []int32 }{
		{pieces.Tokens("Undoing, undid"), []int32{1, 6, 5, 0, 0, 2}},
		{pieces.Tokens(strings.Repeat("un ", 500))[encoder.MaxTokens-2:], []int32{3, 2}},
		{merges.Tokens("abcab ba"), []int32{0, 4, 3, 2, 6, 5, 1}},
		{merges.Tokens(""), []int32{0, 1}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

// One Encoder serves all the texts, so nothing of a long one may stay in its buffers.
func TestEveryKernelGivesTheVectorOfPlainGo(t *testing.T) {
	t.Parallel()
	m := model(t, encodertest.ModernBERT())
	for _, set := range kernel.Available() {
		r := rand.New(rand.NewPCG(3, 4))
		used := m.Encoder(set)
		for range 6 {
			text := make([]byte, r.IntN(200))
			for i := range text {
				text[i] = "abcxyz \xff"[r.IntN(8)]
			}
			want := m.Encoder(kernel.Available()[0]).Embed(string(text))
			if got := cosine(want, used.Embed(string(text))); !(got > 0.9999) {
				t.Errorf("%s: %q has a cosine of %v", set.Name, text, got)
			}
		}
	}
	if got := cosine(m.Embed("xyz"), m.Embed("zyx")); got > 0.9999 {
		t.Errorf("the order of tokens does not count: the cosine is %v", got)
	}
}

func TestWhatCannotBeRunIsRefusedByName(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ file, old, new, want string }{
		{encoder.ConfigFile, `"bert"`, `"mpnet"`, `config.json: the architecture "mpnet" is not supported`},
		{encoder.ConfigFile, `"num_hidden_layers":1`, `"num_hidden_layers":2`, "layer.1.attention.self.query.weight is missing"},
		{encoder.ConfigFile, `"hidden_size":64`, `"hidden_size":128`, "where config.json implies"},
		{encoder.ConfigFile, `"hidden_size":64`, `"hidden_size":48`, "must be a multiple of 64"},
		{encoder.ConfigFile, `"num_attention_heads":2`, `"num_attention_heads":1152921504606846976`, "a size is over the limit"},
		{encoder.ConfigFile, "0.00001", "-1", "must be above 0"},
		{encoder.TokenizerFile, `{"model"`, `{"added_tokens":[` + strings.Repeat("{},", 1000) + `{}],"model"`, "the limit is 1000"},
		{encoder.WeightsFile, "\x00\x00\x00{", "\x00\x01\x00{", "header is over the limit of 1 MiB"},
		{encoder.PoolingFile, "mean_tokens", "max_tokens", "the only supported poolings"},
		{encoder.TokenizerFile, "WordPiece", "Unigram", "Unigram) is not supported"},
		{encoder.TokenizerFile, `"kiwi":3`, `"kiwi":9`, `"kiwi" (9) does not fit`},
		{encoder.WeightsFile, "F32", "I32", "only F32 and BF16"},
		{encoder.WeightsFile, "\x00\x00\x80\x3f", "\x00\x00\xc0\x7f", "holds NaN"},
		{encoder.WeightsFile, "\x00\x00\x80\x3f", "", "model.safetensors: "},
	} {
		files := encodertest.BERT("kiwi")
		files[c.file] = bytes.ReplaceAll(files[c.file], []byte(c.old), []byte(c.new))
		if _, err := encoder.Convert("tiny", files.Read); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s for %s gives %v, want %q", c.new, c.old, err, c.want)
		}
	}
}

func TestAnAddedTokenMustFitEvenIfItIsListedAgain(t *testing.T) {
	t.Parallel()
	files := encodertest.BERT("kiwi")
	const added = `{"added_tokens":[{"id":99,"content":"a"},{"id":3,"content":"a"}],`
	files[encoder.TokenizerFile] = append([]byte(added), files[encoder.TokenizerFile][1:]...)
	if _, err := encoder.Convert("tiny", files.Read); err == nil || !strings.Contains(err.Error(), "(99) does not fit") {
		t.Errorf("got %v", err)
	}
}

func TestAModelSavedOnWindowsIsTheSame(t *testing.T) {
	t.Parallel()
	for _, mark := range []string{"\ufeff", "\xff\xfe"} {
		files := encodertest.BERT("café")
		want := convert(t, files)
		for _, name := range []string{encoder.ConfigFile, encoder.PoolingFile, encoder.TokenizerFile} {
			files[name], _ = plaintext.EncodeLike([]byte(mark), string(files[name])+"\r\n")
		}
		if !bytes.Equal(convert(t, files), want) {
			t.Errorf("the mark %q gives another model", mark)
		}
	}
}

func TestADamagedFileDoesNotOpen(t *testing.T) {
	t.Parallel()
	sound := convert(t, encodertest.BERT("kiwi"))
	flipped := slices.Clone(sound)
	flipped[len(flipped)/2] ^= 1
	for _, data := range [][]byte{nil, sound[:10], sound[:len(sound)-1], flipped} {
		if _, err := open(t, data); !errors.Is(err, encoder.ErrDamaged) {
			t.Errorf("a file of %d bytes gives %v", len(data), err)
		}
	}
}

func TestEnglish(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		"": true, "pgbouncer prepared statements": true, "DE and LA tax rates": true, "ES mapping": true,
		"Zoë prefers the café that is on the corner": true, "The word for invoice is 請求書": true,
		"Wie starte ich die Tests?": false, "On ne déploie pas le vendredi": false, "Los importes se guardan en centavos": false,
		"We draaien de tests niet op vrijdag": false, "Kwoty są w groszach": false,
		"发布前先运行make检查数据库": false, "Redis 的连接池": false, "Резервные копии в S3": false,
	} {
		if got := encoder.English(text); got != want {
			t.Errorf("English(%q) = %v", text, got)
		}
	}
}
