package encoder

import (
	"math"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/encoder/kernel"
)

// Encoder runs a model on one goroutine, and keeps its buffers between texts.
type Encoder struct {
	model   *Model
	kernels kernel.Multiplier
	attention

	// Each of these has a row for each token.
	state, normed, projected, attended, gated []float32
	ones                                      []float32
}

// Encoder returns an Encoder that computes with kernels.
func (m *Model) Encoder(kernels kernel.Set) *Encoder {
	return &Encoder{
		model:     m,
		kernels:   kernel.Multiplier{Set: kernels},
		attention: newAttention(m.Config, kernels),
		ones:      slices.Repeat([]float32{1}, m.Config.Intermediate),
	}
}

// Embed returns the vector of text, of length 1.
func (m *Model) Embed(text string) []float32 {
	e, ok := m.encoders.Get().(*Encoder)
	if !ok {
		e = m.Encoder(kernel.Fastest())
	}
	defer m.encoders.Put(e)
	return e.Embed(text)
}

// Embed is Model.Embed with e's kernels.
func (e *Encoder) Embed(text string) []float32 {
	m := e.model
	e.lookUp(m.Tokens(text))
	e.normalize(e.state, m.firstNorm)
	for i := range m.layers {
		if m.Config.Architecture == bert {
			e.runBERT(i)
		} else {
			e.runModernBERT(i)
		}
	}
	if m.Config.Architecture == modernBERT {
		e.normalize(e.state, m.lastNorm)
	}
	return e.pool()
}

// zeros returns rows of zeros in buffer, with the spare rows that a product writes.
func zeros(buffer []float32, rows, width int) []float32 {
	buffer = slices.Grow(buffer[:0], kernel.Padded(rows)*width)
	clear(buffer[:kernel.Padded(rows)*width])
	return buffer[:rows*width]
}

func (e *Encoder) rows() int { return len(e.state) / e.model.Config.Hidden }

func (e *Encoder) lookUp(ids []int32) {
	m := e.model
	width := m.Config.Hidden
	e.state = zeros(e.state, len(ids), width)
	copy(e.state, m.positions)
	for row, id := range ids {
		for i, steps := range m.tokens[int(id)*width:][:width] {
			e.state[row*width+i] += float32(steps) * m.tokenSteps[id]
		}
	}
}

// runBERT runs a layer that normalises after each of its halves.
func (e *Encoder) runBERT(i int) {
	l := &e.model.layers[i]
	e.addAttention(i, e.state)
	e.normalize(e.state, l.attentionNorm)
	e.addFeedForward(l, e.state)
	e.normalize(e.state, l.feedNorm)
}

// runModernBERT runs a layer that normalises what each of its halves reads.
func (e *Encoder) runModernBERT(i int) {
	l := &e.model.layers[i]
	e.normed = append(e.normed[:0], e.state...)
	if i > 0 {
		e.normalize(e.normed, l.attentionNorm)
	}
	e.addAttention(i, e.normed)
	e.normed = append(e.normed[:0], e.state...)
	e.normalize(e.normed, l.feedNorm)
	e.addFeedForward(l, e.normed)
}

func (e *Encoder) normalize(rows []float32, n norm) {
	for row := range slices.Chunk(rows, len(n.gain)) {
		e.kernels.Normalize(row, row, n.gain, n.bias, e.model.Config.Epsilon)
	}
}

func (e *Encoder) project(input []float32, matrix kernel.Matrix) {
	e.projected = zeros(e.projected, e.rows(), len(matrix.Scales))
	e.kernels.AddProduct(e.projected, input, matrix)
}

func (e *Encoder) addAttention(i int, input []float32) {
	m := e.model
	e.project(input, m.layers[i].attentionIn)
	if m.FirstToken && i == len(m.layers)-1 {
		// Nothing reads the other tokens after this.
		e.state = e.state[:m.Config.Hidden]
	}
	e.attended = zeros(e.attended, e.rows(), m.Config.Hidden)
	e.attend(e.attended, e.projected, i)
	e.kernels.AddProduct(e.state, e.attended, m.layers[i].attentionOut)
}

func (e *Encoder) addFeedForward(l *layer, input []float32) {
	width := e.model.Config.Intermediate
	e.project(input, l.up)
	e.gated = e.gated[:0]
	for row := range slices.Chunk(e.projected, len(l.up.Scales)) {
		// ModernBERT's second half gates the first. BERT has none.
		gate := row[width:]
		if len(gate) == 0 {
			gate = e.ones
		}
		e.kernels.Gate(row[:width], gate)
		e.gated = append(e.gated, row[:width]...)
	}
	e.kernels.AddProduct(e.state, e.gated, l.down)
}

// pool returns the direction of the sum of the rows that are left.
func (e *Encoder) pool() []float32 {
	vector := make([]float32, e.model.Config.Hidden)
	for row := range slices.Chunk(e.state, len(vector)) {
		for i, value := range row {
			vector[i] += value
		}
	}
	squares := math.SmallestNonzeroFloat32
	for _, value := range vector {
		squares += float64(value * value)
	}
	length := float32(math.Sqrt(squares))
	for i := range vector {
		vector[i] /= length
	}
	return vector
}
