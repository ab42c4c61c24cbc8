package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomScene(random *rand.Rand) (Texel, Lamp) {
	between := func(low, high float32) float32 { return low + (high-low)*random.Float32() }
	t := Texel{
		[3]float32{between(0.1, 1), between(0.1, 1), between(0.1, 1)}, between(-0.8, 0.8), between(-0.8, 0.8),
		between(0.3, 0.99), between(0, 1), between(0.3, 1),
	}
	return t, Lamp{between(-3, 3), between(-3, 3), between(1, 3), between(0, 0.1), between(0.5, 1), between(0, 0.5)}
}

func valuesOf(t *Texel) [8]*float32 {
	return [...]*float32{&t.Color[0], &t.Color[1], &t.Color[2], &t.SlopeX, &t.SlopeY, &t.Roughness, &t.Metalness, &t.Occlusion}
}

// textbook is the same model in float64, as D, G and F are usually written.
func textbook(t Texel, l Light) (radiance [3]float64) {
	dot := func(a, b [3]float64) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
	unit := func(a [3]float64) [3]float64 {
		n := math.Sqrt(dot(a, a))
		return [3]float64{a[0] / n, a[1] / n, a[2] / n}
	}
	n, v := unit([3]float64{-float64(t.SlopeX), -float64(t.SlopeY), 1}), [3]float64{0, 0, 1}
	toward := [3]float64{float64(l.toward[0]), float64(l.toward[1]), float64(l.toward[2])}
	h := unit([3]float64{toward[0], toward[1], toward[2] + 1})
	alpha2, metal := math.Pow(float64(t.Roughness), 4)*(1-1e-4)+1e-4, float64(t.Metalness)
	tan2 := func(cos float64) float64 { return 1/(cos*cos) - 1 }
	g1 := func(cos float64) float64 { return 2 / (1 + math.Sqrt(1+alpha2*tan2(cos))) }
	d := alpha2 / (math.Pi * math.Pow(dot(n, h), 4) * math.Pow(alpha2+tan2(dot(n, h)), 2))
	for c := range radiance {
		base := float64(t.Color[c] * t.Color[c])
		f0 := 0.04*(1-metal) + base*metal
		f := f0 + (1-f0)*math.Pow(1-dot(v, h), 5)
		brdf := base*(1-metal)/math.Pi + d*g1(dot(n, toward))*g1(dot(n, v))*f/(4*dot(n, toward)*dot(n, v))
		radiance[c] = math.Pi*float64(l.sun)*brdf*max(0, dot(n, toward)) + float64(l.sky*t.Occlusion)*(1+n[2])/2*(base*(1-metal)+f0)
	}
	return radiance
}

func TestShadeAgreesWithTheTextbookFormulas(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 1))
		for n := range 60 {
			var surface Surface
			for range n {
				texel, _ := randomScene(random)
				for c, v := range valuesOf(&texel) {
					surface[c] = append(surface[c], *v)
				}
			}
			_, lamp := randomScene(random)
			got := [3][]float32{make([]float32, n), make([]float32, n), make([]float32, n)}
			Shade(got, &surface, lamp)
			for x := range n {
				for c, want := range textbook(surface.At(x), lamp.At(x)) {
					if math.Abs(float64(got[c][x])-want) > 1e-3*want {
						t.Fatalf("%v under %v: got %v, want %v", surface.At(x), lamp.At(x), got[c][x], want)
					}
				}
			}
		}
	})
}

func TestDerivativesAgreeWithFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		surface, lamp := randomScene(random)
		l := lamp.At(0)
		if facing := l.toward[2] - surface.SlopeX*l.toward[0] - surface.SlopeY*l.toward[1]; facing*facing < 1e-4 {
			continue // the edge of the shadow is a crease
		}
		var d Jacobian
		l.Shade(&surface, &d)
		derivatives := [...][3]float32{{0: d.Color[0]}, {1: d.Color[1]}, {2: d.Color[2]}, d.SlopeX, d.SlopeY, d.Roughness, d.Metalness}
		for channel, got := range derivatives {
			above, below := surface, surface
			*valuesOf(&above)[channel] += 5e-4
			*valuesOf(&below)[channel] -= 5e-4
			high, low := textbook(above, l), textbook(below, l)
			for c := range got {
				want := (high[c] - low[c]) / float64(*valuesOf(&above)[channel]-*valuesOf(&below)[channel])
				if math.Abs(float64(got[c])-want) > 1e-3+3e-3*math.Abs(want) {
					t.Fatalf("channel %d of %v under %v: got %v, want %v", channel, surface, l, got[c], want)
				}
			}
		}
	}
}

// By reciprocity, the mean radiance over all suns is the share of an even sky that a surface sends to the viewer.
func TestWhiteMetalReflectsNoMoreThanItGets(t *testing.T) {
	for _, c := range []struct{ roughness, least float64 }{{0.3, 0.98}, {0.6, 0.8}, {1, 0.3}} {
		const steps = 20000
		surface, total := Texel{Color: [3]float32{1}, Roughness: float32(c.roughness), Metalness: 1}, 0.0
		for i := range steps {
			z := (float32(i) + 0.5) / steps
			l := Lamp{X: root32(1 - z*z), Z: z, Sun: 1}.At(0)
			total += 2 * float64(l.Shade(&surface, nil)[0]) / steps
		}
		if total > 1.001 || total < c.least {
			t.Errorf("at roughness %v the albedo is %v", c.roughness, total)
		}
	}
}
