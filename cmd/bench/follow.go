package main

import (
	"cmp"
	"fmt"
	"slices"
)

// followSuite compares a search of many followed sources with one of as many memories of one's own.
func followSuite(l *lab) error {
	const sources = 20
	own, err := l.store(l.size)
	if err != nil {
		return err
	}
	follower, err := l.newUser()
	if err != nil {
		return err
	}
	for i, memories := range slices.Collect(slices.Chunk(own.memories[:l.size], max(1, l.size/sources))) {
		source, err := l.newUser()
		if err != nil {
			return err
		}
		err = source.publish(memories, "")
		err = cmp.Or(err, source.git("add", "."), source.git("commit", "-qm", "Add the rules"))
		if err := cmp.Or(err, answered(follower.memex("follow", source.dir, "--name", fmt.Sprint("team", i)))); err != nil {
			return err
		}
	}
	return l.againstSearch("Followed sources", own, l.rounds, named{fmt.Sprintf("`search` in %d followed sources", sources), func(round int) error {
		return answered(follower.memex("search", own.query(round).question))
	}})
}
