package recall

// `go run ./cmd/bench -suites fit -repos CLONES DATA` prints this file; docs/measurements.md has its results.
const bias = -3.82

var weights = [SignCount]float64{
	5.83,  // a file it applies to was edited
	2.66,  // a file it applies to came up
	1.93,  // one of the few files it applies to was edited
	2.21,  // its lines were edited
	0.95,  // its lines were read
	2.13,  // its file came up
	2.09,  // its folder came up
	0.40,  // it names a file that came up
	0.80,  // it names a folder that came up
	1.38,  // it names an identifier that came up
	2.07,  // it answers the prompt
	4.85,  // words of the prompt
	8.80,  // words of a command or its output
	4.88,  // words of an edit
	2.47,  // words of an edited file's path
	1.29,  // one of its aliases or quotes came up
	1.32,  // one of its tags came up
	-1.03, // it has globs
	-1.26, // it has an anchor
	-0.39, // it is a fact
}
