// Command bench measures the built open-memex as users run it, beside SQLite
// FTS5 and the MCP reference memory server, and prints Markdown tables.
//
//	go run ./cmd/bench [flags] [DATA]
//
// DATA is a folder of stores with labelled questions; dataset.go
// describes it, and docs/measurements.md has the results.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// suite is one table of the report, or a few.
type suite struct {
	name string
	run  func(*lab) error
}

func suites() []suite {
	return []suite{
		{"recall", recallSuite},
		{"replay", replaySuite},
		{"fit", fitSuite},
		{"rebuild", rebuildSuite},
		{"process", processSuite},
		{"server", serverSuite},
		{"upkeep", upkeepSuite},
		{"hook", hookSuite},
		{"tool", toolSuite},
		{"writers", writersSuite},
		{"meaning", meaningSuite},
		{"follow", followSuite},
		{"trust", trustSuite},
		{"load", loadSuite},
		{"pages", pagesSuite},
		{"doubt", doubtSuite},
		{"tree", treeSuite},
		{"learn", learnSuite},
	}
}

type options struct {
	data, repos, model, binary, serverMemory string
	suites                                   []string
	// history is a clone in which to time learn.
	history string
	// sizes are the stores of the suites that compare sizes, and size that of the others.
	sizes        []int
	size, rounds int
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out, log io.Writer) error {
	opts, err := parse(args, log)
	if err != nil {
		return err
	}
	l, err := newLab(ctx, opts, out, log)
	if err != nil {
		return err
	}
	defer l.close()
	l.printf("%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	for _, s := range suites() {
		if !slices.Contains(opts.suites, s.name) {
			continue
		}
		l.logf("running %s", s.name)
		if err := s.run(l); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}

func parse(args []string, log io.Writer) (opts options, err error) {
	var all []string
	for _, s := range suites() {
		all = append(all, s.name)
	}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(log)
	names := flags.String("suites", strings.Join(all, ","), "the `suites` to run")
	sizes := flags.String("sizes", "1000,10000,100000", "the `sizes` of the stores for rebuild, process and server")
	flags.IntVar(&opts.size, "size", 10000, "the size of the store for the other suites")
	flags.IntVar(&opts.rounds, "rounds", 30, "how often to time each command")
	flags.StringVar(&opts.binary, "binary", "", "the open-memex `program` (default: build it)")
	flags.StringVar(&opts.serverMemory, "server-memory", "mcp-server-memory", "the `program` of npm's @modelcontextprotocol/server-memory")
	flags.StringVar(&opts.model, "model", "", "also search with the `model` of this name, or in this absolute folder")
	flags.StringVar(&opts.repos, "repos", "", "the `folder` with a clone NAME for each NAME.about.json in DATA")
	flags.StringVar(&opts.history, "history", "", "also time learn in this `clone`")
	// The flag package stops at the first argument, and people put DATA first.
	for err = flags.Parse(args); err == nil && flags.NArg() > 0 && opts.data == ""; err = flags.Parse(flags.Args()[1:]) {
		opts.data = flags.Arg(0)
	}
	if err != nil {
		return opts, err
	}
	opts.suites = strings.Split(*names, ",")
	for _, name := range opts.suites {
		if !slices.Contains(all, name) {
			return opts, fmt.Errorf("no suite is named %q; there are %s", name, strings.Join(all, ", "))
		}
	}
	for size := range strings.SplitSeq(*sizes, ",") {
		n, _ := strconv.Atoi(size) // 0 is refused below
		opts.sizes = append(opts.sizes, n)
	}
	if flags.NArg() > 0 || min(slices.Min(opts.sizes), opts.size, opts.rounds) < 1 {
		return opts, errors.New("give at most one data folder, and sizes and rounds of 1 or more")
	}
	return opts, nil
}
