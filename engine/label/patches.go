package label

import (
	"image"
	"math"

	"monge/engine/parallel"
)

// patchCount is about how many patches a guide is cut into.
const patchCount = 3000

// patches is a guide cut into small pieces of even color (SLIC superpixels), among which the smart brush chooses.
type patches struct {
	of    []int32 // each pixel's patch
	size  float32 // the side of an average one, in pixels
	all   []patch
	links []link
	looks *looks
}

type patch struct {
	x, y      float32
	color     rgb
	area      float32 // in pixels
	roughness float32 // the root mean square difference between neighbors inside it
}

// link joins two patches that touch.
type link struct {
	a, b     int32
	length   float32
	contrast float32 // the sum of the differences in color across it
	hardness float32 // how much of an edge it is: under 1 within a region, and over 1 between two
}

func newPatches(g *guide) *patches {
	side := max(1, int(math.Sqrt(float64(g.width*g.height)/patchCount)+0.5))
	grid := image.Pt((g.width+side-1)/side, (g.height+side-1)/side)
	p := &patches{of: make([]int32, g.width*g.height), size: float32(side), all: make([]patch, grid.X*grid.Y)}
	for y := range g.height {
		for x := range g.width {
			p.of[y*g.width+x] = int32(y/side*grid.X + x/side)
		}
	}
	coarse := max(1, side/5)
	p.average(g, coarse)
	for _, step := range []int{coarse, coarse, coarse, 1} {
		p.assign(g, grid, side, step)
		p.average(g, step)
	}
	p.connect(g)
	p.looks = newLooks(p.all)
	for k, l := range p.links {
		const lookStep, edgeStep = 0.2, 0.04
		edge := max(0, l.contrast/l.length-min(p.all[l.a].roughness, p.all[l.b].roughness)) / edgeStep
		p.links[k].hardness = root(p.looks.of[l.a].difference(p.looks.of[l.b])/(lookStep*lookStep) + edge*edge)
	}
	return p
}

// assign gives every step-th pixel to the closest of the four patches that started around it.
func (p *patches) assign(g *guide, grid image.Point, side, step int) {
	const compactness = 0.06 // the difference in color that counts as much as one side's distance
	perPixel := compactness * compactness / (p.size * p.size)
	parallel.Chunks(g.height, 8*step, func(_, lo, hi int) {
		for y := lo; y < hi; y += step {
			above, below := max(y-side/2, 0)/side*grid.X, min((y+side/2)/side, grid.Y-1)*grid.X
			for x, column := 0, 0; x < g.width; column++ {
				left, right := max(column-1, 0), min(column, grid.X-1)
				candidates := [...]int{above + left, above + right, below + left, below + right}
				for end := min(g.width, column*side+(side+1)/2); x < end; x += step {
					i, best := y*g.width+x, uint64(math.MaxUint64)
					r, gr, b := g.r[i], g.g[i], g.b[i]
					for _, k := range &candidates {
						c := &p.all[k]
						dx, dy, dr, dg, db := c.x-float32(x), c.y-float32(y), c.color[0]-r, c.color[1]-gr, c.color[2]-b
						// Positive floats sort as their bits do, and a minimum of integers needs no branch.
						best = min(best, uint64(math.Float32bits(dr*dr+dg*dg+db*db+perPixel*(dx*dx+dy*dy)))<<32|uint64(k))
					}
					p.of[i] = int32(best)
				}
			}
		}
	})
}

// average moves each patch to the mean of its pixels, from every step-th. One that has none stays where it was.
func (p *patches) average(g *guide, step int) {
	sums := make([]patch, len(p.all))
	for y := 0; y < g.height; y += step {
		for x := 0; x < g.width; x += step {
			i := y*g.width + x
			s := &sums[p.of[i]]
			s.x, s.y, s.area = s.x+float32(x), s.y+float32(y), s.area+1
			s.color[0], s.color[1], s.color[2] = s.color[0]+g.r[i], s.color[1]+g.g[i], s.color[2]+g.b[i]
		}
	}
	for k, s := range sums {
		p.all[k].area = 0
		if n := s.area; n > 0 {
			p.all[k] = patch{x: s.x / n, y: s.y / n, color: rgb{s.color[0] / n, s.color[1] / n, s.color[2] / n}, area: n}
		}
	}
}

// connect finds the links and each patch's roughness.
func (p *patches) connect(g *guide) {
	linksOf := make([][]link, len(p.all))
	meet := func(i, j int) {
		a, b, difference := min(p.of[i], p.of[j]), max(p.of[i], p.of[j]), g.difference(i, j)
		if a == b {
			p.all[a].roughness += difference
			return
		}
		k := 0
		for k < len(linksOf[a]) && linksOf[a][k].b != b {
			k++
		}
		if k == len(linksOf[a]) {
			linksOf[a] = append(linksOf[a], link{a: a, b: b})
		}
		linksOf[a][k].length++
		linksOf[a][k].contrast += root(difference)
	}
	for y := range g.height {
		for x := range g.width {
			i := y*g.width + x
			if x > 0 {
				meet(i, i-1)
			}
			if y > 0 {
				meet(i, i-g.width)
			}
		}
	}
	for a, links := range linksOf {
		p.all[a].roughness = root(p.all[a].roughness / (2*p.all[a].area + 1))
		p.links = append(p.links, links...)
	}
}

func root(v float32) float32 { return float32(math.Sqrt(float64(v))) }
