package kernel

import "golang.org/x/sys/cpu"

func vectorised() []Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := Set{
		Name:    "avx2",
		Combine: combineAVX2, Softmax: softmaxAVX2, Gate: gateAVX2, Normalize: normalizeAVX2,
		Quantize: quantizeAVX2, Dot: dotAVX2,
		tile: tileAVX2, tileWidth: panelWidth,
	}
	if !cpu.X86.HasAVX512BW || !cpu.X86.HasAVX512VNNI {
		return []Set{avx2}
	}
	avx512 := avx2
	avx512.Name = "avx512"
	avx512.tile = tileAVX512
	avx512.tileWidth = 4 * panelWidth
	return []Set{avx2, avx512}
}

func tileAVX2(out []float32, stride int, x []int16, steps []float32, w []int8, scales, bias []float32)
func tileAVX512(out []float32, stride int, x []int16, steps []float32, w []int8, scales, bias []float32)
func dotAVX2(a []int16, b []int8) int32
func combineAVX2(out, weights, rows []float32, stride int)
func softmaxAVX2(x []float32)
func gateAVX2(x, by []float32)
func normalizeAVX2(out, x, gain, bias []float32, epsilon float32)
func quantizeAVX2(out []int16, x []float32, limit float32) float32
