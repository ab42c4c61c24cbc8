package jpegstrip

import "slices"

// assemble writes the file that a structure describes.
func (f *File) assemble() []byte {
	frame := []byte{f.precision, byte(f.Height >> 8), byte(f.Height), byte(f.Width >> 8), byte(f.Width), byte(len(f.components))}
	for _, c := range f.components {
		frame = append(frame, c.id, c.h<<4|c.v, c.quantizer)
	}
	file := Segment{f.process, frame}.Append(slices.Concat([]byte{0xff, startOfImage}, f.shared))
	for _, s := range f.scans {
		file = s.appendHeader(file, f.components)
		for i, interval := range s.intervals {
			file = append(appendRestart(file, i), interval...)
		}
	}
	return append(file, 0xff, endOfImage)
}

func (s *scan) appendHeader(file []byte, components []component) []byte {
	var tables []byte
	for i, table := range s.tables {
		if table != nil {
			tables = append(append(tables, byte(i&4<<2|i&3)), table...)
		}
	}
	file = Segment{huffmanTables, tables}.Append(file)
	file = Segment{restartInterval, []byte{byte(s.interval >> 8), byte(s.interval)}}.Append(file)
	header := []byte{byte(len(s.members))}
	for _, m := range s.members {
		header = append(header, components[m.component].id, m.dc<<4|m.ac)
	}
	return Segment{startOfScan, append(header, s.band[:]...)}.Append(file)
}

// appendRestart adds the marker that comes before an interval, unless it is the first.
func appendRestart(file []byte, interval int) []byte {
	if interval == 0 {
		return file
	}
	return append(file, 0xff, firstRestart+byte(interval-1)%8)
}
