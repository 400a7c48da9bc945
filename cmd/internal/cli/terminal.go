package cli

import (
	"bufio"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/open-memex/open-memex/cmd/internal/cli/show"
)

// interactive reports whether a person is there to answer a question.
func (c *call) interactive() bool {
	return show.IsTerminal(c.streams.In) && show.IsTerminal(c.streams.Err)
}

// confirm asks a question; anything but yes is no. The caller checks interactive.
func (c *call) confirm(question string) bool {
	c.notes().Text("%s [y/N] ", question)
	answer, _ := bufio.NewReader(c.streams.In).ReadString('\n') // end of input is no
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

// progress returns a function that draws a bar, once the work has taken long
// enough to want one. Off a terminal it draws nothing. It is safe for
// concurrent use.
func (c *call) progress(label string) func(done, total int) {
	const patience = 300 * time.Millisecond
	if !show.IsTerminal(c.streams.Err) {
		return func(int, int) {}
	}
	var mu sync.Mutex
	var bar *progressbar.ProgressBar
	start := time.Now()
	return func(done, total int) {
		mu.Lock()
		defer mu.Unlock()
		if bar == nil && done < total && time.Since(start) > patience {
			bar = progressbar.NewOptions(total,
				progressbar.OptionSetWriter(c.streams.Err), progressbar.OptionSetDescription(label),
				progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		if bar != nil {
			_ = bar.Set(done) // a bar that cannot be drawn is no reason to stop
		}
		if done >= total {
			bar = nil
		}
	}
}
