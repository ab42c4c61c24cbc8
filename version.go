package main

import (
	_ "embed"
	"regexp"
)

//go:embed FyneApp.toml
var appMetadata string

// version is stated once, where the packaging tools look for it.
func version() string {
	return regexp.MustCompile(`Version = "(.*)"`).FindStringSubmatch(appMetadata)[1]
}
