package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// truth is NAME.truth.json: which memories are false at a later commit.
type truth struct {
	Later string
	False map[string]string
}

// doubted is an entry of `stale list --json`.
type doubted struct{ ID, Stale, Doubt string }

func (u *user) staleList() ([]doubted, error) {
	var list struct{ Memories []doubted }
	out, err := output(u.memex("stale", "list", "--json"))
	if err == nil {
		err = json.Unmarshal([]byte(out), &list)
	}
	return list.Memories, err
}

// verdicts counts memories, and the false ones among them.
type verdicts struct{ all, wrong int }

func (m verdicts) plus(other verdicts) verdicts {
	return verdicts{m.all + other.all, m.wrong + other.wrong}
}

// doubtSuite asks `stale list` about memories after months of other people's commits.
func doubtSuite(l *lab) error {
	histories, err := l.histories(".truth.json")
	if err != nil || len(histories) == 0 {
		l.logf("doubt needs DATA with a NAME.truth.json, and -repos")
		return err
	}
	l.table("Doubts", "Repository", "False, of all", "False, of those in high doubt", "Found, of the false",
		"False, of those in low doubt")
	row := func(name string, all, high, low verdicts) {
		l.row(name, percent(all.wrong, all.all), percent(high.wrong, high.all), percent(high.wrong, all.wrong), percent(low.wrong, low.all))
	}
	var all, high, low verdicts
	for _, h := range histories {
		by, err := l.judge(h)
		if err != nil {
			return fmt.Errorf("%s: %w", h.name, err)
		}
		whole := by[""].plus(by["high"]).plus(by["low"])
		row(h.name, whole, by["high"], by["low"])
		all, high, low = all.plus(whole), high.plus(by["high"]), low.plus(by["low"])
	}
	row("**all**", all, high, low)
	return nil
}

// judge counts the memories by their level of doubt. One labelled unsure counts as true.
func (l *lab) judge(h history) (map[string]verdicts, error) {
	var labels []truth
	if err := readLines(h.stem+".truth.json", &labels); err != nil || len(labels) == 0 {
		return nil, errors.Join(err, errors.New("the truth must name a later commit"))
	}
	u, err := l.atCut(h)
	if err != nil {
		return nil, err
	}
	if err := u.git("checkout", "-q", labels[0].Later); err != nil {
		return nil, err
	}
	listed, err := u.staleList()
	by := map[string]verdicts{}
	for _, m := range h.memories {
		var found doubted
		if i := slices.IndexFunc(listed, func(d doubted) bool { return d.ID == string(m.ID) }); i >= 0 {
			found = listed[i]
		}
		mark := verdicts{all: 1}
		if _, wrong := labels[0].False[string(m.ID)]; wrong {
			mark.wrong = 1
		} else if found.Doubt == "high" {
			l.logf("false alarm: %s: %s", m.ID, found.Stale)
		}
		by[found.Doubt] = by[found.Doubt].plus(mark)
	}
	return by, err
}
