package rank

var Knobs = map[string]float32{}

func K(n string, d float32) float32 {
	if v, ok := Knobs[n]; ok {
		return v
	}
	return d
}
