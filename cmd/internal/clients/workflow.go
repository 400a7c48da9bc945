package clients

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// Workflow describes the GitHub Actions workflow of a project.
type Workflow struct {
	// Source is the GitHub repository that the tool is built from, and Commit its
	// full hash. Where one is empty, the workflow keeps the one it has, or reads a
	// repository variable.
	Source, Commit string
	// Branch is the project's default branch, if it is known.
	Branch string
	// Publish adds the job that records approvals after a merge.
	Publish bool
}

const ciOwner = "ci"

func (s Site) workflowFile(content string) layout {
	return layout{files: []file{ownFile{filepath.Join(s.Root, ".github", "workflows", name+".yml"), "workflow", content}}}
}

// InstallWorkflow plans the workflow. It reports whether the file names its
// source and commit, rather than reading them from variables.
func (p *Plan) InstallWorkflow(w Workflow) (named bool, err error) {
	if w, err = w.checked(); err != nil {
		return false, err
	}
	p.edit(ciOwner, p.site.workflowFile(""), func(_ file, data []byte) ([]byte, error) {
		w.Source, w.Commit = cmp.Or(w.Source, setting(data, "SOURCE")), cmp.Or(w.Commit, setting(data, "COMMIT"))
		return p.installFile(ciOwner, p.site.workflowFile(w.render()).files[0], data, false)
	})
	return w.Source != "" && w.Commit != "", nil
}

// UninstallWorkflow plans to delete the workflow.
func (p *Plan) UninstallWorkflow() { p.edit(ciOwner, p.site.workflowFile(""), file.remove) }

func (w Workflow) checked() (Workflow, error) {
	source := regexp.MustCompile(`^(?:(?:https://|git@)?github\.com[/:])?([\w.-]+/[\w.-]+?)(?:\.git)?/?$`).FindStringSubmatch(strings.TrimSpace(w.Source))
	if source != nil {
		w.Source = source[1]
	} else if w.Source != "" {
		return w, memex.Errorf(memex.CodeInvalid, "the source %q is not a GitHub repository", w.Source).WithHint("name it as OWNER/REPO")
	}
	if w.Commit = strings.ToLower(strings.TrimSpace(w.Commit)); !regexp.MustCompile(`^([0-9a-f]{40})?$`).MatchString(w.Commit) {
		return w, memex.Errorf(memex.CodeInvalid, "%q is not a full commit hash", w.Commit).
			WithHint("a branch or tag can be moved to other code; `git rev-parse NAME` in the source prints its 40 digits")
	}
	if !regexp.MustCompile(`^[\w./-]+$`).MatchString(w.Branch) {
		w.Branch = "**" // the job itself checks that it is on the default branch
	}
	return w, nil
}

// setting reads back a value that render wrote.
func setting(workflow []byte, key string) string {
	if m := regexp.MustCompile(`(?m)^  TOOL_` + key + `: "([\w./-]+)"`).FindSubmatch(workflow); m != nil {
		return string(m[1])
	}
	return ""
}

func (w Workflow) render() string {
	value := func(given, key string) string {
		if given == "" {
			return "${{ vars.OPEN_MEMEX_" + key + " }}"
		}
		return strconv.Quote(given)
	}
	build := strings.TrimSuffix(asset("workflow-build.yml"), "\n")
	push, publish := "", ""
	if w.Publish {
		push = "  push:\n    branches: [" + strconv.Quote(w.Branch) + "]\n"
		publish = asset("workflow-publish.yml", "{{build}}", build)
	}
	return asset("workflow.yml", "{{push}}\n", push, "{{build}}", build,
		"{{source}}", value(w.Source, "SOURCE"), "{{commit}}", value(w.Commit, "COMMIT")) + publish
}
