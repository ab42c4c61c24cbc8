// Command gen writes the vector code of the topic that it is given, and its declarations, into the current folder.
package main

import (
	"flag"
	"log"
	"os"
	"regexp"

	asm "github.com/mmcloughlin/avo/build"
)

// topics holds the function that describes each topic. A topic's file adds its own in init.
var topics = map[string]func(){}

func main() {
	if len(os.Args) != 2 || topics[os.Args[1]] == nil {
		log.Fatal("usage: gen TOPIC")
	}
	topic := os.Args[1]
	topics[topic]()
	check(flag.Set("pkg", "kernel"))
	check(flag.Set("out", topic+"_amd64.s"))
	check(flag.Set("stubs", topic+"_amd64.go"))
	asm.Generate()

	declarations, err := os.ReadFile(topic + "_amd64.go")
	check(err)
	check(os.WriteFile(topic+"_other.go", forOtherProcessors(declarations), 0o644))
}

// forOtherProcessors gives each declaration a body, so that callers compile where they never take the vector path.
func forOtherProcessors(declarations []byte) []byte {
	text := regexp.MustCompile(`(?m)^//go:noescape\n`).ReplaceAll(declarations, nil)
	text = regexp.MustCompile(`(?m)^package `).ReplaceAll(text, []byte("//go:build !amd64\n\n$0"))
	return regexp.MustCompile(`(?m)^func .*`).ReplaceAll(text, []byte("$0 {\n\tpanic(\"no AVX2\")\n}"))
}

// function starts a function that keeps none of its pointers.
func function(name, signature string) {
	asm.TEXT(name, asm.NOSPLIT, signature)
	asm.Pragma("noescape")
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
