package rules

import (
	"slices"
	"strings"
)

// Tags reads tags as typed. Lists show a tag as #db, so people and models write
// them so too: "#db #ci" is db and ci. It returns nil only for nil.
func Tags(typed []string) []string {
	tags := typed[:0:0]
	for _, text := range typed {
		for tag := range strings.SplitSeq(text, " #") {
			if tag = strings.TrimLeft(strings.TrimSpace(tag), "#"); tag != "" {
				tags = append(tags, tag)
			}
		}
	}
	return tags
}

// TagKeys returns tags as they are compared: in lower case, and each once.
func TagKeys(tags []string) []string {
	keys := make([]string, 0, len(tags))
	for _, tag := range Tags(tags) {
		if key := strings.ToLower(tag); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}
