.PHONY: gallery build run headless test lint bench bench-pot bench-photos install uninstall package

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
	$(if $(filter .,$(BENCH)),$(MAKE) bench-pot)

# The exact solver against POT. At 16384 points POT takes minutes and 11 GB.
POINTS ?= 1024 4096
bench-pot:
	bench/pot $(POINTS)

# Whole jobs against G'MIC, on files made from a large photo of yours: make bench-photos PHOTO=a.jpg REFERENCE=b.jpg
bench-photos:
	bench/photos "$(PHOTO)" "$(REFERENCE)"

# PREFIX is ~/.local unless you set it, or /usr/local for root. DESTDIR works as usual.
install:
	@.ci/package linux >/dev/null
	dist/linux/install "$(PREFIX)"

uninstall:
	resources/linux/install --remove "$(PREFIX)"

PACKAGES ?= linux windows headless-linux-amd64 headless-linux-arm64 headless-darwin-arm64 headless-darwin-amd64
package:
	@.ci/package $(PACKAGES)

# The README's pictures. PHOTOS is the folder of scikit-image's photos.
PHOTOS ?= /usr/lib/python3/dist-packages/skimage/data
gallery:
	@test -d "$(PHOTOS)" || .ci/need gallery
	go run ./docs/gallery "$(PHOTOS)" docs/images
