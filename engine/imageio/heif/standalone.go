package heif

import "slices"

// part is an item to be written. Properties without a body are left out.
type part struct {
	kind       string
	data       []byte
	properties []box
}

func (c *Coding) encode() []byte {
	if c == nil {
		return nil
	}
	fullRange := byte(0)
	if c.FullRange {
		fullRange = 0x80
	}
	return slices.Concat([]byte("nclx"), half(c.Primaries), half(c.Transfer), half(c.Matrix), []byte{fullRange})
}

func half(v int) []byte { return []byte{byte(v >> 8), byte(v)} }

// standalone is a file whose picture is derived from the inputs, if there are any.
func standalone(brand string, picture part, inputs ...part) []byte {
	parts := append([]part{picture}, inputs...)
	zero := word(0) // as version and flags
	var kinds, properties, associations, references, data []byte
	count := byte(0)
	for i, p := range parts {
		kinds = append(kinds, pack("infe", word(2<<24), half(i+1), half(0), []byte(p.kind), []byte{0})...)
		var indexes []byte
		for _, property := range p.properties {
			if property.body != nil {
				count++
				properties, indexes = append(properties, pack(property.kind, property.body)...), append(indexes, count)
			}
		}
		associations = slices.Concat(associations, half(i+1), []byte{byte(len(indexes))}, indexes)
		data = append(data, p.data...)
	}
	for i := range inputs {
		references = append(references, half(i+2)...)
	}
	if inputs != nil {
		references = pack("iref", zero, pack("dimg", half(1), half(len(inputs)), references))
	}
	head := func(offset int) []byte {
		var locations []byte
		for i, p := range parts {
			locations = slices.Concat(locations, half(i+1), half(0), half(1), word(offset), word(len(p.data)))
			offset += len(p.data)
		}
		return slices.Concat(pack("ftyp", []byte(brand), zero, []byte("mif1"+brand)), pack("meta", zero,
			pack("hdlr", zero, zero, []byte("pict"), make([]byte, 13)),
			pack("pitm", zero, half(1)),
			pack("iloc", zero, []byte{0x44, 0}, half(len(parts)), locations),
			pack("iinf", zero, half(len(parts)), kinds),
			references,
			pack("iprp", pack("ipco", properties), pack("ipma", zero, word(len(parts)), associations))))
	}
	return append(head(len(head(0))+8), pack("mdat", data)...)
}
