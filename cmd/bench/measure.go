package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// task is something to time. It gets the number of the round.
type task func(round int) error

// interleave runs the tasks in turn, so that a busy machine slows them alike,
// and returns the median time of each. A first round warms up; a nil task gives 0.
func interleave(rounds int, tasks ...task) ([]time.Duration, error) {
	times := make([][]time.Duration, len(tasks))
	for round := range rounds + 1 {
		for i, run := range tasks {
			if run == nil {
				continue
			}
			start := time.Now()
			if err := run(round); err != nil {
				return nil, err
			}
			times[i] = append(times[i], time.Since(start))
		}
	}
	medians := make([]time.Duration, len(tasks))
	for i, all := range times {
		if len(all) > 0 {
			medians[i] = slices.Sorted(slices.Values(all[1:]))[rounds/2]
		}
	}
	return medians, nil
}

// answered runs cmd and insists on output, so that no failure passes for speed.
func answered(cmd *exec.Cmd) error {
	out, err := output(cmd)
	if err == nil && strings.TrimSpace(out) == "" {
		err = fmt.Errorf("%.120s printed nothing", strings.Join(cmd.Args, " "))
	}
	return err
}

// gauge is a line of a process's status. The peak that wait reports would include this process's own.
type gauge string

const resident, highest gauge = "VmRSS:", "VmHWM:"

// memory reads a gauge of a running process in bytes, or 0 where the system does not tell.
func memory(p *os.Process, g gauge) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Pid))
	_, rest, _ := strings.Cut(string(status), string(g))
	number, _, _ := strings.Cut(rest, "kB")
	kilobytes, _ := strconv.Atoi(strings.TrimSpace(number))
	return kilobytes << 10
}

const absent = "–"

func duration(d time.Duration) string {
	switch ms := d.Seconds() * 1000; {
	case d == 0:
		return absent
	case ms >= 1000:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case ms >= 100:
		return fmt.Sprintf("%.0f ms", ms)
	case ms >= 3:
		return fmt.Sprintf("%.1f ms", ms)
	default:
		return fmt.Sprintf("%.2f ms", ms)
	}
}

func ratio(a, b time.Duration) string {
	if a == 0 || b == 0 {
		return absent
	}
	return fmt.Sprintf("%.2f×", float64(a)/float64(b))
}

func megabytes(bytes int) string {
	if bytes == 0 {
		return absent
	}
	return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}

// runWatched runs cmd, and returns the most memory that it and its children were seen to have together.
func runWatched(cmd *exec.Cmd) (peak int, err error) {
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for {
		select {
		case err := <-done:
			return peak, err
		case <-time.After(5 * time.Millisecond):
		}
		sum := memory(cmd.Process, highest)
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", cmd.Process.Pid))
		for _, thread := range threads {
			children, _ := os.ReadFile(thread) // it may have ended
			for child := range strings.FieldsSeq(string(children)) {
				pid, _ := strconv.Atoi(child)
				sum += memory(&os.Process{Pid: pid}, highest)
			}
		}
		peak = max(peak, sum)
	}
}

func percent(part, whole int) string {
	if whole == 0 {
		return absent
	}
	return fmt.Sprintf("%.0f%% (%d of %d)", 100*float64(part)/float64(whole), part, whole)
}

// named is a task with its row's label.
type named struct {
	label string
	run   task
}

// race is interleave for the rows of a table.
func race(rounds int, rows []named) ([]time.Duration, error) {
	var tasks []task
	for _, row := range rows {
		tasks = append(tasks, row.run)
	}
	return interleave(rounds, tasks...)
}

// againstFirst prints each row's time, and how it compares with the first.
func (l *lab) againstFirst(rows []named, times []time.Duration) {
	for i, row := range rows {
		l.row(row.label, duration(times[i]), ratio(times[i], times[0]))
	}
}
