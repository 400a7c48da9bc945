package kernel

import "math"

func plain() Set {
	return Set{
		Name:    "go",
		Combine: combine, Softmax: softmax, Gate: gate, Normalize: normalize, Quantize: quantize, Dot: dot,
		tile: tile, tileWidth: panelWidth,
	}
}

func tile(out []float32, stride int, x []int16, steps []float32, w []int8, scales, bias []float32) {
	inputs := len(x) / tileRows
	for row := range tileRows {
		var sums [panelWidth]int32
		for input := 0; input < inputs; input += 2 {
			first := int32(x[row*inputs+input])
			second := int32(x[row*inputs+input+1])
			pairs := (*[2 * panelWidth]int8)(w[input*panelWidth:])
			for i := range sums {
				sums[i] += first*int32(pairs[2*i]) + second*int32(pairs[2*i+1])
			}
		}
		for i, sum := range sums {
			out[row*stride+i] += float32(sum)*scales[i]*steps[row] + bias[i]
		}
	}
}

func combine(out, weights, rows []float32, stride int) {
	clear(out)
	for i, weight := range weights {
		for j, value := range rows[i*stride:][:len(out)] {
			out[j] += weight * value
		}
	}
}

func softmax(x []float32) {
	highest := x[0]
	for _, value := range x {
		highest = max(highest, value)
	}
	var sum float32
	for i, value := range x {
		x[i] = exp(value - highest)
		sum += x[i]
	}
	for i := range x {
		x[i] /= sum
	}
}

// gate uses the usual approximation of GELU, whose error is far below that of 8-bit weights.
func gate(x, by []float32) {
	for i, value := range x {
		x[i] = by[i] * value / (1 + exp(value*(-1.5957691-0.0713548*value*value)))
	}
}

// exp is good to six digits between -60 and 60, and stays at those bounds
// beyond them, since numbers near zero are slow to compute with.
func exp(x float32) float32 {
	x = min(max(x, -60), 60)
	twos := float32(math.RoundToEven(float64(x * math.Log2E)))
	r := x - twos*math.Ln2
	series := 1 + r*(1+r*(1.0/2+r*(1.0/6+r*(1.0/24+r*(1.0/120)))))
	return series * math.Float32frombits(uint32(int32(twos)+127)<<23)
}

func normalize(out, x, gain, bias []float32, epsilon float32) {
	var sum, squares float32
	for _, value := range x {
		sum += value
	}
	mean := sum / float32(len(x))
	for _, value := range x {
		squares += (value - mean) * (value - mean)
	}
	scale := float32(1 / math.Sqrt(float64(squares/float32(len(x))+epsilon)))
	for i, value := range x {
		out[i] = (value-mean)*scale*gain[i] + bias[i]
	}
}

func quantize(out []int16, x []float32, limit float32) float32 {
	peak := largest(x)
	factor := limit / peak
	for i, value := range x {
		out[i] = int16(math.RoundToEven(float64(value * factor)))
	}
	return peak / limit
}

// largest returns the greatest magnitude in x, but never 0, so that one may divide by it.
func largest(x []float32) float32 {
	peak := float32(1e-20)
	for _, value := range x {
		peak = max(peak, value, -value)
	}
	return peak
}

func dot(a []int16, b []int8) (sum int32) {
	for i, value := range b[:len(a)] {
		sum += int32(a[i]) * int32(value)
	}
	return sum
}
