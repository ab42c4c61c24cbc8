package lut

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"monge/engine/raster"
)

// writeCube writes only what both dialects share: comments first, the size, and rows with red running fastest.
func (l *LUT) writeCube(ctx context.Context, w io.Writer, title string) error {
	text := fmt.Appendf(nil, "# %s\n%s%s\nLUT_3D_SIZE %d\n", oneLine(title), spaceComment, oneLine(l.SpaceName), l.cube.Size)
	for slab := range slices.Chunk(l.cube.Nodes, 4*l.cube.Size*l.cube.Size) {
		for node := range slices.Chunk(slab, 4) {
			for c, v := range node[:3] {
				// One million more gives the leading zeros, and a first digit that is one too high.
				start := len(text)
				text = strconv.AppendInt(append(text, 0), 1e6+int64(float64(raster.Unit(v))*1e6+0.5), 10)
				text[start], text[start+1] = text[start+1]-1, '.'
				text = append(text, "  \n"[c])
			}
		}
		if _, err := w.Write(text); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		text = text[:0]
	}
	return nil
}

// oneLine keeps a user's words within a comment that every reader can hold.
func oneLine(text string) string {
	const longest = 200
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) }), " ")
	return strings.ToValidUTF8(text[:min(len(text), longest)], "")
}
