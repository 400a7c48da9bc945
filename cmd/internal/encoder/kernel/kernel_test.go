package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// forEachSet runs a property with seeded random numbers on every set that the processor has.
func forEachSet(t *testing.T, property func(t *testing.T, set Set, r *rand.Rand)) {
	t.Parallel()
	for _, set := range Available() {
		t.Run(set.Name, func(t *testing.T) {
			for seed := range uint64(25) {
				property(t, set, rand.New(rand.NewPCG(seed, 1)))
			}
		})
	}
}

func floats(r *rand.Rand, n int, spread float64) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(r.NormFloat64() * spread)
	}
	return x
}

func near(t *testing.T, what string, want, got []float32, margin float64) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-4, margin)); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func TestEverySetEqualsPlainGo(t *testing.T) {
	forEachSet(t, func(t *testing.T, set Set, r *rand.Rand) {
		n := Block * (1 + r.IntN(6))
		spread := math.Pow(10, float64(r.IntN(5)-2))
		x := floats(r, n, spread)
		gain := floats(r, n, 1)
		bias := floats(r, n, 1)
		weights := floats(r, 1+r.IntN(40), 1)
		rows := floats(r, len(weights)*(n+3), 1)
		matrix := Pack(floats(r, 2*Width*Width, 1), floats(r, 2*Width, 1))
		inputs := floats(r, Width*(1+r.IntN(9)), 1)
		for name, kernel := range map[string]func(Set, []float32) []float32{
			"Combine":   func(s Set, x []float32) []float32 { s.Combine(x, weights, rows, n+3); return x },
			"Softmax":   func(s Set, x []float32) []float32 { s.Softmax(x); return x },
			"Gate":      func(s Set, x []float32) []float32 { s.Gate(x, gain); return x },
			"Normalize": func(s Set, x []float32) []float32 { s.Normalize(x, x, gain, bias, 1e-5); return x },
			"AddProduct": func(s Set, _ []float32) []float32 {
				out := slices.Repeat([]float32{1}, Padded(len(inputs)/Width)*2*Width)
				(&Multiplier{Set: s}).AddProduct(out, inputs, matrix)
				return out
			},
		} {
			near(t, name, kernel(plain(), slices.Clone(x)), kernel(set, slices.Clone(x)), 1e-5)
		}

		want := make([]int16, n)
		got := make([]int16, n)
		if quantize(want, x, 9000) != set.Quantize(got, x, 9000) || !slices.Equal(want, got) {
			t.Fatalf("Quantize gives %v, want %v", got, want)
		}
		small := make([]int8, n)
		Shrink(small, gain)
		if got, want := set.Dot(want, small), dot(want, small); got != want {
			t.Fatalf("Dot gives %d, want %d", got, want)
		}
	})
}

func TestAProductIsCloseToTheExactOne(t *testing.T) {
	forEachSet(t, func(t *testing.T, set Set, r *rand.Rand) {
		inputs := Width * (1 + r.IntN(3))
		weights := floats(r, Width*inputs, 0.1)
		bias := floats(r, Width, 1)
		x := floats(r, inputs, 1)
		want := slices.Clone(bias)
		for i, weight := range weights {
			want[i/inputs] += weight * x[i%inputs]
		}
		got := make([]float32, Width, Padded(1)*Width)
		(&Multiplier{Set: set}).AddProduct(got, x, Pack(weights, bias))
		near(t, "product", want, got, 0.05)
	})
}

func TestExtremeRowsNeitherOverflowNorDivideByZero(t *testing.T) {
	t.Parallel()
	const inputs = 3072
	ones := slices.Repeat([]float32{1}, Width*inputs)
	matrix := Pack(ones, make([]float32, Width))
	for _, set := range Available() {
		got := make([]float32, 2*Width, Padded(2)*Width)
		(&Multiplier{Set: set}).AddProduct(got, slices.Concat(ones[:inputs], make([]float32, inputs)), matrix)
		near(t, set.Name, []float32{inputs, 0}, got[Width-1:][:2], 0)
	}
}

func TestGateIsGELU(t *testing.T) {
	forEachSet(t, func(t *testing.T, set Set, r *rand.Rand) {
		x := floats(r, Block, 4)
		want := make([]float32, Block)
		for i, value := range x {
			want[i] = value * float32(1+math.Erf(float64(value)/math.Sqrt2)) / 2
		}
		set.Gate(x, slices.Repeat([]float32{1}, Block))
		near(t, "GELU", want, x, 5e-4)
	})
}
