//go:build linux && cgo && !ci

package ui

import (
	"image"
	"io"
	"net/url"
	"slices"

	"fyne.io/fyne/v2"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

func (u *user) connect() *xgb.Conn {
	xgb.Logger.SetOutput(io.Discard) // it would remark that our server asks for no password
	server, err := xgb.NewConn()
	u.must(err)
	return server
}

// screenshot is a part of the window as the X server has it.
func (u *user) screenshot(r image.Rectangle) *image.RGBA {
	server := u.connect()
	defer server.Close()
	reply, err := xproto.GetImage(server, xproto.ImageFormatZPixmap, xproto.Drawable(u.id), int16(r.Min.X), int16(r.Min.Y), uint16(r.Dx()), uint16(r.Dy()), 0xffffff).Reply()
	u.must(err)
	for pixel := range slices.Chunk(reply.Data, 4) {
		pixel[0], pixel[2], pixel[3] = pixel[2], pixel[0], 0xff
	}
	return &image.RGBA{Pix: reply.Data, Stride: 4 * r.Dx(), Rect: r}
}

// drop does what a file manager does: it is another client of the X server, which offers files to the window by the XDND
// protocol and hands their names over when the window asks.
func (u *user) drop(at fyne.Position, paths ...string) {
	u.tb.Helper()
	u.xdotool("mousemove", int(at.X), int(at.Y))
	server := u.connect()
	defer server.Close()
	atom := func(name string) xproto.Atom {
		reply, err := xproto.InternAtom(server, false, uint16(len(name)), name).Reply()
		u.must(err)
		return reply.Atom
	}
	source, err := xproto.NewWindowId(server)
	u.must(err)
	root := xproto.Setup(server).DefaultScreen(server).Root
	u.must(xproto.CreateWindowChecked(server, 0, source, root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil).Check())
	u.must(xproto.SetSelectionOwnerChecked(server, source, atom("XdndSelection"), xproto.TimeCurrentTime).Check())
	send := func(kind string, a, b, c, d uint32) {
		data := xproto.ClientMessageDataUnionData32New([]uint32{uint32(source), a, b, c, d})
		message := xproto.ClientMessageEvent{Format: 32, Window: xproto.Window(u.id), Type: atom(kind), Data: data}
		u.must(xproto.SendEventChecked(server, false, message.Window, 0, string(message.Bytes())).Check())
	}

	const version = 5
	send("XdndEnter", version<<24, uint32(atom("text/uri-list")), 0, 0)
	send("XdndPosition", 0, uint32(at.X)<<16|uint32(at.Y), xproto.TimeCurrentTime, uint32(atom("XdndActionCopy")))
	for {
		event, failure := server.WaitForEvent()
		switch event := event.(type) {
		case nil:
			u.tb.Fatal("the X server has failed: ", failure)
		case xproto.ClientMessageEvent:
			if event.Data.Data32[1] == 0 {
				u.tb.Fatal("the window refused the files")
			}
			if event.Type == atom("XdndFinished") {
				return
			}
			send("XdndDrop", 0, xproto.TimeCurrentTime, 0, 0)
		case xproto.SelectionRequestEvent:
			list := ""
			for _, path := range paths {
				list += (&url.URL{Scheme: "file", Path: path}).String() + "\r\n"
			}
			xproto.ChangeProperty(server, xproto.PropModeReplace, event.Requestor, event.Property, event.Target, 8, uint32(len(list)), []byte(list))
			reply := xproto.SelectionNotifyEvent{Time: event.Time, Requestor: event.Requestor, Selection: event.Selection, Target: event.Target, Property: event.Property}
			xproto.SendEvent(server, false, event.Requestor, 0, string(reply.Bytes()))
		}
	}
}
