package grade

import (
	"context"

	"monge/engine/colorspace"
	"monge/engine/kernel"
	"monge/engine/parallel"
)

// Table bakes the map for one RGB space, at size nodes a side. A node holds the change of its encoded red, green and blue,
// and then the change of the gain for noise. KeepBrightness is the part of each color's lightness that stays.
func (m *Map) Table(ctx context.Context, space *colorspace.Space, size int, keepBrightness float64) (*kernel.Table, error) {
	const batch = 256
	table, gamut := kernel.NewTable(size), newGamut(space)
	rgbOf := func(node int) [3]float32 {
		last := float32(size - 1)
		return [3]float32{float32(node%size) / last, float32(node/size%size) / last, float32(node/size/size) / last}
	}
	mappers := make([]*mapper, parallel.Workers())
	err := parallel.TryChunks(ctx, size*size*size, batch, func(worker, lo, hi int) {
		if mappers[worker] == nil {
			mappers[worker] = m.newMapper(batch)
		}
		var colors [batch]colorspace.Lab
		changeOf := mappers[worker].changeAt(labPlanes(hi-lo, func(i int) colorspace.Lab {
			colors[i] = space.LabFromRGB(rgbOf(lo + i))
			return m.basis.within(colors[i], m.reach)
		}))
		for i := range hi - lo {
			change := changeOf(i)
			change[0] *= 1 - keepBrightness
			// The roll-off grows with the change, so that a map that does nothing is exactly the identity.
			to, from := gamut.rollOff(plus(colors[i], change), min(0.08, length(change)/200)), rgbOf(lo+i)
			for c := range to {
				table.Nodes[4*(lo+i)+c] = to[c] - from[c]
			}
		}
	})
	setNoiseGain(table, float32(m.grain))
	return table, err
}

// setNoiseGain lets noise follow the map's contrast along gray, up to a limit. Where the map lowers contrast, noise that
// stayed as it was would stand out.
func setNoiseGain(table *kernel.Table, limit float32) {
	size := table.Size
	for node := range size * size * size {
		var darker, lighter, steps int
		for stride := 1; stride < size*size*size; stride *= size {
			at := node / stride % size
			low, high := max(at-1, 0), min(at+1, size-1)
			darker, lighter, steps = darker+low*stride, lighter+high*stride, steps+high-low
		}
		rise := float32(0)
		for c := range 3 {
			rise += table.Nodes[4*lighter+c] - table.Nodes[4*darker+c]
		}
		table.Nodes[4*node+3] = min(max(rise*float32(size-1)/float32(steps), -1), limit-1)
	}
}
