package kernel

import (
	"math"
	"slices"
)

const (
	// Width is what a matrix's numbers of inputs and outputs must be multiples of.
	Width = 64

	tileRows   = 4
	panelWidth = 16
)

// Matrix is a linear layer with 8-bit weights.
//
// What it multiplies keeps up to 16 bits. A transformer's activations have rare
// values that are thousands of times the others, which 8 bits would round away.
type Matrix struct {
	// Weights holds panels of 16 outputs. A panel holds, for each two inputs,
	// the two weights of each output: what one multiply-add instruction takes.
	Weights []int8
	// Scales and Bias have an item for each output.
	Scales, Bias []float32
}

// Pack quantises weights, which has a row for each item of bias.
func Pack(weights, bias []float32) Matrix {
	inputs := len(weights) / len(bias)
	m := Matrix{Weights: make([]int8, len(weights)), Scales: make([]float32, len(bias)), Bias: bias}
	row := make([]int8, inputs)
	for output := range bias {
		m.Scales[output] = Shrink(row, weights[output*inputs:][:inputs])
		panel := m.Weights[output/panelWidth*panelWidth*inputs:]
		for input, weight := range row {
			panel[input/2*2*panelWidth+output%panelWidth*2+input%2] = weight
		}
	}
	return m
}

// Shrink sets out to x in whole steps, and returns the size of a step.
func Shrink(out []int8, x []float32) float32 {
	step := largest(x) / math.MaxInt8
	for i, value := range x {
		out[i] = int8(math.RoundToEven(float64(value / step)))
	}
	return step
}

// Padded returns how many rows a product of so many rows writes.
func Padded(rows int) int { return (rows + tileRows - 1) / tileRows * tileRows }

// Multiplier multiplies by matrices, and keeps its buffers between products.
type Multiplier struct {
	Set
	values []int16
	steps  []float32
}

// AddProduct adds m, applied to each row of x, to the rows of out.
// The capacity of out must suffice for Padded rows.
func (p *Multiplier) AddProduct(out, x []float32, m Matrix) {
	outputs := len(m.Scales)
	inputs := len(m.Weights) / outputs
	p.load(x, inputs)
	out = out[:len(p.steps)*outputs]
	// Columns are the outer loop, so that each weight comes from memory once.
	for column := 0; column < outputs; column += p.tileWidth {
		weights := m.Weights[column*inputs:][:p.tileWidth*inputs]
		scales := m.Scales[column:][:p.tileWidth]
		bias := m.Bias[column:][:p.tileWidth]
		for row := 0; row < len(p.steps); row += tileRows {
			values := p.values[row*inputs:][:tileRows*inputs]
			p.tile(out[row*outputs+column:], outputs, values, p.steps[row:], weights, scales, bias)
		}
	}
}

// load quantises the rows of x, as finely as a sum of 32 bits allows.
func (p *Multiplier) load(x []float32, width int) {
	rows := len(x) / width
	padded := Padded(rows)
	p.values = slices.Grow(p.values[:0], padded*width)[:padded*width]
	p.steps = slices.Grow(p.steps[:0], padded)[:padded]
	clear(p.steps[rows:])
	limit := float32(min(math.MaxInt16, math.MaxInt32/(math.MaxInt8*width)))
	for row := range rows {
		p.steps[row] = p.Quantize(p.values[row*width:][:width], x[row*width:][:width], limit)
	}
}
