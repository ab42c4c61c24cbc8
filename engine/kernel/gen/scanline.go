package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	topics["scanline"] = func() {
		blendRows()
		doubleRow()
		mixRows()
		curveRow()
		resampleRow()
	}
}

func wordParam(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

// spreadParam is a 32-bit parameter in every lane.
func spreadParam(name string) reg.VecVirtual {
	param, err := asm.Param(name).Resolve()
	check(err)
	v := asm.YMM()
	asm.VBROADCASTSS(param.Addr, v)
	return v
}

// spreadFloat is a constant in every lane.
func spreadFloat(value float32) reg.VecVirtual {
	bits, v := asm.GP32(), asm.YMM()
	asm.MOVL(op.U32(math.Float32bits(value)), bits)
	asm.VMOVD(bits, v.AsX())
	asm.VPBROADCASTD(v.AsX(), v)
	return v
}

// loopAndReturn repeats body for an index that rises by step to the parameter n, a positive multiple of it.
func loopAndReturn(step int, body func(index reg.Register)) {
	n, index := wordParam("n"), asm.GP64()
	asm.XORQ(index, index)
	asm.Label("loop")
	body(index)
	asm.ADDQ(op.Imm(uint64(step)), index)
	asm.CMPQ(index, n)
	asm.JL(op.LabelRef("loop"))
	asm.VZEROUPPER()
	asm.RET()
}

func floatAt(base, index reg.Register) op.Mem { return op.Mem{Base: base, Index: index, Scale: 4} }

// unitClipper returns a step that clips a vector to [0, 1], and NaN to 0.
func unitClipper() func(v reg.VecVirtual) {
	zero, one := spreadFloat(0), spreadFloat(1)
	return func(v reg.VecVirtual) {
		asm.VMAXPS(zero, v, v)
		asm.VMINPS(one, v, v)
	}
}

func blendRows() {
	function("blendRowsAVX2", "func(a, b *float32, n int, p, q, offset float32)")
	a, b, p, q, offset := wordParam("a"), wordParam("b"), spreadParam("p"), spreadParam("q"), spreadParam("offset")
	loopAndReturn(8, func(x reg.Register) {
		first, second := asm.YMM(), asm.YMM()
		asm.VMULPS(floatAt(a, x), p, first)
		asm.VMULPS(floatAt(b, x), q, second)
		asm.VADDPS(second, first, first)
		asm.VADDPS(offset, first, first)
		asm.VMOVUPS(first, floatAt(a, x))
	})
}

func doubleRow() {
	function("doubleRowAVX2", "func(dst, src *float32, n int)")
	dst, src, fraction := wordParam("dst"), wordParam("src"), spreadFloat(0.25)
	loopAndReturn(8, func(x reg.Register) {
		left, right, quarter := asm.YMM(), asm.YMM(), asm.YMM()
		// The middle quarters change places, so that interleaving within each half leaves all in order.
		asm.VPERMPD(op.Imm(0xd8), floatAt(src, x), left)
		asm.VPERMPD(op.Imm(0xd8), floatAt(src, x).Offset(4), right)
		asm.VSUBPS(left, right, quarter)
		asm.VMULPS(fraction, quarter, quarter)
		asm.VADDPS(quarter, left, left)
		asm.VSUBPS(quarter, right, right)
		low, high, out := asm.YMM(), asm.YMM(), op.Mem{Base: dst, Index: x, Scale: 8}
		asm.VUNPCKLPS(right, left, low)
		asm.VUNPCKHPS(right, left, high)
		asm.VMOVUPS(low, out)
		asm.VMOVUPS(high, out.Offset(32))
	})
}

func mixRows() {
	function("mixRowsAVX2", "func(a, b, c *float32, n int, m *float32)")
	planes := []reg.Register{wordParam("a"), wordParam("b"), wordParam("c")}
	m, clip := op.Mem{Base: wordParam("m")}, unitClipper()
	loopAndReturn(8, func(x reg.Register) {
		in := []reg.VecVirtual{asm.YMM(), asm.YMM(), asm.YMM()}
		for c, plane := range planes {
			asm.VMOVUPS(floatAt(plane, x), in[c])
		}
		for r, plane := range planes {
			sum, term := asm.YMM(), asm.YMM()
			asm.VBROADCASTSS(m.Offset(16*r+12), sum)
			for c := range in {
				asm.VBROADCASTSS(m.Offset(16*r+4*c), term)
				asm.VMULPS(in[c], term, term)
				asm.VADDPS(term, sum, sum)
			}
			clip(sum)
			asm.VMOVUPS(sum, floatAt(plane, x))
		}
	})
}

func curveRow() {
	function("curveRowAVX2", "func(values, table *float32, n int, steps float32, root bool)")
	values, table, steps, clip := wordParam("values"), wordParam("table"), spreadParam("steps"), unitClipper()
	root := asm.Load(asm.Param("root"), asm.GP8())
	loopAndReturn(8, func(x reg.Register) {
		v, index, whole := asm.YMM(), asm.YMM(), asm.YMM()
		asm.VMOVUPS(floatAt(values, x), v)
		clip(v)
		asm.TESTB(root, root)
		asm.JE(op.LabelRef("scale"))
		asm.VSQRTPS(v, v)
		asm.Label("scale")
		asm.VMULPS(steps, v, v)
		asm.VCVTTPS2DQ(v, index)
		asm.VCVTDQ2PS(index, whole)
		asm.VSUBPS(whole, v, v)

		// Each lane's two entries are neighbors, so they are fetched as one, and parted afterward.
		asm.VPERMQ(op.Imm(0xd8), index, index)
		upper := asm.XMM()
		asm.VEXTRACTI128(op.Imm(1), index, upper)
		pairs := []reg.VecVirtual{asm.YMM(), asm.YMM()}
		for i, half := range []reg.Register{index.AsX(), upper} {
			all := asm.YMM()
			asm.VPCMPEQD(steps, steps, all)
			asm.VPXOR(pairs[i], pairs[i], pairs[i])
			asm.VGATHERDPD(all, floatAt(table, half), pairs[i])
		}
		below, rise := asm.YMM(), asm.YMM()
		asm.VSHUFPS(op.Imm(0x88), pairs[1], pairs[0], below)
		asm.VSHUFPS(op.Imm(0xdd), pairs[1], pairs[0], rise)
		asm.VSUBPS(below, rise, rise)
		asm.VMULPS(v, rise, rise)
		asm.VADDPS(rise, below, below)
		asm.VMOVUPS(below, floatAt(values, x))
	})
}

// resampleRow picks each tap of eight results from sixteen consecutive values, which is quicker than gathering.
func resampleRow() {
	function("resampleRowAVX2", "func(dst, src *float32, first *int32, u, v, w *float32, n int)")
	dst, src, first, start := wordParam("dst"), wordParam("src"), wordParam("first"), asm.GP64()
	weights := []reg.Register{wordParam("u"), wordParam("v"), wordParam("w")}
	asm.MOVLQSX(op.Mem{Base: first}, start)
	asm.SHLQ(op.Imm(2), start)
	asm.SUBQ(start, src)
	loopAndReturn(8, func(x reg.Register) {
		places, least, upper, sum := asm.YMM(), asm.YMM(), asm.YMM(), asm.YMM()
		asm.MOVLQSX(floatAt(first, x), start)
		asm.VMOVDQU(floatAt(first, x), places)
		asm.VPBROADCASTD(floatAt(first, x), least)
		asm.VPSUBD(least, places, places)
		asm.VPSLLD(op.Imm(28), places, upper)
		asm.VXORPS(places, places, sum)
		for tap, weight := range weights {
			low, high := asm.YMM(), asm.YMM()
			asm.VPERMPS(floatAt(src, start).Offset(4*tap), places, low)
			asm.VPERMPS(floatAt(src, start).Offset(4*tap+32), places, high)
			asm.VBLENDVPS(upper, high, low, low)
			asm.VMULPS(floatAt(weight, x), low, low)
			asm.VADDPS(low, sum, sum)
		}
		asm.VMOVUPS(sum, floatAt(dst, x))
	})
}
