package index
import "github.com/open-memex/open-memex/index/internal/rank"
var K = rank.K
var Knobs = rank.Knobs
var Debug func(rank.Evidence, float64)
func SetDebug(f func(a []float64)) { Debug = func(e rank.Evidence, lead float64){ l:=0.0; if e.LacksFigure {l=1}; f([]float64{float64(e.Covered),float64(e.Strength),float64(e.Unknown),l,float64(e.Closeness),min(lead,2.5)}) } }
