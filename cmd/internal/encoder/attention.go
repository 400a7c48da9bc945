package encoder

import (
	"math"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/encoder/kernel"
)

// attention lets each token gather the values of the tokens whose keys fit its query.
type attention struct {
	config config
	set    kernel.Set
	// global and local rotate queries and keys by their position. BERT has neither.
	global, local rotation
	// keys is one head's keys, with a row for each dimension and a column for each token.
	keys   []float32
	scores []float32
}

func newAttention(c config, set kernel.Set) attention {
	return attention{
		config: c,
		set:    set,
		global: rotation{theta: c.GlobalTheta, size: c.headSize()},
		local:  rotation{theta: c.LocalTheta, size: c.headSize()},
		keys:   make([]float32, c.headSize()*MaxTokens),
		scores: make([]float32, MaxTokens),
	}
}

// attend fills the rows of out. Each row of projected is a token's queries, keys and values.
func (a *attention) attend(out, projected []float32, layer int) {
	c := a.config
	size := c.headSize()
	stride := 3 * c.Hidden
	tokens := len(projected) / stride
	reach := tokens
	if c.Architecture == modernBERT {
		rotation := &a.global
		if layer%c.GlobalEvery != 0 {
			rotation = &a.local
			reach = c.Window / 2
		}
		for token := range tokens {
			rotation.apply(projected[token*stride:][:2*c.Hidden], token)
		}
	}
	scores := a.scores[:(tokens+kernel.Block-1)/kernel.Block*kernel.Block]
	for head := 0; head < c.Hidden; head += size {
		a.loadKeys(projected[c.Hidden+head:], tokens, stride)
		values := projected[2*c.Hidden+head:]
		for token := range len(out) / c.Hidden {
			first := max(0, token-reach)
			end := min(tokens, token+reach+1)
			a.set.Combine(scores, projected[token*stride+head:][:size], a.keys, MaxTokens)
			mask(scores[:first])
			mask(scores[end:])
			a.set.Softmax(scores)
			a.set.Combine(out[token*c.Hidden+head:][:size], scores[first:end], values[first*stride:], stride)
		}
	}
}

func (a *attention) loadKeys(rows []float32, tokens, stride int) {
	size := a.config.headSize()
	scale := float32(1 / math.Sqrt(float64(size)))
	for token := range tokens {
		for i, key := range rows[token*stride:][:size] {
			a.keys[i*MaxTokens+token] = key * scale
		}
	}
}

func mask(scores []float32) {
	for i := range scores {
		scores[i] = -math.MaxFloat32
	}
}

// rotation is a rotary position embedding. It works out the angles of a position when first asked.
type rotation struct {
	theta float64
	size  int
	turns [][]turn
}

type turn struct{ sin, cos float32 }

// apply turns each dimension in the first half of a head against its twin in the second.
func (r *rotation) apply(heads []float32, position int) {
	half := r.size / 2
	for len(r.turns) <= position {
		turns := make([]turn, half)
		for i := range turns {
			sin, cos := math.Sincos(float64(len(r.turns)) * math.Pow(r.theta, -float64(i)/float64(half)))
			turns[i] = turn{float32(sin), float32(cos)}
		}
		r.turns = append(r.turns, turns)
	}
	turns := r.turns[position]
	for head := range slices.Chunk(heads, r.size) {
		xs := head[:len(turns)]
		ys := head[half:][:len(turns)]
		for i, t := range turns {
			xs[i], ys[i] = xs[i]*t.cos-ys[i]*t.sin, ys[i]*t.cos+xs[i]*t.sin
		}
	}
}
