package recall

// These come from `go run ./cmd/bench -suites fit DATA`, which docs/benchmarks.md describes.

const bias = -3.60

var weights = [SignCount]float64{6, 2.2, 1, 1.4, 1.1, 2.5, 1.9, 1.5, 1.8, 1.3, 5, 5.4, 9.8, 4.6, 2.7, 1.9, 2.0, -0.9, -1.26, -0.4}
