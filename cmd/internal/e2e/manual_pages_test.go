package e2e

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
)

// projectFiles are this project's own files.
var projectFiles = os.DirFS("../../..")

// manualPage is what the tests need of one page of Markdown.
type manualPage struct {
	path                  string
	blocks                []codeBlock
	spans, links, anchors []string
}

// codeBlock is a fenced block, with the HTML comment right above it.
type codeBlock struct{ language, text, comment string }

// manualPages reads README.md and all of docs/.
func manualPages(t *testing.T) []manualPage {
	t.Helper()
	pages := []manualPage{readManualPage(t, "README.md")}
	err := fs.WalkDir(projectFiles, "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" {
			pages = append(pages, readManualPage(t, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func readManualPage(t *testing.T, name string) manualPage {
	t.Helper()
	saved, err := fs.ReadFile(projectFiles, name)
	if err != nil {
		t.Fatal(err)
	}
	source := []byte(strings.ReplaceAll(string(saved), "\r", ""))
	page := manualPage{path: name}
	for _, node := range descendants(parser.New().Parse(source)) {
		switch node := node.(type) {
		case *ast.CodeBlock:
			language, _ := node.Language(source)
			page.blocks = append(page.blocks, codeBlock{language, node.Value.Str(source), commentAbove(node, source)})
		case *ast.CodeSpan:
			page.spans = append(page.spans, node.Value.Value(source))
		case *ast.Link:
			page.links = append(page.links, node.Destination.Value(source))
		case *ast.Image:
			page.links = append(page.links, node.Destination.Value(source))
		case *ast.Heading:
			page.anchors = append(page.anchors, anchorOf(node, source))
		}
	}
	return page
}

func descendants(parent ast.Node) []ast.Node {
	var nodes []ast.Node
	for child := range parent.Children() {
		nodes = append(append(nodes, child), descendants(child)...)
	}
	return nodes
}

func commentAbove(node ast.Node, source []byte) string {
	html, ok := node.PreviousSibling().(*ast.HTMLBlock)
	if !ok {
		return ""
	}
	comment := strings.TrimSpace(html.Value.Str(source))
	return strings.TrimSuffix(strings.TrimPrefix(comment, "<!-- "), " -->")
}

// anchorOf names a heading as GitHub does.
func anchorOf(heading *ast.Heading, source []byte) string {
	var title strings.Builder
	for _, node := range descendants(heading) {
		switch node := node.(type) {
		case *ast.Text:
			title.WriteString(node.Value.Value(source))
		case *ast.CodeSpan:
			title.WriteString(node.Value.Value(source))
		}
	}
	kept := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(title.String(), "")
	return strings.ReplaceAll(strings.ToLower(kept), " ", "-")
}
