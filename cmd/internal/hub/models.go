package hub

import (
	"path"
	"regexp"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/encoder"
)

// Model is one version of a model on the hub.
type Model struct {
	Repository, Revision string

	short string
	// sums has the SHA-256 of each file of a pinned model.
	sums map[string]string
}

// Default names the model that finds the most in our benchmarks.
const Default = "granite"

func pinned() []Model {
	return []Model{{
		short:      Default,
		Repository: "ibm-granite/granite-embedding-small-english-r2",
		Revision:   "2ab6fa8ea2d674564defd37171ae19079b864b33",
		sums: map[string]string{
			encoder.ConfigFile:    "154518e6452854eb11123ce433d165f2773437aa0f36935d2204249b2c327198",
			encoder.PoolingFile:   "7fae3727656cff4a760964a58f1e4b31695c97c75d2e26346df32a87d494bbca",
			encoder.TokenizerFile: "6c8aaa9a542084f2457eab775d4eeb51f92a70c0fd9de28d5edb0ddec3c08d30",
			encoder.WeightsFile:   "dcbfaf2ee50d358763cbc0c08e5b045ecbf6aeb02dc0e86ffb910029bf9ebb5f",
		},
	}, {
		short:      "minilm",
		Repository: "sentence-transformers/all-MiniLM-L6-v2",
		Revision:   "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
		sums: map[string]string{
			encoder.ConfigFile:    "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
			encoder.PoolingFile:   "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23",
			encoder.TokenizerFile: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
			encoder.WeightsFile:   "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
		},
	}}
}

// Named returns the pinned model that goes by a name, or else the newest version of OWNER/NAME.
func Named(name string) (Model, bool) {
	for _, m := range pinned() {
		for _, known := range []string{m.short, m.Repository, path.Base(m.Repository)} {
			if strings.EqualFold(name, known) {
				return m, true
			}
		}
	}
	return Model{Repository: name, Revision: "main"}, regexp.MustCompile(`^\w[\w.-]*/\w[\w.-]*$`).MatchString(name)
}
