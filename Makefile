.PHONY: build run headless test lint bench

build:
	@.ci/need build
	go build -o monge .

run: build
	./monge

# Every command and no window, in one static binary.
headless:
	CGO_ENABLED=0 go build -tags headless -o monge .

# The tests of the real window start their own Xvfb.
test:
	@.ci/need build test
	go test ./...
	go test -race -timeout 30m ./engine/... ./ui/editor/...

lint:
	@.ci/need build lint
	.ci/lint

# One package at a time, so that each has every core. BENCH picks benchmarks by name.
BENCH ?= .
bench:
	@.ci/need build
	go test -p 1 -run '^$$' -bench '$(BENCH)' -timeout 60m ./...
