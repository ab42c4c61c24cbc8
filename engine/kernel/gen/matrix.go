package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	topics["matrix"] = func() {
		// Eight set lanes, then eight clear: a window into it masks the last columns.
		lanes := asm.GLOBL("lanes", asm.RODATA|asm.NOPTR)
		for i := range 16 {
			asm.DATA(4*i, op.I32(i/8-1))
		}
		for height := 1; height <= 3; height++ {
			multiplyRows(height, lanes)
		}
	}
}

// product holds the registers of one multiplication. The pointers c and b advance along the columns.
type product struct {
	c, a           []reg.Register
	b, rows, depth reg.Register
	add            reg.Register
}

// multiplyRows computes a few rows of a product, 32 columns at a time and then 8 under a mask.
// Three rows fill the sixteen registers: twelve sums, three weights and one load.
func multiplyRows(height int, lanes op.Mem) {
	function(fmt.Sprintf("multiply%dAVX2", height), "func(c *float32, stride int, a, b *float32, rows *int, depth, n, add int)")
	load := func(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }
	p := product{c: []reg.Register{load("c")}, a: []reg.Register{load("a")}}
	p.b, p.rows, p.depth, p.add = load("b"), load("rows"), load("depth"), load("add")
	stride, n := load("stride"), load("n")
	for i := 1; i < height; i++ {
		p.c, p.a = append(p.c, asm.GP64()), append(p.a, asm.GP64())
		asm.LEAQ(op.Mem{Base: p.c[i-1], Index: stride, Scale: 4}, p.c[i])
		asm.LEAQ(op.Mem{Base: p.a[i-1], Index: p.depth, Scale: 4}, p.a[i])
	}

	asm.Label("wide")
	asm.CMPQ(n, op.Imm(32))
	asm.JL(op.LabelRef("narrow"))
	p.tile("wide", 4, func(from, to op.Op) { asm.VMOVUPS(from, to) })
	asm.SUBQ(op.Imm(32), n)
	asm.JMP(op.LabelRef("wide"))

	asm.Label("narrow")
	asm.TESTQ(n, n)
	asm.JLE(op.LabelRef("done"))
	count, window, mask := asm.GP64(), asm.GP64(), asm.YMM()
	asm.MOVQ(op.U32(8), count)
	asm.CMPQ(n, count)
	asm.CMOVQLT(n, count)
	asm.NEGQ(count)
	asm.LEAQ(lanes, window)
	asm.VMOVUPS(op.Mem{Base: window, Index: count, Scale: 4, Disp: 32}, mask)
	p.tile("narrow", 1, func(from, to op.Op) { asm.VMASKMOVPS(from, mask, to) })
	asm.SUBQ(op.Imm(8), n)
	asm.JMP(op.LabelRef("narrow"))

	asm.Label("done")
	asm.VZEROUPPER()
	asm.RET()
}

// tile computes the next vectors of columns in every row.
func (p product) tile(name string, vectors int, move func(from, to op.Op)) {
	sums := make([]reg.VecVirtual, len(p.c)*vectors)
	place := func(s int) op.Mem { return op.Mem{Base: p.c[s/vectors], Disp: 32 * (s % vectors)} }
	for s := range sums {
		sums[s] = asm.YMM()
		asm.VXORPS(sums[s], sums[s], sums[s])
	}
	k, row := asm.GP64(), asm.GP64()
	asm.XORQ(k, k)
	asm.TESTQ(p.add, p.add)
	asm.JZ(op.LabelRef(name + "_term"))
	for s := range sums {
		move(place(s), sums[s])
	}

	asm.Label(name + "_term")
	asm.MOVQ(op.Mem{Base: p.rows, Index: k, Scale: 8}, row)
	weights := make([]reg.VecVirtual, len(p.a))
	for i := range weights {
		weights[i] = asm.YMM()
		asm.VBROADCASTSS(op.Mem{Base: p.a[i], Index: k, Scale: 4}, weights[i])
	}
	for v := range vectors {
		values := asm.YMM()
		move(op.Mem{Base: p.b, Index: row, Scale: 4, Disp: 32 * v}, values)
		for i := range weights {
			asm.VFMADD231PS(values, weights[i], sums[i*vectors+v])
		}
	}
	asm.INCQ(k)
	asm.CMPQ(k, p.depth)
	asm.JL(op.LabelRef(name + "_term"))

	for s := range sums {
		move(sums[s], place(s))
	}
	for _, pointer := range append([]reg.Register{p.b}, p.c...) {
		asm.ADDQ(op.U32(32*vectors), pointer)
	}
}
