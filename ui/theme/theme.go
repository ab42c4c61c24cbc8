// Package theme holds the window's colors, sizes and icons: neutral grays that don't bias the eye, and one accent.
package theme

import (
	"image/color"

	"fyne.io/fyne/v2"
	base "fyne.io/fyne/v2/theme"
)

// The colors.
var (
	Stage    = gray(0x1b) // behind pictures
	Zone     = gray(0x20) // a place to drop files on the stage
	Panel    = gray(0x28)
	Raised   = gray(0x33) // menus, dialogs and messages
	Well     = gray(0x1e) // fields and plots
	Line     = gray(0x14) // between panels
	Edge     = gray(0x4a) // around controls
	Text     = gray(0xe4)
	Muted    = gray(0xa2)
	Disabled = gray(0x68)
	White    = gray(0xff)

	Accent  = color.NRGBA{0x6a, 0xa8, 0xff, 0xff}
	Warning = color.NRGBA{0xf2, 0xb8, 0x4b, 0xff}
	Error   = color.NRGBA{0xff, 0x7d, 0x73, 0xff}

	Clear    = color.NRGBA{}
	Button   = Faded(White, 0x16)
	Hover    = Faded(White, 0x24)
	Selected = Faded(Accent, 0x30)
	Shade    = color.NRGBA{A: 0xa8} // over a picture, to dim it or to carry text
)

// The sizes, in Fyne's units.
const (
	SmallText = 11
	BodyText  = 13
	TitleText = 18

	IconSize      = 18
	ControlHeight = 28
	Radius        = 5
	Gap           = 8
	Margin        = 12

	SourcesWidth   = 244
	InspectorWidth = 276
)

func gray(level uint8) color.NRGBA { return color.NRGBA{level, level, level, 0xff} }

// Faded is a color with another opacity.
func Faded(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// Theme dresses Fyne's own widgets to match. It is dark whatever the desktop prefers.
type Theme struct{}

// foreground is Text, all but opaque. Fyne fades a menu's shortcuts by a product that overflows, which leaves those of an
// opaque color unreadable.
var foreground = color.RGBA{0xe0, 0xe0, 0xe0, 0xf5}

var colors = map[fyne.ThemeColorName]color.Color{
	base.ColorNameBackground:          Panel,
	base.ColorNameButton:              Button,
	base.ColorNameDisabled:            Disabled,
	base.ColorNameError:               Error,
	base.ColorNameFocus:               Selected,
	base.ColorNameForeground:          foreground,
	base.ColorNameForegroundOnPrimary: Line,
	base.ColorNameHover:               Button,
	base.ColorNameInputBackground:     Well,
	base.ColorNameInputBorder:         Edge,
	base.ColorNameMenuBackground:      Raised,
	base.ColorNameOverlayBackground:   Raised,
	base.ColorNamePlaceHolder:         Disabled,
	base.ColorNamePrimary:             Accent,
	base.ColorNameScrollBar:           Faded(White, 0x50),
	base.ColorNameScrollBarBackground: Clear,
	base.ColorNameSelection:           Faded(Accent, 0x50),
	base.ColorNameSeparator:           Faded(White, 0x14),
	base.ColorNameShadow:              color.NRGBA{A: 0x70},
}

var sizes = map[fyne.ThemeSizeName]float32{
	base.SizeNameCaptionText:     SmallText,
	base.SizeNameText:            BodyText,
	base.SizeNameHeadingText:     TitleText,
	base.SizeNameSubHeadingText:  TitleText,
	base.SizeNameInlineIcon:      IconSize,
	base.SizeNameInnerPadding:    6,
	base.SizeNamePadding:         3,
	base.SizeNameInputRadius:     Radius,
	base.SizeNameSelectionRadius: Radius,
	base.SizeNameScrollBar:       9,
}

// Color implements fyne.Theme.
func (Theme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	if c, ok := colors[name]; ok {
		return c
	}
	return base.DefaultTheme().Color(name, base.VariantDark)
}

// Size implements fyne.Theme.
func (Theme) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return base.DefaultTheme().Size(name)
}

// Font implements fyne.Theme.
func (Theme) Font(style fyne.TextStyle) fyne.Resource { return base.DefaultTheme().Font(style) }

// Icon implements fyne.Theme.
func (Theme) Icon(name fyne.ThemeIconName) fyne.Resource { return base.DefaultTheme().Icon(name) }
