package ifd

import (
	"encoding/binary"
	"maps"
	"slices"
)

var order = binary.BigEndian

// HeaderSize is the length of a Header.
const HeaderSize = 8

// Header starts a file whose first directory is at the given offset.
func Header(first int) []byte { return order.AppendUint32([]byte("MM\x00*"), uint32(first)) }

// Shorts is an entry of 16-bit numbers.
func Shorts(values ...int) Entry {
	e := Entry{kind: typeShort}
	for _, v := range values {
		e.Data = order.AppendUint16(e.Data, uint16(v))
	}
	return e
}

// Longs is an entry of 32-bit numbers.
func Longs(values ...int) Entry {
	e := Entry{kind: typeLong}
	for _, v := range values {
		e.Data = order.AppendUint32(e.Data, uint32(v))
	}
	return e
}

// Rational is an entry of one fraction.
func Rational(numerator, denominator int) Entry {
	return Entry{kind: typeRational, Data: Longs(numerator, denominator).Data}
}

// Text is an entry of text.
func Text(text string) Entry { return Entry{kind: typeText, Data: append([]byte(text), 0)} }

// Bytes is an entry of 8-bit numbers.
func Bytes(data []byte) Entry { return Entry{kind: typeByte, Data: data} }

// Opaque is an entry of bytes with a structure of their own.
func Opaque(data []byte) Entry { return Entry{kind: typeUndefined, Data: data} }

// Words is Opaque for the entries that by custom are 32-bit numbers. It pads data with zeros.
func Words(data []byte) Entry {
	return Entry{kind: typeLong, Data: slices.Concat(data, make([]byte, -len(data)&3))}
}

// Pointer is an entry that leads to another directory.
func Pointer(child Directory) Entry { return Entry{kind: typeLong, Child: child} }

// Encode lays out the directory, then its values and children, for an even offset in a file that starts with Header.
// It leaves out the entries that only BigTIFF can hold.
func (d Directory) Encode(offset int) []byte {
	tags := slices.DeleteFunc(slices.Sorted(maps.Keys(d)), func(tag Tag) bool { return d[tag].kind > typeOffset })
	table := order.AppendUint16(nil, uint16(len(tags)))
	var values []byte
	for _, tag := range tags {
		e, free := d[tag].Detached(), offset+2+12*len(tags)+4+len(values)
		if e.Child != nil {
			e.Data, values = Longs(free).Data, append(values, e.Child.Encode(free)...)
		}
		table = order.AppendUint16(order.AppendUint16(table, uint16(tag)), e.kind)
		table = order.AppendUint32(table, uint32(len(e.Data)/sizes[e.kind]))
		if len(e.Data) <= 4 {
			table = append(table, append(e.Data, 0, 0, 0, 0)[:4]...)
			continue
		}
		table = order.AppendUint32(table, uint32(free))
		values = append(append(values, e.Data...), make([]byte, len(e.Data)%2)...)
	}
	return slices.Concat(table, []byte{0, 0, 0, 0}, values)
}
