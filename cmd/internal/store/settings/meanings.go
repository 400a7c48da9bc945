package settings

// Meaning says what the setting does, for the reference.
func (k Key) Meaning() string {
	return map[Key]string{
		"enabled":            "Whether the hooks do anything. A repository can only switch them off",
		"recall":             "Whether agents get the brief and recalled memories",
		"capture":            "Whether hooks save statements, and log prompts and answers",
		"session_max":        "The most unasked captures in one conversation",
		"session_ttl":        "How long a conversation may be silent before it counts as ended",
		"importance_default": "The importance of a new memory",
		"decay_days":         "The days in which salience halves without a confirmation",
		"recall_limit":       "How many results a search gives without --limit",
		"brief_max_bytes":    "The size of the brief",
		"session_max_bytes":  "How much a conversation is shown unasked, the brief included",
		"model":              "Whether searches use the embedding model, if one is installed",
		"namespace":          "The personal store and outboxes to use",
		"trust":              "With file, the review state in each file counts; with default-branch, only what is merged",
		"memory_dir":         "The folder of the repository's memories. A change moves no files",
		"commit_prefix":      "Text to put before the subject of each commit",
		"forge":              "github, gitlab or gitea, if the remote does not tell",
		"forge_url":          "The address of your own forge",
		"include":            "More folders of memories in the work tree, which are read-only",
		"synonyms":           "Groups of words that a search takes as one, such as \"tenant, merchant\"",
		redactPatterns:       "More secrets to mask, as RE2 patterns",
	}[k]
}

// OpenToRepo reports whether a repository's file may give the setting.
func (k Key) OpenToRepo() bool {
	found, err := new(Settings).key(string(k))
	return err == nil && found.reach != userOnly
}
