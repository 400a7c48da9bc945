package check

import "github.com/open-memex/open-memex/memex"

func deviceName(f file) []memex.Problem {
	if err := f.ID.Portable(); err != nil {
		return []memex.Problem{f.errorf(f.keyLine("id"), memex.Explain(err).Hint, "%v", err)}
	}
	return nil
}
