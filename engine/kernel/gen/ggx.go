package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() { topics["ggx"] = shade }

// formula emits arithmetic in reading order. Constants and parameters stay in memory, which leaves every register to it.
type formula struct{}

func (f formula) constant(value float32) op.Mem { return f.spill(constantLanes(value)) }

func (formula) spill(v reg.VecVirtual) op.Mem {
	place := asm.AllocLocal(32)
	asm.VMOVUPS(v, place)
	return place
}

func (formula) inRegister(a op.Op) op.Op {
	if op.IsYMM(a) {
		return a
	}
	v := asm.YMM()
	asm.VMOVUPS(a, v)
	return v
}

func (f formula) fold(instruction func(...op.Op), a op.Op, others []op.Op) reg.VecVirtual {
	v := apply3(instruction, others[0], f.inRegister(a))
	for _, other := range others[1:] {
		instruction(other, v, v)
	}
	return v
}

func (f formula) add(a op.Op, b ...op.Op) reg.VecVirtual { return f.fold(asm.VADDPS, a, b) }
func (f formula) sub(a op.Op, b ...op.Op) reg.VecVirtual { return f.fold(asm.VSUBPS, a, b) }
func (f formula) mul(a op.Op, b ...op.Op) reg.VecVirtual { return f.fold(asm.VMULPS, a, b) }
func (f formula) div(a op.Op, b ...op.Op) reg.VecVirtual { return f.fold(asm.VDIVPS, a, b) }

func (formula) root(a reg.VecVirtual) reg.VecVirtual {
	asm.VSQRTPS(a, a)
	return a
}

// shade is Lamp.At and Light.Shade, without the derivatives.
func shade() {
	function("shadeAVX2", "func(planes *[]float32, n int, x, y, z, pitch, sun, sky float32)")
	const color, slopeX, slopeY, roughness, metalness, occlusion = 3, 6, 7, 8, 9, 10
	var f formula
	add, sub, mul, div, root := f.add, f.sub, f.mul, f.div, f.root
	parameter := func(name string) op.Mem { return f.spill(spreadParam(name)) }
	lampX, y, z, pitch, sun, sky := parameter("x"), parameter("y"), parameter("z"), parameter("pitch"), parameter("sun"), parameter("sky")
	zero, half, one, eight := f.constant(0), f.constant(0.5), f.constant(1), f.constant(8)
	dielectric, leastAlpha2, alphaRange := f.constant(0.04), f.constant(1e-4), f.constant(1-1e-4)
	counting := asm.GLOBL("countingLanes", asm.RODATA|asm.NOPTR)
	for i := range 8 {
		asm.DATA(4*i, op.F32(i))
	}
	texel, l := f.inRegister(counting), newPlaneLoop(11)
	l.run(func() {
		x := sub(lampX, mul(texel, pitch))
		asm.VADDPS(eight, texel, texel)
		near := div(one, root(add(mul(x, x), mul(y, y), mul(z, z))))
		p, q, up := l.load(slopeX), l.load(slopeY), mul(near, z)
		lean := mul(add(mul(p, x), mul(q, y)), near) // of the surface, away from the lamp
		nv := div(one, root(add(mul(p, p), mul(q, q), one)))
		cos := root(mul(add(up, one), half))
		nl := apply3(asm.VMAXPS, zero, mul(sub(up, lean), nv))
		nh := mul(sub(cos, div(mul(lean, half), cos)), nv)
		away := sub(one, cos)
		grazing := mul(away, away, away, away, away)

		r := l.load(roughness)
		alpha2 := add(mul(r, r, r, r, alphaRange), leastAlpha2)
		smooth := sub(one, alpha2)
		spread := sub(one, mul(nh, nh, smooth))
		mask := func(cos op.Op) op.Op { return add(root(add(mul(cos, cos, smooth), alpha2)), cos) }
		direct := mul(nl, sun)
		gloss := div(mul(direct, alpha2), mul(spread, spread, mask(nl), mask(nv)))
		open := mul(add(nv, one), half, sky, l.at(occlusion))
		white := mul(gloss, grazing)
		metal := l.load(metalness)
		diffuse, specular := mul(add(direct, open), sub(one, metal)), add(sub(gloss, white), open)
		for c := range 3 {
			base := mul(l.at(color+c), l.at(color+c))
			reflectance := add(mul(sub(base, dielectric), metal), dielectric)
			asm.VMOVUPS(add(mul(base, diffuse), mul(reflectance, specular), white), l.at(c))
		}
	})
}
