package formats

import (
	"errors"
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
	if !from.onDisk {
		return leftOut(memex.CodeInvalid, "only a file on the disk can include another").WithHint("import it by its own path")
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
		return leftOut(memex.CodeInvalid, err.Error())
	case !Within(from.bound, path):
		return outside
	case s.machine.Opened[path]:
		return nil
	}
	data, _, err := memex.ReadRegular(path, MaxBytes-s.size)
	if err != nil {
		return leftOut(memex.CodeInvalid, err.Error())
	}
	from.path, from.above = path, above
	s.page(from, data)
	return s.charge(int64(len(data)))
}
