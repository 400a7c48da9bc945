package encoder

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/nlpodyssey/safetensors"

	"github.com/open-memex/open-memex/cmd/internal/encoder/kernel"
)

// maxHeaderBytes bounds the list of tensors, which takes many times its size to parse.
const maxHeaderBytes = 1 << 20

func (m *Model) readWeights(data []byte) error {
	if len(data) >= 8 && binary.LittleEndian.Uint64(data) > maxHeaderBytes {
		return fmt.Errorf("this is no safetensors file, or its header is over the limit of %d MiB", maxHeaderBytes>>20)
	}
	all, err := safetensors.Deserialize(data)
	if err != nil {
		return err
	}
	t := &tensors{all: all, hidden: m.Config.Hidden}
	if m.Config.Architecture == bert {
		m.readBERT(t)
	} else {
		m.readModernBERT(t)
	}
	return t.err
}

func (m *Model) readBERT(t *tensors) {
	c := m.Config
	m.readTokens(t, "embeddings.word_embeddings.weight")
	m.firstNorm = t.norm("embeddings.LayerNorm")
	m.positions = t.firstRows("embeddings.position_embeddings.weight", MaxTokens)
	// A text is always of the first type.
	textType := t.firstRows("embeddings.token_type_embeddings.weight", 1)
	for i := 0; i < len(m.positions) && t.err == nil; i++ {
		m.positions[i] += textType[i%c.Hidden]
	}
	for i := 0; i < c.Layers && t.err == nil; i++ {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		self := at + "attention.self."
		m.layers = append(m.layers, layer{
			attentionIn:   t.matrix(c.Hidden, c.Hidden, self+"query", self+"key", self+"value"),
			attentionOut:  t.matrix(c.Hidden, c.Hidden, at+"attention.output.dense"),
			attentionNorm: t.norm(at + "attention.output.LayerNorm"),
			up:            t.matrix(c.Intermediate, c.Hidden, at+"intermediate.dense"),
			down:          t.matrix(c.Hidden, c.Intermediate, at+"output.dense"),
			feedNorm:      t.norm(at + "output.LayerNorm"),
		})
	}
}

func (m *Model) readModernBERT(t *tensors) {
	c := m.Config
	m.readTokens(t, "embeddings.tok_embeddings.weight")
	m.firstNorm = t.norm("embeddings.norm")
	m.lastNorm = t.norm("final_norm")
	for i := 0; i < c.Layers && t.err == nil; i++ {
		at := fmt.Sprintf("layers.%d.", i)
		l := layer{
			attentionIn:  t.matrix(3*c.Hidden, c.Hidden, at+"attn.Wqkv"),
			attentionOut: t.matrix(c.Hidden, c.Hidden, at+"attn.Wo"),
			feedNorm:     t.norm(at + "mlp_norm"),
			up:           t.matrix(2*c.Intermediate, c.Hidden, at+"mlp.Wi"),
			down:         t.matrix(c.Hidden, c.Intermediate, at+"mlp.Wo"),
		}
		if i > 0 {
			l.attentionNorm = t.norm(at + "attn_norm")
		}
		m.layers = append(m.layers, l)
	}
}

func (m *Model) readTokens(t *tensors, name string) {
	rows := t.exactly(name, m.Config.Vocabulary*t.hidden)
	m.tokens = make([]int8, len(rows))
	for start := 0; start < len(rows); start += t.hidden {
		m.tokenSteps = append(m.tokenSteps, kernel.Shrink(m.tokens[start:], rows[start:][:t.hidden]))
	}
}

// tensors reads weights by name. After its first error, what it returns is empty.
type tensors struct {
	all    safetensors.SafeTensors
	hidden int
	err    error
}

func (t *tensors) fail(format string, args ...any) []float32 {
	t.err = cmp.Or(t.err, fmt.Errorf(format, args...))
	return nil
}

func (t *tensors) floats(name string) []float32 {
	tensor, ok := t.all.Tensor(name)
	if !ok {
		return t.fail("%s is missing", name)
	}
	data := tensor.Data()
	values := make([]float32, len(data)/int(tensor.DType().Size()))
	for i := range values {
		switch tensor.DType() {
		case safetensors.F32:
			values[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		case safetensors.BF16:
			values[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(data[2*i:])) << 16)
		default:
			return t.fail("%s is in %s; only F32 and BF16 are supported", name, tensor.DType())
		}
		if math.IsNaN(float64(values[i])) || math.IsInf(float64(values[i]), 0) {
			return t.fail("%s holds %v", name, values[i])
		}
	}
	return values
}

func (t *tensors) exactly(name string, count int) []float32 {
	values := t.floats(name)
	if len(values) != count {
		return t.fail("%s has %d numbers, where %s implies %d", name, len(values), ConfigFile, count)
	}
	return values
}

func (t *tensors) firstRows(name string, rows int) []float32 {
	values := t.floats(name)
	if len(values) < rows*t.hidden {
		return t.fail("%s has fewer than %d rows", name, rows)
	}
	return values[:rows*t.hidden]
}

// bias returns zeros for a layer that has none.
func (t *tensors) bias(layer string, count int) []float32 {
	if _, ok := t.all.Tensor(layer + ".bias"); ok || t.err != nil {
		return t.exactly(layer+".bias", count)
	}
	return make([]float32, count)
}

func (t *tensors) norm(layer string) norm {
	return norm{gain: t.exactly(layer+".weight", t.hidden), bias: t.bias(layer, t.hidden)}
}

// matrix joins layers of one shape into one matrix.
func (t *tensors) matrix(outputs, inputs int, layers ...string) kernel.Matrix {
	var weights, bias []float32
	for _, layer := range layers {
		weights = append(weights, t.exactly(layer+".weight", outputs*inputs)...)
		bias = append(bias, t.bias(layer, outputs)...)
	}
	if t.err != nil {
		return kernel.Matrix{}
	}
	return kernel.Pack(weights, bias)
}
