package formats

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/open-memex/open-memex/cmd/internal/formats/outline"
	"github.com/open-memex/open-memex/memex"
)

// include reads the file that a page names as @target, as if it stood below the
// trail. A page came with a clone, so it must not bring in the user's other files.
func (s *Source) include(from page, above outline.Trail, target string) error {
	leftOut := func(code memex.Code, why string) *memex.Error {
		return memex.Errorf(code, "@%s is left out: %s", target, why)
	}
	const byItself = "import it by its own path"
	s.includes++
	switch {
	case s.includes > maxIncludes+1: // one warning tells of them all
		return nil
	case s.includes > maxIncludes:
		return leftOut(memex.CodeLimit, fmt.Sprintf("so is every further one, past the limit of %d includes", maxIncludes)).
			WithHint("import their folder")
	case from.depth == maxIncludeDepth:
		return leftOut(memex.CodeLimit, fmt.Sprintf("it is past the limit of %d includes within each other", maxIncludeDepth)).WithHint(byItself)
	case !from.onDisk:
		return leftOut(memex.CodeInvalid, "only a file on the disk can include another").WithHint(byItself)
	}
	path := filepath.FromSlash(target)
	if rest, ok := strings.CutPrefix(target, "~/"); ok {
		path = filepath.Join(s.machine.Home, rest)
	} else if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(from.path), path)
	}
	outside := leftOut(memex.CodeInvalid, "it lies outside "+from.bound).
		WithHint("if you trust it: open-memex import %s", shellquote.Join(path))
	if !Within(from.bound, path) {
		return outside
	}
	path, err := filepath.EvalSymlinks(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return leftOut(memex.CodeNotFound, "there is no such file").WithHint("the path counts from the file that names it")
	case err != nil:
		return leftOut(memex.CodeInvalid, err.Error()).WithHint("name an ordinary file")
	case !Within(from.bound, path):
		return outside
	case s.machine.Opened[path]:
		return nil
	}
	data, err := readFile(path, Markdown)
	if err == nil {
		err = s.charge(int64(len(data)))
	}
	if err != nil {
		return memex.Errorf(memex.CodeInvalid, "@%s is left out: %w", target, err).WithHint("%s", memex.Explain(err).Hint)
	}
	from.path, from.above, from.depth = path, above, from.depth+1
	s.page(from, data)
	return nil
}
