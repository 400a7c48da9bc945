package rank

// These were tuned on the benchmark's data; docs/measurements.md says which.

// BM25. Memories are short, and a longer one mostly says more, so length counts for little.
const (
	saturation   float32 = 0.9
	lengthWeight float32 = 0.4
	// leastGain is what one occurrence is worth in however long a text.
	leastGain float32 = 0.7
	// askingShare is for a turn that ends in a question, which has the words of an answer and is none.
	askingShare float32 = 0.7
)

// What a match is worth, where the query's own word in another form is 1.
const (
	exactWeight      float32 = 1.05
	identifierWeight float32 = 1.25
	phraseWeight     float32 = 1.5
	declaredWeight   float32 = 0.95
	sameWeight       float32 = 0.9
	instanceWeight   float32 = 0.65
	relatedWeight    float32 = 0.65
	generalWeight    float32 = 0.3
	joinedWeight     float32 = 0.9
	fragmentWeight   float32 = 0.5
	prefixWeight     float32 = 0.5
	typedWeight      float32 = 0.85
	typoWeight       float32 = 0.8
	// loneCharWeight is for one character of an unspaced word.
	loneCharWeight float32 = 0.3
	// standInBoost raises the other ways when no memory has the word itself.
	standInBoost float32 = 1.2
	// synonymShare is how far a word's synonyms count towards how common it is.
	synonymShare float32 = 0.3
)

// What a word of the query weighs, where an ordinary one is 1.
const (
	lightWeight  float32 = 0.4
	commonWeight float32 = 0.65
	partWeight   float32 = 0.7
	charWeight   float32 = 0.55
	dateWeight   float32 = 1.5
)

// What a word is worth to the turns one and two places after and before it
// in a transcript. All stay below leastGain, also with exactWeight and the nudge of
// salience: context never beats having the word.
const (
	nextWeight       float32 = 0.63
	secondNextWeight float32 = 0.55
	lastWeight       float32 = 0.5
	secondLastWeight float32 = 0.35
)

// What a closer look at a candidate adds, as a share of the points concerned.
const (
	// nearnessWeight is for words that stand together as they do in the query.
	nearnessWeight float32 = 0.2
	// breadthWeight is for having all the query's words, rather than one rare one.
	breadthWeight float32 = 0.45
	// openingWeight is for words near the start, where a note names its matter.
	openingWeight float32 = 0.3
	// subjectWeight is for a turn whose speaker the query names.
	subjectWeight float32 = 0.4
)

// The weights of meaning, and of the files that come with a query.
const (
	meaningWeight float32 = 4.5
	// meaningWords is the length of a query from which its words say more than its vector.
	meaningWords float32 = 8
	// turnMeaningShare is for the turns of a transcript, which say little by themselves.
	turnMeaningShare float32 = 0.2
	// leastCloseness lets a memory in that has none of the query's words.
	leastCloseness float32 = 0.25

	// A memory about a file gets a share of what a good match has, and of what it has itself.
	fileWeight    float32 = 0.5
	ownFileWeight float32 = 0.3
)
