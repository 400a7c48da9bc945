package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/recall"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
)

// example is the evidence of one memory at the end of one conversation.
type example struct {
	signs           *recall.Signs
	offset          float64
	needed, onTopic bool
}

// model has a weight for each sign, and then the bias.
type model [recall.SignCount + 1]float64

// fitSuite fits the weights of recall. It plays each repository through a program
// whose weights come from the others alone, and then prints those that come from all.
func fitSuite(l *lab) error {
	histories, err := l.histories(".sessions.jsonl")
	if err != nil || len(histories) < 2 {
		l.logf("fit needs DATA with two or more NAME.sessions.jsonl, and -repos")
		return err
	}
	examples := make([][]example, len(histories))
	for i, h := range histories {
		if examples[i], err = l.examples(h); err != nil {
			return err
		}
	}
	l.scoreTable("Delivery, with weights fitted on the other repositories")
	var all score
	for i, h := range histories {
		binary, err := l.buildWith(fit(slices.Concat(slices.Concat(examples[:i], examples[i+1:])...)))
		if err != nil {
			return err
		}
		s, err := l.replay(h, binary, nil)
		if err != nil {
			return err
		}
		l.scoreRow(h.name, s)
		all.add(s)
	}
	l.scoreRow("**all**", all)
	l.printf("\n```go\n%s```\n", fit(slices.Concat(examples...)).source())
	return nil
}

func (l *lab) examples(h history) (examples []example, err error) {
	_, err = l.replay(h, l.binary, func(u *user, r recording) error {
		projects, err := filepath.Glob(filepath.Join(u.home, "data", "sessions", "*"))
		if err != nil || len(projects) != 1 {
			return errors.Join(err, errors.New("the conversation left no trail"))
		}
		agent := journal.Trails(projects[0])[0].Agents[""]
		evidence := recall.ParseEvidence(agent.Evidence)
		for _, m := range h.memories {
			inBrief := slices.ContainsFunc(agent.Shown, func(s journal.Shown) bool { return s.ID == m.ID && s.At == journal.AtBrief })
			if signs := evidence[recall.KeyOf(m.ID)]; signs != nil && !inBrief {
				examples = append(examples, example{signs, signs.Offset(len(h.memories)), slices.Contains(r.Needs, m.ID), r.onTopic(m.ID)})
			}
		}
		return os.RemoveAll(projects[0])
	})
	return examples, err
}

func (m *model) score(e example) float64 {
	sum := m[recall.SignCount] + e.offset
	for sign := range recall.SignCount {
		sum += m[sign] * e.signs.Share(sign)
	}
	return sum
}

// fit is a logistic regression in which a need counts several times, and no sign
// that was seen counts against. The bias is then set for a share of entries on topic.
func fit(examples []example) (m model) {
	const rounds, rate, needWeight, shrink = 600, 0.5, 4, 0.05
	var squares model // of the gradients, which set each weight's pace
	for range rounds {
		var gradient model
		for _, e := range examples {
			miss := float64(one(e.onTopic)) - 1/(1+math.Exp(-m.score(e)))
			if e.needed {
				miss *= needWeight
			}
			for sign := range recall.SignCount {
				gradient[sign] += miss * e.signs.Share(sign)
			}
			gradient[recall.SignCount] += miss
		}
		for i := range m {
			gradient[i] -= shrink * m[i]
			squares[i] = 0.95*squares[i] + gradient[i]*gradient[i]
			m[i] += rate * gradient[i] / math.Sqrt(squares[i]+1)
			if recall.Sign(i) < recall.Scoped {
				m[i] = max(0, m[i])
			}
		}
	}
	m[recall.SignCount] -= m.threshold(examples)
	return m
}

// threshold is the lowest score above which enough examples are on topic.
func (m *model) threshold(examples []example) (threshold float64) {
	const wanted = 0.62
	ranked := slices.SortedFunc(slices.Values(examples), func(a, b example) int { return cmp.Compare(m.score(b), m.score(a)) })
	onTopic := 0
	for i, e := range ranked {
		onTopic += one(e.onTopic)
		if float64(onTopic) >= wanted*float64(i+1) {
			threshold = m.score(e)
		}
	}
	return threshold
}

// source is the file cmd/internal/recall/weights.go.
func (m model) source() string {
	var b strings.Builder
	b.WriteString("package recall\n\n// `go run ./cmd/bench -suites fit -repos CLONES DATA` prints this file; docs/measurements.md has its results.\n")
	fmt.Fprintf(&b, "const bias = %.2f\n\nvar weights = [SignCount]float64{\n", m[recall.SignCount])
	for sign := range recall.SignCount {
		fmt.Fprintf(&b, "\t%.2f, // %s\n", m[sign], sign)
	}
	return b.String() + "}\n"
}

// buildWith builds the program with other weights, and changes no file of the source.
func (l *lab) buildWith(m model) (binary string, err error) {
	dir, err := output(exec.CommandContext(l.ctx, "go", "list", "-f", "{{.Dir}}", module+"/cmd/internal/recall"))
	if err != nil {
		return "", err
	}
	weights, overlay := filepath.Join(l.scratch, "weights.go"), filepath.Join(l.scratch, "overlay.json")
	replace, err := json.Marshal(object{"Replace": object{filepath.Join(strings.TrimSpace(dir), "weights.go"): weights}})
	if err := cmp.Or(err, os.WriteFile(weights, []byte(m.source()), 0o600), os.WriteFile(overlay, replace, 0o600)); err != nil {
		return "", err
	}
	binary = filepath.Join(l.scratch, "fitted.exe")
	return binary, l.build(binary, "-overlay", overlay)
}
