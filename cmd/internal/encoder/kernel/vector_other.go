//go:build !amd64 && !arm64

package kernel

func vectorised() []Set { return nil }
