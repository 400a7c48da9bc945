package review

import "time"

// Proposal is a pull request to open, or the new words of an open one.
type Proposal struct {
	// Branch is pushed already. Base is its target.
	Branch, Base string
	Title, Body  string
}

// Link names a pull request.
type Link struct {
	Number int    `json:"number"`
	URL    string `json:"url"`
}

// Comment is what a reviewer wrote beside a line of a pull request.
type Comment struct {
	Pull int
	URL  string
	Path string
	Line int
	Body string
	At   time.Time
	// Reply is set unless it began its thread.
	Reply bool
	// Changed is set if its lines changed afterwards, or its thread was resolved.
	Changed bool
}
