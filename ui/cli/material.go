package cli

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"monge/engine/mapset"
	"monge/engine/project"
)

type materialCommand struct {
	Maps     []string          `arg:"" name:"folder" type:"path" help:"The material's folder, or its files."`
	Out      string            `short:"o" required:"" type:"path" placeholder:"FOLDER" help:"The folder to write the maps to."`
	Roles    map[string]string `name:"map" mapsep:"none" placeholder:"FILE=ROLE" help:"Say what a file holds, where its name does not."`
	Transfer transferFlags     `embed:""`

	Material project.MaterialSettings `embed:"" group:"Material"`
	Write    writeFlags               `embed:"" group:"Output"`
}

func (*materialCommand) Help() string {
	return `A reference is a photo, or the folder of another material.

The roles for --map are ` + roleNames() + `.

Examples:

    monge material bricks/ -r wall.jpg -o old-bricks/
    monge material steel/ -r rusty-iron/ --lock-normal -o rusty-steel/
    monge material scan/ --map IMG_01.tif=color --map bumps.png=normal-dx -r moss.jpg -o mossy/`
}

func roleNames() string {
	var names []string
	for _, role := range mapset.Roles {
		names = append(names, role.Name)
	}
	return strings.Join(names, ", ")
}

func (c *materialCommand) Run(ctx context.Context, host Host) error {
	p, err := c.Transfer.project(project.ModeMaterial, c.Maps[0])
	if err != nil {
		return err
	}
	p.Material = c.Material
	unused := maps.Clone(c.Roles)
	for i, picture := range p.Pictures() {
		paths := []string{picture.Path}
		if i == 0 {
			paths = c.Maps
		} else if info, err := os.Stat(picture.Path); err != nil || !info.IsDir() {
			continue
		}
		if err := c.recognize(picture, paths, unused); err != nil {
			return err
		}
	}
	if len(unused) > 0 {
		return misuse("--map names %s, which is no file of a material", strings.Join(slices.Sorted(maps.Keys(unused)), ", "))
	}
	return c.Transfer.job(p, c.Out, c.Write).run(ctx, host)
}

// recognize makes a picture a material, and strikes from unused the corrections that were about its files.
func (c *materialCommand) recognize(picture *project.Picture, paths []string, unused map[string]string) error {
	found, err := mapset.Recognize(paths...)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(c.Roles)) {
		role := c.Roles[name]
		if mapset.RoleIndex(role) < 0 {
			return misuse("%q is no role; the roles are %s", role, roleNames())
		}
		path, _ := filepath.Abs(name) // if it fails, only the bare name can match
		if i := slices.IndexFunc(found.Maps, func(m project.Map) bool { return m.Path == path || filepath.Base(m.Path) == name }); i >= 0 {
			mapset.Assign(&found, i, role)
			delete(unused, name)
		}
	}
	if !mapset.HasMaps(found) {
		return fmt.Errorf("%s: %w; say what the files hold with --map", paths[0], mapset.ErrNoMaps)
	}
	picture.File, picture.Maps = found.File, found.Maps
	return nil
}
