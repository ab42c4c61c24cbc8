package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	topics["grade"] = func() {
		bump()
		stretch()
		separateNoise()
		addChange()
		finishChange()
	}
}

// planeLoop walks equal planes eight values at a time. Its function takes "planes *[]float32, n int", with n a positive
// multiple of 8.
type planeLoop struct {
	planes []reg.Register
	x      reg.Register
}

func newPlaneLoop(count int) planeLoop {
	l, headers := planeLoop{x: asm.GP64()}, asm.Load(asm.Param("planes"), asm.GP64())
	for i := range count {
		l.planes = append(l.planes, asm.GP64())
		asm.MOVQ(op.Mem{Base: headers, Disp: 24 * i}, l.planes[i])
	}
	return l
}

func (l planeLoop) at(plane int) op.Mem { return op.Mem{Base: l.planes[plane], Index: l.x, Scale: 4} }

func (l planeLoop) load(plane int) reg.VecVirtual {
	v := asm.YMM()
	asm.VMOVUPS(l.at(plane), v)
	return v
}

func (l planeLoop) run(body func()) {
	n := asm.Load(asm.Param("n"), asm.GP64())
	asm.XORQ(l.x, l.x)
	asm.Label("next")
	body()
	asm.ADDQ(op.Imm(8), l.x)
	asm.CMPQ(l.x, n)
	asm.JL(op.LabelRef("next"))
	asm.VZEROUPPER()
	asm.RET()
}

// constantLanes fills a vector with a constant.
func constantLanes(value float32) reg.VecVirtual {
	bits, low, v := asm.GP32(), asm.XMM(), asm.YMM()
	asm.MOVL(op.U32(math.Float32bits(value)), bits)
	asm.VMOVD(bits, low)
	asm.VPBROADCASTD(low, v)
	return v
}

// apply3 emits an instruction of two sources into a new vector. As in Go assembly, a subtraction or division gives b - a or b / a.
func apply3(instruction func(...op.Op), a, b op.Op) reg.VecVirtual {
	v := asm.YMM()
	instruction(a, b, v)
	return v
}

func bump() {
	function("bumpAVX2", "func(planes *[]float32, n int, c0, c1, c2, s0, s1, s2 float32)")
	l, one := newPlaneLoop(4), constantLanes(1)
	center := []reg.VecVirtual{everyLane("c0"), everyLane("c1"), everyLane("c2")}
	scale := []reg.VecVirtual{everyLane("s0"), everyLane("s1"), everyLane("s2")}
	l.run(func() {
		sum := asm.YMM()
		asm.VMOVAPS(one, sum)
		for c := range 3 {
			d := apply3(asm.VMULPS, scale[c], apply3(asm.VSUBPS, l.at(1+c), center[c]))
			asm.VFMADD231PS(d, d, sum)
		}
		asm.VMOVUPS(apply3(asm.VDIVPS, sum, one), l.at(0))
	})
}

func stretch() {
	function("stretchAVX2", "func(planes *[]float32, n int, src *float32)")
	l, src := newPlaneLoop(2), asm.Load(asm.Param("src"), asm.GP64())
	l.run(func() {
		position, cell, whole, first := l.load(1), asm.YMM(), asm.YMM(), asm.YMM()
		base, offset := asm.GP32(), asm.GP64()
		asm.VCVTTPS2DQ(position, cell)
		asm.VCVTDQ2PS(cell, whole)
		asm.VMOVD(cell.AsX(), base)
		asm.MOVLQSX(base, offset)
		asm.VPBROADCASTD(cell.AsX(), first)
		asm.VPSUBD(first, cell, cell)
		left := apply3(asm.VPERMPS, op.Mem{Base: src, Index: offset, Scale: 4}, cell)
		right := apply3(asm.VPERMPS, op.Mem{Base: src, Index: offset, Scale: 4, Disp: 4}, cell)
		asm.VFMADD231PS(apply3(asm.VSUBPS, left, right), apply3(asm.VSUBPS, whole, position), left)
		asm.VMOVUPS(left, l.at(0))
	})
}

func separateNoise() {
	function("separateNoiseAVX2", "func(planes *[]float32, n int, limit float32)")
	l, limit := newPlaneLoop(7), everyLane("limit")
	l.run(func() {
		var detail [3]reg.VecVirtual
		for c := range detail {
			detail[c] = apply3(asm.VSUBPS, l.at(3+c), l.load(c))
		}
		energy := apply3(asm.VMULPS, detail[0], detail[0])
		asm.VFMADD231PS(detail[1], detail[1], energy)
		asm.VFMADD231PS(detail[2], detail[2], energy)
		noise := apply3(asm.VDIVPS, apply3(asm.VADDPS, limit, energy), apply3(asm.VMULPS, l.at(6), limit))
		for c := range detail {
			asm.VFNMADD213PS(l.at(c), noise, detail[c])
			asm.VMOVUPS(detail[c], l.at(3+c))
		}
		asm.VMOVUPS(energy, l.at(6))
	})
}

func addChange() {
	function("addChangeAVX2", "func(planes *[]float32, n int, strength float32)")
	l, strength := newPlaneLoop(6), everyLane("strength")
	l.run(func() {
		change := apply3(asm.VSUBPS, l.at(2), l.load(1))
		asm.VFMADD213PS(l.at(3), l.load(4), change)
		asm.VFMADD213PS(l.at(0), apply3(asm.VMULPS, l.at(5), strength), change)
		asm.VMOVUPS(change, l.at(0))
	})
}

func finishChange() {
	function("finishChangeAVX2", "func(planes *[]float32, n int, wake, fade float32)")
	l, wake, zero, one := newPlaneLoop(5), everyLane("wake"), constantLanes(0), constantLanes(1)
	fade, two := everyLane("fade"), constantLanes(2)
	l.run(func() {
		rising, falling := apply3(asm.VMULPS, l.at(3), wake), apply3(asm.VSUBPS, apply3(asm.VMULPS, l.at(3), fade), two)
		amplitude := apply3(asm.VMAXPS, zero, apply3(asm.VMINPS, falling, apply3(asm.VMINPS, one, rising)))
		dither := apply3(asm.VMULPS, l.at(4), amplitude)
		for c := range 3 {
			asm.VMOVUPS(apply3(asm.VMINPS, one, apply3(asm.VMAXPS, zero, apply3(asm.VADDPS, l.at(c), dither))), l.at(c))
		}
	})
}
