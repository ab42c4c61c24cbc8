// Package resources embeds the application's icon and its family of line icons.
package resources

import "embed"

// AppIcon is the application's icon as a PNG, drawn from icon.svg.
//
//go:embed icon.png
var AppIcon []byte

// Icons holds icons/NAME.svg: lines of the color "currentColor" on a grid of 18 by 18.
//
//go:embed icons
var Icons embed.FS
