package outline

import (
	"strings"
	"testing"
)

func TestALongRecordKeepsItsLaterUpdate(t *testing.T) {
	t.Parallel()
	record := "# Search\n\nStatus: accepted\n\n## Decision\n\nWe add no vector database.\n\n## Context\n\n" +
		strings.Repeat("The store is small. ", wholeSize/10) + "\n\n## Update, a year on\n\nWe now use sqlite-vec.\n"
	decisions := Parse(record, "0009-search", 1).TakeDecisions(nil, true, "")
	if len(decisions) != 1 || !strings.Contains(decisions[0].Text, "We now use sqlite-vec.") {
		t.Errorf("got %+v", decisions)
	}
}
