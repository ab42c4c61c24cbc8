package label

import (
	"math"
	"math/bits"

	"monge/engine/parallel"
	"monge/engine/project"
)

// readPalette reads each pixel as one key or a blend of two. It prefers keys that have a flat area nearby,
// since a blend of two colors can equal a third.
func (m *Mask) readPalette(s *swatch, keys []project.Color) {
	const block = 8
	m.keys = keys
	across, down := (s.width+block-1)/block, (s.height+block-1)/block
	flatIn, mixed := make([]set, across*down), make([][]int, down)
	parallel.Chunks(s.height, block, func(_, lo, hi int) {
		k, last, blocks := -1, ^packed(0), flatIn[lo/block*across:]
		for y := lo; y < hi; y++ {
			for x, p := range s.pixels[y*s.width:][:s.width] {
				if p != last {
					k, last = nearest(keys, p.color(), flatNoise), p
				}
				switch i := y*s.width + x; {
				case s.alpha[i] == 0:
				case k >= 0 && s.flat[i]:
					m.pixels[i].label[0], m.pixels[i].amount[0] = uint8(k), s.alpha[i]
					blocks[x/block] |= 1 << k
				default:
					mixed[lo/block] = append(mixed[lo/block], i)
				}
			}
		}
	})
	parallel.For(down, func(_, row int) {
		for _, i := range mixed[row] {
			var nearby set
			column := i % s.width / block
			for y := max(0, row-1); y < min(down, row+2); y++ {
				for x := max(0, column-1); x < min(across, column+2); x++ {
					nearby |= flatIn[y*across+x]
				}
			}
			pixel, miss := unmix(keys, nearby, s.pixels[i].color(), s.alpha[i])
			if miss > colorNoise*colorNoise {
				if other, less := unmix(keys, 1<<len(keys)-1, s.pixels[i].color(), s.alpha[i]); nearby.len() < 2 || less < flatNoise*flatNoise {
					pixel = other
				}
			}
			m.pixels[i] = pixel
		}
	})
}

// unmix explains a color by one or two of some keys, and gives the squared distance left.
func unmix(keys []project.Color, among set, c project.Color, alpha uint8) (best mix, least float32) {
	least = math.MaxFloat32
	for p := range among.all {
		// The discount lets one key win over a blend that only explains its noise.
		if miss := float32(squaredDistance(keys[p], c)) / 4; miss < least && miss <= colorNoise*colorNoise/4 {
			best, least = mix{[2]uint8{uint8(p)}, [2]uint8{alpha}}, miss
		}
		for q := range (among & (1<<p - 1)).all {
			if part, miss := blend(keys[p], keys[q], c); miss+flatNoise*flatNoise/2 < least {
				second := uint8(part*float32(alpha) + 0.5)
				best, least = mix{[2]uint8{uint8(p), uint8(q)}, [2]uint8{alpha - second, second}}, miss+flatNoise*flatNoise/2
			}
		}
	}
	if best == (mix{}) && among.len() == 1 {
		best = mix{[2]uint8{uint8(bits.TrailingZeros64(uint64(among)))}, [2]uint8{alpha}}
	}
	return best, least
}
