package kernel

// Every arm64 processor has NEON.
func vectorised() []Set {
	neon := plain()
	neon.Name = "neon"
	neon.tile = tileNEON
	neon.Combine = combineNEON
	neon.Dot = dotNEON
	return []Set{neon}
}

func tileNEON(out []float32, stride int, x []int16, steps []float32, w []int8, scales, bias []float32)
func dotNEON(a []int16, b []int8) int32
func combineNEON(out, weights, rows []float32, stride int)
