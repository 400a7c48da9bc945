// Package encodertest generates tiny models in the form in which real ones are published.
package encodertest

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/encoder"
)

const width = 64

type object = map[string]any

// Files is a published model, by the names of its files.
type Files map[string][]byte

// Read is what encoder.Convert takes.
func (f Files) Read(name string) ([]byte, error) {
	if f[name] == nil {
		return nil, os.ErrNotExist
	}
	return f[name], nil
}

// Write puts the files in a folder.
func (f Files) Write(dir string) error {
	for name, data := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// BERT returns a model to which the words of each group, parted by spaces, mean
// the same. It passes over all other words.
func BERT(groups ...string) Files {
	vocabulary := map[string]int{"[UNK]": 0, "[CLS]": 1, "[SEP]": 2}
	rows := make([]float32, len(vocabulary)*width)
	for i, group := range groups {
		for word := range strings.FieldsSeq(group) {
			vocabulary[word] = len(vocabulary)
			row := make([]float32, width)
			row[2*i], row[2*i+1] = 1, -1
			rows = append(rows, row...)
		}
	}
	w := newWeights()
	w.put("embeddings.word_embeddings", rows)
	w.put("embeddings.position_embeddings", make([]float32, encoder.MaxTokens*width))
	w.put("embeddings.token_type_embeddings", make([]float32, width))
	const at = "encoder.layer.0."
	w.norms("embeddings.LayerNorm", at+"attention.output.LayerNorm", at+"output.LayerNorm")
	for _, name := range []string{"attention.self.query", "attention.self.key", "attention.self.value", "intermediate.dense"} {
		w.random(at+name, width)
	}
	// What a layer works out is dropped, so each token keeps its meaning.
	w.put(at+"attention.output.dense", make([]float32, width*width))
	w.put(at+"output.dense", make([]float32, width*width))
	return Files{
		encoder.ConfigFile:  config(object{"model_type": "bert", "vocab_size": len(vocabulary), "num_hidden_layers": 1}),
		encoder.PoolingFile: marshal(object{"pooling_mode_mean_tokens": true}),
		encoder.TokenizerFile: marshal(object{
			"normalizer":    object{"type": "BertNormalizer", "lowercase": true},
			"pre_tokenizer": object{"type": "BertPreTokenizer"},
			"model":         object{"type": "WordPiece", "vocab": vocabulary},
		}),
		encoder.WeightsFile: w.file(),
	}
}

// ModernBERT returns a model with random weights, whose tokens are the small letters, the space, "ab" and "abc".
func ModernBERT() Files {
	vocabulary := map[string]int{"[CLS]": 0, "[SEP]": 1, "Ġ": 2, "ab": 3, "abc": 4}
	for letter := 'a'; letter <= 'z'; letter++ {
		vocabulary[string(letter)] = len(vocabulary)
	}
	const layers = 3
	w := newWeights()
	w.random("embeddings.tok_embeddings", len(vocabulary))
	w.norms("embeddings.norm", "final_norm")
	for i := range layers {
		at := fmt.Sprintf("layers.%d.", i)
		w.norms(at+"attn_norm", at+"mlp_norm")
		w.random(at+"attn.Wqkv", 3*width)
		w.random(at+"attn.Wo", width)
		w.random(at+"mlp.Wi", 2*width)
		w.random(at+"mlp.Wo", width)
	}
	return Files{
		encoder.ConfigFile: config(object{
			"model_type": "modernbert", "vocab_size": len(vocabulary), "num_hidden_layers": layers,
			"global_attn_every_n_layers": 2, "local_attention": 8, "global_rope_theta": 1000, "local_rope_theta": 100,
		}),
		encoder.PoolingFile: marshal(object{"pooling_mode_cls_token": true}),
		encoder.TokenizerFile: marshal(object{
			"normalizer":    object{"type": "NFC"},
			"pre_tokenizer": object{"type": "ByteLevel"},
			"model":         object{"type": "BPE", "vocab": vocabulary, "merges": []string{"a b", "ab c"}},
		}),
		encoder.WeightsFile: w.file(),
	}
}

func config(c object) []byte {
	c["hidden_size"] = width
	c["intermediate_size"] = width
	c["num_attention_heads"] = 2
	c["layer_norm_eps"] = 1e-5
	return marshal(c)
}

func marshal(v object) []byte {
	data, _ := json.Marshal(v) // strings and numbers
	return data
}

// weights is a safetensors file in the making.
type weights struct {
	header object
	data   []byte
	rand   *rand.Rand
}

func newWeights() *weights { return &weights{header: object{}, rand: rand.New(rand.NewPCG(1, 2))} }

func (w *weights) put(layer string, values []float32) {
	start := len(w.data)
	for _, value := range values {
		w.data = binary.LittleEndian.AppendUint32(w.data, math.Float32bits(value))
	}
	w.header[layer+".weight"] = object{"dtype": "F32", "shape": []int{len(values)}, "data_offsets": []int{start, len(w.data)}}
}

func (w *weights) random(layer string, rows int) {
	values := make([]float32, rows*width)
	for i := range values {
		values[i] = float32(w.rand.NormFloat64() / 8)
	}
	w.put(layer, values)
}

func (w *weights) norms(layers ...string) {
	gain := make([]float32, width)
	for i := range gain {
		gain[i] = 1
	}
	for _, layer := range layers {
		w.put(layer, gain)
	}
}

func (w *weights) file() []byte {
	header := marshal(w.header)
	return append(append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...), w.data...)
}
