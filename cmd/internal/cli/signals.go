package cli

import (
	"os"
	"os/signal"
	"syscall"
)

// stopOnSignal makes an interrupt, or a terminal that closes, end c.ctx rather than the process.
func (c *call) stopOnSignal() (stop func()) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // listening for it would undo nohup
		signals = append(signals, syscall.SIGHUP)
	}
	c.ctx, stop = signal.NotifyContext(c.ctx, signals...)
	return stop
}
