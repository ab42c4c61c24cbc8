package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// scoreRow is the bytes in a row of 16 float64 lanes, which is four vectors.
const scoreRow = 128

func init() {
	topics["scores"] = func() {
		screenScores("pointScoresAVX2", 1, func(rows op.Mem, x, sum reg.VecVirtual) {
			asm.VFNMADD231PD(rows, x, sum)
		})
		screenScores("boxScoresAVX2", 3, func(rows op.Mem, x, sum reg.VecVirtual) {
			slope, low := asm.YMM(), asm.YMM()
			asm.VMOVUPD(rows, slope)
			asm.VSUBPD(x, slope, slope)
			asm.VMULPD(rows.Offset(scoreRow), slope, low)
			asm.VMULPD(rows.Offset(2*scoreRow), slope, slope)
			asm.VMINPD(low, slope, slope)
			asm.VADDPD(slope, sum, sum)
		})

		function("scoresBelowAVX2", "func(scores *[16]float64, limit float64) (below uint32)")
		storeBelow(loadScores(op.Mem{Base: asm.Load(asm.Param("scores"), asm.GP64())}))
		asm.VZEROUPPER()
		asm.RET()
	}
}

// screenScores adds one term an axis to a block's first row, and compares the sums with a limit.
func screenScores(name string, rowsPerAxis int, addTerm func(rows op.Mem, x, sum reg.VecVirtual)) {
	function(name, "func(out *[16]float64, block, x *float64, dim int, limit float64) (below uint32, least int)")
	load := func(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }
	out, block, x, dim := op.Mem{Base: load("out")}, op.Mem{Base: load("block")}, load("x"), load("dim")
	sums := loadScores(block)

	asm.Label("axis")
	coordinate := asm.YMM()
	asm.VBROADCASTSD(op.Mem{Base: x}, coordinate)
	for v, sum := range sums {
		addTerm(block.Offset(scoreRow+32*v), coordinate, sum)
	}
	asm.ADDQ(op.U32(rowsPerAxis*scoreRow), block.Base)
	asm.ADDQ(op.Imm(8), x)
	asm.DECQ(dim)
	asm.JNZ(op.LabelRef("axis"))

	for v, sum := range sums {
		asm.VMOVUPD(sum, out.Offset(32*v))
	}
	storeBelow(sums)

	const equal = 0
	least, other := asm.YMM(), asm.YMM()
	asm.VMINPD(sums[0], sums[1], least)
	asm.VMINPD(sums[2], sums[3], other)
	asm.VMINPD(other, least, least)
	asm.VPERM2F128(op.Imm(1), least, least, other)
	asm.VMINPD(other, least, least)
	asm.VPERMILPD(op.Imm(5), least, other)
	asm.VMINPD(other, least, least)
	lane := scoreMask(sums, equal, least)
	asm.TZCNTL(lane.As32(), lane.As32())
	asm.Store(lane, asm.Return("least"))
	asm.VZEROUPPER()
	asm.RET()
}

func loadScores(row op.Mem) (vectors [4]reg.VecVirtual) {
	for v := range vectors {
		vectors[v] = asm.YMM()
		asm.VMOVUPD(row.Offset(32*v), vectors[v])
	}
	return vectors
}

// storeBelow compares the sums with the parameter limit, into the result below.
func storeBelow(sums [4]reg.VecVirtual) {
	const lessThan = 1
	address, err := asm.Param("limit").Resolve()
	check(err)
	limit := asm.YMM()
	asm.VBROADCASTSD(address.Addr, limit)
	asm.Store(scoreMask(sums, lessThan, limit).As32(), asm.Return("below"))
}

// scoreMask has a bit for each lane of sums that stands in the relation to the bound.
func scoreMask(sums [4]reg.VecVirtual, relation uint64, bound reg.VecVirtual) reg.GPVirtual {
	var mask reg.GPVirtual
	for v, sum := range sums {
		holds, bits := asm.YMM(), asm.GP64()
		asm.VCMPPD(op.Imm(relation), bound, sum, holds)
		asm.VMOVMSKPD(holds, bits.As32())
		if v == 0 {
			mask = bits
			continue
		}
		asm.SHLL(op.Imm(uint64(4*v)), bits.As32())
		asm.ORL(bits.As32(), mask.As32())
	}
	return mask
}
