package vectors

import "github.com/open-memex/open-memex/cmd/internal/encoder/kernel"

// Vector is a direction, at one byte for each dimension.
type Vector struct {
	steps []int8
	// step is the size of a step.
	step float32
}

// Of shrinks a vector of length 1.
func Of(exact []float32) Vector {
	v := Vector{steps: make([]int8, len(exact))}
	v.step = kernel.Shrink(v.steps, exact)
	return v
}

// Blank stands for a text that the model cannot read, so that it is not tried again.
func Blank(dimensions int) Vector { return Vector{steps: make([]int8, dimensions)} }

// IsBlank reports whether v has no direction.
func (v Vector) IsBlank() bool { return v.step == 0 }

// Cosine returns a function that compares v with others.
func (v Vector) Cosine() func(Vector) float32 {
	dot := kernel.Fastest().Dot
	wide := make([]int16, len(v.steps))
	for i, steps := range v.steps {
		wide[i] = int16(steps)
	}
	return func(other Vector) float32 { return float32(dot(wide, other.steps)) * v.step * other.step }
}
