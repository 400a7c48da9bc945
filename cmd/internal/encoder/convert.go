package encoder

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/open-memex/open-memex/cmd/internal/encoder/kernel"
	"github.com/open-memex/open-memex/cmd/internal/encoder/tokenizer"
	"github.com/open-memex/open-memex/internal/plaintext"
)

// The files of a sentence-transformers model that Convert reads.
const (
	ConfigFile    = "config.json"
	PoolingFile   = "1_Pooling/config.json"
	TokenizerFile = "tokenizer.json"
	WeightsFile   = "model.safetensors"
)

// MaxBytes bounds each of those files. It is far more than any model that is quick enough for a command needs.
func MaxBytes(file string) int64 {
	switch file {
	case WeightsFile:
		return 1 << 30
	case TokenizerFile:
		return 16 << 20
	}
	return 1 << 20
}

// maxSize bounds each size in config.json, so that no product of them overflows.
const maxSize = 1 << 20

// Convert returns the file for Open that holds a published model. It asks for the
// weights last, once it knows that it can run them.
func Convert(name string, read func(file string) ([]byte, error)) ([]byte, error) {
	m := &Model{header: header{Name: name}}
	for _, step := range []struct {
		file  string
		parse func([]byte) error
	}{
		{ConfigFile, m.readConfig},
		{PoolingFile, m.readPooling},
		{TokenizerFile, m.readTokenizer},
		{WeightsFile, m.readWeights},
	} {
		data, err := read(step.file)
		if step.file != WeightsFile {
			data = plaintext.Decode(data)
		}
		if err == nil {
			err = step.parse(data)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", step.file, err)
		}
	}
	m.Unrelated = m.unrelatedCosine()
	return m.marshal()
}

func (m *Model) readConfig(data []byte) error {
	read := struct {
		config
		NormEpsilon      *float32 `json:"norm_eps"`
		Activation       string   `json:"hidden_act"`
		ModernActivation string   `json:"hidden_activation"`
		Positions        string   `json:"position_embedding_type"`
	}{config: config{Epsilon: 1e-12}, Activation: "gelu", ModernActivation: "gelu", Positions: "absolute"}
	if err := json.Unmarshal(data, &read); err != nil {
		return err
	}
	c := read.config
	if read.NormEpsilon != nil {
		c.Epsilon = *read.NormEpsilon
	}
	switch {
	case c.Architecture != bert && c.Architecture != modernBERT:
		return fmt.Errorf("the architecture %q is not supported, only %q and %q", c.Architecture, bert, modernBERT)
	case read.Activation != "gelu" || read.ModernActivation != "gelu":
		return errors.New("the only supported activation is gelu")
	case c.Architecture == bert && read.Positions != "absolute":
		return fmt.Errorf("the position embeddings %q are not supported", read.Positions)
	case min(c.Vocabulary, c.Hidden, c.Intermediate, c.Layers, c.Heads) <= 0:
		return errors.New("a size is missing")
	case max(c.Vocabulary, c.Hidden, c.Intermediate, c.Layers, c.Heads, c.Window) > maxSize:
		return fmt.Errorf("a size is over the limit of %d", maxSize)
	case c.Epsilon <= 0:
		return errors.New("the epsilon of its norms must be above 0")
	case c.Architecture == modernBERT && (min(c.GlobalEvery, c.Window) <= 0 || min(c.GlobalTheta, c.LocalTheta) <= 0):
		return errors.New("a setting of local or global attention is missing")
	case c.Hidden%kernel.Width != 0 || c.Intermediate%kernel.Width != 0 || c.Hidden%(c.Heads*kernel.Block) != 0:
		return fmt.Errorf("layers must be a multiple of %d wide, and heads of %d", kernel.Width, kernel.Block)
	}
	m.Config = c
	return nil
}

func (m *Model) readPooling(data []byte) error {
	var pooling struct {
		First bool `json:"pooling_mode_cls_token"`
		Mean  bool `json:"pooling_mode_mean_tokens"`
	}
	if err := json.Unmarshal(data, &pooling); err != nil {
		return err
	}
	if pooling.First == pooling.Mean {
		return errors.New("the only supported poolings are the first token and the mean")
	}
	m.FirstToken = pooling.First
	return nil
}

func (m *Model) readTokenizer(data []byte) (err error) {
	m.tokenizer, err = tokenizer.Parse(data, m.Config.Vocabulary)
	return err
}
