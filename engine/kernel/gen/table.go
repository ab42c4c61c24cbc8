package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() { topics["table"] = lookUpTable }

// lookUpTable finds eight tetrahedra at once, then blends whole nodes, two pixels to a vector: gathers would be slower.
func lookUpTable() {
	function("lookUpAVX2", "func(planes *[]float32, n int, nodes *float32, size float32)")
	l, nodes := newPlaneLoop(7), asm.Load(asm.Param("nodes"), asm.GP64())
	frame := asm.AllocLocal(32 * 11)
	slots := 0
	spill := func(v reg.VecVirtual) op.Mem {
		slots++
		asm.VMOVUPS(v, frame.Offset(32*(slots-1)))
		return frame.Offset(32 * (slots - 1))
	}
	size, zero, one := everyLane("size"), constantLanes(0), constantLanes(1)
	last := apply3(asm.VSUBPS, one, size)
	lastCell, area := spill(apply3(asm.VSUBPS, one, last)), apply3(asm.VMULPS, size, size)
	strides := [3]op.Mem{spill(one), spill(size), spill(area)}
	diagonal, top := spill(apply3(asm.VADDPS, one, apply3(asm.VADDPS, size, area))), spill(last)

	l.run(func() {
		var part [3]reg.VecVirtual
		origin := apply3(asm.VXORPS, zero, zero)
		for c := range part {
			position := apply3(asm.VMULPS, top, apply3(asm.VMINPS, one, apply3(asm.VMAXPS, zero, l.load(4+c))))
			cell := asm.YMM()
			asm.VROUNDPS(op.Imm(3), position, cell)
			asm.VMINPS(lastCell, cell, cell)
			asm.VFMADD231PS(strides[c], cell, origin)
			part[c] = apply3(asm.VSUBPS, cell, position)
		}
		low, high := apply3(asm.VMINPS, part[0], part[1]), apply3(asm.VMAXPS, part[0], part[1])
		middle := apply3(asm.VMAXPS, low, apply3(asm.VMINPS, high, part[2]))
		asm.VMINPS(part[2], low, low)
		asm.VMAXPS(part[2], high, high)
		// Where parts tie, either axis will do: the corner that differs has no weight.
		strideOf := func(value reg.VecVirtual) reg.VecVirtual {
			stride, equal := asm.YMM(), asm.YMM()
			asm.VMOVUPS(strides[0], stride)
			for c := 1; c < 3; c++ {
				asm.VCMPPS(op.Imm(0), value, part[c], equal)
				asm.VBLENDVPS(equal, strides[c], stride, stride)
			}
			return stride
		}
		offsetOf := func(node reg.VecVirtual) op.Mem {
			offset := asm.YMM()
			asm.VCVTTPS2DQ(node, offset)
			asm.VPADDD(offset, offset, offset)
			return spill(offset)
		}
		far := apply3(asm.VADDPS, diagonal, origin)
		corners := []op.Mem{
			offsetOf(origin), offsetOf(apply3(asm.VADDPS, strideOf(high), origin)),
			offsetOf(apply3(asm.VSUBPS, strideOf(low), far)), offsetOf(far),
		}
		weights := []reg.VecVirtual{apply3(asm.VSUBPS, high, one), apply3(asm.VSUBPS, middle, high), apply3(asm.VSUBPS, low, middle), low}
		var pixels [4]reg.VecVirtual
		for p := range pixels {
			pixels[p] = blendNodes(nodes, corners, weights, p)
		}
		storeByChannel(l, pixels)
	})
}

// blendNodes gives the four channels of pixels p and p + 4.
func blendNodes(nodes reg.Register, corners []op.Mem, weights []reg.VecVirtual, p int) reg.VecVirtual {
	sum := asm.YMM()
	for c, corner := range corners {
		offset, node, weight := asm.GP64(), asm.YMM(), asm.YMM()
		asm.MOVL(corner.Offset(4*p), offset.As32())
		asm.VBROADCASTF128(op.Mem{Base: nodes, Index: offset, Scale: 8}, node)
		asm.MOVL(corner.Offset(4*p+16), offset.As32())
		asm.VINSERTF128(op.Imm(1), op.Mem{Base: nodes, Index: offset, Scale: 8}, node, node)
		asm.VPERMILPS(op.Imm(uint64(0x55*p)), weights[c], weight)
		if c == 0 {
			asm.VMULPS(weight, node, sum)
		} else {
			asm.VFMADD231PS(weight, node, sum)
		}
	}
	return sum
}

func storeByChannel(l planeLoop, pixels [4]reg.VecVirtual) {
	for half, interleave := range []func(...op.Op){asm.VUNPCKLPS, asm.VUNPCKHPS} {
		front, back := apply3(interleave, pixels[1], pixels[0]), apply3(interleave, pixels[3], pixels[2])
		asm.VMOVUPS(apply3(asm.VUNPCKLPD, back, front), l.at(2*half))
		asm.VMOVUPS(apply3(asm.VUNPCKHPD, back, front), l.at(2*half+1))
	}
}
