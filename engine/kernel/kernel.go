// Package kernel holds the inner loops that have vector code.
//
// Each topic is a Go file, which holds the exported functions and their plain twins, and a file of the same name in gen,
// which describes the AVX2 code. "go generate" writes the topic's _amd64.s, _amd64.go and _other.go files from it.
// A twin is the fallback on other processors and the reference in tests. The two may round differently.
package kernel

import "golang.org/x/sys/cpu"

// useAVX2 chooses between the vector code and its twins. Only tests change it.
var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA
