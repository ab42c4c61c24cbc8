package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	topics["bins"] = func() {
		extremes()
		binned("binIndexesAVX2", "indexes *int32", func(indexes reg.VecVirtual, _ op.Mem, out, i reg.Register) {
			asm.VMOVDQU(indexes, op.Mem{Base: out, Index: i, Scale: 4})
		})
		binned("binLookupAVX2", "table *float32", func(indexes reg.VecVirtual, place op.Mem, table, _ reg.Register) {
			all, found := asm.YMM(), asm.YMM()
			asm.VPCMPEQD(indexes, indexes, all)
			asm.VXORPS(indexes, indexes, found) // the gather would otherwise wait for the last one
			asm.VGATHERDPS(all, op.Mem{Base: table, Index: indexes, Scale: 4}, found)
			asm.VMOVUPS(found, place)
		})
	}
}

// eachVector runs a body on each 8 of the n values, where n is a positive multiple of 8.
func eachVector(body func(place op.Mem, i reg.Register)) {
	values, n, i := asm.Load(asm.Param("values"), asm.GP64()), asm.Load(asm.Param("n"), asm.GP64()), asm.GP64()
	asm.XORQ(i, i)
	asm.Label("next")
	body(op.Mem{Base: values, Index: i, Scale: 4}, i)
	asm.ADDQ(op.Imm(8), i)
	asm.CMPQ(i, n)
	asm.JL(op.LabelRef("next"))
}

// everyLane spreads a float32 parameter over a vector.
func everyLane(parameter string) reg.VecVirtual {
	lanes := asm.YMM()
	address, err := asm.Param(parameter).Resolve()
	check(err)
	asm.VBROADCASTSS(address.Addr, lanes) // asm.Load would mix in an SSE move, which stalls some processors
	return lanes
}

// extremes updates eight minima, which are followed by eight maxima.
func extremes() {
	function("extremesAVX2", "func(values *float32, n int, lanes *[16]float32)")
	lanes, least, most := op.Mem{Base: asm.Load(asm.Param("lanes"), asm.GP64())}, asm.YMM(), asm.YMM()
	asm.VMOVUPS(lanes, least)
	asm.VMOVUPS(lanes.Offset(32), most)
	eachVector(func(place op.Mem, _ reg.Register) {
		asm.VMINPS(place, least, least)
		asm.VMAXPS(place, most, most)
	})
	asm.VMOVUPS(least, lanes)
	asm.VMOVUPS(most, lanes.Offset(32))
	asm.VZEROUPPER()
	asm.RET()
}

// binned finds the bins of each vector of values and passes them to use, with the function's last parameter.
func binned(name, parameter string, use func(indexes reg.VecVirtual, place op.Mem, pointer, i reg.Register)) {
	function(name, "func(values *float32, n int, least, scale, last float32, "+parameter+")")
	least, scale, last, zero := everyLane("least"), everyLane("scale"), everyLane("last"), asm.YMM()
	pointer := asm.Load(asm.ParamIndex(5), asm.GP64())
	asm.VXORPS(zero, zero, zero)
	eachVector(func(place op.Mem, i reg.Register) {
		v := asm.YMM()
		asm.VMOVUPS(place, v)
		asm.VSUBPS(least, v, v)
		asm.VMULPS(scale, v, v)
		asm.VMAXPS(zero, v, v) // in this order NaN gives 0
		asm.VMINPS(last, v, v)
		asm.VCVTTPS2DQ(v, v)
		use(v, place, pointer, i)
	})
	asm.VZEROUPPER()
	asm.RET()
}
