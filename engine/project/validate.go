package project

// MaxLabels is the most labels that a project or a mask may have.
const MaxLabels = 32
