package clients

import (
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// Workflow describes the CI job of a project.
type Workflow struct {
	// Forge is gitlab or gitea; any other gets GitHub's.
	Forge string
	// Source is the repository that the tool is built from, and Commit its
	// full hash. Where one is empty, the workflow keeps the one it has, or reads a
	// repository variable.
	Source, Commit string
	// Branch is the project's default branch, if it is known.
	Branch string
	// Publish adds the job that records approvals after a merge.
	Publish bool
}

const ciOwner = "ci"

const gitLabJob = ".gitlab/" + name + ".yml"

func (s Site) workflowFile(forge, content string) layout {
	path := map[string]string{"gitlab": gitLabJob, "gitea": ".gitea/workflows/" + name + ".yml"}[forge]
	path = filepath.Join(s.Root, cmp.Or(path, ".github/workflows/"+name+".yml"))
	return layout{files: []file{ownFile{path, "workflow", content}}}
}

func (s Site) gitLabMain() layout {
	content := "# " + ownership + "\ninclude:\n  - local: " + gitLabJob + "\n"
	return layout{files: []file{ownFile{filepath.Join(s.Root, ".gitlab-ci.yml"), "pipeline", content}}}
}

func (w Workflow) onGitHub() bool { return w.Forge != "gitlab" && w.Forge != "gitea" }

// InstallWorkflow plans the job, and returns what is left for the user to do.
func (p *Plan) InstallWorkflow(w Workflow) (steps []string, err error) {
	if w, err = w.checked(); err != nil {
		return nil, err
	}
	p.edit(ciOwner, p.site.workflowFile(w.Forge, ""), func(_ file, data []byte) ([]byte, error) {
		w.Source, w.Commit = cmp.Or(w.Source, setting(data, "SOURCE")), cmp.Or(w.Commit, setting(data, "COMMIT"))
		return p.installFile(ciOwner, p.site.workflowFile(w.Forge, w.render()).files[0], data, false)
	})
	if w.Source == "" || w.Commit == "" {
		steps = append(steps, "ci: name what to build the tool from, with --source and --commit, or the repository variables OPEN_MEMEX_SOURCE and OPEN_MEMEX_COMMIT")
	}
	if w.Forge == "gitlab" {
		p.edit(ciOwner, p.site.gitLabMain(), func(f file, data []byte) ([]byte, error) {
			if data != nil && !bytes.Contains(data, []byte(gitLabJob)) {
				steps = append(steps, "ci: add `- local: "+gitLabJob+"` under `include:` in .gitlab-ci.yml")
			}
			if data != nil { // it is the team's, even if we began it
				return data, nil
			}
			return f.install(nil)
		})
	}
	if w.Publish && !w.onGitHub() {
		steps = append(steps, "ci: the job only checks; with `open-memex init --team`, a merge also publishes")
	}
	return steps, nil
}

// InstallTeamNote plans the page that explains .memex to those without the program.
func (p *Plan) InstallTeamNote() {
	note := ownFile{filepath.Join(p.site.Root, ".memex", "README.md"), "note for the team", asset("team-readme.md")}
	p.edit("team", layout{files: []file{note}}, file.install)
}

// UninstallWorkflow plans to delete the job.
func (p *Plan) UninstallWorkflow() {
	for _, forge := range []string{"github", "gitlab", "gitea"} {
		p.edit(ciOwner, p.site.workflowFile(forge, ""), file.remove)
	}
	p.edit(ciOwner, p.site.gitLabMain(), func(f file, data []byte) ([]byte, error) {
		if fresh, _ := f.install(nil); bytes.Equal(data, fresh) {
			return nil, nil
		}
		return data, nil
	})
}

func (w Workflow) checked() (Workflow, error) {
	source := regexp.MustCompile(`^(?:(?:https://|git@)?github\.com[/:])?([\w.-]+/[\w.-]+?)(?:\.git)?/?$`).FindStringSubmatch(strings.TrimSpace(w.Source))
	switch {
	case w.Source == "":
	case source != nil && w.onGitHub():
		w.Source = source[1]
	case source != nil:
		w.Source = "https://github.com/" + source[1]
	case !w.onGitHub() && !regexp.MustCompile(`^https?://[\w.:/-]+$`).MatchString(w.Source):
		return w, memex.Errorf(memex.CodeInvalid, "--source %q is not an address to clone", w.Source).WithHint("give its https URL, without a password")
	case w.onGitHub():
		return w, memex.Errorf(memex.CodeInvalid, "--source %q is not a GitHub repository", w.Source).WithHint("name it as OWNER/REPO")
	}
	w.Commit = strings.ToLower(strings.TrimSpace(w.Commit))
	if !regexp.MustCompile(`^([0-9a-f]{40})?$`).MatchString(w.Commit) {
		return w, memex.Errorf(memex.CodeInvalid, "%q is not a full commit hash", w.Commit).
			WithHint("a branch or tag can be moved to other code; `git rev-parse NAME` in the repository to build from prints its 40 digits")
	}
	if !regexp.MustCompile(`^[\w./-]+$`).MatchString(w.Branch) {
		w.Branch = "**" // the job itself checks that it is on the default branch
	}
	return w, nil
}

// setting reads back a value that render wrote.
func setting(workflow []byte, key string) string {
	if m := regexp.MustCompile(`(?m)^ +TOOL_` + key + `: "([\w.:/-]+)"`).FindSubmatch(workflow); m != nil {
		return string(m[1])
	}
	return ""
}

func (w Workflow) render() string {
	value := func(given, key string) string {
		if given == "" && w.Forge == "gitlab" {
			return "$OPEN_MEMEX_" + key
		}
		if given == "" {
			return "${{ vars.OPEN_MEMEX_" + key + " }}"
		}
		return strconv.Quote(given)
	}
	if !w.onGitHub() {
		return asset("workflow-"+w.Forge+".yml", "{{source}}", value(w.Source, "SOURCE"), "{{commit}}", value(w.Commit, "COMMIT"))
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
