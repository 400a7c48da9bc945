// Package kernel holds the arithmetic in which an encoder spends its time, once
// in plain Go and again in the vector instructions of amd64 and arm64.
//
// The assembly checks no bounds. Each field of Set says what it expects.
package kernel

// Block is what the length of every vector of floats must be a multiple of.
const Block = 32

// Set is one implementation of the kernels.
type Set struct {
	Name string

	// Combine sets out to the sum of weights[i] times the row at rows[i*stride:].
	Combine func(out, weights, rows []float32, stride int)
	// Softmax turns x into shares that add up to 1.
	Softmax func(x []float32)
	// Gate sets x to GELU(x) times by.
	Gate func(x, by []float32)
	// Normalize sets out to x at mean 0 and variance 1, times gain, plus bias. out may be x.
	Normalize func(out, x, gain, bias []float32, epsilon float32)
	// Quantize sets out to x in whole steps, at most limit of them, and returns the size of a step.
	Quantize func(out []int16, x []float32, limit float32) float32
	// Dot returns the dot product of a and the start of b.
	Dot func(a []int16, b []int8) int32

	// tile adds the product of tileRows rows and tileWidth packed columns to out.
	tile      func(out []float32, stride int, x []int16, steps []float32, w []int8, scales, bias []float32)
	tileWidth int
}

// Fastest returns the best set for this processor.
func Fastest() Set {
	sets := Available()
	return sets[len(sets)-1]
}

// Available returns the sets that this processor runs, from plain Go to the fastest.
func Available() []Set {
	return append([]Set{plain()}, vectorised()...)
}
