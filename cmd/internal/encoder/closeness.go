package encoder

// Closeness puts a cosine on a scale that all models share: 1 for the same
// text, and about 0 for unrelated ones, which some models give a cosine of 0.7.
func (m *Model) Closeness(cosine float32) float32 { return (cosine - m.Unrelated) / (1 - m.Unrelated) }

// unrelatedCosine returns the mean cosine of a few texts that have nothing in common.
func (m *Model) unrelatedCosine() float32 {
	var vectors [][]float32
	var sum, pairs float32
	for _, text := range []string{
		"The choir rehearses on Monday evenings in the town hall.",
		"Why does the compiler reject a cyclic import?",
		"Tomato seedlings need six hours of sun and little water.",
		"quarterly tax deadline",
		"Replace the brake pads once they are thinner than 3 mm.",
		"Who painted the ceiling of that chapel?",
		"The load balancer drops idle connections after a minute.",
		"glacier retreat measurements",
	} {
		vector := m.Embed(text)
		for _, other := range vectors {
			for i := range vector {
				sum += vector[i] * other[i]
			}
			pairs++
		}
		vectors = append(vectors, vector)
	}
	return min(sum/pairs, 0.99)
}
