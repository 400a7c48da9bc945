package main

import (
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
)

// writersSuite compares the processor time of adds that wait for each other with that of adds in turn.
func writersSuite(l *lab) error {
	const writers = 64
	s, err := l.store(l.size)
	if err != nil {
		return err
	}
	var cpu [2]time.Duration
	for round, atOnce := range []int{1, writers} {
		times := make([]time.Duration, writers)
		var group errgroup.Group
		group.SetLimit(atOnce)
		for i := range writers {
			group.Go(func() error {
				cmd := s.memex("add", fmt.Sprintf("Writer %d of %d settled: %s", i, atOnce, s.query(round*writers+i).question))
				err := answered(cmd)
				if err == nil {
					times[i] = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
				}
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		for _, t := range times {
			cpu[round] += t
		}
	}
	l.table(fmt.Sprintf("%d adds, %s memories", writers, thousands(l.size)), "Processor time in turn", "At once", "At once ÷ in turn")
	l.row(duration(cpu[0]), duration(cpu[1]), ratio(cpu[1], cpu[0]))
	return nil
}
