// Package mapset is the files of a PBR material: it tells from their names what they hold, reads them as a material.Set,
// and writes a changed set under the same names and conventions.
package mapset

import (
	"slices"

	"monge/engine/material"
)

// The roles of a file, as saved in project.Map.Role.
const (
	RoleColor      = "color"
	RoleNormal     = "normal" // OpenGL or DirectX, told from its content
	RoleNormalGL   = "normal-gl"
	RoleNormalDX   = "normal-dx"
	RoleRoughness  = "roughness"
	RoleGloss      = "gloss"
	RoleMetalness  = "metalness"
	RoleHeight     = "height"
	RoleOcclusion  = "occlusion"
	RoleORM        = "orm"         // occlusion, roughness and metalness in red, green and blue
	RoleMetalRough = "metal-rough" // the same without occlusion, as in glTF
	RoleMetalGloss = "metal-gloss" // metalness in red and gloss in alpha, as in Unity
	RoleCopy       = "copy"        // a map that is exported as it is, such as opacity
	RoleSkip       = "skip"        // no map, such as a preview
)

// Role is what a file of a set can be.
type Role struct {
	Name, Title string
	Holds       []material.Storage
}

// Roles lists them all. Where two files hold one kind, the earlier role is read, and both are written.
var Roles = []Role{
	{RoleColor, "Base color", []material.Storage{{Kind: material.Color}}},
	{RoleNormalGL, "Normal, OpenGL", []material.Storage{{Kind: material.Normal}}},
	{RoleNormalDX, "Normal, DirectX", []material.Storage{{Kind: material.Normal, Invert: true}}},
	{RoleNormal, "Normal, detect", []material.Storage{{Kind: material.Normal}}},
	{RoleRoughness, "Roughness", []material.Storage{{Kind: material.Roughness}}},
	{RoleGloss, "Gloss", []material.Storage{{Kind: material.Roughness, Invert: true}}},
	{RoleMetalness, "Metalness", []material.Storage{{Kind: material.Metalness}}},
	{RoleHeight, "Height", []material.Storage{{Kind: material.Height}}},
	{RoleOcclusion, "Occlusion", []material.Storage{{Kind: material.Occlusion}}},
	{RoleORM, "ARM or ORM", []material.Storage{
		{Kind: material.Occlusion}, {Kind: material.Roughness, Channel: 1}, {Kind: material.Metalness, Channel: 2},
	}},
	{RoleMetalRough, "Metal-rough, glTF", []material.Storage{{Kind: material.Roughness, Channel: 1}, {Kind: material.Metalness, Channel: 2}}},
	{RoleMetalGloss, "Metal-gloss, Unity", []material.Storage{{Kind: material.Metalness}, {Kind: material.Roughness, Channel: 3, Invert: true}}},
	{RoleCopy, "Copy as it is", nil},
	{RoleSkip, "Skip", nil},
}

// RoleIndex is the place in Roles of the role with that name, or -1.
func RoleIndex(name string) int {
	return slices.IndexFunc(Roles, func(r Role) bool { return r.Name == name })
}
