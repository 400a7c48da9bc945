package encoder_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/encoder"
	"github.com/open-memex/open-memex/cmd/internal/encoder/encodertest"
)

// The kernels trust a model's sizes, so whatever Convert takes must run.
func FuzzAConvertedModelRuns(f *testing.F) {
	models := []encodertest.Files{encodertest.BERT("kiwi"), encodertest.ModernBERT()}
	for i, files := range models {
		weights := files[encoder.WeightsFile]
		header := weights[8:][:binary.LittleEndian.Uint64(weights)]
		f.Add(uint(i), files[encoder.ConfigFile], files[encoder.PoolingFile], header)
	}
	f.Fuzz(func(t *testing.T, which uint, config, pooling, header []byte) {
		sound := models[which%2]
		weights := sound[encoder.WeightsFile]
		numbers := weights[8+binary.LittleEndian.Uint64(weights):]
		files := encodertest.Files{
			encoder.ConfigFile: config, encoder.PoolingFile: pooling, encoder.TokenizerFile: sound[encoder.TokenizerFile],
			encoder.WeightsFile: slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header, numbers),
		}
		data, err := encoder.Convert("tiny", files.Read)
		if err != nil {
			return
		}
		m, err := open(t, data)
		if err != nil {
			t.Fatal(err)
		}
		vector := m.Embed("a kiwi in a cab")
		if length := cosine(vector, vector); len(vector) != m.Dimensions() || math.IsNaN(float64(length)) || length > 1.001 {
			t.Errorf("a vector of %d numbers has the length %v", len(vector), length)
		}
	})
}
