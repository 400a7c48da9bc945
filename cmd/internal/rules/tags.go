package rules

import "strings"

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
