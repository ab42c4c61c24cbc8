package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	topics["samples"] = func() {
		unpackSamples()
		packSamples()
		paethResiduals()
	}
}

// pixelPairs addresses the four pairs among eight pixels, and returns a step that moves on to the next eight.
// Sixteen bytes hold any pair, so one byte shuffle serves every layout.
func pixelPairs(base reg.Register) ([4]op.Mem, func()) {
	step, triple := wordParam("step"), asm.GP64()
	asm.LEAQ(op.Mem{Base: step, Index: step, Scale: 2}, triple)
	pairs := [4]op.Mem{{Base: base}, {Base: base, Index: step, Scale: 2}, {Base: base, Index: step, Scale: 4}, {Base: base, Index: triple, Scale: 2}}
	return pairs, func() { asm.LEAQ(op.Mem{Base: base, Index: step, Scale: 8}, base) }
}

func unpackSamples() {
	function("unpackSamplesAVX2", "func(dst *float32, src *byte, n, step int, shuffle uint64)")
	dst, full, shuffle := wordParam("dst"), spreadFloat(0xffff), asm.YMM()
	pairs, advance := pixelPairs(wordParam("src"))
	asm.VMOVQ(wordParam("shuffle"), shuffle.AsX())
	asm.VPBROADCASTQ(shuffle.AsX(), shuffle)
	loopAndReturn(8, func(x reg.Register) {
		v := []reg.VecVirtual{asm.YMM(), asm.YMM()}
		for i := range v {
			asm.VMOVDQU(pairs[i], v[i].AsX())
			asm.VINSERTI128(op.Imm(1), pairs[i+2], v[i], v[i])
			asm.VPSHUFB(shuffle, v[i], v[i])
		}
		asm.VPBLENDD(op.Imm(0xcc), v[1], v[0], v[0])
		asm.VCVTDQ2PS(v[0], v[0])
		asm.VDIVPS(full, v[0], v[0])
		asm.VMOVUPS(v[0], floatAt(dst, x))
		advance()
	})
}

func packSamples() {
	function("packSamplesAVX2", "func(dst *byte, planes *[4]*float32, n, step int, shuffle *[16]byte, full float32, padding uint32)")
	pairs, advance := pixelPairs(wordParam("dst"))
	starts, planes := op.Mem{Base: wordParam("planes")}, make([]reg.Register, 4)
	for c := range planes {
		planes[c] = asm.GP64()
		asm.MOVQ(starts.Offset(8*c), planes[c])
	}
	shuffle, full, padding, half, clip := asm.YMM(), spreadParam("full"), spreadParam("padding"), spreadFloat(0.5), unitClipper()
	asm.VBROADCASTI128(op.Mem{Base: wordParam("shuffle")}, shuffle)
	loopAndReturn(8, func(x reg.Register) {
		v := make([]reg.VecVirtual, 4)
		for c := range v {
			v[c] = asm.YMM()
			asm.VMOVUPS(floatAt(planes[c], x), v[c])
			clip(v[c])
			asm.VMULPS(full, v[c], v[c])
			asm.VADDPS(half, v[c], v[c])
			asm.VCVTTPS2DQ(v[c], v[c])
			if c%2 == 1 {
				asm.VPSLLD(op.Imm(16), v[c], v[c])
				asm.VPOR(v[c], v[c-1], v[c-1])
			}
		}
		asm.VPOR(padding, v[2], v[2])
		low, high := asm.YMM(), asm.YMM()
		asm.VPUNPCKLDQ(v[2], v[0], low)
		asm.VPUNPCKHDQ(v[2], v[0], high)
		asm.VPSHUFB(shuffle, low, low)
		asm.VPSHUFB(shuffle, high, high)
		// In this order each store covers what the one before it spilled.
		asm.VMOVDQU(low.AsX(), pairs[0])
		asm.VMOVDQU(high.AsX(), pairs[1])
		asm.VEXTRACTI128(op.Imm(1), low, pairs[2])
		asm.VEXTRACTI128(op.Imm(1), high, pairs[3])
		advance()
	})
}

func paethResiduals() {
	function("paethResidualsAVX2", "func(dst, lefts, corners *byte, n, step int)")
	dst, lefts, corners, step := wordParam("dst"), wordParam("lefts"), wordParam("corners"), wordParam("step")
	row, above := asm.GP64(), asm.GP64()
	asm.LEAQ(op.Mem{Base: lefts, Index: step, Scale: 1}, row)
	asm.LEAQ(op.Mem{Base: corners, Index: step, Scale: 1}, above)
	loopAndReturn(16, func(i reg.Register) {
		at := func(base reg.Register) op.Mem { return op.Mem{Base: base, Index: i, Scale: 1} }
		left, up, corner := asm.YMM(), asm.YMM(), asm.YMM()
		asm.VPMOVZXBW(at(lefts), left)
		asm.VPMOVZXBW(at(above), up)
		asm.VPMOVZXBW(at(corners), corner)
		fromLeft, fromUp, fromCorner := asm.YMM(), asm.YMM(), asm.YMM()
		asm.VPSUBW(corner, up, fromLeft)
		asm.VPSUBW(corner, left, fromUp)
		asm.VPADDW(fromLeft, fromUp, fromCorner)
		for _, distance := range []reg.VecVirtual{fromLeft, fromUp, fromCorner} {
			asm.VPABSW(distance, distance)
		}
		farther, guess, high, residual := asm.YMM(), asm.YMM(), asm.XMM(), asm.XMM()
		asm.VPCMPGTW(fromCorner, fromUp, farther)
		asm.VPBLENDVB(farther, corner, up, guess)
		asm.VPMINSW(fromCorner, fromUp, fromUp)
		asm.VPCMPGTW(fromUp, fromLeft, farther)
		asm.VPBLENDVB(farther, guess, left, guess)
		asm.VEXTRACTI128(op.Imm(1), guess, high)
		asm.VPACKUSWB(high, guess.AsX(), high)
		asm.VMOVDQU(at(row), residual)
		asm.VPSUBB(high, residual, residual)
		asm.VMOVDQU(residual, at(dst))
	})
}
