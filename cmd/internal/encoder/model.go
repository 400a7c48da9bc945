// Package encoder turns text into vectors with a small BERT or ModernBERT model.
//
// Convert makes one file of a model as it is published. Open maps that file and
// parses next to nothing, so that a process can start for a single query.
package encoder

import (
	"runtime"
	"sync"

	"github.com/open-memex/open-memex/cmd/internal/encoder/kernel"
	"github.com/open-memex/open-memex/cmd/internal/encoder/tokenizer"
)

// MaxTokens is where a text is cut.
const MaxTokens = 128

// architecture is a model_type of config.json.
type architecture string

const (
	bert       architecture = "bert"
	modernBERT architecture = "modernbert"
)

// config is the part of config.json that shapes the computation.
type config struct {
	Architecture architecture `json:"model_type"`
	Vocabulary   int          `json:"vocab_size"`
	Hidden       int          `json:"hidden_size"`
	Intermediate int          `json:"intermediate_size"`
	Layers       int          `json:"num_hidden_layers"`
	Heads        int          `json:"num_attention_heads"`
	Epsilon      float32      `json:"layer_norm_eps"`

	// In ModernBERT, every GlobalEvery-th layer sees the whole text, and the others a Window of it.
	GlobalEvery int     `json:"global_attn_every_n_layers"`
	Window      int     `json:"local_attention"`
	GlobalTheta float64 `json:"global_rope_theta"`
	LocalTheta  float64 `json:"local_rope_theta"`
}

// header is all of a model but its arrays.
type header struct {
	Name   string
	Config config
	// FirstToken takes the first token's state as the text's vector, not the mean of all.
	FirstToken bool
	// Unrelated is the cosine of texts that have nothing in common.
	Unrelated float32
}

// Model is an open model. It is safe for concurrent use.
type Model struct {
	header
	file     *file
	checksum uint32
	// encoders holds those that are not in use.
	encoders sync.Pool

	tokenizer *tokenizer.Tokenizer
	// tokens has a row for each token, in steps of its item of tokenSteps.
	tokens     []int8
	tokenSteps []float32
	// positions is BERT's: a row to add for each position.
	positions []float32
	// firstNorm follows the embeddings; lastNorm is ModernBERT's, and follows the layers.
	firstNorm, lastNorm norm
	layers              []layer
}

type layer struct {
	// attentionIn gives queries, keys and values.
	attentionIn, attentionOut kernel.Matrix
	up, down                  kernel.Matrix
	attentionNorm, feedNorm   norm
}

type norm struct{ gain, bias []float32 }

// Dimensions is the length of the model's vectors.
func (m *Model) Dimensions() int { return m.Config.Hidden }

// Checksum tells this model from any other, whose vectors do not compare with its own.
func (m *Model) Checksum() uint32 { return m.checksum }

// Tokens returns the ids that the model reads of text.
func (m *Model) Tokens(text string) []int32 {
	defer runtime.KeepAlive(m) // the vocabulary lies in its mapping
	return m.tokenizer.Encode(text, MaxTokens)
}

func (c config) headSize() int { return c.Hidden / c.Heads }
