package heif

import (
	"io"
	"slices"
)

// item is one thing in a file: a coded picture, a grid of them, or metadata.
type item struct {
	kind        string
	contentType string
	extents     [][]byte
	missing     bool // whether some of its data lies beyond the file's end
	properties  []box
	refers      map[string][]*item // by the kind of reference
}

func (it *item) property(kind string) []byte {
	for _, p := range it.properties {
		if p.kind == kind {
			return p.body
		}
	}
	return nil
}

func (it *item) data() ([]byte, error) {
	if it.missing {
		return nil, io.ErrUnexpectedEOF
	}
	return slices.Concat(it.extents...), nil
}

// size is the picture's size before any crop or turn.
func (it *item) size() (width, height int) {
	f, _, _ := full(it.property("ispe"))
	return f.number(4), f.number(4)
}

// deep reports whether the item is coded by HEVC in more than 8 bits.
func (it *item) deep() bool {
	config := it.property("hvcC")
	return len(config) > 17 && config[17]&7 > 0
}

// catalog is the items of a file.
type catalog struct {
	byID  map[int]*item
	order []*item
}

// get gives an empty item for a number that names none.
func (c *catalog) get(id int) *item {
	if it := c.byID[id]; it != nil {
		return it
	}
	return &item{refers: map[string][]*item{}}
}

func readCatalog(file, meta []byte) *catalog {
	c := &catalog{byID: map[int]*item{}}
	c.readKinds(find(meta, "iinf"))
	c.readLocations(find(meta, "iloc"), file, find(meta, "idat"))
	c.readReferences(find(meta, "iref"))
	properties := slices.Collect(boxes(find(find(meta, "iprp"), "ipco")))
	for b := range boxes(find(meta, "iprp")) {
		if b.kind == "ipma" {
			c.readAssociations(b.body, properties)
		}
	}
	return c
}

func (c *catalog) readKinds(body []byte) {
	list, version, _ := full(body)
	list.take(wideFrom(version, 1))
	for b := range boxes(list.data) {
		f, version, _ := full(b.body)
		id := f.number(wideFrom(version, 3))
		f.take(2) // protection
		it := &item{kind: f.text(4), refers: map[string][]*item{}}
		f.terminated() // name
		it.contentType = f.terminated()
		c.byID[id], c.order = it, append(c.order, it)
	}
}

func (c *catalog) readLocations(body, file, inline []byte) {
	f, version, _ := full(body)
	sizes := f.number(2)
	offsetSize, lengthSize, baseSize, indexSize := sizes>>12, sizes>>8&15, sizes>>4&15, sizes&15*min(version, 1)
	for count := f.number(wideFrom(version, 2)); count > 0 && !f.short; count-- {
		it, source := c.get(f.number(wideFrom(version, 2))), file
		if version > 0 && f.number(2)&15 == 1 {
			source = inline
		}
		f.take(2) // data reference
		base, total := f.number(baseSize), 0
		it.extents = nil
		for extents := f.number(2); extents > 0 && !it.missing; extents-- {
			f.take(indexSize)
			start, length := base+f.number(offsetSize), f.number(lengthSize)
			if length == 0 {
				length = len(source) - start
			}
			total += length
			if it.missing = f.short || length <= 0 || start+length > len(source) || total > len(source); !it.missing {
				it.extents = append(it.extents, source[start:start+length])
			}
		}
	}
}

func (c *catalog) readReferences(body []byte) {
	list, version, _ := full(body)
	for b := range boxes(list.data) {
		f := fields{data: b.body}
		from := c.get(f.number(wideFrom(version, 1)))
		for count := f.number(2); count > 0 && !f.short; count-- {
			from.refers[b.kind] = append(from.refers[b.kind], c.get(f.number(wideFrom(version, 1))))
		}
	}
}

func (c *catalog) readAssociations(body []byte, properties []box) {
	f, version, flags := full(body)
	size := 1 + flags&1
	for count := f.number(4); count > 0 && !f.short; count-- {
		it := c.get(f.number(wideFrom(version, 1)))
		for range f.number(1) {
			// The top bit says whether the property is essential, and numbers start at 1.
			if index := f.number(size) & (1<<(8*size-1) - 1); index >= 1 && index <= len(properties) {
				it.properties = append(it.properties, properties[index-1])
			}
		}
	}
}
